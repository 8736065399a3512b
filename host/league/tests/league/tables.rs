//! Simulated bots at tables of any size, whose true ratings and mean scores are known.
//!
//! A bot performs at its strength plus Gumbel noise. It then places above any one foe just as often as their
//! difference in Elo says, whoever else is at the table.

use std::f64::consts::{LN_10, TAU};

use bout_core::{Digest, MatchOutcome};
use bout_league::{League, MatchBrief, Stage, Tally};

use crate::support::{Luck, expected_score};

/// What the rotations of one seed have in common.
#[derive(Clone, Copy, Debug)]
pub enum Shared {
    Nothing,
    /// The seed suits some bots in any seat.
    BotsLuck,
    /// The seed mostly suits some seats.
    SeatsLuck,
}

pub const ALL_SHARED: [Shared; 3] = [Shared::Nothing, Shared::BotsLuck, Shared::SeatsLuck];

impl Luck {
    pub fn normal(&mut self) -> f64 {
        libm::sqrt(-2.0 * libm::log(1.0 - self.uniform())) * libm::cos(TAU * self.uniform())
    }

    /// Strengths in Elo, with this standard deviation.
    pub fn strengths(&mut self, bots: usize, spread: f64) -> Vec<f64> {
        (0..bots).map(|_| spread * self.normal()).collect()
    }

    /// In Elo.
    fn noise(&mut self, seats: usize) -> Vec<f64> {
        (0..seats).map(|_| -libm::log(-libm::log(self.uniform())) * 400.0 / LN_10).collect()
    }

    /// One seed in each rotation. A seat's score is its performance less the mean of its foes'.
    pub fn round(&mut self, strengths: &[f64], shared: Shared) -> Vec<MatchOutcome> {
        let (seats, of_seed) = (strengths.len(), self.noise(strengths.len()));
        let rotate = |rotation: usize| {
            let member = |seat: usize| (seat + rotation) % seats;
            let noise = match shared {
                Shared::BotsLuck => (0..seats).map(|seat| of_seed[member(seat)]).collect(),
                Shared::SeatsLuck if self.uniform() < 0.7 => of_seed.clone(),
                _ => self.noise(seats),
            };
            let performances: Vec<_> = (0..seats).map(|seat| strengths[member(seat)] + noise[seat]).collect();
            let scores = leads(&performances).map(|lead| lead.round() as i64).collect();
            MatchOutcome::new("end".into(), Some(scores), &vec![None; seats])
        };
        (0..seats).map(rotate).collect()
    }

    pub fn play(&mut self, league: &League, stage: Stage, strengths: &[f64], shared: Shared, tally: &mut Tally) {
        let mut round = Vec::new();
        for slot in league.timetable().slots().filter(|slot| Stage::of(league, slot) == stage) {
            if slot.rotation() == 0 {
                round = self.round(&Vec::from_iter(slot.pairing.iter().map(|&bot| strengths[bot])), shared);
                round.reverse();
            }
            tally.add_match(league, &slot, &brief(round.pop().unwrap()));
        }
    }

    pub fn first_stage(&mut self, league: &League, strengths: &[f64], shared: Shared) -> Tally {
        let mut tally = Tally::default();
        self.play(league, Stage::First, strengths, shared, &mut tally);
        tally
    }
}

pub fn brief(outcome: MatchOutcome) -> MatchBrief {
    let (violations, hash) = (vec![0; outcome.places.len()], Digest::default());
    MatchBrief { outcome, violations, faults: Vec::new(), steps: 1, hash, meter_hash: hash }
}

/// Each value less the mean of the others. Of a field's strengths, these are the true mean scores.
pub fn leads(values: &[f64]) -> impl Iterator<Item = f64> {
    let (sum, others) = (values.iter().sum::<f64>(), (values.len() - 1).max(1) as f64);
    values.iter().map(move |value| value - (sum - value) / others)
}

/// The strengths, measured from the one that would take half the points from this field.
pub fn true_ratings(strengths: &[f64]) -> Vec<f64> {
    let mut zero = 0.0;
    for _ in 0..50 {
        let share =
            strengths.iter().map(|strength| expected_score(strength - zero)).sum::<f64>() / strengths.len() as f64;
        zero += 700.0 * (share - 0.5);
    }
    strengths.iter().map(|strength| strength - zero).collect()
}

/// The Gumbel noise has this mean, in Elo. It stays in the score of a bot that plays alone.
pub const MEAN_NOISE: f64 = 0.577_215_664_9 * 400.0 / LN_10;
