//! A team's own page, and signing in and out.

use askama::Template;
use axum::{
    extract::{Query, Request, State},
    http::HeaderMap,
    response::{Html, IntoResponse, Redirect, Response},
};
use bout_report::{Text, Tone};
use serde::Deserialize;

use super::{
    Answer, Live, SignIn, add_error,
    entry::{add_results, add_standing, add_versions},
    entry_link, page,
};
use crate::{
    entering::team_of,
    locked,
    web::{
        Problem, Site, blocking,
        bodies::{self, TokenForm},
        visitor::Visitor,
    },
};

const HERE: &str = "/team";
const REASON: &str = "Your team's page has its versions, its rank, its losses and its faults.";

#[derive(Template)]
#[template(ext = "html", source = r#"<form method="post" action="/sign-out"><p><button>Sign out</button></p></form>"#)]
struct SignOut;

#[derive(Deserialize)]
pub(in crate::web) struct Onward {
    next: Option<String>,
}

pub(in crate::web) async fn team(State(site): State<Site>, visitor: Visitor) -> Answer {
    site.with_season(None, move |site, season| {
        let Some(team) = visitor.team_if_any(&site.ladder)? else {
            return Ok(Html(page("Your team").add(&SignIn { next: HERE, reason: REASON }).render()));
        };
        let (view, number) = (season.view(), season.terms.season);
        let current = view.roster.entrants.iter().rfind(|entrant| entrant.team() == Some(&team));
        let is_queued = site.entrance.queued_teams().contains(&team);
        let mut page = page(&team);
        page.lead(match current {
            Some(entrant) => entry_link(number, entrant).plain(format!(" is your entry in season {number}.")),
            None => Text::from(format!("You have no entry in season {number} yet. "))
                .link("Write a bot", "/playground")
                .plain(" or ")
                .link("upload one", "/enter")
                .plain("."),
        });
        page.add(&Live { is_busy: is_queued || view.summary.matches < view.summary.scheduled });
        if is_queued {
            page.notice(Tone::Neutral, "Your latest upload is being tried.");
        } else if let Some(refusal) = site.entrance.refusal_of(&team) {
            add_error(&mut page, &format!("Your latest upload was not entered: {refusal}"));
        }
        if let Some(entrant) = current {
            add_standing(&mut page, season, &view, entrant);
            add_versions(&mut page, season, &view, entrant);
            add_results(&mut page, season, &view, entrant)?;
        }
        Ok(Html(page.add(&SignOut).render()))
    })
    .await
}

pub(in crate::web) async fn sign_in(
    State(site): State<Site>,
    Query(Onward { next }): Query<Onward>,
    visitor: Visitor,
    request: Request,
) -> Result<Response, Problem> {
    visitor.refuse_other_sites()?;
    let (_, token) = bodies::in_time(&site.entrance.bounds, TokenForm::open(request)).await?;
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "/-".contains(letter);
    let next = next.filter(|path| path.starts_with('/') && !path.starts_with("//") && path.chars().all(is_plain));
    blocking(move || {
        let next = next.as_deref().unwrap_or(HERE);
        let team = team_of(&locked(&site.ladder.records), token);
        match team {
            Ok(_) => Ok((visitor.session(&site.ladder, token), Redirect::to(next)).into_response()),
            Err(problem) if problem.is_servers_fault() => Err(problem),
            Err(problem) => {
                let mut page = page("Your team");
                add_error(&mut page, problem.message());
                Ok(problem.with_body(Html(page.add(&SignIn { next, reason: REASON }).render())))
            }
        }
    })
    .await
}

pub(in crate::web) async fn sign_out(
    State(site): State<Site>,
    visitor: Visitor,
) -> Result<(HeaderMap, Redirect), Problem> {
    visitor.refuse_other_sites()?;
    blocking(move || Ok((visitor.session(&site.ladder, None), Redirect::to(HERE)))).await
}
