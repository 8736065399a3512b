//! `trapper` works out where the foe can stand next tick, and strikes such a cell before the foe is on it.

use bout_sdk::arena::{Bot, Cell, Command, Direction, Observation, Setup};
use house_arena::{Directions, Footwork, Situation};

pub struct Trapper {
    setup: Setup,
    feet: Footwork,
}

impl Bot for Trapper {
    fn start(setup: Setup) -> Self {
        Self { feet: Footwork::new(setup.seed), setup }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let now = Situation::new(&self.setup, seen);
        let feet = &mut self.feet;
        let stuck = feet.track(&now);
        if let Some(at_foe) = now.contact() {
            fight(&now, at_foe, feet)
        } else if let Some(trap) = (now.can_strike() && !stuck).then(|| choose_trap(&now, feet)).flatten() {
            Command::Strike(trap)
        } else if now.distance() > 2 {
            feet.advance(&now, stuck)
        } else if now.is_pressed() || now.is_rested() && !now.foe_can_strike() {
            feet.advance(&now, false)
        } else {
            Command::Wait
        }
    }
}

fn fight(now: &Situation, at_foe: Direction, feet: &mut Footwork) -> Command {
    let foe_just_struck = matches!(now.foe.last, Some(Command::Strike(_)));
    if now.has_opening() || foe_just_struck && now.can_strike() && feet.chance(4, 5) {
        Command::Strike(at_foe)
    } else if now.foe_can_strike() && now.can_guard() && feet.chance(6, 10) {
        Command::Guard
    } else if now.is_rested() && now.can_strike() {
        Command::Strike(at_foe)
    } else {
        Command::Wait
    }
}

/// Where to strike ahead: always if the foe has one way in, and sometimes if it has several.
fn choose_trap(now: &Situation, feet: &mut Footwork) -> Option<Direction> {
    if now.distance() > u32::from(now.rules.dash_distance.max(1)) + 1 {
        return None;
    }
    let ways_in =
        Directions::such_that(|way| now.grid.step(now.me.cell, way).is_some_and(|cell| foe_reaches(now, cell)));
    match ways_in.count() {
        0 | 1 => ways_in.first(),
        _ => feet.chance(4, 10).then(|| feet.pick(ways_in)).flatten(),
    }
}

fn foe_reaches(now: &Situation, cell: Cell) -> bool {
    let (foe, dash) = (now.foe.cell, now.rules.dash_distance);
    let dashes_there = || Direction::ALL.into_iter().any(|way| now.grid.dash_landing(foe, way, dash) == Some(cell));
    let steps = foe.distance(cell);
    steps == 1 || steps == u32::from(dash) && now.foe.energy >= now.rules.cost.dash && dashes_there()
}

bout_sdk::arena_bot!(Trapper);
