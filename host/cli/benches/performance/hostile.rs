//! A ladder on two threads: how much longer does an honest entry wait for its results beside slow and deep bots?

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use ureq::Agent;

use crate::{
    ladder::Server,
    stopwatch::{Bench, Timing, verdict},
};

const GOAL: f64 = 3.0;
const ROUNDS: usize = 5;
const PER_PAIR: u32 = 400;
const POLL: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_secs(600);

struct Case {
    game: &'static str,
    rules: &'static str,
    honest: &'static str,
    hostile: &'static [&'static str],
}

/// The arena's matches are short, so that the slow bots pass their trials. Two teams enter the slowest.
const CASES: [Case; 2] = [
    Case {
        game: "arena",
        rules: "--set tick_limit=20",
        honest: "trapper-as",
        hostile: &["slow.wasm", "slow.wasm", "slow-on-little-fuel.wasm"],
    },
    Case {
        game: "baseball",
        rules: "",
        honest: "filter-low-c",
        hostile: &["deep-frames.wat", "deep-frames-rarely.wasm"],
    },
];

pub fn beside_slow_and_deep_bots(bench: &Bench) -> Result<()> {
    println!("\nAn honest entry's matches against the house bots, on two threads (median of {ROUNDS} entries)");
    for case in &CASES {
        let alone = time_entries(bench, case, &[])?.median();
        let beside = time_entries(bench, case, case.hostile)?.median();
        let ratio = beside / alone;
        println!(
            "  {}: {alone:.2} s alone, {beside:.2} s beside {}: {ratio:.2}×; the goal is {GOAL}×: {}",
            case.game,
            case.hostile.join(", "),
            verdict(ratio <= GOAL)
        );
    }
    Ok(())
}

/// From each honest entry's receipt to its last match against a house bot. The season must then close and verify.
fn time_entries(bench: &Bench, case: &Case, hostile: &[&str]) -> Result<Timing> {
    let data = format!("--data {}-{}", case.game, hostile.len());
    let flags =
        format!("{data} --game {} {} --per-pair {PER_PAIR} --jobs 2 --admission-seconds 600", case.game, case.rules);
    let (_server, url) = Server::start(bench, &flags)?;
    let enter = |team: &str, bot: &str| {
        let token = bench.json(&format!("token add {team} {data}"))?;
        let answer = bench
            .json(&format!("submit {bot} --server {url} --token {}", token["token"].as_str().context("no token")?))?;
        answer["receipt"]["entry"].as_u64().context("no receipt")
    };
    let mut first_team_entry = u64::MAX;
    for (team, file) in hostile.iter().enumerate() {
        fs::write(
            bench.path("hostile.wasm"),
            wat::parse_file(format!("{}/tests/bots/hostile/{file}", env!("CARGO_MANIFEST_DIR")))?,
        )?;
        first_team_entry = first_team_entry.min(enter(&format!("hostile-{team}"), "hostile.wasm")?);
    }

    let agent = Agent::from(Agent::config_builder().proxy(None).build());
    let mut seconds = Vec::new();
    for round in 0..ROUNDS {
        // Time for the house bots' own matches, or the last entry's, and for the hostile bots to take both threads.
        thread::sleep(Duration::from_secs(8));
        let entry = enter(&format!("honest-{round}"), case.honest)?;
        first_team_entry = first_team_entry.min(entry);
        let began = Instant::now();
        for house_bot in 1..first_team_entry {
            while agent.get(format!("{url}/api/seasons/1/matches/{entry}/{house_bot}/{}", PER_PAIR - 1)).call().is_err()
            {
                ensure!(began.elapsed() < PATIENCE, "the honest entry got no results");
                thread::sleep(POLL);
            }
        }
        seconds.push(began.elapsed().as_secs_f64());
        bench.json(&format!("entry remove honest-{round} {data} --why measured"))?;
    }

    // Their own matches would take hours.
    for team in 0..hostile.len() {
        bench.json(&format!("entry remove hostile-{team} {data} --why slow"))?;
    }
    bench.json(&format!("season close {data} --out season.tar.gz"))?;
    bench.json("verify season.tar.gz")?;
    Ok(Timing::of(seconds))
}
