//! The organiser can take an entry out of a season, but never in secret.

use std::{fs, process::Stdio};

use serde_json::{Value, json};

use super::server::{Server, names, script, token};
use crate::support::{Ran, Scratch, checkout, items};

const WHY: &str = "It copies <b>another</b> bot";

/// The entries are turtle, ants@1, bees@1 and ants@2, with a receipt named after each team's.
fn ladder(scratch: &Scratch) -> Server<'_> {
    let server = Server::start(scratch, "--bot turtle --per-pair 2");
    for (team, bot, receipt) in
        [("ants", "rusher", "ants@1"), ("bees", "sniper", "bees@1"), ("ants", "trapper", "ants@2")]
    {
        let token = token(scratch, team);
        scratch.run(&format!("submit {bot} --server {} --token {token} --receipt {receipt}", server.url)).exits(0);
    }
    server.settled();
    server
}

fn remove(scratch: &Scratch, name: &str) -> Ran {
    scratch.run_args(&["entry", "remove", name, "--data", "data", "--why", WHY])
}

#[test]
fn a_removal_is_public_signed_and_in_the_download() {
    let scratch = Scratch::new();
    let server = ladder(&scratch);
    remove(&scratch, "ants@2").exits(0).says("ants@2 is removed from season 1");
    scratch.run("entry remove ANTS@2 --data data --why other").exits(0).says("was removed already").says(WHY);

    let season = server.wait_for("/api/season", |season| !items(&season["removals"]).is_empty());
    assert_eq!(
        (names(&season["standings"]), &season["replaced"][0]["by"]),
        (vec!["bees@1", "turtle"], &json!("ants@2"))
    );
    assert_eq!([&season["matches"], &season["scheduled"]], [6, 6]);
    let removal: bout_server::Removal = serde_json::from_value(season["entries"][3]["removal"].clone()).unwrap();
    assert!(removal.is_signed() && removal.reason == WHY && json!([removal]) == season["removals"]);
    for path in ["/", "/seasons/1/entries/4"] {
        assert!(!server.get(path).is(200, "It copies").text().contains("<b>another"), "{path}");
    }
    assert_eq!(server.get("/api/seasons/1/matches/1/4/0").status, 404);

    scratch.write("backup/ladder.db", fs::read(scratch.path("data/ladder.db")).unwrap());
    let closing = scratch.json("season close --data data --out download");
    assert_eq!(scratch.json("season close --data backup")["signature"], closing["signature"]);
    let ran = scratch.run("verify download --receipt ants@2 --receipt bees@1").exits(0);
    ran.says(&format!("removed ants@2 (entry 4): {WHY}")).says("ants@2 is entry 4, and the organiser REMOVED it");
    let verdict = scratch.json("verify download --receipt ants@2");
    assert_eq!([&verdict["removed"][0]["reason"], &verdict["season"]["receipts"][0]["removed"]], [WHY, WHY]);

    Ran::of(scratch.program("tar").args(["xzf", "download"])).exits(0);
    assert!(!scratch.path(&format!("season-1/bots/{}.wasm", removal.sha256)).exists());
    assert_eq!(scratch.json("show season-1")["standings"], season["standings"]);
    scratch.run("show season-1").exits(0).says(WHY);
    scratch.run("league --resume --out season-1").exits(0).says(WHY);
    scratch.run("report season-1 --verify").exits(0);
    assert!(scratch.read("season-1/report.html").contains("It copies"));
    assert_eq!(server.json("/api/seasons/1")["closing"]["removals"], season["removals"]);
    assert_eq!(server.json("/api/season")["removals"], json!([]));
}

#[test]
fn a_whole_team_is_removed_and_may_enter_again() {
    let scratch = Scratch::new();
    drop(ladder(&scratch));
    assert_eq!(scratch.json("entry remove Ants --data data --why gone")["new"], json!(["ants@1", "ants@2"]));
    let server = Server::start(&scratch, "");
    assert_eq!(names(&server.settled()["standings"]), ["bees@1", "turtle"]);
    server.submit("trapper", &token(&scratch, "ants")).exits(0).says("as ants@3");
    remove(&scratch, "turtle").exits(0);
    scratch.run("season close --data data --out download").exits(0).says("5 entries (3 removed)");
    assert_eq!(scratch.json("verify download --receipt ants@1")["identical"], 2);
}

#[test]
fn a_removal_that_is_hidden_or_changed_fails() {
    let scratch = Scratch::new();
    drop(ladder(&scratch));
    remove(&scratch, "bees").exits(0);
    scratch.run("season close --data data").exits(0);
    let no_change = |_: &mut Value| {};
    let hide = |json: &mut Value| drop(json.as_object_mut().unwrap().remove("removals"));
    let as_format_1 = |json: &mut Value| {
        hide(json);
        json["format"] = 1.into();
    };
    let reword = |json: &mut Value| json["removals"][0]["reason"] = "kinder".into();
    let tables_of_format_2 = ["removals", "runtimes", "params", "layout", "custom_matches"]
        .map(|table| format!("DROP TABLE {table};"))
        .concat();
    type Edit<'a> = &'a dyn Fn(&mut Value);
    let edits: [(&str, Edit<'_>); 6] = [
        ("", &hide),
        ("", &reword),
        ("DELETE FROM removals", &no_change),
        ("DELETE FROM removals", &hide),
        (&format!("{tables_of_format_2} PRAGMA user_version = 1"), &as_format_1),
        ("UPDATE removals SET reason = 'kinder'", &reword),
    ];
    for (sql, edit) in edits {
        scratch.copy_from(&scratch.path("data/seasons/season-1"), "forged");
        let mut json = serde_json::from_str(&scratch.read("forged/season.json")).unwrap();
        edit(&mut json);
        scratch.write("forged/season.json", json.to_string());
        scratch.sql("forged/league.db", &format!("{sql}; UPDATE league SET seal = NULL"));
        scratch.run("league --resume --out forged").exits(0);
        scratch.run("verify forged").exits(1);
        scratch.run("report forged --verify").exits(1);
        assert!(scratch.read("forged/report.html").contains("Verification failed."), "{sql}");
    }
    fs::remove_file(scratch.path("data/seasons/season-1/season.json")).unwrap();
    scratch.run("verify data/seasons/season-1").exits(1).says("nothing shows who signed them");
}

#[test]
fn a_removal_lets_a_closing_season_end_without_its_endless_matches() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --per-pair 1M");
    server.upload("slug.js", &token(&scratch, "slugs"), script("for (;;);")).is(201, "slugs@1");
    let close =
        scratch.command(&["season", "close", "--data", "data", "--out", "download"]).stdout(Stdio::null()).spawn();
    server.wait_for("/api/season", |season| season["state"] == "closing" && season["matches"] != 0);
    remove(&scratch, "slugs").exits(0);
    assert!(close.unwrap().wait().unwrap().success());
    assert_eq!(scratch.json("verify download")["removed"][0]["name"], "slugs@1");
}

#[test]
fn a_removal_that_is_not_clear_changes_nothing() {
    let scratch = Scratch::new();
    drop(ladder(&scratch));
    let before = fs::read(scratch.path("data/ladder.db")).unwrap();
    remove(&scratch, "ant").exits(2).says("did you mean ants?");
    remove(&scratch, "ants@3").exits(2).says("ants@1, ants@2");
    scratch.run("entry remove ants --data data --why x --season 2").exits(2).says("not the open one");
    for (why, cause) in [(" ", "empty"), ("a\u{1b}[2J", "control"), (&"x".repeat(501), "maximum is 500")] {
        scratch.run_args(&["entry", "remove", "ants", "--data", "data", "--why", why]).exits(2).says(cause);
    }
    assert!(fs::read(scratch.path("data/ladder.db")).unwrap() == before);
    assert_eq!(scratch.json("season close --data data")["format"], 1);
}

/// Every later release must go on passing this.
#[test]
fn a_ladder_of_format_2_opens_and_its_season_verifies() {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/fixtures/1.1.0/format-2/ladder"), "data");
    let verdict = scratch.json("verify data/seasons/season-1.tar.gz");
    assert_eq!((&verdict["identical"], &verdict["removed"][0]["name"]), (&json!(2), &json!("bees@1")));
    let server = Server::start(&scratch, "");
    assert_eq!(server.json("/api/seasons/1")["closing"]["hash"], verdict["hash"]);
    assert_eq!(server.settled()["matches"], 2);
}
