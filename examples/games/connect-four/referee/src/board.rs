//! The discs in their columns, and the lines that they form.

use bout_sdk::game::Rules;

/// A column from the left, and a row from the bottom.
pub type Cell = (u8, u8);

/// Across, up, and the two diagonals.
const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

pub struct Board {
    pub rules: Rules,
    /// For each column, the seat of each of its discs, from the bottom up.
    pub columns: Vec<Vec<u8>>,
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        Self { rules, columns: vec![Vec::new(); rules.columns.into()] }
    }

    /// False for a column that does not exist, too.
    pub fn has_room(&self, column: u8) -> bool {
        self.columns.get(usize::from(column)).is_some_and(|discs| discs.len() < self.rules.rows.into())
    }

    pub fn open_columns(&self) -> impl Iterator<Item = u8> {
        (0..self.rules.columns).filter(|&column| self.has_room(column))
    }

    /// Returns the cell that the disc lands in.
    pub fn drop_disc(&mut self, column: u8, seat: u8) -> Cell {
        let discs = &mut self.columns[usize::from(column)];
        discs.push(seat);
        (column, discs.len() as u8 - 1)
    }

    pub fn seat_at(&self, (column, row): Cell) -> Option<u8> {
        self.columns.get(usize::from(column))?.get(usize::from(row)).copied()
    }

    /// The two ends of a winning line through the disc in this cell.
    pub fn line_through(&self, cell: Cell) -> Option<[Cell; 2]> {
        DIRECTIONS.into_iter().find_map(|(right, up)| {
            let from = self.end_of_run(cell, -right, -up);
            let to = self.end_of_run(cell, right, up);
            let length = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) + 1;
            (length >= self.rules.connect).then_some([from, to])
        })
    }

    /// The farthest cell in one direction up to which all discs belong to the same seat.
    fn end_of_run(&self, mut cell: Cell, right: i8, up: i8) -> Cell {
        loop {
            // A step off the left or the bottom wraps to 255, where there is no disc.
            let next = (cell.0.wrapping_add_signed(right), cell.1.wrapping_add_signed(up));
            if self.seat_at(next) != self.seat_at(cell) {
                return cell;
            }
            cell = next;
        }
    }
}
