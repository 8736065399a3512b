//! Plays mirrored pairs until a sequential test can say whether a new bot is stronger than an old one.

use bout_core::{Digest, HostFailure, Lineup, Record, Seat, seed};
use bout_league::{Evidence, Slot, Sprt, Verdict};
use bout_runner::{Progress, play_in_order};
use serde::Serialize;

use crate::field::Field;

/// Who is compared, as positions among the field's entries.
pub struct Rivals<'a> {
    pub field: &'a Field,
    pub new: usize,
    pub old: usize,
    /// None for head to head.
    pub foes: &'a [usize],
}

/// Its JSON is what `bout compare --json` prints.
#[derive(Serialize)]
pub struct Comparison {
    pub game: String,
    pub verdict: Verdict,
    /// The new bot's lead.
    pub elo: f64,
    pub interval: [f64; 2],
    pub matches: u64,
    pub new: Side,
    pub old: Side,
    pub against: Vec<String>,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub test: Sprt,
}

/// One of the two bots, over the matches that it played.
#[derive(Default, Serialize)]
pub struct Side {
    pub name: String,
    pub sha256: Digest,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    /// Mirrored pairs by the half points scored, 0 to 4.
    pub pairs: [u64; 5],
    pub violations: u64,
    pub faults: u64,
}

/// One match, as one of its bots had it.
struct Leg {
    half_points: usize,
    violations: u32,
    faults: u64,
}

/// Why play ended before the last round.
enum Stop {
    Decided,
    Failed(HostFailure),
}

impl From<HostFailure> for Stop {
    fn from(failure: HostFailure) -> Self {
        Self::Failed(failure)
    }
}

impl Rivals<'_> {
    /// A round is one pair head to head, or a pair for each of the two against each foe.
    pub fn matches_in_round(&self) -> u64 {
        (4 * self.foes.len() as u64).max(2)
    }

    /// Results are taken in order and judged after each whole round, so every thread count stops at the same match.
    pub fn compare(&self, test: Sprt, most_rounds: u32, progress: &dyn Progress) -> Result<Comparison, HostFailure> {
        let bot = |entry: usize| &self.field.league.entries()[entry].bot;
        let side = |entry| Side { name: bot(entry).name.clone(), sha256: bot(entry).sha256, ..Side::default() };
        let (mut new, mut old, mut rounds) = (side(self.new), side(self.old), 0);
        let mut evidence =
            if self.foes.is_empty() { Evidence::HeadToHead([0; 5]) } else { Evidence::Field(Box::default()) };

        progress.begin(u64::from(most_rounds) * self.matches_in_round());
        let play = |round| self.play_round(round);
        let ended = play_in_order(self.field.sandbox.threads(), 0..most_rounds, play, |boards| {
            for [new_pair, old_pair] in boards {
                evidence.add(new.add(new_pair), old.add(old_pair));
            }
            rounds += 1;
            progress.advance(self.matches_in_round());
            if test.verdict(evidence.llr(&test)) == Verdict::Undecided { Ok(()) } else { Err(Stop::Decided) }
        });
        if let Err(Stop::Failed(failure)) = ended {
            return Err(failure);
        }

        let (llr, lead) = (evidence.llr(&test), evidence.lead());
        let thousandths = |value: f64| (value * 1000.0).round() / 1000.0 + 0.0;
        Ok(Comparison {
            game: self.field.league.settings.game.clone(),
            verdict: test.verdict(llr),
            elo: lead.elo,
            interval: lead.interval,
            matches: rounds * self.matches_in_round(),
            new,
            old,
            against: self.foes.iter().map(|&foe| bot(foe).name.clone()).collect(),
            llr: thousandths(llr),
            bounds: test.bounds().map(thousandths),
            test,
        })
    }

    /// For each board of the round, the new bot's pair and the old bot's.
    fn play_round(&self, round: u32) -> Result<Vec<[[Leg; 2]; 2]>, HostFailure> {
        let league = &self.field.league;
        if self.foes.is_empty() {
            // The seed that a league of the two would use, so that `bout league` can show these matches.
            let slot = Slot { pairing: [self.new.min(self.old), self.new.max(self.old)], number: 2 * round };
            let [home, away] = self.play_pair(league.lineup(slot).seed, self.new, self.old)?;
            return Ok(vec![[Leg::pair(&home, &away), Leg::pair(&away, &home)]]);
        }
        let board = |&foe: &usize| {
            // Neither rival's name goes in, so both meet the same board and are given the same seeds.
            let entry = &league.entries()[foe];
            let seed = seed::of_pair(&league.settings.seed, [("", ""), (&entry.bot.name, &entry.salt)], round.into());
            let pair = |bot| self.play_pair(seed, bot, foe).map(|[home, away]| Leg::pair(&home, &away));
            Ok([pair(self.new)?, pair(self.old)?])
        };
        self.foes.iter().map(board).collect()
    }

    /// `bot` sits first, and then second.
    fn play_pair(&self, seed: Digest, bot: usize, foe: usize) -> Result<[Record; 2], HostFailure> {
        let Field { sandbox, referee, league, bots, .. } = self.field;
        let play = |seated: [usize; 2]| {
            let contestants = seated.map(|entry| &league.entries()[entry].bot);
            let lineup = Lineup { seed, bots: contestants, meter: &league.settings.meter };
            sandbox.play(&**referee, lineup, seated.map(|entry| &bots[entry]))
        };
        Ok([play([bot, foe])?, play([foe, bot])?])
    }
}

impl Leg {
    /// For the bot that sat first in `home` and second in `away`.
    fn pair(home: &Record, away: &Record) -> [Self; 2] {
        [(home, Seat::First), (away, Seat::Second)].map(|(record, seat)| Self {
            half_points: record.outcome.winner.map_or(1, |winner| if winner == seat { 2 } else { 0 }),
            violations: record.violations[seat.index()],
            faults: record.calls(seat).filter(|call| call.fault().is_some()).count() as u64,
        })
    }
}

impl Side {
    /// Gives the pair's half points.
    fn add(&mut self, pair: [Leg; 2]) -> usize {
        for leg in &pair {
            *[&mut self.lost, &mut self.drawn, &mut self.won][leg.half_points] += 1;
            self.violations += u64::from(leg.violations);
            self.faults += leg.faults;
        }
        let half_points = pair[0].half_points + pair[1].half_points;
        self.pairs[half_points] += 1;
        half_points
    }
}
