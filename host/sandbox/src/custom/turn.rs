//! What a referee says comes next, checked against its contract.

use std::sync::Arc;

use bout_core::{MAX_REASON_BYTES, MAX_SCORE, Outcome};
use serde_json::Value;

use super::datum::Datum;
use crate::stopped::Stopped;

#[derive(Clone, PartialEq)]
pub(super) struct Turn {
    /// Of the step that was just played: a seat, and why.
    pub violations: Vec<(usize, String)>,
    /// By seat, what it sees if the coming step asks it.
    pub observations: Vec<Option<Arc<Datum>>>,
    /// The scores and the reason.
    pub outcome: Option<(Vec<i64>, String)>,
}

impl Turn {
    /// Both values have passed their types. It asks nobody yet.
    pub fn new(seats: usize, violations: &Value, outcome: &Value) -> Result<Self, Stopped> {
        let violations = violations.as_array().into_iter().flatten().map(|violation| {
            let seat = violation["seat"].as_u64().unwrap_or_default() as usize;
            check_seat("reported a violation by", seat, seats)?;
            Ok((seat, violation["why"].as_str().unwrap_or_default().into()))
        });
        Ok(Self {
            violations: violations.collect::<Result<_, Stopped>>()?,
            observations: vec![None; seats],
            outcome: (!outcome.is_null()).then(|| read_outcome(outcome, seats).map_err(Stopped::game)).transpose()?,
        })
    }

    /// `observe` is called only for a seat that may be asked.
    pub fn ask(&mut self, seat: usize, observe: impl FnOnce() -> Result<Datum, Stopped>) -> Result<(), Stopped> {
        check_seat("asked", seat, self.observations.len())?;
        if self.observations[seat].is_some() {
            return Err(Stopped::game(format!("the referee asked seat {seat} twice in one step")));
        }
        self.observations[seat] = Some(Arc::new(observe()?));
        Ok(())
    }
}

fn check_seat(deed: &str, seat: usize, seats: usize) -> Result<(), Stopped> {
    match seat < seats {
        true => Ok(()),
        false => Err(Stopped::game(format!("the referee {deed} seat {seat}, but the seats are 0 to {}", seats - 1))),
    }
}

fn read_outcome(outcome: &Value, seats: usize) -> Result<(Vec<i64>, String), String> {
    let scores = outcome["scores"].as_array().into_iter().flatten();
    let scores: Vec<i64> = scores.filter_map(|score| score.as_str()?.parse().ok()).collect();
    let reason = outcome["reason"].as_str().unwrap_or_default();
    if scores.len() != seats {
        return Err(format!("the outcome needs one score for each of {seats} seats, but has {}", scores.len()));
    }
    if let Some(score) = scores.iter().find(|score| score.unsigned_abs() > MAX_SCORE) {
        return Err(format!("the outcome has the score {score}, but a score is from -{MAX_SCORE} to {MAX_SCORE}"));
    }
    if reason.len() > MAX_REASON_BYTES {
        return Err(format!("the outcome's reason has over {MAX_REASON_BYTES} bytes; name only the kind of ending"));
    }
    if reason == Outcome::FORFEIT {
        return Err(format!(
            "the outcome's reason is {reason:?}, which is bout's word for too many faults; use another"
        ));
    }
    Ok((scores, reason.into()))
}
