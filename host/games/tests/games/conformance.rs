//! What every game must do, whatever its players answer.

use std::fmt::Debug;

use bout_core::{Fault, GameKind, Narrate, Replay, Reply};
use bout_games::{
    GAMES,
    arena::{self, Arena},
    baseball::{self, Baseball},
};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::players::{Scripted, played, seeded};

trait Conforming:
    Narrate<Setup: Clone + PartialEq + Debug, Observation: Clone + PartialEq + Debug, Command: Debug>
{
    fn any_rules() -> impl Strategy<Value = Self::Rules>;
    fn short_rules() -> Self::Rules;
    fn any_command() -> impl Strategy<Value = Self::Command>;
    fn most_steps(rules: &Self::Rules) -> usize;
}

impl Conforming for Arena {
    fn any_rules() -> impl Strategy<Value = arena::Rules> {
        let figures = (
            prop_oneof![3..8u8, 8..=64u8],
            1..60u16,
            [1..=255u8, 1..=255, 0..=255, 0..=255, 1..=255],
            [0..=255u8, 0..=255, 0..=255, 0..=255],
        );
        let extreme =
            figures.prop_map(|(size, tick_limit, [hp, damage, energy_max, energy_regen, dash_distance], costs)| {
                let [r#move, dash, strike, guard] = costs.map(|cost| cost.min(energy_max));
                let cost = arena::Costs { r#move, dash, strike, guard };
                arena::Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost }
            });
        prop_oneof![extreme, Just(arena::Rules { size: 3, ..arena::Rules::V1 })]
    }

    fn short_rules() -> arena::Rules {
        arena::Rules { size: 4, tick_limit: 6, ..arena::Rules::STANDARD }
    }

    fn any_command() -> impl Strategy<Value = arena::Command> {
        select(&arena::Command::ALL[..])
    }

    fn most_steps(rules: &arena::Rules) -> usize {
        rules.tick_limit.into()
    }
}

impl Conforming for Baseball {
    fn any_rules() -> impl Strategy<Value = baseball::Rules> {
        (3..=4u8, 1..8u8, 1..8u8).prop_map(|(digits, rounds, turn_limit)| baseball::Rules {
            digits,
            rounds,
            turn_limit,
        })
    }

    fn short_rules() -> baseball::Rules {
        baseball::Rules { digits: 3, rounds: 2, turn_limit: 2 }
    }

    fn any_command() -> impl Strategy<Value = u16> {
        prop_oneof![4 => select(&[123, 321, 987][..]), 2 => 0..10_000u16, 1 => any::<u16>()]
    }

    fn most_steps(rules: &baseball::Rules) -> usize {
        usize::from(rules.rounds) * (1 + usize::from(rules.turn_limit)) + 1
    }
}

type Replies<G> = [Vec<Reply<<G as bout_core::Game>::Command>>; 2];

fn any_replies<G: Conforming>() -> impl Strategy<Value = Replies<G>> {
    let reply = || {
        let parts = (G::any_command(), 0..1000u64, 0..80usize);
        parts.prop_map(|(command, fuel, fault)| Fault::ALL.get(fault).map_or(Ok((command, fuel)), |&fault| Err(fault)))
    };
    [vec(reply(), 1..30), vec(reply(), 1..30)]
}

fn seat<G: Conforming>(replies: &Replies<G>) -> [Scripted<'_, G>; 2] {
    replies.each_ref().map(|replies| Scripted::cycling(replies))
}

fn ends_repeats_and_is_told<G: Conforming>() {
    proptest!(seeded(200), |(rules in G::any_rules(), seed: u8, replies in any_replies::<G>())| {
        let replay = played(rules.clone(), seed, &mut seat::<G>(&replies));
        prop_assert!(replay.record.steps.len() <= G::most_steps(&rules));
        prop_assert_eq!(&played(rules.clone(), seed, &mut seat::<G>(&replies)).record, &replay.record);
        prop_assert_ne!(played(rules, seed ^ 1, &mut seat::<G>(&replies)).record.hash, replay.record.hash);
        prop_assert!(replay.referee.account(replay.lineup(), &replay.record, true).len() >= replay.record.steps.len());
    });
}

/// Fuel and the kind of a fault depend on the language, so `hash` must not.
fn only_the_meter_hash_covers_cost<G: Conforming>() {
    proptest!(seeded(50), |(rules in G::any_rules(), replies in any_replies::<G>())| {
        let other_fault = |fault: Fault| Fault::ALL[usize::from(fault.code()) % 4];
        let dearer = |reply: &Reply<G::Command>| reply.map(|(command, fuel)| (command, fuel + 1)).map_err(other_fault);
        let changed = replies.each_ref().map(|replies| replies.iter().map(dearer).collect());
        let [a, b] = [&replies, &changed].map(|replies| played(rules.clone(), 0, &mut seat::<G>(replies)).record);
        prop_assert_eq!(a.hash, b.hash);
        prop_assert_ne!(a.meter_hash, b.meter_hash);
    });
}

/// Both choose at once: what one bot answers in a step never shows in what the other is told for that step.
fn nothing_is_seen_early<G: Conforming>() {
    proptest!(seeded(50), |(rules in G::any_rules(), replies in any_replies::<G>(), other in G::any_command(), at in 0..5usize)| {
        for changed in [0, 1] {
            let (mut before, mut after) = (seat::<G>(&replies), seat::<G>(&replies));
            let own = &replies[changed];
            after[changed] = Scripted::new(move |call, _| if call == at { Ok((other, 0)) } else { own[call % own.len()] });
            played(rules.clone(), 0, &mut before);
            played(rules.clone(), 0, &mut after);
            let seen = [&before, &after].map(|players| players[1 - changed].observations.iter().take(at + 1).collect::<Vec<_>>());
            prop_assert_eq!(&seen[0], &seen[1]);
        }
    });
}

fn any_change_to_a_replay_shows<G: Conforming>() {
    proptest!(seeded(6), |(replies in any_replies::<G>())| {
        let json = played(G::short_rules(), 0, &mut seat::<G>(&replies)).json();
        for (pointer, changed) in single_changes(&json, String::new()) {
            let mut forged = json.clone();
            *forged.pointer_mut(&pointer).unwrap() = changed;
            let passes = Replay::from_json(&forged, GAMES).is_ok_and(|replay| replay.check(&forged).is_ok());
            prop_assert!(!passes, "{pointer} = {}", forged.pointer(&pointer).unwrap());
        }
    });
}

/// Every value with each of a few others in its place.
fn single_changes(value: &Value, pointer: String) -> Vec<(String, Value)> {
    let mut others = vec![Value::Null, json!(0), json!(u64::MAX), json!("guard"), json!("crash"), json!("045")];
    let mut changes = Vec::new();
    match value {
        Value::Number(number) => others.push(json!(number.as_u64().unwrap() + 1)),
        Value::String(text) => {
            others.push(json!(format!("{}{}", if text.starts_with('0') { 1 } else { 0 }, &text[1..])))
        }
        Value::Array(items) if !items.is_empty() => {
            others.extend([json!(items[1..]), json!([&items[..], &items[items.len() - 1..]].concat())]);
            changes.extend(
                items.iter().enumerate().flat_map(|(index, item)| single_changes(item, format!("{pointer}/{index}"))),
            );
        }
        Value::Object(fields) => {
            others.push(Value::Object(fields.clone().into_iter().chain([("more".into(), json!(1))]).collect()));
            changes.extend(fields.iter().flat_map(|(key, field)| single_changes(field, format!("{pointer}/{key}"))));
        }
        _ => {}
    }
    changes.extend(others.into_iter().filter(|other| other != value).map(|other| (pointer.clone(), other)));
    changes
}

fn every_figure_is_set_by_name_and_held_to_its_range<G: Conforming>() {
    let game = GameKind::find(GAMES, G::NAME).unwrap();
    let standard = game.default_rules().finish().unwrap();
    fn leaves(value: &Value) -> usize {
        value.as_object().map_or(1, |fields| fields.values().map(leaves).sum())
    }
    assert_eq!(leaves(standard.rules()), game.figures.len(), "the hash would miss a figure");
    for figure in game.figures {
        let (least, most) = (*figure.range.start() as i64, *figure.range.end() as i64);
        for wrong in [(least - 1).to_string(), (most + 1).to_string(), "1.5".into(), "many".into(), String::new()] {
            assert!(game.default_rules().set(figure.key, &wrong).unwrap_err().to_string().contains(figure.key));
        }
        let mut draft = game.default_rules();
        draft.set(&figure.key.to_uppercase().replace('_', "-"), &most.to_string()).unwrap();
        match draft.finish() {
            Ok(referee) => assert!(referee.figures().contains(&(figure.key, most as u64))),
            Err(error) => assert!(error.to_string().contains(figure.key)),
        }
    }
    game.preset_names().into_iter().for_each(|name| assert!(game.preset(name).unwrap().finish().is_ok()));
}

macro_rules! for_every_game {
    ($($check:ident),*) => {$(
        mod $check {
            #[test]
            fn arena() {
                super::$check::<super::Arena>();
            }

            #[test]
            fn baseball() {
                super::$check::<super::Baseball>();
            }
        }
    )*};
}

for_every_game!(
    ends_repeats_and_is_told,
    only_the_meter_hash_covers_cost,
    nothing_is_seen_early,
    any_change_to_a_replay_shows,
    every_figure_is_set_by_name_and_held_to_its_range
);
