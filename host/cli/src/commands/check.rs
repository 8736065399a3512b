//! `bout check`.

use anyhow::Result;
use bout_core::{short_amount, short_bytes, text};
use bout_sandbox::{LoadError, admission::Refusal};
use clap::Args;
use serde_json::json;

use crate::{
    exit::Answer,
    setup::{GlobalArgs, MatchArgs},
    telling, terminal,
    trial::Trial,
};

#[derive(Args)]
#[command(
    about = "Say whether a league would take a bot, and try it in a few matches",
    after_help = "\
Example:
  bout check mybot --fuel 2M

The status is 1 if the bot is refused. A bot that faults is still admitted, so that is status 0."
)]
pub struct Check {
    /// A house bot, a .wasm component, a .js script or a bot's folder
    #[arg(value_name = "BOT")]
    bot: String,

    #[command(flatten)]
    settings: MatchArgs,
}

impl Check {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let trial = match self.settings.plan(global, &[self.bot])?.field() {
            Ok(alone) => Trial::play(&alone)?,
            Err(error) if is_refusal(&error) => return refuse(global, &format!("{error:#}")),
            Err(error) => return Err(error),
        };
        if global.json { terminal::print_json(&trial) } else { terminal::print(&tell(&trial)) }?;
        Ok(Answer::Done)
    }
}

pub(super) fn refuse(global: &GlobalArgs, refusal: &str) -> Result<Answer> {
    if global.json {
        terminal::print_json(&json!({ "admitted": false, "refusal": refusal }))?;
    }
    terminal::error(refusal);
    Ok(Answer::No)
}

pub(super) fn is_refusal(error: &anyhow::Error) -> bool {
    error.is::<Refusal>() || matches!(error.downcast_ref(), Some(LoadError::Refused(_)))
}

pub(super) fn tell(trial: &Trial) -> String {
    let Trial { name, game, limits, fuel, won, drawn, lost, .. } = trial;
    let rows = [
        ("fuel to start", short_amount(fuel.start), short_amount(limits.start_fuel)),
        ("fuel a call, median", short_amount(fuel.p50), String::new()),
        ("fuel a call, 99th percentile", short_amount(fuel.p99), String::new()),
        (
            "fuel a call, most",
            short_amount(fuel.max),
            format!("{} and a bank of {}", short_amount(limits.fuel), short_amount(limits.bank)),
        ),
        ("memory", short_bytes(trial.peak_memory), short_bytes(limits.memory)),
    ];
    let table =
        terminal::table(&["", ">used", "allowed"], rows.map(|(what, used, allowed)| vec![what.into(), used, allowed]));
    let violations = text::counted(trial.violations, "violation", "violations");
    let mut told = format!(
        "{name} is admitted as a bot for {game} (sha256 {}).\n\n\
         In {} matches against the house bots it won {won}, drew {drawn} and lost {lost}, with {violations}.\n\n{table}",
        trial.sha256, trial.matches
    );
    match &trial.first_fault {
        Some(entry) => {
            let faults = text::counted(trial.faults, "fault", "faults");
            told += &format!("\n\nIt had {faults}. The first:\n{}", telling::log_entry(name, entry));
        }
        None if trial.violations > 0 => told += "\n\nIt broke the game's rules; `bout match` shows where.",
        None => {}
    }
    told
}
