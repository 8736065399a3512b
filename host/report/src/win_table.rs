//! Who beats whom: every pairing's score as a heat map, with the cycles outlined in it and spelled out below.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use bout_core::{format::whole_percent, text::grouped};
use bout_league::{LeagueSummary, Pair};

/// With more bots than this, a cell holds only its score and the columns' names stand upright.
const ROOMY_BOTS: usize = 10;
/// With more bots than this the table is wider than the page, and can be shrunk to an overview.
const FITTING_BOTS: usize = 30;
/// With a longer name, the columns go by the rows' numbers.
const MAX_COLUMN_NAME: usize = 12;
/// In characters, for a row of a dense table.
const MAX_ROW_NAME: usize = 17;
const LISTED_CYCLES: usize = 8;
const HEAT: [&str; 9] = ["l4", "l3", "l2", "l1", "", "w1", "w2", "w3", "w4"];

/// The win table, for [`Page::add`](crate::Page::add). Rows and columns are in the order of the standings.
#[derive(Template)]
#[template(path = "win_table.html")]
pub struct WinTable<'a> {
    summary: Cow<'a, LeagueSummary>,
    href: Box<dyn Fn(&Pair) -> String + 'a>,
    /// For each bot, those that follow it in a cycle.
    outlined: BTreeMap<String, BTreeSet<String>>,
    has_grid: bool,
}

impl<'a> WinTable<'a> {
    /// `href` gives the address of a pairing's matches, which its cell leads to.
    pub fn of(summary: &'a LeagueSummary, href: impl Fn(&Pair) -> String + 'a) -> Self {
        Self::holding(Cow::Borrowed(summary), href)
    }

    pub(crate) fn holding(summary: Cow<'a, LeagueSummary>, href: impl Fn(&Pair) -> String + 'a) -> Self {
        let mut outlined = BTreeMap::<_, BTreeSet<_>>::new();
        for (bot, foe) in summary.cycles.iter().flat_map(|cycle| edges(cycle)) {
            outlined.entry(bot.into()).or_default().insert(foe.into());
        }
        Self { summary, href: Box::new(href), outlined, has_grid: true }
    }

    /// Only the list of cycles, for a field that is too large for a cell between every two bots.
    pub(crate) fn without_grid(self) -> Self {
        Self { has_grid: false, ..self }
    }

    /// What a cell shows, in a word.
    fn measure(&self) -> &'static str {
        if self.summary.layout.is_some_and(|layout| layout.game_sha256.is_some()) { "Points" } else { "Score" }
    }

    fn counts(&self) -> &'static str {
        if self.summary.wins_by_seat.len() > 2 { "above–level–below" } else { "won–drawn–lost" }
    }

    fn is_dense(&self) -> bool {
        self.summary.standings.len() > ROOMY_BOTS
    }

    fn is_numbered(&self) -> bool {
        self.summary.standings.iter().any(|bot| bot.name.chars().count() > MAX_COLUMN_NAME)
    }

    fn row_name(&self, name: &str) -> String {
        let others = self.summary.standings.iter().map(|bot| bot.name.as_str());
        if self.is_dense() { abbreviated(name, others) } else { name.into() }
    }

    fn is_vast(&self) -> bool {
        self.summary.standings.len() > FITTING_BOTS
    }

    fn address(&self, pair: &Pair) -> String {
        (self.href)(pair)
    }

    fn class(&self, pair: &Pair) -> String {
        // Rounded about the middle, so that a cell and its mirror image are equally strong.
        let heat = HEAT[(((pair.score() - 0.5) * 8.0).round() + 4.0) as usize];
        let is_outlined = self.outlined.get(&pair.bot).is_some_and(|foes| foes.contains(&pair.foe));
        if is_outlined { format!("{heat} cycle") } else { heat.into() }
    }

    fn listed_cycles(&self) -> Vec<Vec<&Pair>> {
        let pairs = |cycle| edges(cycle).filter_map(|(bot, foe)| self.summary.pair(bot, foe)).collect();
        self.summary.cycles.iter().take(LISTED_CYCLES).map(|cycle| pairs(cycle)).collect()
    }

    fn unlisted_cycles(&self) -> u64 {
        self.summary.cycles.len().saturating_sub(LISTED_CYCLES) as u64
    }
}

fn edges(cycle: &[String]) -> impl Iterator<Item = (&str, &str)> {
    cycle.iter().zip(cycle.iter().cycle().skip(1)).map(|(bot, foe)| (bot.as_str(), foe.as_str()))
}

fn points(pair: &Pair) -> f64 {
    whole_percent(pair.score())
}

/// Keeps the start of a long name, and the part in which it differs from the most similar other one.
fn abbreviated<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> String {
    const START: usize = 4;
    let letters: Vec<char> = name.chars().collect();
    let shared = |other: &str| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let differs_at = others.filter(|&other| other != name).map(shared).max().unwrap_or(0);
    let part = |from: usize, length: usize| {
        let is_cut = from + length < letters.len();
        letters[from..].iter().take(length - usize::from(is_cut)).chain(is_cut.then_some(&'…')).collect::<String>()
    };
    if letters.len() <= MAX_ROW_NAME || differs_at + 3 < MAX_ROW_NAME {
        return part(0, MAX_ROW_NAME);
    }
    let rest = MAX_ROW_NAME - START - 1;
    part(0, START + 1) + &part((differs_at - 3).min(letters.len() - rest), rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_that_begin_alike_stay_apart() {
        let names = [
            "short",
            "a-long-name-that-is-unlike-any-other",
            "computer-science-group-11@1",
            "computer-science-group-12@1",
        ];
        let short = names.map(|name| abbreviated(name, names.into_iter()));
        assert_eq!(short, ["short", "a-long-name-that…", "comp…e-group-11@1", "comp…e-group-12@1"]);
    }
}
