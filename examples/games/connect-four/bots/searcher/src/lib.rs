//! Searches one move deeper at a time, until it has used a small share of its fuel.

mod search;

use bout_sdk::{
    Rng,
    game::{Bot, Command, Disc, Observation, Setup},
    host,
};
use search::{Position, Search, WIN};

/// No deeper search begins once `fuel / SHARE` is used, since each one costs several times the one before.
const SHARE: u64 = 40;

struct Searcher {
    search: Search,
    rng: Rng,
}

impl Searcher {
    fn position(&self, seen: &Observation) -> Position {
        let mut position = Position { mine: 0, theirs: 0 };
        for (column, discs) in (0..).zip(&seen.columns) {
            for (row, disc) in (0..).zip(discs) {
                match disc {
                    Disc::Mine => position.mine |= self.search.cell(column, row),
                    Disc::Theirs => position.theirs |= self.search.cell(column, row),
                }
            }
        }
        position
    }
}

impl Bot for Searcher {
    fn start(setup: Setup) -> Self {
        Self { search: Search::new(setup.rules), rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let stop_at = host::fuel_left().saturating_sub(host::budget().fuel / SHARE);
        let position = self.position(seen);
        // Of equally good columns the first is played, so this makes its matches differ.
        let mut columns = self.search.open_columns(position);
        self.rng.shuffle(&mut columns);

        for depth in 1..=self.search.empty_cells(position) {
            let (best, value) = self.search.best(position, &columns, depth);
            // The best column so far goes first, which lets the next search prune more.
            columns[..=best].rotate_right(1);
            if value.abs() >= WIN || host::fuel_left() < stop_at {
                break;
            }
        }
        columns[0]
    }
}

bout_sdk::game_bot!(Searcher);
