//! Every seed of a league, each hashed from the one above it so that none gives another away.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

use crate::{Digest, Preimage, Seat};

/// The seed that both legs of a pair share. `bots` holds each bot's name and salt, the lower name first.
pub fn of_pair(league_seed: &str, bots: [(&str, &str); 2], pair: u64) -> Digest {
    of_round(league_seed, &bots, pair)
}

/// The seed that all rotations of one round of a pairing share. `bots` holds each name and salt, sorted by name.
pub fn of_round(league_seed: &str, bots: &[(&str, &str)], round: u64) -> Digest {
    let mut preimage = Preimage::new("bout match");
    preimage.text(league_seed);
    for text in bots.iter().map(|(name, _)| name).chain(bots.iter().map(|(_, salt)| salt)) {
        preimage.text(text);
    }
    preimage.u64(round).finish()
}

pub fn of_board(match_seed: Digest) -> Digest {
    Preimage::new("bout board").digest(match_seed).finish()
}

/// What a bot is given on its first start.
pub fn of_seat(match_seed: Digest, seat: Seat) -> u64 {
    of_seat_number(match_seed, seat.index())
}

/// As [`of_seat`], for any number of seats.
pub fn of_seat_number(match_seed: Digest, seat: usize) -> u64 {
    Preimage::new("bout seat").digest(match_seed).u8(seat as u8).finish().to_u64()
}

/// What a bot is given on its `restarts`-th start after the first.
pub fn of_start(first: u64, restarts: u32) -> u64 {
    match restarts {
        0 => first,
        _ => Preimage::new("bout restart").u64(first).u32(restarts).finish().to_u64(),
    }
}

/// Random numbers from ChaCha8's raw words. The sampling is ours, so that no upgrade shifts a result.
pub struct Draws(ChaCha8Rng);

impl Draws {
    pub fn new(seed: Digest) -> Self {
        Self(ChaCha8Rng::from_seed(seed.0))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn fill(&mut self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(8) {
            chunk.copy_from_slice(&self.next_u64().to_le_bytes()[..chunk.len()]);
        }
    }
}
