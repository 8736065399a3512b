//! Finds bots that beat each other in a ring, counting only the leads that luck does not explain.

use std::{collections::BTreeSet, f64::consts::SQRT_2};

use crate::meetings::{Meeting, Meetings};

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

impl Cycles {
    /// Every cycle of three and, for each bot that is on none of those, a shortest cycle through it.
    pub(crate) fn among(meetings: &Meetings, is_listed: impl Fn(usize) -> bool) -> Self {
        let victims = within_rings(victims(meetings, is_listed));
        let mut listed = triangles(&victims);
        if listed.len() <= MOST_CYCLES {
            let on_triangles: BTreeSet<usize> = listed.iter().flatten().copied().collect();
            let others = (0..victims.len()).filter(|bot| !victims[*bot].is_empty() && !on_triangles.contains(bot));
            listed.extend(shortest_cycles(&victims, others, MOST_CYCLES + 1 - listed.len()));
        }
        let cut = listed.len() > MOST_CYCLES;
        listed.truncate(MOST_CYCLES);
        Self { listed, cut }
    }
}

/// Whom each bot beats beyond chance, in order. Holm's correction allows for the number of pairs: without it, 200
/// equal bots would show dozens of cycles.
fn victims(meetings: &Meetings, is_listed: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let lead = |pair @ &Meeting { low, high, results, .. }: &Meeting| {
        (chance_of_lead(pair), if results.won > results.lost { [low, high] } else { [high, low] })
    };
    let pairs = meetings.pairs.iter().filter(|pair| is_listed(pair.low) && is_listed(pair.high));
    let mut leads: Vec<_> = pairs.map(lead).collect();
    leads.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut victims = vec![Vec::new(); meetings.bots];
    for (rank, &(chance, [winner, loser])) in leads.iter().enumerate() {
        if chance * (leads.len() - rank) as f64 > SIGNIFICANCE {
            break;
        }
        victims[winner].push(loser);
    }
    victims.iter_mut().for_each(|victims| victims.sort_unstable());
    victims
}

/// How often equal bots would be this far apart, either way: a sign-flip test on rounds, by the normal approximation
/// with a continuity correction.
fn chance_of_lead(pair: &Meeting) -> f64 {
    let lead = pair.results.won.abs_diff(pair.results.lost).saturating_sub(pair.leads.widest.max(1));
    libm::erfc(lead as f64 / libm::sqrt(pair.leads.squares.max(1) as f64) / SQRT_2)
}

fn reversed(victims: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut victors = vec![Vec::new(); victims.len()];
    for (bot, victims) in victims.iter().enumerate() {
        victims.iter().for_each(|&victim| victors[victim].push(bot));
    }
    victors
}

/// Keeps only the leads that are on some cycle, which in most leagues is few or none. This is Kosaraju's search for
/// strongly connected components.
fn within_rings(mut victims: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; victims.len()]);
    for root in 0..victims.len() {
        let mut path = Vec::new();
        if !std::mem::replace(&mut is_seen[root], true) {
            path.push((root, victims[root].iter()));
        }
        while let Some((bot, rest)) = path.last_mut() {
            if let Some(&next) = rest.find(|&&victim| !is_seen[victim]) {
                is_seen[next] = true;
                path.push((next, victims[next].iter()));
            } else {
                finished.push(*bot);
                path.pop();
            }
        }
    }
    let (victors, mut component) = (reversed(&victims), vec![None; victims.len()]);
    for root in finished.into_iter().rev() {
        let mut waiting = vec![root];
        while let Some(bot) = waiting.pop() {
            if component[bot].is_none() {
                component[bot] = Some(root);
                waiting.extend(&victors[bot]);
            }
        }
    }
    for (bot, victims) in victims.iter_mut().enumerate() {
        victims.retain(|&victim| component[victim] == component[bot]);
    }
    victims
}

/// In order, and at most one more than is listed.
fn triangles(victims: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let (mut found, mut last_beaten) = (Vec::new(), vec![None; victims.len()]);
    for (first, victors) in reversed(victims).into_iter().enumerate() {
        if victors.last().is_none_or(|&victor| victor < first) {
            continue;
        }
        victors.into_iter().for_each(|victor| last_beaten[victor] = Some(first));
        let later = |bot: usize| &victims[bot][victims[bot].partition_point(|&victim| victim < first)..];
        let paths = later(first).iter().flat_map(|&second| later(second).iter().map(move |&third| (second, third)));
        let closed = paths.filter(|&(_, third)| last_beaten[third] == Some(first));
        found.extend(closed.map(|(second, third)| vec![first, second, third]).take(MOST_CYCLES + 1 - found.len()));
        if found.len() > MOST_CYCLES {
            break;
        }
    }
    found
}

/// The first `wanted` of the shortest cycles through these bots. Once there are enough, no search goes further than
/// the longest of them, so it sees only a bot's neighbourhood.
fn shortest_cycles(victims: &[Vec<usize>], bots: impl Iterator<Item = usize>, wanted: usize) -> Vec<Vec<usize>> {
    let (mut found, mut reached_from) = (BTreeSet::new(), vec![None; victims.len()]);
    for bot in bots {
        let longest = found.last().filter(|_| found.len() == wanted).map_or(victims.len(), |&(length, _)| length);
        found.extend(shortest_cycle(victims, bot, longest, &mut reached_from).map(|cycle| (cycle.len(), cycle)));
        if found.len() > wanted {
            found.pop_last();
        }
    }
    found.into_iter().map(|(_, cycle)| cycle).collect()
}

/// Breadth first from `start` until some bot beats it. `reached_from` is all None before and after.
fn shortest_cycle(
    victims: &[Vec<usize>],
    start: usize,
    longest: usize,
    reached_from: &mut [Option<usize>],
) -> Option<Vec<usize>> {
    let (mut reached, mut next, mut last) = (vec![(start, 1)], 0, None);
    while let Some(&(bot, length)) = reached.get(next) {
        next += 1;
        if victims[bot].binary_search(&start).is_ok() {
            last = Some(bot);
            break;
        }
        for &victim in victims[bot].iter().take_while(|_| length < longest) {
            if reached_from[victim].is_none() {
                reached_from[victim] = Some(bot);
                reached.push((victim, length + 1));
            }
        }
    }
    let mut cycle: Vec<_> = std::iter::successors(last, |&bot| reached_from[bot]).collect();
    reached.into_iter().for_each(|(bot, _)| reached_from[bot] = None);
    cycle.reverse();
    let lowest = (0..cycle.len()).min_by_key(|&place| cycle[place])?;
    cycle.rotate_left(lowest);
    Some(cycle)
}
