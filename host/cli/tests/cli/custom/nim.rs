//! Every command works on a custom game.

use std::fs;

use serde_json::{Value, json};

use super::{edit, with_nim};
use crate::support::{Ran, Scratch, checkout, items, pair, standing};

const LEAGUE: &str = "league --game nim --bot perfect.js --bot greedy.py --bot random --per-pair 6";

#[test]
fn a_league_has_a_report_and_verifies_on_its_own_on_both_back_ends() {
    let scratch = with_nim();
    let league = scratch.json(&format!("{LEAGUE} --out kept"));
    assert_eq!(pair(&league, "perfect", "greedy"), [6, 0, 0]);
    assert_eq!(standing(&league, "perfect")["mean_score"], 1.0);
    assert!(standing(&league, "greedy")["violations"].as_u64() > Some(0));
    assert!(scratch.read("kept/report.html").contains("Nim"));
    assert_eq!(scratch.json(&format!("{LEAGUE} --jobs 1"))["hash"], league["hash"]);

    let elsewhere = Scratch::new();
    elsewhere.copy_from(&scratch.path("kept"), "copy");
    assert_eq!(elsewhere.json("verify copy")["hash"], league["hash"]);

    // The interpreter would take minutes to compile Python.
    let league = scratch.json("league --game nim --bot perfect.js --bot broken.js --bot random --per-pair 4 --out js");
    elsewhere.copy_from(&scratch.path("js"), "copy");
    let verdict = elsewhere.json("verify copy --backend pulley");
    assert_eq!([&verdict["hash"], &verdict["identical"]], [&league["hash"], &json!(12)]);
}

#[test]
fn a_replay_has_the_steps_of_format_2_and_the_hashes_of_the_manual() {
    let scratch = with_nim();
    let replay = scratch.json("match greedy.py perfect.js --game nim --rules short");
    assert_eq!([&replay["format"], &replay["rules"]], [&json!(2), &json!({ "stones": 9 })]);
    let first = &replay["steps"][0];
    assert_eq!([&first["asked"], &first["commands"]], [&json!([true, false]), &json!([5, null])]);
    assert_eq!([&first["fuel"][1], &first["violations"][0]["seat"]], [0, 0]);
    assert_eq!(replay["outcome"], json!({ "winner": 1, "reason": "last stone", "scores": [0, 1], "places": [2, 1] }));

    scratch.json(&format!("{LEAGUE} --bot broken.js --out kept --no-report"));
    scratch.write("replays.jsonl", scratch.run("export kept").exits(0).stdout);
    let mut by_the_manual = scratch.program("python3");
    by_the_manual.arg(checkout("scripts/hash-replay.py")).stdin(fs::File::open(scratch.path("replays.jsonl")).unwrap());
    Ran::of(&mut by_the_manual).exits(0).says("36/36 replays");
    scratch.run("export kept --format csv").exits(0).says("place_0,place_1,score_0,score_1");
}

#[test]
fn a_lone_replay_needs_its_own_version_of_the_game_and_no_change_to_it_passes() {
    let scratch = with_nim();
    scratch.run("match perfect.js random --game nim --out replay.json").exits(0);
    scratch.run("verify replay.json --game nim --bot perfect.js").exits(0);
    scratch.run("verify replay.json").exits(2).says("--game");
    scratch.run("show replay.json").exits(0).says("perfect wins");
    scratch.run("report replay.json").exits(0).says("no pictures");
    assert_eq!(scratch.run("report replay.json --game nim").exits(0).stderr, "");

    let replay: Value = serde_json::from_str(&scratch.read("replay.json")).unwrap();
    let changes = [
        ("/steps/0/commands/0", json!(2)),
        ("/steps/0/commands/0", json!("one")),
        ("/steps/0/commands/1", json!(1)),
        ("/steps/1/asked/0", json!(true)),
        ("/steps/0/fuel/0", json!(1)),
        ("/steps/0/faults/0", json!("crash")),
        ("/steps", json!([])),
        ("/rules/stones", json!(20)),
        ("/rules/stones", json!(900)),
        ("/outcome/scores/0", json!(7)),
        ("/outcome/places/1", json!(1)),
        ("/outcome/winner", json!(1)),
        ("/bots/1/name", json!("other")),
        ("/game", json!("chess")),
    ];
    for (pointer, value) in changes {
        let mut changed = replay.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        scratch.write("changed.json", changed.to_string());
        scratch.run("verify changed.json --game nim --rules-only").exits(1);
    }

    edit(&scratch, "nim/referee.js", "last stone", "final stone");
    scratch.run("verify replay.json --game nim --rules-only").exits(2).says("the version that played it");
}

#[test]
fn a_league_whose_game_was_changed_or_lost_does_not_verify() {
    let scratch = with_nim();
    let league = scratch.json("league --game nim --bot perfect.js --bot random --per-pair 2 --out kept");
    let game = format!("kept/bots/{}.game", league["game_sha256"].as_str().unwrap());
    edit(&scratch, &game, "last stone", "best stone");
    scratch.run("verify kept").exits(1).says("the game was changed");
    fs::remove_file(scratch.path(&game)).unwrap();
    scratch.run("verify kept").exits(2).says("is missing");
    scratch.run("verify kept --game nim").exits(0);
    scratch.run("show kept --match 1").exits(0).says("perfect wins");
}

#[test]
fn shards_merge_to_the_whole_league_and_a_league_takes_more_bots() {
    let scratch = with_nim();
    let schedule = "--bot broken.js --bot again=random --pairings 2 --finals 3";
    let whole = scratch.json(&format!("{LEAGUE} {schedule}"));
    assert_eq!([whole["matches"].clone(), items(&whole["finalists"]).len().into()], [(5 + 3) * 6, 3]);
    scratch.json(&format!("{LEAGUE} {schedule} --prepare --out plan"));
    fs::remove_dir_all(scratch.path("nim")).unwrap();
    for shard in [1, 2] {
        scratch.json(&format!("league --from plan --shard {shard}/2 --out part-{shard}"));
    }
    assert_eq!(scratch.json("merge part-1 part-2 --out merged --spot-check 2"), whole);
    assert_eq!(scratch.json("verify merged")["hash"], whole["hash"]);
    scratch.run("profile perfect --league merged --match 47").says("perfect");

    scratch.copy_from(&checkout("host/cli/tests/games/nim"), "nim");
    scratch.json(&format!("{LEAGUE} --out growing"));
    assert_eq!(scratch.json("league --resume --out growing --bot broken.js")["matches"], 36);
    edit(&scratch, "nim/game.toml", "max_steps = 1000", "max_steps = 999");
    scratch.run(&format!("{LEAGUE} --out growing")).exits(2).says("game");
}

#[test]
fn bots_are_tried_compared_profiled_and_tuned_and_rules_are_swept() {
    let scratch = with_nim();
    let trial = scratch.json("check greedy.py --game nim");
    assert!(trial["matches"] == 2 && trial["violations"].as_u64() > Some(0), "{trial}");
    assert_eq!(scratch.json("compare perfect.js random --game nim")["verdict"], "stronger");

    let profile = scratch.json("profile perfect.js --game nim --match 1");
    let steps: Vec<_> = items(&profile["ticks"]).iter().map(|call| call["tick"].as_u64().unwrap()).collect();
    assert!(profile["seat"] == 1 && steps.starts_with(&[1, 3, 5]), "{profile}");
    assert_eq!(scratch.json("profile perfect.js --game nim --match 1 --tick 3")["fuel"], profile["ticks"][1]["fuel"]);
    scratch.run("profile perfect.js --game nim --match 1 --tick 2").exits(2).says("not asked in step 2");

    let tuning = scratch.json("tune --game nim --bot perfect.js --bot greedy.py --per-pair 4");
    assert!(tuning["recommended"]["fuel"].as_u64() < Some(2_000_000), "{tuning}");
    let sweep = scratch.json("sweep --game nim --bot perfect.js --bot b=perfect.js --per-pair 4 --vary stones=3,4");
    let wins: Vec<_> = items(&sweep["rule_sets"]).iter().map(|set| &set["league"]["wins_by_seat"]).collect();
    assert_eq!(wins, [&json!([4, 0]), &json!([0, 4])]);
}

#[test]
fn logs_and_faults_name_the_step_of_the_match() {
    let scratch = with_nim();
    edit(
        &scratch,
        "nim/referee.js",
        "const seat = this.turn,",
        "console.log('left', this.left); const seat = this.turn,",
    );
    scratch.write("chatty.py", "def observe(seen):\n    print('I see', seen.left)\n    return 1\n");
    let ran = scratch.run("match broken.js chatty.py --game nim --logs").exits(0);
    ran.says("step 1, chatty: I see 20")
        .says("step 2, broken: crash: Error: oops")
        .says("step 3, the referee: left 18");
    let outcome = &scratch.json("match broken.js chatty.py --game nim")["outcome"];
    assert_eq!(
        [&outcome["reason"], &outcome["scores"], &outcome["winner"]],
        [&json!("forfeit"), &json!(null), &json!(1)]
    );
}

#[test]
fn a_bot_of_another_game_or_version_is_refused_with_the_field_that_differs() {
    let scratch = with_nim();
    scratch.run("new taker --lang c --game nim").exits(0).says("bout match taker random --game nim");
    scratch.run("build taker --out taker.wasm").exits(0);
    scratch.run("match taker random").exits(2).says("--game");
    scratch.run("match taker.wasm random").exits(2).says("club:nim/nim@1.0.0").says("--game");
    scratch.run("match taker random --game baseball").exits(2).says("a bot for nim");
    fs::copy(checkout("bots/built/arena/rusher.wasm"), scratch.path("rusher.wasm")).unwrap();
    scratch.run("check rusher.wasm --game nim").exits(1).says("a bot for arena");
    scratch.run("match taker rusher --game nim").exits(2).says("did you mean ./rusher.wasm?");
    scratch.run("match taker sniper --game nim").exits(2).says("the choices are random");

    edit(&scratch, "nim/game.wit", "@1.0.0", "@1.1.0");
    scratch.run("match taker.wasm random --game nim").exits(0);
    edit(&scratch, "nim/game.wit", "left: u8", "left: u16");
    scratch.run("check taker.wasm --game nim").exits(1).says("`observation.left` is u16 in the game, but u8 here");
    edit(&scratch, "nim/game.wit", "left: u16", "left: u8, last: option<u8>");
    scratch.run("check taker.wasm --game nim").exits(1).says("has the field `last` in the game");
}
