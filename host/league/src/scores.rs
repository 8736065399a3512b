//! Mean scores, with intervals that treat all rotations of a seed as one sample. docs/ratings.md gives the method.

use std::cmp::Ordering;

use crate::elo::Z_95;

/// One bot's scores in one pairing. What a forfeit is worth is known only at the end, so forfeits are summed apart.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScoreSums {
    sum: i128,
    scored: u64,
    forfeits: u64,
    /// Of all that the referee gave it, even after a forfeit.
    pub lowest: Option<i64>,
    /// Its first score. Squares are taken from here, so that large scores keep their small differences.
    origin: Option<i64>,
    rounds: u64,
    /// The open round's scores above the origin, its forfeits, and its matches that count.
    open: [f64; 3],
    /// The products of those three, summed over the closed rounds.
    products: [[f64; 3]; 3],
}

impl ScoreSums {
    pub fn add(&mut self, score: Option<i64>, forfeited: bool) {
        self.lowest = self.lowest.into_iter().chain(score).min();
        if forfeited {
            self.forfeits += 1;
            self.open[1] += 1.0;
        } else if let Some(score) = score {
            self.sum += i128::from(score);
            self.scored += 1;
            self.open[0] += difference(score, *self.origin.get_or_insert(score));
        } else {
            return;
        }
        self.open[2] += 1.0;
    }

    pub fn close_round(&mut self) {
        let round = std::mem::take(&mut self.open);
        self.rounds += u64::from(round[2] > 0.0);
        for (row, factor) in self.products.iter_mut().zip(round) {
            row.iter_mut().zip(round).for_each(|(sum, other)| *sum += factor * other);
        }
    }

    /// None if none of its matches counts.
    pub fn mean(&self, forfeit_score: i64) -> Option<Mean> {
        Mean::new(self.sum + i128::from(self.forfeits) * i128::from(forfeit_score), self.scored + self.forfeits)
    }

    pub fn sample(&self, forfeit_score: i64) -> Option<PairingScores> {
        let mean = self.mean(forfeit_score)?;
        let origin = self.origin.unwrap_or(forfeit_score);
        // A round's total less what the mean would give it, in terms of the three sums.
        let terms = [1.0, difference(forfeit_score, origin), -mean.above(origin)];
        let rows = self.products.iter().zip(terms);
        let scatter: f64 = rows.flat_map(|(row, a)| row.iter().zip(terms).map(move |(sum, b)| a * b * sum)).sum();
        Some(PairingScores { mean, rounds: self.rounds, scatter: scatter.max(0.0) })
    }
}

pub(crate) fn difference(score: i64, origin: i64) -> f64 {
    (i128::from(score) - i128::from(origin)) as f64
}

/// An exact mean.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mean {
    sum: i128,
    count: i128,
}

impl Mean {
    pub fn new(sum: i128, count: u64) -> Option<Self> {
        (count > 0).then_some(Self { sum, count: count.into() })
    }

    pub fn of(pairings: &[PairingScores]) -> Option<Self> {
        let means = pairings.iter().map(|pairing| pairing.mean);
        means.reduce(|a, b| Self { sum: a.sum + b.sum, count: a.count + b.count })
    }

    pub fn value(self) -> f64 {
        self.above(0)
    }

    pub fn compare(self, other: Self) -> Ordering {
        let parts = |mean: Self, scale: i128| (mean.floor(), mean.sum.rem_euclid(mean.count) * scale);
        parts(self, other.count).cmp(&parts(other, self.count))
    }

    fn floor(self) -> i64 {
        self.sum.div_euclid(self.count) as i64
    }

    fn above(self, origin: i64) -> f64 {
        (self.sum - self.count * i128::from(origin)) as f64 / self.count as f64
    }
}

/// One bot's scores in one pairing, once forfeits have their worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairingScores {
    mean: Mean,
    rounds: u64,
    /// The rounds' sum of squares about the mean.
    scatter: f64,
}

/// The variance of a sum of scores, and the degrees of freedom with which it is known.
#[derive(Clone, Copy)]
struct Spread {
    variance: f64,
    freedom: f64,
}

/// The 95% interval of a bot's mean against the whole field, in which it could be in `possible` pairings.
/// None where too few rounds or pairings were played to show a spread.
pub(crate) fn interval(pairings: &[PairingScores], possible: f64) -> Option<[f64; 2]> {
    let mean = Mean::of(pairings)?;
    let met = (pairings.len() as f64 / possible).min(1.0);
    let Spread { variance, freedom } = match (within(pairings, mean), between(pairings, mean)) {
        (Some(within), _) if met == 1.0 => within,
        (Some(within), Some(between)) => within.mixed(met, between),
        (_, between) => between?,
    };
    let reach = student_95(freedom) * libm::sqrt(variance) / mean.count as f64;
    Some([mean.value() - reach, mean.value() + reach])
}

/// The luck of the seeds.
fn within(pairings: &[PairingScores], mean: Mean) -> Option<Spread> {
    let (mut variance, mut freedom, mut matches) = (0.0, 0.0, 0.0);
    for pairing in pairings.iter().filter(|pairing| pairing.rounds > 1) {
        let rounds = pairing.rounds as f64;
        variance += pairing.scatter * rounds / (rounds - 1.0);
        freedom += rounds - 1.0;
        matches += pairing.mean.count as f64;
    }
    (freedom > 0.0).then(|| Spread { variance: variance * mean.count as f64 / matches, freedom })
}

/// The luck of the seeds and of the foes.
fn between(pairings: &[PairingScores], mean: Mean) -> Option<Spread> {
    let (count, origin) = (pairings.len() as f64, mean.floor());
    let surplus = |it: &PairingScores| it.mean.count as f64 * (it.mean.above(origin) - mean.above(origin));
    let squares: f64 = pairings.iter().map(surplus).map(|surplus| surplus * surplus).sum();
    (count > 1.0).then(|| Spread { variance: squares * count / (count - 1.0), freedom: count - 1.0 })
}

impl Spread {
    /// This share of itself and the rest of the other, with Satterthwaite's degrees of freedom.
    fn mixed(self, share: f64, other: Self) -> Self {
        let (own, rest) = (share * self.variance, (1.0 - share) * other.variance);
        let freedom = (own + rest) * (own + rest) / (own * own / self.freedom + rest * rest / other.freedom);
        Self { variance: own + rest, freedom: freedom.max(1.0) }
    }
}

/// Standard errors on each side of a 95% interval by Student's t, to within 0.2% at whole degrees of freedom.
pub(crate) fn student_95(freedom: f64) -> f64 {
    match freedom {
        ..2.0 => 12.706,
        ..3.0 => 4.303,
        // The Cornish-Fisher series in 1 / freedom.
        _ => Z_95 + [1.5895, 2.5558, 2.8225, 2.3723].into_iter().fold(0.0, |rest, term| (rest + term) / freedom),
    }
}
