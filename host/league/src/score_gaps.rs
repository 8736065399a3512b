//! What scores say about whether a new bot is stronger than an old one.
//!
//! A board's gap is the new bot's mean score on it less the old bot's. Scores have no common unit, so the lead is the
//! mean gap over its root mean square, from -1 to 1. Where every gap is a win or a loss of one size, that is the share
//! of wins less the share of losses, and so it converts to Elo.

use serde::Serialize;

use crate::{
    Rating, Sprt,
    elo::{PER_LOG_ODDS, expected_score, log_odds},
    evidence::EARLY_STOP_ALLOWANCE,
    scores::{ScoreSums, difference, student_95},
};

/// How far one bot's score is above another's on the same seeds, in the game's own units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoreLead {
    /// In the mean match.
    pub mean: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

/// Of one seat in one match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    /// None if forfeits ended the match.
    pub given: Option<i64>,
    pub forfeited: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ScoreGaps {
    sides: [ScoreSums; 2],
    /// The lowest score so far, and the highest.
    range: Option<[i64; 2]>,
    settled: Powers,
    /// Boards with a forfeit, whose worth changes with the range.
    unsettled: Vec<Vec<[Score; 2]>>,
    unsettled_powers: Powers,
}

/// The sums of the gaps' powers, from 0 to 4.
#[derive(Clone, Copy, Debug, Default)]
struct Powers([f64; 5]);

impl Powers {
    fn with(self, gap: f64) -> Self {
        let (square, sums) = (gap * gap, self.0);
        Self([sums[0] + 1.0, sums[1] + gap, sums[2] + square, sums[3] + square * gap, sums[4] + square * square])
    }
}

/// The gaps, in units of their root mean square.
struct Shape {
    boards: f64,
    lead: f64,
    /// The mean cube and fourth power.
    third: f64,
    fourth: f64,
}

impl Shape {
    /// What one board adds to the variance of the lead, were that its true value. It is at least that of plain wins
    /// and losses, since a few boards that happen to be alike prove little.
    fn variance_at(&self, lead: f64) -> f64 {
        (1.0 - lead * self.third + lead * lead * (self.fourth - 1.0) / 4.0).max(1.0 - lead * lead)
    }
}

impl ScoreGaps {
    pub fn add(&mut self, matches: impl Iterator<Item = [Score; 2]>) {
        let (board, range_before): (Vec<_>, _) = (matches.collect(), self.range);
        for (side, score) in board.iter().flat_map(|scores| scores.iter().enumerate()) {
            self.sides[side].add(score.given, score.forfeited);
            if let Some(given) = score.given {
                let [lowest, highest] = self.range.unwrap_or([given; 2]);
                self.range = Some([lowest.min(given), highest.max(given)]);
            }
        }
        if self.range != range_before {
            self.unsettled_powers = self.unsettled.iter().map(|it| self.gap(it)).fold(Powers::default(), Powers::with);
        }
        if board.iter().flatten().any(|score| score.forfeited) {
            self.unsettled_powers = self.unsettled_powers.with(self.gap(&board));
            self.unsettled.push(board);
        } else {
            self.settled = self.settled.with(self.gap(&board));
        }
    }

    fn gap(&self, board: &[[Score; 2]]) -> f64 {
        let [lowest, highest] = self.range.unwrap_or_default();
        // Outlasting the other must count for something, even if no match has scores or all scores are equal.
        let forfeit_score = lowest.saturating_sub((lowest == highest).into());
        let outlasted = difference(highest, lowest).max(1.0);
        let gap = |&[new, old]: &[Score; 2]| match [new, old]
            .map(|it| if it.forfeited { Some(forfeit_score) } else { it.given })
        {
            [Some(new), Some(old)] => difference(new, old),
            _ => outlasted * (f64::from(old.forfeited) - f64::from(new.forfeited)),
        };
        board.iter().map(gap).sum::<f64>() / board.len().max(1) as f64
    }

    fn powers(&self) -> [f64; 5] {
        std::array::from_fn(|power| self.settled.0[power] + self.unsettled_powers.0[power])
    }

    fn shape(&self) -> Shape {
        let [boards, sum, squares, cubes, fourths] = self.powers();
        if squares == 0.0 {
            return Shape { boards, lead: 0.0, third: 0.0, fourth: 1.0 };
        }
        let unit = libm::sqrt(squares / boards);
        let fourth = fourths * boards / (squares * squares);
        Shape { boards, lead: sum / boards / unit, third: cubes / squares / unit, fourth }
    }

    /// By the normal approximation, with the variance that holds midway between the two claims.
    pub fn llr(&self, test: &Sprt) -> f64 {
        let [low, high] = [test.elo0, test.elo1].map(|elo| 2.0 * expected_score(elo / PER_LOG_ODDS) - 1.0);
        let (shape, middle) = (self.shape(), (low + high) / 2.0);
        shape.boards * (high - low) * (shape.lead - middle) / shape.variance_at(middle)
    }

    pub fn lead(&self) -> Rating {
        let shape = self.shape();
        // Half a level board keeps a perfect record finite, and one board's worth of variance stands for the unseen.
        let boards = shape.boards + 0.5;
        let lead = shape.lead * shape.boards / boards;
        let variance = (EARLY_STOP_ALLOWANCE * shape.variance_at(shape.lead).max(0.0) + 1.0 / boards) / boards;
        let stretch = 2.0 / (1.0 - lead * lead);
        Rating::new(log_odds((1.0 + lead) / 2.0), variance * stretch * stretch)
    }

    pub fn score_lead(&self) -> Option<ScoreLead> {
        let [boards, sum, squares, ..] = self.powers();
        let (mean, freedom) = (sum / boards, boards - 1.0);
        let variance = (squares - sum * mean).max(0.0) / (freedom * boards);
        let reach = student_95(freedom) * libm::sqrt(EARLY_STOP_ALLOWANCE * variance);
        (self.range.is_some() && freedom > 0.0).then_some(ScoreLead { mean, interval: [mean - reach, mean + reach] })
    }

    pub fn mean_score(&self, side: usize) -> Option<f64> {
        Some(self.sides[side].mean(self.range?[0])?.value())
    }
}
