//! Playing many matches at once, in memory that does not grow with their number.

use std::{
    collections::BTreeMap,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use bout_core::HostFailure;
use bout_league::{League, MatchResult, Slot, Tally};
use bout_store::{StoredMatch, Writer};
use rayon::{ThreadPool, prelude::*};

use crate::{MatchRunner, Progress, RunError};

/// How often finished matches are handed on. A kill loses no more than this much work; no result depends on it.
const BATCH_TIME: Duration = Duration::from_millis(25);

/// The players wait when this many finished matches have not been taken.
const MOST_WAITING: usize = 8192;

/// At most this many results wait behind one slow match to be put in order.
const MAX_OUT_OF_ORDER: usize = 16_384;

/// Plays the matches that a league's folder lacks and `wanted` picks, and says how many those were.
pub fn play_missing(
    writer: &Writer,
    engine: &dyn MatchRunner,
    wanted: &(dyn Fn(Slot) -> bool + Sync),
    progress: &dyn Progress,
) -> Result<u64, RunError> {
    let missing = writer.missing()?;
    let slots = || {
        let all = missing
            .iter()
            .flat_map(|&(pairing, ref numbers)| numbers.clone().map(move |number| Slot { pairing, number }));
        all.filter(|&slot| wanted(slot))
    };
    let count = slots().count() as u64;
    progress.begin(count);
    let play = |slot| {
        progress.may_continue()?;
        Ok(StoredMatch::new(slot, &engine.play(slot)?))
    };
    play_each(engine.threads(), slots(), play, |batch| {
        writer.insert(&batch)?;
        progress.advance(batch.len() as u64);
        Ok::<_, RunError>(())
    })?;
    Ok(count)
}

/// Plays a whole league, and keeps only its tally.
pub fn play_unstored(league: &League, engine: &dyn MatchRunner, progress: &dyn Progress) -> Result<Tally, HostFailure> {
    let (schedule, mut tally) = (league.schedule(), Tally::default());
    progress.begin(schedule.matches());
    let play = |slot| {
        progress.may_continue()?;
        Ok((slot, MatchResult::from(&engine.play(slot)?)))
    };
    play_in_order(engine.threads(), schedule.slots(), play, |(slot, result)| {
        tally.add(slot, &result);
        progress.advance(1);
        Ok::<_, HostFailure>(())
    })?;
    Ok(tally)
}

/// As [`play_each`], but `take` gets the results one by one in the order of the items, whatever the number of threads.
/// An error from `take` stops the play.
pub fn play_in_order<I: Send, T: Send, E: From<HostFailure>>(
    threads: &ThreadPool,
    items: impl Iterator<Item = I> + Send,
    play: impl Fn(I) -> Result<T, HostFailure> + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let mut items = (0u64..).zip(items).peekable();
    let (mut early, mut next) = (BTreeMap::new(), 0u64);
    let play = |(position, item)| Ok((position, play(item)?));
    while items.peek().is_some() {
        play_each(threads, items.by_ref().take(MAX_OUT_OF_ORDER), play, |batch| {
            early.extend(batch);
            while let Some(result) = early.remove(&next) {
                take(result)?;
                next += 1;
            }
            Ok::<_, E>(())
        })?;
    }
    Ok(())
}

/// Runs `play` for each item on the threads, and hands the results to `take` on this one: in batches, in any order.
/// Whatever was played before a failure is still handed over. Call it from outside the pool.
pub fn play_each<I: Send, T: Send, E: From<HostFailure>>(
    threads: &ThreadPool,
    items: impl Iterator<Item = I> + Send,
    play: impl Fn(I) -> Result<T, HostFailure> + Sync,
    mut take: impl FnMut(Vec<T>) -> Result<(), E>,
) -> Result<(), E> {
    let (finished, waiting) = mpsc::sync_channel(MOST_WAITING);
    let (end, ended) = mpsc::channel::<Option<HostFailure>>();
    let play = &play;
    // The receiver moves in, so that leaving early drops it and the players stop.
    threads.in_place_scope(move |scope| {
        scope.spawn(move |_| {
            let outcome =
                items.par_bridge().try_for_each(|item| finished.send(play(item).map_err(Some)?).map_err(|_| None));
            let _ = end.send(outcome.err().flatten());
        });
        let mut pause = BATCH_TIME;
        loop {
            // Sleeping here instead of on the results saves a wake-up for each match.
            let outcome = ended.recv_timeout(pause);
            let batch: Vec<T> = waiting.try_iter().take(MOST_WAITING).collect();
            pause = if batch.len() > MOST_WAITING / 2 { Duration::ZERO } else { BATCH_TIME };
            if !batch.is_empty() {
                take(batch)?;
            }
            match outcome {
                Ok(Some(failure)) => return Err(failure.into()),
                // If a player panicked, the scope passes that on.
                Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    })
}
