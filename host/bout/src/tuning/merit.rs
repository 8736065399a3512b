//! The figure by which a bot's results are compared across budgets.

use bout_core::format::percent;
use bout_league::{League, RankBy};

use super::PointBot;

/// How much a bot that adapts to its budget may lose to a lower budget: of all the points, or of its mean score.
const MAX_LOSS: f64 = 0.02;

/// A bot's share of the points, or its mean score in a league that is ranked by that.
#[derive(Clone, Copy)]
pub(super) enum Merit {
    Share(f64),
    /// None if no match gave it a score.
    MeanScore(Option<f64>),
}

impl Merit {
    pub fn of(bot: &PointBot, league: &League) -> Self {
        match league.layout().rank_by {
            RankBy::Wins => Self::Share(bot.score),
            RankBy::Score => Self::MeanScore(bot.standing.mean_score),
        }
    }

    pub fn is_clearly_below(self, measured: Self) -> bool {
        match (self, measured) {
            (Self::Share(is), Self::Share(was)) => is < was - MAX_LOSS,
            (Self::MeanScore(is), Self::MeanScore(Some(was))) => is < Some(was - MAX_LOSS * was.abs()),
            _ => false,
        }
    }

    /// Its height in a plot: a percentage, or a score.
    pub fn plotted(self) -> Option<f64> {
        match self {
            Self::Share(share) => Some(100.0 * share),
            Self::MeanScore(mean) => mean,
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::Share(share) => percent(share),
            Self::MeanScore(mean) => mean.map_or("–".into(), |mean| format!("{mean:.2}")),
        }
    }
}
