//! The rules in words with a season's values, and what fuel is.

use axum::{
    extract::{Path, State},
    response::Html,
};
use bout_core::{Limits, short_amount, short_bytes, text::counted};
use bout_report::{Page, Text};

use super::{
    Answer, page,
    readme::{self, Readme},
    season::add_schedule,
    start::add_game_file,
};
use crate::{SeasonGame, season::Season, web::Site};

pub(in crate::web) async fn game(State(site): State<Site>, Path(number): Path<u32>) -> Answer {
    site.with_season(Some(number), |_, season| Ok(Html(rules_of(season).render()))).await
}

pub(in crate::web) fn rules_of(season: &Season) -> Page {
    let number = season.terms.season;
    let mut page = page(game_title(&season.game));
    page.lead(Text::from("The rules of ").link(format!("season {number}"), format!("/seasons/{number}")).plain("."));
    add_rules(&mut page, &season.game, &season.terms.limits);
    add_schedule(&mut page, season);
    let next = Text::from("Try the sample bot in ").link("the playground", "/playground").plain(", or ");
    page.heading("Write a bot").paragraph(next.link("get started", "/start").plain(" on your own machine."));
    add_game_file(&mut page, season);
    page
}

/// A built-in game's title is only in its text.
pub(in crate::web) fn game_title(game: &SeasonGame) -> String {
    let heading = game.readme.as_deref().filter(|_| game.rulebook.game_sha256().is_none()).and_then(readme::title);
    heading.unwrap_or_else(|| game.title.clone())
}

pub(super) fn game_link(text: Text, season: &Season) -> Text {
    text.link(game_title(&season.game), format!("/seasons/{}/game", season.terms.season))
}

pub(in crate::web) fn add_rules(page: &mut Page, game: &SeasonGame, limits: &Limits) {
    if let Some(readme) = &game.readme {
        page.add(&Readme::without_title(readme));
    }
    let parameters = game.rulebook.parameters();
    if !parameters.is_empty() {
        page.heading("The values in force").paragraph("A bot reads these in the rules of its setup.").terms(parameters);
    }
    let Limits { fuel, bank, start_fuel, memory, faults } = *limits;
    let [fuel, bank, start_fuel] = [fuel, bank, start_fuel].map(short_amount);
    page.heading("Fuel").paragraph(
        "A bot has no time limit. It has fuel instead: a count of the instructions that it runs, which is the same on every \
         machine. So a slow or busy server never costs a bot a match. A line of a script takes far more fuel than a line of a \
         compiled language, and the viewer shows what each step used.",
    );
    page.list([
        format!("Each time that a bot is asked for a command, it gets {fuel} fuel."),
        format!("If it needs more, it draws on a bank of {bank}, which must last for the whole match."),
        format!("It has {start_fuel} fuel to start, and {} of memory.", short_bytes(memory)),
        format!(
            "Running out, or crashing, is a fault: the bot loses that step, and starts again. With {} it forfeits the match.",
            counted(faults, "fault", "faults")
        ),
    ]);
}
