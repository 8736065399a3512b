//! Every code, and which codes have which digit where. It is worked out while compiling, since a bot's data loads free.

use bout_sdk::baseball::Code;

/// The codes of one length. A code's *rank* is its place among them, ascending.
pub struct Table {
    pub digits: u8,
    pub codes: &'static [Code],
    /// For each 64 ranks, a bit for each: `[place][digit]` marks the codes with that digit there, counting places from
    /// the right, and `[ANYWHERE][digit]` those that have it at all.
    pub(crate) columns: &'static [[[u64; 10]; 5]],
}

pub(crate) const ANYWHERE: usize = 4;

static THREE_CODES: [Code; 720] = codes(3);
static FOUR_CODES: [Code; 5040] = codes(4);
static THREE: Table = Table { digits: 3, codes: &THREE_CODES, columns: &columns::<12>(&THREE_CODES, 3) };
static FOUR: Table = Table { digits: 4, codes: &FOUR_CODES, columns: &columns::<79>(&FOUR_CODES, 4) };

impl Table {
    /// The rules allow 3 digits or 4.
    pub fn of(digits: u8) -> &'static Self {
        if digits == 4 { &FOUR } else { &THREE }
    }

    /// The rank of a code.
    pub fn rank(&self, code: Code) -> usize {
        self.codes.partition_point(|&lower| lower < code)
    }
}

/// A code's digits from the right. With three digits, the fourth is 0 and means nothing.
#[inline]
pub(crate) const fn digits_of(code: Code) -> [usize; 4] {
    let code = code as usize;
    [code % 10, code / 10 % 10, code / 100 % 10, code / 1000 % 10]
}

const fn codes<const COUNT: usize>(digits: usize) -> [Code; COUNT] {
    let mut codes = [0; COUNT];
    let (mut number, mut rank) = (0, 0);
    while rank < COUNT {
        let [a, b, c, d] = digits_of(number);
        if a != b && a != c && b != c && (digits == 3 || d != a && d != b && d != c) {
            codes[rank] = number;
            rank += 1;
        }
        number += 1;
    }
    codes
}

const fn columns<const WORDS: usize>(codes: &[Code], digits: usize) -> [[[u64; 10]; 5]; WORDS] {
    let mut columns = [[[0; 10]; 5]; WORDS];
    let mut rank = 0;
    while rank < codes.len() {
        let code = digits_of(codes[rank]);
        let mut place = 0;
        while place < digits {
            columns[rank / 64][place][code[place]] |= 1 << (rank % 64);
            columns[rank / 64][ANYWHERE][code[place]] |= 1 << (rank % 64);
            place += 1;
        }
        rank += 1;
    }
    columns
}
