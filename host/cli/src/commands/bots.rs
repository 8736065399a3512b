//! `bout bots`.

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::{args::GlobalArgs, exit::Answer, terminal};

#[derive(Args)]
#[command(about = "List the house bots", after_help = "Example:\n  bout bots --game baseball")]
pub struct Bots {
    /// Only those of this game: arena, baseball, or a custom game's folder or file
    #[arg(long)]
    game: Option<String>,
}

impl Bots {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let host = global.host();
        let bots = match &self.game {
            Some(game) => host.house_bots(&host.game(game)?)?.into_iter(),
            None => bout::house_bots(None)?.into_iter(),
        };
        if global.json {
            let listed = bots.map(|bot| {
                json!({
                    "name": bot.name,
                    "game": bot.game,
                    "language": bot.language,
                    "default": bot.is_default,
                    "sha256": bot.program.digest(),
                    "about": bot.about,
                })
            });
            terminal::print_json(&listed.collect::<Vec<_>>())?;
        } else {
            let rows = bots.map(|bot| {
                let name = format!("{}{}", bot.name, if bot.is_default { " *" } else { "" });
                vec![bot.game, name, bot.language, bot.about]
            });
            let table = terminal::table(&["game", "bot", "language", ""], rows);
            terminal::print(&format!("{table}\n\n* plays when a league names no bots"))?;
        }
        Ok(Answer::Done)
    }
}
