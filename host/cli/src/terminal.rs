//! Results to stdout, and all else to stderr. Text from users and bots is shown there, never obeyed.

use std::{
    io::{self, Write},
    time::Duration,
};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use bout_core::{HostFailure, text};
use comfy_table::{CellAlignment, presets};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

/// Prints lines of a result.
pub fn print(lines: &str) -> Result<()> {
    written(writeln!(io::stdout().lock(), "{}", text::printable_lines(lines)))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    written(io::stdout().lock().write_all(json_line(value)?.as_bytes()))
}

pub fn json_line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

/// A reader that has gone away, as `head` does, is no failure.
pub fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(HostFailure(format!("the output could not be written: {error}")).into())
        }
        _ => Ok(()),
    }
}

pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", text::printable_lines(message));
}

pub fn warn(message: &str) {
    labelled("warning", AnsiColor::Yellow, message);
}

pub fn error(message: &str) {
    labelled("error", AnsiColor::Red, message);
}

fn labelled(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", text::printable_lines(message));
}

/// Columns of text. A heading that begins with `>` is of figures, which are set to the right.
pub fn table<H: AsRef<str>>(headings: &[H], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_preset(presets::NOTHING);
    table.set_header(headings.iter().map(|heading| heading.as_ref().strip_prefix('>').unwrap_or(heading.as_ref())));
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| text::printable(cell)).collect::<Vec<_>>()));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((0, 2));
        if heading.as_ref().starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A progress bar that shows only on a terminal, and only once a run has lasted a moment.
pub struct Progress(ProgressBar);

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(700);

    pub fn new(doing: impl Into<std::borrow::Cow<'static, str>>) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}  {eta} left");
        Self(ProgressBar::hidden().with_message(doing).with_style(style.expect("the template is fixed")))
    }
}

impl bout_runner::Progress for Progress {
    fn begin(&self, matches: u64) {
        self.0.reset();
        self.0.set_length(matches);
    }

    fn advance(&self, matches: u64) {
        if self.0.is_hidden() && self.0.elapsed() > Self::PATIENCE {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(matches);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
