//! Results between every two bots that met, at whatever tables: what ratings and cycles are found from.

use bout_core::WonDrawnLost;

use crate::{
    PairingTally,
    pairing_tally::{Leads, member_pairs},
};

pub(crate) struct Meetings {
    pub bots: usize,
    pub seats: usize,
    /// Once merged, in order and with each pair once.
    pub pairs: Vec<Meeting>,
    pub rounds: u64,
    /// The matches in each round that is the only one of its length in its pairing.
    lone_lengths: Vec<f64>,
    /// For each of those rounds, each of its bots with its points.
    lone_points: Vec<(usize, f64)>,
}

/// From the side of the lower entry.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meeting {
    pub low: usize,
    pub high: usize,
    pub results: WonDrawnLost,
    pub leads: Leads,
    /// How far one's points rose where the other's fell, over rounds of one length and about their mean. A round's
    /// points have a fixed sum, so these add up to each bot's sum of squares.
    pub scatter: f64,
    /// The matches of one such round for each mean that was taken.
    pub spent: u64,
    /// The matches of all other rounds.
    pub repeated: u64,
}

impl Meetings {
    pub fn new(bots: usize, seats: usize) -> Self {
        Self { bots, seats, pairs: Vec::new(), rounds: 0, lone_lengths: Vec::new(), lone_points: Vec::new() }
    }

    pub fn add(&mut self, entries: &[usize], tally: &PairingTally) {
        for (at, ((low, high), link)) in member_pairs(entries.len()).zip(&tally.links).enumerate() {
            let (results, leads) = (link.results, link.leads);
            let mut pair = Meeting { low: entries[low], high: entries[high], results, leads, ..Meeting::default() };
            for rounds in &tally.rounds {
                let [count, product, low, high] =
                    [rounds.count, rounds.products[at], rounds.half_points[low], rounds.half_points[high]]
                        .map(i128::from);
                pair.scatter += (low * high - count * product) as f64 / (4 * rounds.count) as f64;
                pair.spent += rounds.matches_in_each;
                pair.repeated += (rounds.count - 1) * rounds.matches_in_each;
            }
            self.pairs.push(pair);
        }
        for rounds in &tally.rounds {
            self.rounds += rounds.count;
            if rounds.count == 1 {
                self.lone_lengths.push(rounds.matches_in_each as f64);
                let points = rounds.half_points.iter().map(|&half_points| half_points as f64 / 2.0);
                self.lone_points.extend(entries.iter().copied().zip(points));
            }
        }
    }

    /// Call this after the last pairing.
    pub fn merged(mut self) -> Self {
        self.pairs.sort_by_key(|pair| (pair.low, pair.high));
        self.pairs.dedup_by(|more, pair| {
            let is_same = (more.low, more.high) == (pair.low, pair.high);
            if is_same {
                pair.results += more.results;
                pair.leads += more.leads;
                pair.scatter += more.scatter;
                pair.spent += more.spent;
                pair.repeated += more.repeated;
            }
            is_same
        });
        self.pairs.shrink_to_fit();
        self
    }

    /// The rounds that show no scatter: each one's matches, and its bots with their points.
    pub fn lone_rounds(&self) -> impl Iterator<Item = (f64, &[(usize, f64)])> {
        self.lone_lengths.iter().copied().zip(self.lone_points.chunks(self.seats))
    }
}

impl Meeting {
    pub fn matches(&self) -> f64 {
        self.results.matches() as f64
    }

    pub fn points(&self) -> f64 {
        self.results.half_points() as f64 / 2.0
    }

    pub fn lead(&self, strengths: &[f64]) -> f64 {
        strengths[self.low] - strengths[self.high]
    }
}
