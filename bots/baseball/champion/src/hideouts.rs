//! Where the foe hides: a Bayesian choice between habits that a player might have.

use crate::slowness::Slowness;

/// Anywhere; among the largest or the smallest codes, at four scales each; slow to find from below, or from above.
const HABITS: usize = 11;
/// A foe with a habit still hides anywhere this often.
const LAPSES: f32 = 0.04;

pub struct Hideouts {
    /// By rank, a bit for each habit that covers the code.
    covering: Vec<u16>,
    sizes: [f32; HABITS],
    /// How likely each habit is, and last that the foe comes back to its earlier secrets.
    beliefs: [f32; HABITS + 1],
    earlier: Vec<usize>,
    /// By rank, the chance of being the next secret.
    chances: Vec<f32>,
}

impl Hideouts {
    pub fn new(slowness: &Slowness, digits: u8) -> Self {
        let count = slowness.from_below.len();
        let covers = |rank: usize| {
            let ends = [count - 1 - rank, rank].map(|from_end| [2, 5, 14, 40].map(|part| from_end < count / part));
            let slow = [&slowness.from_below, &slowness.from_above].map(|guesses| guesses[rank] >= digits + 3);
            ends.as_flattened().iter().chain(&slow).rfold(0, |bits, &covered| bits << 1 | u16::from(covered)) << 1 | 1
        };
        let covering: Vec<u16> = (0..count).map(covers).collect();
        let sizes = std::array::from_fn(|habit| covering.iter().filter(|&bits| bits >> habit & 1 == 1).count() as f32);
        let beliefs = [0.5, 0.1, 0.06, 0.05, 0.05, 0.01, 0.01, 0.01, 0.01, 0.08, 0.06, 0.06];
        let mut hideouts = Self { covering, sizes, beliefs, earlier: Vec::new(), chances: vec![0.0; count] };
        hideouts.predict();
        hideouts
    }

    pub fn chances(&self) -> &[f32] {
        &self.chances
    }

    pub fn learn(&mut self, rank: usize) {
        let anywhere = 1.0 / self.covering.len() as f32;
        let repeats = self.earlier.iter().filter(|&&earlier| earlier == rank).count() as f32;
        for (habit, belief) in self.beliefs.iter_mut().enumerate() {
            let chance = match self.sizes.get(habit) {
                Some(size) => f32::from(self.covering[rank] >> habit & 1) / size,
                None => (repeats + anywhere) / (self.earlier.len() + 1) as f32,
            };
            *belief *= (1.0 - LAPSES) * chance + LAPSES * anywhere;
        }
        // No habit is ruled out for good, since the foe may change.
        let total: f32 = self.beliefs.iter().sum();
        self.beliefs = self.beliefs.map(|belief| belief / total + 1e-3);
        self.earlier.push(rank);
        self.predict();
    }

    fn predict(&mut self) {
        let repeating = self.beliefs[HABITS] / (self.earlier.len() + 1) as f32;
        let anywhere = (LAPSES + repeating) / self.covering.len() as f32;
        let each: [f32; HABITS] = std::array::from_fn(|habit| self.beliefs[habit] / self.sizes[habit]);
        for (chance, &bits) in self.chances.iter_mut().zip(&self.covering) {
            *chance = anywhere;
            let mut rest = bits;
            while rest != 0 {
                *chance += each[rest.trailing_zeros() as usize];
                rest &= rest - 1;
            }
        }
        for &rank in &self.earlier {
            self.chances[rank] += repeating;
        }
    }
}
