//! The builder without the host, for work on a recipe and for the script runtime. See `guest-sdk/README.md`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, anyhow, bail};
use bout_builder::{Builder, CustomGame, Rebuild, Role};
use bout_values::GameWit;

const USAGE: &str = "usage: new DIR LANGUAGE GAME | bot DIR LANGUAGE WIT COMMAND | referee DIR LANGUAGE WIT COMMAND | \
                     build DIR [--out FILE] | doctor | wrap MODULE OUT WORLD WIT...";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["new", folder, language, game] => {
            println!("{}", Builder::from_env()?.create(Path::new(folder), language, game)?.start_at.display());
        }
        ["bot", folder, language, wit, example] => new_custom(Role::Bot, folder, language, wit, example)?,
        ["referee", folder, language, wit, example] => new_custom(Role::Referee, folder, language, wit, example)?,
        ["build", folder] => build(folder, None)?,
        ["build", folder, "--out", out] => build(folder, Some(out))?,
        ["doctor"] => {
            let builder = Builder::from_env()?;
            for language in builder.languages.iter() {
                builder.diagnose(language)?.iter().for_each(|diagnosis| println!("{diagnosis}"));
            }
        }
        ["wrap", module, out, world, ref wit @ ..] => {
            let wit: Vec<_> = wit.iter().map(PathBuf::from).collect();
            fs::write(out, bout_builder::wrap(&fs::read(module)?, world, &wit)?)?;
        }
        _ => bail!(USAGE),
    }
    Ok(())
}

/// `example` is a command, in JSON.
fn new_custom(role: Role, folder: &str, language: &str, wit: &str, example: &str) -> Result<()> {
    let wit = GameWit::parse(&fs::read_to_string(wit)?).map_err(|problem| anyhow!(problem))?;
    let game = CustomGame { wit: &wit, role, example: &serde_json::from_str(example)?, wit_path: None };
    println!("{}", Builder::from_env()?.create_custom(Path::new(folder), language, &game)?.start_at.display());
    Ok(())
}

fn build(folder: &str, out: Option<&str>) -> Result<()> {
    let built = Builder::from_env()?.build(Path::new(folder), Rebuild::Always, &|_| {})?;
    built.messages.lines().for_each(|line| eprintln!("{line}"));
    if let Some(out) = out {
        fs::write(out, &built.bytes)?;
    }
    println!("{} ({} bytes)", out.map_or(built.path.as_path(), Path::new).display(), built.bytes.len());
    Ok(())
}
