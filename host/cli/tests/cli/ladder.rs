//! The ladder, from a real server on loopback to a verified download.

mod access;
mod bounds;
mod cheating;
mod downloads;
mod games;
mod kills;
mod organising;
mod pages;
mod practice;
mod removals;
mod repeating;
mod schedules;
pub mod server;
mod sessions;
mod surviving;

use std::fs;

use bout_builder::Languages;
use serde_json::json;
use server::{Server, names, token};

use crate::support::{Ran, Scratch, checkout, items};

#[test]
fn a_bot_in_each_language_enters_and_the_season_verifies() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --per-pair 4");
    let commitment = server.json("/api/season")["commitment"].as_str().unwrap().to_owned();
    let languages: Vec<String> = Languages::embedded().unwrap().iter().map(|it| it.name().to_owned()).collect();
    assert!(languages.len() >= 5);
    let mut verify = format!("verify download --commitment {commitment}");
    for language in &languages {
        let token = token(&scratch, language);
        scratch.run(&format!("new in-{language} --lang {language} --game arena")).exits(0);
        let mut submit = scratch.command(&["submit", &format!("in-{language}"), "--server", &server.url]);
        submit.args(["--receipt", language]).env("BOUT_TOKEN", token);
        Ran::of(&mut submit).exits(0).says("fuel per call").says(&format!("as {language}@1")).says("is published");
        verify += &format!(" --receipt {language}");
    }

    let (season, home) = (server.settled(), server.get("/seasons/1").text());
    let matches = 2 * languages.len() * (languages.len() + 1);
    assert_eq!((items(&season["standings"]).len(), &season["matches"]), (languages.len() + 1, &json!(matches)));
    assert!(languages.iter().all(|it| home.contains(&format!(">{it}@1<")) && home.contains(&format!(">in-{it}<"))));
    assert!(home.contains(&commitment));

    scratch.run("season close --data data --out copy").exits(0).says(&commitment);
    scratch.write("download", server.get("/seasons/1/download").body);
    assert_eq!(fs::read(scratch.path("download")).unwrap(), fs::read(scratch.path("copy")).unwrap());
    let verdict = scratch.json(&verify);
    assert_eq!((&verdict["identical"], &verdict["meter_checked"]), (&json!(matches), &json!(true)));
    assert_eq!(items(&verdict["season"]["receipts"]).len(), languages.len());

    Ran::of(scratch.program("tar").args(["xzf", "download"])).exits(0);
    assert_eq!(scratch.json("show season-1")["standings"], season["standings"]);
    assert_eq!(server.json("/api/seasons/1")["standings"], season["standings"]);
}

#[test]
fn a_new_version_replaces_the_old_one_whose_results_are_kept() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--game baseball --bot level1 --per-pair 4");
    let [ants, bees] = ["ants", "bees"].map(|team| token(&scratch, team));
    server.submit("first=filter-low-c", &ants).exits(0);
    server.settled();
    let before = server.json("/api/seasons/1/matches/2/1/3");
    server.submit("second=filter-low-as", &ants).exits(0).says("as ants@2, in place of ants@1");
    server.submit("second=filter-low-as", &ants).exits(0).says("already, as ants@2");
    server.submit("filter-low-c", &bees).exits(0);

    let season = server.settled();
    assert_eq!(names(&season["standings"]), ["ants@2", "bees@1", "level1"]);
    assert_eq!((names(&season["replaced"]), &season["matches"]), (vec!["ants@1"], &json!(16)));
    assert_eq!(server.json("/api/seasons/1/matches/1/2/3"), before);
    assert_eq!(server.get("/api/seasons/1/matches/2/4/0").status, 404);
    let entry = server.json("/api/seasons/1/entries/3");
    assert_eq!(names(&entry["versions"]), ["ants@1", "ants@2"]);
    assert!(entry["fuel"]["mean"].as_u64() > Some(0));
    let home = server.get("/").text();
    assert!(home.contains(">ants@2<") && !home.contains("ants@1"));

    let download = scratch.json("season close --data data")["download"].as_str().unwrap().to_owned();
    scratch.write("receipt", server.get("/api/seasons/1/entries/2/receipt").body);
    scratch.run(&format!("verify {download} --receipt receipt")).exits(0).says("was replaced by ants@2");
    scratch.run("report data/seasons/season-1 --verify").exits(0);
    assert_eq!(names(&server.json("/api/season")["entries"]), ["level1"]);
}

/// `scripts/make-fixtures` made them. Every later release must go on passing this.
#[test]
fn every_releases_ladder_opens_and_its_season_verifies() {
    for release in ["1.0.0", "1.1.0"] {
        opens_and_verifies(&checkout("host/cli/tests/fixtures").join(release).join("ladder"));
    }
}

fn opens_and_verifies(fixture: &std::path::Path) {
    let scratch = Scratch::new();
    for file in ["data/ladder.db", "data/seasons/season-1.tar.gz", "receipt.json", "token.txt"] {
        scratch.write(file, fs::read(fixture.join(file)).unwrap());
    }
    let verdict = scratch.json("verify data/seasons/season-1.tar.gz --receipt receipt.json");
    assert_eq!((&verdict["identical"], &verdict["season"]["receipts"][0]["name"]), (&json!(8), &json!("ants@2")));

    Ran::of(scratch.program("tar").args(["xzf", "data/seasons/season-1.tar.gz", "-C", "data/seasons"])).exits(0);
    let server = Server::start(&scratch, "");
    assert_eq!(server.json("/api/seasons/1")["closing"]["hash"], verdict["hash"]);
    let receipt: serde_json::Value = serde_json::from_str(&scratch.read("receipt.json")).unwrap();
    assert_eq!(server.json("/api/seasons/1/entries/3/receipt"), receipt);
    server.submit("filter-low-c", scratch.read("token.txt").trim()).exits(0).says("into season 2 as ants@1");
}
