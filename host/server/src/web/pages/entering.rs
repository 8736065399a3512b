//! The upload form, its verdict, and the queue.

use axum::{
    extract::{Request, State},
    response::Html,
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
    Answer, Form, entry_link,
    game::{add_first_steps, game_link},
    page,
};
use crate::{
    Accepted, PUBLICITY,
    web::{
        Site,
        bodies::{self, TokenForm},
        lookup::SetAside,
    },
};

pub(in crate::web) async fn entry_form(State(site): State<Site>) -> Answer {
    let (season, bounds) = (site.ladder.open_season(), site.entrance.bounds);
    let mut page = page("Enter a bot");
    let lead = game_link("It plays ".into(), &season);
    page.lead(lead.plain(format!(" in season {}, and replaces your team's last entry.", season.terms.season)));
    page.notice(Tone::Neutral, PUBLICITY).add(&Form { with_bot: true, button: "Enter" }).note(format!(
        "A file may be up to {}, and a team may make {} per hour. The bot is tried first, which can take a while.",
        short_bytes(bounds.upload_bytes),
        counted(bounds.entries_per_hour.into(), "entry", "entries"),
    ));
    page.heading("From the command line").paragraph("This takes a bot's folder too, and builds it on your machine.");
    add_first_steps(&mut page, &season);
    Ok(Html(page.render()))
}

pub(in crate::web) async fn enter(State(site): State<Site>, request: Request) -> Answer {
    let bounds = &site.entrance.bounds;
    let (form, token) = bodies::in_time(bounds, TokenForm::open(request)).await?;
    let place = site.entrance.take_place(token).await?;
    let (file, bytes) = bodies::in_time(bounds, form.read_bot(bounds)).await?;
    Ok(Html(verdict(&place.enter(&file, bytes).await?)?))
}

fn verdict(Accepted { receipt, new, replaces, trial }: &Accepted) -> anyhow::Result<String> {
    let address = format!("/seasons/{}/entries/{}", receipt.season, receipt.entry);
    let told = Text::new().link(&receipt.name, &address).plain(match (new, replaces) {
        (false, _) => " is already this bot, so nothing has changed.".into(),
        (true, Some(earlier)) => {
            format!(" is entered, in place of {earlier}. Its page shows its matches as they are played.")
        }
        (true, None) => " is entered. Its page shows its matches as they are played.".to_owned(),
    });
    let mut page = page("Accepted");
    page.notice(Tone::Pass, told);

    if let Ok(trial) = Trial::deserialize(trial) {
        add_trial(&mut page, trial);
    }

    let keep = Text::new().link("Save this receipt", format!("/api{address}/receipt"));
    page.heading("Receipt").paragraph(
        keep.plain(". When the season closes, ")
            .code("bout verify --receipt")
            .plain(" checks that your entry is in it."),
    );
    Ok(page.code(&serde_json::to_string_pretty(receipt)?).render())
}

fn add_trial(page: &mut Page, Trial { matches, results, faults, first_fault, fuel, peak_memory, .. }: Trial) {
    let WonDrawnLost { won, drawn, lost } = results;
    page.heading("Trial");
    page.paragraph(format!("In {matches} matches against the house bots it won {won}, drew {drawn} and lost {lost}."));
    page.terms([
        ("Fuel to start", used_fuel(fuel.start)),
        ("Fuel per call, median", used_fuel(fuel.p50)),
        ("99th percentile", used_fuel(fuel.p99)),
        ("Max", used_fuel(fuel.max)),
        ("Memory", short_bytes(peak_memory)),
    ]);
    if let Some(LogEntry { at, text, fault: Some(fault), .. }) = first_fault {
        let first =
            format!("It had {}. The first, at {at}: {}.", counted(faults, "fault", "faults"), fault.kind.name());
        page.notice(Tone::Fail, first).code([text, fault.message, fault.backtrace.join("\n")].join("\n").trim());
    }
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
