//! A season's pages: its standings and terms, its win table, and the list of all seasons.

use axum::{
    extract::{Path, State},
    response::Html,
};
use bout_core::{Limit, text::grouped};
use bout_report::{Page, Standings, Table, Text, Tone, WinTable, add_removals};

use super::{Answer, entry_address, entry_link, page, pairing_address};
use crate::{
    Closing, PUBLICITY,
    season::{Season, View},
    web::{Site, blocking},
};

pub(in crate::web) async fn home(State(site): State<Site>) -> Answer {
    site.with_season(None, standings).await
}

pub(in crate::web) async fn season(State(site): State<Site>, Path(number): Path<u32>) -> Answer {
    site.with_season(Some(number), standings).await
}

fn standings(site: &Site, season: &Season) -> Answer {
    let (view, number, closing) = (season.view(), season.terms.season, site.ladder.closing_of(season)?);
    let View { roster, summary, .. } = &*view;
    let mut page = page(format!("Season {number}"));
    let lead = Text::from(format!("This {} ladder's season is ", season.terms.game));
    page.lead(match site.state_of(season) {
        "open" => {
            lead.plain("open. ").link("Enter a bot", "/enter").plain(", and it plays against every current entry.")
        }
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
        let note = Text::from("Only matches between current entries count. ");
        page.add(&Standings::new(summary).linked(address));
        page.note(note.link("Who beats whom", format!("/seasons/{number}/wins")).plain(" leads to every match."));
        entries(&mut page, number, &view);
    }
    let address = |entry| Some(entry_address(number, roster.get(entry)?));
    add_removals(&mut page, roster.league.removed(), address);
    terms(&mut page, season);
    check(&mut page, season, closing.map(|file| file.closing));
    Ok(Html(page.render()))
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
    let rules = season.referee.figures().into_iter().map(|(key, figure)| (key, grouped(figure)));
    page.heading("Rules").terms(rules.chain([("matches per pairing", grouped(season.terms.per_pair.into()))]));
    page.subheading("Limits").terms(Limit::ALL.map(|limit| (limit.name(), limit.show(season.terms.limits.get(limit)))));
}

fn check(page: &mut Page, season: &Season, closing: Option<Closing>) {
    let (number, code) = (season.terms.season, |text: String| Text::new().code(text));
    let mut terms = vec![
        ("Commitment", code(season.commitment.to_string())),
        ("Public key", code(season.terms.key.to_string())),
        ("Meter", code(season.terms.meter.clone())),
    ];
    page.heading("Check").paragraph(match closing {
        Some(closing) => {
            terms.extend([("Seed", code(closing.seed)), ("League hash", code(closing.hash.to_string()))]);
            "Check the download against the commitment that you saved while the season was open, or a receipt.".into()
        }
        None => format!(
            "The commitment fixes the secret seed, the rules and the limits, so save it now. {PUBLICITY} Then run:"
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
        page.lead(lead.plain(". Choose a cell to watch its matches."));
        page.add(&WinTable::new(&view.summary, |pair| pairing_address(number, entry(&pair.bot), entry(&pair.foe))));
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
