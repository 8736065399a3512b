//! A match in which some seats are played from outside the sandbox, so that it waits between their commands.

use std::sync::Arc;

use bout_core::{Contestant, Digest, Duel, HostFailure, Lineup, Match, Referee, Replay, Request};
use bout_values::Dialect;
use serde_json::Value;

use crate::{
    bot::Bot,
    deep_stack::{DeepStack, Stopped},
    games::{self, Binding, WithBinding},
    player::{Diagnostics, Sandboxed, Watch},
    sandbox::Sandbox,
};

/// All that decides a live match, apart from the outside commands.
#[derive(Clone)]
pub struct Seating {
    pub referee: Arc<dyn Referee>,
    pub seed: Digest,
    pub contestants: [Contestant; 2],
    /// As in a [`Lineup`].
    pub meter: String,
    /// None for a seat that is played from outside. Such a seat uses no fuel.
    pub bots: [Option<Bot>; 2],
    pub watch: Watch,
}

/// What a seat that is played from outside has been told, as JSON.
#[derive(Clone, Debug, Default)]
pub struct SeatView {
    /// None until the seat is first asked.
    pub setup: Option<Value>,
    /// None unless the match is waiting for this seat's command.
    pub observation: Option<Value>,
}

#[derive(Debug, thiserror::Error)]
pub enum SubmitError {
    /// The value is not one of the game's commands. This says where it is wrong, and what was expected. The match is unchanged.
    #[error("{0}")]
    NotACommand(String),
    /// The match can't go on.
    #[error(transparent)]
    Host(#[from] HostFailure),
}

/// It holds no thread and no place in the instance pool while it waits.
pub struct LiveMatch {
    sandbox: Arc<Sandbox>,
    seating: Seating,
    stepper: Box<dyn Stepper>,
    views: [SeatView; 2],
    /// Every command so far, to play the match again if a bot needs a larger stack.
    submitted: Vec<(usize, Value)>,
    /// The stack that the bots run on now, if the sandbox's own was too small.
    deep_stack: Option<DeepStack>,
}

impl LiveMatch {
    /// Plays until a seat outside has to answer, or to the end if there is none.
    pub fn start(sandbox: Arc<Sandbox>, seating: Seating) -> Result<Self, HostFailure> {
        let stepper = seating.with_bots(|bot| sandbox.outside_pool(bot))?.stepper()?;
        let views = Default::default();
        let mut live = Self { sandbox, seating, stepper, views, submitted: Vec::new(), deep_stack: None };
        live.run_bots()?;
        Ok(live)
    }

    /// In seat order. The match is over when none has an observation.
    pub fn views(&self) -> &[SeatView] {
        &self.views
    }

    /// The number of steps that have been played.
    pub fn step(&self) -> u32 {
        self.stepper.step()
    }

    /// Takes a seat's command, and plays until a seat outside has to answer again.
    ///
    /// # Panics
    ///
    /// If that seat's view has no observation.
    pub fn submit(&mut self, seat: usize, command: Value) -> Result<(), SubmitError> {
        self.stepper.submit(seat, &command).map_err(SubmitError::NotACommand)?;
        self.submitted.push((seat, command));
        Ok(self.run_bots()?)
    }

    /// # Panics
    ///
    /// If the match is not over.
    pub fn finish(self) -> (Replay, [Diagnostics; 2]) {
        self.stepper.finish(&self.seating)
    }

    fn run_bots(&mut self) -> Result<(), HostFailure> {
        let run = || self.stepper.run_bots(&mut self.views);
        let mut ran = match &self.deep_stack {
            Some(deep_stack) => deep_stack.run(run)?,
            None => self.sandbox.threads().install(run),
        };
        loop {
            match ran {
                Ok(()) => return Ok(()),
                Err(Stopped::Host(failure)) => return Err(failure),
                Err(Stopped::NativeStackFull) => ran = self.replay_on_larger_stack()?,
            }
        }
    }

    fn replay_on_larger_stack(&mut self) -> Result<Result<(), Stopped>, HostFailure> {
        let larger = DeepStack::above(self.deep_stack.as_ref().map_or(self.sandbox.runtime(), DeepStack::runtime))?;
        self.stepper = self.seating.with_bots(|bot| larger.copy(bot))?.stepper()?;
        self.deep_stack.insert(larger).run(|| {
            self.stepper.run_bots(&mut self.views)?;
            for (seat, command) in &self.submitted {
                self.stepper.submit(*seat, command).expect("the command was accepted before");
                self.stepper.run_bots(&mut self.views)?;
            }
            Ok(())
        })
    }
}

impl Seating {
    fn lineup(&self) -> Lineup<'_> {
        Lineup { seed: self.seed, bots: self.contestants.each_ref(), meter: &self.meter }
    }

    fn with_bots(&self, copy: impl Fn(&Bot) -> Result<Bot, HostFailure>) -> Result<Self, HostFailure> {
        let [first, second] = self.bots.each_ref().map(|bot| bot.as_ref().map(&copy).transpose());
        Ok(Self { bots: [first?, second?], ..self.clone() })
    }

    fn stepper(&self) -> Result<Box<dyn Stepper>, HostFailure> {
        let game = self.referee.game();
        games::with_binding(game, self).ok_or_else(|| HostFailure(format!("the sandbox has no bindings for {game}")))
    }
}

impl WithBinding for &Seating {
    type Output = Box<dyn Stepper>;

    fn run<G: Binding>(self) -> Box<dyn Stepper> {
        let referee = self.referee.of::<G>().expect("a referee has the type of the game that it names");
        let player =
            |seat: usize| Some(Sandboxed::new(self.bots[seat].as_ref()?, self.contestants[seat].limits, self.watch));
        Box::new(TypedStepper { duel: Match::duel(referee, self.lineup()), players: [0, 1].map(player) })
    }
}

/// A match with its bots, for any game.
pub(crate) trait Stepper: Send {
    /// Asks every bot that is to act, until only seats outside are left to answer. It needs a thread with enough stack.
    fn run_bots(&mut self, views: &mut [SeatView]) -> Result<(), Stopped>;

    /// It runs no bot. An error says what was expected instead.
    fn submit(&mut self, seat: usize, command: &Value) -> Result<(), String>;

    fn step(&self) -> u32;

    fn finish(self: Box<Self>, seating: &Seating) -> (Replay, [Diagnostics; 2]);
}

struct TypedStepper<G: Binding> {
    duel: Match<Duel<G>>,
    players: [Option<Sandboxed<G>>; 2],
}

impl<G: Binding> Stepper for TypedStepper<G> {
    fn run_bots(&mut self, views: &mut [SeatView]) -> Result<(), Stopped> {
        for view in &mut *views {
            view.observation = None;
        }
        while let Some(seat) = { self.duel.to_act().find(|&seat| views[seat].observation.is_none()) } {
            if let Some(player) = &mut self.players[seat] {
                self.duel.ask(seat, player).map_err(|failure| match player.filled_native_stack {
                    true => Stopped::NativeStackFull,
                    false => Stopped::Host(failure),
                })?;
                continue;
            }
            let Ok(request) = self.duel.request(seat);
            match request {
                Request::Start { setup, .. } => {
                    views[seat].setup = Some(G::setup_json(&setup));
                    let Ok(()) = self.duel.submit_start(seat, Ok(((), 0)));
                }
                Request::Observe { observation, .. } => {
                    views[seat].observation = Some(G::observation_json(&observation))
                }
            }
        }
        Ok(())
    }

    fn submit(&mut self, seat: usize, command: &Value) -> Result<(), String> {
        let command = G::interface().command.read(command, Dialect::Json).map_err(|it| format!("the command{it}"))?;
        let Ok(()) = self.duel.submit(seat, Ok((G::checked_command(&command), 0)));
        Ok(())
    }

    fn step(&self) -> u32 {
        self.duel.step()
    }

    fn finish(self: Box<Self>, seating: &Seating) -> (Replay, [Diagnostics; 2]) {
        let record = self.duel.into_record(seating.lineup());
        let mut diagnostics = self.players.map(|player| player.map(Sandboxed::finish).unwrap_or_default());
        Diagnostics::name_steps(&mut diagnostics, &*seating.referee, seating.seed, &record);
        (Replay::new(seating.referee.clone(), seating.lineup(), record), diagnostics)
    }
}
