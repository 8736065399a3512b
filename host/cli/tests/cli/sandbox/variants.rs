//! No way of running the engine changes a hash.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use super::bestiary::{self, LIMITS};
use crate::{
    modules,
    support::{Scratch, checkout},
};

const VARIANTS: [&str; 9] = [
    "--backend pulley",
    "--engine optimised",
    "--engine unoptimised,component",
    "--engine no-copy-on-write",
    "--engine on-demand",
    "--engine no-avx",
    "--engine no-signals",
    "--backend pulley --engine optimised,no-copy-on-write,on-demand",
    "--jobs 8",
];

/// A league's hash covers both hashes of each match.
#[track_caller]
fn is_the_same_under(variants: &[&str], scratch: &Scratch, league: &str) {
    let hash = |variant: &str| scratch.json(&format!("league {league} {variant}"))["hash"].as_str().unwrap().to_owned();
    let expected = hash("--jobs 1");
    for variant in variants {
        assert_eq!(hash(variant), expected, "{variant}: {league}");
    }
}

#[test]
fn the_arenas_house_bots_play_alike() {
    let bots = ["cadence", "random", "rusher", "sniper", "trapper", "turtle", "trapper-c", "trapper-as"];
    is_the_same_under(&VARIANTS, &Scratch::new(), &format!("--bot {} --per-pair 2", bots.join(" --bot ")));
}

#[test]
fn baseballs_house_bots_play_alike() {
    let bots = ["level3", "filter-low", "filter-high", "filter-low-c", "filter-low-as"];
    is_the_same_under(
        &VARIANTS,
        &Scratch::new(),
        &format!("--bot {} --per-pair 2 --set rounds=3", bots.join(" --bot ")),
    );
}

/// The runtime takes seconds to compile, so these two variants stand for all.
#[test]
fn a_script_plays_alike() {
    let scratch = Scratch::new();
    scratch.run("new script --lang js --game arena").exits(0);
    let variants = ["--backend pulley --engine no-copy-on-write", "--engine unoptimised,on-demand,no-avx --jobs 8"];
    is_the_same_under(&variants, &scratch, "--bot script/bot.js --bot rusher --per-pair 2");
}

#[test]
fn misbehaving_bots_play_alike() {
    let scratch = Scratch::new();
    for group in bestiary::save_all(&scratch).chunks(8) {
        let bots: String = group.iter().map(|name| format!("--bot {name}.wasm ")).collect();
        is_the_same_under(&VARIANTS, &scratch, &format!("--bot witness.wasm {bots} --per-pair 1 {LIMITS}"));
    }
}

#[test]
fn load_changes_nothing() {
    let scratch = Scratch::new();
    bestiary::save_all(&scratch);
    let bots = ["witness", "loop", "recursion", "sleep-loop", "memory-hoard", "two-memories", "table-hoard"];
    let league = format!("league --bot trapper --bot {}.wasm --per-pair 6 {LIMITS}", bots.join(".wasm --bot "));
    let quiet = scratch.json(&format!("{league} --jobs 1"));
    let done = AtomicBool::new(false);
    let loaded = thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let ran = [1, 8].map(|jobs| scratch.run(&format!("{league} --jobs {jobs} --json")));
        done.store(true, Ordering::Relaxed);
        ran
    });
    for ran in loaded {
        assert_eq!(ran.exits(0).json()["hash"], quiet["hash"]);
    }
}

/// Each variant compiles both runtimes again, so the flags are combined.
#[test]
fn module_scripts_play_alike_however_they_behave() {
    let scratch = Scratch::new();
    let mut league = String::from("--per-pair 2 --set tick_limit=30");
    for ending in [".py", "-module.js"] {
        league += &format!(" --bot {}", checkout(&format!("bots/scripts/trapper{ending}")).display());
    }
    let mut misbehaving = Vec::new();
    for (number, (file, source, ..)) in modules::misbehaviours().enumerate() {
        scratch.write(&format!("{number}-{file}"), source);
        misbehaving.push(format!("{number}-{file}"));
    }
    let variants = ["--backend pulley", "--engine unoptimised,no-copy-on-write,on-demand,no-avx,no-signals --jobs 8"];
    is_the_same_under(&variants, &scratch, &league);
    for bots in misbehaving.chunks(3) {
        let league = format!("--bot {} --per-pair 1 --faults 1 {}", bots.join(" --bot "), modules::SHORT);
        is_the_same_under(&variants, &scratch, &league);
    }
}
