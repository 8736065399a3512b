//! The results of one pairing of any number of seats, with what intervals need to know of its rounds.

use std::{borrow::Cow, cmp::Ordering, ops::AddAssign};

use bout_core::{MAX_SEATS, WonDrawnLost};

use crate::{MatchBrief, MatchSlot, PairTally, scores::ScoreSums};

/// One pairing's results in one stage. It takes them in the order of their numbers.
///
/// Its members are the pairing's entries in the order of their names, so it stays valid when other entries join.
#[derive(Clone, Debug, Default)]
pub struct PairingTally {
    totals: Vec<Totals>,
    /// In the order of [`member_pairs`].
    pub(crate) links: Vec<Link>,
    /// One for each length of round that there has been.
    pub(crate) rounds: Vec<Rounds>,
    /// By member. Empty until a match has scores or a forfeit.
    pub(crate) scores: Vec<ScoreSums>,
    open: Option<OpenRound>,
}

/// One bot's results over some matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// First place alone is won, a shared first place is drawn, and any other is lost.
    pub results: WonDrawnLost,
    pub violations: u64,
    pub faults: u64,
    pub forfeits: u64,
    /// The sum of its places.
    pub places: u64,
}

/// How the earlier of two members placed against the later.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub results: WonDrawnLost,
    pub leads: Leads,
    open_lead: i8,
}

/// Of the leads by which rounds ended: the matches placed above a foe, less those placed below it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leads {
    pub squares: u64,
    pub widest: u64,
}

/// The rounds of one length. In each match a member gets two half points for each foe below it, and one for each level.
#[derive(Clone, Debug)]
pub(crate) struct Rounds {
    pub matches_in_each: u64,
    pub count: u64,
    /// By member.
    pub half_points: Vec<u64>,
    /// By link, the sum over rounds of the product of its two members' half points.
    pub products: Vec<u64>,
}

/// A round that more matches may join.
#[derive(Clone, Copy, Debug, Default)]
struct OpenRound {
    number: u32,
    matches: u8,
    half_points: [u16; MAX_SEATS],
}

/// Every two positions in a pairing, the lower first.
pub(crate) fn member_pairs(seats: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..seats).flat_map(move |low| (low + 1..seats).map(move |high| (low, high)))
}

impl PairingTally {
    /// The result must have the slot's number of seats.
    pub fn add(&mut self, slot: &MatchSlot, result: &MatchBrief) {
        let (seats, outcome) = (slot.pairing.len(), &result.outcome);
        if self.totals.is_empty() {
            self.totals = vec![Totals::default(); seats];
            self.links = vec![Link::default(); member_pairs(seats).count()];
        }
        if self.scores.is_empty() && (outcome.scores.is_some() || !outcome.forfeited.is_empty()) {
            self.scores = vec![ScoreSums::default(); seats];
        }
        if self.open.is_some_and(|open| open.number != slot.round()) {
            self.close_round();
        }

        let rotation = slot.rotation();
        let seat_of = |member: usize| (member + seats - rotation) % seats;
        for (member, totals) in self.totals.iter_mut().enumerate() {
            let (seat, forfeited) = (seat_of(member), outcome.forfeited.contains(seat_of(member)));
            *totals += Totals {
                results: WonDrawnLost::of_seat(outcome, seat),
                violations: result.violations[seat].into(),
                faults: result.faults_of(seat),
                forfeits: forfeited.into(),
                places: outcome.places[seat].into(),
            };
            if let Some(sums) = self.scores.get_mut(member) {
                sums.add(outcome.scores.as_ref().map(|scores| scores[seat]), forfeited);
            }
        }
        let open = self.open.get_or_insert(OpenRound { number: slot.round(), ..OpenRound::default() });
        for ((low, high), link) in member_pairs(seats).zip(&mut self.links) {
            let order = outcome.places[seat_of(high)].cmp(&outcome.places[seat_of(low)]);
            let [lost, drawn, won] =
                [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|it| (it == order).into());
            let result = WonDrawnLost { won, drawn, lost };
            link.results += result;
            link.open_lead += order as i8;
            open.half_points[low] += result.half_points() as u16;
            open.half_points[high] += result.reversed().half_points() as u16;
        }
        open.matches += 1;
        if usize::from(open.matches) == seats {
            self.close_round();
        }
    }

    /// The number of matches that were added.
    pub fn matches(&self) -> u64 {
        self.totals.first().map_or(0, |totals| totals.results.matches())
    }

    /// By member. Empty before the first match.
    pub fn totals(&self) -> &[Totals] {
        &self.totals
    }

    /// With an unfinished round counted as a shorter one.
    pub(crate) fn closed(&self) -> Cow<'_, Self> {
        let mut closed = Cow::Borrowed(self);
        if self.open.is_some() {
            closed.to_mut().close_round();
        }
        closed
    }

    fn close_round(&mut self) {
        let Some(open) = self.open.take() else { return };
        self.add_rounds(1, open.matches.into(), &open.half_points.map(u64::from)[..self.totals.len()]);
        for link in &mut self.links {
            link.leads.add_rounds(1, std::mem::take(&mut link.open_lead).unsigned_abs().into());
        }
        self.scores.iter_mut().for_each(ScoreSums::close_round);
    }

    fn add_rounds(&mut self, count: u64, matches_in_each: u64, half_points: &[u64]) {
        let at = self.rounds.iter().position(|rounds| rounds.matches_in_each == matches_in_each).unwrap_or_else(|| {
            let (half_points, products) = (vec![0; half_points.len()], vec![0; self.links.len()]);
            self.rounds.reserve_exact(1);
            self.rounds.push(Rounds { matches_in_each, count: 0, half_points, products });
            self.rounds.len() - 1
        });
        let rounds = &mut self.rounds[at];
        rounds.count += count;
        rounds.half_points.iter_mut().zip(half_points).for_each(|(sum, more)| *sum += count * more);
        for ((low, high), sum) in member_pairs(half_points.len()).zip(&mut rounds.products) {
            *sum += count * half_points[low] * half_points[high];
        }
    }
}

impl From<&PairTally> for PairingTally {
    fn from(pair: &PairTally) -> Self {
        let sides = pair.sides([0, 1]);
        let totals = sides.map(|([side, _], results, violations)| Totals {
            results,
            violations,
            faults: pair.faults[side],
            forfeits: pair.forfeits[side],
            places: results.matches() + results.lost,
        });
        let links = vec![Link { results: totals[0].results, ..Link::default() }];
        let mut tally = Self { totals: totals.into(), links, ..Self::default() };
        for (legs, counts) in [(2, &pair.pairs[..]), (1, &pair.lone_legs[..])] {
            for (half_points, &count) in (0..).zip(counts).filter(|(_, count)| **count > 0) {
                tally.add_rounds(count, legs, &[half_points, 2 * legs - half_points]);
                tally.links[0].leads.add_rounds(count, legs.abs_diff(half_points));
            }
        }
        tally
    }
}

impl Leads {
    fn add_rounds(&mut self, count: u64, lead: u64) {
        *self += Self { squares: count * lead * lead, widest: lead };
    }
}

impl AddAssign for Leads {
    fn add_assign(&mut self, more: Self) {
        self.squares += more.squares;
        self.widest = self.widest.max(more.widest);
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.results += more.results;
        self.violations += more.violations;
        self.faults += more.faults;
        self.forfeits += more.forfeits;
        self.places += more.places;
    }
}
