//! Stops a search before the fuel does.

use bout_sdk::host;

/// More than the dearest step: setting up a position and trying one command against every reply.
const DEAREST_STEP: u64 = 5_000;
/// For leaving the search and answering.
const RESERVE: u64 = 2_000;
/// Enough to look one tick ahead, so worth taking from the bank however small the grant is.
const LEAST_SHARE: u64 = 20_000;
/// Reading the gauge costs about as much as a step.
const MOST_STEPS_UNREAD: u64 = 16;

pub struct Pace {
    /// The search ends when `fuel-left` comes down to this.
    floor: u64,
    /// Steps that are safe without another reading.
    credit: u64,
}

impl Pace {
    /// Allows `share` fuel, or all that is left. The bank beyond that stays untouched: a match has too many close ticks
    /// to spread it over, and this way the grant alone sets how strong and how slow the bot is.
    pub fn new(share: u64) -> Self {
        let left = host::fuel_left();
        let floor = left.saturating_sub(share.max(LEAST_SHARE)) + RESERVE;
        Self { floor, credit: Self::credit(left, floor) }
    }

    /// Takes one step's fuel; `None` once there is too little.
    #[inline]
    pub fn step(&mut self) -> Option<()> {
        if self.credit == 0 {
            self.credit = Self::credit(host::fuel_left(), self.floor);
        }
        self.credit = self.credit.checked_sub(1)?;
        Some(())
    }

    fn credit(left: u64, floor: u64) -> u64 {
        (left.saturating_sub(floor) / DEAREST_STEP).min(MOST_STEPS_UNREAD)
    }
}
