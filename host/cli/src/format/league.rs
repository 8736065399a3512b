//! A league's results, for the terminal.

use bout::{LeagueResults, Removed, Standing, Summary};
use bout_core::{
    format::{elo, percent, whole_percent},
    text,
};

use crate::terminal::table;

/// A wider table of who beats whom fits no terminal.
const MAX_COLUMNS: usize = 16;
const MAX_CYCLES: usize = 10;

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

pub fn removal(Removed { name, entry, reason, .. }: &Removed) -> String {
    format!("The organiser removed {name} (entry {entry}): {}", text::printable(reason))
}

pub fn results(LeagueResults { summary, removed, .. }: &LeagueResults) -> String {
    let hash = format!("{} hash {}", if summary.shard.is_some() { "Shard" } else { "League" }, summary.hash);
    let removals = removed.iter().map(removal).collect::<Vec<_>>().join("\n");
    let parts = [heading(summary), standings(summary), removals, who_beats_whom(summary), cycles(summary), hash];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn standings(summary: &Summary) -> String {
    let rows = (1..).zip(&summary.standings).map(|(rank, standing)| {
        let Standing { won, drawn, lost, violations, rating, interval: [low, high], .. } = *standing;
        let mut row = vec![rank.to_string(), standing.name.clone(), percent(standing.score())];
        row.extend([won, drawn, lost, violations].map(text::grouped));
        row.extend([elo(rating), format!("{} to {}", elo(low), elo(high))]);
        row
    });
    table(&[">#", "bot", ">score", ">won", ">drawn", ">lost", ">violations", ">Elo", ">95% interval"], rows)
}

fn who_beats_whom(summary: &Summary) -> String {
    let standings = &summary.standings;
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
    let mut lines: Vec<_> = (summary.cycles.iter().take(MAX_CYCLES)).map(|bots| cycle(bots)).collect();
    if summary.cycles.len() > MAX_CYCLES {
        lines.push("More cycles are in the report, and in --json.".into());
    }
    if lines.is_empty() { "No cycle is statistically significant.".into() } else { lines.join("\n") }
}

pub fn cycle(bots: &[String]) -> String {
    format!("Cycle: {} beats {}", bots.join(" beats "), bots[0])
}
