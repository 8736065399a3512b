//! Finds the guess whose answer tells the most.

use bout_sdk::Rng;
use bout_sdk::baseball::Code;

use crate::CodeSet;
use crate::table::digits_of;

/// Scores differ in `strikes * 5 + shared digits`, which is below 25.
pub const CLASSES: usize = 32;

/// A code with a bit for each digit in its place, and above those a bit for each digit that it has.
#[inline]
pub fn spread(code: Code, digits: u8) -> u64 {
    let places = digits_of(code).into_iter().take(digits.into()).enumerate();
    places.fold(0, |bits, (place, digit)| bits | 1 << (place * 10 + digit) | 1 << (40 + digit))
}

/// A number that stands for the score of two spread codes.
#[inline]
pub fn score_class(guess: u64, secret: u64) -> usize {
    let both = guess & secret;
    ((both << 24).count_ones() * 4 + both.count_ones()) as usize % CLASSES
}

/// Chooses among the codes that still fit. It keeps its buffer between turns.
#[derive(Default)]
pub struct Splitter {
    spread: Vec<u64>,
}

impl Splitter {
    /// The member that leaves the fewest codes on average. Of equals, any.
    pub fn best_guess(&mut self, left: &CodeSet, rng: &mut Rng) -> Code {
        let table = left.table();
        let count = left.count() as usize;
        // All first guesses are alike, and so are the last two codes.
        if count == table.codes.len() || count <= 2 {
            return left.pick(rng);
        }
        self.spread.clear();
        self.spread.extend(left.ranks().map(|rank| spread(table.codes[rank], table.digits)));
        // Large sets come early, when most guesses are mirror images of one another, so a sample holds a best one.
        let tried = if count > 100 { 24 } else { count };
        for next in 0..tried {
            self.spread.swap(next, next + rng.below((count - next) as u32) as usize);
        }
        let best = self.spread[..tried].iter().min_by_key(|&&guess| self.crowding(guess)).expect("there are codes");
        (0..table.digits).rev().fold(0, |code, place| code * 10 + (best >> (place * 10)).trailing_zeros() as Code)
    }

    /// The sum of the squares of the parts that `guess` cuts the set into.
    fn crowding(&self, guess: u64) -> u32 {
        let mut parts = [0u32; CLASSES];
        for &secret in &self.spread {
            parts[score_class(guess, secret)] += 1;
        }
        parts.iter().map(|size| size * size).sum()
    }
}
