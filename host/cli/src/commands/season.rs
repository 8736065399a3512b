//! `bout season`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bout::files;
use bout_core::text;
use bout_server::{ClosedSeason, Closing, Records};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::{
    args::{AdmissionArgs, GlobalArgs},
    exit::Answer,
    terminal,
};

#[derive(Args)]
#[command(
    about = "Close a ladder's season",
    after_help = "\
Example:
  bout season close --season 1 --data club --out spring.tar.gz && bout verify spring.tar.gz

An interrupted command is safe to repeat. With --season, the command is always safe to repeat."
)]
pub struct Season {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Play the remaining matches and any finals, reveal the seed, write the download and open the next season. The server may be running
    Close {
        /// The ladder's folder
        #[arg(long, value_name = "DIR")]
        data: PathBuf,

        /// The season to close. If it is closed already, this only gives its download [default: the open one]
        #[arg(long, value_name = "N")]
        season: Option<u32>,

        /// Also copy the download here
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,

        #[command(flatten)]
        admission: AdmissionArgs,
    },
}

impl Season {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let Action::Close { data, season, out, admission } = self.action;
        let records = Records::open(&data)?;
        if let Some(out) = &out {
            check_out(&data, out)?;
        }
        terminal::note("A season closes after its remaining matches are played.");
        let engine = || {
            let settings = records.settings()?.context("the ladder has no season")?;
            Ok(admission.engine(global)?.for_season(&settings))
        };
        let closed = ClosedSeason::close(&data, season, engine)?;
        if let Some(out) = &out {
            let copied = files::read(&closed.download).and_then(|bytes| files::write(out, &bytes));
            copied.with_context(|| {
                format!("the season is closed, and {} could not be copied; try again", closed.download.display())
            })?;
        }

        let download = out.as_ref().unwrap_or(&closed.download).display().to_string();
        if global.json {
            let mut json = json!(closed.closing);
            json["removals"] = json!(closed.removals);
            json["download"] = download.into();
            json["was_closed"] = closed.was_closed.into();
            terminal::print_json(&json)?;
        } else {
            terminal::print(&describe(&closed, &download))?;
        }
        closed.handed_over().map(|()| Answer::Done)
    }
}

fn describe(closed: &ClosedSeason, download: &str) -> String {
    let Closing { season, commitment, seed, entries, .. } = &closed.closing;
    let open = closed.open_season;
    let mut entries = text::counted((*entries).into(), "entry", "entries");
    if !closed.removals.is_empty() {
        entries += &format!(" ({} removed)", closed.removals.len());
    }
    let state = match closed.was_closed {
        true => format!("Season {season} was closed already, with {entries}. Season {open} stays open."),
        false => format!("Season {season} is closed with {entries}, and season {open} is open."),
    };
    format!("{state}\nIts seed was {seed}\nAnybody can check it: bout verify {download} --commitment {commitment}")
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
