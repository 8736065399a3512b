//! `bout compare`.

use serde_json::{Value, json};

use crate::support::{Scratch, pair};

fn record(side: &Value) -> [u64; 3] {
    ["won", "drawn", "lost"].map(|key| side[key].as_u64().unwrap())
}

#[test]
fn a_clear_lead_is_found_promptly_from_either_side() {
    let scratch = Scratch::new();
    let (ahead, behind) = (scratch.json("compare rusher random"), scratch.json("compare random rusher"));
    assert_eq!([&ahead["verdict"], &behind["verdict"]], ["stronger", "not-stronger"]);
    assert!(ahead["matches"].as_u64().unwrap() < 200 && ahead["interval"][0].as_f64().unwrap() > 100.0, "{ahead}");
    assert!(behind["interval"][1].as_f64().unwrap() < -100.0, "{behind}");
    scratch.run("compare rusher random --exit-code").exits(0).says("Stronger: rusher is ahead of random");
    scratch.run("compare random rusher --exit-code").exits(1).says("random is weaker than rusher");
    scratch.run("compare rusher rusher --elo0 -20 --elo1 0").exits(0).says("by more than -20 Elo");
}

#[test]
fn identical_bots_end_promptly_and_level() {
    let result = Scratch::new().json("compare random random");
    assert_eq!((&result["verdict"], &result["elo"]), (&json!("not-stronger"), &json!(0.0)));
    assert_eq!(result["new"]["pairs"], json!([0, 0, 50, 0, 0]));
    assert!(result["interval"][1].as_f64().unwrap() > 0.0 && result["llr"].as_f64().unwrap() < -2.9, "{result}");
}

#[test]
fn it_stops_at_the_same_match_on_any_number_of_threads() {
    let scratch = Scratch::new();
    for line in
        ["compare turtle rusher --elo1 60", "compare trapper rusher --against sniper --against turtle --elo1 60"]
    {
        let alone = scratch.json(&format!("{line} --jobs 1"));
        assert_ne!(alone["verdict"], "undecided");
        assert_eq!(alone, scratch.json(&format!("{line} --jobs 7")));
    }
}

#[test]
fn against_a_field_both_meet_the_same_boards_and_seeds() {
    let result = Scratch::new().json("compare a=rusher z=rusher --against random --against turtle --elo1 100");
    assert_eq!((&result["verdict"], &result["elo"]), (&json!("not-stronger"), &json!(0.0)));
    assert_eq!(result["new"]["pairs"], result["old"]["pairs"]);
    assert_eq!(result["new"]["violations"], result["old"]["violations"]);
    assert!(record(&result["new"]).iter().all(|&count| count > 0), "luck must play a part: {result}");
    assert_eq!(result["matches"], 2 * record(&result["new"]).iter().sum::<u64>());
}

#[test]
fn it_gives_up_at_the_limit_having_played_a_leagues_matches() {
    let scratch = Scratch::new();
    let result = scratch.json("compare turtle rusher --max-matches 41 --seed x");
    assert_eq!((&result["verdict"], &result["matches"]), (&json!("undecided"), &json!(40)));
    let league = scratch.json("league --bot turtle --bot rusher --per-pair 40 --seed x");
    assert_eq!(record(&result["new"]), pair(&league, "turtle", "rusher"));
    assert_eq!(record(&result["old"]), pair(&league, "rusher", "turtle"));
}

#[test]
fn a_bot_that_faults_is_pointed_out() {
    let line = "compare starved=rusher rusher --limit starved.fuel=0 --limit starved.bank=0";
    Scratch::new().run(line).exits(0).says("Not stronger").says("warning: starved had");
}

#[test]
fn a_test_that_makes_no_sense_is_refused() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--elo0 20", "must be above --elo0"),
        ("--elo1 NaN", "from -1000 to 1000"),
        ("--alpha 0", "below 0.5"),
        ("--against turtle --max-matches 3", "one round takes 4"),
        ("--against level1", "level1"),
    ] {
        scratch.run(&format!("compare rusher sniper {flags}")).exits(2).says(cause);
    }
}
