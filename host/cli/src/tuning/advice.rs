//! Which budget to recommend, and why. It rests on fuel alone, and the league is played at it before it is given.

use std::collections::BTreeSet;

use bout_core::{Fuel, HostFailure, Limit, Limits, short_amount};
use bout_league::tuning::{Budget, Point, rung_above, rung_at_least};
use bout_report::figures::percent;

use super::{BotFigures, sweep::Sweep, tables::listed, toml_line};

/// Room for other seeds, other foes and a bot's next version.
pub(super) const HEADROOM: u64 = 2;

/// How much of its score a bot that paces itself may lose to a lower budget.
const SCORE_GIVEN_UP: f64 = 0.02;

/// How far above the fuel in force a bot that runs out is followed.
const FURTHEST: u64 = 10;

pub(super) struct Advice {
    pub recommended: Budget,
    pub reasons: Vec<String>,
}

impl Advice {
    pub fn new(sweep: &mut Sweep<'_>, bots: &[BotFigures]) -> Result<Self, HostFailure> {
        let measured = sweep.at(sweep.scale.in_force())?;
        let (mut fuel, fuel_reason) = first_fuel(sweep, bots);
        let (start_fuel, start_reason) = start_fuel(sweep, bots, &measured);
        let in_force = measured.budget.fuel;
        let ceiling = sweep.scale.budget(in_force.saturating_mul(FURTHEST).max(Limits::default().fuel).max(fuel));

        let (mut hopeless, mut objection) = (BTreeSet::new(), None);
        let point = loop {
            let point = sweep.at(Budget { start_fuel, ..sweep.scale.budget(fuel) })?;
            let mut starved = Vec::new();
            for bot in &point.standings {
                let Some(slot) = bot.first_out_of_fuel.filter(|_| !hopeless.contains(&bot.entry)) else { continue };
                if fuel >= ceiling.fuel || sweep.runs_out(bot.entry, slot, Budget { start_fuel, ..ceiling })? {
                    hopeless.insert(bot.entry);
                } else {
                    starved.push(bot.standing.name.as_str());
                }
            }
            let weakened = (0..bots.len()).find(|&entry| {
                let is_paced = bots[entry].read_limits && !hopeless.contains(&entry) && fuel < in_force;
                is_paced && point.bot(entry).score < measured.bot(entry).score - SCORE_GIVEN_UP
            });
            let at = short_amount(fuel);
            objection = Some(match weakened {
                _ if !starved.is_empty() => format!("At {at}, {} would run out.", listed(&starved)),
                Some(entry) => format!(
                    "{} paces itself by its budget, and at {at} its score would fall from {} to {}.",
                    bots[entry].name,
                    percent(measured.bot(entry).score),
                    percent(point.bot(entry).score)
                ),
                None => break point,
            });
            fuel = rung_above(fuel).min(if fuel < in_force { in_force } else { ceiling.fuel });
        };

        let mut reasons = vec![fuel_reason];
        reasons.extend(objection.map(|objection| format!("{objection} So fuel is {}.", short_amount(fuel))));
        let paced: Vec<_> = bots.iter().filter(|bot| bot.read_limits).map(|bot| &bot.name).collect();
        if !paced.is_empty() && fuel < in_force {
            reasons.push(format!(
                "Bots that pace themselves ({}) keep their scores, but search less. Grant more to reward search.",
                listed(&paced)
            ));
        }
        if fuel > in_force && measured.standings.iter().any(|bot| bot.out_of_fuel > 0 && !hopeless.contains(&bot.entry))
        {
            reasons.push("Bots ran out in the measuring run, so this may be tight. Tune again at these limits.".into());
        }
        reasons.push(start_reason);
        reasons.extend(hopeless.iter().map(|&entry| {
            let name = &bots[entry].name;
            match sweep.scale.is_own(entry, Limit::Fuel) {
                true => format!("{name} runs out of the fuel that it has of its own, which no budget changes."),
                false => format!(
                    "{name} runs out even at {}, and is not provided for. If it is no endless loop, tune with more --fuel.",
                    short_amount(ceiling.fuel)
                ),
            }
        }));
        reasons.push(verdict(&point));
        Ok(Self { recommended: point.budget, reasons })
    }

    /// For the top of a league file.
    pub fn lines(&self) -> String {
        let Budget { fuel, bank, start_fuel } = self.recommended;
        [toml_line("fuel", fuel), toml_line("bank", bank), toml_line("start_fuel", start_fuel)].join("\n")
    }
}

/// The fuel that a bot should be granted before any headroom, where the measuring run can say.
pub(super) fn wants(sweep: &Sweep<'_>, bots: &[BotFigures], entry: usize) -> Option<Fuel> {
    // A large bank may cover a whole match, but an ordinary call should not have to draw on it.
    let ordinary = if sweep.scale.is_own(entry, Limit::Fuel) || bots[entry].read_limits { 0 } else { bots[entry].p50 };
    Some(sweep.measurement.appetites[entry].least_on_scale?.max(ordinary)).filter(|&fuel| fuel > 0)
}

fn first_fuel(sweep: &Sweep<'_>, bots: &[BotFigures]) -> (Fuel, String) {
    let wanted = (0..bots.len()).rev().filter_map(|entry| Some((entry, wants(sweep, bots, entry)?)));
    let Some((entry, wanted)) = wanted.max_by_key(|&(_, fuel)| fuel) else {
        let reason =
            "Every bot faults, paces itself or has limits of its own, so the search starts at the fuel in force.";
        return (sweep.scale.in_force().fuel, reason.into());
    };
    let (name, fuel) = (&bots[entry].name, rung_at_least(wanted.saturating_mul(HEADROOM)));
    let [wanted, bank, round] = [wanted, sweep.scale.budget(wanted).bank, fuel].map(short_amount);
    let reason = format!(
        "Of the bots with a fixed appetite {name} is the dearest, and gets by on {wanted} with a bank of {bank}. \
         Twice that, rounded up, is {round}."
    );
    (fuel, reason)
}

fn start_fuel(sweep: &Sweep<'_>, bots: &[BotFigures], measured: &Point) -> (Fuel, String) {
    let in_force = measured.budget.start_fuel;
    let following = || (0..bots.len()).filter(|&entry| !sweep.scale.is_own(entry, Limit::StartFuel));
    if let Some(entry) = following().find(|&entry| measured.bot(entry).out_of_start_fuel > 0) {
        let reason =
            format!("{} ran out while starting; tune with more --start-fuel to see its need.", bots[entry].name);
        return (in_force.max(Limits::default().start_fuel), reason);
    }
    let Some(dearest) = following().rev().map(|entry| &bots[entry]).max_by_key(|bot| bot.start) else {
        return (in_force, "Every bot has a start_fuel of its own, so the league's stays.".into());
    };
    let (roomy, start) = (rung_at_least(dearest.start.saturating_mul(HEADROOM)), short_amount(dearest.start));
    match dearest.read_limits && roomy > in_force {
        true => (in_force, format!("{} takes {start} to start, and paces itself, so start_fuel stays.", dearest.name)),
        false => (
            roomy,
            format!("{} takes the most to start, {start}, and start_fuel is at least twice that.", dearest.name),
        ),
    }
}

/// What playing the league at some limits showed.
pub(super) fn verdict(point: &Point) -> String {
    let starved = point.standings.iter().filter(|bot| bot.out_of_fuel + bot.out_of_start_fuel > 0);
    let starved: Vec<_> = starved.map(|bot| bot.standing.name.as_str()).collect();
    let who = if starved.is_empty() { "no bot runs out".into() } else { format!("{} would run out", listed(&starved)) };
    match point.results_changed {
        0 => format!("At these limits {who}, and every match has the result that it has now."),
        changed => {
            let changed = bout_core::text::counted(changed, "match has", "matches have");
            format!("At these limits {who}, and {changed} another result than now.")
        }
    }
}
