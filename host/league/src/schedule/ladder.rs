//! The pairings that each entry brings to a ladder. Stored seasons rely on every draw: see docs/formats.md.
//!
//! With `--pairings K`, the seed puts the teams in K circles, each in another order, and an entry meets those who
//! follow its team in each. A team's place is the same for all its versions, so entering again draws no new foes.
//! A removed entry keeps its place, and only its own pairings are dropped.

use std::collections::{BTreeMap, BTreeSet};

use bout_core::{Preimage, seed::Draws};

use super::{
    PairingList,
    list::{choices, find_choice, for_each_choice},
};
use crate::{League, Pairing};

/// An entry, removed or not. Times are arrival numbers.
struct Stay<'a> {
    /// In the league's entries. None if it was removed.
    position: Option<usize>,
    /// The name of its team's first version.
    team: &'a str,
    from: u64,
    until: u64,
}

/// Goes through a ladder's entries in the order of entry, which is how it numbers them.
pub(super) struct Ladder<'a> {
    league: &'a League,
    stays: Vec<Stay<'a>>,
    /// Each current entry, after the time at which it is replaced.
    current: BTreeSet<(u64, usize)>,
    /// Each has the current entries, after their places. There are none until the first draw.
    circles: Vec<BTreeSet<(u64, usize)>>,
}

impl<'a> Ladder<'a> {
    pub fn new(league: &'a League) -> Self {
        let founders = league.entries().iter().filter(|entry| entry.arrival.is_none());
        let founders = founders.map(|entry| (entry.bot.name.as_str(), 0, None));
        let arrivals = league.arrivals().into_iter().map(|(name, it)| (name, u64::from(it.number), it.replaces));
        let entries: Vec<_> = founders.chain(arrivals).collect();

        let by_name: BTreeMap<&str, usize> = entries.iter().map(|(name, ..)| *name).zip(0..).collect();
        let stay = |&(name, from, _)| Stay { position: league.position(name), team: name, from, until: u64::MAX };
        let mut stays: Vec<_> = entries.iter().map(stay).collect();
        for (entry, (_, from, replaces)) in entries.iter().enumerate() {
            if let Some(&replaced) = replaces.as_deref().and_then(|name| by_name.get(name)) {
                stays[replaced].until = *from;
                stays[entry].team = stays[replaced].team;
            }
        }
        if league.layout().pairings.is_none() {
            stays.retain(|stay| stay.position.is_some());
        }
        Self { league, stays, current: BTreeSet::new(), circles: Vec::new() }
    }

    /// For each entry, the number of pairings that it could be given on arrival.
    pub fn choices(self) -> Vec<u64> {
        let mut counts = Vec::new();
        self.walk(|ladder, _| counts.push(ladder.choices_now()));
        counts
    }

    /// The pairings that arrive with the entries at the positions that are `wanted`, sorted.
    pub fn pairings(self, wanted: impl Fn(usize) -> bool) -> PairingList {
        let mut list = PairingList::new(self.league.layout().seats);
        self.walk(|ladder, entry| {
            if ladder.stays[entry].position.is_some_and(&wanted) {
                ladder.add_pairings(entry, &mut list);
            }
        });
        list.sorted()
    }

    /// Visits each entry when the current ones are its possible foes.
    fn walk(mut self, mut visit: impl FnMut(&mut Self, usize)) {
        for entry in 0..self.stays.len() {
            while let Some(&(until, replaced)) = self.current.first().filter(|it| it.0 <= self.stays[entry].from) {
                self.current.remove(&(until, replaced));
                for (circle, place) in self.places(replaced).into_iter().enumerate() {
                    self.circles[circle].remove(&place);
                }
            }
            visit(&mut self, entry);
            self.current.insert((self.stays[entry].until, entry));
            self.join_circles(entry);
        }
    }

    fn choices_now(&self) -> u64 {
        choices(self.current.len(), self.league.layout().seats - 1)
    }

    fn add_pairings(&mut self, entry: usize, list: &mut PairingList) {
        let foe_count = list.seats() - 1;
        let count = self.league.layout().pairings.filter(|&count| u64::from(count) < self.choices_now());
        let drawn = count.map(|count| self.draw_foes(entry, count as usize, foe_count));
        let mut add = |foes: &mut dyn Iterator<Item = usize>| {
            let positions: Option<Pairing> = foes.chain([entry]).map(|member| self.stays[member].position).collect();
            positions.inspect(|pairing| list.push(pairing.iter().copied()));
        };
        match drawn {
            Some(drawn) => drawn.into_iter().for_each(|foes| add(&mut foes.into_iter())),
            None if foe_count == 0 => add(&mut std::iter::empty()),
            None => {
                let current = self.current.iter().map(|&(_, foe)| foe);
                let foes: Vec<_> = current.filter(|&foe| self.stays[foe].from < self.stays[entry].until).collect();
                for_each_choice(foes.len(), foe_count, |chosen| add(&mut chosen.iter().map(|&at| foes[at])));
            }
        }
    }

    /// From each circle, the first set of the entry's followers that no earlier circle gave.
    fn draw_foes(&mut self, entry: usize, count: usize, foe_count: usize) -> BTreeSet<Vec<usize>> {
        if self.circles.is_empty() {
            self.circles = vec![BTreeSet::new(); count];
            self.current.clone().into_iter().for_each(|(_, foe)| self.join_circles(foe));
        }
        let mut drawn = BTreeSet::new();
        for (circle, place) in self.circles.iter().zip(self.places(entry)) {
            let mut further = circle.range(place..).chain(circle.range(..place)).map(|&(_, foe)| foe);
            let mut followers = Vec::new();
            find_choice(circle.len(), foe_count, |chosen| {
                let missing = (chosen[foe_count - 1] + 1).saturating_sub(followers.len());
                followers.extend(further.by_ref().take(missing));
                let mut foes: Vec<_> = chosen.iter().map(|&at| followers[at]).collect();
                foes.sort_unstable();
                drawn.insert(foes)
            });
        }
        drawn
    }

    fn join_circles(&mut self, entry: usize) {
        for (circle, place) in self.places(entry).into_iter().enumerate() {
            self.circles[circle].insert(place);
        }
    }

    /// An entry's key in each circle.
    fn places(&self, entry: usize) -> Vec<(u64, usize)> {
        if self.circles.is_empty() {
            return Vec::new();
        }
        let seed = Preimage::new("bout circles").text(&self.league.settings.seed).text(self.stays[entry].team).finish();
        let mut draws = Draws::new(seed);
        self.circles.iter().map(|_| (draws.next_u64(), entry)).collect()
    }
}
