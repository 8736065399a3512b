//! Ladders of custom games.

use std::fs;

use serde_json::json;

use super::server::{Server, names, token};
use crate::support::{Scratch, checkout, items};

const PERFECT: &str = "export function observe({ left }) { console.log('only for ants'); return left % 4 || 1; }";
const TIMID: &str = "export function observe() { console.log('only for bees'); return 1; }";

fn with_nim() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/games/nim"), "nim");
    scratch
}

fn change_referee(scratch: &Scratch, first_in_advance: &str) {
    let referee = scratch.read("nim/referee.js");
    let advance = "advance(commands) {";
    scratch.write("nim/referee.js", referee.replace(advance, &format!("{advance} {first_in_advance};")));
}

#[test]
fn a_nim_ladder_goes_from_entries_to_a_download_that_verifies_alone() {
    let scratch = with_nim();
    change_referee(&scratch, "console.log('only for the organiser')");
    scratch.write("nim/README.md", "# Nim\n\nTake the *last* stone. <script>steal()</script>");
    scratch.write("perfect.js", PERFECT);
    let [ants, bees] = ["ants", "bees"].map(|team| token(&scratch, team));
    let server = Server::start(&scratch, "--game ./nim --set stones=9 --per-pair 4");
    scratch.run(&format!("submit perfect.js --server {} --token {ants} --receipt receipt", server.url)).exits(0);
    server.upload("bot.wasm", &bees, fs::read(checkout("bots/built/arena/trapper-c.wasm")).unwrap()).is(422, "nim");
    drop(server);

    fs::remove_dir_all(scratch.path("nim")).unwrap();
    let server = Server::start(&scratch, "");
    server.upload("timid.js", &bees, TIMID).is(201, "bees@1");
    let season = server.settled();
    assert_eq!(names(&season["standings"]), ["ants@1", "bees@1", "random"]);
    assert_eq!(
        (&season["title"], &season["rules"], &season["matches"]),
        (&json!("Nim"), &json!({ "stones": 9 }), &json!(12))
    );
    let listed = server.json("/api/seasons/1/matches/3/2");
    assert_eq!(listed, server.json("/api/seasons/1/tables/2-3"));
    assert_eq!((&listed[0]["winner"], &listed[0]["scores"]), (&json!("ants@1"), &json!([1, 0])));
    let logged = server.get_as("/api/seasons/1/matches/2/3/0/log", &ants).is(200, "only for ants").text();
    assert!(!logged.contains("only for bees") && !logged.contains("only for the organiser"), "{logged}");
    server.get("/seasons/1/matches/2/3/0").is(200, "ants@1 against bees@1");

    server.get("/seasons/1/game").is(200, "<em>last</em> stone. &lt;script&gt;");
    server.get("/start").is(200, "--game ./nim.game");
    scratch.write("nim.game", server.get("/seasons/1/game/download").is(200, "").body);
    let played = scratch.json("match perfect.js random --game ./nim.game");
    assert_eq!(played["game_sha256"], season["layout"]["game_sha256"]);
    scratch.write("saved.json", logged);
    let rerun = scratch.json("rerun saved.json --bot perfect.js --game ./nim.game");
    assert_eq!((&rerun["recorded_bot"], &rerun["changed"]), (&json!("ants@1"), &json!([])));
    drop(server);

    scratch.run("season close --data data --out download").exits(0);
    let elsewhere = Scratch::new();
    for file in ["download", "receipt"] {
        elsewhere.write(file, fs::read(scratch.path(file)).unwrap());
    }
    let verdict = elsewhere.json("verify download --receipt receipt");
    assert_eq!((&verdict["identical"], &verdict["season"]["commitment"]), (&json!(12), &season["commitment"]));

    fs::remove_dir_all(scratch.path("data/seasons/season-1")).unwrap();
    let server = Server::start(&scratch, "");
    let (next, closed) = (server.json("/api/season"), server.json("/api/seasons/1"));
    assert_eq!((&next["season"], &next["layout"]), (&json!(2), &season["layout"]));
    assert_eq!((&closed["standings"], &closed["closing"]["format"]), (&season["standings"], &json!(2)));
}

#[test]
fn a_four_seat_ladder_takes_entries_closes_with_finals_and_verifies() {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("examples/games/light-cycles"), "cycles");
    let flags = "--game ./cycles --rules small --bot dodger --bot wanderer --per-pair 4 --pairings 2 --finals 4";
    let server = Server::start(&scratch, flags);
    let tokens = ["ants", "bees", "cats", "dogs"].map(|team| token(&scratch, team));
    for (token, direction) in tokens.iter().zip(["north", "east", "south", "west"]) {
        let bot = format!("export function observe() {{ console.log('we go {direction}'); return '{direction}'; }}");
        server.upload("bot.js", token, bot).is(201, "@1");
    }
    // The fourth entry completes the first table, and each later one brings two.
    let season = server.settled();
    assert_eq!((&season["matches"], &season["finalists"]), (&json!(5 * 4), &json!([])));
    assert_eq!(items(&server.json("/api/seasons/1/entries/6/tables")).len(), 2);

    let listed = server.json("/api/seasons/1/tables/4-3-2-1");
    assert_eq!((items(&listed).len(), &listed[1]["bots"]), (4, &json!(["bees@1", "dodger", "wanderer", "ants@1"])));
    assert_eq!(server.json("/api/seasons/1/tables/1-2-3-4/1")["outcome"]["places"], listed[1]["places"]);
    let logged = server.get_as("/api/seasons/1/tables/1-2-3-4/1/log", &tokens[0]).is(200, "we go north").json();
    assert_eq!(
        Vec::from_iter(items(&logged["logs"]).iter().map(|log| items(log).is_empty())),
        [true, true, true, false]
    );
    server.get_as("/api/seasons/1/tables/1-2-3-4/1/log", &tokens[2]).is(403, "did not play");
    for (address, status) in
        [("tables/1-2-3-3", 404), ("tables/1-2-3-9", 404), ("matches/1/2/0", 404), ("tables/1-", 400)]
    {
        server.get(&format!("/api/seasons/1/{address}")).is(status, "error");
    }
    for page in ["entries/3", "matches/1/3", "tables/1-2-3-4"] {
        server.get(&format!("/seasons/1/{page}")).is(200, "/seasons/1/tables/");
    }

    scratch.run("season close --data data --out download").exits(0);
    let closed = server.json("/api/seasons/1");
    assert_eq!((&closed["matches"], items(&closed["finalists"]).len()), (&json!(6 * 4), 4));
    let verdict = scratch.json(&format!("verify download --commitment {}", season["commitment"].as_str().unwrap()));
    assert_eq!(verdict["identical"], 6 * 4);
}

#[test]
fn a_match_in_which_the_referee_fails_is_nobodys_loss_and_holds_up_the_closing() {
    let scratch = with_nim();
    change_referee(&scratch, "if (commands[0] === 99) throw new Error('the secret stone')");
    let greedy = "export const observe = () => 99;";
    scratch.write("greedy.js", greedy);
    let server = Server::start(&scratch, "--game ./nim --bot random --bot greedy.js --per-pair 4");
    let queue = server.wait_for("/api/queue", |queue| queue["matches"] == 2 && queue["set_aside"][0]["matches"] == 2);
    assert_eq!(queue["set_aside"], json!([{ "bots": ["greedy", "random"], "matches": 2, "game_failed": true }]));
    let pair = server.wait_for("/api/season", |season| season["matches"] == 2)["pairs"][0].clone();
    assert_eq!(pair["won"].as_u64().unwrap() + pair["lost"].as_u64().unwrap(), 2);

    let answer = server.upload("greedy.js", &token(&scratch, "ants"), greedy).is(500, "referee failed in its trial");
    let page = server.get("/queue").is(200, "referee failed in these matches");
    assert!(!answer.text().contains("secret stone") && !page.text().contains("secret stone"));

    let ran = scratch.run("season close --data data").exits(2).says("2 matches of greedy and random");
    ran.says("the secret stone").says("referee.js").says("bout entry remove");
    scratch.run("entry remove greedy --data data --why greed").exits(0);
    scratch.run("season close --data data --out download").exits(0);
    scratch.run("verify download").exits(0);
}
