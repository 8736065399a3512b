//! `bout verify`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bout::{Digest, Receipt, Sample, Shard, VerifyOptions, files, parse};
use clap::Args;

use crate::{args::GlobalArgs, exit::Answer, format, terminal};

#[derive(Args)]
#[command(
    about = "Play a league, a season or a replay again, and compare bit for bit",
    after_help = "\
Examples:
  bout verify demo
  bout verify demo --sample 100 --seed \"any text of my own\"
  bout verify replay.json --bot mine.wasm
  bout verify replay.json --game ./nim
  bout verify season-1.tar.gz --commitment HEX --receipt receipt.json

The status is 1 if anything differs, and 2 if something could not be checked."
)]
pub struct Verify {
    /// A league's folder, a season's download, or a replay's file
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,

    /// Run the bots in only this many matches; all are still checked against the rules
    #[arg(long, value_name = "N", value_parser = parse::amount, conflicts_with = "rules_only")]
    sample: Option<u64>,

    /// The seed for choosing the sample. Choose your own, so that the organiser can't predict the sample
    #[arg(long, value_name = "TEXT", default_value = "0", allow_hyphen_values = true)]
    seed: String,

    /// Check only part I of N equal parts of a league; all N together check everything
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Run no bot: check the hashes, the schedule, and that the commands give the states and the standings
    #[arg(long)]
    rules_only: bool,

    /// A bot that the replay needs and that is not a house bot; it is recognised by its digest
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,

    /// For a replay of a custom game: that game's folder or file
    #[arg(long, value_name = "DIR|FILE")]
    game: Option<String>,

    /// The commitment that the ladder showed while the season was open
    #[arg(long, value_name = "HEX", help_heading = "A ladder's season")]
    commitment: Option<Digest>,

    /// A receipt from `bout submit`; it checks its entry, all earlier entries, and the commitment
    #[arg(long = "receipt", value_name = "FILE", help_heading = "A ladder's season")]
    receipts: Vec<PathBuf>,
}

impl Verify {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let read = |file: &PathBuf| Receipt::parse(&files::read(file)?).with_context(|| file.display().to_string());
        let mut options = VerifyOptions::default();
        options.rules_only = self.rules_only;
        options.sample = self.sample.map(|size| Sample { size, seed: self.seed });
        options.shard = self.shard;
        options.bots = self.bots;
        options.game = self.game;
        options.commitment = self.commitment;
        options.receipts = self.receipts.iter().map(read).collect::<Result<_>>()?;

        let findings = global.host().verify(&self.path, &options)?;
        terminal::print_result(global.json, &findings, || format::verification::findings(&findings))?;
        Ok(if findings.verdict.passed() { Answer::Done } else { Answer::No })
    }
}
