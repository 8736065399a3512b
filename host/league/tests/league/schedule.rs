//! The order of matches, their seeds, and the names of bots.

use bout_league::{Arrival, League, Slot, Summary, Tally, check_name, unique_name};

use crate::support::{league, result};

#[test]
fn numbers_and_slots_lead_to_each_other() {
    let schedule = league(&["d", "b", "a", "c"], 3).schedule();
    assert_eq!(schedule.pairings(), [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
    assert_eq!((schedule.matches(), schedule.slots().count()), (18, 18));
    for (slot, index) in schedule.slots().zip(0..) {
        assert_eq!((schedule.slot(index), schedule.index(slot)), (Some(slot), Some(index)));
    }
    assert_eq!(schedule.slot(18), None);
    assert_eq!(schedule.index(Slot { pairing: [0, 1], number: 3 }), None);
    assert_eq!(league(&["a", "b"], 0).schedule().slot(0), None);
}

#[test]
fn a_pair_is_one_seed_with_the_seats_swapped() {
    let league = league(&["b", "a"], 4);
    let [first, second, third] = [0, 1, 2].map(|number| league.lineup(Slot { pairing: [0, 1], number }));
    assert_eq!([first.bots, second.bots].map(|bots| bots.map(|bot| bot.name.as_str())), [["a", "b"], ["b", "a"]]);
    assert_eq!(first.seed, second.seed);
    assert_ne!(first.seed, third.seed);
}

#[test]
fn a_newcomer_changes_no_seed() {
    let before = league(&["b", "c"], 2).lineup(Slot { pairing: [0, 1], number: 0 }).seed;
    assert_eq!(league(&["b", "c", "a"], 6).lineup(Slot { pairing: [1, 2], number: 0 }).seed, before);
}

#[test]
fn a_replaced_version_keeps_its_results_and_meets_no_later_entry() {
    let plain = league(&["a1", "a2", "b", "c"], 2);
    let mut entries = plain.entries().to_vec();
    for (entry, (number, replaces)) in entries.iter_mut().zip([(1, None), (3, Some("a1")), (2, None), (4, None)]) {
        entry.arrival = Some(Arrival { number, replaces: replaces.map(Into::into) });
    }
    let ladder = League::new(plain.settings.clone(), entries);
    assert_eq!(ladder.schedule().pairings(), [[0, 2], [1, 2], [1, 3], [2, 3]]);
    assert!(ladder.conflict_with(&plain).unwrap().contains("a1's arrival"));

    let mut tally = Tally::default();
    ladder.schedule().slots().for_each(|slot| tally.add(slot, &result(slot, 2)));
    let summary = Summary::new(&ladder, &tally);
    let records: Vec<_> = summary.standings.iter().map(|bot| (bot.name.as_str(), bot.won, bot.lost)).collect();
    assert_eq!(records, [("a2", 4, 0), ("b", 2, 2), ("c", 0, 4)]);
    let replaced: Vec<_> = summary.replaced.iter().map(|old| (old.name.as_str(), old.by.as_str(), old.won)).collect();
    assert_eq!(replaced, [("a1", "a2", 2)]);
    assert_eq!(summary.pair("b", "a1").unwrap().lost, 2);
}

#[test]
fn names_are_short_lines_of_text_and_never_shared() {
    assert_eq!(check_name("=<b>거북이</b>"), Ok(()));
    for (name, cause) in [(" ", "empty"), ("a\u{1b}[2J", "control"), (&"x".repeat(101), "over 100")] {
        assert!(check_name(name).unwrap_err().contains(cause));
    }
    assert_eq!(unique_name("a", |name| ["a", "a-2"].contains(&name)), "a-3");
}
