//! wasmtime's own dynamic calls are the reference: both paths must accept the same memory, and write the same.

use bout_core::{Digest, Limits, seed::Draws};
use wasmtime::{
    AsContextMut, Engine, Store,
    component::{Component, InstancePre, Linker, Val},
};

use super::Export;
use crate::{
    EngineOptions,
    custom::packed::Packed,
    direct::{Direct, Wiring},
    guest::Guest,
};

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

fn new_store(engine: &Engine) -> Store<Guest> {
    let mut store = Guest::store(engine, Limits::default(), 0, None);
    store.set_fuel(u64::MAX).unwrap();
    store
}

const FUNCTIONS: [&str; 4] = ["fill", "get", "put", "memory"];

/// The guest's memory once the result of `get` has been given to `put`. None if that failed.
fn memory_after_val(pre: &InstancePre<Guest>, noise: &[u8]) -> Option<Vec<u8>> {
    let store = &mut new_store(pre.engine());
    let instance = pre.instantiate(&mut *store).unwrap();
    let [fill, get, put, memory] = FUNCTIONS.map(|name| instance.get_func(&mut *store, name).unwrap());
    fill.typed::<_, ()>(&*store).unwrap().call(&mut *store, (noise,)).unwrap();
    let mut value = [Val::Bool(false)];
    get.call(&mut *store, &[], &mut value).ok()?;
    ["NaN", "inf"].iter().all(|float| !format!("{value:?}").contains(float)).then_some(())?;
    put.call(&mut *store, &value, &mut []).ok()?;
    Some(memory.typed::<(), (Vec<u8>,)>(&*store).unwrap().call(store, ()).unwrap().0)
}

fn memory_after_packed(pre: &InstancePre<Guest>, direct: Option<&Direct>, noise: &[u8]) -> Option<Vec<u8>> {
    let mut store = new_store(pre.engine());
    let store = &mut store.as_context_mut();
    let [fill, get, put, memory] = match direct {
        Some(direct) => {
            let instance = direct.instantiate(store).unwrap();
            FUNCTIONS.map(|name| Export::Direct(instance.function(store, None, name).unwrap(), direct.types.clone()))
        }
        None => {
            let instance = pre.instantiate(&mut *store).unwrap();
            FUNCTIONS.map(|name| Export::Component(instance.get_func(&mut *store, name).unwrap()))
        }
    };
    let list: Vec<_> = [noise.len() as u64].into_iter().chain(noise.iter().map(|&byte| byte.into())).collect();
    fill.call(store, &Packed::of_words(&list)).unwrap();
    let returned = get.call(store, &Packed::default()).ok()?;
    put.call(store, &returned.value).ok()?;
    let memory = memory.call(store, &Packed::default()).unwrap().value;
    let memory = memory.reader();
    Some((0..memory.word()).map(|_| memory.word() as u8).collect())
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
    let engine = EngineOptions::default().engine().unwrap();
    let mut draws = Draws::new(Digest::default());
    let mut refused = 0;
    for shape @ (ty, ..) in TYPES {
        let (wasm, wiring) = Wiring::read(&wat::parse_str(component(shape)).unwrap()).unwrap();
        let pre = Linker::new(&engine).instantiate_pre(&Component::from_binary(&engine, &wasm).unwrap()).unwrap();
        let direct = Direct::new(&wiring, &pre).unwrap();
        let mut accepted = 0;
        for _ in 0..1000 {
            let noise = noise(&mut draws);
            let expected = memory_after_val(&pre, &noise);
            for path in [None, Some(&direct)] {
                assert_eq!(memory_after_packed(&pre, path, &noise), expected, "{ty} from {noise:?}");
            }
            *if expected.is_some() { &mut accepted } else { &mut refused } += 1;
        }
        assert!(accepted >= 10, "only {accepted} values of {ty} were valid");
    }
    assert!(refused >= 1000, "only {refused} values were invalid");
}
