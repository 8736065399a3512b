//! `verification.json`: the latest verdict on a league's folder, which its report shows.

use std::path::Path;

use bout_core::{Digest, Preimage};
use bout_files::{read_regular, write_inside};
use bout_report::Verification;
use bout_season::Closing;
use serde::{Deserialize, Serialize};

use crate::{stored::StoredLeague, verification::Findings};

const FILE: &str = "verification.json";
const MAX_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct StoredVerdict {
    #[serde(flatten)]
    verification: Verification,
    /// A digest of all that was checked. The league's hash is not enough, since a changed row can keep its hashes.
    contents: Option<Digest>,
}

/// The verdict that was left in the league's folder, unless anything that it is about has changed since.
pub(super) fn read(stored: &StoredLeague) -> Option<Verification> {
    let bytes = read_regular(&stored.store.folder().join(FILE), MAX_BYTES).ok()?;
    let record: StoredVerdict = serde_json::from_slice(&bytes).ok()?;
    (record.contents? == contents(stored)?).then_some(record.verification)
}

/// Leaves a verdict in the folder if that can be written, and gives the one that stands now, and whether it is new.
/// A pass does not replace what a more thorough run found.
pub(super) fn write(folder: &Path, Findings { verdict, league, .. }: &Findings) -> (Verification, bool) {
    let stored = league.as_ref().map(|(stored, _)| stored);
    let verification = Verification {
        hash: verdict.hash.unwrap_or_default(),
        matches: verdict.matches,
        replayed: if verdict.bots_run { verdict.checked } else { 0 },
        meter_checked: verdict.meter_checked,
        differences: verdict.differences.iter().map(ToString::to_string).collect(),
    };
    let stands = |earlier: &Verification| {
        *earlier == verification || (verdict.passed() && earlier.replayed > verification.replayed)
    };
    if let Some(earlier) = stored.and_then(read).filter(stands) {
        return (earlier, false);
    }
    let record = StoredVerdict { verification, contents: stored.and_then(contents) };
    // A folder that can't be written can still be verified.
    let _ = write_inside(&folder.join(FILE), format!("{}\n", serde_json::json!(record)).as_bytes());
    (record.verification, true)
}

fn contents(stored: &StoredLeague) -> Option<Digest> {
    let league = stored.totals().ok()?.fingerprint(stored.store.league());
    let season = read_regular(&stored.store.folder().join(Closing::FILE), MAX_BYTES).unwrap_or_default();
    Some(Preimage::new("bout verified").digest(league).bytes(&season).finish())
}
