//! Matches, trials and logs, for the terminal.

use bout::{LogEntry, PlayedMatch, Trial, Usage, WonDrawnLost};
use bout_core::{format::used_fuel, short_amount, short_bytes, text};

use crate::terminal::table;

pub fn replay(played: &PlayedMatch, every_step: bool) -> String {
    let replay = &played.replay;
    let record = &replay.record;
    let outcome = &record.outcome;
    let steps = replay.rulebook.account(&replay.seating(), record, every_step).join("\n");
    let result = match (played.winner(), &outcome.scores) {
        (_, Some(scores)) if scores.len() == 1 => {
            format!("{} scores {} ({})", replay.bots[0].name, scores[0], outcome.reason)
        }
        (_, None) if replay.bots.len() == 1 => format!("{} has no score ({})", replay.bots[0].name, outcome.reason),
        (Some(winner), _) => format!("{winner} wins ({})", outcome.reason),
        (None, _) => format!("Drawn ({})", outcome.reason),
    };
    let is_custom = replay.rulebook.game_sha256().is_some();
    let rows = replay.bots.iter().zip(&record.seats).enumerate().map(|(seat, (bot, own))| {
        let usage = Usage::of_seat(own, &bot.limits);
        let mut row = vec![bot.name.clone()];
        if is_custom {
            let score = outcome.scores.as_ref().map_or("–".into(), |scores| scores[seat].to_string());
            row.extend([
                outcome.places[seat].to_string(),
                if outcome.forfeited.contains(seat) { "forfeit".into() } else { score },
            ]);
        }
        row.extend([own.violations.into(), usage.faults()].map(text::grouped));
        row.extend([usage.max_start, usage.mean(), usage.max].map(used_fuel));
        row.push(short_amount(bot.limits.fuel));
        row
    });
    let results = if is_custom { &["bot", ">place", ">score"][..] } else { &["bot"] };
    let fuel = table(
        &[results, &[">violations", ">faults", ">fuel to start", ">mean per call", ">max", ">limit"]].concat(),
        rows,
    );
    format!("{steps}\n\n{result}\n\n{fuel}\n\nhash        {}\nmeter_hash  {}", record.hash, record.meter_hash)
}

pub fn trial(trial: &Trial) -> String {
    let Trial { name, game, limits, fuel, results: WonDrawnLost { won, drawn, lost }, .. } = trial;
    let call_limit = format!("{} and a bank of {}", short_amount(limits.fuel), short_amount(limits.bank));
    let rows = [
        ("fuel to start", used_fuel(fuel.start), short_amount(limits.start_fuel)),
        ("fuel per call, median", used_fuel(fuel.p50), String::new()),
        ("fuel per call, 99th percentile", used_fuel(fuel.p99), String::new()),
        ("fuel per call, max", used_fuel(fuel.max), call_limit),
        ("memory", short_bytes(trial.peak_memory), short_bytes(limits.memory)),
    ];
    let table = table(&["", ">used", "limit"], rows.map(|(what, used, limit)| vec![what.into(), used, limit]));
    let violations = text::counted(trial.violations, "violation", "violations");
    let mut lines = format!(
        "{name} is admitted as a bot for {game} (sha256 {}).\n\n\
         In {} matches against the house bots it won {won}, drew {drawn} and lost {lost}, with {violations}.\n\n{table}",
        trial.sha256, trial.matches
    );
    match &trial.first_fault {
        Some(entry) => {
            let faults = text::counted(trial.faults, "fault", "faults");
            lines +=
                &format!("\n\nIt had {faults}, which the table leaves out. The first:\n{}", log_entry(name, entry));
        }
        None if trial.violations > 0 => lines += "\n\nIt broke the game's rules; `bout match` shows where.",
        None => {}
    }
    lines
}

/// The bots' and the referee's entries in the order of the match. Without `all`, only the steps with a fault.
pub fn logs(played: &PlayedMatch, all: bool) -> String {
    let names = played.replay.bots.iter().map(|bot| bot.name.as_str());
    let mut entries: Vec<_> =
        names.zip(&played.logs).flat_map(|(name, log)| log.iter().map(move |entry| (name, entry))).collect();
    entries.extend(played.referee_log.iter().map(|entry| ("the referee", entry)));
    entries.sort_by_key(|(_, entry)| entry.step);
    let shown = entries.into_iter().filter(|(_, entry)| all || entry.fault.is_some());
    shown.map(|(name, entry)| log_entry(name, entry)).collect::<Vec<_>>().join("\n")
}

fn log_entry(name: &str, entry: &LogEntry) -> String {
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
