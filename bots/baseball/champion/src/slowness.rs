//! How long the two plain searches, lowest first and highest first, take to find each code.

use house_baseball::score_class;

/// Guesses, by rank.
pub struct Slowness {
    pub from_below: Vec<u8>,
    pub from_above: Vec<u8>,
}

impl Slowness {
    pub fn new(spread: &[u64]) -> Self {
        let mut from_below = vec![0; spread.len()];
        let mut ranks: Vec<u16> = (0..spread.len() as u16).collect();
        search(spread, &mut ranks, 1, &mut from_below);
        // Writing 9 - d for each digit d reverses the order of the codes and changes no score.
        let from_above = from_below.iter().rev().copied().collect();
        Self { from_below, from_above }
    }
}

/// Guesses the first of `ranks`, then goes on in each part that the answer may leave.
fn search(spread: &[u64], ranks: &mut [u16], turn: u8, found_on: &mut [u8]) {
    let Some((&mut guess, rest)) = ranks.split_first_mut() else { return };
    found_on[usize::from(guess)] = turn;
    let answer = |&rank: &u16| score_class(spread[usize::from(guess)], spread[usize::from(rank)]);
    rest.sort_by_key(answer);
    for part in rest.chunk_by_mut(|one, other| answer(one) == answer(other)) {
        search(spread, part, turn + 1, found_on);
    }
}
