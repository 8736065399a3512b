//! A game: one of those that are built in, or an organiser's own.

mod check;
mod file;
mod folder;
mod hosting;
mod rules;
mod settings;
mod starters;

use std::{
    fmt,
    sync::{Arc, Mutex},
};

use bout_core::{Digest, GameKind, Limits, Program, ProgramKind, Rulebook, RulesDraft, Runtime, ScriptLanguage, text};
use bout_games::GAMES;
use bout_league::Layout;
use bout_sandbox::{HostedGame, Sandbox};
use bout_values::{GameWit, Interface};
use serde_json::Value;

pub use self::{
    check::{GameCheck, GameCheckOptions, TableFigures},
    hosting::HouseBot,
    starters::{GameStart, NewGame, example_games},
};
use self::{
    rules::CustomDraft,
    settings::{GameSettings, STANDARD},
};
use crate::{
    bot_source::BotSource,
    error::{Error, Result, bail, ensure},
};

/// A built-in game, or a custom one that was read from its folder or its file. [`Host::game`](crate::Host::game) gives one.
///
/// It is cheap to clone.
#[derive(Clone)]
pub struct Game(Kind);

#[derive(Clone)]
enum Kind {
    BuiltIn(GameKind),
    Custom(Arc<CustomGame>),
}

struct CustomGame {
    /// How a command line names it.
    label: String,
    settings: GameSettings,
    wit: GameWit,
    referee: Program,
    /// What a league stores of it.
    core: Program,
    readme: Option<String>,
    bots: Vec<OwnBot>,
    /// Its referee, in the sandbox that last needed it.
    hosted: Mutex<Option<(Arc<Sandbox>, Arc<HostedGame>)>>,
}

/// One of a custom game's house bots, which is read or built only when it is needed.
struct OwnBot {
    source: BotSource,
    language: String,
    about: String,
}

/// A game's rules while they are being set.
#[derive(Clone)]
pub(crate) enum Draft {
    BuiltIn(RulesDraft),
    Custom(CustomDraft),
}

impl CustomGame {
    fn new(
        label: String,
        settings_json: &[u8],
        wit: GameWit,
        referee: Program,
        readme: Option<String>,
        bots: Vec<OwnBot>,
    ) -> Result<Self> {
        let settings: GameSettings = serde_json::from_slice(settings_json).map_err(Error::input)?;
        settings.check()?;
        ensure!(
            !GAMES.iter().any(|game| wit.qualified_name.starts_with(&format!("bout:games/{}@", game.name)))
                || bout_sandbox::has_built_in_types(&wit),
            "game.wit changes the types of a built-in game, so bots for the two could not be told apart; give it \
             another package, as in: package club:{}@1.0.0;",
            wit.name
        );
        let core = Program::of_game(file::pack_core(settings_json, &wit, &referee)?, referee.runtime());
        Ok(Self { label, settings, wit, referee, core, readme, bots, hosted: Mutex::default() })
    }

    fn draft(&self, rules: &Value) -> CustomDraft {
        CustomDraft::new(&self.wit.name, self.wit.rules.as_ref(), rules.clone())
    }
}

impl Game {
    /// As `--game` takes a built-in game. For a custom one, the name of its WIT's interface.
    pub fn name(&self) -> &str {
        match &self.0 {
            Kind::BuiltIn(game) => game.name,
            Kind::Custom(game) => &game.wit.name,
        }
    }

    /// Its name for people.
    pub fn title(&self) -> &str {
        self.custom().map_or(self.name(), |game| &game.settings.title)
    }

    /// Whether it is an organiser's own.
    pub fn is_custom(&self) -> bool {
        self.custom().is_some()
    }

    /// A custom game's digest. It covers the WIT, the referee with its runtime, and the settings.
    pub fn sha256(&self) -> Option<Digest> {
        self.custom().map(|game| game.core.digest())
    }

    /// A custom game's rules for players, as Markdown.
    pub fn readme(&self) -> Option<&str> {
        self.custom()?.readme.as_deref()
    }

    /// Internal: any game's rules for players, as Markdown, with the rulebook's value for each `{{key}}`.
    #[doc(hidden)]
    pub fn rules_in_words(&self, rulebook: &dyn Rulebook) -> Option<String> {
        let text = if self.is_custom() { self.readme()? } else { bout_games::texts(self.name())?.rules };
        let fill = |text: String, (key, value): (String, String)| text.replace(&format!("{{{{{key}}}}}"), &value);
        Some(rulebook.parameters().into_iter().fold(text.into(), fill))
    }

    /// The numbers of seats that it allows, the default first.
    pub fn seats(&self) -> &[usize] {
        self.custom().map_or(&[2], |game| &game.settings.seats)
    }

    /// What its bots get unless a plan says otherwise.
    pub fn limits(&self) -> Limits {
        self.custom().map(|game| game.settings.limits).unwrap_or_default()
    }

    /// The names that [`Plan::rules`](crate::Plan::rules) takes, the default first.
    pub fn presets(&self) -> Vec<&str> {
        match &self.0 {
            Kind::BuiltIn(game) => game.preset_names(),
            Kind::Custom(game) => {
                let own = game.settings.presets.keys().map(String::as_str).filter(|&name| name != STANDARD);
                [STANDARD].into_iter().chain(own).collect()
            }
        }
    }

    /// Internal: what a league stores of a custom game.
    #[doc(hidden)]
    pub fn program(&self) -> Option<Program> {
        self.custom().map(|game| game.core.clone())
    }

    pub(crate) fn built_in(name: &str) -> Result<Self> {
        Ok(Self(Kind::BuiltIn(GameKind::find(GAMES, name)?)))
    }

    /// The one that is played when nothing chooses another.
    pub(crate) fn usual() -> Self {
        Self(Kind::BuiltIn(GAMES[0]))
    }

    /// As `--game` takes it.
    pub(crate) fn label(&self) -> &str {
        self.custom().map_or(self.name(), |game| &game.label)
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (self.name(), self.sha256()) == (other.name(), other.sha256())
    }

    /// The reasons for a draw that are known before any match.
    pub(crate) fn draws(&self) -> &'static [&'static str] {
        match &self.0 {
            Kind::BuiltIn(game) => game.draws,
            Kind::Custom(_) => &[],
        }
    }

    /// Every pairing at so many seats, with no finals.
    pub(crate) fn layout(&self, seats: usize) -> Result<Layout> {
        ensure!(self.seats().contains(&seats), "{} has {}, and not {seats}", self.name(), self.seats_in_words());
        Ok(self.custom().map_or_else(Layout::default, |game| Layout {
            game_sha256: Some(game.core.digest()),
            referee_runtime: game.settings.runtime,
            seats,
            rank_by: game.settings.rank_by,
            ..Layout::default()
        }))
    }

    /// "2, 3 or 4 seats".
    pub(crate) fn seats_in_words(&self) -> String {
        let mut seats = self.seats().to_vec();
        seats.sort_unstable();
        let last = text::counted(seats.pop().unwrap_or(0) as u64, "seat", "seats");
        let others: Vec<_> = seats.iter().map(usize::to_string).collect();
        if others.is_empty() { last } else { format!("{} or {last}", others.join(", ")) }
    }

    /// A program as it plays this game. A custom game has no classic scripts.
    pub(crate) fn adopt(&self, program: Program) -> Program {
        if self.is_custom() { as_module(program) } else { program }
    }

    pub(crate) fn default_rules(&self) -> Draft {
        match &self.0 {
            Kind::BuiltIn(game) => Draft::BuiltIn(game.default_rules()),
            Kind::Custom(game) => Draft::Custom(game.draft(&game.settings.rules)),
        }
    }

    /// Rules as a league stores them, to be changed further.
    pub(crate) fn draft(&self, rules: &Value) -> Result<Draft> {
        Ok(match &self.0 {
            Kind::BuiltIn(game) => Draft::BuiltIn(game.draft(rules)?),
            Kind::Custom(game) => Draft::Custom(game.draft(rules)),
        })
    }

    pub(crate) fn preset(&self, name: &str) -> Result<Draft> {
        let game = match &self.0 {
            Kind::BuiltIn(game) => return Ok(Draft::BuiltIn(game.preset(name)?)),
            Kind::Custom(game) => game,
        };
        match game.settings.presets.iter().find(|(own, _)| own.eq_ignore_ascii_case(name.trim())) {
            Some((_, rules)) => self.draft(rules),
            None if STANDARD.eq_ignore_ascii_case(name.trim()) => Ok(self.default_rules()),
            None => bail!("{}", text::unknown(&format!("{} preset", self.name()), name, self.presets())),
        }
    }

    /// The top-level rules that differ from a custom game's defaults.
    pub(crate) fn changed_rules<'a>(&'a self, rules: &'a Value) -> impl Iterator<Item = (&'a String, &'a Value)> {
        let is_changed =
            |(key, value): &(&String, &Value)| self.custom().is_some_and(|it| it.settings.rules[key] != **value);
        rules.as_object().into_iter().flatten().filter(is_changed)
    }

    /// What its bots are told, and what they answer.
    pub(crate) fn types(&self) -> &Interface {
        let built_in = || bout_sandbox::built_in_types(self.name()).expect("the sandbox knows each built-in game");
        self.wit().map_or_else(built_in, |wit| &wit.types)
    }

    pub(crate) fn wit(&self) -> Option<&GameWit> {
        self.custom().map(|game| &game.wit)
    }

    fn custom(&self) -> Option<&CustomGame> {
        match &self.0 {
            Kind::BuiltIn(_) => None,
            Kind::Custom(game) => Some(game),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("name", &self.name()).field("sha256", &self.sha256()).finish_non_exhaustive()
    }
}

impl Draft {
    /// Sets a value as it is typed after `--set KEY=`.
    pub fn set_text(&mut self, key: &str, typed: &str) -> Result<()> {
        match self {
            Self::BuiltIn(draft) => Ok(draft.set(key, typed)?),
            Self::Custom(draft) => draft.set_text(key, typed),
        }
    }

    /// Sets a value from a TOML file, which is given as it is written there and as JSON.
    pub fn set(&mut self, key: &str, written: &str, value: &Value) -> Result<()> {
        match self {
            Self::BuiltIn(draft) => Ok(draft.set(key, written)?),
            Self::Custom(draft) => draft.set(key, value),
        }
    }

    /// The rules as a league stores them.
    pub fn finish(&self) -> Result<Value> {
        match self {
            Self::BuiltIn(draft) => Ok(draft.finish()?.rules().clone()),
            Self::Custom(draft) => draft.finish(),
        }
    }
}

/// A script as it runs in a custom game. A component is left as it is.
pub(crate) fn as_module(program: Program) -> Program {
    let is_classic = program.kind == ProgramKind::Script && program.runtime().is_none();
    if is_classic { program.on_runtime(Some(Runtime::latest(ScriptLanguage::JavaScript))) } else { program }
}
