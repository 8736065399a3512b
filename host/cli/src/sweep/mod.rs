//! One league played under several rule sets, and judged by the organiser's thresholds.

pub mod grid;
pub mod page;
pub mod telling;

use anyhow::Result;
use bout_league::{Bound, Measure, Summary, Threshold};
use bout_report::figures::percent;
use bout_runner::play_unstored;
use serde_json::{Map, Value, json};

use self::grid::Point;
use crate::{field::Field, terminal::Progress};

pub struct Sweep {
    pub measures: Vec<Measure>,
    pub thresholds: Vec<Threshold>,
    /// Never empty.
    pub rule_sets: Vec<RuleSet>,
}

pub struct RuleSet {
    point: Point,
    field: Field,
    summary: Summary,
}

impl RuleSet {
    pub fn play(point: Point, field: Field, doing: String) -> Result<Self> {
        let tally = play_unstored(&field.league, &field, &Progress::new(doing))?;
        Ok(Self { point, summary: Summary::new(&field.league, &tally), field })
    }
}

impl Sweep {
    pub fn passing(&self) -> impl Iterator<Item = &RuleSet> {
        self.rule_sets.iter().filter(|set| self.missed(set).next().is_none())
    }

    fn missed(&self, set: &RuleSet) -> impl Iterator<Item = &Threshold> {
        self.thresholds.iter().filter(|threshold| !threshold.is_met(&set.summary))
    }

    /// None if there are no thresholds.
    fn passes(&self, set: &RuleSet) -> Option<bool> {
        (!self.thresholds.is_empty()).then(|| self.missed(set).next().is_none())
    }

    /// What `bout sweep --json` prints.
    pub fn json(&self) -> Value {
        let rule_set = |set: &RuleSet| {
            let measures = self.measures.iter().map(|measure| match (measure, measure.of(&set.summary)) {
                (Measure::Unbeaten | Measure::Cycles, count) => (measure.key(), json!(count as u64)),
                (_, value) => (measure.key(), json!(value)),
            });
            json!({
                "name": set.point.label(),
                "vary": set.point.0.iter().map(|(key, value)| (key.clone(), json!(value))).collect::<Map<_, _>>(),
                "rules": set.field.referee.rules(),
                "measures": measures.collect::<Map<_, _>>(),
                "unbeaten": set.summary.unbeaten().collect::<Vec<_>>(),
                "cycles": set.summary.cycles,
                "pass": self.passes(set),
                "missed": self.missed(set).map(threshold_json).collect::<Vec<_>>(),
                "league": set.summary,
            })
        };
        json!({
            "game": self.rule_sets[0].summary.game,
            "thresholds": self.thresholds.iter().map(threshold_json).collect::<Vec<_>>(),
            "rule_sets": self.rule_sets.iter().map(rule_set).collect::<Vec<_>>(),
        })
    }
}

fn threshold_json(threshold: &Threshold) -> Value {
    let bound = if threshold.bound == Bound::Min { "min" } else { "max" };
    json!({ "measure": threshold.measure.key(), bound: threshold.limit })
}

/// A measure's value, as the terminal and the page both write it.
fn shown(measure: Measure, value: f64) -> String {
    match measure {
        _ if measure.is_share() => percent(value),
        Measure::Length => format!("{value:.1}"),
        _ => value.to_string(),
    }
}

/// With all the digits that it has, up to six decimals.
fn precise(measure: Measure, value: f64) -> String {
    let (scale, unit) = if measure.is_share() { (100.0, "%") } else { (1.0, "") };
    format!("{}{unit}", (value * scale * 1e6).round() / 1e6)
}

/// "at least 60%".
fn demand(&Threshold { measure, bound, limit }: &Threshold) -> String {
    format!("at {} {}", if bound == Bound::Min { "least" } else { "most" }, precise(measure, limit))
}
