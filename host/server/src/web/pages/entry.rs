//! A bot's page: its results, its losses and faults, and its team's versions with their fuel.

use std::ops::Range;

use axum::{
    extract::{Path, Query, State},
    response::Html,
};
use bout_core::{
    format::used_fuel,
    short_amount,
    text::{counted, grouped},
};
use bout_league::{BotStanding, Layout, RankBy};
use bout_report::{
    Page, Table, Text, Tone,
    figures::{elo, percent, score},
};
use serde::Deserialize;

use super::{
    Answer, Live, MIN_SEARCHED_ROWS, RowSearch, entry_address, entry_link, matches::add_tables, page, pairing_address,
};
use crate::{
    results::Setback,
    roster::Entrant,
    season::{Season, View},
    web::{
        Problem, Site, lookup,
        matches::{self, MAX_LISTED, SetbackMatch},
    },
};

const SETBACKS_AT_A_GLANCE: usize = 5;

#[derive(Deserialize)]
pub(in crate::web) struct Filter {
    only: Option<Setback>,
    #[serde(default)]
    from: usize,
}

pub(in crate::web) async fn entry(State(site): State<Site>, Path((number, entry)): Path<(u32, u32)>) -> Answer {
    site.with_season(Some(number), move |_, season| {
        let view = season.view();
        let entrant = lookup::entrant(&view.roster, entry)?;
        let mut page = page(&entrant.name);
        let lead = match entrant.team() {
            Some(team) => Text::new().name(&entrant.label).plain(", entered by ").name(team).plain(" in "),
            None => "A house bot in ".into(),
        };
        let lead = lead.link(format!("season {number}"), format!("/seasons/{number}")).plain(".");
        page.lead(match view.roster.successor(entrant) {
            Some(next) => lead.plain(" It was replaced by ").link(&next.name, entry_address(number, next)).plain("."),
            None => lead,
        });
        if season.closing.is_none() {
            page.add(&Live { is_busy: view.summary.matches < view.summary.scheduled });
        }
        add_standing(&mut page, season, &view, entrant);
        add_results(&mut page, season, &view, entrant)?;
        add_versions(&mut page, season, &view, entrant);
        let receipt = format!("{}/receipt", entry_address(number, entrant));
        page.heading("Check").terms([
            ("SHA-256", Text::new().code(entrant.sha256.to_string())),
            ("Receipt", Text::new().link(format!("entry {entry}"), receipt)),
        ]);
        Ok(Html(page.render()))
    })
    .await
}

/// All of an entry's losses, or all its matches with a fault.
pub(in crate::web) async fn setbacks(
    State(site): State<Site>,
    Path((number, entry)): Path<(u32, u32)>,
    Query(Filter { only, from }): Query<Filter>,
) -> Answer {
    site.with_season(Some(number), move |_, season| {
        let roster = season.roster();
        let entrant = lookup::entrant(&roster, entry)?;
        let mut page = page(&entrant.name);
        page.lead(Text::from("Some matches of ").link(&entrant.name, entry_address(number, entrant)).plain("."));
        let only = only.unwrap_or(Setback::Losses);
        if !add_setbacks(&mut page, season, entrant, only, from..from.saturating_add(MAX_LISTED))? {
            page.paragraph("There are none of this kind.");
        }
        Ok(Html(page.render()))
    })
    .await
}

pub(super) fn add_standing(page: &mut Page, season: &Season, view: &View, entrant: &Entrant) {
    let summary = &view.summary;
    if let Some((rank, standing)) =
        summary.ranks().into_iter().zip(&summary.standings).find(|(_, it)| it.name == entrant.name)
    {
        let left = summary.scheduled.saturating_sub(summary.matches);
        if standing.results().matches() == 0 {
            page.fact("Provisional rank", "no match yet");
        } else {
            page.fact(
                if left > 0 { "Provisional rank" } else { "Rank" },
                format!("{rank} of {}", summary.standings.len()),
            );
            add_facts(page, standing, &season.terms.layout);
        }
        if left > 0 {
            page.note(format!(
                "The season has {} to play. This page updates by itself.",
                counted(left, "match", "matches")
            ));
        }
    }
    if let Some(removal) = view.roster.removal(entrant) {
        let notice = Text::new().strong("The organiser removed this entry, with all its matches. ");
        page.notice(Tone::Fail, notice.plain("The reason: ").name(&removal.reason));
    }
}

pub(super) fn add_results(page: &mut Page, season: &Season, view: &View, entrant: &Entrant) -> Result<(), Problem> {
    if view.roster.removal(entrant).is_some() {
        return Ok(());
    }
    for kind in [Setback::Faults, Setback::Losses] {
        add_setbacks(page, season, entrant, kind, 0..SETBACKS_AT_A_GLANCE)?;
    }
    let seats = season.terms.layout.seats;
    if seats > 1 {
        page.heading("Results");
        if view.summary.pairs_of(&entrant.name).len() >= MIN_SEARCHED_ROWS {
            page.add(&RowSearch);
        }
        page.add(&results(season.terms.season, view, entrant, seats));
    }
    if seats != 2 {
        add_tables(page, season, &[entrant.number], 0);
    }
    Ok(())
}

pub(super) fn add_versions(page: &mut Page, season: &Season, view: &View, entrant: &Entrant) {
    page.heading("Versions and fuel").add(&versions(season.terms.season, view, entrant)).note(format!(
        "Fuel per call, without the calls that faulted. The limit is {} per call.",
        short_amount(season.terms.limits.fuel)
    ));
}

/// Gives whether there are any in the range.
fn add_setbacks(
    page: &mut Page,
    season: &Season,
    entrant: &Entrant,
    kind: Setback,
    range: Range<usize>,
) -> Result<bool, Problem> {
    let (list, total) = matches::setbacks(season, entrant.number, kind, range.start, range.len())?;
    if list.is_empty() {
        return Ok(false);
    }
    let (number, (heading, key)) = (
        season.terms.season,
        match kind {
            Setback::Losses => ("Losses", "losses"),
            Setback::Faults => ("Matches with a fault", "faults"),
        },
    );
    let mut table = Table::new(heading).column("Match").column("Against").column("Ending").figures(["Steps"]);
    for SetbackMatch { entries, listed } in &list {
        let seat = listed.bots.iter().position(|name| *name == entrant.name).unwrap_or_default();
        let step = if kind == Setback::Faults { format!("#fault-{seat}") } else { String::new() };
        let address = format!("{}/{}{step}", pairing_address(number, entries), listed.number);
        let foes: Vec<_> = listed.bots.iter().filter(|name| **name != entrant.name).map(String::as_str).collect();
        let link = Text::new().link(format!("Match {}", listed.number), address);
        table.row([
            link,
            Text::new().name(foes.join(", ")),
            listed.reason.as_str().into(),
            grouped(listed.steps.into()).into(),
        ]);
    }
    page.heading(heading).add(&table);
    let all = format!("{}/matches?only={key}", entry_address(number, entrant));
    if range.end < total {
        page.paragraph(match range.len() < MAX_LISTED {
            true => Text::new().link(format!("All {}", counted(total as u64, "match", "matches")), all),
            false => Text::new().link("Later matches", format!("{all}&from={}", range.end)),
        });
    }
    Ok(true)
}

fn add_facts(page: &mut Page, standing: &BotStanding, layout: &Layout) {
    if layout.seats > 1 {
        page.fact("Elo", elo(standing.rating)).fact(points(layout), percent(standing.score()));
    }
    if let Some(mean) = standing.mean_score.filter(|_| layout.rank_by == RankBy::Score || layout.seats == 1) {
        page.fact("Mean score", score(mean, 2));
    }
    if let Some(mean) = standing.mean_place.filter(|_| layout.seats > 2) {
        page.fact("Mean place", score(mean, 2));
    }
    if let Some(finals) = &standing.finals {
        page.fact("Matches in the finals", grouped(finals.results().matches()));
    }
}

/// What a share of the points is called. In a custom game, a score is the referee's.
fn points(layout: &Layout) -> &'static str {
    if layout.game_sha256.is_some() { "Points" } else { "Score" }
}

fn results(season: u32, view: &View, entrant: &Entrant, seats: usize) -> Table {
    let counts = if seats == 2 { ["Won", "Drawn", "Lost"] } else { ["Above", "Level", "Below"] };
    let table = Table::new("Results").column("Against").figures([points(view.roster.league.layout())]);
    let mut table = table.figures(["Matches"]).figures(counts);
    for foe in view.summary.names().filter_map(|name| view.roster.named(name)) {
        if let Some(pair) = view.summary.pair(&entrant.name, &foe.name) {
            let name = entry_link(season, foe).quiet(view.roster.successor(foe).map_or("", |_| " (replaced)"));
            let counts = [pair.won, pair.drawn, pair.lost].map(|count| Text::from(grouped(count)));
            let watch = Text::new().link("watch", pairing_address(season, &[entrant.number, foe.number]));
            table.row([name, percent(pair.score()).into(), watch].into_iter().chain(counts));
        }
    }
    table
}

fn versions(season: u32, view: &View, entrant: &Entrant) -> Table {
    let table = Table::new("Versions").column("Entry").column("Bot").column("Verdict (UTC)");
    let mut table = table.figures(["Mean per call", "Max", "Max to start", "Faults"]);
    for version in view.roster.versions(entrant) {
        let usage = view.usage.get(&version.number).copied().unwrap_or_default();
        let fuel = [usage.mean(), usage.max, usage.max_start].map(|fuel| Text::from(used_fuel(fuel)));
        let name = entry_link(season, version).quiet(view.roster.removal(version).map_or("", |_| " (removed)"));
        let entered = match version.team() {
            Some(_) => Text::new().link(&version.entered, format!("{}/verdict", entry_address(season, version))),
            None => version.entered.as_str().into(),
        };
        let about = [name, Text::new().name(&version.label), entered];
        let faults = match usage.faults() {
            0 => "0".into(),
            count => {
                Text::new().link(grouped(count), format!("{}/matches?only=faults", entry_address(season, version)))
            }
        };
        table.row(about.into_iter().chain(fuel).chain([faults]));
    }
    table
}
