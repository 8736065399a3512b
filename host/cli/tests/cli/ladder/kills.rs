//! Killed again and again while entries arrive and matches run, the server loses nothing and plays nothing twice.

use std::{fs, sync::Mutex, thread, time::Duration};

use rusqlite::Connection;
use serde_json::{Value, json};

use super::server::{Server, send, token};
use crate::support::{Scratch, checkout, items};

const KILLS: u64 = 20;
const FLAGS: &str = "--bot rusher --bot turtle --per-pair 200 --entries-per-hour 1000";

/// A small bot that differs from every other by a custom section.
fn version(team: u8, number: usize) -> Vec<u8> {
    let bot = fs::read(checkout("bots/built/arena/trapper-c.wasm")).unwrap();
    [bot, vec![0, 4, 1, b'v', team, number as u8]].concat()
}

#[test]
fn twenty_kills_lose_no_entry_and_repeat_no_match() {
    let scratch = Scratch::new();
    let tokens = ["ants", "bees", "cats"].map(|team| token(&scratch, team));
    let receipts = [(); 3].map(|()| Mutex::new(Vec::<Value>::new()));
    let count = || receipts.iter().map(|own| own.lock().unwrap().len()).sum::<usize>();
    let (mut stored, mut cut_short) = (0, 0);
    for kill in 0..KILLS {
        let server = Server::start(&scratch, FLAGS);
        let season = server.json("/api/season");
        assert!(season["matches"].as_u64() >= Some(stored), "a result that was shown is lost");
        let (url, before) = (format!("{}/api/entries", server.url), count());
        thread::scope(|scope| {
            for (team, (token, own)) in (0..).zip(tokens.iter().zip(&receipts)) {
                let url = &url;
                // Like an author, it sends the same bot again if it got no answer.
                scope.spawn(move || {
                    let next = || version(team, own.lock().unwrap().len());
                    while let Ok(reply) = send("POST", url, token, &next()) {
                        assert!([200, 201].contains(&reply.status), "{}", reply.text());
                        own.lock().unwrap().push(reply.json()["receipt"].clone());
                    }
                });
            }
            // Most kills come soon after an entry is accepted, and the rest while the first is being tried.
            let is_due = (0..200_000).any(|_| {
                thread::sleep(Duration::from_millis(1));
                kill % 4 == 3 || count() > before
            });
            thread::sleep(Duration::from_millis(kill * 7 % 20));
            let season = server.json("/api/season");
            stored = season["matches"].as_u64().unwrap();
            cut_short += u64::from(season["matches"] != season["scheduled"]);
            drop(server);
            assert!(is_due, "no entry was accepted");
        });
    }
    assert!(cut_short >= KILLS / 4, "only {cut_short} kills came while matches were outstanding");

    // A match that was played again would be stored again, which would wipe out this mark or fail on its key.
    let league = || Connection::open(scratch.path("data/seasons/season-1/league.db")).unwrap();
    let marked = league().execute("UPDATE matches SET reason = reason || '!'", []).unwrap();
    let server = Server::start(&scratch, FLAGS);
    let season = server.settled();
    drop(server);
    let unmark = "UPDATE matches SET reason = rtrim(reason, '!') WHERE reason LIKE '%!'";
    assert_eq!(league().execute(unmark, []).unwrap(), marked);

    let mut digests: Vec<_> = items(&season["entries"]).iter().map(|entry| entry["sha256"].to_string()).collect();
    digests.sort();
    assert!(digests.windows(2).all(|both| both[0] != both[1]), "a bot was entered twice");

    let mut verify = format!("verify download --commitment {}", season["commitment"].as_str().unwrap());
    for receipt in receipts.iter().flat_map(|own| own.lock().unwrap().clone()) {
        scratch.write(&receipt["entry"].to_string(), receipt.to_string());
        verify += &format!(" --receipt {}", receipt["entry"]);
    }
    scratch.run("season close --data data --out download").exits(0);
    let verdict = scratch.json(&verify);
    assert_eq!(
        (&verdict["identical"], json!(items(&verdict["season"]["receipts"]).len())),
        (&season["scheduled"], json!(count()))
    );
}
