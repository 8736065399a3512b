//! `bout play`, and `bout match --open`.

use serde_json::json;

use crate::{
    ladder::server::{Server, script},
    support::Scratch,
};

#[test]
fn it_answers_only_its_own_page() {
    let scratch = Scratch::new();
    let server = Server::play(&scratch, "");
    let start = json!({ "players": [null, "rusher"] }).to_string();
    let status = |request: &str, headers: &[&str]| server.ask(request, headers, &start)[9..12].to_owned();
    let own = format!("origin: {}", server.url);
    assert_eq!(status("POST /api/practice/by-hand", &[&own, "sec-fetch-site: same-origin"]), "200");
    let rebound = format!("host: rebound.example:{}", server.url.rsplit(':').next().unwrap());
    for other in [&rebound, "origin: http://127.0.0.1:1", "sec-fetch-site: same-site", "sec-fetch-site: cross-site"] {
        for request in
            ["POST /api/practice/by-hand", "POST /api/practice/match", "GET /api/practice/example", "GET /rules"]
        {
            assert_eq!(status(request, &[other]), "403", "{request}, {other}");
        }
    }
    assert_eq!(status("GET /rules", &["sec-fetch-site: cross-site", "sec-fetch-dest: document"]), "200");
    assert_eq!([status("POST /api/entries", &[]), status("GET /start/bout", &[])], ["404"; 2]);
}

#[test]
fn a_watched_bot_chooses_the_game_and_each_save_is_a_new_revision() {
    let scratch = Scratch::new();
    scratch.run("new mybot --lang python --game baseball").exits(0);
    let starter = scratch.read("mybot/bot.py");
    scratch.write("mybot/bot.py", "def (");
    let server = Server::play(&scratch, "mybot");
    let run = || server.post("/api/practice/match", "", &json!({ "players": [null, "level1"] }));
    let revision = || server.json("/api/practice/revision");
    run().is(422, "line 1");
    let broken = revision();
    assert_eq!(revision(), broken);

    scratch.write("mybot/bot.py", format!("{starter}\nimport helper\n"));
    scratch.write("mybot/helper.py", "print('first')");
    run().is(200, "first").is(200, "\"game\":\"baseball\"");
    let first = revision();
    scratch.write("mybot/helper.py", "print('other')");
    assert!(first != broken && revision() != first);
    run().is(200, "other");

    scratch.write("lone.js", script("console.log('alone')"));
    let server = Server::play(&scratch, "lone.js");
    server.post("/api/practice/match", "", &json!({ "players": [null, "rusher"] })).is(200, "alone");
    scratch.run("play nobody --no-open").exits(2).says("nobody");
    scratch.run("play --seed 1 --no-open").exits(2).says("leave out --seed");
}

#[cfg(unix)]
#[test]
fn open_hands_the_match_s_page_to_the_browser() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&["match", "rusher", "turtle", "--open"]);
    let ran =
        crate::support::Ran::of(command.env("BROWSER", "no-such-browser").env("TMPDIR", scratch.path(""))).exits(0);
    let file = ran.stderr.lines().find_map(|line| line.strip_prefix("The match is in ")).unwrap();
    assert!(std::fs::read_to_string(file).unwrap().contains("<h1>rusher against turtle</h1>"));
    assert!(ran.stderr.contains(&format!("open {file} yourself")), "{}", ran.stderr);
}
