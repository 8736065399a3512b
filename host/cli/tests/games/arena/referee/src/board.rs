//! The grid. A cell is `y * size + x`, so a half turn takes it to `size * size - 1 - cell`.

use bout_sdk::game::Direction;

use crate::draws::Draws;

pub struct Board {
    pub size: usize,
    pub walls: Vec<bool>,
    pub starts: [usize; 2],
}

impl Board {
    /// Makes the same draws, in the same order, as the built-in arena.
    pub fn new(size: usize, seed: u64) -> Self {
        let mut draws = Draws::new(seed);
        let cells = size * size;
        let from_its_image = |coordinate: usize| (2 * coordinate).abs_diff(size - 1);
        let starts = loop {
            let cell = draws.below(cells);
            if from_its_image(cell % size) + from_its_image(cell / size) >= size {
                break [cell, cells - 1 - cell];
            }
        };
        let pairs = (cells + 10) / 20;
        loop {
            let mut board = Self { size, walls: vec![false; cells], starts };
            let mut placed = 0;
            while placed < pairs {
                let cell = draws.below(cells);
                let image = cells - 1 - cell;
                if !board.walls[cell] && !starts.contains(&cell) && cell != image {
                    board.walls[cell] = true;
                    board.walls[image] = true;
                    placed += 1;
                }
            }
            if board.reachable_cells() == cells - 2 * pairs {
                return board;
            }
        }
    }

    /// The next cell, unless it is a wall or off the grid.
    pub fn step(&self, cell: usize, direction: Direction) -> Option<usize> {
        let next = match direction {
            Direction::North => cell.checked_sub(self.size)?,
            Direction::South => cell + self.size,
            Direction::East if cell % self.size < self.size - 1 => cell + 1,
            Direction::West if !cell.is_multiple_of(self.size) => cell - 1,
            _ => return None,
        };
        (self.walls.get(next) == Some(&false)).then_some(next)
    }

    fn reachable_cells(&self) -> usize {
        let mut seen = vec![false; self.walls.len()];
        seen[self.starts[0]] = true;
        let mut waiting = vec![self.starts[0]];
        let mut count = 0;
        while let Some(cell) = waiting.pop() {
            count += 1;
            for direction in [Direction::North, Direction::South, Direction::East, Direction::West] {
                if let Some(next) = self.step(cell, direction).filter(|&next| !seen[next]) {
                    seen[next] = true;
                    waiting.push(next);
                }
            }
        }
        count
    }
}
