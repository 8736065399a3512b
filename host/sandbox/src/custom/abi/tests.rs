//! wasmtime's own dynamic calls are the reference: both ways must accept the same memory, and write the same.

use bout_core::{Digest, seed::Draws};
use wasmtime::{
    Engine, Result, Store,
    component::{Component, Instance, Linker, Val},
};

use super::call;
use crate::custom::packed::Packed;

/// The bytes of noise that a result is read from. The guest allocates after them.
const NOISE: usize = 256;

/// A type, the core parameters that pass it, and the core result that returns it. A result of `ptr` points to the value.
const TYPES: [(&str, &str, &str); 16] = [
    ("bool", "i32", "i32"),
    ("s8", "i32", "i32"),
    ("u16", "i32", "i32"),
    ("char", "i32", "i32"),
    ("s64", "i64", "i64"),
    ("f32", "f32", "f32"),
    ("$enum", "i32", "i32"),
    ("$flags", "i32", "i32"),
    ("(tuple (tuple s16))", "i32", "i32"),
    ("string", "i32 i32", "ptr"),
    ("$variant", "i32 i64 i32", "ptr"),
    ("$record", "i32 i64 i32 i32 i32", "ptr"),
    ("(result (option f64) (error string))", "i32 i32 i64", "ptr"),
    ("(list (tuple u8 (list $enum)))", "i32 i32", "ptr"),
    ("(tuple (list $record) (option char) s32)", "i32 i32 i32 i32 i32", "ptr"),
    ("(tuple $record $record $record $variant bool)", "i32", "ptr"),
];

/// `get` returns what the noise says, and `put` keeps its core parameters in memory, which `memory` returns.
fn component((ty, parameters, result): (&str, &str, &str)) -> String {
    let keep = |(index, ty)| format!("({ty}.store (i32.const {}) (local.get {index}))", NOISE + 8 * index);
    let keep: String = parameters.split(' ').enumerate().map(keep).collect();
    let (result, load) = if result == "ptr" { ("i32", "i32.load8_u") } else { (result, &*format!("{result}.load")) };
    format!(
        r#"(component
          (core module $m
            (memory (export "memory") 1 1)
            (global $next (mut i32) (i32.const 1024))
            (func (export "realloc") (param i32 i32 i32 i32) (result i32)
              (global.get $next)
              (global.set $next (i32.add (global.get $next) (i32.and (i32.add (local.get 3) (i32.const 8)) (i32.const -8)))))
            (func (export "fill") (param i32 i32) (memory.copy (i32.const 0) (local.get 0) (local.get 1)))
            (func (export "get") (result {result}) ({load} (i32.const 0)))
            (func (export "put") (param {parameters}) {keep})
            (func (export "all") (result i32)
              (i32.store (i32.const 1016) (i32.const 0))
              (i32.store (i32.const 1020) (global.get $next))
              (i32.const 1016)))
          (core instance $i (instantiate $m))
          (alias core export $i "memory" (core memory $memory))
          (alias core export $i "realloc" (core func $realloc))
          (type $e (enum "a" "b" "c"))
          (export $enum "e" (type $e))
          (type $f (flags "a" "b" "c" "d" "e" "f" "g" "h" "i"))
          (export $flags "f" (type $f))
          (type $v (variant (case "a") (case "b" s8) (case "c" (tuple f32 $flags)) (case "d" u64)))
          (export $variant "v" (type $v))
          (type $r (record (field "a" $variant) (field "b" s16) (field "c" u32)))
          (export $record "r" (type $r))
          (func (export "fill") (param "noise" (list u8))
            (canon lift (core func $i "fill") (memory $memory) (realloc $realloc)))
          (func (export "get") (result {ty}) (canon lift (core func $i "get") (memory $memory)))
          (func (export "put") (param "value" {ty})
            (canon lift (core func $i "put") (memory $memory) (realloc $realloc)))
          (func (export "memory") (result (list u8)) (canon lift (core func $i "all") (memory $memory))))"#
    )
}

/// The guest's memory once `pass` has given the result of `get` to `put`. None if that failed.
fn memory_after(
    component: &Component,
    noise: &[u8],
    pass: impl FnOnce(&mut Store<()>, Instance) -> Result<()>,
) -> Option<Vec<u8>> {
    let mut store = Store::new(component.engine(), ());
    let instance = Linker::new(component.engine()).instantiate(&mut store, component).unwrap();
    instance.get_typed_func::<_, ()>(&mut store, "fill").unwrap().call(&mut store, (noise,)).unwrap();
    pass(&mut store, instance).ok()?;
    let memory = instance.get_typed_func::<(), (Vec<u8>,)>(&mut store, "memory").unwrap();
    Some(memory.call(&mut store, ()).unwrap().0)
}

fn pass_packed(store: &mut Store<()>, instance: Instance) -> Result<()> {
    let [get, put] = ["get", "put"].map(|name| instance.get_func(&mut *store, name).unwrap());
    let returned = call(get, &mut *store, &Packed::default())?;
    call(put, store, &returned.value).map(drop)
}

fn pass_val(store: &mut Store<()>, instance: Instance) -> Result<()> {
    let [get, put] = ["get", "put"].map(|name| instance.get_func(&mut *store, name).unwrap());
    let mut value = [Val::Bool(false)];
    get.call(&mut *store, &[], &mut value)?;
    wasmtime::ensure!(!["NaN", "inf"].iter().any(|float| format!("{value:?}").contains(float)), "not finite");
    put.call(store, &value, &mut [])
}

/// Mostly small numbers, so that many values are valid.
fn noise(draws: &mut Draws) -> Vec<u8> {
    let words = (0..NOISE / 4).map(|_| match draws.below(16) {
        0..9 => draws.below(4) as u32,
        9..13 => 8 * draws.below(NOISE as u64 / 8) as u32,
        13 => 1 << draws.below(32),
        14 => !draws.below(300) as u32,
        _ => draws.next_u64() as u32,
    });
    words.flat_map(u32::to_le_bytes).collect()
}

#[test]
fn any_memory_is_read_and_passed_on_as_wasmtime_does() {
    let engine = Engine::default();
    let mut draws = Draws::new(Digest::default());
    let mut refused = 0;
    for shape @ (ty, ..) in TYPES {
        let component = Component::from_binary(&engine, &wat::parse_str(component(shape)).unwrap()).unwrap();
        let mut accepted = 0;
        for _ in 0..1000 {
            let noise = noise(&mut draws);
            let expected = memory_after(&component, &noise, pass_val);
            assert_eq!(memory_after(&component, &noise, pass_packed), expected, "{ty} from {noise:?}");
            *if expected.is_some() { &mut accepted } else { &mut refused } += 1;
        }
        assert!(accepted >= 10, "only {accepted} values of {ty} were valid");
    }
    assert!(refused >= 1000, "only {refused} values were invalid");
}
