//! `--param`: parameters reach the bot in every command, and are recorded and verified.

use std::fs::File;

use serde_json::json;

use crate::support::{Ran, Scratch, checkout, standing};

/// With `patience` above the tick limit it never moves.
const PATIENT: &str = r#"
    import { arena, param } from "bout";
    const patience = param("patience", 0);
    let grid;
    export function start(setup) { grid = new arena.Grid(setup.walls); }
    export function observe({ tick, me, foe }) {
        if (tick < patience) return "wait";
        const atFoe = arena.directionTo(me, foe);
        return atFoe ? (me.energy >= 2 ? arena.strike(atFoe) : "wait") : arena.move(grid.stepToward(me, foe));
    }
"#;

fn with_a_bot() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("mine.js", PATIENT);
    scratch
}

#[test]
fn a_replay_records_them_and_verifies_only_with_them() {
    let scratch = with_a_bot();
    let plain = scratch.json("match mine.js random");
    let replay = scratch.json("match mine.js random --param mine.patience=3 --out match.json");
    assert_eq!((&replay["bots"][0]["params"], &replay["format"]), (&json!({ "patience": "3" }), &json!(2)));
    assert_eq!((&replay["seed"], &replay["bots"][0]["sha256"]), (&plain["seed"], &plain["bots"][0]["sha256"]));
    assert!(replay["ticks"][2]["asked"][0] == "wait" && plain["ticks"][2]["asked"][0] != "wait");
    scratch.run("verify match.json --bot mine.js").exits(0);
    scratch.run("match mine.js random --param mine.é\"=\\😀\u{7f} --out odd.json").exits(0);
    for file in ["match.json", "odd.json"] {
        let mut by_the_manual = scratch.program("python3");
        by_the_manual.arg(checkout("scripts/hash-replay.py")).stdin(File::open(scratch.path(file)).unwrap());
        Ran::of(&mut by_the_manual).exits(0).says("1/1 replays");
    }

    for forged in [r#""patience":"4""#, r#""patience":"3","more":"""#] {
        scratch.write("forged.json", scratch.read("match.json").replace(r#""patience":"3""#, forged));
        scratch.run("verify forged.json --rules-only").exits(1).says("meter_hash");
    }
}

#[test]
fn a_league_keeps_them_through_shards_a_merge_and_a_resume() {
    let scratch = with_a_bot();
    scratch.write("league.toml", "bots = ['a=mine.js', 'b.1=mine.js']\nper_pair = 4\n[param.'b.1']\npatience = 999\n");
    let league = scratch.json("league league.toml --out whole");
    assert_eq!(standing(&league, "a")["won"], 4);
    let by_flags = scratch.json("league --bot a=mine.js --bot b.1=mine.js --per-pair 4 --param b.1.patience=999");
    assert_eq!(by_flags["hash"], league["hash"]);
    for shard in [1, 2] {
        scratch.run(&format!("league --from whole --shard {shard}/2 --out part-{shard}")).exits(0);
    }
    assert_eq!(scratch.json("merge part-1 part-2 --out merged")["hash"], league["hash"]);
    scratch.run("league --resume --out whole --bot rusher").exits(0);
    scratch.run("verify whole").exits(0);
    scratch.run("league --resume --out whole --param b.1.patience=1").exits(2).says("has patience=999, not patience=1");

    for forgery in
        ["UPDATE params SET params = '{\"patience\":\"998\"}'", "DELETE FROM params", "UPDATE params SET bot = 'x'"]
    {
        scratch.copy_from(&scratch.path("merged"), "forged");
        scratch.sql("forged/league.db", forgery);
        scratch.run("verify forged --rules-only").exits(1);
    }
}

#[test]
fn every_command_that_plays_hands_them_over() {
    let scratch = with_a_bot();
    assert_eq!(scratch.json("compare a=mine.js b=mine.js --param b.patience=999")["verdict"], "stronger");
    assert_eq!(scratch.json("check mine.js --param mine.patience=999")["won"], 0);
    let profiled = scratch.json("profile mine.js --against rusher --param mine.patience=2");
    assert_eq!(profiled["meter_hash"], scratch.json("match mine.js rusher --param mine.patience=2")["meter_hash"]);
    scratch.run("serve --data club --param mine.patience=1").exits(2).says("--param");
}

#[test]
fn a_key_that_is_never_read_gets_one_warning() {
    let scratch = with_a_bot();
    scratch.write("classic.js", "export default () => ({ cmd: 'wait' });");
    for line in ["match mine.js rusher", "league --bot mine.js --bot rusher", "check mine.js", "compare mine.js rusher"]
    {
        let ran = scratch.run(&format!("{line} --param mine.patience=1 --param mine.pateince=2")).exits(0);
        let warnings: Vec<_> = ran.stderr.lines().filter(|line| line.contains("never read")).collect();
        assert_eq!(warnings, [r#"warning: mine never read the parameter "pateince": it read patience"#], "{line}");
    }
    scratch.run("match classic.js rusher --param classic.x=1").exits(0).says("a classic script can't read any");
    scratch.run("match mine.js rusher --param rusher.x=1").exits(0).says("rusher never read");
}

#[test]
fn mistakes_are_explained() {
    let scratch = with_a_bot();
    for (param, says) in [
        ("patience=1".into(), "write mine.patience"),
        ("mien.patience=1".into(), "did you mean mine?"),
        ("mine.=1".into(), "is not a parameter's key"),
        ("mine.patience".into(), "write KEY=VALUE"),
        (format!("mine.data={}", "x".repeat(40_000)), "over 32KiB"),
    ] as [(String, &str); 5]
    {
        scratch.run_args(&["match", "mine.js", "rusher", "--param", &param]).exits(2).says(says);
    }
    scratch.run("match mine.js rusher --param mine.patience=soon").exits(0).says("\"patience\" is \"soon\"");
}
