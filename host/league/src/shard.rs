//! One of several even parts of a league, and which matches fall to it.

use std::{fmt, ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::schedule::PairingList;

const MAX_SHARDS: u32 = 100_000;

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

    /// The pairings that this shard has a part of, by position, each with the numbers of those matches.
    ///
    /// The line has every pairing's first round, then every second round and so on, and is cut into equal lengths.
    /// Pairings are ordered by the sum of their entries, which with two seats makes spells in which a bot plays at
    /// most once. So every shard gets its part of every bot, however expensive that bot is. Stored shards rely on this rule.
    pub(crate) fn deal(self, bots: usize, pairings: &PairingList, per_pair: u32) -> Vec<(usize, Range<u32>)> {
        let spells = || pairings.rows().map(|row| row.iter().map(|&entry| entry as usize).sum::<usize>() % bots);
        let mut next_places = vec![0u64; bots + 1];
        spells().for_each(|spell| next_places[spell + 1] += 1);
        (0..bots).for_each(|spell| next_places[spell + 1] += next_places[spell]);

        let (width, seats) = (pairings.len() as u128, pairings.seats() as u32);
        let (whole_rounds, rest) = (per_pair / seats, per_pair % seats);
        // The round and the place in it of the first one that has at least so many shards' matches before it.
        let cut = |shards: u32| {
            let matches = (width * u128::from(per_pair) * u128::from(shards)).div_ceil(self.count.into());
            let rounds = match matches.checked_sub(width * u128::from(whole_rounds * seats)) {
                Some(beyond @ 1..) => width * u128::from(whole_rounds) + beyond.div_ceil(rest.into()),
                _ => matches.div_ceil(seats.into()),
            };
            ((rounds / width.max(1)) as u64, (rounds % width.max(1)) as u64)
        };
        let cuts = [cut(self.number - 1), cut(self.number)];

        let numbers = spells().map(|spell| {
            let place = next_places[spell];
            next_places[spell] += 1;
            let [start, end] = cuts.map(|(round, first_place)| {
                ((round + u64::from(place < first_place)) * u64::from(seats)).min(per_pair.into()) as u32
            });
            start..end
        });
        numbers.enumerate().filter(|(_, numbers)| !numbers.is_empty()).collect()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let figures = text.split_once('/').and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        match figures {
            None => Err("write a shard as I/N, as in 3/8 for the third of eight".into()),
            Some((_, count)) if !(1..=MAX_SHARDS).contains(&count) => {
                Err(format!("a league has from 1 to {MAX_SHARDS} shards"))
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
