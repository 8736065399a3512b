//! One seat's view of a recorded match, as a game for one player whose answers change nothing.

use bout_core::{Answer, Fuel, Match, Request, State};

use crate::{
    protocol::{self, Command, Observation, Protocol, Repeating, Seated, Setup},
    stopped::Stopped,
};

pub(super) struct Following<'a, P: Protocol> {
    game: Match<P::State>,
    players: Vec<Repeating<'a, P>>,
    seat: usize,
    /// What the record's bot was started with in this step, its seed and its fuel. Asking the referee again could change it.
    start: Option<(Setup<P>, u64, Fuel)>,
}

impl<'a, P: Protocol> Following<'a, P> {
    pub fn new(game: Match<P::State>, players: Vec<Repeating<'a, P>>, seat: usize) -> Result<Self, Stopped> {
        let mut this = Self { game, players, seat, start: None };
        this.play_to_own_turn()?;
        Ok(this)
    }

    /// Of the recorded match.
    pub fn step(&self) -> usize {
        self.game.step() as usize
    }

    fn play_to_own_turn(&mut self) -> Result<(), Stopped> {
        while let Some(asked) = { self.game.to_act().next() } {
            if asked != self.seat {
                protocol::ask(&mut self.game, asked, &mut self.players[asked])?;
                continue;
            }
            if let Request::Start { setup, seed, allowance } = self.game.request(asked).map_err(Into::into)? {
                self.start = Some((setup, seed, allowance));
            }
            break;
        }
        Ok(())
    }
}

impl<P: Protocol> State for Following<'_, P> {
    type Setup = Setup<P>;
    type Observation = Observation<P>;
    type Command = Command<P>;
    type Error = Stopped;

    fn is_to_act(&self, _: usize) -> bool {
        true
    }

    fn setup(&mut self, _: usize, seed: u64) -> Result<Setup<P>, Stopped> {
        match &self.start {
            Some((setup, recorded, _)) if *recorded == seed => Ok(setup.clone()),
            _ => self.game.state_mut().spare_setup(self.seat, seed).map_err(Into::into),
        }
    }

    fn observation(&mut self, _: usize) -> Result<Observation<P>, Stopped> {
        self.game.state_mut().observation(self.seat).map_err(Into::into)
    }

    fn advance(&mut self, _: &[Option<Answer<Command<P>>>]) -> Result<(), Stopped> {
        let player = &mut self.players[self.seat];
        let mut is_running = true;
        if let Some((setup, seed, allowance)) = self.start.take() {
            let reply = player.start(&setup, seed, allowance)?;
            is_running = reply.is_ok();
            self.game.submit_start(self.seat, reply).map_err(Into::into)?;
        }
        if is_running {
            protocol::ask(&mut self.game, self.seat, player)?;
        }
        self.play_to_own_turn()
    }

    fn as_recorded(&self, command: Command<P>) -> Command<P> {
        self.game.state().as_recorded(command)
    }

    fn faults_count(&self) -> bool {
        self.game.state().faults_count()
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }
}
