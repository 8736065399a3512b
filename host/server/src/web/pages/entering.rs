//! The upload form, its verdict, and the queue.

use askama::Template;
use axum::{
    extract::{Path, RawQuery, Request, State},
    response::{Html, IntoResponse, Redirect, Response},
};
use bout::Trial;
use bout_core::{
    LogEntry, WonDrawnLost,
    format::used_fuel,
    short_bytes,
    text::{counted, grouped},
};
use bout_report::{Page, Table, Text, Tone};
use serde::Deserialize;

use super::{
    Answer, Live, add_error, entry_address, entry_link,
    game::game_link,
    page,
    start::{add_first_steps, add_game_file},
};
use crate::{
    Accepted, PUBLICITY,
    tokens::TokenHash,
    web::{
        Problem, Site, blocking,
        bodies::{self, TokenForm},
        lookup::{self, SetAside},
        visitor::Visitor,
    },
};

/// The query of a verdict for an upload that was the team's entry already.
const REPEATED: &str = "repeated";

#[derive(Template)]
#[template(path = "form.html")]
struct Form {
    /// Without one, the form asks for a token.
    team: Option<String>,
}

pub(in crate::web) async fn entry_form(State(site): State<Site>, visitor: Visitor) -> Answer {
    blocking(move || Ok(Html(form_page(&site, &visitor, None, None)?))).await
}

/// `typed` is the token that this answer signs the browser in with.
fn form_page(
    site: &Site,
    visitor: &Visitor,
    typed: Option<TokenHash>,
    refusal: Option<&str>,
) -> Result<String, Problem> {
    let (season, bounds) = (site.ladder.open_season(), site.entrance.bounds);
    let mut page = page("Enter a bot");
    let lead = game_link(
        format!("It replaces your team's last entry in season {}. The game: ", season.terms.season).into(),
        &season,
    );
    page.lead(lead.plain("."));
    refusal.into_iter().for_each(|refusal| add_error(&mut page, refusal));
    let team = site.ladder.team_with(typed.or_else(|| visitor.token(&site.ladder)))?;
    page.add(&Form { team }).notice(Tone::Neutral, PUBLICITY).note(format!(
        "A file may be up to {}, and a team may make {} per hour. The bot is tried first, which can take a while.",
        short_bytes(bounds.upload_bytes),
        counted(bounds.entries_per_hour.into(), "entry", "entries"),
    ));
    page.heading("From the command line").paragraph("This takes a bot's folder too, and builds it on your machine.");
    add_game_file(&mut page, &season);
    add_first_steps(&mut page, &season, visitor);
    Ok(page.render())
}

/// A token that works also signs the browser in.
pub(in crate::web) async fn enter(
    State(site): State<Site>,
    visitor: Visitor,
    request: Request,
) -> Result<Response, Problem> {
    let (bounds, mut signs_in) = (&site.entrance.bounds, None);
    let verdict = async {
        let (form, typed) = bodies::in_time(bounds, TokenForm::open(request)).await?;
        let place = site.entrance.take_place(typed.or_else(|| visitor.token(&site.ladder))).await?;
        signs_in = typed;
        let (file, bytes) = bodies::in_time(bounds, form.read_bot(bounds)).await?;
        place.enter(file, bytes).await
    };
    let verdict = verdict.await;
    let session = signs_in.map(|_| visitor.session(&site.ladder, signs_in)).unwrap_or_default();
    let answer = match verdict {
        Ok(Accepted { receipt, new, .. }) => {
            let query = if new { String::new() } else { format!("?{REPEATED}") };
            Redirect::to(&format!("/seasons/{}/entries/{}/verdict{query}", receipt.season, receipt.entry))
                .into_response()
        }
        Err(problem) => {
            let problem = problem.logged(|message| site.ladder.engine.warn(message));
            blocking(move || {
                Ok(problem.with_body(Html(form_page(&site, &visitor, signs_in, Some(problem.message()))?)))
            })
            .await?
        }
    };
    Ok((session, answer).into_response())
}

pub(in crate::web) async fn verdict(
    State(site): State<Site>,
    Path((number, entry)): Path<(u32, u32)>,
    RawQuery(query): RawQuery,
    visitor: Visitor,
) -> Answer {
    site.with_season(Some(number), move |site, season| {
        let roster = season.roster();
        let entrant = lookup::entrant(&roster, entry)?;
        let trial = Trial::deserialize(&entrant.trial).ok();
        let is_clean = trial.as_ref().is_none_or(|trial| trial.violations + trial.faults == 0);
        let earlier = roster.versions(entrant).filter(|version| version.number < entry).max_by_key(|it| it.number);
        let told = entry_link(number, entrant).plain(match earlier {
            _ if query.as_deref() == Some(REPEATED) => " is already this bot, so nothing has changed.".into(),
            Some(earlier) => format!(" was entered, in place of {}.", earlier.name),
            None => " was entered.".into(),
        });
        let told = told.plain(" ").link("Your team's page", "/team").plain(" shows its matches as they are played.");
        let mut page = page(if is_clean { "Accepted" } else { "Accepted, with problems" });
        page.notice(if is_clean { Tone::Pass } else { Tone::Neutral }, told);
        if let Some(trial) = trial {
            let team = visitor.team_if_any(&site.ladder)?;
            add_trial(
                &mut page,
                trial,
                season.closing.is_some() || (team.is_some() && team.as_deref() == entrant.team()),
            );
        }
        let keep = Text::new().link("Save this receipt", format!("{}/receipt", entry_address(number, entrant)));
        let keep = keep.plain(". When the season closes, ").code("bout verify --receipt");
        page.heading("Receipt").paragraph(keep.plain(" checks that your entry is in it."));
        Ok(Html(page.render()))
    })
    .await
}

/// A log is private, and so is a violation's reason, which may quote the command.
fn add_trial(page: &mut Page, trial: Trial, shows_details: bool) {
    let Trial { matches, results, violations, first_violation, faults, first_fault, fuel, peak_memory, .. } = trial;
    let WonDrawnLost { won, drawn, lost } = results;
    page.heading("Trial");
    page.paragraph(format!("In {matches} matches against the house bots it won {won}, drew {drawn} and lost {lost}."));
    if violations > faults {
        let broken =
            Text::from(format!("It had {} of the rules.", counted(violations - faults, "violation", "violations")));
        page.notice(
            Tone::Fail,
            match first_violation.filter(|_| shows_details) {
                Some(why) => broken.plain(" The reason for the first: ").name(why).plain("."),
                None => broken,
            },
        );
    }
    if let Some(LogEntry { at, text, fault: Some(fault), .. }) = first_fault {
        let first =
            format!("It had {}. The first, at {at}: {}.", counted(faults, "fault", "faults"), fault.kind.name());
        page.notice(Tone::Fail, first);
        if shows_details {
            page.code([text, fault.message, fault.backtrace.join("\n")].join("\n").trim());
        }
    }
    if violations > 0 && !shows_details {
        page.note(Text::from("Its team can ").link("sign in", "/team").plain(" to read the details."));
    }
    page.terms([
        ("Fuel to start", used_fuel(fuel.start)),
        ("Fuel per call, median", used_fuel(fuel.p50)),
        ("99th percentile", used_fuel(fuel.p99)),
        ("Max", used_fuel(fuel.max)),
        ("Memory", short_bytes(peak_memory)),
    ]);
}

pub(in crate::web) async fn queue(State(site): State<Site>) -> Answer {
    site.with_season(None, |site, season| {
        let queue = site.queue(season);
        let (roster, mut page) = (season.roster(), page("Queue"));
        page.lead(match queue.matches {
            0 => "Every match is played.",
            _ => "The teams share the threads by the time that their bots take, so a slow bot delays only its own results.",
        });
        page.fact("Uploads to try", grouped(queue.admitting.len() as u64))
            .fact("Matches to play", grouped(queue.matches));
        page.add(&Live { is_busy: queue.matches > 0 || !queue.admitting.is_empty() });
        if !queue.admitting.is_empty() {
            page.heading("Being admitted").list(queue.admitting.iter().map(|team| Text::new().name(team)));
        }
        if !queue.set_aside.is_empty() {
            add_set_aside(&mut page, &queue.set_aside);
        }
        if queue.matches > 0 {
            let mut table = Table::new("Matches to play").column("Entry").column("Now").figures(["Matches to play"]);
            for (entrant, left) in queue.waiting.iter().filter_map(|(name, left)| Some((roster.named(name)?, *left))) {
                let now = if queue.playing.iter().flatten().any(|name| *name == entrant.name) { "playing" } else { "waiting" };
                table.row([entry_link(queue.season, entrant), now.into(), grouped(left).into()]);
            }
            page.heading("Matches").add(&table);
        }
        Ok(Html(page.render()))
    })
    .await
}

fn add_set_aside(page: &mut Page, set_aside: &[SetAside]) {
    page.heading("Set aside");
    for (game_failed, notice) in [
        (false, "The server keeps failing in these matches, and tries them again later. They do not count as losses."),
        (
            true,
            "The game's referee failed in these matches, and the organiser has been told. They do not count as losses.",
        ),
    ] {
        let lines = set_aside.iter().filter(|it| it.game_failed == game_failed).map(|it| {
            let matches = Text::from(counted(it.matches, "match", "matches"));
            let joints = std::iter::once(" of ").chain(std::iter::repeat(" and "));
            joints.zip(&it.bots).fold(matches, |text, (joint, bot)| text.plain(joint).name(bot))
        });
        if let lines @ [_, ..] = &Vec::from_iter(lines)[..] {
            page.notice(Tone::Fail, notice).list(lines.iter().cloned());
        }
    }
}
