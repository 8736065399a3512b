//! A closed season as one file: a gzipped tar of its league's folder, with `season.json` in it.

use std::{
    fs::{self, File},
    io::{self, BufReader, Read, Seek},
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use bout_core::{Digest, ProgramKind, short_bytes};
use bout_store::{StoreError, write_atomically};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use tar::{EntryType, Header};
use tempfile::{NamedTempFile, TempDir};

use crate::Closing;

const DATABASE: &str = "league.db";
const BOTS: &str = "bots";
const MOST_FILES: usize = 100_000;

/// The most that a download of this size may unpack to. The writer keeps within it, whatever the bots hold.
fn most_unpacked(packed: u64) -> u64 {
    packed.saturating_mul(100).saturating_add(64 << 20)
}

pub(crate) fn beside(folder: &Path) -> PathBuf {
    folder.with_extension("tar.gz")
}

pub(crate) fn closing(folder: &Path) -> Result<Closing> {
    let path = folder.join(Closing::FILE);
    let mut bytes = Vec::new();
    let read = File::open(&path).and_then(|file| file.take(1 << 20).read_to_end(&mut bytes));
    read.map_err(|error| StoreError::io(&path, &error))?;
    Closing::parse(&bytes)
}

/// Writes `season.json` into a sealed league's folder, and the download beside it.
pub(crate) fn write(folder: &Path, closing: &Closing) -> Result<()> {
    let failed = |error| StoreError::io(&beside(folder), &error);
    let json = serde_json::to_string_pretty(closing)? + "\n";
    write_atomically(&folder.join(Closing::FILE), json.as_bytes()).map_err(failed)?;

    // A page may be reading the league, and then part of it is still in the log beside it.
    let copy = NamedTempFile::new_in(folder).map_err(failed)?;
    let db = rusqlite::Connection::open(std::path::absolute(folder.join(DATABASE))?)?;
    db.execute("VACUUM INTO CAST(? AS TEXT)", [std::path::absolute(copy.path())?.as_os_str().as_encoded_bytes()])?;

    let mut files = vec![(Closing::FILE.into(), folder.join(Closing::FILE)), (DATABASE.into(), copy.path().into())];
    let bots = fs::read_dir(folder.join(BOTS)).into_iter().flatten();
    let mut bots = bots.map(|bot| Ok(bot?.path())).collect::<io::Result<Vec<_>>>().map_err(failed)?;
    bots.sort();
    let bots =
        bots.into_iter().filter_map(|bot| Some((Path::new(BOTS).join(bot_file(bot.file_name()?.to_str()?)?), bot)));
    files.extend(bots);

    let top = PathBuf::from(format!("season-{}", closing.season));
    let publish = || {
        let (mut packed, unpacked) = pack(folder, &top, &files, Compression::default())?;
        if unpacked > most_unpacked(packed.stream_position()?) {
            packed = pack(folder, &top, &files, Compression::none())?.0;
        }
        // The records are about to forget the season's bots.
        packed.as_file().sync_all()?;
        packed.persist(beside(folder))?;
        File::open(folder.join(Closing::FILE))?.sync_all()?;
        if cfg!(unix) { File::open(folder.join(".."))?.sync_all() } else { Ok(()) }
    };
    Ok(publish().map_err(failed)?)
}

/// Also gives a bound on the size of the tar.
fn pack(
    folder: &Path,
    top: &Path,
    files: &[(PathBuf, PathBuf)],
    level: Compression,
) -> io::Result<(NamedTempFile, u64)> {
    let (mut archive, mut size) = (tar::Builder::new(GzEncoder::new(NamedTempFile::new_in(folder)?, level)), 0);
    for (name, source) in files {
        let (file, mut header) = (File::open(source)?, Header::new_ustar());
        header.set_size(file.metadata()?.len());
        header.set_mode(0o644);
        // The year 2000, since tar warns of a time of 0.
        header.set_mtime(946_684_800);
        size += header.size()? + 2048;
        archive.append_data(&mut header, top.join(name), file)?;
    }
    Ok((archive.into_inner()?.finish()?, size))
}

/// The name, if it is that of a bot's file.
fn bot_file(name: &str) -> Option<&str> {
    let (digest, extension) = name.split_once('.')?;
    let is_known = ProgramKind::ALL.iter().any(|kind| kind.extension() == extension);
    (is_known && digest.parse::<Digest>().is_ok_and(|parsed| parsed.to_string() == digest)).then_some(name)
}

/// Whether a file is gzipped or a tar, since some browsers take the gzip off.
pub fn is_download(file: &Path) -> bool {
    let opening = opening(file);
    opening.starts_with(GZIP) || opening.get(257..) == Some(b"ustar")
}

const GZIP: &[u8] = b"\x1f\x8b";

/// Reads no pipe, which would lose what was read.
fn opening(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if file.is_file() {
        let _ = File::open(file).and_then(|file| file.take(262).read_to_end(&mut bytes));
    }
    bytes
}

/// A download's league, in a temporary folder that goes when this does.
pub struct Unpacked(TempDir);

impl Unpacked {
    /// The file comes from a stranger, so no path in it is used: each known file is written under our own name for it.
    pub fn new(download: &Path) -> Result<Self> {
        let folder = tempfile::tempdir().map_err(|error| StoreError::io(&std::env::temp_dir(), &error))?;
        let file = File::open(download).map_err(|error| StoreError::io(download, &error))?;
        let (most, file) = (most_unpacked(file.metadata()?.len()), BufReader::new(file));
        let tar: Box<dyn Read> =
            if opening(download).starts_with(GZIP) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        let mut tar = tar.take(most + 1);
        let outcome = unpack(&mut tar, folder.path());
        ensure!(tar.limit() > 0, "it unpacks to over {}, which no download of its size does", short_bytes(most));
        outcome?;
        for needed in [Closing::FILE, DATABASE] {
            ensure!(
                folder.path().join(needed).is_file(),
                "it holds no {needed}; give the file that `bout season close` wrote"
            );
        }
        Ok(Self(folder))
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }
}

fn unpack(tar: &mut impl Read, folder: &Path) -> Result<()> {
    const DAMAGED: &str = "it is cut off or damaged; download it again";
    fs::create_dir(folder.join(BOTS)).map_err(|error| StoreError::io(folder, &error))?;
    let (mut archive, mut top) = (tar::Archive::new(&mut *tar), None);
    // Raw, so that no long name is read into memory.
    for (count, entry) in archive.entries().context(DAMAGED)?.raw(true).enumerate() {
        ensure!(count < MOST_FILES, "it holds over {MOST_FILES} files, which no season does");
        let mut entry = entry.context(DAMAGED)?;
        let (path, kind) = (entry.path().context(DAMAGED)?.into_owned(), entry.header().entry_type());
        if matches!(kind, EntryType::XHeader | EntryType::XGlobalHeader) {
            continue;
        }
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        ensure!(is_inside, "it holds {path:?}, which leads outside its folder; nothing was written there");
        ensure!(kind.is_file() || kind.is_dir(), "it holds {path:?}, which is no plain file; a season has no links");
        let Some((its_top, name)) = place(&path).filter(|_| kind.is_file()) else { continue };
        let target = folder.join(name);
        if *top.get_or_insert(its_top.clone()) != its_top || target.exists() {
            bail!("it holds more than one season, or {path:?} twice");
        }
        let copied = File::create_new(&target).and_then(|mut file| io::copy(&mut entry, &mut file));
        match copied {
            Err(error) if error.raw_os_error().is_some() => return Err(StoreError::io(&target, &error).into()),
            copied => ensure!(copied.is_ok_and(|bytes| bytes == entry.size()), DAMAGED),
        }
    }
    // The checksum is at the very end.
    io::copy(tar, &mut io::sink()).map(drop).context(DAMAGED)
}

/// The folder that a file of a season is in, and its name there. None for any other file.
fn place(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let (parent, name) = (path.parent()?, path.file_name()?.to_str()?);
    // With a log beside it a database is another one, so whoever unpacks this by hand must see what was checked.
    if [Closing::FILE, DATABASE, "league.db-wal", "league.db-journal"].contains(&name) {
        return Some((parent.into(), name.into()));
    }
    Some((parent.parent().filter(|_| parent.ends_with(BOTS))?.into(), Path::new(BOTS).join(bot_file(name)?)))
}
