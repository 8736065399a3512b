//! Starting, stopping, changing and closing a ladder.

use std::{fs, process::Stdio};

use rusqlite::Connection;
use serde_json::json;

use super::server::{Server, names, token};
use crate::support::{Ran, Scratch};

#[cfg(unix)]
#[test]
fn one_server_has_a_folder_until_a_signal_stops_it() {
    let scratch = Scratch::new();
    let mut commitments = Vec::new();
    for signal in ["INT", "TERM"] {
        let mut server = Server::start(&scratch, "--per-pair 1M");
        scratch.run("serve --data data --listen 0").exits(2).says("another bout is serving");
        scratch.run(&format!("serve --data other --listen {}", &server.url[7..])).exits(2).says("--listen");
        commitments.push(server.json("/api/season")["commitment"].clone());
        Ran::of(scratch.program("sh").args(["-c", &format!("kill -{signal} {}", server.process.id())])).exits(0);
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
    }
    assert_eq!(commitments[0], commitments[1]);
}

#[test]
fn a_seasons_terms_change_only_until_a_team_enters() {
    let scratch = Scratch::new();
    scratch.run("serve --data data --seed mine").exits(2).says("draws its own seed");
    let arena = Server::start(&scratch, "--per-pair 2 --set hp=2 --fuel 3M").json("/api/season");
    let server = Server::start(&scratch, "--game baseball --set digits=4 --bot level1");
    server.submit("filter-low-c", &token(&scratch, "ants")).exits(0);
    let baseball = server.json("/api/season");
    assert_ne!(arena["seed_hash"], baseball["seed_hash"]);
    assert_eq!([&baseball["season"], &baseball["per_pair"], &baseball["limits"]["fuel"]], [1, 2, 3_000_000]);
    drop(server);

    for (flags, cause) in [("--game arena", "its game"), ("--fuel 1M", "its fuel"), ("--no-house-bots", "house bots")] {
        scratch.run(&format!("serve --data data --listen 0 {flags}")).exits(2).says("has started").says(cause);
    }
    assert_eq!(Server::start(&scratch, "").json("/api/season")["commitment"], baseball["commitment"]);
}

#[test]
fn the_records_alone_restore_a_season_and_closing_plays_what_is_outstanding() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --bot sniper --per-pair 10");
    server.submit("trapper", &token(&scratch, "ants")).exits(0);
    scratch.write("backup/ladder.db", fs::read(scratch.path("data/ladder.db")).unwrap());
    scratch.run("season close --data data --out data/ladder.db").exits(2).says("would be overwritten");
    let [live, restored] = ["data", "backup"].map(|data| scratch.json(&format!("season close --data {data}")));
    assert_eq!((&live["hash"], &live["signature"]), (&restored["hash"], &restored["signature"]));
    assert_eq!(scratch.json("verify backup/seasons/season-1.tar.gz")["identical"], 30);
    assert_eq!(server.json("/api/seasons")[1]["commitment"], live["commitment"]);
}

#[test]
fn a_closing_season_takes_no_entry_and_plays_on_though_its_server_dies() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --bot sniper --per-pair 1M");
    let ants = token(&scratch, "ants");
    let mut close = scratch.command(&["season", "close", "--data", "data"]).stdout(Stdio::null()).spawn().unwrap();
    server.wait_for("/api/season", |season| season["state"] == "closing");
    server.submit("trapper", &ants).exits(2).says("season is closing");
    assert_eq!(names(&server.json("/api/season")["entries"]), ["rusher", "sniper"]);
    drop(server);

    let played = || scratch.json("show data/seasons/season-1")["matches"].as_u64();
    let before = played();
    let took_over = (0..10_000).any(|_| played() > before);
    close.kill().and_then(|()| close.wait()).unwrap();
    assert!(took_over);
    assert_eq!(Server::start(&scratch, "").json("/api/queue")["closing"], json!(true));
}

#[test]
fn a_season_that_nobody_entered_closes_and_verifies() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots");
    server.get("/").is(200, "Nobody has entered");
    scratch.run("season close --data data").exits(0);
    scratch.write("download", server.get("/seasons/1/download").is(200, "").body);
    assert_eq!(scratch.json("verify download")["season"]["entries"], 0);
}

#[test]
fn a_folder_that_is_no_ladder_of_this_release_is_refused() {
    let scratch = Scratch::new();
    scratch.run("season close --data data").exits(2).says("contains no ladder");
    token(&scratch, "ants");
    scratch.run("season close --data data").exits(2).says("no season yet");
    scratch.run("token revoke ant --data data").exits(2).says("did you mean ants?");
    Connection::open(scratch.path("data/ladder.db")).unwrap().pragma_update(None, "user_version", 2).unwrap();
    scratch.run("serve --data data --listen 0").exits(2).says("use a newer bout");
}
