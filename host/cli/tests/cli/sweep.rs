//! `bout sweep`.

use serde_json::{Value, json};

use crate::support::{Scratch, items};

const SMALL: &str = "--bot rusher --bot turtle --per-pair 10";

fn each(sweep: &Value, key: &str) -> Value {
    items(&sweep["rule_sets"]).iter().map(|set| set[key].clone()).collect()
}

#[test]
fn the_drafts_show_an_unbeaten_turtle_and_the_standard_rules_a_cycle() {
    let sweep = Scratch::new().json("sweep --vary rules=v1,v2,standard --max unbeaten=0 --min cycles=1");
    let [v1, _, standard] = items(&sweep["rule_sets"]) else { panic!("{sweep}") };
    assert!(items(&v1["unbeaten"]).contains(&json!("turtle")), "{v1}");
    assert!(items(&standard["cycles"]).contains(&json!(["rusher", "sniper", "turtle"])), "{standard}");
    assert_eq!([&v1["pass"], &standard["pass"]], [false, true]);
    assert!(items(&v1["missed"]).contains(&json!({ "measure": "unbeaten", "max": 0.0 })));
    let shares = ["decisive", "double_ko", "tick_limit"].map(|key| v1["measures"][key].as_f64().unwrap());
    assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{shares:?}");
}

#[test]
fn a_grid_plays_each_combination_as_league_would() {
    let scratch = Scratch::new();
    let sweep = scratch.json(&format!("sweep {SMALL} --vary HP=1,2 --vary rules=v1,v2 --set hp=9 --set size=9"));
    assert_eq!(each(&sweep, "name"), json!(["hp=1, v1", "hp=1, v2", "hp=2, v1", "hp=2, v2"]));
    assert_eq!(each(&sweep, "pass"), json!([null, null, null, null]));
    assert_eq!(
        sweep["rule_sets"][2]["league"],
        scratch.json(&format!("league {SMALL} --rules v1 --set hp=2 --set size=9"))
    );
}

#[test]
fn rules_need_make_sense_only_with_the_varied_figure() {
    let sweep = Scratch::new().json(&format!("sweep {SMALL} --set cost.strike=6 --vary energy_max=6,7"));
    assert_eq!(each(&sweep, "vary"), json!([{ "energy_max": "6" }, { "energy_max": "7" }]));
}

#[test]
fn baseball_has_its_own_draws() {
    let sweep = Scratch::new().json("sweep --bot level1 --bot level2 --per-pair 4 --vary rounds=1,2 --max rounds=100%");
    assert_eq!(each(&sweep, "pass"), json!([true, true]));
    assert!(sweep["rule_sets"][0]["measures"].get("double_ko").is_none());
}

#[test]
fn thresholds_say_what_failed_and_can_set_the_exit_status() {
    let (scratch, line) = (Scratch::new(), format!("sweep {SMALL} --vary tick_limit=1 --min decisive=50%"));
    scratch.run(&line).exits(0).says("Fails: decisive is 0%, and must be at least 50%").says("No rule set meets");
    scratch.run(&format!("{line} --min length=1.04")).says("length is 1, and must be at least 1.04");
    scratch.run(&format!("{line} --exit-code")).exits(1);
}

#[test]
fn the_page_has_plots_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    scratch
        .run(&format!("sweep {SMALL} --bot <blink>거북=random --vary hp=1,3 --min decisive=1% --out a/b.html"))
        .exits(0);
    let page = scratch.read("a/b.html");
    assert!(page.contains("<svg") && page.contains("hp=3") && page.contains("at least 1%"));
    assert!(page.contains("거북") && !page.contains("<blink>"));
}

#[test]
fn mistakes_are_named_before_anything_is_played() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--vary energy_mx=3", "did you mean energy_max?"),
        ("--vary energy_max=5,1", "under energy_max=1: the rule cost.strike is 2"),
        ("--vary rules=v1,v9", "v9"),
        ("--vary hp", "KEY=A,B"),
        ("--vary hp=1,,2", "empty"),
        ("--vary hp=1,1", "twice"),
        ("--vary hp=1 --vary HP=2", "varied twice"),
        ("--vary fuel=1M,2M", "bout tune"),
        ("--vary hp=1 --min decisive=60", "--min decisive=60: decisive is a share"),
        ("--vary hp=1 --out .", "is a folder"),
        ("--vary hp=1 --bot rusher", "two bots"),
    ] {
        assert_eq!(scratch.run(&format!("sweep --per-pair 1G {flags}")).exits(2).says(cause).stdout, "");
    }
}
