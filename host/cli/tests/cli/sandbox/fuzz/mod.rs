//! Seeded fuzzing of all that parses a stranger's bytes. Each target runs a few cases here, and `scripts/fuzz` runs
//! the same targets for as long as it is told.

mod admission;
mod files;
mod frames;
mod paths;
mod rewriter;
mod tampering;

use std::{
    env,
    panic::{self, AssertUnwindSafe},
    time::{Duration, Instant},
};

use bout_core::{Preimage, seed::Draws};

/// Runs cases, each with draws of its own. A case says whether it got past the first checks, which one in `rarity`
/// must, or the target would pass by testing nothing.
fn fuzz(quick_cases: u64, rarity: u64, mut case: impl FnMut(&mut Draws) -> bool) {
    let number = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let seed = env::var("BOUT_FUZZ_SEED").unwrap_or_default();
    let deadline = number("BOUT_FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let only = number("BOUT_FUZZ_CASE");
    let numbers = (only.unwrap_or(0)..).take_while(|&at| match only {
        Some(only) => at == only,
        None => at < quick_cases || deadline.is_some_and(|deadline| Instant::now() < deadline),
    });
    let (mut cases, mut deep) = (0, 0);
    for at in numbers {
        let mut draws = Draws::new(Preimage::new("fuzz").text(&seed).u64(at).finish());
        let went_deep = panic::catch_unwind(AssertUnwindSafe(|| case(&mut draws)));
        deep += u64::from(
            went_deep.unwrap_or_else(|_| panic!("repeat it with BOUT_FUZZ_SEED={seed:?} BOUT_FUZZ_CASE={at}")),
        );
        cases += 1;
    }
    println!("{}: {cases} cases, {deep} past the first checks", std::thread::current().name().unwrap_or_default());
    assert!(only.is_some() || deep * rarity >= cases, "only {deep} of {cases} cases got anywhere");
}

fn below(draws: &mut Draws, bound: usize) -> usize {
    draws.below(bound as u64) as usize
}

fn pick<'a, T>(draws: &mut Draws, choices: &'a [T]) -> &'a T {
    &choices[below(draws, choices.len())]
}

fn noise(draws: &mut Draws, most_bytes: usize) -> Vec<u8> {
    let mut bytes = vec![0; 1 + below(draws, most_bytes)];
    draws.fill(&mut bytes);
    bytes
}

/// Makes one to three changes, most of which keep the length.
fn mutate(draws: &mut Draws, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..=draws.below(3) {
        let (at, from) = (below(draws, bytes.len()), below(draws, bytes.len()));
        let piece = bytes[from..].iter().copied().take(1 + below(draws, 16)).collect::<Vec<_>>();
        match draws.below(12) {
            0 => bytes.truncate(at + 1),
            1 => drop(bytes.splice(at..at, piece)),
            2 if bytes.len() > 1 => drop(bytes.remove(at)),
            3 => bytes[at..].iter_mut().zip(piece).for_each(|(byte, new)| *byte = new),
            4 | 5 => bytes[at] = *pick(draws, &[0, 1, 0x7f, 0x80, 0xff]),
            6 | 7 => bytes[at] = bytes[at].wrapping_add(*pick(draws, &[1, 255])),
            _ => bytes[at] ^= 1 << draws.below(8),
        }
    }
    bytes
}
