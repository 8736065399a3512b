//! Figures that say how good a game a league was, and the thresholds that an organiser sets on them.

use bout_core::{Outcome, text};

use crate::LeagueSummary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The share of matches that had a winner.
    Decisive,
    /// The share of matches drawn for this reason.
    Drawn(&'static str),
    /// The share of matches that faults ended.
    Forfeits,
    /// Steps in the mean match.
    Length,
    /// The luckiest seat's wins less the unluckiest's, as a share of matches.
    SeatAdvantage,
    /// Bots that never lost.
    Unbeaten,
    Cycles,
}

impl Measure {
    /// All that there are for a game with these reasons for a draw.
    pub fn all(draws: &[&'static str]) -> Vec<Self> {
        let others = [Self::Forfeits, Self::Length, Self::SeatAdvantage, Self::Unbeaten, Self::Cycles];
        [Self::Decisive].into_iter().chain(draws.iter().copied().map(Self::Drawn)).chain(others).collect()
    }

    /// Its name in thresholds and in JSON.
    pub fn key(self) -> String {
        text::key(match self {
            Self::Decisive => "decisive",
            Self::Drawn(reason) => reason,
            Self::Forfeits => "forfeits",
            Self::Length => "length",
            Self::SeatAdvantage => "seat_advantage",
            Self::Unbeaten => "unbeaten",
            Self::Cycles => "cycles",
        })
    }

    pub fn is_share(self) -> bool {
        !matches!(self, Self::Length | Self::Unbeaten | Self::Cycles)
    }

    pub fn of_league(self, summary: &LeagueSummary) -> f64 {
        let by_match = |count: u64| count as f64 / summary.matches.max(1) as f64;
        let ending = |reason: &str| summary.endings.get(reason).copied().unwrap_or_default();
        let wins = || summary.wins_by_seat.iter().copied();
        match self {
            Self::Decisive => by_match(wins().sum()),
            Self::Drawn(reason) => by_match(ending(reason)[1]),
            Self::Forfeits => by_match(ending(Outcome::FORFEIT).iter().sum()),
            Self::Length => by_match(summary.steps),
            Self::SeatAdvantage => by_match(wins().max().unwrap_or(0) - wins().min().unwrap_or(0)),
            Self::Unbeaten => summary.unbeaten().count() as f64,
            Self::Cycles => summary.cycles.len() as f64,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    pub measure: Measure,
    pub bound: Bound,
    pub limit: f64,
}

/// The limit itself passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Min,
    Max,
}

impl Threshold {
    /// Reads `decisive=60%`, `decisive=0.6` or `cycles=1`.
    pub fn parse(typed: &str, bound: Bound, measures: &[Measure]) -> Result<Self, String> {
        let (key, amount) = typed.split_once('=').ok_or("it has no `=`; write MEASURE=N, as in decisive=60%")?;
        let measure = measures.iter().copied().find(|measure| measure.key() == text::key(key));
        let measure = measure.ok_or_else(|| text::unknown("measure", key, measures.iter().map(|one| one.key())))?;
        let number = match amount.trim().strip_suffix('%') {
            // Dividing by 100 would round twice, and 12.3% could then fail a league at exactly 12.3%.
            Some(percent) if measure.is_share() => format!("{}e-2", percent.trim()).parse(),
            _ => amount.trim().parse::<f64>(),
        };
        let most = if measure.is_share() { 1.0 } else { f64::MAX };
        match number {
            Ok(limit) if (0.0..=most).contains(&limit) => Ok(Self { measure, bound, limit }),
            _ if measure.is_share() => Err(format!("{} is a share; write it as 60% or 0.6", measure.key())),
            _ => Err(format!("{} takes a plain number, 0 or more", measure.key())),
        }
    }

    pub fn is_met_by(&self, summary: &LeagueSummary) -> bool {
        match self.bound {
            Bound::Min => self.measure.of_league(summary) >= self.limit,
            Bound::Max => self.measure.of_league(summary) <= self.limit,
        }
    }
}
