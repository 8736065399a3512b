//! A set of codes, a bit for each.

use bout_sdk::Rng;
use bout_sdk::baseball::{Ask, Code, Observation, Scored, score};

use crate::table::{ANYWHERE, Table, digits_of};

/// Enough for the 5,040 codes of four digits.
const MOST_WORDS: usize = 79;

#[derive(Clone)]
pub struct CodeSet {
    table: &'static Table,
    words: [u64; MOST_WORDS],
}

impl CodeSet {
    /// Every code of that many digits.
    pub fn all(digits: u8) -> Self {
        let mut set = Self { table: Table::of(digits), words: [0; MOST_WORDS] };
        set.refill();
        set
    }

    pub fn table(&self) -> &'static Table {
        self.table
    }

    pub fn refill(&mut self) {
        let count = self.table.codes.len();
        self.words[..count / 64].fill(u64::MAX);
        self.words[count / 64] = (1 << (count % 64)) - 1;
    }

    /// Keeps this the set of codes that the foe's secret may still be. It is never empty, as the secret always fits.
    pub fn follow(&mut self, seen: &Observation) {
        match (seen.ask, seen.mine) {
            (Ask::Guess, Some(answer)) => self.keep_fitting(answer),
            (Ask::Guess, None) => {}
            (Ask::Secret | Ask::Nothing, _) => self.refill(),
        }
    }

    /// Drops the codes that would have scored otherwise.
    pub fn keep_fitting(&mut self, answer: Scored) {
        let [a, b, c, d] = digits_of(answer.guess);
        let fourth = if self.table.digits == 4 { u64::MAX } else { 0 };
        let (strikes, shared) = (answer.score.strikes, answer.score.strikes + answer.score.balls);
        for (word, column) in self.words.iter_mut().zip(self.table.columns).filter(|(word, _)| **word != 0) {
            let has = &column[ANYWHERE];
            *word &= exactly(strikes, [column[0][a], column[1][b], column[2][c], column[3][d]])
                & exactly(shared, [has[a], has[b], has[c], has[d] & fourth]);
        }
    }

    pub fn count(&self) -> u32 {
        self.used_words().iter().map(|word| word.count_ones()).sum()
    }

    /// The members' ranks, ascending.
    pub fn ranks(&self) -> impl Iterator<Item = usize> {
        self.used_words().iter().enumerate().flat_map(|(index, &word)| {
            let mut rest = word;
            (0..word.count_ones()).map(move |_| {
                let bit = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                index * 64 + bit
            })
        })
    }

    pub fn lowest(&self) -> Code {
        self.nth(0)
    }

    pub fn highest(&self) -> Code {
        let words = self.used_words();
        let index = words.iter().rposition(|&word| word != 0).expect("the set is never empty");
        self.table.codes[index * 64 + words[index].ilog2() as usize]
    }

    /// Any member, with one draw.
    pub fn pick(&self, rng: &mut Rng) -> Code {
        self.nth(rng.below(self.count()))
    }

    /// The guesses that it takes to find `secret`, a member, for a search that guesses as `choose` does.
    pub fn guesses_to_find(mut self, secret: Code, mut choose: impl FnMut(&Self) -> Code) -> u8 {
        let mut guesses = 1;
        loop {
            let guess = choose(&self);
            if guess == secret {
                return guesses;
            }
            self.keep_fitting(Scored { guess, score: score(guess, secret, self.table.digits) });
            guesses += 1;
        }
    }

    fn nth(&self, mut place: u32) -> Code {
        for (index, &word) in self.used_words().iter().enumerate() {
            if place < word.count_ones() {
                let rest = (0..place).fold(word, |rest, _| rest & (rest - 1));
                return self.table.codes[index * 64 + rest.trailing_zeros() as usize];
            }
            place -= word.count_ones();
        }
        unreachable!("the set is never empty")
    }

    fn used_words(&self) -> &[u64] {
        &self.words[..self.table.columns.len()]
    }
}

/// The bits that are set in exactly `count` of four words, by adding them up bit by bit.
#[inline]
fn exactly(count: u8, [a, b, c, d]: [u64; 4]) -> u64 {
    let ones = a ^ b ^ c ^ d;
    let twos = (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d));
    let fours = a & b & c & d;
    let differs = |plane: u64, bit: u8| plane ^ u64::from(count >> bit & 1).wrapping_neg();
    !(differs(ones, 0) | differs(twos, 1) | differs(fours, 2))
}

#[cfg(test)]
mod tests {
    use bout_sdk::baseball::all_codes;

    use super::*;

    #[test]
    fn filters_as_scoring_each_code_does() {
        let mut rng = Rng::new(1);
        for digits in [3, 4].repeat(40) {
            let (mut set, mut plain) = (CodeSet::all(digits), all_codes(digits));
            let (secret, all) = (set.pick(&mut rng), set.clone());
            for _ in 0..4 {
                assert_eq!(set.ranks().map(|rank| set.table.codes[rank]).collect::<Vec<_>>(), plain);
                assert_eq!((set.lowest(), set.highest()), (plain[0], plain[plain.len() - 1]));
                assert_eq!(Some(&set.pick(&mut rng.clone())), rng.pick(&plain));
                let guess = all.pick(&mut rng);
                let answer = Scored { guess, score: score(guess, secret, digits) };
                set.keep_fitting(answer);
                plain.retain(|&code| answer.fits(code, digits));
            }
        }
    }

    #[test]
    fn lowest_first_takes_the_known_numbers_of_guesses() {
        let all = CodeSet::all(3);
        let guesses = || all.table.codes.iter().map(|&secret| all.clone().guesses_to_find(secret, CodeSet::lowest));
        assert_eq!(guesses().map(u32::from).sum::<u32>(), 3792);
        assert_eq!(guesses().max(), Some(9));
        assert_eq!(guesses().filter(|&guesses| guesses >= 6).count(), 304);
    }
}
