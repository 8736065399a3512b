//! Each limit of the server is answered with its status and a message, and a slow bot holds up nobody else.

use std::{
    collections::BTreeSet,
    fs,
    io::{ErrorKind, Write},
    iter,
    process::Stdio,
    thread,
    time::Instant,
};

use serde_json::json;

use super::server::{PATIENCE, Server, answer, script, send, token};
use crate::support::{Scratch, checkout, items};

fn upload_head(token: &str, length: u64) -> String {
    format!("POST /api/entries HTTP/1.1\r\nauthorization: Bearer {token}\r\ncontent-length: {length}\r\n\r\n")
}

#[test]
fn uploads_are_bounded_in_size_name_and_number() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --set tick_limit=5 --max-upload 8KiB --entries-per-hour 4");
    let [ants, bees] = ["ants", "bees"].map(|team| token(&scratch, team));
    server.upload("bot.js", &ants, vec![b' '; 8 << 20]).is(413, "8KiB");
    server.submit("trapper-go", &ants).exits(2).says("413");
    assert!(server.send_form("/enter", &ants, "bot.js", &" ".repeat(1 << 20)).starts_with("HTTP/1.1 413"));
    let chunked = upload_head(&ants, 0).replace("content-length: 0", "transfer-encoding: chunked");
    assert!(answer(server.begin(chunked + "4000\r\n" + &" ".repeat(0x4000))).starts_with("HTTP/1.1 413"));
    server.upload(&"x".repeat(41), &ants, "").is(400, "maximum is 40");

    server.upload("bot.js", &ants, "\n\nexport default function (").is(422, "3");
    server.upload("bot.rs", &ants, "fn main() {}").is(422, "not a WebAssembly component");
    server.submit("filter-low-c", &ants).exits(1).says("the game here is arena");
    server.upload("bot.js", &ants, format!("{:8192}", script(""))).is(201, "ants@1");
    let wait = server.upload("bot.js", &ants, script("1")).is(429, "4 entries per hour").retry_after;
    assert!(wait.is_some_and(|seconds| (3000..=3600).contains(&seconds)));
    server.upload("bot.js", &bees, script("1")).is(201, "bees@1");

    drop(server);
    Server::start(&scratch, "--entries-per-hour 4").upload("bot.js", &ants, script("1")).is(429, "per hour");
}

#[test]
fn the_queue_is_bounded_and_has_one_place_for_each_team() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --max-queue 2 --client-seconds 600");
    let [ants, bees, cats] = ["ants", "bees", "cats"].map(|team| token(&scratch, team));
    let stalled = [&ants, &bees].map(|token| server.begin(upload_head(token, 100)));
    server.wait_for("/api/queue", |queue| queue["admitting"] == json!(["ants", "bees"]));
    server.upload("bot.wasm", &ants, "x").is(429, "in the queue already");
    assert!(server.upload("bot.wasm", &cats, "x").is(503, "queue is full").retry_after.is_some());
    drop(stalled);
    server.wait_for("/api/queue", |queue| queue["admitting"] == json!([]));
    server.submit("rusher", &cats).exits(0);
}

#[test]
fn slow_clients_are_let_go() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --client-seconds 1");
    let form = "POST /enter HTTP/1.1\r\ncontent-type: multipart/form-data; boundary=x\r\ncontent-length: 99\r\n\r\n";
    let stalled = ["GET / HT", &upload_head(&token(&scratch, "ants"), 100), form].map(|begun| server.begin(begun));
    assert_eq!(answer(server.begin("")), "");
    for stream in stalled {
        assert!(answer(stream).starts_with("HTTP/1.1 408"));
    }
    assert_eq!(server.json("/api/queue")["admitting"], json!([]));
}

#[test]
fn a_client_that_takes_no_answer_is_let_go() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --client-seconds 1");
    let (mut deaf, requests) = (server.begin(""), "GET / HTTP/1.1\r\n\r\n".repeat(1000));
    deaf.set_write_timeout(Some(PATIENCE)).unwrap();
    let began = Instant::now();
    let ended = iter::repeat_with(|| deaf.write_all(requests.as_bytes()))
        .take_while(|_| began.elapsed() < PATIENCE)
        .find_map(|sent| Some(sent.err()?.kind()));
    assert!(matches!(ended, Some(ErrorKind::ConnectionReset | ErrorKind::BrokenPipe)), "{ended:?}");
    server.get("/").is(200, "Season 1");
}

#[test]
fn a_connection_too_many_is_told_so_even_in_mid_upload() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --max-connections 2 --client-seconds 600");
    let idle = [server.begin(""), server.begin("")];
    assert!(server.get("/").is(503, "too many connections").retry_after.is_some());
    server.upload("bot.js", "", vec![b' '; 16 << 20]).is(503, "too many connections");
    drop(idle);
    let began = Instant::now();
    while server.get("/").status != 200 {
        assert!(began.elapsed() < PATIENCE, "the places were never given back");
    }
}

#[test]
fn a_rush_for_logs_is_served_in_part_and_refused_in_part() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --per-pair 1 --fuel 1e9 --client-seconds 1");
    let ants = token(&scratch, "ants");
    server.upload("slug.js", &ants, script("for (;;);")).is(201, "out-of-fuel");
    server.settled();

    let log = format!("{}/api/seasons/1/matches/1/2/0/log", server.url);
    let statuses: BTreeSet<_> = thread::scope(|scope| {
        let askers: Vec<_> = (0..100).map(|_| scope.spawn(|| send("GET", &log, &ants, b"").unwrap())).collect();
        let replies = askers.into_iter().map(|asker| asker.join().unwrap());
        replies.map(|reply| (reply.status, reply.text().contains("other logs are being made"))).collect()
    });
    assert_eq!(statuses, [(200, false), (503, true)].into());
}

#[cfg(target_os = "linux")]
#[test]
fn admission_is_bounded_in_time_and_memory() {
    let scratch = Scratch::new();
    let ants = token(&scratch, "ants");
    scratch.write("endless.js", script("for (;;);"));
    // With the runtime compiled already, only the bot's own loop can use up the time.
    scratch.run("check endless.js --fuel 1k --bank 0").exits(0);
    let server = Server::start(&scratch, "--no-house-bots --fuel 1e14 --admission-seconds 2");
    server.submit("endless.js", &ants).exits(1).says("over 2 s of processor time");
    drop(server);

    let server = Server::start(&scratch, "--admission-memory 1MiB --memory 16MiB");
    let bot = fs::read(checkout("bots/built/arena/trapper-c.wasm")).unwrap();
    server.upload("bot.wasm", &ants, bot).is(422, "over 17MiB of memory");
    assert!(items(&server.json("/api/season")["entries"]).is_empty());
}

/// Linux's own limits come first, so here only this test starts it.
#[test]
fn the_watchdog_of_other_systems_ends_a_child_that_passes_its_allowance() {
    let scratch = Scratch::new();
    let compile = |allowance: &str| {
        let mut child = scratch.command(&["compile"]);
        child.env("BOUT_CHILD_ALLOWANCE", allowance).stdout(Stdio::null());
        child
    };
    for (allowance, status) in [("600 1000", 4), ("0 100000000000", 5)] {
        // Its input stays open, so it can't end by itself.
        let mut child = compile(allowance).stdin(Stdio::piped()).spawn().unwrap();
        let _input = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
    let bot = fs::File::open(checkout("bots/built/arena/trapper-c.wasm")).unwrap();
    assert!(compile("600 100000000000").stdin(bot).status().unwrap().success());
}

#[test]
fn a_slow_bot_delays_only_its_own_matches() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --bot sniper --bot turtle --per-pair 300 --fuel 100M");
    let [slugs, hares] = ["slugs", "hares"].map(|team| token(&scratch, team));
    server.upload("slug.js", &slugs, script("for (;;);")).is(201, "out-of-fuel");
    server.submit("trapper-c", &hares).exits(0);

    let only_slugs = |queue: &serde_json::Value| queue["waiting"]["slugs@1"] == queue["matches"];
    assert!(server.wait_for("/api/queue", only_slugs)["matches"].as_u64() > Some(600));
}
