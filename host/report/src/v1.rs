//! The two-seat items of 1.0.0, as wrappers over the general ones.

use std::borrow::Cow;

use bout_core::text::grouped;
use bout_core::{LogEntry, MatchReplay, Record, Replay};
use bout_league::{League, LeagueSummary, MatchSlot, Pair, Slot, Summary};
use serde_json::Value;

use crate::{Packed, Report, ShownMatch, Standings, Survey, Verification, WinTable};

/// A [`Report`] of a built-in game's league.
#[derive(Clone, Copy)]
pub struct LeagueReport<'a> {
    pub league: &'a League,
    pub summary: &'a Summary,
    pub survey: &'a Survey,
    /// Every parameter of the rules, by its key.
    pub rules: &'a [(&'a str, u64)],
    /// The replays of [`Survey::sample`].
    pub replays: &'a [(Slot, Packed)],
    /// How many of them lack their logs.
    pub without_logs: usize,
    /// Shown only if it is of this league's hash.
    pub verification: Option<&'a Verification>,
}

impl LeagueReport<'_> {
    pub fn render(&self) -> String {
        let parameters: Vec<_> = self.rules.iter().map(|&(key, value)| (key.into(), grouped(value))).collect();
        let replays: Vec<_> = self.replays.iter().map(|(slot, replay)| ((*slot).into(), replay.clone())).collect();
        let report = Report {
            league: self.league,
            summary: &general(self.summary),
            survey: self.survey,
            title: None,
            parameters: &parameters,
            replays: &replays,
            without_logs: self.without_logs,
            keep_all_replays: true,
            verification: self.verification,
        };
        report.render()
    }
}

impl Survey {
    /// [`Self::add_match`] for two seats.
    pub fn add(&mut self, slot: Slot, record: &Record) {
        self.add_match(&slot.into(), &record.into());
    }

    /// [`Self::sample_by_priority`] for two seats, in schedule order.
    pub fn sample(&self, league: &League, summary: &Summary, size: Option<usize>) -> Vec<Slot> {
        let mut sample = self.sample_by_priority(league, &general(summary), size);
        sample.sort_unstable();
        sample.iter().filter_map(MatchSlot::to_duel).collect()
    }
}

impl<'a> Standings<'a> {
    /// For a [`LeagueSummary`], use [`Self::of`].
    pub fn new(summary: &'a Summary) -> Self {
        Standings::of(&general(summary)).into_owned()
    }
}

impl<'a> WinTable<'a> {
    /// For a [`LeagueSummary`], use [`Self::of`].
    pub fn new(summary: &'a Summary, href: impl Fn(&Pair) -> String + 'a) -> Self {
        Self::holding(Cow::Owned(general(summary)), href)
    }
}

/// [`ShownMatch::page`] for a built-in game.
pub fn replay_page(
    replay: &Replay,
    logs: Option<&[Vec<LogEntry>; 2]>,
    number: Option<u64>,
    doubt: Option<&str>,
) -> String {
    shown(&replay.clone().into(), logs).page(number, doubt)
}

/// [`ShownMatch::json`] for a built-in game.
pub fn replay_with_logs(replay: &Replay, logs: Option<&[Vec<LogEntry>; 2]>) -> Value {
    shown(&replay.clone().into(), logs).json()
}

fn shown<'a>(replay: &'a MatchReplay, logs: Option<&'a [Vec<LogEntry>; 2]>) -> ShownMatch<'a> {
    ShownMatch { replay, logs: logs.map(|logs| &logs[..]), view: None }
}

fn general(summary: &Summary) -> LeagueSummary {
    summary.clone().into()
}
