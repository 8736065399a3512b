//! Compiled bots on disk. The cache only ever saves time: whatever goes wrong with it, the bot is compiled again.

use std::{
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use bout_core::{Digest, Preimage};
use wasmtime::{Engine, component::Component};

use crate::{
    admission::{self, Facts, Origin},
    direct::{self, Wiring},
};

/// Past this the files go that were not used for the longest time, since an author leaves one behind with every edit.
const MAX_BYTES: u64 = 2 << 30;
const EXTENSION: &str = "compiled";

pub(crate) struct Cache {
    /// None if nothing is kept.
    folder: Option<PathBuf>,
    /// All that compiled code depends on, bar the bot.
    compiler: Preimage,
}

/// An admitted component as machine code.
pub(crate) struct Compiled {
    pub component: Component,
    pub facts: Facts,
    /// None if its shape does not allow direct calls.
    pub wiring: Option<Wiring>,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>, engine: &Engine) -> Self {
        let mut settings = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut settings);
        let mut compiler = Preimage::new("bout cache");
        compiler.text(env!("CARGO_PKG_VERSION")).u64(settings.finish());
        for source in admission::SOURCE.into_iter().chain([direct::SOURCE]) {
            compiler.text(source);
        }
        Self { folder, compiler }
    }

    pub fn key(&self, bot: Digest, origin: Origin, is_optimised: bool) -> Digest {
        self.compiler.clone().digest(bot).u8(origin as u8).u8(is_optimised.into()).finish()
    }

    pub fn has(&self, key: Digest) -> bool {
        self.path(key).is_some_and(|path| path.is_file())
    }

    /// Waits while another process compiles this, so that a large component is compiled once. Dropping the file ends the turn.
    pub fn wait_for_turn(&self, key: Digest) -> Option<File> {
        fs::create_dir_all(self.folder.as_ref()?).ok()?;
        let file = File::create(self.path(key)?.with_extension("lock")).ok()?;
        file.lock().ok().map(|()| file)
    }

    fn path(&self, key: Digest) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{key}.{EXTENSION}")))
    }

    pub fn get_or_compile<E>(
        &self,
        engine: &Engine,
        key: Digest,
        compile: impl FnOnce() -> Result<Compiled, E>,
    ) -> Result<Compiled, E> {
        let (Some(folder), Some(path)) = (&self.folder, self.path(key)) else { return compile() };
        // SAFETY: the folder is the user's own, and only `write` puts files there.
        #[expect(unsafe_code)]
        if let Some(compiled) = fs::read(&path).ok().and_then(|file| unsafe { Compiled::decode(engine, key, &file) }) {
            let _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
            return Ok(compiled);
        }
        let compiled = compile()?;
        // A cache that can't be written costs time, and nothing else.
        let _ = compiled.encode(key).and_then(|bytes| Ok(write(folder, &path, &bytes)?));
        Ok(compiled)
    }
}

impl Compiled {
    /// A checksum, a line of JSON with the facts and the wiring, and wasmtime's own artifact.
    pub fn encode(&self, key: Digest) -> wasmtime::Result<Vec<u8>> {
        let line = serde_json::to_vec(&(&self.facts, &self.wiring))?;
        let contents = [line, vec![b'\n'], self.component.serialize()?].concat();
        Ok([&checksum(key, &contents).0[..], &contents].concat())
    }

    /// None if the bytes are damaged, or of another bot or compiler.
    ///
    /// # Safety
    ///
    /// The bytes are run as machine code, so only [`Self::encode`] may have made them.
    #[expect(unsafe_code)]
    pub unsafe fn decode(engine: &Engine, key: Digest, bytes: &[u8]) -> Option<Self> {
        let (_, contents) = bytes.split_first_chunk().filter(|(sum, contents)| checksum(key, contents).0 == **sum)?;
        let (line, code) = contents.split_at(contents.iter().position(|&byte| byte == b'\n')? + 1);
        let component = unsafe { Component::deserialize(engine, code) }.ok()?;
        let (facts, wiring) = serde_json::from_slice(line).ok()?;
        Some(Self { component, facts, wiring })
    }
}

/// It covers the key, so that one bot's file never passes for another's.
fn checksum(key: Digest, contents: &[u8]) -> Digest {
    Preimage::new("bout compiled").digest(key).digest(Digest::of(contents)).finish()
}

fn write(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    prune(folder)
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
        if kept > MAX_BYTES {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}
