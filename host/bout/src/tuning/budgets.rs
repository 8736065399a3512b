//! The measuring run, and the league under other budgets, for which only the matches that may change are played.

use std::{collections::BTreeMap, time::Instant};

use bout_core::{Fuel, MatchFailure};
use bout_league::{
    League, MatchSlot,
    tuning::{Budget, BudgetTally, Cost, MeasuredMatch, MeasuringRun, Scale, Seen, rung_below},
};
use bout_runner::{MatchPlayer, try_in_order};
use bout_sandbox::{Played, Watch};

use super::Point;
use crate::{error::Result, field::Field};

/// How many budgets below the recommended one are tried, if the organiser names none.
const MAX_LOWER_BUDGETS: usize = 8;

/// Together they play at most this many leagues' worth of matches again, which keeps tuning quick.
const MAX_LEAGUES_REPLAYED: u64 = 2;

pub(super) struct BudgetSearch<'a> {
    pub field: &'a Field,
    pub scale: Scale,
    pub measurement: MeasuringRun,
    points: BTreeMap<Budget, Point>,
}

impl<'a> BudgetSearch<'a> {
    pub fn measure(field: &'a Field, scale: Scale) -> Result<Self> {
        let timetable = field.league.timetable();
        let mut measurement = MeasuringRun::new(&field.league);
        field.host.task("Measuring", |progress| {
            progress.begin(timetable.matches());
            let play = |slot: MatchSlot| -> Result<MeasuredMatch, MatchFailure> {
                progress.may_continue()?;
                let began = Instant::now();
                let Played { record, seats: diagnostics, .. } = field.watch(&slot, Watch::default())?;
                let seen =
                    diagnostics.iter().map(|it| Seen { read_limits: it.read_limits, peak_memory: it.peak_memory });
                Ok(MeasuredMatch::of(&scale, slot, &record, &seen.collect::<Vec<_>>(), began.elapsed()))
            };
            try_in_order(field.threads(), timetable.slots(), play, |measured| {
                measurement.add(measured);
                progress.advance(1);
                Ok::<_, MatchFailure>(())
            })
        })?;
        Ok(Self { field, scale, measurement, points: BTreeMap::new() })
    }

    /// The league's results at a budget, which are kept for the final list.
    pub fn at(&mut self, budget: Budget) -> Result<Point> {
        if !self.points.contains_key(&budget) {
            let point = self.results(self.scale.league_at(|_| budget), budget)?;
            self.points.insert(budget, point);
        }
        Ok(self.points[&budget].clone())
    }

    /// The results of the league with other limits. `budget` labels them.
    pub fn results(&self, league: League, budget: Budget) -> Result<Point> {
        let varied = Field { league, ..self.field.clone() };
        let league = &varied.league;
        let timetable = league.timetable();
        let mut tally = BudgetTally::new(league, budget);
        let mut all = timetable.slots().enumerate();
        let changing = timetable.slots().enumerate().filter(|&(index, slot)| self.may_change(league, index, slot));
        varied.host.task("Trying a budget", |progress| {
            progress.begin(self.count_changing(league));
            let play = |(index, slot): (usize, MatchSlot)| -> Result<(usize, Cost), MatchFailure> {
                progress.may_continue()?;
                Ok((index, cost(&varied, &slot)?))
            };
            try_in_order(varied.threads(), changing, play, |(played, cost)| {
                for (index, slot) in all.by_ref() {
                    tally.add(&slot, self.measurement.cost(index), Some(&cost).filter(|_| index == played));
                    if index == played {
                        break;
                    }
                }
                progress.advance(1);
                Ok::<_, MatchFailure>(())
            })
        })?;
        for (index, slot) in all {
            tally.add(&slot, self.measurement.cost(index), None);
        }
        Ok(tally.finish(league))
    }

    /// Whether a bot still runs out of fuel in one match under a budget.
    pub fn runs_out(&self, entry: usize, slot: &MatchSlot, budget: Budget) -> Result<bool> {
        let varied = Field { league: self.scale.league_at(|_| budget), ..self.field.clone() };
        let seats = cost(&varied, slot)?.seats;
        Ok(slot.seated().zip(&seats).any(|(seated, seat)| seated == entry && seat.out_of_fuel > 0))
    }

    /// The points to show: the recommended budget, the current one, and those asked for or else some that suit.
    pub fn finish(mut self, recommended: Budget, asked: &[Fuel]) -> Result<Vec<Point>> {
        let mut budgets: Vec<Budget> = asked.iter().map(|&fuel| self.scale.budget(fuel)).collect();
        if asked.is_empty() {
            let tried = self.points.keys().copied().filter(|tried| tried.fuel != self.scale.in_force().fuel);
            let lower = self.lower_budgets().into_iter().rev().chain(tried).filter(|lower| *lower < recommended);
            budgets.extend(lower.rev().take(MAX_LOWER_BUDGETS));
            budgets.extend(self.higher_budgets(recommended));
        }
        budgets.extend([recommended, self.scale.in_force()]);
        budgets.sort();
        budgets.dedup();
        budgets.into_iter().map(|budget| self.at(budget)).collect()
    }

    /// From below the budgets that were tried, down to where the most frugal bot runs out.
    fn lower_budgets(&self) -> Vec<Budget> {
        let tried = self.points.keys().map(|budget| budget.fuel).min().unwrap_or(0);
        let leasts = self.measurement.appetites.iter().filter_map(|appetite| appetite.least_on_scale);
        let frugal = leasts.filter(|&least| least > 0).fold(tried / 5, Fuel::min);
        let lowest = rung_below(frugal).unwrap_or(0);
        let rungs =
            std::iter::successors(rung_below(tried), |&rung| rung_below(rung)).take_while(|&rung| rung >= lowest);
        let rungs: Vec<_> = rungs.map(|fuel| self.scale.budget(fuel)).collect();

        // A match with a bot that reads its limits is played again at every budget, and gets quicker as they fall.
        let always = rungs.first().map_or(0, |&budget| {
            self.count_changing(&self.scale.league_at(|_| Budget { fuel: Fuel::MAX, bank: Fuel::MAX, ..budget }))
        });
        let mut allowed = MAX_LEAGUES_REPLAYED * self.field.league.timetable().matches();
        let spread = rungs.iter().copied().step_by(rungs.len().div_ceil(MAX_LOWER_BUDGETS).max(1));
        let affordable = spread.take_while(|&budget| {
            let starved = self.count_changing(&self.scale.league_at(|_| budget)).saturating_sub(always);
            allowed.checked_sub(starved).inspect(|&left| allowed = left).is_some()
        });
        affordable.collect()
    }

    /// Tenths of the current fuel, down to the recommended. They matter only to a bot that adapts to its budget.
    fn higher_budgets(&self, recommended: Budget) -> impl Iterator<Item = Budget> {
        let any_adapts = self.measurement.appetites.iter().any(|appetite| appetite.read_limits);
        let tenths = std::iter::successors(Some(self.scale.in_force().fuel / 10), |fuel| Some(fuel / 10));
        tenths.take_while(move |&fuel| any_adapts && fuel > recommended.fuel).map(|fuel| self.scale.budget(fuel))
    }

    fn count_changing(&self, league: &League) -> u64 {
        league.timetable().slots().enumerate().filter(|&(index, slot)| self.may_change(league, index, slot)).count()
            as u64
    }

    fn may_change(&self, league: &League, index: usize, slot: MatchSlot) -> bool {
        self.measurement.may_change(&self.scale, league, index, slot)
    }
}

fn cost(field: &Field, slot: &MatchSlot) -> Result<Cost, MatchFailure> {
    let began = Instant::now();
    let record = field.play(slot)?;
    Ok(Cost::new(&field.league, slot, &record, began.elapsed()))
}
