//! Lists of tables and of a table's matches, and one match in the viewer.

use axum::{
    extract::{Path, Query, RawQuery, Request, State},
    response::Html,
};
use bout_core::text::grouped;
use bout_report::{Page, Table, Text, Viewer};

use super::{Answer, SignIn, entry_address, entry_link, page, pairing_address};
use crate::{
    roster::Entrant,
    season::Season,
    tokens::TokenHash,
    web::{
        Site, blocking,
        bodies::{self, TokenForm},
        lookup,
        matches::{self, ListedMatch, Listing, MAX_LISTED, MatchAddress, Pictures, Shown},
        visitor::Visitor,
    },
};

/// The matches of a whole table, or else the tables at which the addressed entries sit together.
pub(in crate::web) async fn pairing(
    State(site): State<Site>,
    Path(address): Path<MatchAddress>,
    Query(Listing { from }): Query<Listing>,
) -> Answer {
    site.with_season(Some(address.season), move |_, season| {
        let (view, here) = (season.view(), pairing_address(address.season, &address.entries));
        let entrants = address.entries.iter().map(|&entry| lookup::entrant(&view.roster, entry));
        let entrants = entrants.collect::<Result<Vec<_>, _>>()?;
        let mut page = page(title(entrants.iter().map(|entrant| &entrant.name)));
        let is_duel = season.terms.layout.seats == 2;
        page.lead(match entrants[..] {
            [bot, foe] => match view.summary.pair(&bot.name, &foe.name) {
                Some(pair) => entry_link(address.season, bot)
                    .plain(match is_duel {
                        true => format!(" won {}, drew {} and lost {} against ", pair.won, pair.drawn, pair.lost),
                        false => format!(
                            " placed above, level and below in {}, {} and {} matches with ",
                            pair.won, pair.drawn, pair.lost
                        ),
                    })
                    .link(&foe.name, entry_address(address.season, foe))
                    .plain("."),
                None => "These two have not played each other.".into(),
            },
            _ => linked_names(Text::from("The matches of "), address.season, &entrants).plain("."),
        });
        if let [bot, ..] = entrants[..] {
            let only = |key: &str| format!("{}/matches?only={key}", entry_address(address.season, bot));
            let filters = Text::from("Of all the matches of ").name(&bot.name).plain(", list only ");
            page.note(
                filters.link("its losses", only("losses")).plain(" or ").link("its faults", only("faults")).plain("."),
            );
        }
        if entrants.len() < season.terms.layout.seats {
            add_tables(&mut page, season, &address.entries, from);
            return Ok(Html(page.render()));
        }
        let matches = matches::matches(season, &MatchAddress { number: from, ..address.clone() })?;
        page.heading("Matches").add(&match_table(&matches, &here, season));
        if let Some(last) = matches.get(MAX_LISTED - 1) {
            let next = MatchAddress { number: last.number + 1, ..address };
            if !matches::matches(season, &next)?.is_empty() {
                page.paragraph(Text::new().link("Later matches", format!("{here}?from={}", next.number)));
            }
        }
        Ok(Html(page.render()))
    })
    .await
}

fn match_table(matches: &[ListedMatch], pairing: &str, season: &Season) -> Table {
    let seats = season.terms.layout.seats;
    let mut table = Table::new("Matches").column("Match");
    if seats > 1 {
        table = table.column("Seat 0").column(if seats == 2 { "Winner" } else { "Places" });
    }
    let scores = season.is_custom().then_some(if seats == 1 { "Score" } else { "Scores by seat" });
    table = table.column("Reason").figures(scores).figures(["Steps"]);
    for listed in matches {
        let link = Text::new().link(format!("Match {}", listed.number), format!("{pairing}/{}", listed.number));
        let mut row = vec![link.quiet(if listed.is_final { " (finals)" } else { "" })];
        if seats > 1 {
            row.push(Text::new().name(&listed.bots[0]));
            row.push(match (&listed.custom, &listed.winner) {
                (Some(placing), _) if seats > 2 => places(&placing.places, &listed.bots),
                (_, Some(winner)) => Text::new().name(winner),
                (_, None) => Text::new().quiet("draw"),
            });
        }
        row.push(listed.reason.as_str().into());
        row.extend(listed.custom.as_ref().map(|placing| match &placing.scores {
            Some(scores) => Vec::from_iter(scores.iter().map(i64::to_string)).join(", ").replace('-', "−").into(),
            None => Text::new().quiet("none"),
        }));
        table.row(row.into_iter().chain([grouped(listed.steps.into()).into()]));
    }
    table
}

fn places(places: &[u8], bots: &[String]) -> Text {
    let mut placed: Vec<_> = places.iter().zip(bots).collect();
    placed.sort();
    placed.into_iter().fold(Text::new(), |text, (place, bot)| text.quiet(format!(" {place}.\u{a0}")).name(bot))
}

/// The tables at which all of `entries` sit, after the first `skipped`.
pub(super) fn add_tables(page: &mut Page, season: &Season, entries: &[u32], skipped: u32) {
    let (number, roster, tables) = (season.terms.season, season.roster(), matches::tables(season, entries, skipped));
    if tables.is_empty() {
        page.heading("Tables").paragraph("None so far.");
        return;
    }
    let mut table = Table::new("Tables").column("Table").column("Entries").figures(["Played", "To play"]);
    for (position, listed) in (u64::from(skipped) + 1..).zip(&tables) {
        let address = format!("{}?from={}", pairing_address(number, &listed.entries), listed.from);
        let seated: Vec<_> = listed.entries.iter().map(|&entry| roster.entrant(entry)).collect();
        table.row([
            Text::new().link(format!("Table {position}"), address).quiet(if listed.is_final {
                " (finals)"
            } else {
                ""
            }),
            linked_names(Text::new(), number, &seated),
            grouped(listed.matches.into()).into(),
            grouped((listed.scheduled - listed.matches).into()).into(),
        ]);
    }
    page.heading("Tables").add(&table);
    if tables.len() == MAX_LISTED {
        let next = skipped.saturating_add(MAX_LISTED as u32);
        page.paragraph(Text::new().link("More tables", format!("{}?from={next}", pairing_address(number, entries))));
    }
}

fn linked_names(text: Text, season: u32, entrants: &[&Entrant]) -> Text {
    entrants.iter().enumerate().fold(text, |text, (position, entrant)| {
        text.plain(if position == 0 { "" } else { ", " }).link(&entrant.name, entry_address(season, entrant))
    })
}

fn title<'a>(names: impl Iterator<Item = &'a String>) -> String {
    match &Vec::from_iter(names.map(String::as_str))[..] {
        [bot, foe] => format!("{bot} against {foe}"),
        names @ ([_] | [_, _, _] | [_, _, _, _]) => names.join(", "),
        names => format!("A table of {}", names.len()),
    }
}

/// A team that is signed in gets its own log. In a closed season, `?logs` gives anybody all of them.
pub(in crate::web) async fn replay(
    State(site): State<Site>,
    Path(address): Path<MatchAddress>,
    RawQuery(query): RawQuery,
    visitor: Visitor,
) -> Answer {
    let (token, entries) = (visitor.token(&site.ladder), address.entries.clone());
    let reader = site.clone().with_season(Some(address.season), move |site, season| {
        let (team, roster) = (visitor.team_if_any(&site.ladder)?, season.roster());
        let mut teams = entries.iter().filter_map(|&entry| roster.get(entry)?.team());
        let has_played = teams.any(|seated| Some(seated) == team.as_deref());
        Ok((season.closing.is_some(), team.is_some(), has_played))
    });
    let (is_closed, is_signed_in, has_played) = reader.await?;
    if has_played || (is_closed && query.as_deref() == Some("logs")) {
        return with_logs(site, address, token).await;
    }
    let shown = site.drawn(address.clone()).await?;
    blocking(move || {
        let mut page = viewer(&address, &shown);
        let here = format!("{}/{}", pairing_address(address.season, &address.entries), address.number);
        let private = "Until the season closes, only a bot's own team can read its log.";
        page.heading("Logs");
        match (is_closed, is_signed_in) {
            (true, _) => page.paragraph(
                Text::from("The season is closed, so anybody can ")
                    .link("read the logs", format!("{here}?logs"))
                    .plain("."),
            ),
            (false, true) => page.paragraph(private),
            (false, false) => page.add(&SignIn { next: &here, reason: private }),
        };
        Ok(Html(page.render()))
    })
    .await
}

/// For a form that sends the token itself.
pub(in crate::web) async fn replay_with_log(
    State(site): State<Site>,
    Path(address): Path<MatchAddress>,
    request: Request,
) -> Answer {
    let (_, token) = bodies::in_time(&site.entrance.bounds, TokenForm::open(request)).await?;
    with_logs(site, address, token).await
}

async fn with_logs(site: Site, address: MatchAddress, token: Option<TokenHash>) -> Answer {
    let shown = site.logged(address.clone(), token, Pictures::With).await?;
    blocking(move || {
        let mut page = viewer(&address, &shown);
        if shown.logs.iter().flatten().all(Vec::is_empty) {
            page.note("The logs that you may read are empty in this match.");
        }
        Ok(Html(page.render()))
    })
    .await
}

fn viewer(MatchAddress { season, entries, number }: &MatchAddress, shown: &Shown) -> Page {
    let pairing = pairing_address(*season, entries);
    let mut page = page(title(shown.replay.bots.iter().map(|bot| &bot.name)));
    let lead = Text::from(format!("Match {number} of "))
        .link("their pairing", &pairing)
        .plain(format!(" in season {season}. "));
    page.lead(lead.link("The replay as JSON", format!("/api{pairing}/{number}")).plain("."));
    let rulebook = &shown.replay.rulebook;
    page.viewer(&Viewer::embedded(bout_report::stage_name(rulebook.game(), rulebook.game_sha256()), &shown.json()));
    page
}
