//! `bout submit`.

use std::{net::IpAddr, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bout_core::HostFailure;
use bout_server::{Accepted, PUBLICITY, Receipt};
use clap::Args;
use serde::Deserialize;
use serde_json::{Value, json};
use ureq::{
    Agent, Body,
    http::{Response, Uri},
    tls::TlsConfig,
};

use super::check;
use crate::{
    exit::Answer,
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
}

impl Submit {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let token = self.token.as_deref().unwrap_or_default().trim_start_matches('\u{feff}').trim();
        ensure!(!token.is_empty(), "there is no token; give your team's with --token, or set BOUT_TOKEN");
        ensure!(token.bytes().all(|byte| byte.is_ascii_graphic()), "that is no token; copy it again, whole and alone");
        let (source, server) = (BotSource::parse(&self.bot)?, Server::new(&self.server)?);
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

struct Server {
    /// Without a closing slash.
    url: String,
    agent: Agent,
}

impl Server {
    fn new(typed: &str) -> Result<Self> {
        let typed = typed.trim().trim_end_matches('/');
        let url = if typed.contains("://") { typed.into() } else { format!("http://{typed}") };
        let uri = url.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let uri =
            uri.with_context(|| format!("{typed:?} is no address; give --server one like http://127.0.0.1:8080"))?;
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_local = host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        if !is_local && uri.scheme_str() == Some("http") {
            terminal::warn("this address is not https, so the token and the bot travel in the clear");
        }

        #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and its rival is a far heavier build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
        // A redirect could lead the token elsewhere.
        let config = Agent::config_builder().tls_config(tls.build()).http_status_as_error(false).max_redirects(0);
        let config =
            config.timeout_connect(Some(Duration::from_secs(30))).timeout_await_100(Some(Duration::from_secs(5)));
        // A full queue of slow bots can take a good part of this.
        let config = config.timeout_global(Some(Duration::from_secs(3600)));
        // The ladder closes a connection that idles, as one would while the bot is built.
        let config = config.max_idle_connections(0).user_agent(concat!("bout/", env!("CARGO_PKG_VERSION")));
        Ok(Self { url, agent: if is_local { config.proxy(None) } else { config }.build().into() })
    }

    /// An answer's status and JSON.
    fn json(&self, sent: Result<Response<Body>, ureq::Error>) -> Result<(u16, Value)> {
        let unanswered = |error| {
            anyhow!(
                "{} did not answer ({error}); check the address, and submit again, which never enters twice",
                self.url
            )
        };
        let mut response = sent.map_err(unanswered)?;
        let (status, body) = (response.status(), response.body_mut().with_config().limit(256 << 20).read_to_vec());
        if let Some(target) = response.headers().get("location").filter(|_| status.is_redirection()) {
            bail!("{} leads on to {target:?}; if that is the ladder, give its address to --server", self.url);
        }
        let json = serde_json::from_slice(&body.map_err(unanswered)?);
        Ok((status.as_u16(), json.map_err(|_| self.is_no_ladder().context(format!("the answer is {status}")))?))
    }

    fn is_no_ladder(&self) -> anyhow::Error {
        anyhow!("{} does not answer as a ladder does; check --server, or try again later", self.url)
    }
}
