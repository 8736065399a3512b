//! After any one change to a stored league or a season, either `verify` fails or no command shows anything else.

use std::path::Path;

use bout_core::seed::Draws;
use rusqlite::{Connection, types::Value};

use super::{below, files::mutate_json, fuzz, mutate, pick};
use crate::{
    ladder::server::{Server, script, token},
    support::{Scratch, checkout},
};

const SHOWING: [&str; 5] = ["show", "show --json", "export", "export --format csv", "report --out page.html"];

/// All that the commands show of the folder `changed`.
fn shown(scratch: &Scratch) -> Vec<String> {
    let mut shown: Vec<_> =
        SHOWING.iter().map(|line| scratch.run(&format!("{line} changed")).exits(0).stdout).collect();
    let first_match = shown[3].lines().nth(1).and_then(|row| row.split(',').next()).unwrap();
    shown.push(scratch.run(&format!("show changed --ticks --match {first_match}")).exits(0).stdout);
    shown.push(scratch.read("page.html"));
    shown
}

fn column<T: rusqlite::types::FromSql>(db: &Connection, sql: &str) -> Vec<T> {
    db.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// Changes one cell of any table, `sqlite_schema` too. Gives the statement, unless SQLite refuses it.
fn change_cell(draws: &mut Draws, db: &Connection) -> Option<String> {
    let tables: Vec<String> =
        column(db, "SELECT name FROM sqlite_schema WHERE type = 'table' UNION SELECT 'sqlite_schema'");
    let table = pick(draws, &tables);
    let columns: Vec<String> = column(db, &format!("SELECT name FROM pragma_table_info('{table}')"));
    let name = pick(draws, &columns);
    let key = if table == "matches" { "low, high, number" } else { "rowid" };
    let cells: Vec<Value> = column(db, &format!("SELECT {name} FROM {table} ORDER BY {key}"));
    if cells.is_empty() {
        return None;
    }
    let row = below(draws, cells.len());
    // Values that are valid somewhere are the likeliest to pass unnoticed.
    let mut plausible = [Value::Null, 1.into(), 2.into(), "1/1".to_owned().into(), "script".to_owned().into()].to_vec();
    plausible.extend(column::<Value>(db, "SELECT name FROM bots"));
    let changed = match (&cells[row], draws.below(4)) {
        (_, 0) => pick(draws, &cells).clone(),
        (Value::Integer(number), 2..) => Value::Integer(number + pick(draws, &[1, -1])),
        (Value::Text(text), 2) if let Ok(mut json @ serde_json::Value::Object(_)) = serde_json::from_str(text) => {
            mutate_json(draws, &mut json);
            Value::Text(json.to_string())
        }
        (Value::Text(text), 2) => Value::Text(text.to_uppercase()),
        (Value::Text(text), 3) if !text.is_empty() => {
            Value::Text(String::from_utf8_lossy(&mutate(draws, text.as_bytes())).into())
        }
        (Value::Blob(bytes), 2..) => Value::Blob(mutate(draws, bytes)),
        _ => pick(draws, &plausible).clone(),
    };
    let sql = format!(
        "UPDATE {table} SET {name} = ? WHERE ({key}) = (SELECT {key} FROM {table} ORDER BY {key} LIMIT 1 OFFSET {row})"
    );
    db.execute_batch("PRAGMA writable_schema = ON; PRAGMA foreign_keys = OFF; PRAGMA ignore_check_constraints = ON")
        .unwrap();
    (changed != cells[row] && db.execute(&sql, [&changed]).is_ok()).then(|| format!("{sql} with {changed:?}"))
}

fn tamper_with(scratch: &Scratch, folder: &Path, cases: u64) {
    scratch.copy_from(folder, "changed");
    scratch.run("verify changed").exits(0);
    let original = shown(scratch);
    fuzz(cases, 3, |draws| {
        scratch.copy_from(folder, "changed");
        let change = if folder.join("season.json").exists() && draws.below(5) == 0 {
            let mut json = serde_json::from_str(&scratch.read("changed/season.json")).unwrap();
            mutate_json(draws, &mut json);
            scratch.write("changed/season.json", json.to_string());
            Some(json.to_string())
        } else {
            change_cell(draws, &Connection::open(scratch.path("changed/league.db")).unwrap())
        };
        let Some(change) = change else { return false };
        let verified = scratch.run("verify changed");
        match verified.status {
            // The first release's seal can't tell a league from its only shard, and `verify` says which it found.
            Some(0) if verified.stdout.contains("Verified shard 1/1 only") => assert!(folder.starts_with(checkout(""))),
            Some(0) => assert!(shown(scratch) == original, "it verifies, and shows something else, after {change}"),
            status => assert!(matches!(status, Some(1 | 2)), "{status:?} after {change}"),
        }
        true
    });
}

#[test]
fn a_league() {
    let scratch = Scratch::new();
    scratch
        .run("league --bot rusher --bot sniper --bot turtle --limit sniper.fuel=1M --per-pair 2 --out league")
        .exits(0);
    tamper_with(&scratch, &scratch.path("league"), 150);
}

#[test]
fn a_league_with_a_module_script() {
    let scratch = Scratch::new();
    scratch.write("module.js", "import 'bout';\nexport const observe = () => 'guard';");
    scratch.write("classic.js", script(""));
    scratch.run("league --bot module.js --bot classic.js --per-pair 2 --set tick_limit=5 --out league").exits(0);
    tamper_with(&scratch, &scratch.path("league"), 60);
}

/// Its seal has no digests, so the other checks must do alone.
#[test]
fn a_league_of_the_first_release() {
    let scratch = Scratch::new();
    tamper_with(&scratch, &checkout("host/cli/tests/fixtures/1.0.0/leagues/baseball"), 80);
}

#[test]
fn a_season() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot turtle --per-pair 2 --set tick_limit=20");
    let [ants, bees, cats] = ["ants", "bees", "cats"].map(|team| token(&scratch, team));
    for (bot, token) in [("rusher", &ants), ("sniper", &bees), ("trapper", &ants)] {
        server.submit(bot, token).exits(0);
    }
    server.upload("bot.js", &cats, script("")).is(201, "cats@1");
    scratch.run("entry remove cats --data data --why late").exits(0);
    scratch.run("season close --data data").exits(0);
    tamper_with(&scratch, &scratch.path("data/seasons/season-1"), 150);
}
