//! Closing a season from another process, in a way that is safe to repeat after a kill at any moment.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail};
use bout_core::{HostFailure, text::counted};
use bout_files::{unless_absent, write_atomically};
use bout_season::download;
use bout_store::StoreError;

use crate::{
    Closing, Engine, Ladder, Records, Removal,
    ladder::{POLL, try_lock},
    season::State,
};

/// Holds a season's number, from when its closing is asked for until its download has been handed over.
const HANDOVER_FILE: &str = "closing.txt";
/// Tells a waiting command that only matches that are set aside are left, and why.
const STALL_FILE: &str = "set-aside.txt";
/// How that file begins if the game has failed, and not just the host.
const GAME_FAILED: &str = "the game fails in these matches, which nobody has lost, and all others are played:";
const MAX_LISTED_PAIRINGS: usize = 10;

/// A season that is closed. Until [`Self::handed_over`] is called, closing again gives this one, and not the next.
pub struct ClosedSeason {
    pub closing: Closing,
    pub removals: Vec<Removal>,
    pub download: PathBuf,
    /// It was closed before this call.
    pub was_closed: bool,
    pub open_season: u32,
    folder: PathBuf,
}

impl ClosedSeason {
    /// Closes season `number`, or finds it closed. None means the one that was not handed over, or else the open one.
    ///
    /// A server on the folder does the playing. If there is none, or it stops meanwhile, that is done here on `engine`.
    pub fn close(folder: &Path, number: Option<u32>, engine: impl Fn() -> Result<Arc<dyn Engine>>) -> Result<Self> {
        let records = Records::open(folder)?;
        let open = open_number(&records)?;
        let number = number.or(awaiting_handover(folder).filter(|&number| number <= open)).unwrap_or(open);
        if !(1..=open).contains(&number) {
            bail!("there is no season {number}, and the open one is {open}. Nothing was changed");
        }
        if number == open {
            let path = folder.join(HANDOVER_FILE);
            write_atomically(&path, format!("{number}\n").as_bytes()).map_err(|error| StoreError::io(&path, &error))?;
            remove(&folder.join(STALL_FILE))?;
            records.begin_closing(number)?;
            wait_until_closed(&records, number, engine).with_context(|| {
                format!("season {number} is not closed yet; `bout season close --season {number}` continues")
            })?;
        }
        let season = records.season_folder(number);
        let file = download::restore(&season)?;
        Ok(Self {
            closing: file.closing,
            removals: file.removals,
            download: download::beside(&season),
            was_closed: number < open,
            open_season: open_number(&records)?,
            folder: folder.into(),
        })
    }

    /// Call it last, when the organiser has the download and has been told so.
    pub fn handed_over(self) -> Result<()> {
        if awaiting_handover(&self.folder) == Some(self.closing.season) {
            remove(&self.folder.join(STALL_FILE))?;
            remove(&self.folder.join(HANDOVER_FILE))?;
        }
        Ok(())
    }
}

/// Closes a season as [`ClosedSeason::close`] does with no number, and gives its closing and its download's path.
pub fn close_season(folder: &Path, engine: impl Fn() -> Result<Arc<dyn Engine>>) -> Result<(Closing, PathBuf)> {
    let closed = ClosedSeason::close(folder, None, engine)?;
    let handed = (closed.closing.clone(), closed.download.clone());
    closed.handed_over().map(|()| handed)
}

fn wait_until_closed(records: &Records, number: u32, engine: impl Fn() -> Result<Arc<dyn Engine>>) -> Result<()> {
    let folder = records.folder();
    let (failed, failures) = mpsc::channel();
    let mut running = None;
    loop {
        let lock = if running.is_none() { try_lock(folder)? } else { None };
        if open_number(records)? > number {
            return Ok(());
        }
        if let Some(lock) = lock {
            let ladder = Arc::new(Ladder::new(Records::open(folder)?, records.season(number)?, engine()?, lock)?);
            let failed = failed.clone();
            running = Some(ladder.start(move |error| drop(failed.send(error)))?);
        }
        if let Ok(stall) = fs::read_to_string(folder.join(STALL_FILE)) {
            return Err(if stall.starts_with(GAME_FAILED) { anyhow!(stall) } else { HostFailure(stall).into() });
        }
        if let Ok(error) = failures.recv_timeout(POLL) {
            return Err(error);
        }
    }
}

fn open_number(records: &Records) -> Result<u32> {
    let none = || format!("{} has no season yet; `bout serve` opens the first", records.folder().display());
    Ok(records.last_season()?.with_context(none)?.number)
}

fn awaiting_handover(folder: &Path) -> Option<u32> {
    fs::read_to_string(folder.join(HANDOVER_FILE)).ok()?.trim().parse().ok()
}

fn remove(path: &Path) -> Result<(), StoreError> {
    unless_absent(fs::remove_file(path)).map_err(|error| StoreError::io(path, &error))
}

/// The keeper's side of a closing that is left with only matches that are set aside.
#[derive(Default)]
pub(crate) struct Stall {
    has_retried: bool,
}

impl Stall {
    /// Each `season close` removes the file. That gets it one more try at everything, and then a fresh report.
    pub fn report(&mut self, folder: &Path, state: &mut State) -> Result<()> {
        let path = folder.join(STALL_FILE);
        if path.exists() {
            return Ok(());
        }
        self.has_retried = !self.has_retried;
        if self.has_retried {
            state.backlog.retry(Duration::ZERO);
            state.bots.forget_failures();
            return Ok(());
        }
        let game_failed = state.backlog.pairings().any(|(_, outstanding)| outstanding.has_game_failure());
        let (heading, next_step) = match game_failed {
            true => (
                GAME_FAILED,
                "A season's game can't be changed. Remove an entry of each of these pairings with `bout entry remove`, \
                 close the season, and serve the next one with a corrected --game",
            ),
            false => (
                "the host keeps failing in these matches, and all others are played:",
                "Fix the cause, or remove the bot with `bout entry remove`",
            ),
        };
        let mut lines = vec![heading.to_owned()];
        let mut stalled = state.backlog.pairings().filter(|(_, it)| it.has_game_failure() == game_failed);
        for (pairing, outstanding) in stalled.by_ref().take(MAX_LISTED_PAIRINGS) {
            let matches = counted(outstanding.set_aside().into(), "match", "matches");
            lines.push(format!("  {matches} of {}: {}", state.roster.describe(pairing), outstanding.cause));
        }
        if let more @ 1.. = stalled.count() {
            lines.push(format!("  and {}", counted(more as u64, "more pairing", "more pairings")));
        }
        lines.push(next_step.into());
        Ok(write_atomically(&path, lines.join("\n").as_bytes()).map_err(|error| StoreError::io(&path, &error))?)
    }
}
