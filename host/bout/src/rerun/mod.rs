//! Feeds a bot what one seat observed in a recorded match, and compares its answers with the recorded ones.

mod calls_file;
mod source;

use std::path::Path;

use bout_core::{
    Contestant, Digest, Equipment, Fault, FaultReport, Fuel, Limits, LogEntry, MatchOutcome, MatchReplay, Params,
    Seating,
};
use bout_sandbox::{Fed, FedStep, METER, RecordedSeat};
use serde::Serialize;
use serde_json::Value;

use self::source::Source;
use crate::{
    error::{Result, ensure},
    field::{Field, PlayedMatch},
    game::Game,
    host::Host,
    plan::Plan,
};

/// Which match and seat a bot is given, and whether the match then goes on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RerunOptions {
    /// In a league's folder: the match's number, from 0. By default it is the first that the bot lost.
    pub match_index: Option<u64>,
    /// By default it is the seat with the bot's name or digest, or else the only one without a house bot, or else seat 0.
    pub seat: Option<usize>,
    /// The step whose board is wanted. With [`Self::live`], the first in which the bot's own answers count.
    pub step: Option<usize>,
    /// Play on against the real foes, instead of following the record.
    pub live: bool,
    /// Foes that are needed but not stored, as [`Plan::bot`] takes them. They are matched by digest.
    pub foes: Vec<String>,
}

/// A bot's answers beside the recorded ones. Its JSON is what `bout rerun --json` prints.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Rerun {
    /// The name of the bot that was run.
    pub bot: String,
    /// The name of the bot that had the seat.
    pub recorded_bot: String,
    /// The match's number, if it is from a league.
    #[serde(rename = "match")]
    pub match_index: Option<u64>,
    /// From 0.
    pub seat: usize,
    /// The limits that the bot had.
    pub limits: Limits,
    /// The parameters that the bot had.
    pub params: Params,
    /// The steps in which its answer or its fault differs from the record's.
    pub changed: Vec<usize>,
    /// Each step in which the seat was asked.
    pub steps: Vec<RerunStep>,
    /// Whether the bot had enough faults to forfeit. The steps then end there.
    pub forfeits: bool,
    /// The position before [`RerunOptions::step`], as lines of text. Empty if the game has no picture of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<String>>,
    /// How the match ended in the record.
    pub recorded_outcome: MatchOutcome,
    /// How it ended now, with [`RerunOptions::live`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<MatchOutcome>,
    /// The `hash` of the match that the steps are from.
    pub hash: Digest,
    /// That match, with the bot's log in its seat.
    #[serde(skip)]
    pub played: PlayedMatch,
    #[serde(skip)]
    game: Game,
}

/// One step of a [`Rerun`]. Values are the types of the game's WIT, as in a [`Match`](crate::Match).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RerunStep {
    /// From 0.
    pub step: usize,
    /// The game's own name for it: "tick 17".
    pub at: String,
    /// What the bot was started with, if it was started for this step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<Value>,
    /// What that start was charged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_fuel: Option<Fuel>,
    /// What the seat saw.
    pub observation: Value,
    /// The record's command. Null after a fault, for an answer that the game ignores, and past the record's end.
    pub recorded: Value,
    /// The record's fault.
    pub recorded_fault: Option<Fault>,
    /// What the record's call was charged.
    pub recorded_fuel: Option<Fuel>,
    /// The bot's command, in the same form.
    pub command: Value,
    /// What it really answered, where the game ignores that: an invalid code in baseball.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered: Option<Value>,
    /// Its fault, with the message and the stack.
    pub fault: Option<FaultReport>,
    /// What its call was charged.
    pub fuel: Fuel,
    /// What its call could have used.
    pub allowance: Fuel,
    /// What it wrote, with its drawings.
    pub log: String,
    /// The seed of that start.
    #[serde(skip)]
    seed: u64,
}

impl Host {
    /// Gives the plan's only bot a seat of a recorded match. `path` is a replay's file or a league's folder.
    ///
    /// No other bot is needed, unless the match is played on. The bot has the seat's limits and parameters, except for
    /// those that the plan sets. A lone replay of a custom game needs that game in the plan.
    pub fn rerun(&self, path: impl AsRef<Path>, plan: &Plan, options: &RerunOptions) -> Result<Rerun> {
        ensure!(plan.bots.len() == 1, "a rerun is for one bot, but the plan has {}", plan.bots.len());
        let source = Source::open(self, path.as_ref(), plan, options)?;
        let (replay, seat) = (&source.replay, source.seat);
        if let Some(step) = options.step {
            check_step(replay, seat, step, options.live)?;
        }
        let field = self.load(&source.plan_for_seat(plan))?;
        let entry = field.given[0];
        let own = &field.league.entries()[entry].bot;
        // The recorded name stays, since the match's hash covers it.
        let contestant = Contestant { name: replay.bots[seat].name.clone(), ..own.clone() };
        let mut equipment: Vec<_> = (0..replay.bots.len()).map(|at| Equipment::of_seat(&replay.meter, at)).collect();
        equipment[seat] = field.league.equipment(entry);
        let recorded = &replay.seating();
        let mut seating = Seating { meter: Equipment::match_meter(METER, &equipment).into(), ..recorded.clone() };
        seating.bots[seat] = &contestant;

        let subject =
            RecordedSeat { rulebook: &*replay.rulebook, record: &replay.record, recorded, seating: &seating, seat };
        let (fed, mut played) = self.task_of_unknown_length("Playing", || match options.live {
            true => self.play_live(&field, &source, subject, options),
            false => Ok((field.sandbox.feed(subject, &field.bots[entry], None)?, replay.clone().into())),
        })?;
        let steps = compared(fed, replay, &played.replay, seat);
        played.logs[seat] = steps.iter().filter_map(RerunStep::log_entry).collect();

        let shown = &played.replay;
        let sketch =
            |step: usize| shown.rulebook.sketch(&shown.seating(), &shown.record, step.min(shown.record.steps()));
        Ok(Rerun {
            bot: own.name.clone(),
            recorded_bot: contestant.name.clone(),
            match_index: source.match_index,
            seat,
            limits: own.limits,
            params: equipment.swap_remove(seat).params,
            changed: steps.iter().filter(|step| step.is_changed()).map(|step| step.step).collect(),
            forfeits: match options.live {
                true => shown.record.outcome.forfeited.contains(seat),
                false => steps.iter().filter(|step| step.fault.is_some()).count() as u64 >= own.limits.faults,
            },
            steps,
            board: options.step.map(sketch).transpose()?,
            recorded_outcome: replay.record.outcome.clone(),
            outcome: options.live.then(|| shown.record.outcome.clone()),
            hash: shown.record.hash,
            game: field.game.clone(),
            played,
        })
    }

    fn play_live(
        &self,
        field: &Field,
        source: &Source,
        subject: RecordedSeat<'_>,
        options: &RerunOptions,
    ) -> Result<(Fed, PlayedMatch)> {
        let mut bots = source.foes(self, &options.foes)?;
        bots.insert(source.seat, field.bots[field.given[0]].clone());
        let bots: Vec<_> = bots.iter().collect();
        let (fed, played, contestant) = field.sandbox.play_on_from(subject, &bots, options.step.unwrap_or(0))?;
        let mut seating = subject.seating.clone();
        seating.bots[source.seat] = &contestant;
        Ok((fed, PlayedMatch::new(source.replay.rulebook.clone(), seating, played)))
    }
}

impl RerunStep {
    /// Whether its answer or its fault differs from the record's.
    pub fn is_changed(&self) -> bool {
        let fault = self.fault.as_ref().map(|fault| fault.kind);
        self.recorded_fuel.is_none() || self.command != self.recorded || fault != self.recorded_fault
    }

    /// None if the bot wrote nothing and did not fault.
    pub fn log_entry(&self) -> Option<LogEntry> {
        let entry =
            LogEntry { step: self.step as u32, at: self.at.clone(), text: self.log.clone(), fault: self.fault.clone() };
        (!self.log.is_empty() || self.fault.is_some()).then_some(entry)
    }
}

fn check_step(replay: &MatchReplay, seat: usize, step: usize, is_live: bool) -> Result<()> {
    let record = &replay.record;
    ensure!(step < record.steps(), "the match has no step {step}; choose one from 0 to {}", record.steps().max(1) - 1);
    let nearest = record.calls(seat).map(|(own, _)| own).min_by_key(|own| own.abs_diff(step));
    let advice = nearest.map_or("choose another --seat".into(), |nearest| format!("the nearest is --step {nearest}"));
    ensure!(is_live || record.asked[step].contains(seat), "seat {seat} is not asked in step {step}; {advice}");
    Ok(())
}

/// `shown` is the match that the bot's steps are from.
fn compared(fed: Fed, recorded: &MatchReplay, shown: &MatchReplay, seat: usize) -> Vec<RerunStep> {
    let places = shown.rulebook.places(shown.seed, &shown.record);
    let compare = |FedStep { step, start, observation, allowance, command, answered, fuel, log }| {
        let position = fed.recorded.binary_search_by_key(&step, |(step, _)| *step).ok();
        let call = position.map(|position| recorded.record.seats[seat].calls[position]);
        let LogEntry { text, fault, .. } = log.unwrap_or_default();
        RerunStep {
            step,
            at: places[step].clone(),
            start_fuel: start.as_ref().map(|start| start.fuel),
            seed: start.as_ref().map_or(0, |start| start.seed),
            setup: start.map(|start| start.setup),
            observation,
            recorded: position.and_then(|position| fed.recorded[position].1.clone().ok()).unwrap_or_default(),
            recorded_fault: call.and_then(|call| call.fault()),
            recorded_fuel: call.map(|call| call.fuel),
            command: command.unwrap_or_default(),
            answered,
            fault,
            fuel,
            allowance,
            log: text,
        }
    };
    fed.steps.into_iter().map(compare).collect()
}
