//! What each language pays for one and the same strategy, and the limits that would even that out.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use bout_builder::Manifest;
use bout_core::{Contestant, Digest, Fuel, HostFailure, Limit, Limits, Program, ProgramKind, text};
use bout_league::{
    Entry, League, Settings,
    tuning::{Budget, Point, rung_at_least},
};
use bout_runner::{Engine, play_in_order};
use serde::Serialize;

use super::{
    BotFigures,
    advice::{self, HEADROOM},
    sweep::Sweep,
    toml_line,
};
use crate::{
    field::Field,
    house::{self, HOUSE_BOTS},
    setup::{Place, Rematch},
};

const SCRIPT_LANGUAGE: &str = "js";

/// For each game, the house bot that has a twin `NAME-…` in each compiled language, and its twin as a script.
const STRATEGIES: [(&str, &str, &str); 2] = [
    ("arena", "trapper", include_str!("../../../../bots/scripts/trapper.js")),
    ("baseball", "filter-low", include_str!("../../../../bots/scripts/filter-low.js")),
];

/// Each twin meets this many house bots, in this many matches each.
const FOES: usize = 3;
const PER_FOE: u32 = 6;

/// The languages of a league's bots.
pub struct Languages {
    /// None where it is not known. What a component says of itself is not asked, since it could say anything.
    pub by_entry: Vec<Option<String>>,
    /// Compare them all, and not only those of the league.
    pub all: bool,
}

#[derive(Serialize)]
pub(super) struct Fairness {
    pub strategy: &'static str,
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
    /// Its fuel over the cheapest's.
    pub factor: f64,
    /// Whether its matches have the cheapest's hashes.
    pub same_play: bool,
    #[serde(skip)]
    total: Fuel,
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

impl Languages {
    /// `told` holds names and their languages.
    pub fn of(Rematch { field, plan, .. }: &Rematch, told: &[(String, String)], all: bool) -> Result<Self> {
        let names = || field.league.entries().iter().map(|entry| &entry.bot.name);
        let of_program = |program: &Program| match program.kind {
            ProgramKind::Script => Some(SCRIPT_LANGUAGE.into()),
            ProgramKind::Component => house::with_bytes(program.bytes()).map(|bot| bot.says("language")),
        };
        let mut by_entry: Vec<_> = field.programs.iter().map(of_program).collect();
        for (name, place) in plan.named_places()? {
            if let (Some(entry), Place::Folder(folder)) = (field.league.position(&name), place) {
                let stated = Manifest::read(&folder).ok().map(|manifest| text::key(&manifest.language));
                by_entry[entry] = by_entry[entry].take().or(stated);
            }
        }
        let known: Vec<String> = twins(field.referee.game()).1.into_iter().map(|(language, _)| language).collect();
        for (name, language) in told {
            let entry = field.league.position(name).with_context(|| text::unknown("bot", name, names()))?;
            if !known.contains(&text::key(language)) {
                bail!(text::unknown("language", language, &known));
            }
            by_entry[entry] = Some(text::key(language));
        }
        Ok(Self { by_entry, all })
    }
}

impl Fairness {
    /// None for a league of one language, unless all were asked for.
    pub fn new(sweep: &Sweep<'_>, bots: &[BotFigures], of: &Languages, recommended: Budget) -> Result<Option<Self>> {
        let (strategy, mut twins) = twins(sweep.field.referee.game());
        twins.retain(|(language, _)| of.all || of.by_entry.iter().flatten().any(|used| used == language));
        if twins.len() < 2 {
            return Ok(None);
        }
        let tried = twins.into_iter().map(|(language, program)| try_twin(sweep.field, language, program));
        let mut tried = tried.collect::<Result<Vec<_>>>()?;
        tried.sort_by_key(|(factor, _)| factor.total);
        let (least, play) = (tried[0].0.total.max(1), tried[0].1.clone());
        let compared = tried.into_iter().map(|(twin, hashes)| Factor {
            factor: (twin.total as f64 / least as f64 * 100.0).round() / 100.0,
            same_play: hashes == play,
            ..twin
        });
        let languages: Vec<_> = compared.collect();
        let evened = Evened::new(sweep, bots, &languages, recommended)?;
        Ok(Some(Self { strategy, languages, evened }))
    }
}

impl Evened {
    /// Gives each bot the same fuel in its own language's units: enough for the one that needs the most of those.
    fn new(sweep: &Sweep<'_>, bots: &[BotFigures], factors: &[Factor], rest: Budget) -> Result<Option<Self>> {
        let scale = &sweep.scale;
        let factor = |entry: usize| factors.iter().find(|twin| Some(&twin.language) == bots[entry].language.as_ref());
        let evened = (0..bots.len()).filter(|&entry| !scale.is_own(entry, Limit::Fuel));
        let evened: Vec<_> = evened.filter_map(|entry| Some((entry, factor(entry)?))).collect();
        if evened.iter().map(|(_, twin)| &twin.language).collect::<BTreeSet<_>>().len() < 2 {
            return Ok(None);
        }
        let in_units = evened.iter().map(|&(entry, twin)| {
            let steady = advice::wants(sweep, bots, entry).filter(|_| bots[entry].needs.is_some());
            (steady.map_or(rest.fuel, |fuel| fuel.saturating_mul(HEADROOM)) as f64 / twin.factor).ceil() as Fuel
        });
        let unit = rung_at_least(in_units.max().unwrap_or(0));

        let mut budgets = vec![rest; bots.len()];
        let (mut limits, mut toml) = (Vec::new(), Vec::new());
        for (entry, twin) in evened {
            let fuel = two_digits((unit as f64 * twin.factor).round() as Fuel);
            budgets[entry] = Budget { start_fuel: rest.start_fuel, ..scale.budget(fuel) };
            let (name, Limits { fuel, bank, .. }) = (bots[entry].name.clone(), scale.limits(entry, budgets[entry]));
            toml.push(format!("{} = {{ {}, {} }}", toml_key(&name), toml_line("fuel", fuel), toml_line("bank", bank)));
            limits.push(OwnLimits { name, fuel, bank });
        }
        let results = sweep.results(scale.league_at(|entry| budgets[entry]), rest)?;
        Ok(Some(Self { limits, toml: format!("[limit]\n{}", toml.join("\n")), results }))
    }
}

/// The strategy's name, and its program in each language.
fn twins(game: &str) -> (&'static str, Vec<(String, Program)>) {
    let Some(&(_, strategy, script)) = STRATEGIES.iter().find(|(own, ..)| *own == game) else {
        return ("", Vec::new());
    };
    let is_twin = |name: &str| name.strip_prefix(strategy).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
    let compiled = HOUSE_BOTS.iter().filter(|bot| bot.game == game && is_twin(bot.name));
    let script = (SCRIPT_LANGUAGE.into(), Program::new(ProgramKind::Script, script.as_bytes()));
    (strategy, compiled.map(|bot| (bot.says("language"), bot.program())).chain([script]).collect())
}

/// Every twin plays under one name, and so meets the same boards. Also gives the matches' hashes.
fn try_twin(field: &Field, language: String, program: Program) -> Result<(Factor, Vec<Digest>)> {
    let game = field.referee.game();
    let foes = house::default_field(game).iter().take(FOES).flat_map(|name| house::named(name));
    let programs: Vec<_> =
        [program].into_iter().chain(foes.filter(|foe| foe.game == game).map(|foe| foe.program())).collect();
    let limits = Limits { fuel: 1_000_000_000, start_fuel: 1_000_000_000, ..Limits::default() };
    let entries = programs.iter().enumerate().map(|(position, program)| Entry {
        bot: Contestant { name: position.to_string(), sha256: program.digest(), limits },
        salt: String::new(),
        arrival: None,
    });
    let league =
        League::new(Settings { per_pair: PER_FOE, limits, ..field.league.settings.clone() }, entries.collect());
    let trial = Field::load(field.sandbox.clone(), field.referee.clone(), league, programs)?;

    let mut twin = Factor { language, fuel: 0, max: 0, start: 0, factor: 1.0, same_play: true, total: 0 };
    let (schedule, mut hashes, mut calls) = (trial.league.schedule(), Vec::new(), 0);
    let own = schedule.slots().filter(|slot| slot.pairing[0] == 0);
    let play = |slot| Ok((slot, trial.play(slot)?));
    play_in_order(trial.threads(), own, play, |(slot, record)| {
        let seat = usize::from(slot.is_second_leg());
        for step in &record.steps {
            (twin.total, twin.max) = (twin.total + step[seat].fuel, twin.max.max(step[seat].fuel));
        }
        twin.start = twin.start.max(record.starts[seat][0]);
        calls += record.steps.len() as u64;
        hashes.push(record.hash);
        Ok::<_, HostFailure>(())
    })?;
    twin.fuel = twin.total / calls.max(1);
    Ok((twin, hashes))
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
