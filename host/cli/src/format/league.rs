//! A league's results, for the terminal.

use bout::{FirstFault, LeagueResults, Loss, RankBy, Removed, Standing, Summary};
use bout_core::{
    format::{elo, percent, score, score_decimals, whole_percent},
    text,
};

use super::matches::log_entry;
use crate::terminal::table;

/// A wider table of who beats whom fits no terminal.
const MAX_COLUMNS: usize = 16;
const MAX_CYCLES: usize = 10;
/// Of the standings, where not every pairing is played.
const MAX_ROWS: usize = 50;

pub fn heading(summary: &Summary) -> String {
    let bots = text::counted(summary.standings.len() as u64, "bot", "bots");
    let mut heading = format!("{}: {bots}, {}", summary.game, text::counted(summary.matches, "match", "matches"));
    if let Some(shard) = summary.shard {
        heading = format!("Shard {shard} of {heading}");
    }
    if summary.matches < summary.scheduled {
        heading += &format!(" of {} (unfinished)", text::grouped(summary.scheduled));
    }
    heading
}

pub fn first_fault(FirstFault { bot, match_index, entry, .. }: &FirstFault) -> String {
    format!("The first fault of {bot} is in match {match_index}:\n{}", log_entry(bot, entry))
}

pub fn losses(name: &str, losses: &[Loss]) -> String {
    let rows = losses.iter().map(|Loss { match_index, seat, foes, reason, steps, violations, .. }| {
        let [seat, steps, violations] = [*seat as u32, *steps, *violations].map(|count| count.to_string());
        vec![match_index.to_string(), seat, foes.join(", "), reason.clone(), steps, violations]
    });
    let count = format!("{name} lost {}.", text::counted(losses.len() as u64, "match", "matches"));
    let table = table(&[">match", ">seat", "against", "ending", ">steps", ">violations"], rows);
    if losses.is_empty() { count } else { format!("{table}\n\n{count}") }
}

pub fn removal(Removed { name, entry, reason, .. }: &Removed) -> String {
    format!("The organiser removed {name} (entry {entry}): {}", text::printable(reason))
}

pub fn results(LeagueResults { summary, removed, .. }: &LeagueResults) -> String {
    let hash = format!("{} hash {}", if summary.shard.is_some() { "Shard" } else { "League" }, summary.hash);
    let removals = removed.iter().map(removal).collect::<Vec<_>>().join("\n");
    let parts = [
        heading(summary),
        finals(summary),
        standings(summary),
        removals,
        who_beats_whom(summary),
        cycles(summary),
        hash,
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn finals(summary: &Summary) -> String {
    let finalists: Vec<_> = summary.standings.iter().filter_map(|standing| standing.finals.as_deref()).collect();
    if finalists.is_empty() {
        String::new()
    } else {
        format!(
            "Finals\n{}\n\nAll bots (ratings and means are of the first stage, and the counts include the finals)",
            standings_table(summary, &finalists)
        )
    }
}

fn standings(summary: &Summary) -> String {
    let is_sparse = summary.layout.is_some_and(|layout| layout.pairings.is_some());
    let listed: Vec<_> = summary.standings.iter().take(if is_sparse { MAX_ROWS } else { usize::MAX }).collect();
    let rest = match summary.standings.len() - listed.len() {
        0 => String::new(),
        rest => format!("\nThe other {} are in the report, and in --json.", text::grouped(rest as u64)),
    };
    standings_table(summary, &listed) + &rest
}

/// Only the columns that mean something in this league.
fn standings_table(summary: &Summary, standings: &[&Standing]) -> String {
    let layout = summary.layout.unwrap_or_default();
    let by_score = layout.rank_by == RankBy::Score;
    let has_faults = standings.iter().any(|bot| bot.faults > 0);
    let digits = score_decimals(standings.iter().filter_map(|bot| bot.score_interval));
    let decimals = |value: Option<f64>| value.map_or("–".into(), |value| score(value, digits));
    let range = |[low, high]: [String; 2]| format!("{low} to {high}");
    type Cell<'a> = &'a dyn Fn(&Standing) -> String;
    let columns: [(bool, &str, Cell<'_>); 13] = [
        (true, "bot", &|bot| bot.name.clone()),
        (by_score, ">mean score", &|bot| decimals(bot.mean_score)),
        (by_score, ">95% interval", &|bot| {
            bot.score_interval.map_or("–".into(), |it| range(it.map(Some).map(decimals)))
        }),
        (!by_score && layout.seats == 2, ">score", &|bot| percent(bot.score())),
        (layout.seats > 2, ">mean place", &|bot| bot.mean_place.map_or("–".into(), |place| score(place, 2))),
        (layout.seats > 1, ">won", &|bot| text::grouped(bot.won)),
        (layout.seats > 1, ">drawn", &|bot| text::grouped(bot.drawn)),
        (layout.seats > 1, ">lost", &|bot| text::grouped(bot.lost)),
        (true, ">violations", &|bot| text::grouped(bot.violations)),
        (has_faults, ">faults", &|bot| text::grouped(bot.faults)),
        (has_faults, ">forfeits", &|bot| text::grouped(bot.forfeits)),
        (!by_score && summary.rated, ">Elo", &|bot| elo(bot.rating)),
        (!by_score && summary.rated, ">95% interval", &|bot| range(bot.interval.map(elo))),
    ];
    let shown = || columns.iter().filter(|(is_shown, ..)| *is_shown);
    let headings: Vec<_> = [">#"].into_iter().chain(shown().map(|(_, heading, _)| *heading)).collect();
    let row = |(rank, bot): (usize, &&Standing)| {
        [rank.to_string()].into_iter().chain(shown().map(|(.., cell)| cell(bot))).collect()
    };
    table(&headings, Standing::ranks(standings.iter().copied()).into_iter().zip(standings).map(row))
}

fn who_beats_whom(summary: &Summary) -> String {
    let standings = &summary.standings;
    if summary.pairs.is_empty() && summary.layout.is_some() {
        return String::new();
    }
    if standings.len() > MAX_COLUMNS {
        return "Who beats whom is in the report, and in --json.".into();
    }
    let is_narrow = standings.iter().map(|foe| foe.name.chars().count().max(11) + 2).sum::<usize>() <= 100;
    let columns =
        (1..).zip(standings).map(|(rank, foe)| if is_narrow { format!(">{}", foe.name) } else { format!(">{rank}") });
    let headings: Vec<String> = [">#".into(), String::new()].into_iter().chain(columns).collect();
    let rows = (1..).zip(standings).map(|(rank, bot)| {
        let cells = standings.iter().map(|foe| match summary.pair(&bot.name, &foe.name) {
            Some(pair) if is_narrow => pair.results().to_string(),
            Some(pair) => format!("{}%", whole_percent(pair.score())),
            None => "·".into(),
        });
        [rank.to_string(), bot.name.clone()].into_iter().chain(cells).collect()
    });
    let cells = if is_narrow { "won-drawn-lost" } else { "score" };
    format!("Who beats whom (the row's {cells} against the column)\n{}", table(&headings, rows))
}

fn cycles(summary: &Summary) -> String {
    if !summary.rated {
        return String::new();
    }
    let mut lines: Vec<_> = (summary.cycles.iter().take(MAX_CYCLES)).map(|bots| cycle(bots)).collect();
    if summary.cycles.len() > MAX_CYCLES {
        lines.push("More cycles are in the report, and in --json.".into());
    }
    if lines.is_empty() { "No cycle is statistically significant.".into() } else { lines.join("\n") }
}

pub fn cycle(bots: &[String]) -> String {
    format!("Cycle: {} beats {}", bots.join(" beats "), bots[0])
}
