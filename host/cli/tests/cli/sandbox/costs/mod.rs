//! The benchmark behind the price list: the processor time and the memory that hostile loops take for their fuel.
//! `scripts/bench-prices` runs it.

mod scripts;

use std::{env, fs::File};

use serde_json::Value;

use super::wat_bot::{HEAP, WatBot, arena};
use crate::support::{BOUT, Scratch, items};

/// About what growing to the default memory limit takes, so that a loop of growth is not diluted by refusals.
const FUEL: u64 = 17_000_000;
/// The most that a loop of host calls, growth or bulk operations may take, as a multiple of the plain loop's time.
const MOST_RATIO: f64 = 20.0;

const PLAIN: &str = "(loop (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const -1))))";

#[test]
#[ignore = "a benchmark"]
fn time_and_memory_for_fuel() {
    let scratch = Scratch::new();
    arena().save(&scratch, "idle");
    let wanted = env::var("BOUT_LOOPS").unwrap_or_default();
    let plain = measure(&scratch, &arena().observe(PLAIN));
    println!("plain loop: {:.3} ns a fuel, {} MiB at the peak", plain.nanoseconds, plain.peak >> 20);

    let is_wanted = |name: &str| wanted.split(',').any(|part| name.contains(part));
    let of_components = |loops: Vec<(&str, WatBot)>, title| {
        let loops = loops.iter().filter(|(name, _)| is_wanted(name));
        print_worst(title, &plain, loops.map(|(name, bot)| (name.to_string(), measure(&scratch, bot))))
    };
    let worst_priced = of_components(priced_loops(), "host calls, growth and bulk operations");
    of_components(slow_instructions(), "instructions");
    let loops = scripts::loops().filter(|(name, ..)| is_wanted(name));
    print_worst("scripts", &plain, loops.map(|(name, file, source)| (name, scripts::measure(&scratch, file, &source))));
    assert!(worst_priced <= MOST_RATIO, "a priced loop takes more than {MOST_RATIO} times as long as the plain one");
}

/// Prints a table, and gives its highest ratio.
fn print_worst(title: &str, plain: &Cost, costs: impl Iterator<Item = (String, Cost)>) -> f64 {
    println!("\n{title:<48}{:>12}{:>10}", "times plain", "peak MiB");
    let mut worst = 0.0f64;
    for (name, cost) in costs {
        let ratio = cost.nanoseconds / plain.nanoseconds;
        worst = worst.max(ratio);
        println!("  {name:<46}{ratio:>12.1}{:>10}", cost.peak >> 20);
    }
    if worst > 0.0 {
        println!("  the worst takes {:.1} ns a fuel", worst * plain.nanoseconds);
    }
    worst
}

/// Unrolled, so that the loop's own cheap fuel does not dilute the figure.
fn forever(code: &str) -> String {
    format!("(loop {} (br 0))", code.repeat(16))
}

fn priced_loops() -> Vec<(&'static str, WatBot)> {
    let looping = |code: &str| arena().observe(forever(code));
    // Each sets `$j` to a handle first.
    let holding =
        |handle: &str, code: &str| arena().observe(format!("(local.set $j (call {handle})) {}", forever(code)));
    let stdout = |code: &str| holding("$stdout.get-stdout", code);
    let timer = "$monotonic-clock.subscribe-instant (i64.const 0)";
    let poll = |count: u32| {
        let list = format!(
            "(local.set $j (call {timer})) (loop (i32.store offset=64 (local.get $i) (local.get $j))
               (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 4))) (i32.const 4000))))"
        );
        arena().observe(list + &forever(&format!("(call $poll.poll (i32.const 64) (i32.const {count}) (i32.const 8))")))
    };
    let log = |length: usize| format!("(call $host.log (i32.const 64) (i32.const {length}))");
    let write = |how: &str, length: u32| {
        let data = if how == "write" {
            format!("(i32.const 64) (i32.const {length})")
        } else {
            format!("(i64.const {length})")
        };
        stdout(&format!("(call $streams.output-stream.{how} (local.get $j) {data} (i32.const 8))"))
    };
    let random = |length: u32| looping(&format!("(call $random.get-random-bytes (i64.const {length}) (i32.const 8))"));
    // A length in a local is unknown to the compiler, so the operation is not inlined.
    let bulk = |operation: &str, to: u32, from: &str, length: u32| {
        let code = forever(&format!("({operation} (i32.const {to}) {from} (local.get $i))"));
        let fields = format!(
            r#"(table 50000 funcref) (func $f) (elem $e func {}) (data $d "{}") (global $length (mut i32)
                (i32.const {length}))"#,
            "$f ".repeat(1000),
            "x".repeat(1000)
        );
        arena()
            .pages(if length > HEAP { 1024 } else { 4 })
            .with(fields)
            .observe(format!("(local.set $i (global.get $length)) {code}"))
    };
    let grow_and_touch = (0..16)
        .fold("(local.set $i (i32.shl (memory.grow (i32.const 1)) (i32.const 16)))".to_owned(), |code, page| {
            code + &format!("(i32.store8 offset={} (local.get $i) (i32.const 1))", page << 12)
        });
    let (utf8, utf16) = mixed_text();
    let (zero, one) = ("(i32.const 0)", "(i32.const 1)");
    let table = "(table 1 funcref) (func $f) (elem $e func $f)";
    vec![
        ("fuel-left", looping("(drop (call $host.fuel-left))")),
        ("budget", looping("(call $host.budget (i32.const 8))")),
        ("log, empty", looping(&log(0))),
        ("log, 64 KiB", looping(&log(65536))),
        ("log, mixed UTF-8", looping(&log(utf8.len())).with(data(&utf8))),
        ("log, mixed UTF-16", looping(&log(utf16.len() / 2)).utf16().with(data(&utf16))),
        ("write, empty", write("write", 0)),
        ("write, 64 KiB", write("write", 65536)),
        ("write zeroes, 64 KiB", write("write-zeroes", 65536)),
        (
            "splice",
            arena().observe(format!(
                "(local.set $i (call $stdin.get-stdin)) (local.set $j (call $stdout.get-stdout)) {}",
                forever(
                    "(call $streams.output-stream.splice (local.get $j) (local.get $i) (i64.const 9) (i32.const 8))"
                )
            )),
        ),
        ("get and drop a stream", looping("(call $streams.drop-output-stream (call $stdout.get-stdout))")),
        (
            "subscribe and drop",
            stdout("(call $poll.drop-pollable (call $streams.output-stream.subscribe (local.get $j)))"),
        ),
        ("wall clock", looping("(call $wall-clock.now (i32.const 8))")),
        ("sleep", holding(timer, "(call $poll.pollable.block (local.get $j))")),
        ("poll 1", poll(1)),
        ("poll 900", poll(900)),
        ("random number", looping("(drop (call $random.get-random-u64))")),
        ("random bytes, 1", random(1)),
        ("random bytes, 64 KiB", random(65536)),
        ("environment", looping("(call $environment.get-environment (i32.const 8))")),
        (
            "look up a name",
            holding(
                "$instance-network.instance-network",
                "(call $ip-name-lookup.resolve-addresses (local.get $j) (i32.const 64) (i32.const 65536)
                    (i32.const 8))",
            ),
        ),
        ("memory.grow, nothing", looping("(drop (memory.grow (i32.const 0)))")),
        ("memory.grow, refused", looping("(drop (memory.grow (i32.const 60000)))")),
        ("memory.grow, a page", looping("(drop (memory.grow (i32.const 1)))")),
        (
            "memory.grow, a page, touched",
            arena().observe(format!(
                "(loop {grow_and_touch} (br_if 0 (i32.lt_u (memory.size) (i32.const 1024)))) {PLAIN}"
            )),
        ),
        ("memory.fill, nothing, at the end", bulk("memory.fill", 4 << 16, zero, 0)),
        ("memory.fill, 1 byte, at the end", bulk("memory.fill", (4 << 16) - 1, zero, 1)),
        ("memory.fill, 1 byte", bulk("memory.fill", 64, zero, 1)),
        ("memory.fill, 16 MB", bulk("memory.fill", 0, one, 16_000_000)),
        ("memory.copy, nothing, at the end", bulk("memory.copy", 4 << 16, zero, 0)),
        ("memory.copy, 1 byte", bulk("memory.copy", 64, zero, 1)),
        ("memory.copy, overlapping", bulk("memory.copy", 0, one, 65536)),
        ("memory.copy, 8 MB", bulk("memory.copy", 32 << 20, one, 8_000_000)),
        ("memory.init, 1 byte", bulk("memory.init $d", 64, zero, 1)),
        ("table.fill", bulk("table.fill", 0, "(ref.null func)", 50000)),
        ("table.copy", bulk("table.copy", 0, one, 40000)),
        ("table.init, 1 element", bulk("table.init $e", 0, zero, 1)),
        ("table.init", bulk("table.init $e", 0, zero, 1000)),
        ("table.grow", looping("(drop (table.grow (ref.null func) (i32.const 1)))").with(table)),
        ("elem.drop", looping("(elem.drop $e)").with(table)),
        ("ref.func", looping("(drop (ref.func $f))").with(table)),
    ]
}

fn slow_instructions() -> Vec<(&'static str, WatBot)> {
    let chain = |operation: &str, length| format!("(f64.convert_i32_u (local.get 0)) {}", operation.repeat(length));
    let each_local = |code: fn(usize) -> String| (0..5000).map(code).collect::<String>();
    let many_locals = format!(
        "(func $wide (local {}) (if (i32.load (i32.const 8)) (then {})) (if (i32.load (i32.const 12)) (then {})))",
        "i64 ".repeat(5000),
        each_local(|local| format!("(local.set {local} (i64.load (i32.const {local})))")),
        each_local(|local| format!("(i64.store (i32.const {local}) (local.get {local}))")),
    );
    // Each cache line points to the next of a full-period sequence that no prefetcher follows.
    let link_lines = "(loop (i32.store (local.get $i)
            (i32.and (i32.add (i32.mul (local.get $i) (i32.const 1664525)) (i32.const 0x5bd1e9c0))
                (i32.const 0x3ffffff)))
        (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 64))) (i32.const 0x4000000))))";
    let chase = format!("(loop (local.get $i) {} (local.set $i) (br 0))", "(i32.load)".repeat(64));
    let recursion = |locals: usize| {
        let (load, store): (String, String) = (0..locals)
            .map(|at| {
                (
                    format!("(local.set {at} (v128.load (i32.const {at})))"),
                    format!("(v128.store (i32.const {at}) (local.get {at}))"),
                )
            })
            .unzip();
        arena()
            .with(format!("(func $f (local {}) {load} (call $f) {store})", "v128 ".repeat(locals)))
            .observe("(call $f)")
    };
    vec![
        (
            "square roots",
            arena()
                .observe(format!(
                    "(loop {} (global.set $out) (br 0))",
                    chain("(f64.sqrt)", 256).replace("(f64.convert_i32_u (local.get 0))", "(global.get $out)")
                ))
                .with("(global $out (mut f64) (f64.const 3))"),
        ),
        (
            "work that an optimiser moves into a loop",
            arena().observe(format!(
                "{} (local.set $real) (loop (f64.store (i32.const 8) (local.get $real)) (br 0))",
                chain("(f64.ceil) (f64.neg)", 200)
            )),
        ),
        ("calls of a function with 5,000 locals", arena().with(many_locals).observe(forever("(call $wide)"))),
        ("recursion, empty frames", recursion(0)),
        ("recursion, frames of vectors", recursion(200)),
        ("loads that miss every cache", arena().pages(1024).start(link_lines).observe(chase)),
    ]
}

/// One text in both encodings, whose characters' lengths follow no pattern that a processor could predict.
fn mixed_text() -> (Vec<u8>, Vec<u8>) {
    let mut draws = bout_core::seed::Draws::new(bout_core::Digest::of(b"text"));
    let text: String = (0..25_000).map(|_| ['a', 'a', 'é', '€', '😀'][draws.below(5) as usize]).collect();
    (text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect())
}

fn data(bytes: &[u8]) -> String {
    format!(r#"(data (i32.const 64) "{}")"#, bytes.iter().map(|byte| format!("\\{byte:02x}")).collect::<String>())
}

struct Cost {
    /// Of processor time, for each unit of fuel that the bot is charged.
    nanoseconds: f64,
    /// The host's resident bytes.
    peak: u64,
}

/// Lets a bot burn all that it has, call after call, and takes off the time of a match in which it has nothing.
fn measure(scratch: &Scratch, bot: &WatBot) -> Cost {
    bot.save(scratch, "bot");
    play(scratch, "bot.wasm", 0, 1);
    let (overhead, ..) = play(scratch, "bot.wasm", 0, 1);
    let mut calls = 1;
    loop {
        let (seconds, fuel, peak) = play(scratch, "bot.wasm", FUEL, calls);
        if seconds - overhead > 0.15 || calls > 4000 {
            return Cost { nanoseconds: (seconds - overhead) * 1e9 / fuel as f64, peak };
        }
        calls *= 4;
    }
}

/// Gives the processor's seconds, the fuel and the peak of memory. `match` keeps the logs, which is the slower way.
fn play(scratch: &Scratch, bot: &str, fuel: u64, calls: u32) -> (f64, u64, u64) {
    let line = format!(
        "match {bot} idle.wasm --json --jobs 1 --set tick_limit=5000 --bank 0 --limit bot.fuel={fuel} \
         --limit bot.faults={calls} {}",
        env::var("BOUT_FLAGS").unwrap_or_default()
    );
    let mut command = scratch.program(&env::var("BOUT_BIN").unwrap_or(BOUT.into()));
    let output = |name| File::create(scratch.path(name)).unwrap();
    command.args(line.split_whitespace()).stdout(output("replay")).stderr(output("errors"));
    let (status, usage) = wait_with_usage(command.spawn().unwrap());
    assert_eq!(status, 0, "{}", scratch.read("errors"));

    let replay: Value = serde_json::from_str(&scratch.read("replay")).unwrap();
    let ticks = items(&replay["ticks"]);
    assert!(
        ticks.iter().all(|tick| tick["faults"][0].is_string() && tick["faults"][0] != "crash"),
        "{}",
        scratch.read("errors")
    );
    let seconds = [usage.ru_utime, usage.ru_stime].map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6);
    let peak = usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
    (seconds.iter().sum(), fuel * ticks.len() as u64, peak)
}

#[expect(unsafe_code, reason = "the standard library does not say what a child used")]
fn wait_with_usage(child: std::process::Child) -> (i32, libc::rusage) {
    let mut status = -1;
    // SAFETY: zeroes are a valid `rusage`, and both pointers are to locals.
    unsafe {
        let mut usage = std::mem::zeroed();
        libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage);
        (status, usage)
    }
}
