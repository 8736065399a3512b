//! Checking a lone replay.

use bout_core::{BOTS_GIVE, Record, Replay};
use serde_json::Value;

use crate::Verdict;

/// `json` is what `replay` was read from. `played` is the match as the bots gave it just now, if they were run, and
/// `same_meter` says whether its fuel can be compared.
pub fn verify_replay(json: &Value, replay: &Replay, played: Option<Record>, same_meter: bool) -> Verdict {
    let (bots_run, by_rules) = (played.is_some(), replay.check(json).err());
    let by_bots = played.filter(|played| same_meter || played.hash != replay.record.hash).and_then(|played| {
        let played = if same_meter { played } else { without_fuel(played, &replay.record) };
        replay.referee.compare(json, &replay.referee.json(replay.lineup(), &played), BOTS_GIVE)
    });
    // The bots can name the very figure that was changed, where the rules often see only a wrong hash.
    let difference = by_bots.or(by_rules);
    let mut verdict = Verdict {
        checked: 1,
        identical: difference.is_none().into(),
        meter_checked: bots_run && same_meter,
        bots_run,
        matches: 1,
        hash: Some(replay.record.hash),
        ..Verdict::default()
    };
    difference.into_iter().for_each(|difference| verdict.report(Some(0), difference));
    verdict
}

/// `played` with the fuel of `stored`, so that comparing the two finds only what happened otherwise.
pub(crate) fn without_fuel(mut played: Record, stored: &Record) -> Record {
    for (played, stored) in played.steps.as_flattened_mut().iter_mut().zip(stored.steps.as_flattened()) {
        played.fuel = stored.fuel;
    }
    Record { starts: stored.starts.clone(), meter_hash: stored.meter_hash, ..played }
}
