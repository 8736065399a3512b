//! `bout profile`.

use std::path::PathBuf;

use anyhow::Result;
use bout::{Host, Plan, ProfileOptions, ProfileScope, files};
use bout_core::text;
use clap::Args;

use crate::{
    args::{GlobalArgs, LeagueArgs, MatchArgs, check_is_not_a_bot, is_page},
    exit::Answer,
    format, terminal,
};

#[derive(Args)]
#[command(
    about = "Show where a bot's fuel goes, by function",
    after_help = "\
Examples:
  bout profile mybot --against trapper --out mybot.svg
  bout profile mybot --tick max
  bout profile mybot --league spring --match 417 --tick 88 --folded tick88.txt"
)]
pub struct Profile {
    /// A house bot, a .wasm component, a .py or .js script or a bot's folder; with --league, its name there
    #[arg(value_name = "BOT")]
    bot: String,

    /// Its foe, in seat 1; repeat it for more seats [default: house bots]
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,

    /// Profile a match of this league instead: a league's folder, or a league file
    #[arg(long, value_name = "DIR|FILE", conflicts_with = "against")]
    league: Option<PathBuf>,

    /// Which match, counted from 0 as `tune` and `show` count [default: the first that has BOT in seat 0]
    #[arg(long = "match", value_name = "N")]
    index: Option<u64>,

    /// Only one call: a tick by its number (in baseball, calls count from 0), `max` for the most expensive, or `start`
    #[arg(long, visible_alias = "step", value_name = "N|max|start", value_parser = parse_tick)]
    tick: Option<ProfileScope>,

    /// Rows in each table; 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Write a flame graph here: as a page if the name ends in .html, or else as SVG
    #[arg(long, visible_alias = "svg", value_name = "FILE")]
    out: Option<PathBuf>,

    /// Write folded stacks here, for other viewers
    #[arg(long, value_name = "FILE")]
    folded: Option<PathBuf>,

    #[command(flatten)]
    settings: MatchArgs,
}

/// `dearest` is the name that 1.0.0 had for `max`.
fn parse_tick(typed: &str) -> Result<ProfileScope, &'static str> {
    match text::key(typed).as_str() {
        "max" | "dearest" => Ok(ProfileScope::MostExpensiveStep),
        "start" => Ok(ProfileScope::Start),
        number => number.parse().map(ProfileScope::Step).map_err(|_| "write a number from 0, `max` or `start`"),
    }
}

impl Profile {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let (host, plan) = self.host_and_plan(global)?;
        let mut options = ProfileOptions::default();
        options.bot = self.league.as_ref().map(|_| self.bot.clone());
        options.match_index = self.index;
        options.scope = self.tick.unwrap_or_default();

        let profile = host.profile(&plan, &options)?;
        let top = if self.top == 0 { usize::MAX } else { self.top };
        terminal::print_result(global.json, &profile, || format::profile::profile(&profile, top, self.tick.is_none()))?;
        self.write_files(&profile)?;
        if !profile.complete {
            terminal::warn("the bot makes too many calls to follow them all; use --tick to profile a later step");
        }
        Ok(Answer::Done)
    }

    fn host_and_plan(&self, global: &GlobalArgs) -> Result<(Host, Plan)> {
        if self.league.is_some() {
            let args =
                LeagueArgs { file: self.league.clone(), settings: self.settings.clone(), ..LeagueArgs::default() };
            let file = args.read_file_or_folder()?;
            return Ok((global.or_from(&file).host(), file.plan));
        }
        let bots = || [&self.bot].into_iter().chain(&self.against);
        for file in self.out.iter().chain(&self.folded) {
            check_is_not_a_bot(file, bots())?;
        }
        Ok((global.host(), self.settings.plan(bots())))
    }

    fn write_files(&self, profile: &bout::Profile) -> Result<()> {
        if let Some(file) = &self.folded {
            files::write(file, profile.folded_stacks().as_bytes())?;
        }
        let Some(file) = &self.out else {
            terminal::note("\n--out FILE.svg draws a flame graph.");
            return Ok(());
        };
        match if is_page(file) { profile.flame_graph_page()?.map(String::into_bytes) } else { profile.flame_graph()? } {
            Some(graph) => {
                files::write(file, &graph)?;
                terminal::note(&format!("\nThe flame graph is in {}; open it in a browser.", file.display()));
            }
            None => terminal::warn("no fuel was used there, so no flame graph is drawn"),
        }
        Ok(())
    }
}
