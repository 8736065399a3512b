//! A script's files as its runtime is given them, and its errors in terms of the files that its author wrote.

use std::{collections::BTreeMap, sync::OnceLock};

use bout_core::{Program, Runtime, text};
use bout_scripts::{Bundle, SourceMap};

use crate::admission::{Refusal, caps};

/// Frames of a script's stack that are kept, as for a component.
const MAX_FRAMES: usize = 32;

pub(crate) struct Script {
    /// None for a classic script.
    pub runtime: Option<&'static Runtime>,
    pub files: Bundle,
    /// By path, what the runtime compiled when the script was loaded.
    pub code: BTreeMap<String, Vec<u8>>,
    /// What messages call the main file.
    main_name: String,
    source_map: OnceLock<Option<SourceMap>>,
}

/// A line of a stack, as the runtimes write it: `    at NAME (FILE:LINE:COLUMN)`, or only the place.
struct Frame<'a> {
    function: &'a str,
    file: &'a str,
    line: u32,
    column: u32,
}

impl Script {
    /// Reads a script's text, however it was saved.
    pub fn read(program: &Program) -> Result<Self, Refusal> {
        let bytes = program.bytes();
        caps::SCRIPT_BYTES.check(bytes.len())?;
        if bytes.starts_with(b"\0asm") {
            return Err(Refusal("it is WebAssembly, but named as a script; rename it to end in .wasm".into()));
        }
        let text = text::decode(bytes).map_err(Refusal)?;
        let files = match program.runtime() {
            Some(runtime) => Bundle::unpack(&text, runtime.language).map_err(Refusal)?,
            None => Bundle { main_path: "script".into(), main: text, others: BTreeMap::new() },
        };
        let main_name = program.file_name().filter(|_| files.others.is_empty()).unwrap_or(&files.main_path).into();
        Ok(Self { runtime: program.runtime(), files, code: BTreeMap::new(), main_name, source_map: OnceLock::new() })
    }

    /// The file and line that the author wrote, for a place in what the runtime was given. None if it is not theirs.
    pub fn original<'a>(&'a self, file: &'a str, line: u32, column: u32) -> Option<(&'a str, u32)> {
        if file != self.files.main_path {
            return self.files.others.contains_key(file).then_some((file, line));
        }
        let map = self.source_map.get_or_init(|| SourceMap::inline(&self.files.main));
        map.as_ref().and_then(|map| map.original(line, column)).or(Some((&self.main_name, line)))
    }

    /// Splits what a runtime reported into a message and the author's own frames. A classic script's stays in one piece.
    pub fn explain(&self, reported: &str) -> (String, Vec<String>) {
        if self.runtime.is_none() {
            return (self.with_advice(reported), Vec::new());
        }
        let (message, frames) = split(reported);
        let own = frames.iter().filter_map(|frame| {
            let (file, line) = self.original(frame.file, frame.line, frame.column)?;
            Some(text::printable(&format!("{:.200} ({file:.200}:{line})", frame.function)))
        });
        (self.with_advice(message), own.take(MAX_FRAMES).collect())
    }

    /// What a module's runtime reported while it compiled.
    pub fn refusal(&self, reported: &str) -> Refusal {
        let (message, frames) = split(reported);
        let place = frames.iter().find_map(|frame| {
            let (file, line) = self.original(frame.file, frame.line, frame.column)?;
            let file = if file == self.main_name { String::new() } else { format!("{file:.200}, ") };
            Some(format!("{file}line {line}, column {}: ", frame.column))
        });
        let advised = self.with_advice(message);
        let next_step = if advised == message && place.is_some() { "; fix the script there" } else { "" };
        Refusal(text::printable(&format!("{}{advised}{next_step}", place.unwrap_or_default())))
    }

    /// Says when a script is written as a module, but runs as a classic one.
    pub fn warning(&self) -> Option<&'static str> {
        let exports_observe =
            ["export function observe", "export const observe"].map(|it| self.files.main.contains(it));
        (self.runtime.is_none() && exports_observe.contains(&true)).then_some(
            "it exports `observe` but has no import, so it runs as a classic script, whose observations and commands \
             are different; to run it as a module, add the line: import \"bout\";",
        )
    }

    fn with_advice(&self, message: &str) -> String {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
        let is_classic = self.runtime.is_none();
        let advice = if is_classic && says(&["structuredClone is not defined"]) {
            "Only a module script has structuredClone. In a classic one, use JSON.parse(JSON.stringify(value))"
        } else if says(&["require is not defined", "process is not defined", "readline is not defined"]) {
            "A bot does not run in Node.js and has no standard input: bout calls its function for each move"
        } else if !is_classic && says(&["cannot convert BigInt to"]) {
            "A 64-bit integer such as setup.seed is a BigInt: use new Rng(seed), or Number(seed % 1000n)"
        } else if says(&["'Record' object is not subscriptable"]) {
            "What bout passes is not a dict: write seen.name, and not seen[\"name\"]"
        } else if !is_classic && self.files.others.is_empty() && says(&["No module named", "o such file"]) {
            "This script is a single file. For a bot of several files, put them in a folder that `bout new` made"
        } else {
            return message.into();
        };
        let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
        format!("{first}. {advice}{rest}")
    }
}

fn split(reported: &str) -> (&str, Vec<Frame<'_>>) {
    let (message, stack) = reported.split_at(reported.find("\n    at ").unwrap_or(reported.len()));
    (message.trim_end(), stack.lines().filter_map(Frame::parse).collect())
}

impl<'a> Frame<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let frame = line.strip_prefix("    at ")?;
        let named = frame.strip_suffix(')').and_then(|frame| frame.split_once(" ("));
        let (function, place) = named.unwrap_or(("<module>", frame));
        let (place, column) = place.rsplit_once(':')?;
        let (file, line) = place.rsplit_once(':')?;
        Some(Self { function, file, line: line.parse().ok()?, column: column.parse().ok()? })
    }
}
