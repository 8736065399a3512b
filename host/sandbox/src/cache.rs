//! Compiled bots on disk. The cache only ever saves time: whatever goes wrong with it, the bot is compiled again.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Write},
    path::{Path, PathBuf},
};

use bout_core::{Digest, Preimage};
use wasmtime::{Engine, component::Component};

use crate::admission::{self, Facts, Origin};

/// Past this the oldest files go, since an author leaves one behind with every edit.
const MOST_BYTES: u64 = 2 << 30;
const EXTENSION: &str = "compiled";

/// A file holds the SHA-256 of the rest, a line of JSON with the facts, and wasmtime's own artifact.
pub(crate) struct Cache {
    folder: PathBuf,
    /// All that compiled code depends on, bar the bot.
    compiler: Preimage,
}

impl Cache {
    pub fn new(folder: PathBuf, engine: &Engine) -> Self {
        let mut settings = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut settings);
        let mut compiler = Preimage::new("bout cache");
        compiler.text(env!("CARGO_PKG_VERSION")).u64(settings.finish());
        for source in admission::SOURCE.into_iter().chain([include_str!("shortcut.rs")]) {
            compiler.text(source);
        }
        Self { folder, compiler }
    }

    pub fn read(&self, engine: &Engine, bot: Digest, origin: Origin) -> Option<(Component, Facts)> {
        let file = fs::read(self.path(bot, origin)).ok()?;
        let (_, contents) = file.split_first_chunk().filter(|(sum, contents)| Digest::of(contents).0 == **sum)?;
        let (facts, code) = contents.split_at(contents.iter().position(|&byte| byte == b'\n')? + 1);
        // SAFETY: `write` made these bytes, in the user's own cache folder, and the checksum shows them undamaged.
        #[expect(unsafe_code)]
        let component = unsafe { Component::deserialize(engine, code) }.ok()?;
        Some((component, serde_json::from_slice(facts).ok()?))
    }

    pub fn write(&self, bot: Digest, origin: Origin, component: &Component, facts: &Facts) -> wasmtime::Result<()> {
        let contents = [serde_json::to_vec(facts)?, vec![b'\n'], component.serialize()?].concat();
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&Digest::of(&contents).0)?;
        file.write_all(&contents)?;
        file.persist(self.path(bot, origin))?;
        Ok(prune(&self.folder)?)
    }

    fn path(&self, bot: Digest, origin: Origin) -> PathBuf {
        let key = self.compiler.clone().digest(bot).u8(origin as u8).finish();
        self.folder.join(format!("{key}.{EXTENSION}"))
    }
}

fn prune(folder: &Path) -> io::Result<()> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == EXTENSION) {
            let metadata = path.metadata()?;
            files.push((metadata.modified()?, metadata.len(), path));
        }
    }
    files.sort();
    let mut kept = 0;
    for (_, bytes, path) in files.iter().rev() {
        kept += bytes;
        if kept > MOST_BYTES {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}
