//! Cells, directions and walls.

use crate::draw::{Number, Point};

/// North is `y - 1`, east is `x + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    North,
    South,
    East,
    West,
}

impl Direction {
    /// Every direction, in the order that the path helpers try them.
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    /// The way back.
    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
        }
    }
}

/// A place on the grid. `(0, 0)` is the north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// Steps to `other` if there were no walls.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }

    /// The direction of `other`, if it is the next cell: where to strike.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        match (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y)) {
            (0, -1) => Some(Direction::North),
            (0, 1) => Some(Direction::South),
            (1, 0) => Some(Direction::East),
            (-1, 0) => Some(Direction::West),
            _ => None,
        }
    }

    /// Off the north or west edge this wraps to 255, which is outside every grid.
    #[inline]
    fn next(self, direction: Direction) -> Self {
        match direction {
            Direction::North => Self::new(self.x, self.y.wrapping_sub(1)),
            Direction::South => Self::new(self.x, self.y.wrapping_add(1)),
            Direction::East => Self::new(self.x.wrapping_add(1), self.y),
            Direction::West => Self::new(self.x.wrapping_sub(1), self.y),
        }
    }
}

impl Point for Cell {
    fn coordinates(&self) -> (impl Number, impl Number) {
        (self.x, self.y)
    }
}

/// The walls of a match. Outside the grid counts as wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: u8,
    /// Bit `x` of row `y` is set if that cell is open, so a search takes a whole row in one step.
    pub(super) rows: [u64; Self::MAX_SIZE],
}

impl Grid {
    /// The longest side that the rules allow.
    pub const MAX_SIZE: usize = 64;

    /// A grid from its walls, row by row.
    ///
    /// # Panics
    /// If `size` is not in `1..=64`, or there are not `size * size` entries.
    pub fn new(size: u8, walls: &[bool]) -> Self {
        let side = usize::from(size);
        assert!(
            (1..=Self::MAX_SIZE).contains(&side) && walls.len() == side * side,
            "a grid is square, and 1 to 64 wide"
        );
        let mut rows = [0; Self::MAX_SIZE];
        for (row, walls) in rows.iter_mut().zip(walls.chunks_exact(side)) {
            *row = walls.iter().rfold(0, |row, &wall| row << 1 | u64::from(!wall));
        }
        Self { size, rows }
    }

    /// A grid from a picture in which `#` is a wall, for tests: `Grid::from_rows(&["...", ".#.", "..."])`.
    ///
    /// # Panics
    /// If the picture is not square.
    pub fn from_rows(rows: &[&str]) -> Self {
        assert!(rows.iter().all(|row| row.len() == rows.len()), "a grid is square");
        let walls: Vec<bool> = rows.iter().flat_map(|row| row.bytes()).map(|cell| cell == b'#').collect();
        Self::new(rows.len() as u8, &walls)
    }

    /// Cells along a side.
    #[inline]
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Whether `cell` is on the grid and no wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        usize::from(cell.x | cell.y) < Self::MAX_SIZE
            && self.rows[usize::from(cell.y) % Self::MAX_SIZE] >> cell.x & 1 == 1
    }

    /// Where a move from `from` ends; `None` if a wall is in the way.
    #[inline]
    pub fn step(&self, from: Cell, direction: Direction) -> Option<Cell> {
        Some(from.next(direction)).filter(|&next| self.is_open(next))
    }

    /// Where a dash of `distance` cells ends; `None` if a wall is in the way.
    #[inline]
    pub fn dash_landing(&self, from: Cell, direction: Direction, distance: u8) -> Option<Cell> {
        (0..distance).try_fold(from, |cell, _| self.step(cell, direction))
    }

    /// The open cells next to `cell`, each with its direction.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        Direction::ALL.into_iter().filter_map(move |direction| Some((direction, self.step(cell, direction)?)))
    }
}
