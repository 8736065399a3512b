//! `bout play`.

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};
use bout::BotSource;
use bout_server::Allowance;
use clap::Args;
use serde_json::json;

use crate::{
    args::{AdmissionArgs, GlobalArgs, MatchArgs},
    browser,
    exit::Answer,
    terminal,
};

/// A browser keeps drafts by address, so the port stays the same whenever it can.
const USUAL_PORT: u16 = 8642;
/// For one run of the person's own bot.
const ALLOWANCE: Allowance = Allowance { seconds: 600, memory: 8 << 30 };

#[derive(Args)]
#[command(
    about = "Open the playground in a browser: edit a bot and watch it, or play yourself",
    mut_arg("seed", |arg| arg.hide(true)),
    mut_arg("salt", |arg| arg.hide(true)),
    mut_arg("limit", |arg| arg.hide(true)),
    mut_arg("param", |arg| arg.hide(true)),
    after_help = "\
Examples:
  bout play
  bout play mybot
  bout play --game ./light-cycles --seats 4"
)]
pub struct Play {
    /// A bot's file or folder, which plays again whenever it is saved [default: an editor in the page]
    #[arg(value_name = "BOT")]
    bot: Option<String>,

    /// The port on loopback; 0 takes any free one [default: 8642, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    settings: MatchArgs,
}

impl Play {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let watched = self.bot.as_deref().map(BotSource::parse).transpose()?;
        let admission = AdmissionArgs { admission_seconds: ALLOWANCE.seconds, admission_memory: ALLOWANCE.memory };
        let plan = self.settings.plan(Vec::<&String>::new());
        let playground = admission.engine(global)?.local_playground(&plan, watched.as_ref())?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match self.port {
            Some(port) => bind(port).with_context(|| format!("can't listen on port {port}; choose another --port"))?,
            None => bind(USUAL_PORT).or_else(|_| bind(0)).context("can't listen on loopback")?,
        };
        let url = format!("http://{}", listener.local_addr()?);
        let ready = || {
            match global.json {
                true => terminal::print_json(&json!({ "url": url }))?,
                false => terminal::print(&format!("Listening on {url}\nCtrl+C stops the playground."))?,
            }
            if !self.no_open {
                browser::open(&url);
            }
            Ok(())
        };
        bout_server::serve_locally(playground, watched, listener, ALLOWANCE, ready)?;
        Ok(Answer::Done)
    }
}
