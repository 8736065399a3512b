//! Plays leagues into a store, and verifies them.
