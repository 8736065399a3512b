//! The flags that describe a match or a league.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bout::{BotSource, LeagueFile, Limit, Plan, parse};
use clap::Args;

use crate::terminal;

/// A number, or the word for having none. clap would take a nested `Option` for a flag whose value can be left out.
type Count = Option<u32>;

/// A league: a file, bots and settings. Flags override the file, and add to its bots.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct LeagueArgs {
    /// A league file, which can set everything that the flags can
    #[arg(value_name = "FILE.toml")]
    pub file: Option<PathBuf>,

    /// A house bot, a .wasm component, a .py or .js script or a bot's folder; NAME=BOT names it [default: the house bots]
    #[arg(long = "bot", value_name = "BOT", allow_hyphen_values = true)]
    pub bots: Vec<String>,

    /// Matches for each pairing; each seed is played once for each rotation of the seats [default: 200]
    #[arg(long, value_name = "N", value_parser = parse::per_pair)]
    pub per_pair: Option<u32>,

    /// Put each bot in only so many pairings, for a large field [default: all]
    #[arg(long, value_name = "K", value_parser = parse::pairings)]
    pub pairings: Option<Count>,

    /// Then have the best so many play each other on fresh seeds, which decides their order [default: none]
    #[arg(long, value_name = "T", value_parser = parse::finals)]
    pub finals: Option<Count>,

    #[command(flatten)]
    pub settings: MatchArgs,
}

/// The game, its rules, the seed and the limits.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct MatchArgs {
    /// arena, baseball, or a custom game's folder or file [default: the built-in game that the bots play]
    #[arg(long, value_name = "GAME", help_heading = "Game")]
    pub game: Option<String>,

    /// The bots in each match, where a custom game allows several numbers
    #[arg(long, value_name = "N", value_parser = parse::seats, help_heading = "Game")]
    pub seats: Option<usize>,

    /// Any text; for a contest, use a long secret one [default: 0]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Game")]
    pub seed: Option<String>,

    /// A preset (standard; for the arena also v2 and v1) or a TOML file
    #[arg(long, value_name = "NAME|FILE", help_heading = "Game")]
    pub rules: Option<String>,

    /// Change one parameter of the rules: cost.strike=3, digits=4
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse::assignment, help_heading = "Game")]
    pub set: Vec<(String, String)>,

    /// Add a text to the seed of each of one bot's matches
    #[arg(long, value_name = "NAME=TEXT", value_parser = parse::assignment, help_heading = "Game", hide_short_help = true)]
    pub salt: Vec<(String, String)>,

    /// Hand one bot a parameter, which it reads with param(key, default): mybot.caution=0.7
    #[arg(long, value_name = "NAME.KEY=VALUE", value_parser = parse::assignment, help_heading = "Game")]
    pub param: Vec<(String, String)>,

    #[command(flatten)]
    pub limits: LimitArgs,

    /// One bot's own limit: planner.fuel=20k (or .bank, .start_fuel, .memory, .faults)
    #[arg(long, value_name = "NAME.LIMIT=N", value_parser = bot_limit, help_heading = "Limits")]
    pub limit: Vec<(String, Limit, u64)>,
}

/// The limits that every bot has.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct LimitArgs {
    /// Fuel per call: 250k, 10M, 1e6 [default: 20M]
    #[arg(long, value_name = "N", value_parser = fuel, help_heading = "Limits")]
    pub fuel: Option<u64>,

    /// The maximum unused fuel that a bot can save for later calls [default: 100M]
    #[arg(long, value_name = "N", value_parser = fuel, help_heading = "Limits")]
    pub bank: Option<u64>,

    /// Fuel for starting a bot [default: 200M]
    #[arg(long, value_name = "N", value_parser = fuel, help_heading = "Limits")]
    pub start_fuel: Option<u64>,

    /// Bytes of memory for each bot [default: 64MiB]
    #[arg(long, value_name = "N", value_parser = parse::amount, help_heading = "Limits")]
    pub memory: Option<u64>,

    /// The number of faults at which a bot forfeits the match [default: 3]
    #[arg(long, value_name = "N", value_parser = parse::amount, help_heading = "Limits")]
    pub faults: Option<u64>,
}

fn fuel(text: &str) -> bout::Result<u64> {
    parse::doubt_about_fuel(text).iter().for_each(|doubt| terminal::warn(doubt));
    parse::amount(text)
}

fn bot_limit(text: &str) -> bout::Result<(String, Limit, u64)> {
    let (name, limit, amount) = parse::bot_limit(text)?;
    let written = text.rsplit('=').next().filter(|_| limit != Limit::Memory);
    Ok((name, limit, written.map_or(Ok(amount), fuel)?))
}

impl LimitArgs {
    pub fn apply(&self, plan: Plan) -> Plan {
        let amounts = [self.fuel, self.bank, self.start_fuel, self.memory, self.faults];
        let given = Limit::ALL.into_iter().zip(amounts).filter_map(|(limit, amount)| Some((limit, amount?)));
        given.fold(plan, |plan, (limit, amount)| plan.limit(limit, amount))
    }
}

impl LeagueArgs {
    /// The league file, or an empty one, with these flags applied to its plan.
    pub fn read(&self) -> Result<LeagueFile> {
        let mut file = self.file.as_deref().map(LeagueFile::read).transpose()?.unwrap_or_default();
        file.plan = self.apply(file.plan);
        Ok(file)
    }

    /// As [`Self::read`], but a stored league's folder may take the place of the file.
    pub fn read_file_or_folder(&self) -> Result<LeagueFile> {
        let Some(folder) = self.file.as_ref().filter(|path| path.is_dir()) else { return self.read() };
        let mut file = LeagueFile::default();
        file.plan = self.apply(Plan::new().based_on(folder));
        Ok(file)
    }

    fn apply(&self, plan: Plan) -> Plan {
        let mut plan = self.settings.apply(plan.bots(&self.bots));
        if let Some(matches) = self.per_pair {
            plan = plan.per_pair(matches);
        }
        if let Some(pairings) = self.pairings {
            plan = plan.pairings(pairings);
        }
        if let Some(finals) = self.finals {
            plan = plan.finals(finals);
        }
        plan
    }
}

impl MatchArgs {
    /// A plan for these bots.
    pub fn plan<'a>(&self, bots: impl IntoIterator<Item = &'a String>) -> Plan {
        self.apply(Plan::new().bots(bots))
    }

    fn apply(&self, mut plan: Plan) -> Plan {
        if let Some(game) = &self.game {
            plan = plan.game(game);
        }
        if let Some(seats) = self.seats {
            plan = plan.seats(seats);
        }
        if let Some(seed) = &self.seed {
            plan = plan.seed(seed);
        }
        if let Some(rules) = &self.rules {
            plan = plan.rules(rules);
        }
        for (key, value) in &self.set {
            plan = plan.rule(key, value);
        }
        for (name, salt) in &self.salt {
            plan = plan.salt(name, salt);
        }
        for (name, limit, amount) in &self.limit {
            plan = plan.bot_limit(name, *limit, *amount);
        }
        for (name_and_key, value) in &self.param {
            plan = plan.param(name_and_key, value);
        }
        self.limits.apply(plan)
    }
}

/// Refuses an output file that would overwrite one of the bots.
pub fn check_is_not_a_bot<'a>(out: &Path, bots: impl IntoIterator<Item = &'a String>) -> Result<()> {
    for bot in bots {
        ensure!(
            !BotSource::parse(bot).is_ok_and(|bot| bot.is_stored_at(out)),
            "{} is one of the bots, and would be replaced; choose another file",
            out.display()
        );
    }
    Ok(())
}
