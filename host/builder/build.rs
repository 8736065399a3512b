//! Embeds the languages in guest-sdk/ and the WIT, as lists of paths and contents.

#[path = "src/tree.rs"]
mod tree;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // A build script runs in its package's folder.
    let root = Path::new("../..");
    let (sdks, wit) = (root.join("guest-sdk"), root.join("wit"));
    // Whole folders, so that a new file or language is noticed too.
    println!("cargo::rerun-if-changed=../../guest-sdk");
    println!("cargo::rerun-if-changed=../../wit");

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("languages.rs"), table("guest-sdk", &tree::language_files(&sdks)?))?;
    fs::write(out.join("wit.rs"), table("wit", &tree::files_under(&wit, &|_| false)?))
}

fn table(folder: &str, files: &[String]) -> String {
    let row = |file: &String| {
        let path = format!("/../../{folder}/{file}");
        format!("({file:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
    };
    format!("&[\n{}]\n", files.iter().map(row).collect::<String>())
}
