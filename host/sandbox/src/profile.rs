//! Where a bot's fuel went in a match that was played, function by function. It is counted, not sampled.
//!
//! A marked twin of the bot plays the match again against the record of its foe, on an engine of its own. So ordinary
//! play pays nothing for this, and a profile is given only if the twin arrives at the very same record.

use std::sync::Arc;

use bout_core::{
    Digest, Fuel, HostFailure, Lineup, Player, Program, ProgramKind, Record, Recorded, Referee, Reply, Seat,
};
use wasmtime::component::Component;

use crate::{
    Bot, EngineOptions, LoadError, SCRIPT_RUNTIME, Sandbox, Watch,
    admission::{self, Origin},
    bot::Linked,
    cache::{Cache, Compiled},
    deep_stack::{self, Stopped},
    engine::Runtime,
    games::{self, Binding, WithBinding},
    imports,
    player::Sandboxed,
    tracing::{
        Profile, Tracer,
        interpreters::Interpreter,
        marks::{self, Sites},
        names::{self, FunctionId, Names},
        script_stack::ScriptStack,
        visible_memory::Memories,
    },
};

/// Tracing takes time for each function call, so a profile ends with the step that passes this many.
const MAX_CALLS: u64 = 100_000_000;

/// One bot's part in a match that was played.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub referee: &'a dyn Referee,
    pub lineup: Lineup<'a>,
    pub record: &'a Record,
    pub seat: Seat,
    /// The bot in that seat.
    pub program: &'a Program,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every start and every call.
    Match,
    /// The first start.
    Start,
    /// The call of one step, from 0.
    Step(usize),
}

impl Sandbox {
    pub fn profile(&self, options: &EngineOptions, subject: Subject<'_>) -> Result<Profile, LoadError> {
        self.threads().install(|| {
            let mut names = Names::new();
            let script = match subject.program.kind {
                ProgramKind::Component => None,
                ProgramKind::Script => self.load(subject.program)?.script,
            };
            let memories = Memories::new(subject.lineup.bots[subject.seat.index()].limits.memory);
            let (runtime, linked) = marked_twin(options, subject.program, &memories, &mut names)?;
            let twin = Bot { script, ..linked.into() };
            Ok(deep_stack::play(&runtime, [&twin], |[twin]| {
                let rerun = Rerun { subject, twin, names: &names, memories: &memories };
                games::with_binding(subject.referee.game(), rerun)
                    .expect("the match was played, so its game has bindings")
            })?)
        })
    }
}

fn marked_twin(
    options: &EngineOptions,
    program: &Program,
    memories: &Memories,
    names: &mut Names,
) -> Result<(Runtime, Arc<Linked>), LoadError> {
    let failure = |error: &dyn std::fmt::Display| HostFailure(format!("the profiler could not be set up: {error:#}"));
    let (origin, sites) = match program.kind {
        ProgramKind::Component => (Origin::Author, Sites::Calls),
        ProgramKind::Script => {
            (Origin::ScriptRuntime, Sites::Stores(Interpreter::of(program.runtime()).current_frame_offset()))
        }
    };
    let admitted = match (program.kind, program.runtime()) {
        (ProgramKind::Component, _) => admission::admit(program.bytes(), origin),
        (ProgramKind::Script, None) => admission::admit(SCRIPT_RUNTIME, origin),
        (ProgramKind::Script, Some(runtime)) => admission::admit(&bout_scripts::component(runtime), origin),
    }?;
    let wasm = marks::add_to_component(&admitted.wasm, sites, names).map_err(|error| failure(&error))?;
    // The pool has no room for the marks' memories.
    let mut runtime = EngineOptions { pool: false, ..options.clone() }.runtime(marks::price_list(sites));
    if program.kind == ProgramKind::Script {
        runtime = runtime.and_then(|runtime| runtime.with_memories(Arc::new(memories.clone())));
    }
    let runtime = runtime.map_err(|error| failure(&error))?;

    let engine = &runtime.engine;
    let cache = Cache::new(options.cache.clone(), engine);
    let compile =
        || Component::from_binary(engine, &wasm).map(|component| Compiled { component, facts: admitted.facts });
    let compiled = cache.get_or_compile(engine, cache.key(Digest::of(&wasm), origin), compile);
    let Compiled { component, facts } = compiled.map_err(|error| failure(&error))?;
    let linker = imports::linker(engine).map_err(|error| failure(&error))?;
    let linked = Arc::new(Linked::new(&linker, &component, facts)?);
    Ok((runtime, linked))
}

struct Rerun<'a> {
    subject: Subject<'a>,
    twin: &'a Bot,
    names: &'a Names,
    memories: &'a Memories,
}

impl WithBinding for Rerun<'_> {
    type Output = Result<Profile, Stopped>;

    fn run<G: Binding>(self) -> Self::Output {
        let Subject { referee, lineup, record, seat, scope, .. } = self.subject;
        let mut twin = Sandboxed::<G>::new(self.twin, lineup.bots[seat.index()].limits, Watch::default());
        let script = self.twin.script.clone().map(|script| ScriptStack::new(script, self.memories.clone()));
        *twin.tracer() = Some(Box::new(Tracer::new(self.names.clone(), script)));
        let mut traced = Traced { twin, recorded: Recorded::new(record, seat), scope, cut_at: None };
        let mut foe = Recorded::new(record, seat.other());
        let mut players: [&mut dyn Player<G>; 2] = [&mut traced, &mut foe];
        players.rotate_left(seat.index());

        let referee = referee.of::<G>().expect("a referee has the type of the game that it names");
        if !bout_core::play(referee, lineup, players).is_ok_and(|again| again == *record) {
            return Err(match traced.twin.filled_native_stack {
                true => Stopped::NativeStackFull,
                false => Stopped::Host(HostFailure("the bot did not play as recorded while it was profiled".into())),
            });
        }
        let cut_at = traced.cut_at;
        Ok(traced.tracer().profile(cut_at))
    }
}

/// The twin plays for as long as the profile needs it, and the record plays on from there.
struct Traced<'a, G: Binding> {
    twin: Sandboxed<G>,
    recorded: Recorded<'a>,
    scope: Scope,
    cut_at: Option<usize>,
}

impl<G: Binding> Traced<'_, G> {
    fn tracer(&mut self) -> &mut Tracer {
        self.twin.tracer().as_mut().expect("the twin keeps its tracer")
    }

    fn call<T>(
        &mut self,
        root: FunctionId,
        allowance: Fuel,
        ask: impl Fn(&mut dyn Player<G>) -> Result<Reply<T>, HostFailure>,
    ) -> Result<Reply<T>, HostFailure> {
        let (step, is_start) = (self.recorded.position, root == names::START);
        let recorded = ask(&mut self.recorded);
        if self.scope == Scope::Match && self.tracer().calls > MAX_CALLS {
            self.cut_at.get_or_insert(step);
        }
        let (is_needed, is_traced) = match self.scope {
            Scope::Match => (self.cut_at.is_none(), true),
            Scope::Start => (step == 0 && is_start, true),
            Scope::Step(wanted) => (step <= wanted, step == wanted && !is_start),
        };
        if !is_needed {
            return recorded;
        }
        if !is_traced {
            return ask(&mut self.twin);
        }
        self.tracer().open(root, allowance);
        let reply = ask(&mut self.twin)?;
        self.tracer().close(reply.as_ref().map_or(allowance, |(_, fuel)| *fuel), reply.is_err());
        Ok(reply)
    }
}

impl<G: Binding> Player<G> for Traced<'_, G> {
    fn start(&mut self, setup: &G::Setup, seed: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure> {
        self.call(names::START, allowance, |player| player.start(setup, seed, allowance))
    }

    fn observe(&mut self, observation: &G::Observation, allowance: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        self.call(names::OBSERVE, allowance, |player| player.observe(observation, allowance))
    }
}
