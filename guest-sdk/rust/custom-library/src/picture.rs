//! Ways to make pictures. They are in the game's own units, and y grows downwards.

use crate::game::Command;
use crate::referee_bindings::types::{Circle, Figure, Line, Picture, Polygon, Rect, Shape, Text};

/// The colour of a seat's pieces. The other colours are `text`, `muted`, `wall`, `floor`, `grid`, `accent`, `good`,
/// `bad`, `paper`, `ink` and `none`.
pub fn seat_colour(seat: u8) -> String {
    format!("seat{seat}")
}

impl Picture {
    /// Later shapes cover earlier ones.
    pub fn new(width: f32, height: f32, shapes: Vec<Shape>) -> Self {
        Self { width, height, shapes, caption: None }
    }

    /// A line of text that is shown with the picture.
    pub fn caption(self, text: impl Into<String>) -> Self {
        Self { caption: Some(text.into()), ..self }
    }
}

impl Shape {
    fn of(figure: Figure) -> Self {
        Self { figure, id: None, fill: None, stroke: None, stroke_width: None, opacity: None, command: None }
    }

    /// `x` and `y` are its top left corner.
    pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::rounded_rect(x, y, width, height, 0.0)
    }

    /// `r` is the radius of its corners.
    pub fn rounded_rect(x: f32, y: f32, width: f32, height: f32, r: f32) -> Self {
        Self::of(Figure::Rect(Rect { x, y, width, height, r }))
    }

    /// `x` and `y` are its centre.
    pub fn circle(x: f32, y: f32, r: f32) -> Self {
        Self::of(Figure::Circle(Circle { x, y, r }))
    }

    /// Joins the points in order.
    pub fn line(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self::of(Figure::Line(Line { points: points.into_iter().collect() }))
    }

    /// The area inside the points.
    pub fn polygon(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self::of(Figure::Polygon(Polygon { points: points.into_iter().collect() }))
    }

    /// Centred on `x` and `y`, unless [`align`](Self::align) says otherwise.
    pub fn text(x: f32, y: f32, text: impl Into<String>, size: f32) -> Self {
        Self::of(Figure::Text(Text { x, y, text: text.into(), size: Some(size), align: None }))
    }

    /// A shape that keeps its id moves smoothly between steps.
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// See [`seat_colour`] for the colours.
    pub fn fill(self, colour: impl Into<String>) -> Self {
        Self { fill: Some(colour.into()), ..self }
    }

    /// Its outline, or a line's own colour and width.
    pub fn stroke(self, colour: impl Into<String>, width: f32) -> Self {
        Self { stroke: Some(colour.into()), stroke_width: Some(width), ..self }
    }

    /// From 0, invisible, to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: Some(opacity), ..self }
    }

    /// Which part of a text is at its `x`: `start`, `middle` or `end`. Other shapes ignore it.
    pub fn align(mut self, align: impl Into<String>) -> Self {
        if let Figure::Text(text) = &mut self.figure {
            text.align = Some(align.into());
        }
        self
    }

    /// What a human player answers by clicking it.
    pub fn command(self, command: Command) -> Self {
        Self { command: Some(command), ..self }
    }
}
