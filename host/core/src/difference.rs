//! Finding the first place where two accounts of one match disagree.

use serde::Serialize;
use serde_json::Value;

use crate::{BuiltIn, Lineup, Record, Referee, Rulebook};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// "tick 17", or the part of the replay.
    pub at: String,
    pub what: String,
}

pub const RULES_GIVE: &str = "the recorded commands give";
pub const BOTS_GIVE: &str = "playing it again gives";

/// Keys that follow from the rest, in the order in which they are compared. A cause is named before its effects.
const DERIVED: [&str; 4] = ["bots", "outcome", "hash", "meter_hash"];

/// For the author's eyes, and covered by no hash.
const UNCHECKED: &str = "logs";

/// Says where two records differ, given that they do.
pub fn between_records(
    referee: &dyn Referee,
    lineup: Lineup<'_>,
    stored: &Record,
    found: &Record,
    source: &str,
) -> Difference {
    BuiltIn(referee).difference(&lineup.into(), &stored.into(), &found.into(), source)
}

pub(crate) fn between_replays(
    stored: &Value,
    found: &Value,
    timeline: &[(&str, &str)],
    source: &str,
) -> Option<Difference> {
    let causes = keys(stored, found).filter(|key| !DERIVED.contains(key) && *key != UNCHECKED);
    let mut path = Vec::new();
    let (was, is) = causes.chain(DERIVED).find_map(|key| descend(&mut path, Step::Key(key), stored, found))?;

    let mut places = Vec::new();
    let mut rest = &path[..];
    while let [Step::Key(key), Step::Index(index), deeper @ ..] = rest
        && let Some((_, word)) = timeline.iter().find(|(name, _)| name == key)
    {
        places.push(format!("{word} {index}"));
        rest = deeper;
    }
    let at = if places.is_empty() { spell(&path[..1]) } else { places.join(", ") };
    let field = if rest.is_empty() { "it".to_owned() } else { spell(rest) };
    Some(Difference { at, what: format!("{field} is {}, but {source} {}", show(was), show(is)) })
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

type Mismatch<'a> = (Option<&'a Value>, Option<&'a Value>);

/// Leaves `path` at the first mismatch under `step`, or as it was if there is none.
fn descend<'a>(path: &mut Vec<Step<'a>>, step: Step<'a>, stored: &'a Value, found: &'a Value) -> Option<Mismatch<'a>> {
    let pair = match step {
        Step::Key(key) => (stored.get(key), found.get(key)),
        Step::Index(index) => (stored.get(index), found.get(index)),
    };
    if pair.0 == pair.1 {
        return None;
    }
    path.push(step);
    match pair {
        (Some(stored @ Value::Object(_)), Some(found @ Value::Object(_))) => {
            keys(stored, found).find_map(|key| descend(path, Step::Key(key), stored, found))
        }
        (Some(stored @ Value::Array(a)), Some(found @ Value::Array(b))) => {
            (0..a.len().max(b.len())).find_map(|index| descend(path, Step::Index(index), stored, found))
        }
        _ => Some(pair),
    }
}

/// In the engine's own order, whatever order the stored file has them in.
fn keys<'a>(stored: &'a Value, found: &'a Value) -> impl Iterator<Item = &'a str> {
    [found, stored].into_iter().filter_map(Value::as_object).flat_map(|object| object.keys().map(String::as_str))
}

fn spell(path: &[Step<'_>]) -> String {
    let spelled: String = path
        .iter()
        .map(|step| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        })
        .collect();
    spelled.trim_start_matches('.').to_owned()
}

fn show(value: Option<&Value>) -> String {
    const LONGEST: usize = 70;
    let text = value.map_or("nothing".to_owned(), Value::to_string);
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}
