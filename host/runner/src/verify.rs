//! Checking a stored league: its schedule, its seal and every match.

use std::collections::BTreeSet;

use bout_core::{
    BOTS_GIVE, Difference, HostFailure, Lineup, Preimage, Record, Referee, between_records, seed::Draws, text,
};
use bout_league::{Shard, Slot, Tally};
use bout_store::{Store, StoreError, StoredMatch, Totals};
use rayon::ThreadPool;

use crate::{MatchRunner, Progress, RunError, Verdict, play_each, verify_replay::without_fuel};

/// How the bots are run again.
pub struct Rerun<'a> {
    pub engine: &'a dyn MatchRunner,
    /// False under the meter of an earlier release, whose fuel this one can't count.
    pub same_meter: bool,
    /// How many matches, and the text that they are drawn by. None for all.
    pub sample: Option<(u64, &'a str)>,
}

/// With no `rerun`, checks all that can be checked with no bot at hand.
pub fn verify_league(
    store: &Store,
    referee: &dyn Referee,
    threads: &ThreadPool,
    rerun: Option<&Rerun<'_>>,
    progress: &dyn Progress,
) -> Result<Verdict, RunError> {
    verify_shard_of(store, None, referee, threads, rerun, progress)
}

/// Checks the schedule and the seal of all that is stored, but only the matches that fall to `shard`.
pub fn verify_shard_of(
    store: &Store,
    shard: Option<Shard>,
    referee: &dyn Referee,
    threads: &ThreadPool,
    rerun: Option<&Rerun<'_>>,
    progress: &dyn Progress,
) -> Result<Verdict, RunError> {
    Ok(verify_with_totals(store, shard, referee, threads, rerun, progress)?.0)
}

/// As [`verify_shard_of`]. If all of a league passes, it also gives what [`Store::checked_totals`] would read again.
pub fn verify_with_totals(
    store: &Store,
    shard: Option<Shard>,
    referee: &dyn Referee,
    threads: &ThreadPool,
    rerun: Option<&Rerun<'_>>,
    progress: &dyn Progress,
) -> Result<(Verdict, Option<Totals>), RunError> {
    let (league, schedule) = (store.league(), store.league().schedule());
    let meter_checked = rerun.is_some_and(|rerun| rerun.same_meter);
    let part = shard.map(|_| league.with_shard(shard).schedule());
    let shard = shard.or(league.shard());
    let mut verdict = Verdict { meter_checked, bots_run: rerun.is_some(), shard, ..Verdict::default() };
    match store.check_structure() {
        Err(StoreError::Damaged(cause)) => {
            verdict.report_league("league.db", cause);
            return Ok((verdict, None));
        }
        checked => checked?,
    }
    let rows = store.row_count()?;
    let to_check = part.as_ref().map_or(rows, |part| part.matches());
    let sample = rerun.and_then(|rerun| rerun.sample).map(|(size, seed)| draw_sample(size, seed, shard, to_check));
    progress.begin(to_check);

    let (mut totals, mut unreadable, mut doubled, mut before) = (Totals::default(), None, Vec::new(), None);
    let stored = store.matches().map_while(|stored| stored.map_err(|error| unreadable = Some(error)).ok());
    let stored = stored.inspect(|stored| {
        totals.add(stored);
        doubled.extend(before.replace(stored.slot).filter(|&before| before == stored.slot));
    });
    let stored = stored.filter(|stored| part.as_ref().is_none_or(|part| part.holds(stored.slot)));
    let check = |(position, stored): (u64, StoredMatch)| {
        progress.may_continue()?;
        let drawn = sample.as_ref().is_none_or(|sample| sample.contains(&position));
        let difference = check_match(&stored, referee, league.lineup(stored.slot), rerun.filter(|_| drawn))?;
        Ok((stored.slot, drawn, difference))
    };
    play_each(threads, (0..).zip(stored), check, |batch| {
        progress.advance(batch.len() as u64);
        for (slot, drawn, difference) in batch {
            verdict.matches += 1;
            verdict.checked += u64::from(drawn);
            verdict.identical += u64::from(drawn && difference.is_none());
            if let Some(difference) = difference {
                verdict.report(schedule.index(slot), difference);
            }
        }
        Ok::<_, RunError>(())
    })?;
    let tally = &totals.tally;
    verdict.hash = Some(tally.hash());
    for problem in league.arrival_problems() {
        verdict.report_league("entries", problem);
    }

    match unreadable {
        Some(StoreError::Damaged(cause)) => verdict.report_league("league.db", cause),
        Some(error) => return Err(error.into()),
        None => {
            check_schedule(store, rows.saturating_sub(tally.matches), &doubled, tally, &mut verdict)?;
            // Any difference above would show in the seal too, and say nothing new there.
            if verdict.passed() {
                check_seal(store, &totals, part.is_none(), &mut verdict)?;
            }
        }
    }
    let totals = (verdict.passed() && part.is_none()).then_some(totals);
    Ok((verdict, totals))
}

fn check_match(
    stored: &StoredMatch,
    referee: &dyn Referee,
    lineup: Lineup<'_>,
    rerun: Option<&Rerun<'_>>,
) -> Result<Option<Difference>, HostFailure> {
    let Ok(record) = stored.record() else {
        return Ok(Some(Difference { at: "calls".into(), what: "its stored commands and fuel can't be read".into() }));
    };
    let Some(rerun) = rerun else {
        return Ok(referee.check(lineup, &record).err());
    };
    let played = rerun.engine.play(stored.slot)?;
    let differs = |played: &Record| between_records(referee, lineup, &record, played, BOTS_GIVE);
    Ok(match rerun.same_meter {
        // A record that equals one just played has passed the rules, and its hashes are those of its data.
        true => (played != record).then(|| differs(&played)),
        false if played.hash == record.hash => referee.check(lineup, &record).err(),
        false => Some(differs(&without_fuel(played, &record))),
    })
}

fn check_schedule(
    store: &Store,
    strays: u64,
    doubled: &[Slot],
    tally: &Tally,
    verdict: &mut Verdict,
) -> Result<(), StoreError> {
    let (league, schedule) = (store.league(), store.league().schedule());
    let mut report = |slot, what| verdict.report(schedule.index(slot), Difference { at: "schedule".into(), what });
    doubled.iter().for_each(|&slot| report(slot, "it is stored twice".into()));
    if tally.matches != schedule.matches() + doubled.len() as u64 {
        for (pairing, numbers) in store.missing()? {
            let [low, high] = pairing.map(|entry| &league.entries()[entry].bot.name);
            let gap = text::counted(numbers.len() as u64, "match", "matches");
            report(Slot { pairing, number: numbers.start }, format!("missing from here: {gap} of {low} and {high}"));
        }
    }
    if strays > 0 {
        let strays = text::counted(strays, "stored match has", "stored matches have");
        verdict.report_league("schedule", format!("{strays} no position in the schedule"));
    }
    Ok(())
}

/// A changed row is left to the shard that it falls to, unless `every_row` is checked here.
fn check_seal(store: &Store, totals: &Totals, every_row: bool, verdict: &mut Verdict) -> Result<(), StoreError> {
    if store.seal()?.is_none() {
        verdict.report_league("seal", "the league was never finished; run `bout league --resume --out` on it");
    } else if let Some(difference) = store.seal_difference(totals, every_row)? {
        verdict.report(None, difference);
    }
    Ok(())
}

/// `size` distinct numbers below `count`, by Floyd's method.
fn draw_sample(size: u64, seed: &str, shard: Option<Shard>, count: u64) -> BTreeSet<u64> {
    let mut preimage = Preimage::new("bout sample");
    preimage.text(seed);
    // Shards are laid out alike, so the same draws would try the same few bots in all of them.
    shard.into_iter().for_each(|shard| _ = preimage.u32(shard.number()));
    let mut draws = Draws::new(preimage.finish());
    let mut sample = BTreeSet::new();
    for last in count.saturating_sub(size)..count {
        if !sample.insert(draws.below(last + 1)) {
            sample.insert(last);
        }
    }
    sample
}
