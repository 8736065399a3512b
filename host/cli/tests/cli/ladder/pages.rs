//! What the ladder's pages tell a newcomer and a team.

use std::fs;

use super::server::{Server, script, token};
use crate::support::{BOUT, Ran, Scratch, checkout, items};

#[test]
fn a_stranger_gets_the_rules_bout_and_a_starter_that_plays() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --per-pair 2 --set cost.dash=3 --set size=9 --fuel 3M");
    let rules = server.get("/rules").is(200, "a grid of 9 by 9 cells").is(200, "it gets 3M fuel").text();
    let (rules, _scripts) = rules.split_once("</main>").unwrap();
    assert!(rules.contains("<td><code>dash</code></td><td>3</td>") && !rules.contains("{{"), "{rules}");
    server.get("/enter").is(200, &format!("--server {} ", server.url));
    assert!(server.ask("GET /start", &["host: a;rm"], "").contains("--server http://localhost "));
    assert_eq!(server.get("/start/bout").body, fs::read(BOUT).unwrap());

    let start = server.get("/start").text();
    let starters: Vec<_> = start.split("href=\"").filter_map(|rest| rest.split('"').next()).collect();
    let starters: Vec<_> = starters.into_iter().filter(|address| address.starts_with("/starters/")).collect();
    assert_eq!(starters.len(), 8);
    for address in starters {
        scratch.write("starter.tar.gz", server.get(address).is(200, "").body);
        let language = &address["/starters/".len()..address.len() - ".tar.gz".len()];
        scratch.run(&format!("new made/{language}/mybot --lang {language} --game arena")).exits(0);
        fs::create_dir(scratch.path(language)).unwrap();
        Ran::of(scratch.program("tar").args(["xzf", "starter.tar.gz", "-C", language])).exits(0);
        Ran::of(scratch.program("diff").args(["-r", language, &format!("made/{language}")])).exits(0);
    }
    scratch.run("match js/mybot random").exits(0);
    server.get("/starters/cobol.tar.gz").is(404, "no starter");
}

#[test]
fn a_custom_game_s_text_gets_the_season_s_values_and_the_organiser_names_the_download() {
    let scratch = Scratch::new();
    Ran::of(scratch.program("cp").arg("-r").arg(checkout("host/cli/tests/games/nim")).arg("nim")).exits(0);
    scratch.write("nim/README.md", "# Nim\n\nTake the last of {{stones}} stones.\n");
    let server = Server::start(&scratch, "--game nim --set stones=13 --bout-url https://example.org/bout");
    for page in ["/", "/rules"] {
        server.get(page).is(200, "Take the last of 13 stones.");
    }
    server.get("/start").is(200, "href=\"https://example.org/bout\"").is(200, "--game ./nim.game");
    server.get("/start/bout").is(404, "/start has its address");
    scratch.run("serve --data other --intro missing.md").exits(2).says("missing.md");
    scratch.run("serve --data other --bout-url javascript:go()").exits(2).says("https://");
    assert!(!scratch.path("other").exists());
}

#[test]
fn an_entry_is_kept_when_its_client_leaves_and_a_refusal_waits_on_the_team_s_page() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --per-pair 2");
    let ants = token(&scratch, "ants");
    let slow = script("for (let i = 0; i < 20000; i++);");
    let head = format!("POST /api/entries HTTP/1.1\r\nauthorization: Bearer {ants}\r\ncontent-length: {}", slow.len());
    let client = server.begin(format!("{head}\r\n\r\n{slow}"));
    let mut is_entered = false;
    while !is_entered && items(&server.json("/api/queue")["admitting"]).is_empty() {
        is_entered = !items(&server.json("/api/season")["entries"]).is_empty();
    }
    drop(client);
    server.wait_for("/api/season", |season| season["entries"][0]["name"] == "ants@1");

    server.wait_for("/api/queue", |queue| items(&queue["admitting"]).is_empty());
    server.upload("bot.js", &ants, "export default (").is(422, "line 1");
    server.get_as("/team", &ants).is(200, "Your latest upload was not entered: bot is refused: line 1");
}

#[test]
fn a_verdict_names_violations_with_their_reason_and_lists_lead_to_losses_and_faults() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--game baseball --bot level1 --per-pair 300 --set rounds=2");
    let ants = token(&scratch, "ants");
    let trial =
        server.upload("void.py", &ants, "def observe(seen):\n    return 1123\n").is(201, "").json()["trial"].clone();
    let verdict = "/seasons/1/entries/2/verdict";
    let count = format!("It had {} violations of the rules.", trial["violations"]);
    server.get_as(verdict, &ants).is(200, "Accepted, with problems").is(200, &count).is(200, "repeats a digit");
    assert!(!server.get(verdict).is(200, &count).text().contains("repeats a digit"));

    let flaky = "import random\ndef observe(seen):\n    assert random.random() > 0.01\n    return 123\n";
    server.upload("flaky.py", &ants, flaky).is(201, "");
    server.settled();
    let rows =
        |query: &str| server.get(&format!("/seasons/1/entries/{query}")).is(200, "").text().matches(">Match ").count();
    assert_eq!(
        [rows("2/matches?only=losses"), rows("2/matches?only=losses&from=200"), rows("2/matches?only=faults")],
        [200, 100, 0]
    );
    let has_fault =
        |number: &u32| server.json(&format!("/api/seasons/1/matches/1/3/{number}")).to_string().contains("crash");
    let faulty = (0..300).filter(has_fault).count();
    assert!((1..200).contains(&faulty), "{faulty}");
    assert_eq!(rows("3/matches?only=faults"), faulty);
    assert_eq!(rows("2/matches"), rows("2/matches?only=losses"));
}

#[test]
fn equal_records_share_a_rank_and_a_closed_season_names_its_winners() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --per-pair 2 --set tick_limit=3");
    for team in ["ants", "bees"] {
        server.upload("bot.js", &token(&scratch, team), script("")).is(201, "");
    }
    server.upload("bot.js", &token(&scratch, "cats"), script("throw 1")).is(201, "");
    server.settled();
    let home = server.get("/").text();
    let ranks: Vec<_> = home.split("<td class=\"figure rank\">").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(ranks, ["1", "1", "3"]);
    server.get("/seasons/1/entries/2").is(200, "<dt>Rank</dt><dd>1 of 3</dd>");
    assert!(server.ask("GET /seasons/1/?a", &[], "").contains("location: /seasons/1?a\r\n"));
    assert!(server.ask("GET //example.org/", &[], "").contains("location: /example.org\r\n"));

    scratch.run("season close --data data").exits(0);
    let winners = "ants@1</bdi> and <bdi class=\"name\">bees@1</bdi> share the first place.";
    server.get("/").is(200, winners).is(200, "every team must enter again for season 2");
    let shown = scratch.run("show data/seasons/season-1").exits(0).stdout;
    assert!(shown.lines().any(|line| line.trim_start().starts_with("1  bees@1")), "{shown}");
}
