//! Choosing a league's budget: one measuring run, a sweep over budgets, and what to recommend.

mod advice;
mod fairness;
mod pace;
mod page;
mod sweep;
mod tables;
mod telling;

use std::time::Duration;

use anyhow::Result;
use bout_core::{Fuel, Limits};
use bout_league::{
    League,
    tuning::{Appetite, BankRule, Budget, Point, Scale},
};
use bout_runner::Engine;
use serde::Serialize;
use serde_json::{Value, json};

use self::{advice::Advice, fairness::Fairness, pace::Pace, sweep::Sweep};
pub use self::{fairness::Languages, pace::parse_time};
use crate::{field::Field, setup::Rematch};

/// What the organiser asks for, beyond the league.
pub struct Questions {
    /// Empty for budgets that suit the league.
    pub budgets: Vec<Fuel>,
    pub like: Option<Duration>,
    pub languages: Languages,
}

pub struct Tuning {
    league: League,
    bank: BankRule,
    /// By entry.
    bots: Vec<BotFigures>,
    /// The lowest budget first.
    sweep: Vec<Point>,
    advice: Advice,
    fairness: Option<Fairness>,
    pace: Option<Pace>,
}

#[derive(Serialize)]
struct BotFigures {
    name: String,
    language: Option<String>,
    p50: Fuel,
    p99: Fuel,
    max: Fuel,
    max_at: Option<Place>,
    start: Fuel,
    peak_memory: u64,
    needs: Option<Fuel>,
    needs_with_no_bank: Option<Fuel>,
    faults: u64,
    read_limits: bool,
    limits: Limits,
}

/// As `bout profile --match --tick` takes it.
#[derive(Serialize)]
struct Place {
    #[serde(rename = "match")]
    index: u64,
    tick: usize,
    at: String,
}

impl Tuning {
    pub fn new(Rematch { field, own_limits, states_bank, .. }: Rematch, questions: &Questions) -> Result<Self> {
        // A budget is a grant and a bank. A small grant beside the default bank would limit nothing.
        let usual = Limits::default();
        let bank = match states_bank {
            true => BankRule::Fixed(field.league.settings.limits.bank),
            false => BankRule::Times(usual.bank / usual.fuel),
        };
        let mut sweep = Sweep::measure(&field, Scale { league: field.league.clone(), own_limits, bank })?;
        let figures = sweep.measurement.appetites.iter_mut().enumerate();
        let figures = figures.map(|(entry, appetite)| BotFigures::new(&field, entry, appetite, &questions.languages));
        let bots = figures.collect::<Result<Vec<_>>>()?;

        let advice = Advice::new(&mut sweep, &bots)?;
        let fairness = Fairness::new(&sweep, &bots, &questions.languages, advice.recommended)?;
        let pace = questions.like.map(|time| Pace::measure(&field.sandbox, time)).transpose()?;
        let sweep = sweep.finish(advice.recommended, &questions.budgets)?;
        Ok(Self { league: field.league, bank, bots, sweep, advice, fairness, pace })
    }

    /// All but `this_machine` is the same on every machine.
    pub fn json(&self) -> Value {
        let seconds: Vec<f64> = self.sweep.iter().map(|point| point.time.as_secs_f64()).collect();
        json!({
            "game": self.league.settings.game,
            "matches": self.league.schedule().matches(),
            "limits": self.league.settings.limits,
            "recommended": self.advice.recommended,
            "reasons": self.advice.reasons,
            "toml": self.advice.lines(),
            "bots": self.bots,
            "sweep": self.sweep,
            "fairness": self.fairness,
            "this_machine": { "sweep_seconds": seconds, "like": self.pace },
        })
    }

    fn in_force(&self) -> Budget {
        self.league.settings.limits.into()
    }
}

impl BotFigures {
    fn new(field: &Field, entry: usize, appetite: &mut Appetite, languages: &Languages) -> Result<Self> {
        let bot = &field.league.entries()[entry].bot;
        // The run kept no steps, so this one match is played again for the game's own name of the place.
        let max_at = appetite.dearest.map(|peak| -> Result<Place> {
            let steps = field.play(peak.slot)?.steps;
            let at = field.referee.places(field.league.lineup(peak.slot).seed, &steps).swap_remove(peak.step);
            Ok(Place { index: field.league.schedule().index(peak.slot).unwrap_or(0), tick: peak.step, at })
        });
        Ok(Self {
            name: bot.name.clone(),
            language: languages.by_entry[entry].clone(),
            p50: appetite.calls.percentile(50),
            p99: appetite.calls.percentile(99),
            max: appetite.calls.percentile(100),
            max_at: max_at.transpose()?,
            start: appetite.most_to_start,
            peak_memory: appetite.peak_memory,
            needs: appetite.needs(),
            needs_with_no_bank: appetite.needs_with_no_bank(),
            faults: appetite.faults,
            read_limits: appetite.read_limits,
            limits: bot.limits,
        })
    }
}

/// `key = amount` for a league file, as short as it can be and stay exact.
fn toml_line(key: &str, amount: Fuel) -> String {
    let short = bout_core::short_amount(amount);
    let is_short = bout_core::parse_amount(&short) == Ok(amount) && amount >= 1000;
    if is_short { format!("{key} = \"{short}\"") } else { format!("{key} = {amount}") }
}
