//! A custom game's matches come back from a league's folder as they went in.

use bout_core::{
    Contestant, CustomRules, Fault, Fuel, Limits, MatchOutcome, MatchRecord, Program, ProgramKind, Recorder, Seating,
};
use bout_league::{Entry, Layout, League, Settings};
use bout_store::{MatchRow, Store, Writer};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};

const MAX_FUEL: Fuel = (1 << 56) - 1;
const MAX_SCORE: i64 = (1 << 53) - 1;

/// For each seat its call, if it was asked; and the violations.
type Step = (Vec<Option<(Result<String, Fault>, Fuel)>>, Vec<(usize, String)>);

/// The steps, and by seat the starts, the scores and the step of a forfeit.
type Played = (Vec<Step>, Vec<Vec<Fuel>>, Option<Vec<i64>>, Vec<Option<u32>>);

/// Texts repeat, share long beginnings, and differ within a character.
fn text() -> impl Strategy<Value = String> {
    let (beginning, ending) =
        (prop_oneof![4 => Just(0), 1 => 250..300usize], vec(prop_oneof![Just('é'), Just('è'), any::<char>()], 0..3));
    (beginning, ending).prop_map(|(length, ending)| "x".repeat(length) + &String::from_iter(ending))
}

fn played(seats: usize) -> impl Strategy<Value = Played> {
    let command = prop_oneof![6 => text().prop_map(Ok), 1 => (0..4usize).prop_map(|kind| Err(Fault::ALL[kind]))];
    let call = option::weighted(0.7, (command, prop_oneof![0..3u64, 0..=MAX_FUEL]));
    let steps =
        vec(((vec(call, seats), vec((0..seats, text()), 0..3)), prop_oneof![9 => Just(1), 1 => 60..130usize]), 0..12);
    let steps = steps.prop_map(|runs| runs.into_iter().flat_map(|(step, times)| vec![step; times]).collect());
    let score = prop_oneof![-1..2i64, Just(MAX_SCORE), Just(-MAX_SCORE)];
    (
        steps,
        vec(vec(0..=MAX_FUEL, 0..3), seats),
        option::of(vec(score, seats)),
        vec(option::weighted(0.2, 0..3u32), seats),
    )
}

fn record(rules: &CustomRules, seating: &Seating<'_>, (steps, starts, scores, forfeited_at): Played) -> MatchRecord {
    let mut recorder = Recorder::new(rules.seats);
    for (calls, violations) in &steps {
        let calls = calls.iter().enumerate().filter_map(|(seat, call)| {
            call.as_ref().map(|(command, fuel)| (seat, command.as_deref().map_err(|&fault| fault), *fuel))
        });
        recorder.step(calls, violations.iter().map(|(seat, why)| (*seat, why.as_str())));
    }
    recorder.finish(rules, seating, starts, MatchOutcome::new("it's over".into(), scores, &forfeited_at))
}

fn round_trip(seats: usize) {
    let programs = [Program::new(ProgramKind::Component, *b"bot"), Program::of_game(*b"game", None)];
    let ([bot, sha256], limits) = (programs.each_ref().map(Program::digest), Limits::default());
    let rules = CustomRules { game: "game".into(), sha256, seats, rules: ().into(), referee: None };
    let settings =
        Settings { game: "game".into(), rules: ().into(), seed: "0".into(), per_pair: 3, limits, meter: "any".into() };
    let bots = (0..=seats).map(|name| Contestant { name: name.to_string(), sha256: bot, limits });
    let entries = bots.map(|bot| Entry { bot, salt: String::new(), arrival: None }).collect();
    let layout = Layout { game_sha256: Some(sha256), seats, ..Layout::default() };
    let league = League::new(settings, entries).with_layout(layout);

    let matches = vec(played(seats), league.timetable().matches() as usize);
    let config = Config {
        cases: 64 / seats as u32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let checked = TestRunner::new(config).run(&matches, |matches| {
        let slots = league.timetable().slots().zip(matches);
        let records: Vec<_> =
            slots.map(|(slot, played)| (slot, record(&rules, &league.seating(&slot), played))).collect();
        let folder = tempfile::tempdir()?;
        let writer = Writer::open(folder.path(), &league, &programs, &[])?;
        writer
            .insert_rows(&Vec::from_iter(records.iter().rev().map(|(slot, it)| MatchRow::new(&league, *slot, it))))?;
        let sealed = writer.finish_checked()?.fingerprint(&league);

        let store = Store::open(folder.path())?;
        let read = store.rows().map(|row| row.and_then(|row| Ok((row.slot, row.record()?))));
        prop_assert_eq!(read.collect::<Result<Vec<_>, _>>()?, records);
        prop_assert_eq!(store.league(), &league);
        prop_assert!(store.seal()?.is_some() && store.checked_totals()?.fingerprint(&league) == sealed);
        prop_assert_eq!(store.game()?.unwrap().program()?.digest(), sha256);
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn matches_of_1_2_4_and_16_seats_come_back_unchanged() {
    [1, 2, 4, 16].into_iter().for_each(round_trip);
}
