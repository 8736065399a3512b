//! The arena's figures and presets.

use bout_core::Figure;
use serde::{Deserialize, Serialize};

use super::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub size: u8,
    pub tick_limit: u16,
    pub hp: u8,
    pub damage: u8,
    pub energy_max: u8,
    pub energy_regen: u8,
    pub dash_distance: u8,
    pub cost: Costs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costs {
    pub r#move: u8,
    pub dash: u8,
    pub strike: u8,
    pub guard: u8,
}

pub(super) const FIGURES: &[Figure] = &[
    // A row of the board is one 64-bit word, here and in the SDKs.
    Figure { key: "size", range: 3..=64 },
    Figure { key: "tick_limit", range: 1..=65_535 },
    Figure { key: "hp", range: 1..=255 },
    Figure { key: "damage", range: 1..=255 },
    Figure { key: "energy_max", range: 0..=255 },
    Figure { key: "energy_regen", range: 0..=255 },
    Figure { key: "dash_distance", range: 1..=255 },
    Figure { key: "cost.move", range: 0..=255 },
    Figure { key: "cost.dash", range: 0..=255 },
    Figure { key: "cost.strike", range: 0..=255 },
    Figure { key: "cost.guard", range: 0..=255 },
];

impl Rules {
    pub const STANDARD: Self = Self {
        size: 15,
        tick_limit: 200,
        hp: 3,
        damage: 1,
        energy_max: 5,
        energy_regen: 1,
        dash_distance: 2,
        cost: Costs { r#move: 0, dash: 1, strike: 2, guard: 2 },
    };
    pub const V2: Self = Self { energy_max: 3, ..Self::STANDARD };
    pub const V1: Self = Self { cost: Costs { strike: 1, guard: 1, ..Self::V2.cost }, ..Self::V2 };

    pub(super) fn check(&self) -> Result<(), String> {
        let Costs { r#move, dash, strike, guard } = self.cost;
        let costs = [("move", r#move), ("dash", dash), ("strike", strike), ("guard", guard)];
        match costs.into_iter().find(|&(_, cost)| cost > self.energy_max) {
            Some((command, cost)) => Err(format!(
                "the rule cost.{command} is {cost}, above energy_max ({}), so no bot could ever {command}; \
                 lower the cost or raise energy_max",
                self.energy_max
            )),
            None => Ok(()),
        }
    }
}

impl Costs {
    #[inline]
    pub fn of(&self, command: Command) -> u8 {
        match command {
            Command::Wait => 0,
            Command::Guard => self.guard,
            Command::Move(_) => self.r#move,
            Command::Dash(_) => self.dash,
            Command::Strike(_) => self.strike,
        }
    }
}
