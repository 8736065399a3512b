//! The logistic scale that ratings and tests share. All of it goes through libm, for the same digits everywhere.

use std::f64::consts::LN_10;

/// Elo for one unit of natural log-odds.
pub(crate) const PER_LOG_ODDS: f64 = 400.0 / LN_10;

/// Standard errors on each side of a 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// The share of the points that a lead, in log-odds, is worth.
pub(crate) fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

/// Of the expected score at this lead, which is also the variance of a match that cannot be drawn.
pub(crate) fn slope(lead: f64) -> f64 {
    let trailing = expected_score(-lead.abs());
    trailing * (1.0 - trailing)
}

pub(crate) fn log_odds(score: f64) -> f64 {
    libm::log(score / (1.0 - score))
}

/// An estimate in Elo with its 95% interval, to a tenth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    pub interval: [f64; 2],
}

impl Rating {
    /// From an estimate and its variance in log-odds. Rounding never closes the interval.
    pub(crate) fn new(estimate: f64, variance: f64) -> Self {
        let tenths = |log_odds: f64| libm::round(log_odds * PER_LOG_ODDS * 10.0);
        let (middle, reach) = (tenths(estimate), tenths(Z_95 * libm::sqrt(variance)).max(1.0));
        // Adding zero turns -0.0 into 0.0.
        let elo = |tenths: f64| tenths / 10.0 + 0.0;
        Self { elo: elo(middle), interval: [elo(middle - reach), elo(middle + reach)] }
    }
}
