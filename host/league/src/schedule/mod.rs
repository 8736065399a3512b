//! Which matches a league has, and which schedules are refused.

mod ladder;
mod list;
mod sparse;
mod timetable;

use std::sync::{Arc, OnceLock};

use bout_core::{Preimage, seed::Draws};
use ladder::Ladder;
pub(crate) use list::PairingList;
use list::choices;
pub use timetable::Timetable;

use crate::{League, MatchSlot, Pairing};

/// The most pairings in a stage that has every pairing, with more than two seats.
pub const MAX_FULL_PAIRINGS: u64 = 100_000;
/// The largest `--pairings` that is drawn. A larger one must amount to every pairing.
pub const MAX_DRAWN_PAIRINGS: u32 = 1_000;

impl League {
    /// Refuses a layout that is invalid, or whose schedule is too large or would not connect these bots.
    pub fn check(&self) -> Result<(), String> {
        let layout = self.layout();
        layout.check()?;
        let (bots, seats) = (self.entries().len(), layout.seats);
        let (total, most_for_a_bot) = if self.is_ladder() {
            let counts = Ladder::new(self).choices();
            (counts.iter().copied().fold(0, u64::saturating_add), counts.into_iter().max().unwrap_or(0))
        } else {
            (choices(bots, seats), self.choices_of_a_bot())
        };
        match layout.pairings {
            Some(1) if most_for_a_bot > 1 && !self.is_ladder() => {
                return Err(format!("--pairings 1 is too few to connect {bots} bots; give at least 2"));
            }
            Some(..=MAX_DRAWN_PAIRINGS) => {}
            Some(each) if u64::from(each) < most_for_a_bot => {
                return Err(format!("--pairings {each} is too many to draw; give at most {MAX_DRAWN_PAIRINGS}"));
            }
            _ if seats > 2 && total > MAX_FULL_PAIRINGS => {
                return Err(format!(
                    "{bots} bots at {seats} seats make over {MAX_FULL_PAIRINGS} pairings; \
                     give each bot only some of them, as with --pairings 20"
                ));
            }
            _ => {}
        }
        self.check_finals()
    }

    fn check_finals(&self) -> Result<(), String> {
        let (bots, seats, per_pair) = (self.entries().len(), self.layout().seats, self.settings.per_pair);
        let places = self.layout().finals.unwrap_or(0) as usize;
        // A ladder may yet fill every place, and must not find out at its close that it can't play them.
        let playing = if self.is_ladder() || bots == 0 { places } else { places.min(bots) };
        if seats > 2 && choices(playing, seats) > MAX_FULL_PAIRINGS {
            let most = (seats..).take_while(|&count| choices(count, seats) <= MAX_FULL_PAIRINGS).last();
            return Err(format!(
                "--finals {places} at {seats} seats makes over {MAX_FULL_PAIRINGS} pairings; give at most {}",
                most.unwrap_or(seats)
            ));
        }
        if places > 0 && timetable::numbers_in_finals(per_pair, seats).is_none() {
            return Err(format!("--per-pair {per_pair} is too many for a league with finals; give fewer"));
        }
        let Some(finalists) = self.sorted_finalists() else { return Ok(()) };
        if places == 0 || finalists.len() > places {
            return Err(format!("it has {} finalists, but its finals have {places} places", finalists.len()));
        }
        if !finalists.is_sorted_by(|a, b| a < b) || finalists.last().is_some_and(|&last| last >= bots) {
            return Err("its finalists must be bots of the league, each named once".into());
        }
        Ok(())
    }

    /// Made once, and shared with this league's clones. It is empty if [`Self::check`] refuses the league.
    pub fn timetable(&self) -> &Timetable {
        self.shared_timetable()
    }

    /// Whether its entries came one by one.
    ///
    /// With every pairing, a ladder's current entries have all met, so only the matches among them should count.
    /// With `--pairings`, the matches against versions that were replaced since must count too, each version as a
    /// bot of its own: nothing is played in their place, and an entry would lose its evidence as its foes move on.
    pub fn is_ladder(&self) -> bool {
        !self.removed().is_empty() || self.entries().iter().any(|entry| entry.arrival.is_some())
    }

    /// On a ladder, the pairings that came with this entry's arrival, in schedule order. It makes no timetable.
    ///
    /// No later arrival changes them, and a removal only drops those that the removed entry is in.
    /// There are none if [`Self::check`] refuses the league.
    pub fn pairings_added_by(&self, entry: usize) -> Vec<Pairing> {
        let list = self.check().map(|()| Ladder::new(self).pairings(|position| position == entry)).unwrap_or_default();
        (0..list.len()).map(|at| list.get(at)).collect()
    }

    /// Whether a match of this league belongs to its finals.
    pub fn is_final(&self, slot: &MatchSlot) -> bool {
        self.layout().finals.is_some() && slot.number >= self.settings.per_pair
    }

    pub(crate) fn shared_timetable(&self) -> &Arc<Timetable> {
        let (seed, per_pair, mut memo) = (&self.settings.seed, self.settings.per_pair, &self.memo);
        loop {
            let made = memo.0.get_or_init(|| {
                let timetable = Arc::new(self.make_timetable());
                Made { seed: seed.clone(), per_pair, timetable, next: Memo::default() }
            });
            if made.seed == *seed && made.per_pair == per_pair {
                return &made.timetable;
            }
            memo = &made.next;
        }
    }

    pub(crate) fn sorted_finalists(&self) -> Option<Vec<usize>> {
        let mut finalists = self.finalists()?.to_vec();
        finalists.sort_unstable();
        Some(finalists)
    }

    fn make_timetable(&self) -> Timetable {
        if self.check().is_err() {
            return Timetable::default();
        }
        let (first_stage, per_pair) = (self.first_stage(), self.settings.per_pair);
        if let Some(shard) = self.shard() {
            return Timetable::of_shard(first_stage, per_pair, shard, self.entries().len());
        }
        let finals = PairingList::every(&self.sorted_finalists().unwrap_or_default(), self.layout().seats);
        Timetable::new(first_stage, finals, per_pair)
    }

    fn first_stage(&self) -> PairingList {
        if self.is_ladder() {
            return Ladder::new(self).pairings(|_| true);
        }
        let (bots, seats) = (self.entries().len(), self.layout().seats);
        let Some(each) = self.layout().pairings.filter(|&each| u64::from(each) < self.choices_of_a_bot()) else {
            return PairingList::every(&Vec::from_iter(0..bots), seats);
        };
        let mut preimage = Preimage::new("bout pairings");
        preimage.text(&self.settings.seed);
        for entry in self.entries() {
            preimage.text(&entry.bot.name);
        }
        sparse::draw(bots, seats, each as usize, Draws::new(preimage.finish()))
    }

    /// The number of pairings that one bot is in when all meet.
    fn choices_of_a_bot(&self) -> u64 {
        choices(self.entries().len().saturating_sub(1), self.layout().seats - 1)
    }
}

/// A league's timetable, once it is made. It is no part of the league's value.
#[derive(Clone, Default)]
pub(crate) struct Memo(Arc<OnceLock<Made>>);

/// A league's `settings` are public, so they may change after this is made. `next` is for that case.
struct Made {
    seed: String,
    per_pair: u32,
    timetable: Arc<Timetable>,
    next: Memo,
}

impl PartialEq for Memo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Memo {}

impl std::fmt::Debug for Memo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}
