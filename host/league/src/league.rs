//! Everything that decides a league's matches: its settings and its entries.

use std::collections::BTreeMap;

use bout_core::{Contestant, Digest, Limits, Lineup, Runtime, seed, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Removed, Schedule, Shard, Slot};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct League {
    pub settings: Settings,
    /// In the order of their names' bytes.
    entries: Vec<Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    /// In the order of entry.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed: Vec<Removed>,
    /// By name, for the entries that are module scripts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    runtimes: BTreeMap<String, &'static Runtime>,
    /// The meter of a match, for each combination of runtimes in its seats. A [`Lineup`] borrows it.
    #[serde(skip)]
    meters: BTreeMap<[Option<&'static Runtime>; 2], String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub game: String,
    pub rules: Value,
    pub seed: String,
    /// Matches for each pairing.
    pub per_pair: u32,
    /// What a bot gets unless it has limits of its own.
    pub limits: Limits,
    pub meter: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub bot: Contestant,
    /// Goes into the seed of each of its matches.
    pub salt: String,
    /// None but on a ladder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrival: Option<Arrival>,
}

/// When an entry joined a ladder. It meets those that were current then, and whoever joins until it is replaced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    /// In the order of entry, from 1.
    pub number: u32,
    /// The name of the entry whose place it takes.
    pub replaces: Option<String>,
}

impl League {
    /// The entries may come in any order, but no two may share a name.
    pub fn new(settings: Settings, mut entries: Vec<Entry>) -> Self {
        entries.sort_by(|a, b| a.bot.name.cmp(&b.bot.name));
        Self { settings, entries, shard: None, removed: Vec::new(), runtimes: BTreeMap::new(), meters: BTreeMap::new() }
    }

    /// This league with its module scripts on these runtimes. `runtime` gets each entry's position and name.
    pub fn with_runtimes(self, runtime: impl Fn(usize, &str) -> Option<&'static Runtime>) -> Self {
        let names = self.entries.iter().map(|entry| &entry.bot.name).enumerate();
        let runtimes = names.filter_map(|(position, name)| Some((name.clone(), runtime(position, name)?))).collect();
        let choices = || Runtime::SHIPPED.iter().map(Some).chain([None]);
        let seatings = choices().flat_map(|first| choices().map(move |second| [first, second]));
        let seatings = seatings.filter(|seats| *seats != [None; 2] && !BTreeMap::is_empty(&runtimes));
        let meters = seatings.map(|seats| (seats, Runtime::match_meter(&self.settings.meter, &seats))).collect();
        Self { runtimes, meters, ..self }
    }

    /// The runtime of an entry that is a module script.
    pub fn runtime(&self, entry: usize) -> Option<&'static Runtime> {
        self.runtimes.get(&self.entries[entry].bot.name).copied()
    }

    /// The meter of a match between these entries, which are in seat order.
    pub fn match_meter(&self, seated: [usize; 2]) -> &str {
        self.meters.get(&seated.map(|entry| self.runtime(entry))).unwrap_or(&self.settings.meter)
    }

    /// This league with these removals in place of its own. An entry that they name is left out.
    pub fn with_removed(mut self, mut removed: Vec<Removed>) -> Self {
        removed.sort_by_key(|removed| removed.entry);
        self.entries.retain(|entry| removed.iter().all(|removed| removed.name != entry.bot.name));
        let runtimes = std::mem::take(&mut self.runtimes);
        Self { removed, ..self }.with_runtimes(|_, name| runtimes.get(name).copied())
    }

    pub fn removed(&self) -> &[Removed] {
        &self.removed
    }

    /// One shard of this league, or with None the whole of it.
    pub fn with_shard(&self, shard: Option<Shard>) -> Self {
        Self { shard, ..self.clone() }
    }

    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.entries.binary_search_by(|entry| entry.bot.name.as_str().cmp(name)).ok()
    }

    /// The same matches under other limits. `limits` gets each entry's position, and the limits that it has now.
    pub fn with_limits(&self, limits: impl Fn(usize, Limits) -> Limits) -> Self {
        let mut league = self.clone();
        for (position, entry) in league.entries.iter_mut().enumerate() {
            entry.bot.limits = limits(position, entry.bot.limits);
        }
        league
    }

    pub fn schedule(&self) -> Schedule {
        let (count, replacements) = (self.entries.len(), self.replacements());
        let arrived = |entry: usize| self.entries[entry].arrival.as_ref().map(|arrival| arrival.number);
        let stays_for = |entry: usize, foe| replacements[entry].is_none_or(|(_, number)| arrived(foe) < Some(number));
        let pairings = (0..count).flat_map(|low| (low + 1..count).map(move |high| [low, high]));
        let pairings = pairings.filter(|&[low, high]| stays_for(low, high) && stays_for(high, low));
        let (pairings, per_pair): (Vec<_>, _) = (pairings.collect(), self.settings.per_pair);
        let numbers = match self.shard {
            Some(shard) => shard.deal(count, &pairings, per_pair),
            None => vec![0..per_pair; pairings.len()],
        };
        Schedule::new(pairings, per_pair, numbers)
    }

    /// For each entry, the position of the one that replaced it, unless that was removed. See [`Self::replacements`].
    pub fn successors(&self) -> Vec<Option<usize>> {
        self.replacements().into_iter().map(|replacement| self.position(replacement?.0)).collect()
    }

    pub fn lineup(&self, slot: Slot) -> Lineup<'_> {
        let bots = slot.seated().map(|entry| &self.entries[entry].bot);
        Lineup { seed: self.match_seed(slot), bots, meter: self.match_meter(slot.seated()) }
    }

    fn match_seed(&self, slot: Slot) -> Digest {
        let bots = slot.pairing.map(|entry| (self.entries[entry].bot.name.as_str(), self.entries[entry].salt.as_str()));
        seed::of_pair(&self.settings.seed, bots, slot.pair().into())
    }
}

/// Any short line of text may name a bot.
pub fn check_name(name: &str) -> Result<(), String> {
    const LONGEST: usize = 100;
    if name.trim().is_empty() {
        Err("a bot's name is empty; give it one with NAME=BOT".into())
    } else if name.chars().count() > LONGEST {
        let beginning: String = name.chars().take(20).collect();
        Err(format!(
            "the name that begins {beginning:?} has over {LONGEST} characters; give a shorter one with NAME=BOT"
        ))
    } else if name.chars().any(text::is_control) {
        Err(format!("the name {name:?} contains a control character; give a plain one with NAME=BOT"))
    } else {
        Ok(())
    }
}

/// `name`, or the first of `name-2`, `name-3` and so on that is free.
pub fn unique_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let suffixed = (2u64..).map(|suffix| format!("{name}-{suffix}"));
    std::iter::once(name.to_owned()).chain(suffixed).find(|name| !is_taken(name)).expect("the suffixes never end")
}
