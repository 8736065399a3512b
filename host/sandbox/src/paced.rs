//! Lets a caller see how long each seat's calls take, and abandon a match between two of them.

use std::time::{Duration, Instant};

use bout_core::{Fuel, Game, HostFailure, Player, Reply, Seat};

/// Called after each start and each call of a bot. An error abandons the match, which then has no result at all.
pub type Pace<'a> = &'a (dyn Fn(Seat, Duration) -> Result<(), HostFailure> + Sync);

pub(crate) struct Paced<'a, P> {
    pub player: &'a mut P,
    pub seat: Seat,
    pub pace: Pace<'a>,
}

impl<P> Paced<'_, P> {
    #[inline]
    fn timed<T>(&mut self, call: impl FnOnce(&mut P) -> Result<T, HostFailure>) -> Result<T, HostFailure> {
        let began = Instant::now();
        let reply = call(self.player);
        // A full native stack is an error too, and the time that it took is the bot's.
        let pace = (self.pace)(self.seat, began.elapsed());
        reply.and_then(|reply| pace.map(|()| reply))
    }
}

impl<G: Game, P: Player<G>> Player<G> for Paced<'_, P> {
    fn start(&mut self, setup: &G::Setup, seed: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure> {
        self.timed(|player| player.start(setup, seed, allowance))
    }

    fn observe(&mut self, observation: &G::Observation, allowance: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        self.timed(|player| player.observe(observation, allowance))
    }
}
