//! Lists the built house bots, so that the library embeds every one and no list is kept by hand.

use std::{env, fmt::Write, fs, io, path::Path};

fn main() -> io::Result<()> {
    let built = Path::new("../../bots/built");
    println!("cargo::rerun-if-changed={}", built.display());
    let mut bots = Vec::new();
    for game in fs::read_dir(built)? {
        for file in fs::read_dir(game?.path())? {
            let path = file?.path();
            let name = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
            if path.extension().is_some_and(|extension| extension == "wasm") {
                bots.push((name(path.parent().and_then(Path::file_name)), name(path.file_stem())));
            }
        }
    }
    bots.sort();
    let mut list = String::from("&[");
    for (game, name) in bots {
        let _ = write!(list, "house_bot!({game:?}, {name:?}),");
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("house_bots.rs"), list + "]")
}
