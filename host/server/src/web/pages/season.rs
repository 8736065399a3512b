//! A season's pages: its standings and terms, its win table, and the list of all seasons.

use axum::{
    extract::{Path, State},
    response::Html,
};
use bout_core::{
    Limit,
    text::{counted, grouped},
};
use bout_league::{Layout, RankBy};
use bout_report::{Page, Standings, Table, Text, Tone, WinTable, add_removals};

use super::{Answer, entry_address, entry_link, game::game_link, page, pairing_address};
use crate::{
    Closing, PUBLICITY,
    season::{Season, View},
    web::{Site, blocking},
};

/// The win table grows with the square of the field.
const MAX_WIN_TABLE_ENTRIES: usize = 100;

pub(in crate::web) async fn home(State(site): State<Site>) -> Answer {
    site.with_season(None, standings).await
}

pub(in crate::web) async fn season(State(site): State<Site>, Path(number): Path<u32>) -> Answer {
    site.with_season(Some(number), standings).await
}

fn standings(site: &Site, season: &Season) -> Answer {
    let (view, number, closing) = (season.view(), season.terms.season, site.ladder.closing_of(season)?);
    let (View { roster, summary, .. }, layout) = (&*view, &season.terms.layout);
    let mut page = page(format!("Season {number}"));
    let lead = game_link("This ".into(), season).plain(" ladder's season is ");
    page.lead(match site.state_of(season) {
        "open" => lead.plain("open. ").link("Enter a bot", "/enter").plain(format!(", and it {}.", plays(layout))),
        "closing" if roster.league.finalists().is_some() => lead.plain("closing, and is playing its finals."),
        "closing" => lead.plain("closing. It takes no more entries, and is playing its last matches."),
        _ => lead.plain("closed. ").link("Download it", format!("/seasons/{number}/download")).plain(" to check it."),
    });
    page.fact("Entries", grouped(summary.standings.len() as u64)).fact("Matches played", grouped(summary.matches));
    if summary.matches < summary.scheduled {
        page.fact("To play", Text::new().link(grouped(summary.scheduled - summary.matches), "/queue"));
    }

    page.heading("Standings");
    if summary.standings.is_empty() {
        page.notice(
            Tone::Neutral,
            if roster.entrants.is_empty() { "Nobody has entered." } else { "No entry is left." },
        );
    } else {
        let address = |name: &str| roster.named(name).map(|entrant| entry_address(number, entrant)).unwrap_or_default();
        let note = Text::from(match layout.pairings {
            _ if layout.seats == 1 => "Each entry has its own seeds. ",
            None => "Only matches between current entries count. ",
            Some(_) => "All of an entry's matches count, also those against versions that were replaced since. ",
        });
        let note = note.plain(match layout.finals.filter(|_| roster.league.finalists().is_none()) {
            Some(places) => format!("When the season closes, the best {places} play the finals. "),
            None => String::new(),
        });
        page.add(&Standings::of(summary).linked(address));
        page.note(match has_win_table(&view) {
            true => note.link("Who beats whom", format!("/seasons/{number}/wins")).plain(" leads to every match."),
            false => note.plain("An entry's page leads to its matches."),
        });
        entries(&mut page, number, &view);
    }
    let address = |entry| Some(entry_address(number, roster.get(entry)?));
    add_removals(&mut page, roster.league.removed(), address);
    terms(&mut page, season);
    check(&mut page, season, closing.map(|file| file.closing));
    Ok(Html(page.render()))
}

/// What a new entry does.
fn plays(layout: &Layout) -> String {
    let (one, many) = if layout.seats == 2 { ("foe", "foes") } else { ("table", "tables") };
    match (layout.seats, layout.pairings) {
        (1, _) => "plays on its own".into(),
        (2, None) => "plays against every current entry".into(),
        (seats, None) => format!("plays at every table of {seats} current entries"),
        (_, Some(count)) => format!("gets up to {}, drawn from the current entries", counted(count.into(), one, many)),
    }
}

fn has_win_table(view: &View) -> bool {
    view.roster.league.layout().seats > 1 && view.summary.standings.len() <= MAX_WIN_TABLE_ENTRIES
}

fn entries(page: &mut Page, season: u32, view: &View) {
    let mut table =
        Table::new("Current entries").column("Entry").column("Bot").column("Entered (UTC)").column("SHA-256");
    for entrant in view.roster.current() {
        let label = entrant.team().map_or(Text::new().quiet("house bot"), |_| Text::new().name(&entrant.label));
        let digest = Text::new().code(entrant.sha256.short());
        table.row([entry_link(season, entrant), label, entrant.entered.as_str().into(), digest]);
    }
    page.heading("Entries").add(&table);
}

fn terms(page: &mut Page, season: &Season) {
    let Layout { seats, rank_by, pairings, finals, .. } = season.terms.layout;
    let schedule = [
        ("seats", season.is_custom().then(|| seats.to_string())),
        ("ranked by", season.is_custom().then(|| if rank_by == RankBy::Wins { "wins" } else { "score" }.into())),
        ("matches per pairing", Some(grouped(season.terms.per_pair.into()))),
        ("pairings per entry", pairings.map(|count| grouped(count.into()))),
        ("finalists", finals.map(|count| grouped(count.into()))),
    ];
    let schedule = schedule.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
    page.heading("Rules").terms(season.game.rulebook.parameters().into_iter().chain(schedule));
    page.subheading("Limits").terms(Limit::ALL.map(|limit| (limit.name(), limit.show(season.terms.limits.get(limit)))));
}

fn check(page: &mut Page, season: &Season, closing: Option<Closing>) {
    let (number, code) = (season.terms.season, |text: String| Text::new().code(text));
    let mut terms = vec![
        ("Commitment", code(season.commitment.to_string())),
        ("Public key", code(season.terms.key.to_string())),
        ("Meter", code(season.terms.meter.clone())),
    ];
    terms.extend(season.terms.layout.game_sha256.map(|digest| ("Game", code(digest.to_string()))));
    page.heading("Check").paragraph(match closing {
        Some(closing) => {
            terms.extend([("Seed", code(closing.seed)), ("League hash", code(closing.hash.to_string()))]);
            "Check the download against the commitment that you saved while the season was open, or a receipt.".into()
        }
        None => format!(
            "The commitment fixes the secret seed, the game, the rules, the limits and the schedule, so save it now. {PUBLICITY} Then run:"
        ),
    });
    page.code(&format!("bout verify season-{number}.tar.gz --commitment {}", season.commitment)).terms(terms);
}

pub(in crate::web) async fn wins(State(site): State<Site>, Path(number): Path<u32>) -> Answer {
    site.with_season(Some(number), move |_, season| {
        let view = season.view();
        let entry = |name: &str| view.roster.named(name).map_or(0, |entrant| entrant.number);
        let lead = Text::from("Each row's score against each column in ")
            .link(format!("season {number}"), format!("/seasons/{number}"));
        let mut page = page("Who beats whom");
        if !has_win_table(&view) {
            let notice = Text::from("This table is for games of several seats, with up to ");
            let notice = notice.plain(format!("{MAX_WIN_TABLE_ENTRIES} entries. Choose an entry in "));
            page.notice(
                Tone::Neutral,
                notice.link("the standings", format!("/seasons/{number}")).plain(" for its results."),
            );
            return Ok(Html(page.render()));
        }
        page.lead(lead.plain(". Choose a cell to watch its matches."));
        page.add(&WinTable::of(&view.summary, |pair| pairing_address(number, &[entry(&pair.bot), entry(&pair.foe)])));
        Ok(Html(page.render()))
    })
    .await
}

pub(in crate::web) async fn seasons(State(site): State<Site>) -> Answer {
    let mut table = Table::new("Seasons").column("Season").column("Game").column("Download").column("Commitment");
    for (age, (number, game, commitment)) in blocking(move || site.seasons()).await?.into_iter().enumerate() {
        let download = match age {
            0 => Text::new().quiet("when it closes"),
            _ => Text::new().link(format!("season-{number}.tar.gz"), format!("/seasons/{number}/download")),
        };
        let link = Text::new().link(format!("Season {number}"), format!("/seasons/{number}"));
        table.row([link, game.into(), download, Text::new().code(commitment.to_string())]);
    }
    Ok(Html(page("Seasons").lead("Anybody can download a closed season, and play it again.").add(&table).render()))
}
