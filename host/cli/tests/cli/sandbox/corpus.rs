//! The exact figures that a meter's name stands for.
//!
//! They are in `tests/fuel-corpus/<meter>.txt`. If one moves, replays that were made before no longer verify, so the
//! answer is a new `METER`, never a new figure. `BOUT_NEW_METER=1` writes the file of a meter that has none.

use std::{env, fs};

use bout_core::{Digest, Replay, Seat};
use bout_games::GAMES;
use bout_sandbox::{EARLIER_METERS, METER, SCRIPT_RUNTIME};
use serde_json::Value;

use super::{
    against_idle, bestiary, logged,
    wat_bot::{SAY, WatBot, arena, baseball},
};
use crate::support::{Scratch, checkout};

const FOLDER: &str = "host/cli/tests/fuel-corpus";

#[test]
fn no_figure_of_this_meter_has_moved() {
    let found = figures("");
    let path = checkout(FOLDER).join(format!("{METER}.txt"));
    if !path.exists() && env::var_os("BOUT_NEW_METER").is_some() {
        fs::write(&path, found.join("\n") + "\n").unwrap();
    }
    let recorded = fs::read_to_string(path).expect("a new meter needs its figures; run this with BOUT_NEW_METER=1");
    let moved: Vec<_> = recorded.lines().zip(&found).filter(|(recorded, found)| recorded != found).collect();
    assert!(moved.is_empty(), "these need a new METER, with the old one in EARLIER_METERS: {moved:#?}");
    assert_eq!(recorded.lines().count(), found.len());
}

#[test]
fn every_meter_that_was_ever_recorded_is_known() {
    for entry in fs::read_dir(checkout(FOLDER)).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if let Some(meter) = name.strip_suffix(".txt") {
            assert!(meter == METER || EARLIER_METERS.iter().any(|(earlier, _)| *earlier == meter), "{meter}");
        }
    }
}

pub fn figures(flags: &str) -> Vec<String> {
    let mut lines = vec![format!("script runtime: {}", Digest::of(SCRIPT_RUNTIME))];
    for (name, bot) in samples() {
        let replay = against_idle(&bot, &format!("--set tick_limit=2 {flags}"));
        lines.push(line(name, &replay) + &logged(&replay).iter().map(|text| format!(" {text:?}")).collect::<String>());
    }
    let scratch = Scratch::new();
    bestiary::save_all(&scratch);
    for (name, ..) in bestiary::all() {
        lines.push(line(name, &scratch.json(&format!("match {name}.wasm witness.wasm {} {flags}", bestiary::LIMITS))));
    }

    // The components were built from C for release 1.0, and stay as they are.
    arena().save(&scratch, "arena");
    baseball().save(&scratch, "baseball");
    for (name, foe) in
        [("compiled-arena.wasm", "arena"), ("compiled-baseball.wasm", "baseball"), ("script.js", "baseball")]
    {
        scratch.write(name, fs::read(checkout(FOLDER).join(name)).unwrap());
        let short = if foe == "arena" { "tick_limit=8" } else { "rounds=2" };
        lines.push(line(name, &scratch.json(&format!("match {name} {foe}.wasm --set {short} {flags}"))));
    }
    lines
}

fn line(name: &str, replay: &Value) -> String {
    let record = Replay::from_json(replay, GAMES).unwrap().record;
    let calls =
        record.calls(Seat::First).map(|call| call.fault().map_or(call.fuel.to_string(), |fault| fault.to_string()));
    format!("{name}: starts {:?}, calls [{}]", record.starts[0], calls.collect::<Vec<_>>().join(", "))
}

/// One bot for each way in which fuel is counted.
fn samples() -> Vec<(&'static str, WatBot)> {
    let parts = r#"(table 8 funcref) (elem (i32.const 0) $leaf $caller) (elem $e func $leaf $leaf) (data $d "passive")
        (func $leaf) (func $caller (call $leaf)) (func $tail (return_call $caller)) (global $g (mut i32)
            (i32.const 5))"#;
    let code = |code: &str| arena().with(parts).with(SAY).observe(code);
    let frame = |locals: usize| code("(call $f)").with(format!("(func $f (local {}))", "i32 ".repeat(locals)));
    let keeping = |sets: usize| {
        code("(call $f)").with(format!("(func $f (local v128) {})", "(local.set 0 (local.get 0))".repeat(sets)))
    };
    let depth = "(func $down (local i64 i64) (if (i32.ge_u (global.get $g) (i32.const 124995))
        (then (call $say (i64.extend_i32_u (global.get $g)))))
        (global.set $g (i32.add (global.get $g) (i32.const 1))) (call $down))";
    vec![
        ("nothing", arena()),
        ("free instructions", code("nop (block (loop)) (drop (i32.const 0)) (return (i32.const 0))")),
        (
            "branches",
            code(
                "(block (block (br_table 0 1 (local.get 0))) (if (local.get 0) (then nop)
            (else (br 1))) (br_if 0 (i32.const 1)))",
            ),
        ),
        (
            "a loop",
            code(
                "(loop (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1)))
            (i32.const 1000))))",
            ),
        ),
        (
            "integers",
            code(
                "(local.set $wide (i64.rem_s (i64.mul (i64.extend8_s (i64.const 200))
            (i64.popcnt (i64.const 7))) (select (i64.const 5) (i64.const 9) (local.get 0))))",
            ),
        ),
        (
            "floats",
            code(
                "(local.set $i (i32.trunc_sat_f32_s (f32.demote_f64 (f64.sqrt (f64.div (f64.const 9)
            (local.get $real))))))",
            ),
        ),
        (
            "vectors",
            code(
                "(v128.store (i32.const 16) (i8x16.swizzle (f32x4.sqrt (v128.load (i32.const 16)))
            (i32x4.splat (local.get 0))))",
            ),
        ),
        ("memory", code("(i64.store16 (i32.const 8) (i64.load32_s (memory.size))) (global.set $g (global.get $g))")),
        (
            "calls",
            code(
                "(call $leaf) (call $caller) (call $tail) (call_indirect (i32.const 0))
            (call_indirect (i32.const 1))",
            ),
        ),
        (
            "growth",
            code(
                "(drop (memory.grow (i32.const 0))) (drop (memory.grow (global.get $g)))
            (drop (memory.grow (i32.const 5000)))",
            ),
        ),
        (
            "bulk memory, constant",
            code(
                "(memory.fill (i32.const 8) (i32.const 1) (i32.const 999))
            (memory.copy (i32.const 8) (i32.const 99) (i32.const 16))",
            ),
        ),
        (
            "bulk memory, variable",
            code(
                "(memory.copy (i32.const 8) (i32.const 99) (global.get $g))
            (memory.init $d (i32.const 8) (i32.const 0) (i32.eqz (local.get 0))) (data.drop $d)",
            ),
        ),
        (
            "tables",
            code(
                "(table.set (i32.const 2) (table.get (i32.const 0))) (drop (table.grow (ref.func $leaf)
            (table.size))) (drop (ref.is_null (ref.null func)))",
            ),
        ),
        (
            "bulk tables",
            code(
                "(table.fill (i32.const 3) (ref.null func) (global.get $g))
            (table.copy (i32.const 2) (i32.const 0) (i32.const 3)) (table.init $e (i32.const 0) (i32.const 0)
            (i32.eqz (local.get 0))) (elem.drop $e)",
            ),
        ),
        ("a frame of 131", frame(131)),
        ("a frame of 132", frame(132)),
        ("a leaf of 996", frame(996)),
        ("a leaf of 997", frame(997)),
        ("a leaf that keeps 64,048 bytes", keeping(4003)),
        ("a leaf that keeps 64,064 bytes", keeping(4004)),
        ("the stack's depth", code("(call $down)").with(depth)),
        (
            "start function, realloc and post-return",
            code("").with("(start $caller)").realloc("(call $leaf)").post_return("(call $caller)"),
        ),
        (
            "limits",
            code(
                "(call $host.budget (i32.const 64)) (call $say (i64.load (i32.const 72)))
            (call $say (call $host.fuel-left))",
            ),
        ),
        (
            "clocks",
            code(
                "(call $say (call $monotonic-clock.now)) (call $wall-clock.now (i32.const 64))
            (call $say (i64.load (i32.const 64))) (call $say (call $monotonic-clock.resolution))",
            ),
        ),
        (
            "sleep",
            code(
                "(i32.store (i32.const 64) (call $monotonic-clock.subscribe-duration (i64.const 777)))
            (call $poll.poll (i32.const 64) (i32.const 1) (i32.const 72))
            (call $poll.drop-pollable (i32.load (i32.const 64))) (call $say (call $monotonic-clock.now))",
            ),
        ),
        (
            "random numbers",
            code(
                "(call $random.get-random-bytes (i64.const 13) (i32.const 64))
            (call $say (i64.load (i32.load (i32.const 64)))) (call $say (call $insecure.get-insecure-random-u64))",
            ),
        ),
        (
            "streams",
            code(
                "(call $streams.output-stream.check-write (local.tee $i (call $stdout.get-stdout))
            (i32.const 64)) (call $say (i64.load (i32.const 72)))
            (call $streams.output-stream.write (local.get $i) (i32.const 55) (i32.const 5) (i32.const 64))
                (call $say (i64.extend_i32_u (local.get $i)))",
            ),
        ),
    ]
}
