//! Which figures describe a bot in a league, and how each is written. The standings and the view of one bot share them.

use bout_core::text::grouped;
use bout_league::{BotStanding, Layout, LeagueSummary, RankBy};

use crate::figures::{elo, percent, score, score_decimals};

/// Stands for a value that a bot does not have yet.
const NO_VALUE: &str = "–";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Elo,
    MeanScore,
    MeanPlace,
    /// The share of the points, with a draw as half a win.
    Points,
    Won,
    Drawn,
    Lost,
    Matches,
    Faults,
    Forfeits,
}

/// The columns of one league.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    /// What orders the standings.
    pub main: Column,
    pub others: Vec<Column>,
    is_custom: bool,
    score_decimals: usize,
}

impl Columns {
    pub fn new(summary: &LeagueSummary) -> Self {
        let Layout { game_sha256, seats, rank_by, .. } = summary.layout.unwrap_or_default();
        let is_custom = game_sha256.is_some();
        let has_faults = summary.standings.iter().any(|bot| bot.faults > 0);
        let main = match rank_by {
            RankBy::Score => Column::MeanScore,
            RankBy::Wins if summary.rated => Column::Elo,
            RankBy::Wins => Column::Points,
        };
        let others = [
            (Column::Elo, summary.rated),
            (Column::Points, seats == 2),
            (Column::MeanPlace, seats > 2),
            (Column::MeanScore, is_custom),
            (Column::Won, seats > 1),
            (Column::Drawn, seats > 1),
            (Column::Lost, seats > 1),
            (Column::Matches, seats == 1),
            (Column::Faults, has_faults),
            (Column::Forfeits, has_faults || seats == 1),
        ];
        let others = others.into_iter().filter(|&(column, shown)| shown && column != main).map(|(column, _)| column);
        let score_decimals = score_decimals(summary.standings.iter().filter_map(|bot| bot.score_interval));
        Self { main, others: others.collect(), is_custom, score_decimals }
    }

    pub fn head(&self, column: Column) -> &'static str {
        match column {
            Column::Elo => "Elo",
            Column::MeanScore => "Mean score",
            Column::MeanPlace => "Mean place",
            // In a custom game, a score is what its referee gives.
            Column::Points if self.is_custom => "Points",
            Column::Points => "Score",
            Column::Won => "Won",
            Column::Drawn => "Drawn",
            Column::Lost => "Lost",
            Column::Matches => "Matches",
            Column::Faults => "Faults",
            Column::Forfeits => "Forfeits",
        }
    }

    pub fn value(&self, column: Column, bot: &BotStanding) -> Option<f64> {
        match column {
            Column::Elo => Some(bot.rating),
            Column::MeanScore => bot.mean_score,
            Column::MeanPlace => bot.mean_place,
            Column::Points => Some(bot.score()),
            Column::Won => Some(bot.won as f64),
            Column::Drawn => Some(bot.drawn as f64),
            Column::Lost => Some(bot.lost as f64),
            Column::Matches => Some(bot.results().matches() as f64),
            Column::Faults => Some(bot.faults as f64),
            Column::Forfeits => Some(bot.forfeits as f64),
        }
    }

    pub fn text(&self, column: Column, bot: &BotStanding) -> String {
        self.value(column, bot).map_or(NO_VALUE.into(), |value| self.write(column, value))
    }

    /// The 95% interval of the main column.
    pub fn interval(&self, bot: &BotStanding) -> Option<[f64; 2]> {
        match self.main {
            Column::Elo => Some(bot.interval),
            Column::MeanScore => bot.score_interval,
            _ => None,
        }
    }

    pub fn interval_text(&self, bot: &BotStanding) -> String {
        let ends = self.interval(bot).map(|ends| ends.map(|end| self.write(self.main, end)));
        ends.map_or(NO_VALUE.into(), |[low, high]| format!("{low} to {high}"))
    }

    pub fn has_intervals(&self) -> bool {
        self.main != Column::Points
    }

    fn write(&self, column: Column, value: f64) -> String {
        match column {
            Column::Elo => elo(value),
            Column::MeanScore => score(value, self.score_decimals),
            Column::MeanPlace => format!("{value:.2}"),
            Column::Points => percent(value),
            Column::Won | Column::Drawn | Column::Lost | Column::Matches | Column::Faults | Column::Forfeits => {
                grouped(value as u64)
            }
        }
    }
}
