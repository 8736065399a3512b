//! Taking entries out of the open season. A removal is kept in the records, signed, and can't be undone.

use anyhow::{Context, Result, bail, ensure};
use bout_core::{Digest, text};
use bout_league::Removed;
use bout_store::Schema;
use rusqlite::params;

use crate::{
    Records, Removal,
    records::{SCHEMA, SeasonRow},
    roster::Entrant,
};

/// In characters.
const MAX_REASON: usize = 500;

impl Records {
    /// Removes the entry of that name, or all of that team's. Gives each removal, and whether it was made just now.
    ///
    /// With `season`, a command that is repeated after that season has closed can't touch the next one.
    pub fn remove_entries(&self, name: &str, reason: &str, season: Option<u32>) -> Result<Vec<(Removal, bool)>> {
        let reason = checked_reason(reason)?;
        let transaction = self.transaction()?;
        let open = self.last_season()?.context("the ladder has no season yet; `bout serve` opens the first")?;
        if let Some(season) = season.filter(|&season| season != open.number) {
            bail!("season {season} is not the open one, which is {}. Nothing was changed", open.number);
        }
        let entrants = self.entrants(open.number, 0)?;
        let named = named(&entrants, name.trim(), open.number)?;
        SCHEMA.upgrade(&self.db, 2)?;
        let insert = "INSERT OR IGNORE INTO removals (season, entry, reason) VALUES (?, ?, ?)";
        let mut are_new = Vec::new();
        for entrant in &named {
            are_new.push(self.db.execute(insert, params![open.number, entrant.number, reason])? > 0);
        }
        let mut removals = self.removals(&open)?;
        removals.retain(|removal| named.iter().any(|entrant| entrant.number == removal.entry));
        transaction.commit()?;
        Ok(removals.into_iter().zip(are_new).collect())
    }

    /// In the order of their entries.
    pub(crate) fn removals(&self, season: &SeasonRow) -> Result<Vec<Removal>> {
        if self.removal_count(season.number)? == 0 {
            return Ok(Vec::new());
        }
        let terms = self.terms(season);
        let mut select = self.db.prepare_cached(
            "SELECT entry, name, sha256, reason FROM removals JOIN entries USING (season)
             WHERE season = ? AND number = entry ORDER BY entry",
        )?;
        let removals = select.query_and_then([season.number], |row| {
            let sha256 = Digest(row.get(2)?);
            let removed = Removed { entry: row.get(0)?, name: row.get(1)?, sha256, reason: row.get(3)? };
            Ok(Removal::new(&terms, removed, &self.key))
        })?;
        removals.collect()
    }

    pub(crate) fn removal_count(&self, season: u32) -> Result<usize> {
        if Schema::format(&self.db)? < 2 {
            return Ok(0);
        }
        Ok(self.db.query_row("SELECT count(*) FROM removals WHERE season = ?", [season], |row| row.get(0))?)
    }
}

fn checked_reason(reason: &str) -> Result<&str> {
    let reason = reason.trim();
    let length = reason.chars().count();
    ensure!(length > 0, "the reason is empty; everybody will read it, so say why with --why");
    ensure!(length <= MAX_REASON, "the reason has {length} characters, but the maximum is {MAX_REASON}; shorten it");
    ensure!(
        !reason.chars().any(text::is_control),
        "the reason contains a control character; write it as one plain line"
    );
    Ok(reason)
}

/// One version comes before a team of the same name, and a team before a house bot.
fn named<'a>(entrants: &'a [Entrant], typed: &str, season: u32) -> Result<Vec<&'a Entrant>> {
    let readings: [fn(&Entrant) -> Option<&str>; 3] =
        [|it| it.team().and(Some(&it.name)), Entrant::team, |it| Some(&it.name)];
    let lower = typed.to_lowercase();
    for reading in readings {
        let is_meant = |entrant: &&Entrant| reading(entrant).is_some_and(|name| name.to_lowercase() == lower);
        let found: Vec<_> = entrants.iter().filter(is_meant).collect();
        if !found.is_empty() {
            return Ok(found);
        }
    }
    ensure!(!entrants.is_empty(), "season {season} has no entries");
    let names: std::collections::BTreeSet<_> = entrants.iter().map(|it| it.team().unwrap_or(&it.name)).collect();
    let team = bout_league::team_and_version(typed).map_or(typed, |(team, _)| team);
    let versions = entrants.iter().filter(|it| it.team() == Some(team)).map(|it| it.name.as_str());
    bail!("in season {season}, {}", text::unknown("entry or team", typed, versions.chain(names)))
}
