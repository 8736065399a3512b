//! Codes, and scoring one against another.

/// Distinct digits read as a decimal number: with three digits, 12 is "012".
pub type Code = u16;

/// How every answer that is no code is stored.
pub const VOID: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scored {
    pub guess: Code,
    pub strikes: u8,
    pub balls: u8,
}

#[inline]
pub fn is_code(number: u16, digits: u8) -> bool {
    number < 10u16.pow(digits.into()) && digit_set(number, digits).count_ones() == u32::from(digits)
}

#[inline]
pub fn score(guess: Code, secret: Code, digits: u8) -> Scored {
    let strikes = places(guess, digits).zip(places(secret, digits)).filter(|(a, b)| a == b).count() as u8;
    let shared = (digit_set(guess, digits) & digit_set(secret, digits)).count_ones() as u8;
    Scored { guess, strikes, balls: shared - strikes }
}

/// With its leading zero.
pub fn spell(code: Code, digits: u8) -> String {
    format!("{code:0width$}", width = usize::from(digits))
}

#[inline]
fn places(number: u16, digits: u8) -> impl Iterator<Item = u16> {
    [number % 10, number / 10 % 10, number / 100 % 10, number / 1000].into_iter().take(digits.into())
}

#[inline]
fn digit_set(number: u16, digits: u8) -> u16 {
    places(number, digits).fold(0, |set, digit| set | 1 << digit)
}
