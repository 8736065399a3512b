//! Times all that a large league costs beyond its matches, with a game of dice that costs almost nothing:
//! `cargo run --release -p bout-runner --example large_field -- BOTS SEATS`. See docs/ratings.md.

#[path = "../tests/tables/toy.rs"]
mod toy;

use std::{env, fs, time::Instant};

use bout_league::LeagueSummary;
use bout_runner::verify_with_totals;
use bout_store::Store;
use toy::{Toy, dice, league, rulebook};

fn timed<T>(label: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("{label}: {:.2} s", start.elapsed().as_secs_f64());
    result
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = env::args().skip(1).map(|number| number.parse()).collect::<Result<Vec<usize>, _>>()?;
    let [bots, seats] = numbers[..] else { return Err("give the number of bots and the number of seats".into()) };
    let layout = dice(seats, Some(20), Some(16));
    let (toy, folder) = (Toy::new(league(bots, 10, layout)), tempfile::tempdir()?);
    toy.league.check()?;

    timed("schedule", || toy.league.timetable().matches());
    let (league, totals) = timed("play, store, tally and choose finalists", || toy.store(folder.path()));
    let summary = timed("ratings, intervals and cycles", || LeagueSummary::new(&league, &totals.tally));
    println!(
        "{} matches, {} MB on disk",
        summary.matches,
        fs::metadata(folder.path().join("league.db"))?.len() / 1_000_000
    );
    // Only Linux has this file.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("peak memory: {}", peak.trim()));

    let (store, rulebook) = (Store::open(folder.path())?, rulebook(&league));
    let (verdict, _) = timed("verify", || verify_with_totals(&store, None, &*rulebook, &toy.threads, None, &()))?;
    verdict.differences.first().map_or(Ok(()), |finding| Err(finding.to_string().into()))
}
