//! Negamax with alpha-beta pruning. A set of cells is a `u64`: a column after a column, each from the bottom up, with
//! a spare bit on top so that no line runs on into the next column.

use bout_sdk::game::Rules;

/// A value of at least this is a forced win. Sooner wins are worth more.
pub const WIN: i32 = 1000;

/// The discs of the player to move, and those of the other one.
#[derive(Clone, Copy)]
pub struct Position {
    pub mine: u64,
    pub theirs: u64,
}

pub struct Search {
    rules: Rules,
    /// The cells of each column, the middle ones first, since they are usually the best.
    columns: Vec<u64>,
    bottom_row: u64,
    board: u64,
}

impl Search {
    pub fn new(rules: Rules) -> Self {
        let mut search = Self { rules, columns: Vec::new(), bottom_row: 0, board: 0 };
        let mut order: Vec<u8> = (0..rules.columns).collect();
        order.sort_by_key(|column| (2 * column).abs_diff(rules.columns - 1));
        for column in order {
            search.columns.push(search.column(column));
            search.bottom_row |= search.cell(column, 0);
            search.board |= search.column(column);
        }
        search
    }

    pub fn cell(&self, column: u8, row: u8) -> u64 {
        1 << (column * (self.rules.rows + 1) + row)
    }

    pub fn empty_cells(&self, position: Position) -> u32 {
        (self.board & !(position.mine | position.theirs)).count_ones()
    }

    pub fn open_columns(&self, position: Position) -> Vec<u8> {
        (0..self.rules.columns).filter(|&column| self.playable(position) & self.column(column) != 0).collect()
    }

    /// The index of the best of these open columns, and its value, looking `depth` moves ahead.
    pub fn best(&self, position: Position, columns: &[u8], depth: u32) -> (usize, i32) {
        let mut best = (0, -2 * WIN);
        for (index, &column) in columns.iter().enumerate() {
            let cell = self.playable(position) & self.column(column);
            let value = self.value_of_move(position, cell, depth, best.1, 2 * WIN);
            if value > best.1 {
                best = (index, value);
            }
        }
        best
    }

    /// What playing `cell` is worth to the player to move. The value is exact only between `alpha` and `beta`.
    fn value_of_move(&self, position: Position, cell: u64, depth: u32, alpha: i32, mut beta: i32) -> i32 {
        let next = Position { mine: position.theirs, theirs: position.mine | cell };
        if self.line_starts(next.theirs).into_iter().any(|starts| starts != 0) {
            return WIN + depth as i32;
        }
        let replies = self.playable(next);
        if replies == 0 {
            return 0;
        }
        if depth == 1 {
            return self.possible_lines(next.mine) - self.possible_lines(next.theirs);
        }
        for reply in self.columns.iter().map(|column| column & replies).filter(|&reply| reply != 0) {
            beta = beta.min(-self.value_of_move(next, reply, depth - 1, -beta, -alpha));
            if beta <= alpha {
                break;
            }
        }
        beta
    }

    /// The number of lines that a player could still complete, against these discs of its foe.
    fn possible_lines(&self, foe: u64) -> i32 {
        self.line_starts(self.board & !foe).into_iter().map(|starts| starts.count_ones() as i32).sum()
    }

    /// For each direction, the cells at which a whole line within `cells` starts.
    fn line_starts(&self, cells: u64) -> [u64; 4] {
        let rows = self.rules.rows;
        [1, rows, rows + 1, rows + 2]
            .map(|step| (1..self.rules.connect).fold(cells, |starts, _| starts & (starts >> step)))
    }

    /// The lowest empty cell of each open column: adding the bottom row carries a bit up through the discs.
    fn playable(&self, position: Position) -> u64 {
        ((position.mine | position.theirs) + self.bottom_row) & self.board
    }

    fn column(&self, column: u8) -> u64 {
        self.cell(column, self.rules.rows) - self.cell(column, 0)
    }
}
