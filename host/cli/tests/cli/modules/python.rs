//! What a Python bot can use, and what it is told when it goes wrong.

use serde_json::json;

use super::{Misbehaviour, first_fault, play, printed};
use crate::support::{Scratch, checkout};

pub fn misbehaviours() -> impl Iterator<Item = Misbehaviour> {
    let bare_except = "while True:\n    try:\n        while True: pass\n    except:\n        pass";
    let cases = [
        ("while True: pass", "out-of-fuel", "more than its fuel"),
        (bare_except, "out-of-fuel", "more than its fuel"),
        ("return 10 ** 10 ** 8", "out-of-fuel", "more than its fuel"),
        ("return observe(seen)", "stack-overflow", "RecursionError"),
        ("sys.setrecursionlimit(10**9)\nreturn observe(seen)", "out-of-fuel", "more than its fuel"),
        ("import json\njson.loads('[' * 100_000)", "stack-overflow", ""),
        ("return bytearray(10**9)", "crash", "MemoryError, after it was refused memory"),
        ("return [0] * 2**40", "crash", "Error"),
        ("sys.exit(0)", "crash", "must return from every call"),
        ("exit()", "crash", "must return from every call"),
        ("os._exit(3)", "crash", "must return from every call"),
        ("os.abort()", "crash", "aborted"),
        ("os.system('ls')", "crash", "AttributeError"),
        ("os.remove('bot.py')", "crash", "FileNotFoundError"),
        ("os.open('/etc/passwd', os.O_RDONLY)", "crash", "FileNotFoundError"),
        ("open('/etc/passwd')", "crash", "a bot sees only the files of its own folder"),
        ("open('log.txt', 'w')", "crash", "cannot write files; use print()"),
        ("return seen['me']", "crash", "not a dict: write seen.name"),
        ("input()", "crash", "no standard input"),
        ("import threading\nthreading.Thread(target=print).start()", "crash", "can't start new thread"),
        ("import numpy", "crash", "No module named 'numpy'. A bot can import"),
        ("raise KeyboardInterrupt('\\ud800')", "crash", "KeyboardInterrupt: ?"),
        ("pass", "bad-answer", r#"its answer is None, but must be like "wait", "guard", ("move", "north")"#),
        ("return ('move', 'up')", "bad-answer", r#"its answer.val is "up", but must be "north", "south""#),
        ("return {'wait'}", "bad-answer", "its answer is {'wait'}, but"),
        ("return '\\ud800'", "bad-answer", "not valid Unicode"),
        ("a = []\na.append(a)\nreturn a", "bad-answer", "contains itself"),
    ];
    cases.into_iter().map(|(body, kind, words)| {
        ("bot.py", format!("import os, sys\ndef observe(seen):\n    {}\n", body.replace('\n', "\n    ")), kind, words)
    })
}

#[test]
fn with_much_fuel_other_limits_end_a_call() {
    let cases = [
        ("return 'x' * 2**21", "bad-answer"),
        ("sys.setrecursionlimit(10**9); observe(seen)", "stack-overflow"),
        // CPython does not check this recursion.
        ("hash(functools.reduce(lambda inner, _: (inner,), range(200_000), ()))", "stack-overflow"),
    ];
    let scratch = Scratch::new();
    for (body, kind) in cases {
        scratch.write("bot.py", format!("import functools, sys\ndef observe(seen):\n    {body}\n"));
        let replay = scratch.json("match bot.py turtle --logs --fuel 5G --faults 1");
        assert_eq!(first_fault(&replay)["kind"], kind, "{}", first_fault(&replay));
    }
}

#[test]
fn an_empty_bot_is_cheap() {
    let scratch = Scratch::new();
    scratch.write("arena.py", "def observe(seen):\n    return 'wait'\n");
    scratch.write("baseball.py", "def observe(seen):\n    return 123\n");
    for game in ["arena", "baseball"] {
        let fuel = &scratch.json(&format!("check {game}.py --game {game}"))["fuel"];
        assert!(fuel["start"].as_u64().unwrap() < 2_000_000 && fuel["max"].as_u64().unwrap() < 100_000, "{fuel}");
    }
}

#[test]
fn a_traceback_has_only_the_authors_frames() {
    let scratch = Scratch::new();
    let source = "import json\n\nclass Plan:\n    def read(self):\n        return json.loads('{')\n\ndef observe(seen):\n    Plan().read()\n";
    scratch.write("mine.py", source);
    let replay = play(&scratch, "mine.py", "");
    assert!(first_fault(&replay)["message"].as_str().unwrap().starts_with("JSONDecodeError: Expecting"));
    assert_eq!(first_fault(&replay)["backtrace"], json!(["Plan.read (mine.py:5)", "observe (mine.py:8)"]));
}

#[test]
fn what_could_never_start_is_refused_with_its_line() {
    let scratch = Scratch::new();
    let cases = [
        ("def observe(seen):\n    return (\n", "mine.py: line 2, column 12: SyntaxError: '(' was never closed"),
        ("def observe(seen):\nreturn 1\n", "line 2, column 1: IndentationError"),
        ("x = 1\nreturn x\n", "line 2, column 1: SyntaxError: 'return' outside function"),
        ("x = 1\0\n", "null bytes"),
        ("import math\nimport numpy as np\n", "line 2, column 1: ModuleNotFoundError: No module named 'numpy'"),
        ("from scipy.stats import norm\n", "heapq, importlib"),
        ("import helpers\n", "This script is a single file"),
        (&format!("x = {}1{}\n", "(".repeat(5000), ")".repeat(5000)), "too complex to parse"),
    ];
    scratch.write("helpers.py", "");
    for (source, words) in cases {
        scratch.write("mine.py", source);
        scratch.run("match mine.py trapper").exits(2).says(words);
        scratch.run("check mine.py").exits(1).says(words.trim_start_matches("mine.py: "));
    }
    let optional =
        "try:\n    import numpy\nexcept ImportError:\n    print('without')\ndef observe(seen): return 'wait'\n";
    assert_eq!(printed("bot.py", optional, ""), "without");
}

#[test]
fn every_listed_module_is_in_the_guide_and_can_be_imported_in_a_call() {
    let scratch = Scratch::new();
    scratch.write("bot.py", "import nothing\n");
    let refusal = scratch.run("match bot.py trapper").exits(2).stderr;
    let listed = refusal.split_once("these modules: ").unwrap().1.split_once('.').unwrap().0;
    let guide = std::fs::read_to_string(checkout("docs/languages/python.md")).unwrap();
    assert!(guide.replace('`', "").replace('\n', " ").contains(listed), "the guide should list {listed}");
    let source = format!("def observe(seen):\n    import {listed}\n    return 'wait'\n");
    assert_eq!(printed("bot.py", &source, ""), "");
}

/// Many functions of the library import another module only when they are first called.
#[test]
fn the_standard_library_works_as_entrants_use_it() {
    let source = std::fs::read_to_string(checkout("host/cli/tests/bots/python/library.py")).unwrap();
    assert_eq!(printed("bot.py", &source, "--start-fuel 2G"), "logged\nall passed");
}

#[test]
fn chance_and_time_follow_the_seed_and_hashing_never_changes() {
    let source = "
import datetime, os, random, secrets, time, uuid
print(hash('bout'), list({'north', 'south', 'east', 'west'}), id(object()))
for value in (random.random(), random.Random().random(), random.Random(int(time.time())).random(), time.time_ns(),
              time.perf_counter(), datetime.datetime.now(), os.urandom(8), secrets.token_hex(8), uuid.uuid4()):
    print(value)
def observe(seen): return 'wait'
";
    let [first, again, other] = [1, 1, 2].map(|seed| printed("bot.py", source, &format!("--seed {seed}")));
    assert_eq!(first, again);
    let same: Vec<_> = first.lines().zip(other.lines()).map(|(first, other)| first == other).collect();
    assert_eq!(same, [&[true][..], &[false; 9]].concat(), "{first}\n{other}");
}

#[test]
fn an_answer_may_be_any_ordinary_value_of_the_right_shape() {
    let scratch = Scratch::new();
    let source = "
import collections, dataclasses, enum, types

@dataclasses.dataclass(slots=True)
class Order:
    tag: str
    val: str | None = None

Way = enum.StrEnum('Way', ['EAST'])
Pair = collections.namedtuple('Pair', 'tag val')
FORMS = [Order('strike', 'east'), Pair('strike', Way.EAST), {'tag': 'strike', 'val': 'east'}]

def observe(seen):
    return seen.me.last if seen.tick == 3 else FORMS[seen.tick]
";
    scratch.write("forms.py", source);
    scratch.write("plain.py", "def observe(seen):\n    return ['strike', 'east']\n");
    let [forms, plain] = ["forms", "plain"].map(|bot| play(&scratch, &format!("same={bot}.py"), "--set cost.strike=0"));
    assert_eq!((&forms["hash"], &forms["logs"][0]), (&plain["hash"], &json!([])));
}
