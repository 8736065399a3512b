//! `verify` catches any one change, says where it is, and never passes what it could not check.

use std::fs;

use bout_core::Replay;
use bout_games::GAMES;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Scratch, checkout, items};

/// Twelve matches: rusher and sniper, rusher and turtle, sniper and turtle.
fn league_after(sql: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.json("league --bot rusher --bot sniper --bot turtle --per-pair 4 --out league");
    Connection::open(scratch.path("league/league.db")).unwrap().execute_batch(sql).unwrap();
    scratch
}

fn first_difference(scratch: &Scratch, line: &str) -> Value {
    scratch.run(&format!("{line} --json")).exits(1).json()["differences"][0].clone()
}

#[test]
fn any_change_to_a_league_is_found_with_or_without_the_bots() {
    const SIXTH: &str = "WHERE low = 1 AND high = 3 AND number = 2";
    let copy = |number| {
        format!(
            "CREATE TEMP TABLE copy AS SELECT * FROM matches {SIXTH}; UPDATE copy SET number = {number};
             INSERT OR REPLACE INTO matches SELECT * FROM copy"
        )
    };
    let cases = [
        (format!("UPDATE matches SET winner = coalesce(1 - winner, 0) {SIXTH}"), json!(6), "outcome"),
        (format!("UPDATE matches SET reason = 'forfeit' {SIXTH}"), json!(6), "outcome"),
        (format!("UPDATE matches SET violations_1 = 1 {SIXTH}"), json!(6), "outcome"),
        (format!("UPDATE matches SET hash = zeroblob(32) {SIXTH}"), json!(6), "hash"),
        (format!("UPDATE matches SET meter_hash = zeroblob(32) {SIXTH}"), json!(6), "meter_hash"),
        (format!("UPDATE matches SET calls = x'00' {SIXTH}"), json!(6), "calls"),
        (format!("UPDATE matches SET winner = 7 {SIXTH}"), json!(null), "league.db"),
        (format!("DELETE FROM matches {SIXTH}"), json!(6), "schedule"),
        (copy(4), json!(null), "schedule"),
        (copy(3), json!(7), ""),
        ("UPDATE bots SET name = 'turtl' WHERE name = 'turtle'".into(), json!(4), ""),
        ("UPDATE bots SET salt = 'x' WHERE name = 'turtle'".into(), json!(4), ""),
        ("UPDATE bots SET limits = json_set(limits, '$.bank', 5) WHERE name = 'turtle'".into(), json!(4), "meter_hash"),
        ("UPDATE bots SET sha256 = hex(zeroblob(32)) WHERE name = 'turtle'".into(), json!(4), "meter_hash"),
        ("DELETE FROM matches WHERE high = 3; DELETE FROM bots WHERE id = 3".into(), json!(null), "standings"),
        ("DELETE FROM matches WHERE number > 1; UPDATE league SET per_pair = 2".into(), json!(null), "standings"),
        ("UPDATE league SET seed = '1'".into(), json!(0), ""),
        ("UPDATE league SET rules = json_set(rules, '$.tick_limit', 201)".into(), json!(0), "hash"),
        ("UPDATE league SET rules = json_set(rules, '$.size', 0)".into(), json!(null), "league.db"),
        ("UPDATE league SET limits = json_set(limits, '$.fuel', 5)".into(), json!(null), "limits"),
        ("UPDATE league SET seal = json_set(seal, '$.standings.sniper[0]', 99)".into(), json!(null), "standings"),
        ("UPDATE league SET seal = json_set(seal, '$.hash', hex(zeroblob(32)))".into(), json!(null), "hash"),
        ("UPDATE league SET seal = NULL".into(), json!(null), "seal"),
        ("CREATE VIEW more AS SELECT 1".into(), json!(null), "league.db"),
    ];
    for (sql, index, at) in cases {
        let scratch = league_after(&format!("PRAGMA foreign_keys = OFF; {sql}"));
        for line in ["verify league", "verify league --rules-only"] {
            let found = first_difference(&scratch, line);
            assert!(found["match"] == index && (at.is_empty() || found["at"] == at), "{sql}, {line}: {found}");
        }
    }
}

#[test]
fn a_change_to_any_byte_of_the_commands_and_fuel_is_found() {
    let scratch = league_after("");
    let db = Connection::open(scratch.path("league/league.db")).unwrap();
    let first = "WHERE low = 1 AND high = 2 AND number = 0";
    let calls: Vec<u8> = db.query_row(&format!("SELECT calls FROM matches {first}"), [], |row| row.get(0)).unwrap();
    let mut places = Vec::new();
    for position in 0..calls.len().min(24) {
        let mut changed = calls.clone();
        changed[position] ^= 1;
        db.execute(&format!("UPDATE matches SET calls = ? {first}"), [changed]).unwrap();
        let found = first_difference(&scratch, "verify league");
        assert_eq!(found["match"], 0);
        places.push(format!("{}: {}", found["at"].as_str().unwrap(), found["what"].as_str().unwrap()));
    }
    for place in ["bots: bots[0].starts[0] is", "tick 0: asked[0] is", "tick 0: fuel[0] is"] {
        assert!(places.iter().any(|found| found.starts_with(place)), "{place} in {places:#?}");
    }
}

#[test]
fn a_changed_bot_is_a_difference_and_a_missing_one_cannot_be_checked() {
    let scratch = league_after("");
    let digest = scratch.json("show league --match 0")["bots"][0]["sha256"].clone();
    let file = scratch.path(&format!("league/bots/{}.wasm", digest.as_str().unwrap()));
    fs::copy(checkout("bots/built/arena/trapper.wasm"), &file).unwrap();
    scratch.run("verify league").exits(1).says("the bot \"rusher\" was changed");
    fs::remove_file(&file).unwrap();
    scratch.run("verify league").exits(2).says("the bot \"rusher\" is needed");
    assert_eq!(scratch.json("verify league --rules-only")["meter_checked"], false);
    assert_eq!(scratch.json("verify league --bot rusher")["meter_checked"], true);
}

#[test]
fn an_unknown_meter_cannot_be_checked() {
    league_after("UPDATE league SET meter = 'bout-99'").run("verify league").exits(2).says("bout-99");
}

#[test]
fn a_sample_still_checks_every_match_by_the_rules() {
    let scratch = league_after("");
    let verdict = scratch.json("verify league --sample 5");
    assert_eq!([&verdict["checked"], &verdict["identical"], &verdict["matches"]], [5, 5, 12]);
    assert_eq!(scratch.json("verify league --sample 500")["checked"], 12);
    let verdict =
        league_after("UPDATE matches SET violations_0 = 9").run("verify league --sample 1 --json").exits(1).json();
    assert_eq!(items(&verdict["differences"]).len(), 12);
}

#[test]
fn a_change_to_a_lone_replay_is_named_by_its_place_and_field() {
    let scratch = Scratch::new();
    let arena = scratch.json("match rusher sniper --out arena.json");
    assert_eq!(serde_json::from_str::<Value>(&scratch.read("arena.json")).unwrap(), arena);
    assert_eq!(scratch.json("show arena.json"), arena);
    let baseball = scratch.json("match level1 filter-low");
    for (replay, pointer, value, at, field) in [
        (&arena, "/ticks/3/asked/1", json!("guard"), "tick 3", "asked[1]"),
        (&arena, "/ticks/4/fuel/0", json!(1), "tick 4", "fuel[0]"),
        (&arena, "/ticks/5/fighters/0/hp", json!(9), "tick 5", "fighters[0].hp"),
        (&arena, "/bots/0/name", json!("other"), "hash", "hash"),
        (&arena, "/bots/0/sha256", json!("0".repeat(64)), "meter_hash", "meter_hash"),
        (&arena, "/outcome/reason", json!("forfeit"), "outcome", "outcome.reason"),
        (&baseball, "/rounds/2/turns/0/scores/1/0", json!(9), "round 2, turn 0", "scores[1][0]"),
        (&baseball, "/closing/fuel/1", json!(1), "closing", "closing.fuel[1]"),
    ] {
        let mut forged = replay.clone();
        *forged.pointer_mut(pointer).unwrap() = value;
        scratch.write("forged.json", forged.to_string());
        let found = first_difference(&scratch, "verify forged.json");
        assert!(found["at"] == at && found["what"].as_str().unwrap().starts_with(field), "{pointer}: {found}");
        scratch.run("verify forged.json --rules-only").exits(1);
    }
}

#[test]
fn a_forgery_with_the_right_hashes_passes_the_rules_but_not_the_bots() {
    let scratch = Scratch::new();
    let mut replay = Replay::from_json(&scratch.json("match rusher sniper"), GAMES).unwrap();
    replay.record.steps[2][1].fuel -= 1;
    replay.record = replay.referee.follow(replay.lineup(), &replay.record).unwrap();
    scratch.write("forged.json", replay.json().to_string());
    scratch.run("verify forged.json --rules-only").exits(0);
    assert_eq!(first_difference(&scratch, "verify forged.json")["at"], "tick 2");
}

#[test]
fn a_lone_replays_bots_are_found_by_digest() {
    let scratch = Scratch::new();
    let bytes = [fs::read(checkout("bots/built/arena/sniper.wasm")).unwrap(), b"\0\x02\x01x".to_vec()].concat();
    scratch.write("mine.wasm", &bytes);
    scratch.write("renamed.wasm", &bytes);
    let replay = scratch.json("match mine.wasm rusher --logs");
    scratch.write("saved.json", format!("\u{feff}{replay:#}").replace('\n', "\r\n"));
    scratch.run("verify saved.json").exits(2).says("the bot \"mine\"").says("--bot");
    scratch.run("verify saved.json --bot renamed.wasm").exits(0).says("1/1");
    scratch.write("cut.json", &replay.to_string()[..100]);
    scratch.run("verify cut.json").exits(2).says("cut off");
}
