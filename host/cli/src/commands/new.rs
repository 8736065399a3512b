//! `bout new`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::{args::GlobalArgs, exit::Answer, terminal};

#[derive(Args)]
#[command(
    about = "Make a working bot to start from",
    after_help = "\
Examples:
  bout new mybot --lang rust
  bout new guesser --lang js --game baseball

The folder gets its own copy of the SDK. No file is ever overwritten."
)]
pub struct New {
    /// The bot's folder; the bot is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// python, js, typescript, rust, c, cpp, go or assemblyscript; `bout doctor` lists them
    #[arg(long, visible_alias = "language", value_name = "LANGUAGE")]
    lang: String,

    /// arena or baseball
    #[arg(long, default_value = "arena")]
    game: String,
}

impl New {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let bot = global.host().new_bot(&self.folder, &self.lang, &self.game)?;
        let json = json!({
            "folder": self.folder.to_string_lossy(),
            "language": bot.language,
            "game": bot.game,
            "start_at": bot.start_at.to_string_lossy(),
            "files": bot.files,
        });
        terminal::print_result(global.json, &json, || {
            format!(
                "Made a bot for {} in {}. Edit {}, and play it:\n\n  bout match {} random{}",
                bot.game,
                bot.language_title,
                bot.start_at.display(),
                as_argument(&self.folder),
                bot.note.as_ref().map(|note| format!("\n\n{note}")).unwrap_or_default(),
            )
        })?;
        for tool in &bot.missing_tools {
            terminal::warn(&tool.to_string());
        }
        Ok(Answer::Done)
    }
}

/// The folder as it must be typed: quoted for a shell, and not to be taken for a house bot or a flag.
fn as_argument(folder: &Path) -> String {
    let mut text = folder.display().to_string();
    let names_a_house_bot = bout::house_bots(None).iter().flatten().any(|bot| bot.name.eq_ignore_ascii_case(&text));
    if text.starts_with('-') || names_a_house_bot {
        text.insert_str(0, "./");
    }
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
