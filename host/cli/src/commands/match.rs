//! `bout match`.

use std::path::PathBuf;

use anyhow::Result;
use bout::{PlayedMatch, files};
use clap::Args;
use serde_json::Value;

use crate::{
    args::{GlobalArgs, MatchArgs, check_is_not_a_bot},
    exit::Answer,
    format, terminal,
};

#[derive(Args)]
#[command(
    about = "Play one match",
    after_help = "\
Examples:
  bout match trapper rusher
  bout match mybot cadence --seed 7 --logs --out replay.json"
)]
pub struct Match {
    /// The bot in seat 0: a house bot, a .wasm component, a .py or .js script or a bot's folder
    #[arg(value_name = "BOT")]
    first: String,

    /// The bot in seat 1
    #[arg(value_name = "BOT")]
    second: String,

    /// Write the replay's JSON here
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    detail: Detail,

    #[command(flatten)]
    settings: MatchArgs,
}

/// How much of one match is printed.
#[derive(Args, Clone, Copy)]
#[command(about = None, long_about = None)]
pub struct Detail {
    /// Show what the bots logged and printed; in the JSON, as `logs`
    #[arg(long, visible_alias = "log")]
    pub logs: bool,

    /// Show every tick or turn, not only those in which something happened
    #[arg(long, visible_alias = "turns")]
    pub ticks: bool,
}

impl Match {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let bots = [&self.first, &self.second];
        if let Some(out) = &self.out {
            check_is_not_a_bot(out, bots)?;
        }
        let played = global.host().play(&self.settings.plan(bots))?;
        if let Some(out) = &self.out {
            files::write(out, terminal::json_line(&self.detail.json(&played))?.as_bytes())?;
        }
        self.detail.print(global, &played)?;
        Ok(Answer::Done)
    }
}

impl Detail {
    pub fn print(self, global: &GlobalArgs, played: &PlayedMatch) -> Result<()> {
        let logs = format::matches::logs(played, self.logs && !global.json);
        if global.json {
            logs.lines().for_each(terminal::note);
            return terminal::print_json(&self.json(played));
        }
        let gap = if logs.is_empty() { "" } else { "\n\n" };
        terminal::print(&format!("{}{gap}{logs}", format::matches::replay(played, self.ticks)))?;
        if !self.logs && played.logs.iter().flatten().any(|entry| entry.fault.is_none()) {
            terminal::note("\n--logs shows what the bots wrote.");
        }
        Ok(())
    }

    fn json(self, played: &PlayedMatch) -> Value {
        if self.logs { played.json_with_logs() } else { played.replay.json() }
    }
}
