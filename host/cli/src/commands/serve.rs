//! `bout serve`.

use std::{
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use bout::{MAX_BOT_BYTES, files, parse};
use bout_server::{Bounds, HostEngine, Ladder, PracticeQuota, Welcome};
use clap::{Args, value_parser};
use serde_json::json;

use crate::{
    args::{AdmissionArgs, GlobalArgs, LeagueArgs, open_or_create_ladder},
    exit::Answer,
    terminal,
};

const MAX_INTRO_BYTES: u64 = 256 << 10;

#[derive(Args)]
#[command(
    about = "Run a ladder that teams can enter, and anybody can check",
    mut_arg("file", |arg| arg.hide(true)),
    mut_arg("seed", |arg| arg.hide(true)),
    mut_arg("salt", |arg| arg.hide(true)),
    mut_arg("limit", |arg| arg.hide(true)),
    mut_arg("param", |arg| arg.hide(true)),
    mut_arg("bots", |arg| arg.help("A bot of your own or a house bot, to fill the field [default: the house bots]")),
    after_help = "\
Examples:
  bout serve --data club --title 'Spring cup' --intro welcome.md
  bout serve --data club --game baseball --fuel 2M --per-pair 100 --bot level2 --bot filter-low
  bout serve --data club --game ./light-cycles --seats 4 --pairings 20 --finals 8
  bout token add otters --data club

If you do not set the game, the limits, the schedule or the house bots, they stay as in the last season."
)]
pub struct Serve {
    /// The ladder's folder, which is created if needed
    #[arg(long, value_name = "DIR")]
    data: PathBuf,

    /// HOST:PORT, or a port on loopback; port 0 takes any free port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,

    /// Let the teams play only each other
    #[arg(long, conflicts_with = "bots")]
    no_house_bots: bool,

    #[command(flatten)]
    season: LeagueArgs,

    /// The contest's name on its first page [default: the game's]
    #[arg(long, value_name = "TEXT", help_heading = "Pages")]
    title: Option<String>,

    /// A Markdown file for the first page: who may enter, how to get a token, the dates
    #[arg(long, value_name = "FILE", help_heading = "Pages")]
    intro: Option<PathBuf>,

    /// Where authors get bout [default: this server offers its own program]
    #[arg(long, value_name = "URL", value_parser = parse_url, help_heading = "Pages")]
    bout_url: Option<String>,

    /// Let visitors without a token use the playground
    #[arg(long, help_heading = "Practice")]
    open_practice: bool,

    /// Runs that each team may start per minute; 0 turns practice off
    #[arg(long, value_name = "N", default_value_t = PracticeQuota::default().runs_per_minute, help_heading = "Practice")]
    practice_runs: u32,

    /// Processor time for one run
    #[arg(long, value_name = "N", default_value_t = PracticeQuota::default().seconds, value_parser = value_parser!(u32).range(1..=3600), help_heading = "Practice")]
    practice_seconds: u32,

    /// The largest bot that may be uploaded
    #[arg(long, value_name = "N", default_value = "32MiB", value_parser = parse_upload, help_heading = "Server")]
    max_upload: u64,

    /// Entries that each team may make per hour; refused bots count too
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..), help_heading = "Server")]
    entries_per_hour: u32,

    /// Entries that may be waiting for their verdict at once
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..), help_heading = "Server")]
    max_queue: u32,

    #[command(flatten)]
    admission: AdmissionArgs,

    /// Timeout in seconds for a slow client; an upload gets six times as long
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=86_400), help_heading = "Server")]
    client_seconds: u32,

    /// Connections that may be open at once
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = value_parser!(u32).range(1..=8192), help_heading = "Server")]
    max_connections: u32,
}

impl Serve {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let file = self.season.read()?;
        HostEngine::check_plan(&file.plan)?;
        let welcome = self.welcome()?;
        let (records, _) = open_or_create_ladder(&self.data)?;
        let engine = self.admission.engine(&global.or_from(&file))?;
        let (setup, house) = engine.opening(file.plan, &records, !self.no_house_bots)?;
        let ladder = Ladder::open_with(records, &setup, &house, engine.for_season(&setup.settings))?;
        let listener = self.bind()?;
        let address = listener.local_addr()?;
        let terms = ladder.season_terms();
        if !address.ip().is_loopback() {
            terminal::warn("other machines can reach this ladder, and tokens are sent unencrypted; put it behind TLS");
        }
        if terms.layout.seats > 2 && terms.layout.pairings.is_none() {
            terminal::warn(
                "every table will be played, which suits only a small field; --pairings 20 bounds an entry's cost",
            );
        }

        let url = format!("http://{address}");
        let season = terms.season;
        let commitment = terms.commitment();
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
        bout_server::serve_with(ladder, listener, bounds, welcome, ready)?;
        terminal::note("Stopped. Every accepted entry is kept, and play continues at the next start.");
        Ok(Answer::Done)
    }

    fn welcome(&self) -> Result<Welcome> {
        let read = |file: &PathBuf| files::read_up_to(file, MAX_INTRO_BYTES);
        let introduction = self.intro.as_ref().map(read).transpose()?;
        Ok(Welcome {
            title: self.title.clone().filter(|title| !title.trim().is_empty()),
            introduction: introduction.map(|bytes| String::from_utf8_lossy(&bytes).into()),
            download_url: self.bout_url.clone(),
            practice: PracticeQuota {
                is_open: self.open_practice,
                runs_per_minute: self.practice_runs,
                seconds: self.practice_seconds,
            },
        })
    }

    fn bind(&self) -> Result<TcpListener> {
        let listener = match self.listen.trim().trim_start_matches(':').parse::<u16>() {
            Ok(port) => TcpListener::bind((Ipv4Addr::LOCALHOST, port)),
            Err(_) => TcpListener::bind(self.listen.trim()),
        };
        listener.with_context(|| format!("can't listen on {:?}; choose another with --listen HOST:PORT", self.listen))
    }
}

fn parse_upload(text: &str) -> Result<u64> {
    let bytes = parse::amount(text)?;
    let max = bout_core::short_bytes(MAX_BOT_BYTES);
    ensure!((1..=MAX_BOT_BYTES).contains(&bytes), "it must be from 1 to {max}, the maximum size of any bot");
    Ok(bytes)
}

fn parse_url(text: &str) -> Result<String> {
    let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    ensure!(matches!(scheme.as_deref(), Some("http" | "https")), "it must begin with https:// or http://");
    Ok(text.into())
}
