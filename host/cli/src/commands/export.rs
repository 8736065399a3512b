//! `bout export`.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use bout::{Replay, Seat, StoredLeague, Usage};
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

#[rustfmt::skip]
const COLUMNS: [&str; 16] = [
    "match", "bot_0", "bot_1", "winner", "winner_name", "reason", "steps", "violations_0", "violations_1",
    "faults_0", "faults_1", "fuel_0", "fuel_1", "seed", "hash", "meter_hash",
];

impl Export {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let league = StoredLeague::open(&self.folder)?;
        let [opening, between, closing] = match (self.format, global.json) {
            (Format::Csv, true) => bail!("--json and --format csv ask for two formats; choose one"),
            (Format::Csv, false) => [csv_line(COLUMNS)?, String::new(), String::new()],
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

fn row(index: u64, Replay { bots, seed, record, .. }: &Replay) -> Vec<String> {
    let name = |seat: Seat| as_text(&bots[seat.index()].name);
    let winner = record.outcome.winner;
    let mut row = vec![index.to_string(), name(Seat::First), name(Seat::Second)];
    row.push(winner.map(|seat| seat.index().to_string()).unwrap_or_default());
    row.extend([winner.map(name).unwrap_or_default(), as_text(&record.outcome.reason), record.steps.len().to_string()]);
    row.extend(record.violations.map(|count| count.to_string()));
    let usage = Seat::BOTH.map(|seat| Usage::of(record, seat, &bots[seat.index()].limits));
    row.extend(usage.map(|usage| usage.faults().to_string()));
    row.extend(usage.map(|usage| usage.total.to_string()));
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
