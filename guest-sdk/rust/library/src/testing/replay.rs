//! Runs a bot on the calls of a recorded match, so that a debugger can follow it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::calls::{self, Game, Line};
use super::words::FromWords;
use super::{BUDGET, begin_call};

/// `seed_of` gives the seed of the SDK's entropy, as it does in the sandbox.
#[track_caller]
pub(super) fn run<Bot, Setup: FromWords, Observation: FromWords, Command>(
    file: &Path,
    game: &Game,
    seed_of: fn(&Setup) -> u64,
    start: fn(Setup) -> Bot,
    observe: fn(&mut Bot, &Observation) -> Command,
) -> BTreeMap<u32, Command> {
    let bytes = fs::read(file).map_err(|error| format!("cannot be read: {error}"));
    let lines = match bytes.and_then(|bytes| calls::parse(&String::from_utf8_lossy(&bytes), game)) {
        Ok(lines) => lines,
        Err(problem) => panic!("{} {problem}", file.display()),
    };
    super::clear_params();
    let (mut bot, mut answers) = (None, BTreeMap::new());
    for line in lines {
        match line {
            Line::Budget(budget) => BUDGET.set(budget),
            Line::Param(key, value) => super::set_param(&key, value),
            Line::Start { step, allowance, seed, setup } => {
                drop(bot.take());
                begin_call(step, allowance);
                super::start_instance(seed);
                crate::entropy::start_from(seed_of(&setup));
                bot = Some(start(setup));
            }
            Line::Observe { step, allowance, seen } => {
                begin_call(step, allowance);
                answers.insert(step, observe(bot.as_mut().expect("a start comes first"), &seen));
            }
        }
        crate::print::flush();
    }
    answers
}
