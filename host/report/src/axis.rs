//! Axes: from a range of values to positions and round ticks.

use crate::figures::compact;

/// What one direction of a plot measures.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(crate) label: String,
    log: bool,
    unit: String,
    covers: Vec<f64>,
}

impl Axis {
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), log: false, unit: String::new(), covers: Vec::new() }
    }

    /// Equal steps are equal factors. A value of 0 or less is drawn at the low end.
    pub fn log(label: impl Into<String>) -> Self {
        Self { log: true, ..Self::linear(label) }
    }

    /// Written after each value, such as `%` or ` ms`.
    pub fn unit(self, unit: impl Into<String>) -> Self {
        Self { unit: unit.into(), ..self }
    }

    /// Makes the axis reach from `low` to `high` at least, whatever the data.
    pub fn covering(mut self, low: f64, high: f64) -> Self {
        self.covers.extend([low, high]);
        self
    }

    pub(crate) fn is_log(&self) -> bool {
        self.log
    }

    pub(crate) fn write(&self, value: f64) -> String {
        format!("{}{}", compact(value), self.unit)
    }

    /// The least scale with round ends that holds all of `values`.
    pub(crate) fn fit(&self, values: impl IntoIterator<Item = f64>) -> Scale {
        let values = values.into_iter().chain(self.covers.iter().copied());
        let (low, high) = values
            .map(|value| if self.log { libm::log10(value) } else { value })
            .filter(|value| value.is_finite())
            .fold(None, |range, value| range.or(Some((value, value))).map(|(a, b)| (value.min(a), value.max(b))))
            .unwrap_or((0.0, 1.0));
        let span = if high > low { high - low } else { high.abs().max(1.0) };
        let step = if self.log { ((high - low) / 6.0).ceil().max(1.0) } else { round_step(span / 5.0) };
        let first = (low / step).floor();
        let steps = ((high / step).ceil() - first).clamp(1.0, 12.0);
        Scale { log: self.log, low: first * step, step, steps: steps as u32 }
    }
}

/// The least of 1, 2, 2.5 and 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = libm::exp10(libm::log10(least).floor());
    [1.0, 2.0, 2.5, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// An axis fitted to its data. On a log scale `low` and `step` are exponents.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    log: bool,
    low: f64,
    step: f64,
    steps: u32,
}

impl Scale {
    /// Where `value` lies, from 0 to 100.
    pub fn place(&self, value: f64) -> f64 {
        let value = if self.log { libm::log10(value) } else { value };
        let place = (value - self.low) / (self.step * f64::from(self.steps)) * 100.0;
        if place.is_nan() { 0.0 } else { place.clamp(0.0, 100.0) }
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        (0..=self.steps)
            .map(move |index| self.low + self.step * f64::from(index))
            .map(move |tick| if self.log { libm::exp10(tick) } else { tick })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(axis: Axis, values: &[f64]) -> String {
        axis.fit(values.iter().copied()).ticks().map(compact).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_hold_the_data() {
        assert_eq!(ticks(Axis::linear(""), &[3.0, 97.0]), "0 20 40 60 80 100");
        assert_eq!(ticks(Axis::linear(""), &[-310.0, 420.0]), "−400 −200 0 200 400 600");
        assert_eq!(ticks(Axis::log(""), &[0.0, 2e4, 2e7]), "10k 100k 1M 10M 100M");
    }

    #[test]
    fn any_data_gives_finite_places() {
        for axis in [Axis::linear(""), Axis::log("")] {
            for values in [&[][..], &[0.0], &[5.0, 5.0], &[f64::NAN, f64::INFINITY], &[-1.0, 1e300]] {
                let scale = axis.fit(values.iter().copied());
                for value in values.iter().copied().chain(scale.ticks()) {
                    assert!((0.0..=100.0).contains(&scale.place(value)), "{value} on {scale:?}");
                }
            }
        }
    }
}
