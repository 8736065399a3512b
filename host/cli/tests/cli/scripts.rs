//! JavaScript scripts: the forms that they take, what they see, and what their authors are told.

use serde_json::{Value, json};

use crate::support::{Scratch, items, original_script, standing};

const WAITER: &str = "() => ({ cmd: 'wait' })";
const TWO_TICKS: &str = "--set tick_limit=2";

/// One match of a script, in seat 0.
struct Played(Value);

impl Played {
    #[track_caller]
    fn new(source: &str, foe: &str, flags: &str) -> Self {
        let scratch = Scratch::new();
        scratch.write("bot.js", source);
        Self(scratch.json(&format!("match bot.js {foe} --logs {flags}")))
    }

    fn lines(&self) -> Vec<&str> {
        items(&self.0["logs"][0]).iter().flat_map(|entry| entry["text"].as_str().unwrap().lines()).collect()
    }

    /// For a script that logs JSON.
    fn values(&self) -> Vec<Value> {
        self.lines().into_iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each as "kind: message".
    fn faults(&self) -> Vec<String> {
        let faults = items(&self.0["logs"][0]).iter().map(|entry| &entry["fault"]).filter(|fault| !fault.is_null());
        faults.map(|fault| format!("{}: {}", text(&fault["kind"]), text(&fault["message"]))).collect()
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// What these statements log on the first tick.
#[track_caller]
fn logged(statements: &str, flags: &str) -> Vec<String> {
    let source = format!("(obs) => {{ {statements}; return {{ cmd: 'wait' }} }}");
    let played = Played::new(&source, "turtle", &format!("--set tick_limit=1 {flags}"));
    assert_eq!(played.faults(), [""; 0]);
    played.lines().into_iter().map(str::to_owned).collect()
}

/// A league of these scripts against each other, which costs one start of `bout` for all.
#[track_caller]
fn assert_all_play(sources: &[String], game: &str, flags: &str) {
    let scratch = Scratch::new();
    let mut line = format!("league --per-pair 1 --out league {flags}");
    for (number, source) in sources.iter().enumerate() {
        scratch.write(&format!("form{number}.js"), source);
        line += &format!(" --bot form{number}.js");
    }
    let league = scratch.json(&line);
    assert_eq!(league["game"], game);
    for (number, source) in sources.iter().enumerate() {
        assert_eq!(standing(&league, &format!("form{number}"))["violations"], 0, "{source}");
    }
}

#[test]
fn every_form_of_arena_script_plays() {
    // Only the bot answers with a command, so choosing another function is a violation.
    let forms = [
        "function (obs, memory) { return ANSWER }",
        "function (obs) { return ANSWER }; // the end",
        "/* é */ function (obs) { return ANSWER } /* the end */\n",
        "\u{feff}#!/usr/bin/env node\r\nfunction (obs) {\r\n  // 벽\r\n  return ANSWER\r\n}\r\n",
        "// old line ends\rfunction bot(obs) { return ANSWER }\r",
        "(function () { function onRoundStart() {} function onTurnStart() {} return () => (ANSWER) })();",
        "'function onRoundStart() {}'; // function onTurnStart() {}\n(obs) => (ANSWER)",
        "'use strict';\nconst LIMIT = 3, twice = (n) => 2 * n;\nfunction bot(obs) { return ANSWER }",
        "function bot(obs) { return answer(obs) }\nfunction answer(obs) { return obs ? ANSWER : null }",
        "function helper(n) { return n }\nconst bot = (obs) => helper(0) || ANSWER;",
        "function bot(obs) { return ANSWER }\nArray.prototype.last = function () {};",
        "function unused(n) {}\nfunction bot(obs) { return ANSWER }\nbot",
        "function unused(n) {}\nmodule.exports = function (obs) { return ANSWER };",
        "exports.bot = (obs) => (ANSWER);",
        "export const unused = () => {};\nexport default function (obs) { return ANSWER }",
        "const answer = await Promise.resolve(ANSWER);\nexport const bot = () => answer;",
        "class Map { static #answer = ANSWER; static get() { return Map.#answer } }\nconst console = 1n;
         module.exports = (obs, memory) => (memory.all ??= new Set([Map.get()]).values().toArray())?.at(-1)",
    ];
    assert_all_play(&forms.map(|form| form.replace("ANSWER", "{ cmd: 'wait' }")), "arena", TWO_TICKS);
}

#[test]
fn every_form_of_baseball_script_plays() {
    let forms = [
        "function onRoundStart() { return '012' }\nfunction onTurnStart() { return '987' }",
        "var onRoundStart = function () { return 12 }, onTurnStart = () => [9, 8, 7];",
        "let onRoundStart = () => ['0', '1', '2'];\nconst onTurnStart = () => Uint8Array.of(9, 8, 7);",
        "(() => { globalThis.onRoundStart = () => 12; onTurnStart = () => 987 })()",
        "module.exports = { code: 12, onRoundStart() { return this.code }, onTurnStart: () => 987 };",
        "export const onRoundStart = () => 12;\nexport function onTurnStart() { return 987 }",
        "export default { code: 12, onRoundStart() { return this.code }, onTurnStart: () => 987 };",
    ];
    assert_all_play(&forms.map(str::to_owned), "baseball", "--set rounds=2");
}

#[test]
fn a_script_that_cannot_play_is_refused_with_its_line_and_column() {
    let nested = format!("{}{WAITER}{}", "(".repeat(20_000), ")".repeat(20_000));
    let cases = [
        ("function (obs) { let = ; }", "line 1, column 24: unexpected token"),
        ("\u{feff}function (obs) {\r\n  let é = '벽' + ;\r\n}", "line 2, column 17: unexpected token"),
        ("#!/bin/node\nfunction bot(obs) {\n", "line 3, column 1: unexpected end of the script"),
        ("const a = 1;\nexport default (obs) => {\n  return 1 +* 2 }", "line 3, column 13: unexpected token"),
        ("function bot(obs) { with (obs) {} }\nexport default bot", "line 1, column 21: invalid keyword: with"),
        ("(obs) => {\n  return /(/ }", "line 2, column 10: expecting ')'"),
        ("", "line 1, column 1: the script is empty"),
        ("// function bot(obs) {}", "the script is empty"),
        ("function onRoundStart() { return 12 }", "declares onRoundStart but not onTurnStart"),
        (&nested, "too deeply nested"),
    ];
    let scratch = Scratch::new();
    for (source, words) in cases {
        scratch.write("bot.js", source);
        scratch.run("match bot.js random").exits(2).says("bot.js").says(words);
    }
}

#[test]
fn a_fault_has_its_kind_and_says_what_to_mend() {
    let cases = [
        ("function (obs) {\n  return obs.none.x }", "crash: TypeError: cannot read property 'x' of undefined"),
        ("function inner() {\n  throw new Error('é') }\n(obs) => inner()", "crash: Error: é\n    at inner (script:2:"),
        ("(obs) => {\n  throw { why: 1 } }", "crash: uncaught { why: 1 }\n    at <anonymous> (script:2:"),
        ("throw new Error('early'); export default () => {}", "crash: Error: early"),
        ("() => { Promise.reject(new Error('late')) }", "crash: unhandled promise rejection: Error: late"),
        (
            "function a(obs) {}\nfunction b(obs) {}",
            "crash: cannot tell which of the script's functions is the bot (a, b)",
        ),
        ("function hoard() { for (const all = []; ; ) all.push([all]) }", "crash: out of memory"),
        (
            "function dive() { return 1 + dive() }",
            "stack-overflow: RangeError: Maximum call stack size exceeded\n    at dive",
        ),
        ("function dive() { [1].map(dive) }", "stack-overflow: RangeError"),
        ("for (;;); () => {}", "out-of-fuel"),
        ("() => { (function again() { Promise.resolve().then(again) })() }", "out-of-fuel"),
        ("() => {}", "bad-answer: the script returned undefined; return an object such as"),
        ("() => ({ cmd: 'run' })", r#"bad-answer: the script returned { cmd: "run" }; cmd must be "move", "#),
        ("() => ({ cmd: 'move' })", r#"bad-answer: the script returned { cmd: "move" }; dir must be "N", "#),
        ("async () => ({ cmd: 'wait' })", "bad-answer: the script returned Promise {}; return the command itself"),
    ];
    for (source, start) in cases {
        let faults = Played::new(source, "turtle", "--set tick_limit=1 --memory 4MiB").faults();
        assert!(faults.len() == 1 && faults[0].starts_with(start), "{source}: {faults:?}");
    }
}

#[test]
fn recursion_goes_as_deep_as_the_guide_says_and_can_be_caught() {
    let dive = "let depth = 0; const dive = () => { depth++; dive() }; try { dive() } catch { console.log(depth) }";
    for backend in ["native", "pulley"] {
        assert_eq!(logged(dive, &format!("--backend {backend}")), ["1637"]);
    }
}

#[test]
fn obs_is_the_state_of_the_match_whatever_the_script_did_to_the_last_one() {
    let source = "(obs, memory) => {
        console.log(JSON.stringify({ ...obs, calls: memory.calls = (memory.calls ?? 0) + 1 }));
        [
          () => { obs.walls[3][4] = 7; obs.self.hp = obs.config.cost.strike = 9; delete obs.foe.x },
          () => { obs.walls.reverse().pop(); obs.lastSelfCmd.cmd = 'changed' },
          () => { obs.walls[14].length = 20 },
          () => { Object.freeze(obs.walls[0]) },
          () => { 'use strict'; obs.walls[0][0] += 0; memory.row = obs.walls[1] },
          () => { memory.row.fill(5); if (obs.walls[1][0] === 5) throw 'shared' },
          () => {},
        ][obs.tick]();
        return obs.tick % 2 ? { cmd: 'guard', dir: null } : { cmd: 'mo'.concat('ve'), dir: 'NSEW'[obs.tick / 2] };
    }";
    let played = Played::new(source, "rusher", "--set tick_limit=7 --set cost.dash=3 --set hp=4");
    let (replay, seen) = (&played.0, played.values());
    assert_eq!((seen.len(), played.faults()), (7, vec![]));

    let walls: Vec<Vec<u8>> = items(&replay["board"]["walls"])
        .iter()
        .map(|row| text(row).bytes().map(|b| (b == b'#').into()).collect())
        .collect();
    let seed = u64::from_str_radix(text(&replay["bots"][0]["seed"]), 16).unwrap() as u32;
    for (tick, obs) in seen.iter().enumerate() {
        let before = tick.checked_sub(1).map(|last| &replay["ticks"][last]);
        let fighter = |seat: usize| match before.map(|last| &last["fighters"][seat]) {
            Some(was) => json!({ "x": was["x"], "y": was["y"], "hp": was["hp"], "energy": was["energy"] }),
            None => {
                let start = &replay["board"]["starts"][seat];
                json!({ "x": start[0], "y": start[1], "hp": 4, "energy": 5 })
            }
        };
        let command = |seat: usize| {
            before.map(|last| text(&last["played"][seat])).map(|played| match played.split_once(':') {
                Some((cmd, dir)) => json!({ "cmd": cmd, "dir": dir }),
                None => json!({ "cmd": played }),
            })
        };
        let expected = json!({
            "tick": tick, "seed": seed, "size": 15, "walls": walls, "self": fighter(0), "foe": fighter(1),
            "lastSelfCmd": command(0), "lastFoeCmd": command(1), "calls": tick + 1,
            "config": { "size": 15, "tickLimit": 7, "hp": 4, "damage": 1, "energyMax": 5, "energyRegen": 1,
                        "dashDistance": 2, "cost": { "move": 0, "dash": 3, "strike": 2, "guard": 2, "wait": 0 } },
        });
        assert_eq!(obs, &expected);
    }
    let asked: Vec<_> = items(&replay["ticks"]).iter().map(|tick| text(&tick["asked"][0])).collect();
    assert_eq!(asked, ["move:N", "guard", "move:S", "guard", "move:E", "guard", "move:W"]);
}

#[test]
fn the_console_shows_any_value_as_valid_text() {
    let lines = logged(
        "const loop = { list: [1n, -0, 'a'], map: new Map([[1, new Set([null])]]), get trap() { throw 1 } };
         loop.loop = loop;
         console.log(loop);
         console.error('%s has %d%%', 'é', '5', Symbol('more'));
         printLog('lone \\ud800 surrogate');
         Promise.resolve().then(() => console.info('job'));
         console.warn(bout.budget(), bout.fuelLeft() > 100e6)",
        "",
    );
    let expected = [
        r#"{ list: [ 1n, -0, "a" ], map: Map { 1 => Set { null } }, trap: [Getter], loop: [Circular] }"#,
        "é has 5% Symbol(more)",
        "lone \u{fffd} surrogate",
        "{ fuel: 20000000, bank: 100000000 } true",
        "job",
    ];
    assert_eq!(lines, expected);
    // 64 KiB ends inside a character, and a longer line would be a crash.
    assert!(logged("console.log('€'.repeat(100000))", "")[0].starts_with("€€€"));
}

#[test]
fn chance_and_time_follow_from_the_seed_even_while_loading() {
    let source = format!("console.log(Math.random(), Date.now(), performance.now(), `${{new Date()}}`); {WAITER}");
    let line = |seed: &str| Played::new(&source, "turtle", &format!("{TWO_TICKS} --seed {seed}")).lines().concat();
    let first = line("a");
    assert!(first.ends_with("Sat Jan 01 2000 00:00:01 GMT+0000"), "{first}");
    assert_eq!(first, line("a"));
    assert_ne!(first.split(' ').next(), line("b").split(' ').next());

    let waited = "const from = Date.now(); while (Date.now() < from + 3); console.log(bout.fuelLeft() / 1e6 | 0)";
    // 3 ms, less the part of one that had passed, are 8M to 12M of the 120M.
    assert!((107..=112).contains(&logged(waited, "")[0].parse::<u32>().unwrap()));
}

#[test]
fn a_fault_gives_an_arena_script_new_globals_and_memory() {
    let source = "let calls = 0;
        function bot(obs, memory) {
          console.log(obs.tick, ++calls, memory.seen);
          memory.seen = true;
          if (obs.tick === 1) throw new Error();
          return { cmd: 'wait' };
        }";
    assert_eq!(
        Played::new(source, "turtle", "--set tick_limit=3").lines(),
        ["0 1 undefined", "1 2 true", "2 1 undefined"]
    );
}

/// Logs each callback with its argument. `secret` and `guess` are expressions; `turn` counts calls since loading.
fn baseball_spy(secret: &str, guess: &str) -> String {
    format!(
        "let turn = 0;
         const spy = (name, answer) => (r) => {{ printLog(JSON.stringify(r ? [name, r] : [name])); return answer?.() }};
         const onGameStart = spy('game'), onRoundStart = spy('round', () => {secret});
         const onTurnStart = spy('turn', () => (turn++, {guess}));
         const onTurnEnd = spy('scored'), onRoundEnd = spy('ended'), onGameEnd = spy('over');"
    )
}

#[test]
fn baseball_callbacks_tell_the_match_and_a_restart_sets_the_round_up_again() {
    let source = baseball_spy("turn ? 0 : '9876'", "turn === 2 ? none : 123");
    let played = Played::new(&source, "filter-low", "--set digits=4 --set rounds=1 --set turn_limit=3");
    let round = &played.0["rounds"][0];
    let scored = |turn: usize| {
        let turn = &round["turns"][turn];
        let foe = json!({ "guess": turn["guesses"][1], "result": turn["scores"][1] });
        json!(["scored", { "guess": "0123", "result": turn["scores"][0], "foe": foe }])
    };
    let game = json!(["game", { "digits": 4, "rounds": 1, "turnLimit": 3 }]);
    let expected = json!([
        game, ["round"], ["turn"], scored(0), ["turn"],
        game, ["round"], ["turn"], scored(2),
        ["ended", { "verdict": "won", "foeSecret": round["secrets"][1] }],
        ["over", { "verdict": "won", "won": 1, "lost": 0, "drawn": 0 }],
    ]);
    assert_eq!(json!(played.values()), expected);
    assert_eq!(round["secrets"][0], "9876");
}

#[test]
fn an_answer_that_is_no_code_is_void_and_no_fault() {
    let wrong = "['12', '0123', '112', ' 12', 1234, -12, 12.5, NaN, 65548, [1, 2], [0, 1, 23], 12n, null, {}]";
    let source = baseball_spy("987", &format!("{wrong}[turn - 1]"));
    let played = Played::new(&source, "random", "--set rounds=1 --set turn_limit=15");
    let turns = items(&played.0["rounds"][0]["turns"]);
    assert_eq!((turns.len(), played.faults()), (15, vec![]));
    assert!(turns.iter().all(|turn| turn["guesses"][0].is_null()));
    let lines = played.lines();
    assert!(
        lines.contains(&r#"onTurnStart returned "12", which is no code; return 3 different digits, such as "012""#)
    );
    assert!(!lines.concat().contains("scored"));
}

#[test]
fn the_original_scripts_play_as_their_house_bots_do_with_no_violation() {
    let scratch = Scratch::new();
    let originals = [
        ("trapper", "sniper", 20),
        ("cadence", "rusher", 20),
        ("filter-low", "level3", 2),
        ("filter-high", "level2", 2),
    ];
    for (name, foe, matches) in originals {
        let Some(script) = original_script(&format!("{name}.js")) else { return };
        scratch.write("original.js", std::fs::read(script).unwrap());
        let hashes = |bot: &str| {
            let out = format!("{name}-{bot}-league");
            let league = scratch.json(&format!("league --bot it={bot} --bot {foe} --per-pair {matches} --out {out}"));
            assert_eq!(standing(&league, "it")["violations"], 0, "{name}");
            let replays = scratch.run(&format!("export {out} --format jsonl")).exits(0).stdout;
            replays.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["hash"].take()).collect::<Vec<_>>()
        };
        let from_script = hashes("original.js");
        assert_eq!((from_script.len(), from_script), (matches, hashes(name)), "{name}");
    }
}
