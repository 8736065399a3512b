//! What admission turns away, and that it says which file, why, and what to do.

use std::fs;

use bout_core::text::grouped;
use bout_sandbox::admission::{self, Origin, caps};

use super::wat_bot::{arena, baseball};
use crate::support::{Scratch, checkout, hostile_bot};

/// A component that exports the arena's name, with these fields.
pub fn component(fields: &str) -> Vec<u8> {
    let text = format!(r#"(component {fields} (instance $game) (export "bout:games/arena@1.0.0" (instance $game)))"#);
    wat::parse_str(text).unwrap_or_else(|error| panic!("{error}"))
}

fn module(fields: &str) -> Vec<u8> {
    component(&format!("(core module {fields})"))
}

fn import(name: &str) -> Vec<u8> {
    component(&format!(r#"(import "{name}" (instance (export "f" (func))))"#))
}

/// A file, the cause and the next step.
fn refused() -> Vec<(Vec<u8>, &'static str, &'static str)> {
    let real = fs::read(checkout("bots/built/arena/trapper.wasm")).unwrap();
    let text = |text: &str| wat::parse_str(text).unwrap();
    let mut damaged = real.clone();
    damaged[real.len() / 3..][..64].fill(0xff);
    let own_function = r#"(core module $m (func (export "f"))) (core instance $i (instantiate $m))
        (func $f (canon lift (core func $i "f"))) (core func (canon lower (func $f)))"#;
    let feature_off = "build it with that feature off";
    vec![
        (vec![], "it is empty", "build or download it again"),
        (real[..5].to_vec(), "cut off", "download it again"),
        (real[..real.len() / 2].to_vec(), "cut off", "download it again"),
        (real[..real.len() - 1].to_vec(), "cut off", "download it again"),
        (damaged, "damaged", "build it again"),
        ("\u{feff}\r\n<!DOCTYPE html><html>".into(), "a web page", "download the raw file"),
        ("version https://git-lfs.example/spec/v1\noid sha256:00\nsize 9\n".into(), "Git LFS pointer", "git lfs pull"),
        ("(component)".into(), "WebAssembly text", "wasm-tools parse"),
        ("function tick() {}".into(), "not a WebAssembly component", "ends in .py or .js"),
        (text("(module)"), "core WebAssembly module", "bout build"),
        (text("(component)"), "not a bot", "bout new"),
        (
            text(r#"(component (instance $i) (export "bout:games/arena@2.0.0" (instance $i)))"#),
            r#"version "2.0.0""#,
            "this release's WIT",
        ),
        (import("bout:games/host@0.9.0"), r#"version "0.9.0""#, "this release's WIT"),
        (import("bout:games/host@1.0.0"), "imports do not match", "this release's wit"),
        (component(""), "exports do not match", "this release's wit"),
        (import("wasi:http/outgoing-handler@0.2.0"), "wasi:http/outgoing-handler", "remove what needs it"),
        (import("bout:script/loader@1.0.0"), "bout:script/loader", "remove what needs it"),
        (import("wasi:cli/stdout@0.3.0"), "wasi:cli/stdout@0.3.0", "build it for that version"),
        (module("(memory 1 1 shared)"), "threads", feature_off),
        (module("(memory 1) (func (drop (i32.atomic.load (i32.const 0))))"), "threads", feature_off),
        (module("(func (param v128) (drop (i32x4.relaxed_trunc_f32x4_s (local.get 0))))"), "relaxed SIMD", feature_off),
        (module("(tag) (func (throw 0))"), "exception handling", feature_off),
        (module("(memory i64 1)"), "64-bit memory", feature_off),
        (module("(type (struct))"), "garbage collection", feature_off),
        (module("(table 1 externref)"), "externref", feature_off),
        (module("(func (drop (ref.as_non_null (ref.null func))))"), "typed function references", feature_off),
        (component("(component (core module))"), "composed of several components", "link the parts into one"),
        (component(own_function), "composed of several components", "link the parts into one"),
        (module(&"(memory 1)".repeat(5)), "more than 4 memories", "make it smaller"),
    ]
}

#[test]
fn a_refusal_names_the_file_the_cause_and_the_next_step() {
    let scratch = Scratch::new();
    for (bytes, cause, next_step) in refused() {
        scratch.write("entry.wasm", bytes);
        scratch.run("match entry.wasm rusher").says(cause).says(next_step).says("entry.wasm").exits(2);
        scratch.run("check entry.wasm").says(cause).says("entry.wasm").exits(1);
    }
    scratch.run("league --bot rusher --bot entry.wasm --out league").exits(2).says("entry.wasm");
    assert!(!scratch.path("league").exists());
}

#[test]
fn a_bot_for_the_other_game_is_refused() {
    let scratch = Scratch::new();
    baseball().save(&scratch, "entry");
    arena().save(&scratch, "fighter");
    scratch.run("match fighter.wasm entry.wasm").exits(2).says("entry.wasm").says("a bot for baseball").says("choose");
    scratch.run("check entry.wasm --game arena").exits(1).says("entry.wasm").says("a bot for baseball");
}

#[test]
fn a_huge_file_is_refused() {
    let scratch = Scratch::new();
    fs::File::create(scratch.path("huge.wasm")).unwrap().set_len(caps::FILE_BYTES.most + 1).unwrap();
    scratch.run("check huge.wasm").exits(1).says("more than 67,108,864 bytes");
}

#[test]
fn a_bot_can_not_reach_the_stack_counter() {
    let scratch = Scratch::new();
    let thief = r#"(core module $thief (import "bout:meter" "stack-left" (global (mut i32))))"#;
    let decoy = r#"(core module $decoy (global (export "stack-left") (mut i32) (i32.const 0)))
        (core instance $decoy (instantiate $decoy))"#;
    for rest in [
        "(core instance (instantiate $thief))".into(),
        format!(r#"{decoy} (core instance (instantiate $thief (with "bout:meter" (instance $decoy))))"#),
    ] {
        scratch.write("thief.wasm", component(&format!("{thief} {rest}")));
        let ran = scratch.run("check thief.wasm").exits(1);
        assert!(ran.stderr.contains("bout:meter") && !ran.stderr.contains("exports do not match"), "{}", ran.stderr);
    }
}

#[test]
fn a_cap_admits_its_figure_and_refuses_one_more() {
    type Build = fn(usize) -> Vec<u8>;
    fn instances(fields: &str, count: usize) -> Vec<u8> {
        component(&format!("(core module $m {fields}) {}", "(core instance (instantiate $m))".repeat(count)))
    }
    let shapes: [(caps::Cap, Build); 11] = [
        (caps::MODULES, |count| component(&"(core module)".repeat(count))),
        (caps::INSTANCES, |count| instances("", count)),
        (caps::MEMORIES, |count| instances("(memory 1)", count)),
        (caps::TABLES, |count| instances("(table 1 funcref)", count)),
        (caps::TABLE_ELEMENTS, |count| module(&format!("(table 1 funcref) (table {} funcref)", count - 1))),
        (caps::FUNCTION_TYPES, |count| module(&"(type (func))".repeat(count))),
        (caps::PARAMETERS, |count| module(&format!("(func (param {}))", "i32 ".repeat(count)))),
        (caps::RESULTS, |count| module(&format!("(func (result {}) unreachable)", "i32 ".repeat(count)))),
        (caps::LOCALS, |count| module(&format!("(func (local {}))", "i32 ".repeat(count)))),
        (caps::BLOCK_DEPTH, |count| {
            module(&format!("(func {} {})", "block ".repeat(count - 1), "end ".repeat(count - 1)))
        }),
        (caps::CONSTANT_BYTES, |count| {
            // A constant is 2 bytes, or 3 from 64 on; each sum adds 3, and the end 1.
            let (sums, wide) = ((count - 3) / 3, count % 3);
            let terms: String =
                (0..sums).map(|at| format!("i32.const {} i32.add ", if at < wide { 64 } else { 1 })).collect();
            module(&format!("(global i32 i32.const 1 {terms})"))
        }),
    ];
    for (cap, build) in shapes {
        let admit = |count: u64| admission::admit(&build(count as usize), Origin::Author).map(drop);
        assert_eq!(admit(cap.most), Ok(()), "{}", cap.what);
        let refusal = admit(cap.most + 1).expect_err(cap.what).0;
        assert!(refusal.contains(&format!("{} {}", grouped(cap.most), cap.what)), "{refusal}");
    }
}

/// Each of these is within the cap on a function's bytes, and of a shape that can make the compiler hold gigabytes.
#[test]
fn a_function_that_is_dear_to_compile_is_refused_however_small() {
    let values = "i32 ".repeat(16);
    let parts = format!(
        "(memory 1) (table 1 funcref) (func $leaf) (type $through (func (param {values}) (result {values})))
        (func $many (result {values}) unreachable)"
    );
    let three = "i32.const 0 i32.const 0 i32.const 0";
    let bodies = [
        "call $leaf ".repeat(600_000),
        "loop end ".repeat(200_000),
        "i32.const 0 call_indirect ".repeat(100_000),
        format!("{three} memory.fill ").repeat(100_000),
        format!("{three} table.copy ").repeat(40_000),
        format!("call $many {} unreachable", "loop (type $through) end ".repeat(20_000)),
        format!("(local {}) block i32.const 0 br_table {} end", "i32 ".repeat(3000), "0 ".repeat(10_000)),
    ];
    for body in bodies {
        let refusal = admission::admit(&module(&format!("{parts} (func {body})")), Origin::Author).map(drop);
        assert!(refusal.expect_err(&body[..60]).0.contains(caps::FUNCTION_STEPS.what), "{}", &body[..60]);
    }

    let copies = |count| {
        module(&(parts.clone() + &format!("(func {})", format!("{three} table.copy ").repeat(10_000)).repeat(count)))
    };
    assert_eq!(admission::admit(&copies(30), Origin::Author).map(drop), Ok(()));
    let refusal = admission::admit(&copies(40), Origin::Author).map(drop).unwrap_err().0;
    assert!(refusal.contains("more than 32,000,000 steps of compiling,"), "{refusal}");
}

#[test]
fn an_error_that_quotes_the_bot_is_not_taken_for_the_systems() {
    let scratch = Scratch::new();
    scratch.write("bot.wasm", hostile_bot("os-error.wat"));
    scratch.run("check bot.wasm").exits(1).says("does not compile").says("(os error 12)");
}
