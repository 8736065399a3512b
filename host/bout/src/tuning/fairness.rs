//! How much fuel each language uses for the same strategy, and the limits that would make up for the difference.

use std::collections::BTreeSet;

use bout_core::{
    Contestant, Digest, Fuel, Limit, Limits, MatchFailure, MatchRecord, Program, ProgramKind, Runtime, ScriptLanguage,
    Usage, text,
};
use bout_league::{
    Entry, League, MatchSlot, Settings,
    tuning::{Budget, rung_at_least},
};
use bout_runner::{MatchPlayer, try_in_order};
use serde::Serialize;

use super::{
    BotNeeds, Point,
    advice::{self, HEADROOM},
    budgets::BudgetSearch,
    toml_line,
};
use crate::{
    error::{Result, ensure},
    field::Field,
    house::{self, BUILT_IN_BOTS},
    loading,
    plan::Plan,
};

const CLASSIC_SCRIPT: &str = "js";
const JAVASCRIPT_MODULE: &str = "js_module";
const PYTHON: &str = "python";

/// Languages that use the same fuel as another, because they have its compiler or its runtime.
const SAME_FUEL: [(&str, &str); 2] = [("cpp", "c"), ("typescript", JAVASCRIPT_MODULE)];

macro_rules! strategy {
    ($game:literal, $name:literal) => {
        (
            $game,
            $name,
            [
                include_str!(concat!("../../../../bots/scripts/", $name, ".js")),
                include_str!(concat!("../../../../bots/scripts/", $name, "-module.js")),
                include_str!(concat!("../../../../bots/scripts/", $name, ".py")),
            ],
        )
    };
}

/// For each game, the house bot that has a twin `NAME-…` in each compiled language, and its twins as scripts.
const STRATEGIES: [(&str, &str, [&str; 3]); 2] = [strategy!("arena", "trapper"), strategy!("baseball", "filter-low")];

/// A custom game has no twins, so it takes the factors of this game's.
const STAND_IN_GAME: &str = "arena";

/// Each twin plays this many matches against each sparring partner.
const PER_FOE: u32 = 6;

#[derive(Serialize)]
pub(super) struct Fairness {
    pub strategy: &'static str,
    /// The strategy's game, if that is not the league's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured_in: Option<&'static str>,
    /// The cheapest first.
    pub languages: Vec<Factor>,
    pub evened: Option<Evened>,
}

#[derive(Serialize)]
pub(super) struct Factor {
    pub language: String,
    /// The mean of its calls.
    pub fuel: Fuel,
    pub max: Fuel,
    pub start: Fuel,
    /// Its fuel divided by that of the cheapest language.
    pub factor: f64,
    /// Whether its matches have the cheapest's hashes.
    pub same_play: bool,
    #[serde(skip)]
    total: u128,
}

#[derive(Serialize)]
pub(super) struct Evened {
    pub limits: Vec<OwnLimits>,
    pub toml: String,
    /// The league with these limits, and the recommended ones for the other bots.
    pub results: Point,
}

#[derive(Serialize)]
pub(super) struct OwnLimits {
    pub name: String,
    pub fuel: Fuel,
    pub bank: Fuel,
}

/// By entry, each bot's language, where it is known. `stated` has names and their languages.
///
/// What a component says about itself is ignored, since it could say anything.
pub(super) fn languages(field: &Field, plan: &Plan, stated: &[(String, String)]) -> Result<Vec<Option<String>>> {
    let of_program = |program: &Program| match program.kind {
        ProgramKind::Script => Some(script_language(program).into()),
        ProgramKind::Component => house::with_bytes(program.bytes()).map(|bot| bot.language()),
    };
    let mut languages: Vec<_> = field.programs.iter().map(of_program).collect();
    for (&entry, source) in field.given.iter().zip(loading::sources(plan, &field.game)?) {
        let in_manifest = || source.manifest().map(|manifest| measured_as(&manifest.language));
        languages[entry] = languages[entry].take().or_else(in_manifest);
    }
    let known: Vec<String> = twins(game_of_twins(field)).1.into_iter().map(|(language, _)| language).collect();
    for (name, language) in stated {
        let entry = field.entry_named(name)?;
        ensure!(known.contains(&measured_as(language)), "{}", text::unknown("language", language, &known));
        languages[entry] = Some(measured_as(language));
    }
    Ok(languages)
}

fn script_language(script: &Program) -> &'static str {
    match script.runtime().map(|runtime| runtime.language) {
        None => CLASSIC_SCRIPT,
        Some(ScriptLanguage::Python) => PYTHON,
        Some(_) => JAVASCRIPT_MODULE,
    }
}

fn measured_as(language: &str) -> String {
    let key = text::key(language);
    SAME_FUEL.iter().find(|(own, _)| *own == key).map_or(key, |(_, other)| (*other).into())
}

impl Fairness {
    /// None for a league of one language, unless all were asked for.
    pub fn new(search: &BudgetSearch<'_>, bots: &[BotNeeds], all: bool, recommended: Budget) -> Result<Option<Self>> {
        let (strategy, mut twins) = twins(game_of_twins(search.field));
        twins.retain(|(language, _)| all || bots.iter().any(|bot| bot.language.as_ref() == Some(language)));
        if twins.len() < 2 {
            return Ok(None);
        }
        let measured_in = search.field.game.is_custom().then_some(STAND_IN_GAME);
        let stand_in = measured_in.map(|game| search.field.host.load(&Plan::new().game(game).bots([strategy; 2])));
        let stand_in = stand_in.transpose()?;
        let field = stand_in.as_ref().unwrap_or(search.field);
        let tried = twins.into_iter().map(|(language, program)| try_twin(field, language, program));
        let mut tried = tried.collect::<Result<Vec<_>>>()?;
        tried.sort_by_key(|(factor, _)| factor.total);
        let least = tried[0].0.total.max(1);
        let play = tried[0].1.clone();
        let compared = tried.into_iter().map(|(twin, hashes)| Factor {
            factor: (twin.total as f64 / least as f64 * 100.0).round() / 100.0,
            same_play: hashes == play,
            ..twin
        });
        let languages: Vec<_> = compared.collect();
        let unable = languages.iter().filter(|twin| twin.start > recommended.start_fuel);
        let unable: Vec<_> = unable.map(|twin| twin.language.as_str()).collect();
        if !unable.is_empty() {
            field.host.observer().warning(&format!(
                "the recommended start_fuel is for the bots that were measured, and is too low to start one in {}; \
                 to allow a language, add a bot in it",
                unable.join(", ")
            ));
        }
        let evened = Evened::new(search, bots, &languages, recommended)?;
        Ok(Some(Self { strategy, measured_in, languages, evened }))
    }
}

impl Evened {
    /// Gives each bot the same fuel in its own language's units: enough for the one that needs the most of those.
    fn new(search: &BudgetSearch<'_>, bots: &[BotNeeds], factors: &[Factor], rest: Budget) -> Result<Option<Self>> {
        let scale = &search.scale;
        let factor = |entry: usize| factors.iter().find(|twin| Some(&twin.language) == bots[entry].language.as_ref());
        let evened = (0..bots.len()).filter(|&entry| !scale.is_own(entry, Limit::Fuel));
        let evened: Vec<_> = evened.filter_map(|entry| Some((entry, factor(entry)?))).collect();
        if evened.iter().map(|(_, twin)| &twin.language).collect::<BTreeSet<_>>().len() < 2 {
            return Ok(None);
        }
        let in_units = evened.iter().map(|&(entry, twin)| {
            let steady = advice::needed_fuel(search, bots, entry).filter(|_| bots[entry].needs.is_some());
            (steady.map_or(rest.fuel, |fuel| fuel.saturating_mul(HEADROOM)) as f64 / twin.factor).ceil() as Fuel
        });
        let unit = rung_at_least(in_units.max().unwrap_or(0));

        let mut budgets = vec![rest; bots.len()];
        let mut limits = Vec::new();
        let mut toml = Vec::new();
        for (entry, twin) in evened {
            let fuel = two_digits((unit as f64 * twin.factor).round() as Fuel);
            budgets[entry] = Budget { start_fuel: rest.start_fuel, ..scale.budget(fuel) };
            let name = bots[entry].name.clone();
            let Limits { fuel, bank, .. } = scale.limits(entry, budgets[entry]);
            toml.push(format!("{} = {{ {}, {} }}", toml_key(&name), toml_line("fuel", fuel), toml_line("bank", bank)));
            limits.push(OwnLimits { name, fuel, bank });
        }
        let results = search.results(scale.league_at(|entry| budgets[entry]), rest)?;
        Ok(Some(Self { limits, toml: format!("[limit]\n{}", toml.join("\n")), results }))
    }
}

fn game_of_twins(field: &Field) -> &str {
    if field.game.is_custom() { STAND_IN_GAME } else { field.rulebook.game() }
}

/// The strategy's name, and its program in each language.
fn twins(game: &str) -> (&'static str, Vec<(String, Program)>) {
    let Some(&(_, strategy, sources)) = STRATEGIES.iter().find(|(own, ..)| *own == game) else {
        return ("", Vec::new());
    };
    let is_twin = |name: &str| name.strip_prefix(strategy).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
    let compiled = BUILT_IN_BOTS.iter().filter(|bot| bot.game == game && is_twin(bot.name));
    let languages = [None, Some(ScriptLanguage::JavaScript), Some(ScriptLanguage::Python)];
    let scripts = sources.into_iter().zip(languages).map(|(source, language)| {
        let script = Program::new(ProgramKind::Script, source.as_bytes()).on_runtime(language.map(Runtime::latest));
        (script_language(&script).into(), script)
    });
    (strategy, compiled.map(|bot| (bot.language(), bot.program())).chain(scripts).collect())
}

/// Every twin plays under one name, and so meets the same boards. Also gives the matches' hashes.
fn try_twin(field: &Field, language: String, program: Program) -> Result<(Factor, Vec<Digest>)> {
    let foes = house::sparring_partners(field.rulebook.game()).map(|foe| foe.program());
    let programs: Vec<_> = [program].into_iter().chain(foes).collect();
    let limits = Limits { fuel: 1_000_000_000, start_fuel: 1_000_000_000, ..Limits::default() };
    let entries = programs.iter().enumerate().map(|(position, program)| Entry {
        bot: Contestant { name: position.to_string(), sha256: program.digest(), limits },
        salt: String::new(),
        arrival: None,
    });
    let league =
        League::new(Settings { per_pair: PER_FOE, limits, ..field.league.settings.clone() }, entries.collect());
    let trial = Field::load(&field.host, field.game.clone(), field.rulebook.clone(), league, programs)?;

    let timetable = trial.league.timetable();
    let mut usage = Usage::default();
    let mut hashes = Vec::new();
    field.host.task("Comparing languages", |progress| {
        let own = || timetable.slots().filter(|slot| slot.pairing[0] == 0);
        progress.begin(own().count() as u64);
        let play = |slot: MatchSlot| -> Result<(MatchSlot, MatchRecord), MatchFailure> {
            progress.may_continue()?;
            Ok((slot, trial.play(&slot)?))
        };
        try_in_order(trial.threads(), own(), play, |(slot, record)| {
            // The twin has the lower name of two, so its seat is the rotation.
            usage.add_seat(&record.seats[slot.rotation()], &limits);
            hashes.push(record.hash);
            progress.advance(1);
            Ok::<_, MatchFailure>(())
        })
    })?;
    let Usage { total, max, max_start: start, .. } = usage;
    Ok((Factor { language, fuel: usage.mean(), max, start, factor: 1.0, same_play: true, total }, hashes))
}

/// Rounded up.
fn two_digits(fuel: Fuel) -> Fuel {
    fuel.next_multiple_of(10u64.pow(fuel.checked_ilog10().unwrap_or(0).saturating_sub(1)))
}

/// A name holds no control character, so as a JSON string it is a TOML string too.
fn toml_key(name: &str) -> String {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_bare { name.into() } else { serde_json::Value::from(name).to_string() }
}
