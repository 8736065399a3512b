//! What a JavaScript module can use, what it is told when it goes wrong, and how it is told from a classic script.

use serde_json::json;

use super::{Misbehaviour, first_fault, play, printed};
use crate::support::Scratch;

pub fn misbehaviours() -> impl Iterator<Item = Misbehaviour> {
    let cases = [
        ("for (;;);", "out-of-fuel", "more than its fuel"),
        ("for (;;) try { for (;;); } catch {}", "out-of-fuel", "more than its fuel"),
        ("return observe(seen) + 1;", "stack-overflow", "Maximum call stack"),
        ("return new Uint8Array(1e9);", "crash", "out of memory"),
        ("process.exit(0);", "crash", "does not run in Node.js"),
        ("return 1n % 4;", "crash", "setup.seed is a BigInt"),
        ("throw 5;", "crash", "uncaught 5"),
        ("return import('node:fs');", "crash", "There are no Node.js modules"),
        ("return structuredClone(observe);", "crash", "TypeError"),
        ("", "bad-answer", r#"its answer is undefined or null, but must be like "wait", "guard", ["move", "north"]"#),
        ("return { cmd: 'wait' };", "bad-answer", r#"its answer is {"cmd":"wait"}, but"#),
        ("return { tag: 'move', val: NaN };", "bad-answer", "its answer.val is NaN, but"),
        ("return new Map();", "bad-answer", "its answer is Map {}, but"),
        ("return '\\ud800\\n\"';", "bad-answer", "its answer is \"\u{fffd}\\n\\\"\", but"),
        ("return new Promise(() => {});", "bad-answer", "never fulfilled"),
        ("const a = []; a.push(a, a); return a;", "bad-answer", "contains itself"),
    ];
    cases.into_iter().map(|(body, kind, words)| {
        ("bot.js", format!("import \"bout\";\nexport function observe(seen) {{ {body} }}\n"), kind, words)
    })
}

#[test]
fn a_module_has_the_values_and_the_globals_that_entrants_expect() {
    let source = r#"
import bout, { budget, fuelLeft, param } from "bout";
const started = await Promise.resolve(true);
export function start({ seed, rules, walls }) {
  console.log(started, typeof seed, rules.tickLimit, walls.length, budget().fuel, fuelLeft() > 0, param("depth", 3));
  console.log(new TextDecoder().decode(new TextEncoder().encode("한é")), typeof bout.arena.Grid, typeof module);
}
export async function observe(seen) {
  const copy = structuredClone({ seen, tried: new Set([1n]) });
  copy.seen.me.x = -1;
  if (seen.tick < 2) console.log(seen.me.last, seen.me.x >= 0, copy.tried);
  return ["guard", null];
}"#;
    let expected = [
        "true bigint 4 225 60000000 true 3",
        "한é function undefined",
        "null true Set { 1n }",
        r#"{ tag: "guard", val: null } true Set { 1n }"#,
    ];
    assert_eq!(printed("bot.js", source, "--set cost.guard=0"), expected.join("\n"));
}

#[test]
fn chance_and_time_follow_the_seed() {
    let source = "import 'bout';
        for (const value of [Math.random(), Date.now(), performance.now()]) console.log(value);
        export const observe = () => 'wait';";
    let [first, again, other] = [1, 1, 2].map(|seed| printed("bot.js", source, &format!("--seed {seed}")));
    assert_eq!((&first, first.lines().count()), (&again, 3));
    assert!(first.lines().zip(other.lines()).all(|(first, other)| first != other), "{first}\n{other}");
}

#[test]
fn a_stack_has_only_the_authors_frames() {
    let scratch = Scratch::new();
    let source = "import { Rng } from 'bout';\nconst pick = () => new Rng(1n).pick([]);\nexport function observe() {\n  [1].map(pick);\n}";
    scratch.write("mine.js", source);
    assert_eq!(
        first_fault(&play(&scratch, "mine.js", ""))["backtrace"],
        json!(["pick (mine.js:2)", "observe (mine.js:4)"])
    );
}

#[test]
fn what_could_never_start_is_refused() {
    let scratch = Scratch::new();
    let cases = [
        ("import 'bout';\nlet a = ;", "mine.js: line 2, column 9: SyntaxError"),
        ("import fs from 'node:fs';", "There are no Node.js modules"),
        ("import { a } from './helpers.js';", "This script is a single file"),
    ];
    for (source, words) in cases {
        scratch.write("mine.js", source);
        scratch.run("match mine.js trapper").exits(2).says(words);
    }
}

#[test]
fn only_an_import_statement_makes_a_module() {
    let scratch = Scratch::new();
    let bot = "export default () => ({ cmd: 'wait' });";
    for words in
        ["/*\nimport 'bout';\n*/", "const text = `\nimport a from 'b';\n`;", "const later = () => import('a');"]
    {
        scratch.write("classic.js", format!("{words}\n{bot}"));
        let replay = play(&scratch, "classic.js", "");
        assert_eq!((&replay["format"], &replay["logs"][0]), (&json!(1), &json!([])), "{words}");
    }
    scratch.write("module.js", "const a = 'wait';export const observe = () => a;import{Rng}from'bout'");
    let replay = play(&scratch, "module.js", "");
    assert_eq!((&replay["format"], &replay["logs"][0]), (&json!(2), &json!([])));
}

#[test]
fn a_classic_script_is_told_where_structured_clone_is() {
    let scratch = Scratch::new();
    scratch.write("bot.js", "export default (obs) => structuredClone(obs);");
    let replay = play(&scratch, "bot.js", "");
    assert!(first_fault(&replay)["message"].as_str().unwrap().contains("Only a module script has structuredClone"));
}
