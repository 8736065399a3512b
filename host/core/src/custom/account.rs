//! A custom game's rules and steps in words.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{AccountLine, CustomRules, MatchRecord, Seating, StepFilter, text};

/// A longer match shows only so many of its first and last steps, and those in which something went wrong.
const STEPS_AT_EACH_END: usize = 12;
/// Characters that are shown of one value.
const MAX_SHOWN: usize = 100;

/// Each value within `rules`, by its dotted key.
pub(super) fn parameters(key: &str, rules: &Value) -> Vec<(String, String)> {
    match rules.as_object().filter(|_| variant(rules).is_none()) {
        Some(fields) => {
            let dot = if key.is_empty() { "" } else { "." };
            fields.iter().flat_map(|(name, value)| parameters(&format!("{key}{dot}{name}"), value)).collect()
        }
        None => vec![(key.into(), shown(rules))],
    }
}

pub(super) fn lines(
    rules: &CustomRules,
    seating: &Seating<'_>,
    record: &MatchRecord,
    is_shown: StepFilter<'_>,
) -> Vec<AccountLine> {
    let names: Vec<_> = seating.bots.iter().map(|bot| text::printable(&bot.name)).collect();
    // By step: its remarks, and whether one of them is about a fault or a violation.
    let mut steps = BTreeMap::<usize, (Vec<String>, bool)>::new();
    for (step, seat, call) in record.all_calls() {
        let (remarks, is_notable) = steps.entry(step).or_default();
        *is_notable |= call.answer.is_err();
        remarks.push(match call.answer {
            Ok(position) => {
                let command = record.seats[seat].commands.get(usize::from(position));
                let command = command.and_then(|command| serde_json::from_str(command).ok()).unwrap_or_default();
                format!("{} plays {}", names[seat], shown(&command))
            }
            Err(fault) => format!("{} faults ({fault})", names[seat]),
        });
    }
    for violation in &record.violations {
        let (remarks, is_notable) = steps.entry(violation.step as usize).or_default();
        *is_notable = true;
        let name = names.get(usize::from(violation.seat)).map_or("", String::as_str);
        remarks.push(format!("violation by {name}: {}", text::printable(&violation.why)));
    }

    let game = text::printable(&rules.game);
    let mut lines = vec![format!("{game}: {}", names.join(", ")).into(), String::new().into()];
    let middle = STEPS_AT_EACH_END..record.steps().saturating_sub(STEPS_AT_EACH_END);
    let all = steps.len();
    steps.retain(|step, (_, is_notable)| is_shown(*step) || *is_notable || !middle.contains(step));
    lines.extend(
        steps
            .iter()
            .map(|(&step, (remarks, _))| AccountLine::of_step(step, &format!("step {step}: {}", remarks.join("; ")))),
    );
    if steps.len() < all {
        let left_out = text::counted((all - steps.len()) as u64, "step is", "steps are");
        lines.push(format!("({left_out} left out; --steps shows all)").into());
    }
    lines
}

fn variant(value: &Value) -> Option<(&str, &Value)> {
    Some((value["tag"].as_str()?, value.get("val")?)).filter(|_| value.as_object().is_some_and(|it| it.len() == 2))
}

fn shown(value: &Value) -> String {
    text::shortened(&value_in_words(value), MAX_SHOWN)
}

/// A value of a game's WIT on one line: `{x 3, last move east}`.
pub fn value_in_words(value: &Value) -> String {
    let listed = |items: Vec<String>| items.join(", ");
    match (variant(value), value) {
        (Some((tag, Value::Null)), _) => tag.into(),
        (Some((tag, val)), _) => format!("{tag} {}", value_in_words(val)),
        (None, Value::String(text)) => text::printable(text),
        (None, Value::Array(items)) => format!("[{}]", listed(items.iter().map(value_in_words).collect())),
        (None, Value::Object(fields)) => {
            format!("{{{}}}", listed(fields.iter().map(|(key, it)| format!("{key} {}", value_in_words(it))).collect()))
        }
        (None, _) => value.to_string(),
    }
}
