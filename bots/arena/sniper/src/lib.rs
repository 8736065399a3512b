//! `sniper` keeps away until its energy is full, dashes in, strikes twice and leaves. It lets a guarding foe tire itself.

use bout_sdk::arena::{Bot, Command, Direction, Observation, Setup};
use house_arena::Situation;

const STRIKES_PER_RAID: u8 = 2;

pub struct Sniper {
    setup: Setup,
    /// Of the current raid; 0 between raids.
    strikes_left: u8,
}

impl Bot for Sniper {
    fn start(setup: Setup) -> Self {
        Self { setup, strikes_left: 0 }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let now = Situation::new(&self.setup, seen);
        if self.strikes_left == 0 && now.is_rested() {
            self.strikes_left = STRIKES_PER_RAID;
        }
        let command = now.or_wait(match now.contact() {
            _ if self.strikes_left == 0 => withdraw(&now),
            None => close_in(&now),
            Some(_) if now.foe_can_guard() && expects_guard(&now) => None,
            Some(at_foe) => Some(Command::Strike(at_foe)),
        });
        if matches!(command, Command::Strike(_)) {
            self.strikes_left -= 1;
        }
        command
    }
}

/// A foe that has just guarded is likely to again.
fn expects_guard(now: &Situation) -> bool {
    now.foe.last == Some(Command::Guard)
}

/// A dash that lands beside the foe, or else a step toward it.
fn close_in(now: &Situation) -> Option<Command> {
    let dash = now.rules.dash_distance;
    let lands_beside = |&way: &Direction| {
        now.grid.dash_landing(now.me.cell, way, dash).is_some_and(|cell| cell.distance(now.foe.cell) == 1)
    };
    let in_range = now.distance() == u32::from(dash) + 1 && now.me.energy >= now.rules.cost.dash;
    let pounce = in_range.then(|| Direction::ALL.into_iter().find(lands_beside)).flatten();
    pounce.map(Command::Dash).or_else(|| now.way_to_foe().map(Command::Move))
}

/// A step away, until a dash would just reach the foe.
fn withdraw(now: &Situation) -> Option<Command> {
    if now.distance() > u32::from(now.rules.dash_distance) {
        return None;
    }
    let away = now.grid.neighbours(now.me.cell).find(|(_, cell)| cell.distance(now.foe.cell) > now.distance());
    away.map(|(way, _)| Command::Move(way))
}

bout_sdk::arena_bot!(Sniper);
