//! Numbers as the pages write them: those of `bout_core::format`, with a typographic minus sign.

pub use bout_core::format::{percent, score_decimals};
use bout_core::short_amount;

/// A value on an axis. From 1,000 it is written as any amount is; below that it has three significant digits.
pub(crate) fn compact(number: f64) -> String {
    if !number.is_finite() {
        return "–".into();
    }
    let size = number.abs();
    let digits = if size >= 99.95 {
        short_amount(size.round() as u64)
    } else {
        let decimals = if size == 0.0 { 1.0 } else { (2.0 - libm::log10(size).floor()).min(9.0) } as usize;
        format!("{size:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    format!("{}{digits}", if number < 0.0 && digits != "0" { "−" } else { "" })
}

/// A rating in whole Elo with its sign: `+120`, `−35`, `0`.
pub fn elo(rating: f64) -> String {
    bout_core::format::elo(rating).replace('-', "−")
}

/// A mean score, with its thousands grouped: `−1,204.5`.
pub fn score(value: f64, decimals: usize) -> String {
    bout_core::format::score(value, decimals).replace('-', "−")
}

/// `part / whole`, and 0 where there is no whole.
pub(crate) fn share(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compact_keeps_three_digits() {
        let numbers = [0.0, 0.025, 950.0, 999.7, 23_499.0, 100_000.0, 999_999.9, 2e7, -1500.0, f64::NAN];
        assert_eq!(numbers.map(compact), ["0", "0.025", "950", "1k", "23.4k", "100k", "1M", "20M", "−1.5k", "–"]);
    }

    #[test]
    fn scores_are_grouped_and_have_no_negative_zero() {
        assert_eq!([-1204.46, -0.04, 999.96].map(|value| score(value, 1)), ["−1,204.5", "0.0", "1,000.0"]);
        assert_eq!([0.0, 0.03, 4.0, 250.0].map(|width| score_decimals([[1.0, 1.0 + width]])), [2, 3, 1, 0]);
    }

    #[test]
    fn percent_never_rounds_to_none_or_all() {
        assert_eq!([0.0, 1e-5, 0.36, 0.99999, 1.0].map(percent), ["0%", "<0.1%", "36.0%", ">99.9%", "100%"]);
    }

    #[test]
    fn elo_rounds_as_the_terminal_does_with_no_negative_zero() {
        assert_eq!([-0.3, 119.6, -35.0, 192.5].map(elo), ["0", "+120", "−35", "+192"]);
    }
}
