//! A ladder on loopback while 50 teams enter at once and every core plays: are entries answered, and pages quick?

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use ureq::Agent;

use crate::stopwatch::{Bench, verdict};

const TEAMS: usize = 50;
/// Each asks for one page after another, with a short pause between.
const READERS: usize = 4;
const PAUSE: Duration = Duration::from_millis(20);
/// Pages are read for this long after the last verdict, when they are at their largest.
const AFTERWARDS: Duration = Duration::from_secs(10);
/// No request may take longer, which bounds the whole.
const PATIENCE: Duration = Duration::from_secs(300);
const GOAL: Duration = Duration::from_millis(200);

const PAGES: [&str; 9] = [
    "/",
    "/seasons/1/wins",
    "/seasons/1/entries/1",
    "/seasons/1/matches/1/2",
    "/seasons/1/matches/1/2/0",
    "/queue",
    "/api/season",
    "/rules",
    "/playground",
];

const COMPONENT: &[u8] = include_bytes!("../../../../bots/built/arena/trapper.wasm");
const SCRIPT: &[u8] = include_bytes!("../../../../guest-sdk/js/starters/arena/bot.js");

/// It is killed when this is dropped.
pub struct Server(Child);

impl Server {
    /// Also gives its address.
    pub fn start(bench: &Bench, flags: &str) -> Result<(Self, String)> {
        let mut server = Self(bench.bout(&format!("serve --listen 0 --json {flags}")).stdout(Stdio::piped()).spawn()?);
        let line =
            BufReader::new(server.0.stdout.take().context("no output")?).lines().next().context("no server")??;
        Ok((server, serde_json::from_str::<Value>(&line)?["url"].as_str().context("no address")?.to_owned()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A ladder with so many matches that the cores never run out of them.
pub struct BusyLadder {
    _server: Server,
    pub url: String,
    pub tokens: Vec<String>,
    agent: Agent,
}

impl BusyLadder {
    pub fn start(bench: &Bench, folder: &str, teams: usize) -> Result<Self> {
        let token = |team| bench.output(bench.bout(&format!("token add team-{team} --data {folder}")));
        let tokens =
            (0..teams).map(|team| Ok(String::from_utf8(token(team)?)?.trim().into())).collect::<Result<_>>()?;
        let (_server, url) = Server::start(bench, &format!("--data {folder} --per-pair 1M"))?;
        let ladder = Self { _server, url, tokens, agent: agent() };
        let has_a_match = |_| ladder.get(PAGES[4]).inspect_err(|_| thread::sleep(PAUSE)).is_ok();
        ensure!((0..3000).any(has_a_match), "no match was played");
        Ok(ladder)
    }

    fn get(&self, page: &str) -> Result<Vec<u8>> {
        Ok(self.agent.get(format!("{}{page}", self.url)).call()?.body_mut().read_to_vec()?)
    }

    pub fn season(&self) -> Result<Value> {
        let season: Value = serde_json::from_slice(&self.get("/api/season")?)?;
        ensure!(season["matches"] != season["scheduled"], "the cores ran out of matches");
        Ok(season)
    }

    /// Also gives each page's time.
    pub fn read_pages_during<T>(&self, work: impl FnOnce() -> T) -> Result<(T, Vec<Duration>)> {
        let is_over = AtomicBool::new(false);
        let read = |reader: usize| {
            let pages = PAGES.iter().cycle().skip(reader).take_while(|_| !is_over.load(Ordering::Relaxed));
            let timed = pages.map(|page| {
                thread::sleep(PAUSE);
                let asked = Instant::now();
                self.get(page).map(|_| asked.elapsed())
            });
            timed.collect::<Result<Vec<_>>>()
        };
        thread::scope(|scope| {
            let readers: Vec<_> = (0..READERS).map(|reader| scope.spawn(move || read(reader))).collect();
            let done = work();
            is_over.store(true, Ordering::Relaxed);
            let times: Result<Vec<_>> =
                readers.into_iter().map(|reader| reader.join().expect("it only reads")).collect();
            Ok((done, times?.concat()))
        })
    }
}

pub fn agent() -> Agent {
    Agent::from(Agent::config_builder().proxy(None).timeout_global(Some(PATIENCE)).build())
}

pub fn under_load(bench: &Bench) -> Result<()> {
    let ladder = BusyLadder::start(bench, "ladder", TEAMS)?;
    let (url, tokens) = (&ladder.url, &ladder.tokens);
    let mut submits = Vec::new();
    for (team, token) in tokens.iter().enumerate() {
        // A comment or a custom section makes each bot new, so that it is compiled.
        let (file, bytes) = match team % 2 {
            0 => (format!("bot-{team}.js"), [SCRIPT, format!("// {team}").as_bytes()].concat()),
            _ => (format!("bot-{team}.wasm"), [COMPONENT, &[0, 3, 1, b'v', team as u8]].concat()),
        };
        fs::write(bench.path(&file), bytes)?;
        submits.push(bench.bout(&format!("submit {file} --server {url} --token {token}")));
    }

    let began = Instant::now();
    let ((outputs, entering), pages) = ladder.read_pages_during(|| {
        let outputs: Result<Vec<_>, _> = thread::scope(|scope| {
            let teams: Vec<_> = submits.iter_mut().map(|submit| scope.spawn(|| submit.output())).collect();
            teams.into_iter().map(|team| team.join().expect("it only waits")).collect()
        });
        let entering = began.elapsed();
        thread::sleep(AFTERWARDS);
        (outputs, entering)
    })?;
    let (outputs, season) = (outputs?, ladder.season()?);
    let accepted = outputs.iter().filter(|output| output.status.success()).count();
    let refused =
        outputs.iter().filter(|output| String::from_utf8_lossy(&output.stderr).contains("did not take it")).count();
    let entries = season["entries"].as_array().into_iter().flatten().filter(|entry| entry["team"].is_string()).count();
    println!("\nA ladder while {TEAMS} teams enter at once, and {} matches are played", season["matches"]);
    let answered = verdict(accepted + refused == TEAMS && entries == accepted);
    println!(
        "  {accepted} accepted and {refused} refused in {entering:.1?}; the goal is a clear answer for all: {answered}"
    );
    print_page_times(pages);
    Ok(())
}

/// The median, the 99th percentile and the longest.
pub fn percentiles(mut times: Vec<Duration>) -> [Duration; 3] {
    times.sort();
    [50, 99, 100].map(|share| times[(times.len() * share).div_ceil(100) - 1])
}

pub fn print_page_times(times: Vec<Duration>) {
    let (count, [median, slow, most]) = (times.len(), percentiles(times));
    println!(
        "  {count} pages: median {median:.1?}, 99th percentile {slow:.1?}, most {most:.1?}; the goal is {GOAL:?}: {}",
        verdict(slow <= GOAL)
    );
}
