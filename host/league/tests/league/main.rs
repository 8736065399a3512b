//! The league's arithmetic, on published figures, hard cases and seeded simulations.

mod cycles;
mod measure;
mod ratings;
mod schedule;
mod shard;
mod sprt;
mod support;
mod tally;
mod tuning;
