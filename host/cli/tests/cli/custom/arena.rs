//! The arena as a custom game, in tests/games/arena, against the built-in one.

use std::{collections::BTreeSet, fs};

use bout_core::{Digest, seed};
use serde_json::{Value, json};

use crate::support::{Scratch, checkout, items};

const HOUSE_BOTS: [&str; 5] = ["cadence", "random", "rusher", "sniper", "trapper"];

/// No house bot asks for more than its energy pays for, and this one does.
const RECKLESS: &str = r#"
    import { arena } from "bout";
    export const observe = () => arena.COMMANDS[Math.floor(Math.random() * arena.COMMANDS.length)];
"#;

/// 200 matches among the house bots, and 100 with the reckless one. The sniper has so little fuel that it faults.
fn replays(scratch: &Scratch, game: &str, out: &str) -> Vec<Value> {
    let bots = HOUSE_BOTS.map(|name| format!("--bot {name}.wasm")).join(" ");
    let limits = "--limit sniper.fuel=600 --limit sniper.bank=5k";
    scratch.json(&format!("league --game {game} {bots} --bot reckless.js {limits} --per-pair 20 --out {out}"));
    items(&scratch.json(&format!("export {out}"))).to_vec()
}

/// A custom game's command as a replay of the built-in arena writes it: "guard", or "move:N".
fn spelled(command: &Value) -> Value {
    match command["val"].as_str() {
        Some(direction) => json!(format!("{}:{}", command["tag"].as_str().unwrap(), direction[..1].to_uppercase())),
        None => command["tag"].clone(),
    }
}

fn assert_same_match(number: usize, built_in: &Value, custom: &Value) {
    assert_eq!(custom["seed"], built_in["seed"], "match {number}");
    let ticks = items(&built_in["ticks"]);
    let steps = items(&custom["steps"]);
    let mut violations = [0; 2];
    for (at, (tick, step)) in ticks.iter().zip(steps).enumerate() {
        let place = format!("match {number}, tick {at}");
        let commands: Value = items(&step["commands"]).iter().map(spelled).collect();
        assert_eq!(commands, tick["asked"], "{place}");
        assert_eq!(step["faults"], tick["faults"], "{place}");
        for (seat, count) in violations.iter_mut().enumerate() {
            let refused = step["violations"].as_array().is_some_and(|all| all.iter().any(|it| it["seat"] == seat));
            *count += u64::from(refused || !step["faults"][seat].is_null());
            assert_eq!(tick["fighters"][seat]["violations"], *count, "{place}");
        }
    }
    assert_eq!(steps.len(), ticks.len(), "match {number}");
    for key in ["winner", "reason"] {
        assert_eq!(custom["outcome"][key], built_in["outcome"][key], "match {number}");
    }
}

#[test]
fn the_arena_as_a_custom_game_gives_the_same_commands_and_outcomes() {
    let scratch = Scratch::new();
    for name in HOUSE_BOTS {
        scratch.write(&format!("{name}.wasm"), fs::read(checkout(&format!("bots/built/arena/{name}.wasm"))).unwrap());
    }
    scratch.write("reckless.js", RECKLESS);
    let built_in = replays(&scratch, "arena", "built-in");

    // A referee is given only eight bytes of the board's seed, so this one is built with a table of the whole seeds.
    let match_seeds = built_in.iter().map(|replay| replay["seed"].as_str().unwrap().parse::<Digest>().unwrap());
    let board_seeds: BTreeSet<_> = match_seeds.map(|match_seed| seed::of_board(match_seed).0).collect();
    scratch.copy_from(&checkout("host/cli/tests/games/arena"), "rewritten");
    scratch.write("rewritten/referee/src/board-seeds.bin", Vec::from_iter(board_seeds).concat());
    let custom = replays(&scratch, "./rewritten", "custom");

    assert_eq!([built_in.len(), custom.len()], [300, 300]);
    for (number, (built_in, custom)) in built_in.iter().zip(&custom).enumerate() {
        assert_same_match(number, built_in, custom);
    }
    let reasons: BTreeSet<_> = custom.iter().map(|replay| replay["outcome"]["reason"].as_str().unwrap()).collect();
    assert_eq!(reasons, BTreeSet::from(["double-ko", "forfeit", "ko", "tick-limit"]));
    assert!(custom.iter().flat_map(|replay| items(&replay["steps"])).any(|step| step["violations"].is_array()));
}
