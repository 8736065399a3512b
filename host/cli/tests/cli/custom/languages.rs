//! Starters that are made from a custom game's WIT, in every language, with the real toolchains.

use std::fs;

use bout_builder::Languages;
use serde_json::Value;

use crate::support::{Scratch, checkout, files_in, items};

/// What the echo bots in tests/bots/custom/echo do, in a language whose values host/values tests by itself.
const ECHO: &str = r#"
    let greeting;
    export const start = (setup) => { greeting = setup.greeting; };
    export const observe = (seen) => (seen.letter === "?" ? { ...seen, text: greeting } : seen);
"#;

/// Makes a folder that is named after its language, and builds it.
fn new_bot(scratch: &Scratch, language: &str, game: &str) {
    scratch.run(&format!("new {language} --lang {language} --game ./{game}")).exits(0);
    let built = scratch.run(&format!("build {language}")).exits(0);
    assert!(built.stderr.lines().count() <= 1, "{language} warns of its own starter:\n{}", built.stderr);
}

/// The commands that a seat gave in a match without faults.
#[track_caller]
fn commands(replay: &Value, seat: usize) -> Vec<&Value> {
    let steps = items(&replay["steps"]);
    for step in steps {
        assert!(items(&step["faults"]).iter().all(Value::is_null), "{step}");
    }
    steps.iter().filter(|step| step["asked"][seat] == true).map(|step| &step["commands"][seat]).collect()
}

#[test]
fn a_nim_starter_in_every_language_builds_and_plays() {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/games/nim"), "nim");
    for language in Languages::embedded().unwrap().iter().map(|language| language.name()) {
        new_bot(&scratch, language, "nim");
        let replay = scratch.json(&format!("match ./{language} random --game ./nim"));
        let taken = commands(&replay, 0);
        assert!(taken.len() >= 4 && taken.iter().all(|&stones| stones == taken[0]), "{language}: {taken:?}");
        assert!((1..=3).contains(&taken[0].as_u64().unwrap()), "{language}");
        assert_eq!(replay["outcome"]["reason"], "last stone", "{language}");
    }
}

#[test]
fn every_kind_of_value_goes_through_each_compiled_language_and_back() {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/bots/custom/wide"), "wide");
    scratch.write("echo.js", ECHO);
    let example: Value = serde_json::from_str(&scratch.read("wide/example.json")).unwrap();
    let languages = Languages::embedded().unwrap();
    for language in languages.iter().filter(|language| language.script().is_none()).map(|language| language.name()) {
        let play = format!("match ./{language} echo.js --game ./wide");

        // An echo would hide a mistake that is made alike in both directions. The starter spells the example out.
        new_bot(&scratch, language, "wide");
        assert_eq!(commands(&scratch.json(&play), 0), [&example; 12], "{language}");

        for (path, source) in files_in(&checkout("host/cli/tests/bots/custom/echo").join(language)) {
            fs::write(scratch.path(language).join(path), source).unwrap();
        }
        let replay = scratch.json(&play);
        let echoed = commands(&replay, 0);
        assert_eq!(echoed, commands(&replay, 1), "{language}");
        assert_eq!(echoed[0], &example, "{language}");
        assert_eq!(echoed[10]["text"], "grüß dich", "{language}");
        scratch.run(&format!("{play} --logs")).exits(0).says("greeted with grüß dich");
    }
}
