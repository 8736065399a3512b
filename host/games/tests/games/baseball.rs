//! Baseball's own rules.

use std::collections::BTreeMap;

use bout_core::{Fault, Replay, Reply};
use bout_games::baseball::{Ask, Baseball, Observation, RoundResult, Rules, Scored, Verdict, is_code, score};
use serde_json::json;

use crate::players::{Scripted, played};

fn codes(digits: u8) -> Vec<u16> {
    (0..=u16::MAX).filter(|&number| is_code(number, digits)).collect()
}

#[test]
fn the_first_guess_splits_the_codes_as_published() {
    assert_eq!([codes(3).len(), codes(4).len()], [720, 5040]);
    let mut split = BTreeMap::new();
    for scored in codes(3).into_iter().map(|secret| score(12, secret, 3)) {
        *split.entry((scored.strikes, scored.balls)).or_insert(0) += 1;
    }
    assert_eq!(split.into_values().collect::<Vec<_>>(), [210, 252, 63, 2, 126, 42, 3, 21, 1]);
}

#[test]
fn guessing_the_lowest_fit_takes_the_published_number_of_guesses() {
    let all = codes(3);
    let guesses = all.iter().map(|&secret| {
        let (mut left, mut guesses) = (all.clone(), 1);
        while let guess = left[0]
            && guess != secret
        {
            left.retain(|&code| score(guess, code, 3) == score(guess, secret, 3));
            guesses += 1;
        }
        guesses
    });
    assert_eq!(guesses.fold((0, 0), |(sum, most), guesses| (sum + guesses, most.max(guesses))), (3792, 9));
}

const CRASH: u16 = 60_000;

/// Each bot gives these answers in turn, and then 0.
fn play(rounds: u8, answers: [&[u16]; 2]) -> (Replay, [Scripted<'_, Baseball>; 2]) {
    let reply = |answer| -> Reply<u16> { if answer == CRASH { Err(Fault::Crash) } else { Ok((answer, 1)) } };
    let mut players = answers.map(|own| Scripted::new(move |call, _| reply(own.get(call).copied().unwrap_or(0))));
    (played(Rules { digits: 3, rounds, turn_limit: 2 }, 0, &mut players), players)
}

#[test]
fn a_round_is_decided_by_the_rules() {
    let cases: [(_, [&[u16]; 2], _, _, _); 8] = [
        ("the first to find wins", [&[12, 345, 987], &[987, 345, 345]], json!(0), 2, [0, 0]),
        ("both find it: the larger secret", [&[12, 987], &[987, 12]], json!(1), 1, [0, 0]),
        ("neither finds it: the larger secret", [&[102, 345, 345], &[98, 345, 345]], json!(0), 2, [0, 0]),
        ("equal secrets draw", [&[123, 123], &[123, 123]], json!(null), 1, [0, 0]),
        ("a void guess spends the turn", [&[12, 111, 987], &[987, CRASH, 1234]], json!(0), 2, [1, 2]),
        ("a void secret loses", [&[988], &[12]], json!(1), 0, [1, 0]),
        ("a fault on a secret loses", [&[12], &[CRASH]], json!(0), 0, [0, 1]),
        ("two void secrets draw", [&[CRASH], &[1]], json!(null), 0, [1, 1]),
    ];
    for (case, answers, winner, turns, violations) in cases {
        let (replay, _) = play(1, answers);
        let json = replay.json();
        assert_eq!(json["rounds"][0]["winner"], winner, "{case}");
        assert_eq!(json["rounds"][0]["turns"].as_array().unwrap().len(), turns, "{case}");
        assert_eq!(json["outcome"], json!({ "winner": winner, "reason": "rounds" }), "{case}");
        assert_eq!(replay.record.violations, violations, "{case}");
    }
}

#[test]
fn a_bot_sees_both_scores_and_the_foes_secret_only_once_the_round_is_over() {
    let (_, [first, _]) = play(1, [&[12, 789, 987], &[987, 111, 21]]);
    let scored = |guess, strikes, balls| Some(Scored { guess, strikes, balls });
    let opening = Observation { ask: Ask::Secret, round: 0, turn: 0, mine: None, theirs: None, ended: None };
    let ended = Some(RoundResult { verdict: Verdict::Won, foe_secret: Some(987) });
    let expected = [
        opening,
        Observation { ask: Ask::Guess, ..opening },
        Observation { ask: Ask::Guess, turn: 1, mine: scored(789, 1, 2), ..opening },
        Observation { ask: Ask::Nothing, round: 1, turn: 0, mine: scored(987, 3, 0), theirs: scored(21, 1, 2), ended },
    ];
    assert_eq!(first.observations, expected);
}

#[test]
fn a_restarted_bot_is_told_its_secret_and_the_rounds_that_it_will_not_hear_of() {
    // It wins round 0, faults in the middle of round 1 and loses it, and faults on round 2's secret.
    let (_, [first, _]) = play(4, [&[12, 987, 345, CRASH, 678, CRASH], &[987, 345, 987, 12, 12, 987]]);
    let told: Vec<_> = first.setups.iter().map(|setup| (setup.won, setup.lost, setup.drawn, setup.secret)).collect();
    assert_eq!(told, [(0, 0, 0, None), (1, 0, 0, Some(345)), (1, 1, 0, None)]);
    assert_eq!(first.observations[6].ended.unwrap().verdict, Verdict::Lost);
}

#[test]
fn a_fault_on_the_closing_call_is_recorded_and_changes_nothing() {
    let (replay, _) = play(1, [&[987, CRASH, CRASH, CRASH], &[12, 345, 345]]);
    assert_eq!(replay.json()["closing"]["faults"], json!(["crash", null]));
    assert_eq!(replay.json()["outcome"], json!({ "winner": 0, "reason": "rounds" }));
    assert_eq!(replay.record.violations, [2, 0]);
}

#[test]
fn a_forfeit_leaves_the_round_unfinished_and_makes_no_closing_call() {
    let (replay, [_, second]) = play(9, [&[CRASH, CRASH, 987, CRASH], &[12, 12, 12, 345]]);
    let json = replay.json();
    assert_eq!(json["outcome"], json!({ "winner": 1, "reason": "forfeit" }));
    assert_eq!(json["rounds"][2]["winner"], json!(null));
    assert_eq!(json["closing"], json!({ "fuel": [0, 0], "faults": [null, null] }));
    assert_eq!(second.observations.len(), 4);
}
