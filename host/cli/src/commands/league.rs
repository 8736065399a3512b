//! `bout league`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bout_core::text;
use bout_league::Summary;
use bout_runner::{play_missing, play_unstored};
use bout_sandbox::SCRIPT_RUNTIME;
use bout_store::Writer;
use clap::Args;

use crate::{
    exit::Answer,
    field::Field,
    reporting,
    setup::{GlobalArgs, LeagueArgs},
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
  bout league --resume --out spring --bot latecomer.js"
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
}

impl League {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let plan = self.league.plan(global)?;
        let out = self.out.or(plan.out.clone());
        let field = match (&out, self.resume) {
            (Some(folder), true) => {
                plan.field_on_top_of(&StoredLeague::open(folder)?.field(plan.global.sandbox()?)?)?
            }
            (None, true) => bail!("--resume needs the league's folder; give it with --out"),
            (_, false) => plan.field()?,
        };
        if field.league.entries().len() == 1 {
            terminal::warn("one bot has nobody to play; add others with --bot (`bout bots` lists the house bots)");
        }

        let summary = match &out {
            Some(folder) => play_into(folder, &field).with_context(|| folder.display().to_string())?,
            None => Summary::new(&field.league, &play_unstored(&field.league, &field, &Progress::new("Playing"))?),
        };
        if global.json {
            terminal::print_json(&summary)?;
        } else {
            terminal::print(&telling::league(&summary))?;
            terminal::note(&match &out {
                Some(folder) => format!("\nAnybody can check it: bout verify {}", folder.display()),
                None => "\nNothing was stored. Add --out DIR to keep the replays and get a report.".into(),
            });
        }
        if let Some(folder) = &out {
            reporting::leave_in(folder, &field);
        }
        Ok(Answer::Done)
    }
}

fn play_into(folder: &Path, field: &Field) -> Result<Summary> {
    let writer = Writer::open(folder, &field.league, &field.programs, SCRIPT_RUNTIME)?;
    let played = play_missing(&writer, field, &|_| true, &Progress::new("Playing"))
        .context("the league stopped, and goes on from here when it is run again")?;
    let tally = writer.tally()?;
    if played < tally.matches {
        let [played, kept] = [played, tally.matches - played].map(|count| text::counted(count, "match", "matches"));
        terminal::note(&format!("Played {played}, and kept {kept} from before."));
    }
    writer.finish(&tally)?;
    Ok(Summary::new(&field.league, &tally))
}
