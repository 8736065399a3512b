//! Gathers what a verification needs, the bots and the right meter, and never passes what it could not check.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use bout_core::{Contestant, Difference, Digest, HostFailure, Program, Replay, ReplayError};
use bout_games::GAMES;
use bout_league::Shard;
use bout_runner::{Engine, Rerun, RunError, Verdict, verify_replay, verify_shard_of};
use bout_sandbox::{EARLIER_METERS, METER, SCRIPT_RUNTIME};
use bout_store::{Found, StoreError};

use crate::{
    exit,
    field::{self, Field},
    house::HOUSE_BOTS,
    setup::{BotSource, GlobalArgs},
    stored::{self, StoredLeague},
    terminal::{self, Progress},
};

pub struct Verification<'a> {
    pub global: &'a GlobalArgs,
    pub rules_only: bool,
    /// How many matches the bots play again, and the text that they are drawn by.
    pub sample: Option<(u64, &'a str)>,
    /// The part of a league to check, if not all of it.
    pub shard: Option<Shard>,
    /// Bots from the command line, for those that are not stored.
    pub bots: &'a [String],
}

impl Verification<'_> {
    pub fn league(&self, folder: &Path) -> Result<Verdict> {
        StoredLeague::open(folder).and_then(|league| self.open_league(&league)).or_else(|error| {
            match (error.downcast_ref(), error.downcast_ref()) {
                (Some(StoreError::Damaged(what)), _) | (_, Some(RunError::Store(StoreError::Damaged(what)))) => {
                    Ok(failed(None, Difference { at: "league.db".into(), what: what.clone() }))
                }
                _ => Err(error),
            }
        })
    }

    fn open_league(&self, stored: &StoredLeague) -> Result<Verdict> {
        let (store, referee, progress) = (&stored.store, &*stored.referee, Progress::new("Verifying"));
        let league = store.league();
        if let Some(own) = league.shard().filter(|&own| self.shard.is_some_and(|asked| asked != own)) {
            bail!("{} is itself shard {own}; verify it without --shard", store.folder().display());
        }
        let same_meter = !self.rules_only && is_current(&league.settings.meter)?;
        let Gathered { programs, altered, missing } = self.gather(stored, same_meter)?;
        let by_rules_alone = || -> Result<Verdict> {
            let threads = rayon::ThreadPoolBuilder::new().num_threads(self.global.engine_options().jobs.get()).build();
            let threads =
                threads.map_err(|error| HostFailure(format!("the system could not start threads: {error}")))?;
            let mut verdict = verify_shard_of(store, self.shard, referee, &threads, None, &progress)?;
            altered.iter().for_each(|what| verdict.report_league("bots", what));
            Ok(verdict)
        };
        if self.rules_only || !altered.is_empty() {
            return by_rules_alone();
        }

        let field = match missing.first() {
            Some(needed) => {
                Err(anyhow!("{needed}; put it back or give it with --bot, or check the rest with --rules-only"))
            }
            None => Field::load(self.global.sandbox()?, stored.referee.clone(), league.clone(), programs),
        };
        match field {
            Ok(field) => {
                let rerun = Rerun { engine: &field, same_meter, sample: self.sample };
                Ok(verify_shard_of(store, self.shard, referee, field.threads(), Some(&rerun), &progress)?)
            }
            Err(error) if exit::is_host_failure(&error) => Err(error),
            // A changed digest also looks like a missing bot, and a difference is the more useful answer.
            Err(error) => by_rules_alone().and_then(|verdict| if verdict.passed() { Err(error) } else { Ok(verdict) }),
        }
    }

    fn gather(&self, stored: &StoredLeague, same_meter: bool) -> Result<Gathered> {
        let (store, given) = (&stored.store, self.given(stored.referee.game())?);
        let mut gathered = Gathered::default();
        for (position, entry) in store.league().entries().iter().enumerate() {
            let found = match (store.program(position)?, with_digest(&given, &entry.bot)) {
                (Found::Missing(_), Some(given)) => Found::Whole(given),
                (found, _) => found,
            };
            let program = gathered.note(&format!("the bot {:?}", entry.bot.name), found);
            gathered.programs.extend(program);
        }
        let runtime = store.script_runtime()?.and_then(|found| gathered.note("the script runtime", found));
        if same_meter && runtime.is_some_and(|runtime| runtime.digest() != Digest::of(SCRIPT_RUNTIME)) {
            gathered.altered.push(format!("the script runtime is not that of meter {METER}"));
        }
        Ok(gathered)
    }

    pub fn replay(&self, file: &Path) -> Result<Verdict> {
        let json = stored::read_replay_json(file)?;
        let replay = match Replay::from_json(&json, GAMES) {
            Err(ReplayError::Altered(difference)) => return Ok(failed(Some(0), difference)),
            read => read.with_context(|| file.display().to_string())?,
        };
        let by_rules_alone = verify_replay(&json, &replay, None, false);
        if self.rules_only {
            return Ok(by_rules_alone);
        }
        let same_meter = is_current(&replay.meter)?;
        let programs = match self.programs_of(&replay) {
            Ok(programs) => programs,
            Err(_) if !by_rules_alone.passed() => return Ok(by_rules_alone),
            Err(error) => return Err(error),
        };
        let sandbox = self.global.sandbox()?;
        let bots = field::load_all(&sandbox, &programs)?;
        if let Some(refusal) = bots.iter().find_map(|bot| bot.check_game(replay.referee.game()).err()) {
            return Ok(failed(Some(0), Difference { at: "bots".into(), what: refusal.to_string() }));
        }
        let played = sandbox.play(&*replay.referee, replay.lineup(), [&bots[0], &bots[1]])?;
        Ok(verify_replay(&json, &replay, Some(played), same_meter))
    }

    fn programs_of(&self, replay: &Replay) -> Result<Vec<(String, Program)>> {
        let given = self.given(replay.referee.game())?;
        let find = |bot: &Contestant| {
            let mut house = HOUSE_BOTS.iter().map(|house_bot| house_bot.program());
            let program = with_digest(&given, bot).or_else(|| house.find(|program| program.digest() == bot.sha256));
            let label = format!("the bot {:?}", bot.name);
            let needed =
                || format!("{label} (sha256 {}) is needed; give it with --bot, or use --rules-only", bot.sha256);
            Ok((label.clone(), program.with_context(needed)?))
        };
        replay.bots.iter().map(find).collect()
    }

    fn given(&self, game: &str) -> Result<Vec<Program>> {
        self.bots.iter().map(|bot| BotSource::parse(bot)?.program(game)).collect()
    }
}

#[derive(Default)]
struct Gathered {
    programs: Vec<Program>,
    altered: Vec<String>,
    missing: Vec<String>,
}

impl Gathered {
    fn note(&mut self, what: &str, found: Found) -> Option<Program> {
        match found {
            Found::Whole(program) => return Some(program),
            Found::Altered(path) => {
                self.altered.push(format!("{what} was changed: {} has another digest", path.display()))
            }
            Found::Missing(path) => self.missing.push(format!("{what} is needed, and {} is missing", path.display())),
        }
        None
    }
}

fn with_digest(programs: &[Program], bot: &Contestant) -> Option<Program> {
    programs.iter().find(|program| program.digest() == bot.sha256).cloned()
}

/// False for the meter of an earlier release, and an error for one that this release does not know.
fn is_current(meter: &str) -> Result<bool> {
    match EARLIER_METERS.iter().find(|(earlier, _)| *earlier == meter) {
        _ if meter == METER => Ok(true),
        Some((_, release)) => {
            terminal::warn(&format!(
                "this was played under the earlier meter {meter}, so fuel is not compared; \
                 bout {release} can check that too, and settle any difference"
            ));
            Ok(false)
        }
        None => bail!(
            "this was played under meter {meter:?}, and this release knows only up to {METER}; \
             use the release that has that meter, or check all but the bots with --rules-only"
        ),
    }
}

fn failed(index: Option<u64>, difference: Difference) -> Verdict {
    let mut verdict = Verdict { checked: index.is_some().into(), ..Verdict::default() };
    verdict.report(index, difference);
    verdict
}
