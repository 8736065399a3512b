//! `bout merge`.

use std::path::PathBuf;

use anyhow::Result;
use bout::{MergeOptions, MergedLeague, Sample, parse};
use bout_core::text;
use clap::Args;

use super::league::write_report;
use crate::{args::GlobalArgs, exit::Answer, format, terminal};

#[derive(Args)]
#[command(
    about = "Put the shards of a league together",
    after_help = "\
Examples:
  bout league spring.toml --shard 1/2 --out part-1
  bout league spring.toml --shard 2/2 --out part-2
  bout merge part-1 part-2 --out spring --spot-check 10

Every match is checked against the rules first. The status is 1 if a shard's matches differ from what the rules
or the bots give, and 2 if a shard is missing, unfinished, unreadable or from another league."
)]
pub struct Merge {
    /// The folders that `bout league --shard` wrote, in any order, or one that contains them. They are only read
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// The folder for the whole league
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Let the bots play this many matches of each shard again
    #[arg(long, value_name = "N", value_parser = parse::amount)]
    spot_check: Option<u64>,

    /// The seed for choosing those matches. Choose your own, so that whoever played a shard can't predict them
    #[arg(long, value_name = "TEXT", default_value = "0", allow_hyphen_values = true, requires = "spot_check")]
    seed: String,

    /// Don't write report.html into the folder; `bout report` makes it later
    #[arg(long)]
    no_report: bool,
}

impl Merge {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let mut options = MergeOptions::default();
        options.spot_check = self.spot_check.map(|size| Sample { size, seed: self.seed });
        let MergedLeague { league, shards, .. } = global.host().merge(&self.shards, &self.out, &options)?;

        terminal::print_result(global.json, &league.results, || format::league::results(&league.results))?;
        let checked = match self.spot_check {
            Some(_) => format!("the bots played {} again", text::counted(league.played, "match", "matches")),
            None => "no bot played again (use --spot-check N for that)".into(),
        };
        let merged = text::counted(shards.into(), "shard", "shards");
        terminal::note(&format!("\nMerged {merged}. Every match follows the rules, and {checked}."));
        if !self.no_report {
            write_report(&league);
        }
        Ok(Answer::Done)
    }
}
