//! Leagues, matches and logs in words, for the terminal.

use bout_core::{LogEntry, Replay, Seat, short_amount, text};
use bout_league::{Removed, Standing, Summary};
use serde_json::{Value, json};

use crate::terminal::table;

/// A wider table of who beats whom fits no terminal.
const MOST_COLUMNS: usize = 16;
const MOST_CYCLES: usize = 10;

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

pub fn league_json(summary: &Summary, removed: &[Removed]) -> Value {
    let mut json = json!(summary);
    if !removed.is_empty() {
        json["removed"] = json!(removed);
    }
    json
}

pub fn removal(Removed { name, entry, reason, .. }: &Removed) -> String {
    format!("The organiser removed {name} (entry {entry}): {}", text::printable(reason))
}

pub fn league(summary: &Summary, removed: &[Removed]) -> String {
    let hash = format!("{} hash {}", if summary.shard.is_some() { "Shard" } else { "League" }, summary.hash);
    let removals = removed.iter().map(removal).collect::<Vec<_>>().join("\n");
    let parts = [heading(summary), standings(summary), removals, who_beats_whom(summary), cycles(summary), hash];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

pub fn standings(summary: &Summary) -> String {
    let rows = (1..).zip(&summary.standings).map(|(rank, standing)| {
        let Standing { won, drawn, lost, violations, rating, interval: [low, high], .. } = *standing;
        let mut row = vec![rank.to_string(), standing.name.clone(), format!("{:.1}%", 100.0 * standing.score())];
        row.extend([won, drawn, lost, violations].map(text::grouped));
        row.extend([elo(rating), format!("{} to {}", elo(low), elo(high))]);
        row
    });
    table(&[">#", "bot", ">score", ">won", ">drawn", ">lost", ">violations", ">Elo", ">95% interval"], rows)
}

fn who_beats_whom(summary: &Summary) -> String {
    let standings = &summary.standings;
    if standings.len() > MOST_COLUMNS {
        return "Who beats whom is in the report, and in --json.".into();
    }
    let is_narrow = standings.iter().map(|foe| foe.name.chars().count().max(11) + 2).sum::<usize>() <= 100;
    let columns =
        (1..).zip(standings).map(|(rank, foe)| if is_narrow { format!(">{}", foe.name) } else { format!(">{rank}") });
    let headings: Vec<String> = [">#".into(), String::new()].into_iter().chain(columns).collect();
    let rows = (1..).zip(standings).map(|(rank, bot)| {
        let cells = standings.iter().map(|foe| match summary.pair(&bot.name, &foe.name) {
            Some(pair) if is_narrow => format!("{}-{}-{}", pair.won, pair.drawn, pair.lost),
            Some(pair) => format!("{:.0}%", 100.0 * pair.score()),
            None => "·".into(),
        });
        [rank.to_string(), bot.name.clone()].into_iter().chain(cells).collect()
    });
    let cells = if is_narrow { "won-drawn-lost" } else { "score" };
    format!("Who beats whom (the row's {cells} against the column)\n{}", table(&headings, rows))
}

fn cycles(summary: &Summary) -> String {
    let mut lines: Vec<_> = (summary.cycles.iter().take(MOST_CYCLES)).map(|bots| cycle(bots)).collect();
    if summary.cycles.len() > MOST_CYCLES {
        lines.push("More cycles are in the report, and in --json.".into());
    }
    if lines.is_empty() { "No cycle is beyond chance.".into() } else { lines.join("\n") }
}

/// Rounded as the pages round it, and never "-0".
pub fn elo(rating: f64) -> String {
    format!("{:+}", rating.round() as i64)
}

pub fn cycle(bots: &[String]) -> String {
    format!("Cycle: {} beats {}", bots.join(" beats "), bots[0])
}

pub fn replay(replay: &Replay, every_step: bool) -> String {
    let record = &replay.record;
    let account = replay.referee.account(replay.lineup(), record, every_step).join("\n");
    let result = match record.outcome.winner {
        Some(seat) => format!("{} wins ({})", replay.bots[seat.index()].name, record.outcome.reason),
        None => format!("Drawn ({})", record.outcome.reason),
    };
    let costs = Seat::BOTH.map(|seat| {
        let (bot, fuel) = (&replay.bots[seat.index()], || record.calls(seat).map(|call| call.fuel));
        let mean = fuel().fold(0, u64::saturating_add) / record.steps.len().max(1) as u64;
        let start = record.starts[seat.index()].iter().copied().max().unwrap_or(0);
        let amounts = [start, mean, fuel().max().unwrap_or(0), bot.limits.fuel].map(short_amount);
        [bot.name.clone(), record.violations[seat.index()].to_string()].into_iter().chain(amounts).collect()
    });
    let costs = table(&["bot", ">violations", ">fuel to start", ">a call", ">at most", ">granted"], costs);
    format!("{account}\n\n{result}\n\n{costs}\n\nhash        {}\nmeter_hash  {}", record.hash, record.meter_hash)
}

/// Both bots' entries in the order of the match. Without `all`, only the steps with a fault.
pub fn logs(names: [&str; 2], logs: &[Vec<LogEntry>; 2], all: bool) -> String {
    let mut entries: Vec<_> =
        names.iter().zip(logs).flat_map(|(name, log)| log.iter().map(move |entry| (name, entry))).collect();
    entries.sort_by_key(|(_, entry)| entry.step);
    let shown = entries.into_iter().filter(|(_, entry)| all || entry.fault.is_some());
    shown.map(|(name, entry)| log_entry(name, entry)).collect::<Vec<_>>().join("\n")
}

pub fn log_entry(name: &str, entry: &LogEntry) -> String {
    let place = format!("{}, {name}:", entry.at);
    let mut lines: Vec<_> = entry.text.lines().map(|line| format!("{place} {line}")).collect();
    if let Some(fault) = &entry.fault {
        lines.push(format!("{place} {}: {}", fault.kind, fault.message.trim_end().replace('\n', "\n    ")));
        lines.extend(fault.backtrace.chunk_by(|a, b| a == b).map(|run| match run.len() {
            1 => format!("    at {}", run[0]),
            times => format!("    at {} ({times} times)", run[0]),
        }));
    }
    lines.join("\n")
}
