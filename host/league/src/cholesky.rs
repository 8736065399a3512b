//! Solves symmetric positive definite systems. Libraries choose their kernels by processor, which changes the last
//! digits; here every sum has one order.

/// The factor `L` of `L·Lᵀ`, by rows.
pub(crate) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// `rows` is the matrix's lower triangle: row `i` has `i + 1` entries.
    pub fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for i in 0..rows.len() {
            let (above, rest) = rows.split_at_mut(i);
            let row = &mut rest[0];
            for (j, other) in above.iter().enumerate() {
                row[j] = (row[j] - dot(&row[..j], &other[..j])) / other[j];
            }
            row[i] = libm::sqrt((row[i] - dot(&row[..i], &row[..i])).max(f64::EPSILON));
        }
        Self(rows)
    }

    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (i, row) in self.0.iter().enumerate() {
            values[i] = (values[i] - dot(&row[..i], &values[..i])) / row[i];
        }
        for (i, row) in self.0.iter().enumerate().rev() {
            let solved = values[i] / row[i];
            values[i] = solved;
            for (value, entry) in values[..i].iter_mut().zip(row) {
                *value -= entry * solved;
            }
        }
        values
    }
}

/// Four running sums, so that the compiler may use vectors without reordering anything.
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a_fours.iter().zip(b_fours) {
        sums = [sums[0] + a[0] * b[0], sums[1] + a[1] * b[1], sums[2] + a[2] * b[2], sums[3] + a[3] * b[3]];
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}
