//! The two-seat items of 1.0.0, as wrappers over the general ones.

use std::path::Path;

use bout_core::{BuiltIn, HostFailure, MatchFailure, MatchRecord, Record, Referee, Replay};
use bout_league::{League, MatchSlot, Shard, Slot, Tally};
use bout_store::{Store, Writer};
use rayon::ThreadPool;
use serde_json::Value;

use crate::{
    MatchPlayer, MergeError, MergeFailure, PlayAgain, PlayError, Programs, Progress, RunError, ShardMerge, Shards,
    Verdict, play::play_gaps, play_league, try_each, try_in_order, verify_match, verify_with_totals,
};

/// A [`MatchPlayer`] of a built-in game.
pub trait MatchRunner: Sync {
    /// The threads that matches are spread over.
    fn threads(&self) -> &ThreadPool;

    fn play(&self, slot: Slot) -> Result<Record, HostFailure>;
}

impl MatchPlayer for &dyn MatchRunner {
    fn threads(&self) -> &ThreadPool {
        MatchRunner::threads(*self)
    }

    fn play(&self, slot: &MatchSlot) -> Result<MatchRecord, MatchFailure> {
        let slot = slot.to_duel().ok_or_else(|| HostFailure("this engine plays only matches of two seats".into()))?;
        Ok((&MatchRunner::play(*self, slot)?).into())
    }
}

/// Plays the matches that a league's folder lacks and `wanted` picks, and says how many those were.
pub fn play_missing(
    writer: &Writer,
    engine: &dyn MatchRunner,
    wanted: &(dyn Fn(Slot) -> bool + Sync),
    progress: &dyn Progress,
) -> Result<u64, RunError> {
    let (runs, wanted) = (writer.league().timetable().runs(), |slot: &MatchSlot| slot.to_duel().is_none_or(wanted));
    play_gaps(writer, &engine, runs, &wanted, 0, progress).map_err(|error| match error {
        PlayError::Match(failure) => failure.into_host().into(),
        PlayError::Store(error) => error.into(),
    })
}

/// Plays a whole league, and keeps only its tally.
pub fn play_unstored(league: &League, engine: &dyn MatchRunner, progress: &dyn Progress) -> Result<Tally, HostFailure> {
    play_league(league, &engine, progress).map(|(_, tally)| tally).map_err(MatchFailure::into_host)
}

/// [`try_in_order`] for play that only the host can fail.
pub fn play_in_order<I: Send, T: Send, E: From<HostFailure>>(
    threads: &ThreadPool,
    items: impl Iterator<Item = I> + Send,
    play: impl Fn(I) -> Result<T, HostFailure> + Sync,
    take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    try_in_order(threads, items, play, take)
}

/// [`try_each`] for play that only the host can fail.
pub fn play_each<I: Send, T: Send, E: From<HostFailure>>(
    threads: &ThreadPool,
    items: impl Iterator<Item = I> + Send,
    play: impl Fn(I) -> Result<T, HostFailure> + Sync,
    take: impl FnMut(Vec<T>) -> Result<(), E>,
) -> Result<(), E> {
    try_each(threads, items, play, take)
}

/// [`PlayAgain`] for a built-in game.
pub struct Rerun<'a> {
    pub engine: &'a dyn MatchRunner,
    pub same_meter: bool,
    pub sample: Option<(u64, &'a str)>,
}

impl Rerun<'_> {
    fn general(&self) -> PlayAgain<'_> {
        PlayAgain { player: &self.engine, same_meter: self.same_meter, sample: self.sample }
    }
}

/// With no `rerun`, checks all that can be checked with no bot at hand.
pub fn verify_league(
    store: &Store,
    referee: &dyn Referee,
    threads: &ThreadPool,
    rerun: Option<&Rerun<'_>>,
    progress: &dyn Progress,
) -> Result<Verdict, RunError> {
    verify_shard_of(store, None, referee, threads, rerun, progress)
}

/// Checks the schedule and the seal of all that is stored, but only the matches that fall to `shard`.
pub fn verify_shard_of(
    store: &Store,
    shard: Option<Shard>,
    referee: &dyn Referee,
    threads: &ThreadPool,
    rerun: Option<&Rerun<'_>>,
    progress: &dyn Progress,
) -> Result<Verdict, RunError> {
    let again = rerun.map(Rerun::general);
    Ok(verify_with_totals(store, shard, &BuiltIn(referee), threads, again.as_ref(), progress)?.0)
}

/// [`verify_match`] for a built-in game.
pub fn verify_replay(json: &Value, replay: &Replay, played: Option<Record>, same_meter: bool) -> Verdict {
    let played = played.map(|played| Ok((&played).into()));
    verify_match(json, &replay.clone().into(), played, same_meter).expect("a built-in game's rules need no sandbox")
}

/// [`ShardMerge`] for a built-in game. It can play finals only with the engine of a spot check.
pub struct Merge<'a> {
    pub shards: &'a Shards,
    pub programs: &'a Programs,
    pub referee: &'a dyn Referee,
    pub threads: &'a ThreadPool,
    pub spot_check: Option<Rerun<'a>>,
}

impl Merge<'_> {
    /// Gives the league's tally, and how many matches the bots played again. If it fails, `out` is as it was.
    pub fn write(&self, out: &Path, progress: &dyn Progress) -> Result<(Tally, u64), MergeError> {
        let (spot_check, no_bots) = (self.spot_check.as_ref().map(Rerun::general), NoBots(self.threads));
        let player = spot_check.as_ref().map_or(&no_bots as _, |again| again.player);
        let (shards, programs, rulebook) = (self.shards, self.programs, &BuiltIn(self.referee));
        match (ShardMerge { shards, programs, rulebook, threads: self.threads, player, spot_check })
            .write(out, progress)
        {
            Ok(merged) => Ok((merged.totals.tally, merged.spot_checked)),
            Err(MergeFailure::Shards(error)) => Err(error),
            Err(MergeFailure::Finals(failure)) => Err(MergeError::in_folder(out)(failure.into_host())),
        }
    }
}

struct NoBots<'a>(&'a ThreadPool);

impl MatchPlayer for NoBots<'_> {
    fn threads(&self) -> &ThreadPool {
        self.0
    }

    fn play(&self, _: &MatchSlot) -> Result<MatchRecord, MatchFailure> {
        Err(HostFailure("its finals need the bots; merge it with the `bout` crate".into()).into())
    }
}
