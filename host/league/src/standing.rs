//! The rows of a league's summary.

use bout_core::WonDrawnLost;
use serde::{Deserialize, Serialize};

/// One bot's row in a league's standings.
///
/// The counts include its finals. The rating and the means are of the first stage, in which all met the same field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BotStanding {
    /// The bot's name.
    pub name: String,
    /// Matches in which it was alone in first place.
    pub won: u64,
    /// Matches in which it shared first place.
    pub drawn: u64,
    /// Its other matches.
    pub lost: u64,
    /// Its commands that the rules did not allow, and its faults.
    pub violations: u64,
    /// Its faults.
    #[serde(default)]
    pub faults: u64,
    /// Matches in which it had too many faults.
    #[serde(default)]
    pub forfeits: u64,
    /// In Elo. A bot rated 0 would take half the points from this field.
    pub rating: f64,
    /// The rating's 95% interval.
    pub interval: [f64; 2],
    /// None for a built-in game, and until it has a score. A forfeit counts as the league's lowest score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
    /// The mean score's 95% interval. None until it has played enough to show a spread.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score_interval: Option<[f64; 2]>,
    /// From 1. None for a built-in game, and until it has played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_place: Option<f64>,
    /// A finalist's row for the finals alone, which decide its place. That rating is relative to the other finalists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finals: Option<Box<BotStanding>>,
}

/// An entry that a newer version took the place of, with the results of all its matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replaced {
    /// The entry's name.
    pub name: String,
    /// The name of the next version.
    pub by: String,
    /// Matches in which it was alone in first place.
    pub won: u64,
    /// Matches in which it shared first place.
    pub drawn: u64,
    /// Its other matches.
    pub lost: u64,
}

/// One bot's results in the matches that it shared with one foe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair {
    /// The bot's name.
    pub bot: String,
    /// The foe's name.
    pub foe: String,
    /// Matches in which it placed above the foe.
    pub won: u64,
    /// Matches in which they shared a place.
    pub drawn: u64,
    /// Matches in which it placed below the foe.
    pub lost: u64,
}

impl BotStanding {
    /// As [`LeagueSummary::ranks`](crate::LeagueSummary::ranks), for any standings with the best first.
    #[doc(hidden)]
    pub fn ranks<'a>(standings: impl IntoIterator<Item = &'a Self>) -> Vec<usize> {
        let merit = |bot: &Self| (bot.score(), bot.rating, bot.mean_score, bot.mean_place);
        let mut last = None;
        let rank = |(position, bot): (usize, &Self)| {
            let own = (bot.finals.is_some(), merit(bot.finals.as_deref().unwrap_or(bot)));
            let rank = last.filter(|&(above, _)| above == own).map_or(position, |(_, rank)| rank);
            last = Some((own, rank));
            rank
        };
        (1..).zip(standings).map(rank).collect()
    }

    /// Its three counts of matches.
    pub fn results(&self) -> WonDrawnLost {
        WonDrawnLost { won: self.won, drawn: self.drawn, lost: self.lost }
    }

    /// The share of the points, from 0 to 1, with a draw as half a win.
    pub fn score(&self) -> f64 {
        self.results().score()
    }

    pub(crate) fn is_unbeaten(&self) -> bool {
        self.lost == 0 && self.won + self.drawn > 0
    }
}

impl Pair {
    /// Its three counts of matches.
    pub fn results(&self) -> WonDrawnLost {
        WonDrawnLost { won: self.won, drawn: self.drawn, lost: self.lost }
    }

    /// The share of the points, from 0 to 1, with a draw as half a win.
    pub fn score(&self) -> f64 {
        self.results().score()
    }

    /// `pairs` is in the order of the names.
    pub(crate) fn find<'a>(pairs: &'a [Self], bot: &str, foe: &str) -> Option<&'a Self> {
        let found = pairs.binary_search_by(|pair| (pair.bot.as_str(), pair.foe.as_str()).cmp(&(bot, foe)));
        found.ok().map(|index| &pairs[index])
    }
}
