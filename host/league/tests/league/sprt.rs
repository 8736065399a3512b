//! The sequential test: the published ratios, prompt endings, and its error rates.

use bout_league::{Evidence, Sprt, Verdict, log_likelihood_ratio};

use crate::support::{ALL_LEGS, Legs, Luck, expected_score};

fn test(elo0: f64, elo1: f64) -> Sprt {
    Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }
}

/// The figures are those that fastchess's own tests expect.
#[test]
fn the_published_ratios_come_out() {
    let of_matches =
        |[won, lost, drawn]: [u64; 3], elo: [f64; 2]| log_likelihood_ratio([lost, drawn, won], elo.map(expected_score));
    for (ours, published) in [
        (of_matches([21404, 21184, 40708], [0.5, 2.5]), -1.57),
        (of_matches([57433, 57030, 106593], [0.0, 2.0]), -2.59),
        (Evidence::HeadToHead([223, 9863, 21279, 10037, 246]).llr(&test(0.5, 2.5)), -3.07),
        (Evidence::HeadToHead([871, 26175, 55983, 26678, 821]).llr(&test(0.0, 2.0)), -4.98),
    ] {
        assert!((ours - published).abs() < 0.01, "{ours} is not {published}");
    }
    assert_eq!(test(0.0, 2.0).bounds().map(|bound| (bound * 1000.0).round()), [-2944.0, 2944.0]);
}

/// Adds the half points of the new bot's pair, and against a field the old bot's, until the test decides.
fn run(test: Sprt, has_field: bool, mut next: impl FnMut() -> [usize; 2]) -> (Verdict, u32, Evidence) {
    let mut evidence = if has_field { Evidence::Field(Box::default()) } else { Evidence::HeadToHead([0; 5]) };
    for samples in 1..100_000 {
        let [new, old] = next();
        evidence.add(new, old);
        let llr = evidence.llr(&test);
        assert!(llr.is_finite(), "{evidence:?}");
        if test.verdict(llr) != Verdict::Undecided {
            return (test.verdict(llr), samples, evidence);
        }
    }
    panic!("no verdict on {evidence:?}");
}

#[test]
fn results_that_never_vary_end_promptly() {
    for (has_field, always, verdict, most) in [
        (false, [2, 0], Verdict::NotStronger, 52),
        (false, [4, 0], Verdict::Stronger, 53),
        (false, [0, 0], Verdict::NotStronger, 52),
        (true, [2, 2], Verdict::NotStronger, 102),
        (true, [4, 0], Verdict::Stronger, 105),
        (true, [4, 4], Verdict::NotStronger, 540),
    ] {
        let (reached, samples, evidence) = run(test(0.0, 20.0), has_field, || always);
        assert!(reached == verdict && samples <= most, "{reached:?} after {evidence:?}");
        let (elo, [low, high]) = (evidence.lead().elo, evidence.lead().interval);
        assert!(low.is_finite() && high.is_finite() && low < elo && elo < high, "{evidence:?}");
        assert_eq!(low > 0.0, verdict == Verdict::Stronger, "{evidence:?}");
    }
}

#[test]
fn the_lead_is_in_elo() {
    assert_eq!(Evidence::HeadToHead([0, 0, 5000, 0, 5000]).lead().elo, 190.8);
    let mut boards = [[0; 5]; 5];
    boards[3][1] = 10_000;
    assert_eq!(Evidence::Field(Box::new(boards)).lead().elo, 381.7);
}

/// Runs `compare` with the true lead on either bound. It gives its verdict and its interval.
///
/// Fails on an error rate over the stated one by more than the simulation's own noise, or on a test far too cautious.
pub fn check_rates(label: &str, test: Sprt, runs: u32, mut compare: impl FnMut(&mut Luck, f64) -> (Verdict, [f64; 2])) {
    let (mut luck, mut held) = (Luck::new("error rates"), 0);
    let errors = [(test.elo0, Verdict::Stronger), (test.elo1, Verdict::NotStronger)].map(|(lead, wrong)| {
        let is_wrong = |_: &u32| {
            let (verdict, [low, high]) = compare(&mut luck, lead);
            held += u32::from((low..=high).contains(&lead));
            verdict == wrong
        };
        (0..runs).filter(is_wrong).count() as f64 / f64::from(runs)
    });
    let held = f64::from(held) / f64::from(2 * runs);
    println!("{label}: wrong {errors:.3?}, interval held {held:.3}");
    // Bounds that are far apart end a test on few lost points, and its interval is then wider than it has to be.
    let too_cautious = if test.elo1 - test.elo0 < 100.0 { 0.98 } else { 0.995 };
    assert!((0.93..too_cautious).contains(&held), "{label}");
    for (rate, stated) in errors.into_iter().zip([test.alpha, test.beta]) {
        let noise = 2.5 * (stated * (1.0 - stated) / f64::from(runs)).sqrt();
        assert!(stated / 3.0 < rate && rate < stated + noise, "{rate} for {stated}: {label}");
    }
}

/// `field` is the old bot's lead over the field.
fn check_error_rates(test: Sprt, runs: u32) {
    let head_to_head = ALL_LEGS.map(|legs| (None, legs));
    for (field, legs) in head_to_head.into_iter().chain([(Some(0.0), Legs::Drawish), (Some(200.0), Legs::Opposed)]) {
        check_rates(&format!("field {field:?}, {legs:?}"), test, runs, |luck, lead| {
            let scores = [lead, 0.0].map(|lead| expected_score(lead + field.unwrap_or(0.0)));
            let (verdict, _, evidence) =
                run(test, field.is_some(), || scores.map(|score| luck.pair(score, legs).iter().sum()));
            (verdict, evidence.lead().interval)
        });
    }
}

#[test]
fn the_stated_error_rates_are_kept() {
    check_error_rates(Sprt { beta: 0.1, ..test(0.0, 70.0) }, 500);
}

#[test]
#[ignore = "the long form, for the figures in docs/experiments.md"]
fn the_stated_error_rates_are_kept_at_the_default_bounds() {
    check_error_rates(test(0.0, 20.0), 4000);
}

/// `field` is the old bot's lead over the field, and a board's two matches are independent.
fn against_field(luck: &mut Luck, test: Sprt, lead: f64, field: f64) -> (Verdict, u32, Evidence) {
    let scores = [lead, 0.0].map(|lead| expected_score(lead + field));
    run(test, true, || scores.map(|score| luck.pair(score, Legs::Independent).iter().sum()))
}

fn check_lopsided_fields(test: Sprt, runs: u32, fields: &[f64]) {
    for &field in fields {
        check_rates(&format!("field {field}"), test, runs, |luck, lead| {
            let (verdict, _, evidence) = against_field(luck, test, lead, field);
            (verdict, evidence.lead().interval)
        });
    }
}

#[test]
fn the_stated_error_rates_are_kept_against_weak_and_strong_fields() {
    check_lopsided_fields(Sprt { beta: 0.1, ..test(0.0, 100.0) }, 400, &[600.0, -700.0]);
}

#[test]
#[ignore = "the long form, for the figures in docs/experiments.md"]
fn the_stated_error_rates_are_kept_against_weak_and_strong_fields_at_the_default_bounds() {
    check_lopsided_fields(test(0.0, 20.0), 2000, &[400.0, -400.0, 600.0, -600.0]);
}

#[test]
fn an_obvious_gain_or_loss_against_a_field_is_decided_within_300_matches() {
    let mut luck = Luck::new("obvious");
    for (lead, field) in [(400.0, 0.0), (400.0, -400.0), (600.0, 200.0), (-400.0, 0.0), (-600.0, 800.0)] {
        let expected = if lead > 0.0 { Verdict::Stronger } else { Verdict::NotStronger };
        let is_prompt = |_: &u32| {
            let (verdict, boards, _) = against_field(&mut luck, test(0.0, 20.0), lead, field);
            verdict == expected && 4 * boards <= 300
        };
        let prompt = (0..200).filter(is_prompt).count();
        assert!(prompt >= 196, "{prompt} of 200 for a lead of {lead} and a field of {field}");
    }
}
