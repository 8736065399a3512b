//! Gathers what a stored league's report shows: its tally, a sample of replays with their logs, and any verification.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Result, bail};
use bout_core::{Fuel, LogEntry, Replay};
use bout_league::Slot;
use bout_report::{LeagueReport, Packed, Survey, Verification, replay_with_logs, shorten_log};
use bout_runner::Engine;
use bout_sandbox::Watch;
use bout_store::{Store, StoreError};
use rayon::prelude::*;

use crate::{
    exit,
    field::Field,
    stored::StoredLeague,
    terminal,
    verification::{Findings, record},
};

pub const REPORT_FILE: &str = "report.html";

/// A league stores no logs, so they come from playing a match again. That may burn this much, a fraction of a second,
/// and a twentieth of what the league did.
const FUEL_FOR_LOGS: u128 = 2_000_000_000;
/// Bytes of log that a report's replays share between them.
const ROOM_FOR_LOGS: usize = 1 << 20;

/// Refuses a folder for a new league if its report would take the place of somebody's file.
pub fn spare_report_in(folder: &Path) -> Result<()> {
    if !Store::is_league(folder) && folder.join(REPORT_FILE).exists() {
        bail!("it has a {REPORT_FILE} but no league, and the file would be lost; choose another --out");
    }
    Ok(())
}

/// Writes the report of a league that was just played into its folder, and says where. The league is safe by now, so
/// a failure is only a warning.
pub fn leave_in(folder: &Path, field: &Field) {
    let path = folder.join(REPORT_FILE);
    let write = || {
        let stored = StoredLeague::open(folder)?;
        write_inside(&path, &league_report(&stored, Some(field), None, record::read(&stored).as_ref())?)
    };
    match write() {
        Ok(()) => terminal::note(&format!("The report is {}", path.display())),
        Err(error) => terminal::warn(&format!("no report was written ({error:#}); `bout report` tries again")),
    }
}

/// Records a verdict in a league's folder, and makes the report there again so that it shows that verdict.
pub fn follow_verdict(folder: &Path, findings: &Findings) {
    let (verification, is_new) = record::write(folder, findings);
    let field = findings.league.as_ref().and_then(|(_, field)| field.as_ref());
    let path = folder.join(REPORT_FILE);
    // Without the bots the report would lose its logs, which only a new verdict is worth.
    if !path.exists() || !(is_new || field.is_some()) {
        return;
    }
    let written = verified_report(findings, field, None, &verification).and_then(|page| write_inside(&path, &page));
    if let Some(error) = written.err().filter(|_| !findings.verdict.passed()) {
        terminal::warn(&format!("{} does not show this verdict, so don't trust it ({error:#})", path.display()));
    }
}

/// The report of a league that was just verified. If it is too damaged for one, a page that says so.
pub fn verified_report(
    findings: &Findings,
    field: Option<&Field>,
    sample_size: Option<usize>,
    verification: &Verification,
) -> Result<String> {
    let Some((stored, _)) = findings.league.as_ref().filter(|_| findings.verdict.hash.is_some()) else {
        return Ok(verification.failure_page());
    };
    match league_report(stored, field, sample_size, Some(verification)) {
        Err(error) if !findings.verdict.passed() && !exit::is_host_failure(&error) => Ok(verification.failure_page()),
        report => report,
    }
}

/// With no `field`, its replays carry no logs.
pub fn league_report(
    stored: &StoredLeague,
    field: Option<&Field>,
    sample_size: Option<usize>,
    verification: Option<&Verification>,
) -> Result<String> {
    let league = stored.store.league();
    let summary = stored.summary()?;
    let mut survey = Survey::new(league);
    for played in stored.store.matches() {
        let played = played?;
        survey.add(played.slot, &played.record()?);
    }
    let sample = survey.sample(league, &summary, sample_size).into_iter();
    let sample = sample.map(|slot| Ok((slot, stored.replay(slot)?))).collect::<Result<Vec<_>>>()?;

    let watched = worth_watching(&sample, FUEL_FOR_LOGS + survey.fuel() / 20);
    let pack = |(slot, replay): &(Slot, Replay)| -> Result<_> {
        let mut logs = match field {
            Some(field) if watched.contains(slot) => logs_of(field, *slot, replay)?,
            _ => None,
        };
        logs.iter_mut().flatten().for_each(|log| shorten_log(log, ROOM_FOR_LOGS / (2 * watched.len())));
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

/// None if the match does not play as it is stored, since the logs would then be another match's.
pub fn logs_of(field: &Field, slot: Slot, replay: &Replay) -> Result<Option<[Vec<LogEntry>; 2]>> {
    let (record, insights) = field.watch(slot, Watch { logs: true })?;
    Ok((record == replay.record).then(|| insights.map(|insight| insight.log)))
}

/// Writes a file that the user did not name, in a folder that may be a stranger's.
pub fn write_inside(path: &Path, text: &str) -> Result<()> {
    Ok(bout_store::write_inside(path, text.as_bytes()).map_err(|error| StoreError::io(path, &error))?)
}
