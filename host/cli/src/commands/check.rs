//! `bout check`.

use anyhow::Result;
use bout::ErrorKind;
use clap::Args;
use serde_json::json;

use crate::{
    args::{GlobalArgs, MatchArgs},
    exit::Answer,
    format, terminal,
};

#[derive(Args)]
#[command(
    about = "Check that a league would accept a bot, and try it in a few matches",
    after_help = "\
Example:
  bout check mybot --fuel 2M

The status is 1 if the bot is refused. A bot that faults is still admitted, so that is status 0 without --strict."
)]
pub struct Check {
    /// A house bot, a .wasm component, a .py or .js script or a bot's folder
    #[arg(value_name = "BOT")]
    bot: String,

    /// Exit with status 1 if the bot faults or breaks a rule in its trial
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    settings: MatchArgs,
}

impl Check {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let trial = match global.host().trial(&self.settings.plan([&self.bot])) {
            Err(error) if error.kind() == ErrorKind::Refused => return refuse(global, &error.to_string()),
            trial => trial?,
        };
        terminal::print_result(global.json, &trial, || format::matches::trial(&trial))?;
        Ok(if self.strict && trial.faults + trial.violations > 0 { Answer::No } else { Answer::Done })
    }
}

pub(super) fn refuse(global: &GlobalArgs, refusal: &str) -> Result<Answer> {
    if global.json {
        terminal::print_json(&json!({ "admitted": false, "refusal": refusal }))?;
    }
    terminal::error(refusal);
    Ok(Answer::No)
}
