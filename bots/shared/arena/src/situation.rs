//! The facts of one tick that the house bots' strategies are written in.

use bout_sdk::arena::{Command, Direction, Fighter, Grid, Observation, Rules, Setup};

use crate::Directions;

/// An observation together with the rules and the walls.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    pub tick: u16,
    pub me: Fighter,
    pub foe: Fighter,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn new(setup: &'a Setup, seen: &Observation) -> Self {
        Self { rules: &setup.rules, grid: &setup.grid, tick: seen.tick, me: seen.me, foe: seen.foe }
    }

    #[inline]
    pub fn can_strike(&self) -> bool {
        self.me.energy >= self.rules.cost.strike
    }

    #[inline]
    pub fn can_guard(&self) -> bool {
        self.me.energy >= self.rules.cost.guard
    }

    #[inline]
    pub fn foe_can_strike(&self) -> bool {
        self.foe.energy >= self.rules.cost.strike
    }

    #[inline]
    pub fn foe_can_guard(&self) -> bool {
        self.foe.energy >= self.rules.cost.guard
    }

    /// Whether a strike now can't be blocked, or can't be answered.
    #[inline]
    pub fn has_opening(&self) -> bool {
        self.can_strike() && !(self.foe_can_guard() && self.foe_can_strike())
    }

    #[inline]
    pub fn is_rested(&self) -> bool {
        self.me.energy >= self.rules.energy_max
    }

    /// Past half time and not ahead, so that waiting can no longer win.
    #[inline]
    pub fn is_pressed(&self) -> bool {
        u32::from(self.tick) * 2 > u32::from(self.rules.tick_limit) && self.me.hp <= self.foe.hp
    }

    /// Steps to the foe if there were no walls.
    #[inline]
    pub fn distance(&self) -> u32 {
        self.me.cell.distance(self.foe.cell)
    }

    /// Where to strike, if the foe is on the next cell.
    #[inline]
    pub fn contact(&self) -> Option<Direction> {
        self.me.cell.direction_to(self.foe.cell)
    }

    /// The open cells that touch both bots.
    #[inline]
    pub fn gaps(&self) -> Directions {
        if self.distance() != 2 {
            return Directions::such_that(|_| false);
        }
        Directions::such_that(|way| {
            self.grid.step(self.me.cell, way).is_some_and(|gap| gap.distance(self.foe.cell) == 1)
        })
    }

    /// The first step of a shortest path to the foe.
    #[inline]
    pub fn way_to_foe(&self) -> Option<Direction> {
        self.grid.step_toward(self.me.cell, self.foe.cell)
    }

    /// `wish` if there is one and the energy pays for it, else a wait.
    #[inline]
    pub fn or_wait(&self, wish: Option<Command>) -> Command {
        wish.filter(|&wish| self.rules.affords(&self.me, wish)).unwrap_or(Command::Wait)
    }
}
