//! A league to be studied and not stored, which a stored league's folder may stand for.

use anyhow::Result;
use bout_core::{Limit, Limits};
use bout_league::{Entry, League};

use super::{GlobalArgs, LeagueArgs, Plan};
use crate::{field::Field, stored::StoredLeague};

pub struct Rematch {
    pub field: Field,
    pub plan: Plan,
    /// By entry, the limits that a bot has of its own, and keeps whatever the league's are.
    pub own_limits: Vec<Vec<Limit>>,
    /// Whether the league says what its bank is.
    pub states_bank: bool,
}

impl LeagueArgs {
    /// As `league` would play it. A folder in the file's place gives the bots and all that the flags leave unsaid.
    pub fn rematch(&self, global: &GlobalArgs) -> Result<Rematch> {
        let folder = self.file.as_deref().filter(|path| path.is_dir());
        let plan = Self { file: self.file.clone().filter(|_| folder.is_none()), ..self.clone() }.plan(global)?;
        let stored = folder.map(|folder| StoredLeague::open(folder)?.field(plan.global.sandbox()?)).transpose()?;
        let mut field = stored.as_ref().map_or_else(|| plan.field(), |stored| plan.field_on_top_of(stored))?;

        let (league, stored) = (&field.league, stored.as_ref().map(|stored| &stored.league));
        let is_own = |entry: &Entry, limit: Limit| {
            let name = &entry.bot.name;
            let means_it = |typed: &str| {
                typed == name || (league.position(typed).is_none() && typed.to_lowercase() == name.to_lowercase())
            };
            let stored_apart = |stored: &League| {
                let entry = stored.position(name).map(|entry| &stored.entries()[entry]);
                entry.is_some_and(|entry| entry.bot.limits.get(limit) != stored.settings.limits.get(limit))
            };
            plan.own_limits.iter().any(|typed| typed.value.1 == limit && means_it(&typed.value.0))
                || stored.is_some_and(stored_apart)
        };
        let own = |entry| Limit::ALL.into_iter().filter(|&limit| is_own(entry, limit)).collect();
        let own_limits: Vec<Vec<Limit>> = league.entries().iter().map(own).collect();
        let states_bank = league.settings.limits.bank != Limits::default().bank
            || plan.limits.iter().any(|typed| typed.value.0 == Limit::Bank);

        // A stored bot still has the stored league's limits, which the flags may have changed.
        let limits = league.settings.limits;
        field.league = league.with_limits(|entry, held| limits.keeping(held, &own_limits[entry]));
        Ok(Rematch { field, plan, own_limits, states_bank })
    }
}
