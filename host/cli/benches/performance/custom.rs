//! Custom games, and a field of thousands.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use bout_core::{seed, text::grouped};

use crate::{
    goals::at_most,
    stopwatch::{Bench, OUT, checkout, verdict},
};

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let (from, to) = entry.map(|entry| (entry.path(), to.join(entry.file_name())))?;
        if from.is_dir() { copy_folder(&from, &to) } else { Ok(fs::copy(from, to).map(drop)?) }
    })
}

/// The default league in both forms of the arena. They play the same matches.
pub fn arena(bench: &Bench) -> Result<()> {
    const PER_PAIR: u64 = 1000;
    let mut names = bout_native::DEFAULT_FIVE;
    names.sort_unstable();
    let pairings =
        (0..names.len()).flat_map(|low| (low + 1..names.len()).map(move |high| [(names[low], ""), (names[high], "")]));
    let seeds =
        pairings.flat_map(|bots| (0..PER_PAIR / 2).map(move |pair| seed::of_board(seed::of_pair("0", bots, pair)).0));
    let mut seeds: Vec<_> = seeds.collect();
    seeds.sort_unstable();
    copy_folder(&checkout("host/cli/tests/games/arena"), &bench.path("rewritten"))?;
    fs::write(bench.path("rewritten/referee/src/board-seeds.bin"), seeds.concat())?;
    bench.json("game build rewritten --out arena.game")?;

    let bots = names.map(|name| format!("--bot {name}")).join(" ");
    let lines =
        ["arena.game", "arena"].map(|game| format!("league --game {game} {bots} --per-pair {PER_PAIR} --no-report"));
    let [custom, built_in] = [bench.json(&lines[0])?, bench.json(&lines[1])?];
    ensure!(["pairs", "steps"].iter().all(|key| custom[key] == built_in[key]), "the two arenas play other matches");
    let [custom, built_in] = bench.race(7, lines.map(|line| bench.bout(&format!("{line} --out {OUT}"))))?;
    at_most("the arena as a Rust custom game, 10,000 matches, stored", &custom, "built in", &built_in, 3.0);
    Ok(())
}

/// The starter game, with two bots that cost nearly nothing.
pub fn referees(bench: &Bench) -> Result<()> {
    for (language, matches) in [("rust", 40_000), ("js", 4000), ("python", 1000)] {
        bench.json(&format!("game new {language}/stones --lang {language}"))?;
        bench.json(&format!("game build {language}/stones --out {language}.game"))?;
        if language == "rust" {
            bench.json("new taker --lang rust --game rust.game")?;
            bench.json("build taker --out taker.wasm")?;
        }
        for (stones, matches) in [(21, matches), (255, matches / 4)] {
            let bots = "--bot taker.wasm --bot taker.wasm";
            let line =
                format!("league --game {language}.game {bots} --set stones={stones} --per-pair {matches} --jobs 1");
            let steps = bench.json(&line)?["steps"].as_u64().unwrap_or(1);
            let [timing] = bench.race(3, [bench.bout(&line)])?;
            let rate = grouped((steps as f64 / timing.median()) as u64);
            println!(
                "a {language} referee, {} steps a match, one thread: {timing}, {rate} steps a second",
                steps / matches
            );
        }
    }
    Ok(())
}

/// The matches alone are those of a league of 50 bots: as many, among the same strategies, and not stored.
pub fn large_field(bench: &Bench) -> Result<()> {
    const BOTS: usize = 5000;
    let strategies = bout_native::DEFAULT_FIVE;
    let bots: Vec<_> =
        (0..BOTS).map(|number| format!("'b{number}={}'", strategies[number % strategies.len()])).collect();
    fs::write(bench.path("large.toml"), format!("bots = [{}]", bots.join(", ")))?;
    let large = format!("league large.toml --pairings 20 --per-pair 10 --out {OUT}");

    // Each strategy also meets itself in the large field, so the small one has each of them several times.
    let small: String =
        (0..50).map(|number| format!(" --bot b{number}={}", strategies[number % strategies.len()])).collect();
    let alone = format!("league{small} --per-pair 408");
    let [alone_steps, large_steps] =
        [&alone, &large].map(|line| bench.json(line).map(|league| league["steps"].as_f64()));
    let page_bytes = fs::metadata(bench.path(OUT).join("report.html"))?.len();
    let [large, alone] = bench.race_cold(3, &mut [bench.bout(&large), bench.bout(&alone)])?;
    at_most("5,000 bots and 500,000 matches, stored, rated and reported", &large, "499,800 matches alone", &alone, 2.0);
    println!("    it has {:.2} times their steps", large_steps?.unwrap_or(0.0) / alone_steps?.unwrap_or(1.0));
    let megabytes = large.peak_bytes / 1_000_000;
    println!("    peak memory {megabytes} MB; goal under 500: {}", verdict(megabytes < 500));
    println!("    the report has {} bytes; goal under 5 MB: {}", grouped(page_bytes), verdict(page_bytes < 5_000_000));
    Ok(())
}
