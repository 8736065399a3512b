//! However a league with finals is played, whole, resumed or in shards, it is the same league.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
};

use bout_core::HostFailure;
use bout_league::{LeagueSummary, Stage};
use bout_runner::{Programs, Progress, ShardMerge, Shards, play_league, play_league_into};
use bout_store::Store;
use tempfile::TempDir;

use crate::{
    layouts,
    toy::{Toy, league, rulebook},
    verify,
};

#[test]
fn a_stored_league_is_the_one_that_is_played_in_memory_and_its_seal_has_its_standings() {
    for layout in layouts() {
        let (folder, toy) = (TempDir::new().unwrap(), Toy::new(league(9, 7, layout)));
        let (stored, totals) = toy.store(folder.path());
        let (played, tally) = play_league(&toy.league, &toy, &()).unwrap();
        let summary = LeagueSummary::new(&played, &tally);
        assert_eq!(LeagueSummary::new(&stored, &totals.tally), summary);
        assert_eq!(summary.finalists.len(), layout.finals.unwrap() as usize);

        let seal = Store::open(folder.path()).unwrap().seal().unwrap().unwrap();
        for bot in &summary.standings {
            assert_eq!(seal.standings[&bot.name], [bot.won, bot.drawn, bot.lost, bot.violations]);
        }
        for bots in [false, true] {
            let verdict = verify(folder.path(), None, &toy, bots).unwrap();
            assert!(verdict.passed() && verdict.identical == summary.scheduled, "{verdict:?}");
        }
    }
}

#[test]
fn shards_of_a_league_with_finals_merge_to_the_unsharded_league() {
    for (layout, count) in layouts().into_iter().zip([3, 2, 50, 4]) {
        let (scratch, toy) = (TempDir::new().unwrap(), Toy::new(league(9, 7, layout)));
        let (whole, totals) = toy.store(&scratch.path().join("whole"));
        let shard = |number| format!("{number}/{count}").parse().ok();
        let play_shard = |number: u32| {
            let folder = scratch.path().join(number.to_string());
            let (league, totals) = Toy::new(toy.league.with_shard(shard(number))).store(&folder);
            assert!(league.finalists().is_none() && !LeagueSummary::new(&league, &totals.tally).rated);
            folder
        };
        let folders: Vec<PathBuf> = (1..=count).rev().map(play_shard).collect();

        let (shards, out) = (&Shards::gather(&folders).unwrap(), scratch.path().join("merged"));
        let (programs, rulebook) = (&Programs::gather(shards, &out).unwrap(), &*rulebook(&whole));
        let merge = ShardMerge { shards, programs, rulebook, threads: &toy.threads, player: &toy, spot_check: None };
        let merged = merge.write(&out, &()).unwrap();
        assert_eq!((&merged.league, merged.totals.tally.hash()), (&whole, totals.tally.hash()));
        assert_eq!(merged.finals, 7 * Stage::Finals.runs(&whole).count() as u64);
        let store = Store::open(&out).unwrap();
        assert_eq!(store.checked_totals().unwrap().fingerprint(store.league()), totals.fingerprint(&whole));

        let verdicts = (1..=count).map(|number| verify(&out, shard(number), &toy, true).unwrap());
        let identical = verdicts.inspect(|verdict| assert!(verdict.passed())).map(|verdict| verdict.identical);
        assert_eq!(identical.sum::<u64>(), totals.tally.matches);
    }
}

/// Lets so many matches begin.
struct StopAfter(AtomicU64);

impl Progress for StopAfter {
    fn may_continue(&self) -> Result<(), HostFailure> {
        let left = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
        left.map(drop).map_err(|_| HostFailure("stopped".into()))
    }
}

#[test]
fn a_league_that_is_stopped_in_either_stage_does_not_verify_and_resumes_to_the_same_hash() {
    for layout in layouts() {
        let toy = Toy::new(league(9, 7, layout));
        let (first_stage, (_, tally)) =
            (toy.league.timetable().matches(), play_league(&toy.league, &toy, &()).unwrap());
        for played in [first_stage - 3, first_stage, first_stage + 3] {
            let folder = TempDir::new().unwrap();
            let mut writer = toy.writer(folder.path());
            assert!(play_league_into(&mut writer, &toy, &StopAfter(played.into())).is_err());
            assert_eq!(writer.finish_checked().unwrap().tally.matches, played);
            assert!(!verify(folder.path(), None, &toy, false).unwrap().passed());

            assert_eq!(toy.store(folder.path()).1.tally.hash(), tally.hash());
            assert!(verify(folder.path(), None, &toy, false).unwrap().passed());
        }
    }
}
