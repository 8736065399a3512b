//! `bout report`.

use std::path::PathBuf;

use anyhow::Result;
use bout::ReportOptions;
use clap::Args;
use serde_json::json;

use crate::{args::GlobalArgs, exit::Answer, terminal};

#[derive(Args)]
#[command(
    about = "Write a league's report, or a replay's viewer, as one HTML file that works offline",
    after_help = "\
Examples:
  bout report demo --verify
  bout report demo --match 17
  bout report replay.json --out final.html"
)]
pub struct Report {
    /// A league's folder, or a replay's file
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,

    /// Where to write it [default: DIR/report.html, DIR/match-N.html, or FILE with .html]
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,

    /// A page of just this match of the league, counted from 0
    #[arg(long = "match", value_name = "N", conflicts_with_all = ["sample", "verify"])]
    index: Option<u64>,

    /// How many replays the report includes [default: 4 per pairing, and at most 500]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,

    /// Verify the league first, and show the result. The status is 1 if anything differs
    #[arg(long)]
    verify: bool,

    /// For a replay of a custom game: that game's folder or file
    #[arg(long, value_name = "DIR|FILE")]
    game: Option<String>,
}

impl Report {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let mut options = ReportOptions::default();
        options.out = self.out;
        options.match_index = self.index;
        options.sample = self.sample;
        options.verify = self.verify;
        options.game = self.game;

        let report = global.host().report(&self.path, &options)?;
        let path = report.path.display().to_string();
        terminal::print_result(global.json, &json!({ "path": path }), || path.clone())?;
        Ok(if report.verdict.is_none_or(|verdict| verdict.passed()) { Answer::Done } else { Answer::No })
    }
}
