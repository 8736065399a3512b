//! Ratings, shares and fuel as people read them. The terminal and the pages both use these, so they round alike.

use crate::{Fuel, short_amount, text::grouped};

/// A rating in whole Elo.
pub fn whole_elo(rating: f64) -> i64 {
    rating.round_ties_even() as i64
}

/// A rating in whole Elo with its sign: `+120`, `-35`, `0`.
pub fn elo(rating: f64) -> String {
    match whole_elo(rating) {
        0 => "0".into(),
        whole => format!("{whole:+}"),
    }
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

/// A share from 0 to 1 in whole percent, for narrow cells. Only none is 0 and only all is 100.
pub fn whole_percent(share: f64) -> f64 {
    let value = share * 100.0;
    if value > 0.0 && value < 100.0 { value.round_ties_even().clamp(1.0, 99.0) } else { value }
}

/// A mean score, with its thousands grouped: `-1,204.5`.
pub fn score(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let is_negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
    format!("{}{}{fraction}", if is_negative { "-" } else { "" }, whole.parse().map_or(whole.into(), grouped))
}

/// The decimals that show a typical one of these intervals' widths to two digits.
pub fn score_decimals(intervals: impl IntoIterator<Item = [f64; 2]>) -> usize {
    let mut widths: Vec<_> = intervals.into_iter().map(|[low, high]| high - low).filter(|&width| width > 0.0).collect();
    widths.sort_by(f64::total_cmp);
    widths
        .get(widths.len() / 2)
        .map_or(2, |&width| [10.0, 1.0, 0.1, 0.01, 1e-3, 1e-4].iter().filter(|&&step| width < step).count())
}

/// A value of [`Usage`](crate::Usage). 0 means that every call or start faulted, and is shown as a dash.
pub fn used_fuel(fuel: Fuel) -> String {
    if fuel == 0 { "–".into() } else { short_amount(fuel) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_rounds_halves_to_even_and_has_no_signed_zero() {
        assert_eq!([-0.3, 0.5, 119.6, -35.0, 192.5, 193.5].map(elo), ["0", "0", "+120", "-35", "+192", "+194"]);
    }

    #[test]
    fn whole_percent_never_rounds_to_none_or_all() {
        assert_eq!([0.0, 0.001, 0.36, 0.999, 1.0].map(whole_percent), [0.0, 1.0, 36.0, 99.0, 100.0]);
    }
}
