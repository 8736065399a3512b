//! Checking a stored league: its schedule, its finalists, its seal and every match.

use std::collections::BTreeSet;

use bout_core::{BOTS_GIVE, Difference, HostFailure, MatchFailure, MatchRecord, Preimage, Rulebook, seed::Draws, text};
use bout_league::{League, MatchSlot, Shard, Stage, Tally, finalists};
use bout_store::{MatchRow, Store, StoreError, Totals, awaits_finalists};
use rayon::ThreadPool;

use crate::{
    MatchPlayer, Progress, RunError, Verdict,
    play::slots,
    try_each,
    verify_replay::{failed_again, without_fuel},
};

/// How the bots are run again.
pub struct PlayAgain<'a> {
    pub player: &'a dyn MatchPlayer,
    /// False under the meter of an earlier release, whose fuel this one can't count.
    pub same_meter: bool,
    /// How many matches, and the text that they are drawn by. None for all.
    pub sample: Option<(u64, &'a str)>,
}

/// The matches that one shard of a verification checks: those that it would play, and its turn of the finals.
struct Share<'a> {
    whole: &'a League,
    first_stage: League,
    shard: Shard,
}

impl Share<'_> {
    fn holds(&self, slot: &MatchSlot) -> bool {
        if !self.whole.is_final(slot) {
            return self.first_stage.timetable().holds(slot);
        }
        let turn = self.whole.timetable().index(slot).map(|index| index % u64::from(self.shard.count()) + 1);
        turn == Some(self.shard.number().into())
    }

    fn matches(&self) -> u64 {
        let finals = Stage::Finals.runs(self.whole).flat_map(slots).filter(|slot| self.holds(slot));
        self.first_stage.timetable().matches() + finals.count() as u64
    }
}

/// Checks the schedule, the finalists and the seal of all that is stored, and the matches that fall to `shard`.
/// With no `again`, it checks all that can be checked with no bot at hand.
///
/// If all of a league passes, it also gives what [`Store::checked_totals`] would read again.
pub fn verify_with_totals(
    store: &Store,
    shard: Option<Shard>,
    rulebook: &dyn Rulebook,
    threads: &ThreadPool,
    again: Option<&PlayAgain<'_>>,
    progress: &dyn Progress,
) -> Result<(Verdict, Option<Totals>), RunError> {
    let (league, timetable) = (store.league(), store.league().timetable());
    if (rulebook.game_sha256(), rulebook.seats()) != (league.layout().game_sha256, league.layout().seats) {
        return Err(StoreError::Refused(format!("it is not a league of this game, {}", rulebook.game())).into());
    }
    let meter_checked = again.is_some_and(|again| again.same_meter);
    let part = shard.map(|shard| Share { whole: league, first_stage: league.with_shard(Some(shard)), shard });
    let shard = shard.or(league.shard());
    let mut verdict = Verdict { meter_checked, bots_run: again.is_some(), shard, ..Verdict::default() };
    match store.check_structure() {
        Err(StoreError::Damaged(cause)) => {
            verdict.report_league("league.db", cause);
            return Ok((verdict, None));
        }
        checked => checked?,
    }
    let rows = store.row_count()?;
    let to_check = part.as_ref().map_or(rows, Share::matches);
    let sample = again.and_then(|again| again.sample).map(|(size, seed)| draw_sample(size, seed, shard, to_check));
    progress.begin(to_check);

    let (mut totals, mut unreadable, mut doubled, mut before) = (Totals::default(), None, Vec::new(), None);
    let stored = store.rows().map_while(|stored| stored.map_err(|error| unreadable = Some(error)).ok());
    let stored = stored.inspect(|stored| {
        totals.add(league, stored);
        doubled.extend(before.replace(stored.slot).filter(|&before| before == stored.slot));
    });
    let stored = stored.filter(|stored| part.as_ref().is_none_or(|part| part.holds(&stored.slot)));
    let check = |(position, stored): (u64, MatchRow)| {
        progress.may_continue()?;
        let drawn = sample.as_ref().is_none_or(|sample| sample.contains(&position));
        let difference = check_match(&stored, league, rulebook, again.filter(|_| drawn))?;
        Ok::<_, HostFailure>((drawn, difference.map(|difference| (timetable.index(&stored.slot), difference))))
    };
    try_each(threads, (0..).zip(stored), check, |batch| {
        progress.advance(batch.len() as u64);
        for (drawn, difference) in batch {
            verdict.matches += 1;
            verdict.checked += u64::from(drawn);
            verdict.identical += u64::from(drawn && difference.is_none());
            if let Some((index, difference)) = difference {
                verdict.report(index, difference);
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
            // Any difference above would show in the finalists and the seal too, and say nothing new there.
            if verdict.passed() {
                check_finalists(league, tally, &mut verdict);
            }
            if verdict.passed() {
                check_seal(store, &totals, part.is_none(), &mut verdict)?;
            }
        }
    }
    let totals = (verdict.passed() && part.is_none()).then_some(totals);
    Ok((verdict, totals))
}

fn check_match(
    row: &MatchRow,
    league: &League,
    rulebook: &dyn Rulebook,
    again: Option<&PlayAgain<'_>>,
) -> Result<Option<Difference>, HostFailure> {
    let Ok(record) = row.record() else {
        return Ok(Some(Difference { at: "calls".into(), what: "its stored commands and fuel can't be read".into() }));
    };
    let by_rules = || rulebook.check(&league.seating(&row.slot), &record);
    let Some(again) = again else { return by_rules() };
    let played = match again.player.play(&row.slot) {
        Ok(played) => played,
        Err(MatchFailure::Game(failure)) => return Ok(Some(failed_again(&failure))),
        Err(MatchFailure::Host(failure)) => return Err(failure),
    };
    let differs = |played: &MatchRecord| rulebook.difference(&league.seating(&row.slot), &record, played, BOTS_GIVE);
    match again.same_meter {
        // A record that equals one just played has passed the rules, and its hashes are those of its data.
        true => Ok((played != record).then(|| differs(&played))),
        false if played.hash == record.hash => by_rules(),
        false => Ok(Some(differs(&without_fuel(played, &record)))),
    }
}

fn check_finalists(league: &League, tally: &Tally, verdict: &mut Verdict) {
    if awaits_finalists(league) {
        verdict.report_league("finals", "they were never played; run `bout league --resume --out` on it");
    }
    let Some(stored) = league.finalists() else { return };
    let derived = finalists(league, tally);
    for (these, others, what) in [
        (stored, &derived[..], "is a finalist, but not among the best of the first stage"),
        (&derived, stored, "is among the best of the first stage, but not a finalist"),
    ] {
        for &entry in these.iter().filter(|entry| !others.contains(entry)) {
            verdict.report_league("finals", format!("{} {what}", league.entries()[entry].bot.name));
        }
    }
}

fn check_schedule(
    store: &Store,
    strays: u64,
    doubled: &[MatchSlot],
    tally: &Tally,
    verdict: &mut Verdict,
) -> Result<(), StoreError> {
    let (league, timetable) = (store.league(), store.league().timetable());
    let mut report = |slot, what| verdict.report(timetable.index(&slot), Difference { at: "schedule".into(), what });
    doubled.iter().for_each(|&slot| report(slot, "it is stored twice".into()));
    if tally.matches != timetable.matches() + doubled.len() as u64 {
        for gap in store.gaps() {
            let (pairing, numbers) = gap?;
            let names: Vec<&str> = pairing.iter().map(|&entry| &*league.entries()[entry].bot.name).collect();
            let gap = text::counted(numbers.len() as u64, "match", "matches");
            let what = format!("missing from here: {gap} of {}", names.join(" and "));
            report(MatchSlot { pairing, number: numbers.start }, what);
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
