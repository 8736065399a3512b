//! The grid, and drawing one from a seed.

use bout_core::{Digest, seed::Draws};

use super::Direction;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Bit x of row y is set for a wall.
    rows: Vec<u64>,
    pub starts: [Cell; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

impl Cell {
    /// A step off the top or the left wraps to 255, which is outside every board.
    #[inline]
    pub fn next(self, direction: Direction) -> Self {
        let (dx, dy) = [(0, -1), (0, 1), (1, 0), (-1, 0)][direction as usize];
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }

    /// Where this cell lies once the board is turned by 180°.
    pub fn image(self, size: u8) -> Self {
        Self { x: size - 1 - self.x, y: size - 1 - self.y }
    }

    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl Board {
    /// A board that is the same when turned, with a tenth of its cells walled and the rest connected.
    /// Stored leagues keep only the seed, so what this draws can never change.
    pub fn draw(size: u8, seed: Digest) -> Self {
        let mut draws = Draws::new(seed);
        let side = u64::from(size);
        let mut draw_cell = |fits: &dyn Fn(Cell) -> bool| loop {
            let index = draws.below(side * side);
            let cell = Cell { x: (index % side) as u8, y: (index / side) as u8 };
            if fits(cell) {
                break cell;
            }
        };
        let start = draw_cell(&|cell| cell.distance(cell.image(size)) >= size);
        let starts = [start, start.image(size)];
        loop {
            let mut board = Self { rows: vec![0; size.into()], starts };
            for _ in 0..(side * side + 10) / 20 {
                let wall =
                    draw_cell(&|cell| board.is_open(cell) && !starts.contains(&cell) && cell != cell.image(size));
                for Cell { x, y } in [wall, wall.image(size)] {
                    board.rows[usize::from(y)] |= 1 << x;
                }
            }
            if board.is_connected() {
                return board;
            }
        }
    }

    /// A board from its picture, with `#` for a wall.
    pub fn from_picture(rows: &[&str], starts: [Cell; 2]) -> Self {
        let bits = |row: &&str| row.bytes().rev().fold(0, |bits, cell| bits << 1 | u64::from(cell == b'#'));
        Self { rows: rows.iter().map(bits).collect(), starts }
    }

    pub fn picture(&self) -> Vec<String> {
        let cell = |row: u64, x: usize| if row >> x & 1 == 1 { '#' } else { '.' };
        self.rows.iter().map(|&row| (0..self.rows.len()).map(|x| cell(row, x)).collect()).collect()
    }

    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    pub fn walls(&self) -> Vec<bool> {
        let size = self.rows.len();
        let mut walls = vec![false; size * size];
        for (y, mut row) in self.rows.iter().copied().enumerate() {
            while row != 0 {
                walls[y * size + row.trailing_zeros() as usize] = true;
                row &= row - 1;
            }
        }
        walls
    }

    #[inline]
    pub fn is_open(&self, Cell { x, y }: Cell) -> bool {
        usize::from(x) < self.rows.len() && self.rows.get(usize::from(y)).is_some_and(|row| row >> x & 1 == 0)
    }

    #[inline]
    pub fn open_neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        Some(cell.next(direction)).filter(|&next| self.is_open(next))
    }

    /// Floods the board from one start, a row at a time, sweeping down and up until nothing more is reached.
    fn is_connected(&self) -> bool {
        let size = self.rows.len();
        let open = |y: usize| !self.rows[y] & (u64::MAX >> (64 - size));
        let mut reached = [0u64; 66];
        reached[usize::from(self.starts[0].y) + 1] = 1 << self.starts[0].x;
        loop {
            let mut grew = false;
            for y in (0..size).chain((0..size).rev()) {
                let mut row = (reached[y] | reached[y + 1] | reached[y + 2]) & open(y);
                while let wider = (row | row << 1 | row >> 1) & open(y)
                    && wider != row
                {
                    row = wider;
                }
                grew |= row != reached[y + 1];
                reached[y + 1] = row;
            }
            let everywhere = (0..size).all(|y| reached[y + 1] == open(y));
            if everywhere || !grew {
                return everywhere;
            }
        }
    }
}
