//! A fault that is raised on purpose, with its own message.

use bout_core::Fault;

/// A fault that the host or the script runtime put into words itself.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Reported {
    pub kind: Fault,
    pub message: String,
}
