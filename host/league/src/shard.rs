//! One of several even parts of a league, and which matches fall to it.

use std::{fmt, ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

const MOST_SHARDS: u32 = 100_000;

/// Written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub fn number(self) -> u32 {
        self.number
    }

    pub fn count(self) -> u32 {
        self.count
    }

    /// For each pairing of a league of so many `bots`, the numbers of the matches that fall to this shard.
    ///
    /// The pairs are lined up in rounds, in each of which a bot plays at most once, and the line is cut into equal
    /// lengths. So every shard gets its part of every bot, however dear that bot is. Stored shards rely on this rule.
    pub(crate) fn deal(self, bots: usize, pairings: &[[usize; 2]], per_pair: u32) -> Vec<Range<u32>> {
        let mut in_rounds: Vec<usize> = (0..pairings.len()).collect();
        in_rounds.sort_by_key(|&at| (pairings[at][0] + pairings[at][1]) % bots);

        let (width, whole_pairs) = (pairings.len() as u128, u128::from(per_pair / 2));
        let cut = |shards: u32| (width * u128::from(per_pair) * u128::from(shards)).div_ceil(self.count.into());
        // The number of a pairing's first match that has at least `cut` matches before its pair in the line.
        let first_from = |cut: u128, place: u128| match cut.saturating_sub(2 * place).div_ceil(2 * width) {
            pair if pair < whole_pairs => 2 * pair as u32,
            _ if cut <= 2 * whole_pairs * width + place => 2 * whole_pairs as u32,
            _ => per_pair,
        };
        let mut numbers = vec![0..0; pairings.len()];
        for (place, at) in (0..).zip(in_rounds) {
            numbers[at] = first_from(cut(self.number - 1), place)..first_from(cut(self.number), place);
        }
        numbers
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let figures = text.split_once('/').and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        match figures {
            None => Err("write a shard as I/N, as in 3/8 for the third of eight".into()),
            Some((_, count)) if !(1..=MOST_SHARDS).contains(&count) => {
                Err(format!("a league has from 1 to {MOST_SHARDS} shards"))
            }
            Some((number, count)) if !(1..=count).contains(&number) => {
                Err(format!("shards count from 1, so these are 1/{count} to {count}/{count}"))
            }
            Some((number, count)) => Ok(Self { number, count }),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
