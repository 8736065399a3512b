//! A sweep in words, for the terminal.

use bout_core::text;

use super::{RuleSet, Sweep, demand, precise, shown};
use crate::terminal::table;

const MOST_CYCLES: usize = 3;

pub fn sweep(sweep: &Sweep) -> String {
    let is_judged = !sweep.thresholds.is_empty();
    let measures = sweep.measures.iter().map(|measure| format!(">{}", measure.key()));
    let headings: Vec<_> =
        ["rules".into()].into_iter().chain(measures).chain(is_judged.then(|| "result".into())).collect();
    let rows = sweep.rule_sets.iter().map(|set| {
        let values = sweep.measures.iter().map(|&measure| shown(measure, measure.of(&set.summary)));
        let result = sweep.passes(set).map(|passes| if passes { "pass" } else { "fail" }.into());
        [set.point.label()].into_iter().chain(values).chain(result).collect()
    });
    let mut parts = vec![extent(sweep), table(&headings, rows)];
    parts.extend(sweep.rule_sets.iter().map(|set| findings(sweep, set)));
    parts.extend(is_judged.then(|| verdict(sweep)));
    parts.join("\n\n")
}

/// "arena: 5 bots, 3 rule sets, 2,000 matches each".
pub(super) fn extent(sweep: &Sweep) -> String {
    let first = &sweep.rule_sets[0].summary;
    let sets = text::counted(sweep.rule_sets.len() as u64, "rule set", "rule sets");
    let matches = text::counted(first.matches, "match", "matches");
    format!("{}: {} bots, {sets}, {matches} each", first.game, first.standings.len())
}

pub(super) fn verdict(sweep: &Sweep) -> String {
    let passing: Vec<_> = sweep.passing().map(|set| set.point.label()).collect();
    match passing.len() {
        0 => "No rule set meets every threshold.".into(),
        1 => format!("One rule set meets every threshold: {}.", passing[0]),
        count => format!("{count} rule sets meet every threshold: {}.", passing.join("; ")),
    }
}

/// "decisive is 41.0%, and must be at least 60%", for each threshold that was missed.
pub(super) fn failings(sweep: &Sweep, set: &RuleSet) -> impl Iterator<Item = String> {
    sweep.missed(set).map(|threshold| {
        let (measure, value) = (threshold.measure, threshold.measure.of(&set.summary));
        // A near miss would otherwise read "is 60.0%, and must be at least 60%".
        let is_near = shown(measure, value) == shown(measure, threshold.limit);
        let value = if is_near { precise(measure, value) } else { shown(measure, value) };
        format!("{} is {value}, and must be {}", measure.key(), demand(threshold))
    })
}

fn findings(sweep: &Sweep, set: &RuleSet) -> String {
    let (summary, mut lines) = (&set.summary, vec![set.point.label()]);
    let best = &summary.standings[0];
    lines.push(format!("Best: {} ({} Elo)", best.name, crate::telling::elo(best.rating)));
    let unbeaten: Vec<_> = summary.unbeaten().collect();
    if !unbeaten.is_empty() {
        lines.push(format!("Unbeaten: {}", unbeaten.join(", ")));
    }
    lines.extend(summary.cycles.iter().take(MOST_CYCLES).map(|cycle| crate::telling::cycle(cycle)));
    if summary.cycles.len() > MOST_CYCLES {
        lines.push("More cycles are in --json.".into());
    }
    lines.extend(failings(sweep, set).map(|failing| format!("Fails: {failing}")));
    lines.join("\n  ")
}
