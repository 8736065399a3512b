//! Fields of a thousand: how well a sparse schedule ranks them, and how close sampled intervals are to exact ones.

use bout_league::{Layout, League, LeagueSummary, PairTally, Tally, finalists, ratings};

use crate::{
    fields::{field, reseeded},
    support::{Legs, Luck, expected_score},
};

const BOTS: usize = 1000;

fn sparse(bots: usize, pairings: u32, per_pair: u32) -> League {
    field(bots, per_pair, Layout { pairings: Some(pairings), finals: Some(16), ..Layout::default() })
}

/// The first stage. It fills in each pairing's counts, since adding millions of matches one by one takes long.
fn play(league: &League, strengths: &[f64], luck: &mut Luck) -> Tally {
    let mut tally = Tally::default();
    for pairing in league.timetable().pairings() {
        let (score, mut results) =
            (expected_score(strengths[pairing[0]] - strengths[pairing[1]]), PairTally::default());
        for _ in 0..league.settings.per_pair / 2 {
            let won = luck.pair(score, Legs::Independent).iter().sum::<usize>() / 2;
            results.pairs[2 * won] += 1;
            results.won += won as u64;
            results.lost += 2 - won as u64;
        }
        tally.pairings.insert([pairing[0], pairing[1]], results);
    }
    tally
}

fn strongest_first(strengths: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..strengths.len());
    order.sort_by(|&a, &b| strengths[b].total_cmp(&strengths[a]));
    order
}

#[test]
fn a_thousand_bots_are_ranked_on_a_small_share_of_the_round_robin() {
    let (league, round_robin) = (sparse(BOTS, 20, 20), (BOTS * (BOTS - 1) / 2 * 200) as u64);
    assert!(league.with_finalists((0..16).collect()).timetable().matches() * 100 <= round_robin);

    let (mut luck, mut strongest_in_finals, mut correlations) = (Luck::new("a thousand"), 0, Vec::new());
    for seed in 0..100 {
        let (league, strengths) = (reseeded(&league, seed), luck.strengths(BOTS, 200.0));
        let (tally, truth) = (play(&league, &strengths, &mut luck), strongest_first(&strengths));
        strongest_in_finals += u32::from(finalists(&league, &tally).contains(&truth[0]));
        if seed < 10 {
            let mut ranks = vec![0; BOTS];
            for (rank, bot) in LeagueSummary::new(&league, &tally).standings.iter().enumerate() {
                ranks[league.position(&bot.name).unwrap()] = rank;
            }
            let squares: usize = truth.iter().enumerate().map(|(rank, &bot)| rank.abs_diff(ranks[bot]).pow(2)).sum();
            correlations.push(1.0 - (6 * squares) as f64 / (BOTS * (BOTS * BOTS - 1)) as f64);
        }
    }
    println!("Spearman {correlations:.4?}; the strongest is a finalist in {strongest_in_finals} of 100");
    assert!(correlations.iter().all(|&correlation| correlation >= 0.99) && strongest_in_finals >= 95);
}

#[test]
fn sampled_intervals_are_nearly_as_wide_as_exact_ones() {
    for (pairings, max_error) in [(20, 0.05), (5, 0.15), (2, 0.3)] {
        let (league, mut luck) = (sparse(500, pairings, 10), Luck::new("sampled"));
        let tally = play(&league, &luck.strengths(500, 200.0), &mut luck);
        let exact = ratings(500, &tally.pairings);
        let mut errors = Vec::new();
        for bot in LeagueSummary::new(&league, &tally).standings {
            let exact = exact[league.position(&bot.name).unwrap()];
            assert_eq!(bot.rating, exact.elo);
            errors.push((bot.interval[1] - bot.rating) / (exact.interval[1] - exact.elo) - 1.0);
        }
        let mean = |of: fn(f64) -> f64| errors.iter().copied().map(of).sum::<f64>() / errors.len() as f64;
        let (bias, typical) = (mean(|error| error), mean(f64::abs));
        let worst = errors.iter().fold(0.0, |worst, error| error.abs().max(worst));
        println!(
            "--pairings {pairings}: widths are off by {typical:.4} on average, at most {worst:.4}, bias {bias:.4}"
        );
        assert!(0.0 < worst && worst < max_error && bias.abs() < max_error / 10.0);
    }
}
