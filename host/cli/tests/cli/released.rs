//! Runs a recorded set of 1.0.0 commands, and compares each answer with the one that 1.0.0 gave.
//!
//! To record a new line of `commands.txt`, run this test with `BOUT_RECORD_WITH` set to the path of a 1.0.0 binary.

#[rustfmt::skip]
#[path = "../release-1.0.0/api.rs"]
mod api;

use std::{env, fs};

use serde_json::{Value, json};

use crate::{
    ladder::server::{Server, script},
    support::{BOUT, Ran, Scratch, checkout},
};

/// Their values are sentences for people, or times. They must still be there, with the same type.
const FREE_KEYS: [&str; 8] = ["about", "error", "message", "reasons", "refusal", "text", "this_machine", "what"];

/// `tune` compares these too, besides the languages that 1.0.0 had.
const NEW_LANGUAGES: [&str; 2] = ["js_module", "python"];

#[test]
fn every_recorded_command_gives_the_status_keys_and_values_of_1_0_0() {
    let folder = checkout("host/cli/tests/release-1.0.0");
    let commands = fs::read_to_string(folder.join("commands.txt")).unwrap();
    let commands: Vec<_> = commands.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    if let Ok(release) = env::var("BOUT_RECORD_WITH") {
        let lines: String = run(&release, &commands).iter().map(|answer| format!("{answer}\n")).collect();
        fs::write(folder.join("recorded.jsonl"), lines).unwrap();
    }

    let recorded = fs::read_to_string(folder.join("recorded.jsonl")).unwrap();
    let recorded: Vec<Value> = recorded.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(recorded.iter().map(|answer| answer["command"].as_str().unwrap()).collect::<Vec<_>>(), commands);
    let mut changes = Vec::new();
    for ((command, was), is) in commands.iter().zip(&recorded).zip(run(BOUT, &commands)) {
        compare(&format!("{command}: status"), &was["status"], &is["status"], true, &mut changes);
        // Against a field, `compare` decides sooner than 1.0.0's did.
        let is_free = command.starts_with("keys:") || command.starts_with("compare") && command.contains("--against");
        compare(&format!("{command}: json"), &was["json"], &is["json"], !is_free, &mut changes);
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}

#[test]
fn the_comparison_finds_a_changed_value_and_a_lost_key_and_allows_new_keys_and_wording() {
    let was = json!({ "hash": "ab", "standings": [{ "rating": 1.5, "won": 2 }], "what": "dear" });
    let changes = |is: Value, values| {
        let mut changes = Vec::new();
        compare("", &was, &is, values, &mut changes);
        changes.len()
    };
    let grown = json!({ "hash": "ab", "standings": [{ "rating": 1.5, "won": 2, "new": 0 }], "what": "expensive" });
    let changed = json!({ "hash": "cd", "standings": [{ "rating": 1.6 }], "what": "dear" });
    assert_eq!([changes(grown, true), changes(changed.clone(), true), changes(changed, false)], [0, 3, 1]);
}

fn run(binary: &str, commands: &[&str]) -> Vec<Value> {
    let scratch = Scratch::new();
    scratch.write("chatty.js", script("console.log(Math.random())"));
    scratch.write("crash.js", script("throw new Error('no config')"));
    scratch.write("loop.js", script("for (;;) {}"));
    scratch.write("broken.js", "export default function bot( {");
    scratch.write(
        "league.toml",
        "bots = ['rusher', 'fast=sniper']\nper_pair = 6\n[set]\nhp = 2\n[limit.fast]\nbank = 0\n",
    );
    let bout = |line: &str| Ran::of(scratch.program(binary).args(line.split_whitespace()));
    let mut forged = bout("match rusher turtle --set tick_limit=3 --json").json();
    forged["ticks"][1]["fuel"][0] = json!(1);
    scratch.write("forged.json", forged.to_string());
    let token = bout("token add otters --data data").stdout.trim().to_owned();
    let server = Server::start_binary(&scratch, binary, "--bot rusher --per-pair 2 --set tick_limit=4");

    let answer = |&command: &&str| {
        let line = command.trim_start_matches("keys: ").replace("$URL", &server.url).replace("$TOKEN", &token);
        let (status, output) = match line.strip_prefix("GET ") {
            Some(path) => {
                let reply = server.get_as(path, &token);
                (json!(reply.status), reply.text())
            }
            None => {
                if line.starts_with("season close") {
                    server.settled();
                }
                let ran = bout(&format!("{line} --json"));
                (json!(ran.status), ran.stdout)
            }
        };
        let mut json = serde_json::from_str(&output).unwrap_or(Value::Null);
        if let Some(Value::Array(languages)) = json.pointer_mut("/fairness/languages") {
            languages.retain(|twin| !NEW_LANGUAGES.iter().any(|new| twin["language"] == *new));
        }
        if command.starts_with("keys:") {
            blank(&mut json);
        }
        json!({ "command": command, "status": status, "json": json })
    };
    commands.iter().map(answer).collect()
}

/// Keeps only the keys, so that no path or token is recorded. Of a list, the first item stands for all.
fn blank(json: &mut Value) {
    match json {
        Value::Object(object) => object.values_mut().for_each(blank),
        Value::Array(items) => {
            items.truncate(1);
            items.iter_mut().for_each(blank);
        }
        _ => *json = Value::Null,
    }
}

/// Notes every key of `was` that `is` lacks, and with `values` every value that differs.
fn compare(path: &str, was: &Value, is: &Value, values: bool, changes: &mut Vec<String>) {
    match (was, is) {
        (Value::Object(was), Value::Object(is)) => {
            for (key, was) in was {
                let path = format!("{path}.{key}");
                match is.get(key) {
                    Some(is) => compare(&path, was, is, values && !FREE_KEYS.contains(&key.as_str()), changes),
                    None => changes.push(format!("{path} is gone")),
                }
            }
        }
        (Value::Array(was), Value::Array(is)) if !values || was.len() == is.len() => {
            for (index, (was, is)) in was.iter().zip(is).enumerate() {
                compare(&format!("{path}[{index}]"), was, is, values, changes);
            }
        }
        _ if was == is || (!values && std::mem::discriminant(was) == std::mem::discriminant(is)) => {}
        _ => changes.push(format!("{path} was {was}, and is {is}")),
    }
}
