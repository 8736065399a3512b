//! Makes one file of a module script and the files in its folder that it uses.
//!
//! Only a bot's folder is bundled. A lone script may be a stranger's, and must not be able to read the files beside it.

use std::{collections::BTreeMap, path::Path};

use bout_builder::ScriptFolder;
use bout_core::{Program, Runtime, ScriptLanguage, short_bytes, text};
use bout_sandbox::admission::caps::SCRIPT_BYTES;
use bout_scripts::{Bundle, is_source, normalise};
use bout_store::StoreError;

use crate::{
    error::{Context, Error, Result, bail, ensure},
    files,
};

/// `main` itself if it uses no other file. `is_used` is given a file, and all the code that has been taken so far.
pub(crate) fn bundle(
    main: Program,
    runtime: &'static Runtime,
    folder: &Path,
    files: ScriptFolder,
    is_used: fn(&str, &str, ScriptLanguage) -> bool,
) -> Result<Program> {
    // Loading it says what is wrong with its text.
    let Ok(source) = text::decode(main.bytes()) else { return Ok(main) };
    let language = runtime.language;
    let mut bundler = Bundler { folder, language, sources: source.clone(), others: BTreeMap::new(), bytes: 0 };
    files.watched.iter().try_for_each(|file| bundler.add(file))?;
    let mut left = files.own;
    left.retain(|file| !bundler.others.contains_key(file));
    loop {
        let named: Vec<_> = left.extract_if(.., |file| is_used(file, &bundler.sources, language)).collect();
        if named.is_empty() {
            break;
        }
        named.iter().try_for_each(|file| bundler.add(file))?;
    }
    if bundler.others.is_empty() {
        return Ok(main);
    }
    let bundle = Bundle { main_path: files.main, main: source, others: bundler.others };
    let packed = bundle.pack(language).map_err(Error::input).context(folder.display())?;
    Ok(Program::of_file(&bundle.main_path, packed.into_bytes()).on_runtime(Some(runtime)))
}

/// The files that a bundle was made of. A lone script has none.
pub(crate) fn paths(program: &Program) -> Vec<String> {
    let unpacked = || Bundle::unpack(str::from_utf8(program.bytes()).ok()?, program.runtime()?.language).ok();
    let bundle = unpacked().filter(|bundle| !bundle.others.is_empty());
    bundle.iter().flat_map(Bundle::paths).map(String::from).collect()
}

struct Bundler<'a> {
    folder: &'a Path,
    language: ScriptLanguage,
    /// The text of all code so far, which is searched for the names of more files.
    sources: String,
    others: BTreeMap<String, Vec<u8>>,
    bytes: u64,
}

impl Bundler<'_> {
    fn add(&mut self, file: &str) -> Result<()> {
        // Files are bundled in Base64.
        const MAX_BYTES: u64 = SCRIPT_BYTES.most / 4 * 3;
        let path = self.folder.join(file);
        let mut contents =
            bout_files::read_regular(&path, MAX_BYTES + 1).map_err(|error| StoreError::io(&path, &error))?;
        self.bytes += contents.len() as u64;
        ensure!(
            self.bytes <= MAX_BYTES,
            "with {}, the bot's files are larger than {}, the maximum for a script; make them smaller, or move out \
             of the folder those that the bot does not need",
            path.display(),
            short_bytes(MAX_BYTES)
        );
        if is_source(file, self.language) {
            let source = files::text_of(&path, &contents)?;
            self.sources += &format!("\n{source}");
            contents = source.into_bytes();
        }
        if self.others.insert(normalise(file), contents.clone()).is_some_and(|earlier| earlier != contents) {
            bail!("{} and another file would both be {} in the bot; rename one", path.display(), normalise(file));
        }
        Ok(())
    }
}

/// Whether the code may use this file. Taking one too many is harmless, so no language is parsed for this.
pub(crate) fn is_named(file: &str, sources: &str, language: ScriptLanguage) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let is_mentioned = |name: &str| {
        let mut places = sources.match_indices(name);
        places.any(|(at, _)| !sources[..at].ends_with(is_word) && !sources[at + name.len()..].starts_with(is_word))
    };
    let (folders, name) = file.rsplit_once('/').unwrap_or(("", file));
    if !folders.split('/').all(|folder| folder.is_empty() || is_mentioned(folder)) {
        return false;
    }
    match name.rsplit_once('.').filter(|_| is_source(name, language)) {
        Some(("__init__" | "index", _)) if !folders.is_empty() => true,
        Some((module, _)) => is_mentioned(module),
        // The names of a data folder's files are often computed.
        None => !folders.is_empty() || is_mentioned(name),
    }
}
