//! The flags that describe a match or a league.

use std::path::PathBuf;

use anyhow::Result;
use bout_core::{Limit, parse_amount};
use clap::Args;

use super::{GlobalArgs, Plan, Typed, league_file};

/// A league: a file, bots and settings. Flags override the file, and add to its bots.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct LeagueArgs {
    /// A league file, which can say all that the flags can
    #[arg(value_name = "FILE.toml")]
    pub file: Option<PathBuf>,

    /// A house bot, a .wasm component, a .js script or a bot's folder; NAME=BOT names it [default: the house bots]
    #[arg(long = "bot", value_name = "BOT", allow_hyphen_values = true)]
    pub bots: Vec<String>,

    /// Matches for each pairing; each seed is played from both seats [default: 200]
    #[arg(long, value_name = "N", value_parser = parse_per_pair)]
    pub per_pair: Option<u32>,

    #[command(flatten)]
    pub settings: MatchArgs,
}

/// The game, its rules, the seed and the limits.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct MatchArgs {
    /// arena or baseball, where the bots don't settle it [default: arena]
    #[arg(long, value_name = "GAME", help_heading = "Game")]
    pub game: Option<String>,

    /// Any text; a contest wants a long secret one [default: 0]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Game")]
    pub seed: Option<String>,

    /// A preset (standard; for the arena also v2 and v1) or a TOML file
    #[arg(long, value_name = "NAME|FILE", help_heading = "Game")]
    pub rules: Option<String>,

    /// Change one figure of the rules: cost.strike=3, digits=4
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_assignment, help_heading = "Game")]
    pub set: Vec<(String, String)>,

    /// Mix a text into the seed of each match of one bot
    #[arg(long, value_name = "NAME=TEXT", value_parser = parse_assignment, help_heading = "Game", hide_short_help = true)]
    pub salt: Vec<(String, String)>,

    /// Fuel granted for each call: 250k, 10M, 1e6 [default: 20M]
    #[arg(long, value_name = "N", value_parser = parse_amount, help_heading = "Limits")]
    pub fuel: Option<u64>,

    /// The most unspent fuel that is saved [default: 100M]
    #[arg(long, value_name = "N", value_parser = parse_amount, help_heading = "Limits")]
    pub bank: Option<u64>,

    /// Fuel for starting a bot [default: 200M]
    #[arg(long, value_name = "N", value_parser = parse_amount, help_heading = "Limits")]
    pub start_fuel: Option<u64>,

    /// Bytes of memory for each bot [default: 64MiB]
    #[arg(long, value_name = "N", value_parser = parse_amount, help_heading = "Limits")]
    pub memory: Option<u64>,

    /// The fault that forfeits a match [default: 3]
    #[arg(long, value_name = "N", value_parser = parse_amount, help_heading = "Limits")]
    pub faults: Option<u64>,

    /// One bot's own limit: planner.fuel=20k (or .bank, .start_fuel, .memory, .faults)
    #[arg(long, value_name = "NAME.LIMIT=N", value_parser = parse_own_limit, help_heading = "Limits")]
    pub limit: Vec<(String, Limit, u64)>,
}

impl LeagueArgs {
    pub fn plan(&self, global: &GlobalArgs) -> Result<Plan> {
        let mut plan = Plan::new(global);
        if let Some(file) = &self.file {
            league_file::read(file, &mut plan)?;
        }
        plan.bots.extend(self.bots.iter().map(|bot| Typed::flag(bot.clone())));
        plan.per_pair = self.per_pair.or(plan.per_pair);
        self.settings.apply(&mut plan);
        Ok(plan)
    }
}

impl MatchArgs {
    /// A plan for these bots.
    pub fn plan(&self, global: &GlobalArgs, bots: &[String]) -> Result<Plan> {
        LeagueArgs { bots: bots.to_vec(), settings: self.clone(), ..LeagueArgs::default() }.plan(global)
    }

    fn apply(&self, plan: &mut Plan) {
        plan.game = self.game.clone().map(Typed::flag).or(plan.game.take());
        plan.seed = self.seed.clone().or(plan.seed.take());
        plan.rules = self.rules.clone().map(Typed::flag).or(plan.rules.take());
        plan.set.extend(self.set.iter().cloned().map(Typed::flag));
        plan.salts.extend(self.salt.iter().cloned().map(Typed::flag));
        plan.own_limits.extend(self.limit.iter().cloned().map(Typed::flag));
        let amounts = Limit::ALL.into_iter().zip([self.fuel, self.bank, self.start_fuel, self.memory, self.faults]);
        plan.limits.extend(amounts.filter_map(|(limit, amount)| Some(Typed::flag((limit, amount?)))));
    }
}

pub(super) fn parse_per_pair(text: &str) -> Result<u32, String> {
    let count = parse_amount(text).map_err(|error| error.to_string())?;
    let count = u32::try_from(count).ok().filter(|count| (1..=1_000_000_000).contains(count));
    count.ok_or_else(|| "the matches for each pairing must be from 1 to 1,000,000,000".into())
}

pub fn parse_sample(text: &str) -> Result<u64, String> {
    match parse_amount(text).map_err(|error| error.to_string())? {
        0 => Err("a sample has at least one match".into()),
        size => Ok(size),
    }
}

pub fn parse_assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("it has no `=`; write KEY=VALUE")?;
    Ok((key.trim().into(), value.trim().into()))
}

/// From the right, since a name may hold dots and `=`.
pub(super) fn parse_own_limit(text: &str) -> Result<(String, Limit, u64), String> {
    let shape = "write NAME.LIMIT=N, as in planner.fuel=20k";
    let (key, amount) = text.rsplit_once('=').ok_or(shape)?;
    let (name, limit) = key.rsplit_once('.').ok_or(shape)?;
    Ok((name.into(), Limit::named(limit)?, parse_amount(amount).map_err(|error| error.to_string())?))
}
