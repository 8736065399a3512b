//! The host's random numbers, from which a bot takes its seed in a custom game whose setup has none.
//!
//! They are ChaCha8, with a SHA-256 digest of the bot's own seed as its key. Speed does not matter here.

use std::array;

const LABEL: &[u8] = b"bout wasi";
const NUMBERS_PER_BLOCK: u64 = 8;

/// The number at this position of the stream.
pub(super) fn number(seed: u64, position: u64) -> u64 {
    let digest = sha256(&[&(LABEL.len() as u32).to_le_bytes(), LABEL, &seed.to_le_bytes()].concat());
    // SHA-256 writes its words with the highest byte first, and ChaCha reads them with the lowest first.
    let block = chacha8(digest.map(u32::swap_bytes), position / NUMBERS_PER_BLOCK);
    let at = 2 * (position % NUMBERS_PER_BLOCK) as usize;
    u64::from(block[at]) | u64::from(block[at + 1]) << 32
}

/// For a message that fits in one block, so of at most 55 bytes.
fn sha256(message: &[u8]) -> [u32; 8] {
    let primes = || (2..).filter(|number| (2..*number).all(|divisor| number % divisor != 0)).map(|it: u32| it.into());
    let fraction_bits = |root: f64| (root.fract() * 2f64.powi(32)) as u32;
    let initial: Vec<u32> = primes().take(8).map(f64::sqrt).map(fraction_bits).collect();

    let mut schedule = [0u32; 64];
    for (at, &byte) in message.iter().chain(&[0x80]).enumerate() {
        schedule[at / 4] |= u32::from(byte) << (24 - at % 4 * 8);
    }
    schedule[15] = 8 * message.len() as u32;
    let spread = |word: u32, [first, second]: [u32; 2]| word.rotate_right(first) ^ word.rotate_right(second);
    for at in 16..64 {
        let (old, new) = (schedule[at - 15], schedule[at - 2]);
        let mixed = [spread(old, [7, 18]) ^ old >> 3, spread(new, [17, 19]) ^ new >> 10];
        schedule[at] = sum([schedule[at - 16], schedule[at - 7], sum(mixed)]);
    }

    let mut state = array::from_fn(|at| initial[at]);
    for (word, constant) in schedule.into_iter().zip(primes().map(f64::cbrt).map(fraction_bits)) {
        let [a, b, c, d, e, f, g, h] = state;
        let first = sum([h, spread(e, [6, 11]) ^ e.rotate_right(25), (e & f) ^ (!e & g), constant, word]);
        let second = sum([spread(a, [2, 13]) ^ a.rotate_right(22), (a & b) ^ (a & c) ^ (b & c)]);
        state = [sum([first, second]), a, b, c, sum([d, first]), e, f, g];
    }
    array::from_fn(|at| sum([initial[at], state[at]]))
}

/// One block of the stream with a zero nonce.
fn chacha8(key: [u32; 8], counter: u64) -> [u32; 16] {
    let mut initial = [0; 16];
    initial[..4].copy_from_slice(&[*b"expa", *b"nd 3", *b"2-by", *b"te k"].map(u32::from_le_bytes));
    initial[4..12].copy_from_slice(&key);
    initial[12..14].copy_from_slice(&[counter as u32, (counter >> 32) as u32]);

    let mut state = initial;
    for round in 0..8 {
        for column in 0..4 {
            // Even rounds mix the columns, and odd rounds the diagonals.
            let [a, b, c, d] = array::from_fn(|row| 4 * row + (column + row * (round % 2)) % 4);
            for (total, term, target, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
                state[total] = sum([state[total], state[term]]);
                state[target] = (state[target] ^ state[total]).rotate_left(bits);
            }
        }
    }
    array::from_fn(|at| sum([initial[at], state[at]]))
}

fn sum<const N: usize>(terms: [u32; N]) -> u32 {
    terms.into_iter().fold(0, u32::wrapping_add)
}
