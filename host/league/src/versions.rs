//! A ladder's entries: how a team's versions are named, which one replaces which, and those that were removed.

use bout_core::Digest;
use serde::Serialize;

use crate::{Arrival, League};

/// An entry that the organiser took out of a season. It has no matches, and the version before it stays replaced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Removed {
    /// In the order of entry, from 1.
    pub entry: u32,
    pub name: String,
    pub sha256: Digest,
    pub reason: String,
}

pub fn versioned(team: &str, version: u32) -> String {
    format!("{team}@{version}")
}

/// None for a name that is not `team@version`, such as a house bot's.
pub fn team_and_version(name: &str) -> Option<(&str, u32)> {
    let (team, version) = name.rsplit_once('@')?;
    Some((team, version.parse().ok().filter(|&version| version > 0 && versioned(team, version) == name)?))
}

impl Arrival {
    /// The only arrival that a ladder gives to an entry with this number and name.
    pub fn of(number: u32, name: &str) -> Self {
        let later_version = team_and_version(name).filter(|&(_, version)| version > 1);
        Self { number, replaces: later_version.map(|(team, version)| versioned(team, version - 1)) }
    }
}

impl League {
    /// The name of each entry that came by a ladder, removed ones too, in the order of entry.
    pub fn arrivals(&self) -> Vec<(&str, Arrival)> {
        let playing = self.entries().iter().filter_map(|it| Some((it.bot.name.as_str(), it.arrival.clone()?)));
        let removed = self.removed().iter().map(|it| (it.name.as_str(), Arrival::of(it.entry, &it.name)));
        let mut arrivals: Vec<_> = playing.chain(removed).collect();
        arrivals.sort_by_key(|(_, arrival)| arrival.number);
        arrivals
    }

    /// For each entry, the name and number of the version that replaced it, even if that one was removed.
    pub fn replacements(&self) -> Vec<Option<(&str, u32)>> {
        let mut replacements = vec![None; self.entries().len()];
        for (name, arrival) in self.arrivals() {
            if let Some(replaced) = arrival.replaces.and_then(|replaced| self.position(&replaced)) {
                replacements[replaced] = Some((name, arrival.number));
            }
        }
        replacements
    }

    /// What no ladder would have written. Arrivals decide who is in the standings, and no match's hash covers them.
    pub fn arrival_problems(&self) -> Vec<String> {
        let mut earlier = std::collections::BTreeSet::new();
        let mut problems = Vec::new();
        for (number, (name, arrival)) in (1..).zip(self.arrivals()) {
            let problem = if arrival.number != number {
                Some("it is at the wrong position in the order of entry, or one before it is missing")
            } else if arrival != Arrival::of(number, name) {
                Some("it must replace its team's previous version, and no other entry")
            } else if arrival.replaces.is_some_and(|replaced| !earlier.contains(replaced.as_str())) {
                Some("its team's previous version is missing, or came after it")
            } else if earlier.contains(name) {
                Some("two entries have this name")
            } else {
                None
            };
            problems.extend(problem.map(|problem| format!("{name}: {problem}")));
            earlier.insert(name);
        }
        problems
    }
}
