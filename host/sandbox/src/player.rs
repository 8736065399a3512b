//! A sandboxed bot in a seat.

use bout_core::{Equipment, FaultReport, Fuel, Limits, LogEntry, Params, Reply, Seating};
use wasmtime::{AsContextMut, Store};

use crate::{
    bot::Bot,
    faults::{self, Phase},
    guest::Guest,
    log::Log,
    meter,
    protocol::{Command, Observation, Protocol, Seated, Setup},
    stopped::Stopped,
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

pub(crate) struct Sandboxed<P: Protocol> {
    protocol: P,
    bot: Bot,
    limits: Limits,
    params: Params,
    running: Option<(Store<Guest>, P::Running)>,
    /// The log outlives restarts. While an instance runs, that instance has it.
    log: Option<Box<Log>>,
    /// The tracer, which moves to the running instance as the log does.
    tracer: Option<Box<Tracer>>,
    /// How many calls it has answered.
    calls: u32,
    diagnostics: Diagnostics,
}

impl<P: Protocol> Sandboxed<P> {
    /// With the limits and the parameters that the seating has for this seat.
    pub fn seated(protocol: P, bot: &Bot, seating: &Seating<'_>, seat: usize, watch: Watch) -> Self {
        Self {
            protocol,
            bot: bot.clone(),
            limits: seating.bots[seat].limits,
            params: Equipment::params_of_seat(&seating.meter, seat),
            running: None,
            log: watch.logs.then(|| Box::new(Log::new(bot.log_bytes))),
            tracer: None,
            calls: 0,
            diagnostics: Diagnostics::default(),
        }
    }

    pub fn finish(mut self) -> Diagnostics {
        self.stop();
        self.diagnostics
    }

    /// Drops its running instance, if it has one.
    pub fn stop(&mut self) {
        if let Some((store, _)) = self.running.take() {
            self.retire(store);
        }
    }

    /// The entry of the latest call, for a caller that takes it after every call.
    pub fn take_log_entry(&mut self) -> Option<LogEntry> {
        self.diagnostics.log.pop()
    }

    /// The tracer, whether this player or its running instance has it.
    pub fn tracer(&mut self) -> &mut Option<Box<Tracer>> {
        self.running.as_mut().map_or(&mut self.tracer, |(store, _)| &mut store.data_mut().tracer)
    }

    #[cold]
    fn fail<T>(&mut self, mut store: Store<Guest>, error: wasmtime::Error, phase: Phase) -> Result<Reply<T>, Stopped> {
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
                step: self.calls,
                at: String::new(),
                text: text.unwrap_or_default(),
                fault,
            });
        }
        self.calls += 1;
    }
}

impl<P: Protocol> Seated<P> for Sandboxed<P> {
    fn start(&mut self, setup: &Setup<P>, seed: u64, allowance: Fuel) -> Result<Reply<()>, Stopped> {
        let mut store = Guest::store(self.bot.linked.pre.engine(), self.limits, seed, self.bot.script.clone());
        let guest = store.data_mut();
        guest.log = self.log.take();
        guest.params = self.params.clone();
        guest.param_reads = self.bot.param_reads.clone();
        if let Some(tracer) = self.tracer.take() {
            Guest::attach_tracer(&mut store, tracer);
        }
        let context = &mut store.as_context_mut();
        let booted = self.protocol.boot(&self.bot, context, setup, seed, allowance);
        match booted.and_then(|running| Ok((running, meter::settle(context)?))) {
            Ok((observe, fuel)) => {
                self.running = Some((store, observe));
                Ok(Ok(((), fuel)))
            }
            Err(error) => self.fail(store, error, Phase::Start),
        }
    }

    #[inline]
    fn observe(&mut self, observation: &Observation<P>, allowance: Fuel) -> Result<Reply<Command<P>>, Stopped> {
        let (store, observe) = self.running.as_mut().expect("the match loop starts a bot before it asks it");
        let mut store = store.as_context_mut();
        let answer = meter::grant(&mut store, allowance)
            .and_then(|()| Ok((self.protocol.observe(observe, &mut store, observation)?, meter::settle(&mut store)?)));
        match answer {
            Ok(answer) => {
                if let Some(reads) = &self.bot.param_reads {
                    reads.note_play();
                }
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
