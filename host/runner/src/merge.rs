//! Checks each shard of a league and puts them together, in memory that grows with neither matches nor shards.

use std::path::{Path, PathBuf};

use bout_core::{HostFailure, MatchFailure, Program, Rulebook};
use bout_league::{League, Shard};
use bout_store::{Draft, Found, MatchRow, Store, StoreError, Totals, Writer};
use itertools::Itertools;
use rayon::ThreadPool;

use crate::{
    Finding, MatchPlayer, PlayAgain, PlayError, Progress, RunError, Shards, play::play_finals_into, shards::Part,
    verify_with_totals,
};

/// Shards that are open at once. Taking from many side by side writes the league nearly in order, which is many times
/// faster than one shard after another; this many stay within the usual limit on open files.
const MAX_OPEN: usize = 200;
/// Matches are written this many at a time.
const BATCH: usize = 2048;

#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    #[error("{0}")]
    Incomplete(String),
    /// A shard's folder, or the merged league's.
    #[error("{}", folder.display())]
    Folder { folder: PathBuf, source: RunError },
    #[error(
        "{}: shard {shard} is damaged or forged ({finding}); remove it, and play that shard again",
        folder.display()
    )]
    Differs { folder: PathBuf, shard: Shard, finding: Finding },
}

impl MergeError {
    pub(crate) fn in_folder<E: Into<RunError>>(folder: &Path) -> impl Fn(E) -> Self {
        move |error| Self::Folder { folder: folder.into(), source: error.into() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum MergeFailure {
    #[error(transparent)]
    Shards(#[from] MergeError),
    /// A match of the finals has no result.
    #[error(transparent)]
    Finals(MatchFailure),
}

/// The bytes of a league's bots and of its game.
pub struct Programs {
    /// In the order of the league's entries.
    pub bots: Vec<Program>,
    /// None for a built-in game.
    pub game: Option<Program>,
    script_runtime: Option<Program>,
}

pub struct ShardMerge<'a> {
    pub shards: &'a Shards,
    pub programs: &'a Programs,
    pub rulebook: &'a dyn Rulebook,
    pub threads: &'a ThreadPool,
    /// Plays the finals, which no shard has.
    pub player: &'a dyn MatchPlayer,
    /// Its sample is drawn from each shard. Every match is checked against the rules, with or without it.
    pub spot_check: Option<PlayAgain<'a>>,
}

pub struct Merged {
    /// With its finalists.
    pub league: League,
    pub totals: Totals,
    /// Matches of the shards that the bots played again.
    pub spot_checked: u64,
    /// Matches of the finals.
    pub finals: u64,
}

impl ShardMerge<'_> {
    /// If it fails, `out` is as it was.
    pub fn write(&self, out: &Path, progress: &dyn Progress) -> Result<Merged, MergeFailure> {
        let (league, Programs { bots, game, script_runtime }) = (self.shards.league(), self.programs);
        let in_out = MergeError::in_folder::<StoreError>(out);
        let programs: Vec<_> = bots.iter().chain(game).cloned().collect();
        let mut draft = Draft::begin(out, league, &programs, script_runtime.as_ref()).map_err(&in_out)?;
        let (stored, mut spot_checked) = (self.shards.stored_matches(), 0);
        progress.begin(stored);
        for parts in self.shards.parts.chunks(MAX_OPEN) {
            // Each stays open from its check to its copy, so what is copied is what was checked.
            let mut stores = Vec::new();
            for part in parts {
                let store = part.open(league).map_err(MergeError::in_folder(&part.folder))?;
                spot_checked += self.check(part, &store, progress)?;
                stores.extend((!part.is_repeat).then_some(store));
            }
            copy(&stores, draft.writer(), out)?;
        }
        let (totals, done) =
            play_finals_into(draft.writer_mut(), self.player, stored, progress).map_err(|error| match error {
                PlayError::Match(failure) => MergeFailure::Finals(failure),
                PlayError::Store(error) => in_out(error).into(),
            })?;
        let league = draft.writer().league().clone();
        draft.publish_with(&totals).map_err(&in_out)?;
        Ok(Merged { league, totals, spot_checked, finals: done - stored })
    }

    fn check(&self, part: &Part, store: &Store, progress: &dyn Progress) -> Result<u64, MergeError> {
        let again = self.spot_check.as_ref();
        let (verdict, _) = verify_with_totals(store, None, self.rulebook, self.threads, again, &OneShard(progress))
            .map_err(MergeError::in_folder(&part.folder))?;
        match verdict.differences.into_iter().next() {
            Some(finding) => Err(MergeError::Differs { folder: part.folder.clone(), shard: part.shard, finding }),
            None => Ok(if verdict.bots_run { verdict.checked } else { 0 }),
        }
    }
}

/// Writes the matches of these shards in schedule order.
fn copy(shards: &[Store], writer: &Writer, out: &Path) -> Result<(), MergeError> {
    let rows = shards.iter().map(|shard| shard.rows().map(|row| row.map_err(MergeError::in_folder(shard.folder()))));
    let slot = |row: &Result<MatchRow, MergeError>| row.as_ref().ok().map(|row| row.slot);
    for batch in &rows.kmerge_by(|a, b| slot(a) < slot(b)).chunks(BATCH) {
        writer.insert_rows(&batch.collect::<Result<Vec<_>, _>>()?).map_err(MergeError::in_folder(out))?;
    }
    Ok(())
}

/// Counts one shard's matches towards the progress of the whole merge.
struct OneShard<'a>(&'a dyn Progress);

impl Progress for OneShard<'_> {
    fn advance(&self, matches: u64) {
        self.0.advance(matches);
    }

    fn may_continue(&self) -> Result<(), HostFailure> {
        self.0.may_continue()
    }
}

impl Programs {
    /// One whole copy of each is enough, in a shard or in `out`, so shards can travel without their bots and their game.
    /// A changed copy is refused, since that shard is damaged.
    pub fn gather(shards: &Shards, out: &Path) -> Result<Self, MergeError> {
        let (league, mut best) = (shards.league(), Vec::<Found>::new());
        let prepared = Store::open(out).is_ok_and(|store| league.difference_from(store.league()).is_none());
        for folder in shards.folders().chain(prepared.then_some(out)) {
            let copies = copies_in(folder).map_err(MergeError::in_folder(folder))?;
            for (position, copy) in copies.into_iter().enumerate() {
                match (best.get_mut(position), copy) {
                    (None, copy) => best.push(copy),
                    (Some(best @ Found::Missing(_)), whole @ Found::Whole(_)) => *best = whole,
                    _ => {}
                }
            }
        }
        let first = &shards.parts[0].folder;
        let bots: Result<Vec<_>, _> = best.into_iter().map(Found::program).collect();
        let mut bots = bots.map_err(MergeError::in_folder(first))?;
        let mut others = bots.split_off(league.entries().len()).into_iter();
        let game = league.layout().game_sha256.and_then(|_| others.next());
        Ok(Self { bots, game, script_runtime: others.next() })
    }
}

/// The bots, then a custom game, then the runtime of classic scripts.
fn copies_in(folder: &Path) -> Result<Vec<Found>, StoreError> {
    let store = Store::open(folder)?;
    let bots = (0..store.league().entries().len()).map(|entry| store.program(entry));
    let unless_altered = |copy| match copy {
        Found::Altered(_) => copy.program().map(Found::Whole),
        _ => Ok(copy),
    };
    let copies = bots.chain(store.game().transpose()).chain(store.script_runtime().transpose());
    copies.map(|copy| copy.and_then(unless_altered)).collect()
}
