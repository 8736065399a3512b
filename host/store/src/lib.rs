//! Leagues on disk.
