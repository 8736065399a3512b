//! Checks each shard of a league and puts them together, in memory that grows with neither matches nor shards.

use std::path::{Path, PathBuf};

use bout_core::{HostFailure, Program, Referee};
use bout_league::{Shard, Tally};
use bout_store::{Draft, Found, Store, StoreError};
use rayon::ThreadPool;

use crate::{Finding, Progress, Rerun, RunError, Shards, shards::Part, verify_league};

/// Shards that are open at once. Taking from many side by side writes the league nearly in order, which is many times
/// faster than one shard after another; this many stay within the usual limit on open files.
const MOST_OPEN: usize = 200;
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

/// The bytes of a league's bots.
pub struct Programs {
    /// In the order of the league's entries.
    pub bots: Vec<Program>,
    script_runtime: Option<Program>,
}

pub struct Merge<'a> {
    pub shards: &'a Shards,
    pub programs: &'a Programs,
    pub referee: &'a dyn Referee,
    pub threads: &'a ThreadPool,
    /// Its sample is drawn from each shard. Every match is checked against the rules, with or without it.
    pub spot_check: Option<Rerun<'a>>,
}

impl Merge<'_> {
    /// Gives the league's tally, and how many matches the bots played again. If it fails, `out` is as it was.
    pub fn write(&self, out: &Path, progress: &dyn Progress) -> Result<(Tally, u64), MergeError> {
        let (league, Programs { bots, script_runtime }) = (self.shards.league(), self.programs);
        let in_out = MergeError::in_folder::<StoreError>(out);
        let draft = Draft::begin(out, league, bots, script_runtime.as_ref()).map_err(&in_out)?;
        progress.begin(self.shards.stored_matches());
        let (schedule, mut batch, mut played) = (league.schedule(), Vec::new(), 0);
        for parts in self.shards.parts.chunks(MOST_OPEN) {
            // Each stays open from its check to its copy, so what is copied is what was checked.
            let mut stores = Vec::new();
            for part in parts {
                let store = part.open(league).map_err(MergeError::in_folder(&part.folder))?;
                played += self.check(part, &store, progress)?;
                stores.extend((!part.is_repeat).then_some(store));
            }
            for (&pairing, store) in schedule.pairings().iter().flat_map(|it| stores.iter().map(move |s| (it, s))) {
                for stored in store.matches_of(pairing) {
                    batch.push(stored.map_err(MergeError::in_folder(store.folder()))?);
                    if batch.len() == BATCH {
                        draft.insert(&std::mem::take(&mut batch)).map_err(&in_out)?;
                    }
                }
            }
        }
        Ok((draft.insert(&batch).and_then(|()| draft.publish()).map_err(&in_out)?, played))
    }

    fn check(&self, part: &Part, store: &Store, progress: &dyn Progress) -> Result<u64, MergeError> {
        let verdict = verify_league(store, self.referee, self.threads, self.spot_check.as_ref(), &OneShard(progress))
            .map_err(MergeError::in_folder(&part.folder))?;
        match verdict.differences.into_iter().next() {
            Some(finding) => Err(MergeError::Differs { folder: part.folder.clone(), shard: part.shard, finding }),
            None => Ok(if verdict.bots_run { verdict.checked } else { 0 }),
        }
    }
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
    /// One whole copy of each is enough, in a shard or in `out`, so shards can travel without their bots.
    /// A changed copy is refused, since that shard is damaged.
    pub fn gather(shards: &Shards, out: &Path) -> Result<Self, MergeError> {
        // The script runtime comes after the bots, if there is one.
        let mut best: Vec<Found> = Vec::new();
        let prepared = Store::open(out).is_ok_and(|store| store.league() == shards.league());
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
        let script_runtime = bots.split_off(shards.league().entries().len()).pop();
        Ok(Self { bots, script_runtime })
    }
}

fn copies_in(folder: &Path) -> Result<Vec<Found>, StoreError> {
    let store = Store::open(folder)?;
    let bots = (0..store.league().entries().len()).map(|entry| store.program(entry));
    let unless_altered = |copy| match copy {
        Found::Altered(_) => copy.program().map(Found::Whole),
        _ => Ok(copy),
    };
    bots.chain(store.script_runtime().transpose()).map(|copy| copy.and_then(unless_altered)).collect()
}
