//! `--pairings` and `--finals` on a ladder.

use std::fs;

use serde_json::{Value, json};

use super::server::{Server, script, token};
use crate::support::{Scratch, items};

const FIELD: &str = "--bot rusher --bot sniper --bot turtle --bot trapper --per-pair 2";
const LEAGUE: &str = "data/seasons/season-1/league.db";

/// Closes a copy of the ladder's records, after changing them with `sql`, and gives the closing.
fn close_a_copy(scratch: &Scratch, sql: &str) -> Value {
    let _ = fs::remove_dir_all(scratch.path("copy"));
    scratch.write("copy/ladder.db", fs::read(scratch.path("data/ladder.db")).unwrap());
    scratch.sql("copy/ladder.db", sql);
    scratch.json("season close --data copy --out copy.tar.gz")
}

#[test]
fn an_entry_costs_its_pairings_and_entering_again_draws_the_same_foes() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &format!("{FIELD} --pairings 2"));
    let (ants, before) = (token(&scratch, "ants"), server.settled()["matches"].as_u64().unwrap());
    let foes = [5, 6].map(|entry| {
        server.upload("bot.js", &ants, script(&entry.to_string())).is(201, "ants@");
        assert_eq!(server.settled()["matches"], before + (entry - 4) * 2 * 2);
        let pairs = server.json(&format!("/api/seasons/1/entries/{entry}"))["pairs"].clone();
        Vec::from_iter(items(&pairs).iter().map(|pair| pair["foe"].clone()))
    });
    assert_eq!((foes[0].len(), &foes[0]), (2, &foes[1]));
    drop(server);
    scratch.run("serve --data data --listen 0 --pairings 3").exits(2).says("has started").says("--pairings 2");
}

#[test]
fn finals_go_on_after_a_kill_and_a_removal_chooses_the_finalists_again() {
    let scratch = Scratch::new();
    drop(Server::start(&scratch, &format!("{FIELD} --finals 3")));
    let whole = close_a_copy(&scratch, "");
    let finalists = scratch.json("show copy/seasons/season-1")["finalists"].clone();
    let best = finalists[0].as_str().unwrap();
    let records = fs::read(scratch.path("data/ladder.db")).unwrap();
    // As a kill leaves it when half of the finals are stored.
    let interrupt = || {
        fs::remove_dir_all(scratch.path("data")).unwrap();
        scratch.write("data/ladder.db", &records);
        scratch.sql("data/ladder.db", "UPDATE seasons SET closing = 1");
        scratch.write(LEAGUE, fs::read(scratch.path("copy/seasons/season-1/league.db")).unwrap());
        scratch.sql(LEAGUE, "UPDATE league SET seal = NULL; DELETE FROM matches WHERE number = 3");
    };

    interrupt();
    assert_eq!(scratch.json("season close --data data")["hash"], whole["hash"]);

    interrupt();
    scratch.run(&format!("entry remove {best} --data data --why cheating")).exits(0);
    scratch.run("season close --data data --out download").exits(0);
    assert_eq!(scratch.json("verify download")["identical"], 3 * 2 + 3 * 2);
    let chosen = scratch.json("show data/seasons/season-1")["finalists"].clone();
    assert!(items(&chosen).len() == 3 && !items(&chosen).contains(&json!(best)), "{chosen}");
}

#[test]
fn a_changed_layout_breaks_the_commitment() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --pairings 2 --finals 2");
    let season = server.json("/api/season");
    assert_eq!(season["layout"], json!({ "seats": 2, "rank_by": "wins", "pairings": 2, "finals": 2 }));
    drop(server);
    let verify = format!("verify copy.tar.gz --commitment {}", season["commitment"].as_str().unwrap());
    close_a_copy(&scratch, "");
    scratch.run(&verify).exits(0);
    for sql in [
        "UPDATE layouts SET layout = json_set(layout, '$.pairings', 3)",
        "UPDATE layouts SET layout = json_remove(layout, '$.finals')",
        "DELETE FROM layouts",
    ] {
        close_a_copy(&scratch, sql);
        scratch.run("verify copy.tar.gz").exits(0);
        scratch.run(&verify).exits(1).says("commitment");
    }

    close_a_copy(&scratch, "");
    let closing = "copy/seasons/season-1/season.json";
    scratch.write(closing, scratch.read(closing).replace("\"format\": 2", "\"format\": 1"));
    scratch.run("verify copy/seasons/season-1").exits(1).says("format 1 can't have");
}
