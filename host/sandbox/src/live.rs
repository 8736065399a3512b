//! A match in which some seats are played from outside the sandbox, so that it waits between their commands.

use std::sync::Arc;

use bout_core::{Contestant, Digest, HostFailure, Match, MatchFailure, Request, Rulebook, Seating};
use bout_values::Choice;
use serde_json::Value;

use crate::{
    bot::Bot,
    deep_stack::DeepStack,
    opening::{self, Opening, WithMatch},
    player::{Sandboxed, Watch},
    playing::Played,
    protocol::{self, Protocol},
    sandbox::Sandbox,
    stopped::Stopped,
};

/// All that decides a live match, apart from the outside commands. Lists are in seat order.
#[derive(Clone)]
pub struct Table {
    pub rulebook: Arc<dyn Rulebook>,
    pub seed: Digest,
    pub contestants: Vec<Contestant>,
    /// As in a [`Seating`].
    pub meter: String,
    /// None for a seat that is played from outside. Such a seat uses no fuel.
    pub bots: Vec<Option<Bot>>,
    pub watch: Watch,
    /// Whether the seats outside are told their legal commands. A custom game must list them.
    pub lists_legal: bool,
    /// Whether their observations are packed. Its type must have a fixed size.
    pub packs: bool,
    /// Whether they are given a custom game's pictures.
    pub draws: bool,
}

/// What a seat that is played from outside has been told.
#[derive(Clone, Debug, Default)]
pub struct SeatView {
    /// None until the seat is first asked.
    pub setup: Option<Value>,
    /// None unless the match is waiting for this seat's command.
    pub observation: Option<Observed>,
    /// The commands that would be no violation now. Empty without [`Table::lists_legal`].
    pub legal: Vec<Choice>,
    /// The position as this seat may see it, with the shapes' commands. None without [`Table::draws`].
    pub picture: Option<Value>,
}

#[derive(Clone, Debug)]
pub enum Observed {
    Json(Value),
    /// As [`Type::packed`](bout_values::Type::packed) gives it.
    Packed(Vec<u8>),
}

#[derive(Debug, thiserror::Error)]
pub enum SubmitError {
    /// The value is not one of the game's commands. This says where it is wrong, and what was expected. The match is unchanged.
    #[error("{0}")]
    NotACommand(String),
    /// The match can't go on.
    #[error(transparent)]
    Failed(#[from] MatchFailure),
}

/// It holds no thread and no place in the instance pool while it waits.
pub struct LiveMatch {
    sandbox: Arc<Sandbox>,
    table: Table,
    /// None until it is first needed, and after a stack was too small.
    stepper: Option<Box<dyn Stepper>>,
    views: Vec<SeatView>,
    /// Every command so far, to play the match again if it needs a larger stack.
    submitted: Vec<(usize, Choice)>,
    /// The stack that the match runs on now, if the sandbox's own was too small.
    deep_stack: Option<DeepStack>,
}

impl LiveMatch {
    /// Plays until a seat outside has to answer, or to the end if there is none.
    pub fn start(sandbox: Arc<Sandbox>, table: Table) -> Result<Self, MatchFailure> {
        let views = vec![SeatView::default(); table.bots.len()];
        let mut live = Self { sandbox, table, stepper: None, views, submitted: Vec::new(), deep_stack: None };
        live.play_on()?;
        Ok(live)
    }

    /// In seat order. The match is over when none has an observation.
    pub fn views(&self) -> &[SeatView] {
        &self.views
    }

    /// The number of steps that have been played.
    pub fn step(&self) -> u32 {
        self.stepper.as_ref().map_or(0, |stepper| stepper.step())
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Takes a seat's command, and plays until a seat outside has to answer again.
    ///
    /// # Panics
    ///
    /// If that seat's view has no observation.
    pub fn submit(&mut self, seat: usize, command: Choice) -> Result<(), SubmitError> {
        self.check(&command).map_err(SubmitError::NotACommand)?;
        self.submitted.push((seat, command));
        Ok(self.play_on()?)
    }

    /// An error says where a value is not one of the game's commands.
    pub fn check(&self, command: &Choice) -> Result<(), String> {
        let checked = self.stepper.iter().try_for_each(|stepper| stepper.check(command));
        checked.map_err(|problem| format!("the command{problem}"))
    }

    /// # Panics
    ///
    /// If the match is not over.
    pub fn finish(self) -> Played {
        let played = self.stepper.expect("the match is over").finish(&self.table.seating());
        played.with_places(&*self.table.rulebook, self.table.seed)
    }

    /// Plays the newest command, or all of them if the match has to begin again.
    fn play_on(&mut self) -> Result<(), MatchFailure> {
        loop {
            let Self { sandbox, table, stepper, views, submitted, deep_stack } = self;
            let mut run = || {
                let waiting = if stepper.is_some() { &submitted[submitted.len() - 1..] } else { &submitted[..] };
                let mut playing = match (stepper.take(), &*deep_stack) {
                    (Some(playing), _) => playing,
                    (None, Some(deep_stack)) => table.begin(|bot| deep_stack.copy(bot), views)?,
                    (None, None) => table.begin(|bot| sandbox.outside_pool(bot), views)?,
                };
                for (seat, command) in waiting {
                    playing.submit(*seat, command)?;
                    playing.run_bots(views)?;
                }
                *stepper = Some(playing);
                Ok(())
            };
            let ran = match &*deep_stack {
                Some(deep_stack) => deep_stack.run(&mut run)?,
                None => sandbox.threads().install(&mut run),
            };
            match ran {
                Err(Stopped::NativeStackFull) => {
                    let runtime = deep_stack.as_ref().map_or(sandbox.runtime(), DeepStack::runtime);
                    *deep_stack = Some(DeepStack::above(runtime)?);
                }
                ran => return Ok(ran?),
            }
        }
    }
}

impl Table {
    pub fn seating(&self) -> Seating<'_> {
        Seating { seed: self.seed, bots: self.contestants.iter().collect(), meter: self.meter.as_str().into() }
    }

    /// `copy` puts a bot or the referee in the engine that the match is to run in.
    fn begin(
        &self,
        copy: impl Fn(&Bot) -> Result<Bot, HostFailure>,
        views: &mut [SeatView],
    ) -> Result<Box<dyn Stepper>, Stopped> {
        let bots = self.bots.iter().map(|bot| bot.as_ref().map(&copy).transpose()).collect::<Result<Vec<_>, _>>()?;
        let referee = opening::referee_of(&*self.rulebook).map(&copy).transpose()?;
        let needs_legal = |seat: &usize| bots[*seat].as_ref().map_or(self.lists_legal, |bot| bot.is_random);
        let seating = self.seating();
        let opening = Opening {
            legal_for: (0..bots.len()).filter(needs_legal).collect(),
            pictures_for: (0..bots.len()).filter(|&seat| self.draws && bots[seat].is_none()).collect(),
            logs: self.watch.logs,
            ..Opening::plain(&*self.rulebook, &seating, referee.as_ref())
        };
        let mut stepper = opening.open(&Self { bots, ..self.clone() })?;
        stepper.run_bots(views)?;
        Ok(stepper)
    }
}

impl WithMatch for &Table {
    type Output = Box<dyn Stepper>;

    fn run<P: Protocol>(self, protocol: P, game: Match<P::State>) -> Result<Box<dyn Stepper>, Stopped> {
        let seating = self.seating();
        let player = |(seat, bot): (usize, &Option<Bot>)| {
            Some(Sandboxed::seated(protocol.clone(), bot.as_ref()?, &seating, seat, self.watch))
        };
        let players = self.bots.iter().enumerate().map(player).collect();
        Ok(Box::new(TypedStepper { protocol, game, players, lists_legal: self.lists_legal, packs: self.packs }))
    }
}

/// A match with its bots, for any game. Whatever can fail with [`Stopped`] needs a thread with enough stack.
pub(crate) trait Stepper: Send {
    /// Asks every bot that is to act, until only seats outside are left to answer.
    fn run_bots(&mut self, views: &mut [SeatView]) -> Result<(), Stopped>;

    /// An error says what was expected instead.
    fn check(&self, command: &Choice) -> Result<(), String>;

    /// The command must have passed [`Self::check`].
    fn submit(&mut self, seat: usize, command: &Choice) -> Result<(), Stopped>;

    fn step(&self) -> u32;

    fn finish(self: Box<Self>, seating: &Seating<'_>) -> Played;
}

struct TypedStepper<P: Protocol> {
    protocol: P,
    game: Match<P::State>,
    players: Vec<Option<Sandboxed<P>>>,
    lists_legal: bool,
    packs: bool,
}

impl<P: Protocol> Stepper for TypedStepper<P> {
    fn run_bots(&mut self, views: &mut [SeatView]) -> Result<(), Stopped> {
        for view in &mut *views {
            view.observation = None;
        }
        while let Some(seat) = { self.game.to_act().find(|&seat| views[seat].observation.is_none()) } {
            if let Some(player) = &mut self.players[seat] {
                protocol::ask(&mut self.game, seat, player)?;
                continue;
            }
            match self.game.request(seat).map_err(Into::into)? {
                Request::Start { setup, .. } => {
                    views[seat].setup = Some(self.protocol.setup_json(&setup));
                    self.game.submit_start(seat, Ok(((), 0))).map_err(Into::into)?;
                }
                Request::Observe { observation, .. } => {
                    views[seat].observation = Some(match self.packs {
                        true => Observed::Packed(self.protocol.packed_observation(&observation)),
                        false => Observed::Json(self.protocol.observation_json(&observation)),
                    });
                    views[seat].picture = self.protocol.picture(&observation);
                    if self.lists_legal {
                        views[seat].legal = self.protocol.legal(self.game.state(), seat, &observation);
                    }
                }
            }
        }
        Ok(())
    }

    fn check(&self, command: &Choice) -> Result<(), String> {
        self.protocol.read_command(command).map(drop)
    }

    fn submit(&mut self, seat: usize, command: &Choice) -> Result<(), Stopped> {
        let command = self.protocol.read_command(command).expect("the command was checked");
        self.game.submit(seat, Ok((command, 0))).map_err(Into::into)
    }

    fn step(&self) -> u32 {
        self.game.step()
    }

    fn finish(self: Box<Self>, seating: &Seating<'_>) -> Played {
        let (record, referee) = P::finish(self.game, seating);
        let seats = self.players.into_iter().map(|player| player.map(Sandboxed::finish).unwrap_or_default()).collect();
        Played { record, seats, referee }
    }
}
