//! Line and bar plots in SVG. They stretch to the page's width while their text keeps its size.

use askama::Template;

use crate::axis::Scale;
use crate::gauge::Gauge;
use crate::{Axis, Cell, Table, Text};

/// The markers of a plot's lines, so that none is known by its colour alone.
const MARKERS: [&str; 6] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.6-3.6h7.2v7.2h-7.2z",
    "M0-5 5 4H-5z",
    "M0-5 5 0 0 5-5 0z",
    "M0 5 5-4H-5z",
    "M-5-1.6h3.4V-5h3.2v3.4H5v3.2H1.6V5h-3.2V1.6H-5z",
];

/// Lines through points, each with its own marker, and the same figures as a table that folds away.
///
/// ```
/// use bout_report::{Axis, LinePlot};
///
/// let plot = LinePlot::new("Score by budget", Axis::log("Fuel"), Axis::linear("Score").unit("%").covering(0.0, 100.0))
///     .line("planner", [(2e4, 41.0), (2e5, 63.5), (2e7, 88.0)])
///     .rule(5e6, "recommended");
/// assert!(plot.to_string().contains("63.5%"));
/// ```
#[derive(Clone, Debug, Template)]
#[template(path = "line_plot.html")]
pub struct LinePlot {
    title: String,
    x: Axis,
    y: Axis,
    lines: Vec<Line>,
    rules: Vec<(f64, String)>,
}

#[derive(Clone, Debug)]
struct Line {
    name: String,
    points: Vec<(f64, f64)>,
    class: String,
    marker: &'static str,
}

impl LinePlot {
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, lines: Vec::new(), rules: Vec::new() }
    }

    /// Adds a line through `(x, y)` points in the order given. A point that is not finite is left out.
    pub fn line(mut self, name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let (index, kinds) = (self.lines.len(), MARKERS.len());
        self.lines.push(Line {
            name: name.into(),
            points: points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect(),
            class: format!("series-{} dashes-{}", index % kinds, index / kinds % 3),
            marker: MARKERS[(index + index / kinds) % kinds],
        });
        self
    }

    /// Adds an upright rule with a label at `x`.
    pub fn rule(mut self, x: f64, label: impl Into<String>) -> Self {
        self.rules.push((x, label.into()));
        self
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.lines.iter().flat_map(|line| line.points.iter().copied())
    }

    fn frame(&self) -> Frame {
        Frame {
            x: self.x.fit(self.points().map(|(x, _)| x).chain(self.rules.iter().map(|(x, _)| *x))),
            y: self.y.fit(self.points().map(|(_, y)| y)),
        }
    }

    fn figures(&self) -> Table {
        let mut xs: Vec<f64> = self.points().map(|(x, _)| x).collect();
        xs.sort_by(f64::total_cmp);
        xs.dedup();
        let mut table = Table::new(&self.title).column(&self.x.label).figures(self.lines.iter().map(|line| &line.name));
        for x in xs {
            let ys = self.lines.iter().map(|line| line.points.iter().find(|point| point.0 == x));
            let ys = ys.map(|point| point.map(|&(_, y)| self.y.write(y)).unwrap_or_default());
            table.row(std::iter::once(self.x.write(x)).chain(ys));
        }
        table
    }
}

/// Places values in a plot, as percentages from its top left corner.
struct Frame {
    x: Scale,
    y: Scale,
}

impl Frame {
    fn left(&self, x: &f64) -> String {
        format!("{:.2}", self.x.place(*x))
    }

    fn top(&self, y: &f64) -> String {
        format!("{:.2}", 100.0 - self.y.place(*y))
    }

    /// Which way a rule's label runs, so that it stays inside.
    fn anchor(&self, x: &f64) -> &'static str {
        if self.x.place(*x) > 50.0 { "end" } else { "start" }
    }
}

/// One level bar for each label, with its value beside it.
///
/// ```
/// use bout_report::{Axis, BarPlot};
///
/// let plot = BarPlot::new("Fuel that each bot needs", Axis::log("Fuel")).bar("c", 23e3).bar("js", 2.7e6).rule(2e7, "budget");
/// assert!(plot.to_string().contains("2.7M"));
/// ```
#[derive(Clone, Debug, Template)]
#[template(path = "bar_plot.html")]
pub struct BarPlot {
    title: String,
    axis: Axis,
    bars: Vec<(Text, f64)>,
    rules: Vec<(f64, String)>,
}

impl BarPlot {
    pub fn new(title: impl Into<String>, axis: Axis) -> Self {
        Self { title: title.into(), axis, bars: Vec::new(), rules: Vec::new() }
    }

    pub fn bar(mut self, label: impl Into<Text>, value: f64) -> Self {
        self.bars.push((label.into(), value));
        self
    }

    /// Draws a dashed rule across the bars at `value`, such as a budget or a threshold.
    pub fn rule(mut self, value: f64, label: impl Into<String>) -> Self {
        self.rules.push((value, label.into()));
        self
    }

    fn table(&self) -> Table {
        let values = self.bars.iter().map(|(_, value)| *value).chain(self.rules.iter().map(|(value, _)| *value));
        // Bars grow from 0. A log scale has none, so it starts below the least value, which then has a length too.
        let start = if self.axis.is_log() { 0.5 } else { 0.0 };
        let scale = self.axis.fit(values.flat_map(|value| [value, value * start]));
        let head = if self.axis.is_log() { "Log scale" } else { "To scale" };
        let mut table = Table::new(&self.title).column("Name").figures([&self.axis.label]).gauges(head);
        for (label, value) in &self.bars {
            let (zero, end) = (scale.place(0.0), scale.place(*value));
            let mut gauge = Gauge::default().bar("solid", zero.min(end), zero.max(end));
            for &(at, _) in &self.rules {
                gauge = gauge.rule("limit", scale.place(at));
            }
            table.row([Cell::from(label.clone()), self.axis.write(*value).into(), gauge.into()]);
        }
        table
    }
}
