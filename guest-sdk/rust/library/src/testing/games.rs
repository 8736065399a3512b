//! Replays of the built-in games. For a custom game, bout generates this file from the game's WIT.

use std::collections::BTreeMap;
use std::path::Path;

use super::calls::Game;
use super::replay;
use super::words::{FromWords, Words};
use crate::{arena, baseball};

/// Gives a bot the calls that `bout rerun --calls FILE` wrote, and returns its answers by step.
///
/// The bot has that match's parameters, limits and seed, and is made again at each restart.
///
/// # Panics
/// If the bot does, or if the file is missing, damaged or for another game.
#[track_caller]
pub fn replay_arena<B: arena::Bot>(file: impl AsRef<Path>) -> BTreeMap<u32, arena::Command> {
    replay::run(file.as_ref(), &Game { name: "arena", types: None }, |setup| setup.seed, B::start, B::observe)
}

/// As [`replay_arena`], for baseball.
#[track_caller]
pub fn replay_baseball<B: baseball::Bot>(file: impl AsRef<Path>) -> BTreeMap<u32, baseball::Code> {
    replay::run(file.as_ref(), &Game { name: "baseball", types: None }, |setup| setup.seed, B::start, B::observe)
}

/// Each with its fields in the order of the WIT.
macro_rules! records {
    ($($record:ty { $($field:ident),* })*) => {$(
        impl FromWords for $record {
            fn from_words(words: &mut Words<'_>) -> Option<Self> {
                Some(Self { $($field: words.read()?),* })
            }
        }
    )*};
}

records! {
    arena::Cell { x, y }
    arena::Costs { r#move, dash, strike, guard }
    arena::Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost }
    arena::Fighter { cell, hp, energy, last }
    arena::Observation { tick, me, foe }
    baseball::Rules { digits, rounds, turn_limit }
    baseball::Setup { seed, rules, won, lost, drawn, secret }
    baseball::Score { strikes, balls }
    baseball::Scored { guess, score }
    baseball::RoundResult { verdict, foe_secret }
    baseball::Observation { ask, round, turn, mine, theirs, ended }
}

/// Each with its cases in the order of the WIT.
macro_rules! enums {
    ($($enum:ty { $($case:ident),* })*) => {$(
        impl FromWords for $enum {
            fn from_words(words: &mut Words<'_>) -> Option<Self> {
                [$(Self::$case),*].get(words.read::<usize>()?).copied()
            }
        }
    )*};
}

enums! {
    arena::Direction { North, South, East, West }
    baseball::Ask { Secret, Guess, Nothing }
    baseball::Verdict { Won, Lost, Drawn }
}

impl FromWords for arena::Command {
    fn from_words(words: &mut Words<'_>) -> Option<Self> {
        match words.read::<usize>()? {
            0 => Some(Self::Wait),
            1 => Some(Self::Guard),
            2 => words.read().map(Self::Move),
            3 => words.read().map(Self::Dash),
            4 => words.read().map(Self::Strike),
            _ => None,
        }
    }
}

impl FromWords for arena::Setup {
    fn from_words(words: &mut Words<'_>) -> Option<Self> {
        let (seed, rules, walls): (u64, arena::Rules, Vec<bool>) = words.read()?;
        let side = usize::from(rules.size);
        let is_grid = (1..=arena::Grid::MAX_SIZE).contains(&side) && walls.len() == side * side;
        is_grid.then(|| Self { seed, rules, grid: arena::Grid::new(rules.size, &walls) })
    }
}
