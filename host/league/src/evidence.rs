//! What mirrored pairs say about whether a new bot is stronger than an old one.

use crate::{
    Rating, Sprt,
    elo::{PER_LOG_ODDS, expected_score, log_odds},
    log_likelihood_ratio,
};

/// Pairs are counted by the half points scored in them, 0 to 4.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The new bot's pairs against the old.
    HeadToHead([u64; 5]),
    /// Boards that each played against the same foe: `[the new bot's half points][the old bot's]`.
    Field(Box<[[u64; 5]; 5]>),
}

/// Against a field that is always beaten, an Elo is worth no points and the test would never end. So the field counts
/// as taking at least this share of the points, and as leaving at least as much.
const LEAST_FIELD_SHARE: f64 = 0.05;

/// The test stops when luck has run one way, so a plain 95% interval holds the truth only about 90% of the time.
/// This much more variance brings it back, as tests/league/sprt.rs measures.
const EARLY_STOP_ALLOWANCE: f64 = 1.5;

impl Evidence {
    /// Counts one board by the half points of each bot's pair on it.
    pub fn add(&mut self, new: usize, old: usize) {
        match self {
            Self::HeadToHead(pairs) => pairs[new] += 1,
            Self::Field(boards) => boards[new][old] += 1,
        }
    }

    pub fn llr(&self, test: &Sprt) -> f64 {
        let leads = [test.elo0, test.elo1].map(|elo| elo / PER_LOG_ODDS);
        match self {
            Self::HeadToHead(pairs) => log_likelihood_ratio(*pairs, leads.map(expected_score)),
            Self::Field(boards) => {
                let mut differences = [0; 9];
                for ([new, old], count) in cells(boards) {
                    differences[4 + new - old] += count;
                }
                let [new, old] = sides(boards).map(|pairs| Performance::new(&pairs).score);
                let level = log_odds(((new + old) / 2.0).clamp(LEAST_FIELD_SHARE, 1.0 - LEAST_FIELD_SHARE));
                let gap = |lead: f64| expected_score(level + lead / 2.0) - expected_score(level - lead / 2.0);
                log_likelihood_ratio(differences, leads.map(|lead| 0.5 + gap(lead) / 2.0))
            }
        }
    }

    /// The new bot's lead. Against a field it is the difference between the two bots' leads over that field.
    pub fn lead(&self) -> Rating {
        match self {
            Self::HeadToHead(pairs) => {
                let new = Performance::new(pairs);
                let seen: f64 = (0..5).map(|scored| pairs[scored] as f64 * new.pull(scored) * new.pull(scored)).sum();
                Rating::new(log_odds(new.score), EARLY_STOP_ALLOWANCE * seen + new.unseen_variance())
            }
            Self::Field(boards) => {
                let [new, old] = sides(boards).map(|pairs| Performance::new(&pairs));
                let pulls = cells(boards).map(|(scored, count)| (new.pull(scored[0]) - old.pull(scored[1]), count));
                let seen: f64 = pulls.map(|(pull, count)| count as f64 * pull * pull).sum();
                let unseen = new.unseen_variance() + old.unseen_variance();
                Rating::new(log_odds(new.score) - log_odds(old.score), EARLY_STOP_ALLOWANCE * seen + unseen)
            }
        }
    }
}

fn cells(boards: &[[u64; 5]; 5]) -> impl Iterator<Item = ([usize; 2], u64)> {
    (0..5).flat_map(move |new| (0..5).map(move |old| ([new, old], boards[new][old])))
}

/// The new bot's pairs, and the old bot's.
fn sides(boards: &[[u64; 5]; 5]) -> [[u64; 5]; 2] {
    [boards.map(|row| row.iter().sum()), std::array::from_fn(|old| boards.iter().map(|row| row[old]).sum())]
}

/// One bot's share of the points, with half a draw added so that a perfect record has a finite lead.
struct Performance {
    score: f64,
    /// Points for one unit of log-odds.
    information: f64,
}

impl Performance {
    fn new(pairs: &[u64; 5]) -> Self {
        let half_points: u64 = pairs.iter().zip(0..).map(|(count, scored)| count * scored).sum();
        let matches = 2.0 * pairs.iter().sum::<u64>() as f64 + 0.5;
        let score = (half_points as f64 / 2.0 + 0.25) / matches;
        Self { score, information: matches * score * (1.0 - score) }
    }

    /// How far one pair with these half points moves the lead.
    fn pull(&self, half_points: usize) -> f64 {
        (half_points as f64 / 2.0 - 2.0 * self.score) / self.information
    }

    /// For results too rare to have been seen: one even match's worth.
    fn unseen_variance(&self) -> f64 {
        self.information.min(0.25) / (self.information * self.information)
    }
}
