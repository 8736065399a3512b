//! Reads the file that `bout rerun --calls` writes.

use super::words::{FromWords, Words};
use crate::host::Budget;

const VERSION: &str = "1";
const ADVICE: &str = "`bout rerun --calls FILE` writes a new one";

/// What a file must be written for.
pub(super) struct Game {
    pub name: &'static str,
    /// The JSON of the `types` line, for a game whose types can change.
    pub types: Option<&'static str>,
}

pub(super) enum Line<Setup, Observation> {
    Budget(Budget),
    Param(String, String),
    Start { step: u32, allowance: u64, seed: u64, setup: Setup },
    Observe { step: u32, allowance: u64, seen: Observation },
}

/// An error is the rest of a sentence that begins with the file's name.
pub(super) fn parse<S: FromWords, O: FromWords>(text: &str, game: &Game) -> Result<Vec<Line<S, O>>, String> {
    let mut first = Words::of(text.lines().next().unwrap_or_default());
    if first.word() != Some("bout-calls") {
        return Err(format!("is not a file of calls; {ADVICE}"));
    }
    if !text.ends_with('\n') {
        return Err(format!("is cut off in line {}; {ADVICE}", text.lines().count()));
    }
    let (version, name) = (first.word().unwrap_or_default(), first.word().unwrap_or_default());
    if version != VERSION {
        return Err(format!("has version {version} of the format, but this SDK reads version {VERSION}"));
    }
    if !name.eq_ignore_ascii_case(game.name) {
        return Err(format!("has the calls of {name}, but this bot plays {}", game.name));
    }
    let types = text.lines().find_map(|line| line.strip_prefix("types "));
    if game.types.is_some_and(|own| types.is_some_and(|found| found != own)) {
        return Err(format!("is for a version of {name} with other types than this bot's; {ADVICE}"));
    }

    let (mut lines, mut has_started) = (Vec::new(), false);
    for (number, line) in (1..).zip(text.lines()) {
        let damaged = || format!("is damaged in line {number}; {ADVICE}");
        let mut words = Words::of(line);
        let line = match words.word() {
            Some("budget") => words.read().map(|(fuel, bank)| Line::Budget(Budget { fuel, bank })),
            Some("param") => words.read().map(|(key, value)| Line::Param(key, value)),
            Some("start") => {
                has_started = true;
                words.read().map(|(step, allowance, seed, setup)| Line::Start { step, allowance, seed, setup })
            }
            Some("observe") if !has_started => None,
            Some("observe") => words.read().map(|(step, allowance, seen)| Line::Observe { step, allowance, seen }),
            _ => continue,
        };
        lines.push(line.filter(|_| words.word().is_none()).ok_or_else(damaged)?);
    }
    if has_started { Ok(lines) } else { Err(format!("ends before the bot's first call; {ADVICE}")) }
}
