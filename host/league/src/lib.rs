//! Schedules, standings, ratings and statistical tests.
