//! Where a bot's fuel went in a match that was played, function by function. It is counted, not sampled.
//!
//! A marked twin of the bot plays the match again against the record of its foes, on an engine of its own. So ordinary
//! play pays nothing for this, and a profile is given only if the twin arrives at the very same record.

use std::sync::Arc;

use bout_core::{
    BuiltIn, Digest, Fuel, HostFailure, Lineup, Match, MatchFailure, MatchRecord, Program, ProgramKind, Record,
    Referee, Reply, Rulebook, Seat, Seating,
};
use wasmtime::component::Component;

use crate::{
    Bot, EngineOptions, LoadError, SCRIPT_RUNTIME, Sandbox, Watch,
    admission::{self, Origin},
    cache::{Cache, Compiled},
    deep_stack,
    engine::Runtime,
    imports,
    linked::Linked,
    opening::{self, Opening, WithMatch},
    player::Sandboxed,
    protocol::{self, Command, Observation, Protocol, Repeating, Seated, Setup},
    stopped::Stopped,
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
pub struct SeatSubject<'a> {
    pub rulebook: &'a dyn Rulebook,
    pub seating: &'a Seating<'a>,
    pub record: &'a MatchRecord,
    pub seat: usize,
    /// The bot in that seat.
    pub program: &'a Program,
    pub scope: Scope,
}

/// As [`SeatSubject`], for a built-in game.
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
    /// As [`Self::profile_seat`], for a built-in game.
    pub fn profile(&self, options: &EngineOptions, subject: Subject<'_>) -> Result<Profile, LoadError> {
        let Subject { referee, lineup, record, seat, program, scope } = subject;
        let (rulebook, seating, record) = (&BuiltIn(referee), &lineup.into(), &record.into());
        self.profile_seat(options, SeatSubject { rulebook, seating, record, seat: seat.index(), program, scope })
    }

    pub fn profile_seat(&self, options: &EngineOptions, subject: SeatSubject<'_>) -> Result<Profile, LoadError> {
        let SeatSubject { rulebook, seating, .. } = subject;
        self.threads().install(|| {
            let mut names = Names::new();
            let script = match subject.program.kind {
                ProgramKind::Component => None,
                ProgramKind::Script => self.load(subject.program)?.script,
            };
            let memories = Memories::new(seating.bots[subject.seat].limits.memory);
            let (runtime, linked) = marked_twin(options, subject.program, &memories, &mut names)?;
            let twin = Bot { script, ..linked.into() };
            let profile = deep_stack::play(&runtime, &[&twin], |twin| {
                // The referee stays in the sandbox's engine, whose price list is the real one.
                let referee = opening::referee_of(rulebook);
                let opening = Opening::plain(rulebook, seating, referee);
                opening.open(Profiling { subject, twin: twin[0], names: &names, memories: &memories })
            });
            Ok(profile.map_err(MatchFailure::into_host)?)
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
    let compile = || {
        Component::from_binary(engine, &wasm).map(|component| Compiled {
            component,
            facts: admitted.facts,
            wiring: None,
        })
    };
    let compiled = cache.get_or_compile(engine, cache.key(Digest::of(&wasm), origin, false), compile);
    let compiled = compiled.map_err(|error| failure(&error))?;
    let linker = imports::linker(engine).map_err(|error| failure(&error))?;
    let linked = Arc::new(Linked::new(&linker, compiled)?);
    Ok((runtime, linked))
}

struct Profiling<'a> {
    subject: SeatSubject<'a>,
    twin: &'a Bot,
    names: &'a Names,
    memories: &'a Memories,
}

impl WithMatch for Profiling<'_> {
    type Output = Profile;

    fn run<P: Protocol>(self, protocol: P, mut game: Match<P::State>) -> Result<Profile, Stopped> {
        let SeatSubject { seating, record, seat, scope, .. } = self.subject;
        let mut twin = Sandboxed::seated(protocol.clone(), self.twin, seating, seat, Watch::default());
        let script = self.twin.script.clone().map(|script| ScriptStack::new(script, self.memories.clone()));
        *twin.tracer() = Some(Box::new(Tracer::new(self.names.clone(), script)));
        let mut foes = Repeating::all(&protocol, record);
        let repeating = Repeating::all(&protocol, record).swap_remove(seat);
        let steps = record.calls(seat).map(|(step, _)| step).collect();
        let mut traced = Traced { twin, repeating, steps, scope, cut_at: None };

        while let Some(asked) = { game.to_act().next() } {
            match asked == seat {
                true => protocol::ask(&mut game, asked, &mut traced)?,
                false => protocol::ask(&mut game, asked, &mut foes[asked])?,
            }
        }
        if P::finish(game, seating).0 != *record {
            return Err(HostFailure("the bot did not play as recorded while it was profiled".into()).into());
        }
        let cut_at = traced.cut_at;
        Ok(traced.tracer().profile(cut_at))
    }
}

/// The twin plays for as long as the profile needs it, and the record plays on from there.
struct Traced<'a, P: Protocol> {
    twin: Sandboxed<P>,
    repeating: Repeating<'a, P>,
    /// The step of each of this seat's calls.
    steps: Vec<usize>,
    scope: Scope,
    cut_at: Option<usize>,
}

impl<P: Protocol> Traced<'_, P> {
    fn tracer(&mut self) -> &mut Tracer {
        self.twin.tracer().as_mut().expect("the twin keeps its tracer")
    }

    fn call<T>(
        &mut self,
        root: FunctionId,
        allowance: Fuel,
        ask: impl Fn(&mut dyn Seated<P>) -> Result<Reply<T>, Stopped>,
    ) -> Result<Reply<T>, Stopped> {
        let (position, is_start) = (self.repeating.recorded.position, root == names::START);
        let recorded = ask(&mut self.repeating)?;
        let step = self.steps[position];
        if self.scope == Scope::Match && self.tracer().calls > MAX_CALLS {
            self.cut_at.get_or_insert(step);
        }
        let (is_needed, is_traced) = match self.scope {
            Scope::Match => (self.cut_at.is_none(), true),
            Scope::Start => (position == 0 && is_start, true),
            Scope::Step(wanted) => (step <= wanted, step == wanted && !is_start),
        };
        if !is_needed {
            return Ok(recorded);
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

impl<P: Protocol> Seated<P> for Traced<'_, P> {
    fn start(&mut self, setup: &Setup<P>, seed: u64, allowance: Fuel) -> Result<Reply<()>, Stopped> {
        self.call(names::START, allowance, |player| player.start(setup, seed, allowance))
    }

    fn observe(&mut self, observation: &Observation<P>, allowance: Fuel) -> Result<Reply<Command<P>>, Stopped> {
        self.call(names::OBSERVE, allowance, |player| player.observe(observation, allowance))
    }
}
