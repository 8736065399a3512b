//! The sequential test at tables and on scores: its error rates, and how it ends.

use bout_core::MatchOutcome;
use bout_league::{Layout, RankBy, Rivalry, Showing, Sprt, Verdict};

use crate::{
    fields::layout,
    sprt::check_rates,
    support::{Luck, expected_score},
    tables::{ALL_SHARED, Shared},
};

/// The new bot's matches on one seed, and the old bot's.
type Board = [Vec<Showing>; 2];

fn run(test: Sprt, layout: Layout, mut board: impl FnMut() -> Board) -> (Verdict, u32, Rivalry) {
    let mut rivalry = Rivalry::new(&layout, layout.seats > 1);
    for boards in 1..100_000 {
        let [new, old] = board();
        rivalry.add(&new, &old);
        match test.verdict(rivalry.llr(&test)) {
            Verdict::Undecided => {}
            verdict => return (verdict, boards, rivalry),
        }
    }
    panic!("no verdict on {rivalry:?}");
}

/// The old bot leads all its foes by `field`.
fn table(luck: &mut Luck, seats: usize, lead: f64, field: f64, shared: Shared) -> Board {
    [lead, 0.0].map(|lead| {
        let mut strengths = vec![0.0; seats];
        strengths[0] = lead + field;
        let round = luck.round(&strengths, shared);
        round.iter().enumerate().map(|(rotation, outcome)| Showing::of(outcome, (seats - rotation) % seats)).collect()
    })
}

/// None is a forfeit.
fn alone(scores: [Option<i64>; 2]) -> Board {
    let outcome =
        |score: Option<i64>| MatchOutcome::new("end".into(), score.map(|it| vec![it]), &[score.is_none().then_some(0)]);
    scores.map(|score| vec![Showing::of(&outcome(score), 0)])
}

/// The shape of the difference between two bots' scores. Each has a mean of 0 and a variance of 1.
#[derive(Clone, Copy, Debug)]
enum Gaps {
    Normal,
    /// Exponential.
    Skewed,
    /// The same on nine seeds in ten, and far off on the tenth.
    MostlyEqual,
}

impl Gaps {
    /// The mean gap, in standard deviations, that is this lead in Elo.
    fn mean(lead: f64) -> f64 {
        let share = 2.0 * expected_score(lead) - 1.0;
        share / (1.0 - share * share).sqrt()
    }

    fn board(self, luck: &mut Luck, lead: f64) -> Board {
        let mean = Self::mean(lead);
        let gap = match self {
            Self::Normal => mean + luck.normal(),
            Self::Skewed => mean - libm::log(luck.uniform()) - 1.0,
            Self::MostlyEqual if luck.uniform() < 0.9 => 0.0,
            Self::MostlyEqual => 10.0 * mean + luck.normal() * (10.0 - 90.0 * mean * mean).sqrt(),
        };
        // Seeds differ far more than the bots do.
        let of_seed = (1e6 * luck.uniform()) as i64;
        alone([Some(of_seed + (1000.0 * gap).round() as i64), Some(of_seed)])
    }
}

fn check_table(test: Sprt, runs: u32, seats: usize, field: f64, shared: Shared) {
    check_rates(&format!("{seats} seats, field {field}, {shared:?}"), test, runs, |luck, lead| {
        let (verdict, _, rivalry) = run(test, layout(seats, None, None), || table(luck, seats, lead, field, shared));
        (verdict, rivalry.lead().interval)
    });
}

fn check_scores(test: Sprt, runs: u32) {
    for gaps in [Gaps::Normal, Gaps::Skewed, Gaps::MostlyEqual] {
        let mut held = 0;
        check_rates(&format!("scores, {gaps:?}"), test, runs, |luck, lead| {
            let (verdict, _, rivalry) = run(test, layout(1, None, None), || gaps.board(luck, lead));
            let [low, high] = rivalry.score_lead().unwrap().interval;
            held += u32::from((low..=high).contains(&(1000.0 * Gaps::mean(lead))));
            (verdict, rivalry.lead().interval)
        });
        let held = f64::from(held) / f64::from(2 * runs);
        println!("  the interval of the score held {held:.3}");
        assert!((0.92..0.98).contains(&held), "{gaps:?}");
    }
}

const QUICK: Sprt = Sprt { elo0: 0.0, elo1: 40.0, alpha: 0.05, beta: 0.1 };
const DEFAULT: Sprt = Sprt { elo1: 20.0, beta: 0.05, ..QUICK };

#[test]
fn the_stated_error_rates_are_kept_at_tables() {
    ALL_SHARED.into_iter().for_each(|shared| check_table(QUICK, 300, 4, 0.0, shared));
    check_table(QUICK, 300, 3, 200.0, Shared::Nothing);
}

#[test]
fn the_stated_error_rates_are_kept_on_scores() {
    check_scores(QUICK, 1000);
}

#[test]
#[ignore = "the long form, for the figures in docs/experiments.md"]
fn the_stated_error_rates_are_kept_at_the_default_bounds() {
    check_scores(DEFAULT, 4000);
    ALL_SHARED.into_iter().for_each(|shared| check_table(DEFAULT, 4000, 4, 0.0, shared));
}

#[test]
#[ignore = "the long form, for the figures in docs/experiments.md"]
fn the_stated_error_rates_are_kept_against_a_weaker_table() {
    check_table(DEFAULT, 12_000, 3, 200.0, Shared::Nothing);
}

#[test]
fn scores_that_never_vary_end_the_test_and_a_forfeit_is_worse_than_any_of_them() {
    for (always, verdict) in [
        ([Some(7), Some(7)], Verdict::NotStronger),
        ([Some(8), Some(7)], Verdict::Stronger),
        ([Some(6), Some(7)], Verdict::NotStronger),
        ([None, None], Verdict::NotStronger),
        ([None, Some(7)], Verdict::NotStronger),
        ([Some(7), None], Verdict::Stronger),
    ] {
        let by_score = Layout { rank_by: RankBy::Score, ..layout(1, None, None) };
        let (reached, boards, rivalry) = run(DEFAULT, by_score, || alone(always));
        assert!(
            reached == verdict && boards <= if always[0] == always[1] { 1782 } else { 60 },
            "{always:?}: {reached:?} after {boards}"
        );
        assert!(rivalry.lead().interval.iter().all(|end| end.is_finite()), "{rivalry:?}");
    }
}
