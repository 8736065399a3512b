//! A pairing's list of matches, and one match in the viewer.

use axum::{
    extract::{Path, Query, Request, State},
    response::Html,
};
use bout_core::{Replay, text::grouped};
use bout_report::{Page, Table, Text, Viewer, replay_with_logs};

use super::{Answer, Form, entry_address, entry_link, page, pairing_address};
use crate::{
    Logs,
    web::{
        Site,
        bodies::{self, TokenForm},
        lookup::{self, LISTED, Listing, MatchAddress},
    },
};

pub(in crate::web) async fn pairing(
    State(site): State<Site>,
    Path(address): Path<MatchAddress>,
    Query(listing): Query<Listing>,
) -> Answer {
    site.with_season(Some(address.season), move |_, season| {
        let (view, here) = (season.view(), pairing_address(address.season, address.bot, address.foe));
        let (bot, foe) = (lookup::entrant(&view.roster, address.bot)?, lookup::entrant(&view.roster, address.foe)?);
        let mut page = page(format!("{} against {}", bot.name, foe.name));
        page.lead(match view.summary.pair(&bot.name, &foe.name) {
            Some(pair) => entry_link(address.season, bot)
                .plain(format!(" won {}, drew {} and lost {} against ", pair.won, pair.drawn, pair.lost))
                .link(&foe.name, entry_address(address.season, foe))
                .plain("."),
            None => "These two have not played each other.".into(),
        });
        let matches = lookup::matches(season, MatchAddress { number: listing.from, ..address })?;
        let mut table =
            Table::new("Matches").column("Match").column("Seat 0").column("Winner").column("Reason").figures(["Steps"]);
        for listed in &matches {
            table.row([
                Text::new().link(format!("Match {}", listed.number), format!("{here}/{}", listed.number)),
                Text::new().name(&listed.bots[0]),
                listed.winner.as_ref().map_or(Text::new().quiet("draw"), |winner| Text::new().name(winner)),
                listed.reason.as_str().into(),
                grouped(listed.steps.into()).into(),
            ]);
        }
        page.heading("Matches").add(&table);
        let next = listing.from.saturating_add(LISTED);
        if matches.len() == LISTED as usize && next < season.terms.per_pair {
            page.paragraph(Text::new().link("Later matches", format!("{here}?from={next}")));
        }
        Ok(Html(page.render()))
    })
    .await
}

pub(in crate::web) async fn replay(State(site): State<Site>, Path(address): Path<MatchAddress>) -> Answer {
    site.with_season(Some(address.season), move |_, season| {
        let mut page = viewer(address, &lookup::replay(season, address)?, None);
        page.heading("Your log")
            .note("A team can read what its own bot logged in this match. No other team can, until the season closes.");
        Ok(Html(page.add(&Form { with_bot: false, button: "Show our log" }).render()))
    })
    .await
}

pub(in crate::web) async fn replay_with_log(
    State(site): State<Site>,
    Path(address): Path<MatchAddress>,
    request: Request,
) -> Answer {
    let (_, token) = bodies::in_time(&site.entrance.bounds, TokenForm::open(request)).await?;
    let (replay, logs) = site.logged(address, token).await?;
    let mut page = viewer(address, &replay, Some(&logs));
    if logs.iter().all(Vec::is_empty) {
        page.note("Your bot logged nothing in this match.");
    }
    Ok(Html(page.render()))
}

fn viewer(MatchAddress { season, bot, foe, number }: MatchAddress, replay: &Replay, logs: Option<&Logs>) -> Page {
    let pairing = pairing_address(season, bot, foe);
    let mut page = page(format!("{} against {}", replay.bots[0].name, replay.bots[1].name));
    let lead = Text::from(format!("Match {number} of "))
        .link("their pairing", &pairing)
        .plain(format!(" in season {season}. "));
    page.lead(lead.link("The replay as JSON", format!("/api{pairing}/{number}")).plain("."));
    page.viewer(&Viewer::embedded(replay.referee.game(), &replay_with_logs(replay, logs)));
    page
}
