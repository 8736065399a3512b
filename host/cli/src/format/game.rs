//! What a check of a custom game found, for the terminal.

use bout::{GameCheck, TableFigures};
use bout_core::{format::percent, short_amount, short_bytes, text};

use crate::terminal::table;

/// The most frequent reasons for an ending that are listed.
const MAX_ENDINGS: usize = 8;

pub fn check(check: &GameCheck) -> String {
    let mut parts: Vec<_> = check.tables.iter().map(|figures| random_play(check, figures)).collect();
    parts.extend(check.warnings.iter().map(|warning| format!("Warning: {warning}")));
    parts.extend(check.problems.iter().map(|problem| format!("Problem: {problem}")));
    let game = check.game.as_deref().unwrap_or("The game");
    if !check.passed {
        parts.push(format!("{game} has {}.", text::counted(check.problems.len() as u64, "problem", "problems")));
        return parts.join("\n\n");
    }
    let matches = text::counted(check.matches, "match", "matches");
    let lines: [&str; 3] = [
        &format!("{game} passed, in {matches}. Each ended, whatever the commands and faults were."),
        match check.has_legal {
            true => "Its legal commands caused no violation.",
            false => "It has no `legal`, so it has no house bot random.",
        },
        match check.has_draw {
            true => "Drawing changed nothing.",
            false => "It has no `draw`, so the viewer shows a table of observations and commands.",
        },
    ];
    parts.push(lines.join("\n"));
    parts.join("\n\n")
}

fn random_play(check: &GameCheck, figures: &TableFigures) -> String {
    let share = |count: u64| percent(count as f64 / figures.matches as f64);
    let mut endings: Vec<_> = figures.endings.iter().collect();
    endings.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let endings = endings.iter().take(MAX_ENDINGS).map(|(reason, count)| format!("{reason} {}", share(**count)));
    let [mean_fuel, max_fuel, limit] =
        [figures.mean_referee_fuel, figures.max_referee_fuel, check.referee_fuel_limit].map(short_amount);
    let mut rows = vec![
        ("match length", format!("{:.1} steps on average, and at most {}", figures.mean_steps, figures.max_steps)),
        ("referee's fuel", format!("{mean_fuel} per match on average, and at most {max_fuel}; the limit is {limit}")),
        ("referee's memory", short_bytes(figures.referee_memory)),
        ("endings", endings.collect::<Vec<_>>().join(", ")),
        (
            "mean score by seat",
            figures.mean_score_by_seat.iter().map(|it| format!("{it:.2}")).collect::<Vec<_>>().join(", "),
        ),
    ];
    if figures.seats > 1 {
        rows.push((
            "wins by seat",
            figures.wins_by_seat.iter().map(|&wins| share(wins)).collect::<Vec<_>>().join(", "),
        ));
        rows.push((
            "seat advantage",
            format!("{} (the best seat's wins less the worst seat's)", percent(figures.seat_advantage)),
        ));
    }
    let seats = text::counted(figures.seats as u64, "seat", "seats");
    let heading = [seats, text::counted(figures.matches, "random match", "random matches")];
    table(&heading, rows.into_iter().map(|(what, value)| vec![what.into(), value]))
}
