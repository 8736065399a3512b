//! A closed season as one file: a gzipped tar of its league's folder, with `season.json` in it.

use std::{
    fs::{self, File},
    io::{self, BufReader, Read, Seek},
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use bout_core::{Digest, GAME_EXTENSION, ProgramKind, Runtime, short_bytes};
use bout_files::{read_regular, sync_name, unless_absent, write_atomically};
use bout_store::{Store, StoreError};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use tar::{EntryType, Header};
use tempfile::{NamedTempFile, TempDir};

use crate::{Closing, receipt::SeasonFile};

const DATABASE: &str = "league.db";
const BOTS: &str = "bots";
const MAX_FILES: usize = 100_000;
/// Room for thousands of removals.
const MAX_SEASON_FILE_BYTES: u64 = 64 << 20;

/// The most that a download of this size may unpack to. The writer keeps within it, whatever the bots hold.
fn max_unpacked(packed: u64) -> u64 {
    packed.saturating_mul(100).saturating_add(64 << 20)
}

/// The path of a closed season's download, from that of its folder.
pub fn beside(folder: &Path) -> PathBuf {
    folder.with_extension("tar.gz")
}

/// Reads `season.json` in a closed season's folder.
pub fn season_file(folder: &Path) -> Result<SeasonFile> {
    let path = folder.join(Closing::FILE);
    SeasonFile::parse(&read_regular(&path, MAX_SEASON_FILE_BYTES).map_err(|error| StoreError::io(&path, &error))?)
}

/// Makes a closed season's folder from its download, or the reverse, if one of them is gone.
pub fn restore(folder: &Path) -> Result<SeasonFile> {
    let download = beside(folder);
    if !(Store::is_league(folder) && folder.join(Closing::FILE).exists()) {
        let unpacked = Unpacked::within(folder.parent().unwrap_or(folder), &download);
        let unpacked = unpacked.with_context(|| download.display().to_string())?;
        let move_in = || {
            unless_absent(fs::remove_dir_all(folder))?;
            fs::rename(unpacked.folder(), folder)
        };
        move_in().map_err(|error| StoreError::io(folder, &error))?;
    }
    let file = season_file(folder)?;
    if !download.exists() {
        write(folder, &file)?;
    }
    Ok(file)
}

/// Writes `season.json` into a sealed league's folder, and the download beside it.
pub fn write(folder: &Path, file: &SeasonFile) -> Result<()> {
    let failed = |error| StoreError::io(&beside(folder), &error);
    let json = serde_json::to_string_pretty(file)? + "\n";
    write_atomically(&folder.join(Closing::FILE), json.as_bytes()).map_err(failed)?;

    // This also leaves out the free pages, which may hold the matches of a removed entry.
    let copy = NamedTempFile::new_in(folder).map_err(failed)?;
    let db = rusqlite::Connection::open(std::path::absolute(folder.join(DATABASE))?)?;
    db.execute("VACUUM INTO CAST(? AS TEXT)", [std::path::absolute(copy.path())?.as_os_str().as_encoded_bytes()])?;

    let mut files = vec![(Closing::FILE.into(), folder.join(Closing::FILE)), (DATABASE.into(), copy.path().into())];
    files.extend(Store::open(folder)?.program_files()?.into_iter().map(|name| (name.clone(), folder.join(name))));

    let top = top_folder(&file.closing);
    let publish = || {
        let (mut packed, unpacked) = pack(folder, &top, &files, Compression::default())?;
        if unpacked > max_unpacked(packed.stream_position()?) {
            packed = pack(folder, &top, &files, Compression::none())?.0;
        }
        // The records are about to forget the season's bots.
        packed.as_file().sync_all()?;
        packed.persist(beside(folder))?;
        sync_name(&beside(folder))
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
        let file = File::open(source)?;
        let header = header(&top.join(name), file.metadata()?.len())?;
        size += header.size()? + 2048;
        archive.append(&header, file)?;
    }
    Ok((archive.into_inner()?.finish()?, size))
}

fn top_folder(closing: &Closing) -> PathBuf {
    format!("season-{}", closing.season).into()
}

/// The only header that a download has for a file.
fn header(path: &Path, size: u64) -> io::Result<Header> {
    let mut header = Header::new_ustar();
    header.set_path(path)?;
    header.set_size(size);
    header.set_mode(0o644);
    // The year 2000, since tar warns of a time of 0.
    header.set_mtime(946_684_800);
    header.set_cksum();
    Ok(header)
}

/// The name, if it is that of a bot's file or the game's.
fn bot_file(name: &str) -> Option<&str> {
    let (digest, extension) = name.split_once('.')?;
    let of_modules = Runtime::SHIPPED.iter().map(|runtime| runtime.language.extension());
    let mut known = of_modules.chain(ProgramKind::ALL.map(ProgramKind::extension)).chain([GAME_EXTENSION]);
    let is_known = known.any(|known| known == extension);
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
pub struct Unpacked {
    folder: TempDir,
    irregularity: Option<String>,
}

impl Unpacked {
    /// The file comes from a stranger, so no path in it is used: each known file is written under our own name for it.
    pub fn new(download: &Path) -> Result<Self> {
        Self::within(&std::env::temp_dir(), download)
    }

    fn within(parent: &Path, download: &Path) -> Result<Self> {
        let file = File::open(download).map_err(|error| StoreError::io(download, &error))?;
        let folder = tempfile::tempdir_in(parent).map_err(|error| StoreError::io(parent, &error))?;
        let max_bytes = max_unpacked(file.metadata()?.len());
        let file = BufReader::new(file);
        let tar: Box<dyn Read> =
            if opening(download).starts_with(GZIP) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        let mut tar = tar.take(max_bytes + 1);
        let mut unpacked = Self { folder, irregularity: None };
        let top = unpacked.unpack(&mut tar);
        ensure!(
            tar.limit() > 0,
            "it unpacks to over {}, which is too much for a download of its size",
            short_bytes(max_bytes)
        );
        let top = top?;
        for needed in [Closing::FILE, DATABASE] {
            ensure!(
                unpacked.folder().join(needed).is_file(),
                "it contains no {needed}; give the file that `bout season close` wrote"
            );
        }
        if season_file(unpacked.folder()).is_ok_and(|file| top != Some(top_folder(&file.closing))) {
            unpacked.irregularity.get_or_insert("its folder is not named after its season".into());
        }
        Ok(unpacked)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The first way in which the archive is not as bout writes it. Another program might unpack other files from it.
    pub fn irregularity(&self) -> Option<&str> {
        self.irregularity.as_deref()
    }

    /// Gives the folder that the season's files are in.
    fn unpack(&mut self, tar: &mut impl Read) -> Result<Option<PathBuf>> {
        const DAMAGED: &str = "it is cut off or damaged; download it again";
        let folder = self.folder.path();
        fs::create_dir(folder.join(BOTS)).map_err(|error| StoreError::io(folder, &error))?;
        let (mut archive, mut top) = (tar::Archive::new(&mut *tar), None);
        // Raw, so that no long name is read into memory.
        for (count, entry) in archive.entries().context(DAMAGED)?.raw(true).enumerate() {
            ensure!(count < MAX_FILES, "it contains over {MAX_FILES} files, which is too many for a season");
            let mut entry = entry.context(DAMAGED)?;
            let (path, kind) = (entry.path().context(DAMAGED)?.into_owned(), entry.header().entry_type());
            ensure!(
                !matches!(kind, EntryType::XHeader | EntryType::XGlobalHeader | EntryType::GNULongName),
                "it has extended headers, which can make tar unpack other files than those that were checked; \
                 get the file that `bout season close` wrote"
            );
            let is_inside = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            ensure!(is_inside, "it contains {path:?}, which leads outside its folder; nothing was written there");
            ensure!(
                kind.is_file() || kind.is_dir(),
                "it contains {path:?}, which is not a regular file; a season has no links"
            );
            let Some((its_top, name)) = place(&path).filter(|_| kind.is_file()) else {
                self.irregularity.get_or_insert_with(|| format!("it contains {path:?}, which is not part of a season"));
                continue;
            };
            if !header(&path, entry.size()).is_ok_and(|header| header.as_bytes() == entry.header().as_bytes()) {
                self.irregularity.get_or_insert_with(|| format!("another program has packed {path:?}"));
            }
            let target = folder.join(name);
            if *top.get_or_insert(its_top.clone()) != its_top || target.exists() {
                bail!("it contains more than one season, or {path:?} twice");
            }
            let copied = File::create_new(&target).and_then(|mut file| io::copy(&mut entry, &mut file));
            match copied {
                Err(error) if error.raw_os_error().is_some() => return Err(StoreError::io(&target, &error).into()),
                copied => ensure!(copied.is_ok_and(|bytes| bytes == entry.size()), DAMAGED),
            }
        }
        // The checksum is at the very end.
        for byte in BufReader::new(tar).bytes() {
            if byte.context(DAMAGED)? != 0 {
                self.irregularity.get_or_insert_with(|| "there is more data after its end".into());
            }
        }
        Ok(top)
    }
}

/// The folder that a file of a season is in, and its name there. None for any other file.
fn place(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let (parent, name) = (path.parent()?, path.file_name()?.to_str()?);
    if [Closing::FILE, DATABASE].contains(&name) {
        return Some((parent.into(), name.into()));
    }
    Some((parent.parent().filter(|_| parent.ends_with(BOTS))?.into(), Path::new(BOTS).join(bot_file(name)?)))
}
