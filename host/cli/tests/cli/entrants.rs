//! Code as contest entrants write it without reading a guide: it works, or the error says what to do.

use std::fs;

use serde_json::Value;

use crate::support::{Ran, Scratch, checkout, files_in, items};

/// A scratch folder with a new bot for the arena, named `bot`.
fn starter(language: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("new bot --lang {language} --game arena")).exits(0);
    scratch
}

/// The starter, with the files of `tests/bots/entrants/<language>` written over it.
fn entrant(language: &str) -> Scratch {
    let scratch = starter(language);
    for (path, bytes) in files_in(&checkout("host/cli/tests/bots/entrants").join(language)) {
        scratch.write(&format!("bot/{}", path.display()), bytes);
    }
    scratch
}

fn log_entries(scratch: &Scratch, flags: &str) -> Vec<Value> {
    items(&scratch.json(&format!("match bot random --logs {flags}"))["logs"][0]).to_vec()
}

/// Each entrant logs some values that must follow the seed, then a weight, then the fuel of a search with a time limit.
#[track_caller]
fn assert_plays(scratch: &Scratch, seeded_values: usize) {
    let [first, again, other] = ["a", "a", "b"].map(|seed| {
        let entries = log_entries(scratch, &format!("--set tick_limit=1 --seed {seed}"));
        assert!(entries.iter().all(|entry| entry["fault"].is_null()), "{entries:#?}");
        entries.iter().flat_map(|entry| entry["text"].as_str().unwrap().lines()).map(String::from).collect::<Vec<_>>()
    });
    assert_eq!(first, again);
    for (one, other) in first.iter().zip(&other).take(seeded_values) {
        assert!(one.starts_with("seeded ") && one != other, "with two seeds: {one:?} and {other:?}");
    }
    assert_eq!(first[seeded_values..], ["weight Y", "1 ms is 4M fuel"]);
}

#[track_caller]
fn assert_hints(scratch: &Scratch, file: &str, source: &str, hints: &[&str]) {
    scratch.write(&format!("bot/{file}"), source);
    let stderr = scratch.run("build bot").exits(2).stderr;
    for hint in hints {
        let is_shown = stderr.lines().any(|line| line.trim_start().starts_with("hint: ") && line.contains(hint));
        assert!(is_shown, "no hint with {hint:?} in:\n{stderr}");
    }
}

/// Needs the crates.io registry, or a mirror of it.
#[test]
fn rust_draws_from_rand_and_explains_what_the_standard_library_cannot_do() {
    let scratch = entrant("rust");
    let manifest = scratch.read("bot/Cargo.toml");
    scratch.write("bot/Cargo.toml", manifest.replace("[dependencies]", "[dependencies]\nrand = \"0.10\""));
    assert_plays(&scratch, 2);

    let entries = log_entries(&scratch, "--set tick_limit=6 --limit bot.faults=9");
    let clock = "bout_sdk::time, or stop a search by bout_sdk::host::fuel_left()";
    for (tick, hint) in (1..).zip([clock, clock, "one thread", "cannot sleep", "include_bytes!"]) {
        let entry = entries.iter().find(|entry| entry["step"] == tick).unwrap();
        assert!(entry["fault"]["kind"] == "crash" && entry["text"].as_str().unwrap().contains(hint), "{entry:#}");
    }
}

#[test]
fn c_reads_every_clock() {
    assert_plays(&entrant("c"), 4);
}

#[test]
fn cpp_in_the_style_of_a_contest_plays() {
    assert_plays(&entrant("cpp"), 3);
}

#[test]
fn go_seeds_from_the_clock_and_waits_for_a_timeout() {
    assert_plays(&entrant("go"), 2);
}

#[test]
fn assemblyscript_reads_every_clock() {
    assert_plays(&entrant("assemblyscript"), 2);
}

#[test]
fn a_c_bot_may_name_its_variables_after_the_clocks() {
    let scratch = starter("c");
    scratch.write("bot/counters.c", "int time, clock;");
    scratch.run("build bot").exits(0);
}

#[test]
fn a_program_with_only_a_main_function_is_told_what_a_bot_is() {
    assert_hints(&starter("c"), "bot.c", "int main(void) {}", &["defines bout_start and bout_observe"]);
    assert_hints(&starter("go"), "bot.go", "package main\nfunc main() {}", &["calls arena.Register"]);
    let rust = starter("rust");
    assert_hints(&rust, "src/lib.rs", "pub fn main() {}", &["arena_bot!"]);
    fs::remove_file(rust.path("bot/src/lib.rs")).unwrap();
    assert_hints(&rust, "src/main.rs", "fn main() {}", &["arena_bot!"]);
}

#[test]
fn what_cpp_lacks_in_a_bot_is_explained() {
    let scratch = starter("cpp");
    let throws = "void bout_start() { try { throw 1; } catch (int) {} }";
    assert_hints(&scratch, "more.cpp", throws, &["no C++ exceptions"]);
    let uses_the_system = "#include <fstream>\n#include <thread>\nstd::thread helper;\nstd::ifstream weights;";
    assert_hints(&scratch, "more.cpp", uses_the_system, &["one thread", "#embed"]);
    assert_hints(&scratch, "more.cpp", "#include <ext/pb_ds/assoc_container.hpp>", &["GCC's extra containers"]);

    scratch.write("bot/compile_flags.txt", "-fexceptions");
    let calls_throw = "static int thrown = (throw 1, 0);";
    assert_hints(&scratch, "more.cpp", calls_throw, &["-fexceptions does not add them"]);
}

#[test]
fn assemblyscript_written_like_typescript_is_explained() {
    let source = "
        class Node { next: Node | null = null; }
        function loop(list: i32[]): void { for (const item of list) {} }
        function close(list: i32[], least: i32): void { list.filter((item) => item > least); }
        function guard(): void { try { loop([]); } catch (error) {} }
        function literal(): void { const point = { x: 1 }; }
        function pick(list: i32[]): i32 { return list[Math.floor(Math.random())]; }
        function follow(node: Node): Node { return node.next ? node.next : node; }
        loop([]); close([], 0); guard(); literal(); pick([]); follow(new Node());";
    let hints = ["for...of", "inner function", "try or catch", "object literal", "i32(value)", "null", "differences"];
    assert_hints(&starter("assemblyscript"), "bot.ts", source, &hints);
}

#[test]
fn the_wrong_game_in_bout_toml_is_refused_with_the_key() {
    for language in ["assemblyscript", "c", "cpp", "go", "rust"] {
        let scratch = starter(language);
        scratch.write("bot/bout.toml", scratch.read("bot/bout.toml").replace("arena", "baseball"));
        scratch.run("build bot").exits(2).says("bout.toml has game = \"baseball\"").says("set game = \"arena\"");
    }
}

/// The program and the command are those of docs/languages/c.md.
#[test]
fn a_c_bot_links_and_runs_natively() {
    let guide = fs::read_to_string(checkout("docs/languages/c.md")).unwrap();
    let blocks: Vec<_> = guide.split_once("## Debugging").unwrap().1.split("```").collect();
    let program = blocks[1].strip_prefix("c\n").unwrap();
    let command: Vec<_> = blocks[3].lines().nth(1).unwrap().split(' ').collect();

    let scratch = starter("c");
    scratch.write("bot/debug.c", program);
    let run =
        |program: &str, args: &[&str]| Ran::of(scratch.program(program).args(args).current_dir(scratch.path("bot")));
    assert_eq!(run(command[0], &command[1..]).exits(0).stderr, "");
    assert_eq!(run(scratch.path("bot/debug").to_str().unwrap(), &[]).exits(0).stdout, "action 2, direction 2\n");
    scratch.run("build bot").exits(0);

    let uses_the_host = "#include \"bout.h\"\nint main(void) { bout_grant((bout_limits){20000, 5000}); \
                         while (bout_fuel_left() > 0) bout_log(\"searching\"); return bout_budget().bank != 5000; }";
    scratch.write("bot/debug.c", uses_the_host);
    run(command[0], &command[1..]).exits(0);
    assert_eq!(run(scratch.path("bot/debug").to_str().unwrap(), &[]).exits(0).stderr, "searching\n".repeat(3));
}

/// The archive has folders that 1.0.0's `bout new` made; `cpp` is a C one with bot.c renamed. The hashes are 1.0.0's.
#[test]
fn folders_from_1_0_0_build_with_their_own_sdk_and_play_the_same_match() {
    let scratch = Scratch::new();
    let archive = checkout("host/cli/tests/bots/entrants/folders-1.0.0.tar.gz");
    Ran::of(scratch.program("tar").arg("-xzf").arg(archive)).exits(0);
    for (folder, hash) in [
        ("assemblyscript", "3410a91fead902db"),
        ("c", "1080f3b878f5e967"),
        ("cpp", "5c4022e456f89956"),
        ("go", "ecc87f88b48f197f"),
        ("rust", "8b41b0b0e7338133"),
    ] {
        assert_eq!(&scratch.json(&format!("match {folder} random"))["hash"].as_str().unwrap()[..16], hash, "{folder}");
    }
}
