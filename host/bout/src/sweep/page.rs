//! A sweep as one HTML page.

use bout_league::{Measure, RankBy};
use bout_report::{Axis, BarPlot, Cell, Page, Standings, Table, Text, Tone, WinTable};

use super::{RuleSet, Sweep, requirement};

/// With more rule sets than this, full tables for each would hide the comparison.
const MAX_IN_FULL: usize = 12;

pub(super) fn render(sweep: &Sweep) -> String {
    let settings = &sweep.rule_sets[0].field.league.settings;
    let mut page = Page::new("Rule sweep");
    page.lead(format!("{}, all with the same seeds.", sweep.heading()));
    match (sweep.passing().count(), sweep.conclusion()) {
        (0, Some(conclusion)) => page.notice(Tone::Fail, conclusion),
        (1, Some(conclusion)) => page.notice(Tone::Pass, conclusion),
        (count, Some(_)) => {
            page.notice(Tone::Pass, format!("{count} rule sets meet every threshold. The table marks them."))
        }
        (_, None) => &mut page,
    };
    page.heading("Side by side").add(&side_by_side(sweep));
    if !sweep.thresholds.is_empty() {
        let requirements = sweep.thresholds.iter().map(|one| format!("{} {}", one.measure.key(), requirement(one)));
        page.note(format!("Thresholds: {}.", requirements.collect::<Vec<_>>().join(", ")));
    }

    page.heading("Plots");
    for &measure in &sweep.measures {
        if sweep.rule_sets.iter().any(|set| measure.of_league(&set.summary) > 0.0) {
            page.add(&plot(sweep, measure));
        }
    }
    match sweep.rule_sets[0].field.layout().rank_by {
        RankBy::Wins => page.heading("Ratings").add(&ratings(sweep)).note("In Elo, within each rule set's own league."),
        RankBy::Score => page.heading("Mean scores").add(&ratings(sweep)),
    };

    if sweep.rule_sets.len() <= MAX_IN_FULL {
        page.heading("Each rule set");
        for set in &sweep.rule_sets {
            in_full(&mut page, sweep, set);
        }
    }
    page.heading("Replays").paragraph(
        Text::from("A sweep keeps no replays. To watch a rule set's matches, run ")
            .code("bout league")
            .plain(" with the same bots and settings, that set's ")
            .code("--rules")
            .plain(" and ")
            .code("--set")
            .plain(", and ")
            .code("--out DIR")
            .plain(". It plays the same matches, and prints the same hash."),
    );
    // The seed is left out: a contest keeps it secret, and may still publish this page.
    page.terms([("Limits", settings.limits.to_string())]);
    page.terms(sweep.rule_sets.iter().map(|set| (set.name.clone(), Text::new().code(set.summary.hash.to_string()))));
    page.render()
}

fn title(measure: Measure) -> String {
    match measure {
        Measure::Decisive => "Decisive matches".into(),
        Measure::Drawn(reason) => format!("Drawn by {reason}"),
        Measure::Forfeits => "Forfeits".into(),
        Measure::Length => "Mean length".into(),
        Measure::SeatAdvantage => "Seat advantage".into(),
        Measure::Unbeaten => "Unbeaten bots".into(),
        Measure::Cycles => "Cycles".into(),
    }
}

fn side_by_side(sweep: &Sweep) -> Table {
    let table =
        Table::new("Measures by rule set").column("Rules").figures((!sweep.thresholds.is_empty()).then_some("Result"));
    let mut table = table.figures(sweep.measures.iter().copied().map(title));
    for set in &sweep.rule_sets {
        let cells = sweep.measures.iter().map(|&measure| {
            let cell = Cell::from(set.formatted(measure));
            let own = sweep.thresholds.iter().filter(|threshold| threshold.measure == measure);
            match own.map(|threshold| threshold.is_met_by(&set.summary)).min() {
                Some(all_met) => cell.passed(all_met),
                None => cell,
            }
        });
        let result = sweep.passes(set).map(|passes| Cell::default().passed(passes));
        table.row([set.name.clone().into()].into_iter().chain(result).chain(cells));
    }
    table
}

fn plot(sweep: &Sweep, measure: Measure) -> BarPlot {
    let (axis, scale) = match measure {
        _ if measure.is_share() => (Axis::linear("Share of matches").unit("%").covering(0.0, 100.0), 100.0),
        Measure::Length => (Axis::linear("Steps"), 1.0),
        _ => (Axis::linear("Count"), 1.0),
    };
    let bar = |plot: BarPlot, set: &RuleSet| plot.bar(set.name.clone(), scale * measure.of_league(&set.summary));
    let plot = sweep.rule_sets.iter().fold(BarPlot::new(title(measure), axis), bar);
    let thresholds = sweep.thresholds.iter().filter(|threshold| threshold.measure == measure);
    thresholds.fold(plot, |plot, threshold| plot.rule(scale * threshold.limit, "threshold"))
}

fn ratings(sweep: &Sweep) -> Table {
    let names: Vec<_> = sweep.rule_sets[0].field.league.entries().iter().map(|entry| &entry.bot.name).collect();
    let mut table = Table::new("Ratings by rule set").column("Rules").figures(names.iter().copied());
    for set in &sweep.rule_sets {
        let mut standings: Vec<_> = set.summary.standings.iter().collect();
        standings.sort_by_key(|standing| &standing.name);
        table.row([set.name.clone()].into_iter().chain(standings.iter().map(|standing| set.merit(standing))));
    }
    table
}

fn in_full(page: &mut Page, sweep: &Sweep, set: &RuleSet) {
    let parameters = set.field.rulebook.parameters().into_iter().map(|(key, value)| format!("{key} {value}"));
    page.subheading(set.name.clone()).note(parameters.collect::<Vec<_>>().join(", "));
    let failures: Vec<_> = sweep.failures(set).collect();
    if !failures.is_empty() {
        page.notice(Tone::Fail, format!("Fails: {}.", failures.join("; ")));
    }
    let mut unbeaten = set.summary.unbeaten();
    if let Some(first) = unbeaten.next() {
        page.paragraph(unbeaten.fold(Text::from("Unbeaten: ").name(first), |text, name| text.plain(", ").name(name)));
    }
    page.add(&Standings::of(&set.summary)).add(&WinTable::of(&set.summary, |_| "#replays".into()));
}
