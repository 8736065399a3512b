//! Replays and leagues name the runtime of each module script, and are verified on that very runtime.

use std::fs;

use serde_json::json;

use super::{SHORT, play};
use crate::support::{Ran, Scratch, checkout, items};

const UNKNOWN: &str = "1111111111111111111111111111111111111111111111111111111111111111";

fn with_bots() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("snake.py", "def observe(seen):\n    return 'guard'\n");
    scratch.write("modern.js", "import 'bout';\nexport const observe = () => 'wait';\n");
    scratch.write("classic.js", "export default () => ({ cmd: 'wait' });\n");
    scratch
}

fn runtime_digest(folder: &str) -> String {
    fs::read_to_string(checkout("runtime").join(folder).join("runtime.sha256")).unwrap().trim().into()
}

#[test]
fn a_replay_names_the_runtime_and_its_meter_hash_covers_it() {
    let scratch = with_bots();
    let replay = play(&scratch, "snake.py", "");
    assert_eq!((&replay["format"], &replay["meter"]), (&json!(2), &json!("bout-1")));
    assert_eq!(
        [&replay["bots"][0]["runtime"], &replay["bots"][1]["runtime"]],
        [&json!(runtime_digest("python")), &json!(null)]
    );

    let verify = |runtime: &str, flags: &str| {
        let mut changed = replay.clone();
        changed["bots"][0]["runtime"] = json!(runtime);
        scratch.write("replay.json", changed.to_string());
        scratch.run(&format!("verify replay.json {flags}"))
    };
    verify(&runtime_digest("python"), "--bot snake.py").exits(0);
    let mut by_the_manual = scratch.program("python3");
    by_the_manual.arg(checkout("scripts/hash-replay.py")).stdin(fs::File::open(scratch.path("replay.json")).unwrap());
    Ran::of(&mut by_the_manual).exits(0).says("1/1 replays");
    verify(&runtime_digest("js-module"), "--rules-only").exits(1).says("meter_hash");
    verify(UNKNOWN, "--bot snake.py").exits(2).says("no release").says("newer bout");
}

#[test]
fn a_league_holds_its_runtimes_and_no_change_to_them_passes() {
    let scratch = with_bots();
    scratch.run(&format!("league --bot classic.js --bot turtle --per-pair 2 --out kept {SHORT}")).exits(0);
    let format = || {
        let db = rusqlite::Connection::open(scratch.path("kept/league.db")).unwrap();
        db.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0)).unwrap()
    };
    assert_eq!(format(), 1);
    scratch.run("league --resume --out kept --bot snake.py --bot modern.js").exits(0);
    assert_eq!((format(), &scratch.json("verify kept")["identical"]), (2, &json!(12)));

    let python = format!("copy/bots/{}.wasm", runtime_digest("python"));
    let changed = |change: &dyn Fn()| {
        scratch.copy_from(&scratch.path("kept"), "copy");
        change();
        scratch.run("verify copy")
    };
    let sql = |sql: &str| changed(&|| scratch.sql("copy/league.db", sql));
    changed(&|| scratch.write(&python, "other")).exits(1).says("Python 3.14 runtime was changed");
    changed(&|| fs::remove_file(scratch.path(&python)).unwrap()).exits(2).says("is missing");
    sql(&format!("UPDATE runtimes SET sha256 = '{UNKNOWN}'")).exits(2).says("no release");
    sql("DELETE FROM runtimes WHERE bot = 'modern'").exits(1);
    sql("UPDATE runtimes SET bot = 'turtle' WHERE bot = 'modern'").exits(1);
}

/// The organiser plays an entrant's classic script as a module, so that it forfeits, and records that honestly.
#[test]
fn a_classic_script_that_was_played_as_a_module_is_caught() {
    let scratch = with_bots();
    let source = fs::read(scratch.path("classic.js")).unwrap();
    let runtime = bout::Runtime::latest(bout::ScriptLanguage::JavaScript);
    let program = bout::Program::of_file("classic.js", source).on_runtime(Some(runtime));
    let plan = bout::Plan::new().program("victim", program).bot("turtle").per_pair(2);
    let mut options = bout::LeagueOptions::default();
    options.out = Some(scratch.path("rigged"));
    let host = bout::Host::new().with_cache(Some(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiled")));
    host.league(&plan, &options).unwrap();
    scratch.write("replay.json", host.play(&plan).unwrap().replay.json().to_string());
    for target in ["rigged", "replay.json --bot classic.js"] {
        scratch.run(&format!("verify {target}")).exits(1).says("is a classic script, but was played as a module");
    }
}

#[test]
fn shards_with_modules_merge_into_the_same_league() {
    let scratch = with_bots();
    let league = format!("league --bot snake.py --bot modern.js --bot classic.js --per-pair 2 {SHORT}");
    for shard in [1, 2] {
        scratch.run(&format!("{league} --shard {shard}/2 --out part-{shard}")).exits(0);
    }
    assert_eq!(scratch.json("merge part-1 part-2 --out whole")["hash"], scratch.json(&league)["hash"]);
    scratch.run("verify whole").exits(0);
}

/// This also keeps the fuel of module scripts as it is, which depends on the host's side of each call too.
#[test]
fn the_stored_files_of_format_2_verify() {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/fixtures/1.1.0/format-2"), "old");
    for league in ["old/arena", "old/baseball"] {
        // The runtimes are large, so the fixture leaves it to this command to put them back.
        scratch.run(&format!("league --resume --out {league}")).exits(0);
        let verdict = scratch.json(&format!("verify {league}"));
        assert_eq!((&verdict["identical"], &verdict["meter_checked"]), (&json!(3), &json!(true)));
    }
    let bots: Vec<_> = fs::read_dir(scratch.path("old/arena/bots")).unwrap().map(|it| it.unwrap().path()).collect();
    let scripts = bots.iter().filter(|path| path.extension().unwrap() != "wasm");
    let flags: String = scripts.map(|path| format!(" --bot {}", path.display())).collect();
    assert_eq!(items(&scratch.json(&format!("verify old/replay.json{flags}"))["differences"]).len(), 0);
    assert_eq!(scratch.json("verify old/bundle.json --bot old/bundle.py")["meter_checked"], true);
    scratch.run("verify old/outside.json --rules-only").exits(0);
}
