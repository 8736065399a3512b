//! `bout game`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bout::{GameCheckOptions, GameStart, files, parse};
use bout_core::text;
use clap::{Args, Subcommand};
use serde_json::json;

use super::new::as_argument;
use crate::{args::GlobalArgs, exit::Answer, format, terminal};

#[derive(Args)]
#[command(
    about = "Make, check and pack a game of your own",
    after_help = "\
Examples:
  bout game new mygame && bout game check mygame && bout league --game mygame --out demo
  bout game new cycles --from light-cycles
  bout game build mygame --out mygame.game"
)]
pub struct Game {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Make a small working game to start from. No file is ever overwritten
    New {
        /// The game's folder; the game is named after it
        #[arg(value_name = "DIR")]
        folder: PathBuf,

        /// The referee's language: js, python or rust [default: js]
        #[arg(long, visible_alias = "language", value_name = "LANGUAGE")]
        lang: Option<String>,

        /// Copy an example instead: connect-four (Rust), light-cycles (JavaScript) or kuhn-poker (Python)
        #[arg(long, value_name = "EXAMPLE", conflicts_with = "lang")]
        from: Option<String>,
    },
    /// Play a game at random, and say what is wrong with it. The status is 1 if anything is
    Check {
        /// The game's folder or file
        #[arg(value_name = "DIR|FILE", default_value = ".")]
        game: PathBuf,

        /// Ordinary matches at each number of seats; each kind of misbehaving player gets a tenth as many
        #[arg(long, value_name = "N", default_value = "100", value_parser = parse::amount)]
        matches: u64,

        /// Any text
        #[arg(long, value_name = "TEXT", default_value = "0", allow_hyphen_values = true)]
        seed: String,
    },
    /// Pack a game with its README and house bots into one file, which --game takes and which needs no toolchain
    Build {
        /// The game's folder
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,

        /// The file to write [default: NAME.game]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

impl Game {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        match self.action {
            Action::New { folder, lang, from } => {
                let language = GameStart::Language(lang.as_deref().unwrap_or("js"));
                new(global, &folder, from.as_deref().map_or(language, GameStart::Example))
            }
            Action::Check { game, matches, seed } => {
                let mut options = GameCheckOptions::default();
                options.matches = matches;
                options.seed = seed;
                let check = global.host().check_game(&game, &options)?;
                terminal::print_result(global.json, &check, || format::game::check(&check))?;
                Ok(if check.passed { Answer::Done } else { Answer::No })
            }
            Action::Build { folder, out } => build(global, &folder, out),
        }
    }
}

fn new(global: &GlobalArgs, folder: &Path, start: GameStart<'_>) -> Result<Answer> {
    let game = global.host().new_game(folder, start)?;
    let json = json!({
        "folder": folder.to_string_lossy(),
        "game": game.name,
        "start_at": game.start_at.to_string_lossy(),
        "files": game.files,
    });
    terminal::print_result(global.json, &json, || {
        format!(
            "Made the game {}. Edit {} and {}, and try it:\n\n  bout game check {3}\n  bout league --game {3} --out demo",
            game.name,
            folder.join("game.wit").display(),
            game.start_at.display(),
            as_argument(folder),
        )
    })?;
    Ok(Answer::Done)
}

fn build(global: &GlobalArgs, folder: &Path, out: Option<PathBuf>) -> Result<Answer> {
    let host = global.host();
    // With the dot, a folder named arena is not taken for the built-in game.
    let game = host.game(&Path::new(".").join(folder.strip_prefix(".").unwrap_or(folder)).to_string_lossy())?;
    let out = out.unwrap_or_else(|| format!("{}.game", game.name()).into());
    let is_free =
        !out.is_file() || files::read(&out).is_ok_and(|old| old.is_empty() || host.game_from_file(&old).is_ok());
    ensure!(is_free, "{} exists and is not a game's file; choose another --out", out.display());
    let file = host.game_file(&game)?;
    files::write(&out, &file)?;

    let (path, sha256) = (out.display().to_string(), game.sha256().unwrap_or_default());
    let json = json!({ "path": path, "game": game.name(), "bytes": file.len(), "sha256": sha256 });
    terminal::print_result(global.json, &json, || {
        format!("{path}: the game {}; {} bytes, digest {sha256}", game.name(), text::grouped(file.len() as u64))
    })?;
    Ok(Answer::Done)
}
