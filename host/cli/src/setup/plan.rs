//! A league as the user asked for it, and turning that into a field.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Error, Result, bail};
use bout_core::{Contestant, GameKind, Limit, Limits, Program, Referee, RulesDraft, text};
use bout_games::GAMES;
use bout_league::{Entry, League, Settings, Shard, check_name, unique_name};
use bout_sandbox::{Bot, METER, Sandbox};

use super::{BotSource, GlobalArgs, Place, Typed, rules};
use crate::{
    field::{self, Field},
    house,
};

const DEFAULT_SEED: &str = "0";
const DEFAULT_PER_PAIR: u32 = 200;

/// What a league file and the flags say. In each list, a later item overrides an earlier one.
#[derive(Clone, Default)]
pub struct Plan {
    pub global: GlobalArgs,
    pub bots: Vec<Typed<String>>,
    pub game: Option<Typed<String>>,
    pub seed: Option<String>,
    pub per_pair: Option<u32>,
    pub rules: Option<Typed<String>>,
    pub set: Vec<Typed<(String, String)>>,
    pub limits: Vec<Typed<(Limit, u64)>>,
    pub own_limits: Vec<Typed<(String, Limit, u64)>>,
    pub salts: Vec<Typed<(String, String)>>,
    pub out: Option<PathBuf>,
    pub shard: Option<Shard>,
}

/// A bot on its way into a league.
struct Entrant {
    entry: Entry,
    program: Program,
    bot: Bot,
}

impl Plan {
    pub fn new(global: &GlobalArgs) -> Self {
        Self { global: global.clone(), ..Self::default() }
    }

    /// Loads the bots: the game's default house bots, if the plan names none.
    pub fn field(&self) -> Result<Field> {
        self.field_and_order().map(|(field, _)| field)
    }

    /// Also gives each bot's position among the league's entries, in the order in which the bots were given.
    pub fn field_and_order(&self) -> Result<(Field, Vec<usize>)> {
        self.assemble(self.global.sandbox()?, None)
    }

    /// As [`field`](Self::field), in a sandbox that is at hand.
    pub fn field_in(&self, sandbox: Arc<Sandbox>) -> Result<Field> {
        self.assemble(sandbox, None).map(|(field, _)| field)
    }

    /// The bots that the plan names: what each is called in the league, and where it comes from.
    pub fn named_places(&self) -> Result<Vec<(String, Place)>> {
        let sources = self.sources()?;
        Ok(unique_names(&sources)?.into_iter().zip(sources.into_iter().map(|source| source.place)).collect())
    }

    /// A stored league with this plan's bots added. What the plan leaves unsaid is as that league has it.
    pub fn field_on_top_of(&self, stored: &Field) -> Result<Field> {
        self.assemble(stored.sandbox.clone(), Some(stored)).map(|(field, _)| field)
    }

    /// The plan's rules for a game. `base` is what they are if it names no preset or file.
    pub fn referee(&self, game: GameKind, base: RulesDraft) -> Result<Arc<dyn Referee>> {
        rules::referee(game, base, self.rules.as_ref(), &self.set)
    }

    fn assemble(&self, sandbox: Arc<Sandbox>, stored: Option<&Field>) -> Result<(Field, Vec<usize>)> {
        let base = stored.map(|stored| &stored.league.settings);
        let named = self.game.as_ref().map(|game| game.locate(GameKind::find(GAMES, &game.value).map_err(Into::into)));
        let stated = named.or_else(|| base.map(|base| Ok(GameKind::find(GAMES, &base.game)?))).transpose()?;
        let mut sources = self.sources()?;
        if sources.is_empty() && stored.is_none() {
            let names = house::default_field(stated.unwrap_or(GAMES[0]).name);
            sources = names
                .iter()
                .map(|name| BotSource { name: (*name).into(), place: Place::House(house::named(name)) })
                .collect();
        }
        let (game, loaded) = load(&sandbox, &sources, stated)?;

        let mut draft = game.default_rules();
        for (key, figure) in stored
            .filter(|stored| stored.referee.game() == game.name)
            .iter()
            .flat_map(|stored| stored.referee.figures())
        {
            draft.set(key, &figure.to_string())?;
        }
        let referee = self.referee(game, draft)?;
        let settings = Settings {
            game: game.name.into(),
            rules: referee.rules().clone(),
            seed: self.seed.as_deref().or(base.map(|base| base.seed.as_str())).unwrap_or(DEFAULT_SEED).into(),
            per_pair: self.per_pair.or(base.map(|base| base.per_pair)).unwrap_or(DEFAULT_PER_PAIR),
            limits: self.limits_from(base.map(|base| base.limits).unwrap_or_default())?,
            meter: METER.into(),
        };

        let mut entrants = Vec::new();
        for (name, (program, bot)) in unique_names(&sources)?.into_iter().zip(loaded) {
            let contestant = Contestant { name, sha256: program.digest(), limits: settings.limits };
            entrants.push(Entrant {
                entry: Entry { bot: contestant, salt: String::new(), arrival: None },
                program,
                bot,
            });
        }
        let given: Vec<String> = entrants.iter().map(|entrant| entrant.entry.bot.name.clone()).collect();
        if let Some(Field { league, programs, bots, .. }) = stored {
            for ((entry, program), bot) in league.entries().iter().zip(programs).zip(bots) {
                // Naming a stored bot again changes nothing, and naming another bot so is refused by the folder.
                match entrants.iter_mut().find(|entrant| entrant.entry.bot.name == entry.bot.name) {
                    Some(again) if again.entry.bot.sha256 == entry.bot.sha256 => again.entry = entry.clone(),
                    Some(_) => {}
                    None => entrants.push(Entrant { entry: entry.clone(), program: program.clone(), bot: bot.clone() }),
                }
            }
        }
        entrants.sort_by(|a, b| a.entry.bot.name.cmp(&b.entry.bot.name));
        self.personalise(&mut entrants)?;

        let (entries, (programs, bots)) = entrants.into_iter().map(|one| (one.entry, (one.program, one.bot))).unzip();
        let removed = stored.map(|stored| stored.league.removed().to_vec()).unwrap_or_default();
        if let Some(removed) = removed.iter().find(|removed| given.contains(&removed.name)) {
            bail!("{} was removed from this league; give that bot another name with NAME=BOT", removed.name);
        }
        let league = League::new(settings, entries).with_removed(removed);
        let order = given.iter().filter_map(|name| league.position(name)).collect();
        Ok((Field { sandbox, referee, league, programs, bots }, order))
    }

    fn sources(&self) -> Result<Vec<BotSource>> {
        self.bots.iter().map(|bot| bot.locate(BotSource::typed(bot))).collect()
    }

    fn limits_from(&self, mut limits: Limits) -> Result<Limits> {
        for typed in &self.limits {
            typed.locate(limits.set(typed.value.0, typed.value.1).map_err(Error::msg))?;
        }
        Ok(limits)
    }

    /// Gives bots their own limits and salts.
    fn personalise(&self, entrants: &mut [Entrant]) -> Result<()> {
        for typed in &self.own_limits {
            let (name, limit, amount) = &typed.value;
            let entry = typed.locate(entry_named(entrants, name))?;
            typed.locate(entry.bot.limits.set(*limit, *amount).map_err(Error::msg))?;
        }
        for typed in &self.salts {
            typed.locate(entry_named(entrants, &typed.value.0))?.salt.clone_from(&typed.value.1);
        }
        Ok(())
    }
}

/// Loads the bots, and settles the game: the stated one, else that of the first bot that has only one.
fn load(sandbox: &Sandbox, sources: &[BotSource], stated: Option<GameKind>) -> Result<(GameKind, Vec<(Program, Bot)>)> {
    let load_some = |picked: &[&BotSource], game: GameKind| -> Result<Vec<(Program, Bot)>> {
        let labelled = picked.iter().map(|source| Ok((source.label(), source.program(game.name)?)));
        let labelled = labelled.collect::<Result<Vec<_>>>()?;
        let bots = field::load_all(sandbox, &labelled)?;
        Ok(labelled.into_iter().map(|(_, program)| program).zip(bots).collect())
    };
    // A name that both games have among their house bots must wait for the others.
    let waits = |source: &BotSource| matches!(&source.place, Place::House(bots) if bots.len() > 1);
    let (later, first): (Vec<_>, Vec<_>) = sources.iter().partition(|source| waits(source));
    let first = load_some(&first, stated.unwrap_or(GAMES[0]))?;
    let told =
        first.iter().find(|(_, bot)| bot.games().len() == 1).map(|(_, bot)| GameKind::find(GAMES, &bot.games()[0]));
    let game = stated.or(told.transpose()?).unwrap_or(GAMES[0]);

    let mut parts = [first.into_iter(), load_some(&later, game)?.into_iter()];
    let loaded: Vec<_> = sources.iter().filter_map(|source| parts[usize::from(waits(source))].next()).collect();
    for (source, (_, bot)) in sources.iter().zip(&loaded) {
        bot.check_game(game.name).with_context(|| source.label())?;
    }
    Ok((game, loaded))
}

/// A repeated name gets a suffix, but never one that another bot has as its own name.
fn unique_names(sources: &[BotSource]) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for source in sources {
        let is_anothers = |name: &str| name != source.name && sources.iter().any(|other| other.name == name);
        let name = unique_name(&source.name, |name| names.iter().any(|taken| taken == name) || is_anothers(name));
        check_name(&name).map_err(Error::msg).with_context(|| source.label())?;
        names.push(name);
    }
    Ok(names)
}

/// By its exact name, else by the only one that differs just in letter case.
fn entry_named<'a>(entrants: &'a mut [Entrant], name: &str) -> Result<&'a mut Entry> {
    let names: Vec<&str> = entrants.iter().map(|entrant| entrant.entry.bot.name.as_str()).collect();
    let alike: Vec<usize> = (0..names.len()).filter(|&at| names[at].to_lowercase() == name.to_lowercase()).collect();
    let position =
        names.iter().position(|own| *own == name).or_else(|| alike.first().copied().filter(|_| alike.len() == 1));
    let position = position.ok_or_else(|| Error::msg(text::unknown("bot", name, &names)))?;
    Ok(&mut entrants[position].entry)
}
