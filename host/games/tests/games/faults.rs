//! The match loop: the bank, faults, restarts and forfeits.

use bout_core::{Fault, Limits, Outcome, Replay, Reply, Seat};
use bout_games::arena::{Arena, Command, Direction, Rules};

use crate::players::{Scripted, played};

const IDLE: Reply<Command> = Ok((Command::Wait, 0));

fn against_idle(first: Scripted<'_, Arena>, tick_limit: u16) -> (Replay, Scripted<'_, Arena>) {
    let mut players = [first, Scripted::cycling(&[IDLE])];
    let replay = played(Rules { tick_limit, ..Rules::STANDARD }, 0, &mut players);
    let [first, _] = players;
    (replay, first)
}

fn costs(replay: &Replay) -> Vec<(u64, Option<Fault>)> {
    replay.record.calls(Seat::First).map(|call| (call.fuel, call.fault())).collect()
}

#[test]
fn the_bank_starts_full_saves_up_to_its_limit_and_is_emptied_by_a_fault() {
    let burns = [0, 35, 4, 0, 0, 0, 36, 10].map(|fuel| Ok((Command::Wait, fuel)));
    let mut bot = Scripted::cycling(&burns);
    bot.limits = Limits { fuel: 10, bank: 25, ..Limits::default() };
    let (replay, bot) = against_idle(bot, 8);
    assert_eq!(bot.allowances, [35, 35, 10, 16, 26, 35, 35, 10]);
    assert_eq!(costs(&replay)[6..], [(35, Some(Fault::OutOfFuel)), (10, None)]);
    assert_eq!(replay.record.violations, [1, 0]);
}

#[test]
fn each_restart_has_a_new_seed_and_the_third_fault_forfeits() {
    let (replay, bot) = against_idle(Scripted::cycling(&[IDLE, Err(Fault::Crash)]), 200);
    assert_eq!(replay.record.steps.len(), 6);
    assert_eq!(replay.record.outcome, Outcome { winner: Some(Seat::Second), reason: "forfeit".into() });
    assert_eq!(replay.record.starts, [vec![7; 3], vec![7]]);
    let seeds: std::collections::BTreeSet<_> = bot.setups.iter().map(|setup| setup.seed).collect();
    assert_eq!(seeds.len(), 3);
    assert_eq!(replay.json()["bots"][0]["seed"], format!("{:016x}", bot.setups[0].seed));
}

#[test]
fn a_fault_while_starting_answers_the_observation_that_it_was_started_for() {
    for (fuel, bank) in [(10, 25), (0, 0)] {
        let mut bot = Scripted::cycling(&[IDLE]);
        bot.limits = Limits { fuel, bank, start_fuel: 50, ..Limits::default() };
        bot.on_start = Box::new(|start| [Err(Fault::Crash), Ok(((), 51)), Ok(((), 50))][start]);
        let (replay, bot) = against_idle(bot, 3);
        assert_eq!(replay.record.starts[0], [50, 50, 50]);
        assert_eq!(costs(&replay), [(0, Some(Fault::Crash)), (0, Some(Fault::OutOfFuel)), (0, None)]);
        assert_eq!((bot.observations[0].tick, bot.allowances), (2, vec![fuel]));
    }
}

#[test]
fn a_forfeit_outranks_the_tick_limit_and_two_draw() {
    let failing = || Scripted::<Arena>::cycling(&[Err(Fault::BadAnswer)]);
    let replay = played(Rules { tick_limit: 3, ..Rules::STANDARD }, 0, &mut [failing(), failing()]);
    assert_eq!(replay.record.outcome, Outcome { winner: None, reason: "forfeit".into() });
}

#[test]
fn an_unaffordable_command_is_a_violation_but_no_fault() {
    let (replay, bot) = against_idle(Scripted::cycling(&[Ok((Command::Strike(Direction::North), 0))]), 200);
    assert_eq!((replay.record.steps.len(), bot.setups.len()), (200, 1));
    assert_eq!(replay.record.violations, [99, 0]);
    assert_eq!(bot.observations[4].me.last, Some(Command::Wait));
}
