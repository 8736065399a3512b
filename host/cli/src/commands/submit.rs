//! `bout submit`.

use std::path::PathBuf;

use anyhow::Result;
use bout::{Receipt, Trial, files};
use bout_server::{
    Accepted,
    client::{self, Destination, Submitted},
};
use clap::Args;
use serde::Deserialize;
use serde_json::json;

use super::check;
use crate::{args::GlobalArgs, exit::Answer, format, terminal};

#[derive(Args)]
#[command(
    about = "Enter a bot in a ladder",
    after_help = "\
Example:
  BOUT_TOKEN=bout_… bout submit mybot --server https://ladder.example.org

When the season closes, every entered bot is published in its download.
The status is 1 if the ladder refuses the bot, and 2 if it refuses the request."
)]
pub struct Submit {
    /// A bot's folder, which is built here, a .wasm component or a .py or .js script; NAME=BOT names it
    #[arg(value_name = "BOT")]
    bot: String,

    /// The ladder's address
    #[arg(long, value_name = "URL", env = "BOUT_SERVER")]
    server: String,

    /// Your team's token, from the organiser
    #[arg(long, value_name = "TOKEN", env = "BOUT_TOKEN", hide_env_values = true)]
    token: Option<String>,

    /// Where to save the receipt [default: receipt-COMMITMENT-ENTRY.json]
    #[arg(long, value_name = "FILE")]
    receipt: Option<PathBuf>,

    /// Trust the certificate authorities in this PEM file, and not the public ones
    #[arg(long, value_name = "FILE", env = "BOUT_CA_FILE")]
    ca_file: Option<PathBuf>,
}

impl Submit {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let token = self.token.as_deref().unwrap_or_default();
        let destination = Destination { server: &self.server, token, ca_file: self.ca_file.as_deref() };
        let (accepted, mut json, page) = match client::submit(&global.host(), &self.bot, &destination)? {
            Submitted::Accepted { accepted, json, page } => (accepted, json, page),
            Submitted::Refused(refusal) => return check::refuse(global, &refusal),
        };

        let Receipt { commitment, entry, .. } = accepted.receipt;
        let path = self.receipt.unwrap_or_else(|| format!("receipt-{}-{entry}.json", commitment.short()).into());
        // The bot is entered, so a receipt that can't be saved is only a warning.
        let saved = files::write(&path, (serde_json::to_string_pretty(&accepted.receipt)? + "\n").as_bytes());
        let saved = saved.map(|()| path.display().to_string()).inspect_err(|error| {
            terminal::warn(&format!("the receipt was not saved ({error}); it is on the entry's page, and in --json"));
        });
        json["page"] = json!(page);
        json["receipt_file"] = json!(saved.as_ref().ok());
        terminal::print_result(global.json, &json, || describe(&accepted, &page, saved.ok()))?;
        Ok(Answer::Done)
    }
}

fn describe(Accepted { receipt, new, replaces, trial }: &Accepted, page: &str, saved: Option<String>) -> String {
    let Receipt { name, season, commitment, .. } = receipt;
    let trial = Trial::deserialize(trial).map(|trial| format::matches::trial(&trial) + "\n\n").unwrap_or_default();
    let entered = match (new, replaces) {
        (false, _) => format!("It was in season {season} already, as {name}"),
        (true, Some(earlier)) => format!("Accepted into season {season} as {name}, in place of {earlier}"),
        (true, None) => format!("Accepted into season {season} as {name}"),
    };
    let saved = saved.map(|path| format!("\nKeep {path}: when the season closes, `bout verify --receipt` checks it."));
    format!("{trial}{entered}: {page}\nThe season's commitment is {commitment}{}", saved.unwrap_or_default())
}
