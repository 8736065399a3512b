//! Finds bots that beat each other in a ring, counting only the leads that luck does not explain.

use std::{
    collections::{BTreeMap, VecDeque},
    f64::consts::SQRT_2,
};

use crate::PairTally;

/// A large league can have millions of cycles, and nobody reads that many.
pub const MOST_CYCLES: usize = 100;

/// The chance that a league counts any lead that is only luck.
const SIGNIFICANCE: f64 = 0.05;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cycles {
    /// Each begins at its lowest entry. The shortest come first, then by their entries.
    pub listed: Vec<Vec<usize>>,
    /// There are more than [`MOST_CYCLES`].
    pub cut: bool,
}

/// Every cycle of three and, for each bot that is on none of those, a shortest cycle through it.
pub fn cycles(bots: usize, pairings: &BTreeMap<[usize; 2], PairTally>) -> Cycles {
    let victims = victims(bots, pairings);
    let mut listed: Vec<_> = triangles(&victims).take(MOST_CYCLES + 1).collect();
    if listed.len() <= MOST_CYCLES {
        let others = (0..bots).filter(|bot| !listed.iter().any(|cycle| cycle.contains(bot)));
        let mut longer: Vec<_> = others.filter_map(|bot| shortest_cycle(&victims, bot)).collect();
        longer.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        longer.dedup();
        listed.extend(longer);
    }
    let cut = listed.len() > MOST_CYCLES;
    listed.truncate(MOST_CYCLES);
    Cycles { listed, cut }
}

/// Whom each bot beats beyond chance, in order. Holm's correction allows for the number of pairings: without it, 200
/// equal bots would show dozens of cycles.
fn victims(bots: usize, pairings: &BTreeMap<[usize; 2], PairTally>) -> Vec<Vec<usize>> {
    let lead = |(&[low, high], results): (&[usize; 2], &PairTally)| {
        (chance_of_lead(results), if results.won > results.lost { [low, high] } else { [high, low] })
    };
    let mut leads: Vec<_> = pairings.iter().map(lead).collect();
    leads.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut victims = vec![Vec::new(); bots];
    for (rank, &(chance, [winner, loser])) in leads.iter().enumerate() {
        if chance * (leads.len() - rank) as f64 > SIGNIFICANCE {
            break;
        }
        victims[winner].push(loser);
    }
    victims.iter_mut().for_each(|victims| victims.sort_unstable());
    victims
}

/// How often equal bots would be this far apart, either way: a sign-flip test on whole pairs, by the normal
/// approximation with a continuity correction.
fn chance_of_lead(results: &PairTally) -> f64 {
    let (pairs, legs) = (results.pairs, results.lone_legs);
    // Samples that ended two half points from level, and one.
    let (wide, narrow) = (pairs[0] + pairs[4], pairs[1] + pairs[3] + legs[0] + legs[2]);
    let lead = results.won.abs_diff(results.lost).saturating_sub(if wide > 0 { 2 } else { 1 });
    libm::erfc(lead as f64 / libm::sqrt((4 * wide + narrow).max(1) as f64) / SQRT_2)
}

fn triangles(victims: &[Vec<usize>]) -> impl Iterator<Item = Vec<usize>> {
    (0..victims.len()).flat_map(move |first| {
        let beats_first: Vec<_> = victims.iter().map(|victims| victims.binary_search(&first).is_ok()).collect();
        let later = move |bot: usize| victims[bot].iter().copied().skip_while(move |&victim| victim < first);
        let paths = later(first).flat_map(move |second| later(second).map(move |third| (second, third)));
        paths.filter(move |&(_, third)| beats_first[third]).map(move |(second, third)| vec![first, second, third])
    })
}

/// Breadth first from `start` until some bot beats it.
fn shortest_cycle(victims: &[Vec<usize>], start: usize) -> Option<Vec<usize>> {
    let mut reached_from = vec![None; victims.len()];
    let mut queue = VecDeque::from([start]);
    while let Some(bot) = queue.pop_front() {
        for &victim in &victims[bot] {
            if victim == start {
                let mut cycle: Vec<_> = std::iter::successors(Some(bot), |&bot| reached_from[bot]).collect();
                cycle.reverse();
                let lowest = (0..cycle.len()).min_by_key(|&place| cycle[place])?;
                cycle.rotate_left(lowest);
                return Some(cycle);
            }
            if reached_from[victim].is_none() {
                reached_from[victim] = Some(bot);
                queue.push_back(victim);
            }
        }
    }
    None
}
