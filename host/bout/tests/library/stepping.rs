//! Matches that wait for the caller.

use std::{num::NonZeroUsize, thread};

use bout::{
    Backend, ErrorKind, Fault, Field, LeagueOptions, Limit, Match, Plan, PlayedMatch, Player, Program, ProgramKind,
    Replay, StoredLeague, VerifyOptions,
};
use serde_json::{Value, json};

use crate::{checkout, host, script};

/// What a seat answered in a step of a replay, as a command to submit.
pub fn recorded_command(replay: &Replay, seat: usize, step: u32) -> Value {
    let packed = usize::from(replay.record.seats[seat].calls[step as usize].answer.unwrap());
    match (replay.rulebook.game(), packed) {
        ("baseball", code) => json!(code),
        (_, 0 | 1) => json!(["wait", "guard"][packed]),
        _ => {
            json!({ "tag": (["move", "dash", "strike"][(packed - 2) / 4]), "val": (["north", "south", "east", "west"][(packed - 2) % 4]) })
        }
    }
}

/// Submits the replay's commands for every outside seat, the highest seat first.
fn repeat(mut game: Match, replay: &Replay) -> PlayedMatch {
    while let Some(seat) = game.to_act().pop() {
        game.submit(seat, recorded_command(replay, seat, game.step())).unwrap();
    }
    game.finish().unwrap()
}

fn against_rusher(field: &Field, pair: u64) -> Match {
    field.start_match(&[Player::Outside("me"), Player::Bot("rusher")], pair).unwrap()
}

#[test]
fn seats_outside_that_are_fed_a_league_matchs_commands_end_with_its_hash() {
    for bots in [["trapper", "cadence"], ["level3", "filter-low"]] {
        let folder = tempfile::tempdir().unwrap();
        let plan = Plan::new().bots(bots).per_pair(6).seed("spring");
        host().league(&plan, &LeagueOptions::stored_in(folder.path())).unwrap();
        let field = host().load(&plan).unwrap();

        let stored = StoredLeague::open(folder.path()).unwrap();
        assert_eq!(stored.replays().count(), 6);
        for (index, replay) in stored.replays().map(Result::unwrap) {
            for outside in [[false, false], [true, false], [false, true], [true, true]] {
                let player = |seat: usize| {
                    if outside[seat] {
                        Player::Outside(&replay.bots[seat].name)
                    } else {
                        Player::Bot(&replay.bots[seat].name)
                    }
                };
                let again =
                    repeat(field.start_match(&[player(0), player(1)], index / 2).unwrap(), &replay).replay.record;
                assert_eq!(again.hash, replay.record.hash);
                assert_eq!(again.meter_hash == replay.record.meter_hash, outside == [false, false]);
                for seat in (0..2).filter(|&seat| !outside[seat]) {
                    assert!(again.calls(seat).eq(replay.record.calls(seat)), "a bot's fuel changed");
                }
            }
        }
    }
}

#[test]
fn a_bots_faults_restarts_and_logs_are_those_of_a_whole_match() {
    let flaky =
        script("export default (obs) => { console.log(obs.tick); if (obs.tick % 2) throw 1; return { cmd: 'wait' }; }");
    let plan = Plan::new().bot("rusher").program("flaky", flaky);
    let whole = host().play(&plan).unwrap();
    let players = [Player::Outside("rusher"), Player::Bot("flaky")];
    let stepped = repeat(host().load(&plan).unwrap().start_match(&players, 0).unwrap(), &whole.replay);
    assert_eq!((stepped.winner(), &*stepped.replay.record.outcome.reason), (Some("rusher"), "forfeit"));
    assert_eq!((stepped.replay.record.hash, &stepped.logs), (whole.replay.record.hash, &whole.logs));
    assert_eq!((stepped.logs[1].len(), stepped.logs[1][5].at.as_str()), (6, "tick 5"));
}

#[test]
fn a_thousand_paused_matches_leave_the_pool_to_a_league_and_go_on_from_any_thread() {
    let host = host().with_jobs(NonZeroUsize::MIN);
    let plan = Plan::new().bots(["rusher", "turtle"]).per_pair(20).rule("tick_limit", 6);
    let field = host.load(&plan).unwrap();
    let mut paused: Vec<_> = (0..1000).map(|pair| against_rusher(&field, pair % 10)).collect();
    for game in &mut paused {
        game.submit(0, "guard").unwrap();
    }
    assert_eq!(host.league(&plan, &LeagueOptions::default()).unwrap().results.summary.matches, 20);

    let finish = |mut game: Match| {
        while !game.is_over() {
            game.submit(0, "guard").unwrap();
        }
        game.finish().unwrap().replay.record.meter_hash
    };
    let alone: Vec<_> = (0..10).map(|pair| finish(against_rusher(&field, pair))).collect();
    let halves = [paused.split_off(500), paused];
    let threads = halves.map(|half| thread::spawn(move || half.into_iter().map(finish).collect::<Vec<_>>()));
    for hashes in threads.map(|thread| thread.join().unwrap()) {
        assert_eq!(hashes, alone.repeat(50));
    }
}

/// The rare bot outgrows the native stack in the middle of a match, which is then played again on a larger one.
#[test]
fn a_bot_that_needs_a_larger_stack_gets_the_record_of_a_whole_match() {
    let hostile = checkout("host/cli/tests/bots/hostile");
    let always = Program::new(ProgramKind::Component, wat::parse_file(hostile.join("deep-frames.wat")).unwrap());
    let rarely = Program::new(ProgramKind::Component, std::fs::read(hostile.join("deep-frames-rarely.wasm")).unwrap());
    for (program, backend, latest_first_fault) in [(always, Backend::Pulley, 0), (rarely, Backend::Native, usize::MAX)]
    {
        let host = host().with_backend(backend);
        let plan = |seed: u32| {
            Plan::new()
                .program("deep", program.clone())
                .bot("level1")
                .limit(Limit::Fuel, 1_000_000_000)
                .seed(seed.to_string())
        };
        let first_fault = |played: &PlayedMatch| {
            played.replay.record.calls(0).position(|(_, call)| call.fault() == Some(Fault::StackOverflow))
        };
        let is_wanted = |played: &PlayedMatch| first_fault(played).is_some_and(|step| step <= latest_first_fault);
        let (seed, whole) =
            (0..200).map(|seed| (seed, host.play(&plan(seed)).unwrap())).find(|(_, played)| is_wanted(played)).unwrap();

        let game = host.load(&plan(seed)).unwrap().start_match(&[Player::Bot("deep"), Player::Outside("level1")], 0);
        let stepped = repeat(game.unwrap(), &whole.replay).replay.record;
        assert_eq!(stepped.hash, whole.replay.record.hash);
        assert!(stepped.calls(0).eq(whole.replay.record.calls(0)));
    }
}

#[test]
fn a_wrong_command_or_seat_is_refused_and_leaves_the_match_as_it_was() {
    let field = host().load(&Plan::new().bot("rusher").rule("tick_limit", 2)).unwrap();
    let mut game = against_rusher(&field, 0);
    let seen = game.observation(0).cloned();
    for (seat, command, words) in [
        (0, json!("jump"), "the command is \"jump\", but must be like \"wait\""),
        (0, json!("move"), "but must be"),
        (0, json!(["wait", "north"]), "but must be"),
        (0, json!({ "tag": "move", "val": 3 }), "but must be"),
        (0, json!(null), "but must be"),
        (1, json!("wait"), "seat 1 is not to act"),
        (99, json!("wait"), "seat 99 is not to act"),
    ] {
        let error = game.submit(seat, command).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(words), "{error}");
    }
    assert_eq!((game.step(), game.observation(0), game.observation(1), game.setup(1)), (0, seen.as_ref(), None, None));
    assert!(against_rusher(&field, 0).finish().unwrap_err().to_string().contains("not over"));

    game.submit(0, json!({ "tag": "guard", "val": null })).unwrap();
    game.submit(0, ("move", "north")).unwrap();
    assert!(game.submit(0, "wait").unwrap_err().to_string().contains("the match is over"));
    let replay = game.finish().unwrap().replay;
    assert_eq!(replay.record.calls(0).map(|(_, call)| call.answer).collect::<Vec<_>>(), [Ok(1), Ok(2)]);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), replay.json().to_string()).unwrap();
    let mut options = VerifyOptions::default();
    assert!(host().verify(file.path(), &options).err().unwrap().to_string().contains("played from outside"));
    options.rules_only = true;
    assert!(host().verify(file.path(), &options).unwrap().verdict.passed());
}

#[test]
fn players_that_do_not_fit_the_game_are_refused() {
    let field = host().load(&Plan::new().bot("rusher")).unwrap();
    for (players, words) in [
        (&[Player::Bot("rusher")][..], "arena has 2 seats, but 1 player was given"),
        (&[Player::Outside("me"), Player::Bot("sniper")], "there is no bot \"sniper\""),
        (&[Player::Outside("\x1b"), Player::Bot("rusher")], "control character"),
    ] {
        let error = field.start_match(players, 0).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}
