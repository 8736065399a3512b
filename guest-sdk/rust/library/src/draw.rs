//! Shapes over the viewer's picture of the current step. They travel in the log, so they are private and cost fuel.
//!
//! Lengths are in the units of the game's picture. In the arena, the middle of the cell (x, y) is at (x, y).
//!
//! A colour is a role: `seat0`, `seat1` and so on, `accent`, `good`, `bad`, `text`, `muted` or `none`. The empty text
//! stands for the default. Give a [`Style`] in place of a colour to set more.
//!
//! ```
//! use bout_sdk::draw::{self, Style};
//!
//! draw::circle(3, 4, 0.5, "bad");
//! draw::line([(3, 4), (5, 4), (5, 6)], "");
//! draw::text(5, 6, format_args!("{} steps", 4), Style::new("good").size(0.4));
//! ```
//!
//! A shape is left out if one of its numbers is not finite, or if it is too long for a line of the log.

mod json;
mod style;

use std::fmt::{Debug, Display};

use json::Shape;
pub use style::Style;

/// An integer or a float of any width.
pub trait Number: Copy + Debug {
    #[doc(hidden)]
    fn is_drawable(self) -> bool {
        true
    }
}

macro_rules! integers {
    ($($integer:ty)*) => { $(impl Number for $integer {})* };
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl Number for f32 {
    fn is_drawable(self) -> bool {
        self.is_finite()
    }
}

impl Number for f64 {
    fn is_drawable(self) -> bool {
        self.is_finite()
    }
}

/// A pair of numbers, or a cell of the arena.
pub trait Point {
    /// Its x and y.
    fn coordinates(&self) -> (impl Number, impl Number);
}

impl<X: Number, Y: Number> Point for (X, Y) {
    fn coordinates(&self) -> (impl Number, impl Number) {
        *self
    }
}

impl<P: Point> Point for &P {
    fn coordinates(&self) -> (impl Number, impl Number) {
        P::coordinates(self)
    }
}

/// `x` and `y` are its centre.
pub fn circle<'a>(x: impl Number, y: impl Number, r: impl Number, colour: impl Into<Style<'a>>) {
    Shape::new("circle").number("x", x).number("y", y).number("r", r).log(colour.into());
}

/// `x` and `y` are its top left corner.
pub fn rect<'a>(x: impl Number, y: impl Number, width: impl Number, height: impl Number, colour: impl Into<Style<'a>>) {
    Shape::new("rect").number("x", x).number("y", y).number("width", width).number("height", height).log(colour.into());
}

/// Joins the points in order.
pub fn line<'a>(points: impl IntoIterator<Item = impl Point>, colour: impl Into<Style<'a>>) {
    Shape::new("line").points(points).log(colour.into().for_line());
}

/// The area inside the points.
pub fn polygon<'a>(points: impl IntoIterator<Item = impl Point>, colour: impl Into<Style<'a>>) {
    Shape::new("polygon").points(points).log(colour.into());
}

/// Centred on `x` and `y`, unless [`Style::align`] says otherwise.
pub fn text<'a>(x: impl Number, y: impl Number, label: impl Display, colour: impl Into<Style<'a>>) {
    let style = colour.into();
    let shape = Shape::new("text").number("x", x).number("y", y).text("text", &label);
    shape.optional_number("size", style.size).optional_text("align", style.align).log(style);
}
