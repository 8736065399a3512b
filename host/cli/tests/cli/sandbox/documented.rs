//! The prices and caps in `docs/fuel.md` are those that bots meet.

use std::fs;

use bout_core::text::grouped;
use bout_sandbox::{METER, admission::caps, prices};

use super::{against_idle, each_tick, wat_bot::arena};
use crate::support::checkout;

#[track_caller]
fn assert_published(rows: impl IntoIterator<Item = String>) {
    let page = fs::read_to_string(checkout("docs/fuel.md")).unwrap();
    let missing: Vec<_> = rows.into_iter().filter(|row| !page.contains(row)).collect();
    assert!(missing.is_empty(), "docs/fuel.md lacks {missing:#?}");
}

/// Runs the code with `$i` as 0 and then as 1, and gives what it burns beyond its operands, and what 1 more adds.
fn measure(operands: &str, instruction: &str) -> (u64, u64) {
    let fuel = |code: &str| {
        let parts = r#"(table 4 funcref) (func $f) (elem $e func $f) (data $d "\00") (func $g (call $f))"#;
        // A call in both, so that both have the stack counter.
        let code = format!("(call $f) (local.set $i (local.get 0)) (block {operands} {code} (br 0))");
        let replay = against_idle(&arena().with(parts).observe(code), "--set tick_limit=2");
        each_tick(&replay, "fuel", 0).iter().map(|fuel| fuel.as_u64().unwrap()).collect::<Vec<_>>()
    };
    let (with, without) = (fuel(instruction), fuel(""));
    (with[0] - without[0], with[1] - with[0])
}

#[test]
fn the_instructions_prices_are_as_measured() {
    let (three, fill) = ("(i32.const 0) (i32.const 0) (local.get $i)", "(i32.const 0) (ref.null func) (local.get $i)");
    let instructions = [
        ("(local.get $i)", "memory.grow", ""),
        (three, "memory.fill", ""),
        (three, "memory.copy", ""),
        (three, "memory.init", "$d"),
        ("", "data.drop", "$d"),
        ("(ref.null func) (local.get $i)", "table.grow", ""),
        (fill, "table.fill", ""),
        (three, "table.copy", ""),
        (three, "table.init", "$e"),
        ("", "elem.drop", "$e"),
        ("", "ref.func", "$f"),
    ];
    assert_published(instructions.map(|(operands, name, immediate)| {
        match measure(operands, &format!("({name} {immediate})")) {
            (each, 0) => format!("| `{name}` | {each} | |"),
            (each, more) => format!("| `{name}` | {each} | {} ", grouped(more)),
        }
    }));
    let (leaf, caller) = (measure("", "(call $f)").0, measure("", "(call $g)").0);
    assert_published([
        format!("| A call of a leaf | {leaf} |"),
        format!("| A call of a function that calls | {} |", caller - leaf),
        format!("| Any host call, or dropping a handle | {} |", measure("", "(call $host.fuel-left)").0 - 1),
        format!(
            "| `log`, `param` (its key and its value), a write, random bytes | | {} per byte |",
            measure("(i32.const 0) (local.get $i)", "(call $host.log)").1
        ),
    ]);
}

#[test]
fn the_hosts_figures_are_the_codes() {
    assert_published([
        format!("`{METER}`"),
        format!("| `poll` | | {} per handle |", prices::POLLED_HANDLE),
        format!("at most {} bytes", grouped(prices::LARGEST_TRANSFER as u64)),
        format!("at most {} handles", grouped(prices::MOST_HANDLES as u64)),
        format!("has {} units", grouped(prices::STACK.into())),
        format!("weighs at most {}", grouped(prices::LIGHT_LEAF.into())),
        format!("1 for every {} bytes", prices::KEPT_BYTES_PER_UNIT),
        format!("1 ns for every {} fuel", prices::FUEL_PER_NANOSECOND),
    ]);
}

#[test]
fn the_caps_are_the_codes() {
    let source = fs::read_to_string(checkout("host/sandbox/src/admission/caps.rs")).unwrap();
    assert_eq!(source.matches(": Cap =").count(), caps::ALL.len());
    assert_published(caps::ALL.map(|cap| format!("| {} | {} |", cap.what, grouped(cap.most))));
}

#[test]
fn the_limits_on_native_frames_are_the_codes() {
    use bout_sandbox::admission::{MAX_BYTES_PER_UNIT, MAX_FRAME_BYTES};
    assert_published([
        format!("{} bytes for each unit", grouped(MAX_BYTES_PER_UNIT)),
        format!("{} MiB in all", MAX_FRAME_BYTES >> 20),
    ]);
}

#[test]
fn start_functions_run_after_all_data_is_loaded() {
    assert_published(["after the data of every module is loaded".into()]);
    let scratch = crate::support::Scratch::new();
    scratch.write("bot.wasm", crate::support::hostile_bot("start-order.wat"));
    assert_eq!(scratch.json("check bot.wasm")["first_fault"]["fault"]["kind"], "crash");
}
