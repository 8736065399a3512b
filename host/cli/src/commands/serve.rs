//! `bout serve`.

use std::{
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use bout_core::{Limit, parse_amount};
use bout_league::Settings;
use bout_sandbox::{Sandbox, admission::caps::FILE_BYTES};
use bout_server::{Bounds, Ladder, Opening, Records};
use clap::{Args, value_parser};
use serde_json::json;

use crate::{
    exit::Answer,
    ladder::{self, AdmissionArgs, LadderEngine},
    setup::{GlobalArgs, LeagueArgs, Plan, Typed},
    terminal,
};

#[derive(Args)]
#[command(
    about = "Run a ladder that teams can enter, and anybody can check",
    mut_arg("file", |arg| arg.hide(true)),
    mut_arg("seed", |arg| arg.hide(true)),
    mut_arg("salt", |arg| arg.hide(true)),
    mut_arg("limit", |arg| arg.hide(true)),
    mut_arg("bots", |arg| arg.help("A bot of your own or a house bot, to fill the field [default: the house bots]")),
    after_help = "\
Examples:
  bout serve --data club
  bout serve --data club --game baseball --fuel 2M --per-pair 100 --bot level2 --bot filter-low
  bout token add otters --data club

What is left unsaid about the game, the limits and the house bots stays as the last season had it."
)]
pub struct Serve {
    /// The ladder's folder, which is made if need be
    #[arg(long, value_name = "DIR")]
    data: PathBuf,

    /// HOST:PORT, or a port on loopback; port 0 takes any that is free
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,

    /// Let the teams play only each other
    #[arg(long, conflicts_with = "bots")]
    no_house_bots: bool,

    #[command(flatten)]
    season: LeagueArgs,

    /// The largest bot that may be uploaded
    #[arg(long, value_name = "N", default_value = "32MiB", value_parser = parse_upload, help_heading = "Server")]
    max_upload: u64,

    /// Entries that each team may make in an hour; refused bots count too
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..), help_heading = "Server")]
    entries_per_hour: u32,

    /// Entries that may be waiting for their verdict at once
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..), help_heading = "Server")]
    max_queue: u32,

    #[command(flatten)]
    admission: AdmissionArgs,

    /// How long a client may dawdle; an upload gets six times as long
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=86_400), help_heading = "Server")]
    client_seconds: u32,

    /// Connections that may be open at once
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = value_parser!(u32).range(1..=8192), help_heading = "Server")]
    max_connections: u32,
}

impl Serve {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let plan = self.season.plan(global)?;
        if plan.seed.is_some() || !plan.salts.is_empty() || !plan.own_limits.is_empty() {
            bail!("a ladder draws its own seed, and treats every bot alike; leave out --seed, --salt and --limit");
        }
        let (records, _) = ladder::open_or_create(&self.data)?;
        let engine_flags = plan.global.clone();
        let sandbox = LadderEngine::sandbox(&engine_flags)?;
        let opening = self.opening(plan, &records, sandbox.clone())?;
        let engine = LadderEngine::new(&engine_flags, sandbox, self.admission, &opening.settings);
        let ladder = Ladder::open(records, &opening, Arc::new(engine))?;
        let listener = self.bind()?;
        let (address, terms) = (listener.local_addr()?, ladder.terms());
        if !address.ip().is_loopback() {
            terminal::warn("other machines can reach this ladder, and tokens travel in the clear; put it behind TLS");
        }

        let (url, season, commitment) = (format!("http://{address}"), terms.season, terms.commitment());
        let ready = || match global.json {
            true => terminal::print_json(&json!({ "url": url, "season": season, "commitment": commitment })),
            false => terminal::print(&format!(
                "Listening on {url}\nSeason {season} of {} is open, with the commitment {commitment}",
                terms.game
            )),
        };
        let bounds = Bounds {
            upload_bytes: self.max_upload,
            entries_per_hour: self.entries_per_hour,
            queue: self.max_queue,
            admission_seconds: self.admission.admission_seconds,
            admission_memory: self.admission.admission_memory,
            client_seconds: self.client_seconds,
            connections: self.max_connections,
        };
        bout_server::serve(ladder, listener, bounds, ready)?;
        terminal::note("Stopped. Every accepted entry is kept, and play goes on at the next start.");
        Ok(Answer::Done)
    }

    fn opening(&self, mut plan: Plan, records: &Records, sandbox: Arc<Sandbox>) -> Result<Opening> {
        let last = records.settings()?;
        if let Some(last) = &last {
            follow(&mut plan, last)?;
        }
        let field = plan.field_in(sandbox)?;
        let names = field.league.entries().iter().map(|entry| entry.bot.name.clone());
        let house = match last {
            _ if self.no_house_bots => Vec::new(),
            Some(last) if plan.bots.is_empty() && last.game == field.league.settings.game => records.house_bots()?,
            _ => names.zip(field.programs).collect(),
        };
        Ok(Opening { settings: field.league.settings, house })
    }

    fn bind(&self) -> Result<TcpListener> {
        let listener = match self.listen.trim().trim_start_matches(':').parse::<u16>() {
            Ok(port) => TcpListener::bind((Ipv4Addr::LOCALHOST, port)),
            Err(_) => TcpListener::bind(self.listen.trim()),
        };
        listener.with_context(|| format!("can't listen on {:?}; choose another with --listen HOST:PORT", self.listen))
    }
}

/// Fills in what a plan leaves unsaid from the last season.
fn follow(plan: &mut Plan, last: &Settings) -> Result<()> {
    plan.per_pair.get_or_insert(last.per_pair);
    plan.limits.splice(..0, Limit::ALL.map(|limit| Typed::flag((limit, last.limits.get(limit)))));
    let game = plan.game.get_or_insert(Typed::flag(last.game.clone()));
    if game.value.trim().eq_ignore_ascii_case(&last.game) && plan.rules.is_none() {
        let figures = ladder::referee(last)?.figures().into_iter();
        plan.set.splice(..0, figures.map(|(key, figure)| Typed::flag((key.into(), figure.to_string()))));
    }
    Ok(())
}

fn parse_upload(text: &str) -> Result<u64, String> {
    let bytes = parse_amount(text).map_err(|error| error.to_string())?;
    let range =
        format!("it must be from 1 to {}, the most that any bot may have", bout_core::short_bytes(FILE_BYTES.most));
    (1..=FILE_BYTES.most).contains(&bytes).then_some(bytes).ok_or(range)
}
