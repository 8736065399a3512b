//! From one seat to sixteen.

use serde_json::{Value, json};

use crate::support::{Scratch, items, standing};

/// Every seat names a number in each of five steps, and scores their sum.
fn with_sums(rank_by: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("sums/game.toml", format!("referee = 'referee.js'\nseats = [4, 1, 2, 3, 16]\nrank_by = '{rank_by}'"));
    let wit = "package tests:sums; interface sums { type setup = u8; type observation = u8; type command = u8;
        start: func(setup: setup); observe: func(observation: observation) -> command; }";
    scratch.write("sums/game.wit", wit);
    let referee = "export default class {
        constructor(_, seats) { this.scores = Array(seats).fill(0); this.step = 0; }
        setup(seat) { return seat; }
        toAct() { return [...this.scores.keys()]; }
        observation() { return this.step; }
        advance(commands) { commands.forEach((it, seat) => { this.scores[seat] += it ?? 0; }); this.step++; }
        outcome() { return this.step < 5 ? null : { scores: this.scores, reason: 'added up' }; }
        legal() { return [0, 1, 2]; }
    }";
    scratch.write("sums/referee.js", referee);
    for number in 1..=4 {
        scratch.write(&format!("{number}.js"), format!("export const observe = () => {number};"));
    }
    scratch.write("early.js", "export const observe = () => { throw 1; };");
    scratch.write("late.js", "export const observe = (step) => { if (step > 0) throw 1; return 200; };");
    scratch
}

#[test]
fn equal_scores_share_a_place_and_forfeits_place_by_how_long_they_lasted() {
    let scratch = with_sums("wins");
    let outcome = |bots: &str| scratch.json(&format!("match {bots} --game sums"))["outcome"].clone();
    let brief = |outcome: Value| json!([outcome["winner"], outcome["reason"], outcome["scores"], outcome["places"]]);
    assert_eq!(brief(outcome("1.js 3.js 3.js 2.js")), json!([null, "added up", [5, 15, 15, 10], [4, 1, 1, 3]]));
    assert_eq!(brief(outcome("early.js late.js 1.js 2.js")), json!([3, "added up", [0, 200, 5, 10], [4, 3, 2, 1]]));
    assert_eq!(brief(outcome("late.js 1.js early.js")), json!([1, "forfeit", null, [2, 1, 3]]));
    assert_eq!(brief(outcome("2.js")), json!([0, "added up", [10], [1]]));
    assert_eq!(brief(outcome("early.js")), json!([null, "forfeit", null, [1]]));
    assert_eq!(outcome(&format!("{} 2.js", "1.js ".repeat(15)))["winner"], 15);

    scratch.run("match 1.js 1.js 1.js 1.js 1.js --game sums").exits(2).says("1, 2, 3, 4 or 16 seats, but 5 players");
    scratch.run("league --game sums --seats 5").exits(2).says("and not 5");
    scratch.run("league --seats 3").exits(2).says("arena has 2 seats");
}

#[test]
fn a_league_rotates_its_seats_and_verifies_at_every_size() {
    let scratch = with_sums("wins");
    let bots = "--bot 1.js --bot 2.js --bot 3.js --bot 4.js --bot random";
    let league = scratch.json(&format!("league --game sums {bots} --per-pair 8 --out four"));
    assert_eq!([&league["matches"], &league["wins_by_seat"]], [&json!(5 * 8), &json!([10, 10, 10, 10])]);
    assert_eq!([&standing(&league, "4")["won"], &standing(&league, "3")["won"]], [32, 8]);
    assert_eq!(scratch.json(&format!("league --game sums {bots} --seats 3"))["matches"], 10 * 201);

    let many = "--bot random ".repeat(40);
    scratch.run(&format!("league --game sums --seats 16 {many}")).exits(2).says("--pairings");
    scratch.write("many.toml", "game = 'sums'\nseats = 16\npairings = 2\nper_pair = 16");
    assert_eq!(scratch.json(&format!("league many.toml {many} --out sixteen"))["matches"], 5 * 16);
    for folder in ["four", "sixteen"] {
        scratch.run(&format!("verify {folder}")).exits(0);
    }
}

#[test]
fn ranking_by_score_counts_a_forfeit_as_the_lowest_score() {
    let scratch = with_sums("score");
    let league =
        scratch.json("league --game sums --seats 1 --bot 2.js --bot 3.js --bot late.js --per-pair 3 --out solo");
    let means: Vec<_> = items(&league["standings"]).iter().map(|bot| bot["mean_score"].as_f64().unwrap()).collect();
    assert_eq!((&league["standings"][0]["name"], means), (&json!("3"), vec![15.0, 10.0, 10.0]));
    scratch.run("verify solo").exits(0);
    scratch.run("show solo").exits(0).says("mean score");
    assert_eq!(scratch.json("check 2.js --game sums --seats 1")["matches"], 3);
}

#[test]
fn compare_works_alone_and_at_a_table() {
    let scratch = with_sums("score");
    let alone = scratch.json("compare 2.js random --game sums --seats 1");
    assert!(alone["verdict"] == "stronger" && alone["new"]["mean_score"] == 10.0, "{alone}");
    scratch.run("compare 2.js random --game sums").exits(2).says("--against");
    let at_a_table = scratch.json("compare random 2.js --game sums --against 1.js --against 3.js");
    assert!(
        at_a_table["verdict"] != "stronger" && at_a_table["score_lead"]["mean"].as_f64() < Some(0.0),
        "{at_a_table}"
    );
}

#[test]
fn a_built_in_game_has_pairings_and_finals_too() {
    let scratch = Scratch::new();
    let league = scratch.json("league --pairings 2 --finals 2 --per-pair 10 --out sparse");
    assert_eq!([league["matches"].clone(), items(&league["finalists"]).len().into()], [60, 2]);
    scratch.run("show sparse").exits(0).says("Finals");
    assert_eq!(scratch.json("verify sparse")["hash"], league["hash"]);
    assert_eq!(scratch.json("league --resume --out sparse"), league);
    scratch.run("league --pairings 0").exits(2).says("pairings must be");
}
