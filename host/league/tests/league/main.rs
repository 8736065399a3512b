//! The league's arithmetic, on published figures, hard cases and seeded simulations.

mod coverage;
mod cycles;
mod fields;
mod ladder;
mod large_fields;
mod measure;
mod old_digits;
mod pairings;
mod ratings;
mod rivalry;
mod schedule;
mod shard;
mod sprt;
mod standings;
mod support;
mod tables;
mod tally;
mod timetable;
mod tuning;
mod tuning_tables;
