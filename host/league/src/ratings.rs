//! Bradley-Terry ratings with intervals that treat all rotations of a seed as one sample. docs/ratings.md gives the method.

use crate::{
    Rating,
    elo::{expected_score, slope},
    meetings::{Meeting, Meetings},
    network::Network,
    variances::{Precision, Sandwich},
};

/// Each bot is credited with this many draws against a bot rated 0. That keeps a perfect record finite, and puts 0 at
/// the strength that would take half the points from the field.
const PRIOR_DRAWS: f64 = 0.5;

/// Variance, in points², that a bot is charged for results too rare to have been seen: as much as one even pair has.
const UNSEEN_VARIANCE: f64 = 0.5;

/// Small enough that a step has the digits of an exact solution.
const STEP_TOLERANCE: f64 = 1e-12;

/// The likeliest strengths. Their intervals cost more, and an order needs none.
pub(crate) struct Fit<'a> {
    model: Model<'a>,
    /// In log-odds.
    strengths: Vec<f64>,
}

impl<'a> Fit<'a> {
    pub fn new(meetings: &'a Meetings) -> Self {
        let model = Model { meetings, prior_draws: PRIOR_DRAWS };
        Self { strengths: model.fit(), model }
    }

    /// The ratings as they are printed, with no real intervals.
    pub fn estimates(&self) -> Vec<Rating> {
        self.strengths.iter().map(|&strength| Rating::new(strength, 0.0)).collect()
    }

    pub fn ratings(&self, precision: Precision) -> Vec<Rating> {
        if self.model.meetings.pairs.is_empty() {
            return vec![Rating::unknown(); self.strengths.len()];
        }
        let variances = self.model.sandwich(&self.strengths).variances(precision);
        self.strengths.iter().zip(variances).map(|(&strength, variance)| Rating::new(strength, variance)).collect()
    }
}

impl Rating {
    /// Of a bot that has played no matches.
    pub(crate) fn unknown() -> Self {
        Self::new(0.0, 1.0 / (PRIOR_DRAWS * slope(0.0)))
    }
}

struct Model<'a> {
    meetings: &'a Meetings,
    prior_draws: f64,
}

impl Model<'_> {
    /// Newton's method. The likelihood is concave, so halving a step that overshoots is enough to converge.
    fn fit(&self) -> Vec<f64> {
        let mut strengths = vec![0.0; self.meetings.bots];
        let mut likelihood = self.log_likelihood(&strengths);
        for _ in 0..100 {
            let step = self.information(&strengths).solve(self.gradient(&strengths), STEP_TOLERANCE);
            let moved =
                |scale: f64| strengths.iter().zip(&step).map(|(from, by)| from + scale * by).collect::<Vec<_>>();
            if step.iter().all(|by| by.abs() < 1e-4) {
                return moved(1.0);
            }
            let better = (0..30).map(|halvings| moved(libm::ldexp(1.0, -halvings))).find_map(|next| {
                let reached = self.log_likelihood(&next);
                (reached > likelihood).then_some((next, reached))
            });
            let Some(better) = better else { break };
            (strengths, likelihood) = better;
        }
        strengths
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let term = |lead: f64, points: f64, matches: f64| {
            let (trailing_points, gap) = (if lead < 0.0 { points } else { matches - points }, lead.abs());
            -trailing_points * gap - matches * libm::log1p(libm::exp(-gap))
        };
        let played = self.meetings.pairs.iter().map(|pair| term(pair.lead(strengths), pair.points(), pair.matches()));
        played.chain(strengths.iter().map(|&lead| term(lead, self.prior_draws / 2.0, self.prior_draws))).sum()
    }

    /// Points scored less points expected, by bot.
    fn gradient(&self, strengths: &[f64]) -> Vec<f64> {
        let mut gradient: Vec<_> =
            strengths.iter().map(|&lead| self.prior_draws * (0.5 - expected_score(lead))).collect();
        for pair in &self.meetings.pairs {
            let surplus = pair.points() - pair.matches() * expected_score(pair.lead(strengths));
            gradient[pair.low] += surplus;
            gradient[pair.high] -= surplus;
        }
        gradient
    }

    /// The negated Hessian.
    fn information(&self, strengths: &[f64]) -> Network {
        let own = strengths.iter().map(|&lead| self.prior_draws * slope(lead)).collect();
        self.network(own, |pair| pair.matches() * slope(pair.lead(strengths)))
    }

    fn network(&self, own: Vec<f64>, weight: impl Fn(&Meeting) -> f64) -> Network {
        Network { own, links: self.meetings.pairs.iter().map(|pair| (pair.low, pair.high, weight(pair))).collect() }
    }

    fn sandwich(&self, strengths: &[f64]) -> Sandwich {
        let information = self.information(strengths);
        let unseen = information.diagonal().into_iter().map(|information| information.min(UNSEEN_VARIANCE)).collect();
        // A pairing's spread is measured about its own mean, so that a cycle, which no ratings can fit, is not taken
        // for luck. That spends one sample, for which the league's usual spread stands in.
        let dispersion = self.dispersion(strengths);
        let noise =
            self.network(unseen, |pair| pair.scatter + dispersion * pair.spent as f64 * slope(pair.lead(strengths)));

        // Zero is itself estimated, mostly from the bots near it: one far away does not widen the others' intervals.
        let mut zero = vec![0.0; self.meetings.bots];
        for bot in self.meetings.pairs.iter().filter(|pair| pair.matches() > 0.0).flat_map(|pair| [pair.low, pair.high])
        {
            zero[bot] = 1.0;
        }
        zero.iter_mut().zip(strengths).for_each(|(weight, &lead)| *weight *= slope(lead));
        let total = zero.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        zero.iter_mut().for_each(|weight| *weight /= total);
        Sandwich { information, noise, zero }
    }

    /// How much the league's rounds vary, as a multiple of what independent comparisons with no draws would.
    fn dispersion(&self, strengths: &[f64]) -> f64 {
        let meetings = self.meetings;
        let seats = meetings.seats as f64;
        // Within a match, a bot that places above one foe tends to place above the others.
        let of_independent_matches = (seats + 1.0) / 3.0;
        // Starting from these leans a tiny league towards independent matches.
        let (mut seen, mut expected) = (of_independent_matches, 1.0);
        for pair in &meetings.pairs {
            seen += pair.scatter;
            expected += pair.repeated as f64 * slope(pair.lead(strengths));
        }
        // A round with none to compare it to is measured against the ratings, which were partly fitted to it.
        let freedom = (meetings.rounds as f64 * (seats - 1.0)).max(1.0);
        let unfitted = (1.0 - (meetings.bots as f64 - 1.0) / freedom).max(0.0);
        for (matches, table) in meetings.lone_rounds() {
            for &(bot, points) in table {
                let leads = table.iter().filter(|foe| foe.0 != bot).map(|&(foe, _)| strengths[bot] - strengths[foe]);
                let misfit = points - matches * leads.clone().map(expected_score).sum::<f64>();
                // Each comparison is met from both of its sides.
                seen += misfit * misfit / 2.0;
                expected += unfitted * matches * leads.map(slope).sum::<f64>() / 2.0;
            }
        }
        (seen / expected).min(seats * of_independent_matches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    use crate::{PairTally, elo::PER_LOG_ODDS, ratings, statistics_v1::meetings};

    /// The 1987 American League East: Agresti, Categorical Data Analysis, 2nd edition. Rows beat columns.
    const WINS: [[u64; 7]; 7] = [
        [0, 1, 7, 4, 2, 3, 1],
        [12, 0, 7, 2, 6, 7, 6],
        [6, 6, 0, 4, 4, 6, 5],
        [9, 11, 9, 0, 6, 5, 7],
        [11, 7, 9, 7, 0, 7, 9],
        [10, 6, 7, 8, 6, 0, 6],
        [12, 7, 8, 6, 4, 7, 0],
    ];
    const PUBLISHED: [f64; 7] = [0.0, 1.11, 0.68, 1.44, 1.58, 1.25, 1.29];

    fn season() -> BTreeMap<[usize; 2], PairTally> {
        let mut season = BTreeMap::<_, PairTally>::new();
        for [low, high] in (0..7).flat_map(|low| (low + 1..7).map(move |high| [low, high])) {
            let (results, won, lost) = (season.entry([low, high]).or_default(), WINS[low][high], WINS[high][low]);
            (results.won, results.lost, results.lone_legs) = (won, lost, [lost, 0, won]);
        }
        season
    }

    fn worst_error(strengths: &[f64]) -> f64 {
        let errors = strengths.iter().zip(PUBLISHED).map(|(ours, theirs)| (ours - strengths[0] - theirs).abs());
        errors.max_by(f64::total_cmp).unwrap()
    }

    #[test]
    fn without_the_prior_the_published_strengths_come_out_to_their_last_digit() {
        assert!(worst_error(&Model { meetings: &meetings(7, &season()), prior_draws: 1e-6 }.fit()) < 0.005);
    }

    #[test]
    fn the_prior_moves_them_by_under_three_elo() {
        let strengths: Vec<_> = ratings(7, &season()).iter().map(|rating| rating.elo / PER_LOG_ODDS).collect();
        assert!(worst_error(&strengths) * PER_LOG_ODDS < 3.0, "{strengths:?}");
    }
}
