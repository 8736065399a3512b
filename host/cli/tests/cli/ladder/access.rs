//! Who may enter, and who may read what.

use std::fs;

use bout_core::Digest;
use serde_json::json;

use super::server::{Server, answer, names, script, token};
use crate::support::{Ran, Scratch, items};

const SHORT: &str = "--no-house-bots --per-pair 2 --set tick_limit=5";

#[test]
fn nothing_is_entered_or_replaced_without_a_valid_token() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, SHORT);
    let ants = token(&scratch, "ants");
    server.upload("bot.js", &ants, script("")).is(201, "ants@1");
    scratch.run("token revoke ANTS --data data").exits(0).says("Revoked 1 token");

    let hashed = Digest::of(ants.as_bytes()).to_string();
    for wrong in ["", "ants", &ants, &ants[..20], &hashed, "' OR 1 = 1 --"] {
        server.upload("bot.js", wrong, script("1")).is(401, "token");
        assert!(server.send_form("/enter", wrong, "bot.js", &script("1")).starts_with("HTTP/1.1 401"));
    }
    server.submit("rusher", &ants).exits(2).says("revoked");
    assert_eq!(names(&server.json("/api/season")["entries"]), ["ants@1"]);

    let again = token(&scratch, "Ants");
    assert!(
        server.send_form("/enter", &again, "bot.js", &script("1")).contains("location: /seasons/1/entries/2/verdict")
    );
    server.get("/seasons/1/entries/2/verdict").is(200, "in place of ants@1");
    let teams = scratch.json("token list --data data");
    assert_eq!((items(&teams).len(), &teams[0]["tokens"], &teams[0]["revoked"]), (1, &json!(1), &json!(1)));
    let stored = fs::read(scratch.path("data/ladder.db")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains(&again[5..]));
}

#[test]
fn the_seed_bots_and_logs_stay_secret_until_the_season_closes() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, SHORT);
    let [ants, bees, cats] = ["ants", "bees", "cats"].map(|team| token(&scratch, team));
    let entered = server.upload("a.js", &ants, script("console.log('hush-ants'); throw Error('hush-ants')"));
    let digest = entered.is(201, "hush-ants").json()["receipt"]["sha256"].as_str().unwrap().to_owned();
    server.upload("b.js", &bees, script("console.log('hush-bees')")).is(201, "");
    server.settled();

    let log = "/api/seasons/1/matches/1/2/0/log";
    assert!(!server.get_as(log, &ants).is(200, "hush-ants").text().contains("hush-bees"));
    assert!(!server.get_as(log, &bees).is(200, "hush-bees").text().contains("hush-ants"));
    server.get_as(log, &cats).is(403, "only its own logs");
    server.get(log).is(401, "token");
    assert!(server.send_form("/seasons/1/matches/1/2/0", &cats, "", "").starts_with("HTTP/1.1 403"));

    let mut seen = server.get_as("/seasons/1/download", &bees).is(403, "until it closes").text();
    for path in [
        "/",
        "/enter",
        "/playground",
        "/api/practice/example",
        "/seasons/1/entries/1/verdict",
        "/seasons/1/wins",
        "/api/season",
        "/api/seasons/1/entries/1/receipt",
    ] {
        seen += &server.get(path).is(200, "").text();
    }
    for path in
        ["queue", "seasons", "seasons/1", "seasons/1/entries/1", "seasons/1/matches/1/2", "seasons/1/matches/1/2/1"]
    {
        seen += &server.get(&format!("/{path}")).is(200, "").text();
        seen += &server.get(&format!("/api/{path}")).is(200, "").text();
    }
    let bot = format!("seasons/season-1/bots/{digest}.js");
    assert!(scratch.path("data").join(&bot).is_file());
    for path in [&bot, "ladder.db", "../data/ladder.db", "seasons/..%2fladder.db/download", "seasons/0/download"] {
        let refusal = answer(server.begin(format!("GET /{path} HTTP/1.1\r\nconnection: close\r\n\r\n")));
        assert!(refusal.starts_with("HTTP/1.1 40"), "{path}");
        seen += &refusal;
    }

    let seed = scratch.json("season close --data data")["seed"].as_str().unwrap().to_owned();
    assert!(seed.len() == 64 && !seen.contains(&seed) && !seen.contains("hush-"));
    server.get("/seasons/1").is(200, &seed);
    server.get(log).is(200, "hush-ants").is(200, "hush-bees");
    server.get("/seasons/1/matches/1/2/0").is(200, "/seasons/1/matches/1/2/0?logs");
    assert!(!server.get("/api/season").is(200, "\"open\"").text().contains(&seed));
}

#[test]
fn names_are_only_ever_text() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, SHORT);
    for team in ["../../../out", "<img src=x>", "거북이@2"] {
        server.upload("..%2F..%2F%3Cimg%20src%3Dy%3E.js", &token(&scratch, team), script("")).is(201, team);
    }
    assert_eq!(names(&server.settled()["standings"]), ["../../../out@1", "<img src=x>@1", "거북이@2@1"]);
    for path in ["/", "/seasons/1/wins", "/seasons/1/entries/2", "/seasons/1/matches/1/2", "/seasons/1/matches/1/2/0"] {
        assert!(!server.get(path).is(200, "img src=x").text().contains("<img src"), "{path}");
    }
    scratch.run("season close --data data").exits(0);
    scratch.run("verify data/seasons/season-1.tar.gz").exits(0);
    let files = Ran::of(scratch.program("find").args([".", "-mindepth", "1"])).exits(0).stdout;
    assert!(files.lines().all(|it| it.starts_with("./data") && !it.contains("out") && !it.contains("img")), "{files}");

    for (team, cause) in [(" ", "empty"), ("a\u{1b}[2J", "control"), (&"x".repeat(41), "maximum is 40")] {
        scratch.run_args(&["token", "add", team, "--data", "data"]).exits(2).says(cause);
    }
}

#[cfg(unix)]
#[test]
fn other_users_of_the_machine_cannot_read_the_secrets() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    token(&scratch, "ants");
    for secret in ["data/ladder.db", "data/seasons"] {
        assert_eq!(scratch.path(secret).metadata().unwrap().permissions().mode() & 0o077, 0, "{secret}");
    }
}
