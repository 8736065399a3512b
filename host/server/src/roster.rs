//! A season's entries in the order in which they came, and the league that they make.

use std::collections::BTreeMap;

use bout_core::{Digest, ProgramKind, Runtime};
use bout_league::{League, team_and_version};
use bout_season::{Link, league_entry};
use serde_json::Value;

use crate::{Removal, SeasonSetup};

/// The numbers of the entries at one table, in the order of their names. Unlike positions in a league, they stay as others join.
pub(crate) type Pairing = [u32];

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
pub(crate) fn league(setup: &SeasonSetup, entrants: &[Entrant], removals: &[Removal]) -> League {
    let settings = &setup.settings;
    let entries = entrants.iter().map(|entrant| league_entry(settings, entrant.number, &entrant.name, entrant.sha256));
    let removed = removals.iter().filter(|removal| removal.entry as usize <= entrants.len()).map(Removal::removed);
    let runtimes: BTreeMap<_, _> = entrants.iter().filter_map(|it| Some((it.name.as_str(), it.runtime?))).collect();
    let league = League::new(settings.clone(), entries.collect()).with_layout(setup.layout);
    league.with_removed(removed.collect()).with_runtimes(|_, name| runtimes.get(name).copied())
}

/// Where an entry is among a league's, by its number.
pub(crate) fn position(league: &League, number: u32) -> Option<usize> {
    league.entries().iter().position(|entry| entry.arrival.as_ref().is_some_and(|arrival| arrival.number == number))
}

#[derive(Clone)]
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
    pub fn new(setup: &SeasonSetup, entrants: Vec<Entrant>, removals: Vec<Removal>) -> Self {
        let league = league(setup, &entrants, &removals);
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

    /// The numbers of the entries at these positions in the league.
    pub fn numbers(&self, positions: &[usize]) -> Box<[u32]> {
        positions.iter().map(|&position| self.numbers[position]).collect()
    }

    /// The entries may come in any order. None if one of them is unknown or was removed.
    pub fn positions(&self, entries: &[u32]) -> Option<bout_league::Pairing> {
        entries.iter().map(|&number| self.position(number)).collect()
    }

    pub fn position(&self, number: u32) -> Option<usize> {
        *self.positions.get((number as usize).checked_sub(1)?)?
    }

    /// Of a number that this roster gave.
    pub fn entrant(&self, number: u32) -> &Entrant {
        &self.entrants[number as usize - 1]
    }

    pub fn names(&self, pairing: &Pairing) -> Vec<String> {
        pairing.iter().map(|&number| self.entrant(number).name.clone()).collect()
    }

    /// "ants@1, bees@2 and turtle".
    pub fn describe(&self, pairing: &Pairing) -> String {
        match &self.names(pairing)[..] {
            [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            names => names.concat(),
        }
    }
}
