//! Plays mirrored pairs until a sequential test can say whether a new bot is stronger than an old one.

use bout_core::{Digest, HostFailure, Record, Seat, WonDrawnLost, seed};
use bout_league::{Evidence, Slot, Sprt, Verdict as Decision};
use bout_runner::{Progress, play_in_order};
use serde::Serialize;

use crate::{
    error::{Result, ensure},
    field::Field,
    host::Host,
    plan::Plan,
};

/// When a comparison stops.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The two leads in Elo to choose between, and the error rates. The defaults are 0 and 20 Elo, and 5% for each error.
    /// Halving the gap between the leads takes four times as many matches.
    pub test: Sprt,
    /// Stop as undecided after this many matches. The default is 50,000.
    pub max_matches: u64,
}

/// Whether a new bot is stronger than an old one. Its JSON is what `bout compare --json` prints.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The game that was played.
    pub game: String,
    /// The answer.
    pub verdict: Decision,
    /// The new bot's lead, in Elo.
    pub elo: f64,
    /// The lead's 95% interval.
    pub interval: [f64; 2],
    /// The number of matches that were played.
    pub matches: u64,
    /// The new bot's results.
    pub new: Side,
    /// The old bot's results.
    pub old: Side,
    /// The foes that both met. Empty if they played each other.
    pub against: Vec<String>,
    /// The test's log-likelihood ratio.
    pub llr: f64,
    /// The values of that ratio at which the test stops.
    pub bounds: [f64; 2],
    /// The test that was made.
    pub test: Sprt,
}

/// One of the two bots of a [`Comparison`], over the matches that it played.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// The bot's name.
    pub name: String,
    /// The digest of its bytes.
    pub sha256: Digest,
    /// Its results.
    #[serde(flatten)]
    pub results: WonDrawnLost,
    /// Mirrored pairs by the half points scored, 0 to 4.
    pub pairs: [u64; 5],
    /// Its commands that the rules did not allow, and its faults.
    pub violations: u64,
    /// Its faults.
    pub faults: u64,
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self { test: Sprt { elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.05 }, max_matches: 50_000 }
    }
}

impl Host {
    /// Says whether the plan's first bot is stronger than its second. Every thread count stops at the same match.
    ///
    /// The two play each other. If the plan has more bots, both play against those instead, on the same seeds.
    ///
    /// ```
    /// use bout::{CompareOptions, Decision, Host, Plan};
    ///
    /// let comparison = Host::new().compare(&Plan::new().bots(["sniper", "turtle"]), &CompareOptions::default())?;
    /// assert_eq!(comparison.verdict, Decision::Stronger);
    /// # Ok::<(), bout::Error>(())
    /// ```
    pub fn compare(&self, plan: &Plan, &CompareOptions { test, max_matches }: &CompareOptions) -> Result<Comparison> {
        let Sprt { elo0, elo1, alpha, beta } = test;
        for (name, lead) in [("--elo0", elo0), ("--elo1", elo1)] {
            ensure!(lead.abs() <= 1000.0, "{name} is {lead}, but a lead must be a number from -1000 to 1000");
        }
        for (name, rate) in [("--alpha", alpha), ("--beta", beta)] {
            ensure!(
                (1e-9..0.5).contains(&rate),
                "{name} is {rate}, but an error rate must be at least 1e-9 and below 0.5, such as 0.05"
            );
        }
        ensure!(elo0 < elo1, "--elo1 is {elo1}, but must be above --elo0 ({elo0})");
        ensure!(plan.bots.len() >= 2, "a comparison needs a new bot and an old one; add both to the plan");

        let field = self.load(plan)?;
        let rivals = Rivals { field: &field, new: field.given[0], old: field.given[1], foes: &field.given[2..] };
        let round = rivals.matches_in_round();
        ensure!(max_matches >= round, "--max-matches is {max_matches}, but one round takes {round}; raise it");
        // A match's number in its pairing has 32 bits.
        let max_rounds = (max_matches / round).min((u32::MAX / 2).into()) as u32;
        self.task("Comparing", |progress| rivals.compare(test, max_rounds, progress))
    }
}

/// Who is compared, as positions among the field's entries.
struct Rivals<'a> {
    field: &'a Field,
    new: usize,
    old: usize,
    /// Empty if the two play each other.
    foes: &'a [usize],
}

/// One match, as one of its bots had it.
struct Leg {
    result: WonDrawnLost,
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
    fn matches_in_round(&self) -> u64 {
        (4 * self.foes.len() as u64).max(2)
    }

    /// Results are taken in order and judged after each whole round, so every thread count stops at the same match.
    fn compare(&self, test: Sprt, max_rounds: u32, progress: &dyn Progress) -> Result<Comparison, HostFailure> {
        let bot = |entry: usize| &self.field.league.entries()[entry].bot;
        let side = |entry| Side { name: bot(entry).name.clone(), sha256: bot(entry).sha256, ..Side::default() };
        let mut new = side(self.new);
        let mut old = side(self.old);
        let mut rounds = 0;
        let mut evidence =
            if self.foes.is_empty() { Evidence::HeadToHead([0; 5]) } else { Evidence::Field(Box::default()) };

        progress.begin(u64::from(max_rounds) * self.matches_in_round());
        let play = |round| progress.may_continue().and_then(|()| self.play_round(round));
        let ended = play_in_order(self.field.sandbox.threads(), 0..max_rounds, play, |boards| {
            for [new_pair, old_pair] in boards {
                evidence.add(new.add(new_pair), old.add(old_pair));
            }
            rounds += 1;
            progress.advance(self.matches_in_round());
            if test.verdict(evidence.llr(&test)) == Decision::Undecided { Ok(()) } else { Err(Stop::Decided) }
        });
        if let Err(Stop::Failed(failure)) = ended {
            return Err(failure);
        }

        let llr = evidence.llr(&test);
        let lead = evidence.lead();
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
        Ok([self.field.play_seeded(seed, [bot, foe])?, self.field.play_seeded(seed, [foe, bot])?])
    }
}

impl Leg {
    /// For the bot that sat first in `home` and second in `away`.
    fn pair(home: &Record, away: &Record) -> [Self; 2] {
        [(home, Seat::First), (away, Seat::Second)].map(|(record, seat)| Self {
            result: WonDrawnLost::of(record.outcome.winner, seat),
            violations: record.violations[seat.index()],
            faults: record.faults(seat).count() as u64,
        })
    }
}

impl Side {
    /// Counts a pair, and gives its half points.
    fn add(&mut self, pair: [Leg; 2]) -> usize {
        for leg in &pair {
            self.results += leg.result;
            self.violations += u64::from(leg.violations);
            self.faults += leg.faults;
        }
        let half_points = (pair[0].result.half_points() + pair[1].result.half_points()) as usize;
        self.pairs[half_points] += 1;
        half_points
    }
}
