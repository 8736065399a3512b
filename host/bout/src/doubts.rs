//! What may make results misleading: a bot's faults, and matches that only repeat one game.

use bout_core::{Digest, LogEntry, MatchRecord, text};
use bout_league::{LeagueSummary, MatchSlot, Pair, Tally};
use bout_sandbox::Watch;

use crate::{error::Result, field::Field};

/// Bots whose first fault is played again for its message.
const MAX_EXPLAINED: usize = 5;
/// So many seeds must give the same commands. Fewer seeds than this make no interval narrow.
const SEEDS_COMPARED: u32 = 5;
/// Pairings that are played again to look for repeats.
const MAX_SUSPECTS: usize = 20;

/// The first fault of one bot in a league.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FirstFault {
    /// The bot's name.
    pub bot: String,
    /// The match's number in the league, from 0.
    pub match_index: u64,
    /// The step, with the message and what the bot wrote there.
    pub entry: LogEntry,
}

impl Field {
    /// A league keeps no messages, so this plays those matches again.
    pub(crate) fn first_faults(&self, tally: &Tally) -> Result<Vec<FirstFault>> {
        let mut found = Vec::new();
        for (&entry, slot) in tally.first_faults().iter().take(MAX_EXPLAINED) {
            let seat = slot.seated().position(|seated| seated == entry).unwrap_or_default();
            let played = self.watch(slot, Watch { logs: true })?;
            found.extend(played.seats[seat].log.iter().find(|entry| entry.fault.is_some()).map(|first| FirstFault {
                bot: self.league.entries()[entry].bot.name.clone(),
                match_index: self.league.timetable().index(slot).unwrap_or_default(),
                entry: first.without_drawings(),
            }));
        }
        Ok(found)
    }

    /// Warns of pairings whose results never vary because the seed changes nothing in them.
    pub(crate) fn warn_of_repeats_in_league(&self, summary: &LeagueSummary) -> Result<()> {
        let seats = self.layout().seats as u32;
        let seeds = self.settings().per_pair / seats;
        if seeds < SEEDS_COMPARED || summary.matches < summary.scheduled || summary.shard.is_some() {
            return Ok(());
        }
        let name = |entry: usize| &self.league.entries()[entry].bot.name;
        let may_repeat = |pairing: &[usize]| match (pairing, summary.finalists.is_empty()) {
            (&[bot, foe], true) => {
                summary.pair(name(bot), name(foe)).is_some_and(|&Pair { won, drawn, lost, .. }| {
                    [won, drawn, lost].iter().all(|count| count % u64::from(seeds) <= 1)
                })
            }
            _ => true,
        };
        let timetable = self.league.timetable();
        for pairing in timetable.pairings().filter(|pairing| may_repeat(pairing)).take(MAX_SUSPECTS) {
            let seed = |round| self.league.match_seed(&MatchSlot { pairing, number: round * seats });
            self.warn_of_repeats(&pairing, seeds.into(), seed)?;
        }
        Ok(())
    }

    /// `seed` gives the seed of each round in which these entries met.
    pub(crate) fn warn_of_repeats(&self, seated: &[usize], seeds: u64, seed: impl Fn(u32) -> Digest) -> Result<()> {
        if seeds < SEEDS_COMPARED.into() {
            return Ok(());
        }
        let first = self.play_seeded(seed(0), seated)?;
        for round in 1..SEEDS_COMPARED {
            if !is_same_game(&first, &self.play_seeded(seed(round), seated)?) {
                return Ok(());
            }
        }
        // A bot that crashes at once has its own warning.
        if first.outcome.forfeited.is_empty() {
            let names: Vec<_> = seated.iter().map(|&entry| self.league.entries()[entry].bot.name.as_str()).collect();
            self.host.observer().warning(&format!(
                "the matches of {} are repeats: the first {SEEDS_COMPARED} of {} seeds gave the very same commands. \
                 Repeats add no evidence, so the intervals are too narrow; let a bot use its seed",
                names.join(" and "),
                text::grouped(seeds)
            ));
        }
        Ok(())
    }
}

fn is_same_game(first: &MatchRecord, other: &MatchRecord) -> bool {
    let answers = |record: &MatchRecord| {
        record.all_calls().map(|(step, seat, call)| (step, seat, call.answer)).collect::<Vec<_>>()
    };
    first.outcome == other.outcome
        && answers(first) == answers(other)
        && first.seats.iter().zip(&other.seats).all(|(first, other)| first.commands == other.commands)
}
