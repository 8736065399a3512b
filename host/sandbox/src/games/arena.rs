//! The arena across the WIT.

use std::sync::OnceLock;

use bout_games::arena::{Arena, Command, Costs, Direction, Fighter, Observation, Rules, Setup};
use bout_values::Interface;
use wasmtime::{Result, ValRaw, format_err};

use super::Binding;
use crate::{
    bindings::arena as wit,
    direct::{self, Context, Flat},
};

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

    fn lower_setup(Setup { seed, rules, walls }: &Setup, store: &mut Context<'_>) -> Result<Flat> {
        let pointer = direct::allocate(store, 1, walls.len())?;
        direct::memory_mut(store)[pointer..].iter_mut().zip(walls).for_each(|(byte, &wall)| *byte = wall.into());
        let Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost } = *rules;
        Ok(direct::flat([
            *seed,
            size.into(),
            tick_limit.into(),
            hp.into(),
            damage.into(),
            energy_max.into(),
            energy_regen.into(),
            dash_distance.into(),
            cost.r#move.into(),
            cost.dash.into(),
            cost.strike.into(),
            cost.guard.into(),
            pointer as u64,
            walls.len() as u64,
        ]))
    }

    #[inline]
    fn lower_observation(&Observation { tick, me, foe }: &Observation) -> Flat {
        let mut flat = direct::flat([tick.into()]);
        for (place, byte) in flat[1..].iter_mut().zip([lower_fighter(me), lower_fighter(foe)].as_flattened()) {
            *place = ValRaw::u64((*byte).into());
        }
        flat
    }

    #[inline]
    fn lift_command(store: &Context<'_>, returned: ValRaw) -> Result<Command> {
        let [case, direction] = direct::returned_bytes(store, returned)?;
        let to = || DIRECTIONS.get(usize::from(direction)).copied().ok_or_else(|| no_such_case(direction));
        match case {
            0 => Ok(Command::Wait),
            1 => Ok(Command::Guard),
            2 => to().map(Command::Move),
            3 => to().map(Command::Dash),
            4 => to().map(Command::Strike),
            _ => Err(no_such_case(case)),
        }
    }
}

/// In the WIT's order.
const DIRECTIONS: [Direction; 4] = [Direction::North, Direction::South, Direction::East, Direction::West];

#[cold]
fn no_such_case(case: u8) -> wasmtime::Error {
    format_err!("unexpected discriminant: {case}")
}

#[inline]
fn lower_fighter(fighter: Fighter) -> [u8; 7] {
    let wit::Fighter { x, y, hp, energy, last } = fighter_to_wit(fighter);
    let (case, direction) = match last {
        None | Some(wit::Command::Wait) => (0, 0),
        Some(wit::Command::Guard) => (1, 0),
        Some(wit::Command::Move(to)) => (2, to as u8),
        Some(wit::Command::Dash(to)) => (3, to as u8),
        Some(wit::Command::Strike(to)) => (4, to as u8),
    };
    [x, y, hp, energy, last.is_some().into(), case, direction]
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
