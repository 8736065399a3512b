//! One league played under several rule sets, and judged by the organiser's thresholds. See [`Host::sweep`].

mod grid;
mod page;

use bout_core::{format::percent, text};
pub use bout_league::Measure;
use bout_league::{BotStanding, Bound, LeagueSummary, RankBy, Threshold};
use bout_runner::play_league;
use serde_json::{Map, Value, json};

use self::grid::Combination;
pub use self::grid::Variable;
use crate::{
    error::{Context, Error, Result, ensure},
    field::Field,
    host::Host,
    plan::Plan,
};

/// What is varied, and what a rule set must reach to pass.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SweepOptions {
    /// Every combination of these is played.
    pub vary: Vec<Variable>,
    /// The lowest values that pass, each as `MEASURE=N`: `decisive=60%`, `cycles=1`.
    pub min: Vec<String>,
    /// The highest values that pass, each as `MEASURE=N`: `double_ko=10%`, `unbeaten=0`.
    pub max: Vec<String>,
}

/// One league's results under each rule set.
#[non_exhaustive]
pub struct Sweep {
    /// What is measured in this game.
    pub measures: Vec<Measure>,
    /// There is at least one.
    pub rule_sets: Vec<RuleSet>,
    thresholds: Vec<Threshold>,
}

/// The league under one rule set.
#[non_exhaustive]
pub struct RuleSet {
    /// The values that were varied, such as "v2, hp=5".
    pub name: String,
    /// The league's results.
    pub summary: LeagueSummary,
    combination: Combination,
    field: Field,
}

impl Host {
    /// Plays the plan's league under each rule set, with the same bots and seeds. Nothing is stored.
    pub fn sweep(&self, plan: &Plan, options: &SweepOptions) -> Result<Sweep> {
        let combinations = grid::combinations(&options.vary)?;
        // The plan's own rules need not be valid until the varied values are in them.
        let base = self.load(&Plan { rules: None, rule_changes: Vec::new(), ..plan.clone() })?;
        let fewest = if base.layout().seats == 2 { "two".into() } else { base.layout().seats.to_string() };
        ensure!(base.bots.len() >= base.layout().seats, "a sweep needs {fewest} bots or more; add others with --bot");
        base.check_schedule()?;
        let measures = Measure::all(base.game.draws());
        let thresholds = thresholds(options, &measures)?;
        // Every rule set is checked before any is played.
        let fields = combinations.iter().map(|values| values.field(plan, &base)).collect::<Result<Vec<_>>>()?;

        let count = combinations.len();
        let mut rule_sets = Vec::new();
        for (combination, field) in combinations.into_iter().zip(fields) {
            let name = combination.label();
            let task = format!("{name} ({} of {count})", rule_sets.len() + 1);
            let (league, tally) = self.task(&task, |progress| play_league(&field.league, &field, progress))?;
            rule_sets.push(RuleSet { name, summary: LeagueSummary::new(&league, &tally), combination, field });
        }
        Ok(Sweep { measures, rule_sets, thresholds })
    }
}

impl RuleSet {
    /// What ranks a bot, as text: its rating, or its mean score in a game that is ranked by score.
    pub fn merit(&self, standing: &BotStanding) -> String {
        match self.field.layout().rank_by {
            RankBy::Wins => bout_report::figures::elo(standing.rating),
            RankBy::Score => standing.mean_score.map_or("none".into(), |score| bout_report::figures::score(score, 2)),
        }
    }

    /// The value of a measure, as the terminal and the page both write it.
    pub fn formatted(&self, measure: Measure) -> String {
        rounded(measure, measure.of_league(&self.summary))
    }
}

impl Sweep {
    /// The rule sets that meet every threshold.
    pub fn passing(&self) -> impl Iterator<Item = &RuleSet> {
        self.rule_sets.iter().filter(|set| self.missed(set).next().is_none())
    }

    /// Whether a rule set meets every threshold. `None` if there are no thresholds.
    pub fn passes(&self, set: &RuleSet) -> Option<bool> {
        (!self.thresholds.is_empty()).then(|| self.missed(set).next().is_none())
    }

    /// One line such as "arena: 5 bots, 3 rule sets, 2,000 matches each".
    pub fn heading(&self) -> String {
        let first = &self.rule_sets[0].summary;
        let sets = text::counted(self.rule_sets.len() as u64, "rule set", "rule sets");
        let matches = text::counted(first.matches, "match", "matches");
        format!("{}: {} bots, {sets}, {matches} each", first.game, first.standings.len())
    }

    /// A sentence that names the passing rule sets. `None` if there are no thresholds.
    pub fn conclusion(&self) -> Option<String> {
        let passing: Vec<_> = self.passing().map(|set| set.name.as_str()).collect();
        (!self.thresholds.is_empty()).then(|| match passing.len() {
            0 => "No rule set meets every threshold.".into(),
            1 => format!("One rule set meets every threshold: {}.", passing[0]),
            count => format!("{count} rule sets meet every threshold: {}.", passing.join("; ")),
        })
    }

    /// For each threshold that a rule set missed, a line such as "decisive is 41.0%, and must be at least 60%".
    pub fn failures(&self, set: &RuleSet) -> impl Iterator<Item = String> {
        self.missed(set).map(|threshold| {
            let measure = threshold.measure;
            // A near miss would otherwise read "is 60.0%, and must be at least 60%".
            let is_near = set.formatted(measure) == rounded(measure, threshold.limit);
            let value =
                if is_near { precise(measure, measure.of_league(&set.summary)) } else { set.formatted(measure) };
            format!("{} is {value}, and must be {}", measure.key(), requirement(threshold))
        })
    }

    /// What `bout sweep --json` prints.
    pub fn json(&self) -> Value {
        let rule_set = |set: &RuleSet| {
            let measures = self.measures.iter().map(|measure| match (measure, measure.of_league(&set.summary)) {
                (Measure::Unbeaten | Measure::Cycles, count) => (measure.key(), json!(count as u64)),
                (_, value) => (measure.key(), json!(value)),
            });
            json!({
                "name": set.name,
                "vary": set.combination.0.iter().map(|(key, value)| (key.clone(), json!(value))).collect::<Map<_, _>>(),
                "rules": set.field.rulebook.rules(),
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

    /// An HTML page with plots, and each rule set's tables.
    pub fn page(&self) -> String {
        page::render(self)
    }

    fn missed(&self, set: &RuleSet) -> impl Iterator<Item = &Threshold> {
        self.thresholds.iter().filter(|threshold| !threshold.is_met_by(&set.summary))
    }
}

fn thresholds(options: &SweepOptions, measures: &[Measure]) -> Result<Vec<Threshold>> {
    let mut thresholds = Vec::new();
    for (name, bound, all) in [("--min", Bound::Min, &options.min), ("--max", Bound::Max, &options.max)] {
        for written in all {
            let threshold = Threshold::parse(written, bound, measures).map_err(Error::input);
            thresholds.push(threshold.context(format!("{name} {written}"))?);
        }
    }
    Ok(thresholds)
}

fn threshold_json(threshold: &Threshold) -> Value {
    let bound = if threshold.bound == Bound::Min { "min" } else { "max" };
    json!({ "measure": threshold.measure.key(), bound: threshold.limit })
}

fn rounded(measure: Measure, value: f64) -> String {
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
fn requirement(&Threshold { measure, bound, limit }: &Threshold) -> String {
    format!("at {} {}", if bound == Bound::Min { "least" } else { "most" }, precise(measure, limit))
}
