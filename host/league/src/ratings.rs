//! Bradley-Terry ratings with intervals that treat a mirrored pair as one sample. docs/ratings.md gives the method.

use std::collections::BTreeMap;

use crate::{PairTally, Rating, cholesky::Cholesky, elo::expected_score};

/// Each bot is credited with this many draws against a bot rated 0. That keeps a perfect record finite, and puts 0 at
/// the strength that would take half the points from the field.
const PRIOR_DRAWS: f64 = 0.5;

/// Variance, in points², that a bot is charged for results too rare to have been seen: as much as one even pair has.
const UNSEEN_VARIANCE: f64 = 0.5;

/// A rating for each of `bots` entries, in their order.
pub fn ratings(bots: usize, pairings: &BTreeMap<[usize; 2], PairTally>) -> Vec<Rating> {
    let model = Model::new(bots, pairings, PRIOR_DRAWS);
    let strengths = model.fit();
    strengths
        .iter()
        .zip(model.variances(&strengths))
        .map(|(&strength, variance)| Rating::new(strength, variance))
        .collect()
}

/// Strengths are in log-odds.
struct Model<'a> {
    bots: usize,
    pairings: Vec<Pairing<'a>>,
    prior_draws: f64,
}

struct Pairing<'a> {
    low: usize,
    high: usize,
    matches: f64,
    /// The lower name's.
    points: f64,
    results: &'a PairTally,
}

impl<'a> Model<'a> {
    fn new(bots: usize, pairings: &'a BTreeMap<[usize; 2], PairTally>, prior_draws: f64) -> Self {
        let pairings = pairings.iter().map(|(&[low, high], results)| {
            let matches = (results.won + results.drawn + results.lost) as f64;
            Pairing { low, high, matches, points: results.won as f64 + results.drawn as f64 / 2.0, results }
        });
        Self { bots, pairings: pairings.filter(|pairing| pairing.matches > 0.0).collect(), prior_draws }
    }

    /// Newton's method. The likelihood is concave, so halving a step that overshoots is enough to converge.
    fn fit(&self) -> Vec<f64> {
        let mut strengths = vec![0.0; self.bots];
        let mut likelihood = self.log_likelihood(&strengths);
        for _ in 0..100 {
            let step = Cholesky::new(self.information(&strengths)).solve(self.gradient(&strengths));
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
        let played = self.pairings.iter().map(|pairing| term(pairing.lead(strengths), pairing.points, pairing.matches));
        played.chain(strengths.iter().map(|&lead| term(lead, self.prior_draws / 2.0, self.prior_draws))).sum()
    }

    /// Points scored less points expected, by bot.
    fn gradient(&self, strengths: &[f64]) -> Vec<f64> {
        let mut gradient: Vec<_> =
            strengths.iter().map(|&lead| self.prior_draws * (0.5 - expected_score(lead))).collect();
        for pairing in &self.pairings {
            let surplus = pairing.points - pairing.matches * expected_score(pairing.lead(strengths));
            gradient[pairing.low] += surplus;
            gradient[pairing.high] -= surplus;
        }
        gradient
    }

    /// The lower triangle of the negated Hessian.
    fn information(&self, strengths: &[f64]) -> Vec<Vec<f64>> {
        let mut rows: Vec<_> = (0..self.bots).map(|bot| vec![0.0; bot + 1]).collect();
        for (bot, &lead) in strengths.iter().enumerate() {
            rows[bot][bot] = self.prior_draws * slope(lead);
        }
        for pairing @ &Pairing { low, high, .. } in &self.pairings {
            let weight = pairing.matches * slope(pairing.lead(strengths));
            rows[low][low] += weight;
            rows[high][high] += weight;
            rows[high][low] -= weight;
        }
        rows
    }

    /// The sandwich estimate: how far a point moves each strength, times how much each pairing's points vary.
    fn variances(&self, strengths: &[f64]) -> Vec<f64> {
        let information = self.information(strengths);
        let unseen: Vec<_> = information.iter().enumerate().map(|(bot, row)| row[bot].min(UNSEEN_VARIANCE)).collect();
        let factor = Cholesky::new(information);
        let noise = self.noise(strengths);

        // Zero is itself estimated, mostly from the bots near it: one far away does not widen the others' intervals.
        let mut zero = vec![0.0; self.bots];
        for bot in self.pairings.iter().flat_map(|pairing| [pairing.low, pairing.high]) {
            zero[bot] = 1.0;
        }
        zero.iter_mut().zip(strengths).for_each(|(weight, &lead)| *weight *= slope(lead));
        let total = zero.iter().sum::<f64>().max(f64::MIN_POSITIVE);

        let variance = |bot: usize| {
            let mut contrast: Vec<_> = zero.iter().map(|weight| -weight / total).collect();
            contrast[bot] += 1.0;
            let pull = factor.solve(contrast);
            let seen = noise.iter().map(|&(low, high, variance)| variance * square(pull[low] - pull[high]));
            seen.chain(unseen.iter().zip(&pull).map(|(variance, &pull)| variance * square(pull))).sum()
        };
        (0..self.bots).map(variance).collect()
    }

    /// The variance of each pairing's points. It is measured about the pairing's own mean, so that a cycle, which no
    /// ratings can fit, is not taken for luck. That spends one sample, for which the league's usual spread stands in.
    fn noise(&self, strengths: &[f64]) -> Vec<(usize, usize, f64)> {
        let samples = || self.pairings.iter().flat_map(|pairing| pairing.samples(strengths));
        let count = samples().map(|samples| samples.count).sum::<f64>();
        let unfitted = (1.0 - (self.bots as f64 - 1.0) / count.max(1.0)).max(0.0);
        // Starting from 1 and 1 leans a tiny league towards independent legs.
        let (seen, expected) = samples().fold((1.0, 1.0), |(seen, expected), samples| {
            if samples.count > 1.0 {
                (seen + samples.scatter, expected + (samples.count - 1.0) * samples.model_variance)
            } else {
                (seen + square(samples.misfit), expected + unfitted * samples.model_variance)
            }
        });
        let dispersion = (seen / expected).min(2.0);
        let noise = |pairing: &Pairing| {
            let parts = pairing.samples(strengths).map(|samples| samples.scatter + dispersion * samples.model_variance);
            (pairing.low, pairing.high, parts.sum())
        };
        self.pairings.iter().map(noise).collect()
    }
}

/// A pairing's whole pairs, or its lone legs, in points.
struct Samples {
    count: f64,
    /// The sum of squares about their mean.
    scatter: f64,
    /// Their mean less the model's.
    misfit: f64,
    /// Of one sample, were its legs independent and never drawn.
    model_variance: f64,
}

impl Pairing<'_> {
    fn lead(&self, strengths: &[f64]) -> f64 {
        strengths[self.low] - strengths[self.high]
    }

    fn samples(&self, strengths: &[f64]) -> impl Iterator<Item = Samples> {
        let lead = self.lead(strengths);
        [(2.0, &self.results.pairs[..]), (1.0, &self.results.lone_legs[..])].into_iter().filter_map(
            move |(legs, counts)| {
                let total = |of: &dyn Fn(f64) -> f64| -> f64 {
                    counts
                        .iter()
                        .zip(0..)
                        .map(|(&count, half_points)| count as f64 * of(f64::from(half_points) / 2.0))
                        .sum()
                };
                let count = total(&|_| 1.0);
                (count > 0.0).then(|| {
                    let mean = total(&|points| points) / count;
                    let scatter = total(&|points| square(points - mean));
                    Samples {
                        count,
                        scatter,
                        misfit: mean - legs * expected_score(lead),
                        model_variance: legs * slope(lead),
                    }
                })
            },
        )
    }
}

/// Of the expected score at this lead, which is also the variance of a match that cannot be drawn.
fn slope(lead: f64) -> f64 {
    let trailing = expected_score(-lead.abs());
    trailing * (1.0 - trailing)
}

fn square(value: f64) -> f64 {
    value * value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::elo::PER_LOG_ODDS;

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
        assert!(worst_error(&Model::new(7, &season(), 1e-6).fit()) < 0.005);
    }

    #[test]
    fn the_prior_moves_them_by_under_three_elo() {
        let strengths: Vec<_> = ratings(7, &season()).iter().map(|rating| rating.elo / PER_LOG_ODDS).collect();
        assert!(worst_error(&strengths) * PER_LOG_ODDS < 3.0, "{strengths:?}");
    }
}
