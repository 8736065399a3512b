//! How often the intervals of ratings and of mean scores hold the truth, at tables and in sparse schedules.

use bout_league::LeagueSummary;

use crate::{
    fields::{field, layout, reseeded},
    support::Luck,
    tables::{ALL_SHARED, MEAN_NOISE, Shared, leads, true_ratings},
};

const INTERVALS: usize = 3000;

/// The shares of the ratings' intervals and of the mean scores' that hold the truth.
fn coverage(seats: usize, bots: usize, pairings: Option<u32>, per_pair: u32, shared: Shared) -> [f64; 2] {
    let (league, mut luck) = (field(bots, per_pair, layout(seats, pairings, None)), Luck::new("tables"));
    let (leagues, mut held) = (INTERVALS.div_ceil(bots), [0; 2]);
    for seed in 0..leagues {
        let (league, strengths) = (reseeded(&league, seed as u32), luck.strengths(bots, 150.0));
        let ratings = true_ratings(&strengths);
        let scores: Vec<_> = leads(&strengths).collect();
        for bot in LeagueSummary::new(&league, &luck.first_stage(&league, &strengths, shared)).standings {
            let entry = league.position(&bot.name).unwrap();
            let score = if seats == 1 { strengths[entry] + MEAN_NOISE } else { scores[entry] };
            let intervals = [(bot.interval, ratings[entry]), (bot.score_interval.unwrap(), score)];
            for (held, ([low, high], truth)) in held.iter_mut().zip(intervals) {
                *held += usize::from((low..=high).contains(&truth));
            }
        }
    }
    held.map(|held| held as f64 / (leagues * bots) as f64)
}

fn check(seats: usize, leagues: &[(usize, Option<u32>, u32)]) {
    let mut misses = Vec::new();
    for &(bots, pairings, per_pair) in leagues {
        for shared in ALL_SHARED {
            let shares = coverage(seats, bots, pairings, per_pair, shared);
            let [ratings, scores] = shares.map(|share| share * 100.0);
            let line = format!(
                "{seats} seats, {bots} bots, pairings {pairings:?}, {per_pair} matches, {shared:?}: \
                 ratings {ratings:.1}%, scores {scores:.1}%"
            );
            println!("{line}");
            misses.extend(shares.iter().any(|share| !(0.93..=0.97).contains(share)).then_some(line));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn at_two_seats_intervals_hold_the_truth_93_to_97_times_in_100() {
    check(2, &[(6, None, 40), (100, Some(10), 20), (1000, Some(20), 10)]);
}

#[test]
fn at_four_seats_intervals_hold_the_truth_93_to_97_times_in_100() {
    check(4, &[(4, None, 200), (8, None, 8), (100, Some(20), 4), (1000, Some(20), 12)]);
}

#[test]
fn at_one_seat_the_intervals_of_scores_hold_the_truth_93_to_97_times_in_100() {
    let [_, share] = coverage(1, 10, None, 50, Shared::Nothing);
    println!("1 seat, 50 matches: scores {:.1}%", share * 100.0);
    assert!((0.93..=0.97).contains(&share), "{share}");
}
