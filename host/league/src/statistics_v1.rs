//! 1.0.0's two-seat statistics, as wrappers over the general ones.

use std::collections::BTreeMap;

use bout_core::{Digest, WonDrawnLost};
use serde::{Deserialize, Serialize};

use crate::{
    BotStanding, Cycles, League, LeagueSummary, Measure, Pair, PairTally, PairingTally, Rating, Replaced, Shard, Sprt,
    Tally, Threshold, evidence::Boards, meetings::Meetings, ratings::Fit, variances::Precision,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub game: String,
    /// If there is one, all that follows is of that shard alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Matches played.
    pub matches: u64,
    /// Matches in the schedule; more than `matches` while the league is unfinished.
    pub scheduled: u64,
    pub hash: Digest,
    /// The best first. On a ladder: the current entries, by their matches with each other.
    pub standings: Vec<Standing>,
    /// A ladder's earlier versions, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<Replaced>,
    /// Both orders of each pairing, by name.
    pub pairs: Vec<Pair>,
    /// In each, every bot beats the next and the last beats the first.
    pub cycles: Vec<Vec<String>>,
    /// There are more cycles than are listed.
    #[serde(default)]
    pub cycles_cut: bool,
    /// How many matches ended for each reason: `[with a winner, drawn]`.
    pub endings: BTreeMap<String, [u64; 2]>,
    pub wins_by_seat: [u64; 2],
    /// Steps over all matches: ticks in the arena; secrets, turns and closing calls in baseball.
    pub steps: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    pub violations: u64,
    /// In Elo. A bot rated 0 would take half the points from this field.
    pub rating: f64,
    /// The rating's 95% interval.
    pub interval: [f64; 2],
}

impl Summary {
    pub fn new(league: &League, tally: &Tally) -> Self {
        LeagueSummary::build(league, tally, true).into()
    }

    /// Every entry's name: the standings, and then those that were replaced.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let current = self.standings.iter().map(|standing| standing.name.as_str());
        current.chain(self.replaced.iter().map(|version| version.name.as_str()))
    }

    /// The bots that played and never lost, the best first.
    pub fn unbeaten(&self) -> impl Iterator<Item = &str> {
        self.standings.iter().filter(|bot| BotStanding::from((*bot).clone()).is_unbeaten()).map(|bot| bot.name.as_str())
    }

    pub fn pair(&self, bot: &str, foe: &str) -> Option<&Pair> {
        Pair::find(&self.pairs, bot, foe)
    }
}

impl Standing {
    pub fn results(&self) -> WonDrawnLost {
        WonDrawnLost { won: self.won, drawn: self.drawn, lost: self.lost }
    }

    /// The share of the points, from 0 to 1, with a draw as half a win.
    pub fn score(&self) -> f64 {
        self.results().score()
    }
}

/// Drops what only format 2 has.
impl From<LeagueSummary> for Summary {
    fn from(summary: LeagueSummary) -> Self {
        Self {
            game: summary.game,
            shard: summary.shard,
            matches: summary.matches,
            scheduled: summary.scheduled,
            hash: summary.hash,
            standings: summary.standings.into_iter().map(Standing::from).collect(),
            replaced: summary.replaced,
            pairs: summary.pairs,
            cycles: summary.cycles,
            cycles_cut: summary.cycles_cut,
            endings: summary.endings,
            wins_by_seat: [0, 1].map(|seat| summary.wins_by_seat.get(seat).copied().unwrap_or(0)),
            steps: summary.steps,
        }
    }
}

impl From<Summary> for LeagueSummary {
    fn from(old: Summary) -> Self {
        let Summary {
            game, shard, matches, scheduled, hash, replaced, pairs, cycles, cycles_cut, endings, steps, ..
        } = old;
        Self {
            game,
            layout: None,
            shard,
            matches,
            scheduled,
            hash,
            rated: true,
            standings: old.standings.into_iter().map(BotStanding::from).collect(),
            finalists: Vec::new(),
            replaced,
            pairs,
            cycles,
            cycles_cut,
            endings,
            wins_by_seat: old.wins_by_seat.into(),
            steps,
        }
    }
}

impl From<BotStanding> for Standing {
    fn from(BotStanding { name, won, drawn, lost, violations, rating, interval, .. }: BotStanding) -> Self {
        Self { name, won, drawn, lost, violations, rating, interval }
    }
}

impl From<Standing> for BotStanding {
    fn from(Standing { name, won, drawn, lost, violations, rating, interval }: Standing) -> Self {
        Self { name, won, drawn, lost, violations, rating, interval, ..Self::default() }
    }
}

impl Measure {
    pub fn of(self, summary: &Summary) -> f64 {
        self.of_league(&summary.clone().into())
    }
}

impl Threshold {
    pub fn is_met(&self, summary: &Summary) -> bool {
        self.is_met_by(&summary.clone().into())
    }
}

/// A rating for each of `bots` entries, in their order.
pub fn ratings(bots: usize, pairings: &BTreeMap<[usize; 2], PairTally>) -> Vec<Rating> {
    Fit::new(&meetings(bots, pairings)).ratings(Precision::Exact)
}

/// Every cycle of three and, for each bot that is on none of those, a shortest cycle through it.
pub fn cycles(bots: usize, pairings: &BTreeMap<[usize; 2], PairTally>) -> Cycles {
    Cycles::among(&meetings(bots, pairings), |_| true)
}

pub(crate) fn meetings(bots: usize, pairings: &BTreeMap<[usize; 2], PairTally>) -> Meetings {
    let mut meetings = Meetings::new(bots, 2);
    for (pairing, results) in pairings {
        meetings.add(pairing, &PairingTally::from(results));
    }
    meetings.merged()
}

/// Pairs are counted by the half points scored in them, 0 to 4.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The new bot's pairs against the old.
    HeadToHead([u64; 5]),
    /// Boards that each played against the same foe: `[the new bot's half points][the old bot's]`.
    Field(Box<[[u64; 5]; 5]>),
}

impl Evidence {
    /// Counts one board by the half points of each bot's pair on it.
    pub fn add(&mut self, new: usize, old: usize) {
        match self {
            Self::HeadToHead(pairs) => pairs[new] += 1,
            Self::Field(boards) => boards[new][old] += 1,
        }
    }

    pub fn llr(&self, test: &Sprt) -> f64 {
        self.boards().llr(test)
    }

    /// The new bot's lead. Against a field it is the difference between the two bots' leads over that field.
    pub fn lead(&self) -> Rating {
        self.boards().lead()
    }

    fn boards(&self) -> Boards {
        let mut boards = Boards::new(2, matches!(self, Self::Field(_)));
        for new in 0..5 {
            match self {
                Self::HeadToHead(pairs) => boards.add([new, 4 - new], pairs[new]),
                Self::Field(counts) => (0..5).for_each(|old| boards.add([new, old], counts[new][old])),
            }
        }
        boards
    }
}
