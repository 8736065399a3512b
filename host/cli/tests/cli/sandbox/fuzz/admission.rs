//! Any bytes are refused or admitted, and whatever is admitted plays alike on both back ends and both paths, with no host failure.

use std::{fs, num::NonZeroUsize};

use arbitrary::Unstructured;
use bout_core::{Program, ProgramKind, Replay};
use bout_games::GAMES;
use bout_sandbox::{
    Backend, EngineOptions, LoadError, Sandbox, Speedups,
    admission::{self, Origin},
};
use wasm_encoder::{ComponentExportKind, ComponentExportSection, ComponentInstanceSection, ComponentSection};
use wasmparser::{Validator, WasmFeatures};

use super::{fuzz, mutate, noise, pick};
use crate::{
    sandbox::{against_idle, bestiary, wat_bot::arena},
    support::checkout,
};

/// Says whether it was admitted.
fn is_valid_once_rewritten(bytes: &[u8]) -> bool {
    let Ok(admitted) = admission::admit(bytes, Origin::Author) else { return false };
    Validator::new_with_features(WasmFeatures::all()).validate_all(&admitted.wasm).unwrap();
    true
}

#[test]
fn generated_components() {
    fuzz(1500, 100, |draws| {
        let noise = noise(draws, 2000);
        let config = super::rewriter::bots_features();
        // The generator has faults of its own, which are no finding.
        let generated = std::panic::catch_unwind(|| {
            wasm_smith::Component::new(config, &mut Unstructured::new(&noise)).map(|it| it.to_bytes())
        });
        let Ok(Ok(mut bytes)) = generated else { return false };
        is_valid_once_rewritten(&bytes);

        // With a game's name on it, it can get as far as the rewriter.
        let Ok(types) = Validator::new_with_features(WasmFeatures::all()).validate_all(&bytes) else { return false };
        let instance = types.as_ref().component_instance_count();
        ComponentInstanceSection::new().export_items::<&str, _>([]).append_to_component(&mut bytes);
        ComponentExportSection::new()
            .export("bout:games/arena@1.0.0", ComponentExportKind::Instance, instance, None)
            .append_to_component(&mut bytes);
        is_valid_once_rewritten(&bytes)
    });
}

#[test]
fn mutated_bots() {
    let mut originals: Vec<_> =
        bestiary::all().iter().map(|(_, bot, _)| bot.component()).filter(|bytes| bytes.len() < 8000).collect();
    let compiled = fs::read(checkout("host/cli/tests/fuel-corpus/compiled-arena.wasm")).unwrap();
    originals.extend(vec![compiled; 20]);
    let setting = Replay::from_json(&against_idle(&arena(), bestiary::LIMITS), GAMES).unwrap();
    let sandboxes = [Backend::Native, Backend::Pulley].map(|backend| {
        let mut speedups = Speedups::default();
        speedups.direct_calls = backend == Backend::Native;
        let options = EngineOptions { backend, jobs: NonZeroUsize::MIN, ..EngineOptions::default() };
        Sandbox::new(&options).unwrap().with_speedups(speedups)
    });

    fuzz(1000, 50, |draws| {
        let original = pick(draws, &originals);
        let program = Program::new(ProgramKind::Component, mutate(draws, original));
        if !is_valid_once_rewritten(program.bytes()) {
            return false;
        }
        let [native, pulley] = sandboxes.each_ref().map(|sandbox| match sandbox.load(&program) {
            // A changed name can make it a bot of some custom game.
            Ok(bot) if bot.check_game("arena").is_err() => None,
            Ok(bot) => Some(sandbox.play(&*setting.referee, setting.lineup(), [&bot, &bot]).unwrap()),
            Err(LoadError::Refused(_)) => None,
            Err(LoadError::Host(failure)) => panic!("{failure}"),
        });
        assert_eq!(native, pulley);
        native.is_some()
    });
}
