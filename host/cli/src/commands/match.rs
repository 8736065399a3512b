//! `bout match`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use bout_core::{LogEntry, Replay};
use bout_league::Slot;
use bout_sandbox::Watch;
use clap::Args;
use serde_json::{Value, json};

use crate::{
    exit::Answer,
    setup::{BotSource, GlobalArgs, MatchArgs, Place},
    stored, telling, terminal,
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
    /// The bot in seat 0: a house bot, a .wasm component, a .js script or a bot's folder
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

/// How much is told of one match.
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
        let bots = [self.first, self.second];
        self.out.iter().try_for_each(|out| check_is_no_bot(out, &bots))?;
        let (field, order) = self.settings.plan(global, &bots)?.field_and_order()?;
        // The leg of the first pair that has the first bot in seat 0.
        let slot = Slot { pairing: [0, 1], number: order[0] as u32 };
        let (record, insights) = field.watch(slot, Watch { logs: true })?;
        let (replay, logs) = (field.replay(slot, record), insights.map(|insight| insight.log));

        if let Some(out) = &self.out {
            stored::write(out, terminal::json_line(&self.detail.json(&replay, &logs))?.as_bytes())?;
        }
        self.detail.print(global, &replay, &logs)?;
        Ok(Answer::Done)
    }
}

impl Detail {
    pub fn print(self, global: &GlobalArgs, replay: &Replay, logs: &[Vec<LogEntry>; 2]) -> Result<()> {
        let names = replay.bots.each_ref().map(|bot| bot.name.as_str());
        let told = telling::logs(names, logs, self.logs && !global.json);
        if global.json {
            told.lines().for_each(terminal::note);
            return terminal::print_json(&self.json(replay, logs));
        }
        let gap = if told.is_empty() { "" } else { "\n\n" };
        terminal::print(&format!("{}{gap}{told}", telling::replay(replay, self.ticks)))?;
        if !self.logs && logs.iter().flatten().any(|entry| entry.fault.is_none()) {
            terminal::note("\n--logs shows what the bots wrote.");
        }
        Ok(())
    }

    fn json(self, replay: &Replay, logs: &[Vec<LogEntry>; 2]) -> Value {
        let mut json = replay.json();
        if self.logs {
            json["logs"] = json!(logs);
        }
        json
    }
}

pub(super) fn check_is_no_bot(out: &Path, bots: &[String]) -> Result<()> {
    let Ok(target) = out.canonicalize() else { return Ok(()) };
    for bot in bots {
        if matches!(BotSource::parse(bot)?.place, Place::File(path) if path.canonicalize().is_ok_and(|path| path == target))
        {
            bail!("{} is one of the bots, and would be replaced; choose another file", out.display());
        }
    }
    Ok(())
}
