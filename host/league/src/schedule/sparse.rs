//! `--pairings K` in a league that is no ladder. Stored leagues rely on every draw: see docs/formats.md.

use std::collections::{BTreeSet, HashSet};

use bout_core::seed::Draws;

use super::PairingList;

/// Distinct pairings that connect the field, with every bot in `each` of them or in one more.
///
/// `each` is at least 2, and less than the number of pairings that a bot can be in.
pub(super) fn draw(bots: usize, seats: usize, each: usize, draws: Draws) -> PairingList {
    let mut design = Design { pairings: Vec::new(), taken: HashSet::new(), of_bot: vec![Vec::new(); bots], draws };
    while design.pairings.len() < (bots * each).div_ceil(seats) {
        design.try_to_add(seats);
    }
    design.level();
    design.connect();

    let mut list = PairingList::new(seats);
    design.pairings.iter().for_each(|members| list.push(members.iter().copied()));
    list.sorted()
}

struct Design {
    /// Each in ascending order.
    pairings: Vec<Vec<usize>>,
    taken: HashSet<Vec<usize>>,
    /// For each bot, the positions of its pairings, in the order in which it joined them.
    of_bot: Vec<Vec<usize>>,
    draws: Draws,
}

impl Design {
    fn try_to_add(&mut self, seats: usize) {
        let mut members = Vec::with_capacity(seats);
        while members.len() < seats {
            let bot = self.draws.below(self.of_bot.len() as u64) as usize;
            if let Err(at) = members.binary_search(&bot) {
                members.insert(at, bot);
            }
        }
        if self.taken.insert(members.clone()) {
            members.iter().for_each(|&bot| self.of_bot[bot].push(self.pairings.len()));
            self.pairings.push(members);
        }
    }

    /// Hands seats from the busiest bot to the idlest, until their counts differ by at most one.
    fn level(&mut self) {
        let mut loads: BTreeSet<(usize, usize)> = self.of_bot.iter().map(Vec::len).zip(0..).collect();
        while let (Some((least, idlest)), Some((most, busiest))) = (loads.pop_first(), loads.pop_last()) {
            if most - least < 2 {
                break;
            }
            let start = self.draws.below(most as u64) as usize;
            let mut candidates = (start..most).chain(0..start).filter_map(|at| {
                let members = &self.pairings[self.of_bot[busiest][at]];
                let changed = (!members.contains(&idlest)).then(|| replaced(members, busiest, idlest))?;
                (!self.taken.contains(&changed)).then_some((at, changed))
            });
            // Each pairing that is ruled out matches another of the idlest bot's, which has fewer.
            let (at, changed) = candidates.next().expect("the busiest bot has a pairing to hand over");
            let pairing = self.of_bot[busiest].remove(at);
            self.of_bot[idlest].push(pairing);
            self.taken.remove(&self.pairings[pairing]);
            self.taken.insert(changed.clone());
            self.pairings[pairing] = changed;
            loads.extend([(least + 1, idlest), (most - 1, busiest)]);
        }
    }

    /// Joins the groups that never meet, by passing one seat of each to the next.
    ///
    /// That seat closes a cycle, so its group holds together without it. With two pairings a bot, every group has one.
    fn connect(&mut self) {
        let mut leaders: Vec<usize> = (0..self.of_bot.len()).collect();
        let mut spare_seats = Vec::new();
        for (pairing, members) in self.pairings.iter().enumerate() {
            for &bot in &members[1..] {
                let [first, own] = [members[0], bot].map(|bot| leader(&mut leaders, bot));
                if first == own {
                    spare_seats.push((pairing, bot));
                }
                leaders[own] = first;
            }
        }
        let mut groups = HashSet::new();
        spare_seats.retain(|&(_, bot)| groups.insert(leader(&mut leaders, bot)));
        for (&(pairing, bot), &(_, next)) in spare_seats.iter().zip(spare_seats.iter().cycle().skip(1)) {
            self.pairings[pairing] = replaced(&self.pairings[pairing], bot, next);
        }
    }
}

fn replaced(members: &[usize], leaving: usize, joining: usize) -> Vec<usize> {
    let mut members: Vec<_> = members.iter().map(|&bot| if bot == leaving { joining } else { bot }).collect();
    members.sort_unstable();
    members
}

/// The bot that stands for this one's group, in a union-find forest.
fn leader(leaders: &mut [usize], mut bot: usize) -> usize {
    while leaders[bot] != bot {
        leaders[bot] = leaders[leaders[bot]];
        bot = leaders[bot];
    }
    bot
}
