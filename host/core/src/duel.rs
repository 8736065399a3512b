//! A built-in game as the [`State`] of a match: two seats, both asked in every step, recorded in format 1.

use std::convert::Infallible;

use crate::{
    Answer, Call, Finished, Game, HostFailure, Lineup, Match, Outcome, Player, Preimage, Record, Refereed, Request,
    Seat, State, seed,
};

pub struct Duel<G> {
    game: G,
    /// The bytes that the match's `hash` covers, so far.
    transcript: Preimage,
    steps: Vec<[Call; 2]>,
    outcome: Option<Outcome>,
}

/// Plays a match to its end. Only the host's own failure stops it early.
pub fn play<G: Game, P: Player<G> + ?Sized>(
    referee: &Refereed<G>,
    lineup: Lineup<'_>,
    players: [&mut P; 2],
) -> Result<Record, HostFailure> {
    let mut duel = Match::duel(referee, lineup);
    while let Some(seat) = { duel.to_act().next() } {
        let Ok(request) = duel.request(seat);
        let Ok(()) = match request {
            Request::Start { setup, seed, allowance } => {
                duel.submit_start(seat, players[seat].start(&setup, seed, allowance)?)
            }
            Request::Observe { observation, allowance } => {
                duel.submit(seat, players[seat].observe(&observation, allowance)?)
            }
        };
    }
    Ok(duel.into_record(lineup))
}

impl<G: Game> Match<Duel<G>> {
    pub fn duel(referee: &Refereed<G>, lineup: Lineup<'_>) -> Self {
        let game = referee.opening(lineup.seed);
        let mut transcript = referee.transcript();
        transcript.digest(lineup.seed).text(&lineup.bots[0].name).text(&lineup.bots[1].name);
        game.transcribe_board(&mut transcript);
        let seats = Seat::BOTH.map(|seat| (seed::of_seat(lineup.seed, seat), lineup.bots[seat.index()].limits));
        let Ok(duel) = Self::new(Duel { game, transcript, steps: Vec::with_capacity(256), outcome: None }, seats);
        duel
    }

    /// The record of a match that is over. `lineup` is the one that it began with.
    pub fn into_record(self, lineup: Lineup<'_>) -> Record {
        let Finished { state, starts, forfeited_at, is_forfeit } = self.finish();
        let Duel { game, mut transcript, steps, outcome } = state;
        let outcome = outcome
            .filter(|_| !is_forfeit)
            .unwrap_or_else(|| Outcome::by([0, 1].map(|seat| forfeited_at[seat].is_none()), Outcome::FORFEIT));
        let hash = transcript.u8(0).u8(outcome.winner.map_or(u8::MAX, u8::from)).text(&outcome.reason).finish();
        let starts = starts.try_into().expect("a duel has two seats");
        let meter_hash = lineup.meter_hash(hash, &starts, &steps);
        Record { starts, steps, violations: game.violations(), outcome, hash, meter_hash }
    }
}

impl<G> Duel<G> {
    pub fn game(&self) -> &G {
        &self.game
    }
}

impl<G: Game> State for Duel<G> {
    type Setup = G::Setup;
    type Observation = G::Observation;
    type Command = G::Command;
    type Error = Infallible;

    #[inline]
    fn is_to_act(&self, _: usize) -> bool {
        true
    }

    fn setup(&mut self, seat: usize, seed: u64) -> Result<G::Setup, Infallible> {
        Ok(self.game.setup(Seat::BOTH[seat], seed))
    }

    #[inline]
    fn observation(&mut self, seat: usize) -> Result<G::Observation, Infallible> {
        Ok(self.game.observation(Seat::BOTH[seat]))
    }

    fn as_recorded(&self, command: G::Command) -> G::Command {
        G::unpack(self.game.pack(command)).unwrap_or(command)
    }

    #[inline(always)]
    fn advance(&mut self, answers: &[Option<Answer<G::Command>>]) -> Result<(), Infallible> {
        let &[Some(first), Some(second)] = answers else { unreachable!("a duel ends with its first forfeit") };
        let call = |Answer { command, fuel }| Call { answer: command.map(|command| self.game.pack(command)), fuel };
        let calls = [call(first), call(second)];
        self.steps.push(calls);
        // The game plays the stored form of each command, so that the record alone gives the same match.
        self.game.advance([calls[0].command::<G>(), calls[1].command::<G>()]);
        self.game.transcribe_step(self.transcript.u8(1));
        self.outcome = self.game.outcome();
        Ok(())
    }

    fn faults_count(&self) -> bool {
        self.game.faults_count()
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }
}
