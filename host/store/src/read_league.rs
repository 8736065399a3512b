//! Reading a league's settings and bots from its tables, which anybody may have written.

use std::collections::BTreeMap;

use bout_core::{Contestant, Digest, Limits, Params, ProgramKind, Runtime};
use bout_league::{Arrival, Entry, Layout, League, Removed, Settings, check_name};
use rusqlite::Connection;

use crate::{Schema, StoreError};

/// The league, and for each entry its row's id and its kind.
pub(crate) fn read_league(db: &Connection) -> Result<(League, Vec<(i64, ProgramKind)>), StoreError> {
    let select = "SELECT game, rules, seed, per_pair, limits, meter FROM league";
    let settings = db.query_row_and_then(select, [], |row| {
        Ok::<_, StoreError>(Settings {
            game: row.get(0)?,
            rules: serde_json::from_str(&row.get::<_, String>(1)?)?,
            seed: row.get(2)?,
            per_pair: row.get(3)?,
            limits: parse_limits(&row.get::<_, String>(4)?)?,
            meter: row.get(5)?,
        })
    })?;

    let mut bots = BTreeMap::new();
    let mut select = db.prepare("SELECT id, name, sha256, kind, salt, limits, arrival, replaces FROM bots")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let text = |column| row.get::<_, String>(column);
        let bot = Contestant { name: text(1)?, sha256: parse_digest(&text(2)?)?, limits: parse_limits(&text(5)?)? };
        check_name(&bot.name).map_err(StoreError::Damaged)?;
        let kind = serde_json::from_value(text(3)?.into())?;
        let arrival = match (row.get(6)?, row.get(7)?) {
            (Some(number), replaces) => Some(Arrival { number, replaces }),
            (None, None) => None,
            (None, Some(_)) => {
                return Err(StoreError::Damaged(format!("{:?} replaces a bot, but has no entry number", bot.name)));
            }
        };
        if let Some((twin, _)) = bots.insert(text(1)?, (Entry { bot, salt: text(4)?, arrival }, (row.get(0)?, kind))) {
            return Err(StoreError::Damaged(format!("two bots are named {:?}", twin.bot.name)));
        }
    }
    let removed = read_removed(db)?;
    if let Some(twin) = removed.iter().find(|removed| bots.contains_key(&removed.name)) {
        return Err(StoreError::Damaged(format!("{:?} is removed, but still plays", twin.name)));
    }
    let runtimes = read_runtimes(db)?;
    if let Some(name) = runtimes.keys().find(|name| !matches!(bots.get(*name), Some((_, (_, ProgramKind::Script))))) {
        return Err(StoreError::Damaged(format!("{name:?} has a runtime, but is not one of its scripts")));
    }
    let params = read_params(db)?;
    if let Some((name, _)) = params.iter().find(|(name, params)| params.is_empty() || !bots.contains_key(*name)) {
        return Err(StoreError::Damaged(format!("the parameters of {name:?} are empty, or it is not one of its bots")));
    }
    let (entries, rows) = bots.into_values().unzip();
    let shard: Option<String> = db.query_row("SELECT shard FROM league", [], |row| row.get(0))?;
    let shard = shard.map(|shard| shard.parse().map_err(StoreError::Damaged)).transpose()?;
    let league = League::new(settings, entries).with_removed(removed).with_shard(shard);
    let league = league.with_params(|_, name| params.get(name).cloned());
    Ok((with_stored_layout(db, league.with_runtimes(|_, name| runtimes.get(name).copied()))?, rows))
}

fn with_stored_layout(db: &Connection, league: League) -> Result<League, StoreError> {
    if Schema::format(db)? < 2 {
        return Ok(league);
    }
    let mut select =
        db.prepare("SELECT game_sha256, referee_runtime, seats, rank_by, pairings, finals, finalists FROM layout")?;
    let mut rows = select.query([])?;
    let Some(row) = rows.next()? else { return Ok(league) };
    let digest = |column| row.get::<_, Option<String>>(column)?.as_deref().map(parse_digest).transpose();
    let layout = Layout {
        game_sha256: digest(0)?,
        referee_runtime: digest(1)?,
        seats: row.get(2)?,
        rank_by: serde_json::from_value(row.get::<_, String>(3)?.into())?,
        pairings: row.get(4)?,
        finals: row.get(5)?,
    };
    layout.check().map_err(StoreError::Damaged)?;
    layout.referee_runtime.map(Runtime::find).transpose().map_err(StoreError::Refused)?;
    let league = league.with_layout(layout);
    league.check().map_err(StoreError::Damaged)?;

    let Some(names) = row.get::<_, Option<String>>(6)? else { return Ok(league) };
    let position = |name: &String| {
        league
            .position(name)
            .ok_or_else(|| StoreError::Damaged(format!("the finalist {name:?} is not one of its bots")))
    };
    let finalists = serde_json::from_str::<Vec<String>>(&names)?.iter().map(position).collect::<Result<_, _>>()?;
    with_checked_finalists(league, finalists).map_err(StoreError::Damaged)
}

/// Refuses finalists that no first stage of this league could give. `verify` says whether its own does.
pub(crate) fn with_checked_finalists(league: League, mut finalists: Vec<usize>) -> Result<League, String> {
    let Some(places) = league.layout().finals.filter(|_| league.shard().is_none()) else {
        return Err("it has finalists, but no finals".into());
    };
    finalists.sort_unstable();
    let are_distinct_bots = finalists.is_sorted_by(|a, b| a < b) && finalists.last() < Some(&league.entries().len());
    if !are_distinct_bots || finalists.len() > places as usize {
        return Err(format!("its finalists must be up to {places} of its bots, each named once"));
    }
    Ok(league.with_finalists(finalists))
}

fn read_runtimes(db: &Connection) -> Result<BTreeMap<String, &'static Runtime>, StoreError> {
    if Schema::format(db)? < 2 {
        return Ok(BTreeMap::new());
    }
    let mut select = db.prepare("SELECT bot, sha256 FROM runtimes")?;
    let runtimes = select.query_and_then([], |row| {
        let runtime = Runtime::find(parse_digest(&row.get::<_, String>(1)?)?).map_err(StoreError::Refused)?;
        Ok((row.get(0)?, runtime))
    })?;
    runtimes.collect()
}

fn read_params(db: &Connection) -> Result<BTreeMap<String, Params>, StoreError> {
    if Schema::format(db)? < 2 {
        return Ok(BTreeMap::new());
    }
    let mut select = db.prepare("SELECT bot, params FROM params")?;
    select.query_and_then([], |row| Ok((row.get(0)?, serde_json::from_str(&row.get::<_, String>(1)?)?)))?.collect()
}

fn read_removed(db: &Connection) -> Result<Vec<Removed>, StoreError> {
    if Schema::format(db)? < 2 {
        return Ok(Vec::new());
    }
    let mut select = db.prepare("SELECT entry, name, sha256, reason FROM removals")?;
    let mut rows = select.query([])?;
    let mut removed: Vec<Removed> = Vec::new();
    while let Some(row) = rows.next()? {
        let sha256 = parse_digest(&row.get::<_, String>(2)?)?;
        let next = Removed { entry: row.get(0)?, name: row.get(1)?, sha256, reason: row.get(3)? };
        if removed.last().is_some_and(|last| last.entry >= next.entry) {
            return Err(StoreError::Damaged("its removals are out of order".into()));
        }
        removed.push(next);
    }
    Ok(removed)
}

pub(crate) fn parse_digest(text: &str) -> Result<Digest, StoreError> {
    text.parse().map_err(StoreError::Damaged)
}

fn parse_limits(json: &str) -> Result<Limits, StoreError> {
    let limits: Limits = serde_json::from_str(json)?;
    limits.check().map(|()| limits).map_err(StoreError::Damaged)
}
