//! A machine that is short of memory or disk gives the same results or none, and never a loss.

use super::wat_bot::{arena, expect};
use crate::support::{BOUT, Ran, Scratch, items};

/// Runs `bout` under one of the shell's limits, whose unit is 1,024 bytes.
fn limited(scratch: &Scratch, limit: &str, line: &str) -> Ran {
    Ran::of(scratch.program("bash").args(["-c", &format!(r#"ulimit {limit} && exec "$0" {line}"#), BOUT]))
}

/// It crashes unless it gets these pages, so a refusal that reached it would show as a fault.
fn save_hog(scratch: &Scratch, pages: u32) {
    let grow = expect("i32", &format!("(memory.grow (i32.const {}))", pages - 4), 4);
    arena().start(format!("{grow} (i32.store (i32.const {}) (i32.const 1))", (pages << 16) - 4)).save(scratch, "hog");
}

#[test]
fn four_gibibytes_of_address_space_give_the_same_hashes() {
    let scratch = Scratch::new();
    save_hog(&scratch, 1024);
    arena().with("(memory 1) (memory 1) (memory 1) (func $f (call $f))").observe("(call $f)").save(&scratch, "deep");
    let league = "league --bot trapper --bot sniper --bot hog.wasm --bot hog.wasm --bot deep.wasm \
     --bot deep.wasm --per-pair 16 --json";
    let expected = scratch.run(league).exits(0).json();
    for flags in ["--jobs 1", "--jobs 2", "--jobs 8", "--jobs 8 --backend pulley --engine no-cache"] {
        let found = limited(&scratch, "-v 4194304", &format!("{league} {flags}")).exits(0).json();
        assert_eq!(found["hash"], expected["hash"], "{flags}");
    }
}

/// The folder must hold only matches of the whole league, and be finished by the same command.
fn resumes(scratch: &Scratch, league: &str) {
    let (resumed, whole) = (scratch.json(&format!("{league} --out league")), scratch.json(league));
    assert_eq!(resumed["hash"], whole["hash"]);
    assert!(items(&resumed["standings"]).iter().all(|standing| standing["violations"] == 0), "{resumed}");
    scratch.run("verify league --rules-only").exits(0);
}

#[test]
fn memory_that_the_system_refuses_is_nobodys_loss() {
    let from_birth = |scratch: &Scratch| arena().pages(49_152).save(scratch, "hog");
    let by_growing = |scratch: &Scratch| save_hog(scratch, 49_152);
    for save in [&from_birth as &dyn Fn(&Scratch), &by_growing] {
        let scratch = Scratch::new();
        save(&scratch);
        let league =
            "league --bot rusher --bot sniper --bot z=hog.wasm --per-pair 2 --memory 3GiB --start-fuel 1e9 --jobs 1";
        limited(&scratch, "-v 2097152", &format!("{league} --out league")).exits(3).says("memory");
        resumes(&scratch, league);
    }
}

#[test]
fn any_limit_on_memory_gives_the_league_or_status_3() {
    let scratch = Scratch::new();
    save_hog(&scratch, 1024);
    let league = "league --bot rusher --bot trapper --bot hog.wasm --per-pair 4 --jobs 2";
    let expected = scratch.json(league);
    let mut statuses = std::collections::BTreeSet::new();
    for mebibytes in (100..1500).step_by(70) {
        let ran = limited(&scratch, &format!("-v {}", mebibytes << 10), &format!("{league} --json"));
        assert!(
            ran.status == Some(3) || ran.status == Some(0) && ran.json()["hash"] == expected["hash"],
            "{mebibytes} MiB: {:?} {}",
            ran.status,
            ran.stderr
        );
        statuses.insert(ran.status);
    }
    assert_eq!(statuses.len(), 2);
}

#[test]
fn a_full_disk_is_nobodys_loss() {
    let league = "league --bot rusher --bot trapper --bot sniper --per-pair 400";
    for kibibytes in [4, 40, 100] {
        let scratch = Scratch::new();
        let ran = limited(&scratch, &format!("-f {kibibytes}"), &format!("{league} --out league"));
        assert_eq!(ran.status, Some(3), "{kibibytes} KiB: {}", ran.stderr);
        resumes(&scratch, league);
    }
}
