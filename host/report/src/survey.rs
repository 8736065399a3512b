//! What a report needs beyond the summary, gathered in one pass over the matches, and the choice of its sample.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use bout_core::{Limits, MatchRecord, Usage};
use bout_league::{Entry, League, LeagueSummary, MatchSlot};

use crate::league::MAX_LISTED_BOTS;

/// So many replays of each pairing make the default sample, where the league is small enough.
const SAMPLED_PER_PAIRING: usize = 4;
const MAX_SAMPLED: usize = 500;
/// Bounds the default sample's size where matches are very long. A step of more than two seats counts for more.
const MAX_SAMPLED_STEPS: u64 = 200_000;
/// A referee may word every ending differently. Later reasons are all kept as one.
const MAX_REASONS: usize = 1_000;
/// Scores hardly compress, so a league with more than this keeps none of them.
const MAX_SCORES: usize = 250_000;

/// Takes a league's matches in schedule order.
#[derive(Clone, Debug)]
pub struct Survey {
    seats: usize,
    /// In the order of the league's entries.
    pub(crate) bots: Vec<SurveyedBot>,
    /// The entries of each pairing, one pairing after another.
    pub(crate) entries: Vec<u32>,
    /// Where each pairing's matches begin.
    starts: Vec<usize>,
    matches: Vec<Brief>,
    /// For each match, the place of each entry of its pairing.
    pub(crate) places: Vec<u8>,
    /// In the same order. None for a built-in game, and once there are too many.
    pub(crate) scores: Option<Vec<Option<i64>>>,
    /// Each with its number, in the order of first use.
    reasons: BTreeMap<String, u16>,
}

/// What the survey has seen of one bot.
#[derive(Clone, Debug)]
pub(crate) struct SurveyedBot {
    pub usage: Usage,
    pub first_fault: Option<MatchSlot>,
    limits: Limits,
}

/// A match in few bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief {
    pub number: u32,
    steps: u32,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ending {
    /// A position in the pairing.
    winner: Option<u8>,
    /// A position in [`Survey::reasons`], or the one past their end.
    pub reason: u16,
    pub faulted: bool,
}

/// One pairing's matches in one stage.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    entries: &'a [u32],
    pub matches: &'a [Brief],
}

impl Run<'_> {
    pub fn slot(&self, brief: &Brief) -> MatchSlot {
        MatchSlot { pairing: self.entries.iter().map(|&entry| entry as usize).collect(), number: brief.number }
    }
}

impl Survey {
    pub fn new(league: &League) -> Self {
        let bot = |entry: &Entry| SurveyedBot { usage: Usage::default(), first_fault: None, limits: entry.bot.limits };
        Self {
            seats: league.layout().seats,
            bots: league.entries().iter().map(bot).collect(),
            entries: Vec::new(),
            starts: Vec::new(),
            matches: Vec::new(),
            places: Vec::new(),
            scores: league.layout().game_sha256.map(|_| Vec::new()),
            reasons: BTreeMap::new(),
        }
    }

    /// The slot and the record must have the league's number of seats.
    pub fn add_match(&mut self, slot: &MatchSlot, record: &MatchRecord) {
        let mut faulted = false;
        for (seat, entry) in record.seats.iter().zip(slot.seated()) {
            let bot = &mut self.bots[entry];
            let faults_before = bot.usage.faults();
            bot.usage.add_seat(seat, &bot.limits);
            if bot.usage.faults() > faults_before {
                bot.first_fault.get_or_insert(*slot);
                faulted = true;
            }
        }
        let pairing = slot.pairing.iter().map(|&entry| entry as u32);
        let last_pairing = &self.entries[self.entries.len().saturating_sub(self.seats)..];
        if !pairing.clone().eq(last_pairing.iter().copied()) {
            self.entries.extend(pairing);
            self.starts.push(self.matches.len());
        }

        let (outcome, count) = (&record.outcome, self.seats);
        let seats = (0..count).map(|position| (position + count - slot.rotation()) % count);
        self.places.extend(seats.clone().map(|seat| outcome.places[seat]));
        self.scores.take_if(|kept| kept.len() + count > MAX_SCORES);
        if let Some(kept) = &mut self.scores {
            kept.extend(seats.map(|seat| outcome.scores.as_ref().map(|scores| scores[seat])));
        }
        let winner = outcome.winner.map(|seat| ((seat + slot.rotation()) % count) as u8);
        let ending = Ending { winner, reason: self.number_reason(&outcome.reason), faulted };
        self.matches.push(Brief { number: slot.number, steps: record.steps() as u32, ending });
    }

    fn number_reason(&mut self, reason: &str) -> u16 {
        if let Some(&known) = self.reasons.get(reason) {
            return known;
        }
        let next = self.reasons.len() as u16;
        if self.reasons.len() < MAX_REASONS {
            self.reasons.insert(reason.into(), next);
        }
        next
    }

    /// In the order of their numbers.
    pub(crate) fn reasons(&self) -> Vec<&str> {
        let mut reasons: Vec<_> = self.reasons.keys().map(String::as_str).collect();
        reasons.sort_by_key(|&reason| self.reasons[reason]);
        reasons
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let ends = self.starts.iter().copied().skip(1).chain([self.matches.len()]);
        let matches = self.starts.iter().zip(ends).map(|(&start, end)| &self.matches[start..end]);
        self.entries.chunks(self.seats).zip(matches).map(|(entries, matches)| Run { entries, matches })
    }

    /// The fuel that all calls used, without those that faulted.
    pub fn fuel(&self) -> u128 {
        self.bots.iter().map(|bot| bot.usage.total).sum()
    }

    /// The matches whose replays a report carries, the most wanted first: `size` of them, or as many as keep it light.
    ///
    /// Each bot's first fault leads, and in a large league one match of each listed bot follows. Then pairings take turns, those of the best bots first. Each gives the first match
    /// of every way in which its matches went (winner, reason, and whether a bot faulted), the commonest way first, and
    /// then its earliest others.
    pub fn sample_by_priority(&self, league: &League, summary: &LeagueSummary, size: Option<usize>) -> Vec<MatchSlot> {
        let ranks = ranks(league, summary);
        let (depth, most, mut steps_left) = match size {
            Some(size) => (size, size, u64::MAX),
            None => (SAMPLED_PER_PAIRING, MAX_SAMPLED, MAX_SAMPLED_STEPS),
        };
        let mut runs: Vec<_> = self.runs().collect();
        runs.sort_by_cached_key(|run| {
            let mut worst_first: Vec<_> = run.entries.iter().map(|&entry| ranks[entry as usize]).collect();
            worst_first.sort_unstable_by_key(|&rank| Reverse(rank));
            (!league.is_final(&run.slot(&run.matches[0])), worst_first)
        });
        let first_faults: BTreeSet<MatchSlot> = self.bots.iter().filter_map(|bot| bot.first_fault).collect();
        let covering = if runs.len() > MAX_LISTED_BOTS { covering(&runs, &ranks) } else { BTreeSet::new() };
        let mut queue = Vec::new();
        for (order, run) in runs.iter().enumerate() {
            let leads = |brief: &&Brief| brief.ending.faulted && first_faults.contains(&run.slot(brief));
            queue.extend(run.matches.iter().filter(leads).map(|brief| (0, run, brief)));
            // The first turn fills the sample before it gets to any later pairing.
            let is_covering = covering.contains(&order);
            if is_covering || order < most.saturating_add(first_faults.len()) {
                let turns = (1..=depth).zip(varied_first(run.matches)).filter(|(_, brief)| !leads(brief));
                queue.extend(turns.map(|(turn, brief)| (turn + usize::from(turn > 1 || !is_covering), run, brief)));
            }
        }
        queue.sort_by_key(|&(turn, ..)| turn);
        let mut sample = Vec::new();
        for (_, run, brief) in queue.into_iter().take(most) {
            sample.push(run.slot(brief));
            steps_left = steps_left.saturating_sub(u64::from(brief.steps) * self.seats.div_ceil(2) as u64);
            if steps_left == 0 {
                break;
            }
        }
        sample
    }
}

/// Each entry's place in the standings, from 1.
pub(crate) fn ranks(league: &League, summary: &LeagueSummary) -> Vec<usize> {
    let mut ranks = vec![0; league.entries().len()];
    for (rank, name) in (1..).zip(summary.names()) {
        if let Some(entry) = league.position(name) {
            ranks[entry] = rank;
        }
    }
    ranks
}

/// The positions of a few runs that together have every listed bot. Those in which all bots are new are taken first.
fn covering(runs: &[Run<'_>], ranks: &[usize]) -> BTreeSet<usize> {
    let mut wanted: Vec<_> = ranks.iter().map(|&rank| rank <= MAX_LISTED_BOTS).collect();
    let mut chosen = BTreeSet::new();
    for needs_all in [true, false] {
        for (position, Run { entries, .. }) in runs.iter().enumerate() {
            let new = entries.iter().filter(|&&entry| wanted[entry as usize]).count();
            if new == entries.len() || (new > 0 && !needs_all) {
                entries.iter().for_each(|&entry| wanted[entry as usize] = false);
                chosen.insert(position);
            }
        }
    }
    chosen
}

/// The first match with each ending, the commonest ending first, and then all the others.
fn varied_first(matches: &[Brief]) -> impl Iterator<Item = &Brief> {
    let mut endings = BTreeMap::new();
    for brief in matches {
        endings.entry(brief.ending).or_insert((0, brief)).0 += 1;
    }
    let mut firsts: Vec<(u64, &Brief)> = endings.values().copied().collect();
    firsts.sort_by_key(|&(count, brief)| (Reverse(count), brief.number));
    let others = matches.iter().filter(move |brief| endings[&brief.ending].1.number != brief.number);
    firsts.into_iter().map(|(_, brief)| brief).chain(others)
}
