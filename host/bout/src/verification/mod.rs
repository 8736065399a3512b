//! The one place that decides whether a folder, a download or a replay is verified. It never passes what it could not
//! check.

mod bots;

use std::path::Path;

pub use bots::Naming;
pub(crate) use bots::programs_of;
use bots::{Gathered, namings};
use bout_core::{Difference, Digest, Equipment, HostFailure, MatchFailure, MatchReplay, ReplayError};
use bout_games::GAMES;
use bout_league::{Removed, Shard};
use bout_runner::{MatchPlayer, PlayAgain, Verdict, verify_match, verify_with_totals};
use bout_sandbox::{EARLIER_METERS, METER, Watch};
use bout_season::{Audit, Claims, Receipt, Unpacked, is_download};
use bout_store::Found;
use rayon::ThreadPool;
use serde::Serialize;

use crate::{
    error::{Context, Error, ErrorKind, Result, bail, ensure},
    field::{self, Field},
    game::Game,
    host::Host,
    replay_file,
    stored::StoredLeague,
};

/// How much is checked, and against what. By default the bots play every match again.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// Run no bot. Check the hashes, the schedule, and that the commands give the states and the standings.
    pub rules_only: bool,
    /// Run the bots only in these matches. All matches are still checked against the rules.
    pub sample: Option<Sample>,
    /// Check only this part of a league. All parts together check everything.
    pub shard: Option<Shard>,
    /// Bots that are needed but not stored, as [`Plan::bot`](crate::Plan::bot) takes them. They are matched by digest.
    pub bots: Vec<String>,
    /// A custom game that is needed but not stored, as [`Host::game`] takes it. A lone replay names its game by digest.
    pub game: Option<String>,
    /// For a season: the commitment that the ladder showed while the season was open.
    pub commitment: Option<Digest>,
    /// For a season: receipts that it must agree with.
    pub receipts: Vec<Receipt>,
}

/// Some of a league's matches, drawn at random.
#[derive(Clone, Debug)]
pub struct Sample {
    /// How many matches. It must be at least 1.
    pub size: u64,
    /// The text that they are drawn by. Choose your own, so that whoever played the league can't predict them.
    pub seed: String,
}

/// What a verification found. Its JSON is what `bout verify --json` prints.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The counts, the hash and the differences. [`Verdict::passed`] says whether it is verified.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The commitment and the receipts, if it is a ladder's season.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub season: Option<Audit>,
    /// The entries that the organiser removed from the season.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Removed>,
    /// Bots whose names may mislead.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub house_bots: Vec<Naming>,
    /// Keys of a replay that can be shown, and that no hash covers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<&'static str>,
    /// A folder's league as it was when it was checked, if it could be opened, and its bots if they were run.
    #[serde(skip)]
    pub(crate) league: Option<(StoredLeague, Option<Field>)>,
}

struct Verifier<'a> {
    host: &'a Host,
    options: &'a VerifyOptions,
    sample: Option<(u64, &'a str)>,
    claims: Claims,
    /// Each with the last release that had it.
    earlier_meters: &'a [(&'a str, &'a str)],
}

impl Host {
    /// Checks a league's folder, a season's download or a replay's file, by playing it again and comparing bit for bit.
    ///
    /// A difference is not an error: it is in the findings. An error means that something could not be checked.
    /// If a league's folder can be written, the verdict is left there in `verification.json`, and in its report.
    pub fn verify(&self, path: impl AsRef<Path>, options: &VerifyOptions) -> Result<Findings> {
        let path = path.as_ref();
        let findings = self.check(path, options)?;
        // One shard's pass says nothing about the whole league, but its failure does.
        if path.is_dir() && (options.shard.is_none() || !findings.verdict.passed()) {
            self.record_verdict(path, &findings);
        }
        Ok(findings)
    }

    /// As [`Self::verify`], but it writes nothing.
    pub(crate) fn check(&self, path: &Path, options: &VerifyOptions) -> Result<Findings> {
        Verifier::new(self, options)?.verify(path)
    }
}

impl Sample {
    /// In the form that the runner takes.
    pub(crate) fn checked(&self) -> Result<(u64, &str)> {
        ensure!(self.size > 0, "a sample has at least one match");
        Ok((self.size, &self.seed))
    }
}

impl<'a> Verifier<'a> {
    fn new(host: &'a Host, options: &'a VerifyOptions) -> Result<Self> {
        let sample = options.sample.as_ref().map(Sample::checked).transpose()?;
        let claims = Claims { commitment: options.commitment, receipts: options.receipts.clone() };
        Ok(Self { host, options, sample, claims, earlier_meters: EARLIER_METERS })
    }

    fn verify(&self, path: &Path) -> Result<Findings> {
        let named = || path.display().to_string();
        if path.is_dir() {
            return self.folder(path, &named());
        }
        if is_download(path) {
            let unpacked = Unpacked::new(path).context(named())?;
            let mut findings = Findings { league: None, ..self.folder(unpacked.folder(), &named())? };
            if let Some(irregularity) = unpacked.irregularity() {
                let what = format!("it is not the file that `bout season close` wrote: {irregularity}");
                findings.verdict.report_league("archive", what);
            }
            return Ok(findings);
        }
        if path.exists() {
            ensure!(
                self.options.shard.is_none(),
                "{} is a file, and --shard needs a league's folder or a season's download",
                named()
            );
            ensure!(
                self.claims.is_empty(),
                "{} is not a season's download, which --commitment and --receipt need",
                named()
            );
        }
        self.replay(path)
    }

    /// `name` is the path that the user gave.
    fn folder(&self, folder: &Path, name: &str) -> Result<Findings> {
        let closing = self.claims.closing_in(folder).context(name)?;
        let check = || -> Result<Findings> {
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
        check().or_else(|error| match error.kind() {
            ErrorKind::Damaged => Ok(failed(None, Difference { at: "league.db".into(), what: error.cause().into() })),
            _ => Err(error),
        })
    }

    fn league(&self, stored: &StoredLeague) -> Result<(Verdict, Option<Field>)> {
        let store = &stored.store;
        let league = store.league();
        if let Some(own) = league.shard().filter(|&own| self.options.shard.is_some_and(|asked| asked != own)) {
            bail!("{} is itself shard {own}; verify it without --shard", store.folder().display());
        }
        let game = match self.game_of(stored)? {
            Ok(game) => game,
            Err(what) => return Ok((failed(None, Difference { at: "game".into(), what }).verdict, None)),
        };
        let rulebook = stored.refereed(self.host, &game)?;
        let earlier_release =
            if self.options.rules_only { None } else { self.earlier_release(&league.settings.meter)? };
        let same_meter = !self.options.rules_only && earlier_release.is_none();
        let Gathered { programs, altered, missing } =
            Gathered::from_league(self.host, stored, &self.options.bots, same_meter)?;
        let check = |threads: &ThreadPool, rerun: Option<&PlayAgain<'_>>| -> Result<Verdict> {
            let (verdict, totals) = self.host.task("Verifying", |progress| {
                verify_with_totals(store, self.options.shard, &*rulebook, threads, rerun, progress)
            })?;
            if let Some(totals) = totals {
                stored.keep_verified_totals(totals);
            }
            Ok(verdict)
        };
        let by_rules_alone = || -> Result<Verdict> {
            let threads = rayon::ThreadPoolBuilder::new().num_threads(self.host.jobs().get()).build();
            let threads =
                threads.map_err(|error| HostFailure(format!("the system could not start threads: {error}")))?;
            let mut verdict = check(&threads, None)?;
            for what in &altered {
                verdict.report_league("bots", what);
            }
            Ok(verdict)
        };
        if self.options.rules_only || !altered.is_empty() {
            return Ok((by_rules_alone()?, None));
        }

        let field = match missing.first() {
            Some(needed) => Err(Error::input(format!(
                "{needed}; put it back or give it with --bot, or check the rest with --rules-only"
            ))),
            None => Field::load(self.host, game, rulebook.clone(), league.clone(), programs),
        };
        let unchecked = match field {
            Ok(field) => {
                let rerun = PlayAgain { player: &field, same_meter, sample: self.sample };
                let verdict = check(field.threads(), Some(&rerun))?;
                match earlier_release.filter(|_| !verdict.passed()) {
                    Some(release) => needs_release(&league.settings.meter, release),
                    None => return Ok((verdict, Some(field))),
                }
            }
            Err(error) if error.is_fatal() => return Err(error),
            Err(error) => error,
        };
        Ok((difference_or(by_rules_alone()?, unchecked)?, None))
    }

    /// The league's game. The inner error says that the folder's copy of the game was changed.
    fn game_of(&self, stored: &StoredLeague) -> Result<Result<Game, String>> {
        let game = match (stored.store.game()?, &self.options.game) {
            (Some(Found::Altered(path)), _) => {
                return Ok(Err(format!("the game was changed: {} has another digest", path.display())));
            }
            (Some(Found::Missing(path)), given) => {
                let given = given.as_ref().map(|game| self.host.game(game)).transpose()?;
                let missing = format!(
                    "the game is needed, and {} is missing; put it back, or give that version with --game",
                    path.display()
                );
                given
                    .filter(|game| game.sha256() == stored.layout().game_sha256)
                    .ok_or_else(|| Error::input(missing))?
            }
            _ => stored.game(self.host)?,
        };
        Ok(Ok(game))
    }

    fn replay(&self, file: &Path) -> Result<Findings> {
        let json = replay_file::read_json(file)?;
        let replay = match MatchReplay::from_json(&json, GAMES) {
            Err(ReplayError::Altered(difference)) => return Ok(failed(Some(0), difference)),
            read => read.context(file.display())?,
        };
        let given = self.options.game.as_ref().map(|game| self.host.game(game)).transpose()?;
        let game = replay_file::game_of(file, &replay, given)?;
        let replay = match replay_file::with_referee(self.host, replay, &game) {
            Err(error) if error.kind() == ErrorKind::Damaged => {
                return Ok(failed(Some(0), Difference { at: "rules".into(), what: error.cause().into() }));
            }
            refereed => refereed.context(file.display())?,
        };
        let house_bots = namings(game.name(), &replay.bots);
        let unchecked = json.get("logs").map(|_| "logs").into_iter().collect();
        let found = |verdict| Findings { verdict, house_bots, unchecked, ..Findings::default() };
        let by_rules_alone = verify_match(&json, &replay, None, false)?;
        if self.options.rules_only {
            return Ok(found(by_rules_alone));
        }
        let meter = Equipment::meter_name(&replay.meter);
        let earlier_release = self.earlier_release(meter)?;
        let (seats, advice) = (0..replay.bots.len(), ["--bot", "use --rules-only"]);
        let programs = match programs_of(self.host, &replay, seats, &game, &self.options.bots, advice) {
            Ok(programs) => programs,
            Err(error) => return difference_or(by_rules_alone, error).map(found),
        };
        let sandbox = self.host.sandbox()?;
        for (label, program) in programs.iter().filter(|_| !game.is_custom()) {
            if let Some(what) = bots::wrong_runtime(self.host, label, program)? {
                return Ok(failed(Some(0), Difference { at: "bots".into(), what }));
            }
        }
        let bots = field::load_all(self.host, &programs)?;
        if let Some(refusal) = bots.iter().find_map(|bot| bot.check_rulebook(&*replay.rulebook).err()) {
            return Ok(failed(Some(0), Difference { at: "bots".into(), what: refusal.to_string() }));
        }
        let bots: Vec<_> = bots.iter().collect();
        let played = match sandbox.play_match(&*replay.rulebook, &replay.seating(), &bots, Watch::default(), None) {
            Ok(played) => Ok(played.record),
            Err(MatchFailure::Game(failure)) => Err(failure),
            Err(MatchFailure::Host(failure)) => return Err(failure.into()),
        };
        let verdict = verify_match(&json, &replay, Some(played), earlier_release.is_none())?;
        match earlier_release.filter(|_| !verdict.passed()) {
            Some(release) => difference_or(by_rules_alone, needs_release(meter, release)).map(found),
            None => Ok(found(verdict)),
        }
    }

    /// None for this release's meter, and an error for one that it does not know.
    fn earlier_release(&self, meter: &str) -> Result<Option<&'a str>> {
        match self.earlier_meters.iter().find(|(earlier, _)| *earlier == meter) {
            _ if meter == METER => Ok(None),
            Some((_, release)) => {
                self.host.observer().warning(&format!(
                    "this was played under the earlier meter {meter}, so fuel is not compared; \
                     bout {release} can check that too"
                ));
                Ok(Some(release))
            }
            None => bail!(
                "this was played under meter {meter:?}, and this release only knows meters up to {METER}; \
                 use the release that has that meter, or check everything except the bots with --rules-only"
            ),
        }
    }
}

/// Where the bots can't be checked, a difference by the rules is still the more useful answer.
fn difference_or(by_rules_alone: Verdict, unchecked: Error) -> Result<Verdict> {
    if by_rules_alone.passed() { Err(unchecked) } else { Ok(by_rules_alone) }
}

fn needs_release(meter: &str, release: &str) -> Error {
    Error::input(format!(
        "the bots play differently here than under meter {meter}, as any bot may that reads its fuel or the clock, \
         or runs out of fuel; check it with bout {release}"
    ))
}

fn failed(index: Option<u64>, difference: Difference) -> Findings {
    let mut verdict = Verdict { checked: index.is_some().into(), ..Verdict::default() };
    verdict.report(index, difference);
    Findings { verdict, ..Findings::default() }
}

#[cfg(test)]
mod tests {
    use bout_core::{Contestant, GameKind, Limits, Lineup, Replay};

    use super::*;
    use crate::house;

    /// What `verify` says of a match of sniper under `meter`, in which rusher is claimed as `claimed`.
    fn verify_under(meter: &str, claimed: &str) -> Result<Findings> {
        let host = Host::new().with_cache(None);
        let program = |name| house::named(name)[0].program();
        let sandbox = host.sandbox()?;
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
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), Replay::new(referee, lineup, record).json().to_string()).unwrap();
        Verifier { earlier_meters: &[("bout-0", "0.9.0")], ..Verifier::new(&host, &VerifyOptions::default())? }
            .verify(file.path())
    }

    #[test]
    fn other_play_under_an_earlier_meter_needs_that_release_and_is_no_difference() {
        let same_play = verify_under("bout-0", "rusher").unwrap().verdict;
        assert!(same_play.passed() && !same_play.meter_checked);
        let error = verify_under("bout-0", "turtle").err().unwrap();
        assert!(error.to_string().contains("check it with bout 0.9.0") && error.kind() == ErrorKind::Input);
        assert!(!verify_under(METER, "turtle").unwrap().verdict.passed());
    }
}
