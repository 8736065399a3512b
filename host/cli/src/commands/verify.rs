//! `bout verify`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use bout_core::text;
use bout_league::Shard;
use bout_runner::Verdict;
use clap::Args;

use crate::{
    exit::Answer,
    reporting,
    setup::{GlobalArgs, parse_sample},
    terminal,
    verification::Verification,
};

/// The rest are in `--json`.
const MOST_SHOWN: usize = 20;

#[derive(Args)]
#[command(
    about = "Play a league or a replay again, and compare bit for bit",
    after_help = "\
Examples:
  bout verify demo
  bout verify demo --sample 100 --seed \"any text of my own\"
  bout verify replay.json --bot mine.wasm

The status is 1 if anything differs, and 2 if something could not be checked."
)]
pub struct Verify {
    /// A league's folder, or a replay's file
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,

    /// Run the bots in only this many matches; all are still checked against the rules
    #[arg(long, value_name = "N", value_parser = parse_sample, conflicts_with = "rules_only")]
    sample: Option<u64>,

    /// The text that the sample is drawn by. Choose your own, so that the organiser can't know the sample
    #[arg(long, value_name = "TEXT", default_value = "0", allow_hyphen_values = true)]
    seed: String,

    /// Check only the Ith of N even parts of a league; all N together check everything
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Run no bot: check the hashes, the schedule, and that the commands give the states and the standings
    #[arg(long)]
    rules_only: bool,

    /// A bot that the replay needs and that is no house bot; it is recognised by its digest
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
}

impl Verify {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        if self.shard.is_some() && self.path.is_file() {
            bail!("{} is a file, and --shard needs a league's folder", self.path.display());
        }
        let sample = self.sample.map(|size| (size, self.seed.as_str()));
        let verification =
            Verification { global, rules_only: self.rules_only, sample, shard: self.shard, bots: &self.bots };
        let verdict =
            if self.path.is_dir() { verification.league(&self.path) } else { verification.replay(&self.path) }?;
        if self.path.is_dir() && self.shard.is_none() {
            reporting::record(&self.path, &verdict);
        }
        if global.json { terminal::print_json(&verdict) } else { terminal::print(&tell(&verdict)) }?;
        Ok(if verdict.passed() { Answer::Done } else { Answer::No })
    }
}

fn tell(verdict: &Verdict) -> String {
    let Verdict { checked, identical, matches, .. } = *verdict;
    let mut lines: Vec<String> = (verdict.differences.iter().take(MOST_SHOWN)).map(ToString::to_string).collect();
    let differences = verdict.differences.len() as u64 + verdict.unlisted;
    if differences > MOST_SHOWN as u64 {
        lines.push(format!("and {} more", text::grouped(differences - MOST_SHOWN as u64)));
    }

    let how = match (verdict.bots_run, verdict.meter_checked) {
        (true, true) => "played again: commands, states, fuel and both hashes",
        (true, false) => "played again: commands, states and hash, but not fuel",
        (false, _) => "by the rules alone: no bot was run",
    };
    lines.push(format!("{identical}/{checked} identical ({how})"));
    if checked < matches {
        lines.push(format!("The other {} were checked by the rules alone.", text::grouped(matches - checked)));
    }
    lines.push(match (verdict.hash, verdict.shard) {
        (Some(hash), None) if verdict.passed() => format!("Verified, with hash {hash}"),
        (Some(hash), Some(shard)) if verdict.passed() => {
            format!("Verified shard {shard} only; the folder's hash is {hash}")
        }
        _ => format!("NOT verified: {}", text::counted(differences, "difference", "differences")),
    });
    lines.join("\n")
}
