//! A league that is written out of sight, and appears in its folder whole or not at all.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bout_core::Program;
use bout_files::{FolderLock, sync_name, unless_absent};
use bout_league::League;

use crate::{
    Seal, Store, StoreError, Totals, Writer, database,
    programs::{self, Shelf},
    schema, writer,
};

/// Inside the league's folder, so that it is on the same disk and the next draft clears what a kill left.
const WORKPLACE: &str = ".draft";

pub struct Draft {
    writer: Writer,
    programs: Vec<Program>,
    /// Last, so that the database is closed before its folder goes.
    site: Site,
}

/// The folder that a draft is for. When it is dropped, only what was published stays.
struct Site {
    folder: PathBuf,
    is_new: bool,
    _lock: FolderLock,
}

impl Draft {
    /// The folder may already hold `league`, played or not, but no other.
    pub fn begin(
        folder: &Path,
        league: &League,
        programs: &[Program],
        script_runtime: Option<&Program>,
    ) -> Result<Self, StoreError> {
        let is_new = !folder.exists();
        Writer::recover(folder)?;
        let site = Site { folder: folder.into(), is_new, _lock: writer::lock(folder)? };
        if let Some(conflict) = site.occupant()?.and_then(|occupant| league.difference_from(occupant.league())) {
            return Err(occupied(&conflict));
        }
        let workplace = folder.join(WORKPLACE);
        unless_absent(fs::remove_dir_all(&workplace)).map_err(|error| StoreError::io(&workplace, &error))?;
        let writer = Writer::open(&workplace, league, programs, script_runtime.map_or(&[], Program::bytes))?;
        Ok(Self { writer, programs: programs.iter().chain(script_runtime).cloned().collect(), site })
    }

    pub fn writer(&self) -> &Writer {
        &self.writer
    }

    pub fn writer_mut(&mut self) -> &mut Writer {
        &mut self.writer
    }

    /// Seals the league, and moves it into its folder. `totals` are those of every stored match.
    pub fn publish_with(self, totals: &Totals) -> Result<(), StoreError> {
        let Self { writer, programs, site } = self;
        let seal = Seal::new(writer.league(), &totals.tally);
        writer.finish_with(totals)?;
        let earlier = site.occupant()?.map(|occupant| occupant.seal()).transpose()?.flatten();
        if let Some(earlier) = earlier.filter(|earlier| *earlier != seal) {
            return Err(occupied(&format!("its hash is {}, not {}", earlier.hash, seal.hash)));
        }

        let mut shelf = Shelf::default();
        programs.iter().try_for_each(|program| shelf.put(&site.folder, program))?;
        programs::protect_from_git(&site.folder)?;
        // SQLite would apply the old database's log to the new one. Until the rename, the old one must stay whole.
        if Store::is_league(&site.folder) {
            database::leave_wal_mode(&database::open_to_write(&site.folder)?)?;
        }
        database::remove_logs(&site.folder)?;
        let published = site.folder.join(database::FILE);
        let moved = fs::rename(site.folder.join(WORKPLACE).join(database::FILE), &published);
        moved.and_then(|()| sync_name(&published)).map_err(|error| StoreError::io(&published, &error))
    }
}

impl Site {
    fn occupant(&self) -> Result<Option<Store>, StoreError> {
        let is_begun = Store::is_league(&self.folder) && !schema::is_blank(&database::open_to_read(&self.folder)?.0)?;
        is_begun.then(|| Store::open(&self.folder)).transpose()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.join(WORKPLACE));
        if !Store::is_league(&self.folder) {
            let _ = fs::remove_file(self.folder.join(FolderLock::FILE));
            let _ = self.is_new.then(|| fs::remove_dir(&self.folder));
        }
    }
}

fn occupied(conflict: &str) -> StoreError {
    StoreError::Refused(format!("it contains another league: {conflict}. Nothing was changed. Choose another --out"))
}
