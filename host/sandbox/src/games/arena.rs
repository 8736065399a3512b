//! The arena across the WIT.

use std::sync::OnceLock;

use bout_games::arena::{Arena, Command, Costs, Direction, Fighter, Observation, Rules, Setup};
use bout_values::Interface;

use super::Binding;
use crate::bindings::arena as wit;

impl Binding for Arena {
    type WitSetup = wit::Setup;
    type WitObservation = wit::Observation;
    type WitCommand = wit::Command;

    fn interface() -> &'static Interface {
        static PARSED: OnceLock<Interface> = OnceLock::new();
        super::parsed(&PARSED, include_str!("../../../../wit/arena.wit"), "arena")
    }

    fn setup_to_wit(setup: &Setup) -> wit::Setup {
        let Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost } = setup.rules;
        let Costs { r#move: move_, dash, strike, guard } = cost;
        let cost = wit::Costs { move_, dash, strike, guard };
        let rules = wit::Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost };
        wit::Setup { seed: setup.seed, rules, walls: setup.walls.clone() }
    }

    #[inline]
    fn observation_to_wit(&Observation { tick, me, foe }: &Observation) -> wit::Observation {
        wit::Observation { tick, me: fighter_to_wit(me), foe: fighter_to_wit(foe) }
    }

    #[inline]
    fn command_from_wit(command: wit::Command) -> Command {
        let direction = |direction| match direction {
            wit::Direction::North => Direction::North,
            wit::Direction::South => Direction::South,
            wit::Direction::East => Direction::East,
            wit::Direction::West => Direction::West,
        };
        match command {
            wit::Command::Wait => Command::Wait,
            wit::Command::Guard => Command::Guard,
            wit::Command::Move(to) => Command::Move(direction(to)),
            wit::Command::Dash(to) => Command::Dash(direction(to)),
            wit::Command::Strike(to) => Command::Strike(direction(to)),
        }
    }
}

#[inline]
fn fighter_to_wit(Fighter { cell, hp, energy, last }: Fighter) -> wit::Fighter {
    let direction = |direction| match direction {
        Direction::North => wit::Direction::North,
        Direction::South => wit::Direction::South,
        Direction::East => wit::Direction::East,
        Direction::West => wit::Direction::West,
    };
    let last = last.map(|command| match command {
        Command::Wait => wit::Command::Wait,
        Command::Guard => wit::Command::Guard,
        Command::Move(to) => wit::Command::Move(direction(to)),
        Command::Dash(to) => wit::Command::Dash(direction(to)),
        Command::Strike(to) => wit::Command::Strike(direction(to)),
    });
    wit::Fighter { x: cell.x, y: cell.y, hp, energy, last }
}
