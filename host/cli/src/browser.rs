//! Opening pages in the person's browser, or in the program that `BROWSER` names.

use std::{ffi::OsStr, io::Write};

use anyhow::{Context, Result};

use crate::terminal;

/// Without a browser, the person can still open the address themselves.
pub fn open(address: impl AsRef<OsStr>) {
    let address = address.as_ref();
    if let Err(error) = opener::open_browser(address) {
        terminal::warn(&format!("no browser could be started ({error}); open {} yourself", address.display()));
    }
}

/// The file stays among the temporary files, since a browser reads it only after this process has ended.
pub fn show(page: &str) -> Result<()> {
    let file = tempfile::Builder::new().prefix("bout-").suffix(".html").disable_cleanup(true).tempfile();
    let mut file = file.context("can't make a temporary file; set TMPDIR")?;
    file.write_all(page.as_bytes()).with_context(|| format!("cannot write {}", file.path().display()))?;
    terminal::note(&format!("\nThe match is in {}", file.path().display()));
    open(file.path());
    Ok(())
}
