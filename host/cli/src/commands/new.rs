//! `bout new`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bout_builder::{Builder, Health};
use bout_games::GAMES;
use clap::Args;
use serde_json::json;

use crate::{building, exit::Answer, house, setup::GlobalArgs, terminal};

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
    /// The bot's folder; its name is the bot's
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// rust, c (for C++ too), go, assemblyscript or js; `bout doctor` lists them
    #[arg(long, visible_alias = "language", value_name = "LANGUAGE")]
    lang: String,

    /// arena or baseball
    #[arg(long, default_value = GAMES[0].name)]
    game: String,
}

impl New {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let builder = Builder::from_env()?;
        let created = builder.create(&self.folder, &self.lang, &self.game).map_err(building::blame)?;
        let language = builder.languages.get(&created.language)?;
        if global.json {
            terminal::print_json(&json!({
                "folder": self.folder.to_string_lossy(),
                "language": created.language,
                "game": created.game,
                "start_at": created.start_at.to_string_lossy(),
                "files": created.files,
            }))?;
        } else {
            terminal::print(&format!(
                "Made a bot for {} in {}. Edit {}, and play it:\n\n  bout match {} random{}",
                created.game,
                language.title(),
                created.start_at.display(),
                as_argument(&self.folder),
                created.note.map(|note| format!("\n\n{note}")).unwrap_or_default(),
            ))?;
        }
        for diagnosis in builder.diagnose(language)?.iter().filter(|it| it.health != Health::Ready) {
            terminal::warn(&diagnosis.to_string());
        }
        Ok(Answer::Done)
    }
}

/// The folder as it must be typed: quoted for a shell, and not to be taken for a house bot or a flag.
fn as_argument(folder: &Path) -> String {
    let mut text = folder.display().to_string();
    if text.starts_with('-') || !house::named(&text).is_empty() {
        text.insert_str(0, "./");
    }
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
