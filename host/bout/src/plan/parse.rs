//! Values as people write them, in a league file or on a command line.

use std::{num::NonZeroUsize, time::Duration};

use bout_core::{Limit, MAX_SEATS, text};

use crate::error::{Error, Result, ensure};

const MAX_JOBS: usize = 1024;
const MAX_PER_PAIR: u64 = 1_000_000_000;

/// A whole number, exactly: `250k`, `10M`, `1_000_000`, `1e6` or `64MiB`.
pub fn amount(text: &str) -> Result<u64> {
    Ok(bout_core::parse_amount(text)?)
}

/// A warning for an amount of fuel that is written as bytes, such as `20MB`. It is still read as a number.
pub fn doubt_about_fuel(text: &str) -> Option<String> {
    let fuel = amount(text).ok().filter(|_| text.trim_end().ends_with(['b', 'B', 'i', 'I']))?;
    Some(format!(
        "{} looks like bytes, but fuel counts instructions; it is taken as {} fuel, and --memory limits bytes",
        text.trim(),
        text::grouped(fuel)
    ))
}

/// A number of threads.
pub fn jobs(text: &str) -> Result<NonZeroUsize> {
    let jobs = text.trim().parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= MAX_JOBS);
    jobs.ok_or_else(|| Error::input(format!("jobs must be a whole number from 1 to {MAX_JOBS}")))
}

/// A number of matches for each pairing.
pub fn per_pair(text: &str) -> Result<u32> {
    check_per_pair(amount(text)?)
}

pub(crate) fn check_per_pair(count: u64) -> Result<u32> {
    ensure!((1..=MAX_PER_PAIR).contains(&count), "the matches for each pairing must be from 1 to 1,000,000,000");
    Ok(count as u32)
}

/// A number of seats.
pub fn seats(text: &str) -> Result<usize> {
    let seats = text.trim().parse().ok().filter(|seats| (1..=MAX_SEATS).contains(seats));
    seats.ok_or_else(|| Error::input(format!("seats must be a whole number from 1 to {MAX_SEATS}")))
}

/// A number of pairings for each bot, or `all`.
pub fn pairings(text: &str) -> Result<Option<u32>> {
    count_or(text, "pairings", "all")
}

/// A number of finalists, or `none`.
pub fn finals(text: &str) -> Result<Option<u32>> {
    count_or(text, "finals", "none")
}

fn count_or(text: &str, what: &str, word: &str) -> Result<Option<u32>> {
    if text.trim().eq_ignore_ascii_case(word) {
        return Ok(None);
    }
    let count = amount(text).ok().and_then(|count| u32::try_from(count).ok()).filter(|&count| count > 0);
    count.map(Some).ok_or_else(|| Error::input(format!("{what} must be a whole number from 1, or `{word}`")))
}

/// `KEY=VALUE`.
pub fn assignment(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').ok_or_else(|| Error::input("it has no `=`; write KEY=VALUE"))?;
    Ok((key.trim().into(), value.trim().into()))
}

/// One bot's own limit: `NAME.LIMIT=N`. It is read from the right, since a name may contain dots and `=`.
pub fn bot_limit(text: &str) -> Result<(String, Limit, u64)> {
    let parts = text.rsplit_once('=').and_then(|(key, value)| Some((key.rsplit_once('.')?, value)));
    let ((name, limit), value) = parts.ok_or_else(|| Error::input("write NAME.LIMIT=N, as in planner.fuel=20k"))?;
    Ok((name.into(), Limit::named(limit).map_err(Error::input)?, amount(value)?))
}

/// A time with its unit, up to an hour: `5ms`, `250us` or `1.5s`.
pub fn time(text: &str) -> Result<Duration> {
    const UNITS: [(&str, f64); 6] = [("ns", 1e-9), ("us", 1e-6), ("µs", 1e-6), ("μs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
    let text = text.trim().to_lowercase();
    let seconds =
        UNITS.iter().find_map(|(unit, seconds)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds));
    let time = seconds.filter(|seconds| (1e-9..=3600.0).contains(seconds)).map(Duration::from_secs_f64);
    time.ok_or_else(|| Error::input("write a time with its unit, up to an hour: 5ms, 250us or 1.5s"))
}
