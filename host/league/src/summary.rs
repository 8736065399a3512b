//! A league's results as people read them. Its JSON is what `bout league --json` prints.

use std::collections::BTreeMap;

use bout_core::Digest;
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
        let replaced = successors.iter().enumerate().filter_map(|(entry, &by)| {
            Some((entry, Replaced { name: name(entry), by: by?.0.into(), ..Replaced::default() }))
        });
        let mut replaced: BTreeMap<_, _> = replaced.collect();
        let rated = current.iter().zip(ratings(current.len(), &among_current)).map(|(&entry, rating)| Standing {
            name: name(entry),
            rating: rating.elo,
            interval: rating.interval,
            ..Standing::default()
        });
        let mut standings: Vec<_> = rated.collect();
        let mut pairs = Vec::new();
        for (&[low, high], results) in &tally.pairings {
            let sides = [(low, high, results.won, results.lost), (high, low, results.lost, results.won)];
            for ((bot, foe, won, lost), violations) in sides.into_iter().zip(results.violations) {
                if let [Some(place), Some(_)] = places([bot, foe]) {
                    let standing = &mut standings[place];
                    standing.won += won;
                    standing.drawn += results.drawn;
                    standing.lost += lost;
                    standing.violations += violations;
                } else if let Some(version) = replaced.get_mut(&bot) {
                    version.won += won;
                    version.drawn += results.drawn;
                    version.lost += lost;
                }
                pairs.push(Pair { bot: name(bot), foe: name(foe), won, drawn: results.drawn, lost });
            }
        }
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
            replaced: replaced.into_values().collect(),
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
    /// The share of the points, from 0 to 1, with a draw as half a win.
    pub fn score(&self) -> f64 {
        score(self.won, self.drawn, self.lost)
    }
}

impl Pair {
    /// The share of the points, from 0 to 1, with a draw as half a win.
    pub fn score(&self) -> f64 {
        score(self.won, self.drawn, self.lost)
    }
}

fn score(won: u64, drawn: u64, lost: u64) -> f64 {
    (2 * won + drawn) as f64 / (2 * (won + drawn + lost)).max(1) as f64
}
