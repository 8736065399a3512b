//! The generalised sequential probability ratio test, in the constrained maximum-likelihood form that fastchess uses.

use serde::Serialize;

/// Decides between two claims about a lead in Elo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    /// A lead that counts as none.
    pub elo0: f64,
    /// A lead worth finding; above `elo0`.
    pub elo1: f64,
    /// The chance of "stronger" when the lead is `elo0`.
    pub alpha: f64,
    /// The chance of "not stronger" when the lead is `elo1`.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Stronger,
    NotStronger,
    Undecided,
}

impl Sprt {
    /// Wald's bounds on the log-likelihood ratio.
    pub fn bounds(&self) -> [f64; 2] {
        [libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha)]
    }

    pub fn verdict(&self, llr: f64) -> Verdict {
        match self.bounds() {
            [_, upper] if llr >= upper => Verdict::Stronger,
            [lower, _] if llr <= lower => Verdict::NotStronger,
            _ => Verdict::Undecided,
        }
    }
}

/// Stands for a count of zero, so that a claim can always lean on a result not yet seen.
const NEVER_SEEN: f64 = 0.001;

/// How much likelier the samples are if their true mean is `means[1]` than if it is `means[0]`, as a logarithm.
/// `counts` are of samples at even steps from 0 to 1, and the means lie strictly between those.
pub fn log_likelihood_ratio<const N: usize>(counts: [u64; N], means: [f64; 2]) -> f64 {
    ratio_on_steps(&counts, 1, means)
}

/// As [`log_likelihood_ratio`], where a claim can lean on only every `stride`th step that was not seen. So finer steps
/// add no made-up samples.
pub(crate) fn ratio_on_steps(counts: &[u64], stride: usize, means: [f64; 2]) -> f64 {
    let steps = counts.iter().enumerate().filter(|&(step, &count)| count > 0 || step % stride == 0);
    let last = (counts.len() - 1) as f64;
    let samples: Vec<_> = steps.map(|(step, &count)| (step as f64 / last, (count as f64).max(NEVER_SEEN))).collect();
    misfit(&samples, means[0]) - misfit(&samples, means[1])
}

/// The log-likelihood lost by insisting on this mean. The likeliest distribution that has it divides each observed
/// share by `1 + tilt * (value - mean)`; the tilt is found by Newton's method, kept inside a shrinking bracket.
fn misfit(samples: &[(f64, f64)], mean: f64) -> f64 {
    let (mut low, mut high, mut tilt) = (-1.0 / (1.0 - mean), 1.0 / mean, 0.0);
    for _ in 0..100 {
        let (mut excess, mut slope) = (0.0, 0.0);
        for (value, count) in samples {
            let tilted = (value - mean) / (1.0 + tilt * (value - mean));
            excess += count * tilted;
            slope += count * tilted * tilted;
        }
        // What a further step could add to the answer.
        if excess * excess / slope < 1e-10 {
            break;
        }
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
        let next = tilt + excess / slope;
        tilt = if low < next && next < high { next } else { (low + high) / 2.0 };
    }
    samples.iter().map(|(value, count)| count * libm::log1p(tilt * (value - mean))).sum()
}
