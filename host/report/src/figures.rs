//! Figures that are not whole numbers, as the pages write them. `bout_core::text` has the rest.

/// Three significant digits and the suffix that the command line takes: `950`, `23.4k`, `20M`.
pub(crate) fn compact(number: f64) -> String {
    if !number.is_finite() {
        return "–".into();
    }
    let (mut size, mut suffix) = (number.abs(), "");
    for larger in ["k", "M", "G", "T"] {
        if size >= 999.5 {
            (size, suffix) = (size / 1000.0, larger);
        }
    }
    let decimals = if size == 0.0 { 0.0 } else { (2.0 - libm::log10(size).floor()).clamp(0.0, 9.0) } as usize;
    let digits = format!("{size:.decimals$}");
    let digits = if decimals > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits };
    format!("{}{digits}{suffix}", if number < 0.0 && digits != "0" { "−" } else { "" })
}

/// A share from 0 to 1 as `36.0%`. Only none is `0%` and only all is `100%`.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        value if !value.is_finite() => "–".into(),
        value if value <= 0.0 => "0%".into(),
        value if value < 0.05 => "<0.1%".into(),
        100.0 => "100%".into(),
        99.95..100.0 => ">99.9%".into(),
        value => format!("{value:.1}%"),
    }
}

/// A rating in whole Elo with its sign: `+120`, `−35`, `0`.
pub fn elo(rating: f64) -> String {
    match rating.round_ties_even() as i64 {
        0 => "0".into(),
        whole @ 1.. => format!("+{whole}"),
        whole => format!("−{}", whole.unsigned_abs()),
    }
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
        let numbers = [0.0, 0.025, 950.0, 999.7, 23_449.0, 100_000.0, 999_999.0, 2e7, -1500.0, f64::NAN];
        assert_eq!(numbers.map(compact), ["0", "0.025", "950", "1k", "23.4k", "100k", "1M", "20M", "−1.5k", "–"]);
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
