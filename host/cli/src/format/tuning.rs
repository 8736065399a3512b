//! What `tune` found, for the terminal. It ends with the lines to paste.

use bout::tuning::{Section, TextTable, Tuning};

use crate::terminal::table;

const WIDTH: usize = 110;

pub fn tuning(tuning: &Tuning) -> String {
    let mut parts = vec![tuning.heading()];
    parts.extend(tuning.sections().into_iter().map(|section| match section {
        Section::Paragraph(text) => wrap("", &text),
        Section::Toml(lines) => lines,
        Section::Table(TextTable { title, headings, rows, note, .. }) => {
            format!("{title}\n{}\n{}", table(&headings, rows), wrap("", &note)).trim_end().into()
        }
    }));
    let reasons: Vec<_> = tuning.reasons().iter().map(|reason| wrap("# ", reason)).collect();
    parts.push(format!("Recommended, for the top of the league file:\n\n{}\n{}", reasons.join("\n"), tuning.toml()));
    parts.join("\n\n")
}

fn wrap(margin: &str, text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => line.extend([" ", word]),
            _ => lines.push(format!("{margin}{word}")),
        }
    }
    lines.join("\n")
}
