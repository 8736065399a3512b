//! `bout league`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bout_core::text;
use bout_league::{Removed, Shard, Summary};
use bout_runner::{play_missing, play_unstored};
use bout_sandbox::SCRIPT_RUNTIME;
use bout_store::Writer;
use clap::Args;

use crate::{
    exit::Answer,
    field::Field,
    reporting,
    setup::{GlobalArgs, LeagueArgs, Plan},
    stored::StoredLeague,
    telling,
    terminal::{self, Progress},
};

#[derive(Args)]
#[command(
    about = "Play a round robin",
    after_help = "\
Examples:
  bout league --out demo
  bout league --bot mine=bot.wasm --bot trapper --bot cadence --per-pair 1000 --fuel 2M --out spring
  bout league --resume --out spring --bot latecomer.js
  bout league spring.toml --shard 3/8 --out part-3"
)]
pub struct League {
    #[command(flatten)]
    league: LeagueArgs,

    /// The folder to keep the league in. Run again on the same one, it plays only what is missing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Take the settings and the bots from the league in --out, and add any that --bot names
    #[arg(long)]
    resume: bool,

    /// Don't write report.html into the folder; `bout report` makes it later
    #[arg(long)]
    no_report: bool,

    /// Take the settings and the bots from the league or shard in this folder, which is only read
    #[arg(long, value_name = "DIR", conflicts_with = "resume", help_heading = "On many machines")]
    from: Option<PathBuf>,

    /// Play only the Ith of N even parts, from 1; `bout merge` puts them together
    #[arg(long, value_name = "I/N", help_heading = "On many machines")]
    shard: Option<Shard>,

    /// Store the settings and the bots, built and checked, for --from, and play nothing
    #[arg(long, help_heading = "On many machines")]
    prepare: bool,
}

impl League {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let plan = self.league.plan(global)?;
        let out = self.out.as_deref().or(plan.out.as_deref());
        let field = self.field(&plan, out)?;
        if field.league.entries().len() == 1 {
            terminal::warn("one bot has nobody to play; add others with --bot (`bout bots` lists the house bots)");
        }
        if field.league.shard().is_some() && out.is_none() {
            terminal::warn("without --out this shard is not stored, so it can't be merged");
        }

        let summary = match out {
            Some(folder) => self.play_into(folder, &field).with_context(|| folder.display().to_string())?,
            None => Summary::new(&field.league, &play_unstored(&field.league, &field, &Progress::new("Playing"))?),
        };
        if global.json {
            terminal::print_json(&telling::league_json(&summary, field.league.removed()))?;
        } else {
            self.tell(&summary, field.league.removed(), out)?;
        }
        if let Some(folder) = out.filter(|_| summary.shard.is_none() && !self.prepare && !self.no_report) {
            reporting::leave_in(folder, &field);
        }
        Ok(Answer::Done)
    }

    fn field(&self, plan: &Plan, out: Option<&Path>) -> Result<Field> {
        if out.is_none() && (self.resume || self.prepare) {
            bail!(
                "{} needs the league's folder; give it with --out",
                if self.resume { "--resume" } else { "--prepare" }
            );
        }
        let (field, resumed) = match self.from.as_deref().or(out.filter(|_| self.resume)) {
            Some(folder) => {
                let stored = if self.resume { reopen(folder) } else { StoredLeague::open(folder) };
                let stored = stored?.field(plan.global.sandbox()?)?;
                (plan.field_on_top_of(&stored)?, stored.league.shard().filter(|_| self.resume))
            }
            None => (plan.field()?, None),
        };
        Ok(Field { league: field.league.with_shard(self.shard.or(plan.shard).or(resumed)), ..field })
    }

    fn play_into(&self, folder: &Path, field: &Field) -> Result<Summary> {
        reporting::spare_report_in(folder)?;
        let writer = Writer::open(folder, &field.league, &field.programs, SCRIPT_RUNTIME)?;
        let played = play_missing(&writer, field, &|_| !self.prepare, &Progress::new("Playing"))
            .context("the league stopped, and goes on from here when it is run again")?;
        let tally = writer.finish_checked()?.tally;
        if played < tally.matches && !self.prepare {
            let [played, kept] = [played, tally.matches - played].map(|count| text::counted(count, "match", "matches"));
            terminal::note(&format!("Played {played}, and kept {kept} from before."));
        }
        Ok(Summary::new(&field.league, &tally))
    }

    fn tell(&self, summary: &Summary, removed: &[Removed], out: Option<&Path>) -> Result<()> {
        terminal::print(&if self.prepare { telling::heading(summary) } else { telling::league(summary, removed) })?;
        terminal::note(&match (out.map(Path::display), summary.shard) {
            (None, _) => "\nNothing was stored. Add --out DIR to keep the replays and get a report.".into(),
            (Some(folder), _) if self.prepare => {
                format!("\nPlay a part: bout league --from {folder} --shard I/N --out DIR")
            }
            (Some(folder), Some(_)) => format!("\nPut the shards together: bout merge {folder} … --out DIR"),
            (Some(folder), None) => format!("\nAnybody can check it: bout verify {folder}"),
        });
        Ok(())
    }
}

/// It may lack matches that its seal has, so it is compared with the seal once those are played.
fn reopen(folder: &Path) -> Result<StoredLeague> {
    Writer::recover(folder).with_context(|| folder.display().to_string())?;
    let stored = StoredLeague::open_unchecked(folder)?;
    stored.store.check_structure().with_context(|| folder.display().to_string())?;
    Ok(stored)
}
