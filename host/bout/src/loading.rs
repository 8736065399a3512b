//! From a plan to a field: finding and loading the bots, and settling the game, the rules and the limits.

use bout_core::{Contestant, GameKind, Limits, Program, ProgramKind, Referee, text};
use bout_games::GAMES;
use bout_league::{Entry, League, Settings, check_name, unique_name};
use bout_sandbox::{Bot, METER};
use rayon::prelude::*;

use crate::{
    bot_source::{BotSource, Origin},
    error::{Error, Result, bail},
    field::{self, Field},
    host::Host,
    house,
    plan::{Plan, parse::check_per_pair},
    stored::StoredLeague,
};

const DEFAULT_SEED: &str = "0";
const DEFAULT_PER_PAIR: u32 = 200;

/// A bot on its way into a league.
struct Entrant {
    entry: Entry,
    program: Program,
    bot: Bot,
}

impl Host {
    /// Finds, builds, admits and compiles the plan's bots, and checks its rules and limits.
    ///
    /// A bot that is not admitted gives an error of the kind [`ErrorKind::Refused`](crate::ErrorKind::Refused).
    pub fn load(&self, plan: &Plan) -> Result<Field> {
        self.load_on_top_of(plan, self.load_base(plan)?.as_ref())
    }

    /// The bots of the stored league that a plan is based on, if there is one.
    pub(crate) fn load_base(&self, plan: &Plan) -> Result<Option<Field>> {
        plan.base.as_ref().map(|folder| StoredLeague::open(folder)?.field(self)).transpose()
    }

    /// Adds the plan's bots to `stored`, which also gives every setting that the plan does not.
    pub(crate) fn load_on_top_of(&self, plan: &Plan, stored: Option<&Field>) -> Result<Field> {
        let base = stored.map(|stored| &stored.league.settings);
        let named = plan.game.as_ref().map(|game| game.locate(GameKind::find(GAMES, &game.value)));
        let stated = named.or_else(|| base.map(|base| Ok(GameKind::find(GAMES, &base.game)?))).transpose()?;
        let mut sources = sources(plan)?;
        if sources.is_empty() && stored.is_none() {
            let names = house::default_field(stated.unwrap_or(GAMES[0]).name);
            sources.extend(names.iter().map(|name| BotSource::new(name, Origin::House(house::named(name)))));
        }
        let (game, loaded) = load(self, &sources, stated)?;

        let mut draft = game.default_rules();
        if let Some(stored) = stored.filter(|stored| stored.referee.game() == game.name) {
            for (key, value) in stored.referee.figures() {
                draft.set(key, &value.to_string())?;
            }
        }
        let referee = plan.referee(game, draft)?;
        let per_pair = plan.per_pair.map(|per_pair| check_per_pair(per_pair.into())).transpose()?;
        let settings = Settings {
            game: game.name.into(),
            rules: referee.rules().clone(),
            seed: plan.seed.as_deref().or(base.map(|base| base.seed.as_str())).unwrap_or(DEFAULT_SEED).into(),
            per_pair: per_pair.or(base.map(|base| base.per_pair)).unwrap_or(DEFAULT_PER_PAIR),
            limits: limits(plan, base.map(|base| base.limits).unwrap_or_default())?,
            meter: METER.into(),
        };

        let given = unique_names(&sources)?;
        let mut entrants = Vec::new();
        for (name, (program, bot)) in given.iter().zip(loaded) {
            let contestant = Contestant { name: name.clone(), sha256: program.digest(), limits: settings.limits };
            let entry = Entry { bot: contestant, salt: String::new(), arrival: None };
            entrants.push(Entrant { entry, program, bot });
        }
        if let Some(stored) = stored {
            add_stored(&mut entrants, stored);
        }
        entrants.sort_by(|a, b| a.entry.bot.name.cmp(&b.entry.bot.name));
        apply_own_limits_and_salts(plan, &mut entrants)?;

        self.warn_of_broken_scripts(&*referee, entrants.iter().filter(|it| given.contains(&it.entry.bot.name)))?;

        let (entries, (programs, bots)): (_, (Vec<_>, _)) =
            entrants.into_iter().map(|one| (one.entry, (one.program, one.bot))).unzip();
        let removed = stored.map(|stored| stored.league.removed().to_vec()).unwrap_or_default();
        if let Some(removed) = removed.iter().find(|removed| given.contains(&removed.name)) {
            bail!("{} was removed from this league; give that bot another name with NAME=BOT", removed.name);
        }
        let league = League::new(settings, entries).with_removed(removed);
        let league = league.with_runtimes(|entry, _| programs[entry].runtime());
        let given = given.iter().filter_map(|name| league.position(name)).collect();
        Ok(Field { host: self.clone(), sandbox: self.sandbox()?.clone(), referee, league, programs, bots, given })
    }

    fn warn_of_broken_scripts<'a>(
        &self,
        referee: &dyn Referee,
        entrants: impl Iterator<Item = &'a Entrant>,
    ) -> Result<()> {
        let sandbox = self.sandbox()?;
        let scripts: Vec<_> = entrants.filter(|entrant| entrant.program.kind == ProgramKind::Script).collect();
        let warning = |Entrant { entry, bot, .. }: &Entrant| {
            Some(format!("{}: {}", entry.bot.name, sandbox.script_warning(referee, bot, entry.bot.limits)?))
        };
        let warnings: Vec<_> = sandbox.threads().install(|| scripts.into_par_iter().filter_map(warning).collect());
        for warning in warnings {
            self.observer().warning(&warning);
        }
        Ok(())
    }
}

/// The plan's bots, in the order in which they were added.
pub(crate) fn sources(plan: &Plan) -> Result<Vec<BotSource>> {
    plan.bots.iter().map(BotSource::planned).collect()
}

fn limits(plan: &Plan, mut limits: Limits) -> Result<Limits> {
    for setting in &plan.limits {
        let (limit, amount) = setting.value;
        setting.locate(limits.set(limit, amount).map_err(Error::input))?;
    }
    Ok(limits)
}

fn add_stored(entrants: &mut Vec<Entrant>, Field { league, programs, bots, .. }: &Field) {
    for ((entry, program), bot) in league.entries().iter().zip(programs).zip(bots) {
        let stored = Entrant { entry: entry.clone(), program: program.clone(), bot: bot.clone() };
        // Naming a stored bot again changes nothing. Another bot under its name is refused when the folder is written.
        match entrants.iter_mut().find(|entrant| entrant.entry.bot.name == entry.bot.name) {
            Some(again) if again.entry.bot.sha256 == entry.bot.sha256 => *again = stored,
            Some(_) => {}
            None => entrants.push(stored),
        }
    }
}

fn apply_own_limits_and_salts(plan: &Plan, entrants: &mut [Entrant]) -> Result<()> {
    for setting in &plan.own_limits {
        let (name, limit, amount) = &setting.value;
        let entry = setting.locate(entry_named(entrants, name))?;
        setting.locate(entry.bot.limits.set(*limit, *amount).map_err(Error::input))?;
    }
    for setting in &plan.salts {
        let (name, salt) = &setting.value;
        setting.locate(entry_named(entrants, name))?.salt.clone_from(salt);
    }
    Ok(())
}

/// Loads the bots, and settles the game: the stated one, else that of the first bot that has only one.
fn load(host: &Host, sources: &[BotSource], stated: Option<GameKind>) -> Result<(GameKind, Vec<(Program, Bot)>)> {
    let load_some = |picked: &[&BotSource], game: GameKind| -> Result<Vec<(Program, Bot)>> {
        let labelled = picked.iter().map(|source| Ok((source.label(), source.program(host, game.name)?)));
        let labelled = labelled.collect::<Result<Vec<_>>>()?;
        // A module script fits any game, unless its folder names one.
        let narrow = |(bot, source): (Bot, &&BotSource)| match source.manifest().filter(|_| bot.games().len() > 1) {
            Some(manifest) => bot.only_for(&manifest.game),
            None => bot,
        };
        let bots = field::load_all(host, &labelled)?.into_iter().zip(picked).map(narrow);
        Ok(labelled.into_iter().map(|(_, program)| program).zip(bots).collect())
    };
    // A name that both games have among their house bots must wait for the others.
    let waits = |source: &BotSource| matches!(&source.origin, Origin::House(bots) if bots.len() > 1);
    let (later, first): (Vec<_>, Vec<_>) = sources.iter().partition(|source| waits(source));
    let first = load_some(&first, stated.unwrap_or(GAMES[0]))?;
    let implied =
        first.iter().find(|(_, bot)| bot.games().len() == 1).map(|(_, bot)| GameKind::find(GAMES, &bot.games()[0]));
    let settled = stated.or(implied.transpose()?);
    let game = settled.unwrap_or(GAMES[0]);
    if settled.is_none() && first.iter().any(|(program, _)| program.runtime().is_some()) {
        host.observer().note(&format!("A lone script fits any game. Playing {}; --game chooses another.", game.name));
    }

    let mut parts = [first.into_iter(), load_some(&later, game)?.into_iter()];
    let loaded: Vec<_> = sources.iter().filter_map(|source| parts[usize::from(waits(source))].next()).collect();
    for (source, (_, bot)) in sources.iter().zip(&loaded) {
        bot.check_game(game.name).map_err(|refusal| Error::from(refusal).about(source.label()))?;
    }
    Ok((game, loaded))
}

/// A repeated name gets a suffix, but never one that another bot has as its own name.
fn unique_names(sources: &[BotSource]) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for source in sources {
        let is_anothers = |name: &str| name != source.name && sources.iter().any(|other| other.name == name);
        let name = unique_name(&source.name, |name| names.iter().any(|taken| taken == name) || is_anothers(name));
        check_name(&name).map_err(|problem| Error::input(problem).about(source.label()))?;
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
    let position = position.ok_or_else(|| Error::input(text::unknown("bot", name, &names)))?;
    Ok(&mut entrants[position].entry)
}
