//! A match or a league as the user asked for it, from calls or from a league file. Nothing is checked or loaded here.

mod league_file;
mod located;
pub mod parse;
mod rules;
mod toml_file;

use std::path::PathBuf;

use bout_core::{Limit, Program};
use bout_league::Settings;
pub use league_file::LeagueFile;
pub(crate) use located::Located;

use crate::{error::Result, house};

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
    pub(crate) game: Option<Located<String>>,
    pub(crate) seed: Option<String>,
    pub(crate) per_pair: Option<u32>,
    pub(crate) rules: Option<Located<String>>,
    pub(crate) parameters: Vec<Located<(String, String)>>,
    pub(crate) limits: Vec<Located<(Limit, u64)>>,
    pub(crate) own_limits: Vec<Located<(String, Limit, u64)>>,
    pub(crate) salts: Vec<Located<(String, String)>>,
}

#[derive(Clone, Debug)]
pub(crate) enum PlannedBot {
    Written(String),
    Program { name: String, program: Program },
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

    /// Chooses the game. By default it is the one that the bots play, or else the arena.
    pub fn game(self, game: impl Into<String>) -> Self {
        Self { game: Some(Located::direct(game.into())), ..self }
    }

    /// Sets the text that every match's seed is derived from. The default is `0`; a contest needs a long secret one.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }

    /// Sets the number of matches for each pairing. Each seed is played from both seats. The default is 200.
    pub fn per_pair(self, matches: u32) -> Self {
        Self { per_pair: Some(matches), ..self }
    }

    /// Chooses the rules: the name of a preset, or the path of a TOML file.
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: Some(Located::direct(rules.into())), ..self }
    }

    /// Changes one parameter of the rules, such as `cost.strike`.
    pub fn rule(mut self, key: impl Into<String>, value: impl ToString) -> Self {
        self.parameters.push(Located::direct((key.into(), value.to_string())));
        self
    }

    /// Sets one limit for all bots. The defaults are those of [`Limits`](crate::Limits).
    pub fn limit(mut self, limit: Limit, amount: u64) -> Self {
        self.limits.push(Located::direct((limit, amount)));
        self
    }

    /// Sets one limit for the bot of this name.
    pub fn bot_limit(mut self, name: impl Into<String>, limit: Limit, amount: u64) -> Self {
        self.own_limits.push(Located::direct((name.into(), limit, amount)));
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

    /// Takes the game, the rules, the limits and the matches per pairing from `settings`, where this plan has none.
    pub fn with_defaults_from(mut self, settings: &Settings) -> Result<Self> {
        self.per_pair.get_or_insert(settings.per_pair);
        self.limits.splice(..0, Limit::ALL.map(|limit| Located::direct((limit, settings.limits.get(limit)))));
        let game = self.game.get_or_insert(Located::direct(settings.game.clone()));
        if game.value.trim().eq_ignore_ascii_case(&settings.game) && self.rules.is_none() {
            let parameters = house::referee(settings)?.figures().into_iter();
            self.parameters
                .splice(..0, parameters.map(|(key, value)| Located::direct((key.into(), value.to_string()))));
        }
        Ok(self)
    }

    /// How many bots were added.
    pub fn bot_count(&self) -> usize {
        self.bots.len()
    }

    /// Whether it has a seed, a salt, or a limit for one bot. A ladder allows none of these.
    pub fn has_seed_or_exceptions(&self) -> bool {
        self.seed.is_some() || !self.salts.is_empty() || !self.own_limits.is_empty()
    }
}
