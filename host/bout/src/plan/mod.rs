//! A match or a league as the user asked for it, from calls or from a league file. Nothing is checked or loaded here.

mod league_file;
mod located;
pub mod parse;
mod rules;
pub(crate) mod toml_file;

use std::path::PathBuf;

use bout_core::{Limit, Program};
use bout_league::{Layout, Settings};
pub use league_file::LeagueFile;
pub(crate) use located::Located;

use crate::game::Game;

/// Who plays, in which game, and under which rules and limits.
///
/// Everything has a default, so `Plan::new()` is a league of the arena's house bots. A later call overrides an earlier
/// one, except that bots are added. Mistakes are reported when the plan is used.
///
/// ```
/// use bout::{Host, Limit, Plan};
///
/// let plan = Plan::new().bots(["level1", "level3"]).rule("digits", 4).limit(Limit::Fuel, 50_000_000).seed("spring");
/// let played = Host::new().play(&plan)?;
/// assert_eq!(played.replay.json()["game"], "baseball");
/// # Ok::<(), bout::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Plan {
    pub(crate) base: Option<PathBuf>,
    pub(crate) bots: Vec<Located<PlannedBot>>,
    pub(crate) game: Option<Located<PlannedGame>>,
    pub(crate) defaults: Option<Defaults>,
    pub(crate) seed: Option<String>,
    pub(crate) per_pair: Option<u32>,
    pub(crate) seats: Option<Located<usize>>,
    /// The seats to take if `seats` says nothing and the game allows them.
    pub(crate) preferred_seats: Option<usize>,
    /// The inner `None` is a choice too: every pairing, or no finals.
    pub(crate) pairings: Option<Option<u32>>,
    pub(crate) finals: Option<Option<u32>>,
    pub(crate) rules: Option<Located<String>>,
    pub(crate) rule_changes: Vec<Located<(String, String)>>,
    pub(crate) limits: Vec<Located<(Limit, u64)>>,
    pub(crate) own_limits: Vec<Located<(String, Limit, u64)>>,
    pub(crate) salts: Vec<Located<(String, String)>>,
    /// `NAME.KEY`, and the value.
    pub(crate) params: Vec<Located<(String, String)>>,
    /// Warnings about how a league file was written.
    pub(crate) doubts: Vec<String>,
    /// Whether a plan with no bots stays so.
    pub(crate) has_no_default_bots: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum PlannedBot {
    Written(String),
    Program { name: String, program: Program },
}

#[derive(Clone, Debug)]
pub(crate) enum PlannedGame {
    Written(String),
    Loaded(Game),
}

/// An earlier league or season, which gives what the plan does not say.
#[derive(Clone, Debug)]
pub(crate) struct Defaults {
    pub game: Game,
    pub settings: Settings,
    pub layout: Layout,
}

impl Plan {
    /// A plan with every default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a house bot by its name, or a `.wasm` component, a `.py` or `.js` script or a bot's folder by its path.
    ///
    /// `NAME=BOT` gives it another name. A plan with no bots has the game's default house bots.
    pub fn bot(mut self, bot: impl Into<String>) -> Self {
        self.bots.push(Located::direct(PlannedBot::Written(bot.into())));
        self
    }

    /// Adds each of these as [`bot`](Self::bot) does.
    pub fn bots(self, bots: impl IntoIterator<Item: Into<String>>) -> Self {
        bots.into_iter().fold(self, Self::bot)
    }

    /// Adds a bot whose bytes are in memory.
    pub fn program(mut self, name: impl Into<String>, program: Program) -> Self {
        self.bots.push(Located::direct(PlannedBot::Program { name: name.into(), program }));
        self
    }

    /// Chooses a built-in game by its name, or a custom game by the path of its folder or its file.
    ///
    /// By default it is the built-in game that the bots play, or else the arena.
    pub fn game(self, game: impl Into<String>) -> Self {
        Self { game: Some(Located::direct(PlannedGame::Written(game.into()))), ..self }
    }

    /// Chooses a game that [`Host::game`](crate::Host::game) has read.
    pub fn with_game(self, game: Game) -> Self {
        Self { game: Some(Located::direct(PlannedGame::Loaded(game))), ..self }
    }

    /// Sets the number of bots in a match, which must be one that the game allows.
    pub fn seats(self, seats: usize) -> Self {
        Self { seats: Some(Located::direct(seats)), ..self }
    }

    /// Puts each bot in so many pairings. With `None`, which is the default, every pairing is played.
    pub fn pairings(self, pairings: impl Into<Option<u32>>) -> Self {
        Self { pairings: Some(pairings.into()), ..self }
    }

    /// Has so many of the best bots play every pairing among themselves at the end, which decides their order.
    pub fn finals(self, finalists: impl Into<Option<u32>>) -> Self {
        Self { finals: Some(finalists.into()), ..self }
    }

    /// Sets the text that every match's seed is derived from. The default is `0`; a contest needs a long secret one.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }

    /// Sets the number of matches for each pairing. Each seed is played once for each rotation of the seats.
    ///
    /// The default is 200, or the next multiple of the seats.
    pub fn per_pair(self, matches: u32) -> Self {
        Self { per_pair: Some(matches), ..self }
    }

    /// Chooses the rules: the name of a preset, or the path of a TOML file.
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: Some(Located::direct(rules.into())), ..self }
    }

    /// Changes one parameter of the rules, such as `cost.strike`.
    pub fn rule(mut self, key: impl Into<String>, value: impl ToString) -> Self {
        self.rule_changes.push(Located::direct((key.into(), value.to_string())));
        self
    }

    /// Sets one limit for all bots. The defaults are the game's.
    pub fn limit(mut self, limit: Limit, amount: u64) -> Self {
        self.limits.push(Located::direct((limit, amount)));
        self
    }

    /// Sets one limit for the bot of this name.
    pub fn bot_limit(mut self, name: impl Into<String>, limit: Limit, amount: u64) -> Self {
        self.own_limits.push(Located::direct((name.into(), limit, amount)));
        self
    }

    /// Hands one bot a parameter, which it reads with `param(key, default)`. `name_and_key` is like `mine.caution`.
    ///
    /// The observer is warned of a key that the bot never read, once the bot has played its last match.
    pub fn param(mut self, name_and_key: impl Into<String>, value: impl ToString) -> Self {
        self.params.push(Located::direct((name_and_key.into(), value.to_string())));
        self
    }

    /// Mixes a text into the seed of each match of the bot of this name.
    pub fn salt(mut self, name: impl Into<String>, salt: impl Into<String>) -> Self {
        self.salts.push(Located::direct((name.into(), salt.into())));
        self
    }

    /// Starts from a stored league, which is only read. It gives its bots, and every setting that this plan does not.
    pub fn based_on(self, league: impl Into<PathBuf>) -> Self {
        Self { base: Some(league.into()), ..self }
    }

    /// Internal: takes the game, the rules, the limits and the schedule from an earlier season, where this plan has none.
    #[doc(hidden)]
    pub fn with_defaults_from(self, settings: &Settings, layout: &Layout, game: Game) -> Self {
        Self { defaults: Some(Defaults { game, settings: settings.clone(), layout: *layout }), ..self }
    }

    /// How many bots were added.
    pub fn bot_count(&self) -> usize {
        self.bots.len()
    }

    /// Whether it has a seed, a salt, or a limit or a parameter for one bot. A ladder allows none of these.
    pub fn has_seed_or_exceptions(&self) -> bool {
        self.seed.is_some() || !self.salts.is_empty() || !self.own_limits.is_empty() || !self.params.is_empty()
    }
}
