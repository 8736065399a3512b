//! Writes a shape as a line of the log.

use std::fmt::{self, Display, Write};

use super::{Number, Point, Style};
use crate::host::{self, DRAWING_PREFIX, LONGEST_LINE};

/// Enough for most shapes, so that their text is allocated once.
const USUAL_BYTES: usize = 128;

/// The line so far, or `None` once the shape cannot be drawn.
pub(super) struct Shape(Option<String>);

impl Shape {
    pub fn new(kind: &str) -> Self {
        let mut line = String::with_capacity(USUAL_BYTES);
        line.extend([DRAWING_PREFIX, "{\"shape\":\"", kind, "\""]);
        Self(Some(line))
    }

    fn field(mut self, key: &str, write_value: impl FnOnce(&mut String) -> fmt::Result) -> Self {
        if let Some(line) = &mut self.0 {
            line.extend([",\"", key, "\":"]);
            if write_value(line).is_err() {
                self.0 = None;
            }
        }
        self
    }

    pub fn number(self, key: &str, number: impl Number) -> Self {
        self.field(key, |line| write_number(line, number))
    }

    pub fn optional_number(self, key: &str, number: Option<f64>) -> Self {
        match number {
            Some(number) => self.number(key, number),
            None => self,
        }
    }

    pub fn text(self, key: &str, text: &dyn Display) -> Self {
        self.field(key, |line| {
            line.push('"');
            write!(Escaped(line), "{text}")?;
            line.write_char('"')
        })
    }

    pub fn optional_text(self, key: &str, text: &str) -> Self {
        if text.is_empty() { self } else { self.text(key, &text) }
    }

    pub fn points(self, points: impl IntoIterator<Item = impl Point>) -> Self {
        self.field("points", |line| {
            line.push('[');
            for (index, point) in points.into_iter().enumerate() {
                let (x, y) = point.coordinates();
                line.push_str(if index == 0 { "[" } else { ",[" });
                write_number(line, x)?;
                line.push(',');
                write_number(line, y)?;
                line.push(']');
                check_length(line)?;
            }
            line.write_char(']')
        })
    }

    pub fn log(self, style: Style<'_>) {
        let coloured = self.optional_text("fill", style.fill).optional_text("stroke", style.stroke);
        let styled = coloured.optional_number("stroke_width", style.stroke_width);
        let Some(mut line) = styled.optional_number("opacity", style.opacity).0 else { return };
        line.push('}');
        if check_length(&line).is_ok() {
            host::log(&line);
        }
    }
}

fn check_length(line: &str) -> fmt::Result {
    if line.len() <= LONGEST_LINE { Ok(()) } else { Err(fmt::Error) }
}

/// `Debug` gives a very large or small float an exponent, where `Display` would write hundreds of digits.
fn write_number(line: &mut String, number: impl Number) -> fmt::Result {
    if number.is_drawable() { write!(line, "{number:?}") } else { Err(fmt::Error) }
}

/// The inside of a JSON string. It also escapes what some readers take as the end of a line.
struct Escaped<'a>(&'a mut String);

impl Write for Escaped<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            if letter.is_control() || matches!(letter, '"' | '\\' | '\u{2028}' | '\u{2029}') {
                write!(self.0, "\\u{:04x}", u32::from(letter))?;
            } else {
                self.0.push(letter);
            }
            check_length(self.0)?;
        }
        Ok(())
    }
}
