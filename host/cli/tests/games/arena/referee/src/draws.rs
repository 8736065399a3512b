//! The host's random numbers: ChaCha8, keyed with a board's 32-byte seed.

/// Whole board seeds, sorted. A referee is given only the first eight bytes of one, so a test that needs
/// the built-in arena's boards writes their seeds into its copy of this file.
const BOARD_SEEDS: &[u8] = include_bytes!("board-seeds.bin");

/// The words that each quarter round mixes: the four columns, and then the four diagonals.
const QUARTERS: [[usize; 4]; 8] = [
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [1, 6, 11, 12],
    [2, 7, 8, 13],
    [3, 4, 9, 14],
];

pub struct Draws {
    input: [u32; 16],
    block: [u32; 16],
    used: usize,
}

impl Draws {
    /// A seed that is not listed is padded with zeros.
    pub fn new(seed: u64) -> Self {
        let head = seed.to_le_bytes();
        let (keys, _) = BOARD_SEEDS.as_chunks::<32>();
        let key = keys.binary_search_by(|key| key[..8].cmp(&head)).map_or(&head[..], |found| &keys[found]);
        let mut input = [0; 16];
        for (word, bytes) in input.iter_mut().zip(b"expand 32-byte k".chunks(4).chain(key.chunks(4))) {
            *word = u32::from_le_bytes(bytes.try_into().unwrap());
        }
        Self { input, block: [0; 16], used: 16 }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        if self.used == 16 {
            self.next_block();
        }
        let bits = u128::from(self.block[self.used]) | u128::from(self.block[self.used + 1]) << 32;
        self.used += 2;
        ((bits * bound as u128) >> 64) as usize
    }

    fn next_block(&mut self) {
        let mut words = self.input;
        for _ in 0..4 {
            for [a, b, c, d] in QUARTERS {
                for (sum, term, mixed, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
                    words[sum] = words[sum].wrapping_add(words[term]);
                    words[mixed] = (words[mixed] ^ words[sum]).rotate_left(bits);
                }
            }
        }
        self.block = std::array::from_fn(|index| words[index].wrapping_add(self.input[index]));
        self.input[12] += 1;
        self.used = 0;
    }
}
