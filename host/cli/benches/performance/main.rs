//! Runs bout side by side with what it is measured against, and prints medians, spreads and ratios.
//!
//! `scripts/bench` runs every part; name some to run only those. Each side is a whole process, timed from start to exit.

mod custom;
mod goals;
mod hostile;
mod ladder;
mod native;
mod practice;
mod rates;
mod stopwatch;
mod thinking;
mod yardsticks;

use std::{env, path::Path};

use anyhow::{Result, bail};
use stopwatch::Bench;

type Part = (&'static str, fn(&Bench) -> Result<()>);

const PARTS: [Part; 19] = [
    // First, because a child's peak memory is never reported as less than this process has held.
    ("scale", goals::scale),
    ("field", custom::large_field),
    ("native", goals::against_native),
    ("kernels", thinking::kernels),
    ("scripts", thinking::scripts),
    ("empty", goals::empty_bots),
    ("node", goals::against_node),
    ("threads", goals::two_threads),
    ("verify", goals::verifying),
    ("tune", goals::tuning),
    ("languages", rates::languages),
    ("custom", custom::arena),
    ("referees", custom::referees),
    ("counter", rates::stack_counter),
    ("storage", rates::storage),
    ("latency", rates::one_match),
    ("ladder", ladder::under_load),
    ("practice", practice::practising),
    ("hostile", hostile::beside_slow_and_deep_bots),
];

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    // The yardsticks are this program too, started again.
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["as-native", folder, per_pair] => native::league(Path::new(folder), per_pair.parse()?),
        ["as-bare-loop", component, matches] => yardsticks::bare_loop(Path::new(component), matches.parse()?),
        ["as-pipes", matches] => yardsticks::pipes(matches.parse()?),
        ref named => {
            if let Some(unknown) = named.iter().find(|name| PARTS.iter().all(|(part, _)| part != *name)) {
                bail!(bout_core::text::unknown("part", unknown, PARTS.map(|(part, _)| part)));
            }
            PARTS
                .iter()
                .filter(|(part, _)| named.is_empty() || named.contains(part))
                .try_for_each(|(_, run)| run(&Bench::new()?))
        }
    }
}
