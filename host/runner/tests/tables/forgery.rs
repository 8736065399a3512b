//! Leagues whose every match is honest, but whose schedule or finalists are not. Each is sealed if it can be.

use bout_league::{League, MatchSlot, Pairing, Stage, finalists};
use bout_runner::MatchPlayer;
use bout_store::{MatchRow, Run, Writer};
use tempfile::TempDir;

use crate::{
    layouts,
    toy::{Toy, league},
    verify,
};

fn insert(writer: &Writer, toy: &Toy, runs: impl IntoIterator<Item = Run>) {
    let slots =
        runs.into_iter().flat_map(|(pairing, numbers)| numbers.map(move |number| MatchSlot { pairing, number }));
    let rows: Vec<_> = slots.map(|slot| MatchRow::new(&toy.league, slot, &toy.play(&slot).unwrap())).collect();
    writer.insert_rows(&rows).unwrap();
}

/// What `verify` says of a league with these changes to its first stage and its finalists. Every way must agree.
fn findings(toy: &Toy, change_runs: impl Fn(&mut Vec<Run>), change_finalists: impl Fn(&mut Vec<usize>)) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    let (mut writer, mut runs) = (toy.writer(folder.path()), Stage::First.runs(&toy.league).collect());
    change_runs(&mut runs);
    insert(&writer, toy, runs);
    let mut best = finalists(&toy.league, &writer.totals().unwrap().tally);
    change_finalists(&mut best);
    writer.set_finalists(best).unwrap();
    insert(&writer, toy, Stage::Finals.runs(writer.league()));
    writer.finish_checked().unwrap();

    let ways = [(None, false), (None, true), ("2/3".parse().ok(), true)];
    let [found, others @ ..] = ways.map(|(shard, bots)| verify(folder.path(), shard, toy, bots).unwrap().differences);
    assert!(others.iter().all(|other| *other == found), "{found:?} {others:?}");
    found.iter().map(ToString::to_string).collect()
}

fn unscheduled(league: &League) -> Run {
    let pairings = (0..9).map(|first| (first..first + league.layout().seats).map(|bot| bot % 9).collect::<Pairing>());
    let mut free = pairings.filter(|&pairing| league.timetable().pairings().all(|other| other != pairing));
    (free.next().unwrap(), 0..4)
}

#[test]
fn a_dropped_added_or_swapped_pairing_is_found() {
    const ADDED: &str = "schedule: 4 stored matches have no position in the schedule";
    for layout in layouts().into_iter().filter(|layout| layout.pairings.is_some()) {
        let toy = Toy::new(league(9, 4, layout));
        let names: Vec<_> =
            toy.league.timetable().pairings().nth(2).unwrap().iter().map(|it| format!("{it:05}")).collect();
        let dropped = format!("match 8, schedule: missing from here: 4 matches of {}", names.join(" and "));
        let found = |change: &dyn Fn(&mut Vec<Run>)| findings(&toy, change, |_| ());
        assert_eq!(found(&|_| ()), [""; 0]);
        assert_eq!(found(&|runs| _ = runs.remove(2)), [&*dropped]);
        assert_eq!(found(&|runs| runs.push(unscheduled(&toy.league))), [ADDED]);
        assert_eq!(found(&|runs| runs[2] = unscheduled(&toy.league)), [ADDED, &*dropped]);
    }
}

#[test]
fn a_wrong_or_missing_finalist_is_found() {
    for layout in layouts() {
        let toy = Toy::new(league(9, 4, layout));
        let swapped = findings(&toy, |_| (), |best| best[0] = (0..).find(|bot| !best.contains(bot)).unwrap());
        let [put_in, put_out] = &swapped[..] else { panic!("{swapped:?}") };
        assert!(put_in.ends_with("is a finalist, but not among the best of the first stage"), "{put_in}");
        assert!(put_out.ends_with("is among the best of the first stage, but not a finalist"), "{put_out}");
        assert_eq!(findings(&toy, |_| (), |best| _ = best.remove(0)), [&**put_out]);
    }
}
