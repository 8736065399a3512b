//! An arena bot: it walks up to its foe, then strikes or guards.

#[macro_use] // Sends `println!` and `dbg!` to the bot's log.
extern crate bout_sdk;

use bout_sdk::Rng;
use bout_sdk::arena::{Bot, Command, Grid, Observation, Rules, Setup};

/// Whatever the bot remembers from tick to tick.
struct MyBot {
    rules: Rules,
    grid: Grid,
    rng: Rng,
}

impl Bot for MyBot {
    fn start(setup: Setup) -> Self {
        println!("playing on {0} by {0} cells", setup.rules.size);
        Self { rules: setup.rules, grid: setup.grid, rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let (me, foe) = (seen.me, seen.foe);
        let wish = match me.cell.direction_to(foe.cell) {
            // Next to the foe: sometimes guard, if it can strike.
            Some(_) if foe.energy >= self.rules.cost.strike && self.rng.chance(1, 4) => Command::Guard,
            Some(direction) => Command::Strike(direction),
            // Farther off: take a shortest path around the walls.
            None => self.grid.step_toward(me.cell, foe.cell).map_or(Command::Wait, Command::Move),
        };
        // Asking for more than the energy pays for is a violation.
        if self.rules.affords(&me, wish) { wish } else { Command::Wait }
    }
}

arena_bot!(MyBot);

// `cargo test` runs these on your own machine.
#[cfg(test)]
mod tests {
    use bout_sdk::arena::{Cell, Direction, Fighter};

    use super::*;

    #[test]
    fn walks_around_a_wall() {
        let grid = Grid::from_rows(&[".#.", "...", "..."]);
        let mut bot = MyBot::start(Setup { seed: 1, rules: Rules { size: 3, ..Rules::default() }, grid });
        let at = |x, y| Fighter { cell: Cell::new(x, y), hp: 3, energy: 5, last: None };
        assert_eq!(bot.observe(&Observation { tick: 0, me: at(0, 0), foe: at(2, 0) }), Command::Move(Direction::South));
    }
}
