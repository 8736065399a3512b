//! Ratings: the published strengths, the hard cases, and how often the intervals hold the truth.

use bout_league::{Rating, ratings};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::{ALL_LEGS, Legs, Luck, Pairings, expected_score, pairing, record, round_robin};

fn width(rating: Rating) -> f64 {
    rating.interval[1] - rating.interval[0]
}

fn duel(won: usize, drawn: usize, lost: usize) -> Vec<Rating> {
    ratings(2, &round_robin(2, |_, _| record(won, drawn, lost)))
}

fn is_sound(&Rating { elo, interval: [low, high] }: &Rating) -> bool {
    low.is_finite() && high.is_finite() && low < elo && elo < high
}

#[test]
fn three_points_in_four_are_191_elo_with_a_draw_as_half_a_win() {
    for rated in [duel(3000, 0, 1000), duel(2000, 2000, 0)] {
        assert_eq!([rated[0].elo, rated[1].elo], [95.4, -95.4]);
    }
}

#[test]
fn extreme_records_stay_finite_and_uncertain() {
    assert_eq!(ratings(0, &Pairings::new()), []);
    let unknown = Rating { elo: 0.0, interval: [-963.0, 963.0] };
    assert_eq!(ratings(1, &Pairings::new()), [unknown]);
    assert_eq!(duel(0, 0, 0), [unknown; 2]);

    let (one_match, all_wins, all_draws) = (duel(1, 0, 0)[0], duel(200, 0, 0)[0], duel(0, 200, 0)[0]);
    assert!([one_match, all_wins, all_draws].iter().all(is_sound));
    assert!(one_match.elo > 0.0 && one_match.interval[0] < 0.0, "one match proves nothing: {one_match:?}");
    assert!(all_wins.interval[0] > 200.0 && width(all_wins) > 300.0, "{all_wins:?}");
    assert!(all_draws.elo.to_bits() == 0 && width(all_draws) < 10.0, "{all_draws:?}");
    assert!(duel(0, 200_000, 0).iter().all(is_sound));
}

#[test]
fn the_same_totals_are_less_certain_when_the_legs_agree() {
    let rate = |legs: [usize; 8]| ratings(2, &round_robin(2, |_, _| pairing(legs.repeat(50))))[0];
    let (alike, independent) = (rate([2, 2, 2, 2, 0, 0, 0, 0]), rate([2, 2, 2, 0, 0, 2, 0, 0]));
    assert!((width(alike) / width(independent) - 2f64.sqrt()).abs() < 0.02, "{alike:?} {independent:?}");
}

#[test]
fn a_bot_that_loses_everything_leaves_the_others_intervals_narrow() {
    let rate = |bots| {
        ratings(bots, &round_robin(bots, |_, high| if high == 4 { record(200, 0, 0) } else { record(100, 0, 100) }))
    };
    let (without, with) = (rate(4)[0], rate(5)[0]);
    assert!(width(with) < 1.1 * width(without), "{with:?} {without:?}");
}

#[test]
fn two_hundred_bots_in_a_strict_order_are_rated_in_that_order() {
    let rated = ratings(200, &round_robin(200, |_, _| record(2, 0, 0)));
    assert!(rated.iter().all(is_sound) && rated.is_sorted_by(|a, b| a.elo > b.elo));
}

/// The share of intervals that hold the rating which endless play would give.
fn coverage(bots: usize, pairs: usize, legs: Legs, score: impl Fn(usize, usize) -> f64) -> f64 {
    let endless = round_robin(bots, |low, high| {
        let mut results = record(0, 0, 0);
        results.won = (score(low, high) * 1e8) as u64;
        results.lost = 100_000_000 - results.won;
        results
    });
    let truth = ratings(bots, &endless);
    let mut luck = Luck::new("coverage");
    let (leagues, mut held) = (3000 / bots, 0);
    for _ in 0..leagues {
        let rated = ratings(bots, &round_robin(bots, |low, high| luck.pairing(score(low, high), legs, pairs)));
        let holds =
            |(rating, truth): &(&Rating, &Rating)| (rating.interval[0]..=rating.interval[1]).contains(&truth.elo);
        held += rated.iter().zip(&truth).filter(holds).count();
    }
    held as f64 / (leagues * bots) as f64
}

#[test]
fn intervals_hold_the_truth_93_to_97_times_in_100() {
    let mut misses = Vec::new();
    for (bots, pairs, has_cycle) in [(2, 100, false), (5, 100, false), (5, 100, true), (5, 10, false), (30, 1, false)] {
        let score = |low: usize, high: usize| match (has_cycle, low, high) {
            (true, 0, 2) => 0.1,
            _ => expected_score(400.0 * (high - low) as f64 / bots as f64),
        };
        for legs in ALL_LEGS {
            let share = coverage(bots, pairs, legs, score);
            println!("{bots} bots, {pairs} pairs, cycle {has_cycle}, {legs:?}: {:.1}%", share * 100.0);
            misses.extend((!(0.93..=0.97).contains(&share)).then_some((bots, pairs, legs, share)));
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Many pairings are empty or one-sided, so the bots often fall into groups that never met.
    #[test]
    fn any_results_give_sound_ratings_whatever_the_bots_order(
        counts in prop::collection::vec(prop::array::uniform3(prop_oneof![4 => Just(0usize), 1 => 0..40usize]), 36),
    ) {
        let results = |low: usize, high: usize, [win, loss]: [usize; 2]| {
            let [won, drawn, lost] = counts[low * 6 + high];
            pairing([vec![win; won], vec![1; drawn], vec![loss; lost]].concat())
        };
        let rated = ratings(6, &round_robin(6, |low, high| results(low, high, [2, 0])));
        let mut reversed = ratings(6, &round_robin(6, |low, high| results(5 - high, 5 - low, [0, 2])));
        reversed.reverse();
        prop_assert!(rated.iter().all(is_sound), "{rated:?}");
        prop_assert_eq!(rated, reversed);
    }
}
