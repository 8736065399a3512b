//! The pages, made of the report's parts. All but the viewer read without JavaScript.

mod entering;
mod entry;
mod game;
mod matches;
mod readme;
mod season;

use askama::Template;
use axum::{http::StatusCode, response::Html};
use bout_report::{Page, Text, Tone};
pub(super) use entering::{enter, entry_form, queue};
pub(super) use entry::entry;
pub(super) use game::game;
pub(super) use matches::{pairing, replay, replay_with_log};
pub(super) use season::{home, season, seasons, wins};

use super::Problem;
use crate::roster::Entrant;

type Answer = Result<Html<String>, Problem>;

/// A form that sends a team's token, and perhaps a bot, to the page that it is on.
#[derive(Template)]
#[template(path = "form.html")]
struct Form {
    with_bot: bool,
    button: &'static str,
}

/// A page with the site's links.
fn page(title: impl Into<String>) -> Page {
    let mut page = Page::new(title);
    page.served().site_link("Standings", "/").site_link("Enter", "/enter");
    page.site_link("Queue", "/queue").site_link("Seasons", "/seasons");
    page
}

pub(super) fn problem(status: StatusCode, message: &str) -> String {
    let mut lines = message.lines();
    let mut page = page(status.canonical_reason().unwrap_or("Error"));
    page.notice(Tone::Fail, lines.next().unwrap_or_default());
    // A script's error goes on to show its line.
    if let rest @ [_, ..] = &lines.collect::<Vec<_>>()[..] {
        page.code(&rest.join("\n"));
    }
    page.render()
}

fn entry_address(season: u32, entrant: &Entrant) -> String {
    format!("/seasons/{season}/entries/{}", entrant.number)
}

fn entry_link(season: u32, entrant: &Entrant) -> Text {
    Text::new().link(&entrant.name, entry_address(season, entrant))
}

fn pairing_address(season: u32, entries: &[u32]) -> String {
    match entries {
        [bot, foe] => format!("/seasons/{season}/matches/{bot}/{foe}"),
        _ => format!("/seasons/{season}/tables/{}", Vec::from_iter(entries.iter().map(u32::to_string)).join("-")),
    }
}
