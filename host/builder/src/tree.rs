//! Lists a folder's files in a fixed order. Build scripts share this file, so it uses only `std`.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The files under `root`, as sorted relative paths with `/`. Follows links. Leaves out what file managers write, and
/// whatever name `skip` takes.
pub fn files_under(root: &Path, skip: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    visit(root, "", skip, &mut Vec::new(), &mut files)?;
    files.sort();
    Ok(files)
}

/// What makes up the languages in `root`: each one's recipe, libraries and starters, but no build output.
pub fn language_files(root: &Path) -> io::Result<Vec<String>> {
    let mut files = files_under(root, &|name| matches!(name, ".bout" | ".git" | "node_modules" | "target"))?;
    files.retain(|file| {
        matches!(file.split('/').nth(1), Some("recipe.toml" | "library" | "custom-library" | "starters"))
    });
    Ok(files)
}

fn is_from_file_manager(name: &str) -> bool {
    matches!(name, ".DS_Store" | "__MACOSX" | "Thumbs.db" | "desktop.ini") || name.starts_with("._")
}

fn visit(
    folder: &Path,
    prefix: &str,
    skip: &dyn Fn(&str) -> bool,
    ancestors: &mut Vec<PathBuf>,
    files: &mut Vec<String>,
) -> io::Result<()> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("cannot read {}: {error}", folder.display()));
    let real = folder.canonicalize().map_err(named)?;
    if ancestors.contains(&real) {
        return Ok(());
    }
    ancestors.push(real);
    for entry in fs::read_dir(folder).map_err(named)? {
        let path = entry.map_err(named)?.path();
        let name = path.file_name().and_then(|name| name.to_str());
        let Some(name) = name.filter(|name| !skip(name) && !is_from_file_manager(name)) else { continue };
        // What is neither is a pipe or a broken link, such as an editor's lock.
        if path.is_dir() {
            visit(&path, &format!("{prefix}{name}/"), skip, ancestors, files)?;
        } else if path.is_file() {
            files.push(format!("{prefix}{name}"));
        }
    }
    ancestors.pop();
    Ok(())
}
