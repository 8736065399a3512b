//! Each bot's figures as text, for the search and the view of one bot.

use bout_core::format::used_fuel;
use bout_core::text::grouped;
use bout_core::{Fault, Limit};
use bout_league::BotStanding;
use serde::Serialize;

use crate::Report;
use crate::columns::Columns;

/// `MatchIndex.profiles` in `web/types.d.ts`.
#[derive(Default, Serialize)]
pub(crate) struct Profiles {
    labels: Vec<String>,
    listed: usize,
    /// By rank. An empty value is not shown.
    rows: Vec<Vec<String>>,
}

type Figures = Vec<(String, String)>;

impl Profiles {
    pub fn new(report: &Report<'_>) -> Self {
        let (columns, usual_limits) = (Columns::new(report.summary), report.usual_limits());
        let figures = |name: &str, standing: Option<&BotStanding>| {
            let mut figures = results(&columns, standing);
            let finals = standing.and_then(|standing| standing.finals.as_deref());
            let finals = finals.map(|finals| columns.text(columns.main, finals));
            figures.push((format!("{} in the finals", columns.head(columns.main)), finals.unwrap_or_default()));
            figures.push(("Violations".into(), standing.map(|bot| grouped(bot.violations)).unwrap_or_default()));
            figures
                .extend(report.league.position(name).into_iter().flat_map(|entry| costs(report, entry, &usual_limits)));
            figures
        };
        let current = report.summary.standings.iter().map(|bot| figures(&bot.name, Some(bot)));
        let mut bots = current.chain(report.summary.replaced.iter().map(|bot| figures(&bot.name, None))).peekable();
        Self {
            labels: bots.peek().into_iter().flatten().map(|(label, _)| label.clone()).collect(),
            listed: results(&columns, None).len(),
            rows: bots.map(|figures| figures.into_iter().map(|(_, value)| value).collect()).collect(),
        }
    }
}

/// The columns of the standings. A version that was replaced has no standing, and so no values.
fn results(columns: &Columns, standing: Option<&BotStanding>) -> Figures {
    let figure =
        |&column| (columns.head(column).into(), standing.map(|bot| columns.text(column, bot)).unwrap_or_default());
    let mut figures = vec![figure(&columns.main)];
    if columns.has_intervals() {
        figures.push(("95% interval".into(), standing.map(|bot| columns.interval_text(bot)).unwrap_or_default()));
    }
    figures.extend(columns.others.iter().map(figure));
    figures
}

/// What the sections on faults, fuel and limits say of one bot.
fn costs(report: &Report<'_>, entry: usize, usual_limits: &[(Limit, u64)]) -> Figures {
    let usage = &report.survey.bots[entry].usage;
    let faults = Fault::ALL.into_iter().zip(usage.faults_by_kind).filter(|&(_, count)| count > 0);
    let faults: Vec<_> = faults.map(|(kind, count)| format!("{} {}", grouped(count), kind.name())).collect();
    let figures = [
        ("Faults", if faults.is_empty() { "0".into() } else { faults.join(", ") }),
        ("First fault", report.first_fault(entry).map(|number| format!("match {number}")).unwrap_or_default()),
        ("Mean fuel per call", used_fuel(usage.mean())),
        ("Max fuel per call", used_fuel(usage.max)),
        ("Max fuel to start", used_fuel(usage.max_start)),
        ("Own limits", report.own_limits(entry, usual_limits)),
        ("SHA-256", report.league.entries()[entry].bot.sha256.to_string()),
    ];
    figures.into_iter().map(|(label, value)| (label.into(), value)).collect()
}
