//! `bout rerun`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bout::{Plan, RerunOptions, files, parse};
use clap::Args;

use crate::{
    args::{GlobalArgs, LimitArgs, check_is_not_a_bot, is_page},
    exit::Answer,
    format, terminal,
};

#[derive(Args)]
#[command(
    about = "Run a bot on what one seat observed in a recorded match, and compare its answers",
    after_help = "\
Examples:
  bout rerun spring --bot mybot                        its first loss in that league
  bout rerun loss.json --bot mybot --step 41           one step, with the board
  bout rerun loss.json --bot mybot --step 41 --live    play on from there
  bout rerun loss.json --bot mybot --calls loss.calls  for a debugger"
)]
pub struct Rerun {
    /// A replay's file, or a league's folder
    #[arg(value_name = "FILE|DIR")]
    path: PathBuf,

    /// The bot to run: a house bot, a .wasm component, a .py or .js script or a bot's folder
    #[arg(long, value_name = "BOT", allow_hyphen_values = true)]
    bot: String,

    /// One of the league's matches, counted from 0 [default: the first that the bot lost]
    #[arg(long = "match", value_name = "N")]
    index: Option<u64>,

    /// The seat to take, counted from 0 [default: the bot's own]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,

    /// Show only this step, in full and with the board
    #[arg(long, visible_alias = "tick", value_name = "N")]
    step: Option<usize>,

    /// List only the steps in which the answer differs
    #[arg(long)]
    changed: bool,

    /// Let the bot's answers count from --step on, against the real foes
    #[arg(long)]
    live: bool,

    /// For --live: a foe that is neither stored nor a house bot
    #[arg(long = "foe", value_name = "BOT", requires = "live")]
    foes: Vec<String>,

    /// For a replay of a custom game: that game's folder or file
    #[arg(long, value_name = "DIR|FILE")]
    game: Option<String>,

    /// Change one of the parameters that the seat had: mybot.caution=0.7
    #[arg(long, value_name = "NAME.KEY=VALUE", value_parser = parse::assignment)]
    param: Vec<(String, String)>,

    /// Write the match with the bot's log and drawings: as a page if the name ends in .html, or else as a replay
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Write the bot's calls up to --step, for its SDK to load in a native test
    #[arg(long, value_name = "FILE")]
    calls: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Rerun {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        self.out.iter().chain(&self.calls).try_for_each(|file| self.check_output(file))?;
        let mut plan = self.limits.apply(Plan::new().bot(&self.bot));
        if let Some(game) = &self.game {
            plan = plan.game(game);
        }
        let plan = self.param.iter().fold(plan, |plan, (key, value)| plan.param(key, value));
        let mut options = RerunOptions::default();
        options.match_index = self.index;
        options.seat = self.seat;
        options.step = self.step;
        options.live = self.live;
        options.foes.clone_from(&self.foes);

        let rerun = global.host().rerun(&self.path, &plan, &options)?;
        if let Some(out) = &self.out {
            let text =
                if is_page(out) { rerun.played.page()? } else { terminal::json_line(&rerun.played.json_with_logs())? };
            files::write(out, text.as_bytes())?;
        }
        if let Some(calls) = &self.calls {
            files::write(calls, rerun.calls_file(self.step.filter(|_| !self.live)).as_bytes())?;
        }
        terminal::print_result(global.json, &rerun, || format::rerun::rerun(&rerun, self.step, self.changed))?;
        Ok(Answer::Done)
    }

    fn check_output(&self, file: &Path) -> Result<()> {
        let is_input = files::is_same(file, &self.path) || files::is_same(file, &self.path.join("league.db"));
        ensure!(!is_input, "{} is the recorded match, and would be replaced; choose another file", file.display());
        check_is_not_a_bot(file, [&self.bot].into_iter().chain(&self.foes))
    }
}
