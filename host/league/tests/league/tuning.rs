//! Needs, percentiles and which matches a budget changes, against the match loop itself.

use std::time::Duration;

use bout_core::{Fault, Fuel, Game, HostFailure, Limit, Limits, Player, Record, Refereed, Reply, Seat, play};
use bout_games::arena::{Arena, Command, Observation, Rules, Setup};
use bout_league::{
    League, Slot,
    tuning::{
        BankRule, Budget, Distribution, Measured, Measurement, Scale, Seen, needs, rung_above, rung_at_least,
        rung_below,
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::league;

const SLOT: Slot = Slot { pairing: [0, 1], number: 0 };
const START: Fuel = 50;

/// Waits, and burns the given fuel in each tick.
struct Burner<'a>(&'a [Fuel]);

impl Player<Arena> for Burner<'_> {
    fn start(&mut self, _: &Setup, _: u64, _: Fuel) -> Result<Reply<()>, HostFailure> {
        Ok(Ok(((), START)))
    }

    fn observe(&mut self, seen: &Observation, _: Fuel) -> Result<Reply<Command>, HostFailure> {
        Ok(Ok((Command::Wait, self.0[seen.tick as usize])))
    }
}

/// The first bot burns `calls`, and its foe nothing.
fn played(league: &League, calls: &[Fuel]) -> Record {
    let referee = Refereed::<Arena>::new(Rules { tick_limit: calls.len() as _, ..Arena::presets()[0].1 }).unwrap();
    play(&referee, league.lineup(SLOT), [&mut Burner(calls), &mut Burner(&vec![0; calls.len()])]).unwrap()
}

fn runs_out(calls: &[Fuel], fuel: Fuel, bank: Fuel) -> bool {
    let league = league(&["a", "b"], 1).with_limits(|_, limits| Limits { fuel, bank, ..limits });
    played(&league, calls).calls(Seat::First).any(|call| call.fault() == Some(Fault::OutOfFuel))
}

fn measured(scale: &Scale, record: &Record, seen: Seen) -> Measurement {
    let mut measurement = Measurement::new(&scale.league);
    measurement.add(Measured::new(scale, SLOT, record, [seen, Seen::default()], Duration::ZERO));
    measurement
}

/// Mostly cheap, with spikes as a collector makes them.
fn calls() -> impl Strategy<Value = Vec<Fuel>> {
    prop::collection::vec(prop_oneof![6 => 0..100u64, 2 => 0..2000u64, 1 => Just(0)], 1..60)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_bot_never_runs_out_at_its_needs_and_does_just_below(
        calls in calls(),
        bank in prop_oneof![Just(0u64), 0..100u64, 0..20_000u64, Just(1_000_000_000_000_000)],
        size in prop_oneof![Just(1u64), 1..100_000_000_000u64],
    ) {
        let calls: Vec<Fuel> = calls.iter().map(|fuel| fuel * size).collect();
        let bank = bank.saturating_mul(size).min(1_000_000_000_000_000);
        let needs = needs(&calls, bank);
        prop_assert!(!runs_out(&calls, needs, bank));
        prop_assert!(needs == 0 || runs_out(&calls, needs - 1, bank));
    }

    #[test]
    fn a_match_is_played_again_exactly_if_the_budget_changes_it(
        calls in calls(),
        bank in prop_oneof![(0..3000u64).prop_map(BankRule::Fixed), (0..6u64).prop_map(BankRule::Times)],
        own in prop::sample::subsequence(vec![Limit::Fuel, Limit::Bank], 0..=2),
        held in (0..2500u64, 0..20_000u64),
        fuel in prop_oneof![0..300u64, 0..2500u64],
        start_fuel in prop_oneof![1 => Just(START - 1), 9 => START..START + 2],
    ) {
        let league = league(&["a", "b"], 1).with_limits(|_, limits| Limits { fuel: held.0, bank: held.1, ..limits });
        let scale = Scale { league, own_limits: vec![own, Vec::new()], bank };
        let varied = scale.league_at(|_| Budget { start_fuel, ..scale.budget(fuel) });
        let (before, after) = (played(&scale.league, &calls), played(&varied, &calls));
        let may_change = measured(&scale, &before, Seen::default()).may_change(&scale, &varied, 0, SLOT);

        let changes = (&before.steps, &before.starts) != (&after.steps, &after.starts);
        let faulted = before.violations[0] > 0;
        prop_assert_eq!(may_change, changes || faulted);
    }

    #[test]
    fn percentiles_are_those_of_the_sorted_calls(
        batches in prop::collection::vec(prop::collection::vec(prop_oneof![0..50u64, any::<u64>()], 0..40), 1..8),
    ) {
        let (mut distribution, mut all) = (Distribution::default(), Vec::new());
        for batch in &batches {
            distribution.add(batch);
            all.extend(batch);
            all.sort_unstable();
            for percent in [1, 50, 99, 100] {
                let rank = (all.len() * usize::from(percent)).div_ceil(100);
                prop_assert_eq!(distribution.percentile(percent), all[..rank].last().copied().unwrap_or(0));
            }
        }
    }
}

#[test]
fn a_bot_that_faults_or_reads_its_limits_has_no_needs() {
    let scale = Scale { league: league(&["a", "b"], 1), own_limits: vec![Vec::new(); 2], bank: BankRule::Times(5) };
    let needs = |calls: &[Fuel], read_limits| {
        let measurement = measured(&scale, &played(&scale.league, calls), Seen { read_limits, peak_memory: 0 });
        let ample = scale.league_at(|_| scale.budget(1 << 40));
        let appetite = &measurement.appetites[0];
        (appetite.needs(), appetite.needs_with_no_bank(), measurement.may_change(&scale, &ample, 0, SLOT))
    };
    assert_eq!(needs(&[7, 9], false), (Some(0), Some(9), false));
    assert_eq!(needs(&[7, 9], true), (None, None, true));
    assert_eq!(needs(&[7, 1 << 30], false), (None, None, true));
}

#[test]
fn a_million_calls_take_little_memory() {
    let (mut alike, mut unlike) = (Distribution::default(), Distribution::default());
    for batch in 0..5000u64 {
        let calls: Vec<Fuel> = (0..200).map(|call| (batch * 200 + call) * 7919 % 1_000_000 * 20).collect();
        unlike.add(&calls);
        alike.add(&calls.iter().map(|fuel| fuel % 1000).collect::<Vec<_>>());
    }
    assert!(alike.bytes() < 100_000 && unlike.bytes() < 4_000_000, "{} and {}", alike.bytes(), unlike.bytes());
    assert_eq!([50, 99].map(|percent| unlike.percentile(percent)), [499_999 * 20, 989_999 * 20]);
}

#[test]
fn rungs_are_round_and_end() {
    assert_eq!([0, 2, 3, 501, u64::MAX].map(rung_at_least), [1, 2, 5, 1000, 1_000_000_000_000_000]);
    assert_eq!((rung_above(20), rung_below(20), rung_below(1)), (50, Some(10), None));
}
