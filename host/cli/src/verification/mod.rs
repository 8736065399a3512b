//! The one place that decides whether a folder, a download or a replay is verified. It never passes what it could not
//! check.

mod bots;
pub mod record;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
pub use bots::Naming;
use bots::{Gathered, namings};
use bout_core::{Difference, HostFailure, Replay, ReplayError};
use bout_games::GAMES;
use bout_league::{Removed, Shard};
use bout_runner::{Engine, Rerun, RunError, Verdict, verify_replay, verify_with_totals};
use bout_sandbox::{EARLIER_METERS, METER};
use bout_server::{Audit, Claims, Unpacked, is_download};
use bout_store::StoreError;
use rayon::ThreadPool;
use serde::Serialize;

use crate::{
    exit,
    field::{self, Field},
    setup::GlobalArgs,
    stored::{self, StoredLeague},
    terminal::{self, Progress},
};

pub struct Verifier<'a> {
    pub global: &'a GlobalArgs,
    pub rules_only: bool,
    /// How many matches the bots play again, and the text that they are drawn by.
    pub sample: Option<(u64, &'a str)>,
    /// The part of a league to check, if not all of it.
    pub shard: Option<Shard>,
    /// Bots from the command line, for those that are not stored.
    pub bots: &'a [String],
    pub claims: Claims,
    /// Each with the last release that had it.
    pub earlier_meters: &'a [(&'a str, &'a str)],
}

/// Its JSON is what `bout verify --json` prints.
#[derive(Default, Serialize)]
pub struct Findings {
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub season: Option<Audit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Removed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub house_bots: Vec<Naming>,
    /// Keys of a replay that can be shown, and that no hash covers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<&'static str>,
    /// A folder's league as it was when it was checked, if it could be opened, and its bots if they were run.
    #[serde(skip)]
    pub league: Option<(StoredLeague, Option<Field>)>,
}

impl<'a> Verifier<'a> {
    /// One that checks everything, against no outside claim.
    pub fn new(global: &'a GlobalArgs) -> Self {
        let claims = Claims::default();
        Self { global, rules_only: false, sample: None, shard: None, bots: &[], claims, earlier_meters: EARLIER_METERS }
    }

    pub fn verify(&self, path: &Path) -> Result<Findings> {
        let named = || path.display().to_string();
        if path.is_dir() {
            return self.folder(path, &named());
        }
        if is_download(path) {
            let unpacked = Unpacked::new(path).with_context(named)?;
            let mut findings = Findings { league: None, ..self.folder(unpacked.folder(), &named())? };
            if let Some(irregularity) = unpacked.irregularity() {
                let what = format!("it is not the file that `bout season close` wrote: {irregularity}");
                findings.verdict.report_league("archive", what);
            }
            return Ok(findings);
        }
        if path.exists() {
            ensure!(
                self.shard.is_none(),
                "{} is a file, and --shard needs a league's folder or a season's download",
                named()
            );
            ensure!(
                self.claims.is_empty(),
                "{} is no season's download, which --commitment and --receipt need",
                named()
            );
        }
        self.replay(path)
    }

    /// `name` is the path that the user gave.
    fn folder(&self, folder: &Path, name: &str) -> Result<Findings> {
        let closing = self.claims.closing_in(folder).with_context(|| name.to_owned())?;
        let check = || {
            let stored = StoredLeague::open_unchecked(folder)?;
            let (mut verdict, field) = self.league(&stored)?;
            let league = stored.store.league();
            let season = closing.as_ref().map(|closing| self.claims.audit_league(&stored.store, closing, &mut verdict));
            if season.is_none() && !league.removed().is_empty() {
                verdict.report_league("removals", "without the season's season.json, nothing shows who signed them");
            }
            Ok(Findings {
                verdict,
                season: season.transpose()?,
                removed: league.removed().to_vec(),
                house_bots: namings(&league.settings.game, league.entries().iter().map(|entry| &entry.bot)),
                unchecked: Vec::new(),
                league: Some((stored, field)),
            })
        };
        check().or_else(|error: anyhow::Error| match (error.downcast_ref(), error.downcast_ref()) {
            (Some(StoreError::Damaged(what)), _) | (_, Some(RunError::Store(StoreError::Damaged(what)))) => {
                Ok(failed(None, Difference { at: "league.db".into(), what: what.clone() }))
            }
            _ => Err(error),
        })
    }

    fn league(&self, stored: &StoredLeague) -> Result<(Verdict, Option<Field>)> {
        let (store, referee, progress) = (&stored.store, &*stored.referee, Progress::new("Verifying"));
        let league = store.league();
        if let Some(own) = league.shard().filter(|&own| self.shard.is_some_and(|asked| asked != own)) {
            bail!("{} is itself shard {own}; verify it without --shard", store.folder().display());
        }
        let earlier_release = if self.rules_only { None } else { self.earlier_release(&league.settings.meter)? };
        let same_meter = !self.rules_only && earlier_release.is_none();
        let Gathered { programs, altered, missing } = Gathered::from_league(stored, self.bots, same_meter)?;
        let check = |threads: &ThreadPool, rerun: Option<&Rerun<'_>>| -> Result<Verdict> {
            let (verdict, totals) = verify_with_totals(store, self.shard, referee, threads, rerun, &progress)?;
            if let Some(totals) = totals {
                stored.keep_verified_totals(totals);
            }
            Ok(verdict)
        };
        let by_rules_alone = || -> Result<Verdict> {
            let threads = rayon::ThreadPoolBuilder::new().num_threads(self.global.engine_options().jobs.get()).build();
            let threads =
                threads.map_err(|error| HostFailure(format!("the system could not start threads: {error}")))?;
            let mut verdict = check(&threads, None)?;
            altered.iter().for_each(|what| verdict.report_league("bots", what));
            Ok(verdict)
        };
        if self.rules_only || !altered.is_empty() {
            return Ok((by_rules_alone()?, None));
        }

        let field = match missing.first() {
            Some(needed) => {
                Err(anyhow!("{needed}; put it back or give it with --bot, or check the rest with --rules-only"))
            }
            None => Field::load(self.global.sandbox()?, stored.referee.clone(), league.clone(), programs),
        };
        let unchecked = match field {
            Ok(field) => {
                let rerun = Rerun { engine: &field, same_meter, sample: self.sample };
                let verdict = check(field.threads(), Some(&rerun))?;
                match earlier_release.filter(|_| !verdict.passed()) {
                    Some(release) => needs_release(&league.settings.meter, release),
                    None => return Ok((verdict, Some(field))),
                }
            }
            Err(error) if exit::is_host_failure(&error) => return Err(error),
            Err(error) => error,
        };
        Ok((difference_or(by_rules_alone()?, unchecked)?, None))
    }

    fn replay(&self, file: &Path) -> Result<Findings> {
        let json = stored::read_replay_json(file)?;
        let replay = match Replay::from_json(&json, GAMES) {
            Err(ReplayError::Altered(difference)) => return Ok(failed(Some(0), difference)),
            read => read.with_context(|| file.display().to_string())?,
        };
        let house_bots = namings(replay.referee.game(), &replay.bots);
        let unchecked = json.get("logs").map(|_| "logs").into_iter().collect();
        let found = |verdict| Findings { verdict, house_bots, unchecked, ..Findings::default() };
        let by_rules_alone = verify_replay(&json, &replay, None, false);
        if self.rules_only {
            return Ok(found(by_rules_alone));
        }
        let earlier_release = self.earlier_release(&replay.meter)?;
        let programs = match bots::of_replay(&replay, self.bots) {
            Ok(programs) => programs,
            Err(error) => return difference_or(by_rules_alone, error).map(found),
        };
        let sandbox = self.global.sandbox()?;
        let bots = field::load_all(&sandbox, &programs)?;
        if let Some(refusal) = bots.iter().find_map(|bot| bot.check_game(replay.referee.game()).err()) {
            return Ok(failed(Some(0), Difference { at: "bots".into(), what: refusal.to_string() }));
        }
        let played = sandbox.play(&*replay.referee, replay.lineup(), [&bots[0], &bots[1]])?;
        let verdict = verify_replay(&json, &replay, Some(played), earlier_release.is_none());
        match earlier_release.filter(|_| !verdict.passed()) {
            Some(release) => difference_or(by_rules_alone, needs_release(&replay.meter, release)).map(found),
            None => Ok(found(verdict)),
        }
    }

    /// None for this release's meter, and an error for one that it does not know.
    fn earlier_release(&self, meter: &str) -> Result<Option<&'a str>> {
        match self.earlier_meters.iter().find(|(earlier, _)| *earlier == meter) {
            _ if meter == METER => Ok(None),
            Some((_, release)) => {
                terminal::warn(&format!(
                    "this was played under the earlier meter {meter}, so fuel is not compared; \
                     bout {release} can check that too"
                ));
                Ok(Some(release))
            }
            None => bail!(
                "this was played under meter {meter:?}, and this release knows only up to {METER}; \
                 use the release that has that meter, or check all but the bots with --rules-only"
            ),
        }
    }
}

/// Where the bots can't be checked, a difference by the rules is still the more useful answer.
fn difference_or(by_rules_alone: Verdict, unchecked: anyhow::Error) -> Result<Verdict> {
    if by_rules_alone.passed() { Err(unchecked) } else { Ok(by_rules_alone) }
}

fn needs_release(meter: &str, release: &str) -> anyhow::Error {
    anyhow!(
        "the bots play differently here than under meter {meter}, as any bot may that reads its fuel or the clock, \
         or runs out of fuel; check it with bout {release}"
    )
}

fn failed(index: Option<u64>, difference: Difference) -> Findings {
    let mut verdict = Verdict { checked: index.is_some().into(), ..Verdict::default() };
    verdict.report(index, difference);
    Findings { verdict, ..Findings::default() }
}

#[cfg(test)]
mod tests {
    use bout_core::{Contestant, Digest, GameKind, Limits, Lineup};

    use super::*;
    use crate::house;

    /// What `verify` says of a match of sniper under `meter`, in which rusher is claimed as `claimed`.
    fn verify_under(meter: &str, claimed: &str) -> Result<Findings> {
        let global = GlobalArgs { engine: vec![crate::setup::Switch::NoCache], ..GlobalArgs::default() };
        let program = |name| house::named(name)[0].program();
        let sandbox = global.sandbox()?;
        let bots = [sandbox.load(&program("rusher"))?, sandbox.load(&program("sniper"))?];
        let contestants = [claimed, "sniper"].map(|name| Contestant {
            name: name.into(),
            sha256: program(name).digest(),
            limits: Limits::default(),
        });
        let game = GameKind::find(GAMES, "arena")?;
        let referee = game.default_rules().finish()?;
        let lineup = Lineup { seed: Digest::default(), bots: contestants.each_ref(), meter };
        let record = sandbox.play(&*referee, lineup, bots.each_ref())?;
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(file.path(), Replay::new(referee, lineup, record).json().to_string())?;
        Verifier { earlier_meters: &[("bout-0", "0.9.0")], ..Verifier::new(&global) }.verify(file.path())
    }

    #[test]
    fn other_play_under_an_earlier_meter_needs_that_release_and_is_no_difference() {
        let same_play = verify_under("bout-0", "rusher").unwrap().verdict;
        assert!(same_play.passed() && !same_play.meter_checked);
        let error = verify_under("bout-0", "turtle").err().unwrap();
        assert!(error.to_string().contains("check it with bout 0.9.0") && !exit::is_host_failure(&error));
        assert!(!verify_under(METER, "turtle").unwrap().verdict.passed());
    }
}
