//! What a verification found. Its JSON is what `bout verify --json` prints.

use std::fmt;

use bout_core::{Difference, Digest};
use bout_league::Shard;
use serde::{Deserialize, Serialize};

/// The most differences that are listed. The first in schedule order are kept, whichever thread found them.
const MAX_LISTED: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// Matches that the bots played again; with no bots, matches that were checked against the rules.
    pub checked: u64,
    /// Those of `checked` in which nothing differs.
    pub identical: u64,
    /// Whether fuel was compared too.
    pub meter_checked: bool,
    pub differences: Vec<Finding>,
    /// Differences beyond those listed.
    pub unlisted: u64,
    /// Whether any bot was run.
    pub bots_run: bool,
    /// Stored matches. All of them are checked against the rules.
    pub matches: u64,
    /// The league's hash, or a lone replay's, as it is stored.
    pub hash: Option<Digest>,
    /// If there is one, the counts are of that shard alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// None for what concerns the league as a whole.
    #[serde(rename = "match")]
    pub index: Option<u64>,
    pub at: String,
    pub what: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => write!(f, "match {index}, {}: {}", self.at, self.what),
            None => write!(f, "{}: {}", self.at, self.what),
        }
    }
}

impl Verdict {
    pub fn passed(&self) -> bool {
        self.differences.is_empty()
    }

    pub fn report(&mut self, index: Option<u64>, Difference { at, what }: Difference) {
        let place = self.differences.partition_point(|earlier| earlier.index <= index);
        self.differences.insert(place, Finding { index, at, what });
        self.unlisted += self.differences.len().saturating_sub(MAX_LISTED) as u64;
        self.differences.truncate(MAX_LISTED);
    }

    /// Reports a difference in the league as a whole.
    pub fn report_league(&mut self, at: &str, what: impl Into<String>) {
        self.report(None, Difference { at: at.into(), what: what.into() });
    }
}
