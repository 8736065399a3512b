//! The variance of each rating: how far a point moves each strength, times how much the points vary.

use bout_core::{Preimage, seed::Draws};

use crate::{
    cholesky::{Cholesky, dot},
    network::Network,
};

/// Up to here, exact variances take no longer than sampled ones of a round robin.
const MAX_EXACT_BOTS: usize = 400;

/// Four times as many samples halve the error of a sampled variance. docs/ratings.md gives that error.
const SAMPLES: u32 = 128;

/// A sample's solution needs only to be far more accurate than the sampling.
const SAMPLE_TOLERANCE: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// In time that grows with the cube of the bots.
    Exact,
    /// In time that grows with the pairs that met.
    Sampled,
}

impl Precision {
    pub fn for_field(bots: usize) -> Self {
        if bots <= MAX_EXACT_BOTS { Self::Exact } else { Self::Sampled }
    }
}

/// The two networks have the same links.
pub(crate) struct Sandwich {
    pub information: Network,
    /// The covariance of the bots' points.
    pub noise: Network,
    /// Each strength is measured from the mean of all, with these weights.
    pub zero: Vec<f64>,
}

/// How one draw of the noise moves each strength.
struct Response {
    whole: Vec<f64>,
    /// The part that comes from the bot's own points, were its foes' strengths known.
    own: Vec<f64>,
    /// The part that comes from its foes' `own` parts.
    of_foes: Vec<f64>,
}

impl Sandwich {
    pub fn variances(&self, precision: Precision) -> Vec<f64> {
        match precision {
            Precision::Exact => self.exact(),
            Precision::Sampled => self.sampled(),
        }
    }

    fn exact(&self) -> Vec<f64> {
        let factor = Cholesky::new(self.information.lower_triangle());
        let variance = |bot: usize| {
            let mut contrast: Vec<_> = self.zero.iter().map(|weight| -weight).collect();
            contrast[bot] += 1.0;
            let pull = factor.solve(contrast);
            dot(&pull, &self.noise.times(&pull))
        };
        (0..self.zero.len()).map(variance).collect()
    }

    /// Most of a variance comes from a bot's own points and its foes', and is computed. The rest is the mean over draws
    /// of the noise from a fixed seed.
    fn sampled(&self) -> Vec<f64> {
        let diagonal = self.information.diagonal();
        let mut variances = self.local_variances(&diagonal);
        let mut draws = Draws::new(Preimage::new("bout variances").finish());
        for _ in 0..SAMPLES {
            let [left, right] = self.noise.draw(&mut draws);
            let right = (right != left).then(|| self.response(right, &diagonal));
            let a = &self.response(left, &diagonal);
            let b = right.as_ref().unwrap_or(a);
            for (bot, variance) in variances.iter_mut().enumerate() {
                let local = a.own[bot] * (b.own[bot] + b.of_foes[bot]) + a.of_foes[bot] * b.own[bot];
                *variance += (a.whole[bot] * b.whole[bot] - local) / f64::from(SAMPLES);
            }
        }
        variances.into_iter().map(|variance| variance.max(0.0)).collect()
    }

    /// The mean of `own² + 2·own·of_foes` over all draws.
    fn local_variances(&self, diagonal: &[f64]) -> Vec<f64> {
        let mut variances = self.noise.diagonal();
        for (&(low, high, weight), &(.., noise)) in self.information.links.iter().zip(&self.noise.links) {
            variances[low] -= 2.0 * weight * noise / diagonal[high];
            variances[high] -= 2.0 * weight * noise / diagonal[low];
        }
        variances.into_iter().zip(diagonal).map(|(variance, scale)| variance / (scale * scale)).collect()
    }

    fn response(&self, points: Vec<f64>, diagonal: &[f64]) -> Response {
        let own: Vec<_> = points.iter().zip(diagonal).map(|(points, scale)| points / scale).collect();
        let explained = self.information.times(&own);
        let of_foes = (0..own.len()).map(|bot| (points[bot] - explained[bot]) / diagonal[bot]).collect();
        let mut whole = self.information.solve(points, SAMPLE_TOLERANCE);
        let zero = dot(&self.zero, &whole);
        whole.iter_mut().for_each(|strength| *strength -= zero);
        Response { whole, own, of_foes }
    }
}
