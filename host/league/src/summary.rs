//! A league's results as people read them.

use std::collections::BTreeMap;

use bout_core::{Digest, WonDrawnLost};
use serde::{Deserialize, Serialize};

use crate::{
    BotStanding, Cycles, Layout, League, Pair, Rating, Replaced, Shard, Stage, Tally, Totals,
    pairing_tally::member_pairs, ranking::StageResults, ratings::Fit, scores::Mean, variances::Precision,
};

/// A shard's ratings say little. But 1.0.0 printed them, so its shards keep them where they cost only milliseconds.
const MAX_BOTS_IN_RATED_SHARD: usize = 100;

/// A league's results. Its JSON is what `bout league --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeagueSummary {
    /// The game's name.
    pub game: String,
    /// None for a league of format 1: a built-in game, with every pairing and no finals.
    #[serde(flatten)]
    pub layout: Option<Layout>,
    /// If there is one, all that follows is of that shard alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Matches played.
    pub matches: u64,
    /// Matches in the schedule; more than `matches` while the league is unfinished.
    pub scheduled: u64,
    /// SHA-256 over each match's `hash` and `meter_hash`, in schedule order.
    pub hash: Digest,
    /// False if no ratings or cycles were computed, as for a shard or a game of one seat. Every rating is then
    /// that of a bot that has not played. The JSON has this key only if it is false.
    #[serde(default = "rated_by_default", skip_serializing_if = "Clone::clone")]
    pub rated: bool,
    /// The best first, with the finalists above the rest. On a ladder: the current entries, by their matches with each
    /// other, or by all their matches if each has only some of the pairings.
    pub standings: Vec<BotStanding>,
    /// The best first. Empty until the first stage has chosen them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub finalists: Vec<String>,
    /// A ladder's earlier versions, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<Replaced>,
    /// Both orders of every two bots that met, by name.
    pub pairs: Vec<Pair>,
    /// In each, every bot beats the next and the last beats the first.
    pub cycles: Vec<Vec<String>>,
    /// There are more cycles than are listed.
    #[serde(default)]
    pub cycles_cut: bool,
    /// How many matches ended for each reason: `[with a winner, drawn]`. Reasons after the first 100 are `(other)`.
    pub endings: BTreeMap<String, [u64; 2]>,
    /// How many matches each seat won.
    pub wins_by_seat: Vec<u64>,
    /// Steps over all matches: ticks in the arena; secrets, turns and closing calls in baseball.
    pub steps: u64,
}

fn rated_by_default() -> bool {
    true
}

impl LeagueSummary {
    #[doc(hidden)]
    pub fn new(league: &League, tally: &Tally) -> Self {
        let keeps_old_ratings = league.layout().is_default() && league.entries().len() <= MAX_BOTS_IN_RATED_SHARD;
        Self::build(league, tally, league.layout().seats > 1 && (league.shard().is_none() || keeps_old_ratings))
    }

    pub(crate) fn build(league: &League, tally: &Tally, rated: bool) -> Self {
        let layout = league.layout();
        let (standings, cycles) = standings(league, tally, rated);
        let finalists = standings.iter().filter(|bot| bot.finals.is_some()).map(|bot| bot.name.clone()).collect();
        let names = |cycle: &Vec<usize>| cycle.iter().map(|&entry| name(league, entry)).collect();
        Self {
            game: league.settings.game.clone(),
            layout: (!layout.is_default()).then(|| layout.to_owned()),
            shard: league.shard(),
            matches: tally.matches,
            scheduled: league.timetable().matches(),
            hash: tally.hash(),
            rated,
            standings,
            finalists,
            replaced: replaced(league, tally),
            pairs: pairs(league, tally),
            cycles: cycles.listed.iter().map(names).collect(),
            cycles_cut: cycles.cut,
            endings: tally.endings.clone(),
            wins_by_seat: tally.wins_of_seats(layout.seats),
            steps: tally.steps,
        }
    }

    /// Every entry's name: the standings, and then those that were replaced.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let current = self.standings.iter().map(|standing| standing.name.as_str());
        current.chain(self.replaced.iter().map(|version| version.name.as_str()))
    }

    /// For each of the standings, its rank from 1. Bots with equal records share one, and the next rank is skipped.
    pub fn ranks(&self) -> Vec<usize> {
        BotStanding::ranks(&self.standings)
    }

    /// The bots that played and never lost, the best first.
    pub fn unbeaten(&self) -> impl Iterator<Item = &str> {
        self.standings.iter().filter(|standing| standing.is_unbeaten()).map(|standing| standing.name.as_str())
    }

    /// One bot's results against one foe. None if they never met.
    pub fn pair(&self, bot: &str, foe: &str) -> Option<&Pair> {
        Pair::find(&self.pairs, bot, foe)
    }

    /// One bot's results against each foe that it met, by name.
    pub fn pairs_of(&self, bot: &str) -> &[Pair] {
        let rest = &self.pairs[self.pairs.partition_point(|pair| pair.bot.as_str() < bot)..];
        &rest[..rest.partition_point(|pair| pair.bot == bot)]
    }
}

fn name(league: &League, entry: usize) -> String {
    league.entries()[entry].bot.name.clone()
}

/// With the first stage's cycles, by entry.
fn standings(league: &League, tally: &Tally, rated: bool) -> (Vec<BotStanding>, Cycles) {
    let [first, finals] = [Stage::First, Stage::Finals].map(|stage| StageResults::new(league, tally, stage));
    let [ratings, finals_ratings] = [&first, &finals].map(|StageResults { meetings, .. }| match rated {
        // A league of format 1 keeps the digits that 1.0.0 gave it, at any size.
        true if league.layout().is_default() => Fit::new(meetings).ratings(Precision::Exact),
        true => Fit::new(meetings).ratings(Precision::for_field(meetings.bots)),
        false => vec![Rating::unknown(); meetings.bots],
    });

    let mut order = first.field.clone();
    first.sort(&mut order, &ratings);
    let (mut finalists, others): (Vec<_>, Vec<_>) =
        order.into_iter().partition(|entry| finals.field.binary_search(entry).is_ok());
    finals.sort(&mut finalists, &finals_ratings);

    let row = |stage: &StageResults, ratings: &[Rating], entry: usize, totals: Totals| {
        let (WonDrawnLost { won, drawn, lost }, rating) = (totals.results, ratings[stage.position(entry)]);
        BotStanding {
            name: name(league, entry),
            won,
            drawn,
            lost,
            violations: totals.violations,
            faults: totals.faults,
            forfeits: totals.forfeits,
            rating: rating.elo,
            interval: rating.interval,
            mean_score: stage.mean_score(entry).map(Mean::value),
            score_interval: stage.score_interval(entry),
            mean_place: league.layout().game_sha256.and(stage.mean_place(entry)),
            finals: None,
        }
    };
    let finalists = finalists.into_iter().map(|entry| {
        let mut totals = first.totals(entry);
        totals += finals.totals(entry);
        let finals = Some(Box::new(row(&finals, &finals_ratings, entry, finals.totals(entry))));
        BotStanding { finals, ..row(&first, &ratings, entry, totals) }
    });
    let standings = finalists.chain(others.into_iter().map(|entry| row(&first, &ratings, entry, first.totals(entry))));

    let is_current: Vec<_> =
        (0..ratings.len()).map(|bot| first.field.binary_search(&first.entry(bot)).is_ok()).collect();
    let mut cycles = if rated { Cycles::among(&first.meetings, |bot| is_current[bot]) } else { Cycles::default() };
    cycles.listed.iter_mut().flatten().for_each(|bot| *bot = first.entry(*bot));
    (standings.collect(), cycles)
}

fn replaced(league: &League, tally: &Tally) -> Vec<Replaced> {
    let totals = std::cell::LazyCell::new(|| tally.totals(league));
    let replaced = league.replacements().into_iter().enumerate().filter_map(|(entry, by)| {
        let (by, WonDrawnLost { won, drawn, lost }) = (by?.0.into(), totals[entry].results);
        Some(Replaced { name: name(league, entry), by, won, drawn, lost })
    });
    replaced.collect()
}

/// Entries are in the order of their names, so these are too.
fn pairs(league: &League, tally: &Tally) -> Vec<Pair> {
    let mut foes = vec![BTreeMap::<usize, WonDrawnLost>::new(); league.entries().len()];
    for (entries, results) in tally.stage(Stage::First).chain(tally.stage(Stage::Finals)) {
        for ((low, high), link) in member_pairs(entries.len()).zip(&results.links) {
            *foes[entries[low]].entry(entries[high]).or_default() += link.results;
            *foes[entries[high]].entry(entries[low]).or_default() += link.results.reversed();
        }
    }
    let mut pairs = Vec::with_capacity(foes.iter().map(BTreeMap::len).sum());
    for (bot, foes) in foes.into_iter().enumerate() {
        for (foe, WonDrawnLost { won, drawn, lost }) in foes {
            pairs.push(Pair { bot: name(league, bot), foe: name(league, foe), won, drawn, lost });
        }
    }
    pairs
}
