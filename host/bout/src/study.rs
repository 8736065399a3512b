//! A league that is played to be studied, and not stored: for tuning and profiling.

use bout_core::Limit;
use bout_league::{Entry, League};

use crate::{error::Result, field::Field, host::Host, plan::Plan};

pub(crate) struct Study {
    pub field: Field,
    /// By entry, the limits that a bot has of its own, and keeps whatever the league's limits are.
    pub own_limits: Vec<Vec<Limit>>,
    /// Whether the league sets its bank.
    pub sets_bank: bool,
}

impl Study {
    /// As [`Host::load`], but the plan's limits also apply to the bots of a stored league that it is based on.
    pub fn load(host: &Host, plan: &Plan) -> Result<Self> {
        let base = host.load_base(plan)?;
        let mut field = host.load_on_top_of(plan, base.as_ref())?;

        field.check_schedule()?;
        // Without its finalists, a stored league would lack the matches of its finals.
        let is_same =
            |base: &&Field| base.league.entries().len() == field.bots.len() && base.layout() == field.layout();
        if let Some(finalists) = base.as_ref().filter(is_same).and_then(|base| base.league.finalists()) {
            field.league = field.league.with_finalists(finalists.into());
        }

        let league = &field.league;
        let stored = base.as_ref().map(|base| &base.league);
        let is_own = |entry: &Entry, limit: Limit| {
            let name = &entry.bot.name;
            let means_it = |written: &str| {
                written == name || (league.position(written).is_none() && written.to_lowercase() == name.to_lowercase())
            };
            let stored_apart = |stored: &League| {
                let entry = stored.position(name).map(|entry| &stored.entries()[entry]);
                entry.is_some_and(|entry| entry.bot.limits.get(limit) != stored.settings.limits.get(limit))
            };
            plan.own_limits.iter().any(|setting| setting.value.1 == limit && means_it(&setting.value.0))
                || stored.is_some_and(stored_apart)
        };
        let own = |entry| Limit::ALL.into_iter().filter(|&limit| is_own(entry, limit)).collect();
        let own_limits: Vec<Vec<Limit>> = league.entries().iter().map(own).collect();
        let sets_bank = league.settings.limits.bank != field.game.limits().bank
            || plan.limits.iter().any(|setting| setting.value.0 == Limit::Bank);

        // A stored bot still has the stored league's limits, which the plan may have changed.
        let limits = league.settings.limits;
        field.league = league.with_limits(|entry, held| limits.keeping(held, &own_limits[entry]));
        Ok(Self { field, own_limits, sets_bank })
    }
}
