//! Teams, their tokens and how often they have tried to enter.

use anyhow::{Result, bail};
use bout_core::{Digest, text};
use rusqlite::{OptionalExtension, params};
use serde::Serialize;

use crate::{Records, records::random};

/// In characters, for a team and for what it calls its bot.
const LONGEST_NAME: usize = 40;

#[derive(Debug, Serialize)]
pub struct Team {
    pub name: String,
    /// Tokens that work.
    pub tokens: u32,
    pub revoked: u32,
    /// When its latest token was made, in UTC.
    pub added: String,
}

impl Records {
    /// Makes one more token for a team, and gives the team's name as it was first spelt, and the token.
    pub fn add_token(&self, team: &str) -> Result<(String, String)> {
        Team::check_name(team)?;
        let transaction = self.transaction()?;
        let team = self.team_named(team)?.map_or(team.trim().into(), |known| known.name);
        // It is 256 random bits, so a slow hash would add nothing.
        let token = format!("bout_{}", hex::encode(random()?));
        self.db.execute("INSERT INTO tokens (sha256, team) VALUES (?, ?)", params![TokenHash::of(&token).0.0, team])?;
        transaction.commit()?;
        Ok((team, token))
    }

    /// Revokes all of a team's tokens, and says how many those were. Its entries stay.
    pub fn revoke_tokens(&self, team: &str) -> Result<u64> {
        let Some(team) = self.team_named(team)? else {
            match &self.teams()?[..] {
                [] => bail!("there is no team {team:?}, and there are no teams yet; `bout token add` makes one"),
                teams => bail!(text::unknown("team", team, teams.iter().map(|team| &team.name))),
            }
        };
        let update = "UPDATE tokens SET revoked = datetime() WHERE team = ? AND revoked IS NULL";
        Ok(self.db.execute(update, [team.name])? as u64)
    }

    pub fn teams(&self) -> Result<Vec<Team>> {
        let mut select = self.db.prepare(
            "SELECT team, count(*) - count(revoked), count(revoked), max(added) FROM tokens GROUP BY team ORDER BY team",
        )?;
        let teams = select.query_and_then([], |row| {
            Ok(Team { name: row.get(0)?, tokens: row.get(1)?, revoked: row.get(2)?, added: row.get(3)? })
        })?;
        teams.collect()
    }

    fn team_named(&self, typed: &str) -> Result<Option<Team>> {
        Ok(self.teams()?.into_iter().find(|team| team.name.to_lowercase() == typed.trim().to_lowercase()))
    }

    pub(crate) fn team_of(&self, token: TokenHash) -> Result<Option<String>> {
        let select = "SELECT team FROM tokens WHERE sha256 = ? AND revoked IS NULL";
        Ok(self.db.query_row(select, [token.0.0], |row| row.get(0)).optional()?)
    }

    /// If a team has made `most` attempts within the hour, the seconds until it may make another.
    pub(crate) fn wait_for_attempt(&self, team: &str, most: u32) -> Result<Option<u64>> {
        let select = "SELECT time + 3600 - unixepoch() AS wait FROM attempts WHERE team = ? AND wait > 0
                      ORDER BY time DESC LIMIT 1 OFFSET ?";
        Ok(self.db.query_row(select, params![team, most.saturating_sub(1)], |row| row.get(0)).optional()?)
    }

    /// Gives the attempt's id.
    pub(crate) fn count_attempt(&self, team: &str) -> Result<i64> {
        let transaction = self.transaction()?;
        self.db.execute("DELETE FROM attempts WHERE time + 3600 <= unixepoch()", [])?;
        self.db.execute("INSERT INTO attempts (team) VALUES (?)", [team])?;
        transaction.commit()?;
        Ok(self.db.last_insert_rowid())
    }

    pub(crate) fn forget_attempt(&self, team: &str, id: i64) -> Result<()> {
        Ok(self.db.execute("DELETE FROM attempts WHERE rowid = ? AND team = ?", params![id, team]).map(drop)?)
    }
}

impl Team {
    pub fn check_name(name: &str) -> Result<()> {
        check_name("team", name.trim())
    }
}

/// Names are only ever text: none becomes a path or a part of an address.
pub(crate) fn check_name(whose: &str, name: &str) -> Result<()> {
    match name.chars().count() {
        0 => bail!("the {whose}'s name is empty; give it one"),
        length if length > LONGEST_NAME => {
            bail!(
                "the {whose}'s name has {length} characters, but the maximum is {LONGEST_NAME}; give it a shorter one"
            )
        }
        _ if name.chars().any(text::is_control) => {
            bail!("the {whose}'s name {name:?} contains a control character; give it a plain one")
        }
        _ => Ok(()),
    }
}

/// All that the server keeps of a token.
#[derive(Clone, Copy)]
pub(crate) struct TokenHash(pub Digest);

impl TokenHash {
    /// A token may have been pasted with spaces, or read from a file with a byte order mark.
    fn of(token: &str) -> Self {
        Self(Digest::of(token.trim_start_matches('\u{feff}').trim().as_bytes()))
    }

    /// None if nothing was typed.
    pub fn of_typed(token: &str) -> Option<Self> {
        (!token.trim().is_empty()).then(|| Self::of(token))
    }
}
