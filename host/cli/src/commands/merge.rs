//! `bout merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use bout_core::text;
use bout_league::Summary;
use bout_runner::{Engine, MergeError, Programs, Rerun, Shards};
use bout_sandbox::METER;
use bout_store::Writer;
use clap::Args;

use crate::{
    exit::Answer,
    field::Field,
    reporting,
    setup::{GlobalArgs, parse_sample},
    stored::StoredLeague,
    telling,
    terminal::{self, Progress},
};

#[derive(Args)]
#[command(
    about = "Put the shards of a league together",
    after_help = "\
Examples:
  bout league spring.toml --shard 1/2 --out part-1
  bout league spring.toml --shard 2/2 --out part-2
  bout merge part-1 part-2 --out spring --spot-check 10

Every match is checked against the rules first. The status is 1 if a shard's matches differ from what the rules
or the bots give, and 2 if a shard is missing, unfinished, unreadable or of another league."
)]
pub struct Merge {
    /// The folders that `bout league --shard` wrote, in any order. They are only read
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// The folder for the whole league
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Have the bots play this many matches of each shard again
    #[arg(long, value_name = "N", value_parser = parse_sample)]
    spot_check: Option<u64>,

    /// The text that those matches are drawn by. Choose your own, so that whoever played a shard can't know them
    #[arg(long, value_name = "TEXT", default_value = "0", allow_hyphen_values = true, requires = "spot_check")]
    seed: String,

    /// Don't write report.html into the folder; `bout report` makes it later
    #[arg(long)]
    no_report: bool,
}

impl Merge {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        reporting::spare_report_in(&self.out).with_context(|| self.out.display().to_string())?;
        Writer::recover(&self.out).with_context(|| self.out.display().to_string())?;
        let shards = Shards::gather(&self.shards)?;
        let programs = Programs::gather(&shards, &self.out)?;
        let field = self.field(global, &shards, &programs)?;
        let sample = self.spot_check.map(|size| (size, self.seed.as_str()));
        let merge = bout_runner::Merge {
            shards: &shards,
            programs: &programs,
            referee: &*field.referee,
            threads: field.threads(),
            spot_check: sample.map(|_| Rerun { engine: &field, same_meter: true, sample }),
        };
        let written = merge.write(&self.out, &Progress::new("Merging"));
        let (tally, played) = match written {
            Err(difference @ MergeError::Differs { .. }) => {
                terminal::error(&difference.to_string());
                return Ok(Answer::No);
            }
            written => written?,
        };

        let summary = Summary::new(&field.league, &tally);
        match global.json {
            true => terminal::print_json(&telling::league_json(&summary, field.league.removed()))?,
            false => terminal::print(&telling::league(&summary, field.league.removed()))?,
        }
        let checked = match self.spot_check {
            Some(_) => format!("the bots played {} again", text::counted(played, "match", "matches")),
            None => "no bot played again (--spot-check N has them do so)".into(),
        };
        let merged = text::counted(shards.count().into(), "shard", "shards");
        terminal::note(&format!("\nMerged {merged}. Every match follows the rules, and {checked}."));
        if !self.no_report {
            reporting::leave_in(&self.out, &field);
        }
        Ok(Answer::Done)
    }

    /// The bots are needed for the report's logs even where nothing is spot-checked.
    fn field(&self, global: &GlobalArgs, shards: &Shards, programs: &Programs) -> Result<Field> {
        let (league, first) = (shards.league(), &self.shards[0]);
        let meter = &league.settings.meter;
        if meter != METER {
            bail!("the shards have meter {meter:?}, and this release has {METER}; merge with the one that played them");
        }
        let referee = StoredLeague::open_unchecked(first)?.referee;
        Field::load(global.sandbox()?, referee, league.clone(), programs.bots.clone())
            .with_context(|| first.display().to_string())
    }
}
