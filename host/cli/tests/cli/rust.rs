//! The Rust SDK and its recipe, with the real toolchain.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, checkout, items, pair};

/// A scratch folder with the bot `probe`: a new one, given the source of tests/bots/rust.
fn probe(game: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("new probe --lang rust --game {game}")).exits(0);
    scratch.write("probe/src/lib.rs", fs::read(checkout(&format!("host/cli/tests/bots/rust/{game}.rs"))).unwrap());
    scratch
}

/// The first seat's log entry for one step.
fn logged(replay: &Value, step: u64) -> &Value {
    items(&replay["logs"][0]).iter().find(|entry| entry["step"] == step).unwrap()
}

#[track_caller]
fn assert_logged(replay: &Value, step: u64, words: &str) {
    let text = logged(replay, step)["text"].as_str().unwrap();
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}

/// A match in which the arena's probe does that trick on tick 1.
fn trick(scratch: &Scratch, trick: u8, tick_limit: u32) -> Value {
    let rules = format!("--set hp={trick} --set tick_limit={tick_limit} --set cost.strike=0");
    scratch.json(&format!("match probe turtle --logs {rules}"))
}

#[test]
fn the_starters_beat_random_and_build_alike_in_any_folder() {
    for game in ["arena", "baseball"] {
        let scratch = Scratch::new();
        let built = ["mine", "another place/my bot"].map(|folder| {
            scratch.run_args(&["new", folder, "--lang", "rust", "--game", game]).exits(0);
            scratch.run_args(&["build", folder, "--out", "built.wasm"]).exits(0);
            fs::read(scratch.path("built.wasm")).unwrap()
        });
        assert!(built[0] == built[1], "the {game} starter's bytes depend on its folder");

        let league = scratch.json("league --bot mine --bot random --per-pair 100");
        assert!(pair(&league, "mine", "random")[0] >= 90, "{league}");
        assert!(items(&league["standings"]).iter().all(|standing| standing["violations"] == 0));
    }
}

#[test]
fn an_arena_bot_is_told_what_the_replay_shows() {
    let figures = "size=9 tick_limit=300 hp=8 damage=3 energy_max=21 energy_regen=2 dash_distance=4 \
                   cost.move=1 cost.dash=5 cost.strike=6 cost.guard=7";
    let rules: String = figures.split(' ').map(|figure| format!(" --set {figure}")).collect();
    let replay = probe("arena").json(&format!("match probe rusher --logs{rules}"));

    let walls: Vec<_> = items(&replay["board"]["walls"]).iter().map(|row| row.as_str().unwrap()).collect();
    let setup = format!(
        "{} Rules {{ size: 9, tick_limit: 300, hp: 8, damage: 3, energy_max: 21, energy_regen: 2, dash_distance: 4, \
         cost: Costs {{ move: 1, dash: 5, strike: 6, guard: 7 }} }}\n{}\n",
        replay["bots"][0]["seed"].as_str().unwrap(),
        walls.join("\n")
    );
    assert_logged(&replay, 0, &setup);

    assert_eq!(replay["ticks"][0]["asked"][0], "strike:W");
    let [me, foe] = [0, 1].map(|seat| {
        let [x, y, hp, energy] = ["x", "y", "hp", "energy"].map(|key| &replay["ticks"][0]["fighters"][seat][key]);
        format!("Fighter {{ cell: Cell {{ x: {x}, y: {y} }}, hp: {hp}, energy: {energy}, last: Some(")
    });
    assert_logged(&replay, 1, &format!("tick: 1, me: {me}Strike(West)) }}, foe: {foe}Move("));
}

#[test]
fn a_baseball_bot_is_told_what_the_replay_shows_also_after_a_restart() {
    let replay = probe("baseball").json("match probe filter-low --set rounds=2 --set turn_limit=3 --logs");
    let (round, turn) = (&replay["rounds"][0], &replay["rounds"][0]["turns"][2]);
    let number = |code: &Value| code.as_str().unwrap().parse::<u16>().unwrap();
    let [mine, theirs] = [0, 1].map(|seat| {
        let (guess, score) = (number(&turn["guesses"][seat]), &turn["scores"][seat]);
        format!("Some(Scored {{ guess: {guess}, score: Score {{ strikes: {}, balls: {} }} }})", score[0], score[1])
    });
    let ended = format!("Some(RoundResult {{ verdict: Won, foe_secret: Some({}) }})", number(&round["secrets"][1]));
    assert_logged(
        &replay,
        4,
        &format!("ask: Secret, round: 1, turn: 0, mine: {mine}, theirs: {theirs}, ended: {ended}"),
    );
    assert_logged(
        &replay,
        7,
        "{ digits: 3, rounds: 2, turn_limit: 3 }, won: 1, lost: 0, drawn: 0, secret: Some(987) }",
    );
}

#[test]
fn printing_panics_and_the_hosts_functions_reach_the_author() {
    let scratch = probe("arena");

    let panicked = trick(&scratch, 10, 3);
    assert_logged(&panicked, 1, "so far, so good\npanicked at src/lib.rs:");
    assert_logged(&panicked, 1, ": no plan for tick 1");
    assert_eq!(logged(&panicked, 1)["fault"]["kind"], "crash");
    assert!(items(&logged(&panicked, 1)["fault"]["backtrace"]).contains(&"bot::give_up".into()));

    let long_line = trick(&scratch, 13, 3);
    assert_logged(&long_line, 1, "ééé");
    assert_eq!(long_line["ticks"][1]["faults"][0], Value::Null);

    let endless = trick(&scratch, 14, 3);
    assert_logged(&endless, 1, "before the loop");
    assert_eq!(logged(&endless, 1)["fault"]["kind"], "out-of-fuel");

    assert_logged(&trick(&scratch, 15, 3), 1, "Budget { fuel: 20000000, bank: 100000000 }, 119M left, ln 2.30");
}

#[test]
fn the_stack_is_as_deep_as_the_guide_says() {
    let scratch = probe("arena");
    for (frames, fits, too_deep, fault) in [(11, 80_000, 100_000, "stack-overflow"), (12, 250, 260, "crash")] {
        assert_logged(&trick(&scratch, frames, fits / 10), 1, &format!("reached {fits}"));
        assert_eq!(logged(&trick(&scratch, frames, too_deep / 10), 1)["fault"]["kind"], fault);
    }
}
