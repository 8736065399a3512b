//! A sandboxed bot in a seat.

use std::sync::Arc;

use bout_core::{Digest, FaultReport, Fuel, HostFailure, Limits, LogEntry, Player, Record, Referee, Reply};
use wasmtime::{AsContextMut, Result, Store, StoreContextMut, Trap, component::TypedFunc};

use crate::{
    bot::{Bot, Linked},
    faults::{self, Phase},
    games::Binding,
    guest::Guest,
    log::Log,
    meter,
    module_script::Module,
    script_files::Script,
    tracing::Tracer,
};

/// What to note about the bots while they play. None of it changes the match.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    pub logs: bool,
}

/// What was seen of one bot in one match, beyond its replay.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    /// Each step with a fault, and with [`Watch::logs`] each in which it wrote.
    pub log: Vec<LogEntry>,
    /// Bytes.
    pub peak_memory: u64,
    /// Whether it called `budget` or `fuel-left`.
    pub read_limits: bool,
}

impl Diagnostics {
    /// Gives each log entry the game's own name for its step, such as "tick 17".
    pub(crate) fn name_steps(all: &mut [Self], referee: &dyn Referee, seed: Digest, record: &Record) {
        if all.iter().any(|diagnostics| !diagnostics.log.is_empty()) {
            let places = referee.places(seed, &record.steps);
            for entry in all.iter_mut().flat_map(|diagnostics| &mut diagnostics.log) {
                entry.at.clone_from(&places[entry.step as usize]);
            }
        }
    }
}

/// How a running bot is asked for a command.
enum Observe<G: Binding> {
    Export(TypedFunc<(G::WitObservation,), (G::WitCommand,)>),
    Module(Box<Module>),
}

impl<G: Binding> Observe<G> {
    #[inline]
    fn call(&self, store: &mut StoreContextMut<'_, Guest>, observation: &G::Observation) -> Result<G::Command> {
        match self {
            Self::Export(observe) => {
                Ok(G::command_from_wit(observe.call(store, (G::observation_to_wit(observation),))?.0))
            }
            Self::Module(module) => Self::ask_module(module, store, observation),
        }
    }

    #[inline(never)]
    fn ask_module(
        module: &Module,
        store: &mut StoreContextMut<'_, Guest>,
        seen: &G::Observation,
    ) -> Result<G::Command> {
        let types = G::interface();
        let command =
            module.ask(store, "observe", &[(&types.observation, &G::observation_json(seen))], &types.command)?;
        Ok(G::checked_command(&command))
    }
}

pub(crate) struct Sandboxed<G: Binding> {
    linked: Arc<Linked>,
    script: Option<Arc<Script>>,
    limits: Limits,
    running: Option<(Store<Guest>, Observe<G>)>,
    /// The log outlives restarts. While an instance runs, that instance has it.
    log: Option<Box<Log>>,
    /// The tracer, which moves to the running instance as the log does.
    tracer: Option<Box<Tracer>>,
    step: u32,
    diagnostics: Diagnostics,
    /// The failure that it gave was that of the native stack, so a larger one would let the match go on.
    pub filled_native_stack: bool,
}

impl<G: Binding> Sandboxed<G> {
    pub fn new(bot: &Bot, limits: Limits, watch: Watch) -> Self {
        Self {
            linked: bot.linked.clone(),
            script: bot.script.clone(),
            limits,
            running: None,
            log: watch.logs.then(Box::default),
            tracer: None,
            step: 0,
            diagnostics: Diagnostics::default(),
            filled_native_stack: false,
        }
    }

    pub fn finish(mut self) -> Diagnostics {
        if let Some((store, _)) = self.running.take() {
            self.retire(store);
        }
        self.diagnostics
    }

    /// The tracer, whether this player or its running instance has it.
    pub fn tracer(&mut self) -> &mut Option<Box<Tracer>> {
        self.running.as_mut().map_or(&mut self.tracer, |(store, _)| &mut store.data_mut().tracer)
    }

    fn boot(
        &self,
        store: &mut Store<Guest>,
        setup: &G::Setup,
        seed: u64,
        allowance: Fuel,
    ) -> Result<(Observe<G>, Fuel)> {
        let mut store = store.as_context_mut();
        if let Some(runtime) = self.script.as_ref().and_then(|script| script.runtime) {
            let instance = self.linked.instantiate(&mut store, allowance)?;
            let module = Module::load(&self.linked, instance, &mut store, runtime.language, seed, G::interface())?;
            module.start_bot(&mut store, (&G::interface().setup, &G::setup_json(setup)))?;
            return Ok((Observe::Module(Box::new(module)), meter::settle(&mut store)?));
        }
        let entry_points = self.linked.entry_points(G::NAME)?;
        let instance = self.linked.instantiate(&mut store, allowance)?;
        let start = instance.get_typed_func::<(G::WitSetup,), ()>(&mut store, entry_points.start)?;
        start.call(&mut store, (G::setup_to_wit(setup),))?;
        Ok((Observe::Export(instance.get_typed_func(&mut store, entry_points.observe)?), meter::settle(&mut store)?))
    }

    #[cold]
    fn fail<T>(
        &mut self,
        mut store: Store<Guest>,
        error: wasmtime::Error,
        phase: Phase,
    ) -> Result<Reply<T>, HostFailure> {
        self.filled_native_stack = error.downcast_ref() == Some(&Trap::StackOverflow);
        let report = faults::classify(error, phase, &mut store.as_context_mut())?;
        self.retire(store);
        let (kind, text) = (report.kind, self.log.as_mut().map(|log| log.take(true)));
        self.end_step(text, Some(report));
        Ok(Err(kind))
    }

    fn retire(&mut self, mut store: Store<Guest>) {
        let guest = store.data_mut();
        self.log = guest.log.take();
        self.tracer = guest.tracer.take();
        self.diagnostics.peak_memory = self.diagnostics.peak_memory.max(guest.meter.memory);
        self.diagnostics.read_limits |= guest.read_limits;
    }

    #[inline]
    fn end_step(&mut self, text: Option<String>, fault: Option<FaultReport>) {
        if fault.is_some() || text.as_ref().is_some_and(|text| !text.is_empty()) {
            self.diagnostics.log.push(LogEntry {
                step: self.step,
                at: String::new(),
                text: text.unwrap_or_default(),
                fault,
            });
        }
        self.step += 1;
    }
}

impl<G: Binding> Player<G> for Sandboxed<G> {
    fn start(&mut self, setup: &G::Setup, seed: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure> {
        let mut store = Guest::store(self.linked.pre.engine(), self.limits, seed, self.script.clone());
        store.data_mut().log = self.log.take();
        if let Some(tracer) = self.tracer.take() {
            Guest::attach_tracer(&mut store, tracer);
        }
        match self.boot(&mut store, setup, seed, allowance) {
            Ok((observe, fuel)) => {
                self.running = Some((store, observe));
                Ok(Ok(((), fuel)))
            }
            Err(error) => self.fail(store, error, Phase::Start),
        }
    }

    #[inline]
    fn observe(&mut self, observation: &G::Observation, allowance: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        let (store, observe) = self.running.as_mut().expect("the match loop starts a bot before it asks it");
        let mut store = store.as_context_mut();
        let answer = meter::grant(&mut store, allowance)
            .and_then(|()| Ok((observe.call(&mut store, observation)?, meter::settle(&mut store)?)));
        match answer {
            Ok(answer) => {
                let text = store.data_mut().log.as_mut().map(|log| log.take(false));
                self.end_step(text, None);
                Ok(Ok(answer))
            }
            Err(error) => {
                let (store, _) = self.running.take().expect("it was running a moment ago");
                self.fail(store, error, Phase::Observe)
            }
        }
    }
}
