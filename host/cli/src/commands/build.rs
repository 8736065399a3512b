//! `bout build`.

use std::path::PathBuf;

use anyhow::Result;
use bout::{BuiltBot, Form};
use bout_core::text;
use clap::Args;
use serde_json::json;

use crate::{args::GlobalArgs, exit::Answer, terminal};

#[derive(Args)]
#[command(
    about = "Build a bot's folder into one file",
    after_help = "\
Examples:
  bout build mybot
  bout build mybot --out v1.wasm && bout compare mybot v1.wasm
  bout match mybot=v1.wasm cadence    under its old name, so on the same board

Any command that takes a bot builds its folder when the source has changed, so this is mostly for --out."
)]
pub struct Build {
    /// The folder that contains bout.toml, or one inside it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    /// Also write the bot here
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// First replace the folder's bout-sdk with this release's
    #[arg(long)]
    update_sdk: bool,
}

impl Build {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let (host, folder) = (global.host(), bout::enclosing_bot_folder(&self.folder));
        if self.update_sdk {
            terminal::note(&match host.update_sdk(&folder)? {
                Some(old) => format!("Updated bout-sdk. What it had before is in {}", old.display()),
                None => "bout-sdk is up to date.".into(),
            });
        }
        let BuiltBot { path, language, game, form, program, .. } = host.build(&folder, self.out.as_deref())?;
        let path = path.display().to_string();
        let size = program.bytes().len() as u64;
        let sha256 = program.digest();
        let json = json!({
            "path": path, "language": language, "game": game, "form": form, "bytes": size, "sha256": sha256,
        });
        terminal::print_result(global.json, &json, || {
            let what = if form == Form::Script { "a script" } else { "a component" };
            format!("{path}: {what}; {} bytes, sha256 {sha256}", text::grouped(size))
        })?;
        Ok(Answer::Done)
    }
}
