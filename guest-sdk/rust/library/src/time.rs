//! A replacement for `std::time`, whose `now` functions panic in a bot.
//!
//! Time is virtual: 4 fuel take a nanosecond, so the default 20M fuel last 5 ms. The clock starts at a moment that
//! depends on the bot's seed. To decide when to stop a search, [`fuel_left`](crate::host::fuel_left) is more direct.

use std::ops::{Add, AddAssign, Sub, SubAssign};
pub use std::time::{Duration, SystemTimeError};

#[cfg(target_arch = "wasm32")]
use crate::abi::imports as provider;
#[cfg(not(target_arch = "wasm32"))]
use crate::testing as provider;

/// A moment on the virtual clock, as `std::time::Instant`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(Duration);

/// A date on the virtual clock, as `std::time::SystemTime`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SystemTime(std::time::SystemTime);

/// The start of 1970.
pub const UNIX_EPOCH: SystemTime = SystemTime(std::time::UNIX_EPOCH);

impl Instant {
    /// The present moment.
    pub fn now() -> Self {
        Self(Duration::from_nanos(provider::nanoseconds_since_1970()))
    }

    /// The time since this moment.
    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }

    /// The time from `earlier` to this moment, or zero if `earlier` is later.
    pub fn duration_since(&self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    /// The same as [`duration_since`](Self::duration_since).
    pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
        self.duration_since(earlier)
    }

    /// The time from `earlier` to this moment, or `None` if `earlier` is later.
    pub fn checked_duration_since(&self, earlier: Self) -> Option<Duration> {
        self.0.checked_sub(earlier.0)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.duration_since(earlier)
    }
}

impl SystemTime {
    /// The start of 1970.
    pub const UNIX_EPOCH: Self = UNIX_EPOCH;

    /// The present date, which is in the year 2000.
    pub fn now() -> Self {
        UNIX_EPOCH + Instant::now().0
    }

    /// The time since this date. An error if it is in the future.
    pub fn elapsed(&self) -> Result<Duration, SystemTimeError> {
        Self::now().duration_since(*self)
    }

    /// The time from `earlier` to this date. An error if `earlier` is later.
    pub fn duration_since(&self, earlier: Self) -> Result<Duration, SystemTimeError> {
        self.0.duration_since(earlier.0)
    }
}

macro_rules! shift_by_duration {
    ($($time:ty),*) => {$(
        impl Add<Duration> for $time {
            type Output = Self;

            fn add(self, duration: Duration) -> Self {
                Self(self.0 + duration)
            }
        }

        impl Sub<Duration> for $time {
            type Output = Self;

            fn sub(self, duration: Duration) -> Self {
                Self(self.0 - duration)
            }
        }

        impl AddAssign<Duration> for $time {
            fn add_assign(&mut self, duration: Duration) {
                self.0 += duration;
            }
        }

        impl SubAssign<Duration> for $time {
            fn sub_assign(&mut self, duration: Duration) {
                self.0 -= duration;
            }
        }
    )*};
}

shift_by_duration!(Instant, SystemTime);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_polls_the_clock_ends_in_a_unit_test() {
        let start = Instant::now();
        let deadline = start + Duration::from_millis(1);
        let readings = std::iter::repeat_with(Instant::now).take_while(|&now| now < deadline).count();
        assert_eq!(readings, 399);
        assert_eq!(start - deadline, Duration::ZERO);
        assert_eq!(UNIX_EPOCH.elapsed().unwrap().as_secs(), 946_684_800);
        assert!(UNIX_EPOCH.duration_since(SystemTime::now()).is_err());
    }
}
