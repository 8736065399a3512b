//! The stored files of custom games from 1.1.0 keep opening.

use std::fs;

use crate::support::{Ran, Scratch, checkout, items};

fn with_stored_files() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/fixtures/1.1.0/format-2/custom"), "old");
    scratch
}

#[test]
fn a_stored_league_and_a_stored_season_verify() {
    let scratch = with_stored_files();
    // The runtime is large, so the fixture leaves it to this command to put it back.
    assert_eq!(items(&scratch.json("league --resume --out old/league")["finalists"]).len(), 3);
    assert_eq!(scratch.json("verify old/league")["identical"], 15);
    assert_eq!(scratch.json("verify old/ladder/seasons/season-1.tar.gz")["identical"], 8);
    scratch.run("season close --season 2 --data old/ladder").exits(0);
    scratch.run("verify old/ladder/seasons/season-2.tar.gz").exits(0);
}

#[test]
fn a_stored_replay_verifies_with_the_games_file_and_with_its_folder() {
    let scratch = with_stored_files();
    scratch.copy_from(&checkout("host/cli/tests/games/guess"), "guess");
    scratch.run("verify old/replay.json --game old/guess.game").exits(0);
    scratch.run("verify old/replay.json --game guess").exits(0);
    let mut by_the_manual = scratch.program("python3");
    by_the_manual
        .arg(checkout("scripts/hash-replay.py"))
        .stdin(fs::File::open(scratch.path("old/replay.json")).unwrap());
    Ran::of(&mut by_the_manual).exits(0).says("1/1 replays");
}
