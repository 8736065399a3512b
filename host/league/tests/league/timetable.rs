//! Timetables of any seats: their order, finals, seeds, shards and limits, and what may continue them.

use std::collections::BTreeSet;

use bout_core::{Digest, Runtime, seed};
use bout_league::{Layout, League, MatchSlot, RankBy, Slot};
use proptest::prelude::*;

use crate::{
    fields::{field, layout, pairings, reseeded, seeded, subsets},
    support::league,
};

fn slots(league: &League) -> Vec<MatchSlot> {
    league.timetable().slots().collect()
}

fn slot(entries: &[usize], number: u32) -> MatchSlot {
    MatchSlot { pairing: entries.iter().copied().collect(), number }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn indexes_and_slots_lead_to_each_other_through_both_stages(
        seats in 1..6usize,
        per_pair in 0..8u32,
        each in prop::option::of(2..6u32),
        finalists in prop::sample::subsequence(Vec::from_iter(0..8usize), 0..=6).prop_shuffle(),
    ) {
        let first_stage = field(8, per_pair, layout(seats, each, Some(6)));
        let league = first_stage.with_finalists(finalists.clone());
        let (timetable, all) = (league.timetable(), slots(&league));
        prop_assert_eq!(timetable.matches(), all.len() as u64);
        for (slot, index) in all.iter().zip(0..) {
            prop_assert_eq!((timetable.slot(index), timetable.index(slot)), (Some(*slot), Some(index)));
            prop_assert!(timetable.holds(slot));
            prop_assert_eq!(first_stage.timetable().holds(slot), !league.is_final(slot));
        }
        prop_assert_eq!(timetable.slot(all.len() as u64), None);
        prop_assert!(all.starts_with(&slots(&first_stage)));

        let finals = &all[slots(&first_stage).len()..];
        prop_assert_eq!(finals.len(), subsets(finalists.len(), seats).len() * per_pair as usize);
        let seeds: BTreeSet<_> = slots(&first_stage).iter().map(|slot| league.seating(slot).seed).collect();
        for slot in finals {
            prop_assert!(slot.pairing.iter().all(|entry| finalists.contains(entry)));
            prop_assert!(!seeds.contains(&league.seating(slot).seed));
        }
        let numbers = |pairing| (0..30).filter(move |&number| timetable.holds(&MatchSlot { pairing, number }));
        let held: BTreeSet<_> = all.iter().flat_map(|slot| numbers(slot.pairing).map(|it| (slot.pairing, it))).collect();
        prop_assert_eq!(held.len(), all.len());
    }

    #[test]
    fn shards_are_dealt_whole_rounds_by_the_documented_rule(
        bots in 0..9usize,
        seats in 1..6usize,
        per_pair in 0..12u32,
        each in prop::option::of(2..6u32),
        count in 1..20usize,
    ) {
        let league = field(bots, per_pair, layout(seats, each, Some(5)));
        let mut line = slots(&league);
        line.sort_by_key(|slot| (slot.round(), slot.pairing.iter().sum::<usize>() % bots));
        let mut expected = vec![Vec::new(); count];
        for (before, slot) in line.iter().enumerate() {
            expected[(before - slot.rotation()) * count / line.len()].push(*slot);
        }
        let league = league.with_finalists((0..bots.min(5)).collect());
        for (mut expected, number) in expected.into_iter().zip(1..) {
            let shard = league.with_shard(format!("{number}/{count}").parse().ok());
            expected.sort();
            prop_assert_eq!(&slots(&shard), &expected);
            prop_assert_eq!(shard.timetable().matches(), expected.len() as u64);
            prop_assert!(expected.len().abs_diff(line.len() / count) <= seats);
            for slot in &line {
                prop_assert_eq!(shard.timetable().holds(slot), expected.contains(slot));
                prop_assert_eq!(shard.timetable().index(slot), league.timetable().index(slot));
            }
        }
    }
}

#[test]
fn a_round_robin_has_every_pairing_in_order() {
    for (bots, seats) in [0, 1, 3, 7, 16, 17].into_iter().flat_map(|bots| [1, 2, 3, 15, 16].map(|it| (bots, it))) {
        assert_eq!(pairings(&field(bots, 1, layout(seats, None, None))), subsets(bots, seats));
    }
}

#[test]
fn a_round_is_one_seed_in_every_rotation() {
    let league = field(4, 5, layout(3, None, None));
    let seatings = [0, 1, 2, 3, 4].map(|number| league.seating(&slot(&[3, 0, 2], number)));
    let seated = seatings.each_ref().map(|it| it.bots.iter().map(|bot| &bot.name[3..]).collect::<String>());
    assert_eq!(seated, ["023", "230", "302", "023", "230"]);
    let seed = |round| seed::of_round("1", &[("0000", ""), ("0002", ""), ("0003", "")], round);
    assert_eq!(seatings.map(|seating| seating.seed), [0, 0, 0, 1, 1].map(seed));
}

#[test]
fn with_one_seat_only_a_salt_gives_a_bot_other_seeds_and_not_in_the_finals() {
    let plain = field(3, 2, layout(1, None, Some(3)));
    let mut entries = plain.entries().to_vec();
    entries[2].salt = "again".into();
    let league = League::new(plain.settings.clone(), entries).with_layout(*plain.layout());
    let seeds = |number| [0, 1, 2].map(|bot| league.seating(&slot(&[bot], number)).seed);
    let [first, second, in_finals] = [0, 1, 2].map(seeds);
    assert!(first[0] == first[1] && first[0] != first[2] && first[0] != second[0]);
    assert_eq!(in_finals, [in_finals[0]; 3]);
}

#[test]
fn a_seating_has_the_meter_of_its_runtimes() {
    let runtime = Runtime::SHIPPED.first();
    let league = field(4, 3, layout(3, None, None)).with_runtimes(|entry, _| runtime.filter(|_| entry == 0));
    let league = reseeded(&league, 2);
    assert_eq!(league.seating(&slot(&[0, 1, 2], 1)).meter, format!("any+++{}", runtime.unwrap().digest));
    assert_eq!(league.seating(&slot(&[1, 2, 3], 1)).meter, "any");
    let duel = Slot { pairing: [0, 1], number: 1 };
    let league = league.with_layout(Layout::default());
    assert_eq!(league.seating(&duel.into()).lineup().unwrap().meter, format!("any++{}", runtime.unwrap().digest));
}

#[test]
fn a_timetable_is_shared_with_clones_and_follows_changed_settings() {
    let league = field(9, 2, layout(2, Some(3), None));
    let mut changed = league.with_limits(|_, limits| limits);
    assert!(std::ptr::eq(league.timetable(), changed.timetable()));
    changed.settings.per_pair = 4;
    assert_eq!((league.timetable().matches(), changed.timetable().matches()), (28, 56));
    changed.settings.seed = "2".into();
    assert_eq!(pairings(&changed), pairings(&reseeded(&league, 2)));
}

#[test]
fn a_schedule_that_is_too_large_or_makes_no_sense_is_refused_and_has_no_matches() {
    let with_finalists =
        |finals, finalists: &[usize]| field(4, 1, layout(2, None, finals)).with_finalists(finalists.into());
    for (league, advice) in [
        (field(41, 1, layout(4, None, None)), "--pairings 20"),
        (field(3000, 1, layout(16, None, None)), "over 100000 pairings"),
        (field(41, 1, layout(4, Some(u32::MAX), None)), "over 100000 pairings"),
        (field(3000, 1, layout(16, Some(u32::MAX), None)), "at most 1000"),
        (field(4, 1, layout(2, Some(1), None)), "connect"),
        (field(4, 1, layout(2, Some(0), None)), "--pairings 0"),
        (field(4, 1, layout(0, None, None)), "from 1 to 16"),
        (field(20, 1, layout(17, None, None)), "from 1 to 16"),
        (field(4, 1, layout(1, None, Some(1))), "at least 2"),
        (field(4, 1, layout(4, None, Some(3))), "at least 4"),
        (field(50, 1, layout(4, Some(5), Some(41))), "at most 40"),
        (field(0, 1, layout(4, Some(5), Some(41))), "at most 40"),
        (field(4, u32::MAX / 2 + 1, layout(2, None, Some(2))), "--per-pair"),
        (with_finalists(None, &[0, 1]), "0 places"),
        (with_finalists(Some(2), &[0, 1, 2]), "2 places"),
        (with_finalists(Some(2), &[1, 1]), "once"),
        (with_finalists(Some(2), &[1, 4]), "of the league"),
    ] {
        let problem = league.check().unwrap_err();
        assert!(problem.contains(advice), "{problem}");
        assert_eq!((league.timetable().matches(), league.timetable().slot(0)), (0, None));
    }
    for (bots, seats, finals) in [(40, 4, Some(u32::MAX)), (3000, 2, Some(3000)), (3, 4, None)] {
        assert_eq!(field(bots, 1, layout(seats, None, finals)).check(), Ok(()));
    }
}

#[test]
fn another_layout_is_a_conflict() {
    let stored = layout(4, Some(5), None);
    for (layout, words) in [
        (Layout { game_sha256: Some(Digest([2; 32])), ..stored }, "another version of the game"),
        (Layout::default(), "not the built-in one"),
        (Layout { referee_runtime: Some(Digest([2; 32])), ..stored }, "referee is on another runtime"),
        (Layout { seats: 1, ..stored }, "it has 4 seats, where this league has 1 seat"),
        (Layout { rank_by: RankBy::Score, ..stored }, "a ranking by wins"),
        (Layout { pairings: None, ..stored }, "it has --pairings 5, where this league has no --pairings"),
        (Layout { finals: Some(4), ..stored }, "it has no --finals, where this league has --finals 4"),
    ] {
        let conflict = field(9, 1, layout).conflict_with(&field(9, 1, stored)).unwrap();
        assert!(conflict.contains(words), "{conflict}");
    }
}

#[test]
fn more_bots_are_a_conflict_where_they_would_change_the_schedule() {
    let [sparse, with_finals] = [layout(2, Some(2), None), layout(2, None, Some(2))];
    assert!(field(6, 1, sparse).conflict_with(&field(5, 1, sparse)).unwrap().contains("with --pairings"));
    assert_eq!(field(6, 1, sparse).conflict_with(&league(&[], 1).with_layout(sparse)), None);

    let unfinished = field(5, 1, with_finals);
    let finished = unfinished.with_finalists(vec![3, 1]);
    assert_eq!(field(6, 1, with_finals).conflict_with(&unfinished), None);
    assert!(field(6, 1, with_finals).conflict_with(&finished).unwrap().contains("already chosen"));
    assert_eq!(unfinished.difference_from(&finished), None);
    assert_eq!(unfinished.with_finalists(vec![1, 3]).difference_from(&finished), None);
    assert!(unfinished.with_finalists(vec![1, 2]).conflict_with(&finished).unwrap().contains("finalists"));
}
