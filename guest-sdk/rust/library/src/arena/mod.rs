//! The arena: a duel on a square grid. Both bots choose at once, one command a tick.

#[doc(hidden)]
pub mod abi;
mod grid;
mod path;

pub use grid::{Cell, Direction, Grid};
pub use path::Distances;

/// An arena bot. Name the type in [`arena_bot!`](crate::arena_bot) to export it.
pub trait Bot {
    /// Called before the first tick, and again if the bot is restarted after a fault.
    fn start(setup: Setup) -> Self;

    /// Chooses this tick's command. One that costs more energy than the bot has is a violation, and is played as a wait.
    fn observe(&mut self, seen: &Observation) -> Command;
}

/// What a bot does in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    /// Does nothing, for free.
    Wait,
    /// Blocks a strike that would land this tick.
    Guard,
    /// Goes one cell.
    Move(Direction),
    /// Goes `dash_distance` cells, or nowhere if a wall is in the way.
    Dash(Direction),
    /// Hits the next cell, after both bots have moved.
    Strike(Direction),
}

impl Command {
    /// Every command.
    pub const ALL: [Self; 14] = {
        use {Command::*, Direction::*};
        [
            Wait,
            Guard,
            Move(North),
            Move(South),
            Move(East),
            Move(West),
            Dash(North),
            Dash(South),
            Dash(East),
            Dash(West),
            Strike(North),
            Strike(South),
            Strike(East),
            Strike(West),
        ]
    };
}

/// Energy that each command takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs {
    /// Of a move. `move` is a keyword, so write `cost.r#move`.
    pub r#move: u8,
    /// Of a dash.
    pub dash: u8,
    /// Of a strike.
    pub strike: u8,
    /// Of a guard.
    pub guard: u8,
}

/// The figures that a match is played by. The default is the `standard` preset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Cells along a side.
    pub size: u8,
    /// After this many ticks, more hp wins.
    pub tick_limit: u16,
    /// What each bot starts with.
    pub hp: u8,
    /// The hp that a hit takes.
    pub damage: u8,
    /// The most energy, which each bot starts with.
    pub energy_max: u8,
    /// Energy regained each tick, before the command is paid for.
    pub energy_regen: u8,
    /// Cells that a dash covers.
    pub dash_distance: u8,
    /// Energy that each command takes.
    pub cost: Costs,
}

impl Default for Rules {
    fn default() -> Self {
        let cost = Costs { r#move: 0, dash: 1, strike: 2, guard: 2 };
        Self { size: 15, tick_limit: 200, hp: 3, damage: 1, energy_max: 5, energy_regen: 1, dash_distance: 2, cost }
    }
}

impl Rules {
    /// The energy that `command` takes.
    #[inline]
    pub fn cost_of(&self, command: Command) -> u8 {
        match command {
            Command::Wait => 0,
            Command::Guard => self.cost.guard,
            Command::Move(_) => self.cost.r#move,
            Command::Dash(_) => self.cost.dash,
            Command::Strike(_) => self.cost.strike,
        }
    }

    /// Whether `fighter` has the energy for `command`.
    #[inline]
    pub fn affords(&self, fighter: &Fighter, command: Command) -> bool {
        fighter.energy >= self.cost_of(command)
    }
}

/// What a bot is told once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// This bot's own seed, for [`Rng`](crate::Rng). It tells nothing about the foe's.
    pub seed: u64,
    /// The match's rules.
    pub rules: Rules,
    /// The walls.
    pub grid: Grid,
}

/// One of the two bots, as both see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    /// Where it stands.
    pub cell: Cell,
    /// It loses at 0.
    pub hp: u8,
    /// What it can spend this tick.
    pub energy: u8,
    /// What it played last tick; `None` on the first.
    pub last: Option<Command>,
}

/// What a bot is told each tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observation {
    /// Counts from 0.
    pub tick: u16,
    /// This bot.
    pub me: Fighter,
    /// The other.
    pub foe: Fighter,
}
