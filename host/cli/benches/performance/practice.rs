//! The playground on loopback: how soon Run answers, and what 30 teams that practise do to pages and to ranked play.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use serde_json::json;

use crate::{
    ladder::{BusyLadder, Server, agent, percentiles, print_page_times},
    stopwatch::{Bench, verdict},
};

const TEAMS: usize = 30;
const RUN_GOAL: Duration = Duration::from_secs(1);
const RUNS_ALONE: u64 = 15;
/// Each team waits for its match and its levels, thinks this long, and runs again.
const THINKING: Duration = Duration::from_secs(5);
const SPAN: Duration = Duration::from_secs(40);
/// Ranked play is first measured alone for this long.
const QUIET_SPAN: Duration = Duration::from_secs(5);

const STARTERS: [(&str, &str); 2] = [
    ("js", include_str!("../../../../guest-sdk/js/starters/arena/bot.js")),
    ("python", include_str!("../../../../guest-sdk/python/starters/arena/bot.py")),
];

/// `route` is `match` or `levels`.
fn run(url: &str, route: &str, token: &str, (language, source): (&str, &str), board: u64) -> Result<Duration> {
    let body =
        json!({ "draft": { "language": language, "source": source }, "players": [null, "trapper"], "board": board });
    let request =
        agent().post(format!("{url}/api/practice/{route}")).header("authorization", format!("Bearer {token}"));
    let asked = Instant::now();
    request.send(body.to_string())?.body_mut().read_to_vec()?;
    Ok(asked.elapsed())
}

pub fn practising(bench: &Bench) -> Result<()> {
    println!("\nRun in the playground, on a ladder that has nothing else to do");
    let (server, url) = Server::start(bench, "--data idle --no-house-bots --open-practice")?;
    for starter in STARTERS {
        // The first compiles the runtime, and orders the levels.
        run(&url, "levels", "", starter, 0)?;
        let times = |route| (0..RUNS_ALONE).map(|board| run(&url, route, "", starter, board)).collect::<Result<_>>();
        let ([median, _, most], [levels, ..]) = (percentiles(times("match")?), percentiles(times("levels")?));
        let goal = verdict(most < RUN_GOAL);
        println!(
            "  {}: median {median:.0?}, most {most:.0?}; the goal is {RUN_GOAL:?}: {goal}. Its levels: {levels:.0?}",
            starter.0
        );
    }
    drop(server);

    let ladder = BusyLadder::start(bench, "practice", TEAMS)?;
    let ranked_rate = |work: &mut dyn FnMut()| -> Result<_> {
        let played = || Ok::<_, anyhow::Error>(ladder.season()?["matches"].as_f64().unwrap_or_default());
        let (before, began) = (played()?, Instant::now());
        let ((), pages) = ladder.read_pages_during(work)?;
        Ok(((played()? - before) / began.elapsed().as_secs_f64(), pages))
    };
    let (quiet_rate, _) = ranked_rate(&mut || thread::sleep(QUIET_SPAN))?;

    let practise = |team: usize| -> Result<Vec<Duration>> {
        let (began, token, mut times) = (Instant::now(), &ladder.tokens[team], Vec::new());
        thread::sleep(THINKING.mul_f64(team as f64 / TEAMS as f64));
        while began.elapsed() < SPAN {
            times.push(run(&ladder.url, "match", token, STARTERS[team % 2], times.len() as u64)?);
            run(&ladder.url, "levels", token, STARTERS[team % 2], 0)?;
            thread::sleep(THINKING);
        }
        Ok(times)
    };
    let mut runs = Ok(Vec::new());
    let (busy_rate, pages) = ranked_rate(&mut || {
        runs = thread::scope(|scope| {
            let teams: Vec<_> = (0..TEAMS).map(|team| scope.spawn(move || practise(team))).collect();
            teams.into_iter().map(|team| team.join().expect("it only asks")).collect()
        });
    })?;
    let runs = runs?.concat();
    let (count, [median, _, most]) = (runs.len(), percentiles(runs));
    println!("{TEAMS} teams practise while every core plays ranked matches");
    println!("  {count} runs, each with its levels: Run took {median:.1?} at the median, and {most:.1?} at most");
    println!("  ranked play kept {:.0}% of its rate", 100.0 * busy_rate / quiet_rate);
    print_page_times(pages);
    Ok(())
}
