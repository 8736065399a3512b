//! Gathers what a stored league's report shows: its tally, a sample of replays with their logs, and any verification.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use bout_core::{Fuel, LogEntry, Replay};
use bout_league::{Slot, Summary, Tally};
use bout_report::{LeagueReport, Packed, Survey, Verification, replay_with_logs, shorten_log};
use bout_runner::{Engine, Verdict};
use bout_sandbox::Watch;
use bout_store::Store;
use rayon::prelude::*;

use crate::{
    field::Field,
    stored::{self, StoredLeague},
    terminal,
};

pub const REPORT_FILE: &str = "report.html";
const VERIFICATION_FILE: &str = "verification.json";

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
        let report = league_report(&StoredLeague::open(folder)?, Some(field), None, recorded(folder).as_ref())?;
        write_inside(&path, &report)
    };
    match write() {
        Ok(()) => terminal::note(&format!("The report is {}", path.display())),
        Err(error) => terminal::warn(&format!("no report was written ({error:#}); `bout report` tries again")),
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
    let (mut tally, mut survey) = (Tally::default(), Survey::new(league));
    for played in stored.store.matches() {
        let played = played?;
        tally.add(played.slot, &played.result);
        survey.add(played.slot, &played.record()?);
    }
    let summary = Summary::new(league, &tally);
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

/// The verification that was left in a league's folder. The report checks that it is of the league as it is now.
pub fn recorded(folder: &Path) -> Option<Verification> {
    serde_json::from_slice(&fs::read(verification_file(folder)).ok()?).ok()
}

/// Leaves a verdict in the league's folder for its report, if the folder can be written. A pass does not replace what
/// a more thorough run found.
pub fn record(folder: &Path, verdict: &Verdict) -> Option<Verification> {
    let path = verification_file(folder);
    if verdict.hash.is_none() {
        let _ = fs::remove_file(&path);
    }
    let found = Verification {
        hash: verdict.hash?,
        matches: verdict.matches,
        replayed: if verdict.bots_run { verdict.checked } else { 0 },
        meter_checked: verdict.meter_checked,
        differences: verdict.differences.iter().map(ToString::to_string).collect(),
    };
    let stands = |earlier: &Verification| earlier.hash == found.hash && earlier.replayed > found.replayed;
    if let Some(earlier) = recorded(folder).filter(|earlier| verdict.passed() && stands(earlier)) {
        return Some(earlier);
    }
    let _ = terminal::json_line(&found).and_then(|json| write_inside(&path, &json));
    Some(found)
}

/// Writes a file that the user did not name. Its folder may be a stranger's, so a link is replaced, not written through.
pub fn write_inside(path: &Path, text: &str) -> Result<()> {
    if path.is_symlink() {
        fs::remove_file(path).with_context(|| path.display().to_string())?;
    }
    stored::write(path, text.as_bytes())
}

fn verification_file(folder: &Path) -> PathBuf {
    folder.join(VERIFICATION_FILE)
}
