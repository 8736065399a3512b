//! A referee's picture as characters, for the terminal. Each character is the colour at the middle of one cell.

use serde_json::Value;

use crate::{Seating, View, text};

/// A larger picture is scaled down to so many cells. Otherwise a cell is one of the game's units.
const MAX_CELLS: f64 = 48.0;
const EMPTY: char = '.';

type Point = [f64; 2];

/// The picture after so many steps. Empty if there is none.
pub(super) fn lines(view: &View, seating: &Seating<'_>, steps: usize) -> Vec<String> {
    let frame = &view.json["frames"][steps];
    let [width, height] = ["width", "height"].map(|side| number(&frame[side]));
    if frame.is_null() {
        return Vec::new();
    }
    let cell = (width.max(height) / MAX_CELLS).max(1.0);
    let [across, down] = [(0, width), (1, height)].map(|(axis, side)| -> Vec<f64> {
        let first = usual_offset(shapes(view, frame).flat_map(anchors).map(|point| point[axis] / cell));
        (0..).map(|index| (f64::from(index) + first) * cell).take_while(|&middle| middle < side).collect()
    });
    let mut grid = vec![vec![EMPTY; across.len()]; down.len()];
    let mut labels = Vec::new();
    for shape in shapes(view, frame) {
        labels.extend(shape["text"].as_str().map(text::printable));
        let Some(mark) = mark(shape) else { continue };
        let figure = Figure::of(shape);
        for (&y, row) in down.iter().zip(&mut grid) {
            for (_, place) in across.iter().zip(row).filter(|(x, _)| figure.covers([**x, y], cell)) {
                *place = mark;
            }
        }
    }

    let row = |row: &Vec<char>| row.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
    let mut lines: Vec<_> = grid.iter().map(row).chain([String::new()]).collect();
    let names = seating
        .bots
        .iter()
        .enumerate()
        .filter(|&(seat, _)| grid.concat().iter().any(|it| it.eq_ignore_ascii_case(&letter(seat as u8))));
    let names: Vec<_> = names.map(|(seat, bot)| format!("{} is {}", letter(seat as u8), bot.name)).collect();
    let caption = frame["caption"].as_str().unwrap_or_default().to_owned();
    let words = [names.join(", "), labels.join(" | "), caption];
    lines.extend(words.iter().filter(|line| !line.is_empty()).map(|line| text::printable(line)));
    lines
}

fn shapes<'a>(view: &'a View, frame: &'a Value) -> impl Iterator<Item = &'a Value> {
    let runs = frame["shapes"].as_array().map_or(&[][..], Vec::as_slice).as_chunks().0.iter();
    let positions = runs.flat_map(|[from, count]| (number(from) as usize..).take(number(count) as usize));
    positions.map(|position| &view.json["shapes"][position])
}

/// The middle of a shape, or the corners of a line.
fn anchors(shape: &Value) -> Vec<Point> {
    let Figure { kind, corner: [x, y], size: [width, height], points, .. } = Figure::of(shape);
    match kind {
        "rect" | "circle" => vec![[x + width / 2.0, y + height / 2.0]],
        "line" if mark(shape).is_some() => points,
        _ => Vec::new(),
    }
}

/// Where within a cell most of these positions are, from above 0 to 1. A board often has a margin of part of a cell.
fn usual_offset(positions: impl Iterator<Item = f64>) -> f64 {
    const PARTS: usize = 20;
    let mut counts = [0; PARTS];
    positions.for_each(|position| counts[(position.rem_euclid(1.0) * PARTS as f64).round() as usize % PARTS] += 1);
    let usual = (1..=PARTS).max_by_key(|&part| (counts[part % PARTS], part == PARTS / 2));
    usual.unwrap_or_default() as f64 / PARTS as f64
}

fn letter(seat: u8) -> char {
    char::from(b'A' + seat % 26)
}

/// None for what would only hide the rest: grid lines, outlines and what is nearly invisible. A faint letter is small.
fn mark(shape: &Value) -> Option<char> {
    let [fill, stroke] = ["fill", "stroke"].map(|key| shape[key].as_str());
    let opacity = shape["opacity"].as_f64().unwrap_or(1.0);
    let colour = match shape["shape"].as_str()? {
        _ if opacity < 0.25 => return None,
        "line" => stroke.or(fill),
        _ if fill.is_none() && stroke.is_some() => return None,
        _ => fill,
    };
    let mark = match colour.unwrap_or("muted") {
        "grid" | "none" => return None,
        "floor" | "paper" => EMPTY,
        "wall" => '#',
        "accent" => '*',
        "good" => '+',
        "bad" => '!',
        other => other.strip_prefix("seat").and_then(|seat| seat.parse().ok()).map_or('o', letter),
    };
    Some(if opacity < 0.6 { mark.to_ascii_lowercase() } else { mark })
}

struct Figure<'a> {
    kind: &'a str,
    /// A circle's middle.
    corner: Point,
    size: Point,
    r: f64,
    points: Vec<Point>,
}

impl<'a> Figure<'a> {
    fn of(shape: &'a Value) -> Self {
        let [x, y, width, height, r] = ["x", "y", "width", "height", "r"].map(|key| number(&shape[key]));
        let points = shape["points"].as_array().into_iter().flatten().map(|it| [number(&it[0]), number(&it[1])]);
        let kind = shape["shape"].as_str().unwrap_or_default();
        Self { kind, corner: [x, y], size: [width, height], r, points: points.collect() }
    }

    fn covers(&self, point @ [x, y]: Point, cell: f64) -> bool {
        let Self { corner: [left, top], size: [width, height], .. } = *self;
        let is_in_cell = |[other_x, other_y]: Point| (x - other_x).abs().max((y - other_y).abs()) < cell / 2.0;
        match self.kind {
            "rect" => (left..left + width).contains(&x) && (top..top + height).contains(&y),
            "circle" => distance(point, self.corner) <= self.r || is_in_cell(self.corner),
            "line" => self.points.windows(2).any(|ends| is_in_cell(nearest(ends[0], ends[1], point))),
            "polygon" => {
                let edges = self.points.iter().zip(self.points.iter().cycle().skip(1));
                let is_crossed = |([x1, y1], [x2, y2]): &(&Point, &Point)| {
                    (*y1 > y) != (*y2 > y) && x < x1 + (y - y1) / (y2 - y1) * (x2 - x1)
                };
                edges.filter(is_crossed).count() % 2 == 1
            }
            _ => false,
        }
    }
}

/// The point of a line segment that is nearest to `[x, y]`.
fn nearest([x1, y1]: Point, [x2, y2]: Point, [x, y]: Point) -> Point {
    let [dx, dy] = [x2 - x1, y2 - y1];
    let part = (((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    [x1 + part * dx, y1 + part * dy]
}

fn distance([x1, y1]: Point, [x2, y2]: Point) -> f64 {
    ((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1)).sqrt()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Contestant, Digest, Limits};

    #[test]
    fn each_kind_of_shape_marks_its_cells() {
        let shapes = json!([
            { "shape": "rect", "x": 0, "y": 0, "width": 2, "height": 1, "fill": "wall" },
            { "shape": "circle", "x": 4.5, "y": 0.5, "r": 0.1, "fill": "seat0" },
            { "shape": "line", "points": [[0.5, 1.5], [2.5, 1.5]], "stroke": "accent" },
            { "shape": "polygon", "points": [[3, 3], [5, 3], [5, 0.9]], "fill": "bad" },
            { "shape": "line", "points": [[0, 0.5], [5, 0.5]], "stroke": "grid" },
            { "shape": "text", "x": 0, "y": 0, "text": "pot\u{1b}" },
        ]);
        let frames = json!([{ "width": 5, "height": 3, "caption": "3 left", "shapes": [0, 2, 2, 4] }]);
        let view = View { json: json!({ "shapes": shapes, "frames": frames }), fuel: 0 };
        let bot = Contestant::outside("me".into(), Limits::default());
        let seating = Seating { seed: Digest::default(), bots: vec![&bot], meter: "".into() };
        let expected = ["# # . . A", "* * * . !", ". . . ! !", "", "A is me", "pot\\u{1b}", "3 left"];
        assert_eq!(lines(&view, &seating, 0), expected);
        assert!(lines(&view, &seating, 1).is_empty());
    }
}
