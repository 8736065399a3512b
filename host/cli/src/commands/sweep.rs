//! `bout sweep`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bout::{
    files,
    sweep::{SweepOptions, Variable},
};
use clap::Args;

use crate::{
    args::{GlobalArgs, LeagueArgs},
    exit::Answer,
    format, terminal,
};

#[derive(Args)]
#[command(
    about = "Play one league under several rule sets, and compare the results",
    after_help = "\
Measures: decisive, forfeits, seat_advantage and the draws by reason (double_ko and tick_limit in the arena, rounds in
baseball) are shares of the matches; length is a mean; unbeaten and cycles are counts.

Examples:
  bout sweep --vary rules=v1,v2,standard --out sweep.html
  bout sweep --vary energy_max=3,4,5 --vary cost.guard=1,2 --min decisive=60% --max unbeaten=0 --min cycles=1"
)]
pub struct Sweep {
    /// A parameter of the rules and its values, or rules= with presets or files. With several, every combination is played
    #[arg(long, required = true, value_name = "KEY=A,B,…")]
    vary: Vec<Variable>,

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
        if let Some(out) = &self.out {
            ensure!(!out.is_dir(), "{0} is a folder; give --out a file, such as {0}/sweep.html", out.display());
        }
        let file = self.league.read()?;
        let mut options = SweepOptions::default();
        options.vary = self.vary;
        options.min = self.min;
        options.max = self.max;

        let sweep = global.or_from(&file).host().sweep(&file.plan, &options)?;
        terminal::print_result(global.json, &sweep.json(), || format::sweep::sweep(&sweep))?;
        match &self.out {
            Some(out) => {
                files::write(out, sweep.page().as_bytes())?;
                terminal::note(&format!("\nThe page is {}", out.display()));
            }
            None if global.json => {}
            None => terminal::note("\nAdd --out FILE.html for a page with plots and every rule set's tables."),
        }
        Ok(if self.exit_code && sweep.passing().next().is_none() { Answer::No } else { Answer::Done })
    }
}
