//! A custom game's page: its README, and how an author gets started.

use axum::{
    extract::{Path, State},
    response::Html,
};
use bout_core::GAME_EXTENSION;
use bout_report::{Page, Text};

use super::{Answer, page, readme::Readme};
use crate::{
    season::Season,
    web::{Site, lookup},
};

pub(in crate::web) async fn game(State(site): State<Site>, Path(number): Path<u32>) -> Answer {
    site.with_season(Some(number), move |_, season| {
        lookup::game_file(season)?;
        let mut page = page(&season.game.title);
        page.lead(Text::from("The game of ").link(format!("season {number}"), format!("/seasons/{number}")).plain("."));
        if let Some(readme) = &season.game.readme {
            page.add(&Readme::new(readme));
        }
        add_first_steps(page.heading("Write a bot"), season);
        Ok(Html(page.render()))
    })
    .await
}

/// The game's title, which for a custom game leads to its page.
pub(super) fn game_link(text: Text, season: &Season) -> Text {
    match season.is_custom() {
        true => text.link(&season.game.title, format!("/seasons/{}/game", season.terms.season)),
        false => text.plain(&season.game.title),
    }
}

pub(super) fn add_first_steps(page: &mut Page, season: &Season) {
    let mut game = season.terms.game.clone();
    if season.is_custom() {
        let file = format!("{game}.{GAME_EXTENSION}");
        let download = Text::from("Download ").link(&file, format!("/seasons/{}/game/download", season.terms.season));
        page.paragraph(
            download.plain(", which has the referee and the house bots, so that you can play on your own machine."),
        );
        game = format!("./{file}");
    }
    page.code(&format!("bout new mybot --lang js --game {game}\nbout submit mybot --server URL --token TOKEN"));
}
