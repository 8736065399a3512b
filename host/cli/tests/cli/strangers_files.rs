//! Folders and files as they come from other people, other programs and other machines.

use std::fs;

use rusqlite::Connection;

use crate::support::{Ran, Scratch, files_in};

const LEAGUE: &str = "league --bot rusher --bot turtle --per-pair 4 --out demo";

fn demo() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(LEAGUE).exits(0);
    scratch
}

#[test]
fn only_the_schema_that_bout_writes_is_opened() {
    let endless = "ALTER TABLE matches RENAME TO kept;
        CREATE VIEW matches AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT kept.* FROM n, kept;
        PRAGMA writable_schema = ON; UPDATE sqlite_schema SET type = 'VIEW' WHERE type = 'view'";
    let collation = "PRAGMA writable_schema = ON;
        UPDATE sqlite_schema SET sql = replace(sql, 'salt TEXT', 'salt TEXT COLLATE NOCASE') WHERE name = 'bots'";
    for sql in [
        endless,
        collation,
        "CREATE INDEX more ON matches (winner)",
        "CREATE TABLE more (a)",
        "ALTER TABLE bots ADD more",
    ] {
        let scratch = demo();
        scratch.sql("demo/league.db", sql);
        scratch.run("verify demo").exits(1).says("not as bout writes it");
        for line in ["show demo", "export demo", "league --resume --out demo", LEAGUE] {
            scratch.run(line).exits(2).says("not as bout writes it");
        }
    }
}

#[test]
fn a_database_whose_pages_are_shared_is_damaged() {
    let scratch = demo();
    let share = "UPDATE sqlite_schema SET rootpage = (SELECT rootpage FROM sqlite_schema WHERE name = 'matches')";
    scratch.sql("demo/league.db", &format!("PRAGMA writable_schema = ON; {share} WHERE type = 'index'"));
    scratch.run("verify demo").exits(1);
    scratch.run("show demo").exits(2).says("damaged");
}

#[cfg(unix)]
#[test]
fn a_pipe_in_a_files_place_is_never_opened() {
    let scratch = demo();
    scratch.copy_from(&scratch.path("demo"), "clean");
    let bot = files_in(&scratch.path("demo/bots")).into_keys().next().unwrap();
    let bot = format!("bots/{}", bot.display());
    for (file, line, status) in [
        (&*bot, "verify demo", 2),
        ("season.json", "verify demo", 2),
        ("league.db-wal", "verify demo", 2),
        ("league.db-journal", "league --resume --out demo", 2),
        (".lock", "league --resume --out demo", 2),
        (&bot, LEAGUE, 0),
        ("report.html", "verify demo", 0),
        ("verification.json", "report demo --verify", 0),
    ] {
        scratch.copy_from(&scratch.path("clean"), "demo");
        let _ = fs::remove_file(scratch.path("demo").join(file));
        Ran::of(scratch.program("mkfifo").arg(format!("demo/{file}"))).exits(0);
        let ran = scratch.run(line).exits(status);
        assert_eq!(ran.stderr.contains("not a regular file"), status == 2, "{file}: {}", ran.stderr);
    }
}

/// Leaves `demo` as a kill in the middle of a transaction does.
fn leave_a_hot_journal(scratch: &Scratch) {
    scratch.copy_from(&scratch.path("demo"), "live");
    let db = Connection::open(scratch.path("live/league.db")).unwrap();
    db.execute_batch("BEGIN; DELETE FROM matches").and_then(|()| db.cache_flush()).unwrap();
    scratch.copy_from(&scratch.path("live"), "demo");
}

#[test]
fn resuming_rolls_back_what_a_kill_left_and_the_other_commands_say_so() {
    let scratch = demo();
    leave_a_hot_journal(&scratch);
    for line in ["verify demo", "show demo", "export demo", "report demo"] {
        scratch.run(line).exits(2).says("`bout league --resume --out` on it recovers it");
    }
    scratch.run("league --resume --out demo").exits(0).says("kept 4 matches");
    scratch.run("verify demo").exits(0);
}

#[test]
fn a_journal_that_names_a_file_to_delete_is_not_rolled_back() {
    let scratch = demo();
    leave_a_hot_journal(&scratch);
    scratch.write("precious", "mine");
    let name = scratch.path("precious").display().to_string().into_bytes();
    let numbers = [name.len() as u32, name.iter().map(|&byte| u32::from(byte)).sum()].map(u32::to_be_bytes);
    let journal = fs::read(scratch.path("demo/league.db-journal")).unwrap();
    let magic = journal[..8].to_vec();
    scratch.write("demo/league.db-journal", [journal, vec![0; 4], name, numbers.concat(), magic].concat());
    for line in ["league --resume --out demo", LEAGUE, "merge demo --out demo"] {
        scratch.run(line).exits(2).says("delete another file");
    }
    scratch.run("verify demo").exits(2);
    assert_eq!(scratch.read("precious"), "mine");
}

#[test]
fn a_league_that_finishes_while_it_is_read_is_one_file() {
    let scratch = Scratch::new();
    scratch.run(&format!("{LEAGUE} --prepare")).exits(0);
    let reader = Connection::open(scratch.path("demo/league.db")).unwrap();
    reader.execute_batch("PRAGMA journal_mode = WAL; BEGIN").unwrap();
    let rows = || reader.query_row("SELECT count(*) FROM matches", [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!(rows(), 0);
    scratch.run(LEAGUE).exits(0);
    assert!(rows() == 0 && !scratch.path("demo/league.db-wal").exists());
    drop(reader);
    assert_eq!(fs::read(scratch.path("demo/league.db")).unwrap()[18..20], [1, 1], "it is still in WAL mode");
    assert_eq!(scratch.json("verify demo")["identical"], 4);
}

#[cfg(target_os = "linux")]
#[test]
fn a_league_that_was_left_in_wal_mode_verifies_from_a_read_only_folder() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    let scratch = demo();
    scratch.sql("demo/league.db", "PRAGMA journal_mode = WAL");
    let before = files_in(&scratch.path("demo"));
    let set_mode = |mode| fs::set_permissions(scratch.path("demo"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let mut command = scratch.program("setpriv");
    if scratch.path("demo").metadata().unwrap().uid() == 0 {
        command.arg("--bounding-set=-dac_override");
    }
    let ran = Ran::of(command.args([crate::support::BOUT, "verify", "demo"]));
    set_mode(0o755);
    ran.exits(0).says("4/4 identical");
    assert!(files_in(&scratch.path("demo")) == before);
}

#[test]
fn a_league_with_a_script_survives_git_and_other_line_ends() {
    let scratch = Scratch::new();
    let script = "export default function bot() {\n  return { cmd: 'guard' };\n}\n";
    scratch.write("unix.js", script);
    scratch.write("windows.js", format!("// Saved on Windows.\n{script}").replace('\n', "\r\n"));
    scratch.run("league --bot unix.js --bot windows.js --per-pair 1 --set tick_limit=2 --out demo").exits(0);
    let clone = "cd demo && git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm league \
                 && git clone -q -c core.autocrlf=true . ../clone";
    Ran::of(scratch.program("sh").args(["-c", clone])).exits(0);
    assert!(files_in(&scratch.path("clone/bots")) == files_in(&scratch.path("demo/bots")));

    let change_scripts = |change: fn(String) -> String| {
        for file in files_in(&scratch.path("clone/bots")).into_keys().filter(|file| file.extension().unwrap() == "js") {
            let file = format!("clone/bots/{}", file.display());
            scratch.write(&file, change(scratch.read(&file)));
        }
    };
    change_scripts(|text| if text.contains('\r') { text.replace('\r', "") } else { text.replace('\n', "\r\n") });
    scratch.run("verify clone").exits(0);
    change_scripts(|text| text.replace("guard", "wait"));
    scratch.run("verify clone").exits(1).says("line endings");
}

#[test]
fn a_file_of_the_wrong_kind_is_named_with_what_to_give_instead() {
    let scratch = demo();
    scratch.write("league.zip", b"PK\x03\x04\x14\0\xff\xfe");
    for command in ["verify", "show", "report"] {
        scratch.run(&format!("{command} league.zip")).exits(2).says("zip archive; unpack it");
        scratch.run(&format!("{command} demo/league.db")).exits(2).says("give the league's folder");
    }
}

#[test]
fn one_bots_file_in_the_cache_never_passes_for_anothers_and_use_keeps_a_file_fresh() {
    let scratch = Scratch::new();
    let play = || {
        let mut command = scratch.command(&["match", "rusher", "turtle", "--json"]);
        Ran::of(command.env("BOUT_CACHE_DIR", scratch.path("cache"))).exits(0).json()
    };
    let replay = play();
    let files: Vec<_> =
        files_in(&scratch.path("cache")).into_keys().map(|file| scratch.path("cache").join(file)).collect();
    fs::copy(&files[0], &files[1]).unwrap();
    fs::File::options().write(true).open(&files[0]).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(play(), replay);
    assert!(files[0].metadata().unwrap().modified().unwrap() > std::time::UNIX_EPOCH);
}
