//! The builder without the host, for work on a recipe and for the script runtime. See `guest-sdk/README.md`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail};
use bout_builder::{Builder, Rebuild};

const USAGE: &str = "usage: new DIR LANGUAGE GAME | build DIR [--out FILE] | doctor | wrap MODULE OUT WORLD WIT...";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["new", folder, language, game] => {
            println!("{}", Builder::from_env()?.create(Path::new(folder), language, game)?.start_at.display());
        }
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

fn build(folder: &str, out: Option<&str>) -> Result<()> {
    let built = Builder::from_env()?.build(Path::new(folder), Rebuild::Always, &|_| {})?;
    built.messages.lines().for_each(|line| eprintln!("{line}"));
    if let Some(out) = out {
        fs::write(out, &built.bytes)?;
    }
    println!("{} ({} bytes)", out.map_or(built.path.as_path(), Path::new).display(), built.bytes.len());
    Ok(())
}
