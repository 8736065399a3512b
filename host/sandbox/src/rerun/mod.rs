//! Gives a bot one seat of a recorded match, and notes all that it sees and answers.

mod following;

use bout_core::{
    Contestant, Fault, Fuel, LogEntry, Match, MatchFailure, MatchRecord, Reply, Request, Rulebook, Seating, State,
};
use serde_json::Value;

use self::following::Following;
use crate::{
    Bot, Played, Sandbox, Watch,
    opening::{self, Opening, WithMatch},
    player::Sandboxed,
    protocol::{self, Command, Observation, Protocol, Repeating, Seated, Setup},
    stopped::Stopped,
};

/// A seat of a record that follows the rules.
#[derive(Clone, Copy)]
pub struct RecordedSeat<'a> {
    pub rulebook: &'a dyn Rulebook,
    pub record: &'a MatchRecord,
    /// The record's own.
    pub recorded: &'a Seating<'a>,
    /// The same, but with the new bot's digest, limits and equipment in this seat.
    pub seating: &'a Seating<'a>,
    pub seat: usize,
}

/// One step in which the bot was asked. Values are JSON.
#[derive(Clone, Debug)]
pub struct FedStep {
    pub step: usize,
    /// None unless the bot was started for this step.
    pub start: Option<FedStart>,
    pub observation: Value,
    /// What the call could have used.
    pub allowance: Fuel,
    /// The bot's answer as a record would have it, or its fault.
    pub command: Result<Value, Fault>,
    /// What it answered, if a record would have something else.
    pub answered: Option<Value>,
    /// What the call was charged.
    pub fuel: Fuel,
    /// None if it wrote nothing and did not fault. The entry does not have its step yet.
    pub log: Option<LogEntry>,
}

#[derive(Clone, Debug)]
pub struct FedStart {
    pub setup: Value,
    pub seed: u64,
    /// What the start was charged.
    pub fuel: Fuel,
}

/// A bot's part in a rerun.
pub struct Fed {
    /// They end early if the bot has as many faults as would forfeit the match.
    pub steps: Vec<FedStep>,
    /// What the record has for this seat, by step.
    pub recorded: Vec<(usize, Result<Value, Fault>)>,
}

impl Sandbox {
    /// Feeds `bot` what the seat observed. The match goes as it was recorded, whatever the bot answers.
    ///
    /// It stops after the step `last`, if that is given.
    pub fn feed(&self, seat: RecordedSeat<'_>, bot: &Bot, last: Option<usize>) -> Result<Fed, MatchFailure> {
        self.with_room(&[bot], opening::referee_of(seat.rulebook), |bots, referee| {
            let legal_for = bot.is_random.then_some(seat.seat).into_iter().collect();
            let opening =
                Opening { legal_for, spare_setups: true, ..Opening::plain(seat.rulebook, seat.recorded, referee) };
            opening.open(Feeding { seat, bot: bots[0], last })
        })
    }

    /// Plays the match with all of its bots, but the seat's recorded answers count before the step `from`.
    ///
    /// If that overrules the bot, the record has the seat as played from outside. The seat's log is in the steps.
    pub fn play_on_from(
        &self,
        seat: RecordedSeat<'_>,
        bots: &[&Bot],
        from: usize,
    ) -> Result<(Fed, Played, Contestant), MatchFailure> {
        let legal_for = (0..bots.len()).filter(|&seat| bots[seat].is_random).collect();
        let (fed, played, contestant) = self.with_room(bots, opening::referee_of(seat.rulebook), |bots, referee| {
            let opening = Opening { legal_for, logs: true, ..Opening::plain(seat.rulebook, seat.seating, referee) };
            opening.open(TakingOver { seat, bots, from })
        })?;
        Ok((fed, played.with_places(seat.rulebook, seat.seating.seed), contestant))
    }
}

struct Feeding<'a> {
    seat: RecordedSeat<'a>,
    bot: &'a Bot,
    last: Option<usize>,
}

impl WithMatch for Feeding<'_> {
    type Output = Fed;

    /// The bot has a match of its own, with one seat, so that its bank and its restarts follow its own calls.
    fn run<P: Protocol>(self, protocol: P, game: Match<P::State>) -> Result<Fed, Stopped> {
        let RecordedSeat { record, seating, seat, .. } = self.seat;
        let following = Following::new(game, Repeating::all(&protocol, record), seat)?;
        let seed = bout_core::seed::of_seat_number(seating.seed, seat);
        let mut own = Match::new(following, [(seed, seating.bots[seat].limits)])?;
        let mut noting = Noting::new(&protocol, self.bot, self.seat);
        while !own.is_over() && self.last.is_none_or(|last| own.state().step() <= last) {
            let step = own.state().step();
            noting.answer(&mut own, 0, step, None)?;
        }
        Ok(noting.finish(self.seat))
    }
}

struct TakingOver<'a> {
    seat: RecordedSeat<'a>,
    bots: &'a [&'a Bot],
    from: usize,
}

impl WithMatch for TakingOver<'_> {
    type Output = (Fed, Played, Contestant);

    fn run<P: Protocol>(self, protocol: P, mut game: Match<P::State>) -> Result<Self::Output, Stopped> {
        let RecordedSeat { record, seating, seat, .. } = self.seat;
        let player = |(index, bot): (usize, &&Bot)| Sandboxed::seated(protocol.clone(), bot, seating, index, LOGS);
        let mut players: Vec<_> = self.bots.iter().enumerate().map(player).collect();
        let mut noting = Noting::new(&protocol, self.bots[seat], self.seat);
        let mut recorded = Repeating::all(&protocol, record).swap_remove(seat);
        while let Some(asked) = { game.to_act().next() } {
            let step = game.step() as usize;
            match asked == seat {
                true => noting.answer(&mut game, seat, step, (step < self.from).then_some(&mut recorded))?,
                false => protocol::ask(&mut game, asked, &mut players[asked])?,
            }
        }
        let own = seating.bots[seat].clone();
        let contestant = if noting.was_overruled { Contestant::outside(own.name, own.limits) } else { own };
        let mut seating = seating.clone();
        seating.bots[seat] = &contestant;
        let (record, referee) = P::finish(game, &seating);
        let played = Played { record, seats: players.into_iter().map(Sandboxed::finish).collect(), referee };
        Ok((noting.finish(self.seat), played, contestant))
    }
}

const LOGS: Watch = Watch { logs: true };

/// Asks the bot, and keeps its steps.
struct Noting<'a, P: Protocol> {
    protocol: &'a P,
    bot: Sandboxed<P>,
    /// The record needs it to tell a start that failed.
    recorded_start_fuel: Fuel,
    steps: Vec<FedStep>,
    /// Whether a recorded answer has counted in place of a different one.
    was_overruled: bool,
    /// Whether the bot has faulted where the record did not. From then on, the record no longer fits the match.
    has_left_record: bool,
}

impl<'a, P: Protocol> Noting<'a, P> {
    fn new(protocol: &'a P, bot: &Bot, RecordedSeat { recorded, seating, seat, .. }: RecordedSeat<'_>) -> Self {
        let bot = Sandboxed::seated(protocol.clone(), bot, seating, seat, LOGS);
        Self {
            protocol,
            bot,
            recorded_start_fuel: recorded.bots[seat].limits.start_fuel,
            steps: Vec::new(),
            was_overruled: false,
            has_left_record: false,
        }
    }

    /// Answers for a seat in one step, and first starts the bot if that is asked. `recorded` overrules the bot.
    fn answer<S>(
        &mut self,
        game: &mut Match<S>,
        seat: usize,
        step: usize,
        recorded: Option<&mut Repeating<'_, P>>,
    ) -> Result<(), Stopped>
    where
        S: State<Setup = Setup<P>, Observation = Observation<P>, Command = Command<P>, Error: Into<Stopped>>,
    {
        let mut recorded = recorded.filter(|_| !self.has_left_record);
        let observation = game.state_mut().observation(seat).map_err(Into::into)?;
        let mut noted = FedStep {
            step,
            start: None,
            observation: self.protocol.observation_json(&observation),
            allowance: game.allowance(seat),
            command: Ok(Value::Null),
            answered: None,
            fuel: 0,
            log: None,
        };
        let mut is_answered = false;
        while !is_answered {
            let submitted = match game.request(seat).map_err(Into::into)? {
                Request::Start { setup, seed, allowance } => {
                    let reply = self.bot.start(&setup, seed, allowance)?;
                    let fuel = reply.map_or(allowance, |((), fuel)| fuel);
                    noted.start = Some(FedStart { setup: self.protocol.setup_json(&setup), seed, fuel });
                    let old =
                        recorded.as_mut().map(|it| it.start(&setup, seed, self.recorded_start_fuel)).transpose()?;
                    let reply = self.settle(reply, old, |(), ()| true);
                    if let Err(fault) = reply {
                        (noted.command, is_answered) = (Err(fault), true);
                    }
                    game.submit_start(seat, reply)
                }
                Request::Observe { observation, allowance } => {
                    let reply = self.bot.observe(&observation, allowance)?;
                    let json = |command: &Command<P>| self.protocol.command_json(command);
                    let answered = reply.as_ref().ok().map(|(command, _)| json(command));
                    let reply = reply.map(|(command, fuel)| (game.state().as_recorded(command), fuel));
                    noted.command = reply.as_ref().map(|(command, _)| json(command)).map_err(|&fault| fault);
                    noted.answered = answered.filter(|answered| noted.command.as_ref() != Ok(answered));
                    noted.fuel = reply.as_ref().map_or(allowance, |(_, fuel)| *fuel);
                    let old = recorded.as_mut().map(|it| it.observe(&observation, allowance)).transpose()?;
                    is_answered = true;
                    let protocol = self.protocol;
                    game.submit(
                        seat,
                        self.settle(reply, old, |a, b| protocol.command_json(a) == protocol.command_json(b)),
                    )
                }
            };
            submitted.map_err(Into::into)?;
        }
        self.steps.push(FedStep { log: self.bot.take_log_entry(), ..noted });
        Ok(())
    }

    /// The reply that counts. The fuel is always the bot's own, and a bot that has faulted can't be overruled.
    fn settle<T>(&mut self, new: Reply<T>, old: Option<Reply<T>>, is_same: impl Fn(&T, &T) -> bool) -> Reply<T> {
        match (new, old) {
            (new, None) => new,
            (Ok((new, fuel)), Some(Ok((old, _)))) => {
                self.was_overruled |= !is_same(&new, &old);
                Ok((old, fuel))
            }
            (Ok(_), Some(Err(fault))) => {
                self.was_overruled = true;
                self.bot.stop();
                Err(fault)
            }
            (Err(fault), Some(old)) => {
                self.has_left_record = old.is_ok();
                Err(fault)
            }
        }
    }

    fn finish(self, RecordedSeat { record, seat, .. }: RecordedSeat<'_>) -> Fed {
        self.bot.finish();
        let command = |packed| self.protocol.unpack(&record.seats[seat], packed);
        let json = |packed| command(packed).map_or(Value::Null, |command| self.protocol.command_json(&command));
        Fed {
            steps: self.steps,
            recorded: record.calls(seat).map(|(step, call)| (step, call.answer.map(json))).collect(),
        }
    }
}
