//! What can't be undone is safe to repeat, and what the guide says need not be kept is not missed.

use std::{fs, net::TcpListener, process::Stdio};

use serde_json::json;

use super::server::{Server, script, token};
use crate::support::{Ran, Scratch};

#[test]
fn an_interrupted_close_that_the_server_finishes_is_handed_over_and_closes_no_more() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --per-pair 1M");
    server.submit("turtle", &token(&scratch, "ants")).exits(0);
    let mut close = scratch.command(&["season", "close", "--data", "data"]).stdout(Stdio::null()).spawn().unwrap();
    server.wait_for("/api/season", |season| season["state"] == "closing");
    close.kill().and_then(|()| close.wait()).unwrap();
    scratch.run("entry remove ants --data data --why slow").exits(0);
    server.wait_for("/api/season", |season| season["season"] == 2);

    scratch.run("season close --data data --out first").exits(0).says("Season 1 was closed already");
    assert_eq!(scratch.json("verify first")["season"]["number"], 1);
    assert_eq!(server.json("/api/season")["season"], 2);
}

#[test]
fn a_close_whose_copy_failed_is_handed_over_and_a_numbered_one_always_is() {
    let scratch = Scratch::new();
    drop(Server::start(&scratch, "--bot rusher --bot turtle --per-pair 2"));
    scratch.write("file", "");
    scratch.run("season close --data data --out file/copy").exits(2).says("could not be copied");
    let close = |flags: &str| {
        let closed = scratch.json(&format!("season close --data data {flags}"));
        (closed["season"].clone(), closed["was_closed"] == true)
    };
    assert_eq!(close("--out copy"), (json!(1), true));
    assert_eq!(
        [close("--season 2"), close("--season 2"), close("--season 1")],
        [(json!(2), false), (json!(2), true), (json!(1), true)]
    );
    for number in [0, 4] {
        scratch.run(&format!("season close --data data --season {number}")).exits(2).says("the open one is 3");
    }
    assert_eq!(close(""), (json!(3), false));
}

#[test]
fn the_current_entry_gets_its_receipt_again_at_the_hourly_limit() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --set tick_limit=5 --entries-per-hour 1");
    let ants = token(&scratch, "ants");
    let receipt = server.upload("bot.js", &ants, script("")).is(201, "").json()["receipt"].clone();
    server.upload("bot.js", &ants, script("1")).is(429, "per hour");
    assert_eq!(server.upload("bot.js", &ants, script("")).is(200, "").json()["receipt"], receipt);
}

#[test]
fn a_new_ladder_is_announced_and_a_changed_schema_is_refused() {
    let scratch = Scratch::new();
    scratch.run("token add otters --data typo").exits(0).says("a new one was made");
    assert_eq!(scratch.json("token add otters --data typo")["new_ladder"], false);
    scratch.sql("typo/ladder.db", "CREATE TRIGGER more AFTER INSERT ON tokens BEGIN DELETE FROM tokens; END");
    scratch.run("token add otters --data typo").exits(2).says("\"more\" in its schema");
}

#[test]
fn a_closed_season_needs_only_its_download_or_its_folder_and_is_shown_only_as_signed() {
    let scratch = Scratch::new();
    drop(Server::start(&scratch, "--bot rusher --bot turtle --per-pair 2"));
    let hash = scratch.json("season close --data data")["hash"].clone();
    let is_served = || {
        let server = Server::start(&scratch, "");
        server.get("/seasons/1").is(200, hash.as_str().unwrap());
        server.get("/seasons/1/matches/1/2/0").is(200, "rusher");
        scratch.write("download", server.get("/seasons/1/download").is(200, "").body);
        assert_eq!(scratch.json("verify download")["hash"], hash);
    };
    fs::remove_dir_all(scratch.path("data/seasons/season-1")).unwrap();
    is_served();
    fs::remove_file(scratch.path("data/seasons/season-1.tar.gz")).unwrap();
    is_served();

    scratch.sql("data/seasons/season-1/league.db", "UPDATE matches SET winner = NULL, reason = 'double-ko'");
    Server::start(&scratch, "").get("/api/seasons/1").is(500, "its log says why");
}

#[test]
fn submit_takes_the_proxy_of_the_addresss_scheme_and_names_it() {
    let scratch = Scratch::new();
    // Both proxies are loopback ports that nobody listens on, so nothing leaves this machine.
    let closed = || format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    for (scheme, variable) in [("http", "http_proxy"), ("https", "HTTPS_PROXY")] {
        let mut submit =
            scratch.command(&["submit", "rusher", "--token=x", &format!("--server={scheme}://ladder.invalid")]);
        submit.env_clear().env("http_proxy", closed()).env("HTTPS_PROXY", closed()).env("ALL_PROXY", closed());
        Ran::of(&mut submit).exits(2).says(&format!("through the proxy in {variable},"));
    }
}
