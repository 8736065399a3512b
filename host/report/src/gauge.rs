//! A chart of one line's height, drawn beside the figures that it shows.

use askama::Template;

/// Bars, dots and rules along one line. Every position is a percentage of its width.
#[derive(Clone, Debug, Default, Template)]
#[template(path = "gauge.html")]
pub(crate) struct Gauge {
    bars: Vec<(&'static str, f64, f64)>,
    rules: Vec<(&'static str, f64)>,
    dots: Vec<f64>,
}

impl Gauge {
    /// `class` picks the bar's look in the style sheet.
    pub fn bar(mut self, class: &'static str, from: f64, to: f64) -> Self {
        if to > from {
            self.bars.push((class, from, to - from));
        }
        self
    }

    pub fn rule(mut self, class: &'static str, at: f64) -> Self {
        self.rules.push((class, at));
        self
    }

    pub fn dot(mut self, at: f64) -> Self {
        self.dots.push(at);
        self
    }
}
