//! A season's pages: its standings and terms, its win table, and the list of all seasons.

use axum::{
    extract::{Path, State},
    response::Html,
};
use bout_core::text::{counted, grouped};
use bout_league::{BotStanding, Layout, RankBy};
use bout_report::{Page, Standings, Table, Text, Tone, WinTable, add_removals};

use super::{
    Answer, Live, MIN_SEARCHED_ROWS, RowSearch, entry_address, entry_link, game::game_link, page, pairing_address,
};
use crate::{
    Closing, PUBLICITY,
    season::{Season, View},
    web::{Site, blocking},
};

/// The win table grows with the square of the field.
const MAX_WIN_TABLE_ENTRIES: usize = 100;

/// More bots than this that share the first place are only counted.
const MAX_NAMED_WINNERS: usize = 5;

pub(in crate::web) async fn season(State(site): State<Site>, Path(number): Path<u32>) -> Answer {
    site.with_season(Some(number), move |site, season| {
        let (view, closing) = (season.view(), site.ladder.closing_of(season)?);
        let mut page = page(format!("Season {number}"));
        let lead = game_link("The game: ".into(), season).plain(".");
        page.lead(if closing.is_some() { winners(lead, &view) } else { lead });
        page.fact("Entries", grouped(view.summary.standings.len() as u64));
        page.fact("Matches played", grouped(view.summary.matches));
        add_standings(&mut page, site, season);
        if !view.summary.standings.is_empty() {
            entries(&mut page, number, &view);
        }
        add_schedule(&mut page, season);
        add_check(&mut page, season, closing.map(|file| file.closing));
        Ok(Html(page.render()))
    })
    .await
}

/// Adds a sentence about a closed season, unless it had no match.
pub(super) fn winners(text: Text, View { summary, .. }: &View) -> Text {
    let count = summary.ranks().iter().filter(|&&rank| rank == 1 && summary.matches > 0).count();
    let named =
        |(at, bot): (usize, &BotStanding), text: Text| text.plain(if at == 0 { " " } else { " and " }).name(&bot.name);
    match count {
        0 => text,
        1..=MAX_NAMED_WINNERS => {
            let text = summary.standings[..count].iter().enumerate().fold(text, |text, bot| named(bot, text));
            text.plain(if count == 1 { " won it." } else { " share the first place." })
        }
        _ => text.plain(format!(" {count} entries share the first place.")),
    }
}

pub(super) fn add_standings(page: &mut Page, site: &Site, season: &Season) {
    let (view, number, state) = (season.view(), season.terms.season, site.state_of(season));
    let (View { roster, summary, .. }, layout) = (&*view, &season.terms.layout);
    let about = Text::new().link(format!("Season {number}"), format!("/seasons/{number}")).plain(" is ");
    let mut about = match state {
        "open" => about.plain("open. ").link("Enter a bot", "/enter").plain(format!(", and it {}.", plays(layout))),
        "closing" if roster.league.finalists().is_some() => about.plain("closing, and is playing its finals."),
        "closing" => about.plain("closing. It takes no more entries, and is playing its last matches."),
        _ => about.plain("closed. ").link("Download it", format!("/seasons/{number}/download")).plain(" to check it."),
    };
    let left = summary.scheduled.saturating_sub(summary.matches);
    if left > 0 {
        about = about
            .plain(" The ranks are provisional, with ")
            .link(counted(left, "match", "matches"), "/queue")
            .plain(" to play.");
    }
    page.heading("Standings").paragraph(about);
    if state != "closed" {
        page.add(&Live { is_busy: left > 0 });
    }
    if summary.standings.len() >= MIN_SEARCHED_ROWS {
        page.add(&RowSearch);
    }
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
    }
    let address = |entry| Some(entry_address(number, roster.get(entry)?));
    add_removals(page, roster.league.removed(), address);
    let more = Text::from("See also ").link("the queue", "/queue").plain(" and ").link("all seasons", "/seasons");
    page.note(more.plain("."));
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

pub(super) fn add_schedule(page: &mut Page, season: &Season) {
    let Layout { seats, rank_by, pairings, finals, .. } = season.terms.layout;
    let schedule = [
        ("seats", season.is_custom().then(|| seats.to_string())),
        ("ranked by", season.is_custom().then(|| if rank_by == RankBy::Wins { "wins" } else { "score" }.into())),
        ("matches per pairing", Some(grouped(season.terms.per_pair.into()))),
        ("pairings per entry", pairings.map(|count| grouped(count.into()))),
        ("finalists", finals.map(|count| grouped(count.into()))),
    ];
    page.heading("Schedule").paragraph(format!("A new entry {}.", plays(&season.terms.layout)));
    page.terms(schedule.into_iter().filter_map(|(name, value)| Some((name, value?))));
}

pub(super) fn add_check(page: &mut Page, season: &Season, closing: Option<Closing>) {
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
