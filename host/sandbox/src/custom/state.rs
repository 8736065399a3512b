//! A custom game as the [`State`] of a match.

use std::sync::Arc;

use bout_core::{
    Answer, CustomRules, Finished, Fuel, GameFailure, LogEntry, Match, MatchOutcome, MatchRecord, Outcome, Recorder,
    SeatSet, Seating, State, seed, text,
};
use bout_values::Type;
use serde_json::Value;

use super::{
    datum::Datum,
    painter::Painter,
    referee::{Beginning, Referee},
    shadow::{Event, Shadow},
    turn::Turn,
};
use crate::{protocol::RefereeUse, stopped::Stopped};

/// What is wanted of a match besides its record. None of it changes what the referee does.
#[derive(Default)]
pub(crate) struct Looks {
    /// The seats that are told their legal commands.
    pub legal_for: SeatSet,
    /// The seats that are given a picture with each observation.
    pub pictures_for: SeatSet,
    pub logs: bool,
    pub spare_setups: bool,
    pub painter: Option<Painter>,
}

pub(crate) struct Observation {
    pub seen: Arc<Datum>,
    /// Empty unless the seat is one of [`Looks::legal_for`].
    pub legal: Vec<Datum>,
    /// None unless the seat is one of [`Looks::pictures_for`], and the game draws.
    pub picture: Option<Box<Value>>,
}

#[derive(Clone)]
pub(crate) struct Command {
    pub datum: Datum,
    /// As it is recorded.
    pub text: String,
}

impl Command {
    pub(super) fn new(datum: Datum, ty: &Type) -> Self {
        Self { text: datum.text(ty), datum }
    }
}

pub(crate) struct Custom {
    beginning: Beginning,
    /// For the record's hash.
    rules: CustomRules,
    referee: Box<dyn Referee>,
    turn: Turn,
    recorder: Recorder,
    looks: Looks,
    /// None if nothing needs `legal`, `draw` or a spare setup.
    shadow: Option<Shadow>,
    log: Vec<LogEntry>,
}

/// A match that has ended.
pub(super) struct Ended {
    pub record: MatchRecord,
    pub referee: RefereeUse,
    pub painter: Option<Painter>,
    /// What `legal` and `draw` took, with following the match for them.
    pub shadow_fuel: Fuel,
    /// Whether one of those changed the referee's state.
    pub has_strayed: bool,
}

impl Custom {
    pub(super) fn begin(
        beginning: Beginning,
        rules: CustomRules,
        seating: &Seating<'_>,
        looks: Looks,
    ) -> Result<Match<Self>, Stopped> {
        let (referee, turn) = beginning.begin_accepted()?;
        let is_asked_more = !looks.legal_for.is_empty() || !looks.pictures_for.is_empty();
        let shadow = (is_asked_more || looks.painter.is_some() || looks.spare_setups).then(Shadow::default);
        let recorder = Recorder::new(beginning.seats);
        let mut state = Self { beginning, rules, referee, turn, recorder, looks, shadow, log: Vec::new() };
        state.paint()?;
        let seats = seating.bots.iter().enumerate();
        Match::new(state, seats.map(|(seat, bot)| (seed::of_seat_number(seating.seed, seat), bot.limits)))
    }

    pub(super) fn end(game: Match<Self>, seating: &Seating<'_>) -> Ended {
        let Finished { state, starts, forfeited_at, is_forfeit } = game.finish();
        let Self { rules, mut referee, turn, recorder, looks, shadow, log, .. } = state;
        let outcome = match turn.outcome.filter(|_| !is_forfeit) {
            Some((scores, reason)) => MatchOutcome::new(reason.into(), Some(scores), &forfeited_at),
            None => MatchOutcome::new(Outcome::FORFEIT.into(), None, &forfeited_at),
        };
        let running = referee.running();
        let mut shadow = shadow.unwrap_or_default();
        Ended {
            record: recorder.finish(&rules, seating, starts, outcome),
            referee: RefereeUse { fuel: running.fuel_used, peak_memory: running.peak_memory(), log },
            painter: looks.painter,
            shadow_fuel: shadow.fuel_used(),
            has_strayed: shadow.has_strayed,
        }
    }

    /// Runs part of the coming step, and gives a failure that step's number.
    fn in_step<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T, Stopped>) -> Result<T, Stopped> {
        let step = self.recorder.steps();
        let done = if step < self.beginning.contract.terms.max_steps { part(self) } else { Err(self.endless()) };
        done.map_err(|stopped| match stopped {
            Stopped::Game(failure) => Stopped::Game(GameFailure { step: Some(step), ..failure }),
            other => other,
        })
    }

    fn endless(&self) -> Stopped {
        let steps = text::counted(self.recorder.steps().into(), "step", "steps");
        let advice = match self.turn.observations.iter().all(Option::is_none) {
            true => "the referee asks nobody, and gives no outcome",
            false => "make the referee end every match, whatever the bots do, or raise max_steps in game.toml",
        };
        Stopped::game(format!("the match has not ended after its max_steps, {steps}; {advice}"))
    }

    fn copy(&mut self) -> Result<&mut dyn Referee, Stopped> {
        self.shadow.get_or_insert_default().caught_up(&self.beginning, &self.turn)
    }

    fn legal(&mut self, seat: usize) -> Result<Vec<Datum>, Stopped> {
        let legal = self.copy()?.legal(seat)?.filter(|legal| !legal.is_empty());
        legal.ok_or_else(|| Stopped::game(format!("the referee asks seat {seat}, but `legal` lists no command for it")))
    }

    /// A failure while drawing ends the pictures, and not the match.
    fn paint(&mut self) -> Result<(), Stopped> {
        let Some(mut painter) = self.looks.painter.take_if(|painter| !painter.is_done()) else { return Ok(()) };
        match self.draw(&mut painter) {
            Err(Stopped::Game(failure)) => {
                let steps = text::counted(self.recorder.steps().into(), "step", "steps");
                painter.problem = Some(format!("The referee could not draw after {steps}: {}", failure.message));
                self.shadow.get_or_insert_default().discard_copy();
            }
            drawn => drawn?,
        }
        self.looks.painter = Some(painter);
        Ok(())
    }

    fn draw(&mut self, painter: &mut Painter) -> Result<(), Stopped> {
        let picture = if painter.has_no_pictures { None } else { self.copy()?.draw(painter.viewer.seat())? };
        let Some(picture) = picture else {
            if self.recorder.steps() > 0 && !painter.has_no_pictures {
                return Err(Stopped::game("`draw` gave a picture before, and now gives none"));
            }
            painter.has_no_pictures = true;
            painter.add_observations(&self.turn, &self.beginning.contract.types.observation);
            return Ok(());
        };
        painter.add_picture(picture);
        Ok(())
    }

    fn play(&mut self, answers: &[Option<Answer<Command>>]) -> Result<(), Stopped> {
        let commands: Vec<Option<&Datum>> = commands_of(answers).map(|command| Some(&command?.datum)).collect();
        let next = self.referee.advance(&commands).map_err(|stopped| with_commands(stopped, answers))?;
        if let Some(shadow) = &mut self.shadow {
            shadow.history.push(Event::Advance(commands.into_iter().map(Option::<&Datum>::cloned).collect()));
        }
        let text = std::mem::take(&mut self.referee.running().written);
        if self.looks.logs && !text.is_empty() {
            let step = self.recorder.steps();
            self.log.push(LogEntry { step, at: format!("step {step}"), text: text.trim_end().into(), fault: None });
        }

        let calls = answers.iter().enumerate().filter_map(|(seat, answer)| {
            let Answer { command, fuel } = answer.as_ref()?;
            Some((seat, command.as_ref().map(|command| command.text.as_str()).map_err(|&fault| fault), *fuel))
        });
        // A seat that the referee asks, and that has no answer, has forfeited. It is not blamed again at each step.
        let is_present = |seat: usize| answers[seat].is_some() || self.turn.observations[seat].is_none();
        let violations = next.violations.iter().filter(|(seat, _)| is_present(*seat));
        self.recorder.step(calls, violations.map(|(seat, why)| (*seat, why.as_str())));
        self.turn = next;
        Ok(())
    }
}

fn commands_of(answers: &[Option<Answer<Command>>]) -> impl Iterator<Item = Option<&Command>> {
    answers.iter().map(|answer| answer.as_ref()?.command.as_ref().ok())
}

/// A referee most often fails on a command that its author did not expect.
fn with_commands(mut stopped: Stopped, answers: &[Option<Answer<Command>>]) -> Stopped {
    if let Stopped::Game(failure) = &mut stopped {
        let shown = commands_of(answers).map(|command| format!("{:.200}", command.map_or("null", |it| &it.text)));
        failure.message +=
            &format!("\n  after the commands [{}]", text::printable(&shown.collect::<Vec<_>>().join(", ")));
    }
    stopped
}

impl State for Custom {
    type Setup = Datum;
    type Observation = Observation;
    type Command = Command;
    type Error = Stopped;

    fn is_to_act(&self, seat: usize) -> bool {
        self.turn.observations[seat].is_some()
    }

    fn setup(&mut self, seat: usize, seed: u64) -> Result<Datum, Stopped> {
        if let Some(shadow) = &mut self.shadow {
            shadow.history.push(Event::Setup { seat, seed });
        }
        self.in_step(|this| this.referee.setup(seat, seed))
    }

    fn spare_setup(&mut self, seat: usize, seed: u64) -> Result<Datum, Stopped> {
        self.in_step(|this| this.copy()?.setup(seat, seed))
    }

    fn observation(&mut self, seat: usize) -> Result<Observation, Stopped> {
        self.in_step(|this| {
            let legal = if this.looks.legal_for.contains(seat) { this.legal(seat)? } else { Vec::new() };
            let picture = if this.looks.pictures_for.contains(seat) { this.copy()?.draw(Some(seat))? } else { None };
            let seen = this.turn.observations[seat].clone().expect("the seat is to act");
            Ok(Observation { seen, legal, picture: picture.map(|picture| Box::new(picture.json())) })
        })
    }

    fn advance(&mut self, answers: &[Option<Answer<Command>>]) -> Result<(), Stopped> {
        self.in_step(|this| this.play(answers))?;
        self.paint()
    }

    fn is_over(&self) -> bool {
        self.turn.outcome.is_some()
    }
}
