//! The referee of Connect Four: two seats that take turns, and no hidden information.

mod board;
mod picture;

use board::{Board, Cell};
use bout_sdk::{
    game::{Command, Disc, Observation, Rules, Setup},
    referee::{Outcome, Picture, Referee, Violation},
};

struct ConnectFour {
    board: Board,
    turn: u8,
    /// Where the last disc landed.
    last: Option<Cell>,
    /// The two ends of the winning line, once there is one.
    line: Option<[Cell; 2]>,
}

fn check(Rules { columns, rows, connect }: Rules) -> Result<(), String> {
    if columns < 2 || rows < 2 || u32::from(columns) * (u32::from(rows) + 1) > 64 {
        return Err("columns and rows must be at least 2, and columns * (rows + 1) at most 64".into());
    }
    let longer_side = columns.max(rows);
    if !(2..=longer_side).contains(&connect) {
        return Err(format!("connect is {connect}, but on this board it must be from 2 to {longer_side}"));
    }
    Ok(())
}

impl Referee for ConnectFour {
    fn new(rules: Rules, _seats: u8, _seed: u64) -> Result<Self, String> {
        check(rules)?;
        Ok(Self { board: Board::new(rules), turn: 0, last: None, line: None })
    }

    fn setup(&self, seat: u8, seed: u64) -> Setup {
        Setup { seed, seat, rules: self.board.rules }
    }

    fn to_act(&self) -> Vec<u8> {
        vec![self.turn]
    }

    fn observation(&self, seat: u8) -> Observation {
        let disc = |&owner: &u8| if owner == seat { Disc::Mine } else { Disc::Theirs };
        let columns = self.board.columns.iter().map(|discs| discs.iter().map(disc).collect()).collect();
        Observation { columns, last: self.last.map(|(column, _)| column) }
    }

    fn advance(&mut self, commands: &[Option<Command>]) -> Vec<Violation> {
        let seat = self.turn;
        let leftmost = self.board.open_columns().next().expect("a full board ends the match");
        let mut column = commands[usize::from(seat)].unwrap_or(leftmost);
        let mut violations = Vec::new();
        if !self.board.has_room(column) {
            let problem = if column < self.board.rules.columns { "is full" } else { "does not exist" };
            let why = format!("column {column} {problem}, so the disc went into column {leftmost}");
            violations.push(Violation { seat, why });
            column = leftmost;
        }
        let cell = self.board.drop_disc(column, seat);
        self.last = Some(cell);
        self.line = self.board.line_through(cell);
        self.turn = 1 - seat;
        violations
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Some([end, _]) = self.line {
            let scores = (0..2).map(|seat| i64::from(self.board.seat_at(end) == Some(seat))).collect();
            return Some(Outcome { scores, reason: format!("{} in a line", self.board.rules.connect) });
        }
        let is_full = self.board.open_columns().next().is_none();
        is_full.then(|| Outcome { scores: vec![0, 0], reason: "full board".into() })
    }

    fn legal(&self, _seat: u8) -> Option<Vec<Command>> {
        Some(self.board.open_columns().collect())
    }

    fn draw(&self, seat: Option<u8>) -> Option<Picture> {
        Some(picture::draw(self, seat))
    }
}

bout_sdk::referee!(ConnectFour);
