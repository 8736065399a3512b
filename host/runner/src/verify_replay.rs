//! Checking a lone replay.

use bout_core::{BOTS_GIVE, Difference, GameFailure, HostFailure, MatchRecord, MatchReplay};
use serde_json::Value;

use crate::Verdict;

/// `json` is what `replay` was read from. `played` is the match as the bots gave it just now, if they were run, and
/// `same_meter` says whether its fuel can be compared.
pub fn verify_match(
    json: &Value,
    replay: &MatchReplay,
    played: Option<Result<MatchRecord, GameFailure>>,
    same_meter: bool,
) -> Result<Verdict, HostFailure> {
    let (bots_run, MatchReplay { rulebook, record, .. }) = (played.is_some(), replay);
    let compare = |played| rulebook.compare(json, &rulebook.json(&replay.seating(), &played), BOTS_GIVE);
    let by_bots = played.and_then(|played| match played {
        Ok(played) if same_meter => compare(played),
        Ok(played) if played.hash == record.hash => None,
        Ok(played) => compare(without_fuel(played, record)),
        Err(failure) => Some(failed_again(&failure)),
    });
    // The bots can name the value that was changed, where the rules often see only a wrong hash.
    let difference = if by_bots.is_some() { by_bots } else { replay.check(json)? };
    let mut verdict = Verdict {
        checked: 1,
        identical: difference.is_none().into(),
        meter_checked: bots_run && same_meter,
        bots_run,
        matches: 1,
        hash: Some(record.hash),
        ..Verdict::default()
    };
    difference.into_iter().for_each(|difference| verdict.report(Some(0), difference));
    Ok(verdict)
}

/// A match that has a result can't have been played so.
pub(crate) fn failed_again(failure: &GameFailure) -> Difference {
    Difference {
        at: format!("step {}", failure.step.unwrap_or(0)),
        what: format!("the match has a result, but the game fails when it is played again: {}", failure.message),
    }
}

/// `played` with the fuel of `stored`, so that comparing the two finds only what happened otherwise.
pub(crate) fn without_fuel(mut played: MatchRecord, stored: &MatchRecord) -> MatchRecord {
    for (played, stored) in played.seats.iter_mut().zip(&stored.seats) {
        played.starts.clone_from(&stored.starts);
        played.calls.iter_mut().zip(&stored.calls).for_each(|(played, stored)| played.fuel = stored.fuel);
    }
    MatchRecord { meter_hash: stored.meter_hash, ..played }
}
