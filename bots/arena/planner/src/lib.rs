//! `planner` looks ahead through both bots' commands, weighing the foe's by what it has done so far. It knows the rules
//! and no other bot, so its strength is its depth, and its depth is its fuel.

mod duel;
mod habits;
mod pace;
mod search;

use bout_sdk::Rng;
use bout_sdk::arena::{Bot, Command, Direction, Grid, Observation, Setup};
use bout_sdk::host;

use crate::duel::{Arena, Duel};
use crate::habits::Habits;
use crate::pace::Pace;
use crate::search::{Memo, STRIKING_RANGE, Search, THINKING_RANGE};

pub struct Planner {
    grid: Grid,
    arena: Arena,
    habits: Habits,
    memo: Memo,
    /// Granted for each tick.
    grant: u64,
    /// The position in which the foe chose the command that the next observation shows.
    previous: Option<Duel>,
    rng: Rng,
}

impl Bot for Planner {
    fn start(Setup { seed, rules, grid }: Setup) -> Self {
        let grant = host::budget().fuel;
        let (arena, memo) = (Arena::new(rules, &grid), Memo::for_fuel(grant));
        Self { grid, arena, habits: Habits::new(), memo, grant, previous: None, rng: Rng::new(seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let duel = Duel::of(seen);
        if let (Some(before), Some(command)) = (self.previous.replace(duel), seen.foe.last) {
            self.habits.learn(&self.arena, before, command);
        }
        let approach = self.approach(seen).map(Command::Move).filter(|&step| self.arena.rules.affords(&seen.me, step));
        let approach = approach.unwrap_or(Command::Wait);
        let share = match duel.distance() {
            ..=STRIKING_RANGE => self.grant,
            distance if distance <= THINKING_RANGE => self.grant / 16,
            // Two bots that follow each other round a wall go back and forth for ever, unless one of them pauses.
            _ if turns_back(seen.me.last, approach) && self.rng.chance(1, 2) => return Command::Wait,
            _ => return approach,
        };
        let search = Search::new(&self.arena, &self.habits, &mut self.memo, Pace::new(share), seen);
        search.best_command(duel, approach, &mut self.rng)
    }
}

impl Planner {
    /// A step toward the foe.
    fn approach(&mut self, seen: &Observation) -> Option<Direction> {
        let (me, foe) = (seen.me.cell, seen.foe.cell);
        if me.distance(foe) == 1 {
            return None;
        }
        // A path search may flood the board. With no fuel for that, head for the foe and stumble round the walls.
        if host::fuel_left() > 256 * u64::from(self.grid.size()).pow(2) {
            return self.grid.step_toward(me, foe);
        }
        let effort = |&(_, next): &(Direction, _)| foe.distance(next) + self.rng.below(4);
        self.grid.neighbours(me).min_by_key(effort).map(|(way, _)| way)
    }
}

fn turns_back(last: Option<Command>, next: Command) -> bool {
    matches!((last, next), (Some(Command::Move(last)), Command::Move(next)) if next == last.opposite())
}

bout_sdk::arena_bot!(Planner);
