//! Installs the packages that a language's recipe pins, where `Toolchains` looks first.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::recipe::Packages;
use crate::toolchains::printed;
use crate::{Builder, Language, files, micromamba};

/// Gives the bytes at a web address.
pub type Fetch<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

impl Builder {
    /// Calls `announce` before each part that takes a while. `fetch` is called only if micromamba is not installed.
    pub fn set_up(&self, language: &Language, fetch: Fetch<'_>, announce: &dyn Fn(&str)) -> Result<()> {
        if language.setup_advice().is_none() {
            return Ok(());
        }
        let Packages { conda, npm } = &language.recipe.packages;
        let folder = self.toolchains.folder();
        files::make_folder(folder)?;
        let _lock =
            bout_files::FolderLock::acquire(folder).with_context(|| format!("cannot lock {}", folder.display()))?;

        if !conda.is_empty() {
            let program = match self.toolchains.find("micromamba".as_ref()) {
                Some(installed) => installed,
                None => micromamba::download_once(folder, fetch, announce)?,
            };
            let prefix = folder.join("conda");
            let verb = if prefix.join("conda-meta").is_dir() { "install" } else { "create" };
            let flags = [verb, "--yes", "--quiet", "--override-channels", "--channel=conda-forge"];
            self.install(&program, &flags, &prefix, conda, announce)?;
        }
        if !npm.is_empty() {
            let program = self.toolchains.find("npm".as_ref()).context("npm is not installed; install Node.js")?;
            let flags = ["install", "--save-exact", "--no-audit", "--no-fund", "--loglevel=error"];
            self.install(&program, &flags, folder, npm, announce)?;
        }
        Ok(())
    }

    /// Unlike a build, this gets the user's whole environment, which may name a mirror.
    fn install(
        &self,
        manager: &Path,
        flags: &[&str],
        prefix: &Path,
        packages: &[String],
        announce: &dyn Fn(&str),
    ) -> Result<()> {
        let listed = packages.join(", ");
        announce(&format!("Installing {listed} in {}", prefix.display()));
        let mut command = Command::new(manager);
        command.args(flags).arg("--prefix").arg(prefix).args(packages);
        command.env("PATH", self.toolchains.path_variable()?).stdin(Stdio::null());
        let output = command.output().with_context(|| format!("cannot run {}", manager.display()))?;
        ensure!(
            output.status.success(),
            "{} could not install {listed}:\n{}\nCheck your connection and run this again, or install the tools as \
             `bout doctor` says",
            manager.display(),
            printed(&output)
        );
        Ok(())
    }
}
