//! `bout bots`.

use anyhow::Result;
use bout_core::GameKind;
use bout_games::GAMES;
use clap::Args;
use serde_json::json;

use crate::{
    exit::Answer,
    house::{self, HOUSE_BOTS, HouseBot},
    setup::GlobalArgs,
    terminal,
};

#[derive(Args)]
#[command(about = "List the house bots", after_help = "Example:\n  bout bots --game baseball")]
pub struct Bots {
    /// Only those of this game
    #[arg(long)]
    game: Option<String>,
}

impl Bots {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let game = self.game.map(|game| GameKind::find(GAMES, &game)).transpose()?;
        let bots = HOUSE_BOTS.iter().filter(|bot| game.is_none_or(|game| game.name == bot.game));
        let is_default = |bot: &HouseBot| house::default_field(bot.game).contains(&bot.name);
        if global.json {
            let listed = bots.map(|bot| {
                json!({
                    "name": bot.name,
                    "game": bot.game,
                    "language": bot.says("language"),
                    "default": is_default(bot),
                    "sha256": bot.program().digest(),
                    "about": bot.says("about"),
                })
            });
            terminal::print_json(&listed.collect::<Vec<_>>())?;
        } else {
            let rows = bots.map(|bot| {
                let name = format!("{}{}", bot.name, if is_default(bot) { " *" } else { "" });
                vec![bot.game.into(), name, bot.says("language"), bot.says("about")]
            });
            let table = terminal::table(&["game", "bot", "language", ""], rows);
            terminal::print(&format!("{table}\n\n* plays when a league names no bots"))?;
        }
        Ok(Answer::Done)
    }
}
