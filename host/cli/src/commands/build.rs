//! `bout build`.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use bout_builder::{Form, Rebuild};
use bout_core::{ProgramKind, text};
use clap::Args;
use serde_json::json;

use crate::{building, exit::Answer, setup::GlobalArgs, stored, terminal};

#[derive(Args)]
#[command(
    about = "Build a bot's folder into a component",
    after_help = "\
Examples:
  bout build mybot
  bout build mybot --out v1.wasm && bout match mybot v1.wasm

Any command that takes a bot builds its folder when the source has changed, so this is mostly for --out."
)]
pub struct Build {
    /// The folder that holds bout.toml
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    /// Also write the bot here
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Build {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let built = building::build(&self.folder, Rebuild::Always).inspect_err(|_| {
            if let Some(out) = self.out.as_ref().filter(|out| out.is_file()) {
                terminal::warn(&format!("{} is left as it was", out.display()));
            }
        })?;
        if let Some(out) = &self.out {
            check_out(out, built.form)?;
            stored::write(out, &built.bytes)?;
        }
        let path = self.out.as_ref().unwrap_or(&built.path).display().to_string();
        let (language, game, form, size) = (built.language.clone(), built.game.clone(), built.form, built.bytes.len());
        let sha256 = building::program(built).digest();
        if global.json {
            terminal::print_json(&json!({
                "path": path, "language": language, "game": game, "form": form, "bytes": size, "sha256": sha256,
            }))?;
        } else {
            let what = if form == Form::Script { "a script, which needs no build" } else { "a component" };
            terminal::print(&format!("{path}: {what}; {} bytes, sha256 {sha256}", text::grouped(size as u64)))?;
        }
        Ok(Answer::Done)
    }
}

/// The file must play as what it is, and a slip of the hand must not cost a source file.
fn check_out(out: &Path, form: Form) -> Result<()> {
    let named_as_script = ProgramKind::of_file(&out.to_string_lossy()) == ProgramKind::Script;
    let shown = out.display();
    if form == Form::Script {
        ensure!(named_as_script, "this bot is a script, which plays as it is; end --out in .js, not as {shown}");
        return Ok(());
    }
    ensure!(!named_as_script, "{shown} would be read as a script; end --out in .wasm");
    let mut start = Vec::new();
    if out.is_file() {
        File::open(out)?.take(4).read_to_end(&mut start)?;
    }
    ensure!(start.is_empty() || start == b"\0asm", "{shown} exists and is not WebAssembly; choose another --out");
    Ok(())
}
