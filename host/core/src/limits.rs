//! What a bot may spend, and the bank that saves what it did not.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{short_amount, short_bytes};

/// An amount of computation, as the meter counts it.
pub type Fuel = u64;

/// The highest limit: days of computing, and `fuel` plus `bank` stays exact as a JavaScript number.
pub const MOST_FUEL: Fuel = 1_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Granted for each `observe`.
    pub fuel: Fuel,
    /// The most unspent fuel that is saved.
    pub bank: Fuel,
    /// For all that a bot runs while it is instantiated and started.
    pub start_fuel: Fuel,
    /// Bytes, over all its memories.
    pub memory: u64,
    /// The fault that forfeits the match.
    pub faults: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { fuel: 20_000_000, bank: 100_000_000, start_fuel: 200_000_000, memory: 64 << 20, faults: 3 }
    }
}

impl Limits {
    pub fn get(mut self, limit: Limit) -> u64 {
        *self.field(limit)
    }

    pub fn set(&mut self, limit: Limit, amount: u64) -> Result<(), String> {
        let (least, most) = limit.range();
        if !(least..=most).contains(&amount) {
            return Err(format!("{limit} is {amount}, but must be from {least} to {}", limit.show(most)));
        }
        *self.field(limit) = amount;
        Ok(())
    }

    /// For limits that were read from a file instead of being set one by one.
    pub fn check(mut self) -> Result<(), String> {
        Limit::ALL.into_iter().try_for_each(|limit| self.set(limit, self.get(limit)))
    }

    /// These limits, but with some taken from `other`.
    pub fn keeping(mut self, other: Self, limits: &[Limit]) -> Self {
        for &limit in limits {
            *self.field(limit) = other.get(limit);
        }
        self
    }

    fn field(&mut self, limit: Limit) -> &mut u64 {
        match limit {
            Limit::Fuel => &mut self.fuel,
            Limit::Bank => &mut self.bank,
            Limit::StartFuel => &mut self.start_fuel,
            Limit::Memory => &mut self.memory,
            Limit::Faults => &mut self.faults,
        }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Limit::ALL.map(|limit| format!("{limit} {}", limit.show(self.get(limit)))).join(", "))
    }
}

/// One of the [`Limits`], by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Fuel,
    Bank,
    StartFuel,
    Memory,
    Faults,
}

impl Limit {
    pub const ALL: [Self; 5] = [Self::Fuel, Self::Bank, Self::StartFuel, Self::Memory, Self::Faults];

    pub fn name(self) -> &'static str {
        ["fuel", "bank", "start_fuel", "memory", "faults"][self as usize]
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let key = crate::text::key(name);
        let known = Self::ALL.into_iter().find(|limit| limit.name() == key);
        known.ok_or_else(|| crate::text::unknown("limit", name, Self::ALL.map(Self::name)))
    }

    pub fn show(self, amount: u64) -> String {
        if self == Self::Memory { short_bytes(amount) } else { short_amount(amount) }
    }

    fn range(self) -> (u64, u64) {
        match self {
            Self::Fuel | Self::Bank | Self::StartFuel => (0, MOST_FUEL),
            Self::Memory => (0, 4 << 30),
            Self::Faults => (1, 1_000_000),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One bot's savings over one match. It starts full.
#[derive(Clone, Copy, Debug)]
pub struct Bank {
    grant: Fuel,
    capacity: Fuel,
    saved: Fuel,
}

impl Bank {
    pub fn new(limits: &Limits) -> Self {
        Self { grant: limits.fuel, capacity: limits.bank, saved: limits.bank }
    }

    /// What the next call may burn.
    #[inline]
    pub fn allowance(&self) -> Fuel {
        self.grant.saturating_add(self.saved)
    }

    /// Settles one call. Spending the whole allowance empties the bank.
    #[inline]
    pub fn spend(&mut self, fuel: Fuel) {
        self.saved = self.allowance().saturating_sub(fuel).min(self.capacity);
    }
}
