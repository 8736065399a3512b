//! An organiser who cheats is caught, even one who plays the season again and signs it with the ladder's own key.

use std::fs;

use bout_core::{Digest, Limit, Limits, Preimage};
use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::server::{Server, token};
use crate::support::{Ran, Scratch, items};

/// A stopped ladder whose entries are turtle, ants@1, bees@1, ants@2 and cats@1, with a receipt named after each team's.
fn honest_ladder() -> (Scratch, Value) {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot turtle --per-pair 2");
    for (team, bot, receipt) in [
        ("ants", "rusher", "ants@1"),
        ("bees", "sniper", "bees@1"),
        ("ants", "trapper", "ants@2"),
        ("cats", "cadence", "cats@1"),
    ] {
        let token = token(&scratch, team);
        scratch.run(&format!("submit {bot} --server {} --token {token} --receipt {receipt}", server.url)).exits(0);
    }
    let season = server.settled();
    drop(server);
    (scratch, season)
}

/// From the published terms, by the bytes that the documentation gives.
fn commitment(number: u32, key: &Value, settings: &Value, seed_hash: Digest) -> Digest {
    let limits: Limits = serde_json::from_value(settings["limits"].clone()).unwrap();
    let text = |key: &str| settings[key].as_str().unwrap();
    let mut bytes = Preimage::new("bout season");
    bytes.u32(number).digest(key.as_str().unwrap().parse().unwrap()).text(text("game"));
    bytes.text(&settings["rules"].to_string()).u32(settings["per_pair"].as_u64().unwrap() as u32);
    for limit in Limit::ALL {
        bytes.u64(limits.get(limit));
    }
    bytes.text(text("meter")).digest(seed_hash).finish()
}

/// Changes a copy of the records, and has the ladder play and sign that season as `forged.tar.gz`.
fn forge(scratch: &Scratch, key: &Value, sql: &str) {
    let _ = fs::remove_dir_all(scratch.path("forged"));
    scratch.write("forged/ladder.db", fs::read(scratch.path("data/ladder.db")).unwrap());
    let db = Connection::open(scratch.path("forged/ladder.db")).unwrap();
    db.execute_batch(sql).unwrap();
    let settings: String = db.query_row("SELECT settings FROM seasons", [], |row| row.get(0)).unwrap();
    let settings: Value = serde_json::from_str(&settings).unwrap();
    let seed_hash = Preimage::new("bout seed").text(settings["seed"].as_str().unwrap()).finish();
    let mut chain = commitment(1, key, &settings, seed_hash);
    let mut select = db.prepare("SELECT name, sha256 FROM entries ORDER BY number").unwrap();
    let entries = select.query_map([], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
    let entries: Vec<(String, [u8; 32])> = entries.map(Result::unwrap).collect();
    for (number, (name, sha256)) in (1..).zip(entries) {
        chain = Preimage::new("bout entry").digest(chain).text(&name).bytes(&sha256).finish();
        db.execute("UPDATE entries SET number = ?, chain = ? WHERE name = ?", params![number, chain.0, name]).unwrap();
    }
    scratch.run("season close --data forged --out forged.tar.gz").exits(0);
}

#[track_caller]
fn is_caught(scratch: &Scratch, line: &str, at: &str, words: &str) {
    let verdict = scratch.run(&format!("verify {line} --json")).exits(1).json();
    let fits = |it: &Value| it["at"].as_str().unwrap().contains(at) && it["what"].as_str().unwrap().contains(words);
    assert!(items(&verdict["differences"]).iter().any(fits), "{line}: no {at:?} with {words:?} in {verdict}");
}

#[test]
fn a_season_that_was_played_and_signed_again_is_caught_by_the_commitment_or_a_receipt() {
    let (scratch, season) = honest_ladder();
    let published = commitment(1, &season["key"], &season, season["seed_hash"].as_str().unwrap().parse().unwrap());
    assert_eq!(json!(published), season["commitment"]);
    forge(&scratch, &season["key"], "");
    scratch.run(&format!("verify forged.tar.gz --commitment {published} --receipt ants@1 --receipt cats@1")).exits(0);

    for setting in ["'$.seed', 'luckier'", "'$.rules.hp', 4", "'$.limits.fuel', 1000", "'$.per_pair', 1"] {
        forge(&scratch, &season["key"], &format!("UPDATE seasons SET settings = json_set(settings, {setting})"));
        scratch.run("verify forged.tar.gz").exits(0).says("commitment was not checked");
        is_caught(&scratch, &format!("forged.tar.gz --commitment {published}"), "commitment", "not");
        is_caught(&scratch, "forged.tar.gz --receipt bees@1", "receipt", "commitment");
    }

    let backdate =
        "UPDATE entries SET number = 9 WHERE name = 'cats@1'; UPDATE entries SET number = 8 WHERE name = 'bees@1'";
    let swap = "UPDATE entries SET sha256 = (SELECT sha256 FROM entries WHERE number = 1) WHERE name = 'bees@1'";
    for (sql, receipt, words) in [
        ("DELETE FROM entries WHERE name = 'cats@1'", "cats@1", "does not have this entry"),
        ("DELETE FROM entries WHERE name = 'bees@1'", "cats@1", "as entry 4"),
        (backdate, "ants@2", "as entry 3"),
        (backdate, "cats@1", "before it were changed"),
        (swap, "bees@1", "another bot"),
    ] {
        forge(&scratch, &season["key"], sql);
        scratch.run(&format!("verify forged.tar.gz --commitment {published}")).exits(0);
        is_caught(&scratch, &format!("forged.tar.gz --receipt {receipt}"), "receipt", words);
    }

    forge(&scratch, &season["key"], "UPDATE ladder SET secret_key = zeroblob(32)");
    is_caught(&scratch, "forged.tar.gz --receipt bees@1", "receipt", "not this season's");
}

#[test]
fn an_edited_league_is_caught_even_with_its_hashes_and_seal_made_anew() {
    let (scratch, _) = honest_ladder();
    scratch.run("season close --data data --out honest.tar.gz").exits(0);
    let edit = |sql: &str| {
        let _ = fs::remove_dir_all(scratch.path("season-1"));
        Ran::of(scratch.program("tar").args(["xzf", "honest.tar.gz"])).exits(0);
        Connection::open(scratch.path("season-1/league.db")).unwrap().execute_batch(sql).unwrap();
    };
    let caught = |at, words| {
        Ran::of(scratch.program("tar").args(["czf", "edited.tar.gz", "-C", "season-1", "."])).exits(0);
        is_caught(&scratch, "edited.tar.gz", at, words);
    };

    for (sql, at, words) in [
        (
            "UPDATE matches SET winner = coalesce(1 - winner, 0) WHERE low = 3 AND high = 1 AND number = 0",
            "outcome",
            "",
        ),
        ("DELETE FROM matches WHERE low = 3 AND high = 1 AND number = 1", "schedule", "1 match of"),
        ("DELETE FROM matches WHERE low = 3 AND high = 1", "schedule", "2 matches of"),
    ] {
        edit(sql);
        caught(at, words);
    }
    for (sql, at, words) in [
        ("UPDATE bots SET salt = 'luckier' WHERE name = 'bees@1'", "entries", "salt"),
        ("UPDATE bots SET limits = json_set(limits, '$.fuel', 1) WHERE name = 'bees@1'", "entries", "limits"),
        ("UPDATE bots SET replaces = 'bees@1' WHERE name = 'cats@1'", "entries", "must replace"),
        ("UPDATE bots SET replaces = NULL", "entries", "must replace"),
        ("UPDATE bots SET arrival = 6 - arrival WHERE name LIKE 'ants%'", "entries", "came after it"),
        ("DELETE FROM bots WHERE name = 'bees@1'", "entries", "is missing"),
        ("DELETE FROM bots WHERE name = 'cats@1'", "season.json", "other entries"),
        ("UPDATE league SET seed = 'luckier'", "season.json", "seed"),
    ] {
        edit(&format!("DELETE FROM matches; {sql}; UPDATE league SET seal = NULL"));
        scratch.run("league --resume --out season-1").exits(0);
        caught(at, words);
    }

    edit("UPDATE league SET shard = '1/2'");
    caught("schedule", "only shard 1/2");
    edit("");
    scratch.write(
        "season-1/season.json",
        scratch.read("season-1/season.json").replace("\"entries\": 5", "\"entries\": 4"),
    );
    caught("season.json", "signature");
    fs::remove_file(scratch.path("season-1/season.json")).unwrap();
    scratch.run("verify season-1 --receipt bees@1").exits(2).says("not a closed season");
}

#[test]
fn a_receipt_holds_only_as_it_was_signed_and_for_its_own_season() {
    let (scratch, _) = honest_ladder();
    scratch.run("season close --data data --out first").exits(0);
    scratch.run("season close --data data --out second").exits(0);
    is_caught(&scratch, "second --receipt bees@1", "receipt", "for season 1");

    let [receipt, other] = ["bees@1", "cats@1"].map(|file| serde_json::from_str::<Value>(&scratch.read(file)).unwrap());
    let from_other = ["entry", "name", "sha256", "chain", "signature"].map(|key| (key, other[key].clone()));
    let made_up = [("season", json!(2)), ("commitment", other["chain"].clone()), ("key", other["chain"].clone())];
    for (key, value) in from_other.into_iter().chain(made_up) {
        let mut changed = receipt.clone();
        changed[key] = value;
        scratch.write("changed", changed.to_string());
        is_caught(&scratch, "first --rules-only --receipt changed", "receipt", "signature");
    }

    scratch.write("saved", format!("\u{feff}{}", scratch.read("bees@1").replace('\n', "\r\n")));
    scratch.run("verify first --receipt saved").exits(0).says("bees@1 is entry 3, and stayed to the end");
    scratch.write("newer", scratch.read("bees@1").replace("\"format\": 1", "\"format\": 2"));
    scratch.run("verify first --receipt newer").exits(2).says("use a newer bout");
}
