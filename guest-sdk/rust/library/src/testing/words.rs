//! Reads the values in a file of calls.

use std::str::{FromStr, SplitAsciiWhitespace};

/// The rest of a line.
pub(super) struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Self {
        Self(line.split_ascii_whitespace())
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    pub fn read<T: FromWords>(&mut self) -> Option<T> {
        T::from_words(self)
    }

    fn parse<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }
}

pub(super) trait FromWords: Sized {
    /// `None` if the words end early, or are not a value of this type.
    fn from_words(words: &mut Words<'_>) -> Option<Self>;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl FromWords for $number {
            fn from_words(words: &mut Words<'_>) -> Option<Self> {
                words.parse()
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 f32 f64);

impl FromWords for bool {
    fn from_words(words: &mut Words<'_>) -> Option<Self> {
        [false, true].get(words.read::<usize>()?).copied()
    }
}

impl FromWords for char {
    fn from_words(words: &mut Words<'_>) -> Option<Self> {
        Self::from_u32(words.read()?)
    }
}

impl FromWords for String {
    fn from_words(words: &mut Words<'_>) -> Option<Self> {
        let digits = words.word()?.strip_prefix('x')?;
        let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        Self::from_utf8((0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?).ok()
    }
}

impl<T: FromWords> FromWords for Option<T> {
    fn from_words(words: &mut Words<'_>) -> Option<Self> {
        if words.read()? { words.read().map(Some) } else { Some(None) }
    }
}

impl<T: FromWords> FromWords for Vec<T> {
    fn from_words(words: &mut Words<'_>) -> Option<Self> {
        (0..words.read::<usize>()?).map(|_| words.read()).collect()
    }
}

/// The tuple of these items, and each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: FromWords, $($rest: FromWords),*> FromWords for ($first, $($rest),*) {
            fn from_words(words: &mut Words<'_>) -> Option<Self> {
                Some((words.read::<$first>()?, $(words.read::<$rest>()?),*))
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
