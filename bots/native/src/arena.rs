//! Between the host's arena types and the SDK's.

use bout_core::{Fuel, HostFailure, Player, Reply};
use bout_games::arena::{Arena, Command, Costs, Fighter, Observation, Rules, Setup};
use bout_sdk::arena as sdk;

use crate::Native;

impl<B: sdk::Bot> Player<Arena> for Native<B> {
    fn start(&mut self, setup: &Setup, seed: u64, _: Fuel) -> Result<Reply<()>, HostFailure> {
        let Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost } = setup.rules;
        let Costs { r#move, dash, strike, guard } = cost;
        let cost = sdk::Costs { r#move, dash, strike, guard };
        let rules = sdk::Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost };
        self.0 = Some(B::start(sdk::Setup { seed, rules, grid: sdk::Grid::new(size, &setup.walls) }));
        Ok(Ok(((), 0)))
    }

    #[inline]
    fn observe(&mut self, seen: &Observation, _: Fuel) -> Result<Reply<Command>, HostFailure> {
        let seen = sdk::Observation { tick: seen.tick, me: fighter(seen.me), foe: fighter(seen.foe) };
        // Both sides list the commands in one order.
        let index = match self.started().observe(&seen) {
            sdk::Command::Wait => 0,
            sdk::Command::Guard => 1,
            sdk::Command::Move(direction) => 2 + direction as usize,
            sdk::Command::Dash(direction) => 6 + direction as usize,
            sdk::Command::Strike(direction) => 10 + direction as usize,
        };
        Ok(Ok((Command::ALL[index], 0)))
    }
}

#[inline]
fn fighter(Fighter { cell, hp, energy, last }: Fighter) -> sdk::Fighter {
    let last = last.map(|command| sdk::Command::ALL[usize::from(command.code())]);
    sdk::Fighter { cell: sdk::Cell::new(cell.x, cell.y), hp, energy, last }
}
