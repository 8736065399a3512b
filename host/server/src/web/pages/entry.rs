//! A bot's page: its results, and its team's versions with their fuel.

use axum::{
    extract::{Path, State},
    response::Html,
};
use bout_core::{format::used_fuel, short_amount, text::grouped};
use bout_league::{BotStanding, Layout, RankBy};
use bout_report::{
    Page, Table, Text, Tone,
    figures::{elo, percent, score},
};

use super::{Answer, entry_address, entry_link, matches::add_tables, page, pairing_address};
use crate::{
    roster::Entrant,
    season::View,
    web::{Site, lookup},
};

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
        if let Some((rank, standing)) = (1..).zip(&view.summary.standings).find(|(_, it)| it.name == entrant.name) {
            page.fact("Rank", format!("{rank} of {}", view.summary.standings.len()));
            add_facts(&mut page, standing, &season.terms.layout);
        }
        if let Some(removal) = view.roster.removal(entrant) {
            let notice = Text::new().strong("The organiser removed this entry, with all its matches. ");
            page.notice(Tone::Fail, notice.plain("The reason: ").name(&removal.reason));
        } else {
            let seats = season.terms.layout.seats;
            if seats > 1 {
                page.heading("Results").add(&results(number, &view, entrant, seats));
            }
            if seats != 2 {
                add_tables(&mut page, season, &[entry], 0);
            }
        }
        page.heading("Versions and fuel").add(&versions(number, &view, entrant)).note(format!(
            "Fuel per call, without the calls that faulted. The limit is {} per call.",
            short_amount(season.terms.limits.fuel)
        ));
        let receipt = format!("/api{}/receipt", entry_address(number, entrant));
        page.heading("Check").terms([
            ("SHA-256", Text::new().code(entrant.sha256.to_string())),
            ("Receipt", Text::new().link(format!("entry {entry}"), receipt)),
        ]);
        Ok(Html(page.render()))
    })
    .await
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
    let mut table = table.figures(counts).figures(["Matches"]);
    for foe in view.summary.names().filter_map(|name| view.roster.named(name)) {
        if let Some(pair) = view.summary.pair(&entrant.name, &foe.name) {
            let name = entry_link(season, foe).quiet(view.roster.successor(foe).map_or("", |_| " (replaced)"));
            let figures = [percent(pair.score()), grouped(pair.won), grouped(pair.drawn), grouped(pair.lost)];
            let watch = Text::new().link("watch", pairing_address(season, &[entrant.number, foe.number]));
            table.row([name].into_iter().chain(figures.map(Text::from)).chain([watch]));
        }
    }
    table
}

fn versions(season: u32, view: &View, entrant: &Entrant) -> Table {
    let table = Table::new("Versions").column("Entry").column("Bot").column("Entered (UTC)");
    let mut table = table.figures(["Mean per call", "Max", "Max to start", "Faults"]);
    for version in view.roster.versions(entrant) {
        let usage = view.usage.get(&version.number).copied().unwrap_or_default();
        let fuel = [usage.mean(), usage.max, usage.max_start].map(|fuel| Text::from(used_fuel(fuel)));
        let name = entry_link(season, version).quiet(view.roster.removal(version).map_or("", |_| " (removed)"));
        let about = [name, Text::new().name(&version.label), version.entered.as_str().into()];
        table.row(about.into_iter().chain(fuel).chain([grouped(usage.faults()).into()]));
    }
    table
}
