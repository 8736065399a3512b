//! A set of directions in one byte.

use bout_sdk::arena::Direction;

/// Some of the four directions, kept in the order north, south, east, west.
#[derive(Clone, Copy, Debug)]
pub struct Directions(u8);

impl Directions {
    /// The directions that pass `test`.
    #[inline]
    pub fn such_that(test: impl Fn(Direction) -> bool) -> Self {
        Self(Direction::ALL.into_iter().fold(0, |bits, direction| bits | u8::from(test(direction)) << direction as u8))
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn first(self) -> Option<Direction> {
        Direction::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    /// The one whose place `below(count)` names. An empty set makes no draw.
    #[inline]
    pub fn pick(self, below: impl FnOnce(u32) -> u32) -> Option<Direction> {
        self.first()?;
        (0..below(self.count())).fold(self, |rest, _| Self(rest.0 & (rest.0 - 1))).first()
    }
}
