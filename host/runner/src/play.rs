//! Playing a league: its first stage, and then the finals among the best of it.

use bout_core::MatchFailure;
use bout_league::{League, MatchBrief, MatchSlot, Stage, Tally, finalists};
use bout_store::{MatchRow, Run, StoreError, Totals, Writer, awaits_finalists};

use crate::{MatchPlayer, PlayError, Progress, try_each, try_in_order};

pub(crate) fn slots((pairing, numbers): Run) -> impl Iterator<Item = MatchSlot> {
    numbers.map(move |number| MatchSlot { pairing, number })
}

/// Plays all that a league's folder lacks, the finals too. It can be stopped at any point, and run again.
///
/// Gives the totals for [`Writer::finish_with`], and how many matches it played. The writer's league has the finalists.
pub fn play_league_into(
    writer: &mut Writer,
    player: &dyn MatchPlayer,
    progress: &dyn Progress,
) -> Result<(Totals, u64), PlayError> {
    let played = play_gaps(writer, player, Stage::First.runs(writer.league()), &|_| true, 0, progress)?;
    play_finals_into(writer, player, played, progress)
}

/// The rest of [`play_league_into`] once the first stage is stored. `done` is what `progress` has counted so far.
pub(crate) fn play_finals_into(
    writer: &mut Writer,
    player: &dyn MatchPlayer,
    mut done: u64,
    progress: &dyn Progress,
) -> Result<(Totals, u64), PlayError> {
    let mut totals = Totals::default();
    writer.add_to_totals(&mut totals, Stage::First.runs(writer.league()))?;
    if awaits_finalists(writer.league()) || writer.league().finalists().is_some() {
        writer.set_finalists(finalists(writer.league(), &totals.tally))?;
        done += play_gaps(writer, player, Stage::Finals.runs(writer.league()), &|_| true, done, progress)?;
        writer.add_to_totals(&mut totals, Stage::Finals.runs(writer.league()))?;
    }
    Ok((totals, done))
}

/// Plays the matches of these runs that the folder lacks and `wanted` picks, and says how many those were.
pub(crate) fn play_gaps(
    writer: &Writer,
    player: &dyn MatchPlayer,
    runs: impl Iterator<Item = Run> + Send,
    wanted: &(dyn Fn(&MatchSlot) -> bool + Sync),
    done: u64,
    progress: &dyn Progress,
) -> Result<u64, PlayError> {
    let (league, timetable) = (writer.league(), writer.league().timetable());
    // By the index of its first match, a gap takes a tenth of the memory. There may be millions.
    let gaps = writer.gaps_in(runs).map(|gap| {
        let (pairing, numbers) = gap?;
        Ok((timetable.index(&MatchSlot { pairing, number: numbers.start }), numbers.end))
    });
    let gaps = gaps.collect::<Result<Vec<_>, StoreError>>()?;
    let missing = || {
        let firsts = gaps.iter().filter_map(|&(index, end)| Some((timetable.slot(index?)?, end)));
        firsts.flat_map(|(first, end)| slots((first.pairing, first.number..end))).filter(wanted)
    };
    let count = missing().count() as u64;
    progress.begin(done + count);
    let play = |slot| {
        progress.may_continue()?;
        Ok::<_, MatchFailure>(MatchRow::new(league, slot, &player.play(&slot)?))
    };
    try_each(player.threads(), missing(), play, |batch| {
        writer.insert_rows(&batch)?;
        progress.advance(batch.len() as u64);
        Ok::<_, PlayError>(())
    })?;
    Ok(count)
}

/// Plays a whole league and stores nothing. Gives the league with its finalists, and its tally.
pub fn play_league(
    league: &League,
    player: &dyn MatchPlayer,
    progress: &dyn Progress,
) -> Result<(League, Tally), MatchFailure> {
    let mut tally = Tally::default();
    play_runs(league, player, league.timetable().runs(), &mut tally, progress)?;
    if !awaits_finalists(league) {
        return Ok((league.clone(), tally));
    }
    let league = league.clone().with_finalists(finalists(league, &tally));
    play_runs(&league, player, Stage::Finals.runs(&league), &mut tally, progress)?;
    Ok((league, tally))
}

fn play_runs(
    league: &League,
    player: &dyn MatchPlayer,
    runs: impl Iterator<Item = Run> + Send,
    tally: &mut Tally,
    progress: &dyn Progress,
) -> Result<(), MatchFailure> {
    progress.begin(league.timetable().matches());
    let play = |slot| {
        progress.may_continue()?;
        Ok::<_, MatchFailure>((slot, MatchBrief::from(&player.play(&slot)?)))
    };
    try_in_order(player.threads(), runs.flat_map(slots), play, |(slot, brief)| {
        tally.add_match(league, &slot, &brief);
        progress.advance(1);
        Ok(())
    })
}
