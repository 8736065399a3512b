//! The order of matches, their seeds, and the names of bots.

use bout_league::{Slot, check_name, unique_name};

use crate::support::league;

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
fn names_are_short_lines_of_text_and_never_shared() {
    assert_eq!(check_name("=<b>거북이</b>"), Ok(()));
    for (name, cause) in [(" ", "empty"), ("a\u{1b}[2J", "control"), (&"x".repeat(101), "over 100")] {
        assert!(check_name(name).unwrap_err().contains(cause));
    }
    assert_eq!(unique_name("a", |name| ["a", "a-2"].contains(&name)), "a-3");
}
