//! `bout sweep`.

use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};
use bout_core::{GameKind, text};
use bout_games::GAMES;
use bout_league::{Bound, Measure, Threshold};
use clap::Args;

use crate::{
    exit::Answer,
    setup::{GlobalArgs, LeagueArgs, Plan},
    stored,
    sweep::{self, RuleSet, grid},
    terminal,
};

#[derive(Args)]
#[command(
    about = "Play one league under several rule sets, and set them side by side",
    after_help = "\
Measures: decisive, forfeits, seat_advantage and the draws by reason (double_ko and tick_limit in the arena, rounds in
baseball) are shares of the matches; length is a mean; unbeaten and cycles are counts.

Examples:
  bout sweep --vary rules=v1,v2,standard --out sweep.html
  bout sweep --vary energy_max=3,4,5 --vary cost.guard=1,2 --min decisive=60% --max unbeaten=0 --min cycles=1"
)]
pub struct Sweep {
    /// A figure of the rules and its values, or rules= and presets or files. Several make a grid
    #[arg(long, required = true, value_name = "KEY=A,B,…", value_parser = grid::Variable::parse)]
    vary: Vec<grid::Variable>,

    /// Fail a rule set where a measure is below this: decisive=60%, cycles=1
    #[arg(long, value_name = "MEASURE=N")]
    min: Vec<String>,

    /// Fail a rule set where a measure is above this: double_ko=10%, unbeaten=0
    #[arg(long, value_name = "MEASURE=N")]
    max: Vec<String>,

    /// Exit with status 1 if no rule set passes
    #[arg(long)]
    exit_code: bool,

    /// Also write a page with plots
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,

    #[command(flatten)]
    league: LeagueArgs,
}

impl Sweep {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let points = grid::points(&self.vary)?;
        if let Some(out) = &self.out {
            ensure!(!out.is_dir(), "{0} is a folder; give --out a file, such as {0}/sweep.html", out.display());
        }
        let plan = self.league.plan(global)?;
        // The plan's own rules need not make sense until the varied figures are in them.
        let base = Plan { rules: None, set: Vec::new(), ..plan.clone() }.field()?;
        ensure!(base.bots.len() > 1, "a sweep needs two bots or more; add others with --bot");
        let game = GameKind::find(GAMES, base.referee.game())?;
        let measures = Measure::all(game.draws);
        let thresholds = self.thresholds(&measures)?;
        // Every rule set is checked before any is played.
        let fields = points.iter().map(|point| point.field(&plan, game, &base)).collect::<Result<Vec<_>>>()?;

        let count = points.len();
        let played = points.into_iter().zip(fields).zip(1..).map(|((point, field), number)| {
            let doing = format!("{} ({number} of {count})", text::printable(&point.label()));
            RuleSet::play(point, field, doing)
        });
        let sweep = sweep::Sweep { measures, thresholds, rule_sets: played.collect::<Result<_>>()? };

        if global.json {
            terminal::print_json(&sweep.json())?;
        } else {
            terminal::print(&sweep::telling::sweep(&sweep))?;
        }
        match &self.out {
            Some(out) => {
                stored::write(out, sweep::page::render(&sweep).as_bytes())?;
                terminal::note(&format!("\nThe page is {}", out.display()));
            }
            None if global.json => {}
            None => terminal::note("\nAdd --out FILE.html for a page with plots and every rule set's tables."),
        }
        Ok(if self.exit_code && sweep.passing().next().is_none() { Answer::No } else { Answer::Done })
    }

    fn thresholds(&self, measures: &[Measure]) -> Result<Vec<Threshold>> {
        let mut thresholds = Vec::new();
        for (flag, bound, all) in [("--min", Bound::Min, &self.min), ("--max", Bound::Max, &self.max)] {
            for typed in all {
                let threshold = Threshold::parse(typed, bound, measures).map_err(Error::msg);
                thresholds.push(threshold.with_context(|| format!("{flag} {typed}"))?);
            }
        }
        Ok(thresholds)
    }
}
