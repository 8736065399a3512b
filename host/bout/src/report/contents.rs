//! Gathers what a stored league's report shows: its standings, a sample of replays with their logs, and any verification.

use std::collections::BTreeSet;

use bout_core::{Fuel, Replay};
use bout_league::Slot;
use bout_report::{LeagueReport, Packed, Survey, Verification, replay_with_logs, shorten_log};
use bout_runner::MatchRunner;
use rayon::prelude::*;

use crate::{error::Result, field::Field, stored::StoredLeague};

/// A league stores no logs, so they come from playing a match again. That may use this much fuel, which takes a fraction
/// of a second, plus a twentieth of what the league used.
const FUEL_FOR_LOGS: u128 = 2_000_000_000;
/// Bytes of log that a report's replays share between them.
const ROOM_FOR_LOGS: usize = 1 << 20;

/// With no `field`, its replays carry no logs.
pub(super) fn league_report(
    stored: &StoredLeague,
    field: Option<&Field>,
    sample_size: Option<usize>,
    verification: Option<&Verification>,
) -> Result<String> {
    let league = stored.store.league();
    let summary = stored.results()?.summary;
    let mut survey = Survey::new(league);
    for played in stored.store.matches() {
        let played = played?;
        survey.add(played.slot, &played.record()?);
    }
    let sample = survey.sample(league, &summary, sample_size).into_iter();
    let sample = sample.map(|slot| Ok((slot, stored.replay_at(slot)?))).collect::<Result<Vec<_>>>()?;

    let watched = worth_watching(&sample, FUEL_FOR_LOGS + survey.fuel() / 20);
    let pack = |(slot, replay): &(Slot, Replay)| -> Result<_> {
        let mut logs = match field {
            Some(field) if watched.contains(slot) => field.logs_of(*slot, replay)?,
            _ => None,
        };
        for log in logs.iter_mut().flatten() {
            shorten_log(log, ROOM_FOR_LOGS / (2 * watched.len()));
        }
        Ok(((*slot, Packed::new(&replay_with_logs(replay, logs.as_ref()))), logs.is_some()))
    };
    let (replays, logged): (Vec<_>, Vec<_>) = match field {
        Some(field) => field.threads().install(|| sample.par_iter().map(pack).collect::<Result<_>>()),
        None => sample.iter().map(pack).collect(),
    }?;
    let report = LeagueReport {
        league,
        summary: &summary,
        survey: &survey,
        rules: &stored.referee.figures(),
        replays: &replays,
        without_logs: logged.iter().filter(|&&logged| !logged).count(),
        verification,
    };
    Ok(report.render())
}

/// The matches that `budget` pays for, those with a fault first. Fuel decides, so it is the same choice everywhere.
fn worth_watching(sample: &[(Slot, Replay)], mut budget: u128) -> BTreeSet<Slot> {
    let costs = sample.iter().map(|(slot, Replay { record, .. })| {
        let calls = record.steps.as_flattened();
        let fuel = calls.iter().map(|call| call.fuel).chain(record.starts.concat()).fold(0, Fuel::saturating_add);
        (calls.iter().all(|call| call.fault().is_none()), fuel, *slot)
    });
    let mut pay = |fuel: Fuel| budget.checked_sub(fuel.into()).map(|left| budget = left).is_some();
    costs.collect::<BTreeSet<_>>().into_iter().filter(|&(_, fuel, _)| pay(fuel)).map(|(.., slot)| slot).collect()
}
