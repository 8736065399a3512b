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
    let (mut rest, mut used) = (u32::from(number), 0u32);
    for _ in 0..digits {
        used |= 1 << (rest % 10);
        rest /= 10;
    }
    rest == 0 && used.count_ones() == u32::from(digits)
}

/// What `guess` gets against `secret`. Both must be codes.
#[inline]
pub fn score(guess: Code, secret: Code, digits: u8) -> Score {
    let (mut guess, mut secret) = (u32::from(guess), u32::from(secret));
    let (mut strikes, mut guessed, mut hidden) = (0, 0u32, 0u32);
    for _ in 0..digits {
        strikes += u8::from(guess % 10 == secret % 10);
        guessed |= 1 << (guess % 10);
        hidden |= 1 << (secret % 10);
        guess /= 10;
        secret /= 10;
    }
    Score { strikes, balls: ((guessed & hidden).count_ones() as u8).saturating_sub(strikes) }
}
