//! A changed replay, stored league or league file never fails the host, and no change to a record is passed as true.

use std::fs;

use bout_core::{Replay, seed::Draws};
use bout_games::GAMES;
use serde_json::{Value, json};

use super::{below, fuzz, mutate, pick};
use crate::support::{Ran, Scratch};

/// Done, no, or bad input with a message. A panic is status 3.
#[track_caller]
fn answers(scratch: &Scratch, line: &str) -> Ran {
    let ran = scratch.run(line);
    let answered = matches!(ran.status, Some(0 | 1)) || ran.status == Some(2) && ran.stderr.contains("error");
    assert!(answered, "{line}: {:?} {}", ran.status, ran.stderr);
    ran
}

/// Changes one value, anywhere in the tree.
pub(super) fn mutate_json(draws: &mut Draws, value: &mut Value) {
    let descends = draws.below(12) > 0;
    match value {
        Value::Object(fields) if descends => {
            let at = below(draws, fields.len());
            mutate_json(draws, fields.values_mut().nth(at).unwrap());
        }
        Value::Array(items) if !items.is_empty() => {
            let at = below(draws, items.len());
            match (descends, draws.below(2)) {
                (true, _) => mutate_json(draws, &mut items[at]),
                (false, 0) => drop(items.remove(at)),
                (false, _) => items.push(items[at].clone()),
            }
        }
        Value::Number(number) if descends => {
            let number = number.as_u64().unwrap();
            *value = json!(pick(
                draws,
                &[number + 1, number.wrapping_sub(1), 0, 255, 256, 65_535, 1 << 32, 1 << 56, u64::MAX]
            ));
        }
        Value::String(text) if !text.is_empty() && draws.below(2) == 0 => {
            *text = String::from_utf8_lossy(&mutate(draws, text.as_bytes())).into();
        }
        _ => {
            let others = json!([
                null,
                true,
                -1,
                0,
                1,
                0.5,
                1e300,
                "",
                "crash",
                "dash:N",
                "012",
                "9876",
                "é\u{1b}",
                [],
                {},
                [null, null]
            ]);
            *value = pick(draws, others.as_array().unwrap()).clone();
        }
    }
}

#[test]
fn replays() {
    let scratch = Scratch::new();
    let matches = [
        "trapper rusher --set tick_limit=20",
        "sniper turtle --fuel 0 --bank 900",
        "filter-low level1 --set rounds=2",
        "level1 filter-low --fuel 0 --bank 9k",
    ];
    let originals = matches.map(|bots| scratch.json(&format!("match {bots}")));
    fuzz(1500, 4, |draws| {
        let original = pick(draws, &originals);
        let mut changed = original.clone();
        mutate_json(draws, &mut changed);
        let text = if draws.below(8) == 0 {
            mutate(draws, original.to_string().as_bytes())
        } else {
            changed.to_string().into()
        };
        if draws.below(50) == 0 {
            scratch.write("replay.json", &text);
            for line in
                ["verify replay.json --rules-only", "show replay.json --ticks", "report replay.json --out page.html"]
            {
                answers(&scratch, line);
            }
        }
        let Ok(json) = Replay::parse(&text) else { return false };
        let Ok(replay) = Replay::from_json(&json, GAMES) else { return false };
        replay.referee.account(replay.lineup(), &replay.record, true);
        if replay.check(&json).is_ok() {
            assert_eq!(&replay.json(), original);
        }
        true
    });
}

const COLUMNS: [(&str, &str); 3] = [
    ("league", "game rules seed per_pair limits meter script_runtime seal"),
    ("bots", "id name sha256 kind salt limits"),
    ("matches", "low high number winner reason violations_0 violations_1 steps hash meter_hash calls"),
];

/// Changes one cell, unless the schema forbids it.
fn mutate_database(draws: &mut Draws, database: &rusqlite::Connection) {
    use rusqlite::types::Value::{Blob, Integer, Null, Real, Text};
    let (table, columns) = pick(draws, &COLUMNS);
    let column = *pick(draws, &columns.split(' ').collect::<Vec<_>>());
    let key = if *table == "matches" { "low, high, number" } else { "id" };
    let row = format!(
        "({key}) = (SELECT {key} FROM {table} LIMIT 1 OFFSET {} % (SELECT count(*) FROM {table}))",
        draws.below(60)
    );
    let cell = database.query_row(&format!("SELECT {column} FROM {table} WHERE {row}"), [], |row| row.get(0)).unwrap();
    let changed = match (cell, draws.below(5)) {
        (Integer(number), 1..) => {
            Integer(*pick(draws, &[number + 1, number - 1, -1, 255, 1 << 31, (1 << 32) - 1, i64::MAX]))
        }
        (Text(text), 1..) if !text.is_empty() => Text(String::from_utf8_lossy(&mutate(draws, text.as_bytes())).into()),
        (Blob(bytes), 1..) => Blob(mutate(draws, &bytes)),
        _ => pick(draws, &[Null, Integer(1), Real(0.5), Text("../x".into()), Blob(vec![])]).clone(),
    };
    let _ = database.execute(&format!("UPDATE {table} SET {column} = ? WHERE {row}"), [changed]);
}

#[test]
fn stored_leagues() {
    let scratch = Scratch::new();
    let leagues = [
        ("arena", "--bot rusher --bot sniper --bot turtle"),
        ("baseball", "--bot level1 --bot filter-low --set rounds=2"),
    ];
    let originals = leagues.map(|(folder, bots)| {
        scratch.run(&format!("league {bots} --per-pair 2 --out {folder}")).exits(0);
        let replays = scratch.run(&format!("export {folder} --format jsonl")).exits(0).stdout;
        (folder, fs::read(scratch.path(folder).join("league.db")).unwrap(), replays)
    });
    fuzz(80, 4, |draws| {
        let (folder, original, replays) = pick(draws, &originals);
        let path = scratch.path(folder).join("league.db");
        if draws.below(4) == 0 {
            fs::write(path, mutate(draws, original)).unwrap();
        } else {
            fs::write(&path, original).unwrap();
            mutate_database(draws, &rusqlite::Connection::open(path).unwrap());
        }
        let verified = answers(&scratch, &format!("verify {folder} --rules-only"));
        let exported = answers(&scratch, &format!("export {folder} --format jsonl"));
        let other = pick(draws, &["show", "show --match 1", "export --format csv", "report --out page.html", "verify"]);
        answers(&scratch, &format!("{other} {folder}"));
        assert!(verified.status != Some(0) || exported.stdout == *replays, "a changed league verified");
        verified.status != Some(2)
    });
}

const LEAGUE_FILE: &str = r#"game = "arena"
bots = ["rusher", "other=sniper"]
seed = "fuzz"
per_pair = 2
fuel = "1M"
bank = 1e6
memory = "4MiB"
faults = 3
backend = "native"
set = { tick_limit = 20, size = 9, "cost.dash" = 1 }
salt = { other = "pepper" }
limit.other.start_fuel = 2_000_000
"#;

#[test]
fn league_files() {
    let scratch = Scratch::new();
    let values = [
        "0",
        "-1",
        "255",
        "1e30",
        "nan",
        "0x10",
        "9223372036854775807",
        "true",
        "[]",
        "[[1]]",
        "{}",
        "{ a = { b = 1 } }",
        "\"\"",
        "\"é=\\u0000\"",
        "1979-05-27",
    ];
    fuzz(150, 30, |draws| {
        let text = if draws.below(2) == 0 {
            mutate(draws, LEAGUE_FILE.as_bytes())
        } else {
            let places: Vec<_> = LEAGUE_FILE.match_indices("= ").map(|(at, _)| at + 2).collect();
            let (before, rest) = LEAGUE_FILE.split_at(*pick(draws, &places));
            let after = &rest[rest.find([',', '\n']).unwrap()..];
            [before, *pick(draws, &values), after].concat().into()
        };
        scratch.write("league.toml", text);
        answers(&scratch, "league league.toml --per-pair 1 --jobs 1").status == Some(0)
    });
}
