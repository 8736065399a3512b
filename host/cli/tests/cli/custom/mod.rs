//! Custom games.

mod arena;
mod authoring;
mod languages;
mod nim;
mod referees;
mod stored;
mod tables;
mod values;

use crate::support::{Scratch, checkout};

/// A scratch folder with the game `nim`, and three bots for it.
fn with_nim() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/games/nim"), "nim");
    scratch.write("perfect.js", "export const observe = ({ left }) => left % 4 || 1;");
    scratch.write("greedy.py", "def observe(seen):\n    return 5\n");
    scratch.write("broken.js", "export const observe = () => { throw new Error('oops'); };");
    scratch
}

/// Replaces a text that must be in the file.
#[track_caller]
fn edit(scratch: &Scratch, file: &str, from: &str, to: &str) {
    let text = scratch.read(file);
    assert!(text.contains(from), "{file} has no {from:?}");
    scratch.write(file, text.replacen(from, to, 1));
}
