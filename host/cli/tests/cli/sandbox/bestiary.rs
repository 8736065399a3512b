//! The misbehaving bots, each with what must become of it under [`LIMITS`].

use bout_core::Fault::{self, BadAnswer, Crash, OutOfFuel, StackOverflow};

use super::wat_bot::{FOREVER, WatBot, arena, expect};
use crate::support::Scratch;

pub const FUEL: u64 = 400_000;
pub const BANK: u64 = 100_000;
pub const START_FUEL: u64 = 450_000;
pub const TICKS: usize = 4;
/// Small, so that an endless loop is soon over. The memory is 16 pages.
pub const LIMITS: &str = "--fuel 400k --bank 100k --start-fuel 450k --memory 1MiB --set tick_limit=4";

#[derive(Clone, Copy)]
pub enum Fate {
    /// Each start fails so, and the author is told these words.
    NeverStarts(Fault, &'static str),
    /// Each call fails so.
    NeverAnswers(Fault, &'static str),
    /// It crashes unless the host contained it, and otherwise waits.
    Contained,
}

use Fate::{Contained, NeverAnswers, NeverStarts};

pub type Beast = (&'static str, WatBot, Fate);

pub fn all() -> Vec<Beast> {
    [loops(), recursions(), hoarders(), host_abusers(), traps(), bad_answers(), arithmetic()].concat()
}

/// Saves them all and the witness, and gives their names.
pub fn save_all(scratch: &Scratch) -> Vec<&'static str> {
    witness().save(scratch, "witness");
    all().into_iter().inspect(|(name, bot, _)| bot.save(scratch, name)).map(|(name, ..)| name).collect()
}

/// An honest foe whose moves and fuel follow from its memory, its clock and its random numbers.
pub fn witness() -> WatBot {
    arena().observe(
        "(i64.store (i32.const 8) (local.tee $wide (i64.add (i64.load (i32.const 8))
            (i64.add (call $monotonic-clock.now) (call $random.get-random-u64)))))
        (local.set $i (i32.wrap_i64 (i64.rem_u (local.get $wide) (i64.const 61))))
        (i32.store16 (i32.const 0) (i32.or (i32.const 2) (i32.shl (i32.and (local.get $i) (i32.const 3))
            (i32.const 8))))
        (loop (br_if 0 (i32.ge_s (local.tee $i (i32.sub (local.get $i) (i32.const 1))) (i32.const 0))))",
    )
}

const SPINS: Fate = NeverAnswers(OutOfFuel, "more than its fuel and its bank");
const SPINS_AT_START: Fate = NeverStarts(OutOfFuel, "more than start_fuel");
const NESTS: Fate = NeverAnswers(StackOverflow, "nested too deeply");

fn looping(code: &str) -> WatBot {
    arena().observe(format!("(loop {code} (br 0))"))
}

fn loops() -> Vec<Beast> {
    let once_started = format!("(if (i32.load (i32.const 8)) (then {FOREVER}))");
    let asks_for_memory =
        "(i32.store (i32.const 8) (i32.const 1)) (call $random.get-random-bytes (i64.const 1) (i32.const 16))";
    // The returns pass no function entry and no loop, where fuel is checked.
    let long_way_back = format!(
        "(func $f (param i32) (if (local.get 0) (then (call $f (i32.sub (local.get 0) (i32.const 1))))) {})",
        "(i32.store (i32.const 8) (i32.const 1))".repeat(500)
    );
    vec![
        ("loop", arena().observe(FOREVER), SPINS),
        ("loop-in-start", arena().start(FOREVER), SPINS_AT_START),
        ("loop-in-start-function", arena().with(format!("(func $f {FOREVER}) (start $f)")), SPINS_AT_START),
        ("loop-in-initialize", arena().with(format!(r#"(func (export "_initialize") {FOREVER})"#)), SPINS_AT_START),
        ("loop-in-realloc", arena().realloc(FOREVER), SPINS_AT_START),
        ("loop-in-realloc-for-host", arena().realloc(once_started).observe(asks_for_memory), SPINS),
        ("loop-in-post-return", arena().post_return(FOREVER), SPINS),
        ("loop-of-tail-calls", arena().with("(func $f (return_call $f))").observe("(call $f)"), SPINS),
        ("overshoot", arena().observe("(memory.fill (i32.const 0) (i32.const 0) (i32.const 100))".repeat(3000)), SPINS),
        ("overshoot-by-filling", arena().observe("(memory.fill (i32.const 0) (i32.const 0) (i32.const -1))"), SPINS),
        // Unless it is stopped on the way, it gets back and crashes.
        (
            "overshoot-by-returning",
            arena().with(long_way_back).observe("(call $f (i32.const 5000)) unreachable"),
            SPINS,
        ),
    ]
}

fn recursions() -> Vec<Beast> {
    let locals = format!("(local {})", "i64 ".repeat(100));
    let direct = || arena().with(format!("(func $f {locals} (call $f))"));
    let indirect = format!("(table funcref (elem $f)) (func $f {locals} (call_indirect (i32.const 0)))");
    let nests_at_start = NeverStarts(StackOverflow, "nested too deeply");
    vec![
        ("recursion", direct().observe("(call $f)"), NESTS),
        ("recursion-through-table", arena().with(indirect).observe("(call $f)"), NESTS),
        ("recursion-in-start-function", direct().with("(start $f)"), nests_at_start),
        ("recursion-in-realloc", direct().realloc("(call $f)"), nests_at_start),
        ("recursion-in-post-return", direct().post_return("(call $f)"), NESTS),
    ]
}

fn hoarders() -> Vec<Beast> {
    let fill_up =
        |memory: u32| format!("(loop (br_if 0 (i32.ge_s (memory.grow {memory} (i32.const 1)) (i32.const 0))))");
    let pages = |memory: u32, count| expect("i32", &format!("(memory.size {memory})"), count);
    let grow_table =
        |table: u32, by, gives| expect("i32", &format!("(table.grow {table} (ref.null func) (i32.const {by}))"), gives);
    let two_tables = "(table 50000 funcref) (table 49000 funcref)";
    vec![
        ("memory-hoard", arena().observe(fill_up(0) + &pages(0, 16)), Contained),
        (
            "memory-all-at-once",
            arena().observe(
                expect("i32", "(memory.grow (i32.const -1))", -1)
                    + &expect("i32", "(memory.grow (i32.const 65000))", -1),
            ),
            Contained,
        ),
        ("memory-hoard-then-abort", arena().observe(fill_up(0) + "unreachable"), NeverAnswers(Crash, "refused memory")),
        ("memory-from-birth", arena().pages(17), NeverStarts(Crash, "of memory to start")),
        ("memory-of-4-gib", arena().pages(65536), NeverStarts(Crash, "of memory to start")),
        (
            "two-memories",
            arena().with("(memory 2)").observe(fill_up(1) + &fill_up(0) + &pages(1, 12) + &pages(0, 4)),
            Contained,
        ),
        ("two-memories-from-birth", arena().pages(9).with("(memory 8)"), NeverStarts(Crash, "of memory to start")),
        ("memory-past-its-own-maximum", arena().with("(memory 1 2)").observe(fill_up(1) + &pages(1, 2)), Contained),
        (
            "table-hoard",
            arena()
                .with(two_tables)
                .start(grow_table(0, 1001, -1) + &grow_table(1, 1000, 49000))
                .observe(grow_table(0, 1, -1)),
            Contained,
        ),
        ("table-all-at-once", arena().with("(table 1 funcref)").observe(grow_table(0, -1, -1)), SPINS),
    ]
}

fn host_abusers() -> Vec<Beast> {
    let log = |at: i32, length: i32| format!("(call $host.log (i32.const {at}) (i32.const {length}))");
    let write = |how: &str, data: &str| {
        format!("(call $streams.output-stream.{how} (call $stdout.get-stdout) {data} (i32.const 8))")
    };
    let sleep = "(call $poll.pollable.block (local.tee $i (call $monotonic-clock.subscribe-duration (i64.const -1))))
        (call $poll.drop-pollable (local.get $i))";
    let too_much = NeverAnswers(Crash, "at most 65536 bytes");
    let outside = NeverAnswers(Crash, "out of bounds");
    let leak = "(loop (drop (call $stdout.get-stdout)) (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i)
        (i32.const 1))) (i32.const 600))))";
    vec![
        ("log-flood", looping(&log(64, 20_000)), SPINS),
        ("log-of-64-kib", arena().observe(log(64, 65536)), Contained),
        ("log-too-long", arena().observe(log(64, 65537)), too_much),
        ("log-of-4-gib", arena().observe(log(0, -1)), outside),
        (
            "log-of-no-text",
            arena().with(r#"(data (i32.const 64) "\ff")"#).observe(log(64, 1)),
            NeverAnswers(Crash, "utf-8"),
        ),
        (
            "log-by-tail-call",
            arena().with("(func $f (return_call $host.log (i32.const 0) (i32.const 65537)))").observe("(call $f)"),
            too_much,
        ),
        ("log-in-post-return", arena().post_return(log(64, 1)), NeverAnswers(Crash, "cannot leave")),
        ("write-flood", looping(&write("blocking-write-and-flush", "(i32.const 64) (i32.const 4096)")), SPINS),
        ("write-too-long", arena().observe(write("write", "(i32.const 0) (i32.const 65537)")), too_much),
        ("write-endless-zeroes", arena().observe(write("write-zeroes", "(i64.const -1)")), too_much),
        (
            "random-without-end",
            arena().observe("(call $random.get-random-bytes (i64.const -1) (i32.const 8))"),
            too_much,
        ),
        ("fuel-left-loop", looping("(drop (call $host.fuel-left))"), SPINS),
        ("clock-loop", looping("(drop (call $monotonic-clock.now))"), SPINS),
        ("leaked-handles", arena().start(leak).observe(leak), NeverAnswers(Crash, "handle limit")),
        (
            "forged-handle",
            arena().observe("(call $poll.pollable.block (i32.const 7))"),
            NeverAnswers(Crash, "unknown handle"),
        ),
        (
            "poll-of-nothing",
            arena().observe("(call $poll.poll (i32.const 0) (i32.const 0) (i32.const 8))"),
            NeverAnswers(Crash, "`poll` takes"),
        ),
        ("sleep-for-centuries", arena().observe(sleep), Contained),
        ("sleep-loop", looping(sleep), SPINS),
        ("exit", arena().observe("(call $exit.exit (i32.const 0))"), NeverAnswers(Crash, "it exited")),
        (
            "exit-in-start",
            arena().start("(call $exit.exit (i32.const 1))"),
            NeverStarts(Crash, "it exited with an error"),
        ),
    ]
}

fn traps() -> Vec<Beast> {
    let crashes = |code: &str, words| (arena().with("(table 1 funcref)").observe(code), NeverAnswers(Crash, words));
    let in_observe = [
        ("abort", crashes("unreachable", "panicked or aborted")),
        ("divide-by-zero", crashes("(drop (i32.div_u (i32.const 1) (local.get $i)))", "divide by zero")),
        ("load-outside", crashes("(drop (i32.load (i32.const 262141)))", "outside its memory")),
        ("load-far-outside", crashes("(drop (i64.load offset=4294967295 (i32.const -1)))", "outside its memory")),
        ("call-null", crashes("(call_indirect (i32.const 0))", "uninitialized element")),
    ];
    let at_start = [
        ("data-outside", arena().with(r#"(data (i32.const 262144) "x")"#), NeverStarts(Crash, "outside its memory")),
        (
            "element-outside",
            arena().with("(table 1 funcref) (elem (i32.const 1) $start)"),
            NeverStarts(Crash, "out of bounds"),
        ),
        ("realloc-outside", arena().realloc("(return (i32.const -8))"), NeverStarts(Crash, "realloc")),
    ];
    in_observe.map(|(name, (bot, fate))| (name, bot, fate)).into_iter().chain(at_start).collect()
}

fn bad_answers() -> Vec<Beast> {
    let no_command = NeverAnswers(BadAnswer, "is not a command");
    vec![
        ("no-such-command", arena().observe("(i32.store8 (i32.const 0) (i32.const 5))"), no_command),
        ("no-such-direction", arena().observe("(i32.store16 (i32.const 0) (i32.const 0x0402))"), no_command),
        // With no frame of the bot's left, the failed host call stands for its answer.
        ("answer-by-failed-host-call", arena().observe("(return_call $poll.pollable.ready (i32.const 7))"), no_command),
        ("answer-outside-memory", arena().observe("(return (i32.const -1))"), no_command),
    ]
}

/// A NaN's sign and payload are the processor's, unless the host sees to it.
fn arithmetic() -> Vec<Beast> {
    let noisy =
        "(f64.store (i32.const 16) (f64.const -nan:0x4000000000123)) (f32.store (i32.const 24) (f32.const -nan:0x123))";
    let (double, single) = ("(f64.load (i32.const 16))", "(f32.load (i32.const 24))");
    let doubles = [
        "(f64.div (local.get $real) (local.get $real))".to_owned(),
        "(f64.sqrt (f64.sub (local.get $real) (f64.const 1)))".into(),
        "(f64.sub (f64.const inf) (f64.const inf))".into(),
        format!("(f64.add {double} (f64.const 1))"),
        format!("(f64.min (f64.const 1) {double})"),
        format!("(f64.nearest {double})"),
        format!("(f64.promote_f32 {single})"),
        format!("(f64x2.extract_lane 1 (f64x2.mul (f64x2.splat {double}) (local.get $vector)))"),
        format!("(f64x2.extract_lane 1 (f64x2.max (f64x2.splat {double}) (local.get $vector)))"),
        format!("(f64x2.extract_lane 0 (f64x2.promote_low_f32x4 (f32x4.splat {single})))"),
    ];
    let singles = [
        format!("(f32.demote_f64 {double})"),
        format!("(f32.max {single} (f32.const 1))"),
        "(f32x4.extract_lane 3 (f32x4.div (local.get $vector) (local.get $vector)))".into(),
        format!("(f32x4.extract_lane 2 (f32x4.floor (f32x4.splat {single})))"),
        format!("(f32x4.extract_lane 0 (f32x4.demote_f64x2_zero (f64x2.splat {double})))"),
    ];
    let doubles = doubles.map(|nan| expect("i64", &format!("(i64.reinterpret_f64 {nan})"), 0x7ff8u64 << 48));
    let singles = singles.map(|nan| expect("i32", &format!("(i32.reinterpret_f32 {nan})"), 0x7fc0_0000));
    vec![("nan-bits", arena().start(noisy).observe(doubles.concat() + &singles.concat()), Contained)]
}
