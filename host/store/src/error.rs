//! What can go wrong with a league's folder, sorted by who can fix it.

use std::{io, path::Path};

use rusqlite::ErrorCode;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The user asked for something that can't be done.
    #[error("{0}")]
    Refused(String),
    /// The folder holds what the engine never writes.
    #[error("the league's data is damaged: {0}")]
    Damaged(String),
    /// The machine failed. What was stored before is whole.
    #[error("{0}")]
    Host(String),
}

impl StoreError {
    pub fn io(path: &Path, error: &io::Error) -> Self {
        use io::ErrorKind::*;
        let message = format!("{}: {error}", path.display());
        match error.kind() {
            NotFound | PermissionDenied | NotADirectory | IsADirectory | AlreadyExists | ReadOnlyFilesystem
            | InvalidFilename | InvalidInput => Self::Refused(format!("{message}; check the path and its permissions")),
            _ => Self::Host(message),
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            _ if needs_rollback(&error) => Self::Refused(
                "bout was stopped while it wrote this league; `bout league --resume --out` on it recovers it".into(),
            ),
            Some(DiskFull | SystemIoFailure | OutOfMemory | FileLockingProtocolFailed | NoLargeFileSupport) => {
                Self::Host(format!("the league could not be read or written ({error}); is the disk full?"))
            }
            Some(DatabaseBusy | DatabaseLocked) => {
                Self::Refused("another program is using the league's database; wait for it to end".into())
            }
            Some(ReadOnly | PermissionDenied | CannotOpen) => Self::Refused(format!(
                "the league's database can't be opened ({error}); check the folder's permissions"
            )),
            Some(NotADatabase) => {
                Self::Refused("its league.db is not a league's database; get the folder again".into())
            }
            _ => Self::Damaged(error.to_string()),
        }
    }
}

/// Whether an error is SQLite's report that the machine failed, as on a full disk.
pub fn is_host_failure(error: &(dyn std::error::Error + 'static)) -> bool {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::OutOfMemory))
}

/// A reader found a journal that only a writer may roll back.
pub(crate) fn needs_rollback(error: &rusqlite::Error) -> bool {
    error.sqlite_error().is_some_and(|error| error.extended_code.get() == rusqlite::ffi::SQLITE_READONLY_ROLLBACK)
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
