//! `--pairings K` in a league that is no ladder.

use std::collections::BTreeSet;

use bout_league::League;
use proptest::prelude::*;

use crate::fields::{field, layout, pairings, reach, reseeded, seeded, subsets};

fn sparse(bots: usize, seats: usize, each: u32, seed: u32) -> League {
    reseeded(&field(bots, 1, layout(seats, Some(each), None)), seed)
}

fn assert_even_distinct_and_connected(bots: usize, seats: usize, each: usize, seed: u32) {
    let (pairings, case) = (pairings(&sparse(bots, seats, each as u32, seed)), [bots, seats, each, seed as usize]);
    assert_eq!(pairings.len(), (bots * each).div_ceil(seats), "{case:?}");
    assert!(pairings.is_sorted_by(|a, b| a < b), "{case:?}");
    assert!(pairings.iter().all(|pairing| pairing.len() == seats && pairing.is_sorted_by(|a, b| a < b)), "{case:?}");
    let mut counts = vec![0; bots];
    pairings.iter().flatten().for_each(|&bot| counts[bot] += 1);
    assert!(counts.iter().all(|&count| count == each || count == each + 1), "{case:?}");
    assert!(reach(bots, &pairings).is_some(), "{case:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_bot_has_its_pairings_in_a_connected_field(
        seats in prop_oneof![Just(2usize), 2..=16usize],
        more in 8..60usize,
        each in prop_oneof![Just(2usize), 2..9usize],
        seed: u32,
    ) {
        assert_even_distinct_and_connected(seats + more, seats, each, seed);
    }
}

#[test]
fn a_small_field_takes_any_number_up_to_every_pairing() {
    for (bots, seats) in (1..=9).flat_map(|bots| (1..=bots).map(move |seats| (bots, seats))) {
        let most = subsets(bots - 1, seats - 1).len();
        (2..most).for_each(|each| assert_even_distinct_and_connected(bots, seats, each, each as u32));
        for each in [most as u32, most as u32 + 1, u32::MAX] {
            assert_eq!(pairings(&sparse(bots, seats, each, 0)), subsets(bots, seats));
        }
    }
    let too_few = sparse(3, 4, 1, 0);
    assert_eq!((too_few.check(), too_few.timetable().matches()), (Ok(()), 0));
}

#[test]
fn the_field_is_well_mixed() {
    // Neighbours in a ring would be 166 pairings apart at the furthest.
    assert!(reach(1000, &pairings(&sparse(1000, 2, 6, 0))).unwrap() <= 7);

    let mut meetings = [[0; 12]; 12];
    (0..1100).flat_map(|seed| pairings(&sparse(12, 2, 3, seed))).for_each(|it| meetings[it[0]][it[1]] += 1);
    // Each expects 300, with a standard deviation of 15.
    assert!(subsets(12, 2).iter().all(|it| (245..=355).contains(&meetings[it[0]][it[1]])), "{meetings:?}");
}

#[test]
fn pairings_follow_from_the_seed_and_the_names_alone() {
    let league = sparse(30, 3, 4, 1);
    let mut entries = league.entries().to_vec();
    entries.reverse();
    entries[0].salt = "other".into();
    entries[1].bot.sha256.0[0] = 1;
    let mut alike = League::new(league.settings.clone(), entries).with_layout(layout(3, Some(4), Some(5)));
    alike.settings.per_pair = 9;
    assert_eq!(pairings(&alike), pairings(&league));
    assert_eq!((0..20).map(|seed| pairings(&sparse(30, 3, 4, seed))).collect::<BTreeSet<_>>().len(), 20);
}

#[test]
fn the_draw_is_the_one_that_stored_leagues_rely_on() {
    assert_eq!(
        pairings(&sparse(7, 3, 3, 1)),
        [[0, 1, 3], [0, 3, 5], [0, 5, 6], [1, 2, 4], [1, 4, 6], [2, 3, 4], [2, 5, 6]]
    );
    // This draw falls into three groups, which are then connected.
    assert_eq!(
        pairings(&sparse(10, 2, 2, 73)),
        [[0, 7], [0, 9], [1, 4], [1, 6], [2, 5], [2, 8], [3, 5], [3, 7], [4, 9], [6, 8]]
    );
}
