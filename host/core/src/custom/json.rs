//! A custom game's replay as JSON, and back.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    CustomRules, Equipment, Fault, Fuel, MAX_CUSTOM_STEPS, MatchOutcome, MatchRecord, Recorder, ReplayError, Seating,
    replay::{altered, bots_json, field},
};

pub(super) fn write(rules: &CustomRules, seating: &Seating<'_>, record: &MatchRecord) -> Value {
    let seats = record.seats.len();
    let parse = |command: &String| serde_json::from_str(command).unwrap_or_default();
    let commands: Vec<Vec<Value>> = record.seats.iter().map(|seat| seat.commands.iter().map(parse).collect()).collect();
    let (nulls, zeros) = (vec![Value::Null; seats], vec![0; seats]);
    let empty = json!({ "asked": vec![false; seats], "commands": nulls, "fuel": zeros, "faults": nulls });
    let mut steps = vec![empty; record.steps()];
    for (step, seat, call) in record.all_calls() {
        let command = call.answer.ok().and_then(|position| commands[seat].get(usize::from(position)));
        steps[step]["asked"][seat] = true.into();
        steps[step]["commands"][seat] = json!(command);
        steps[step]["fuel"][seat] = call.fuel.into();
        steps[step]["faults"][seat] = json!(call.fault());
    }
    for of_step in record.violations.chunk_by(|a, b| a.step == b.step) {
        if let Some(step) = steps.get_mut(of_step[0].step as usize) {
            step["violations"] = of_step.iter().map(|it| json!({ "seat": it.seat, "why": it.why })).collect();
        }
    }
    let mut json = json!({
        "format": 2,
        "game": rules.game,
        "game_sha256": rules.sha256,
        "seed": seating.seed,
        "hash": record.hash,
        "meter_hash": record.meter_hash,
        "meter": Equipment::meter_name(&seating.meter),
        "rules": rules.rules,
        "bots": bots_json(seating, record.seats.iter().map(|seat| &seat.starts)),
    });
    json["steps"] = steps.into();
    json["outcome"] = json!(record.outcome);
    json
}

#[derive(Deserialize)]
struct Step {
    asked: Vec<bool>,
    commands: Vec<Value>,
    fuel: Vec<Fuel>,
    faults: Vec<Option<Fault>>,
    #[serde(default)]
    violations: Vec<StepViolation>,
}

#[derive(Deserialize)]
struct StepViolation {
    seat: usize,
    why: String,
}

/// Takes the JSON at its word, as long as every list has an item for each seat.
pub(crate) fn read(
    json: &Value,
    rules: &CustomRules,
    seating: &Seating<'_>,
    starts: Vec<Vec<Fuel>>,
) -> Result<MatchRecord, ReplayError> {
    let seats = starts.len();
    let steps = json["steps"].as_array().filter(|steps| steps.len() <= MAX_CUSTOM_STEPS as usize);
    let steps = steps.ok_or_else(|| altered("steps", format!("it is not a list of up to {MAX_CUSTOM_STEPS} steps")))?;
    let mut recorder = Recorder::new(seats);
    for (number, step) in steps.iter().enumerate() {
        let at = || format!("step {number}");
        let Step { asked, commands, fuel, faults, violations } =
            Step::deserialize(step).map_err(|error| altered(&at(), error))?;
        let lengths = [asked.len(), commands.len(), fuel.len(), faults.len()];
        if lengths != [seats; 4] || violations.iter().any(|violation| violation.seat >= seats) {
            return Err(altered(&at(), format!("it is not a step of {seats} seats")));
        }
        let commands: Vec<String> = commands.iter().map(Value::to_string).collect();
        let call = |seat: usize| (seat, faults[seat].map_or(Ok(&*commands[seat]), Err), fuel[seat]);
        recorder
            .step((0..seats).filter(|&seat| asked[seat]).map(call), violations.iter().map(|it| (it.seat, &*it.why)));
    }
    let outcome: MatchOutcome = field(json, "outcome")?;
    if !outcome.fits(seats) {
        return Err(altered("outcome", format!("it is not an outcome of {seats} seats")));
    }
    let record = recorder.finish(rules, seating, starts, outcome);
    Ok(MatchRecord { hash: field(json, "hash")?, meter_hash: field(json, "meter_hash")?, ..record })
}
