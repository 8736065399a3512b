//! How a shape looks.

/// A colour, and whatever else differs from the default: `Style::new("bad").stroke("text").opacity(0.8)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Style<'a> {
    pub(super) fill: &'a str,
    pub(super) stroke: &'a str,
    pub(super) stroke_width: Option<f64>,
    pub(super) opacity: Option<f64>,
    pub(super) size: Option<f64>,
    pub(super) align: &'a str,
}

impl<'a> Style<'a> {
    /// The colour of an area, a text or a line.
    pub fn new(colour: &'a str) -> Self {
        Self { fill: colour, ..Self::default() }
    }

    /// The colour of the outline.
    pub fn stroke(self, colour: &'a str) -> Self {
        Self { stroke: colour, ..self }
    }

    /// The width of the outline, or of a line.
    pub fn stroke_width(self, width: impl Into<f64>) -> Self {
        Self { stroke_width: Some(width.into()), ..self }
    }

    /// From 0, invisible, to 1.
    pub fn opacity(self, opacity: impl Into<f64>) -> Self {
        Self { opacity: Some(opacity.into()), ..self }
    }

    /// The height of a text. Other shapes ignore it.
    pub fn size(self, size: impl Into<f64>) -> Self {
        Self { size: Some(size.into()), ..self }
    }

    /// Which part of a text is at its `x`: `start`, `middle` or `end`. Other shapes ignore it.
    pub fn align(self, align: &'a str) -> Self {
        Self { align, ..self }
    }

    /// A line has no area, so its colour is that of its stroke.
    pub(super) fn for_line(self) -> Self {
        Self { fill: "", stroke: if self.stroke.is_empty() { self.fill } else { self.stroke }, ..self }
    }
}

impl<'a> From<&'a str> for Style<'a> {
    fn from(colour: &'a str) -> Self {
        Self::new(colour)
    }
}

impl<'a> From<&'a String> for Style<'a> {
    fn from(colour: &'a String) -> Self {
        Self::new(colour)
    }
}
