//! Finding a game, loading its referee, and listing its house bots.

use std::{
    path::Path,
    sync::{Arc, PoisonError},
};

use bout_core::{BuiltIn, CustomRules, Program, ProgramKind, Rulebook};
use bout_league::{Layout, Settings};
use bout_sandbox::{GameTerms, HostedGame, RANDOM_BOT};
use serde_json::Value;

use super::{CustomGame, Game, Kind, file, folder};
use crate::{
    bot_source::{BotSource, Origin},
    error::{Context, Error, ErrorKind, Result, bail},
    field, files,
    host::Host,
    house::{self, BUILT_IN_BOTS},
};

/// The house bot that a custom game gets if its referee lists legal commands.
const RANDOM: &str = "random";

/// A bot that comes with a game. Its name can be given wherever a bot is expected.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HouseBot {
    /// The game that it plays.
    pub game: String,
    /// Its name, which is unique within its game.
    pub name: String,
    /// The language that it is written in. Empty if that is not known.
    pub language: String,
    /// How it plays, in one line.
    pub about: String,
    /// Whether it plays in a league that names no bots.
    pub is_default: bool,
    /// Its bytes.
    pub program: Program,
}

impl Host {
    /// A built-in game by its name, or a custom game by the path of its folder or its file.
    ///
    /// A referee that is a folder of source code is built first. That runs the folder's build tools outside the sandbox,
    /// so take a stranger's game as a file.
    pub fn game(&self, game: &str) -> Result<Game> {
        self.game_at(game, Path::new(game))
    }

    /// A custom game from the bytes that [`Self::game_file`] gave.
    pub fn game_from_file(&self, bytes: &[u8]) -> Result<Game> {
        Ok(custom(file::read("GAME", bytes).context("the game's file")?))
    }

    /// A custom game as one file, with its README and its house bots. The same game always gives the same bytes.
    pub fn game_file(&self, game: &Game) -> Result<Vec<u8>> {
        let Some(own) = game.custom() else {
            bail!("{} is built in, so it has no file; give a game's folder", game.name())
        };
        let mut bots = self.prepared_house_bots(game)?;
        bots.retain(|bot| bot.program.bytes() != RANDOM_BOT);
        file::pack_all(own.core.bytes(), game.readme(), &bots)
    }

    /// A game's house bots. Those of a custom game that are folders are built first.
    pub fn house_bots(&self, game: &Game) -> Result<Vec<HouseBot>> {
        let Some(own) = game.custom() else {
            return Ok(BUILT_IN_BOTS.iter().filter(|bot| bot.game == game.name()).map(HouseBot::from).collect());
        };
        let listed = self.default_field(game)?.into_iter().map(|source| {
            let described = own.bots.iter().find(|bot| bot.source.name == source.name);
            Ok(HouseBot {
                game: game.name().into(),
                language: described.map(|bot| bot.language.clone()).unwrap_or_default(),
                about: described.map_or("Picks one of the legal commands. It uses no fuel.", |bot| &bot.about).into(),
                is_default: true,
                program: game.adopt(source.program(self, game.name())?),
                name: source.name,
            })
        });
        listed.collect()
    }

    /// Internal: as [`Self::house_bots`], but each is also admitted, and its machine code is in the cache.
    #[doc(hidden)]
    pub fn prepared_house_bots(&self, game: &Game) -> Result<Vec<HouseBot>> {
        let bots = self.house_bots(game)?;
        if let Some(hosted) = self.hosted(game)? {
            let labelled: Vec<_> =
                bots.iter().map(|bot| (format!("the house bot {}", bot.name), bot.program.clone())).collect();
            for (bot, (label, _)) in field::load_all(self, &labelled)?.iter().zip(&labelled) {
                hosted.check_bot(bot).context(label)?;
            }
        }
        Ok(bots)
    }

    /// Internal: the rulebook of a stored league or season, which must be what bout would have stored for this game.
    #[doc(hidden)]
    pub fn rulebook(&self, game: &Game, settings: &Settings, layout: &Layout) -> Result<Arc<dyn Rulebook>> {
        let damaged = |cause: String| Error::new(ErrorKind::Damaged, cause);
        let own = game.layout(layout.seats).map_err(|error| damaged(error.to_string()))?;
        if game.name() != settings.game
            || *layout != (Layout { pairings: layout.pairings, finals: layout.finals, ..own })
        {
            return Err(damaged(format!("its game's name, runtime or ranking is not that of {}", game.name())));
        }
        let rules =
            game.draft(&settings.rules).and_then(|draft| draft.finish()).map_err(|it| damaged(it.to_string()))?;
        // As text, since the order of the keys is hashed too.
        let [written, stored] = [&rules, &settings.rules].map(ToString::to_string);
        if game.is_custom() && written != stored {
            return Err(damaged("its rules are not in the form that bout writes".into()));
        }
        self.rulebook_of(game, &rules, layout.seats)
    }

    /// `path` is where `written` leads, if it is not a built-in game's name.
    pub(crate) fn game_at(&self, written: &str, path: &Path) -> Result<Game> {
        let unknown = match Game::built_in(written) {
            Ok(game) => return Ok(game),
            Err(unknown) => unknown,
        };
        let is_settings = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(folder::SETTINGS));
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => folder::read(self, path).map(custom),
            Ok(_) if is_settings => folder::read(self, &Path::new(".").join(path.with_file_name(""))).map(custom),
            Ok(_) => {
                let bytes = files::read_up_to(path, file::MAX_BYTES)?;
                file::read(&path.display().to_string(), &bytes).context(path.display()).map(custom)
            }
            Err(_) if written.contains(['/', '\\', '.']) => {
                bail!("{}: there is no such game's folder or file; check the path", path.display())
            }
            Err(_) => bail!("{unknown}, or give a custom game's folder or file"),
        }
    }

    /// The game that a league stores at `path`.
    pub(crate) fn stored_game(&self, path: &Path, stored: &Program) -> Result<Game> {
        file::read(&path.display().to_string(), stored.bytes()).context(path.display()).map(custom)
    }

    /// The rulebook for new matches. A custom game's referee is asked whether it accepts the rules.
    pub(crate) fn accepted_rulebook(&self, game: &Game, rules: &Value, seats: usize) -> Result<Arc<dyn Rulebook>> {
        self.legal_command(game, rules, seats)?;
        self.rulebook_of(game, rules, seats)
    }

    /// One legal command of a custom game's first position. None if the game does not list them.
    pub(crate) fn legal_command(&self, game: &Game, rules: &Value, seats: usize) -> Result<Option<Value>> {
        let Some(hosted) = self.hosted(game)? else { return Ok(None) };
        match hosted.probe(rules, seats).context(game.label())? {
            Ok(probe) => Ok(probe.legal_command),
            Err(message) => bail!("{}: the referee refuses the rules: {message}", game.label()),
        }
    }

    /// As [`Self::legal_command`], under the default rules. Those need not be valid if other ones are always chosen.
    pub(crate) fn usual_legal_command(&self, game: &Game) -> Result<Option<Value>> {
        match self.legal_command(game, &game.default_rules().finish()?, game.seats()[0]) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            command => command,
        }
    }

    /// Who plays when a league names no bots.
    pub(crate) fn default_field(&self, game: &Game) -> Result<Vec<BotSource>> {
        let Some(own) = game.custom() else {
            let names = house::default_field(game.name()).iter();
            return Ok(names.map(|name| BotSource::new(name, Origin::House(house::named(name)))).collect());
        };
        let mut sources: Vec<_> = own.bots.iter().map(|bot| bot.source.clone()).collect();
        if !sources.iter().any(|bot| bot.name.eq_ignore_ascii_case(RANDOM)) && self.usual_legal_command(game)?.is_some()
        {
            sources.push(random_bot());
        }
        Ok(sources)
    }

    pub(super) fn rulebook_of(&self, game: &Game, rules: &Value, seats: usize) -> Result<Arc<dyn Rulebook>> {
        Ok(match &game.0 {
            Kind::BuiltIn(kind) => Arc::new(BuiltIn(kind.referee(rules)?)),
            Kind::Custom(own) => Arc::new(CustomRules {
                game: own.wit.name.clone(),
                sha256: own.core.digest(),
                seats,
                rules: rules.clone(),
                referee: self.hosted(game)?.map(|hosted| hosted as _),
            }),
        })
    }

    /// A custom game's referee, admitted and compiled.
    pub(super) fn hosted(&self, game: &Game) -> Result<Option<Arc<HostedGame>>> {
        let Some(CustomGame { label, settings, wit, referee, hosted, .. }) = game.custom() else { return Ok(None) };
        let sandbox = self.sandbox()?;
        let cell = || hosted.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, loaded)) = cell().as_ref().filter(|(own, _)| Arc::ptr_eq(own, sandbox)) {
            return Ok(Some(loaded.clone()));
        }
        let label = format!("{label}: {}", settings.referee);
        let terms = GameTerms {
            title: settings.title.clone(),
            max_steps: settings.max_steps,
            fuel: settings.referee_limits.fuel,
            memory: settings.referee_limits.memory,
        };
        let loaded = field::load_all(self, &[(label.clone(), referee.clone())])
            .and_then(|mut loaded| HostedGame::new(sandbox.clone(), wit, loaded.remove(0), terms).context(&label));
        // Only a bot is ever refused.
        let loaded = Arc::new(loaded.map_err(|error| error.recast(ErrorKind::Refused, ErrorKind::Game))?);
        *cell() = Some((sandbox.clone(), loaded.clone()));
        Ok(Some(loaded))
    }
}

impl Game {
    /// A custom game's house bot of this name, in any letter case.
    pub(crate) fn own_bot(&self, name: &str) -> Option<BotSource> {
        let own = self.custom()?.bots.iter().find(|bot| bot.source.name.eq_ignore_ascii_case(name));
        own.map(|bot| bot.source.clone()).or_else(|| RANDOM.eq_ignore_ascii_case(name).then(random_bot))
    }

    /// The names that [`Self::own_bot`] takes.
    pub(crate) fn own_bot_names(&self) -> impl Iterator<Item = &str> {
        let own = self.custom().into_iter().flat_map(|game| &game.bots).map(|bot| bot.source.name.as_str());
        own.filter(|&name| name != RANDOM).chain([RANDOM])
    }
}

fn custom(game: CustomGame) -> Game {
    Game(Kind::Custom(Arc::new(game)))
}

fn random_bot() -> BotSource {
    BotSource::new(RANDOM, Origin::Memory(Program::new(ProgramKind::Component, RANDOM_BOT)))
}
