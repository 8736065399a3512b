//! `bout entry`.

use std::path::PathBuf;

use anyhow::Result;
use bout_server::{Records, Removal};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::{args::GlobalArgs, exit::Answer, terminal};

#[derive(Args)]
#[command(
    about = "Remove an entry from a ladder's open season",
    after_help = "\
Examples:
  bout entry remove otters@2 --data club --why \"It copies the herons' bot\"
  bout entry remove otters --data club --why \"The team has withdrawn\"

A removal can't be undone. A running server applies it immediately, also while the season is closing."
)]
pub struct Entry {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Remove an entry with all its matches. The removal and its reason are signed, public and in the download
    Remove {
        /// One entry, such as otters@2, or a team, for all of its entries
        name: String,

        /// The ladder's folder
        #[arg(long, value_name = "DIR")]
        data: PathBuf,

        /// The reason, in one line that everybody will read
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        why: String,

        /// Do nothing unless this is the open season
        #[arg(long, value_name = "N")]
        season: Option<u32>,
    },
}

impl Entry {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let Action::Remove { name, data, why, season } = self.action;
        let removals = Records::open(&data)?.remove_entries(&name, &why, season)?;
        if global.json {
            let new: Vec<_> = removals.iter().filter(|(_, is_new)| *is_new).map(|(removal, _)| &removal.name).collect();
            let removals: Vec<_> = removals.iter().map(|(removal, _)| removal).collect();
            return terminal::print_json(&json!({ "removals": removals, "new": new })).map(|()| Answer::Done);
        }
        for (Removal { season, name, reason, .. }, is_new) in &removals {
            let was = if *is_new { "is removed" } else { "was removed already" };
            terminal::print(&format!("{name} {was} from season {season}: {reason}"))?;
        }
        if removals.iter().any(|(removal, _)| removal.is_of_a_team()) {
            terminal::note("The team can still enter again, unless you run `bout token revoke`.");
        }
        Ok(Answer::Done)
    }
}
