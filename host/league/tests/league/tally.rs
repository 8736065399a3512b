//! Results added up, and the summary made of them.

use bout_league::{MatchResult, PairTally, Slot, Summary, Tally};

use crate::support::{league, pairing, result};

#[test]
fn legs_join_into_pairs() {
    let tally = pairing([2, 2, 2, 0, 1, 0, 1, 1, 2]);
    assert_eq!([tally.won, tally.drawn, tally.lost], [4, 3, 2]);
    assert_eq!((tally.pairs, tally.lone_legs), ([0, 1, 2, 0, 1], [0, 0, 1]));
}

#[test]
fn legs_of_different_pairs_stay_apart() {
    let mut tally = PairTally::default();
    for number in [1, 2, 5, 6, 7] {
        let slot = Slot { pairing: [0, 1], number };
        tally.add(slot, &result(slot, 2));
    }
    assert_eq!((tally.pairs, tally.lone_legs), ([0, 0, 0, 0, 1], [0, 0, 3]));
}

#[test]
fn violations_follow_the_bot_across_seats() {
    let mut tally = PairTally::default();
    for (number, violations) in [(0, [1, 10]), (1, [20, 2])] {
        let slot = Slot { pairing: [0, 1], number };
        tally.add(slot, &MatchResult { violations, ..result(slot, 1) });
    }
    assert_eq!(tally.violations, [3, 30]);
}

#[test]
fn the_hash_depends_on_the_order_of_the_matches() {
    let hash = |results: [usize; 2]| {
        let mut tally = Tally::default();
        for (half_points, number) in results.into_iter().zip(0..) {
            let slot = Slot { pairing: [0, 1], number };
            tally.add(slot, &result(slot, half_points));
        }
        tally.hash()
    };
    assert_ne!(hash([0, 2]), hash([2, 0]));
}

#[test]
fn a_summary_ranks_the_bots_and_names_the_cycle() {
    let league = league(&["rock", "paper", "scissors", "well"], 20);
    let mut tally = Tally::default();
    for slot in league.schedule().slots() {
        let half_points = match slot.pairing {
            [0, 1] | [1, 2] => 2,
            [2, 3] => 1,
            _ => 0,
        };
        tally.add(slot, &result(slot, half_points));
    }
    let summary = Summary::new(&league, &tally);
    let table: Vec<_> = summary.standings.iter().map(|row| (row.name.as_str(), row.won, row.drawn, row.lost)).collect();
    assert_eq!(table, [("well", 40, 20, 0), ("scissors", 20, 20, 20), ("paper", 20, 0, 40), ("rock", 20, 0, 40)]);
    assert!(summary.standings[0].rating > summary.standings[1].rating);
    assert_eq!(summary.cycles, [["paper", "rock", "scissors"]]);
    assert_eq!(summary.pair("rock", "paper").map(|pair| pair.lost), Some(20));
    assert_eq!((summary.matches, summary.steps, summary.wins_by_seat), (120, 1200, [50, 50]));
    assert_eq!(summary.endings["ko"], [100, 20]);
}
