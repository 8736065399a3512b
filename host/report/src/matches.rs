//! The matches of a league's report: an index of them all, and the replays of a sample. `web/matches.js` reads both.

use askama::Template;
use serde::Serialize;

use crate::profiles::Profiles;
use crate::survey::ranks;
use crate::{Packed, Report};

#[derive(Template)]
#[template(path = "matches.html")]
pub(crate) struct Matches<'a> {
    index: Packed,
    replays: Vec<(u64, &'a Packed)>,
}

/// Where `web/search.js` puts the search for a bot.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<div class="search-place"><noscript><p>The search needs JavaScript.</p></noscript></div>"#
)]
pub(crate) struct SearchPlace;

/// `MatchIndex` in `web/types.d.ts` says what the fields hold. Like values stand together, so that they compress well.
#[derive(Default, Serialize)]
struct Index<'a> {
    names: Vec<&'a str>,
    ranked: usize,
    seats: usize,
    pairings: Vec<usize>,
    sizes: Vec<usize>,
    gaps: Vec<i64>,
    own_gaps: Vec<i64>,
    places: String,
    scores: Option<&'a [Option<i64>]>,
    endings: Vec<u16>,
    reasons: Vec<&'a str>,
    first_final: Option<u64>,
    profiles: Profiles,
    command: &'a str,
}

impl<'a> Matches<'a> {
    pub fn new(report: &'a Report<'_>) -> Self {
        let Report { league, summary, survey, .. } = report;
        let (timetable, ranks) = (league.timetable(), ranks(league, summary));
        let mut index = Index {
            names: summary.names().collect(),
            ranked: summary.standings.len(),
            seats: league.layout().seats,
            pairings: survey.entries.iter().map(|&entry| ranks[entry as usize]).collect(),
            places: survey.places.iter().map(|&place| char::from_digit(place.into(), 36).unwrap_or('0')).collect(),
            scores: survey.scores.as_deref(),
            reasons: survey.reasons(),
            profiles: Profiles::new(report),
            command: "bout report . --match",
            ..Index::default()
        };
        let (mut last, mut last_own) = (0, 0);
        for run in survey.runs() {
            index.sizes.push(run.matches.len());
            for brief in run.matches {
                let slot = run.slot(brief);
                let number = timetable.index(&slot).unwrap_or_default();
                if league.is_final(&slot) {
                    index.first_final.get_or_insert(number);
                }
                index.gaps.push(number as i64 - std::mem::replace(&mut last, number as i64));
                index.own_gaps.push(i64::from(slot.number) - std::mem::replace(&mut last_own, slot.number.into()));
                index.endings.push(2 * brief.ending.reason + u16::from(brief.ending.faulted));
            }
        }
        let replays = report.kept_replays().iter().filter_map(|(slot, replay)| Some((timetable.index(slot)?, replay)));
        let mut replays: Vec<_> = replays.collect();
        replays.sort_by_key(|&(number, _)| number);
        Self { index: Packed::new(&index), replays }
    }
}
