//! A recursion ends at the same depth everywhere, whatever it takes of the native stack.

use bout_sandbox::prices::{STACK, frame_weight};
use serde_json::{Value, json};

use super::{
    against_idle,
    wat_bot::{WatBot, arena},
};
use crate::support::{Scratch, hostile_bot};

const ENGINES: [&str; 5] = [
    "",
    "--engine on-demand,no-avx",
    "--engine optimised,on-demand",
    "--backend pulley",
    "--backend pulley --engine optimised",
];

fn first_fault(bot: &WatBot, engine: &str) -> Value {
    against_idle(bot, &format!("--set tick_limit=1 --fuel 1e9 {engine}"))["ticks"][0]["faults"][0].clone()
}

fn each(count: usize, code: impl Fn(usize) -> String) -> String {
    (0..count).map(code).collect()
}

/// Makes `depth` frames, each with one parameter, two operands at most and these locals.
fn descent(depth: u32, locals: &str, after: &str) -> WatBot {
    let function = format!(
        "(func $f (param $n i32) {locals} (if (local.tee $n (i32.sub (local.get $n) (i32.const 1)))
            (then (call $f (local.get $n)))) {after})"
    );
    arena().with(function).observe(format!("(call $f (i32.const {depth}))"))
}

#[test]
fn the_last_frame_that_fits_is_the_same_everywhere() {
    // `observe` has 15 parameters, 5 locals and one operand.
    let fits = (STACK - frame_weight(20, 1, 1)) / frame_weight(1, 2, 2);
    for engine in ENGINES {
        assert_eq!(first_fault(&descent(fits, "", ""), engine), Value::Null, "{engine}");
        assert_eq!(first_fault(&descent(fits + 1, "", ""), engine), "stack-overflow", "{engine}");
    }
}

#[test]
fn ten_thousand_ordinary_frames_pass() {
    let work =
        each(300, |at| format!("(local.set {} (i64.add (local.get 1) (i64.load (i32.const {at}))))", 1 + at % 40));
    assert_eq!(first_fault(&descent(10_000, &format!("(local {})", "i64 ".repeat(40)), &work), ""), Value::Null);
}

#[test]
fn every_way_out_of_a_function_gives_its_frame_back() {
    let ways = [
        "",
        "return",
        "(br 0)",
        "(br_if 0 (i32.const 1))",
        "(br_table 0 0 (i32.const 1))",
        "(return_call $pair)",
        "(return_call_indirect (result i32 i64) (i32.const 0))",
    ];
    let locals = format!("(local {})", "i32 ".repeat(120));
    let functions =
        each(ways.len(), |way| format!("(func $way{way} (result i32 i64) {locals} (call $pair) {})", ways[way]));
    let calls = each(ways.len(), |way| format!("(call $way{way}) drop drop "));
    let bot = arena()
        .with("(table funcref (elem $pair)) (func $pair (result i32 i64) (i32.const 1) (i64.const 2))")
        .with(functions)
        .observe(format!(
            "(loop {calls} (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i)
            (i32.const 1))) (i32.const 10000))))"
        ));
    assert_eq!(first_fault(&bot, ""), Value::Null);
}

/// Gives 16 locals new values 100 times, and uses each generation only on a way out of its own. The compiler lays
/// those out last, so that all generations seem to be alive at once.
fn many_exits(renew: &str, by_else: bool) -> String {
    let globals = each(16, |at| format!("(global $kept{at} (mut v128) (v128.const i64x2 0 0))"));
    let first = each(16, |at| format!("(local.set {at} (global.get $kept{at}))"));
    let exit = each(16, |at| format!("(global.set $kept{at} (local.get {at}))")) + "return";
    let exit = if by_else {
        format!("(block (br_if 0 (local.get $p)) {exit})")
    } else {
        format!("(if (local.get $p) (then {exit}))")
    };
    format!(
        "{globals} (func $nothing) (func $f (local {}) (local $p i32)
            (local.set $p (i32.load (i32.const 8))) {first} (call $f) {})",
        "v128 ".repeat(16),
        format!("{renew} (call $nothing) {exit}").repeat(100)
    )
}

/// Functions `$f` that take as much native stack for their weight as we know how to.
fn greedy_frames() -> Vec<(&'static str, String)> {
    let vectors = |count| "v128 ".repeat(count);
    let load = |at| format!("(v128.load (i32.const {at}))");
    let across_call = |before: String, after: String| {
        format!(
            "(func $f (local $x v128) (local $p i32)
                (local.set $p (i32.load (i32.const 8))) {before} (call $f) {after})"
        )
    };
    let keep = "(v128.store (i32.const 8) (local.get $x))";
    let step = "(local.set $x (i8x16.popcnt (local.get $x)))";
    let stores = each(300, |at| format!("(i32.store offset={} (local.get $p) (local.get $p))", 70_000 + at * 4));
    let rotation =
        each(16, |at| format!("(local.get {})", (at + 1) % 16)) + &each(16, |at| format!("(local.set {})", 15 - at));
    let copy = |from: usize| each(14, |at| format!("(local.set {at} (local.get {from}))"));
    let copies = format!("{} (if (local.get $p) (then {}))", copy(14), copy(15));
    let rotation = format!("(if (local.get $p) (then {rotation}))");
    vec![
        ("loads that many exits use", many_exits(&each(16, |at| format!("(local.set {at} {})", load(at))), false)),
        ("loads that many branches use", many_exits(&each(16, |at| format!("(local.set {at} {})", load(at))), true)),
        ("merges that many exits use", many_exits(&rotation, false)),
        ("merges that many branches use", many_exits(&rotation, true)),
        ("copies that many exits use", many_exits(&copies, false)),
        (
            "operands that many exits use",
            format!(
                "(global $kept (mut v128) (v128.const i64x2 0 0)) (func $nothing) (func $f (local $p i32)
                (local.set $p (i32.load (i32.const 8))) (call $f) {})",
                format!(
                    "{} (call $nothing) (if (param {}) (local.get $p) (then {} return) (else {}))",
                    each(16, load),
                    vectors(16),
                    "(global.set $kept)".repeat(16),
                    "(drop)".repeat(16)
                )
                .repeat(100)
            ),
        ),
        ("empty", "(func $f (call $f))".into()),
        (
            "vector locals",
            format!(
                "(func $f (local {}) {} (call $f) {})",
                vectors(300),
                each(300, |at| format!("(local.set {at} {})", load(at))),
                each(300, |at| format!("(v128.store (i32.const {at}) (local.get {at}))"))
            ),
        ),
        ("vector operands", across_call(each(300, load), "(i8x16.add)".repeat(299) + "(local.set $x)" + keep)),
        (
            "vector parameters",
            format!(
                "(func $f (call $g {})) (func $g (param {}) (call $g {2}) (call $g {2}))",
                each(128, load),
                vectors(128),
                each(128, |at| format!("(local.get {})", 127 - at))
            ),
        ),
        (
            "a sum that is put off",
            across_call(each(300, |at| format!("(local.set $x (i8x16.sub {} (local.get $x)))", load(at))), keep.into()),
        ),
        (
            "results that are put off",
            format!("(func $many (result {}) {})", vectors(16), each(16, load))
                + &across_call(
                    format!("(local.get $x) (call $many) {} (local.set $x)", "(v128.bitselect)".repeat(8)).repeat(40),
                    keep.into(),
                ),
        ),
        (
            "a chain that is computed twice",
            across_call(
                format!("(local.set $x {}) (local.get $x) {} {keep}", load(0), step.repeat(300)),
                format!("(local.set $x) {}", format!("{step} {keep}").repeat(300)),
            ),
        ),
        ("addresses that are checked twice", across_call(stores.clone(), stores)),
        (
            "many short lives",
            format!(
                "(func $nothing) (func $f (local {}) (call $f) {})",
                vectors(30),
                each(40, |_| format!(
                    "(if (i32.load (i32.const 8)) (then {})) (call $nothing) {}",
                    each(30, |at| format!("(local.set {at} (local.get {}))", (at + 7) % 30))
                        + &format!("(local.set 0 {})", load(0)),
                    "(v128.store (i32.const 8) (local.get 3))"
                ))
            ),
        ),
        (
            "tail calls between",
            format!("(func $f (return_call $g {})) (func $g (param {}) (call $f))", each(128, load), vectors(128)),
        ),
    ]
}

#[test]
fn no_shape_of_frame_reaches_the_native_limit() {
    let mut wrong = Vec::new();
    for (shape, functions) in greedy_frames() {
        let scratch = Scratch::new();
        arena().with(functions).observe("(call $f)").save(&scratch, "bot");
        for engine in ENGINES {
            let ran = scratch.run(&format!("match bot.wasm bot.wasm --set tick_limit=1 --fuel 1e9 --json {engine}"));
            if ran.status != Some(0) || ran.json()["ticks"][0]["faults"] != json!(["stack-overflow", "stack-overflow"])
            {
                wrong.push(format!("{shape}, {engine}: {:?} {:.200}", ran.status, ran.stderr));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn modules_share_one_stack() {
    let heavy = format!("(local {})", "i32 ".repeat(96));
    let other = format!(
        r#"(module (import "__main_module__" "back" (func $back (param i32))) (func (export "there")
            (param i32) {heavy} (call $back (local.get 0))))"#
    );
    let bot = |depth: u32| {
        arena()
            .beside(r#"(import "other" "there" (func $there (param i32)))"#, &other)
            .with(format!(
                r#"(func $f (export "back") (param $n i32) {heavy} (if (local.get $n)
                    (then (call $there (i32.sub (local.get $n) (i32.const 1))))))"#
            ))
            .observe(format!("(call $f (i32.const {depth}))"))
    };
    // A frame in either module weighs about 100, so 6,000 would fit if each had a stack to itself.
    for engine in ["", "--backend pulley"] {
        assert_eq!(first_fault(&bot(4000), engine), Value::Null);
        assert_eq!(first_fault(&bot(6000), engine), "stack-overflow");
    }
}

#[test]
fn frames_that_outgrow_the_usual_native_stack_get_a_result_and_a_profile() {
    let scratch = Scratch::new();
    scratch.write("deep.wasm", hostile_bot("deep-frames.wat"));
    let line = "match deep.wasm level1 --set rounds=1 --fuel 1e9";
    let replay = scratch.json(line);
    assert_eq!(replay["rounds"][0]["faults"], json!(["stack-overflow", null]));
    for engine in ENGINES.iter().chain(&["--engine no-signals"]) {
        assert_eq!(scratch.json(&format!("{line} {engine}")), replay, "{engine}");
    }
    let profile = scratch.json("profile deep.wasm --against level1 --set rounds=1 --fuel 1e9");
    assert_eq!(profile["meter_hash"], replay["meter_hash"]);
}

#[test]
fn a_league_with_a_bot_that_is_rarely_deep_is_played_and_verifies() {
    let scratch = Scratch::new();
    scratch.write("deep.wasm", hostile_bot("deep-frames-rarely.wasm"));
    let league = scratch.json("league --bot deep.wasm --bot level1 --per-pair 40 --out league");
    let overflows = scratch.run("export league").exits(0).stdout.matches("stack-overflow").count();
    assert!(overflows > 0);
    assert_eq!(scratch.json("verify league --backend pulley")["hash"], league["hash"]);
}

#[test]
fn a_frame_is_refused_for_values_that_it_must_keep_and_not_for_constants_that_it_stores() {
    let scratch = Scratch::new();
    let recursing = |code: String| {
        let function = format!("(global $g (mut i64) (i64.const 0)) (func $nothing) (func $f (call $f) {code})");
        arena().with(function).observe("(call $f)").save(&scratch, "bot");
    };
    recursing(each(5000, |at| format!("(i64.store (i32.const {at}) (i64.const {at}))")));
    scratch.run("check bot.wasm --set tick_limit=1").exits(0).says("stack-overflow");
    recursing(each(5000, |at| format!("(i64.const {at}) (block) (global.set $g)")));
    for engine in ENGINES {
        scratch.run(&format!("check bot.wasm {engine}")).exits(1).says("may need a stack frame of over");
    }
}
