//! The board as shapes. A cell is one unit wide.

use bout_sdk::referee::{Picture, Referee, Shape, seat_colour};

use crate::{
    ConnectFour,
    board::{Board, Cell},
};

/// The frame around the cells.
const MARGIN: f32 = 0.2;
/// The strip above the board, where the next disc waits.
const TOP: f32 = 1.0;
/// The strip below the board, for the columns' numbers.
const BOTTOM: f32 = 0.5;
const RADIUS: f32 = 0.4;

pub fn draw(game: &ConnectFour, viewer: Option<u8>) -> Picture {
    let board = &game.board;
    let width = f32::from(board.rules.columns) + 2.0 * MARGIN;
    let height = f32::from(board.rules.rows) + 2.0 * MARGIN;
    let mut shapes = vec![Shape::rounded_rect(0.0, TOP, width, height, 0.35).fill("wall")];
    for column in 0..board.rules.columns {
        for row in 0..board.rules.rows {
            let (x, y) = centre(board, (column, row));
            shapes.push(Shape::circle(x, y, RADIUS).fill("floor"));
        }
        shapes.push(Shape::text(x_of(column), TOP + height + BOTTOM / 2.0, column.to_string(), 0.28).fill("muted"));
    }
    shapes.extend(discs(board));

    if let Some(ends) = game.line {
        shapes.push(Shape::line(ends.map(|cell| centre(board, cell)).to_vec()).stroke("paper", 0.14));
    } else if let Some(cell) = game.last {
        let (x, y) = centre(board, cell);
        shapes.push(Shape::circle(x, y, 0.1).fill("paper"));
    }

    let outcome = game.outcome();
    if outcome.is_none() {
        let is_viewers_turn = viewer == Some(game.turn);
        shapes.extend(board.open_columns().map(|column| waiting_disc(board, column, game.turn, is_viewers_turn)));
    }
    let moves: usize = board.columns.iter().map(Vec::len).sum();
    let caption = outcome.map_or_else(|| format!("Move {}", moves + 1), |outcome| outcome.reason);
    Picture::new(width, TOP + height + BOTTOM, shapes).caption(caption)
}

fn discs(board: &Board) -> impl Iterator<Item = Shape> {
    (0..).zip(&board.columns).flat_map(move |(column, seats)| {
        (0..).zip(seats).map(move |(row, &seat)| {
            let (x, y) = centre(board, (column, row));
            Shape::circle(x, y, RADIUS).id(disc_id((column, row))).fill(seat_colour(seat))
        })
    })
}

/// A disc above an open column. It has the id of the cell that it would land in, so the viewer shows it falling.
fn waiting_disc(board: &Board, column: u8, seat: u8, is_clickable: bool) -> Shape {
    let row = board.columns[usize::from(column)].len() as u8;
    let disc = |radius| Shape::circle(x_of(column), TOP / 2.0, radius).id(disc_id((column, row)));
    let disc = if is_clickable { disc(RADIUS).opacity(0.6).command(column) } else { disc(0.08) };
    disc.fill(seat_colour(seat))
}

fn disc_id((column, row): Cell) -> String {
    format!("disc-{column}-{row}")
}

fn x_of(column: u8) -> f32 {
    MARGIN + f32::from(column) + 0.5
}

/// In a picture, y grows downwards.
fn centre(board: &Board, (column, row): Cell) -> (f32, f32) {
    (x_of(column), TOP + MARGIN + f32::from(board.rules.rows - row) - 0.5)
}
