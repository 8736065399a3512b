//! No command shows results that differ from the seal, and a report shows only the verdict on what it shows.

use std::fs;

use crate::support::{Scratch, checkout};

const OTHER_WINNERS: &str = "UPDATE matches SET winner = number % 2 WHERE low = 1";
/// Leaves the seal as release 1.0.0 writes it.
const WITHOUT_DIGESTS: &str = "UPDATE league SET seal = json_remove(seal, '$.digests')";

fn league_after(sql: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run("league --bot cadence --bot rusher --bot turtle --per-pair 6 --out demo").exits(0);
    scratch.sql("demo/league.db", sql);
    scratch
}

#[test]
fn no_entry_leaves_the_standings_unnoticed() {
    let retire = "UPDATE bots SET arrival = 1, replaces = name WHERE name = 'cadence'";
    for seal in ["", WITHOUT_DIGESTS] {
        let scratch = league_after(&format!("{seal}; {retire}"));
        scratch.run("verify demo").exits(1).says("cadence: it must replace");
        scratch.run("show demo").exits(2).says("damaged");
    }
    league_after("UPDATE bots SET replaces = 'rusher'").run("verify demo").exits(1).says("has no entry number");
}

#[test]
fn totals_that_disagree_with_the_seal_are_an_error_in_every_command() {
    for seal in ["", WITHOUT_DIGESTS] {
        let scratch = league_after(&format!("{seal}; {OTHER_WINNERS}"));
        for line in [
            "show demo",
            "show demo --match 17",
            "export demo",
            "report demo",
            "report demo --match 17",
            "tune demo",
            "profile cadence --league demo",
            "league --from demo --out other",
            "league --resume --out demo",
            "league --resume --out demo --bot sniper",
            "league --bot cadence --bot rusher --bot turtle --per-pair 6 --out demo",
        ] {
            assert_eq!(scratch.run(line).exits(2).says("was sealed with").stdout, "", "{line}");
        }
        scratch.run("verify demo").exits(1);
    }
}

#[test]
fn a_change_that_keeps_the_totals_is_an_error_too() {
    for sql in
        ["UPDATE matches SET reason = 'forfeit'", "UPDATE matches SET steps = 1", "UPDATE league SET shard = '1/1'"]
    {
        let scratch = league_after(sql);
        scratch.run("show demo").exits(2).says("sealed");
        scratch.run("verify demo").exits(1);
    }
}

#[test]
fn a_sealed_league_that_lost_matches_is_made_whole_by_resuming() {
    let scratch = league_after("DELETE FROM matches WHERE number = 2");
    scratch.run("show demo").exits(2);
    scratch.run("league --resume --out demo").exits(0).says("Played 3 matches");
    scratch.run("verify demo").exits(0);
}

#[test]
fn the_folders_report_follows_the_latest_verdict() {
    let scratch = league_after("");
    let report = || scratch.read("demo/report.html");
    assert!(report().contains(">none run<"));
    scratch.run("verify demo").exits(0);
    assert!(report().contains(">passed<") && !report().contains("Logs are left out"));

    scratch.copy_from(&scratch.path("demo"), "verified");
    for (sql, flags) in
        [(OTHER_WINNERS, ""), (OTHER_WINNERS, "--shard 1/1"), ("CREATE VIEW more AS SELECT 1", "--rules-only")]
    {
        scratch.copy_from(&scratch.path("verified"), "demo");
        scratch.sql("demo/league.db", sql);
        scratch.run(&format!("verify demo {flags}")).exits(1);
        assert!(report().contains("Verification failed.") && !report().contains("Standings"), "{sql}");
        fs::remove_file(scratch.path("demo/report.html")).unwrap();
        scratch.run("report demo --verify").exits(1);
        assert!(report().contains("Verification failed."), "{sql}");
    }
}

#[test]
fn a_verdict_is_not_shown_beside_results_that_were_changed_and_sealed_again() {
    let scratch = league_after("");
    let hash = scratch.json("verify demo")["hash"].clone();
    scratch.sql("demo/league.db", &format!("{OTHER_WINNERS}; UPDATE league SET seal = NULL"));
    assert_eq!(scratch.json("league --resume --out demo")["hash"], hash);
    assert!(scratch.read("demo/report.html").contains("Not verified."));
}

#[test]
fn default_limits_that_no_bot_played_under_are_not_shown() {
    let edit = "UPDATE league SET limits = json_set(limits, '$.fuel', 77), seal = json_set(seal, '$.limits.fuel', 77)";
    league_after(edit).run("verify demo").exits(1).says("settings or bots were changed");

    let scratch = league_after(&format!("{WITHOUT_DIGESTS}; {edit}"));
    scratch.run("report demo --out page.html").exits(0);
    assert!(scratch.read("page.html") == scratch.read("demo/report.html"));
}

#[test]
fn verify_says_which_house_bot_played_under_another_name() {
    let scratch = Scratch::new();
    scratch.write(
        "mine.wasm",
        [fs::read(checkout("bots/built/arena/sniper.wasm")).unwrap(), b"\0\x02\x01x".into()].concat(),
    );
    scratch.run("match rusher=trapper sniper=mine.wasm --out replay.json").exits(0);
    let ran = scratch.run("verify replay.json --bot mine.wasm").exits(0);
    ran.says("\"rusher\" is the house bot trapper").says("\"sniper\" is not the house bot");
    scratch.run("league --bot rusher=trapper --bot turtle --per-pair 1 --out league").exits(0);
    assert_eq!(
        scratch.json("verify league")["house_bots"],
        serde_json::json!([{ "name": "rusher", "house_bot": "trapper" }])
    );
}

#[test]
fn verify_says_that_a_replays_logs_are_not_checked() {
    let scratch = Scratch::new();
    scratch.run("match rusher turtle --logs --out replay.json").exits(0);
    scratch.run("verify replay.json").exits(0).says("Its logs were not checked");
}
