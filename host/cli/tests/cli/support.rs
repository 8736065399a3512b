//! Running the binary in a scratch folder, and reading what it says.
#![allow(dead_code, reason = "a toolbox for all the test modules")]

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

pub const BOUT: &str = env!("CARGO_BIN_EXE_bout");

/// A path in the checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A component from `tests/bots/hostile`.
pub fn hostile_bot(file: &str) -> Vec<u8> {
    wat::parse_file(checkout("host/cli/tests/bots/hostile").join(file)).unwrap()
}

/// One of the original games' scripts, which are not part of the project. Says so if they are not at hand.
pub fn original_script(name: &str) -> Option<String> {
    let path = checkout("../shared/scripts-compat").join(name);
    if !path.is_file() {
        // Past the test harness's capture, so that it shows.
        let _ = std::io::Write::write_all(&mut std::io::stderr(), b"skipped: ../shared/scripts-compat is missing\n");
    }
    path.is_file().then(|| path.display().to_string())
}

/// A temporary folder that commands run in. All share one cache of compiled bots.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a folder's files to `name`.
    pub fn copy_from(&self, folder: &Path, name: &str) {
        let files = files_in(folder);
        let _ = fs::remove_dir_all(self.path(name));
        for (path, bytes) in files {
            self.write(Path::new(name).join(path).to_str().unwrap(), bytes);
        }
    }

    pub fn sql(&self, database: &str, sql: &str) {
        rusqlite::Connection::open(self.path(database)).unwrap().execute_batch(sql).unwrap();
    }

    /// Any program, set up as `bout` would be.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("BOUT_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiled"));
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(BOUT);
        command.args(args);
        command
    }

    pub fn run_args(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// Runs `bout` with a line that is split at its spaces.
    pub fn run(&self, line: &str) -> Ran {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    /// What a line that must succeed prints with `--json`.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).exits(0).json()
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Self { status: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no {words:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}{}", self.stdout, self.stderr))
    }
}

/// The bytes of every file under a folder, by its path from there.
pub fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), PathBuf::from(entry.file_name()));
        if path.is_dir() {
            files.extend(files_in(&path).into_iter().map(|(inner, bytes)| (name.join(inner), bytes)));
        } else {
            files.insert(name, fs::read(path).unwrap());
        }
    }
    files
}

/// The items of a JSON array.
#[track_caller]
pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap_or_else(|| panic!("no array: {array}"))
}

/// A bot's line in a league's standings.
#[track_caller]
pub fn standing<'a>(league: &'a Value, name: &str) -> &'a Value {
    items(&league["standings"]).iter().find(|standing| standing["name"] == name).unwrap()
}

/// Won, drawn and lost, for `bot` against `foe`.
#[track_caller]
pub fn pair(league: &Value, bot: &str, foe: &str) -> [u64; 3] {
    let pair = items(&league["pairs"]).iter().find(|pair| pair["bot"] == bot && pair["foe"] == foe).unwrap();
    ["won", "drawn", "lost"].map(|key| pair[key].as_u64().unwrap())
}
