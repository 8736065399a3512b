//! Chooses a guess: for a hit now, for one next turn, or for what it tells, as the race demands.

use bout_sdk::Rng;
use house_baseball::{CLASSES, CodeSet, score_class};

/// Guesses times codes that a turn may compare.
const PAIRS: usize = 8_000;
const FEWEST_TRIED: usize = 12;
const MOST_TRIED: usize = 100;

/// A code that the secret may be.
struct Suspect {
    rank: usize,
    spread: u64,
    chance: f32,
}

/// The rank to guess. `chances` weighs each rank, and `danger` is the chance that the foe finishes on this turn.
pub fn choose(left: &CodeSet, spread: &[u64], chances: &[f32], danger: f32, rng: &mut Rng) -> usize {
    let mut suspects = Vec::with_capacity(left.count() as usize);
    let total: f32 = left.ranks().map(|rank| chances[rank]).sum();
    suspects.extend(left.ranks().map(|rank| Suspect { rank, spread: spread[rank], chance: chances[rank] / total }));

    let tried = if suspects.len() <= 2 { 2 } else { (PAIRS / suspects.len()).clamp(FEWEST_TRIED, MOST_TRIED) };
    let mut guesses = shortlist(&suspects, tried, rng);
    // A code that can't be the secret sometimes splits a small set better than any that can.
    guesses.extend((guesses.len()..tried).map(|_| rng.below(spread.len() as u32) as usize));
    let rated = guesses.into_iter().map(|rank| (rank, worth(spread[rank], &suspects, danger)));
    rated.reduce(|best, next| if next.1 > best.1 { next } else { best }).expect("the secret always fits").0
}

/// All the suspects if they are few, else `most` of them, taken at even steps of their chances.
fn shortlist(suspects: &[Suspect], most: usize, rng: &mut Rng) -> Vec<usize> {
    let mut ranks = Vec::with_capacity(most + 1);
    let mut owed = rng.below(1000) as f32 / 1000.0;
    for suspect in suspects {
        owed += suspect.chance * most as f32;
        if owed >= 1.0 || suspects.len() <= most {
            ranks.push(suspect.rank);
            owed -= owed.floor();
        }
    }
    ranks
}

fn worth(guess: u64, suspects: &[Suspect], danger: f32) -> f32 {
    // For each answer: its chance, and that of its likeliest code.
    let mut parts = [(0.0f32, 0.0f32); CLASSES];
    for suspect in suspects {
        let (chance, likeliest) = &mut parts[score_class(guess, suspect.spread)];
        *chance += suspect.chance;
        if suspect.chance > *likeliest {
            *likeliest = suspect.chance;
        }
    }
    let hit_now = std::mem::take(&mut parts[score_class(guess, guess)]).0;
    // With n equal codes in a part, the root is that of 1 / n: a fair guess at the chance of winning the race from there.
    let later: f32 = parts.iter().map(|(chance, likeliest)| (chance * likeliest).sqrt()).sum();
    hit_now + 0.8 * (1.0 - danger) * later
}
