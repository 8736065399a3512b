//! How an author gets a token, a starter and bout itself.

use std::env::consts::{ARCH, OS};

use axum::{extract::State, response::Html};
use bout_core::GAME_EXTENSION;
use bout_report::{Page, Table, Text};

use super::{Answer, page};
use crate::{
    playground::STARTER_FOLDER,
    season::Season,
    web::{Site, visitor::Visitor},
};

pub(in crate::web) async fn start(State(site): State<Site>, visitor: Visitor) -> Answer {
    site.with_season(None, move |site, season| {
        let playground = season.playground(&*site.ladder.engine)?;
        let mut page = page("Get started");
        let lead = Text::from("In JavaScript or Python, ").link("the playground", "/playground");
        page.lead(
            lead.plain(" is all that you need. With bout on your own machine, you can use any of these languages."),
        );

        let token =
            Text::from("Ask the organiser for your team's token. It is a long word that begins with ").code("bout_");
        let token = token.plain(", and whoever has it can enter bots for your team. ").link("Sign in", "/team");
        page.heading("Get a token").paragraph(token.plain(" with it once in each browser."));

        page.heading("Get bout").paragraph(match &site.welcome.download_url {
            Some(url) => Text::from("bout is one program. Get it from ").link(url, url).plain("."),
            None => Text::from("bout is one program. ")
                .link(format!("Download it for {OS} on {ARCH}"), "/start/bout")
                .plain(", and make the file executable. For another system, ask the organiser."),
        });
        add_game_file(&mut page, season);

        let mut table = Table::new("Starters").column("Language").column("Download");
        for (name, title) in playground.languages()? {
            let download =
                Text::new().link(format!("{STARTER_FOLDER}-{name}.tar.gz"), format!("/starters/{name}.tar.gz"));
            table.row([title.into(), download]);
        }
        let about = Text::from("A starter is a folder with a working bot and its library. ").code("bout new");
        let about =
            about.plain(" makes the same folder, and ").code("bout doctor").plain(" says which tools it needs.");
        page.heading("Get a starter").paragraph(about).add(&table);

        page.heading("Play and enter");
        add_first_steps(&mut page, season, &visitor);
        Ok(Html(page.render()))
    })
    .await
}

pub(super) fn add_game_file(page: &mut Page, season: &Season) {
    if season.is_custom() {
        let address = format!("/seasons/{}/game/download", season.terms.season);
        let download = Text::from("Download ").link(format!("{}.{GAME_EXTENSION}", season.terms.game), address);
        page.paragraph(
            download.plain(", which has the referee and the house bots, so that you can play on your own machine."),
        );
    }
}

pub(super) fn add_first_steps(page: &mut Page, season: &Season, Visitor { origin, .. }: &Visitor) {
    let game = &season.terms.game;
    let game = if season.is_custom() { format!("./{game}.{GAME_EXTENSION}") } else { game.clone() };
    let bot = STARTER_FOLDER;
    page.code(&format!("bout new {bot} --lang js --game {game}")).code(&format!("bout play {bot} --game {game}"));
    page.code(&format!("bout submit {bot} --server {origin} --token TOKEN"));
}
