//! The virtual WASI: all that a bot can reach is priced, and follows from its seed and from what it did.

use bout_sandbox::prices::HOST_CALL;

use super::{
    against_idle, first_fuel, logged,
    wat_bot::{self, Import, SAY, arena, core_type, expect},
};

/// Code that gives a handle, for each resource that a bot can get one of.
const SOURCES: [(&str, &str); 4] = [
    ("input-stream", "(call $stdin.get-stdin)"),
    ("output-stream", "(call $stdout.get-stdout)"),
    ("pollable", "(call $monotonic-clock.subscribe-duration (i64.const 3600000000000))"),
    ("network", "(call $instance-network.instance-network)"),
];

/// The arguments of a harmless call, if a bot can get the handles that it takes.
fn arguments(import: &Import) -> Option<String> {
    let source = |resource: &str| SOURCES.iter().find(|(own, _)| *own == resource).map(|(_, code)| (*code).to_owned());
    if import.name == "$poll.poll" {
        return Some(format!(
            "(i32.store (i32.const 8) {}) (i32.const 8) (i32.const 1) (i32.const 16)",
            source("pollable")?
        ));
    }
    let argument = |(place, &flat): (usize, _)| match import.handles.get(place) {
        Some((_, resource)) => source(resource),
        // The last is where the answer goes, or else a harmless number.
        None => Some(format!(
            "({}.const {})",
            core_type(flat),
            if place + 1 == import.params.len() && !import.name.starts_with("$exit") { 64 } else { 0 }
        )),
    };
    import.params.iter().enumerate().map(argument).collect()
}

/// A function that fell through to wasmtime-wasi would stop the host here, and one that nobody priced would be free.
#[test]
fn every_function_that_a_bot_can_call_is_ours_and_priced() {
    let imports = wat_bot::all_imports();
    let reachable: Vec<_> = imports.iter().filter_map(|import| Some((import, arguments(import)?))).collect();
    assert!(imports.len() > 130 && reachable.len() > 45, "{} of {}", reachable.len(), imports.len());
    let (exits, others): (Vec<_>, Vec<_>) = reachable.iter().partition(|(import, _)| import.name.starts_with("$exit"));

    // One for each tick: the arguments are got, and the call alone is timed by the fuel that is left.
    let calls = others.iter().enumerate().map(|(tick, (import, arguments))| {
        format!(
            "(if (i32.eq (local.get 0) (i32.const {tick}))
                (then (block {arguments} (local.set $wide (call $host.fuel-left))
                (call {}) (call $say (i64.sub (local.get $wide) (call $host.fuel-left))) (br 0))))",
            import.name
        )
    });
    let replay = against_idle(
        &arena().with(SAY).observe(calls.collect::<String>()),
        &format!("--set tick_limit={}", others.len()),
    );
    assert_eq!(logged(&replay).len(), others.len(), "{}", replay["logs"]);
    for ((import, _), text) in others.iter().zip(logged(&replay)) {
        let burned = text.rsplit(['\n', '\0']).next().unwrap().parse::<u64>();
        // One of the two is `fuel-left`'s own.
        assert!(burned.is_ok_and(|burned| burned > 2 * HOST_CALL), "{}: {text:?} {}", import.name, replay["logs"]);
    }
    for (import, arguments) in exits {
        let replay = against_idle(&arena().observe(format!("{arguments} (call {})", import.name)), "");
        assert_eq!(replay["ticks"][0]["faults"][0], "crash");
    }
}

/// The rest of WASI takes a file, a directory, a socket, a terminal or an error. This shows that none is given out.
#[test]
fn there_are_no_files_sockets_terminals_variables_or_input() {
    let answer = |call: &str, at: u32, byte: u8| {
        format!("(i64.store (i32.const 64) (i64.const -1)) (call {call} (i32.const 64))")
            + &expect("i32", &format!("(i32.load8_u (i32.const {}))", 64 + at), byte)
    };
    let (stdin, stdout) = ("(call $stdin.get-stdin)", "(call $stdout.get-stdout)");
    let lists = ["$preopens.get-directories", "$environment.get-environment", "$environment.get-arguments"];
    let options = [
        "$environment.initial-cwd",
        "$terminal-stdin.get-terminal-stdin",
        "$terminal-stdout.get-terminal-stdout",
        "$terminal-stderr.get-terminal-stderr",
    ];
    let denied = [
        "$tcp-create-socket.create-tcp-socket (i32.const 0)",
        "$udp-create-socket.create-udp-socket (i32.const 0)",
        "$ip-name-lookup.resolve-addresses (call $instance-network.instance-network) (i32.const 0) (i32.const 0)",
    ];
    let closed = [
        (format!("$streams.input-stream.read {stdin} (i64.const 9)"), 4),
        (format!("$streams.input-stream.blocking-skip {stdin} (i64.const 9)"), 8),
        (format!("$streams.output-stream.splice {stdout} {stdin} (i64.const 9)"), 8),
    ];
    let code = [
        lists.map(|call| answer(call, 4, 0)).concat(),
        options.map(|call| answer(call, 0, 0)).concat(),
        denied.map(|call| answer(call, 0, 1) + &answer(call, 4, 1)).concat(),
        closed.map(|(call, case)| answer(&call, 0, 1) + &answer(&call, case, 1)).concat(),
    ];
    first_fuel(&arena().observe(code.concat()));
}

#[test]
fn guests_of_any_version_link_to_all_of_wasi_and_get_the_same() {
    let everything: String = wat_bot::all_imports().iter().map(|import| format!("{} ", import.name)).collect();
    let bot = arena().with(SAY).with(format!(r#"(elem func {everything}) (data (i32.const 64) "out err")"#)).observe(
        "(call $streams.output-stream.write (call $stdout.get-stdout) (i32.const 64) (i32.const 4) (i32.const 8))
        (call $streams.output-stream.blocking-write-and-flush (call $stderr.get-stderr) (i32.const 68)
            (i32.const 3) (i32.const 8))
        (call $say (call $monotonic-clock.now)) (call $say (call $random.get-random-u64))",
    );
    let play = |version| against_idle(&bot.clone().wasi(version), "--set tick_limit=2");
    let first = play("0.2.0");
    assert!(logged(&first)[0].starts_with("out err10000"), "{}", first["logs"]);
    for version in ["0.2.1", "0.2.3", "0.2.6", "0.2.12", "0.2.99"] {
        let other = play(version);
        assert_eq!((&other["logs"], &other["ticks"]), (&first["logs"], &first["ticks"]), "{version}");
    }
}

#[test]
fn time_follows_from_fuel_and_sleep_alone() {
    let bot = arena().with(SAY).observe(
        "(call $say (local.tee $wide (call $monotonic-clock.now)))
        (local.set $i (call $monotonic-clock.subscribe-instant (i64.add (local.get $wide) (i64.const 86400000000000))))
        (call $say (i64.extend_i32_u (call $poll.pollable.ready (local.get $i))))
        (call $poll.pollable.block (local.get $i))
        (call $say (i64.extend_i32_u (call $poll.pollable.ready (local.get $i))))
        (call $wall-clock.now (i32.const 64)) (call $say (i64.load (i32.const 64)))",
    );
    let replay = against_idle(&bot, "--set tick_limit=1");
    let now = 1_000_000_000 + (replay["bots"][0]["starts"][0].as_u64().unwrap() + 510) / 4;
    // A day and a second into the year 2000.
    assert_eq!(logged(&replay), [format!("{now}\n0\n1\n946771201")]);
    assert_eq!(
        logged(&against_idle(&bot, "--set tick_limit=1 --fuel 90k --bank 7 --start-fuel 1k --seed other")),
        logged(&replay)
    );
}

#[test]
fn poll_wakes_at_the_first_deadline() {
    let timer = |at: u32, seconds: u64| {
        format!(
            "(i32.store (i32.const {at}) (call $monotonic-clock.subscribe-instant (i64.const {})))",
            seconds * 1_000_000_000
        )
    };
    let code = [
        timer(64, 9),
        timer(68, 5),
        "(call $poll.poll (i32.const 64) (i32.const 2) (i32.const 8))".into(),
        expect("i32", "(i32.load (i32.const 12))", 1),
        expect("i32", "(i32.load (i32.load (i32.const 8)))", 1),
        expect("i64", "(i64.div_u (call $monotonic-clock.now) (i64.const 1000000))", 5000),
    ];
    first_fuel(&arena().observe(code.concat()));
}

#[test]
fn random_numbers_follow_from_the_seed() {
    let bot = arena().with(SAY).observe(
        "(call $say (call $random.get-random-u64)) (call $say (call $insecure.get-insecure-random-u64))
        (call $insecure-seed.insecure-seed (i32.const 64)) (call $say (i64.load (i32.const 64)))
        (call $random.get-random-bytes (i64.const 8) (i32.const 64)) (call $say (i64.load (i32.load (i32.const 64))))
        (call $insecure.get-insecure-random-bytes (i64.const 8) (i32.const 64))
            (call $say (i64.load (i32.load (i32.const 64))))",
    );
    let draws = |seed: &str| {
        let replay = against_idle(&bot, &format!("--set tick_limit=1 --seed {seed}"));
        logged(&replay)[0].lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(draws("a").len(), 5);
    assert_eq!(draws("a"), draws("a"));
    assert!(draws("a").is_disjoint(&draws("b")));
}
