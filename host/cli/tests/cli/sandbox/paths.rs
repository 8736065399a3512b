//! The direct path and the component path give the same match: moves, fuel, faults, logs and messages.

use std::fs;

use bout_core::{Program, ProgramKind};
use bout_sandbox::{EngineOptions, Sandbox};

use super::{
    bestiary, corpus,
    wat_bot::{WatBot, arena},
};
use crate::support::{Scratch, checkout};

#[track_caller]
fn is_the_same_on_both(scratch: &Scratch, line: &str) {
    let line = format!("match {line} --logs");
    assert_eq!(scratch.json(&line), scratch.json(&format!("{line} --engine component")), "{line}");
}

#[test]
fn every_house_bot_plays_alike_and_all_but_the_two_in_go_are_called_directly() {
    let (scratch, sandbox) = (Scratch::new(), Sandbox::new(&EngineOptions::default()).unwrap());
    let mut indirect = Vec::new();
    for (game, foe) in [("arena", "random"), ("baseball", "level1 --set rounds=3")] {
        for file in fs::read_dir(checkout("bots/built").join(game)).unwrap() {
            let path = file.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            is_the_same_on_both(&scratch, &format!("{name} {foe} --game {game}"));
            let bot = sandbox.load(&Program::new(ProgramKind::Component, fs::read(path).unwrap())).unwrap();
            indirect.extend((!bot.is_called_directly()).then_some(name));
        }
    }
    assert_eq!(indirect, ["trapper-go", "filter-low-go"]);
}

#[test]
fn misbehaving_bots_fail_alike() {
    let scratch = Scratch::new();
    for name in bestiary::save_all(&scratch) {
        is_the_same_on_both(&scratch, &format!("{name}.wasm witness.wasm {}", bestiary::LIMITS));
    }
}

#[test]
fn the_fuel_corpus_is_counted_alike() {
    assert_eq!(corpus::figures("--engine component"), corpus::figures(""));
}

#[test]
fn only_a_bot_with_a_plain_shape_is_called_directly() {
    let sandbox = Sandbox::new(&EngineOptions::default()).unwrap();
    let is_direct = |bot: WatBot| {
        sandbox.load(&Program::new(ProgramKind::Component, bot.component())).unwrap().is_called_directly()
    };
    let logging = arena().observe("(call $host.log (i32.const 0) (i32.const 2))");
    assert!(is_direct(logging.clone().with("(func $first) (start $first)").post_return("")));
    assert!(!is_direct(logging.utf16()));
    assert!(!is_direct(arena().observe("(drop (call $monotonic-clock.now))")));
}
