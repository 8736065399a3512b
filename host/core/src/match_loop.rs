//! A match as a value that can be paused: ask who is to act, submit their answers, and finish.
//!
//! Every match goes through [`Match`], whether its seats hold bots, a recording or a person. Only it keeps the bank
//! and decides restarts and forfeits.

use crate::{Bank, Fault, Fuel, Limits, Reply, seed};

/// The rules' side of a match in progress. Seats count from 0.
pub trait State {
    type Setup;
    type Observation;
    type Command;
    /// A failure of the rules themselves. It is never a bot's loss.
    type Error;

    /// Whether the coming step asks this seat.
    fn is_to_act(&self, seat: usize) -> bool;

    /// What a bot is told when it starts or restarts.
    fn setup(&mut self, seat: usize, seed: u64) -> Result<Self::Setup, Self::Error>;

    /// As [`Self::setup`], for a start that is not part of the match and must not change it.
    fn spare_setup(&mut self, seat: usize, seed: u64) -> Result<Self::Setup, Self::Error> {
        self.setup(seat, seed)
    }

    fn observation(&mut self, seat: usize) -> Result<Self::Observation, Self::Error>;

    /// An answer to the coming step, as the record would give it back.
    fn as_recorded(&self, command: Self::Command) -> Self::Command {
        command
    }

    /// Plays and records one step. A seat has no answer if it was not asked, or has forfeited.
    ///
    /// A step that asks nobody is played at once, so the rules must limit the number of steps.
    fn advance(&mut self, answers: &[Option<Answer<Self::Command>>]) -> Result<(), Self::Error>;

    /// False once nothing that a bot does can change the result. Faults then no longer lead to a forfeit.
    fn faults_count(&self) -> bool {
        true
    }

    fn is_over(&self) -> bool;
}

/// One seat's part in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer<C> {
    pub command: Result<C, Fault>,
    /// What the call was charged: its whole allowance if it faulted, and 0 if the start before it did.
    pub fuel: Fuel,
}

/// What the match needs next from a seat that is to act.
pub enum Request<S: State> {
    /// Answer with [`Match::submit_start`]. `seed` is the one inside `setup`.
    Start { setup: S::Setup, seed: u64, allowance: Fuel },
    /// Answer with [`Match::submit`].
    Observe { observation: S::Observation, allowance: Fuel },
}

/// A match in progress. The seats of one step may answer in any order, with the same result.
pub struct Match<S: State> {
    state: S,
    seats: Vec<SeatState>,
    /// By seat, for the current step.
    answers: Vec<Option<Answer<S::Command>>>,
    /// How many seats have yet to answer in the current step.
    waiting: usize,
    step: u32,
    forfeits: usize,
}

/// A match that has ended. Lists are in seat order.
pub struct Finished<S> {
    pub state: S,
    /// What each start was charged.
    pub starts: Vec<Vec<Fuel>>,
    /// The step in which a seat forfeited, if it did.
    pub forfeited_at: Vec<Option<u32>>,
    /// Whether forfeits ended the match, in which case the rules' own outcome does not count.
    pub is_forfeit: bool,
}

/// One seat's bank, starts and faults.
struct SeatState {
    seed: u64,
    limits: Limits,
    bank: Bank,
    starts: Vec<Fuel>,
    faults: u64,
    is_running: bool,
    is_to_act: bool,
    forfeited_at: Option<u32>,
}

impl<S: State> Match<S> {
    /// `seats` gives each seat's first seed and its limits.
    pub fn new(state: S, seats: impl IntoIterator<Item = (u64, Limits)>) -> Result<Self, S::Error> {
        let seats: Vec<_> = seats.into_iter().map(|(seed, limits)| SeatState::new(seed, limits)).collect();
        let answers = seats.iter().map(|_| None).collect();
        let mut this = Self { state, seats, answers, waiting: 0, step: 0, forfeits: 0 };
        if !this.open_step() {
            this.resolve_step()?;
        }
        Ok(this)
    }

    /// The seats that have yet to answer in this step, in order. There are none once the match is over.
    #[inline]
    pub fn to_act(&self) -> impl Iterator<Item = usize> + '_ {
        self.seats.iter().enumerate().filter(|(_, seat)| seat.is_to_act).map(|(index, _)| index)
    }

    pub fn is_over(&self) -> bool {
        self.waiting == 0
    }

    /// The number of steps that have been played.
    pub fn step(&self) -> u32 {
        self.step
    }

    pub fn state(&self) -> &S {
        &self.state
    }

    /// For asking the rules what a seat would be told. Only the match may advance them.
    pub fn state_mut(&mut self) -> &mut S {
        &mut self.state
    }

    /// What a seat's next call may use.
    pub fn allowance(&self, seat: usize) -> Fuel {
        self.seats[seat].bank.allowance()
    }

    /// A bot is started when it is first asked, and again after each fault.
    #[inline(always)]
    pub fn request(&mut self, seat: usize) -> Result<Request<S>, S::Error> {
        let own = &self.seats[seat];
        if own.is_running {
            let allowance = own.bank.allowance();
            return Ok(Request::Observe { observation: self.state.observation(seat)?, allowance });
        }
        let seed = seed::of_start(own.seed, own.starts.len() as u32);
        let allowance = own.limits.start_fuel;
        Ok(Request::Start { setup: self.state.setup(seat, seed)?, seed, allowance })
    }

    /// Answers a [`Request::Start`]. A fault is also the seat's answer for this step.
    ///
    /// # Panics
    ///
    /// If the match is not waiting for that seat to start.
    #[inline(never)]
    pub fn submit_start(&mut self, seat: usize, reply: Reply<()>) -> Result<(), S::Error> {
        let own = &mut self.seats[seat];
        assert!(own.is_to_act && !own.is_running, "seat {seat} was not asked to start");
        let allowance = own.limits.start_fuel;
        let reply = within(allowance, reply);
        own.starts.push(reply.map_or(allowance, |((), fuel)| fuel));
        own.is_running = reply.is_ok();
        match reply {
            Ok(_) => Ok(()),
            Err(fault) => {
                self.count_fault(seat);
                self.accept(seat, Answer { command: Err(fault), fuel: 0 })
            }
        }
    }

    /// Answers a [`Request::Observe`]. The last answer of a step plays that step.
    ///
    /// # Panics
    ///
    /// If the match is not waiting for that seat's command.
    #[inline(always)]
    pub fn submit(&mut self, seat: usize, reply: Reply<S::Command>) -> Result<(), S::Error> {
        let own = &mut self.seats[seat];
        assert!(own.is_to_act && own.is_running, "seat {seat} was not asked for a command");
        let allowance = own.bank.allowance();
        let answer = match within(allowance, reply) {
            Ok((command, fuel)) => {
                own.bank.spend(fuel);
                Answer { command: Ok(command), fuel }
            }
            Err(fault) => {
                self.count_fault(seat);
                Answer { command: Err(fault), fuel: allowance }
            }
        };
        self.accept(seat, answer)
    }

    /// # Panics
    ///
    /// If the match is not over.
    pub fn finish(self) -> Finished<S> {
        assert!(self.is_over(), "the match is not over");
        let is_forfeit = self.is_forfeit();
        let (starts, forfeited_at) = self.seats.into_iter().map(|seat| (seat.starts, seat.forfeited_at)).unzip();
        Finished { state: self.state, starts, forfeited_at, is_forfeit }
    }

    #[cold]
    fn count_fault(&mut self, seat: usize) {
        let own = &mut self.seats[seat];
        own.bank.spend(Fuel::MAX);
        own.is_running = false;
        own.faults += u64::from(self.state.faults_count());
        if own.faults >= own.limits.faults {
            own.forfeited_at = Some(self.step);
            self.forfeits += 1;
        }
    }

    #[inline(always)]
    fn accept(&mut self, seat: usize, answer: Answer<S::Command>) -> Result<(), S::Error> {
        self.answers[seat] = Some(answer);
        self.seats[seat].is_to_act = false;
        self.waiting -= 1;
        if self.waiting == 0 { self.resolve_step() } else { Ok(()) }
    }

    /// Plays the current step, and any steps after it that ask nobody.
    #[inline(always)]
    fn resolve_step(&mut self) -> Result<(), S::Error> {
        loop {
            self.state.advance(&self.answers)?;
            self.step += 1;
            if self.open_step() {
                return Ok(());
            }
        }
    }

    /// Marks the seats that the coming step asks. False if the match goes on with a step that asks nobody.
    #[inline(always)]
    fn open_step(&mut self) -> bool {
        if self.is_forfeit() || self.state.is_over() {
            return true;
        }
        for (index, (seat, answer)) in self.seats.iter_mut().zip(&mut self.answers).enumerate() {
            *answer = None;
            seat.is_to_act = seat.forfeited_at.is_none() && self.state.is_to_act(index);
            self.waiting += usize::from(seat.is_to_act);
        }
        self.waiting > 0
    }

    /// At most one bot is left of several, or none of one.
    #[inline]
    fn is_forfeit(&self) -> bool {
        self.forfeits > 0 && self.forfeits + 1 >= self.seats.len()
    }
}

impl SeatState {
    fn new(seed: u64, limits: Limits) -> Self {
        Self {
            seed,
            limits,
            bank: Bank::new(&limits),
            starts: Vec::new(),
            faults: 0,
            is_running: false,
            is_to_act: false,
            forfeited_at: None,
        }
    }
}

/// An answer that took more fuel than was allowed is a fault.
#[inline]
fn within<T>(allowance: Fuel, reply: Reply<T>) -> Reply<T> {
    reply.and_then(|(answer, fuel)| if fuel <= allowance { Ok((answer, fuel)) } else { Err(Fault::OutOfFuel) })
}
