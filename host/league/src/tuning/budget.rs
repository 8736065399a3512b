//! The budgets that a sweep tries, and the limits that each gives to each bot.

use bout_core::{Fuel, Limit, Limits, MOST_FUEL};
use serde::Serialize;

use crate::League;

/// The limits on fuel, for every bot that has none of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Budget {
    pub fuel: Fuel,
    pub bank: Fuel,
    pub start_fuel: Fuel,
}

impl From<Limits> for Budget {
    fn from(Limits { fuel, bank, start_fuel, .. }: Limits) -> Self {
        Self { fuel, bank, start_fuel }
    }
}

/// The bank that goes with an amount of fuel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BankRule {
    Fixed(Fuel),
    Times(u64),
}

/// One league under any budget.
#[derive(Clone, Debug)]
pub struct Scale {
    pub league: League,
    /// By entry, the limits that a bot keeps under every budget.
    pub own_limits: Vec<Vec<Limit>>,
    pub bank: BankRule,
}

impl Scale {
    pub fn in_force(&self) -> Budget {
        self.league.settings.limits.into()
    }

    /// With the bank that goes with it, and the league's `start_fuel`.
    pub fn budget(&self, fuel: Fuel) -> Budget {
        let bank = match self.bank {
            BankRule::Fixed(bank) => bank,
            BankRule::Times(times) => fuel.saturating_mul(times),
        };
        Budget { fuel: fuel.min(MOST_FUEL), bank: bank.min(MOST_FUEL), ..self.in_force() }
    }

    pub fn limits(&self, entry: usize, Budget { fuel, bank, start_fuel }: Budget) -> Limits {
        let held = self.league.entries()[entry].bot.limits;
        Limits { fuel, bank, start_fuel, ..held }.keeping(held, &self.own_limits[entry])
    }

    /// The league in which each entry has the budget that `of` gives it.
    pub fn league_at(&self, of: impl Fn(usize) -> Budget) -> League {
        self.league.with_limits(|entry, _| self.limits(entry, of(entry)))
    }

    pub fn is_own(&self, entry: usize, limit: Limit) -> bool {
        self.own_limits[entry].contains(&limit)
    }
}

/// Round amounts, each about twice the last: 1, 2, 5, 10, 20 and so on up to the highest limit.
fn rungs() -> impl DoubleEndedIterator<Item = Fuel> {
    (0..=MOST_FUEL.ilog10())
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
        .filter(|&rung| rung <= MOST_FUEL)
}

pub fn rung_at_least(fuel: Fuel) -> Fuel {
    rungs().find(|&rung| rung >= fuel).unwrap_or(MOST_FUEL)
}

pub fn rung_above(fuel: Fuel) -> Fuel {
    rung_at_least(fuel.saturating_add(1))
}

pub fn rung_below(fuel: Fuel) -> Option<Fuel> {
    rungs().rfind(|&rung| rung < fuel)
}
