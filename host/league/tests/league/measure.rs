//! A sweep's measures, and thresholds on them.

use bout_league::{Bound, Measure, Summary, Tally, Threshold};

use crate::support::{league, result};

/// Of 1,000 matches the first bot wins 123, all from seat 0, and the rest are drawn.
fn summary() -> Summary {
    let (league, mut tally) = (league(&["a", "b"], 1000), Tally::default());
    for slot in league.schedule().slots() {
        tally.add(slot, &result(slot, if !slot.is_second_leg() && slot.pair() < 123 { 2 } else { 1 }));
    }
    Summary::new(&league, &tally)
}

fn threshold(typed: &str, bound: Bound) -> Result<Threshold, String> {
    Threshold::parse(typed, bound, &Measure::all(&["ko"]))
}

#[test]
fn each_measure_counts_what_it_names() {
    let values: Vec<_> = Measure::all(&["ko", "tick-limit"]).iter().map(|measure| measure.of(&summary())).collect();
    assert_eq!(values, [0.123, 0.877, 0.0, 0.0, 10.0, 0.123, 1.0, 0.0]);
}

#[test]
fn the_limit_itself_passes() {
    let met = |typed| [Bound::Min, Bound::Max].map(|bound| threshold(typed, bound).unwrap().is_met(&summary()));
    assert_eq!(met("decisive=12.3%"), [true, true]);
    assert_eq!(met(" Seat-Advantage = 0.124"), [false, true]);
    assert_eq!(met("unbeaten=0"), [true, false]);
}

#[test]
fn a_doubtful_threshold_is_refused() {
    for (typed, cause) in [
        ("decisive=60", "60% or 0.6"),
        ("decisive=nan", "60% or 0.6"),
        ("cycles=5%", "plain number"),
        ("length=-1", "plain number"),
        ("cycle=1", "did you mean cycles?"),
        ("cycles", "MEASURE=N"),
    ] {
        assert!(threshold(typed, Bound::Max).unwrap_err().contains(cause), "{typed}");
    }
}
