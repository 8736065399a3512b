//! Cycles: found where they are real, and only there.

use bout_league::{Cycles, MOST_CYCLES, cycles};

use crate::support::{ALL_LEGS, Luck, pairing, record, round_robin};

/// The cycles where each first bot wins 60 to 0 against the second, and all other pairings are level.
fn among(bots: usize, beats: impl Fn(usize, usize) -> bool) -> Cycles {
    let results = |low, high| match (beats(low, high), beats(high, low)) {
        (true, _) => record(60, 0, 0),
        (_, true) => record(0, 0, 60),
        _ => record(2, 0, 2),
    };
    cycles(bots, &round_robin(bots, results))
}

fn listed(bots: usize, wins: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let found = among(bots, |winner, loser| wins.contains(&[winner, loser]));
    assert!(!found.cut);
    found.listed
}

#[test]
fn a_cycle_begins_at_its_lowest_bot_and_follows_the_wins() {
    assert_eq!(listed(3, &[[0, 1], [1, 2], [2, 0]]), [[0, 1, 2]]);
    assert_eq!(listed(4, &[[3, 2], [2, 1], [1, 3], [0, 1]]), [[1, 3, 2]]);
    assert!(listed(3, &[[0, 1], [1, 2], [0, 2]]).is_empty());
    assert!(listed(0, &[]).is_empty());
}

#[test]
fn a_longer_cycle_is_listed_only_for_a_bot_on_no_shorter_one() {
    let ring = [[0, 1], [1, 2], [2, 3], [3, 0]];
    assert_eq!(listed(4, &ring), [[0, 1, 2, 3]]);
    assert_eq!(listed(4, &[&ring[..], &[[2, 0]]].concat()), [vec![0, 1, 2], vec![0, 1, 2, 3]]);
    assert_eq!(listed(4, &[&ring[..], &[[2, 0], [1, 3]]].concat()), [[0, 1, 2], [0, 1, 3]]);
}

#[test]
fn one_doubtful_edge_is_no_cycle() {
    let closes = |last: bout_league::PairTally| {
        let results = |low, high| if [low, high] == [0, 2] { last.clone() } else { record(100, 0, 0) };
        !cycles(3, &round_robin(3, results)).listed.is_empty()
    };
    assert!(!closes(record(0, 0, 4)));
    // 84 to 116 both times: 42 pairs to 58 is luck, but 0 pairs to 16 with 84 shared is not.
    assert!(!closes(record(84, 0, 116)));
    assert!(closes(pairing([[2, 0].repeat(84), vec![0; 32]].concat())));
}

#[test]
fn equal_bots_show_no_cycles() {
    let mut luck = Luck::new("equal bots");
    for legs in ALL_LEGS {
        assert_eq!(cycles(100, &round_robin(100, |_, _| luck.pairing(0.5, legs, 30))), Cycles::default());
    }
}

#[test]
fn a_flood_of_cycles_is_cut_and_says_so() {
    let found = among(201, |winner, loser| (loser + 201 - winner) % 201 <= 100);
    assert!(found.cut && found.listed.len() == MOST_CYCLES && found.listed.is_sorted());
    assert_eq!(found.listed[0], [0, 1, 101]);
}
