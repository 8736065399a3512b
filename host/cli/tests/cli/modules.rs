//! Module scripts in Python and JavaScript, on their real runtimes.

mod bundles;
mod javascript;
mod python;
mod stored;

use serde_json::Value;

use crate::support::{Scratch, items};

pub const SHORT: &str = "--set tick_limit=4 --fuel 60M --bank 0";

/// A script's file name, its text, the fault of its first call, and words of that fault's message.
pub type Misbehaviour = (&'static str, String, &'static str, &'static str);

pub fn misbehaviours() -> impl Iterator<Item = Misbehaviour> {
    python::misbehaviours().chain(javascript::misbehaviours())
}

/// The replay and the logs of a short arena match.
#[track_caller]
fn play(scratch: &Scratch, bot: &str, flags: &str) -> Value {
    scratch.json(&format!("match {bot} turtle --logs {SHORT} {flags}"))
}

/// What a script printed in a match without a fault.
#[track_caller]
fn printed(file: &str, source: &str, flags: &str) -> String {
    let scratch = Scratch::new();
    scratch.write(file, source);
    log_of(&play(&scratch, file, flags))
}

#[track_caller]
fn log_of(replay: &Value) -> String {
    let log = items(&replay["logs"][0]);
    assert!(log.iter().all(|entry| entry["fault"].is_null()), "{log:#?}");
    log.iter().map(|entry| entry["text"].as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn first_fault(replay: &Value) -> &Value {
    let mut faults = items(&replay["logs"][0]).iter().map(|entry| &entry["fault"]);
    faults.find(|fault| !fault.is_null()).unwrap_or_else(|| panic!("no fault in {}", replay["logs"]))
}

#[test]
fn each_misbehaving_script_gets_its_fault_and_the_replay_verifies() {
    let scratch = Scratch::new();
    let mut wrong = Vec::new();
    for (file, source, kind, words) in misbehaviours() {
        scratch.write(file, &source);
        let replay = play(&scratch, file, "--out replay.json");
        let fault = first_fault(&replay);
        let forfeits = replay["outcome"]["reason"] == "forfeit" && replay["outcome"]["winner"] == 1;
        if fault["kind"] != kind || !fault["message"].as_str().unwrap().contains(words) || !forfeits {
            wrong.push(format!("{source}\n{fault}\n"));
        }
        scratch.run(&format!("verify replay.json --bot {file}")).exits(0);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_lone_script_plays_the_game_of_its_foe_or_of_the_flag() {
    let scratch = Scratch::new();
    scratch.write("any.py", "def observe(seen):\n    return 123 if hasattr(seen, 'ask') else 'wait'\n");
    for (flags, game) in [("trapper", "arena"), ("level1", "baseball"), ("random --game baseball", "baseball")] {
        let ran = scratch.run(&format!("match any.py {flags} --json --logs")).exits(0);
        assert_eq!((ran.json()["game"].as_str(), log_of(&ran.json())), (Some(game), String::new()));
        assert!(!ran.stderr.contains("any game"), "{}", ran.stderr);
    }
    scratch.run("check any.py").exits(0).says("Playing arena; --game chooses another");

    scratch.run("new guesser --lang python --game baseball").exits(0);
    assert_eq!(scratch.json("check guesser/bot.py")["game"], "baseball");
    scratch.run("match guesser trapper").exits(2).says("choose bots of one game");
}

#[test]
fn a_script_plays_the_same_however_it_was_saved_and_whatever_it_is_called() {
    let sources = [
        ("py", "import random\n\ndef observe(seen):\n    return random.choice(['wait', 'guard'])  # é\n"),
        ("js", "import 'bout';\nexport const observe = () => Math.random() < 0.5 ? 'wait' : 'guard'; // é\n"),
    ];
    for (extension, source) in sources {
        let scratch = Scratch::new();
        let utf16: Vec<u8> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let played = |file: &str, bytes: &[u8]| {
            scratch.write(file, bytes);
            let replay = play(&scratch, &format!("same={file}"), "");
            assert_eq!(log_of(&replay), "");
            replay
        };
        let clean = played(&format!("a.{extension}"), source.as_bytes());
        assert_eq!(played(&format!("a-longer-name.{extension}"), source.as_bytes())["meter_hash"], clean["meter_hash"]);
        for bytes in [format!("\u{feff}{source}").into_bytes(), source.replace('\n', "\r\n").into_bytes(), utf16] {
            assert_eq!(played(&format!("B.{}", extension.to_uppercase()), &bytes)["hash"], clean["hash"]);
        }
    }
}

#[test]
fn a_script_that_cannot_start_is_said_once_before_any_match() {
    let scratch = Scratch::new();
    scratch.write("helper.js", "function helper(a) {}\nfunction bot(obs) { return { cmd: 'wait' }; }\n");
    scratch.write("nameless.py", "def act(seen):\n    return 'wait'\n");
    scratch.write("unimported.js", "export function observe(seen) { return 'wait'; }\n");
    let ran = scratch.run("league --bot helper.js --bot nameless.py --bot unimported.js --per-pair 4").exits(0);
    let warnings: Vec<_> = ran.stderr.lines().filter(|line| line.starts_with("warning")).collect();
    let expected = [("helper", "export"), ("nameless", "def observe(seen):"), ("unimported", "import \"bout\"")];
    assert_eq!(warnings.len(), expected.len(), "{}", ran.stderr);
    for (warning, (name, words)) in warnings.iter().zip(expected) {
        assert!(warning.starts_with(&format!("warning: {name}: ")) && warning.contains(words), "{warning}");
    }
}

#[test]
fn the_arena_starters_search_for_far_less_than_a_search_by_cells() {
    for language in ["python", "js", "typescript"] {
        let scratch = Scratch::new();
        scratch.run(&format!("new mybot --lang {language}")).exits(0);
        let fuel = &scratch.json("check mybot")["fuel"];
        assert!(fuel["p99"].as_u64().unwrap() < 1_000_000, "{language}: {fuel}");
    }
}
