//! No change to one cell of a league of format 2 passes verification, even with no bot at hand.

use std::{fs, path::Path};

use bout_league::{Arrival, League, Removed};
use bout_store::{Found, Store, StoreError};
use rusqlite::{Connection, types::Value};
use tempfile::TempDir;

use crate::{
    layouts,
    toy::{Toy, dice, league},
    verify,
};

/// Values near this one, and of other types. A text or a blob is also changed at many of its positions.
fn changes(value: &Value) -> Vec<Value> {
    let edits = |bytes: &[u8]| -> Vec<Vec<u8>> {
        let flip = |at: usize| [&bytes[..at], &[bytes[at] ^ 1], &bytes[at + 1..]].concat();
        let flipped = (0..bytes.len()).step_by(1 + bytes.len() / 64).map(flip);
        flipped.chain([[bytes, b"1"].concat(), bytes[..bytes.len().saturating_sub(1)].into()]).collect()
    };
    let mut changes: Vec<Value> = match value {
        Value::Integer(number) => [number - 1, number + 1, number + (1 << 32)].map(Value::from).into(),
        Value::Text(text) => {
            edits(text.as_bytes()).into_iter().map(|it| String::from_utf8(it).unwrap().into()).collect()
        }
        Value::Blob(bytes) => edits(bytes).into_iter().map(Value::from).collect(),
        _ => Vec::new(),
    };
    changes.extend([Value::Null, 0.into(), 3.into(), Value::Blob(Vec::new())]);
    changes.extend(["", "1/1", "score", "script", "[]", &"1".repeat(64)].map(|text| text.to_owned().into()));
    changes
}

/// Finding the programs is the caller's part of a verification.
fn passes(folder: &Path, toy: &Toy) -> bool {
    let has_programs = || {
        let store = Store::open(folder)?;
        let bots = (0..store.league().entries().len()).map(|entry| store.program(entry));
        let mut all = bots.chain(store.game().transpose()).chain(store.script_runtime().transpose());
        all.try_for_each(|found| found.and_then(Found::program).map(drop))
    };
    let has_programs: Result<(), StoreError> = has_programs();
    has_programs.is_ok() && verify(folder, None, toy, false).is_ok_and(|verdict| verdict.passed())
}

fn select(db: &Connection, sql: &str) -> Vec<Vec<Value>> {
    let mut statement = db.prepare(sql).unwrap();
    let columns = statement.column_count();
    statement.query_map([], |row| (0..columns).map(|at| row.get(at)).collect()).unwrap().map(Result::unwrap).collect()
}

/// Changes each cell in the first and the last row of every table.
fn check(league: League) {
    let (folder, toy) = (TempDir::new().unwrap(), Toy::new(league));
    toy.store(folder.path());
    assert!(passes(folder.path(), &toy));
    let path = folder.path().join("league.db");
    let (original, mut tried, mut passed) = (fs::read(&path).unwrap(), 0, Vec::new());
    let open = || {
        fs::write(&path, &original).unwrap();
        let db = Connection::open(&path).unwrap();
        db.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF").unwrap();
        db
    };
    let texts = |sql: &str| {
        Vec::<String>::from_iter(open().prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().flatten())
    };
    for table in texts("SELECT name FROM sqlite_schema WHERE type = 'table'") {
        let (columns, all) =
            (texts(&format!("SELECT name FROM pragma_table_info('{table}')")), format!("SELECT * FROM {table}"));
        let rows = select(&open(), &all);
        let is_row = Vec::from_iter(columns.iter().map(|column| format!("{column} IS ?"))).join(" AND ");
        for row in rows.iter().take(1).chain(rows.iter().skip(1).last()) {
            for (column, value) in columns.iter().zip(row) {
                for changed in changes(value) {
                    let (db, update) = (open(), format!("UPDATE {table} SET {column} = ? WHERE {is_row}"));
                    let updated = db.execute(&update, rusqlite::params_from_iter([&changed].into_iter().chain(row)));
                    if updated.is_ok() && select(&db, &all) != rows {
                        drop(db);
                        tried += 1;
                        passed.extend(passes(folder.path(), &toy).then(|| format!("{table}.{column} = {changed:?}")));
                    }
                }
            }
        }
    }
    println!("{tried} changes");
    assert!(tried > 1000 && passed.is_empty(), "of {tried}: {passed:#?}");
}

#[test]
fn in_the_arena_with_pairings_and_finals() {
    check(league(5, 2, layouts()[0]));
}

#[test]
fn on_a_ladder_of_a_custom_game_with_a_removal_and_finals() {
    let plain = league(6, 3, dice(3, Some(2), Some(3)));
    let mut entries = plain.entries().to_vec();
    for (entry, (number, name)) in entries.iter_mut().zip((1..).zip(["a@1", "b@1", "c@1", "d@1", "e@1", "a@2"])) {
        (entry.bot.name, entry.arrival) = (name.into(), Some(Arrival::of(number, name)));
    }
    let removed = Removed { entry: 5, name: "e@1".into(), sha256: entries[4].bot.sha256, reason: "late".into() };
    check(League::new(plain.settings.clone(), entries).with_layout(*plain.layout()).with_removed(vec![removed]));
}
