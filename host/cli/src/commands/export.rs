//! `bout export`.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use bout::{Layout, Replay, StoredLeague, Usage};
use clap::{Args, ValueEnum};

use crate::{args::GlobalArgs, exit::Answer, terminal};

#[derive(Args)]
#[command(
    about = "Print a league's matches for other tools",
    after_help = "\
Examples:
  bout export demo --format jsonl > replays.jsonl
  bout export demo --format csv > matches.csv"
)]
pub struct Export {
    /// A league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    #[arg(long, value_enum, ignore_case = true, default_value = "jsonl")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Every replay, one per line; with --json, one array of them
    Jsonl,
    /// One row per match
    Csv,
}

impl Export {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let league = StoredLeague::open(&self.folder)?;
        let [opening, between, closing] = match (self.format, global.json) {
            (Format::Csv, true) => bail!("--json and --format csv ask for two formats; choose one"),
            (Format::Csv, false) => [csv_line(columns(league.layout()))?, String::new(), String::new()],
            (Format::Jsonl, true) => ["[\n", ",", "]\n"].map(String::from),
            (Format::Jsonl, false) => Default::default(),
        };
        let mut out = BufWriter::new(io::stdout().lock());
        let mut written = out.write_all(opening.as_bytes());
        for (position, stored) in league.replays().enumerate() {
            let (index, replay) = stored?;
            let line = match self.format {
                Format::Jsonl => terminal::json_line(&replay.json())?,
                Format::Csv => csv_line(row(index, &replay))?,
            };
            written = written.and_then(|()| write!(out, "{}{line}", if position == 0 { "" } else { &between }));
            if written.is_err() {
                break;
            }
        }
        terminal::written(written.and_then(|()| out.write_all(closing.as_bytes())).and_then(|()| out.flush()))?;
        Ok(Answer::Done)
    }
}

/// Only a custom game has places and scores.
fn columns(layout: &Layout) -> Vec<String> {
    let by_seat = |name: &str| (0..layout.seats).map(|seat| format!("{name}_{seat}")).collect::<Vec<_>>();
    let mut columns = vec!["match".into()];
    columns.extend(by_seat("bot"));
    columns.extend(["winner", "winner_name", "reason", "steps"].map(String::from));
    columns.extend(["violations", "faults", "fuel"].into_iter().flat_map(by_seat));
    columns.extend(["place", "score"].into_iter().filter(|_| layout.game_sha256.is_some()).flat_map(by_seat));
    columns.extend(["seed", "hash", "meter_hash"].map(String::from));
    columns
}

fn row(index: u64, Replay { bots, seed, record, rulebook, .. }: &Replay) -> Vec<String> {
    let name = |seat: usize| as_text(&bots[seat].name);
    let outcome = &record.outcome;
    let mut row = vec![index.to_string()];
    row.extend((0..bots.len()).map(name));
    row.push(outcome.winner.map(|seat| seat.to_string()).unwrap_or_default());
    row.extend([outcome.winner.map(name).unwrap_or_default(), as_text(&outcome.reason), record.steps().to_string()]);
    row.extend(record.seats.iter().map(|seat| seat.violations.to_string()));
    let usage: Vec<_> = record.seats.iter().zip(bots).map(|(seat, bot)| Usage::of_seat(seat, &bot.limits)).collect();
    row.extend(usage.iter().map(|usage| usage.faults().to_string()));
    row.extend(usage.iter().map(|usage| usage.total.to_string()));
    if rulebook.game_sha256().is_some() {
        row.extend(outcome.places.iter().map(u8::to_string));
        row.extend(
            (0..bots.len()).map(|seat| outcome.scores.as_ref().map(|it| it[seat].to_string()).unwrap_or_default()),
        );
    }
    row.extend([*seed, record.hash, record.meter_hash].map(|digest| digest.to_string()));
    row
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}

fn csv_line(cells: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<String> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells)?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}
