//! The `fuel` and `faults` pairs that every step of a replay's JSON has, whatever the game.

use bout_core::{Call, Fault, Lineup, text};
use serde::Deserialize;
use serde_json::{Value, json};

/// `step` with the cost of its calls added.
pub fn with_cost(mut step: Value, calls: &[Call; 2]) -> Value {
    step["fuel"] = json!(calls.map(|call| call.fuel));
    step["faults"] = json!(calls.map(|call| call.fault()));
    step
}

/// The calls of one step. What can't be read becomes a call that is written otherwise, so a comparison finds it.
pub fn read(step: &Value, packed: impl Fn(usize) -> Option<u16>) -> [Call; 2] {
    [0, 1].map(|seat| Call {
        answer: match Fault::deserialize(&step["faults"][seat]) {
            Ok(fault) => Err(fault),
            Err(_) => packed(seat).ok_or(Fault::BadAnswer),
        },
        fuel: step["fuel"][seat].as_u64().unwrap_or(0),
    })
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// The names that an account for the terminal uses.
pub fn names(lineup: Lineup<'_>) -> [String; 2] {
    lineup.bots.map(|bot| text::printable(&bot.name))
}

/// "rusher faults (crash)", for each seat that did.
pub fn fault_remarks(names: &[String; 2], calls: &[Call; 2]) -> Vec<String> {
    names.iter().zip(calls).filter_map(|(name, call)| Some(format!("{name} faults ({})", call.fault()?))).collect()
}
