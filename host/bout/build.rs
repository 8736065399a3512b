//! Lists the built house bots and the example games, so that the library embeds every one and no list is kept by hand.

use std::{env, fmt::Write, fs, io, path::Path};

/// What a build or an editor leaves in a game's folder.
const NOT_EMBEDDED: [&str; 4] = ["target", "bout-sdk", "__pycache__", "node_modules"];

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").unwrap_or_default();
    let mut bots = String::from("&[");
    for path in files_in("bots/built")? {
        if let Some((game, name)) = path.strip_suffix(".wasm").and_then(|path| path.split_once('/')) {
            let _ = write!(bots, "house_bot!({game:?}, {name:?}),");
        }
    }
    fs::write(Path::new(&out).join("house_bots.rs"), bots + "]")?;

    for (folder, list) in [("examples/games", "example_games.rs"), ("examples/game-starters", "game_starters.rs")] {
        let mut files = String::from("&[");
        for path in files_in(folder)? {
            let source = format!("/../../{folder}/{path}");
            let _ = write!(files, "({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {source:?}))),");
        }
        fs::write(Path::new(&out).join(list), files + "]")?;
    }
    Ok(())
}

/// The paths within a folder of the project, sorted without their endings.
fn files_in(folder: &str) -> io::Result<Vec<String>> {
    let root = Path::new("../..").join(folder);
    println!("cargo::rerun-if-changed={}", root.display());
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    while let Some(inner) = folders.pop() {
        for entry in fs::read_dir(root.join(&inner))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if NOT_EMBEDDED.contains(&name.as_str()) || (name.starts_with('.') && !name.starts_with(".gitignore")) {
                continue;
            }
            match entry.file_type()?.is_dir() {
                true => folders.push(format!("{inner}{name}/")),
                false => files.push(format!("{inner}{name}")),
            }
        }
    }
    files.sort_by_key(|path| (Path::new(path).with_extension(""), path.clone()));
    Ok(files)
}
