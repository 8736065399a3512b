//! The pages, made of the report's parts. All but the viewer read without JavaScript.

pub(super) mod assets;
mod entering;
mod entry;
mod game;
mod home;
mod matches;
mod readme;
mod season;
mod start;
mod team;

use askama::Template;
use axum::{http::StatusCode, response::Html};
use bout_report::{Page, Text, Tone};
pub(super) use entering::{enter, entry_form, queue, verdict};
pub(super) use entry::{entry, setbacks};
pub(super) use game::{add_rules, game, game_title, rules_of};
pub(super) use home::home;
pub(super) use matches::{pairing, replay, replay_with_log};
pub(super) use season::{season, seasons, wins};
pub(super) use start::start;
pub(super) use team::{sign_in, sign_out, team};

use super::{Problem, Venue};
use crate::roster::Entrant;

pub(super) type Answer = Result<Html<String>, Problem>;

const PRACTICE_LINKS: [(&str, &str); 3] =
    [("Rules", "/rules"), ("Playground", "/playground"), ("Play it yourself", "/play")];

#[derive(Template)]
#[template(path = "sign_in.html")]
pub(super) struct SignIn<'a> {
    /// The path to go on to. It contains nothing that needs escaping in a query.
    pub next: &'a str,
    pub reason: &'a str,
}

/// Makes `web/site.js` fetch the page again after a while, and show what has changed.
#[derive(Template)]
#[template(ext = "html", source = r#"<div hidden data-refresh="{% if is_busy %}1{% else %}10{% endif %}"></div>"#)]
struct Live {
    is_busy: bool,
}

/// Where `web/site.js` puts a search for the rows of the page's tables.
#[derive(Template)]
#[template(ext = "html", source = r#"<div class="row-search"></div>"#)]
struct RowSearch;

/// A shorter list needs no search.
const MIN_SEARCHED_ROWS: usize = 12;

/// A page with the ladder's links.
fn page(title: impl Into<String>) -> Page {
    let own = [("Get started", "/start"), ("Enter", "/enter"), ("Team", "/team")];
    with_links(title, [("Standings", "/")].into_iter().chain(PRACTICE_LINKS).chain(own))
}

fn with_links(title: impl Into<String>, links: impl IntoIterator<Item = (&'static str, &'static str)>) -> Page {
    let mut page = Page::new(title);
    assets::add_site(page.served());
    for (text, address) in links {
        page.site_link(text, address);
    }
    page
}

impl Venue {
    pub(super) fn page(&self, title: impl Into<String>) -> Page {
        match self {
            Self::Ladder(_) => page(title),
            Self::Local(_) => with_links(title, PRACTICE_LINKS),
        }
    }
}

pub(super) fn problem(venue: &Venue, problem: &Problem) -> String {
    let mut page = venue.page(match problem.status() {
        StatusCode::NOT_FOUND => "Not found",
        status if status.is_server_error() => "The server can't do that now",
        _ => "That did not work",
    });
    add_error(&mut page, problem.message());
    page.render()
}

fn add_error(page: &mut Page, message: &str) {
    let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
    page.notice(Tone::Fail, first);
    // A script's error goes on to show its line.
    if !rest.is_empty() {
        page.code(rest);
    }
}

/// With a capital letter and a full stop.
pub(super) fn sentence(words: &str) -> String {
    format!("{}.", bout_report::capitalised(words))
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
