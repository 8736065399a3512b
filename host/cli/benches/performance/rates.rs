//! Figures that stand alone: matches a second, the stack counter's cost, bytes stored, and the wait for one match.

use std::{fs, num::NonZeroUsize, path::Path, time::Instant};

use anyhow::Result;
use bout_core::{Contestant, Digest, GameKind, Limits, Lineup, Program, ProgramKind};
use bout_games::GAMES;
use bout_sandbox::{EngineOptions, METER, Sandbox};

use crate::stopwatch::{Bench, Timing, verdict};

const SCRIPTS: [&str; 6] =
    ["trapper.js", "trapper-module.js", "trapper.py", "filter-low.js", "filter-low-module.js", "filter-low.py"];

fn write_scripts(bench: &Bench) -> Result<()> {
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bots/scripts");
    for script in SCRIPTS {
        fs::copy(scripts.join(script), bench.path(script))?;
    }
    Ok(())
}

pub fn languages(bench: &Bench) -> Result<()> {
    write_scripts(bench)?;
    let arena = [("trapper", 10_000), ("trapper-c", 10_000), ("trapper-as", 4000), ("trapper-go", 400)];
    let baseball =
        [("filter-low", 400), ("filter-low-c", 400), ("filter-low-as", 200), ("filter-low-go", 100), ("level3", 100)];
    for (bot, matches) in arena.into_iter().chain(baseball).chain(SCRIPTS.map(|script| (script, 200))) {
        let game = if bot.starts_with("trapper") { "arena" } else { "baseball" };
        let league = format!("league --game {game} --bot {bot} --bot {bot} --per-pair {matches} --jobs 1");
        let [timing] = bench.race(3, [bench.bout(&league)])?;
        let timing = timing.per(matches);
        println!("{bot} against itself, one thread: {timing} a match, {:.0} matches a second", 1.0 / timing.median());
    }
    Ok(())
}

pub fn stack_counter(_: &Bench) -> Result<()> {
    let sandbox = Sandbox::new(&EngineOptions { jobs: NonZeroUsize::MIN, ..EngineOptions::default() })?;
    let built = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bots/built");
    let bots = [
        ("arena", "trapper", 500u32),
        ("arena", "cadence", 500),
        ("arena", "trapper-c", 500),
        ("arena", "trapper-as", 200),
        ("arena", "trapper-go", 20),
        ("arena", "planner", 2),
        ("baseball", "filter-low", 20),
        ("baseball", "level3", 10),
    ];
    for (game, name, matches) in bots {
        let program = Program::new(ProgramKind::Component, fs::read(built.join(format!("{game}/{name}.wasm")))?);
        let referee = GameKind::find(GAMES, game)?.default_rules().finish()?;
        let contestant = Contestant { name: name.into(), sha256: program.digest(), limits: Limits::default() };
        sandbox.trust(&program);
        let sides = [sandbox.load(&program)?, sandbox.load_uncounted(&program)?];
        let mut seconds = [Vec::new(), Vec::new()];
        for _ in 0..11 {
            for (bot, seconds) in sides.iter().zip(&mut seconds) {
                let started = Instant::now();
                sandbox.threads().install(|| {
                    (0..matches).try_for_each(|number| {
                        let lineup =
                            Lineup { seed: Digest::of(&number.to_le_bytes()), bots: [&contestant; 2], meter: METER };
                        sandbox.play(&*referee, lineup, [bot; 2]).map(drop)
                    })
                })?;
                seconds.push(started.elapsed().as_secs_f64());
            }
        }
        let [with, without] = seconds.map(|seconds| Timing::of(seconds).per(matches.into()));
        let cost = 100.0 * (with.median() / without.median() - 1.0);
        println!(
            "stack counter, {name}: {with}; without: {without}\n    {cost:+.1}%; goal under 10%: {}",
            verdict(cost < 10.0)
        );
    }
    Ok(())
}

pub fn storage(bench: &Bench) -> Result<()> {
    for game in ["arena", "baseball"] {
        let matches = bench.json(&format!("league --game {game} --out {game}"))?["matches"].as_u64().unwrap_or(1);
        let bytes = fs::metadata(bench.path(game).join("league.db"))?.len() / matches;
        let goal = if game == "arena" { format!("; goal under 500: {}", verdict(bytes < 500)) } else { String::new() };
        println!("stored for a match of the default {game} league: {bytes} bytes{goal}");
    }
    Ok(())
}

pub fn one_match(bench: &Bench) -> Result<()> {
    write_scripts(bench)?;
    for (bot, goal) in [
        ("trapper", 50.0),
        ("trapper-go", 300.0),
        ("trapper.js", 300.0),
        ("trapper-module.js", 300.0),
        ("trapper.py", 1000.0),
    ] {
        let [timing] = bench.race(21, [bench.bout(&format!("match {bot} rusher"))])?;
        println!(
            "bout match {bot} rusher, warm: {timing}; goal under {goal} ms: {}",
            verdict(1e3 * timing.median() < goal)
        );
    }
    Ok(())
}
