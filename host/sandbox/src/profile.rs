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
    script,
    tracing::{
        Profile, Tracer, marks,
        names::{self, FunctionId, Names},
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
    /// The bot in that seat. A script's functions are its interpreter's.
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
            let (runtime, twin) = marked_twin(options, subject.program, &mut names)?;
            Ok(deep_stack::play(&runtime, [&twin], |[twin]| {
                let profile = games::with_binding(subject.referee.game(), Rerun { subject, twin, names: &names });
                profile.expect("the match was played, so its game has bindings")
            })?)
        })
    }
}

fn marked_twin(options: &EngineOptions, program: &Program, names: &mut Names) -> Result<(Runtime, Bot), LoadError> {
    let failure = |error: &dyn std::fmt::Display| HostFailure(format!("the profiler could not be set up: {error:#}"));
    let (component, origin, script) = match program.kind {
        ProgramKind::Component => (program.bytes(), Origin::Author, None),
        ProgramKind::Script => (SCRIPT_RUNTIME, Origin::ScriptRuntime, Some(script::source(program.bytes())?)),
    };
    let admitted = admission::admit(component, origin)?;
    let wasm = marks::add_to_component(&admitted.wasm, names).map_err(|error| failure(&error))?;
    // The pool has no room for the marks' memories.
    let runtime = EngineOptions { pool: false, ..options.clone() }.runtime(marks::price_list());
    let runtime = runtime.map_err(|error| failure(&error))?;

    let engine = &runtime.engine;
    let cache = Cache::new(options.cache.clone(), engine);
    let compile =
        || Component::from_binary(engine, &wasm).map(|component| Compiled { component, facts: admitted.facts });
    let compiled = cache.get_or_compile(engine, cache.key(Digest::of(&wasm), origin), compile);
    let Compiled { component, facts } = compiled.map_err(|error| failure(&error))?;
    let linker = imports::linker(engine).map_err(|error| failure(&error))?;
    let linked = Arc::new(Linked::new(&linker, &component, facts)?);
    Ok((runtime, Bot { script, ..linked.into() }))
}

struct Rerun<'a> {
    subject: Subject<'a>,
    twin: &'a Bot,
    names: &'a Names,
}

impl WithBinding for Rerun<'_> {
    type Output = Result<Profile, Stopped>;

    fn run<G: Binding>(self) -> Self::Output {
        let Subject { referee, lineup, record, seat, scope, .. } = self.subject;
        let mut twin = Sandboxed::<G>::new(self.twin, lineup.bots[seat.index()].limits, Watch::default());
        *twin.tracer() = Some(Box::new(Tracer::new(self.names)));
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
        Ok(traced.tracer().profile(self.names, cut_at))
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
        self.tracer().close(reply.as_ref().map_or(allowance, |(_, fuel)| *fuel));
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
