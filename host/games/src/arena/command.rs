//! What a bot can do in a tick, with each command's number and spelling in a replay.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Wait,
    Guard,
    Move(Direction),
    Dash(Direction),
    Strike(Direction),
}

/// North is y - 1, east is x + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    South,
    East,
    West,
}

impl Command {
    /// In the order of their codes.
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = {
        use {Command::*, Direction::*};
        [
            Wait, Guard,
            Move(North), Move(South), Move(East), Move(West),
            Dash(North), Dash(South), Dash(East), Dash(West),
            Strike(North), Strike(South), Strike(East), Strike(West),
        ]
    };

    const NAMES: [&str; 14] = [
        "wait", "guard", "move:N", "move:S", "move:E", "move:W", "dash:N", "dash:S", "dash:E", "dash:W", "strike:N",
        "strike:S", "strike:E", "strike:W",
    ];

    #[inline]
    pub fn code(self) -> u8 {
        match self {
            Self::Wait => 0,
            Self::Guard => 1,
            Self::Move(direction) => 2 + direction as u8,
            Self::Dash(direction) => 6 + direction as u8,
            Self::Strike(direction) => 10 + direction as u8,
        }
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.code())]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|command| command.name() == name)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
