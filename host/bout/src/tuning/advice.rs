//! Which budget to recommend, and why. It depends only on fuel, and the league is played at it before it is given.

use std::collections::BTreeSet;

use bout_core::{Fuel, Limit, Limits, short_amount};
use bout_league::tuning::{Budget, rung_above, rung_at_least};

use super::{BotNeeds, Point, budgets::BudgetSearch, merit::Merit, tables::listed};
use crate::error::Result;

/// Room for other seeds, other foes and a bot's next version.
pub(super) const HEADROOM: u64 = 2;

/// How far above the current fuel the search goes for a bot that runs out.
const MAX_INCREASE: u64 = 10;

pub(super) struct Advice {
    pub recommended: Budget,
    pub reasons: Vec<String>,
}

impl Advice {
    pub fn new(search: &mut BudgetSearch<'_>, bots: &[BotNeeds]) -> Result<Self> {
        let measured = search.at(search.scale.in_force())?;
        let (mut fuel, fuel_reason) = first_fuel(search, bots);
        let (start_fuel, start_reason) = start_fuel(search, bots, &measured);
        let current = measured.budget.fuel;
        let ceiling = search.scale.budget(current.saturating_mul(MAX_INCREASE).max(Limits::default().fuel).max(fuel));

        let mut hopeless = BTreeSet::new();
        let mut objection = None;
        let point = loop {
            let point = search.at(Budget { start_fuel, ..search.scale.budget(fuel) })?;
            let mut starved = Vec::new();
            for bot in &point.standings {
                let Some(slot) = bot.first_out_of_fuel.filter(|_| !hopeless.contains(&bot.entry)) else { continue };
                if fuel >= ceiling.fuel || search.runs_out(bot.entry, &slot, Budget { start_fuel, ..ceiling })? {
                    hopeless.insert(bot.entry);
                } else {
                    starved.push(bot.standing.name.as_str());
                }
            }
            let merit = |point: &Point, entry| Merit::of(point.bot(entry), &search.scale.league);
            let weakened = (0..bots.len()).find(|&entry| {
                let adapts = bots[entry].read_limits && !hopeless.contains(&entry) && fuel < current;
                adapts && merit(&point, entry).is_clearly_below(merit(&measured, entry))
            });
            let at = short_amount(fuel);
            objection = Some(match weakened {
                _ if !starved.is_empty() => format!("At {at}, {} would run out.", listed(&starved)),
                Some(entry) => format!(
                    "{} adapts to its budget, and at {at} its score would fall from {} to {}.",
                    bots[entry].name,
                    merit(&measured, entry).text(),
                    merit(&point, entry).text()
                ),
                None => break point,
            });
            fuel = rung_above(fuel).min(if fuel < current { current } else { ceiling.fuel });
        };

        let mut reasons = vec![fuel_reason];
        reasons.extend(objection.map(|objection| format!("{objection} So fuel is {}.", short_amount(fuel))));
        let adapting: Vec<_> = bots.iter().filter(|bot| bot.read_limits).map(|bot| &bot.name).collect();
        if !adapting.is_empty() && fuel < current {
            reasons.push(format!(
                "Bots that adapt to their budget ({}) keep their scores, but search less. Give more fuel to reward search.",
                listed(&adapting)
            ));
        }
        if fuel > current && measured.standings.iter().any(|bot| bot.out_of_fuel > 0 && !hopeless.contains(&bot.entry))
        {
            reasons.push(
                "Bots ran out in the measuring run, so this may be too little. Tune again at these limits.".into(),
            );
        }
        reasons.push(start_reason);
        reasons.extend(hopeless.iter().map(|&entry| {
            let name = &bots[entry].name;
            match search.scale.is_own(entry, Limit::Fuel) {
                true => format!("{name} runs out of its own fuel limit, which the league's budget does not change."),
                false => format!(
                    "{name} runs out even at {}, so this budget does not cover it. If that is not an endless loop, tune with more --fuel.",
                    short_amount(ceiling.fuel)
                ),
            }
        }));
        reasons.push(effect(&point));
        Ok(Self { recommended: point.budget, reasons })
    }
}

/// The fuel that a bot should be granted before any headroom, where the measuring run can say.
pub(super) fn needed_fuel(search: &BudgetSearch<'_>, bots: &[BotNeeds], entry: usize) -> Option<Fuel> {
    // A large bank may cover a whole match, but an ordinary call should not have to draw on it.
    let ordinary = if search.scale.is_own(entry, Limit::Fuel) || bots[entry].read_limits { 0 } else { bots[entry].p50 };
    Some(search.measurement.appetites[entry].least_on_scale?.max(ordinary)).filter(|&fuel| fuel > 0)
}

fn first_fuel(search: &BudgetSearch<'_>, bots: &[BotNeeds]) -> (Fuel, String) {
    let wanted = (0..bots.len()).rev().filter_map(|entry| Some((entry, needed_fuel(search, bots, entry)?)));
    let Some((entry, wanted)) = wanted.max_by_key(|&(_, fuel)| fuel) else {
        let reason =
            "Every bot faults, adapts to its budget or has its own limits, so the search starts at the current fuel.";
        return (search.scale.in_force().fuel, reason.into());
    };
    let name = &bots[entry].name;
    let fuel = rung_at_least(wanted.saturating_mul(HEADROOM));
    let [wanted, bank, round] = [wanted, search.scale.budget(wanted).bank, fuel].map(short_amount);
    let reason = format!(
        "Of the bots that don't adapt to their budget, {name} needs the most: {wanted} with a bank of {bank}. \
         Twice that, rounded up, is {round}."
    );
    (fuel, reason)
}

fn start_fuel(search: &BudgetSearch<'_>, bots: &[BotNeeds], measured: &Point) -> (Fuel, String) {
    let current = measured.budget.start_fuel;
    let following = || (0..bots.len()).filter(|&entry| !search.scale.is_own(entry, Limit::StartFuel));
    if let Some(entry) = following().find(|&entry| measured.bot(entry).out_of_start_fuel > 0) {
        let reason = format!(
            "{} ran out while starting; tune with more --start-fuel to see how much it needs.",
            bots[entry].name
        );
        return (current.max(Limits::default().start_fuel), reason);
    }
    let Some(highest) = following().rev().map(|entry| &bots[entry]).max_by_key(|bot| bot.start) else {
        return (current, "Every bot has its own start_fuel, so the league's value is not changed.".into());
    };
    let roomy = rung_at_least(highest.start.saturating_mul(HEADROOM));
    let start = short_amount(highest.start);
    match highest.read_limits && roomy > current {
        true => (
            current,
            format!("{} takes {start} to start, and adapts to its budget, so start_fuel is not changed.", highest.name),
        ),
        false => (
            roomy,
            format!("{} uses the most fuel to start, {start}, and start_fuel is at least twice that.", highest.name),
        ),
    }
}

/// What playing the league at some limits showed.
pub(super) fn effect(point: &Point) -> String {
    let starved = point.standings.iter().filter(|bot| bot.out_of_fuel + bot.out_of_start_fuel > 0);
    let starved: Vec<_> = starved.map(|bot| bot.standing.name.as_str()).collect();
    let who = if starved.is_empty() { "no bot runs out".into() } else { format!("{} would run out", listed(&starved)) };
    match point.results_changed {
        0 => format!("At these limits {who}, and every match has the same result as now."),
        changed => {
            let changed = bout_core::text::counted(changed, "match has", "matches have");
            format!("At these limits {who}, and {changed} a different result.")
        }
    }
}
