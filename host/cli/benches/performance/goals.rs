//! The ratios that bout aims for.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use bout_core::text::grouped;
use serde_json::Value;

use crate::{
    stopwatch::{Bench, OUT, Timing, verdict},
    yardsticks,
};

/// Start-up is a large part of 2,000 matches, so the default league is also played at 25 times its size.
const PER_PAIR: [(u32, usize); 2] = [(200, 21), (5000, 5)];

pub fn at_most(what: &str, ours: &Timing, against: &str, theirs: &Timing, goal: f64) {
    let ratio = ours.median() / theirs.median();
    println!(
        "{what}: {ours}; {against}: {theirs}\n    {ratio:.2} times its time; goal at most {goal}: {}",
        verdict(ratio <= goal)
    );
}

fn at_least(what: &str, ours: &Timing, against: &str, theirs: &Timing, goal: f64) {
    let ratio = theirs.median() / ours.median();
    println!(
        "{what}: {ours}; {against}: {theirs}\n    {ratio:.2} times faster; goal at least {goal}: {}",
        verdict(ratio >= goal)
    );
}

fn league(per_pair: u32) -> String {
    format!("default league, {} matches", grouped(10 * u64::from(per_pair)))
}

pub fn against_native(bench: &Bench) -> Result<()> {
    let native: Value = serde_json::from_slice(&bench.output(bench.yardstick("as-native same 200")?)?)?;
    ensure!(
        native["pairs"] == bench.json("league")?["pairs"],
        "the native bots play otherwise than the sandboxed ones"
    );
    for (per_pair, rounds) in PER_PAIR {
        let ours = bench.bout(&format!("league --per-pair {per_pair} --out {OUT} --no-report"));
        let [ours, native] = bench.race(rounds, [ours, bench.yardstick(&format!("as-native {OUT} {per_pair}"))?])?;
        at_most(&format!("{}, stored", league(per_pair)), &ours, "native", &native, 2.0);
    }
    Ok(())
}

pub fn empty_bots(bench: &Bench) -> Result<()> {
    const MATCHES: u64 = 10_000;
    const PIPED: u64 = 100;
    fs::write(bench.path("empty.wasm"), yardsticks::empty_bot()?)?;
    let sides = [
        bench.bout(&format!(
            "league --bot empty.wasm --bot empty.wasm --per-pair {MATCHES} --jobs 1 --out {OUT} --no-report"
        )),
        bench.yardstick(&format!("as-bare-loop empty.wasm {MATCHES}"))?,
        bench.yardstick(&format!("as-pipes {PIPED}"))?,
    ];
    let [ours, bare, pipes] = bench.race(5, sides)?;
    let (what, ours) = ("two empty bots, a match", ours.per(MATCHES));
    at_most(what, &ours, "bare wasmtime", &bare.per(MATCHES), 1.3);
    at_least(what, &ours, "processes on pipes", &pipes.per(PIPED), 15.0);
    Ok(())
}

pub fn against_node(bench: &Bench) -> Result<()> {
    const MATCHES: u64 = 10_000;
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let scripts = here.join("../../../shared/scripts-compat");
    if !scripts.is_dir() {
        println!("against Node: skipped, since ../shared/scripts-compat is missing");
        return Ok(());
    }
    let line = format!("league --bot trapper --bot cadence --per-pair {MATCHES} --jobs 1");
    bench.json(&format!("{line} --out duel"))?;
    let mut openings = Vec::new();
    for replay in serde_json::Deserializer::from_slice(&bench.output(bench.bout("export duel"))?).into_iter::<Value>() {
        let replay = replay?;
        openings.push(["rules", "board", "bots", "outcome"].map(|key| replay[key].clone()));
    }
    fs::write(bench.path("openings.json"), serde_json::to_vec(&openings)?)?;
    let mut node = bench.command("node", "");
    node.arg(here.join("benches/performance/referee.mjs")).arg(scripts).arg("openings.json");
    let [ours, node] = bench.race(5, [bench.bout(&line), node])?;
    at_least("trapper against cadence, a match", &ours.per(MATCHES), "Node", &node.per(MATCHES), 3.0);
    Ok(())
}

pub fn two_threads(bench: &Bench) -> Result<()> {
    for (per_pair, rounds) in PER_PAIR {
        let line = |jobs: u32| format!("league --per-pair {per_pair} --jobs {jobs} --out {OUT}");
        // Otherwise the thread that writes the store would have the second core.
        let mut on_one_core = bench.command("taskset", "--cpu-list 0");
        on_one_core.arg(env!("CARGO_BIN_EXE_bout")).args(line(1).split(' '));
        // The most that this machine's second core can give.
        let half = |core| {
            format!(r#"taskset --cpu-list {core} "$0" league --per-pair {} --jobs 1 --out {OUT}/{core}"#, per_pair / 2)
        };
        let mut apart = bench.command("sh", "-c");
        apart.arg(format!("{} & {} && wait $!", half(0), half(1))).arg(env!("CARGO_BIN_EXE_bout"));
        let [two, one, apart] = bench.race(rounds, [bench.bout(&line(2)), on_one_core, apart])?;
        at_least(&format!("{}, two threads", league(per_pair)), &two, "one, on one core", &one, 1.8);
        println!("    two processes, each with half: {apart}, {:.2} times faster", one.median() / apart.median());
    }
    Ok(())
}

pub fn verifying(bench: &Bench) -> Result<()> {
    for (per_pair, rounds) in PER_PAIR {
        let play = |out: &str| format!("league --per-pair {per_pair} --out {out}");
        let kept = format!("kept-{per_pair}");
        bench.json(&play(&kept))?;
        let lines = [play(OUT), format!("verify {kept}"), format!("verify {kept} --rules-only")];
        let [played, verified, by_rules] = bench.race(rounds, lines.map(|line| bench.bout(&line)))?;
        at_most(&format!("{}, verify", league(per_pair)), &verified, "league", &played, 1.0);
        println!("{}, verify --rules-only: {by_rules}", league(per_pair));
    }
    Ok(())
}

pub fn tuning(bench: &Bench) -> Result<()> {
    for (per_pair, rounds) in PER_PAIR {
        let lines = ["tune", "league"].map(|command| format!("{command} --per-pair {per_pair}"));
        let [tuned, played] = bench.race(rounds, lines.map(|line| bench.bout(&line)))?;
        at_most(&format!("{}, tune", league(per_pair)), &tuned, "league, storing nothing", &played, 5.0);
    }
    Ok(())
}

pub fn scale(bench: &Bench) -> Result<()> {
    let built = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bots/built/arena");
    let mut flags = Vec::new();
    for (copy, name) in bout_native::DEFAULT_FIVE.iter().cycle().take(200).enumerate() {
        // A custom section makes each copy a bot of its own, to be compiled and loaded apart.
        let bytes = [fs::read(built.join(format!("{name}.wasm")))?, vec![0, 3, 1, b'n', copy as u8]].concat();
        fs::write(bench.path(&format!("{name}{copy}.wasm")), bytes)?;
        flags.push(format!("--bot {name}{copy}.wasm"));
    }
    let line =
        |bots: usize, per_pair: u64| format!("league {} --per-pair {per_pair} --out {OUT}", flags[..bots].join(" "));
    bench.output(bench.bout(&line(200, 1)))?;
    let [large, small] = bench.race_cold(3, &mut [bench.bout(&line(200, 51)), bench.bout(&line(20, 527))])?;
    let (large, small) = (large.per(19_900 * 51), small.per(190 * 527));
    at_most("200 bots and 1,014,900 matches, a match", &large, "20 bots and 100,130", &small, 1.2);
    let [large, small] = [large, small].map(|timing| timing.peak_bytes / 1_000_000);
    println!("    peak memory {large} MB; goal under 500: {}", verdict(large < 500));
    println!("    with 20 bots {small} MB; goal under 300: {}", verdict(small < 300));
    Ok(())
}
