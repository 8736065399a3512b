//! From a plan to a field: finding and loading the bots, and settling the game, the rules and the limits.

use std::collections::{BTreeMap, BTreeSet};

use bout_core::{Contestant, Limits, Params, Program, ProgramKind, Rulebook, text};
use bout_league::{Entry, Layout, League, Settings, check_name, unique_name};
use bout_sandbox::{Bot, METER, RANDOM_BOT};
use rayon::prelude::*;

use crate::{
    bot_source::{BotSource, Origin},
    error::{Context, Error, ErrorKind, Result, bail, ensure},
    field::{self, Field},
    game::Game,
    host::Host,
    params,
    plan::{Defaults, Plan, PlannedGame, parse::check_per_pair},
    stored::StoredLeague,
};

const DEFAULT_SEED: &str = "0";
const DEFAULT_PER_PAIR: u32 = 200;

/// A bot on its way into a league.
struct Entrant {
    entry: Entry,
    program: Program,
    bot: Bot,
    params: Params,
    /// How a command line names it.
    argument: String,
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
        plan.doubts.iter().for_each(|doubt| self.observer().warning(doubt));
        let of_stored = stored.map(|Field { game, league, .. }| Defaults {
            game: game.clone(),
            settings: league.settings.clone(),
            layout: *league.layout(),
        });
        let base = of_stored.as_ref().or(plan.defaults.as_ref());
        let stated = self.planned_game(plan)?.or_else(|| base.map(|base| base.game.clone()));
        let mut sources = sources(plan, &stated.clone().unwrap_or_else(Game::usual))?;
        if sources.is_empty() && stored.is_none() && !plan.has_no_default_bots {
            sources = self.default_field(&stated.clone().unwrap_or_else(Game::usual))?;
        }
        let (game, loaded) = load(self, &sources, stated)?;

        let seed = plan.seed.as_deref().or(stored.map(|stored| stored.league.settings.seed.as_str()));
        let (settings, layout) = settle(plan, &game, base, seed.unwrap_or(DEFAULT_SEED))?;
        let rulebook = self.accepted_rulebook(&game, &settings.rules, layout.seats)?;
        if loaded.iter().any(|(program, _)| program.bytes() == RANDOM_BOT) {
            ensure!(
                self.legal_command(&game, &settings.rules, layout.seats)?.is_some(),
                "{} has no house bot random, since its referee has no `legal`; choose another bot",
                game.name()
            );
        }

        let given = unique_names(&sources)?;
        let mut entrants = Vec::new();
        for ((name, source), (program, bot)) in given.iter().zip(&sources).zip(loaded) {
            bot.check_rulebook(&*rulebook).map_err(|refusal| Error::from(refusal).about(source.label()))?;
            let contestant = Contestant { name: name.clone(), sha256: program.digest(), limits: settings.limits };
            let entry = Entry { bot: contestant, salt: String::new(), arrival: None };
            entrants.push(Entrant { entry, program, bot, params: Params::default(), argument: source.argument() });
        }
        if let Some(stored) = stored {
            add_stored(&mut entrants, stored);
        }
        entrants.sort_by(|a, b| a.entry.bot.name.cmp(&b.entry.bot.name));
        apply_own_limits_and_salts(plan, &mut entrants)?;
        self.apply_params(plan, &mut entrants)?;

        let is_given: BTreeSet<_> = given.iter().collect();
        self.warn_of_broken_scripts(&*rulebook, entrants.iter().filter(|it| is_given.contains(&it.entry.bot.name)))?;

        let (entries, programs, bots, params, arguments): (_, Vec<_>, _, Vec<_>, _) =
            entrants.into_iter().map(|one| (one.entry, one.program, one.bot, one.params, one.argument)).collect();
        let removed = stored.map(|stored| stored.league.removed().to_vec()).unwrap_or_default();
        if let Some(removed) = removed.iter().find(|removed| is_given.contains(&removed.name)) {
            bail!("{} was removed from this league; give that bot another name with NAME=BOT", removed.name);
        }
        let league = League::new(settings, entries).with_layout(layout).with_removed(removed);
        let league = league.with_runtimes(|entry, _| programs[entry].runtime());
        let league = league.with_params(|entry, _| Some(params[entry].clone()));
        let given = given.iter().filter_map(|name| league.position(name)).collect();
        let sandbox = self.sandbox()?.clone();
        Ok(Field { host: self.clone(), sandbox, game, rulebook, league, programs, bots, arguments, given })
    }

    fn apply_params(&self, plan: &Plan, entrants: &mut [Entrant]) -> Result<()> {
        let mut given = BTreeSet::new();
        for setting in &plan.params {
            let (written, value) = &setting.value;
            let names: Vec<&str> = entrants.iter().map(|entrant| entrant.entry.bot.name.as_str()).collect();
            let (position, key) =
                setting.locate(params::split(written, &names).context(format!("the parameter {written}")))?;
            setting.locate(entrants[position].params.set(key, value).map_err(Error::input))?;
            given.insert(position);
        }
        for position in given {
            let Entrant { entry, program, bot, params, .. } = &mut entrants[position];
            *bot = params::warning_of_unread(self, &entry.bot.name, params, program, bot.clone());
        }
        Ok(())
    }

    pub(crate) fn planned_game(&self, plan: &Plan) -> Result<Option<Game>> {
        let Some(planned) = &plan.game else { return Ok(None) };
        match &planned.value {
            PlannedGame::Written(game) => planned.locate(self.game_at(game, &planned.path(game))).map(Some),
            PlannedGame::Loaded(game) => Ok(Some(game.clone())),
        }
    }

    fn warn_of_broken_scripts<'a>(
        &self,
        rulebook: &dyn Rulebook,
        entrants: impl Iterator<Item = &'a Entrant>,
    ) -> Result<()> {
        let sandbox = self.sandbox()?;
        let scripts: Vec<_> = entrants.filter(|entrant| entrant.program.kind == ProgramKind::Script).collect();
        let warning = |Entrant { entry, bot, params, .. }: &Entrant| {
            Some(format!("{}: {}", entry.bot.name, sandbox.script_warning(rulebook, bot, entry.bot.limits, params)?))
        };
        let warnings: Vec<_> = sandbox.threads().install(|| scripts.into_par_iter().filter_map(warning).collect());
        for warning in warnings {
            self.observer().warning(&warning);
        }
        Ok(())
    }
}

/// The plan's bots, in the order in which they were added.
pub(crate) fn sources(plan: &Plan, game: &Game) -> Result<Vec<BotSource>> {
    plan.bots.iter().map(|bot| BotSource::planned(bot, Some(game))).collect()
}

/// What the plan says, else what `base` says as far as that suits this game, else the game's defaults.
fn settle(plan: &Plan, game: &Game, base: Option<&Defaults>, seed: &str) -> Result<(Settings, Layout)> {
    let same_game = base.filter(|base| base.game.is_same(game));
    let preferred = plan.preferred_seats.filter(|seats| game.seats().contains(seats));
    let layout = match &plan.seats {
        Some(seats) => seats.locate(game.layout(seats.value))?,
        None => game.layout(preferred.or(same_game.map(|base| base.layout.seats)).unwrap_or(game.seats()[0]))?,
    };
    let layout = Layout {
        pairings: plan.pairings.or(base.map(|base| base.layout.pairings)).flatten(),
        finals: plan.finals.or(base.map(|base| base.layout.finals)).flatten(),
        ..layout
    };
    layout.check().map_err(Error::input)?;

    let draft = same_game.map_or_else(|| Ok(game.default_rules()), |base| game.draft(&base.settings.rules))?;
    let per_pair = plan.per_pair.map(|per_pair| check_per_pair(per_pair.into())).transpose()?;
    let per_pair = per_pair.or(base.map(|base| base.settings.per_pair));
    // A custom game brings its own limits.
    let same_limits = same_game.or(base.filter(|base| !base.game.is_custom() && !game.is_custom()));
    let settings = Settings {
        game: game.name().into(),
        rules: plan.rules_for(game, draft)?,
        seed: seed.into(),
        per_pair: per_pair.unwrap_or(DEFAULT_PER_PAIR.next_multiple_of(layout.seats as u32)),
        limits: limits(plan, same_limits.map_or(game.limits(), |base| base.settings.limits))?,
        meter: METER.into(),
    };
    Ok((settings, layout))
}

fn limits(plan: &Plan, mut limits: Limits) -> Result<Limits> {
    for setting in &plan.limits {
        let (limit, amount) = setting.value;
        setting.locate(limits.set(limit, amount).map_err(Error::input))?;
    }
    Ok(limits)
}

fn add_stored(entrants: &mut Vec<Entrant>, stored: &Field) {
    let given: BTreeMap<String, usize> = entrants.iter().map(|it| it.entry.bot.name.clone()).zip(0..).collect();
    for (position, entry) in stored.league.entries().iter().enumerate() {
        let stored = Entrant {
            entry: entry.clone(),
            program: stored.programs[position].clone(),
            bot: stored.bots[position].clone(),
            params: stored.league.params(position).cloned().unwrap_or_default(),
            argument: stored.arguments[position].clone(),
        };
        // Naming a stored bot again changes nothing. Another bot under its name is refused when the folder is written.
        match given.get(&entry.bot.name).map(|&position| &mut entrants[position]) {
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
fn load(host: &Host, sources: &[BotSource], stated: Option<Game>) -> Result<(Game, Vec<(Program, Bot)>)> {
    let load_some = |picked: &[&BotSource], game: &Game| -> Result<Vec<(Program, Bot)>> {
        let labelled = picked.iter().map(|source| {
            check_folder(source, game, stated.is_some()).context(source.label())?;
            Ok((source.label(), game.adopt(source.program(host, game.name())?)))
        });
        let labelled = labelled.collect::<Result<Vec<_>>>()?;
        // A module script fits any game, unless its folder names one.
        let narrow = |(bot, source): (Bot, &&BotSource)| match source.manifest().filter(|_| bot.games().len() > 1) {
            Some(manifest) if !game.is_custom() => bot.only_for(&manifest.game),
            _ => bot,
        };
        let bots = field::load_all(host, &labelled)?.into_iter().zip(picked).map(narrow);
        Ok(labelled.into_iter().map(|(_, program)| program).zip(bots).collect())
    };
    // A name that both games have among their house bots must wait for the others.
    let waits = |source: &BotSource| matches!(&source.origin, Origin::House(bots) if bots.len() > 1);
    let (later, early): (Vec<_>, Vec<_>) = sources.iter().partition(|source| waits(source));
    let first = load_some(&early, &stated.clone().unwrap_or_else(Game::usual))?;
    let settled = match (&stated, first.iter().zip(early).find(|((_, bot), _)| bot.games().len() == 1)) {
        (None, Some(((_, bot), source))) => {
            let game = &bot.games()[0];
            Some(Game::built_in(game).map_err(|_| needs_its_game(game).about(source.label()))?)
        }
        _ => stated.clone(),
    };
    if settled.is_none() && first.iter().any(|(program, _)| program.runtime().is_some()) {
        let note = format!("A lone script fits any game. Playing {}; --game chooses another.", Game::usual().name());
        host.observer().note(&note);
    }
    let game = settled.unwrap_or_else(Game::usual);
    let mut parts = [first.into_iter(), load_some(&later, &game)?.into_iter()];
    Ok((game, sources.iter().filter_map(|source| parts[usize::from(waits(source))].next()).collect()))
}

/// A script fits any game, so only its folder can say that it is for another.
fn check_folder(source: &BotSource, game: &Game, is_stated: bool) -> Result<()> {
    let Some(manifest) = source.manifest() else { return Ok(()) };
    let is_other = !manifest.game.eq_ignore_ascii_case(game.name());
    match source.is_for_custom_game() {
        true if !is_stated => Err(needs_its_game(&manifest.game)),
        is_custom if is_other && (is_custom || game.is_custom()) => Err(Error::new(
            ErrorKind::Refused,
            format!("it is a bot for {}, but the game here is {}; choose bots of one game", manifest.game, game.name()),
        )),
        _ => Ok(()),
    }
}

fn needs_its_game(game: &str) -> Error {
    let cause =
        format!("it is not a bot for a built-in game, but for {game}; give that game's folder or file with --game");
    Error::new(ErrorKind::Refused, cause)
}

/// A repeated name gets a suffix, but never one that another bot has as its own name.
fn unique_names(sources: &[BotSource]) -> Result<Vec<String>> {
    let own: BTreeSet<&str> = sources.iter().map(|source| source.name.as_str()).collect();
    let mut taken = BTreeSet::new();
    let names = sources.iter().map(|source| {
        let name =
            unique_name(&source.name, |name| taken.contains(name) || (name != source.name && own.contains(name)));
        check_name(&name).map_err(|problem| Error::input(problem).about(source.label()))?;
        taken.insert(name.clone());
        Ok(name)
    });
    names.collect()
}

fn entry_named<'a>(entrants: &'a mut [Entrant], name: &str) -> Result<&'a mut Entry> {
    let names: Vec<&str> = entrants.iter().map(|entrant| entrant.entry.bot.name.as_str()).collect();
    Ok(&mut entrants[position_named(&names, name)?].entry)
}

/// By its exact name, else by the only one that differs just in letter case.
pub(crate) fn position_named(names: &[&str], name: &str) -> Result<usize> {
    let alike: Vec<usize> = (0..names.len()).filter(|&at| names[at].to_lowercase() == name.to_lowercase()).collect();
    let position =
        names.iter().position(|own| *own == name).or_else(|| alike.first().copied().filter(|_| alike.len() == 1));
    position.ok_or_else(|| Error::input(text::unknown("bot", name, names)))
}
