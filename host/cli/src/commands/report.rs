//! `bout report`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bout_report::replay_page;
use clap::Args;
use serde::Deserialize;
use serde_json::json;

use crate::{
    exit::{self, Answer},
    field::Field,
    reporting,
    setup::GlobalArgs,
    stored::{self, StoredLeague},
    terminal,
    verification::{Verifier, record},
};

#[derive(Args)]
#[command(
    about = "Write a league's report, or a replay's viewer, as one HTML file that works offline",
    after_help = "\
Examples:
  bout report demo --verify
  bout report demo --match 17
  bout report replay.json --out final.html"
)]
pub struct Report {
    /// A league's folder, or a replay's file
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,

    /// Where to write it [default: DIR/report.html, DIR/match-N.html, or FILE with .html]
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,

    /// A page of just this match of the league, counted from 0
    #[arg(long = "match", value_name = "N", conflicts_with_all = ["sample", "verify"])]
    index: Option<u64>,

    /// How many replays the report carries [default: 4 of each pairing, and 500 at most]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,

    /// Verify the league first, and show the result. The status is 1 if anything differs
    #[arg(long)]
    verify: bool,
}

impl Report {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let usual = match (self.path.is_dir(), self.index) {
            (true, None) => self.path.join(reporting::REPORT_FILE),
            (true, Some(index)) => self.path.join(format!("match-{index}.html")),
            (false, _) => self.path.with_extension("html"),
        };
        let (page, answer) = match (self.path.is_dir(), self.index) {
            (true, None) => self.league(global)?,
            (true, Some(index)) => (self.league_match(global, index)?, Answer::Done),
            (false, _) => (self.replay()?, Answer::Done),
        };
        let out = match &self.out {
            Some(out) => self.spare_input(out).and_then(|()| stored::write(out, page.as_bytes())).map(|()| out),
            None => self.spare_input(&usual).and_then(|()| reporting::write_inside(&usual, &page)).map(|()| &usual),
        }?;
        let path = out.display().to_string();
        if global.json { terminal::print_json(&json!({ "path": path })) } else { terminal::print(&path) }?;
        Ok(answer)
    }

    fn league(&self, global: &GlobalArgs) -> Result<(String, Answer)> {
        let named = || self.path.display().to_string();
        if !self.verify {
            let stored = StoredLeague::open(&self.path)?;
            let field = field_for_logs(&stored, global)?;
            let report = reporting::league_report(&stored, field.as_ref(), self.sample, record::read(&stored).as_ref());
            return Ok((report.with_context(named)?, Answer::Done));
        }
        let findings = Verifier::new(global).verify(&self.path)?;
        if let Some(first) = findings.verdict.differences.first() {
            terminal::warn(&format!("the league does not verify ({first})"));
        }
        if self.out.is_some() {
            reporting::follow_verdict(&self.path, &findings);
        }
        let (verification, _) = record::write(&self.path, &findings);
        let field = match &findings.league {
            Some((stored, None)) => field_for_logs(stored, global)?,
            Some((_, field)) => field.clone(),
            None => None,
        };
        let report = reporting::verified_report(&findings, field.as_ref(), self.sample, &verification);
        Ok((report.with_context(named)?, if findings.verdict.passed() { Answer::Done } else { Answer::No }))
    }

    fn league_match(&self, global: &GlobalArgs, index: u64) -> Result<String> {
        let stored = StoredLeague::open(&self.path)?;
        let slot = stored.slot(index)?;
        let replay = stored.replay(slot)?;
        let logs = field_for_logs(&stored, global)?.map(|field| reporting::logs_of(&field, slot, &replay));
        let logs = logs.transpose()?;
        let doubt = matches!(logs, Some(None)).then_some("The bots do not play this match as it is stored.");
        doubt.into_iter().for_each(terminal::warn);
        Ok(replay_page(&replay, logs.flatten().as_ref(), Some(index), doubt))
    }

    fn replay(&self) -> Result<String> {
        let (replay, json) = stored::read_replay(&self.path)?;
        if self.verify || self.sample.is_some() || self.index.is_some_and(|index| index > 0) {
            bail!("{} is one replay; --match, --sample and --verify need a league's folder", self.path.display());
        }
        let doubt = replay.check(&json).err().map(|it| format!("This replay was changed ({}: {}).", it.at, it.what));
        doubt.iter().for_each(|doubt| terminal::warn(doubt));
        Ok(replay_page(&replay, Deserialize::deserialize(&json["logs"]).ok().as_ref(), None, doubt.as_deref()))
    }

    fn spare_input(&self, out: &Path) -> Result<()> {
        let inputs = [self.path.clone(), self.path.join("league.db")];
        let same = |input: &PathBuf| matches!((input.canonicalize(), out.canonicalize()), (Ok(a), Ok(b)) if a == b);
        if inputs.iter().any(same) {
            bail!("{} is what the page is made from; name another file with --out", out.display());
        }
        Ok(())
    }
}

/// The league's bots, if they can be run. A page does without logs rather than fail.
fn field_for_logs(stored: &StoredLeague, global: &GlobalArgs) -> Result<Option<Field>> {
    match stored.field(global.sandbox()?) {
        Ok(field) => Ok(Some(field)),
        Err(error) if exit::is_host_failure(&error) => Err(error),
        Err(error) => {
            terminal::warn(&format!("the page has no logs, since the bots can't be run: {error:#}"));
            Ok(None)
        }
    }
}
