//! What the boards of a comparison say about whether a new bot is stronger than an old one, in any game.

use bout_core::MatchOutcome;

use crate::{
    Layout, RankBy, Rating, ScoreLead, Sprt,
    evidence::Boards,
    score_gaps::{Score, ScoreGaps},
};

/// How one seat did in one match.
#[derive(Clone, Copy, Debug)]
pub struct Showing {
    /// Two for each foe that placed below it, and one for each that was level.
    half_points: usize,
    score: Score,
}

impl Showing {
    pub fn of(outcome: &MatchOutcome, seat: usize) -> Self {
        let count =
            |counts: fn(&u8, &u8) -> bool| outcome.places.iter().filter(|it| counts(it, &outcome.places[seat])).count();
        let given = outcome.scores.as_ref().map(|scores| scores[seat]);
        let score = Score { given, forfeited: outcome.forfeited.contains(seat) };
        Self { half_points: 2 * count(u8::gt) + count(u8::eq) - 1, score }
    }
}

/// Judges by what orders the game's standings.
#[derive(Clone, Debug)]
pub struct Rivalry(Basis);

#[derive(Clone, Debug)]
enum Basis {
    Places(Boards),
    Scores(Box<ScoreGaps>),
}

impl Rivalry {
    /// With no foes, the two play each other if there are two seats, and alone if there is one.
    pub fn new(layout: &Layout, has_foes: bool) -> Self {
        Self(match layout.rank_by {
            RankBy::Wins if layout.seats > 1 => Basis::Places(Boards::new(layout.seats, has_foes)),
            _ => Basis::Scores(Box::default()),
        })
    }

    /// Counts one seed, which each bot played once in every seat. Matches at the same position are compared: they had
    /// the two bots in the same seat, or are the same match.
    pub fn add(&mut self, new: &[Showing], old: &[Showing]) {
        match &mut self.0 {
            Basis::Places(boards) => boards.add([new, old].map(|legs| legs.iter().map(|leg| leg.half_points).sum()), 1),
            Basis::Scores(gaps) => gaps.add(new.iter().zip(old).map(|(new, old)| [new.score, old.score])),
        }
    }

    pub fn llr(&self, test: &Sprt) -> f64 {
        match &self.0 {
            Basis::Places(boards) => boards.llr(test),
            Basis::Scores(gaps) => gaps.llr(test),
        }
    }

    /// The new bot's lead.
    pub fn lead(&self) -> Rating {
        match &self.0 {
            Basis::Places(boards) => boards.lead(),
            Basis::Scores(gaps) => gaps.lead(),
        }
    }

    /// None unless it judges by scores, and there were some.
    pub fn score_lead(&self) -> Option<ScoreLead> {
        self.gaps()?.score_lead()
    }

    /// The new bot's and the old bot's, if it judges by scores.
    pub fn mean_scores(&self) -> [Option<f64>; 2] {
        [0, 1].map(|side| self.gaps()?.mean_score(side))
    }

    fn gaps(&self) -> Option<&ScoreGaps> {
        match &self.0 {
            Basis::Places(_) => None,
            Basis::Scores(gaps) => Some(gaps),
        }
    }
}
