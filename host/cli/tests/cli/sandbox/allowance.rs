//! Burning exactly the allowance is fine and one more is a fault, wherever the last unit goes.

use bout_sandbox::prices;
use serde_json::{Value, json};

use super::{
    against_idle, each_tick, logged,
    wat_bot::{SAY, WatBot, arena},
};

/// Code whose last unit of fuel goes on something different each time.
const ENDINGS: [&str; 6] = [
    "",
    "(loop (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 100))))",
    "(drop (call $host.fuel-left))",
    "(call $random.get-random-bytes (i64.const 100) (i32.const 8))",
    "(drop (memory.grow (i32.const 3)))",
    "(memory.fill (i32.const 8) (i32.const 1) (i32.const 5000))",
];

/// Loading data costs wasmtime fuel only where it can't be mapped.
fn with_data() -> WatBot {
    arena().with(format!(r#"(data (i32.const 9000) "{}") (table funcref (elem $start))"#, "x".repeat(20_000)))
}

fn first_fault(bot: &WatBot, flags: &str) -> Value {
    against_idle(bot, &format!("--set tick_limit=1 {flags}"))["ticks"][0]["faults"][0].clone()
}

#[test]
fn a_call_may_burn_its_fuel_and_its_bank_and_no_more() {
    let bots = ENDINGS.map(|code| arena().observe(code));
    for bot in bots.iter().chain([&arena().post_return("(drop (i32.const 1))")]) {
        let needs = super::first_fuel(bot);
        assert_eq!(first_fault(bot, &format!("--fuel {needs} --bank 0")), Value::Null);
        assert_eq!(first_fault(bot, &format!("--fuel 1 --bank {}", needs - 1)), Value::Null);
        assert_eq!(first_fault(bot, &format!("--fuel 0 --bank {}", needs - 1)), "out-of-fuel");
    }
}

#[test]
fn a_start_may_burn_start_fuel_and_no_more_however_its_data_is_loaded() {
    let start_function = "(func $early (drop (memory.grow (i32.const 1)))) (start $early)";
    for bot in ENDINGS.map(|code| with_data().with(start_function).start(code)) {
        let needs = against_idle(&bot, "--set tick_limit=1")["bots"][0]["starts"][0].as_u64().unwrap();
        assert!(needs < prices::PAGE * 5, "{needs} has the data or the first memory in it");
        for engine in ["", "--engine no-copy-on-write"] {
            assert_eq!(first_fault(&bot, &format!("--start-fuel {needs} {engine}")), Value::Null);
            assert_eq!(first_fault(&bot, &format!("--start-fuel {} {engine}", needs - 1)), "out-of-fuel");
        }
    }
}

#[test]
fn fuel_left_in_a_start_function_knows_nothing_of_the_data() {
    let bot = with_data()
        .with(SAY)
        .with(
            "(global $left (mut i64) (i64.const 0)) (func $early (global.set $left (call $host.fuel-left)))
            (start $early)",
        )
        .start("(call $say (global.get $left))");
    for engine in ["", "--engine no-copy-on-write", "--engine on-demand", "--backend pulley"] {
        let replay = against_idle(&bot, &format!("--start-fuel 10000 --set tick_limit=1 {engine}"));
        // Entering 1, the stack counter 8, the call 1 and the host 500.
        assert_eq!(logged(&replay), ["9490"], "{engine}");
    }
}

#[test]
fn the_bank_saves_up_to_its_size_and_a_fault_empties_it() {
    let bot = arena().with(SAY).observe(
        "(call $say (i64.add (call $host.fuel-left) (i64.const 510))) (if (i32.eq (local.get 0) (i32.const 1))
            (then unreachable))",
    );
    let replay = against_idle(&bot, "--fuel 5000 --bank 6000 --set tick_limit=5");
    let burned = each_tick(&replay, "fuel", 0)[2].as_u64().unwrap();
    assert_eq!(json!(logged(&replay)), json!(["11000", "11000", "5000", (10_000 - burned).to_string(), "11000"]));
}

#[test]
fn growing_to_the_default_limit_fits_in_one_default_call_with_no_bank() {
    let bot = arena().observe(
        "(loop (br_if 0 (i32.ge_s (memory.grow (i32.const 1)) (i32.const 0))))
        (if (i32.ne (memory.size) (i32.const 1024)) (then unreachable))",
    );
    assert_eq!(first_fault(&bot, "--bank 0"), Value::Null);
}

#[test]
fn memory_that_can_never_be_paid_for_is_not_granted() {
    let bot = arena().observe("(drop (memory.grow (i32.const 1000))) unreachable");
    assert_eq!(first_fault(&bot, "--fuel 1M --bank 0"), "out-of-fuel");
}
