//! What every language in guest-sdk/ must do, with its real toolchain. A new language is tested by being there.

mod c;
mod commands;

use std::fs;

use bout_builder::Languages;
use serde_json::Value;

use crate::support::{Ran, Scratch, checkout, items, original_script, pair, standing};

/// Each language's name, and whether it has a build.
fn languages() -> Vec<(String, bool)> {
    let languages = Languages::embedded().unwrap();
    languages.iter().map(|language| (language.name().to_owned(), language.script().is_none())).collect()
}

fn compiled_languages() -> impl Iterator<Item = String> {
    languages().into_iter().filter_map(|(name, is_compiled)| is_compiled.then_some(name))
}

/// Makes a bot, and returns the path of its main file.
fn new_bot(scratch: &Scratch, folder: &str, language: &str, game: &str) -> String {
    let made = scratch.run_args(&["new", folder, "--lang", language, "--game", game, "--json"]).exits(0).json();
    made["start_at"].as_str().unwrap().to_owned()
}

fn every_starter_beats_random(game: &str) {
    for (language, _) in languages() {
        let scratch = Scratch::new();
        new_bot(&scratch, "mybot", &language, game);
        let built = scratch.run("build mybot").exits(0);
        assert!(built.stderr.lines().count() <= 1, "{language} warns of its own starter:\n{}", built.stderr);
        let league = scratch.json("league --bot mybot --bot random --per-pair 40 --out league");
        let [won, _, lost] = pair(&league, "mybot", "random");
        assert!(won >= 30 && lost <= 4, "{language} won {won} and lost {lost}");
        assert_eq!(league["game"], game);
        assert_eq!(standing(&league, "mybot")["violations"], 0, "{language}");
    }
}

#[test]
fn every_arena_starter_beats_random() {
    every_starter_beats_random("arena");
}

#[test]
fn every_baseball_starter_beats_random() {
    every_starter_beats_random("baseball");
}

#[test]
fn the_bytes_depend_on_neither_the_folder_nor_the_callers_settings() {
    let settings = [
        ("CARGO_TARGET_DIR", "elsewhere"),
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
        ("RUSTFLAGS", "-Copt-level=0"),
        ("GOFLAGS", "-gcflags=-N"),
        ("CCC_OVERRIDE_OPTIONS", "+-O0"),
        ("NODE_OPTIONS", "--no-such-option"),
    ];
    for language in compiled_languages() {
        let scratch = Scratch::new();
        new_bot(&scratch, "mybot", &language, "arena");
        let first = scratch.json("build mybot");

        let moved = "deep down/my bøt (2)";
        fs::remove_dir_all(scratch.path("mybot/.bout")).unwrap();
        fs::create_dir(scratch.path("deep down")).unwrap();
        fs::rename(scratch.path("mybot"), scratch.path(moved)).unwrap();
        let second = Ran::of(scratch.command(&["build", moved, "--json"]).envs(settings)).exits(0).json();
        assert_eq!(first["sha256"], second["sha256"], "{language}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    for (language, _) in languages() {
        let scratch = Scratch::new();
        let main = new_bot(&scratch, "mybot", &language, "arena");
        let source = scratch.read(&main);
        scratch.write(&main, format!("{source}oops oops = ;\n"));
        let ran = scratch.run("match mybot random").exits(2);
        let (file, line) = (main.rsplit('/').next().unwrap(), source.lines().count() + 1);
        let places = [format!("{file}:{line}:"), format!("{file}({line},"), format!("line {line},")];
        assert!(ran.stderr.contains(file) && places.iter().any(|it| ran.stderr.contains(it)), "{}", ran.stderr);
    }
}

#[test]
fn a_missing_toolchain_is_named_with_the_command_that_installs_it() {
    let scratch = Scratch::new();
    let without_tools = |args: &[&str]| Ran::of(scratch.command(args).env("PATH", "").env("BOUT_TOOLCHAINS", "none"));
    for (language, is_compiled) in languages() {
        let doctor = without_tools(&["doctor", "--lang", &language, "--json"]).exits(is_compiled.into()).json();
        let mut made = without_tools(&["new", &language, "--lang", &language]).exits(0);
        let mut played = without_tools(&["match", &language, "random"]).exits(if is_compiled { 2 } else { 0 });
        let tools = items(&doctor["languages"][0]["tools"]);
        assert_eq!(tools.is_empty(), !is_compiled);
        for tool in tools {
            assert_eq!(tool["health"], "missing");
            let [name, install] = ["name", "install"].map(|key| tool[key].as_str().unwrap());
            made = made.says(install);
            played = played.says(&format!("{name} is not installed")).says(install);
        }
    }
}

/// The `hash` of every match that a bot plays under one name against these foes.
fn hashes(bot: &str, foes: &[&str], settings: &str) -> Vec<Value> {
    let scratch = Scratch::new();
    let named = format!("same={bot}");
    let play = |foe: &&str| {
        let league = ["league", "--bot", &named, "--bot", foe, "--out", foe].into_iter();
        scratch.run_args(&league.chain(settings.split(' ')).collect::<Vec<_>>()).exits(0);
        let replays = scratch.run(&format!("export {foe} --format jsonl")).exits(0).stdout;
        replays.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["hash"].take()).collect::<Vec<_>>()
    };
    foes.iter().flat_map(play).collect()
}

/// The bots that play a strategy in other languages. Every compiled language must have a house bot for it.
fn translations(strategy: &str) -> Vec<String> {
    let bots = Scratch::new().json("bots");
    let name = |bot: &Value| bot["name"].as_str().unwrap().to_owned();
    let in_language = |language: String| {
        let found = items(&bots).iter().find(|bot| bot["language"] == language && name(bot).starts_with(strategy));
        name(found.unwrap_or_else(|| panic!("there is no {strategy} in {language}")))
    };
    // These two share their compiler or their runtime with another language.
    let compiled = compiled_languages().filter(|language| !["cpp", "typescript"].contains(&language.as_str()));
    let scripts = [".py", "-module.js"].map(|ending| checkout(&format!("bots/scripts/{strategy}{ending}")));
    let scripts = scripts.map(|path| path.display().to_string());
    compiled.map(in_language).filter(|name| name != strategy).chain(scripts).collect()
}

#[test]
fn trapper_plays_the_same_matches_in_every_language() {
    let foes = ["cadence", "random", "rusher", "sniper", "turtle"];
    let others: Vec<_> = translations("trapper").into_iter().chain(original_script("trapper.js")).collect();
    for (settings, matches) in [("--per-pair 40", 200), ("--per-pair 4 --rules v2 --set dash_distance=3", 20)] {
        let expected = hashes("trapper", &foes, settings);
        assert_eq!(expected.len(), matches);
        for bot in &others {
            assert!(hashes(bot, &foes, settings) == expected, "{bot} differs with {settings}");
        }
    }
}

#[test]
fn filter_low_plays_the_same_matches_in_every_language() {
    for (settings, matches) in [("--per-pair 200", 200), ("--per-pair 4 --set digits=4", 4)] {
        let expected = hashes("filter-low", &["level1"], settings);
        assert_eq!(expected.len(), matches);
        for bot in translations("filter-low") {
            assert!(hashes(&bot, &["level1"], settings) == expected, "{bot} differs with {settings}");
        }
    }
}
