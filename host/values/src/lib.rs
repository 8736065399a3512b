//! A game's WIT types, and how their values look in JSON, JavaScript and Python. Knows no game and no WebAssembly.
//!
//! Inside the host, a value has the form of [`Dialect::Json`]. This crate is internal; the supported API is `bout`.

mod arbitrary;
mod flat;
mod game_wit;
mod numbering;
mod read;
mod types;
mod write;

pub use flat::text_word;
pub use game_wit::{GameWit, REFEREE_INTERFACE};
pub use numbering::Choice;
pub use read::Mismatch;
pub use types::{Interface, Type, convert};
pub use write::{arguments, shapes};

/// Who writes or reads a value. `docs/languages/script-values.md` gives the forms, and `runtime/README.md` their bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Json,
    JavaScript,
    Python,
}

#[rustfmt::skip]
const PYTHON_KEYWORDS: [&str; 32] = [
    "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except",
    "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise",
    "return", "try", "while", "with", "yield",
];

impl Dialect {
    /// How a field or a function with this name in the WIT is spelled.
    pub fn name(self, wit_name: &str) -> String {
        if self != Self::JavaScript {
            return wit_name.replace('-', "_");
        }
        let mut words = wit_name.split('-');
        let mut name = words.next().unwrap_or_default().to_owned();
        for word in words {
            let mut letters = word.chars();
            name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
            name.extend(letters);
        }
        name
    }

    /// A field's name, and a second one such as `from_` if Python can't write the first after a dot.
    pub fn spellings(self, wit_name: &str) -> impl Iterator<Item = String> + use<> {
        let alias = (self == Self::Python && PYTHON_KEYWORDS.contains(&wit_name)).then(|| format!("{wit_name}_"));
        [self.name(wit_name)].into_iter().chain(alias)
    }
}
