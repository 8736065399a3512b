//! `bout submit`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use bout_core::HostFailure;
use bout_server::{Accepted, PUBLICITY, Receipt};
use clap::Args;
use serde::Deserialize;
use serde_json::json;

use super::check;
use crate::{
    exit::Answer,
    remote::Server,
    setup::{BotSource, GlobalArgs},
    stored, terminal,
    trial::Trial,
};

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
    /// A bot's folder, which is built here, a .wasm component or a .js script; NAME=BOT says what to call it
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
        let token = self.token.as_deref().unwrap_or_default().trim_start_matches('\u{feff}').trim();
        ensure!(!token.is_empty(), "there is no token; give your team's with --token, or set BOUT_TOKEN");
        ensure!(token.bytes().all(|byte| byte.is_ascii_graphic()), "that is no token; copy it again, whole and alone");
        let (source, server) = (BotSource::parse(&self.bot)?, Server::new(&self.server, self.ca_file.as_deref())?);
        let season = server.json(server.agent.get(format!("{}/api/season", server.url)).call())?.1;
        let program = source.program(season["game"].as_str().ok_or_else(|| server.is_no_ladder())?)?;

        terminal::note(&format!("Entering {}. {PUBLICITY}", source.name));
        let request = server.agent.post(format!("{}/api/entries", server.url));
        let request = request.query("file", format!("{}.{}", source.name, program.kind.extension()));
        // The ladder can then refuse before the bot is sent.
        let request = request.header("expect", "100-continue").header("authorization", format!("Bearer {token}"));
        let (status, mut answer) =
            server.json(request.content_type("application/octet-stream").send(program.bytes()))?;
        match (status, answer["error"].as_str()) {
            (200 | 201, _) => {}
            (422, Some(refusal)) => return check::refuse(global, refusal),
            (500, Some(cause)) => return Err(HostFailure(cause.into()).into()),
            (_, Some(cause)) => bail!("the ladder did not take it ({status}): {cause}"),
            (_, None) => return Err(server.is_no_ladder()),
        }

        let accepted = Accepted::deserialize(&answer).map_err(|_| server.is_no_ladder())?;
        let Receipt { commitment, entry, sha256, .. } = accepted.receipt;
        let is_sound = accepted.receipt.is_signed() && sha256 == program.digest();
        ensure!(
            is_sound,
            "the ladder's receipt is unsigned or for another bot, and proves nothing; tell the organiser"
        );
        let path = self.receipt.unwrap_or_else(|| format!("receipt-{}-{entry}.json", commitment.short()).into());
        let page = format!("{}/seasons/{}/entries/{entry}", server.url, accepted.receipt.season);
        // The bot is in, so a receipt that can't be saved is no reason to fail.
        let saved = stored::write(&path, (serde_json::to_string_pretty(&accepted.receipt)? + "\n").as_bytes());
        let saved = saved.map(|()| path.display().to_string()).inspect_err(|error| {
            terminal::warn(&format!("the receipt was not saved ({error:#}); its page has it, and so has --json"));
        });
        if global.json {
            (answer["page"], answer["receipt_file"]) = (json!(page), json!(saved.ok()));
            terminal::print_json(&answer)?;
        } else {
            terminal::print(&tell(&accepted, &page, saved.ok()))?;
        }
        Ok(Answer::Done)
    }
}

fn tell(Accepted { receipt, new, replaces, trial }: &Accepted, page: &str, saved: Option<String>) -> String {
    let Receipt { name, season, commitment, .. } = receipt;
    let trial = Trial::deserialize(trial).map(|trial| check::tell(&trial) + "\n\n").unwrap_or_default();
    let entered = match (new, replaces) {
        (false, _) => format!("It was in season {season} already, as {name}"),
        (true, Some(earlier)) => format!("Accepted into season {season} as {name}, in place of {earlier}"),
        (true, None) => format!("Accepted into season {season} as {name}"),
    };
    let saved = saved.map(|path| format!("\nKeep {path}: when the season closes, `bout verify --receipt` checks it."));
    format!("{trial}{entered}: {page}\nThe season's commitment is {commitment}{}", saved.unwrap_or_default())
}
