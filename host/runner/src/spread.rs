//! Playing many matches at once, in memory that does not grow with their number.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use rayon::{ThreadPool, prelude::*};

/// How often finished matches are handed on. A kill loses no more than this much work; no result depends on it.
const BATCH_TIME: Duration = Duration::from_millis(25);

/// The players wait when this many finished matches have not been taken.
const MAX_WAITING: usize = 8192;

/// At most this many results wait behind one slow match to be put in order.
const MAX_OUT_OF_ORDER: usize = 16_384;

/// As [`try_each`], but `take` gets the results one by one in the order of the items, whatever the number of threads.
/// An error from `take` stops the play.
pub fn try_in_order<I: Send, T: Send, F: Send, E: From<F>>(
    threads: &ThreadPool,
    items: impl Iterator<Item = I> + Send,
    play: impl Fn(I) -> Result<T, F> + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let mut items = (0u64..).zip(items).peekable();
    let (mut early, mut next) = (BTreeMap::new(), 0u64);
    let play = |(position, item)| Ok::<_, F>((position, play(item)?));
    while items.peek().is_some() {
        try_each(threads, items.by_ref().take(MAX_OUT_OF_ORDER), play, |batch| {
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
/// Whatever was played before a failure is still handed over. Of several failures it gives the first in the order of
/// the items, whatever the number of threads. Call it from outside the pool.
pub fn try_each<I: Send, T: Send, F: Send, E: From<F>>(
    threads: &ThreadPool,
    items: impl Iterator<Item = I> + Send,
    play: impl Fn(I) -> Result<T, F> + Sync,
    mut take: impl FnMut(Vec<T>) -> Result<(), E>,
) -> Result<(), E> {
    let (finished, waiting) = mpsc::sync_channel(MAX_WAITING);
    let (end, ended) = mpsc::channel::<Option<F>>();
    let play = &play;
    // The receiver moves in, so that leaving early drops it and the players stop.
    threads.in_place_scope(move |scope| {
        scope.spawn(move |_| {
            // Items are taken in order and each one taken is played, so no earlier failure goes unseen.
            let failures = Mutex::new(BTreeMap::new());
            (0u64..).zip(items).par_bridge().try_for_each(|(position, item)| match play(item) {
                Ok(result) => finished.send(result).ok(),
                Err(failure) => {
                    failures.lock().unwrap_or_else(PoisonError::into_inner).insert(position, failure);
                    None
                }
            });
            let _ = end.send(failures.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().next());
        });
        let mut pause = BATCH_TIME;
        loop {
            // Sleeping here instead of on the results saves a wake-up for each match.
            let outcome = ended.recv_timeout(pause);
            let batch: Vec<T> = waiting.try_iter().take(MAX_WAITING).collect();
            pause = if batch.len() > MAX_WAITING / 2 { Duration::ZERO } else { BATCH_TIME };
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
