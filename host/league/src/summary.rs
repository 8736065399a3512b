//! A league's results as people read them. Its JSON is what `bout league --json` prints.

use std::collections::BTreeMap;

use bout_core::{Digest, WonDrawnLost};
use serde::{Deserialize, Serialize};

use crate::{League, Shard, Tally, cycles, ratings};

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

/// An entry that a newer version took the place of, with the results of all its matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replaced {
    pub name: String,
    pub by: String,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair {
    pub bot: String,
    pub foe: String,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
}

impl Summary {
    pub fn new(league: &League, tally: &Tally) -> Self {
        let name = |entry: usize| league.entries()[entry].bot.name.clone();
        let successors = league.replacements();
        let current: Vec<usize> = (0..successors.len()).filter(|&entry| successors[entry].is_none()).collect();
        let places = |pairing: [usize; 2]| pairing.map(|entry| current.binary_search(&entry).ok());
        // Only these count, so that all meet the same field and no team can feed another with weak versions.
        let among_current = tally.pairings.iter().filter_map(|(&pairing, results)| {
            let [low, high] = places(pairing);
            Some(([low?, high?], results.clone()))
        });
        let among_current: BTreeMap<_, _> = among_current.collect();
        // By entry. A replaced version keeps the results of all its matches.
        let mut totals = vec![(WonDrawnLost::default(), 0); successors.len()];
        let mut pairs = Vec::new();
        for (&pairing, tally) in &tally.pairings {
            for ([bot, foe], results, violations) in tally.sides(pairing) {
                if successors[bot].is_some() || successors[foe].is_none() {
                    totals[bot].0 += results;
                    totals[bot].1 += violations;
                }
                let WonDrawnLost { won, drawn, lost } = results;
                pairs.push(Pair { bot: name(bot), foe: name(foe), won, drawn, lost });
            }
        }
        let replaced = successors.iter().enumerate().filter_map(|(entry, &by)| {
            let WonDrawnLost { won, drawn, lost } = totals[entry].0;
            Some(Replaced { name: name(entry), by: by?.0.into(), won, drawn, lost })
        });
        let rated = current.iter().zip(ratings(current.len(), &among_current)).map(|(&entry, rating)| {
            let (WonDrawnLost { won, drawn, lost }, violations) = totals[entry];
            Standing { name: name(entry), won, drawn, lost, violations, rating: rating.elo, interval: rating.interval }
        });
        let mut standings: Vec<_> = rated.collect();
        pairs.sort_by(|a, b| (&a.bot, &a.foe).cmp(&(&b.bot, &b.foe)));
        standings.sort_by(|a, b| b.rating.total_cmp(&a.rating).then(b.score().total_cmp(&a.score())));
        let cycles = cycles(current.len(), &among_current);
        Self {
            game: league.settings.game.clone(),
            shard: league.shard(),
            matches: tally.matches,
            scheduled: league.schedule().matches(),
            hash: tally.hash(),
            standings,
            replaced: replaced.collect(),
            pairs,
            cycles: cycles
                .listed
                .iter()
                .map(|cycle| cycle.iter().map(|&place| name(current[place])).collect())
                .collect(),
            cycles_cut: cycles.cut,
            endings: tally.endings.clone(),
            wins_by_seat: tally.wins_by_seat,
            steps: tally.steps,
        }
    }

    /// Every entry's name: the standings, and then those that were replaced.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let current = self.standings.iter().map(|standing| standing.name.as_str());
        current.chain(self.replaced.iter().map(|version| version.name.as_str()))
    }

    /// The bots that played and never lost, the best first.
    pub fn unbeaten(&self) -> impl Iterator<Item = &str> {
        let unbeaten = self.standings.iter().filter(|standing| standing.lost == 0 && standing.won + standing.drawn > 0);
        unbeaten.map(|standing| standing.name.as_str())
    }

    pub fn pair(&self, bot: &str, foe: &str) -> Option<&Pair> {
        let found = self.pairs.binary_search_by(|pair| (pair.bot.as_str(), pair.foe.as_str()).cmp(&(bot, foe)));
        found.ok().map(|index| &self.pairs[index])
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

impl Pair {
    pub fn results(&self) -> WonDrawnLost {
        WonDrawnLost { won: self.won, drawn: self.drawn, lost: self.lost }
    }

    /// The share of the points, from 0 to 1, with a draw as half a win.
    pub fn score(&self) -> f64 {
        self.results().score()
    }
}
