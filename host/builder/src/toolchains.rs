//! Finds a recipe's tools, runs them in a clean environment, and says what is wrong with them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fmt};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::placeholders::Placeholders;
use crate::recipe::{Recipe, Tool};
use crate::{Builder, Language};

/// What any tool may need to find its files and reach its registry. None of it shapes a compiler's output.
const KEPT_VARIABLES: &str = "HOME USER LOGNAME TMPDIR TMP TEMP XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES(X86) \
    HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY SSL_CERT_FILE SSL_CERT_DIR CURL_CA_BUNDLE";

/// Where a conda environment keeps programs.
const CONDA_PROGRAMS: &[&str] = if cfg!(windows) { &["", "Library/bin", "Scripts", "bin"] } else { &["bin"] };
/// On Windows, npm installs each program as a batch file.
const PROGRAM_ENDINGS: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };

pub struct Toolchains {
    folder: PathBuf,
    search_path: Vec<PathBuf>,
}

/// What `bout doctor` says of one tool.
#[derive(Debug, Serialize)]
pub struct Diagnosis {
    pub name: String,
    pub health: Health,
    pub path: Option<String>,
    pub version: Option<String>,
    pub min_version: Option<String>,
    /// The first line that a failed check printed.
    pub problem: Option<String>,
    pub install: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Health {
    Ready,
    Missing,
    TooOld,
    /// The program is there, but the check fails.
    Unusable,
}

impl Toolchains {
    /// Searches what `bout setup` installs in `folder`, then `PATH`.
    pub fn new(folder: PathBuf) -> Self {
        let path = env::var_os("PATH").unwrap_or_default();
        // A relative entry would mean another folder once a step runs in the bot's.
        let outer = env::split_paths(&path).filter_map(|entry| std::path::absolute(entry).ok());
        let conda = CONDA_PROGRAMS.iter().map(|inner| folder.join("conda").join(inner));
        // Collecting the components gives a path the system's own separators.
        let own = conda.chain([folder.join("node_modules/.bin")]).map(|path| path.components().collect());
        Self { search_path: own.chain(outer).collect(), folder }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn find(&self, program: &OsStr) -> Option<PathBuf> {
        let files: Vec<OsString> =
            PROGRAM_ENDINGS.iter().map(|ending| [program, OsStr::new(ending)].into_iter().collect()).collect();
        let mut paths = self.search_path.iter().flat_map(|folder| files.iter().map(|file| folder.join(file)));
        paths.find(|path| is_executable(path))
    }

    /// The `PATH` of a tool, by which it finds the others.
    pub(crate) fn path_variable(&self) -> Result<OsString> {
        env::join_paths(&self.search_path).context("the toolchains' folder cannot be put on PATH")
    }

    /// Runs a command line, whose first word is the program.
    pub(crate) fn run(&self, recipe: &Recipe, line: &[OsString], env: &[Variable], folder: &Path) -> Result<Output> {
        let (name, arguments) = line.split_first().context("the recipe has an empty command")?;
        let program = self.find(name).with_context(|| format!("{} is not installed", name.display()))?;
        let kept = |name: &str| {
            KEPT_VARIABLES.split(' ').any(|kept| kept.eq_ignore_ascii_case(name)) || recipe.keep_env.matches(name)
        };
        Command::new(&program)
            .args(arguments)
            .current_dir(folder)
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| name.to_str().is_some_and(kept)))
            .env("PATH", self.path_variable()?)
            .envs(env.iter().map(|(name, value)| (name, value)))
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run {}", program.display()))
    }
}

pub(crate) type Variable<'a> = (&'a str, OsString);

impl Builder {
    /// Runs the check of each tool that the language needs.
    pub fn diagnose(&self, language: &Language) -> Result<Vec<Diagnosis>> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        language.recipe.tools.iter().map(|tool| self.diagnose_tool(language, tool, scratch.path())).collect()
    }

    fn diagnose_tool(&self, language: &Language, tool: &Tool, scratch: &Path) -> Result<Diagnosis> {
        let placeholders = self.placeholders(language, scratch);
        let line = tool.check.iter().map(|word| placeholders.fill(word)).collect::<Result<Vec<_>>>()?;
        let path = self.toolchains.find(&line[0]);
        let (mut version, mut problem) = (None, None);
        let health = match self.toolchains.run(&language.recipe, &line, &[], scratch) {
            Ok(output) if output.status.success() => {
                version = version_in(&printed(&output)).map(str::to_owned);
                match (&version, &tool.min_version) {
                    (Some(found), Some(least)) if numbers(found) < numbers(least) => Health::TooOld,
                    _ => Health::Ready,
                }
            }
            Ok(output) => {
                problem = Some(printed(&output).lines().next().map_or(output.status.to_string(), str::to_owned));
                Health::Unusable
            }
            Err(_) if path.is_none() => Health::Missing,
            Err(error) => {
                problem = Some(format!("{error:#}"));
                Health::Unusable
            }
        };
        Ok(Diagnosis {
            name: tool.name.clone(),
            health,
            path: path.map(|path| path.display().to_string()),
            version,
            min_version: tool.min_version.clone(),
            problem,
            install: tool.install.clone(),
        })
    }

    /// The placeholders that need no bot.
    pub(crate) fn placeholders(&self, language: &Language, work: &Path) -> Placeholders {
        Placeholders::default()
            .with("work", work)
            .with("cache", self.cache.join(language.name()))
            .with("toolchains", &self.toolchains.folder)
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [path, version, least, problem] =
            [&self.path, &self.version, &self.min_version, &self.problem].map(|it| it.as_deref().unwrap_or_default());
        let name = &self.name;
        match self.health {
            Health::Ready if version.is_empty() => return write!(f, "{name}"),
            Health::Ready => return write!(f, "{name} {version} ({path})"),
            Health::Missing => write!(f, "{name} is not installed"),
            Health::TooOld => write!(f, "{name} {version} ({path}) is too old; it must be {least} or later"),
            Health::Unusable => write!(f, "{name} is not usable ({problem})"),
        }?;
        write!(f, "\n  to install it: {}", self.install)
    }
}

/// All that a command printed, on either stream.
pub(crate) fn printed(output: &Output) -> String {
    let streams = [&output.stdout, &output.stderr].map(|stream| String::from_utf8_lossy(stream));
    streams.iter().map(|text| text.trim_end()).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

fn version_in(text: &str) -> Option<&str> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    runs.map(|run| run.trim_matches('.')).find(|run| run.contains('.'))
}

/// Without trailing zeros, so that 1.24 is not older than 1.24.0.
fn numbers(version: &str) -> Vec<u64> {
    let mut numbers: Vec<u64> = version.split('.').map_while(|part| part.parse().ok()).collect();
    while numbers.pop_if(|last| *last == 0).is_some() {}
    numbers
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.is_file()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_found_and_compared_as_numbers() {
        assert_eq!(version_in("tool64 version tool1.26.3 linux/amd64"), Some("1.26.3"));
        assert_eq!(version_in("Done. 0.16.0-dev.7"), Some("0.16.0"));
        assert_eq!(version_in("build 7."), None);
        assert!(numbers("1.9.5") < numbers("1.24"));
        assert_eq!(numbers("1.24"), numbers("1.24.0"));
    }
}
