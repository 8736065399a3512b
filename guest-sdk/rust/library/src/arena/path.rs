//! Shortest paths around the walls. Fighters are no obstacle.

use super::{Cell, Direction, Grid};

/// Steps from one cell to every other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    size: u8,
    steps: Vec<u16>,
}

const UNREACHED: u16 = u16::MAX;

impl Distances {
    /// Steps to `cell`; `None` if it is a wall or cut off.
    #[inline]
    pub fn to(&self, cell: Cell) -> Option<u16> {
        if cell.x >= self.size || cell.y >= self.size {
            return None;
        }
        Some(self.steps[self.index(cell)]).filter(|&steps| steps != UNREACHED)
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.size) + usize::from(cell.x)
    }
}

impl Grid {
    /// Steps from `from` to every cell, by breadth-first search.
    pub fn distances(&self, from: Cell) -> Distances {
        let mut found = Distances { size: self.size(), steps: vec![UNREACHED; usize::from(self.size()).pow(2)] };
        if !self.is_open(from) {
            return found;
        }
        let origin = found.index(from);
        found.steps[origin] = 0;
        let mut queue = Vec::with_capacity(found.steps.len());
        queue.push(from);
        let mut head = 0;
        while let Some(&cell) = queue.get(head) {
            head += 1;
            let steps = found.steps[found.index(cell)] + 1;
            self.neighbours(cell).for_each(|(_, next)| {
                let index = found.index(next);
                if found.steps[index] == UNREACHED {
                    found.steps[index] = steps;
                    queue.push(next);
                }
            });
        }
        found
    }

    /// The first step of a shortest path: of several, the first of north, south, east and west. `None` if the two cells
    /// are one, or there is no path.
    pub fn step_toward(&self, from: Cell, to: Cell) -> Option<Direction> {
        if from == to || !self.is_open(from) || !self.is_open(to) {
            return None;
        }
        // Walls are sparse, so there is mostly a path with no detour, and finding one takes a few instructions a row.
        if from.y != to.y {
            let direction = if to.y < from.y { Direction::North } else { Direction::South };
            if self.step(from, direction).is_some_and(|next| self.joins_without_detour(next, to)) {
                return Some(direction);
            }
        }
        if from.x != to.x {
            let direction = if to.x > from.x { Direction::East } else { Direction::West };
            if self.step(from, direction).is_some_and(|next| self.joins_without_detour(next, to)) {
                return Some(direction);
            }
        }
        self.step_by_flood(from, to)
    }

    /// Whether some path between two open cells is as short as it would be with no walls.
    #[inline]
    fn joins_without_detour(&self, one: Cell, other: Cell) -> bool {
        let (west, east) = if one.x <= other.x { (one, other) } else { (other, one) };
        let down: isize = if west.y <= east.y { 1 } else { -1 };
        let mut reached = 1u64 << west.x;
        let mut y = usize::from(west.y);
        loop {
            let open = self.rows[y % Self::MAX_SIZE];
            reached &= open;
            // The sum's carry runs east from each reached cell until it meets a wall.
            reached |= (open.wrapping_add(reached) ^ open) & open;
            if y == usize::from(east.y) {
                return reached >> east.x & 1 == 1;
            }
            y = y.wrapping_add_signed(down);
        }
    }

    /// Floods from `to`, one step for all cells at once, until the flood is next to `from`.
    #[inline(never)]
    fn step_by_flood(&self, from: Cell, to: Cell) -> Option<Direction> {
        // Row y is at y + 1, between two that stay dry.
        let mut flood = [0u64; Self::MAX_SIZE + 2];
        let (mut top, mut bottom) = (usize::from(to.y), usize::from(to.y));
        flood[top + 1] = 1 << to.x;
        let (here, y) = (1u64 << from.x, usize::from(from.y));
        loop {
            let wet = [flood[y] & here, flood[y + 2] & here, flood[y + 1] & here << 1, flood[y + 1] & here >> 1];
            if let Some(first) = wet.iter().position(|&bit| bit != 0) {
                return Some(Direction::ALL[first]);
            }
            top = top.saturating_sub(1);
            bottom = (bottom + 1).min(usize::from(self.size()) - 1).min(Self::MAX_SIZE - 1);
            let (mut above, mut gained) = (0, 0);
            for row in top..bottom + 1 {
                let before = flood[row + 1];
                let after = (before | before << 1 | before >> 1 | above | flood[row + 2]) & self.rows[row];
                flood[row + 1] = after;
                gained |= after ^ before;
                above = before;
            }
            if gained == 0 {
                return None;
            }
        }
    }
}
