//! Codes, and how a guess is scored.

/// Distinct digits read as a decimal number: with three digits, 12 is "012".
pub type Code = u16;

/// What a guess gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    /// Right digits in the right place.
    pub strikes: u8,
    /// Right digits in the wrong place.
    pub balls: u8,
}

/// Every code of that many digits, in ascending order.
pub fn all_codes(digits: u8) -> Vec<Code> {
    (0..10u16.pow(digits.min(4).into())).filter(|&number| is_code(number, digits)).collect()
}

/// Whether `number` is that many distinct digits.
#[inline]
pub fn is_code(number: u16, digits: u8) -> bool {
    u32::from(number) < 10u32.pow(digits.min(4).into())
        && anywhere(placed(number, digits)).count_ones() == digits.into()
}

/// What `guess` gets against `secret`. Both must be codes.
#[inline]
pub fn score(guess: Code, secret: Code, digits: u8) -> Score {
    let (guess, secret) = (placed(guess, digits), placed(secret, digits));
    let strikes = (guess & secret).count_ones() as u8;
    let shared = (anywhere(guess) & anywhere(secret)).count_ones() as u8;
    Score { strikes, balls: shared.saturating_sub(strikes) }
}

/// Ten bits for each place, with the digit's one set. It has no loop, so a filter takes its guess apart only once.
#[inline]
fn placed(number: u16, digits: u8) -> u64 {
    let ones = u32::from(number);
    let (tens, hundreds, thousands) = (ones / 10, ones / 100, ones / 1000);
    let bits = 1 << (ones - tens * 10) | 1 << 10 << (tens - hundreds * 10) | 1 << 20 << (hundreds - thousands * 10);
    (bits | 1 << 30 << (thousands % 16)) & ((1 << (10 * digits.min(4))) - 1)
}

/// A bit for each digit that is in any place.
#[inline]
fn anywhere(placed: u64) -> u64 {
    let halves = placed | placed >> 20;
    (halves | halves >> 10) & 0x3ff
}
