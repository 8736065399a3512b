//! The league's arithmetic, on published figures, hard cases and seeded simulations.

mod cycles;
mod fields;
mod ladder;
mod measure;
mod pairings;
mod ratings;
mod schedule;
mod shard;
mod sprt;
mod support;
mod tally;
mod timetable;
mod tuning;
mod tuning_tables;
