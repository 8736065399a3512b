//! The pairings that a ladder's entries bring.

use std::collections::{BTreeMap, BTreeSet};

use bout_league::{Arrival, Layout, League, Removed, team_and_version, versioned};
use proptest::prelude::*;

use crate::{
    fields::{layout, pairings, reach, reseeded, seeded, subsets},
    support::league,
};

type Named = BTreeSet<Vec<String>>;

/// The names of the entries that these teams make in turn.
fn entered(teams: &[usize]) -> Vec<String> {
    let version = |at: usize| teams[..=at].iter().filter(|&&team| team == teams[at]).count() as u32;
    (0..teams.len()).map(|at| versioned(&teams[at].to_string(), version(at))).collect()
}

fn ladder(teams: &[usize], layout: Layout) -> League {
    let names = entered(teams);
    let plain = league(&names.iter().map(String::as_str).collect::<Vec<_>>(), 1);
    let mut entries = plain.entries().to_vec();
    for (name, number) in names.iter().zip(1..) {
        entries[plain.position(name).unwrap()].arrival = Some(Arrival::of(number, name));
    }
    League::new(plain.settings.clone(), entries).with_layout(layout)
}

fn names(league: &League, pairing: &[usize]) -> Vec<String> {
    pairing.iter().map(|&entry| league.entries()[entry].bot.name.clone()).collect()
}

fn named(league: &League) -> Named {
    pairings(league).iter().map(|pairing| names(league, pairing)).collect()
}

fn added_by(league: &League, name: &str) -> Named {
    league.pairings_added_by(league.position(name).unwrap()).iter().map(|pairing| names(league, pairing)).collect()
}

fn team(name: &str) -> &str {
    team_and_version(name).unwrap().0
}

fn without(league: &League, name: &str) -> League {
    let entry = &league.entries()[league.position(name).unwrap()];
    let (number, sha256) = (entry.arrival.as_ref().unwrap().number, entry.bot.sha256);
    league.clone().with_removed(vec![Removed { entry: number, name: name.into(), sha256, reason: String::new() }])
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn an_entry_adds_its_pairings_among_the_current_and_changes_no_other(
        teams in prop::collection::vec(0..9usize, 1..20),
        seats in 1..5usize,
        each in prop::option::weighted(0.7, 1..8u32),
    ) {
        let layout = layout(seats, each, None);
        let (mut before, mut current) = (ladder(&[], layout), BTreeMap::new());
        let (names, whole) = (entered(&teams), ladder(&teams, layout));
        for (count, name) in (1..).zip(&names) {
            let after = ladder(&teams[..count], layout);
            let added = added_by(&after, name);
            current.insert(team(name), name);

            let possible = subsets(current.len() - 1, seats - 1).len();
            prop_assert_eq!(added.len(), possible.min(each.unwrap_or(u32::MAX) as usize));
            prop_assert!(added.iter().all(|pairing| pairing.contains(name)));
            prop_assert!(added.iter().flatten().all(|member| current[team(member)] == member));
            prop_assert_eq!(named(&after), &named(&before) | &added);
            prop_assert_eq!(after.timetable().matches(), before.timetable().matches() + added.len() as u64);
            prop_assert_eq!(added_by(&whole, name), added);
            prop_assert_eq!(after.conflict_with(&before), None);
            before = after;
        }
    }

    #[test]
    fn a_removal_drops_only_its_own_pairings(
        teams in prop::collection::vec(0..12usize, 1..30),
        seats in 1..5usize,
        each in prop::option::weighted(0.7, 1..8u32),
        removed: prop::sample::Index,
    ) {
        let league = ladder(&teams, layout(seats, each, None));
        let name = removed.get(&entered(&teams)).clone();
        let mut expected = named(&league);
        expected.retain(|pairing| !pairing.contains(&name));
        prop_assert_eq!(named(&without(&league, &name)), expected);
    }

    #[test]
    fn early_entries_get_their_pairings_from_later_ones(
        teams in prop::collection::vec(0..12usize, 2..30),
        each in 1..8usize,
    ) {
        let league = ladder(&teams, layout(2, Some(each as u32), None));
        let (pairings, others) = (pairings(&league), BTreeSet::from_iter(&teams).len() - 1);
        for (entry, _) in league.replacements().iter().enumerate().filter(|(_, by)| by.is_none()) {
            prop_assert!(pairings.iter().filter(|pairing| pairing.contains(&entry)).count() >= each.min(others));
        }
    }
}

#[test]
fn entering_again_draws_the_same_teams() {
    // In between, a foe enters again too.
    let teams: Vec<usize> = (0..40).chain([7]).chain(0..7).chain([7]).collect();
    for seats in [2, 4] {
        let league = ladder(&teams, layout(seats, Some(5), None));
        let foes = |name| -> BTreeSet<Vec<_>> {
            added_by(&league, name).iter().map(|it| it.iter().map(|name| team(name).to_owned()).collect()).collect()
        };
        assert_eq!((foes("7@2").len(), foes("7@2")), (5, foes("7@3")));
    }
}

#[test]
fn any_current_entry_is_as_likely_a_foe_as_any_other() {
    let league = ladder(&Vec::from_iter(0..10), layout(2, Some(3), None));
    let mut meetings = [0; 9];
    (0..900).flat_map(|seed| reseeded(&league, seed).pairings_added_by(9)).for_each(|it| meetings[it[0]] += 1);
    // Each expects 300, with a standard deviation of 14.
    assert!(meetings.iter().all(|count| (250..=350).contains(count)), "{meetings:?}");
    assert!(reach(300, &pairings(&ladder(&Vec::from_iter(0..300), layout(2, Some(4), None)))).unwrap() <= 4);
}

#[test]
fn a_ladder_is_refused_once_its_pairings_pass_the_limit() {
    let of = |teams: usize, each| ladder(&Vec::from_iter(0..teams), layout(4, each, None));
    assert_eq!((of(40, None).check(), of(41, Some(20)).check()), (Ok(()), Ok(())));
    assert!(of(41, None).check().unwrap_err().contains("--pairings"));
    assert_eq!(of(41, None).pairings_added_by(0), []);
}

#[test]
fn a_removal_moves_the_finalists_and_may_replace_one() {
    let closed = ladder(&[0, 1, 2, 3], layout(2, Some(2), Some(2))).with_finalists(vec![3, 1]);
    assert_eq!(without(&closed, "0@1").finalists(), Some(&[2, 0][..]));
    let changed = without(&closed, "1@1");
    assert_eq!(changed.finalists(), Some(&[2][..]));
    assert_eq!(changed.with_finalists(vec![2, 0]).conflict_with(&closed), None);
    assert!(ladder(&[0, 1, 2, 3, 4], *closed.layout()).conflict_with(&closed).unwrap().contains("already chosen"));
}

#[test]
fn a_bot_that_does_not_arrive_by_the_ladder_can_not_join_its_draw() {
    let stored = ladder(&[0, 1, 2, 3], layout(2, Some(2), None));
    let entries = [stored.entries(), league(&["guest"], 1).entries()].concat();
    let joined = League::new(stored.settings.clone(), entries).with_layout(*stored.layout());
    assert!(joined.conflict_with(&stored).unwrap().contains("with --pairings"));
}

#[test]
fn the_draw_is_the_one_that_stored_seasons_rely_on() {
    let league = ladder(&[0, 1, 2, 3, 4, 1, 5], layout(3, Some(4), None));
    let added: Vec<_> = added_by(&league, "5@1").iter().map(|pairing| pairing.join(" ")).collect();
    assert_eq!(added, ["0@1 2@1 5@1", "0@1 4@1 5@1", "1@2 4@1 5@1", "2@1 4@1 5@1"]);
}
