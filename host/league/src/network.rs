//! A sparse symmetric matrix over the bots, and how to solve it in time that grows with its links.

use crate::cholesky::dot;

/// The share of the residual that is left when a solution counts as exact.
const TOLERANCE: f64 = 1e-12;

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

    /// Conjugate gradients, scaled by the diagonal. The matrix must be positive definite.
    pub fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let diagonal = self.diagonal();
        let scaled = |residual: &[f64]| -> Vec<f64> {
            residual.iter().zip(&diagonal).map(|(value, scale)| value / scale.max(f64::EPSILON)).collect()
        };
        let (mut solution, mut direction) = (vec![0.0; residual.len()], scaled(&residual));
        let mut size = dot(&residual, &direction);
        let small_enough = size * TOLERANCE * TOLERANCE;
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

pub(crate) fn add_scaled(values: &mut [f64], scale: f64, more: &[f64]) {
    values.iter_mut().zip(more).for_each(|(value, more)| *value += scale * more);
}
