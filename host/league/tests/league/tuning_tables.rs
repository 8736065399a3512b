//! Tuning at tables of other sizes, where a seat is asked in only some of the steps.

use std::time::Duration;

use bout_core::{Call, Digest, Fuel, Limits, MatchOutcome, MatchRecord, SeatRecord, SeatSet};
use bout_league::{
    Layout, League, LeagueSummary, MatchSlot, RankBy, Tally,
    tuning::{BankRule, BudgetTally, Cost, MatchCost, MeasuredMatch, MeasuringRun, PointTally, Scale, Seen},
};

use crate::fields::{field, layout};

/// In each turn one seat is asked, and burns so much fuel.
fn record(turns: &[(usize, Fuel)], scores: Vec<i64>, forfeited_at: &[Option<u32>]) -> MatchRecord {
    let mut seats = vec![SeatRecord::default(); scores.len()];
    for &(seat, fuel) in turns {
        seats[seat].starts = vec![5];
        seats[seat].calls.push(Call { answer: Ok(0), fuel });
    }
    MatchRecord {
        asked: turns.iter().map(|&(seat, _)| SeatSet(1 << seat)).collect(),
        seats,
        violations: Vec::new(),
        outcome: MatchOutcome::new("over".into(), Some(scores), forfeited_at),
        hash: Digest::default(),
        meter_hash: Digest::default(),
    }
}

fn cost(league: &League, slot: &MatchSlot, record: &MatchRecord) -> Cost {
    Cost::new(league, slot, record, Duration::ZERO)
}

#[test]
fn a_bot_needs_fuel_only_for_the_steps_in_which_it_is_asked() {
    let league = field(3, 2, layout(3, None, None)).with_limits(|_, limits| Limits { bank: 0, ..limits });
    let scale = Scale { league, own_limits: vec![Vec::new(); 3], bank: BankRule::Fixed(0) };
    let slots: Vec<_> = scale.league.timetable().slots().collect();
    // The second match seats bots 1, 2 and 0. The last seat is never asked.
    let turns: [&[_]; 2] = [&[(0, 10), (1, 20)], &[(0, 30), (1, 70), (0, 90), (0, 90), (1, 40)]];
    let mut run = MeasuringRun::new(&scale.league);
    for (&slot, turns) in slots.iter().zip(turns) {
        let record = record(turns, vec![0; 3], &[None; 3]);
        run.add(MeasuredMatch::of(&scale, slot, &record, &[Seen::default(); 3], Duration::ZERO));
    }
    let peaks = run.appetites.iter().map(|it| it.dearest.map(|peak| (peak.slot.number, peak.step, it.needs())));
    assert_eq!(peaks.collect::<Vec<_>>(), [(0, 0, Some(10)), (1, 2, Some(90)), (1, 1, Some(70))].map(Some));
    assert_eq!(run.cost(1).fuel, 330);

    let changing =
        |fuel| [0, 1].map(|at| run.may_change(&scale, &scale.league_at(|_| scale.budget(fuel)), at, slots[at]));
    assert_eq!([90, 89, 20, 19].map(changing), [[false, false], [false, true], [false, true], [true, true]]);
}

#[test]
fn a_point_has_the_standings_of_its_league() {
    for (seats, rank_by) in [(1, RankBy::Score), (2, RankBy::Wins), (4, RankBy::Wins), (4, RankBy::Score)] {
        let league = field(6, 5, Layout { rank_by, ..layout(seats, Some(3), None) });
        let (mut tally, mut point) = (Tally::default(), BudgetTally::new(&league, league.settings.limits.into()));
        for (slot, index) in league.timetable().slots().zip(0..) {
            let scores = slot.seated().map(|entry| entry as i64 * (index % 3) - index % 5).collect();
            let forfeited_at: Vec<_> = slot.seated().map(|entry| (entry == 2 && index % 2 == 0).then_some(0)).collect();
            let record = record(&[], scores, &forfeited_at);
            tally.add_match(&league, &slot, &(&record).into());
            point.add(&slot, &cost(&league, &slot, &record), None);
        }
        let standings: Vec<_> = point.finish(&league).standings.into_iter().map(|bot| bot.standing).collect();
        assert_eq!(standings, LeagueSummary::new(&league, &tally).standings);
    }
}

#[test]
fn a_result_changes_with_what_the_league_is_ranked_by() {
    let changed = |rank_by, scores: [i64; 3]| {
        let league = field(3, 1, Layout { rank_by, ..layout(3, None, None) });
        let slot = league.timetable().slot(0).unwrap();
        let [measured, replayed] =
            [[9, 5, 1], scores].map(|it| cost(&league, &slot, &record(&[], it.into(), &[None; 3])));
        let mut tally = BudgetTally::new(&league, league.settings.limits.into());
        tally.add(&slot, &measured, Some(&replayed));
        tally.finish(&league).results_changed
    };
    let by = |rank_by| [[9, 5, 1], [9, 4, 1], [9, 1, 5]].map(|scores| changed(rank_by, scores));
    assert_eq!([by(RankBy::Wins), by(RankBy::Score)], [[0, 0, 1], [0, 1, 1]]);
}

#[test]
fn a_built_in_game_has_the_same_json_in_both_forms() {
    let league = field(3, 4, Layout::default());
    let budget = league.settings.limits.into();
    let (mut general, mut duels) = (BudgetTally::new(&league, budget), PointTally::new(&league, budget));
    for (slot, index) in league.schedule().slots().zip(0..) {
        let [was, is] =
            [index % 3, index % 4].map(|score| record(&[(0, 7), (1, 8)], vec![score, 1], &[None; 2]).to_duel());
        let [old_was, old_is] = [&was, &is].map(|record| MatchCost::new(&league, slot, record, Duration::ZERO));
        duels.add(slot, &old_was, Some(&old_is));
        let [was, is] = [&was, &is].map(|record| cost(&league, &slot.into(), &record.into()));
        general.add(&slot.into(), &was, Some(&is));
    }
    let json = serde_json::to_string(&duels.finish(&league)).unwrap();
    assert_eq!(serde_json::to_string(&general.finish(&league)).unwrap().replace(r#""forfeits":0,"#, ""), json);
    assert!(json.contains(r#""replayed":12,"results_changed":8,"total_fuel":300,"#), "{json}");
}
