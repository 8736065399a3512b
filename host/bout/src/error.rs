//! The library's one error type, and how the errors of the crates below become it.

use std::{fmt, io};

use bout_core::{AmountError, HostFailure, MatchFailure, ReplayError, RulesError};
use bout_runner::{MergeError, MergeFailure, PlayError, RunError};
use bout_sandbox::{LoadError, admission::Refusal};
use bout_store::StoreError;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. A bot's own fault is not an error: it is part of the replay.
///
/// The message names the thing, the cause and the next step. It is written for people, and may change between
/// releases. Where the next step is to set an option, it names the `bout` command's flag for that option.
///
/// ```
/// let error = bout::Host::new().play(&bout::Plan::new().bots(["rushr", "sniper"])).unwrap_err();
/// assert_eq!(error.kind(), bout::ErrorKind::Input);
/// assert!(error.to_string().contains("did you mean rusher?"));
/// ```
pub struct Error {
    kind: ErrorKind,
    /// What the error is about, the outermost first: a file, then a line in it.
    context: Vec<String>,
    cause: String,
}

/// Who or what caused an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option, a path or a file is wrong.
    Input,
    /// A bot was not admitted: it is not a valid component or script for this game, or it exceeds a limit.
    Refused,
    /// A custom game's referee is not admitted, or it crashed, ran out of fuel or broke its contract. It is no bot's loss.
    Game,
    /// A stored league contains data that bout never writes.
    Damaged,
    /// A shard's matches differ from what the rules or the bots give. [`Host::verify`](crate::Host::verify) reports
    /// differences in its findings instead.
    Mismatch,
    /// The machine failed, as with a full disk or too little memory. What was stored before is intact.
    Host,
    /// The [`Observer`](crate::Observer) asked to stop. A stored league keeps the matches that were finished.
    Cancelled,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, context: Vec::new(), cause: cause.to_string() }
    }

    pub(crate) fn input(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    /// Puts what the error is about before its message.
    pub(crate) fn about(mut self, thing: impl fmt::Display) -> Self {
        self.context.insert(0, thing.to_string());
        self
    }

    /// The same error, but of the kind `to` if it was of the kind `from`.
    pub(crate) fn recast(self, from: ErrorKind, to: ErrorKind) -> Self {
        Self { kind: if self.kind == from { to } else { self.kind }, ..self }
    }

    /// Who or what caused it.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The last part of the message, without the names of files and bots that come before it.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether the work must stop, even where a problem with the input would only be a warning.
    pub(crate) fn is_fatal(&self) -> bool {
        matches!(self.kind, ErrorKind::Host | ErrorKind::Cancelled)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for thing in &self.context {
            write!(f, "{thing}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// Readable, since this is what a `main` that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({:?})", self.kind)
    }
}

impl std::error::Error for Error {}

impl From<HostFailure> for Error {
    fn from(failure: HostFailure) -> Self {
        Self::new(ErrorKind::Host, failure)
    }
}

impl From<MatchFailure> for Error {
    fn from(failure: MatchFailure) -> Self {
        match failure {
            MatchFailure::Host(failure) => failure.into(),
            MatchFailure::Game(failure) => Self::new(ErrorKind::Game, failure),
        }
    }
}

impl From<PlayError> for Error {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Match(failure) => failure.into(),
            PlayError::Store(error) => error.into(),
        }
    }
}

impl From<MergeFailure> for Error {
    fn from(failure: MergeFailure) -> Self {
        match failure {
            MergeFailure::Shards(error) => error.into(),
            MergeFailure::Finals(failure) => failure.into(),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::new(ErrorKind::Refused, refusal)
    }
}

impl From<AmountError> for Error {
    fn from(error: AmountError) -> Self {
        Self::input(error)
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        Self::input(error)
    }
}

impl From<ReplayError> for Error {
    fn from(error: ReplayError) -> Self {
        Self::input(error)
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Refused(refusal) => refusal.into(),
            LoadError::Host(failure) => failure.into(),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Refused(cause) => Self::input(cause),
            StoreError::Damaged(cause) => Self::new(ErrorKind::Damaged, cause).about("the league's data is damaged"),
            StoreError::Host(cause) => Self::new(ErrorKind::Host, cause),
        }
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Host(failure) => failure.into(),
            RunError::Store(error) => error.into(),
        }
    }
}

impl From<MergeError> for Error {
    fn from(error: MergeError) -> Self {
        match error {
            MergeError::Incomplete(cause) => Self::input(cause),
            MergeError::Folder { folder, source } => Self::from(source).about(folder.display()),
            differs @ MergeError::Differs { .. } => Self::new(ErrorKind::Mismatch, differs),
        }
    }
}

/// The builder and the ladder return `anyhow::Error`, as their 1.0.0 signatures require. Only here is one looked into.
#[doc(hidden)]
impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        let mut context: Vec<String> = error.chain().map(ToString::to_string).collect();
        let cause = context.pop().unwrap_or_default();
        let kind = if error.chain().any(is_system_failure) { ErrorKind::Host } else { ErrorKind::Input };
        let mut typed = (error.downcast::<Self>())
            .or_else(|error| error.downcast::<HostFailure>().map(Self::from))
            .or_else(|error| error.downcast::<MatchFailure>().map(Self::from))
            .or_else(|error| error.downcast::<StoreError>().map(Self::from))
            .unwrap_or_else(|_| Self::new(kind, cause));
        typed.context.splice(..0, context);
        typed
    }
}

fn is_system_failure(cause: &(dyn std::error::Error + 'static)) -> bool {
    use io::ErrorKind::{OutOfMemory, QuotaExceeded, StorageFull};
    let kind = cause.downcast_ref().map(io::Error::kind);
    matches!(kind, Some(StorageFull | QuotaExceeded | OutOfMemory)) || bout_store::is_host_failure(cause)
}

/// Says what an error is about, and keeps its kind.
pub(crate) trait Context<T> {
    fn context(self, thing: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn context(self, thing: impl fmt::Display) -> Result<T> {
        self.map_err(|error| error.into().about(thing))
    }
}

/// Returns an error of the kind [`ErrorKind::Input`].
macro_rules! bail {
    ($($message:tt)+) => {
        return Err($crate::Error::input(format!($($message)+)))
    };
}

/// Returns an error of the kind [`ErrorKind::Input`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => $crate::error::bail!($($message)+),
        }
    };
}

pub(crate) use {bail, ensure};
