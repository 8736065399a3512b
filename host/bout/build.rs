//! Lists the built house bots and the example games, so that the library embeds every one and no list is kept by hand.

#[path = "../builder/src/tree.rs"]
#[expect(dead_code, reason = "the builder uses the rest")]
mod tree;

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
    let is_left_out =
        |name: &str| NOT_EMBEDDED.contains(&name) || (name.starts_with('.') && !name.starts_with(".gitignore"));
    let mut files = tree::files_under(&root, &is_left_out)?;
    files.sort_by_key(|path| (Path::new(path).with_extension(""), path.clone()));
    Ok(files)
}
