//! What differs between the built-in games and custom ones. Playing, pausing and profiling are written once, on this.

use bout_core::{Fuel, LogEntry, Match, MatchRecord, Recorded, Reply, Request, SeatRecord, Seating, State};
use bout_values::Choice;
use serde_json::Value;
use wasmtime::{Result, StoreContextMut};

use crate::{bot::Bot, guest::Guest, stopped::Stopped};

pub(crate) type Setup<P> = <<P as Protocol>::State as State>::Setup;
pub(crate) type Observation<P> = <<P as Protocol>::State as State>::Observation;
pub(crate) type Command<P> = <<P as Protocol>::State as State>::Command;

/// How one game's values reach a bot, and how its match is recorded. Each seat has its own copy.
pub(crate) trait Protocol: Clone + Send + 'static {
    type State: State<Setup: Clone, Command: Send, Error: Into<Stopped>> + Send;
    /// What it takes to call a bot that has started.
    type Running: Send;

    /// Instantiates and starts a bot, within one metered call.
    fn boot(
        &self,
        bot: &Bot,
        store: &mut StoreContextMut<'_, Guest>,
        setup: &Setup<Self>,
        seed: u64,
        allowance: Fuel,
    ) -> Result<Self::Running>;

    fn observe(
        &mut self,
        running: &mut Self::Running,
        store: &mut StoreContextMut<'_, Guest>,
        observation: &Observation<Self>,
    ) -> Result<Command<Self>>;

    fn finish(game: Match<Self::State>, seating: &Seating<'_>) -> (MatchRecord, RefereeUse);

    /// The command that a number in this seat's record stands for.
    fn unpack(&self, seat: &SeatRecord, packed: u16) -> Option<Command<Self>>;

    fn setup_json(&self, setup: &Setup<Self>) -> Value;

    fn observation_json(&self, observation: &Observation<Self>) -> Value;

    /// The observation's type must have a fixed size.
    fn packed_observation(&self, observation: &Observation<Self>) -> Vec<u8>;

    fn command_json(&self, command: &Command<Self>) -> Value;

    /// The commands that would be no violation, for a seat that is to act and is one of [`Opening::legal_for`](crate::opening::Opening).
    fn legal(&self, state: &Self::State, seat: usize, observation: &Observation<Self>) -> Vec<Choice>;

    /// The position as this seat may see it, if it is one of [`Opening::pictures_for`](crate::opening::Opening).
    fn picture(&self, _observation: &Observation<Self>) -> Option<Value> {
        None
    }

    /// An error says where the value is wrong, and reads on from the value's name.
    fn read_command(&self, command: &Choice) -> Result<Command<Self>, String>;
}

/// What a custom game's referee used and wrote in one match. All zero for a built-in game.
#[derive(Clone, Debug, Default)]
pub struct RefereeUse {
    pub fuel: Fuel,
    /// Bytes.
    pub peak_memory: u64,
    /// Kept only with [`Watch::logs`](crate::Watch::logs).
    pub log: Vec<LogEntry>,
}

/// Whatever answers for a seat.
pub(crate) trait Seated<P: Protocol> {
    fn start(&mut self, setup: &Setup<P>, seed: u64, allowance: Fuel) -> Result<Reply<()>, Stopped>;

    fn observe(&mut self, observation: &Observation<P>, allowance: Fuel) -> Result<Reply<Command<P>>, Stopped>;
}

/// Hands the next request of a seat that is to act to its player, and submits the reply.
#[inline(always)]
pub(crate) fn ask<P: Protocol>(
    game: &mut Match<P::State>,
    seat: usize,
    player: &mut impl Seated<P>,
) -> Result<(), Stopped> {
    let submitted = match game.request(seat).map_err(Into::into)? {
        Request::Start { setup, seed, allowance } => game.submit_start(seat, player.start(&setup, seed, allowance)?),
        Request::Observe { observation, allowance } => game.submit(seat, player.observe(&observation, allowance)?),
    };
    submitted.map_err(Into::into)
}

/// Asks these players, who are in seat order, until the match ends.
pub(crate) fn play_out<P: Protocol>(game: &mut Match<P::State>, players: &mut [impl Seated<P>]) -> Result<(), Stopped> {
    while let Some(seat) = { game.to_act().next() } {
        ask(game, seat, &mut players[seat])?;
    }
    Ok(())
}

/// Answers as one seat did in a record.
pub(crate) struct Repeating<'a, P> {
    protocol: &'a P,
    seat: &'a SeatRecord,
    pub recorded: Recorded<'a>,
}

impl<'a, P> Repeating<'a, P> {
    /// One for each seat.
    pub fn all(protocol: &'a P, record: &'a MatchRecord) -> Vec<Self> {
        record.seats.iter().map(|seat| Self { protocol, seat, recorded: Recorded::of_seat(seat) }).collect()
    }
}

impl<P: Protocol> Seated<P> for Repeating<'_, P> {
    fn start(&mut self, _: &Setup<P>, _: u64, allowance: Fuel) -> Result<Reply<()>, Stopped> {
        self.recorded.next_start(allowance).map_err(Stopped::OffRecord)
    }

    fn observe(&mut self, _: &Observation<P>, _: Fuel) -> Result<Reply<Command<P>>, Stopped> {
        self.recorded.next_call(|packed| self.protocol.unpack(self.seat, packed)).map_err(Stopped::OffRecord)
    }
}
