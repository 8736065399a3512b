//! Making a bot's folder, building it, and checking the toolchains.

use std::path::{Path, PathBuf};

use bout_builder::{
    Builder, Built, CustomGame, Diagnosis, Form, Health, Language, MANIFEST, Manifest, Rebuild, Role, Starter,
};
use bout_core::{Program, ProgramKind};
use bout_store::StoreError;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    bundling,
    error::{Result, ensure},
    field, files,
    game::{self, Game},
    host::Host,
};

/// A folder that [`Host::new_bot`] made.
#[derive(Debug)]
#[non_exhaustive]
pub struct NewBot {
    /// The language's name, as in `bout.toml`.
    pub language: String,
    /// The language's name for people, such as "C and C++".
    pub language_title: String,
    /// The game that it plays.
    pub game: String,
    /// The source file to edit first.
    pub start_at: PathBuf,
    /// All files that were written, relative to the folder.
    pub files: Vec<String>,
    /// Advice for this language, if there is any.
    pub note: Option<String>,
    /// The tools that must be installed or updated before it can be built.
    pub missing_tools: Vec<Diagnosis>,
    /// A sentence that says how to install them all, if bout can do that.
    pub setup_advice: Option<String>,
    /// House bots for the other seats of its first match. Empty if the game has none.
    pub foes: Vec<String>,
    /// The seats of that match.
    pub seats: usize,
    /// Whether playing it takes the path of its game.
    pub is_for_custom_game: bool,
}

/// What [`Host::build`] made of a bot's folder.
#[derive(Debug)]
#[non_exhaustive]
pub struct BuiltBot {
    /// The file that holds the bot.
    pub path: PathBuf,
    /// The language's name, as in `bout.toml`.
    pub language: String,
    /// The game that it plays.
    pub game: String,
    /// Whether it is a component or a script.
    pub form: Form,
    /// The bot's bytes.
    pub program: Program,
}

/// The state of the languages' tools on this machine.
#[non_exhaustive]
pub struct Toolchains {
    /// Where tools are looked for, before `PATH`.
    pub folder: PathBuf,
    /// One for each language that was checked.
    pub languages: Vec<LanguageStatus>,
}

/// Whether bots in one language can be built here.
#[derive(Serialize)]
#[non_exhaustive]
pub struct LanguageStatus {
    /// The language's name, as in `bout.toml`.
    pub language: String,
    /// The language's name for people.
    pub title: String,
    /// A sentence that says how to install its tools, if bout can do that.
    #[serde(skip)]
    pub setup_advice: Option<String>,
    /// Whether all of its tools are ready.
    pub ready: bool,
    /// The tools that it needs.
    pub tools: Vec<Diagnosis>,
}

impl Host {
    /// Makes a working bot in `folder`, with its own copy of the SDK. It never overwrites a file.
    ///
    /// `game` is as [`Self::game`] takes it.
    pub fn new_bot(&self, folder: &Path, language: &str, game: &str) -> Result<NewBot> {
        let builder = Builder::from_env()?;
        let game = self.game(game)?;
        let created = self.starter(&builder, folder, language, &game)?.write(folder)?;
        let foes = self.default_field(&game)?.into_iter().map(|bot| bot.name);
        let foes: Vec<_> = if game.is_custom() { foes.rev().collect() } else { vec!["random".into()] };
        let language = builder.languages.get(&created.language)?;
        let mut missing_tools = builder.diagnose(language)?;
        missing_tools.retain(|tool| tool.health != Health::Ready);
        Ok(NewBot {
            language_title: language.title().into(),
            language: created.language,
            game: created.game,
            start_at: created.start_at,
            files: created.files,
            note: created.note,
            setup_advice: language.setup_advice().filter(|_| !missing_tools.is_empty()),
            missing_tools,
            foes: foes.into_iter().cycle().take(game.seats()[0] - 1).collect(),
            seats: game.seats()[0],
            is_for_custom_game: game.is_custom(),
        })
    }

    pub(crate) fn starter(&self, builder: &Builder, folder: &Path, language: &str, game: &Game) -> Result<Starter> {
        let Some(wit) = game.wit() else { return Ok(builder.starter(folder, language, game.name())?) };
        let example = self.usual_legal_command(game)?.unwrap_or_else(|| wit.types.command.arbitrary(&mut |_| 0));
        let custom = CustomGame { wit, role: Role::Bot, example: &example, wit_path: None };
        Ok(builder.custom_starter(folder, language, &custom)?)
    }

    /// Builds a bot's folder even if it is up to date, and copies the result to `out` if that is given.
    ///
    /// A folder in a [`Plan`](crate::Plan) is built automatically, so this is mostly for getting the file.
    pub fn build(&self, folder: &Path, out: Option<&Path>) -> Result<BuiltBot> {
        let mut built = build(self, folder, Rebuild::Always).inspect_err(|_| {
            if let Some(out) = out.filter(|out| out.is_file()) {
                self.observer().warning(&format!("{} is left as it was", out.display()));
            }
        })?;
        if built.program.runtime().is_some() {
            field::load_all(self, &[(source_path(folder).display().to_string(), built.program.clone())])?;
        }
        if !bundling::paths(&built.program).is_empty() {
            built.path = bout_builder::keep_built(folder, &built.path, built.program.bytes())?;
        }
        if let Some(out) = out {
            check_out(out, folder, &built)?;
            files::write(out, built.program.bytes())?;
            built.path = out.into();
        }
        Ok(built)
    }

    /// Replaces a bot's `bout-sdk` with this release's. Gives where the old one now is, or `None` if it was up to date.
    pub fn update_sdk(&self, folder: &Path) -> Result<Option<PathBuf>> {
        Ok(Builder::from_env()?.update_sdk(folder)?)
    }

    /// Checks the tools of one language, or of all.
    pub fn toolchains(&self, language: Option<&str>) -> Result<Toolchains> {
        let builder = Builder::from_env()?;
        let languages = match language {
            Some(name) => vec![builder.languages.get(name)?],
            None => builder.languages.iter().collect(),
        };
        let statuses = languages.par_iter().map(|language| {
            let tools = builder.diagnose(language)?;
            let ready = tools.iter().all(|tool| tool.health == Health::Ready);
            let (title, setup_advice) = (language.title().into(), language.setup_advice());
            Ok(LanguageStatus { language: language.name().into(), title, ready, setup_advice, tools })
        });
        Ok(Toolchains { folder: builder.toolchains.folder().into(), languages: statuses.collect::<Result<_>>()? })
    }

    /// Installs a language's pinned tools with micromamba and npm, and checks them.
    ///
    /// If micromamba is not installed, `fetch` is asked for the bytes at its web address.
    pub fn set_up(&self, language: &str, fetch: impl Fn(&str) -> std::io::Result<Vec<u8>>) -> Result<Toolchains> {
        let builder = Builder::from_env()?;
        builder.set_up(builder.languages.get(language)?, &|url| Ok(fetch(url)?), &|step| self.observer().note(step))?;
        self.toolchains(Some(language))
    }
}

pub(crate) fn build(host: &Host, folder: &Path, rebuild: Rebuild) -> Result<BuiltBot> {
    let builder = Builder::from_env()?;
    let announce = |language: &Language| {
        let advice = language.note().filter(|_| builder.is_first_build(language));
        let advice = advice.map(|note| format!(". {note}")).unwrap_or_default();
        host.observer().note(&format!("Building {} ({}){advice}", folder.display(), language.title()));
    };
    let Built { path, language, game, form, bytes, messages, .. } = builder.build(folder, rebuild, &announce)?;
    if !messages.is_empty() {
        host.observer().note(&messages);
    }
    let mut program =
        host.identify(Program::of_file(&path.file_name().unwrap_or_default().to_string_lossy(), bytes))?;
    if Manifest::custom(folder)?.is_some() {
        program = game::as_module(program);
    }
    if let Some(runtime) = program.runtime()
        && let Some(files) = builder.script_folder(folder)?
    {
        program = bundling::bundle(program, runtime, folder, files, bundling::is_named)?;
    }
    // Whoever builds a folder already runs what its author wrote.
    host.sandbox()?.trust(&program);
    Ok(BuiltBot { path, language, game, form, program })
}

/// The bot's folder that `path` is, or is inside of. If there is none, `path` itself.
pub fn enclosing_bot_folder(path: &Path) -> PathBuf {
    let depth = path
        .canonicalize()
        .ok()
        .filter(|real| real.is_dir())
        .and_then(|real| real.ancestors().position(|folder| folder.join(MANIFEST).is_file()));
    let start = if path == Path::new(".") && depth > Some(0) { Path::new("") } else { path };
    (0..depth.unwrap_or(0)).fold(start.to_owned(), |path, _| path.join(".."))
}

/// The bot's folder that this file is the main script of, if there is one.
pub(crate) fn folder_of_script(file: &Path) -> Option<&Path> {
    let folder = file.parent().map(|parent| if parent == Path::new("") { Path::new(".") } else { parent })?;
    let is_script = ProgramKind::of_file(&file.to_string_lossy()) == ProgramKind::Script;
    (is_script && source_path(folder).file_name() == file.file_name() && folder.join(MANIFEST).is_file())
        .then_some(folder)
}

/// The path that an error in this folder's program should name: its script, if it is one.
pub(crate) fn source_path(folder: &Path) -> PathBuf {
    let script = || {
        let builder = Builder::from_env().ok()?;
        let manifest = Manifest::read(folder).ok()?;
        Some(folder.join(builder.languages.get(&manifest.language).ok()?.script()?))
    };
    script().unwrap_or_else(|| folder.to_owned())
}

/// The file's name must match its contents, and a typing mistake must not overwrite a source file.
fn check_out(out: &Path, folder: &Path, built: &BuiltBot) -> Result<()> {
    let named = Program::of_file(&out.to_string_lossy(), []);
    let named_as_script = named.kind == ProgramKind::Script;
    let shown = out.display();
    if built.form == Form::Script {
        let extension = built.program.extension();
        ensure!(named.extension() == extension, "this bot is a script; end --out in .{extension}, not as {shown}");
        let is_source = bundling::paths(&built.program).iter().any(|file| files::is_same(&folder.join(file), out));
        ensure!(!is_source, "{shown} is one of the bot's own source files; choose another --out");
        return Ok(());
    }
    ensure!(!named_as_script, "{shown} would be read as a script; end --out in .wasm");
    if out.is_file() {
        let start = bout_files::read_regular(out, 4).map_err(|error| StoreError::io(out, &error))?;
        ensure!(start.is_empty() || start == b"\0asm", "{shown} exists and is not WebAssembly; choose another --out");
    }
    Ok(())
}
