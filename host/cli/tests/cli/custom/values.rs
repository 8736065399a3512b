//! Generated WIT types and values go from TOML or JSON to a script referee, on to script bots, and back unchanged.

use bout_core::{Digest, seed::Draws};
use bout_values::GameWit;
use serde_json::{Value, json};

use crate::support::{Scratch, items};

const GAMES: u8 = 6;
/// Of each game's command, which is a record.
const FIELDS: usize = 12;
const VALUES: usize = 8;

const SIMPLE: [&str; 13] =
    ["bool", "u8", "s8", "u16", "s16", "u32", "s32", "u64", "s64", "f32", "f64", "char", "string"];
/// Among them are a keyword of WIT and Python, and names that the script forms use themselves.
const NAMES: [&str; 6] = ["a", "long-name", "%from", "tag", "val", "length"];

/// Shows every seat the next value of its rules, and then what the other seat answered to it.
const REFEREES: [(&str, &str); 2] = [
    (
        "referee.js",
        "export default class {
            constructor({ values }) { this.values = values; this.step = 0; }
            setup() { return this.values[0]; }
            toAct() { return [0, 1]; }
            observation(seat) { return this.step % 2 ? this.answers[1 - seat] : this.values[this.step / 2]; }
            advance(commands) { this.answers = commands; this.step++; }
            outcome() { return this.step < 2 * this.values.length ? null : { scores: [0, 0], reason: 'done' }; }
        }",
    ),
    (
        "referee.py",
        "class Referee:
    def __init__(self, rules, seats): self.values, self.step = rules.values, 0
    def setup(self, seat, seed): return self.values[0]
    def to_act(self): return [0, 1]
    def observation(self, seat): return self.answers[1 - seat] if self.step % 2 else self.values[self.step // 2]
    def advance(self, commands): self.answers, self.step = commands, self.step + 1
    def outcome(self): return None if self.step < 2 * len(self.values) else {'scores': [0, 0], 'reason': 'done'}
",
    ),
];

struct Types {
    draws: Draws,
    definitions: Vec<String>,
}

impl Types {
    fn any(&mut self, depth: u32) -> String {
        let count = 1 + self.draws.below(4) as usize;
        let first = self.draws.below(NAMES.len() as u64) as usize;
        let names = NAMES.iter().cycle().skip(first).take(count).map(|&name| name.to_owned());
        let (kind, parts): (_, Vec<_>) = match if depth == 0 { 0 } else { self.draws.below(9) } {
            0 | 1 => return SIMPLE[self.draws.below(SIMPLE.len() as u64) as usize].into(),
            2 => return format!("list<{}>", self.any(depth - 1)),
            3 => return format!("tuple<{}>", names.map(|_| self.any(depth - 1)).collect::<Vec<_>>().join(", ")),
            4 => {
                let inner = self.any(depth - 1);
                return if inner.starts_with("option") { inner } else { format!("option<{inner}>") };
            }
            5 => ("record", names.map(|name| format!("{name}: {}", self.any(depth - 1))).collect()),
            6 => ("enum", names.collect()),
            7 => ("flags", names.collect()),
            _ => {
                let case =
                    |name| if self.draws.below(3) == 0 { name } else { format!("{name}({})", self.any(depth - 1)) };
                ("variant", names.map(case).collect())
            }
        };
        let name = format!("t{}", self.definitions.len());
        self.definitions.push(format!("{kind} {name} {{ {} }}", parts.join(", ")));
        name
    }
}

#[test]
fn generated_values_pass_through_both_languages_as_referee_and_as_bot() {
    let scratch = Scratch::new();
    scratch.write("echo.js", "export const observe = (seen) => seen;");
    scratch.write("echo.py", "def observe(seen):\n    return seen\n");
    for seed in 0..GAMES {
        let mut types = Types { draws: Draws::new(Digest::of(&[seed])), definitions: Vec::new() };
        let fields: Vec<_> = (0..FIELDS).map(|field| format!("f{field}: {}", types.any(3))).collect();
        let wit = format!(
            "package tests:echo;\ninterface echo {{\n{}\nrecord command {{ {} }}\n\
             record rules {{ values: list<command> }}\ntype setup = command;\ntype observation = command;\n\
             start: func(setup: setup);\nobserve: func(observation: observation) -> command;\n}}",
            types.definitions.join("\n"),
            fields.join(", ")
        );
        let command = GameWit::parse(&wit).unwrap().types.command;
        let values: Vec<Value> =
            (0..VALUES).map(|_| command.arbitrary(&mut |bound| types.draws.below(bound))).collect();
        scratch.write("echo/game.wit", &wit);
        for (file, source) in REFEREES {
            scratch.write(&format!("echo/{file}"), source);
            scratch.write("echo/game.toml", format!("referee = '{file}'\n[rules]\nvalues = []"));
            let set = format!("values={}", json!(values));
            let line = [
                "match",
                "echo.js",
                "echo.py",
                "--game",
                "echo",
                "--fuel",
                "1G",
                "--set",
                &set,
                "--out",
                "replay.json",
            ];
            scratch.run_args(&line).exits(0);
            let replay: Value = serde_json::from_str(&scratch.read("replay.json")).unwrap();
            assert_eq!(items(&replay["steps"]).len(), 2 * VALUES, "{wit}");
            for (step, played) in items(&replay["steps"]).iter().enumerate() {
                assert_eq!(
                    played["commands"],
                    json!([values[step / 2], values[step / 2]]),
                    "{file}, step {step}:\n{wit}"
                );
            }
            scratch.run("verify replay.json --game echo --rules-only").exits(0);
        }
    }
}
