//! How the library reports progress and warnings, and how it is told to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bout_core::HostFailure;

use crate::error::{Error, ErrorKind, Result};

/// Hears what happens while the library works. Every method does nothing by default, and none can change a result.
///
/// Methods may be called from any thread. Messages can contain text from bots and files, so escape them for where they go.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering};
///
/// use bout::{ErrorKind, Host, LeagueOptions, Observer, Plan, Progress};
///
/// struct StopEarly(AtomicU64);
///
/// impl Observer for StopEarly {
///     fn progress(&self, progress: Progress<'_>) {
///         self.0.store(progress.done, Ordering::Relaxed);
///     }
///
///     fn is_cancelled(&self) -> bool {
///         self.0.load(Ordering::Relaxed) >= 100
///     }
/// }
///
/// let host = Host::new().with_observer(StopEarly(AtomicU64::new(0)));
/// let stopped = host.league(&Plan::new().per_pair(1_000_000), &LeagueOptions::default());
/// assert_eq!(stopped.err().map(|error| error.kind()), Some(ErrorKind::Cancelled));
/// ```
pub trait Observer: Send + Sync {
    /// Called when a task begins, as its matches are done, and once more when it ends.
    fn progress(&self, _progress: Progress<'_>) {}

    /// Something that a person would like to know, such as that a bot is being built.
    fn note(&self, _message: &str) {}

    /// Something that may be a mistake, but does not stop the work.
    fn warning(&self, _message: &str) {}

    /// Asked before each match. After `true`, the matches in progress are finished, and the work ends with
    /// [`ErrorKind::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Ignores everything.
impl Observer for () {}

/// Lets the caller keep its own reference to an observer.
impl<O: Observer + ?Sized> Observer for std::sync::Arc<O> {
    fn progress(&self, progress: Progress<'_>) {
        (**self).progress(progress);
    }

    fn note(&self, message: &str) {
        (**self).note(message);
    }

    fn warning(&self, message: &str) {
        (**self).warning(message);
    }

    fn is_cancelled(&self) -> bool {
        (**self).is_cancelled()
    }
}

/// How far one task has come. One call to the library may have several tasks, one after the other.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being done, for people: "Playing", "Verifying".
    pub task: &'a str,
    /// The number of matches that are done.
    pub done: u64,
    /// The number of matches in the task, or 0 if it plays none, as when a runtime is compiled.
    /// A comparison usually ends before it has played them all.
    pub total: u64,
    /// Whether this is the task's last report. The task may have failed.
    pub has_ended: bool,
}

/// Passes the runner's counts on to an observer, and the observer's cancellation back to the runner.
pub(crate) struct Task<'a> {
    observer: &'a dyn Observer,
    name: &'a str,
    done: AtomicU64,
    total: AtomicU64,
    was_cancelled: AtomicBool,
}

impl<'a> Task<'a> {
    pub fn run<T, E: Into<Error>>(
        observer: &'a dyn Observer,
        name: &'a str,
        work: impl FnOnce(&dyn bout_runner::Progress) -> Result<T, E>,
    ) -> Result<T> {
        let task = Self { observer, name, done: 0.into(), total: 0.into(), was_cancelled: false.into() };
        let result = work(&task);
        task.report(true);
        result.map_err(|error| match task.was_cancelled.load(Relaxed) {
            true => Error::new(ErrorKind::Cancelled, "it was cancelled"),
            false => error.into(),
        })
    }

    fn report(&self, has_ended: bool) {
        let done = self.done.load(Relaxed);
        self.observer.progress(Progress { task: self.name, done, total: self.total.load(Relaxed), has_ended });
    }
}

impl bout_runner::Progress for Task<'_> {
    fn begin(&self, matches: u64) {
        self.total.store(matches, Relaxed);
        self.report(false);
    }

    fn advance(&self, matches: u64) {
        self.done.fetch_add(matches, Relaxed);
        self.report(false);
    }

    /// The runner stops only for a host failure. [`Task::run`] gives the error its right kind.
    fn may_continue(&self) -> Result<(), HostFailure> {
        if !self.observer.is_cancelled() {
            return Ok(());
        }
        self.was_cancelled.store(true, Relaxed);
        Err(HostFailure("cancelled".into()))
    }
}
