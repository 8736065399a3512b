//! The findings for the terminal. They end with the lines to paste.

use super::{Tuning, tables::Rows};
use crate::terminal;

const WIDTH: usize = 110;

impl Tuning {
    pub fn tell(&self) -> String {
        let mut parts = vec![self.heading()];
        parts.extend([self.appetites(), self.budgets(), self.scores()].iter().map(Rows::tell));
        if let Some(fairness) = &self.fairness {
            parts.push(fairness.factors().tell());
            parts.extend(fairness.offer().map(|(offer, lines)| format!("{}\n\n{lines}", wrap("", &offer))));
        }
        parts.extend(self.language_hint().map(|hint| wrap("", &hint)));
        parts.extend(self.pace.as_ref().map(|pace| wrap("", &pace.tell())));
        let reasons: Vec<_> = self.advice.reasons.iter().map(|reason| wrap("# ", reason)).collect();
        parts.push(format!(
            "Recommended, for the top of the league file:\n\n{}\n{}",
            reasons.join("\n"),
            self.advice.lines()
        ));
        parts.join("\n\n")
    }
}

impl Rows {
    fn tell(&self) -> String {
        let table = terminal::table(&self.headings, self.rows.iter().cloned());
        format!("{}\n{table}\n{}", self.title, wrap("", &self.note)).trim_end().into()
    }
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
