//! `bout match`.

use std::path::PathBuf;

use anyhow::Result;
use bout::{Digest, PlayedMatch, files};
use bout_core::DRAWING_PREFIX;
use clap::Args;
use serde_json::Value;

use crate::{
    args::{GlobalArgs, MatchArgs, check_is_not_a_bot},
    browser,
    exit::Answer,
    format, terminal,
};

#[derive(Args)]
#[command(
    about = "Play one match",
    after_help = "\
Examples:
  bout match trapper rusher
  bout match mybot cadence --seed 7 --logs --out replay.json
  bout match mybot dodger territory random --game ./light-cycles"
)]
pub struct Match {
    /// One bot for each seat, from seat 0: a house bot, a .wasm component, a .py or .js script or a bot's folder
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,

    /// Play on this very seed, as a replay's `seed` has it, and not on one that follows from --seed and the names
    #[arg(long, value_name = "HEX")]
    match_seed: Option<Digest>,

    /// Write the replay's JSON here
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Also open the match in a browser, with its logs and drawings
    #[arg(long)]
    open: bool,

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

    /// Show every tick, turn or step, not only those in which something happened
    #[arg(long, visible_aliases = ["turns", "steps"])]
    pub ticks: bool,
}

impl Match {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let bots = &self.bots;
        if let Some(out) = &self.out {
            check_is_not_a_bot(out, bots)?;
        }
        if self.match_seed.is_none() && self.settings.seed.as_ref().is_some_and(|seed| seed.parse::<Digest>().is_ok()) {
            terminal::warn(
                "--seed looks like a replay's seed, but is mixed with the bots' names, which gives another board; \
                 --match-seed plays that very board",
            );
        }
        let plan = self.settings.plan(bots);
        let played = match self.match_seed {
            Some(seed) => global.host().play_seeded(&plan, seed)?,
            None => global.host().play(&plan)?,
        };
        if let Some(out) = &self.out {
            files::write(out, terminal::json_line(&self.detail.json(&played))?.as_bytes())?;
        }
        self.detail.print(global, &played)?;
        if self.open {
            browser::show(&played.page()?)?;
        }
        Ok(Answer::Done)
    }
}

impl Detail {
    pub fn print(self, global: &GlobalArgs, played: &PlayedMatch) -> Result<()> {
        if global.json {
            format::matches::faults(played).iter().for_each(|fault| terminal::note(fault));
            return terminal::print_json(&self.json(played));
        }
        terminal::print(&format::matches::replay(played, self.ticks, self.logs))?;
        let entries = || played.logs.iter().flatten().chain(&played.referee_log);
        if !self.logs && entries().any(|entry| entry.fault.is_none() && format::matches::has_words(entry)) {
            terminal::note("\n--logs shows what the bots wrote.");
        }
        if entries().any(|entry| entry.text.contains(DRAWING_PREFIX)) {
            terminal::note("\nThe viewer shows the bots' drawings: `bout match --open`, or `bout report`.");
        }
        Ok(())
    }

    fn json(self, played: &PlayedMatch) -> Value {
        if self.logs { played.json_with_logs() } else { played.replay.json() }
    }
}
