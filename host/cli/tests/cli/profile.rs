//! `profile`: exact in hand-written code, true and readable in each language, and the same every time.

use std::fs;

use bout_sandbox::prices;
use serde_json::Value;

use crate::support::{Scratch, checkout, items};

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("no number: {value}"))
}

fn function<'a>(profile: &'a Value, name: &str) -> &'a Value {
    let found = items(&profile["functions"]).iter().find(|function| function["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {:#}", profile["functions"]))
}

/// What seat 0 was charged in an arena replay.
fn charged(replay: &Value) -> u64 {
    let calls = items(&replay["ticks"]).iter().map(|tick| &tick["fuel"][0]);
    calls.chain(items(&replay["bots"][0]["starts"])).map(number).sum()
}

/// Also checks that the functions and the stacks each add up to the profile's fuel. Gives the JSON and the stacks.
#[track_caller]
fn profile(scratch: &Scratch, flags: &str) -> (Value, String) {
    let (profile, folded) = (scratch.json(&format!("profile {flags} --folded stacks")), scratch.read("stacks"));
    let own: u64 = items(&profile["functions"]).iter().map(|function| number(&function["own"])).sum();
    let stacked: u64 = folded.lines().map(|line| line.rsplit_once(' ').unwrap().1.parse::<u64>().unwrap()).sum();
    assert_eq!([own, stacked], [number(&profile["fuel"]); 2]);
    (profile, folded)
}

fn finds_the_heavy_function(language: &str, source: &str, file: &str, name: &str) {
    let scratch = Scratch::new();
    let made = scratch.json(&format!("new bot --lang {language} --game arena"));
    fs::remove_file(scratch.path(made["start_at"].as_str().unwrap())).unwrap();
    fs::copy(checkout("host/cli/tests/bots").join(source), scratch.path("bot").join(file)).unwrap();

    let rules = "--set hp=250 --set tick_limit=120";
    let replay = scratch.json(&format!("match bot turtle --logs {rules}"));
    let readings = items(&replay["logs"][0]).iter().map(|entry| entry["text"].as_str().unwrap().trim());
    let true_share = readings.map(|fuel| fuel.parse::<f64>().unwrap()).sum::<f64>() / charged(&replay) as f64;
    assert!((0.85..0.95).contains(&true_share), "the test bot's share is {true_share}");

    let (profile, _) = profile(&scratch, &format!("bot --against turtle {rules}"));
    assert_eq!((&profile["meter_hash"], number(&profile["fuel"])), (&replay["meter_hash"], charged(&replay)));
    let top = &profile["functions"][0];
    assert_eq!(top["name"], name);
    // The bot's own reading includes one host call.
    let share = number(&top["own"]) as f64 / charged(&replay) as f64;
    assert!((share - true_share).abs() < 0.002, "{share} is not {true_share}");
}

#[test]
fn finds_the_heavy_function_in_rust() {
    finds_the_heavy_function("rust", "rust/lopsided.rs", "src/lib.rs", "bot::Lopsided::heavy");
}

#[test]
fn finds_the_heavy_function_in_c() {
    finds_the_heavy_function("c", "c/lopsided.c", "bot.c", "heavy");
}

#[test]
fn finds_the_heavy_function_in_cpp() {
    finds_the_heavy_function("c", "c/lopsided.c", "bot.cpp", "search::heavy(int)");
}

#[test]
fn finds_the_heavy_function_in_go() {
    finds_the_heavy_function("go", "go/lopsided/bot.go", "bot.go", "main.(*lopsided).heavy");
}

#[test]
fn finds_the_heavy_function_in_assemblyscript() {
    finds_the_heavy_function("assemblyscript", "assemblyscript/lopsided/bot.ts", "bot.ts", "bot/Lopsided#heavy");
}

#[test]
fn finds_the_heavy_function_in_python() {
    finds_the_heavy_function("python", "python/lopsided.py", "bot.py", "Lopsided.heavy (bot.py:10)");
}

#[test]
fn finds_the_heavy_function_in_javascript_and_typescript() {
    finds_the_heavy_function("js", "javascript/lopsided.js", "bot.js", "heavy (bot.js:7)");
    finds_the_heavy_function("typescript", "javascript/lopsided.js", "bot.ts", "heavy (bot.ts:7)");
}

#[test]
fn a_scripts_calls_are_counted_through_recursion_generators_exceptions_and_the_library() {
    let python = "
from bout import Rng
def 깊이(n):
    if n == 0: raise ValueError
    깊이(n - 1)
def numbers():
    yield from sorted([2, 1], key=leaf)
def leaf(n): return n
def observe(seen):
    try: 깊이(4)
    except ValueError: Rng(1).below(sum(numbers()))
    return 'wait'";
    let javascript = "
import { Rng } from 'bout';
function 깊이(n) {
  if (n === 0) throw new Error();
  깊이(n - 1); }
function* numbers() {
  yield* [2, 1].map(leaf); }
const leaf = (n) => n;
export function observe() {
  try { 깊이(4); } catch { new Rng(1n).below([...numbers()].length); }
  return 'wait'; }";
    for (file, source) in [("bot.py", python), ("bot.js", javascript)] {
        let scratch = Scratch::new();
        scratch.write(file, source);
        let (profile, folded) = profile(&scratch, &format!("{file} --against turtle --set tick_limit=3"));
        let calls = |name: &str, line| number(&function(&profile, &format!("{name} ({file}:{line})"))["calls"]);
        assert_eq!([calls("observe", 9), calls("깊이", 3), calls("leaf", 8)], [3, 15, 6], "{folded}");
        assert!(
            folded.contains(&format!("[observe];observe ({file}:9);numbers ({file}:6);leaf ({file}:8) ")),
            "{folded}"
        );
        assert!(
            folded.contains("below (bout/") && !["runtime", "app.py", "fault"].iter().any(|it| folded.contains(it)),
            "{folded}"
        );
    }
}

const CALLS: &str = "calls.wasm --set tick_limit=12 --fuel 3M --bank 0";

fn with_calls_bot() -> Scratch {
    let module = wat::parse_file(checkout("host/cli/tests/bots/wat/calls.wat")).unwrap();
    let scratch = Scratch::new();
    scratch.write("calls.wasm", bout_builder::wrap(&module, "arena-bot", &[checkout("wit")]).unwrap());
    scratch
}

#[test]
fn every_kind_of_call_is_counted_exactly() {
    let scratch = with_calls_bot();
    let tick = |tick: u32| profile(&scratch, &format!("{CALLS} --tick {tick}"));
    let figures =
        |profile: &Value, name| ["own", "with_callees", "calls"].map(|key| number(&function(profile, name)[key]));

    let (plain, stacks) = tick(0);
    assert_eq!(figures(&plain, "leaf"), [12, 12, 3]);
    assert!(stacks.contains("[observe];observe;count;leaf 8\n"), "{stacks}");

    let (recursion, stacks) = tick(1);
    let [own, with_callees, calls] = figures(&recursion, "down");
    assert_eq!((with_callees, calls), (own, 1001));
    assert!(stacks.contains(&format!(";recurse;down {own}\n")), "{stacks}");

    // A tail call takes its caller's place.
    assert!(tick(2).1.contains(";relay;leaf 8\n"));
    let stacks = tick(3).1;
    assert!(stacks.contains(&format!(";ask_host;[host call] {}\n", prices::HOST_CALL)), "{stacks}");
    assert!(stacks.contains(";ask_host;leaf 4\n"), "{stacks}");
    assert!(tick(4).1.contains(&format!(";grow;[memory growth] {}\n", 3 * prices::PAGE)));
    // The host calls `cabi_realloc` for the walls, and no import may be called from there.
    assert!(profile(&scratch, &format!("{CALLS} --tick start")).1.contains(";leaf 4\n"));
}

#[test]
fn stacks_are_bounded_and_functions_stay_exact() {
    let scratch = with_calls_bot();
    let (deep, stacks) = profile(&scratch, &format!("{CALLS} --tick 5"));
    assert_eq!(function(&deep, "zag")["calls"], 5000);
    assert_eq!(stacks.lines().map(|stack| stack.split(';').count()).max(), Some(65));
    assert!(stacks.contains(";[other calls] "));

    let (wide, stacks) = profile(&scratch, &format!("{CALLS} --tick 6"));
    assert_eq!(function(&wide, "fork")["calls"], (1 << 15) - 1);
    assert!((1000..=4000).contains(&stacks.lines().count()), "{}", stacks.lines().count());
}

#[test]
fn faults_are_profiled_and_change_nothing() {
    let scratch = with_calls_bot();
    let replay = scratch.json(&format!("match {CALLS} rusher"));
    let faults = [7, 8].map(|tick| replay["ticks"][tick]["faults"][0].as_str());
    assert_eq!(faults, [Some("crash"), Some("out-of-fuel")]);
    let (whole, _) = profile(&scratch, CALLS);
    assert_eq!((&whole["meter_hash"], number(&whole["fuel"])), (&replay["meter_hash"], charged(&replay)));

    let (crash, _) = profile(&scratch, &format!("{CALLS} --tick dearest"));
    assert_eq!(crash["scope"], "tick 7");
    assert!(number(&function(&crash, "[charged for a fault]")["own"]) > 2_999_000);
    assert!(number(&function(&profile(&scratch, &format!("{CALLS} --tick 8")).0, "spin")["with_callees"]) > 2_999_000);
    assert_eq!(profile(&scratch, &format!("{CALLS} --start-fuel 5")).0["fuel"], 3 * 5);
}

#[test]
fn the_files_are_the_same_on_any_engine_and_names_stay_text() {
    let scratch = with_calls_bot();
    let files = |flags: &str| {
        let table = scratch.run(&format!("profile {CALLS} --out graph.svg --folded stacks {flags}")).exits(0).stdout;
        [table, scratch.read("graph.svg"), scratch.read("stacks")]
    };
    let first = files("");
    assert!(first == files("--backend pulley --jobs 1") && first == files("--engine optimised,no-cache"));
    scratch.run(&format!("profile {CALLS} --tick 0 --out graph.svg --folded stacks")).exits(0).says("<b>&\"한\";x 1");
    assert!(scratch.read("stacks").contains(";count;<b>&\"한\",x#1;leaf 4\n"));
    assert!(scratch.read("graph.svg").contains("<title>&lt;b&gt;&amp;&quot;한&quot;,x#1 ("));
}

#[test]
fn a_classic_script_is_profiled_by_tick_and_by_its_own_functions() {
    let scratch = Scratch::new();
    scratch.write(
        "bot.js",
        "export default (obs) => { if (obs.tick === 3) /(a+)+b/.test('a'.repeat(14)); return { cmd: 'wait' }; }",
    );
    let replay = scratch.json("match bot.js rusher");
    let (dearest, _) = profile(&scratch, "bot.js --tick dearest");
    assert_eq!((&dearest["scope"], &dearest["fuel"]), (&"tick 3".into(), &replay["ticks"][3]["fuel"][0]));
    assert!(dearest["functions"][0]["name"].as_str().unwrap().ends_with(" (bot.js:1)"), "{:#}", dearest["functions"]);
    let by_tick: Vec<_> = items(&dearest["ticks"]).iter().map(|tick| &tick["fuel"]).collect();
    assert_eq!(by_tick, items(&replay["ticks"]).iter().map(|tick| &tick["fuel"][0]).collect::<Vec<_>>());
}

#[test]
fn the_call_that_tune_points_at_can_be_profiled_and_the_league_stays_as_it_was() {
    let scratch = Scratch::new();
    scratch.run("league --bot level3 --bot filter-low --per-pair 4 --out league").exits(0);
    let before = scratch.run("export league --format jsonl").stdout;
    for bot in items(&scratch.json("tune league")["bots"]) {
        let (name, at) = (bot["name"].as_str().unwrap(), &bot["max_at"]);
        let (profile, _) =
            profile(&scratch, &format!("{name} --league league --match {} --tick {}", at["match"], at["tick"]));
        assert_eq!((&profile["fuel"], &profile["scope"]), (&bot["max"], &at["at"]));
    }
    assert_eq!(scratch.run("export league --format jsonl").stdout, before);
    scratch.run("verify league").exits(0);
}

#[test]
fn mistakes_are_named() {
    let scratch = with_calls_bot();
    scratch.run(&format!("profile {CALLS} --tick 12")).exits(2).says("no tick 12; choose one from 0 to 11");
    scratch.run("profile trapper --tick last").exits(2).says("`max`");
    scratch.run("profile calls.wasm --folded calls.wasm").exits(2).says("is one of the bots");
    scratch.write("league.toml", "per_pair = 2");
    scratch.run("profile traper --league league.toml").exits(2).says("did you mean trapper?");
    scratch.run("profile trapper --league league.toml --match 0").exits(2).says("between cadence and rusher");
    scratch.run("profile trapper --league league.toml --match 20").exits(2).says("has 20 matches");
}
