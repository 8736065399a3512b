//! What places say about whether a new bot is stronger than an old one.

use crate::{
    Rating, Sprt,
    elo::{PER_LOG_ODDS, expected_score, log_odds},
    sprt::ratio_on_steps,
};

/// Against a field that is always beaten, an Elo is worth no points, and the test would never end. So until the two bots
/// differ on some board, the field counts as taking at least this share of the points, and as leaving at least as much.
const MIN_FIELD_SHARE: f64 = 0.05;

/// Bets on the next sample, as shares of the most that could be staked.
const STAKES: [f64; 2] = [0.5, 1.0];
/// Taken off the logarithm of a bet's winnings. Each bet then adds at most a twentieth to an error rate.
const BET_HANDICAP: f64 = 3.0;

/// The test stops when luck has run one way, so a plain 95% interval holds the truth only about 90% of the time.
/// This much more variance brings it back, as tests/league/sprt.rs measures.
pub(crate) const EARLY_STOP_ALLOWANCE: f64 = 1.5;
/// Against a field, the bets can stop it sooner still.
const EARLY_STOP_ALLOWANCE_WITH_BETS: f64 = 1.62;

/// A board is one seed, which a bot plays once in each seat. In each match it gets two half points for each foe that
/// places below it, and one for each that is level.
#[derive(Clone, Debug)]
pub(crate) struct Boards {
    seats: usize,
    /// Both met the same foes, and not each other.
    has_field: bool,
    /// The new bot's half points and the old bot's, with the number of such boards. In order.
    counts: Vec<([usize; 2], u64)>,
}

impl Boards {
    /// There are at least two seats.
    pub fn new(seats: usize, has_field: bool) -> Self {
        Self { seats, has_field, counts: Vec::new() }
    }

    pub fn add(&mut self, half_points: [usize; 2], count: u64) {
        match self.counts.binary_search_by_key(&half_points, |counted| counted.0) {
            Ok(at) => self.counts[at].1 += count,
            Err(at) => self.counts.insert(at, (half_points, count)),
        }
    }

    pub fn llr(&self, test: &Sprt) -> f64 {
        let (leads, max) = ([test.elo0, test.elo1].map(|elo| elo / PER_LOG_ODDS), self.max_half_points());
        let mut steps = vec![0; if self.has_field { 2 * max + 1 } else { max + 1 }];
        for &([new, old], count) in &self.counts {
            steps[if self.has_field { max + new - old } else { new }] += count;
        }
        if !self.has_field {
            return ratio_on_steps(&steps, max / 4, leads.map(expected_score));
        }
        let [new, old] = [0, 1].map(|side| self.performance(side).score);
        let have_differed = self.counts.iter().any(|&([new, old], count)| new != old && count > 0);
        let min_share = if have_differed { 0.0 } else { MIN_FIELD_SHARE };
        let level = log_odds(((new + old) / 2.0).clamp(min_share, 1.0 - min_share));
        let gap = |lead: f64| expected_score(level + lead / 2.0) - expected_score(level - lead / 2.0);
        let means = leads.map(|lead| 0.5 + gap(lead) / 2.0);
        let ratio = ratio_on_steps(&steps, max / 4, means);
        // Both claims are about small leads, so their ratio grows slowly even if the true lead is far outside them.
        let above = winnings(steps.iter(), means[0]);
        let below = winnings(steps.iter().rev(), 1.0 - means[1]);
        match (above > 0.0, below > 0.0) {
            (true, _) => ratio.max(above),
            (_, true) => ratio.min(-below),
            _ => ratio,
        }
    }

    /// The new bot's lead. Against a field it is the difference between the two bots' leads over that field.
    pub fn lead(&self) -> Rating {
        let (new, old) = (self.performance(0), self.has_field.then(|| self.performance(1)));
        let pulls = self.counts.iter().map(|&(scored, count)| {
            (self.pull(new, scored[0]) - old.map_or(0.0, |old| self.pull(old, scored[1])), count)
        });
        let seen: f64 = pulls.map(|(pull, count)| count as f64 * pull * pull).sum();
        let unseen = new.unseen_variance() + old.map_or(0.0, Performance::unseen_variance);
        let lead = log_odds(new.score) - old.map_or(0.0, |old| log_odds(old.score));
        let allowance = if self.has_field { EARLY_STOP_ALLOWANCE_WITH_BETS } else { EARLY_STOP_ALLOWANCE };
        Rating::new(lead, allowance * seen + unseen)
    }

    fn max_half_points(&self) -> usize {
        2 * self.seats * (self.seats - 1)
    }

    /// With one point for a match in which it places above every foe.
    fn points(&self, half_points: u64) -> f64 {
        half_points as f64 / (2 * (self.seats - 1)) as f64
    }

    fn performance(&self, side: usize) -> Performance {
        let half_points = self.counts.iter().map(|(scored, count)| count * scored[side] as u64).sum();
        let matches = self.seats as f64 * self.counts.iter().map(|(_, count)| count).sum::<u64>() as f64 + 0.5;
        let score = (self.points(half_points) + 0.25) / matches;
        Performance { score, information: matches * score * (1.0 - score) }
    }

    /// How far one board with these half points moves a bot's lead.
    fn pull(&self, bot: Performance, half_points: usize) -> f64 {
        (self.points(half_points as u64) - self.seats as f64 * bot.score) / bot.information
    }
}

/// The logarithm of what the better of two bets on samples above `mean` has won, less its handicap. `counts` are of
/// samples at even steps from 0 to 1.
///
/// If the true mean is no higher, a bet is at best fair, and by Ville's inequality it multiplies its stake by x with a
/// probability of at most 1/x. So this can end the test at the same bound as the likelihood ratio.
fn winnings<'a>(counts: impl ExactSizeIterator<Item = &'a u64> + Clone, mean: f64) -> f64 {
    let last = (counts.len() - 1) as f64;
    let won = |stake: f64| -> f64 {
        let seen = counts.clone().enumerate().filter(|(_, count)| **count > 0);
        seen.map(|(step, &count)| count as f64 * libm::log1p(stake * (step as f64 / last / mean - 1.0))).sum()
    };
    STAKES.map(won).into_iter().fold(f64::NEG_INFINITY, f64::max) - BET_HANDICAP
}

/// One bot's share of the points, with half a draw added so that a perfect record has a finite lead.
#[derive(Clone, Copy)]
struct Performance {
    score: f64,
    /// Points for one unit of log-odds.
    information: f64,
}

impl Performance {
    /// For results too rare to have been seen: one even match's worth.
    fn unseen_variance(self) -> f64 {
        self.information.min(0.25) / (self.information * self.information)
    }
}
