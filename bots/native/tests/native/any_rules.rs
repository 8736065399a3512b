//! Under any legal rules, and restarted at any moment, no house bot panics or earns a violation of its own.

use bout_core::{Game, Player, Seat};
use bout_games::baseball;
use bout_sdk::Rng;

use crate::support::{Flaky, arena_bot, baseball_bot, odd_rules, play};

fn check<G: Game>(names: &[&str], bot: fn(&str) -> Box<dyn Player<G>>, matches: u64, rules: fn(&mut Rng) -> G::Rules) {
    let mut rng = Rng::new(0);
    let mut restarts = 0;
    for seed in 0..matches {
        let rules = rules(&mut rng);
        let pair = [(); 2].map(|()| *rng.pick(names).unwrap());
        let [mut first, mut second] =
            pair.map(|name| Flaky { player: bot(name), period: 40, rng: Rng::new(rng.next_u64()) });
        let record = play(rules.clone(), seed, [&mut first, &mut second]);
        // The closing call of baseball counts no violation.
        let counted = record.steps.len() - usize::from(G::NAME == "baseball");
        let faults =
            Seat::BOTH.map(|seat| record.calls(seat).take(counted).filter(|call| call.fault().is_some()).count());
        assert_eq!(record.violations.map(|count| count as usize), faults, "{pair:?}, seed {seed}, {rules:?}");
        restarts += record.starts[0].len() - 1;
    }
    assert!(restarts as u64 > matches / 2);
}

#[test]
fn arena_bots() {
    check(&["cadence", "planner", "random", "rusher", "sniper", "trapper", "turtle"], arena_bot, 3000, odd_rules);
}

#[test]
fn baseball_bots() {
    let names = ["champion", "filter-high", "filter-low", "level1", "level2", "level3", "random"];
    check(&names, baseball_bot, 150, |rng| {
        let [rounds, turn_limit] = [(); 2].map(|()| *rng.pick(&[1, 2, 5, 12, 31, 31, 255]).unwrap());
        baseball::Rules { digits: 3 + rng.below(2) as u8, rounds, turn_limit }
    });
}
