//! A team's side of the ladder: entering a bot over HTTP.

mod connection;

pub use connection::download;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use bout::{BotSource, Host};
use bout_core::HostFailure;
use serde::Deserialize;
use serde_json::Value;

use self::connection::Connection;
use crate::{Accepted, PUBLICITY};

/// Where a bot is entered, and by which team.
pub struct Destination<'a> {
    pub server: &'a str,
    pub token: &'a str,
    /// A PEM file of certificate authorities to trust instead of the public ones.
    pub ca_file: Option<&'a Path>,
}

pub enum Submitted {
    Accepted {
        /// Its receipt is signed, and is for the bot that was sent.
        accepted: Box<Accepted>,
        /// The ladder's whole answer.
        json: Value,
        /// The address of the entry's page.
        page: String,
    },
    /// The ladder's reason for not admitting the bot.
    Refused(String),
}

/// Builds the bot if it is a folder, and enters it. `bot` is written as in a plan.
pub fn submit(host: &Host, bot: &str, destination: &Destination<'_>) -> Result<Submitted> {
    let token = destination.token.trim_start_matches('\u{feff}').trim();
    ensure!(!token.is_empty(), "there is no token; give your team's with --token, or set BOUT_TOKEN");
    ensure!(
        token.bytes().all(|byte| byte.is_ascii_graphic()),
        "that is not a token; copy all of it again, and nothing else"
    );
    let source = BotSource::parse(bot)?;
    let server = Connection::new(destination.server, destination.ca_file, host.observer())?;
    let season = server.json(server.agent.get(format!("{}/api/season", server.url)).call())?.1;
    let program = source.program(host, season["game"].as_str().ok_or_else(|| server.not_a_ladder())?)?;

    host.observer().note(&format!("Entering {}. {PUBLICITY}", source.name()));
    let request = server.agent.post(format!("{}/api/entries", server.url));
    let request = request.query("file", format!("{}.{}", source.name(), program.extension()));
    // The ladder can then refuse before the bot is sent.
    let request = request.header("expect", "100-continue").header("authorization", format!("Bearer {token}"));
    let (status, json) = server.json(request.content_type("application/octet-stream").send(program.bytes()))?;
    match (status, json["error"].as_str()) {
        (200 | 201, _) => {}
        (422, Some(refusal)) => return Ok(Submitted::Refused(refusal.into())),
        (500, Some(cause)) => return Err(HostFailure(cause.into()).into()),
        (_, Some(cause)) => bail!("the ladder did not accept it ({status}): {cause}"),
        (_, None) => return Err(server.not_a_ladder()),
    }

    let accepted = Accepted::deserialize(&json).map_err(|_| server.not_a_ladder())?;
    let receipt = &accepted.receipt;
    ensure!(
        receipt.is_signed() && receipt.sha256 == program.digest(),
        "the ladder's receipt is unsigned or for another bot, and proves nothing; tell the organiser"
    );
    let page = format!("{}/seasons/{}/entries/{}", server.url, receipt.season, receipt.entry);
    Ok(Submitted::Accepted { accepted: Box::new(accepted), json, page })
}
