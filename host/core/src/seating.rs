//! Who sits where in a match of any number of seats.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Call, Contestant, Digest, Fault, Fuel, Limit, Lineup, Preimage};

/// The most seats that a game may have.
pub const MAX_SEATS: usize = 16;

/// All that is settled before a match begins, except the rules.
#[derive(Clone, Debug)]
pub struct Seating<'a> {
    /// The match's seed.
    pub seed: Digest,
    /// In seat order.
    pub bots: Vec<&'a Contestant>,
    /// As [`Equipment::match_meter`](crate::Equipment::match_meter) gives it.
    pub meter: Cow<'a, str>,
}

impl Seating<'_> {
    /// The form that a built-in game takes. None unless there are two seats.
    pub fn lineup(&self) -> Option<Lineup<'_>> {
        Some(Lineup { seed: self.seed, bots: self.bots[..].try_into().ok()?, meter: &self.meter })
    }
}

impl<'a> From<Lineup<'a>> for Seating<'a> {
    fn from(Lineup { seed, bots, meter }: Lineup<'a>) -> Self {
        Self { seed, bots: bots.into(), meter: meter.into() }
    }
}

/// A match's `meter_hash`. `bots` has each seat's bot and its starts, and `calls` is in step order and then in seat order.
pub(crate) fn meter_hash<'a>(
    hash: Digest,
    meter: &str,
    bots: impl Iterator<Item = (&'a Contestant, &'a Vec<Fuel>)>,
    steps: usize,
    calls: impl Iterator<Item = &'a Call>,
) -> Digest {
    let mut preimage = Preimage::new("bout meter").with_room(320 + 16 * steps);
    preimage.digest(hash).text(meter);
    for (bot, starts) in bots {
        preimage.digest(bot.sha256);
        for limit in Limit::ALL {
            preimage.u64(bot.limits.get(limit));
        }
        preimage.u32(starts.len() as u32);
        for &fuel in starts {
            preimage.u64(fuel);
        }
    }
    preimage.u32(steps as u32);
    // Fuel stays below 2^56, which leaves the top byte for the fault.
    for call in calls {
        preimage.u64(call.fuel | u64::from(call.fault().map_or(0, Fault::code)) << 56);
    }
    preimage.finish()
}

/// Some of a match's seats. Its JSON is a list of their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "Vec<usize>", try_from = "Vec<usize>")]
pub struct SeatSet(
    /// The lowest bit is seat 0.
    pub u16,
);

impl SeatSet {
    /// Whether this seat is one of them.
    #[inline]
    pub fn contains(self, seat: usize) -> bool {
        seat < MAX_SEATS && self.0 >> seat & 1 == 1
    }

    /// Whether it has no seat.
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// The seats in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..(u16::BITS - self.0.leading_zeros()) as usize).filter(move |&seat| self.contains(seat))
    }
}

/// Each seat must be below [`MAX_SEATS`].
impl FromIterator<usize> for SeatSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat))
    }
}

impl From<SeatSet> for Vec<usize> {
    fn from(seats: SeatSet) -> Self {
        seats.iter().collect()
    }
}

impl TryFrom<Vec<usize>> for SeatSet {
    type Error = String;

    fn try_from(seats: Vec<usize>) -> Result<Self, String> {
        match seats.iter().find(|&&seat| seat >= MAX_SEATS) {
            Some(seat) => Err(format!("{seat} is not a seat")),
            None => Ok(seats.into_iter().collect()),
        }
    }
}
