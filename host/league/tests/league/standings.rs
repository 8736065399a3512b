//! The standings of tables: places, scores, forfeits, finals and shards.

use bout_core::MatchOutcome;
use bout_league::{Layout, League, LeagueSummary, RankBy, Stage, Summary, Tally, finalists};

use crate::{
    fields::{field, layout},
    support::Luck,
    tables::{Shared, brief},
};

/// Each match gives its bots' scores in the order of their names, with None for a forfeit.
fn summary<const SEATS: usize>(rank_by: RankBy, matches: &[[Option<i64>; SEATS]]) -> LeagueSummary {
    let league = field(SEATS, matches.len() as u32, Layout { rank_by, ..layout(SEATS, None, None) });
    let mut tally = Tally::default();
    for (slot, scores) in league.timetable().slots().zip(matches) {
        let seated: Vec<_> = slot.seated().map(|bot| scores[bot]).collect();
        let forfeited_at: Vec<_> = seated.iter().map(|score| score.is_none().then_some(0)).collect();
        let has_scores = seated.iter().flatten().count() > 1;
        let scores = has_scores.then(|| seated.iter().map(|score| score.unwrap_or(0)).collect());
        tally.add_match(&league, &slot, &brief(MatchOutcome::new("end".into(), scores, &forfeited_at)));
    }
    LeagueSummary::new(&league, &tally)
}

fn order(summary: &LeagueSummary) -> Vec<usize> {
    summary.names().map(|name| name.parse().unwrap()).collect()
}

#[test]
fn only_first_place_counts_in_the_standings_and_every_place_in_the_pairs() {
    let summary = summary(RankBy::Wins, &[[9, 5, 1], [7, 7, 0], [3, 2, 2]].map(|scores| scores.map(Some)));
    let rows = summary.standings.iter().map(|bot| (bot.results().to_string(), bot.mean_place.unwrap() * 3.0));
    assert!(rows.eq([("2-1-0".into(), 3.0), ("0-1-2".into(), 5.0), ("0-0-3".into(), 8.0)]), "{summary:?}");
    let results = |bot, foe| summary.pair(bot, foe).unwrap().results().to_string();
    assert_eq!([results("0001", "0002"), results("0001", "0000")], ["2-1-0", "0-1-2"]);
    assert_eq!(summary.wins_by_seat, [1, 1, 0]);
}

#[test]
fn wins_and_scores_can_give_different_orders() {
    let matches = [[1, 0], [1, 0], [1, 0], [0, 100]].map(|scores| scores.map(Some));
    assert_eq!(order(&summary(RankBy::Wins, &matches)), [0, 1]);
    assert_eq!(order(&summary(RankBy::Score, &matches)), [1, 0]);
}

#[test]
fn a_forfeit_counts_as_the_lowest_score_and_leaves_the_other_mean_alone() {
    let summary = summary(RankBy::Score, &[[Some(10), Some(-4)], [Some(20), Some(8)], [None, Some(0)]]);
    let rows = summary.standings.iter().map(|bot| (bot.mean_score.unwrap(), bot.forfeits));
    assert!(rows.eq([(26.0 / 3.0, 1), (2.0, 0)]), "{summary:?}");
}

#[test]
fn the_finals_decide_the_order_of_the_finalists_and_of_nobody_else() {
    for seats in [1, 2, 4] {
        let (league, mut luck) = (field(8, 8, layout(seats, None, Some(5))), Luck::new("finals"));
        let strengths = Vec::from_iter((0..8).map(|bot| f64::from(bot) * 500.0));
        let mut tally = luck.first_stage(&league, &strengths, Shared::Nothing);
        let league = league.with_finalists(finalists(&league, &tally));
        let reversed = Vec::from_iter(strengths.into_iter().rev());
        luck.play(&league, Stage::Finals, &reversed, Shared::Nothing, &mut tally);
        assert_eq!(finalists(&league, &tally), [3, 4, 5, 6, 7]);

        let summary = LeagueSummary::new(&league, &tally);
        assert_eq!(order(&summary), [3, 4, 5, 6, 7, 2, 1, 0], "{seats} seats");
        assert!(summary.names().take(5).eq(&summary.finalists) && summary.matches == summary.scheduled);
        assert_eq!(serde_json::from_value::<LeagueSummary>(serde_json::json!(summary)).unwrap(), summary);
    }
}

#[test]
fn a_shard_has_no_ratings_unless_it_is_a_small_one_of_format_1() {
    let of_shard = |league: League| {
        let (shard, mut luck) = (league.with_shard("1/3".parse().ok()), Luck::new("shard"));
        let tally = luck.first_stage(&shard, &Vec::from_iter((0..101).map(f64::from)), Shared::Nothing);
        let summary = LeagueSummary::new(&shard, &tally);
        assert_eq!(summary.rated, summary.standings.iter().any(|bot| bot.interval != [-963.0, 963.0]));
        assert!(Summary::new(&shard, &tally).standings.iter().any(|bot| bot.rating != 0.0), "as in 1.0.0");
        summary.rated
    };
    assert!(!of_shard(field(10, 4, layout(4, None, None))));
    assert!(!of_shard(field(10, 4, Layout { pairings: Some(3), ..Layout::default() })));
    assert!(!of_shard(field(101, 4, Layout::default())));
    assert!(of_shard(field(100, 4, Layout::default())));
}
