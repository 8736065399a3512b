//! Finds where a place in a bundler's output came from, so that errors name the author's own file and line.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;

use crate::normalise;

const INLINE: &str = "\n//# sourceMappingURL=data:application/json;";
const MAX_SOURCES: usize = 10_000;
const MAX_PATH_BYTES: usize = 1000;

pub struct SourceMap {
    sources: Vec<String>,
    /// In the order of their places in the output.
    segments: Vec<Segment>,
}

/// Lines and columns count from 0.
struct Segment {
    generated: (u32, u32),
    source: u32,
    line: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    source_root: Option<String>,
    sources: Vec<String>,
    mappings: String,
}

impl SourceMap {
    /// The map at the end of a script. None if it has none, or a damaged one, since a map only improves messages.
    pub fn inline(script: &str) -> Option<Self> {
        let (_, encoded) = script.rsplit_once(INLINE)?.1.lines().next()?.split_once("base64,")?;
        let stored: Stored = serde_json::from_slice(&BASE64_STANDARD.decode(encoded.trim()).ok()?).ok()?;
        let root = stored.source_root.unwrap_or_default();
        let is_too_long = |source: &String| root.len() + source.len() > MAX_PATH_BYTES;
        if stored.sources.len() > MAX_SOURCES || stored.sources.iter().any(is_too_long) {
            return None;
        }
        let sources = stored.sources.iter().map(|source| normalise(&format!("{root}/{source}"))).collect();

        // Each field is a difference from the same field of the segment before.
        let mut fields = [0u32; 3];
        let mut segments = Vec::new();
        for (generated_line, line) in (0..).zip(stored.mappings.split(';')) {
            fields[0] = 0;
            for segment in line.split(',').filter(|segment| !segment.is_empty()) {
                let mut digits = segment.bytes().peekable();
                for field in &mut fields {
                    if digits.peek().is_some() {
                        *field = field.checked_add_signed(vlq::decode(&mut digits).ok()?.try_into().ok()?)?;
                    }
                }
                let [column, source, line] = fields;
                segments.push(Segment { generated: (generated_line, column), source, line });
            }
        }
        Some(Self { sources, segments })
    }

    /// The original file and line. Lines and columns count from 1.
    pub fn original(&self, line: u32, column: u32) -> Option<(&str, u32)> {
        let place = (line.checked_sub(1)?, column.saturating_sub(1));
        let after = self.segments.partition_point(|segment| segment.generated <= place);
        let mut near = [after.checked_sub(1), Some(after)].into_iter().flatten().filter_map(|at| self.segments.get(at));
        let segment = near.find(|segment| segment.generated.0 == place.0)?;
        Some((self.sources.get(segment.source as usize)?, segment.line.saturating_add(1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_mappings(mappings: &str) -> Option<SourceMap> {
        let map = serde_json::json!({ "sourceRoot": "out/", "sources": ["../a.ts", "b.ts"], "mappings": mappings });
        SourceMap::inline(&format!("code{INLINE}base64,{}\n", BASE64_STANDARD.encode(map.to_string())))
    }

    #[test]
    fn a_place_is_found_on_its_own_line_only() {
        let map = with_mappings(";EAIA,UCEA;;ADDA").unwrap();
        let found = [(1, 1), (2, 1), (2, 12), (2, 13), (3, 1), (4, 9)].map(|(line, column)| map.original(line, column));
        let [a5, b7, a6] = [("a.ts", 5), ("out/b.ts", 7), ("a.ts", 6)].map(Some);
        assert_eq!(found, [None, a5, a5, b7, None, a6]);
    }

    #[test]
    fn a_map_with_too_many_or_too_long_paths_is_ignored() {
        let is_read = |count: usize, length: usize| {
            let map = serde_json::json!({ "sources": vec!["a".repeat(length); count], "mappings": "" });
            SourceMap::inline(&format!("{INLINE}base64,{}", BASE64_STANDARD.encode(map.to_string()))).is_some()
        };
        assert!(is_read(MAX_SOURCES, 1) && is_read(1, MAX_PATH_BYTES));
        assert!(!is_read(MAX_SOURCES + 1, 1) && !is_read(1, MAX_PATH_BYTES + 1));
    }

    #[test]
    fn a_damaged_map_is_ignored() {
        for mappings in ["D", "!", "g", "é", &format!("{}B", "/".repeat(12)), &format!("{}B", "/".repeat(40))] {
            assert!(with_mappings(mappings).is_none(), "{mappings}");
        }
    }
}
