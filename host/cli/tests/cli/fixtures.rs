//! What each release stored still opens and verifies, and what a later one will store is refused in clear words.
//! `scripts/make-fixtures` makes a release's folder.

use std::{fs, path::Path};

use bout_core::Digest;
use rusqlite::Connection;
use serde_json::Value;

use crate::support::{Ran, Scratch, checkout, files_in, items, standing};

const FIXTURES: &str = "host/cli/tests/fixtures";
const THIS_RELEASE: &str = env!("CARGO_PKG_VERSION");

fn names_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    assert!(!names.is_empty(), "{} is empty", folder.display());
    names
}

fn copy_of(release: &str) -> Scratch {
    let scratch = Scratch::new();
    for (path, bytes) in files_in(&checkout(FIXTURES).join(release)) {
        scratch.write(path.to_str().unwrap(), bytes);
    }
    scratch
}

/// Runs `check` in a copy of each release's fixtures, and sees that it changes none of them.
fn in_each_release(check: impl Fn(&Scratch, &str)) {
    for release in names_in(&checkout(FIXTURES)) {
        let scratch = copy_of(&release);
        check(&scratch, &release);
        for (path, bytes) in files_in(&checkout(FIXTURES).join(&release)) {
            assert!(fs::read(scratch.path(path.to_str().unwrap())).unwrap() == bytes, "{} changed", path.display());
        }
    }
}

#[track_caller]
fn assert_verifies(scratch: &Scratch, release: &str, what: &str, stored: &Value) {
    let verdict = scratch.json(&format!("verify {what}"));
    assert!(verdict["hash"] == stored["hash"] && verdict["identical"] == verdict["matches"], "{what}: {verdict}");
    assert!(verdict["bots_run"] == true && (verdict["meter_checked"] == true || release != THIS_RELEASE));
}

#[test]
fn every_releases_leagues_show_export_report_and_verify() {
    in_each_release(|scratch, release| {
        for name in names_in(&scratch.path("leagues")).iter().filter_map(|name| name.strip_suffix(".json")) {
            let league = format!("leagues/{name}");
            let printed: Value = serde_json::from_str(&scratch.read(&format!("{league}.json"))).unwrap();
            let shown = scratch.json(&format!("show {league}"));
            // Not the ratings, which a later release may work out better.
            for key in ["game", "shard", "matches", "hash", "pairs"] {
                assert_eq!(shown[key], printed[key], "{league}: {key}");
            }

            let replays = scratch.json(&format!("export {league}"));
            let hashes = items(&replays).iter().flat_map(|replay| [&replay["hash"], &replay["meter_hash"]]);
            let hashes: Vec<u8> = hashes.flat_map(|hash| hash.as_str().unwrap().parse::<Digest>().unwrap().0).collect();
            assert_eq!(printed["hash"], Digest::of(&hashes).to_string());
            let rows = scratch.run(&format!("export {league} --format csv")).exits(0).stdout.lines().count();
            assert_eq!(printed["matches"], rows - 1);

            scratch.run(&format!("report {league} --out page.html")).exits(0);
            assert!(scratch.read("page.html").contains(printed["hash"].as_str().unwrap()));
            assert_verifies(scratch, release, &league, &printed);
        }
        assert_ne!(standing(&scratch.json("show leagues/arena"), "faulty")["violations"], 0);
    });
}

#[test]
fn every_releases_bots_play_their_lone_replays_again() {
    in_each_release(|scratch, release| {
        for bot in names_in(&scratch.path("bots")) {
            let file = format!("replays/{}.json", bot.split('.').next().unwrap());
            let replay: Value = serde_json::from_str(&scratch.read(&file)).unwrap();
            scratch.run(&format!("show {file}")).exits(0).says(replay["hash"].as_str().unwrap());
            scratch.run(&format!("report {file} --out page.html")).exits(0);
            assert!(scratch.read("page.html").contains(replay["bots"][0]["name"].as_str().unwrap()));
            assert_verifies(scratch, release, &format!("{file} --bot bots/{bot} --bot bots/c.wasm"), &replay);
        }
    });
}

#[test]
fn this_release_has_a_bot_for_each_language() {
    let bots = names_in(&checkout(FIXTURES).join(THIS_RELEASE).join("bots"));
    for language in names_in(&checkout("guest-sdk")) {
        let has_recipe = checkout("guest-sdk").join(&language).join("recipe.toml").is_file();
        assert!(!has_recipe || bots.iter().any(|bot| bot.starts_with(&format!("{language}."))), "{language}");
    }
}

/// 1.0.0's folders are tested in `entrants`.
#[test]
fn every_later_releases_folders_build_with_their_own_sdk_and_play_the_same_match() {
    for release in names_in(&checkout(FIXTURES)).iter().filter(|release| *release != "1.0.0") {
        let scratch = Scratch::new();
        Ran::of(scratch.program("tar").arg("-xzf").arg(checkout(FIXTURES).join(release).join("folders.tar.gz")))
            .exits(0);
        let names = names_in(&scratch.path(""));
        let languages: Vec<_> = names.iter().filter_map(|name| name.strip_suffix(".hash")).collect();
        assert!(languages.len() >= 8, "{names:?}");
        for language in languages {
            let played = scratch.json(&format!("match ./{language} random"));
            assert_eq!(played["hash"], scratch.read(&format!("{language}.hash")).trim(), "{language}");
        }
    }
}

#[test]
fn a_newer_format_is_refused_and_left_as_it_is() {
    let scratch = copy_of(THIS_RELEASE);
    for league in ["leagues/arena", "leagues/baseball-shard"] {
        let database = scratch.path(league).join("league.db");
        Connection::open(&database).unwrap().execute_batch("PRAGMA user_version = 2; DROP TABLE matches").unwrap();
        let before = fs::read(&database).unwrap();
        for command in ["show", "export", "report", "verify", "league --out", "league --resume --out", "merge --out x"]
        {
            scratch.run(&format!("{command} {league}")).exits(2).says("league format 2").says("use a newer bout");
        }
        assert!(fs::read(&database).unwrap() == before);
    }

    scratch.write("newer.json", r#"{ "format": 2, "laid out": "otherwise" }"#);
    for command in ["show", "report", "verify"] {
        scratch.run(&format!("{command} newer.json")).exits(2).says("format 2").says("newer bout");
    }

    let mut component = fs::read(scratch.path("bots/c.wasm")).unwrap();
    for name in ["bout:games/arena@1", "bout:games/host@1"].map(str::as_bytes) {
        while let Some(at) = component.windows(name.len()).position(|window| window == name) {
            component[at + name.len() - 1] = b'2';
        }
    }
    scratch.write("newer.wasm", component);
    scratch.run("match newer.wasm rusher").exits(2).says("version \"2.0.0\"").says("a bout that has that version");
}
