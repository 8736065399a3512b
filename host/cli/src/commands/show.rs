//! `bout show`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use bout::{ReplayFile, StoredLeague};
use bout_core::text;
use clap::Args;

use super::r#match::Detail;
use crate::{args::GlobalArgs, exit::Answer, format, terminal};

#[derive(Args)]
#[command(
    about = "Show a stored league's table, or one replay",
    after_help = "\
Examples:
  bout show demo
  bout show demo --losses trapper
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

    /// List the league's matches that this bot lost
    #[arg(long, value_name = "NAME", conflicts_with = "index", allow_hyphen_values = true)]
    losses: Option<String>,

    /// For a replay of a custom game: that game's folder or file
    #[arg(long, value_name = "DIR|FILE")]
    game: Option<String>,

    #[command(flatten)]
    detail: Detail,
}

impl Show {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        match (self.path.is_dir(), self.index) {
            (true, None) if let Some(name) = &self.losses => self.losses(global, name)?,
            (false, _) if self.losses.is_some() => {
                bail!("{} is not a league's folder, so --losses can't be used", self.path.display())
            }
            (true, None) => self.league(global)?,
            (true, Some(index)) => self.league_match(global, index)?,
            (false, None | Some(0)) => self.replay(global)?,
            (false, Some(_)) => bail!("{} is not a league's folder, so --match can't be used", self.path.display()),
        }
        Ok(Answer::Done)
    }

    fn league(&self, global: &GlobalArgs) -> Result<()> {
        let results = StoredLeague::open(&self.path)?.results()?;
        terminal::print_result(global.json, &results, || format::league::results(&results))
    }

    fn losses(&self, global: &GlobalArgs, name: &str) -> Result<()> {
        let losses = StoredLeague::open(&self.path)?.losses(name)?.collect::<bout::Result<Vec<_>>>()?;
        terminal::print_result(global.json, &losses, || format::league::losses(name, &losses))?;
        if let Some(first) = losses.first().filter(|_| !global.json) {
            let folder = text::shell_word(&self.path.display().to_string());
            terminal::note(&format!("\nRun a bot on one: bout rerun {folder} --match {} --bot BOT", first.match_index));
        }
        Ok(())
    }

    fn league_match(&self, global: &GlobalArgs, index: u64) -> Result<()> {
        let league = StoredLeague::open(&self.path)?;
        let played = match self.detail.logs {
            true => league.replay_with_logs(&global.host(), index)?,
            false => league.replay(index)?.into(),
        };
        self.detail.print(global, &played)
    }

    fn replay(&self, global: &GlobalArgs) -> Result<()> {
        let host = global.host();
        let file = match &self.game {
            Some(game) => ReplayFile::read_with(&host, &self.path, &host.game(game)?)?,
            None => ReplayFile::read(&self.path)?,
        };
        if let Some(difference) = &file.difference {
            terminal::warn(&format!("this replay was changed ({}: {})", difference.at, difference.what));
        }
        if global.json { terminal::print_json(&file.json) } else { self.detail.print(global, &file.played) }
    }
}
