//! The first page: what the contest is, the ways into it, and how it stands.

use askama::Template;
use axum::{extract::State, response::Html};
use bout_report::{Page, Text, Tone, Viewer, stage_name};

use super::{
    Answer,
    game::game_title,
    page,
    readme::{self, Readme},
    season::{add_check, add_standings, winners},
};
use crate::{season::Season, web::Site};

#[derive(Template)]
#[template(path = "ways_in.html")]
struct WaysIn {
    ways: [(&'static str, &'static str, &'static str); 4],
}

const WAYS_IN: WaysIn = WaysIn {
    ways: [
        ("Read the rules", "The game, and what fuel is.", "/rules"),
        ("Play a match", "Take a seat against a house bot.", "/play"),
        ("Write a bot", "Edit the sample here, run it and enter it.", "/playground"),
        ("Use your own tools", "Get a token, bout and a starter.", "/start"),
    ],
};

pub(in crate::web) async fn home(State(site): State<Site>) -> Answer {
    site.with_season(None, |site, season| {
        let game = game_title(&season.game);
        let mut page = page(site.welcome.title.as_ref().unwrap_or(&game));
        page.lead(
            "A contest for programs. You write a bot that plays a game, and it meets the other teams' bots here.",
        );
        if let Some(introduction) = &site.welcome.introduction {
            page.add(&Readme::new(introduction));
        }
        add_last_season(&mut page, site, season);
        page.add(&WAYS_IN).heading(if site.welcome.title.is_some() { &game } else { "The game" });
        if let Some(summary) = season.game.readme.as_deref().and_then(readme::summary) {
            page.paragraph(summary);
        }
        if season.playground(&*site.ladder.engine).is_ok_and(|it| !it.practice.house_bots.is_empty()) {
            let stage = stage_name(&season.terms.game, season.terms.layout.game_sha256);
            page.viewer(&Viewer::from_url(stage, "/api/practice/example").playing());
        }
        add_standings(&mut page, site, season);
        add_check(&mut page, season, None);
        Ok(Html(page.render()))
    })
    .await
}

/// If the last season can't be read, its own page says so.
fn add_last_season(page: &mut Page, site: &Site, open: &Season) {
    let number = open.terms.season - 1;
    let Ok(Some(last)) = site.ladder.season(number) else { return };
    let closed = Text::new().link(format!("Season {number}"), format!("/seasons/{number}")).plain(" is closed.");
    let again = format!(" Entries do not carry over, so every team must enter again for season {}.", number + 1);
    page.notice(Tone::Neutral, winners(closed, &last.view()).plain(again));
}
