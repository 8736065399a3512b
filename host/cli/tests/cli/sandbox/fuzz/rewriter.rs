//! A rewritten module computes what the original does, gives back all its stack, and burns the same on any engine.

use arbitrary::Unstructured;
use bout_core::Digest;
use bout_sandbox::{
    Backend, EngineOptions,
    admission::{self, Origin},
    prices::STACK,
};
use wasm_encoder::{ComponentSection, ComponentSectionId, RawSection};
use wasmparser::{Parser, Payload};
use wasmtime::{Engine, Extern, Func, Instance, Module, Store, StoreLimits, StoreLimitsBuilder, Trap, Val, ValType};

use super::{fuzz, noise};
use crate::sandbox::refusals::component;

const START: &str = "bout:meter#start";

pub fn bots_features() -> wasm_smith::Config {
    wasm_smith::Config {
        exceptions_enabled: false,
        gc_enabled: false,
        memory64_enabled: false,
        reference_types_enabled: false,
        relaxed_simd_enabled: false,
        threads_enabled: false,
        max_memories: 2,
        max_memory32_bytes: 1 << 18,
        max_table_elements: 100,
        const_expr_fuel: 2,
        ..wasm_smith::Config::default()
    }
}

#[test]
fn generated_modules() {
    let engine = |backend, optimise| {
        EngineOptions { backend, optimise, pool: false, ..EngineOptions::default() }.engine().unwrap()
    };
    let (native, pulley) = (engine(Backend::Native, false), engine(Backend::Pulley, true));
    fuzz(150, 3, |draws| {
        let config = wasm_smith::Config {
            disallow_traps: draws.below(4) > 0,
            export_everything: true,
            max_imports: 0,
            max_data_segments: 3,
            max_element_segments: 3,
            max_globals: 8,
            max_types: 8,
            min_types: 2,
            min_funcs: 3,
            max_funcs: 8,
            ..bots_features()
        };
        let Ok(mut module) = wasm_smith::Module::new(config, &mut Unstructured::new(&noise(draws, 8000))) else {
            return false;
        };
        module.ensure_termination(200).unwrap();
        let original = module.to_bytes();
        let Some([counter, rewritten]) = rewrite(&original) else { return false };

        let seed = draws.next_u64();
        let (expected, _) = run(&native, None, &original, seed);
        let found = run(&native, Some(&counter), &rewritten, seed);
        assert_eq!(found.0, expected);
        assert_eq!(run(&pulley, Some(&counter), &rewritten, seed), found);
        !found.1.is_empty()
    });
}

/// Passes a module through admission, and takes out the stack counter's module and its own.
fn rewrite(module: &[u8]) -> Option<[Vec<u8>; 2]> {
    let mut bot = component("");
    RawSection { id: ComponentSectionId::CoreModule.into(), data: module }.append_to_component(&mut bot);
    let wasm = admission::admit(&bot, Origin::Author).ok()?.wasm;
    let modules = Parser::new(0).parse_all(&wasm).filter_map(|payload| match payload.unwrap() {
        Payload::ModuleSection { unchecked_range, .. } => Some(wasm[unchecked_range].to_vec()),
        _ => None,
    });
    Some(modules.collect::<Vec<_>>().try_into().unwrap())
}

/// Calls every function. Gives all that can be seen of the results and of the state, and each finished call's fuel.
fn run(engine: &Engine, counter: Option<&[u8]>, module: &[u8], seed: u64) -> (Vec<String>, Vec<u64>) {
    let mut store = Store::new(engine, StoreLimitsBuilder::new().memory_size(1 << 20).table_elements(1000).build());
    store.limiter(|limits| limits);
    store.set_fuel(1 << 60).unwrap();
    let mut instantiate = |bytes, imports: &[Extern]| {
        Instance::new(&mut store, &Module::from_binary(engine, bytes).unwrap(), imports)
            .map(|instance| (instance, instance.get_global(&mut store, "stack-left")))
    };
    let stack = counter.and_then(|counter| instantiate(counter, &[]).unwrap().1);
    let started = instantiate(module, &Vec::from_iter(stack.map(Extern::from))).and_then(|(instance, _)| {
        let start = instance.get_func(&mut store, START);
        start.map_or(Ok(()), |start| start.call(&mut store, &[], &mut [])).map(|()| instance)
    });
    let instance = match started {
        Ok(instance) => instance,
        Err(error) => return (vec![format!("{:?}", error.downcast_ref::<Trap>())], vec![]),
    };

    let exports = instance.exports(&mut store).filter(|export| export.name() != START);
    let exports: Vec<_> = exports.map(|export| export.into_extern()).collect();
    let (mut seen, mut fuel) = (Vec::new(), Vec::new());
    for function in exports.iter().cloned().filter_map(Extern::into_func) {
        store.set_fuel(1 << 60).unwrap();
        let results = call(&mut store, function, seed);
        if let Some(stack) = stack {
            if results.is_ok() {
                assert_eq!(stack.get(&mut store).i32(), Some(STACK as i32));
                fuel.push((1 << 60) - store.get_fuel().unwrap());
            }
            stack.set(&mut store, Val::I32(STACK as i32)).unwrap();
        }
        seen.push(format!("{results:?}"));
        // A trap ends a bot, so nobody sees what it leaves behind.
        if results.is_err() {
            return (seen, fuel);
        }
    }
    seen.extend(exports.iter().filter_map(|export| match export {
        Extern::Global(global) => Some(format!("{:?}", global.get(&mut store))),
        Extern::Memory(memory) => Some(Digest::of(memory.data(&store)).to_string()),
        _ => None,
    }));
    (seen, fuel)
}

fn call(store: &mut Store<StoreLimits>, function: Func, seed: u64) -> Result<Vec<Val>, Trap> {
    let signature = function.ty(&*store);
    let argument = |(place, kind): (u32, ValType)| {
        let bits = seed.rotate_left(7 * place);
        match kind {
            ValType::I32 => Val::I32(bits as i8 as i32),
            ValType::I64 => Val::I64(bits as i64),
            ValType::F32 => Val::F32(bits as u32),
            ValType::F64 => Val::F64(bits),
            _ => Val::V128((u128::from(bits) << 64 | u128::from(!bits)).into()),
        }
    };
    let arguments: Vec<_> = (0..).zip(signature.params()).map(argument).collect();
    let mut results = vec![Val::I32(0); signature.results().len()];
    function.call(store, &arguments, &mut results).map_err(|error| error.downcast::<Trap>().unwrap())?;
    Ok(results)
}
