//! `trapper` and `cadence` choose as the original scripts do in Node, draw for draw.

use std::{
    io::Write,
    path::Path,
    process::{Command as Process, Stdio},
};

use bout_core::{Fuel, HostFailure, Player, Reply};
use bout_games::arena::{Arena, Command, Fighter, Observation, Rules, Setup};
use bout_sdk::Rng;
use serde_json::{Value, json};

use crate::support::{Flaky, arena_bot, odd_rules, play};

/// Passes calls on, and keeps each start's setup with the ticks that followed it.
struct Witness {
    player: Box<dyn Player<Arena>>,
    lives: Vec<Value>,
}

impl Player<Arena> for Witness {
    fn start(&mut self, setup: &Setup, seed: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure> {
        let walls: Vec<u8> = setup.walls.iter().map(|&wall| wall.into()).collect();
        let walls: Vec<&[u8]> = walls.chunks(setup.rules.size.into()).collect();
        self.lives.push(json!({ "seed": seed as u32, "rules": setup.rules, "walls": walls, "ticks": [] }));
        self.player.start(setup, seed, allowance)
    }

    fn observe(&mut self, seen: &Observation, allowance: Fuel) -> Result<Reply<Command>, HostFailure> {
        let reply = self.player.observe(seen, allowance)?;
        if let Ok((chosen, _)) = reply {
            let fighter = |of: Fighter| json!([of.cell.x, of.cell.y, of.hp, of.energy, of.last.map(Command::name)]);
            let ticks = self.lives.last_mut().unwrap()["ticks"].as_array_mut().unwrap();
            ticks.push(json!([seen.tick, fighter(seen.me), fighter(seen.foe), chosen.name()]));
        }
        Ok(reply)
    }
}

fn chooses_as_its_script(name: &str) {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let script = here.join(format!("../../../shared/scripts-compat/{name}.js"));
    if !script.exists() {
        // Past the test harness, which hides what a passing test prints.
        return std::io::stderr().write_all(b"skipped: ../shared/scripts-compat is missing\n").unwrap();
    }

    let mut rng = Rng::new(7);
    let flaky = Flaky { player: arena_bot(name), period: 300, rng: Rng::new(8) };
    let mut witness = Witness { player: Box::new(flaky), lives: Vec::new() };
    for seed in 0..1200 {
        let rules = [Rules::STANDARD, Rules::V1, Rules::V2, odd_rules(&mut rng), odd_rules(&mut rng)][seed % 5];
        let foe = ["cadence", "random", "rusher", "sniper", "trapper", "turtle"][seed % 6];
        play(rules, seed as u64, [&mut witness, &mut *arena_bot(foe)]);
    }
    let ticks: usize = witness.lives.iter().map(|life| life["ticks"].as_array().unwrap().len()).sum();
    assert!(ticks > 50_000, "only {ticks} ticks");

    let toolchains = Process::new(here.join("../../scripts/need")).arg("toolchains").output().unwrap();
    let node = Path::new(String::from_utf8(toolchains.stdout).unwrap().trim()).join("node");
    let mut node = Process::new(node);
    node.arg(here.join("tests/native/ask-script.mjs")).arg(script).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut node = node.spawn().expect("scripts/setup installs node");
    node.stdin.take().unwrap().write_all(&serde_json::to_vec(&witness.lives).unwrap()).unwrap();
    let verdict = String::from_utf8(node.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(verdict.trim(), format!("{ticks} ticks agree"));
}

#[test]
fn trapper() {
    chooses_as_its_script("trapper");
}

#[test]
fn cadence() {
    chooses_as_its_script("cadence");
}
