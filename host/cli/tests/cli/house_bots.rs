//! The house bots as they ship play the way docs/house-bots.md says.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::support::{Scratch, items, pair, standing};

const DEFAULT_FIVE: [&str; 5] = ["cadence", "rusher", "sniper", "trapper", "turtle"];
const PLAIN_BASEBALL: [&str; 6] = ["filter-high", "filter-low", "level1", "level2", "level3", "random"];

/// A league of these bots, in which none may have a violation.
#[track_caller]
fn league(bots: &[&str], flags: &str) -> Value {
    let league = Scratch::new().json(&format!("league --bot {} {flags}", bots.join(" --bot ")));
    for standing in items(&league["standings"]) {
        assert_eq!(standing["violations"], 0, "{} with {flags}", standing["name"]);
    }
    league
}

/// Won, drawn and lost, for `bot` in a league of two.
#[track_caller]
fn duel(bot: &str, foe: &str, flags: &str) -> [u64; 3] {
    pair(&league(&[bot, foe], flags), bot, foe)
}

#[test]
fn rusher_beats_sniper_beats_turtle_beats_rusher_on_any_seed() {
    for seed in ["0", "1", "two", "3.0", "네"] {
        let league = league(&["rusher", "sniper", "turtle"], &format!("--seed {seed}"));
        for (winner, loser) in [("rusher", "sniper"), ("sniper", "turtle"), ("turtle", "rusher")] {
            let [won, _, lost] = pair(&league, winner, loser);
            assert!(won >= lost + 70, "{winner} against {loser}, seed {seed}: won {won} and lost {lost} of 200");
        }
    }
}

#[test]
fn under_v1_the_turtle_is_unbeaten() {
    assert_eq!(standing(&league(&DEFAULT_FIVE, "--rules v1"), "turtle")["lost"], 0);
}

#[test]
fn odd_rules_bring_no_violation() {
    let bots = [&DEFAULT_FIVE[..], &["random", "planner"]].concat();
    for figures in [
        "size=3",
        "size=64 dash_distance=20 tick_limit=400",
        "size=64 dash_distance=255 hp=255 damage=100 energy_max=255 energy_regen=255",
        "size=6 dash_distance=1 cost.move=2 cost.dash=0",
        "size=8 energy_regen=0 cost.move=1 hp=50",
        "size=5 energy_max=0 cost.dash=0 cost.strike=0 cost.guard=0 hp=30",
        "tick_limit=1",
    ] {
        let rules: String = figures.split(' ').map(|figure| format!(" --set {figure}")).collect();
        league(&bots, &format!("--per-pair 6 --limit planner.fuel=20k --limit planner.bank=0{rules}"));
    }
}

#[test]
fn planner_never_faults_whatever_its_bank() {
    for (fuel, bank) in
        [("20k", "0"), ("20k", "1"), ("20k", "38k"), ("20k", "100M"), ("23456", "0"), ("58k", "0"), ("99k", "7k")]
    {
        let limits = format!("--per-pair 20 --limit planner.fuel={fuel} --limit planner.bank={bank}");
        league(&["planner", "cadence", "random", "sniper", "turtle"], &limits);
    }
}

#[test]
fn planner_beats_each_of_the_five_and_does_better_with_more_fuel() {
    let score = |fuel: &str, per_pair: u64| {
        let results =
            DEFAULT_FIVE.map(|foe| duel("planner", foe, &format!("--per-pair {per_pair} --limit planner.fuel={fuel}")));
        assert!(fuel != "20M" || results.iter().all(|[won, ..]| won * 10 >= per_pair * 8), "{results:?}");
        results.iter().map(|[won, drawn, _]| won * 2 + drawn).sum::<u64>() as f64 / (per_pair * 10) as f64
    };
    let scores = [score("20k", 200), score("200k", 200), score("2M", 100), score("20M", 40)];
    assert!(scores.is_sorted_by(|less, more| less < more), "{scores:?}");
}

#[test]
fn the_baseball_table_holds() {
    const ALL: RangeInclusive<u64> = 980..=1000;
    const EVEN: RangeInclusive<u64> = 400..=600;
    const NONE: RangeInclusive<u64> = 0..=20;
    for (bot, row) in [
        ("random", [EVEN, NONE, NONE, NONE]),
        ("filter-low", [ALL, EVEN, NONE, NONE]),
        ("filter-high", [ALL, EVEN, 550..=730, 0..=449]),
    ] {
        for (foe, expected) in ["random", "level1", "level2", "level3"].into_iter().zip(row) {
            let [won, drawn, _] =
                pair(&league(&[bot, &format!("foe={foe}")], "--game baseball --per-pair 1000"), bot, "foe");
            assert!(expected.contains(&won) && (expected != NONE || won + drawn <= 20), "{bot} beat {foe} {won} times");
        }
    }
}

#[test]
fn with_four_digits_no_call_needs_the_bank() {
    let league = league(&[&PLAIN_BASEBALL[..], &["champion"]].concat(), "--set digits=4 --bank 0 --per-pair 10");
    for bot in ["filter-high", "filter-low", "level1", "level2", "level3", "champion"] {
        assert_eq!(pair(&league, bot, "random"), [10, 0, 0], "{bot}");
    }
    assert_eq!(league["standings"][0]["name"], "champion");
}

#[test]
fn champion_beats_every_other() {
    for foe in PLAIN_BASEBALL {
        let [won, ..] = duel("champion", foe, "--per-pair 50");
        assert!(won >= 45, "champion beat {foe} {won} times in 50");
    }
}
