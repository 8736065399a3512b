//! Plays seeds in every rotation of the seats until a sequential test can say whether a new bot is stronger than an old one.

use std::iter::once;

use bout_core::{Digest, MatchFailure, MatchRecord, WonDrawnLost, seed};
use bout_league::{MatchSlot, Rivalry, ScoreLead, Showing, Sprt, Verdict as Decision};
use bout_runner::{Progress, try_in_order};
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
    /// The new bot's lead, in Elo. In a game that is ranked by score, it measures the difference between their scores
    /// against how much that varies from seed to seed.
    pub elo: f64,
    /// The lead's 95% interval.
    pub interval: [f64; 2],
    /// How far the new bot's score is above the old one's. None unless the game is ranked by score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_lead: Option<ScoreLead>,
    /// The number of matches that were played.
    pub matches: u64,
    /// The new bot's results.
    pub new: Side,
    /// The old bot's results.
    pub old: Side,
    /// The foes that both met. Empty if they played each other, or alone.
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
    /// Mirrored pairs by the half points scored, 0 to 4. None unless the game has two seats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairs: Option<[u64; 5]>,
    /// None unless the game is ranked by score. A forfeit counts as the comparison's lowest score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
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
    /// With more than two seats they always play against foes, and with one seat each plays alone.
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
        let seats = rivals.seats();
        ensure!(
            seats <= 2 || !rivals.foes.is_empty(),
            "a match has {seats} seats, so both bots need foes; name at least one with --against"
        );
        ensure!(seats > 1 || rivals.foes.is_empty(), "a match has one seat, so there are no foes; leave out --against");
        let round = rivals.matches_in_round();
        ensure!(max_matches >= round, "--max-matches is {max_matches}, but one round takes {round}; raise it");
        // A match's number in its pairing has 32 bits.
        let max_rounds = (max_matches / round).min((u32::MAX / 2).into()) as u32;
        let comparison = self.task("Comparing", |progress| rivals.compare(test, max_rounds, progress))?;
        rivals.warn_of_repeats(comparison.matches / round)?;
        Ok(comparison)
    }
}

/// Who is compared, as positions among the field's entries.
struct Rivals<'a> {
    field: &'a Field,
    new: usize,
    old: usize,
    /// Empty if the two play each other, or alone.
    foes: &'a [usize],
}

/// One match, as one of its bots had it.
struct Leg {
    result: WonDrawnLost,
    showing: Showing,
    violations: u32,
    faults: u64,
}

/// One seed in every rotation: the new bot's matches, and the old bot's.
type Board = [Vec<Leg>; 2];

/// Why play ended before the last round.
enum Stop {
    Decided,
    Failed(MatchFailure),
}

impl From<MatchFailure> for Stop {
    fn from(failure: MatchFailure) -> Self {
        Self::Failed(failure)
    }
}

impl Rivals<'_> {
    fn seats(&self) -> usize {
        self.field.league.layout().seats
    }

    /// A round is one board if there are no foes, or else a board for each foe, which both bots play.
    fn matches_in_round(&self) -> u64 {
        (2 * self.seats() * self.foes.len()).max(2) as u64
    }

    /// Results are taken in order and judged after each whole round, so every thread count stops at the same match.
    fn compare(&self, test: Sprt, max_rounds: u32, progress: &dyn Progress) -> Result<Comparison, MatchFailure> {
        let bot = |entry: usize| &self.field.league.entries()[entry].bot;
        let pairs = (self.seats() == 2).then_some([0; 5]);
        let side = |entry| Side { name: bot(entry).name.clone(), sha256: bot(entry).sha256, pairs, ..Side::default() };
        let mut new = side(self.new);
        let mut old = side(self.old);
        let mut rounds = 0;
        let mut rivalry = Rivalry::new(self.field.league.layout(), !self.foes.is_empty());

        progress.begin(u64::from(max_rounds) * self.matches_in_round());
        let play = |round| -> Result<_, MatchFailure> {
            progress.may_continue()?;
            self.play_round(round)
        };
        let ended = try_in_order(self.field.sandbox.threads(), 0..max_rounds, play, |boards| {
            for [new_legs, old_legs] in boards {
                rivalry.add(&new.add(&new_legs), &old.add(&old_legs));
            }
            rounds += 1;
            progress.advance(self.matches_in_round());
            if test.verdict(rivalry.llr(&test)) == Decision::Undecided { Ok(()) } else { Err(Stop::Decided) }
        });
        if let Err(Stop::Failed(failure)) = ended {
            return Err(failure);
        }

        let llr = rivalry.llr(&test);
        let lead = rivalry.lead();
        [new.mean_score, old.mean_score] = rivalry.mean_scores();
        let thousandths = |value: f64| (value * 1000.0).round() / 1000.0 + 0.0;
        Ok(Comparison {
            game: self.field.league.settings.game.clone(),
            verdict: test.verdict(llr),
            elo: lead.elo,
            interval: lead.interval,
            score_lead: rivalry.score_lead(),
            matches: rounds * self.matches_in_round(),
            new,
            old,
            against: self.foes.iter().map(|&foe| bot(foe).name.clone()).collect(),
            llr: thousandths(llr),
            bounds: test.bounds().map(thousandths),
            test,
        })
    }

    fn play_round(&self, round: u32) -> Result<Vec<Board>, MatchFailure> {
        if self.foes.is_empty() && self.seats() == 2 {
            return Ok(vec![self.play_each_other(self.seed(&[], round))?]);
        }
        self.tables().map(|foes| self.play_apart(self.seed(&foes, round), &foes)).collect()
    }

    /// The foes of each board in a round. Each heads one table, and the next ones in turn fill it.
    fn tables(&self) -> impl Iterator<Item = Vec<usize>> {
        let table = |first| self.foes.iter().copied().cycle().skip(first).take(self.seats() - 1).collect();
        (0..self.foes.len().max(1)).map(table)
    }

    fn seed(&self, foes: &[usize], round: u32) -> Digest {
        let league = &self.field.league;
        if foes.is_empty() {
            // The seed that a league of the two would use, so that `bout league` can show these matches.
            let pairing = [self.new, self.old].into_iter().take(self.seats()).collect();
            return league.match_seed(&MatchSlot { pairing, number: round * self.seats() as u32 });
        }
        let entries = foes.iter().map(|&foe| &league.entries()[foe]);
        // Neither rival's name goes in, so both meet the same board and are given the same seeds.
        let bots: Vec<_> = once(("", "")).chain(entries.map(|foe| (&*foe.bot.name, &*foe.salt))).collect();
        seed::of_round(&league.settings.seed, &bots, round.into())
    }

    fn warn_of_repeats(&self, rounds: u64) -> Result<()> {
        self.tables().try_for_each(|foes| {
            let others = if foes.is_empty() { &[self.old][..self.seats() - 1] } else { &foes };
            let seated: Vec<_> = once(self.new).chain(others.iter().copied()).collect();
            self.field.warn_of_repeats(&seated, rounds, |round| self.seed(&foes, round))
        })
    }

    fn play_each_other(&self, seed: Digest) -> Result<Board, MatchFailure> {
        let home = self.field.play_seeded(seed, &[self.new, self.old])?;
        let away = self.field.play_seeded(seed, &[self.old, self.new])?;
        Ok([0, 1].map(|seat| vec![Leg::of(&home, seat), Leg::of(&away, 1 - seat)]))
    }

    /// Each of the two takes every seat in turn, with the foes in order after it.
    fn play_apart(&self, seed: Digest, foes: &[usize]) -> Result<Board, MatchFailure> {
        let leg = |bot: usize, seat: usize| -> Result<Leg, MatchFailure> {
            let mut seated: Vec<_> = once(bot).chain(foes.iter().copied()).collect();
            seated.rotate_right(seat);
            Ok(Leg::of(&self.field.play_seeded(seed, &seated)?, seat))
        };
        let legs = |bot| (0..self.seats()).map(|seat| leg(bot, seat)).collect::<Result<Vec<_>, MatchFailure>>();
        Ok([legs(self.new)?, legs(self.old)?])
    }
}

impl Leg {
    fn of(record: &MatchRecord, seat: usize) -> Self {
        Self {
            result: WonDrawnLost::of_seat(&record.outcome, seat),
            showing: Showing::of(&record.outcome, seat),
            violations: record.seats[seat].violations,
            faults: record.seats[seat].faults().count() as u64,
        }
    }
}

impl Side {
    /// Counts its matches on one board, and gives what the test needs of them.
    fn add(&mut self, legs: &[Leg]) -> Vec<Showing> {
        for leg in legs {
            self.results += leg.result;
            self.violations += u64::from(leg.violations);
            self.faults += leg.faults;
        }
        if let Some(pairs) = &mut self.pairs {
            pairs[legs.iter().map(|leg| leg.result.half_points() as usize).sum::<usize>()] += 1;
        }
        legs.iter().map(|leg| leg.showing).collect()
    }
}
