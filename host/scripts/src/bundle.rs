//! A script of several files as one: the main file's text, followed by comments that hold the others.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use bout_core::ScriptLanguage;

const HEADING: &str = "bout bundle 1 ";
const MAX_FILES: usize = 1000;
const MAX_PATH_BYTES: usize = 200;

/// A module script's files. A lone file is a bundle with no others.
#[derive(Debug, PartialEq, Eq)]
pub struct Bundle {
    pub main_path: String,
    pub main: String,
    /// By path, as [`normalise`] gives it.
    pub others: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    /// A lone file always has the same path, so that its fuel does not depend on what it is called.
    pub fn lone(main: String, language: ScriptLanguage) -> Self {
        Self { main_path: format!("bot.{}", language.extension()), main, others: BTreeMap::new() }
    }

    /// The error reads on from the file's name.
    pub fn unpack(text: &str, language: ScriptLanguage) -> Result<Self, String> {
        let comment = comment(language);
        let Some((main, trailer)) = text.rsplit_once(&format!("\n{comment}{HEADING}")) else {
            return Ok(Self::lone(text.into(), language));
        };
        let damaged =
            || "the files that are bundled at its end are damaged; build it again with `bout build`".to_owned();
        let mut lines = trailer.lines().filter(|line| !line.trim().is_empty());
        let (main_path, count): (String, usize) =
            serde_json::from_str(lines.next().unwrap_or_default()).map_err(|_| damaged())?;
        let file = |line: &str| {
            let (path, contents): (String, &str) = serde_json::from_str(line.strip_prefix(comment)?).ok()?;
            Some((path, BASE64_STANDARD.decode(contents).ok()?))
        };
        let others: BTreeMap<_, _> = lines.map(file).collect::<Option<_>>().ok_or_else(damaged)?;
        if others.len() != count || others.contains_key(&main_path) {
            return Err(damaged());
        }
        let bundle = Self { main_path, main: main.into(), others };
        bundle.check().map(|()| bundle)
    }

    /// The one file. It is still valid source, so it reads as the main file does.
    pub fn pack(&self, language: ScriptLanguage) -> Result<String, String> {
        self.check()?;
        let comment = comment(language);
        let heading = serde_json::json!([self.main_path, self.others.len()]);
        let mut text = format!("{}\n{comment}{HEADING}{heading}\n", self.main);
        for (path, contents) in &self.others {
            text += &format!("{comment}{}\n", serde_json::json!([path, BASE64_STANDARD.encode(contents)]));
        }
        Ok(text)
    }

    /// The main file's first.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        [&self.main_path].into_iter().chain(self.others.keys()).map(String::as_str)
    }

    fn check(&self) -> Result<(), String> {
        if self.others.len() >= MAX_FILES {
            return Err(format!("it has over {MAX_FILES} files, the maximum for a script; join or remove some"));
        }
        let is_plain = |path: &str| {
            (1..=MAX_PATH_BYTES).contains(&path.len())
                && normalise(path) == path
                && !path.chars().any(|character| character == ':' || bout_core::text::is_control(character))
        };
        match self.paths().find(|path| !is_plain(path)) {
            Some(path) => Err(format!("its file {path:.60?} has a path that is too long or not plain; rename it")),
            None => Ok(()),
        }
    }
}

/// A path as the runtimes see it: without `.` and `..`. Whatever lies above the bot's folder appears inside it.
pub fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether a file is code in this language, and not data.
pub fn is_source(path: &str, language: ScriptLanguage) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    extension == language.extension() || language == ScriptLanguage::JavaScript && extension == "mjs"
}

fn comment(language: ScriptLanguage) -> &'static str {
    if language == ScriptLanguage::Python { "# " } else { "// " }
}

#[cfg(test)]
mod tests {
    use ScriptLanguage::Python;

    use super::*;

    fn sample() -> Bundle {
        let others = [("lib/a b.py".into(), b"x = 1".to_vec()), ("weights.bin".into(), vec![0, 255, 10])];
        Bundle { main_path: "bot.py".into(), main: "import lib".into(), others: others.into() }
    }

    #[test]
    fn a_bundle_survives_other_line_ends() {
        let packed = sample().pack(Python).unwrap();
        assert_eq!(Bundle::unpack(&packed, Python), Ok(sample()));
        assert_eq!(Bundle::unpack(&packed.replace('\n', "\r\n"), Python).unwrap().others, sample().others);
    }

    #[test]
    fn a_bundle_that_is_cut_off_or_leaves_its_folder_is_refused() {
        let packed = sample().pack(Python).unwrap();
        for length in packed.find('[').unwrap()..packed.len() - 1 {
            assert!(Bundle::unpack(&packed[..length], Python).unwrap_err().contains("damaged"), "{length}");
        }
        assert!(Bundle::unpack(&packed.replace("lib/a", "../a"), Python).unwrap_err().contains("not plain"));
    }
}
