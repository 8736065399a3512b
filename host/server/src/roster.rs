//! A season's entries in the order in which they came, and the league that they make.

use std::collections::BTreeMap;

use bout_core::{Digest, ProgramKind, Runtime};
use bout_league::{League, Settings, Slot, team_and_version};
use bout_season::{Link, league_entry};
use serde_json::Value;

use crate::Removal;

/// Two entries' numbers, the lower name first. Unlike positions in a league, they stay as others join.
pub(crate) type Pairing = [u32; 2];

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    /// In the order of entry, from 1.
    pub number: u32,
    /// `team@version`, or a house bot's own name.
    pub name: String,
    /// What its author calls it.
    pub label: String,
    pub sha256: Digest,
    pub kind: ProgramKind,
    /// None unless it is a module script.
    pub runtime: Option<&'static Runtime>,
    pub chain: Digest,
    /// What admission found. It may quote the bot's log, so only its team sees it whole.
    pub trial: Value,
    /// UTC, as `2026-01-31 09:30:00`.
    pub entered: String,
}

impl Entrant {
    pub fn link(&self) -> Link<'_> {
        Link { number: self.number, name: &self.name, sha256: self.sha256, chain: self.chain }
    }

    /// None for a house bot.
    pub fn team(&self) -> Option<&str> {
        team_and_version(&self.name).map(|(team, _)| team)
    }
}

/// The league of a season's first entrants, with those of the removals that concern them.
pub(crate) fn league(settings: &Settings, entrants: &[Entrant], removals: &[Removal]) -> League {
    let entries = entrants.iter().map(|entrant| league_entry(settings, entrant.number, &entrant.name, entrant.sha256));
    let removed = removals.iter().filter(|removal| removal.entry as usize <= entrants.len()).map(Removal::removed);
    let runtimes: BTreeMap<_, _> = entrants.iter().filter_map(|it| Some((it.name.as_str(), it.runtime?))).collect();
    let league = League::new(settings.clone(), entries.collect()).with_removed(removed.collect());
    league.with_runtimes(|_, name| runtimes.get(name).copied())
}

/// Where an entry is among a league's, by its number.
pub(crate) fn position(league: &League, number: u32) -> Option<usize> {
    league.entries().iter().position(|entry| entry.arrival.as_ref().is_some_and(|arrival| arrival.number == number))
}

/// A pairing's match in a league that has both its entries.
pub(crate) fn slot(league: &League, [low, high]: Pairing, number: u32) -> Option<Slot> {
    Some(Slot { pairing: [position(league, low)?, position(league, high)?], number })
}

pub(crate) struct Roster {
    pub league: League,
    /// Those that were removed too.
    pub entrants: Vec<Entrant>,
    /// In the order of their entries.
    pub removals: Vec<Removal>,
    /// For each of the league's entries, its number.
    numbers: Vec<u32>,
    /// For each entrant, its position in the league, unless it was removed.
    positions: Vec<Option<usize>>,
    /// By name, the number of the version that replaced it.
    successors: BTreeMap<String, u32>,
}

impl Roster {
    pub fn new(settings: &Settings, entrants: Vec<Entrant>, removals: Vec<Removal>) -> Self {
        let league = league(settings, &entrants, &removals);
        let numbers = league.entries().iter().flat_map(|entry| &entry.arrival).map(|it| it.number).collect();
        let positions = entrants.iter().map(|entrant| league.position(&entrant.name)).collect();
        let arrivals = league.arrivals().into_iter();
        let successors = arrivals.filter_map(|(_, arrival)| Some((arrival.replaces?, arrival.number))).collect();
        Self { league, entrants, removals, numbers, positions, successors }
    }

    pub fn removal(&self, entrant: &Entrant) -> Option<&Removal> {
        self.removals.iter().find(|removal| removal.entry == entrant.number)
    }

    pub fn get(&self, number: u32) -> Option<&Entrant> {
        self.entrants.get((number as usize).checked_sub(1)?)
    }

    pub fn named(&self, name: &str) -> Option<&Entrant> {
        self.get(self.numbers[self.league.position(name)?])
    }

    pub fn successor(&self, entrant: &Entrant) -> Option<&Entrant> {
        self.get(*self.successors.get(&entrant.name)?)
    }

    pub fn current(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| self.successor(entrant).is_none() && self.removal(entrant).is_none())
    }

    /// All of a team's versions, the oldest first.
    pub fn versions<'a>(&'a self, entrant: &'a Entrant) -> impl Iterator<Item = &'a Entrant> {
        let is_akin = |other: &&Entrant| {
            other.name == entrant.name || entrant.team().is_some_and(|team| other.team() == Some(team))
        };
        self.entrants.iter().filter(is_akin)
    }

    pub fn pairing(&self, positions: [usize; 2]) -> Pairing {
        positions.map(|position| self.numbers[position])
    }

    /// None if either entry was removed.
    pub fn positions(&self, pairing: Pairing) -> Option<[usize; 2]> {
        let [low, high] = pairing.map(|number| self.positions[number as usize - 1]);
        Some([low?, high?])
    }

    pub fn both(&self, pairing: Pairing) -> [&Entrant; 2] {
        pairing.map(|number| &self.entrants[number as usize - 1])
    }
}
