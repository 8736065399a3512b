//! `bout season`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use bout_core::text;
use bout_server::{Closing, Records, close_season};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::{exit::Answer, ladder::LadderEngine, setup::GlobalArgs, stored, terminal};

#[derive(Args)]
#[command(
    about = "Close a ladder's season",
    after_help = "\
Example:
  bout season close --data club --out spring.tar.gz && bout verify spring.tar.gz"
)]
pub struct Season {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Play what is outstanding, reveal the seed, write the download and open the next season. The server may be running
    Close {
        /// The ladder's folder
        #[arg(long, value_name = "DIR")]
        data: PathBuf,

        /// Also copy the download here
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

impl Season {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let Action::Close { data, out } = self.action;
        Records::open(&data)?;
        out.iter().try_for_each(|out| check_out(&data, out))?;
        terminal::note("Closing the season, once its outstanding matches are played.");
        let engine = || Ok(Arc::new(LadderEngine { global: global.clone(), sandbox: global.sandbox()? }) as _);
        let (closing, mut download) = close_season(&data, engine)?;
        if let Some(out) = out {
            let copied = stored::read(&download).and_then(|bytes| stored::write(&out, &bytes));
            copied.with_context(|| format!("the season is closed, and {} could not be copied", download.display()))?;
            download = out;
        }

        let (Closing { season, commitment, seed, entries, .. }, download) = (&closing, download.display().to_string());
        if global.json {
            let mut json = json!(closing);
            json["download"] = download.into();
            terminal::print_json(&json)?;
        } else {
            terminal::print(&format!(
                "Season {season} is closed with {}, and season {} is open.\n\
                 Its seed was {seed}\n\
                 Anybody can check it: bout verify {download} --commitment {commitment}",
                text::counted((*entries).into(), "entry", "entries"),
                season + 1,
            ))?;
        }
        Ok(Answer::Done)
    }
}

/// Closing can't be undone, so what is plainly wrong with `--out` is said first.
fn check_out(data: &Path, out: &Path) -> Result<()> {
    if out.is_dir() {
        bail!("{} is a folder; give --out a file's name, such as season.tar.gz", out.display());
    }
    if out.canonicalize().is_ok_and(|out| data.canonicalize().is_ok_and(|data| out.starts_with(data))) {
        bail!("{} is in the ladder's folder, and would be overwritten; choose another --out", out.display());
    }
    Ok(())
}
