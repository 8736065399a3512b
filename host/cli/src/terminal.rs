//! Results to stdout, and all else to stderr. Text from users and bots is shown there, never obeyed.

use std::{
    io::{self, IsTerminal, Write},
    sync::{LazyLock, Mutex, PoisonError},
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

/// Prints `value` as JSON if `as_json` is set, and otherwise the text that `describe` gives.
pub fn print_result(as_json: bool, value: &impl Serialize, describe: impl FnOnce() -> String) -> Result<()> {
    if as_json { print_json(value) } else { print(&describe()) }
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

/// Columns of text. A heading that begins with `>` is that of numbers, which are aligned to the right.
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

/// Shows the library's notes and warnings on stderr, and its progress as a bar.
#[derive(Default)]
pub struct Observer {
    bar: Mutex<Option<ProgressBar>>,
}

static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());

/// The bar appears only on a terminal, and only after a task has run this long.
const BAR_DELAY: Duration = Duration::from_millis(700);

/// For a task that reports no steps. It draws only on a terminal.
fn spinner(task: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {spinner} {elapsed}").expect("the template is fixed");
    let spinner = ProgressBar::new_spinner().with_style(style).with_message(text::printable(task));
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}

impl bout::Observer for Observer {
    fn progress(&self, progress: bout::Progress<'_>) {
        let mut current = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        if progress.has_ended {
            if let Some(bar) = current.take() {
                bar.finish_and_clear();
            }
            return;
        }
        let bar = current.get_or_insert_with(|| {
            if progress.total == 0 {
                return spinner(progress.task);
            }
            let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}  {eta} left");
            let bar = ProgressBar::with_draw_target(Some(progress.total), ProgressDrawTarget::hidden());
            bar.with_message(text::printable(progress.task)).with_style(style.expect("the template is fixed"))
        });
        if bar.is_hidden() && bar.elapsed() > BAR_DELAY && *IS_TERMINAL {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_position(progress.done);
    }

    fn note(&self, message: &str) {
        note(message);
    }

    fn warning(&self, message: &str) {
        warn(message);
    }
}
