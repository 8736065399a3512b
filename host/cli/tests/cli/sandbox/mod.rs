//! The sandbox against bots that misbehave, and its promise that nothing but a match's inputs decides it.

mod bestiary;
mod wat_bot;

mod allowance;
mod corpus;
#[cfg(unix)]
mod costs;
mod documented;
mod faults;
mod fuzz;
mod paths;
mod refusals;
#[cfg(target_os = "linux")]
mod scarcity;
mod stack;
mod variants;
mod wasi;

use serde_json::Value;

use self::wat_bot::WatBot;
use crate::support::{Scratch, items};

/// A match of a bot, in seat 0, against one that does nothing. The replay has its `logs`.
#[track_caller]
fn against_idle(bot: &WatBot, flags: &str) -> Value {
    let scratch = Scratch::new();
    bot.save(&scratch, "bot");
    bot.idle_foe().save(&scratch, "idle");
    scratch.json(&format!("match bot.wasm idle.wasm --logs {flags}"))
}

/// One seat's figure from each tick of an arena replay.
fn each_tick(replay: &Value, key: &str, seat: usize) -> Vec<Value> {
    items(&replay["ticks"]).iter().map(|tick| tick[key][seat].clone()).collect()
}

/// The fuel of a bot's first call, which must not fault.
#[track_caller]
fn first_fuel(bot: &WatBot) -> u64 {
    let replay = against_idle(bot, "--set tick_limit=1");
    assert!(replay["ticks"][0]["faults"][0].is_null(), "{}", replay["logs"]);
    replay["ticks"][0]["fuel"][0].as_u64().unwrap()
}

/// What the bot in seat 0 logged, by step.
fn logged(replay: &Value) -> Vec<&str> {
    items(&replay["logs"][0]).iter().map(|entry| entry["text"].as_str().unwrap()).collect()
}
