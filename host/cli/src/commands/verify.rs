//! `bout verify`.

use std::path::PathBuf;

use anyhow::Result;
use bout_core::{parse_amount, text};
use bout_runner::Verdict;
use clap::Args;

use crate::{exit::Answer, reporting, setup::GlobalArgs, terminal, verification::Verification};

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

    /// Run no bot: check the hashes, the schedule, and that the commands give the states and the standings
    #[arg(long)]
    rules_only: bool,

    /// A bot that the replay needs and that is no house bot; it is recognised by its digest
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
}

impl Verify {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let sample = self.sample.map(|size| (size, self.seed.as_str()));
        let verification = Verification { global, rules_only: self.rules_only, sample, bots: &self.bots };
        let verdict =
            if self.path.is_dir() { verification.league(&self.path) } else { verification.replay(&self.path) }?;
        if self.path.is_dir() {
            reporting::record(&self.path, &verdict);
        }
        if global.json { terminal::print_json(&verdict) } else { terminal::print(&tell(&verdict)) }?;
        Ok(if verdict.passed() { Answer::Done } else { Answer::No })
    }
}

fn parse_sample(text: &str) -> Result<u64, String> {
    match parse_amount(text).map_err(|error| error.to_string())? {
        0 => Err("a sample has at least one match; --rules-only runs no bot".into()),
        size => Ok(size),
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
    lines.push(match verdict.hash {
        Some(hash) if verdict.passed() => format!("Verified, with hash {hash}"),
        _ => format!("NOT verified: {}", text::counted(differences, "difference", "differences")),
    });
    lines.join("\n")
}
