//! A rerun, for the terminal.

use bout::{Fault, Outcome, Rerun, RerunStep};
use bout_core::{DRAWING_PREFIX, short_amount, text, value_in_words};
use serde_json::Value;

use super::matches::{has_words, log_entry};
use crate::terminal::table;

/// Characters of an observation or a command in the list of steps.
const MAX_OBSERVATION: usize = 120;
const MAX_COMMAND: usize = 30;
/// --json has all of it.
const MAX_SETUP: usize = 300;
const MAX_NAMED_STEPS: usize = 30;

/// With `step`, that one in full. A match that was played on lists the steps from there too.
pub fn rerun(rerun: &Rerun, step: Option<usize>, only_changed: bool) -> String {
    let is_live = rerun.outcome.is_some();
    let which = rerun.match_index.map(|index| format!(" of match {index}")).unwrap_or_default();
    let instead =
        if rerun.bot == rerun.recorded_bot { String::new() } else { format!(", in place of {}", rerun.recorded_bot) };
    let mut parts = vec![format!("{} in seat {}{which}{instead}", rerun.bot, rerun.seat)];
    parts.extend(rerun.board.iter().map(|board| board.join("\n")));
    parts.extend(rerun.steps.iter().find(|it| Some(it.step) == step).map(|step| detail(rerun, step)));
    if step.is_none() || is_live {
        let is_listed = |it: &&RerunStep| it.step >= step.unwrap_or(0) && (it.is_changed() || !only_changed);
        parts.push(list(rerun, &rerun.steps.iter().filter(is_listed).collect::<Vec<_>>()));
    }
    parts.push(summary(rerun, step));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn list(rerun: &Rerun, steps: &[&RerunStep]) -> String {
    if steps.is_empty() {
        return String::new();
    }
    let rows = steps.iter().map(|step| {
        let [recorded, now] = answers(step).map(|answer| text::shortened(&answer, MAX_COMMAND));
        let mark = if step.is_changed() { "* " } else { "" };
        let seen = text::shortened(&fields(&step.observation), MAX_OBSERVATION);
        vec![format!("{mark}{}", step.step), recorded, now, used(step), seen]
    });
    let table = table(&[">step", "recorded", "now", ">fuel", "observation"], rows);
    let logs = [None].into_iter().chain(steps.iter().map(|step| step.log_entry().filter(has_words)));
    let lines = table.lines().zip(logs).map(|(line, entry)| match entry {
        Some(entry) => format!("{line}\n      {}", log_entry(&rerun.bot, &entry).replace('\n', "\n      ")),
        None => line.into(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn detail(rerun: &Rerun, step: &RerunStep) -> String {
    let [recorded, now] = answers(step);
    let heading = format!("step {}", step.step);
    let mut lines = vec![if step.at == heading { heading } else { format!("{heading} ({})", step.at) }];
    if let (Some(setup), Some(fuel)) = (&step.setup, step.start_fuel) {
        lines.push(format!("setup        {}", text::shortened(&fields(setup), MAX_SETUP)));
        lines.push(format!("start        {} fuel", text::grouped(fuel)));
    }
    let recorded_fuel = step
        .recorded_fuel
        .filter(|_| step.recorded_fault.is_none())
        .map(|fuel| format!(" ({} fuel)", text::grouped(fuel)))
        .unwrap_or_default();
    lines.extend([
        format!("observation  {}", fields(&step.observation)),
        format!("recorded     {recorded}{recorded_fuel}"),
        format!("now          {now} ({} fuel, of {})", used(step), short_amount(step.allowance)),
    ]);
    lines.extend(step.log_entry().map(|entry| format!("\n{}", log_entry(&rerun.bot, &entry))));
    lines.join("\n")
}

fn summary(rerun: &Rerun, step: Option<usize>) -> String {
    let steps = text::counted(rerun.steps.len() as u64, "step", "steps");
    let named: Vec<_> = rerun.changed.iter().take(MAX_NAMED_STEPS).map(usize::to_string).collect();
    let more = if rerun.changed.len() > named.len() { ", …" } else { "" };
    let mut lines = vec![match &rerun.changed[..] {
        [] if rerun.steps.iter().all(|it| it.recorded_fuel == Some(it.fuel)) => {
            format!("The answers and the fuel are the same in all {steps}.")
        }
        [] => format!("The answers are the same in all {steps}, and the fuel differs."),
        changed => format!("The answer differs in {} of {steps}: {}{more}", changed.len(), named.join(", ")),
    }];
    if rerun.forfeits && rerun.outcome.is_none() {
        lines.push(format!("With {} faults the bot forfeits, so it was not asked again.", rerun.limits.faults));
    }
    let recorded = result(&rerun.recorded_outcome, rerun.seat);
    match (&rerun.outcome, rerun.changed.first(), step) {
        (Some(outcome), ..) => {
            lines.push(format!("In the record it {recorded}. Now it {}.", result(outcome, rerun.seat)))
        }
        (None, Some(first), None) => {
            lines.push(format!("--step {first} shows that step with the board, and --live plays on against the foes."))
        }
        _ => {}
    }
    if rerun.played.logs[rerun.seat].iter().any(|entry| entry.text.contains(DRAWING_PREFIX)) {
        lines.push("--out FILE.html shows the bot's drawings.".into());
    }
    lines.join("\n")
}

fn result(outcome: &Outcome, seat: usize) -> String {
    let score = outcome.scores.as_ref().map(|scores| format!(" with a score of {}", scores[seat])).unwrap_or_default();
    let how = match (outcome.places.len(), outcome.places[seat]) {
        (1, _) => "ends".into(),
        (_, 1) if outcome.winner.is_some() => "wins".into(),
        (_, 1) => "draws".into(),
        (2, _) => "loses".into(),
        (_, place) => format!("takes place {place}"),
    };
    format!("{how}{score} ({})", outcome.reason)
}

/// A fault is charged its whole allowance, which says nothing about what it used.
fn used(step: &RerunStep) -> String {
    if step.fault.is_some() { "–".into() } else { text::grouped(step.fuel) }
}

/// The record's answer, and the bot's.
fn answers(step: &RerunStep) -> [String; 2] {
    let words = |command: &Value, fault: Option<Fault>| match fault {
        Some(fault) => format!("fault: {fault}"),
        None if command.is_null() => "none".into(),
        None => value_in_words(command),
    };
    let recorded = if step.recorded_fuel.is_some() { words(&step.recorded, step.recorded_fault) } else { "–".into() };
    let ignored = step.answered.as_ref().map(|answered| format!("{} (ignored)", value_in_words(answered)));
    [recorded, ignored.unwrap_or_else(|| words(&step.command, step.fault.as_ref().map(|fault| fault.kind)))]
}

/// A record needs no braces around all of it.
fn fields(value: &Value) -> String {
    let words = value_in_words(value);
    let inside = words.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).filter(|_| value.is_object());
    inside.unwrap_or(&words).into()
}
