//! Writing a league's settings and bots into its tables. Each function runs within its caller's transaction.

use std::{collections::BTreeMap, path::Path};

use bout_core::{Digest, Program, ProgramKind, Runtime};
use bout_league::{Layout, League};
use rusqlite::{Connection, params};
use serde_json::json;

use crate::{StoreError, matches::Table, programs::Shelf, schema};

/// The programs that were just put into a league's folder. Files come before rows, so that no row ever names one that
/// is not there.
#[derive(Default)]
pub(crate) struct Written {
    bots: BTreeMap<(Digest, Option<&'static Runtime>), ProgramKind>,
    game: Option<Digest>,
    /// Only if one of the bots is a classic script.
    script_runtime: Option<Digest>,
}

impl Written {
    pub fn new<E: From<StoreError>>(
        folder: &Path,
        programs: impl IntoIterator<Item = Result<Program, E>>,
        script_runtime: &[u8],
        shelf: &mut Shelf,
    ) -> Result<Self, E> {
        let mut written = Self::default();
        for program in programs {
            let program = program?;
            let key = (program.digest(), program.runtime());
            if program.is_game() {
                written.game = Some(program.digest());
            } else if written.bots.insert(key, program.kind) == Some(program.kind) {
                continue;
            }
            shelf.put(folder, &program)?;
        }
        if written.bots.iter().any(|((_, runtime), &kind)| kind == ProgramKind::Script && runtime.is_none()) {
            let runtime = Program::new(ProgramKind::Component, script_runtime);
            shelf.put(folder, &runtime)?;
            written.script_runtime = Some(runtime.digest());
        }
        Ok(written)
    }
}

pub(crate) fn begin(db: &Connection, league: &League, written: &Written) -> Result<(), StoreError> {
    let settings = &league.settings;
    let (rules, limits) = (settings.rules.to_string(), json!(settings.limits).to_string());
    let shard = league.shard().map(String::from);
    schema::create(db)?;
    db.execute(
        "INSERT INTO league (id, game, rules, seed, per_pair, limits, meter, shard) VALUES (1, ?, ?, ?, ?, ?, ?, ?)",
        params![settings.game, rules, settings.seed, settings.per_pair, limits, settings.meter, shard],
    )?;
    if !league.layout().is_default() {
        league.check().map_err(StoreError::Refused)?;
        let Layout { game_sha256, referee_runtime, seats, rank_by, pairings, finals } = *league.layout();
        if game_sha256.is_some_and(|game| written.game != Some(game)) {
            return Err(missing_bytes(&settings.game));
        }
        let [game, runtime] = [game_sha256, referee_runtime].map(|digest| digest.map(|digest| digest.to_string()));
        schema::LEAGUE.upgrade(db, 2)?;
        db.execute(
            "INSERT INTO layout VALUES (1, ?, ?, ?, ?, ?, ?, NULL)",
            params![game, runtime, seats, json!(rank_by).as_str(), pairings, finals],
        )?;
    }
    update(db, &League::new(settings.clone(), Vec::new()), league, written)
}

/// Turns the rows of `stored` into those of `league`, which continues it.
pub(crate) fn update(db: &Connection, stored: &League, league: &League, written: &Written) -> Result<(), StoreError> {
    let matches = Table::of(league).sql();
    let modules = (0..league.entries().len()).filter(|&entry| league.runtime(entry).is_some()).count();
    let has_params = (0..league.entries().len()).any(|entry| league.params(entry).is_some());
    if modules > 0 || has_params || !league.removed().is_empty() {
        schema::LEAGUE.upgrade(db, 2)?;
    }
    if stored.finalists().is_some() {
        db.execute(matches.delete_from_number, [stored.settings.per_pair])?;
        db.execute("UPDATE layout SET finalists = NULL", [])?;
    }
    for removed in league.removed().iter().filter(|removed| !stored.removed().contains(removed)) {
        db.execute(matches.delete_of_bot, [&removed.name])?;
        db.execute("DELETE FROM bots WHERE name = ?", [&removed.name])?;
        db.execute("DELETE FROM runtimes WHERE bot = ?", [&removed.name])?;
        db.execute("DELETE FROM params WHERE bot = ?", [&removed.name])?;
        db.execute(
            "INSERT INTO removals VALUES (?, ?, ?, ?)",
            params![removed.entry, removed.name, removed.sha256.to_string(), removed.reason],
        )?;
    }
    let mut insert_bot = db.prepare(
        "INSERT INTO bots (name, sha256, kind, salt, limits, arrival, replaces) VALUES (?, ?, ?, ?, ?, ?, ?)",
    )?;
    let entries = league.entries().iter().enumerate();
    for (position, entry) in entries.filter(|(_, entry)| stored.position(&entry.bot.name).is_none()) {
        let (bot, runtime) = (&entry.bot, league.runtime(position));
        if let Some(runtime) = runtime {
            db.prepare_cached("INSERT INTO runtimes VALUES (?, ?)")?
                .execute([&bot.name, &runtime.digest.to_string()])?;
        }
        if let Some(params) = league.params(position) {
            db.prepare_cached("INSERT INTO params VALUES (?, ?)")?.execute([&bot.name, &json!(params).to_string()])?;
        }
        let kind = written.bots.get(&(bot.sha256, runtime)).ok_or_else(|| missing_bytes(&bot.name))?;
        insert_bot.execute(params![
            bot.name,
            bot.sha256.to_string(),
            json!(kind).as_str(),
            entry.salt,
            json!(bot.limits).to_string(),
            entry.arrival.as_ref().map(|arrival| arrival.number),
            entry.arrival.as_ref().and_then(|arrival| arrival.replaces.as_ref()),
        ])?;
    }
    db.execute(
        "UPDATE league SET seal = NULL, script_runtime =
             CASE WHEN (SELECT count(*) FROM bots WHERE kind = 'script') > ? THEN coalesce(script_runtime, ?) END",
        params![modules, written.script_runtime.map(|digest| digest.to_string())],
    )?;
    Ok(())
}

pub(crate) fn write_finalists(db: &Connection, league: &League) -> Result<(), StoreError> {
    let names: Vec<_> =
        league.finalists().into_iter().flatten().map(|&entry| &league.entries()[entry].bot.name).collect();
    Ok(db.execute("UPDATE layout SET finalists = ?", [json!(names).to_string()]).map(drop)?)
}

fn missing_bytes(name: &str) -> StoreError {
    StoreError::Refused(format!("the bytes of {name:?} are missing"))
}
