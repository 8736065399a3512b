//! The measuring run, and the league under other budgets, for which only the matches that may change are played.

use std::{collections::BTreeMap, time::Instant};

use bout_core::{Fuel, HostFailure};
use bout_league::{
    League, Slot,
    tuning::{Budget, MatchCost, Measured, Measurement, Point, PointTally, Scale, Seen, rung_below},
};
use bout_runner::{Engine, Progress as _, play_in_order};
use bout_sandbox::Watch;

use crate::{field::Field, terminal::Progress};

/// Of the budgets below the recommended one that the sweep chooses itself.
const MOST_LOWER_BUDGETS: usize = 8;

/// Together they play at most this many leagues' worth of matches again, which keeps tuning quick.
const MOST_LEAGUES_REPLAYED: u64 = 2;

pub(super) struct Sweep<'a> {
    pub field: &'a Field,
    pub scale: Scale,
    pub measurement: Measurement,
    points: BTreeMap<Budget, Point>,
}

impl<'a> Sweep<'a> {
    pub fn measure(field: &'a Field, scale: Scale) -> Result<Self, HostFailure> {
        let (schedule, progress) = (field.league.schedule(), Progress::new("Measuring"));
        let mut measurement = Measurement::new(&field.league);
        progress.begin(schedule.matches());
        let play = |slot| {
            let began = Instant::now();
            let (record, insights) = field.watch(slot, Watch::default())?;
            let seen = insights.map(|seen| Seen { read_limits: seen.read_limits, peak_memory: seen.peak_memory });
            Ok(Measured::new(&scale, slot, &record, seen, began.elapsed()))
        };
        play_in_order(field.threads(), schedule.slots(), play, |measured| {
            measurement.add(measured);
            progress.advance(1);
            Ok::<_, HostFailure>(())
        })?;
        Ok(Self { field, scale, measurement, points: BTreeMap::new() })
    }

    /// Adds a budget to the sweep.
    pub fn at(&mut self, budget: Budget) -> Result<Point, HostFailure> {
        if !self.points.contains_key(&budget) {
            let point = self.results(self.scale.league_at(|_| budget), budget)?;
            self.points.insert(budget, point);
        }
        Ok(self.points[&budget].clone())
    }

    /// The results of the league with other limits. `budget` labels them.
    pub fn results(&self, league: League, budget: Budget) -> Result<Point, HostFailure> {
        let varied = Field { league, ..self.field.clone() };
        let (league, schedule) = (&varied.league, varied.league.schedule());
        let (mut tally, mut all) = (PointTally::new(league, budget), schedule.slots().enumerate());
        let progress = Progress::new("Sweeping");
        progress.begin(self.count_changing(league));

        let changing = schedule.slots().enumerate().filter(|&(index, slot)| self.may_change(league, index, slot));
        let play = |(index, slot)| Ok((index, cost(&varied, slot)?));
        play_in_order(varied.threads(), changing, play, |(played, cost)| {
            for (index, slot) in all.by_ref() {
                tally.add(slot, self.measurement.cost(index), Some(&cost).filter(|_| index == played));
                if index == played {
                    break;
                }
            }
            progress.advance(1);
            Ok::<_, HostFailure>(())
        })?;
        all.for_each(|(index, slot)| tally.add(slot, self.measurement.cost(index), None));
        Ok(tally.finish(league))
    }

    /// Whether a bot still runs out of fuel in one match under a budget.
    pub fn runs_out(&self, entry: usize, slot: Slot, budget: Budget) -> Result<bool, HostFailure> {
        let varied = Field { league: self.scale.league_at(|_| budget), ..self.field.clone() };
        Ok(cost(&varied, slot)?.out_of_fuel[usize::from(slot.seated()[1] == entry)] > 0)
    }

    /// The points to show: the recommended budget, the one in force, and those asked for or else some that suit.
    pub fn finish(mut self, recommended: Budget, asked: &[Fuel]) -> Result<Vec<Point>, HostFailure> {
        let mut budgets: Vec<Budget> = asked.iter().map(|&fuel| self.scale.budget(fuel)).collect();
        if asked.is_empty() {
            let tried = self.points.keys().copied().filter(|tried| tried.fuel != self.scale.in_force().fuel);
            let lower = self.lower_budgets().into_iter().rev().chain(tried).filter(|lower| *lower < recommended);
            budgets.extend(lower.rev().take(MOST_LOWER_BUDGETS));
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
        let mut allowed = MOST_LEAGUES_REPLAYED * self.field.league.schedule().matches();
        let spread = rungs.iter().copied().step_by(rungs.len().div_ceil(MOST_LOWER_BUDGETS).max(1));
        let affordable = spread.take_while(|&budget| {
            let starved = self.count_changing(&self.scale.league_at(|_| budget)).saturating_sub(always);
            allowed.checked_sub(starved).inspect(|&left| allowed = left).is_some()
        });
        affordable.collect()
    }

    /// Tenths of the fuel in force, down to the recommended. They matter only to a bot that paces itself.
    fn higher_budgets(&self, recommended: Budget) -> impl Iterator<Item = Budget> {
        let is_paced = self.measurement.appetites.iter().any(|appetite| appetite.read_limits);
        let tenths = std::iter::successors(Some(self.scale.in_force().fuel / 10), |fuel| Some(fuel / 10));
        tenths.take_while(move |&fuel| is_paced && fuel > recommended.fuel).map(|fuel| self.scale.budget(fuel))
    }

    fn count_changing(&self, league: &League) -> u64 {
        league.schedule().slots().enumerate().filter(|&(index, slot)| self.may_change(league, index, slot)).count()
            as u64
    }

    fn may_change(&self, league: &League, index: usize, slot: Slot) -> bool {
        self.measurement.may_change(&self.scale, league, index, slot)
    }
}

fn cost(field: &Field, slot: Slot) -> Result<MatchCost, HostFailure> {
    let began = Instant::now();
    let record = field.play(slot)?;
    Ok(MatchCost::new(&field.league, slot, &record, began.elapsed()))
}
