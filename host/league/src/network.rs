//! A sparse symmetric matrix over the bots, and how to solve it in time that grows with its links.

use bout_core::seed::Draws;

use crate::cholesky::dot;

/// Only a long chain of bots needs more than a few dozen. Newton's method makes up for a solution that stopped early.
const MAX_ITERATIONS: usize = 2000;

/// The quadratic form `Σ own[i]·x[i]² + Σ weight·(x[low] − x[high])²`.
pub(crate) struct Network {
    pub own: Vec<f64>,
    /// Low, high and weight.
    pub links: Vec<(usize, usize, f64)>,
}

impl Network {
    pub fn diagonal(&self) -> Vec<f64> {
        let mut diagonal = self.own.clone();
        for &(low, high, weight) in &self.links {
            diagonal[low] += weight;
            diagonal[high] += weight;
        }
        diagonal
    }

    pub fn lower_triangle(&self) -> Vec<Vec<f64>> {
        let mut rows: Vec<_> = (1..=self.own.len()).map(|length| vec![0.0; length]).collect();
        for (bot, value) in self.diagonal().into_iter().enumerate() {
            rows[bot][bot] = value;
        }
        for &(low, high, weight) in &self.links {
            rows[high][low] -= weight;
        }
        rows
    }

    pub fn times(&self, values: &[f64]) -> Vec<f64> {
        let mut product: Vec<_> = self.own.iter().zip(values).map(|(own, value)| own * value).collect();
        for &(low, high, weight) in &self.links {
            let flow = weight * (values[low] - values[high]);
            product[low] += flow;
            product[high] -= flow;
        }
        product
    }

    /// Two random vectors whose outer product has this matrix as its mean. They are equal unless a weight is negative.
    pub fn draw(&self, draws: &mut Draws) -> [Vec<f64>; 2] {
        let bits = std::iter::repeat_with(|| draws.next_u64()).flat_map(|word| (0..64).map(move |bit| word >> bit & 1));
        let mut signs = bits.map(|bit| 2.0 * bit as f64 - 1.0);
        let mut left: Vec<_> = self.own.iter().zip(&mut signs).map(|(&own, sign)| sign * libm::sqrt(own)).collect();
        let mut right = left.clone();
        for (&(low, high, weight), sign) in self.links.iter().zip(signs) {
            let flow = sign * libm::sqrt(weight.abs());
            for (values, flow) in [(&mut left, flow), (&mut right, flow * weight.signum())] {
                values[low] += flow;
                values[high] -= flow;
            }
        }
        [left, right]
    }

    /// Conjugate gradients, scaled by the diagonal, until this share of the residual is left. The matrix must be
    /// positive definite.
    pub fn solve(&self, mut residual: Vec<f64>, tolerance: f64) -> Vec<f64> {
        let diagonal = self.diagonal();
        let scaled = |residual: &[f64]| -> Vec<f64> {
            residual.iter().zip(&diagonal).map(|(value, scale)| value / scale.max(f64::EPSILON)).collect()
        };
        let (mut solution, mut direction) = (vec![0.0; residual.len()], scaled(&residual));
        let mut size = dot(&residual, &direction);
        let small_enough = size * tolerance * tolerance;
        for _ in 0..MAX_ITERATIONS {
            let change = self.times(&direction);
            let curvature = dot(&direction, &change);
            if size <= small_enough || curvature <= 0.0 {
                break;
            }
            add_scaled(&mut solution, size / curvature, &direction);
            add_scaled(&mut residual, -size / curvature, &change);
            let mut next = scaled(&residual);
            let next_size = dot(&residual, &next);
            add_scaled(&mut next, next_size / size, &direction);
            (direction, size) = (next, next_size);
        }
        solution
    }
}

fn add_scaled(values: &mut [f64], scale: f64, more: &[f64]) {
    values.iter_mut().zip(more).for_each(|(value, more)| *value += scale * more);
}
