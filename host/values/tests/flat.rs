//! The forms for other programs: numbered values, words, packed bytes and described types.

use bout_values::{Dialect, Interface, Type};
use serde_json::json;

fn command(definitions: &str) -> Type {
    let wit = format!("package a:b; interface g {{ type setup = u8; type observation = u8; {definitions} }}");
    Interface::parse(&wit, "g").unwrap().command
}

const SMALL: &str = "enum side { left, right } flags aids { rope, torch }
    variant step { stay, turn(side), look(option<bool>) }
    record command { next-step: step, aids: aids, shift: tuple<s8, bool> }";

#[test]
fn a_small_type_has_each_value_once_and_in_order() {
    let ty = command(SMALL);
    let values = ty.values().unwrap();
    assert_eq!(values.len(), 6 * 4 * 256 * 2);
    assert_eq!(values[1], json!({ "next_step": { "tag": "stay", "val": null }, "aids": [], "shift": [-128, true] }));
    for (number, value) in (0..).zip(&values) {
        assert_eq!(ty.read(value, Dialect::Json).as_ref(), Ok(value));
        assert_eq!(ty.number_of(value), number);
    }
}

#[test]
fn a_type_with_many_values_is_not_numbered() {
    assert_eq!(command("type command = u16;").values().unwrap()[65_535], 65_535);
    for large in ["option<u16>", "u32", "s64", "f32", "char", "string", "list<bool>", "tuple<u16, u16, u16, u16, u16>"]
    {
        assert_eq!(command(&format!("type command = {large};")).values(), None, "{large}");
    }
}

#[test]
fn words_and_bytes_are_as_documented() {
    let ty = command(SMALL);
    let value = json!({ "next_step": { "tag": "look", "val": true }, "aids": ["torch"], "shift": [-2, false] });
    let mut words = String::new();
    ty.write_words(&value, &mut words);
    assert_eq!(words, " 2 1 1 2 -2 0");
    assert_eq!(ty.packed(&value), [2, 0, 0, 0, 1, 1, 0, 1, 254, 0]);
    assert_eq!(ty.describe()["record"][2], json!(["shift", { "tuple": ["s8", "bool"] }]));

    let ty = command("type command = tuple<list<string>, char, u64, f64>;");
    words.clear();
    ty.write_words(&json!([["é", ""], "A", "18446744073709551615", 0.5]), &mut words);
    assert_eq!(words, " 2 xc3a9 x 65 18446744073709551615 0.5");
    assert!(!ty.has_fixed_size());
}
