//! Plays a match from its start to its end, on one of the sandbox's threads.

use std::time::{Duration, Instant};

use bout_core::{
    BuiltIn, Digest, Fuel, HostFailure, Lineup, Match, MatchFailure, MatchRecord, Record, Referee, Reply, Rulebook,
    Seating,
};

use crate::{
    bot::Bot,
    opening::{self, Opening, WithMatch},
    player::{Diagnostics, Sandboxed, Watch},
    protocol::{self, Command, Observation, Protocol, RefereeUse, Seated, Setup},
    sandbox::Sandbox,
    stopped::Stopped,
};

/// Is told a seat and its time after each start and each call. An error abandons the match, which then has no result.
pub type SeatPace<'a> = &'a (dyn Fn(usize, Duration) -> Result<(), HostFailure> + Sync);

/// A match, with what was seen of its bots and its referee.
#[derive(Clone, Debug)]
pub struct Played {
    pub record: MatchRecord,
    /// In seat order.
    pub seats: Vec<Diagnostics>,
    pub referee: RefereeUse,
}

impl Played {
    /// A bot counts only its own calls. This gives each log entry the match's step, and the game's name for it.
    pub(crate) fn with_places(mut self, rulebook: &dyn Rulebook, seed: Digest) -> Self {
        if self.seats.iter().any(|diagnostics| !diagnostics.log.is_empty()) {
            let places = rulebook.places(seed, &self.record);
            for (seat, diagnostics) in self.seats.iter_mut().enumerate() {
                let steps: Vec<usize> = self.record.calls(seat).map(|(step, _)| step).collect();
                for entry in &mut diagnostics.log {
                    entry.step = steps[entry.step as usize] as u32;
                    entry.at.clone_from(&places[entry.step as usize]);
                }
            }
        }
        self
    }
}

impl Sandbox {
    /// `bots` are in seat order. Neither `watch` nor `pace` changes the record.
    pub fn play_match(
        &self,
        rulebook: &dyn Rulebook,
        seating: &Seating<'_>,
        bots: &[&Bot],
        watch: Watch,
        pace: Option<SeatPace<'_>>,
    ) -> Result<Played, MatchFailure> {
        let legal_for = (0..bots.len()).filter(|&seat| bots[seat].is_random).collect();
        let played = self.with_room(bots, opening::referee_of(rulebook), |bots, referee| {
            let opening = Opening { legal_for, logs: watch.logs, ..Opening::plain(rulebook, seating, referee) };
            opening.open(WholeMatch { seating, bots, watch, pace })
        })?;
        Ok(played.with_places(rulebook, seating.seed))
    }

    /// As [`Self::play_match`], for a built-in game.
    pub fn play(&self, referee: &dyn Referee, lineup: Lineup<'_>, bots: [&Bot; 2]) -> Result<Record, HostFailure> {
        Ok(self.watch(referee, lineup, bots, Watch::default())?.0)
    }

    /// The same match as [`play`](Self::play) gives, with what was seen of each bot.
    pub fn watch(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&Bot; 2],
        watch: Watch,
    ) -> Result<(Record, [Diagnostics; 2]), HostFailure> {
        let played = self.play_match(&BuiltIn(referee), &lineup.into(), &bots, watch, None);
        let Played { record, seats, .. } = played.map_err(MatchFailure::into_host)?;
        Ok((record.to_duel(), seats.try_into().unwrap_or_default()))
    }
}

struct WholeMatch<'a> {
    seating: &'a Seating<'a>,
    bots: &'a [&'a Bot],
    watch: Watch,
    pace: Option<SeatPace<'a>>,
}

impl WithMatch for WholeMatch<'_> {
    type Output = Played;

    fn run<P: Protocol>(self, protocol: P, mut game: Match<P::State>) -> Result<Played, Stopped> {
        let player =
            |(seat, bot): (usize, &&Bot)| Sandboxed::seated(protocol.clone(), bot, self.seating, seat, self.watch);
        let mut players: Vec<_> = self.bots.iter().enumerate().map(player).collect();
        match self.pace {
            None => protocol::play_out(&mut game, &mut players)?,
            Some(pace) => {
                let paced = players.iter_mut().enumerate().map(|(seat, player)| Paced { player, seat, pace });
                protocol::play_out(&mut game, &mut paced.collect::<Vec<_>>())?;
            }
        }
        let (record, referee) = P::finish(game, self.seating);
        Ok(Played { record, seats: players.into_iter().map(Sandboxed::finish).collect(), referee })
    }
}

struct Paced<'a, P: Protocol> {
    player: &'a mut Sandboxed<P>,
    seat: usize,
    pace: SeatPace<'a>,
}

impl<P: Protocol> Paced<'_, P> {
    #[inline]
    fn timed<T>(&mut self, call: impl FnOnce(&mut Sandboxed<P>) -> Result<T, Stopped>) -> Result<T, Stopped> {
        let began = Instant::now();
        let reply = call(self.player);
        // A full native stack is an error too, and the time that it took is the bot's.
        let pace = (self.pace)(self.seat, began.elapsed());
        reply.and_then(|reply| Ok(pace.map(|()| reply)?))
    }
}

impl<P: Protocol> Seated<P> for Paced<'_, P> {
    fn start(&mut self, setup: &Setup<P>, seed: u64, allowance: Fuel) -> Result<Reply<()>, Stopped> {
        self.timed(|player| player.start(setup, seed, allowance))
    }

    fn observe(&mut self, observation: &Observation<P>, allowance: Fuel) -> Result<Reply<Command<P>>, Stopped> {
        self.timed(|player| player.observe(observation, allowance))
    }
}
