//! Finds the bots that a verification needs, by their digests.

use bout_core::{Contestant, Digest, Equipment, MatchReplay, Program, ScriptLanguage};
use bout_sandbox::{METER, SCRIPT_RUNTIME};
use bout_store::Found;
use serde::Serialize;

use crate::{
    bot_source::BotSource,
    error::{Error, Result},
    game::Game,
    host::Host,
    house::BUILT_IN_BOTS,
    stored::StoredLeague,
};

#[derive(Default)]
pub(super) struct Gathered {
    /// In the order of the league's entries, if none is altered or missing.
    pub programs: Vec<Program>,
    pub altered: Vec<String>,
    pub missing: Vec<String>,
}

/// A bot whose name may mislead: it is a house bot under another name, or has the name of one that it is not.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Naming {
    /// Its name in the league or the replay.
    pub name: String,
    /// The house bot that has its digest, if any has.
    pub house_bot: Option<&'static str>,
}

impl Gathered {
    /// `given` are the caller's bots, for those that the folder lacks.
    pub fn from_league(host: &Host, stored: &StoredLeague, given: &[String], same_meter: bool) -> Result<Self> {
        let store = &stored.store;
        let given = programs(host, given, stored.rulebook.game())?;
        let mut gathered = Self::default();
        for (position, entry) in store.league().entries().iter().enumerate() {
            let found = match (store.program(position)?, with_digest(&given, &entry.bot)) {
                (Found::Missing(_), Some(given)) => Found::Whole(given.on_runtime(store.league().runtime(position))),
                (found, _) => found,
            };
            let label = format!("the bot {:?}", entry.bot.name);
            let program = gathered.note(&label, found);
            if let Some(program) = program.as_ref().filter(|_| same_meter && stored.layout().game_sha256.is_none()) {
                gathered.altered.extend(wrong_runtime(host, &label, program)?);
            }
            gathered.programs.extend(program);
        }
        for stored in store.module_runtimes() {
            let (runtime, found) = stored?;
            gathered.note(&format!("the {} runtime", runtime.title), found);
        }
        let runtime = store.script_runtime()?.and_then(|found| gathered.note("the script runtime", found));
        if same_meter && runtime.is_some_and(|runtime| runtime.digest() != Digest::of(SCRIPT_RUNTIME)) {
            gathered.altered.push(format!("the script runtime is not the one of meter {METER}"));
        }
        Ok(gathered)
    }

    fn note(&mut self, what: &str, found: Found) -> Option<Program> {
        match found {
            Found::Whole(program) => return Some(program),
            Found::Altered(path) => {
                let is_script = path.extension().is_some_and(|extension| extension != "wasm");
                let hint = if is_script { " (git can do that to a script with mixed line endings)" } else { "" };
                self.altered.push(format!("{what} was changed: {} has another digest{hint}", path.display()));
            }
            Found::Missing(path) => self.missing.push(format!("{what} is needed, and {} is missing", path.display())),
        }
        None
    }
}

/// The bots in these seats of a lone replay, each with a label for errors.
///
/// For one that is not at hand, the error names the flag that gives it, and what else can be done.
pub(crate) fn programs_of(
    host: &Host,
    replay: &MatchReplay,
    seats: impl Iterator<Item = usize> + Clone,
    game: &Game,
    given: &[String],
    [flag, other_way]: [&str; 2],
) -> Result<Vec<(String, Program)>> {
    let mut given = programs(host, given, game.name())?;
    if game.is_custom() && seats.clone().any(|seat| with_digest(&given, &replay.bots[seat]).is_none()) {
        given.extend(host.house_bots(game)?.into_iter().map(|bot| bot.program));
    }
    let find = |seat: usize| {
        let bot = &replay.bots[seat];
        let mut house = BUILT_IN_BOTS.iter().map(|house_bot| house_bot.program());
        let program = with_digest(&given, bot).or_else(|| house.find(|program| program.digest() == bot.sha256));
        let label = format!("the bot {:?}", bot.name);
        let needed = || match bot.is_outside() {
            true => format!("{:?} was played from outside the sandbox, so it can't play again; {other_way}", bot.name),
            false => format!("{label} (sha256 {}) is needed; give it with {flag}, or {other_way}", bot.sha256),
        };
        let program = program.ok_or_else(|| Error::input(needed()))?;
        Ok((label, program.on_runtime(Equipment::of_seat(&replay.meter, seat).runtime)))
    };
    seats.map(find).collect()
}

/// A classic script that is played as a module loses every match, and those matches would play again as recorded.
/// On any other wrong runtime, a script is refused.
pub(super) fn wrong_runtime(host: &Host, label: &str, program: &Program) -> Result<Option<String>> {
    let is_module = program.runtime().is_some_and(|runtime| runtime.language == ScriptLanguage::JavaScript);
    let is_wrong = is_module && host.identify(program.clone().on_runtime(None))?.runtime().is_none();
    Ok(is_wrong.then(|| format!("{label} is a classic script, but was played as a module")))
}

pub(super) fn namings<'a>(game: &str, bots: impl IntoIterator<Item = &'a Contestant>) -> Vec<Naming> {
    let house = BUILT_IN_BOTS.iter().filter(|bot| bot.game == game).map(|bot| (bot.name, bot.program().digest()));
    let house: Vec<_> = house.collect();
    let naming = |bot: &Contestant| {
        let by_digest = house.iter().find(|(_, digest)| *digest == bot.sha256).map(|(name, _)| *name);
        let by_name = house.iter().map(|(name, _)| *name).find(|name| name.eq_ignore_ascii_case(&bot.name));
        (by_digest != by_name && !bot.is_outside()).then(|| Naming { name: bot.name.clone(), house_bot: by_digest })
    };
    bots.into_iter().filter_map(naming).collect()
}

fn programs(host: &Host, given: &[String], game: &str) -> Result<Vec<Program>> {
    given.iter().map(|bot| BotSource::parse(bot)?.program(host, game)).collect()
}

fn with_digest(programs: &[Program], bot: &Contestant) -> Option<Program> {
    programs.iter().find(|program| program.digest() == bot.sha256).cloned()
}
