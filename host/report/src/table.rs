//! Tables of text, figures and pass or fail marks.

use askama::Template;

use crate::Text;
use crate::gauge::Gauge;

/// A table whose first column heads its rows. One that is too wide or too long scrolls by itself.
///
/// ```
/// use bout_report::{Cell, Table};
///
/// let mut table = Table::new("Rule sets").column("Rules").figures(["Decisive", "Cycles"]);
/// table.row([Cell::from("v1"), Cell::from("12%").passed(false), Cell::from("0")]);
/// assert!(table.to_string().contains("fail"));
/// ```
#[derive(Clone, Debug, Template)]
#[template(path = "table.html")]
pub struct Table {
    label: String,
    columns: Vec<Column>,
    rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
struct Column {
    head: String,
    class: &'static str,
}

impl Table {
    /// `label` names the table to a screen reader, and is not shown.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), columns: Vec::new(), rows: Vec::new() }
    }

    /// Adds a column of text, set to the left.
    pub fn column(self, head: impl Into<String>) -> Self {
        self.with_column(head.into(), "text")
    }

    /// Adds columns of figures, set to the right.
    pub fn figures<S: Into<String>>(self, heads: impl IntoIterator<Item = S>) -> Self {
        heads.into_iter().fold(self, |table, head| table.with_column(head.into(), "figure"))
    }

    /// Adds a column that takes all the width that is left, for gauges.
    pub(crate) fn gauges(self, head: impl Into<String>) -> Self {
        self.with_column(head.into(), "gauges")
    }

    /// Adds a row with one cell for each column.
    pub fn row<C: Into<Cell>>(&mut self, cells: impl IntoIterator<Item = C>) -> &mut Self {
        self.rows.push(cells.into_iter().map(Into::into).collect());
        self
    }

    fn with_column(mut self, head: String, class: &'static str) -> Self {
        self.columns.push(Column { head, class });
        self
    }
}

/// One cell of a [`Table`]. A string or a [`Text`] converts to it.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    text: Text,
    passed: Option<bool>,
    gauge: Option<Gauge>,
}

impl Cell {
    /// Marks the cell as a pass or a fail, by shape and word as well as colour.
    pub fn passed(self, passed: bool) -> Self {
        Self { passed: Some(passed), ..self }
    }
}

impl<T: Into<Text>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl From<Gauge> for Cell {
    fn from(gauge: Gauge) -> Self {
        Self { gauge: Some(gauge), ..Self::default() }
    }
}
