//! The SDK reads and writes values as wit/ defines them. Random values are made and flattened from the WIT alone, and the
//! SDK must find in them the same fields and cases, by name.

use bout_sdk::{Rng, arena, baseball};
use serde_json::{Map, Value, json};
use wit_parser::{Function, Resolve, Type, TypeDefKind};

const SEED: u64 = 0x0123_4567_89ab_cdef;

struct Wit(Resolve);

impl Wit {
    fn load() -> Self {
        let mut resolve = Resolve::default();
        resolve.push_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../wit")).unwrap();
        Self(resolve)
    }

    fn functions(&self, interface: &str) -> Vec<&Function> {
        let (_, found) = self.0.interfaces.iter().find(|(_, any)| any.name.as_deref() == Some(interface)).unwrap();
        found.functions.values().collect()
    }

    fn function(&self, interface: &str, name: &str) -> &Function {
        self.functions(interface).into_iter().find(|function| function.name == name).unwrap()
    }

    /// Random arguments for a function of one parameter: as JSON, and flat. A seed or a list is left out of the flat form.
    fn arguments(&self, interface: &str, function: &str) -> impl Iterator<Item = (Value, Vec<u32>)> {
        let [parameter] = &self.function(interface, function).params[..] else { panic!("not one parameter") };
        let mut rng = Rng::new(0);
        (0..500).map(move |_| self.sample(parameter.ty, &mut rng))
    }

    fn sample(&self, of: Type, rng: &mut Rng) -> (Value, Vec<u32>) {
        let number = |number: u32| (json!(number), vec![number]);
        let kind = match of {
            Type::U8 => return number(rng.below(1 << 8)),
            Type::U16 => return number(rng.below(1 << 16)),
            Type::U64 => return (json!(SEED), vec![]),
            Type::Id(id) => &self.0.types[id].kind,
            other => panic!("the SDK has no {other:?}"),
        };
        let cases: Vec<(&str, Option<Type>)> = match kind {
            TypeDefKind::Type(alias) => return self.sample(*alias, rng),
            TypeDefKind::List(Type::Bool) => return (json!("list<bool>"), vec![]),
            TypeDefKind::Record(record) => {
                let (mut fields, mut flat) = (Map::new(), Vec::new());
                for field in &record.fields {
                    let (value, numbers) = self.sample(field.ty, rng);
                    fields.insert(field.name.clone(), value);
                    flat.extend(numbers);
                }
                return (fields.into(), flat);
            }
            TypeDefKind::Option(inner) => vec![("none", None), ("some", Some(*inner))],
            TypeDefKind::Enum(names) => names.cases.iter().map(|case| (&*case.name, None)).collect(),
            TypeDefKind::Variant(variant) => variant.cases.iter().map(|case| (&*case.name, case.ty)).collect(),
            other => panic!("the SDK has no {other:?}"),
        };
        // A case is its number and then its payload, padded to the widest case's.
        let payloads: Vec<_> = cases.iter().map(|(_, payload)| payload.map(|of| self.sample(of, rng))).collect();
        let width = 1 + payloads.iter().flatten().map(|(_, flat)| flat.len()).max().unwrap_or(0);
        let chosen = rng.below(cases.len() as u32);
        let mut flat = vec![chosen];
        flat.extend(payloads[chosen as usize].iter().flat_map(|(_, flat)| flat));
        flat.resize(width, 0);
        let value = match (cases[chosen as usize].0, payloads[chosen as usize].clone()) {
            ("none", None) => Value::Null,
            ("some", Some((value, _))) => value,
            (name, None) => json!(name),
            (name, Some((value, _))) => json!(format!("{name}({})", value.as_str().unwrap())),
        };
        (value, flat)
    }
}

/// The next `N` numbers.
fn take<const N: usize>(flat: &mut Vec<u32>) -> [u32; N] {
    flat.drain(..N).collect::<Vec<_>>().try_into().unwrap()
}

/// A case as the WIT spells it: `Move(North)` is `move(north)`.
fn case(value: impl std::fmt::Debug) -> Value {
    json!(format!("{value:?}").to_lowercase())
}

#[test]
fn arena_setup() {
    for (mut expected, mut flat) in Wit::load().arguments("arena", "start") {
        // The size has to be that of the walls.
        let size = expected["rules"]["size"].as_u64().unwrap() as usize % 64 + 1;
        (expected["rules"]["size"], flat[0]) = (json!(size), size as u32);
        let arena::Setup { seed, rules, .. } = arena::abi::setup(SEED, take(&mut flat), &vec![false; size * size]);
        let arena::Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost } = rules;
        let cost = json!({ "move": cost.r#move, "dash": cost.dash, "strike": cost.strike, "guard": cost.guard });
        let rules = json!({
            "size": size, "tick-limit": tick_limit, "hp": hp, "damage": damage, "energy-max": energy_max,
            "energy-regen": energy_regen, "dash-distance": dash_distance, "cost": cost,
        });
        assert_eq!((json!({ "seed": seed, "rules": rules, "walls": "list<bool>" }), flat), (expected, vec![]));
    }
}

#[test]
fn arena_observation() {
    let fighter = |arena::Fighter { cell, hp, energy, last }| json!({ "x": cell.x, "y": cell.y, "hp": hp, "energy": energy, "last": last.map(case) });
    for (expected, mut flat) in Wit::load().arguments("arena", "observe") {
        let seen = arena::abi::observation(flat.remove(0), take(&mut flat), take(&mut flat));
        let found = json!({ "tick": seen.tick, "me": fighter(seen.me), "foe": fighter(seen.foe) });
        assert_eq!((found, flat), (expected, vec![]));
    }
}

#[test]
fn arena_command() {
    let (wit, mut rng) = (Wit::load(), Rng::new(0));
    for _ in 0..500 {
        let (name, flat) = wit.sample(wit.function("arena", "observe").result.unwrap(), &mut rng);
        let command = arena::Command::ALL.into_iter().find(|&command| case(command) == name).unwrap();
        assert_eq!(arena::abi::answer(command).map(u32::from), flat[..]);
    }
}

#[test]
fn baseball_setup() {
    for (expected, mut flat) in Wit::load().arguments("baseball", "start") {
        let baseball::Setup { seed, rules, won, lost, drawn, secret } =
            baseball::abi::setup(SEED, take(&mut flat), take(&mut flat), take(&mut flat));
        let rules = json!({ "digits": rules.digits, "rounds": rules.rounds, "turn-limit": rules.turn_limit });
        let found = json!({ "seed": seed, "rules": rules, "won": won, "lost": lost, "drawn": drawn, "secret": secret });
        assert_eq!((found, flat), (expected, vec![]));
    }
}

#[test]
fn baseball_observation() {
    let scored =
        |baseball::Scored { guess, score }| json!({ "guess": guess, "strikes": score.strikes, "balls": score.balls });
    for (expected, mut flat) in Wit::load().arguments("baseball", "observe") {
        let baseball::Observation { ask, round, turn, mine, theirs, ended } =
            baseball::abi::observation(take(&mut flat), take(&mut flat), take(&mut flat), take(&mut flat));
        let found = json!({
            "ask": case(ask), "round": round, "turn": turn, "mine": mine.map(scored), "theirs": theirs.map(scored),
            "ended": ended.map(|ended| json!({ "verdict": case(ended.verdict), "foe-secret": ended.foe_secret })),
        });
        assert_eq!((found, flat), (expected, vec![]));
    }
}

/// Their signatures are checked whenever a bot is made into a component.
#[test]
fn the_sdk_has_every_function() {
    let wit = Wit::load();
    let names = |interface| wit.functions(interface).iter().map(|function| &*function.name).collect::<Vec<_>>();
    assert_eq!(names("host"), ["budget", "fuel-left", "log", "param"]);
    assert_eq!([names("arena"), names("baseball")], [["start", "observe"]; 2]);

    let (limits, _) = wit.sample(wit.function("host", "budget").result.unwrap(), &mut Rng::new(0));
    assert_eq!(limits.as_object().unwrap().keys().collect::<Vec<_>>(), ["fuel", "bank"]);
    assert_eq!(std::mem::offset_of!(bout_sdk::host::Budget, bank), 8);
}
