//! Whatever a referee does is the game's failure or has no effect. It is never a bot's loss.

use serde_json::Value;

use super::edit;
use crate::support::{Ran, Scratch, checkout, items};

const MATCH: &str = "match one.js random --game unruly";

/// Each trick, the step that it fails in, and what the message says in every language.
const FAILURES: [(&str, u32, &str); 17] = [
    ("crash", 2, "about to crash"),
    ("loop", 2, "used up its fuel"),
    ("recurse", 2, "deeper"),
    ("hoard", 2, "refused memory"),
    ("nobody", 50, "asks nobody"),
    ("endless", 50, "max_steps"),
    ("twice", 1, "seat 0 twice"),
    ("stranger", 1, "asked seat 2"),
    ("blame-stranger", 2, "violation by seat 9"),
    ("nan", 1, "finite"),
    ("huge-text", 1, "too large"),
    ("huge-list", 1, "too large"),
    ("few-scores", 5, "one score for each of 2 seats"),
    ("huge-score", 5, "1152921504606846976"),
    ("forfeit", 5, "use another"),
    ("long-reason", 5, "over 100 bytes"),
    ("legal-empty", 3, "lists no command"),
];

fn with_referee(referee: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/games/unruly"), "unruly");
    edit(&scratch, "unruly/game.toml", "referee.js", referee);
    scratch.write("one.js", "export const observe = () => 1;");
    scratch
}

/// `place` is where the trick `crash` is in the referee's source.
fn try_every_trick(referee: &str, place: &str) -> Scratch {
    let scratch = with_referee(referee);
    let play = |trick: &str| scratch.run(&format!("{MATCH} --set trick={trick} --out replay.json"));
    for (trick, step, message) in FAILURES {
        play(trick).exits(2).says(&format!("the game failed in step {step}:")).says(message).says("To repeat it");
    }
    assert!(!scratch.path("replay.json").exists());
    play("crash").says("out of luck").says(place).says("after the commands [1, null]");
    play("refuse").exits(2).says("refuses the rules").says("no such rules");

    let played = |trick: &str| {
        play(trick).exits(0);
        let replay: Value = serde_json::from_str(&scratch.read("replay.json")).unwrap();
        scratch.run("report replay.json --game unruly").exits(0);
        scratch.run("verify replay.json --game unruly --bot one.js").exits(0);
        [replay["steps"].clone(), replay["outcome"].clone()]
    };
    let clean = played("none");
    for trick in ["legal-changes", "draw-changes", "draw-takes-random", "draw-crashes", "draw-loops"] {
        assert_eq!(played(trick), clean, "{trick}");
    }

    let problems = [
        ("legal-changes", "`legal` changes the match's state"),
        ("draw-changes", "`draw` changes the match's state"),
        ("draw-crashes", "no ink"),
        ("endless", "max_steps"),
    ];
    scratch.run("game check unruly --matches 3").exits(0);
    for (trick, problem) in problems {
        edit(&scratch, "unruly/game.toml", "none", trick);
        scratch.run("game check unruly --matches 3").exits(1).says(problem);
        edit(&scratch, "unruly/game.toml", trick, "none");
    }
    scratch
}

#[test]
fn a_javascript_referee_can_only_fail_the_game() {
    let scratch = try_every_trick("referee.js", "referee.js:35");
    scratch.run(&format!("{MATCH} --set trick=wrong-type")).exits(2).says(".total is \"many\", but must be an integer");
}

#[test]
fn the_check_draws_the_view_of_each_seat() {
    let scratch = with_referee("referee.js");
    edit(&scratch, "unruly/referee.js", "draw() {", "draw(seat) { if (seat === 1) throw new Error('blind seat');");
    scratch.run("game check unruly --matches 3").exits(1).says("blind seat");
}

#[test]
fn a_python_referee_can_only_fail_the_game() {
    let scratch = try_every_trick("referee.py", "referee.py:41");
    scratch.run(&format!("{MATCH} --set trick=wrong-type")).exits(2).says(".total is \"many\", but must be an integer");
    scratch.run(&format!("{MATCH} --set trick=not-unicode")).exits(2).says("not valid Unicode");
}

#[test]
fn a_rust_referee_can_only_fail_the_game() {
    let scratch = try_every_trick("referee", "src/lib.rs:");
    scratch.run(&format!("{MATCH} --set trick=not-unicode")).exits(2).says("not a valid value");
    edit(&scratch, "unruly/game.toml", "\"referee\"", "\"referee.wasm\"");
    scratch.run("build unruly/referee --out unruly/referee.wasm").exits(0);
    scratch.run(MATCH).exits(0);
    edit(&scratch, "unruly/game.wit", "total: u32", "total: u64");
    scratch.run(MATCH).exits(2).says("another version").says(".total` is u64 in the game");
}

#[test]
fn a_failure_in_a_league_gives_the_command_that_repeats_it() {
    let scratch = with_referee("referee.js");
    edit(&scratch, "unruly/referee.js", "this.does(\"crash\")", "this.does(\"a b\") && Math.random() < 0.01");
    let league = ["league", "--game", "unruly", "--bot", "my bot=one.js", "--bot", "random", "--set", "trick=a b"];
    let limits = ["--fuel", "3M", "--limit", "random.bank=7", "--seed", "secret", "--jobs", "1", "--out", "kept"];
    let stopped = scratch.run_args(&[&league[..], &limits].concat()).exits(2).says("It was match ").stderr;
    let resumed = scratch.run("league --resume --out kept --jobs 1").exits(2).stderr;
    for message in [stopped, resumed] {
        let command = message.lines().last().unwrap().replacen("bout", crate::support::BOUT, 1);
        let step = message.split("failed in ").nth(1).unwrap().lines().next().unwrap();
        Ran::of(scratch.program("sh").args(["-c", &command])).exits(2).says(step).says("out of luck");
    }
    let kept = scratch.json("show kept");
    assert!(items(&kept["standings"]).iter().all(|bot| bot["forfeits"] == 0), "{kept}");
}

#[test]
fn a_command_that_is_too_large_is_the_bots_fault() {
    let scratch = with_referee("referee.js");
    edit(&scratch, "unruly/game.wit", "command = u8", "command = string");
    edit(&scratch, "unruly/referee.js", "commands[this.step % 2] ?? 0", "commands[this.step % 2] ? 1 : 0");
    edit(&scratch, "unruly/referee.js", "this.step < 6", "this.step < 14");
    let faults = |bytes: usize| {
        scratch.write("long.js", format!("const text = 'x'.repeat({bytes}); export const observe = () => text;"));
        let replay = scratch.json("match long.js long.js --game unruly --fuel 1G");
        let faults = items(&replay["steps"]).iter().step_by(2).map(|step| step["faults"][0] == "bad-answer");
        faults.collect::<Vec<_>>()
    };
    assert_eq!(faults(2_000_000), [true; 3]);
    assert_eq!(faults(1_000_000), [false, false, false, false, true, true, true]);
}
