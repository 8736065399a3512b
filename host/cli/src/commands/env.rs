//! `bout env`.

use std::{
    io::{self, BufRead, Read, Write},
    process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Result, bail};
use bout::{Environment, EnvironmentOptions, ErrorKind};
use bout_core::{short_bytes, text};
use clap::Args;
use serde_json::json;

use crate::{
    args::{GlobalArgs, MatchArgs},
    exit::{self, Answer},
    terminal,
};

const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Args)]
#[command(
    about = "Let another program take seats in many matches, by lines of JSON on stdin and stdout",
    after_help = r#"Example:
  bout env --bot cadence
  {"start": [{"match": 0, "players": [null, "cadence"]}]}
  {"act": [{"match": 0, "command": ["move", "east"]}]}

It first prints a line that describes the game, and then answers each request with one line. It ends with its input."#
)]
pub struct Env {
    /// A bot that the matches can seat; NAME=BOT names it
    #[arg(long = "bot", value_name = "BOT", allow_hyphen_values = true)]
    bots: Vec<String>,

    /// Send the legal commands with each observation, if the game lists them
    #[arg(long)]
    legal: bool,

    /// Send observations as bytes and legal commands as a bit mask, where their types allow that
    #[arg(long)]
    packed: bool,

    /// End if the client neither writes nor reads for so long; 0 for never
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    timeout: u32,

    #[command(flatten)]
    settings: MatchArgs,
}

impl Env {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let mut options = EnvironmentOptions::default();
        options.legal = self.legal;
        options.packed = self.packed;
        let environment = global.host().environment(&self.settings.plan(&self.bots), &options)?;
        serve(environment, &Watchdog::start(self.timeout))?;
        Ok(Answer::Done)
    }
}

fn serve(mut environment: Environment, watchdog: &Watchdog) -> Result<()> {
    let mut answer = environment.greeting().to_string();
    let mut request = Vec::new();
    loop {
        watchdog.set_waiting(true);
        if let Err(error) = send(answer) {
            return terminal::written(Err(error));
        }
        request.clear();
        while request.trim_ascii().is_empty() {
            request.clear();
            if io::stdin().lock().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut request)? == 0 {
                return Ok(());
            }
        }
        if request.len() as u64 > MAX_LINE_BYTES {
            let problem = format!("a request has over {}; end each with a line break", short_bytes(MAX_LINE_BYTES));
            terminal::written(send(json!({ "error": problem }).to_string()))?;
            bail!("{problem}");
        }
        watchdog.set_waiting(false);
        answer = match environment.answer(&request) {
            Err(error) if error.kind() == ErrorKind::Input => json!({ "error": error.to_string() }).to_string(),
            answer => answer?,
        };
    }
}

fn send(line: String) -> io::Result<()> {
    io::stdout().write_all((line + "\n").as_bytes())
}

/// Ends the process when it has waited too long for the client. A blocked read or write can't be interrupted otherwise.
struct Watchdog(Option<mpsc::Sender<bool>>);

impl Watchdog {
    fn start(seconds: u32) -> Self {
        if seconds == 0 {
            return Self(None);
        }
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut is_waiting = false;
            loop {
                match receiver.recv_timeout(Duration::from_secs(seconds.into())) {
                    Ok(waits) => is_waiting = waits,
                    Err(RecvTimeoutError::Timeout) if is_waiting => break,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
            let time = text::counted(seconds.into(), "second", "seconds");
            terminal::error(&format!(
                "the client neither wrote a line nor read one for {time}; --timeout allows longer"
            ));
            process::exit(exit::BAD_INPUT.into());
        });
        Self(Some(sender))
    }

    fn set_waiting(&self, is_waiting: bool) {
        if let Some(sender) = &self.0 {
            let _ = sender.send(is_waiting);
        }
    }
}
