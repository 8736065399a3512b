//! Gathers what a stored league's report shows: its standings, a sample of replays with their logs, and any verification.

use std::{collections::BTreeSet, sync::Arc};

use bout_core::{Fault, Fuel, MatchReplay, Rulebook};
use bout_league::{LeagueSummary, MatchSlot};
use bout_report::{Report, ShownMatch, Survey, Verification, shorten_log};
use bout_runner::MatchPlayer;
use rayon::prelude::*;

use crate::{error::Result, field::Field, host::Host, stored::StoredLeague};

/// A league stores no logs, so they come from playing a match again. That may use this much fuel, which takes a fraction
/// of a second, plus a twentieth of what the league used.
const FUEL_FOR_LOGS: u128 = 2_000_000_000;
/// Bytes of log that a report's replays share between them.
const ROOM_FOR_LOGS: usize = 1 << 20;
/// Once a custom game's referee has used this much for pictures, a sample of no stated size ends.
const FUEL_FOR_PICTURES: Fuel = 10_000_000_000;
/// Replays that are prepared side by side. It is fixed, so that the sample does not depend on the threads.
const BATCH: usize = 8;

/// What a league's report is made from.
pub(super) struct Contents<'a> {
    pub host: &'a Host,
    pub stored: &'a StoredLeague,
    /// Without it, the replays carry no logs.
    pub field: Option<&'a Field>,
    /// If the caller has computed it already.
    pub summary: Option<&'a LeagueSummary>,
    pub sample_size: Option<usize>,
    pub verification: Option<&'a Verification>,
}

impl Contents<'_> {
    pub fn render(self) -> Result<String> {
        let Self { host, stored, field, summary, sample_size, verification } = self;
        let league = stored.store.league();
        let computed = if summary.is_none() { Some(stored.results()?.summary) } else { None };
        let summary = summary.or(computed.as_ref()).expect("one of the two is there");
        let mut survey = Survey::new(league);
        for played in stored.store.rows() {
            let played = played?;
            survey.add_match(&played.slot, &played.record()?);
        }
        let (title, rulebook) = drawing_rulebook(host, stored, field)?;
        let sample = survey.sample_by_priority(league, summary, sample_size).into_iter();
        let sample =
            sample.map(|slot| Ok((slot, MatchReplay { rulebook: rulebook.clone(), ..stored.replay_at(&slot)? })));
        let sample = sample.collect::<Result<Vec<_>>>()?;

        let watched = worth_watching(&sample, FUEL_FOR_LOGS + survey.fuel() / 20);
        let pack = |(slot, replay): &(MatchSlot, MatchReplay)| -> Result<_> {
            let mut logs = match field {
                Some(field) if watched.contains(slot) => field.with_logs(slot, replay)?.map(|played| played.logs),
                _ => None,
            };
            for log in logs.iter_mut().flatten() {
                shorten_log(log, ROOM_FOR_LOGS / (replay.bots.len() * watched.len()));
            }
            let view = rulebook.view(&replay.seating(), &replay.record)?;
            let packed = ShownMatch { replay, logs: logs.as_deref(), view: view.as_ref() }.packed();
            Ok(((*slot, packed), logs.is_none(), view.map_or(0, |view| view.fuel)))
        };
        let (mut replays, mut without_logs, mut fuel) = (Vec::new(), 0, 0);
        for batch in sample.chunks(BATCH) {
            let packed: Vec<_> = match field {
                Some(field) => field.threads().install(|| batch.par_iter().map(pack).collect::<Result<_>>()),
                None => batch.iter().map(pack).collect(),
            }?;
            for (replay, has_no_logs, used) in packed {
                replays.push(replay);
                without_logs += usize::from(has_no_logs);
                fuel += used;
            }
            if fuel > FUEL_FOR_PICTURES && sample_size.is_none() {
                break;
            }
        }
        let report = Report {
            league,
            summary,
            survey: &survey,
            title: title.as_deref(),
            parameters: &rulebook.parameters(),
            replays: &replays,
            without_logs,
            keep_all_replays: sample_size.is_some(),
            verification,
        };
        Ok(report.render())
    }
}

/// A custom game's title, and the league's rulebook with its referee if that can be run.
pub(super) fn drawing_rulebook(
    host: &Host,
    stored: &StoredLeague,
    field: Option<&Field>,
) -> Result<(Option<String>, Arc<dyn Rulebook>)> {
    let refereed = match field {
        Some(field) => Ok((field.game.clone(), field.rulebook.clone())),
        None => stored.game(host).and_then(|game| Ok((game.clone(), stored.refereed(host, &game)?))),
    };
    match refereed {
        Ok((game, rulebook)) => Ok((game.is_custom().then(|| game.title().into()), rulebook)),
        Err(error) if error.is_fatal() => Err(error),
        Err(_) => Ok((None, stored.rulebook.clone())),
    }
}

/// The matches that `budget` pays for, those with a fault first. Fuel decides, so it is the same choice everywhere.
fn worth_watching(sample: &[(MatchSlot, MatchReplay)], mut budget: u128) -> BTreeSet<MatchSlot> {
    let costs = sample.iter().map(|(slot, replay)| {
        (replay.record.seats.iter().all(|seat| seat.faults().next().is_none()), fuel_burnt(replay), *slot)
    });
    let mut pay = |fuel: Fuel| budget.checked_sub(fuel.into()).map(|left| budget = left).is_some();
    costs.collect::<BTreeSet<_>>().into_iter().filter(|&(_, fuel, _)| pay(fuel)).map(|(.., slot)| slot).collect()
}

/// A crash is charged its whole allowance, but takes no time for it.
fn fuel_burnt(MatchReplay { record, bots, .. }: &MatchReplay) -> Fuel {
    let calls = record.seats.iter().flat_map(|seat| &seat.calls);
    let burnt = calls.filter(|call| call.fault().is_none_or(|fault| fault == Fault::OutOfFuel)).map(|call| call.fuel);
    let starts = record.seats.iter().zip(bots).flat_map(|(seat, bot)| {
        let results = seat.start_results(&bot.limits);
        results.map(|start| {
            start.unwrap_or_else(|fault| if fault == Fault::OutOfFuel { bot.limits.start_fuel } else { 0 })
        })
    });
    burnt.chain(starts).fold(0, Fuel::saturating_add)
}
