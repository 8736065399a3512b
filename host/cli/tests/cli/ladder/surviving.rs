//! No entrant stops a ladder. `host/server/tests` has the cases that need an engine that fails on purpose.

use std::fs;

use serde_json::json;

use super::server::{Server, names, token};
use crate::support::{Scratch, hostile_bot, items};

#[test]
fn a_season_with_deep_bots_closes_and_verifies() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--game baseball --bot level1 --per-pair 2 --set rounds=1");
    for (team, file) in [("moles", "deep-frames.wat"), ("voles", "deep-frames-rarely.wasm")] {
        server.upload("bot.wasm", &token(&scratch, team), hostile_bot(file)).is(201, team);
    }
    server.upload("bot.wasm", &token(&scratch, "rats"), hostile_bot("os-error.wat")).is(422, "does not compile");
    scratch.run("season close --data data --out download").exits(0);
    assert_eq!(scratch.json("verify download")["identical"], 6);
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_is_compiled_only_within_the_limits_and_its_matches_are_set_aside_if_it_cannot_be() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --per-pair 2 --memory 16MiB");
    // A custom section makes it a stranger's. A house bot is compiled without limits.
    let trapper = fs::read(crate::support::checkout("bots/built/arena/trapper.wasm")).unwrap();
    server.upload("bot.wasm", &token(&scratch, "ants"), [trapper, vec![0, 2, 1, b'x']].concat()).is(201, "ants");
    drop(server);
    let restart = |flags: &str| {
        fs::remove_dir_all(scratch.path("data/seasons/season-1")).unwrap();
        Server::start(&scratch, &format!("--engine no-cache {flags}"))
    };
    assert_eq!(names(&restart("").settled()["standings"]), ["ants@1", "rusher"]);

    let server = restart("--admission-memory 1MiB");
    let queue = server.wait_for("/api/queue", |queue| !items(&queue["set_aside"]).is_empty());
    assert_eq!(queue["set_aside"], json!([{ "bots": ["ants@1", "rusher"], "matches": 2 }]));
    server.get("/queue").is(200, "Set aside");
    let ran = scratch.run("season close --data data").exits(3);
    ran.says("2 matches of ants@1 and rusher").says("over 17MiB of memory").says("bout entry remove");
    drop(server);
    assert_eq!(scratch.json("season close --data data --out download")["season"], 1);
    assert_eq!(scratch.json("verify download")["identical"], 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_cannot_start_its_threads_does_not_blame_the_bot() {
    use crate::support::{BOUT, Ran};
    let scratch = Scratch::new();
    let compile = |limit: &str| {
        let line = format!(r#"ulimit {limit} && exec "$0" compile --jobs 1 --engine no-cache < "$1""#);
        let bot = crate::support::checkout("bots/built/arena/trapper.wasm");
        Ran::of(scratch.program("bash").args(["-c", &line, BOUT]).arg(bot))
    };
    compile("-v 100000").exits(3).says("could not start 1 threads");
    compile("-S -d 20000").exits(bout_server::OVER_MEMORY_STATUS.into());
}
