//! What a report needs beyond the summary, gathered in one pass over the matches, and the choice of its sample.

use std::collections::{BTreeMap, BTreeSet};

use bout_core::{Limits, Record, Seat, Usage};
use bout_league::{Entry, League, Slot, Summary};

/// So many replays of each pairing make the default sample, where the league is small enough.
const SAMPLED_A_PAIRING: usize = 4;
const MOST_SAMPLED: usize = 500;
/// Bounds the default sample's size where matches are very long.
const MOST_SAMPLED_STEPS: u64 = 200_000;

/// Takes a league's matches in schedule order.
#[derive(Clone, Debug)]
pub struct Survey {
    /// In the order of the league's entries.
    pub(crate) bots: Vec<SurveyedBot>,
    pub(crate) pairings: BTreeMap<[usize; 2], Vec<Brief>>,
    /// Each way in which a match has gone, once.
    pub(crate) courses: Vec<Course>,
}

/// What the survey has seen of one bot.
#[derive(Clone, Debug)]
pub(crate) struct SurveyedBot {
    pub usage: Usage,
    pub first_fault: Option<Slot>,
    limits: Limits,
}

/// A match in few bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief {
    pub number: u32,
    pub steps: u32,
    /// A position in [`Survey::courses`].
    pub course: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Course {
    /// 0 or 1, a position in the pairing.
    pub winner: Option<usize>,
    pub reason: String,
    pub faulted: bool,
}

impl Survey {
    pub fn new(league: &League) -> Self {
        let bot = |entry: &Entry| SurveyedBot { usage: Usage::default(), first_fault: None, limits: entry.bot.limits };
        Self { bots: league.entries().iter().map(bot).collect(), pairings: BTreeMap::new(), courses: Vec::new() }
    }

    pub fn add(&mut self, slot: Slot, record: &Record) {
        let mut faulted = false;
        for (seat, entry) in Seat::BOTH.into_iter().zip(slot.seated()) {
            let bot = &mut self.bots[entry];
            let faults_before = bot.usage.faults();
            bot.usage.add(record, seat, &bot.limits);
            if bot.usage.faults() > faults_before {
                bot.first_fault.get_or_insert(slot);
                faulted = true;
            }
        }
        let winner = record.outcome.winner.map(|seat| seat.index() ^ usize::from(slot.is_second_leg()));
        let reason = &*record.outcome.reason;
        let known = self.courses.iter().position(|c| (c.winner, &*c.reason, c.faulted) == (winner, reason, faulted));
        let course = known.unwrap_or_else(|| {
            self.courses.push(Course { winner, reason: reason.into(), faulted });
            self.courses.len() - 1
        });
        let brief = Brief { number: slot.number, steps: record.steps.len() as u32, course: course as u16 };
        self.pairings.entry(slot.pairing).or_default().push(brief);
    }

    /// The fuel that all calls used, without those that faulted.
    pub fn fuel(&self) -> u128 {
        self.bots.iter().map(|bot| bot.usage.total).sum()
    }

    /// The matches whose replays a report carries, in schedule order: `size` of them, or as many as keep it light.
    ///
    /// Each bot's first fault leads. Then pairings take turns, those of the best bots first. Each gives the first match
    /// of every way in which its matches went (winner, reason, and whether a bot faulted), the commonest way first, and
    /// then its earliest others.
    pub fn sample(&self, league: &League, summary: &Summary, size: Option<usize>) -> Vec<Slot> {
        let ranks = ranks(league, summary);
        let (depth, most, mut steps_left) = match size {
            Some(size) => (size, size, u64::MAX),
            None => (SAMPLED_A_PAIRING, MOST_SAMPLED, MOST_SAMPLED_STEPS),
        };
        let first_faults: BTreeSet<Slot> = self.bots.iter().filter_map(|bot| bot.first_fault).collect();
        let mut queue = Vec::new();
        for (&pairing, matches) in &self.pairings {
            let [a, b] = pairing.map(|entry| ranks[entry]);
            let leads = |brief: &&Brief| first_faults.contains(&Slot { pairing, number: brief.number });
            let turns = (1..=depth).zip(most_telling(matches)).filter(|(_, brief)| !leads(brief));
            let picks = matches.iter().filter(leads).map(|brief| (0, brief)).chain(turns);
            queue.extend(picks.map(|(turn, brief)| ((turn, a.max(b), a.min(b)), pairing, brief)));
        }
        queue.sort_by_key(|&(order, ..)| order);
        let mut sample = Vec::new();
        for (_, pairing, brief) in queue.into_iter().take(most) {
            sample.push(Slot { pairing, number: brief.number });
            steps_left = steps_left.saturating_sub(brief.steps.into());
            if steps_left == 0 {
                break;
            }
        }
        sample.sort();
        sample
    }
}

/// Each entry's place in the standings, from 1.
pub(crate) fn ranks(league: &League, summary: &Summary) -> Vec<usize> {
    let mut ranks = vec![0; league.entries().len()];
    for (rank, name) in (1..).zip(summary.names()) {
        if let Some(entry) = league.position(name) {
            ranks[entry] = rank;
        }
    }
    ranks
}

fn most_telling(matches: &[Brief]) -> impl Iterator<Item = &Brief> {
    let mut courses = BTreeMap::new();
    for brief in matches {
        courses.entry(brief.course).or_insert((0, brief)).0 += 1;
    }
    let mut firsts: Vec<(u64, &Brief)> = courses.values().copied().collect();
    firsts.sort_by_key(|&(count, brief)| (std::cmp::Reverse(count), brief.number));
    let others = matches.iter().filter(move |brief| courses[&brief.course].1.number != brief.number);
    firsts.into_iter().map(|(_, brief)| brief).chain(others)
}
