//! Every kind of type, in every dialect.

use bout_values::{
    Dialect::{self, JavaScript, Json, Python},
    Interface, Type,
};
use serde_json::{Value, json};

const TYPES: &str = "
    enum side { left-hand, right-hand }
    flags perks { fast, far-sighted }
    record point { x: s8, y: s8 }
    variant order { pass, go(point), say(option<string>) }
    record all {
        big-id: u64, debt: s64, ratio: f32, initial: char, side: side, perks: perks, %from: option<point>,
        orders: list<order>, pair: tuple<bool, f64>,
    }";

fn parse(command: &str) -> Result<Type, String> {
    let wit = format!(
        "package a:b; interface game {{ {TYPES} type setup = u8; type observation = u8; type command = {command}; }}"
    );
    Interface::parse(&wit, "game").map(|interface| interface.command)
}

fn read(ty: &str, value: Value, dialect: Dialect) -> Result<Value, String> {
    parse(ty).unwrap().read(&value, dialect).map_err(|mismatch| format!("answer{mismatch}"))
}

fn sample() -> Value {
    json!({
        "big_id": "18446744073709551615", "debt": "-5", "ratio": 0.5, "initial": "한", "side": "left-hand",
        "perks": ["fast", "far-sighted"], "from": { "x": -128, "y": 127 },
        "orders": [{ "tag": "pass", "val": null }, { "tag": "go", "val": { "x": 1, "y": 2 } }], "pair": [true, 0.1],
    })
}

#[test]
fn arguments_have_each_dialects_names_and_numbers() {
    let written = |ty: &str, value: Value, dialect| bout_values::arguments(&[(&parse(ty).unwrap(), &value)], dialect);
    let in_javascript = |ty, value| written(ty, value, JavaScript)[b"[\x01\0\0\0".len()..].to_vec();
    assert_eq!(in_javascript("s64", json!("-32769")), b"l\xfe\xff\xff\xff\x01\0\x01\0");
    assert_eq!(in_javascript("u32", json!(u32::MAX)), [&b"g"[..], &f64::from(u32::MAX).to_le_bytes()].concat());
    assert_eq!(in_javascript("s8", json!(-2)), b"i\xfe\xff\xff\xff");
    let has =
        |dialect, name: &str| written("all", sample(), dialect).windows(name.len()).any(|it| it == name.as_bytes());
    assert!(has(JavaScript, "bigId") && has(Python, "big_id") && has(Python, "from_") && !has(JavaScript, "from_"));
}

#[test]
fn each_dialects_answer_reads_as_the_same_value() {
    let mut javascript = sample();
    let fields = javascript.as_object_mut().unwrap();
    fields.remove("big_id");
    fields.extend([("bigId".into(), json!({ "$n": u64::MAX.to_string() })), ("debt".into(), json!({ "$n": "-5" }))]);
    let mut python = sample();
    let fields = python.as_object_mut().unwrap();
    let from = fields.remove("from").unwrap();
    fields.extend([("big_id".into(), json!(u64::MAX)), ("debt".into(), json!(-5)), ("from_".into(), from)]);
    for (answer, dialect) in [(sample(), Json), (javascript, JavaScript), (python, Python)] {
        assert_eq!(read("all", answer, dialect), Ok(sample()));
    }
}

#[test]
fn shorter_forms_mean_the_same() {
    let go = json!({ "tag": "go", "val": { "x": 1, "y": 2 } });
    let named_tuple = json!({ "$names": ["x", "y"], "$items": [1, 2] });
    let cases = [
        ("order", json!("pass"), Json, json!({ "tag": "pass", "val": null })),
        ("order", json!({ "tag": "say" }), JavaScript, json!({ "tag": "say", "val": null })),
        ("order", json!(["go", { "y": 2, "x": 1 }]), Json, go.clone()),
        ("order", json!(["go", named_tuple]), Python, go),
        ("tuple<u8, u8>", named_tuple.clone(), Python, json!([1, 2])),
        ("u64", json!(7), JavaScript, json!("7")),
        ("f64", json!(3), Python, json!(3.0)),
        ("f32", json!(0.1), Json, json!(f64::from(0.1f32))),
        ("perks", json!(["far-sighted", "fast", "fast"]), Json, json!(["fast", "far-sighted"])),
    ];
    for (ty, given, dialect, meant) in cases {
        assert_eq!(read(ty, given, dialect), Ok(meant));
    }
}

#[test]
fn a_mismatch_says_where_and_what_was_expected() {
    let small = "but must be an integer from -128 to 127";
    let cases = [
        (
            "order",
            json!(null),
            Python,
            r#"answer is None, but must be like "pass", ("go", ...) or ("say", ...)"#.into(),
        ),
        ("order", json!("go"), Json, r#"answer is "go", but must be like "pass", ["go", ...] or ["say", ...]"#.into()),
        (
            "list<order>",
            json!(["pass", ["go", { "x": 1, "y": 128 }]]),
            Json,
            format!("answer[1].val.y is 128, {small}"),
        ),
        ("point", json!({ "x": 1 }), Json, format!("answer.y is missing, {small}")),
        (
            "point",
            json!({ "x": 1, "z": 1 }),
            Json,
            r#"answer has the field "z", but its fields must be x and y"#.into(),
        ),
        ("s8", json!(true), Python, format!("answer is True, {small}")),
        ("s8", json!(1.0), Python, format!("answer is 1.0, {small}")),
        ("s8", json!("1"), Json, format!(r#"answer is "1", {small}"#)),
        ("s8", json!({ "$n": "1" }), JavaScript, format!("answer is 1n, {small}")),
        ("f64", json!({ "$": "NaN" }), JavaScript, "answer is NaN, but must be a finite number".into()),
        ("f32", json!(1e39), Json, "answer is 1e+39, but must be a finite number".into()),
        ("side", json!("left"), Json, r#"answer is "left", but must be "left-hand" or "right-hand""#.into()),
        ("char", json!("ab"), Json, r#"answer is "ab", but must be a string of one character"#.into()),
        ("tuple<u8, u8>", json!([1]), Python, "answer is [1], but must be a list of length 2".into()),
    ];
    for (ty, given, dialect, message) in cases {
        assert_eq!(read(ty, given, dialect), Err(message));
    }
    assert!(read("u64", json!("1"), Python).is_err() && read("u64", json!(-1), Json).is_err());
}

#[test]
fn types_that_scripts_have_no_form_for_are_refused() {
    for (ty, named) in
        [("result<u8>", "result"), ("option<option<u8>>", "option of an option"), ("stream<u8>", "stream")]
    {
        assert!(parse(ty).unwrap_err().contains(&format!("the type `command` uses the kind of type \"{named}\"")));
    }
    let doubling: String = (1..12).map(|n| format!("type t{n} = tuple<t{0}, t{0}, t{0}>;", n - 1)).collect();
    assert!(parse(&format!("t11; type t0 = u8; {doubling} type last = u8")).unwrap_err().contains("make it simpler"));
}
