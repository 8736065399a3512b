//! `bout new`.

use std::{
    iter,
    path::{Path, PathBuf},
};

use anyhow::Result;
use bout_core::text;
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
  bout new taker --lang python --game ./nim

The folder gets its own copy of the SDK. No file is ever overwritten."
)]
pub struct New {
    /// The bot's folder; the bot is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// python, js, typescript, rust, c, cpp, go or assemblyscript; `bout doctor` lists them
    #[arg(long, visible_alias = "language", value_name = "LANGUAGE")]
    lang: String,

    /// arena, baseball, or a custom game's folder or file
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
            let own = as_argument(&self.folder);
            let foes = bot.foes.iter().map(|foe| text::shell_word(foe)).chain(iter::repeat(own.clone()));
            let mut words: Vec<_> = iter::once(own).chain(foes).take(bot.seats).collect();
            words.extend(bot.is_for_custom_game.then(|| format!("--game {}", text::shell_word(&self.game))));
            format!(
                "Made a bot for {} in {}. Edit {}, and play it:\n\n  bout match {}{}",
                bot.game,
                bot.language_title,
                bot.start_at.display(),
                words.join(" "),
                bot.note.as_ref().map(|note| format!("\n\n{note}")).unwrap_or_default(),
            )
        })?;
        for tool in &bot.missing_tools {
            terminal::warn(&tool.to_string());
        }
        if let Some(advice) = &bot.setup_advice {
            terminal::note(advice);
        }
        Ok(Answer::Done)
    }
}

/// The folder as it must be typed: quoted for a shell, and not to be taken for a house bot, a built-in game or a flag.
pub(super) fn as_argument(folder: &Path) -> String {
    let mut text = folder.display().to_string();
    let names_a_house_bot = bout::house_bots(None).iter().flatten().any(|bot| bot.name.eq_ignore_ascii_case(&text));
    if text.starts_with('-') || names_a_house_bot || bout::games().any(|game| game.eq_ignore_ascii_case(&text)) {
        text.insert_str(0, "./");
    }
    text::shell_word(&text)
}
