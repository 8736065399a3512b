//! `bout show`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use bout_sandbox::Watch;
use clap::Args;
use serde::Deserialize;

use super::r#match::Detail;
use crate::{
    exit::Answer,
    setup::GlobalArgs,
    stored::{self, StoredLeague},
    telling, terminal,
};

#[derive(Args)]
#[command(
    about = "Show a stored league's table, or one replay",
    after_help = "\
Examples:
  bout show demo
  bout show demo --match 17 --logs
  bout show replay.json --ticks"
)]
pub struct Show {
    /// A league's folder, or a replay's file
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,

    /// One of the league's matches, counted from 0
    #[arg(long = "match", value_name = "N")]
    index: Option<u64>,

    #[command(flatten)]
    detail: Detail,
}

impl Show {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        match (self.path.is_dir(), self.index) {
            (true, None) => self.league(global)?,
            (true, Some(index)) => self.league_match(global, index)?,
            (false, None | Some(0)) => self.replay(global)?,
            (false, Some(_)) => {
                bail!("{} is no league's folder, so --match has nothing to choose from", self.path.display())
            }
        }
        Ok(Answer::Done)
    }

    fn league(&self, global: &GlobalArgs) -> Result<()> {
        let stored = StoredLeague::open(&self.path)?;
        let (summary, removed) = (stored.summary()?, stored.store.league().removed());
        match global.json {
            true => terminal::print_json(&telling::league_json(&summary, removed)),
            false => terminal::print(&telling::league(&summary, removed)),
        }
    }

    fn league_match(&self, global: &GlobalArgs, index: u64) -> Result<()> {
        let league = StoredLeague::open(&self.path)?;
        let slot = league.slot(index)?;
        let replay = league.replay(slot)?;
        let mut logs = Default::default();
        // A league stores no logs, since playing the match again gives them exactly.
        if self.detail.logs {
            let (record, insights) = league.field(global.sandbox()?)?.watch(slot, Watch { logs: true })?;
            if record != replay.record {
                bail!(
                    "match {index} does not play as it is stored, so it has no logs; `bout verify` says what differs"
                );
            }
            logs = insights.map(|insight| insight.log);
        }
        self.detail.print(global, &replay, &logs)
    }

    fn replay(&self, global: &GlobalArgs) -> Result<()> {
        let (replay, json) = stored::read_replay(&self.path)?;
        if let Err(difference) = replay.check(&json) {
            terminal::warn(&format!("this replay was changed ({}: {})", difference.at, difference.what));
        }
        if global.json {
            return terminal::print_json(&json);
        }
        self.detail.print(global, &replay, &Deserialize::deserialize(&json["logs"]).unwrap_or_default())
    }
}
