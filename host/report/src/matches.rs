//! The matches of a league's report: an index of them all, and the replays of a sample. `web/matches.js` reads both.

use std::collections::BTreeMap;

use askama::Template;
use bout_league::Slot;
use serde::Serialize;

use crate::survey::ranks;
use crate::{LeagueReport, Packed};

#[derive(Template)]
#[template(path = "matches.html")]
pub(crate) struct Matches<'a> {
    index: Packed,
    replays: Vec<(u64, &'a Packed)>,
}

/// `MatchIndex` in `web/types.d.ts` says what the fields hold.
#[derive(Serialize)]
struct Index<'a> {
    names: Vec<&'a str>,
    results: Vec<MatchResult<'a>>,
    pairings: BTreeMap<String, Vec<u64>>,
    command: &'a str,
}

#[derive(Serialize)]
struct MatchResult<'a> {
    winner: Option<usize>,
    reason: &'a str,
    faulted: bool,
}

impl<'a> Matches<'a> {
    pub fn new(report: &LeagueReport<'a>) -> Self {
        let (schedule, ranks) = (report.league.schedule(), ranks(report.league, report.summary));
        // Each course twice: as it is, and for a pairing whose ranks are in the opposite order to its names.
        let results = report.survey.courses.iter().flat_map(|course| {
            [0, 1].map(|turned| MatchResult {
                winner: course.winner.map(|winner| winner ^ turned),
                reason: &course.reason,
                faulted: course.faulted,
            })
        });
        let pairings = report.survey.pairings.iter().map(|(&pairing, matches)| {
            let [a, b] = pairing.map(|entry| ranks[entry]);
            let first = schedule.index(Slot { pairing, number: 0 }).unwrap_or_default();
            let mut last = 0;
            let figures = matches.iter().flat_map(|brief| {
                let number = first + u64::from(brief.number);
                [number - std::mem::replace(&mut last, number), 2 * u64::from(brief.course) + u64::from(a > b)]
            });
            (format!("{}-{}", a.min(b), a.max(b)), figures.collect())
        });
        let index = Index {
            names: report.summary.names().collect(),
            results: results.collect(),
            pairings: pairings.collect(),
            command: "bout report . --match",
        };
        let replays = report.replays.iter().filter_map(|(slot, replay)| Some((schedule.index(*slot)?, replay)));
        Self { index: Packed::new(&index), replays: replays.collect() }
    }
}
