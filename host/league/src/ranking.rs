//! Which matches of a stage count for whom, and the order in which they put the bots.

use std::cmp::Ordering;

use crate::{
    League, RankBy, Rating, Stage, Tally, Totals,
    meetings::Meetings,
    ratings::Fit,
    scores::{self, Mean, PairingScores},
};

/// The entries that play the finals, in ascending order: the best of the first stage. Empty if there are no finals.
/// Results of the finals in `tally` make no difference.
pub fn finalists(league: &League, tally: &Tally) -> Vec<usize> {
    let Some(count) = league.layout().finals else { return Vec::new() };
    let stage = StageResults::new(league, tally, Stage::First);
    let mut best = stage.field.clone();
    stage.sort(&mut best, &Fit::new(&stage.meetings).estimates());
    best.truncate(count as usize);
    best.sort_unstable();
    best
}

/// The matches of one stage that count in its standings. Lists are by position in `rated`.
pub(crate) struct StageResults {
    /// The entries whose matches count, in ascending order.
    rated: Vec<usize>,
    /// Those of them that have a standing.
    pub field: Vec<usize>,
    pub meetings: Meetings,
    totals: Vec<Totals>,
    scores: Vec<Vec<PairingScores>>,
    lowest_score: Option<i64>,
    rank_by: RankBy,
}

impl StageResults {
    pub fn new(league: &League, tally: &Tally, stage: Stage) -> Self {
        let (layout, replacements) = (league.layout(), league.replacements());
        let mut field: Vec<usize> = match stage {
            Stage::First => (0..replacements.len()).filter(|&entry| replacements[entry].is_none()).collect(),
            Stage::Finals => league.finalists().unwrap_or_default().into(),
        };
        field.sort_unstable();
        // Where every pairing is played, only those of current entries count, so that all meet the same field and no
        // team can feed another with weak versions. Where few are, a replaced foe can't be spared.
        let is_sparse = stage == Stage::First && layout.pairings.is_some();
        let rated = if is_sparse { (0..replacements.len()).collect() } else { field.clone() };
        let mut positions = vec![None; replacements.len()];
        rated.iter().enumerate().for_each(|(position, &entry)| positions[entry] = Some(position));

        let mut meetings = Meetings::new(rated.len(), layout.seats);
        let (mut totals, mut scores) = (vec![Totals::default(); rated.len()], vec![Vec::new(); rated.len()]);
        let counts = |entries: &[usize]| entries.iter().all(|&entry| positions[entry].is_some());
        let lowest_score = layout.game_sha256.and_then(|_| {
            // The finals must not change the first stage's order, which chose the finalists.
            let earlier = tally.stage(Stage::First).filter(|(entries, _)| stage == Stage::Finals || counts(entries));
            let so_far = earlier.chain(tally.stage(Stage::Finals).take_while(|_| stage == Stage::Finals));
            so_far.filter_map(|(_, results)| results.scores.iter().filter_map(|sums| sums.lowest).min()).min()
        });
        let mut members = Vec::new();
        for (entries, results) in tally.stage(stage).filter(|(entries, _)| counts(entries)) {
            members.clear();
            members.extend(entries.iter().filter_map(|&entry| positions[entry]));
            meetings.add(&members, &results);
            members.iter().zip(results.totals()).for_each(|(&bot, &more)| totals[bot] += more);
            for (&bot, sums) in members.iter().zip(&results.scores) {
                scores[bot].extend(lowest_score.and_then(|lowest| sums.sample(lowest)));
            }
        }
        let rank_by = if layout.seats == 1 { RankBy::Score } else { layout.rank_by };
        Self { rated, field, meetings: meetings.merged(), totals, scores, lowest_score, rank_by }
    }

    /// The entry that `meetings` means by this bot.
    pub fn entry(&self, position: usize) -> usize {
        self.rated[position]
    }

    /// Of an entry in the field.
    pub fn position(&self, entry: usize) -> usize {
        self.rated.partition_point(|&other| other < entry)
    }

    pub fn totals(&self, entry: usize) -> Totals {
        self.totals[self.position(entry)]
    }

    pub fn mean_score(&self, entry: usize) -> Option<Mean> {
        Mean::of(&self.scores[self.position(entry)])
    }

    pub fn score_interval(&self, entry: usize) -> Option<[f64; 2]> {
        let foes = self.rated.len().saturating_sub(1) as f64;
        let choose = |ways: f64, chosen: usize| ways * (foes - chosen as f64) / (chosen + 1) as f64;
        scores::interval(&self.scores[self.position(entry)], (0..self.meetings.seats - 1).fold(1.0, choose))
    }

    pub fn mean_place(&self, entry: usize) -> Option<f64> {
        let totals = self.totals(entry);
        Mean::new(totals.places.into(), totals.results.matches()).map(Mean::value)
    }

    /// Puts the best first. Entries that are level keep their order.
    pub fn sort(&self, entries: &mut [usize], ratings: &[Rating]) {
        // A bot with no score stands with those that have only the lowest.
        let lowest = self.lowest_score.and_then(|lowest| Mean::new(lowest.into(), 1));
        let means: Vec<_> = self.scores.iter().map(|scores| Mean::of(scores).or(lowest)).collect();
        entries.sort_by(|&a, &b| {
            let (a, b) = (self.position(a), self.position(b));
            let means = means[a].zip(means[b]).filter(|_| self.rank_by == RankBy::Score);
            means
                .map_or(Ordering::Equal, |(a, b)| b.compare(a))
                .then(ratings[b].elo.total_cmp(&ratings[a].elo))
                .then(self.totals[b].results.score().total_cmp(&self.totals[a].results.score()))
        });
    }
}
