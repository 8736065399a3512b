//! Matches, trials and logs, for the terminal.

use std::collections::BTreeMap;

use bout::{FuelNeeded, LogEntry, PlayedMatch, Trial, Usage, WonDrawnLost};
use bout_core::{DRAWING_PREFIX, format::used_fuel, short_amount, short_bytes, text};

use crate::terminal::table;

/// Faults, and with `all_logs` whatever was written, are shown under their steps.
pub fn replay(played: &PlayedMatch, every_step: bool, all_logs: bool) -> String {
    let replay = &played.replay;
    let record = &replay.record;
    let outcome = &record.outcome;
    let mut logs = logs_by_step(played, all_logs);
    let mut lines = Vec::new();
    for line in replay.rulebook.account(&replay.seating(), record, &|step| every_step || logs.contains_key(&step)) {
        lines.push(line.text);
        let entries = line.step.and_then(|step| logs.remove(&step)).unwrap_or_default();
        lines.extend(entries.iter().flat_map(|entry| entry.lines()).map(|line| format!("       {line}")));
    }
    let steps = lines.into_iter().chain(logs.into_values().flatten()).collect::<Vec<_>>().join("\n");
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
    let notes = replay.bots.iter().enumerate().filter_map(|(seat, bot)| match replay.params(seat) {
        _ if bot.is_outside() => Some(format!("\n{} was played from outside the sandbox.", bot.name)),
        params => (!params.is_empty()).then(|| format!("\n{} had the parameters {params}", bot.name)),
    });
    let notes: String = notes.collect();
    format!(
        "{steps}\n\n{result}{notes}\n\n{fuel}\n\nmatch seed  {}\nhash        {}\nmeter_hash  {}",
        replay.seed, record.hash, record.meter_hash
    )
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
    if let Some(why) = &trial.first_violation {
        lines += &format!("\n\nIt broke the game's rules: {}. `bout match` shows where.", text::printable(why));
    }
    if let Some(entry) = &trial.first_fault {
        let faults = text::counted(trial.faults, "fault", "faults");
        lines += &format!("\n\nIt had {faults}, which the table leaves out. The first:\n{}", log_entry(name, entry));
        lines.extend(trial.fuel_needed.map(advice_on_fuel));
    }
    lines
}

fn advice_on_fuel(FuelNeeded { fuel, returned, is_start, .. }: FuelNeeded) -> String {
    let (what, flag) = if is_start { ("start", "--start-fuel") } else { ("call", "--fuel") };
    if !returned {
        return format!(
            "\n\nWith {} fuel that {what} failed too, so it may never end; {flag} sets the limit.",
            short_amount(fuel)
        );
    }
    let unit = 10u64.pow(fuel.max(10).ilog10() - 1);
    let enough = short_amount(fuel.next_multiple_of(unit));
    format!("\n\nThat {what} needed {} fuel. Make it cheaper, or allow it with {flag} {enough}.", short_amount(fuel))
}

/// Each step with a fault, in the order of the match.
pub fn faults(played: &PlayedMatch) -> Vec<String> {
    logs_by_step(played, false).into_values().flatten().collect()
}

/// The bots' and the referee's entries. Without `all`, only those with a fault.
fn logs_by_step(played: &PlayedMatch, all: bool) -> BTreeMap<usize, Vec<String>> {
    let names = played.replay.bots.iter().map(|bot| bot.name.as_str());
    let logs = names.zip(&played.logs).chain([("the referee", &played.referee_log)]);
    let mut by_step = BTreeMap::<_, Vec<_>>::new();
    for (name, log) in logs {
        for entry in log.iter().filter(|entry| entry.fault.is_some() || (all && has_words(entry))) {
            by_step.entry(entry.step as usize).or_default().push(log_entry(name, entry));
        }
    }
    by_step
}

/// False for an entry that has only drawings.
pub fn has_words(entry: &LogEntry) -> bool {
    entry.fault.is_some() || !entry.text.lines().all(|line| line.starts_with(DRAWING_PREFIX))
}

pub fn log_entry(name: &str, entry: &LogEntry) -> String {
    let entry = entry.without_drawings();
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
