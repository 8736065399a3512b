//! `bout rerun`: a bot on the observations of a recorded match.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, checkout, items};

/// It chases and strikes. It crashes once, and once runs out of fuel; `EDIT` is where a test changes it.
const CHASER: &str = r#"
    import { arena, fuelLeft, param } from "bout";
    let grid, calls = 0;
    export function start(setup) { grid = new arena.Grid(setup.walls); }
    export function observe({ tick, me, foe }) {
        console.log("call", calls++, Math.random(), fuelLeft());
        if (tick === 2) throw new Error("oops");
        if (tick === 5) for (;;);
        /*EDIT*/
        const atFoe = arena.directionTo(me, foe);
        if (!atFoe) return arena.move(grid.stepToward(me, foe));
        return me.energy >= param("energy", 2) ? arena.strike(atFoe) : "wait";
    }
"#;

fn with_a_match() -> (Scratch, Value) {
    let scratch = Scratch::new();
    scratch.write("mine.js", CHASER);
    let replay = scratch.json("match cadence mine.js --fuel 2M --bank 3M --logs --out match.json");
    (scratch, replay)
}

fn edit(scratch: &Scratch, line: &str) {
    scratch.write("edited.js", CHASER.replace("/*EDIT*/", line));
}

fn column<'a>(rerun: &'a Value, key: &str) -> Vec<&'a Value> {
    items(&rerun["steps"]).iter().map(|step| &step[key]).collect()
}

#[test]
fn the_bot_that_played_changes_no_step_and_no_fuel_with_its_faults_and_restarts() {
    let (scratch, replay) = with_a_match();
    let rerun = scratch.json("rerun match.json --bot mine.js");
    assert_eq!((&rerun["seat"], &rerun["changed"], &rerun["hash"]), (&json!(1), &json!([]), &replay["hash"]));
    let ticks = items(&replay["ticks"]);
    assert_eq!(column(&rerun, "fuel"), ticks.iter().map(|tick| &tick["fuel"][1]).collect::<Vec<_>>());
    assert_eq!(column(&rerun, "command"), column(&rerun, "recorded"));
    assert_eq!(column(&rerun, "log"), items(&replay["logs"][1]).iter().map(|it| &it["text"]).collect::<Vec<_>>());
    let starts: Vec<_> = column(&rerun, "start_fuel").into_iter().filter(|fuel| !fuel.is_null()).collect();
    assert_eq!((starts.len(), json!(starts)), (3, replay["bots"][1]["starts"].clone()));
    assert_eq!(rerun["steps"][5]["fault"]["kind"], "out-of-fuel");
    assert_eq!(rerun["steps"][7]["observation"]["me"]["x"], ticks[6]["fighters"][1]["x"]);
    scratch.run("rerun match.json --bot mine.js").exits(0).says("The answers and the fuel are the same").says("oops");
}

#[test]
fn every_seat_of_every_kind_of_game_reruns_unchanged() {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/games/guess"), "guess");
    scratch.copy_from(&checkout("host/cli/tests/games/nim"), "nim");
    scratch
        .write("void.js", "import 'bout'; export const observe = (seen) => (seen.turn === 1 ? 112 : 123 + seen.turn);");
    scratch.write("unstarted.js", "import 'bout'; throw new Error('no config');");
    for (bots, flags, game) in [
        (&["planner", "trapper-go"][..], "--fuel 100k", ""),
        (&["level3", "void.js"], "", ""),
        (&["unstarted.js", "rusher"], "", ""),
        (&["wild", "random", "crash"], "", "--game guess"),
        (&["random", "random"], "", "--game nim"),
    ] {
        scratch.run(&format!("match {} {flags} {game} --out match.json", bots.join(" "))).exits(0);
        for (seat, bot) in bots.iter().enumerate() {
            let rerun = scratch.json(&format!("rerun match.json --bot {bot} --seat {seat} {game}"));
            assert!(!items(&rerun["steps"]).is_empty() && rerun["changed"] == json!([]), "{bot}: {rerun}");
            assert_eq!(column(&rerun, "fuel"), column(&rerun, "recorded_fuel"), "{bot}");
            let live = scratch
                .json(&format!("rerun match.json --bot {bot} --seat {seat} {game} --live --step 1 {}", foes(bots)));
            assert_eq!((&live["hash"], &live["steps"]), (&rerun["hash"], &rerun["steps"]), "{bot}");
        }
    }
}

fn foes(bots: &[&str]) -> String {
    bots.iter().filter(|bot| bot.ends_with(".js")).map(|bot| format!("--foe {bot} ")).collect()
}

#[test]
fn after_an_edit_it_names_exactly_the_steps_that_differ() {
    let (scratch, _) = with_a_match();
    edit(&scratch, "if (tick % 4 === 3) return 'guard';");
    let rerun = scratch.json("rerun match.json --bot edited.js");
    let expected: Vec<_> = (3..items(&rerun["steps"]).len()).step_by(4).collect();
    assert!(expected.len() >= 2);
    assert_eq!(rerun["changed"], json!(expected));
    assert_eq!(rerun["steps"][3]["command"], json!({ "tag": "guard", "val": null }));
    let ran = scratch
        .run("rerun match.json --bot edited.js --step 7")
        .exits(0)
        .says("B is mine, at")
        .says("now          guard");
    assert_eq!(ran.stdout.lines().filter(|line| line.len() == 29 && line.contains(". ")).count(), 15);
}

#[test]
fn a_bot_keeps_its_own_restarts_and_stops_when_it_would_forfeit() {
    let (scratch, _) = with_a_match();
    scratch.write("fixed.js", CHASER.replace("tick === 2", "false").replace("tick === 5", "false"));
    let fixed = scratch.json("rerun match.json --bot fixed.js");
    assert_eq!(fixed["changed"], json!([2, 5]));
    assert!(fixed["steps"][6]["log"].as_str().unwrap().starts_with("call 6"), "it was not restarted");

    edit(&scratch, "if (tick === 0) throw new Error('early');");
    let worse = scratch.json("rerun match.json --bot edited.js");
    assert_eq!((&worse["changed"], &worse["forfeits"], items(&worse["steps"]).len()), (&json!([0]), &json!(true), 6));
    assert!(worse["steps"][1]["setup"]["walls"].is_array());
}

#[test]
fn an_extra_restart_does_not_disturb_a_referee_that_counts_setups() {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/games/nim"), "nim");
    let referee = scratch.read("nim/referee.js").replace("setup(seat, seed) {", "setup(seat, seed) { this.left += 1;");
    assert!(referee.contains("this.left += 1"));
    scratch.write("nim/referee.js", referee);
    scratch.write("one.js", "export const observe = () => 1;");
    scratch.write(
        "shaky.js",
        "export const observe = ({ left }) => { if (left % 8 === 5 || left % 8 === 4) throw 1; return 1; };",
    );
    scratch.run("match one.js one.js --game nim --out match.json").exits(0);
    let [same, shaky] =
        ["one.js", "shaky.js --faults 9"].map(|bot| scratch.json(&format!("rerun match.json --game nim --bot {bot}")));
    assert!(items(&shaky["changed"]).len() >= 2);
    assert_eq!(column(&shaky, "observation"), column(&same, "observation"));
}

#[test]
fn live_plays_on_against_the_real_foe() {
    let (scratch, _) = with_a_match();
    edit(&scratch, "if (tick === 1 || tick > 7) return 'wait';");
    let whole = scratch.json("match cadence mine=edited.js --fuel 2M --bank 3M");
    let live = scratch.json("rerun match.json --bot edited.js --live --out live.json");
    assert_eq!((&live["hash"], &live["outcome"]["winner"]), (&whole["hash"], &whole["outcome"]["winner"]));
    scratch.run("verify live.json --bot edited.js").exits(0);

    // Before the step, the record's answers count. No bot plays like that, so the replay does not claim one.
    let late = scratch.json("rerun match.json --bot edited.js --live --step 4 --out late.json");
    let [late_replay, recorded] = ["late.json", "match.json"].map(|file| scratch.json(&format!("show {file}")));
    assert_eq!(late_replay["ticks"][7]["fighters"], recorded["ticks"][7]["fighters"]);
    assert_eq!((&late_replay["ticks"][8]["asked"][1], &late["changed"][0]), (&json!("wait"), &json!(1)));
    assert_eq!(late_replay["bots"][1]["outside"], true);
    scratch.run("verify late.json --rules-only").exits(0);
}

#[test]
fn the_foe_is_needed_only_to_play_on() {
    let scratch = Scratch::new();
    scratch.write("mine.js", CHASER);
    scratch.write("secret.js", "import 'bout'; export const observe = () => 'wait';");
    scratch.run("match ants@1=secret.js mine@2=mine.js --out match.json").exits(0);
    fs::rename(scratch.path("secret.js"), scratch.path("found.js")).unwrap();
    scratch.write("mine.js", format!("{CHASER}// edited"));
    let rerun = scratch.json("rerun match.json --bot mine.js");
    assert_eq!((&rerun["seat"], &rerun["changed"]), (&json!(1), &json!([])));
    scratch.run("rerun match.json --bot mine.js --live").exits(2).says("\"ants@1\"").says("--foe, or leave out --live");
    assert_eq!(scratch.json("rerun match.json --bot mine.js --live --foe found.js")["hash"], rerun["hash"]);
}

#[test]
fn in_a_league_it_finds_the_first_loss_and_keeps_the_parameters() {
    let scratch = Scratch::new();
    scratch.write("mine.js", CHASER);
    scratch
        .run("league --bot mine.js --bot cadence --param mine.energy=4 --fuel 2M --bank 3M --per-pair 6 --out spring")
        .exits(0);
    let losses = scratch.json("show spring --losses MINE");
    let lost = |index: &u64| {
        let replay = scratch.json(&format!("show spring --match {index}"));
        replay["outcome"]["winner"].as_u64().is_some_and(|seat| replay["bots"][seat as usize]["name"] == "cadence")
    };
    let expected: Vec<u64> = (0..6).filter(lost).collect();
    assert_eq!(json!(items(&losses).iter().map(|loss| &loss["match"]).collect::<Vec<_>>()), json!(expected));

    let rerun = scratch.json("rerun spring --bot mine.js");
    assert_eq!((&rerun["match"], &rerun["changed"]), (&json!(expected[0]), &json!([])));
    assert_eq!(rerun["params"], json!({ "energy": "4" }));
    assert_ne!(scratch.json("rerun spring --bot mine.js --param mine.energy=2")["changed"], json!([]));
    assert_eq!(
        scratch.json("rerun spring --bot mine.js --match 3 --live")["hash"],
        scratch.json("show spring --match 3")["hash"]
    );
}

#[test]
fn mistakes_name_the_next_step_and_lose_nothing() {
    let (scratch, _) = with_a_match();
    let recorded = scratch.read("match.json");
    scratch.write("forged.json", recorded.replacen("\"move:", "\"dash:", 1));
    for (line, says) in [
        ("match.json --bot mine.js --seat 2", "choose one of 0 (cadence), 1 (mine)"),
        ("match.json --bot mine.js --step 999", "choose one from 0 to"),
        ("match.json --bot mine.js --match 3", "--match needs a league's folder"),
        ("match.json --bot level1", "it is a bot for baseball"),
        ("match.json --bot mine.js --out match.json", "is the recorded match"),
        ("match.json --bot mine.js --calls mine.js", "is one of the bots"),
        ("forged.json --bot mine.js", "forged.json was changed (tick 0"),
        ("mine.js --bot mine.js", "not one JSON value"),
    ] {
        scratch.run(&format!("rerun {line}")).exits(2).says(says);
    }
    assert_eq!((scratch.read("match.json"), &*scratch.read("mine.js")), (recorded, CHASER));
}
