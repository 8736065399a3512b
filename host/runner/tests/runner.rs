//! The runner on an engine of the test's own, which can fail and can count fuel otherwise.

use bout_core::{
    Contestant, Fuel, HostFailure, Limits, Player, Program, ProgramKind, Record, Referee, Refereed, Replay, Reply, play,
};
use bout_games::arena::{Arena, Command, Observation, Rules, Setup};
use bout_league::{Entry, League, Settings, Slot};
use bout_runner::{Engine, Rerun, RunError, Verdict, play_in_order, play_missing, verify_league, verify_replay};
use bout_store::Writer;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tempfile::TempDir;

const MATCHES: u32 = 40;

struct Toy {
    threads: ThreadPool,
    league: League,
    bot: Steady,
    fails_at: Option<u32>,
}

#[derive(Clone, Copy)]
struct Steady {
    fuel: Fuel,
    on_tick_2: Command,
}

const USUAL: Steady = Steady { fuel: 10, on_tick_2: Command::Wait };

impl Player<Arena> for Steady {
    fn start(&mut self, _: &Setup, _: u64, _: Fuel) -> Result<Reply<()>, HostFailure> {
        Ok(Ok(((), self.fuel)))
    }

    fn observe(&mut self, seen: &Observation, _: Fuel) -> Result<Reply<Command>, HostFailure> {
        Ok(Ok((if seen.tick == 2 { self.on_tick_2 } else { Command::Wait }, self.fuel)))
    }
}

fn referee() -> Refereed<Arena> {
    Refereed::new(Rules { tick_limit: 5, ..Rules::STANDARD }).unwrap()
}

fn program() -> Program {
    Program::new(ProgramKind::Component, *b"toy")
}

impl Toy {
    fn new(threads: usize, bot: Steady) -> Self {
        let (limits, sha256) = (Limits::default(), program().digest());
        let entries = ["a", "b"].map(|name| Entry {
            bot: Contestant { name: name.into(), sha256, limits },
            salt: String::new(),
            arrival: None,
        });
        let (game, rules) = (referee().game().into(), referee().rules().clone());
        let settings = Settings { game, rules, seed: "0".into(), per_pair: MATCHES, limits, meter: "toy".into() };
        let threads = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        Self { threads, league: League::new(settings, entries.into()), bot, fails_at: None }
    }

    fn writer(&self, folder: &TempDir) -> Writer {
        Writer::open(folder.path(), &self.league, &[program()], &[]).unwrap()
    }
}

impl Engine for Toy {
    fn threads(&self) -> &ThreadPool {
        &self.threads
    }

    fn play(&self, slot: Slot) -> Result<Record, HostFailure> {
        if self.fails_at == Some(slot.number) {
            return Err(HostFailure("out of memory".into()));
        }
        play(&referee(), self.league.lineup(slot), [self.bot; 2].each_mut())
    }
}

#[test]
fn a_host_failure_keeps_what_was_played_and_records_nothing_for_its_match() {
    let folder = TempDir::new().unwrap();
    let mut toy = Toy { fails_at: Some(25), ..Toy::new(1, USUAL) };
    let writer = toy.writer(&folder);
    assert!(matches!(play_missing(&writer, &toy, &|_| true, &()), Err(RunError::Host(_))));
    assert_eq!(writer.missing().unwrap(), [([0, 1], 25..MATCHES)]);
    toy.fails_at = None;
    assert_eq!(play_missing(&writer, &toy, &|_| true, &()).unwrap(), 15);
}

#[test]
fn results_come_in_order_and_stop_when_they_are_no_longer_wanted() {
    let mut taken = Vec::new();
    let stopped = play_in_order(Toy::new(8, USUAL).threads(), 0u64.., Ok, |number| {
        taken.push(number);
        if number < 20_000 { Ok(()) } else { Err(HostFailure("enough".into())) }
    });
    assert!(stopped.is_err() && taken.into_iter().eq(0..=20_000));
}

/// What a league and a lone replay by the usual bot give, when `bot` plays them again.
fn verdicts(bot: Steady, same_meter: bool) -> [Verdict; 2] {
    let (folder, then, now) = (TempDir::new().unwrap(), Toy::new(2, USUAL), Toy::new(2, bot));
    let writer = then.writer(&folder);
    play_missing(&writer, &then, &|_| true, &()).unwrap();
    let tally = writer.tally().unwrap();
    let store = writer.finish(&tally).unwrap();
    let rerun = Rerun { engine: &now, same_meter, sample: None };

    let slot = Slot { pairing: [0, 1], number: 0 };
    let replay = Replay::new(std::sync::Arc::new(referee()), then.league.lineup(slot), then.play(slot).unwrap());
    [
        verify_league(&store, &referee(), now.threads(), Some(&rerun), &()).unwrap(),
        verify_replay(&replay.json(), &replay, now.play(slot).ok(), same_meter),
    ]
}

#[test]
fn under_an_earlier_meter_only_what_happened_is_compared() {
    let dearer = Steady { fuel: 11, ..USUAL };
    for verdict in verdicts(dearer, true) {
        assert_eq!(verdict.differences[0].what, "fuel[0] is 10, but playing it again gives 11");
    }
    for verdict in verdicts(dearer, false) {
        assert!(verdict.passed() && verdict.bots_run && !verdict.meter_checked);
    }
    for verdict in verdicts(Steady { on_tick_2: Command::Guard, ..dearer }, false) {
        assert_eq!((verdict.identical, verdict.differences[0].at.as_str()), (0, "tick 2"));
    }
}

#[test]
fn results_do_not_pile_up_behind_one_slow_match() {
    use std::sync::atomic::{AtomicU64, Ordering};
    let latest = AtomicU64::new(0);
    let play = |number: u64| {
        latest.fetch_max(number, Ordering::Relaxed);
        // The first waits until the others have stopped coming.
        let mut seen = 0;
        while number == 0 && (seen == 0 || seen != latest.load(Ordering::Relaxed)) {
            seen = latest.load(Ordering::Relaxed);
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        Ok(seen)
    };
    let mut furthest_ahead = 0;
    let take = |seen| {
        furthest_ahead = furthest_ahead.max(seen);
        Ok::<_, HostFailure>(())
    };
    play_in_order(Toy::new(2, USUAL).threads(), 0..100_000, play, take).unwrap();
    assert!((1..20_000).contains(&furthest_ahead), "{furthest_ahead}");
}
