//! `bout league`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bout::{LeagueOptions, PlayedLeague, Shard};
use bout_core::text;
use clap::Args;

use crate::{
    args::{GlobalArgs, LeagueArgs},
    exit::Answer,
    format, terminal,
};

#[derive(Args)]
#[command(
    about = "Play a league",
    after_help = "\
Examples:
  bout league --out demo
  bout league --bot mine=bot.wasm --bot trapper --bot cadence --per-pair 1000 --fuel 2M --out spring
  bout league --game ./light-cycles --seats 4 --pairings 20 --finals 8 big.toml --out big
  bout league --resume --out spring --bot latecomer.js
  bout league spring.toml --shard 3/8 --out part-3"
)]
pub struct League {
    #[command(flatten)]
    league: LeagueArgs,

    /// The folder to keep the league in. If it already has this league, only the missing matches are played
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

    /// Play only part I of N equal parts, counted from 1; `bout merge` puts them together
    #[arg(long, value_name = "I/N", help_heading = "On many machines")]
    shard: Option<Shard>,

    /// Build, check and store the bots and the settings for use with --from, and play nothing
    #[arg(long, help_heading = "On many machines")]
    prepare: bool,
}

impl League {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let file = self.league.read()?;
        let host = global.or_from(&file).host();
        let mut options = LeagueOptions::default();
        options.out = self.out.or(file.out);
        options.shard = self.shard.or(file.shard);
        options.resume = self.resume;
        options.prepare = self.prepare;
        let plan = match self.from {
            Some(folder) => file.plan.based_on(folder),
            None => file.plan,
        };

        let league = host.league(&plan, &options)?;
        let summary = &league.results.summary;
        if league.played < summary.matches && !self.prepare {
            let counts = [league.played, summary.matches - league.played];
            let [played, kept] = counts.map(|count| text::counted(count, "match", "matches"));
            terminal::note(&format!("Played {played}, and kept {kept} from before."));
        }
        terminal::print_result(global.json, &league.results, || match self.prepare {
            true => format::league::heading(summary),
            false => format::league::results(&league.results),
        })?;
        for fault in league.first_faults.iter().map(format::league::first_fault) {
            if global.json { terminal::note(&fault) } else { terminal::print(&format!("\n{fault}"))? }
        }
        if !global.json {
            terminal::note(&next_step(&options, summary.shard));
        }
        if options.out.is_some() && summary.shard.is_none() && !self.prepare && !self.no_report {
            write_report(&league);
        }
        Ok(Answer::Done)
    }
}

fn next_step(options: &LeagueOptions, shard: Option<Shard>) -> String {
    match (options.out.as_deref().map(Path::display), shard) {
        (None, _) => "\nNothing was stored. Add --out DIR to keep the replays and get a report.".into(),
        (Some(folder), _) if options.prepare => {
            format!("\nPlay a part: bout league --from {folder} --shard I/N --out DIR")
        }
        (Some(folder), Some(_)) => format!("\nPut the shards together: bout merge {folder} … --out DIR"),
        (Some(folder), None) => format!("\nAnybody can check it: bout verify {folder}"),
    }
}

/// The league is stored by now, so a failure is only a warning.
pub(super) fn write_report(league: &PlayedLeague) {
    match league.write_report() {
        Ok(path) => terminal::note(&format!("The report is {}", path.display())),
        Err(error) => terminal::warn(&format!("no report was written ({error}); `bout report` tries again")),
    }
}
