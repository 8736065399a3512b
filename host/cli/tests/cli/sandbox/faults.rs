//! What is recorded of a bot that misbehaves, and that nobody else pays for it.

use std::{env, fs, path::Path};

use serde_json::{Value, json};

use super::{
    against_idle,
    bestiary::{self, BANK, FUEL, Fate, LIMITS, START_FUEL, TICKS},
    each_tick, logged,
    wat_bot::{FOREVER, SAY, WatBot, arena, baseball},
};
use crate::support::{Scratch, items, standing};

#[test]
fn each_misbehaving_bot_gets_its_result_and_its_foe_is_untouched() {
    let scratch = Scratch::new();
    bestiary::save_all(&scratch);
    arena().save(&scratch, "idle");
    // Under one name, every bot gives the witness the same seed.
    let play = |name: &str| scratch.json(&format!("match bot={name}.wasm witness.wasm --logs {LIMITS}"));
    let foes_part = |replay: &Value| {
        let [asked, fuel, faults] = ["asked", "fuel", "faults"].map(|key| each_tick(replay, key, 1)[..3].to_vec());
        json!([replay["bots"][1], asked, fuel, faults])
    };
    let undisturbed = foes_part(&play("idle"));

    let mut wrong = Vec::new();
    for (name, _, fate) in bestiary::all() {
        let replay = play(name);
        let found = json!([each_tick(&replay, "faults", 0), each_tick(&replay, "asked", 0), replay["outcome"]]);
        let (fuel, starts) = (json!(each_tick(&replay, "fuel", 0)), &replay["bots"][0]["starts"]);
        let told = replay["logs"][0][0]["fault"]["message"].as_str().unwrap_or_default();
        let forfeit = |kind| json!([[kind, kind, kind], [null, null, null], { "winner": 1, "reason": "forfeit" }]);
        let as_fated = match fate {
            Fate::NeverStarts(kind, words) => {
                found == forfeit(kind)
                    && told.contains(words)
                    && fuel == json!([0, 0, 0])
                    && *starts == json!(vec![START_FUEL; 3])
            }
            Fate::NeverAnswers(kind, words) => {
                found == forfeit(kind)
                    && told.contains(words)
                    && fuel == json!([FUEL + BANK, FUEL, FUEL])
                    && items(starts).len() == 3
            }
            Fate::Contained => found[1] == json!(vec!["wait"; TICKS]) && items(starts).len() == 1,
        };
        if !as_fated {
            wrong.push(format!("{name}: {found}, fuel {fuel}, starts {starts}, told {told:?}"));
        }
        assert_eq!(foes_part(&replay), undisturbed, "{name}");
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_league_of_them_all_ends_and_verifies() {
    let scratch = Scratch::new();
    let names = bestiary::save_all(&scratch);
    let bots: String = names.iter().map(|name| format!("--bot {name}.wasm ")).collect();
    let league = scratch.json(&format!("league --bot witness.wasm {bots} --per-pair 1 --out all {LIMITS}"));
    let matches = names.len() * (names.len() + 1) / 2;
    assert_eq!(league["matches"], matches);
    let witness = standing(&league, "witness");
    assert_eq!(witness["lost"], 0);
    assert_eq!(scratch.json("verify all")["identical"], matches);
}

/// `scripts/verify-aarch64` plays them.
#[test]
#[ignore = "writes the bots into the folder that BOUT_BESTIARY names"]
fn write_the_bestiary() {
    let folder = env::var("BOUT_BESTIARY").unwrap();
    let folder = Path::new(&folder);
    fs::create_dir_all(folder).unwrap();
    let beasts = bestiary::all().into_iter().map(|(name, bot, _)| (name, bot));
    for (name, bot) in beasts.chain([("witness", bestiary::witness())]) {
        fs::write(folder.join(format!("{name}.wasm")), bot.component()).unwrap();
    }
    fs::write(folder.join("flags"), LIMITS).unwrap();
}

#[test]
fn a_fault_names_its_functions_and_keeps_the_last_words() {
    let bot = arena()
        .with(r#"(data (i32.const 64) "last words") (func $inner unreachable) (func $outer (call $inner))"#)
        .observe(
            "(loop (call $host.log (i32.const 100) (i32.const 60000))
                (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 50))))
            (call $host.log (i32.const 64) (i32.const 10)) (call $outer)",
        );
    let replay = against_idle(&bot, "--limit bot.faults=100");
    assert_eq!(replay["logs"][0][0]["fault"]["backtrace"], json!(["inner", "outer", "observe"]));
    let texts = logged(&replay);
    assert_eq!(texts.len(), 100);
    assert!(texts.iter().all(|text| text.ends_with("last words")));
    // It wrote 300 MB.
    assert!(texts.concat().len() < 512 << 10);
}

#[test]
fn a_restart_forgets_everything_and_gets_a_new_seed() {
    let bot =
        arena().with(SAY).with("(global $calls (mut i64) (i64.const 0))").start("(call $say (local.get 0))").observe(
            "(global.set $calls (i64.add (global.get $calls) (i64.const 1)))
        (i64.store (i32.const 70000) (i64.add (i64.load (i32.const 70000)) (i64.const 10)))
        (call $say (i64.add (global.get $calls) (i64.load (i32.const 70000))))
        (if (i32.eq (local.get 0) (i32.const 1)) (then unreachable))",
        );
    let replay = against_idle(&bot, "--set tick_limit=4");
    let first_seed = u64::from_str_radix(replay["bots"][0]["seed"].as_str().unwrap(), 16).unwrap();
    let next_seed = bout_core::seed::of_start(first_seed, 1);
    assert_eq!(logged(&replay), [&format!("{first_seed}\n11"), "22", &format!("{next_seed}\n11"), "22"]);
}

/// Runs `code` when asked this (0 a secret, 1 a guess, 2 nothing) in this round.
fn in_baseball(ask: u32, round: u32, code: &str) -> WatBot {
    baseball().observe(format!(
        "(if (i32.and (i32.eq (local.get 0) (i32.const {ask})) (i32.eq (local.get 1) (i32.const {round})))
            (then {code}))"
    ))
}

const THREE_ROUNDS: &str = "--set rounds=3 --fuel 10k --bank 0";

#[test]
fn a_fault_on_a_secret_loses_the_round() {
    let replay = against_idle(&in_baseball(0, 1, FOREVER), THREE_ROUNDS);
    let round = &replay["rounds"][1];
    assert_eq!(
        json!([round["secrets"], round["faults"], round["fuel"][0], round["winner"], round["turns"]]),
        json!([[null, "012"], ["out-of-fuel", null], 10_000, 1, []])
    );
    assert_eq!(replay["outcome"], json!({ "winner": 1, "reason": "rounds" }));
    assert_eq!(items(&replay["bots"][0]["starts"]).len(), 2);
}

#[test]
fn a_fault_on_a_guess_spends_the_turn() {
    let replay = against_idle(&in_baseball(1, 1, "unreachable"), THREE_ROUNDS);
    let turns = items(&replay["rounds"][1]["turns"]);
    assert_eq!(turns.len(), 1);
    assert_eq!(json!([turns[0]["guesses"], turns[0]["faults"]]), json!([[null, "012"], ["crash", null]]));
    assert_eq!(replay["rounds"][1]["winner"], 1);
}

#[test]
fn a_fault_on_the_closing_call_is_recorded_and_changes_nothing() {
    let replay = against_idle(&in_baseball(2, 3, FOREVER), &format!("{THREE_ROUNDS} --limit bot.faults=1"));
    assert_eq!(
        json!([replay["closing"]["faults"], replay["closing"]["fuel"][0]]),
        json!([["out-of-fuel", null], 10_000])
    );
    assert_eq!(replay["outcome"], json!({ "winner": null, "reason": "rounds" }));
}

#[test]
fn a_number_that_is_no_code_is_a_violation_and_no_fault() {
    let replay = against_idle(&in_baseball(0, 0, "(return (i32.const 111))"), THREE_ROUNDS);
    assert_eq!(
        json!([replay["rounds"][0]["secrets"], replay["rounds"][0]["faults"]]),
        json!([[null, "012"], [null, null]])
    );
    assert_eq!(items(&replay["bots"][0]["starts"]).len(), 1);
}

#[test]
fn a_restart_in_mid_round_is_told_the_score_and_its_secret() {
    // The setup's parameters: the seed, three rules, won, lost, drawn, and whether there is a secret, and which.
    let say_setup: String = (4..9).map(|at| format!("(call $say (i64.extend_i32_u (local.get {at})))")).collect();
    let bot = baseball().with(SAY).start(say_setup).observe(
        "(if (i32.eqz (local.get 0)) (then (return (i32.const 987))))
        (if (i32.and (i32.eq (local.get 1) (i32.const 2)) (i32.eqz (local.get 2))) (then unreachable))",
    );
    let replay = against_idle(&bot, THREE_ROUNDS);
    assert_eq!(logged(&replay), ["0\n0\n0\n0\n0", "", "2\n0\n0\n1\n987"]);
}

#[test]
fn two_that_never_answer_in_baseball_draw_by_forfeit() {
    let scratch = Scratch::new();
    baseball().start(FOREVER).save(&scratch, "a");
    baseball().observe("unreachable").save(&scratch, "b");
    let replay = scratch.json("match a.wasm b.wasm --start-fuel 10k --out replay.json");
    assert_eq!(replay["outcome"], json!({ "winner": null, "reason": "forfeit" }));
    assert_eq!(items(&replay["rounds"]).len(), 3);
    scratch.run("verify replay.json --bot a.wasm --bot b.wasm").exits(0);
}
