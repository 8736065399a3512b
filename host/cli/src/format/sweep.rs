//! A sweep of rule sets, for the terminal.

use bout::{
    RankBy,
    sweep::{RuleSet, Sweep},
};
use bout_core::format::elo;

use super::league::cycle;
use crate::terminal::table;

const MAX_CYCLES: usize = 3;

pub fn sweep(sweep: &Sweep) -> String {
    let conclusion = sweep.conclusion();
    let measures = sweep.measures.iter().map(|measure| format!(">{}", measure.key()));
    let headings: Vec<_> =
        ["rules".into()].into_iter().chain(measures).chain(conclusion.as_ref().map(|_| "result".into())).collect();
    let rows = sweep.rule_sets.iter().map(|set| {
        let values = sweep.measures.iter().map(|&measure| set.formatted(measure));
        let result = sweep.passes(set).map(|passes| if passes { "pass" } else { "fail" }.into());
        [set.name.clone()].into_iter().chain(values).chain(result).collect()
    });
    let mut parts = vec![sweep.heading(), table(&headings, rows)];
    parts.extend(sweep.rule_sets.iter().map(|set| rule_set(sweep, set)));
    parts.extend(conclusion);
    parts.join("\n\n")
}

fn rule_set(sweep: &Sweep, set: &RuleSet) -> String {
    let summary = &set.summary;
    let best = &summary.standings[0];
    let merit = match summary.layout.unwrap_or_default().rank_by {
        RankBy::Wins => format!("{} Elo", elo(best.rating)),
        RankBy::Score => format!("mean score {}", set.merit(best)),
    };
    let mut lines = vec![set.name.clone(), format!("Best: {} ({merit})", best.name)];
    let unbeaten: Vec<_> = summary.unbeaten().collect();
    if !unbeaten.is_empty() {
        lines.push(format!("Unbeaten: {}", unbeaten.join(", ")));
    }
    lines.extend(summary.cycles.iter().take(MAX_CYCLES).map(|bots| cycle(bots)));
    if summary.cycles.len() > MAX_CYCLES {
        lines.push("More cycles are in --json.".into());
    }
    lines.extend(sweep.failures(set).map(|failure| format!("Fails: {failure}")));
    lines.join("\n  ")
}
