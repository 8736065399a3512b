//! The variance of each rating: how far a point moves each strength, times how much the points vary.

use crate::{
    cholesky::{Cholesky, dot},
    network::Network,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Exact,
}

/// The two networks have the same links.
pub(crate) struct Sandwich {
    pub information: Network,
    /// The covariance of the bots' points.
    pub noise: Network,
    /// Each strength is measured from the mean of all, with these weights.
    pub zero: Vec<f64>,
}

impl Sandwich {
    pub fn variances(&self, _: Precision) -> Vec<f64> {
        let factor = Cholesky::new(self.information.lower_triangle());
        let variance = |bot: usize| {
            let mut contrast: Vec<_> = self.zero.iter().map(|weight| -weight).collect();
            contrast[bot] += 1.0;
            let pull = factor.solve(contrast);
            dot(&pull, &self.noise.times(&pull))
        };
        (0..self.zero.len()).map(variance).collect()
    }
}
