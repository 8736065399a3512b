//! The standings: each bot's rating or mean score with its interval, and its record. Any finals come first.

use std::borrow::Cow;

use askama::Template;
use bout_league::{BotStanding, LeagueSummary};

use crate::Text;
use crate::columns::{Column, Columns};
use crate::gauge::Gauge;

/// The table of standings, for [`Page::add`](crate::Page::add).
#[derive(Clone, Debug, Template)]
#[template(path = "standings.html")]
pub struct Standings<'a> {
    /// The best first.
    bots: Cow<'a, [BotStanding]>,
    /// One for each bot that is listed.
    names: Vec<Text>,
    columns: Columns,
}

/// The table of the finals, or of the whole field.
struct Stage<'a> {
    label: &'static str,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    rank: usize,
    bot: &'a BotStanding,
    name: &'a Text,
    interval: Gauge,
}

impl<'a> Standings<'a> {
    /// The standings of a league of any game.
    pub fn of(summary: &'a LeagueSummary) -> Self {
        let names = summary.standings.iter().map(|bot| Text::new().name(&bot.name)).collect();
        Self { bots: summary.standings.as_slice().into(), names, columns: Columns::new(summary) }
    }

    /// Lists only the best `count` bots.
    pub fn top(mut self, count: usize) -> Self {
        self.names.truncate(count);
        self
    }

    /// Makes each bot's name a link, to the address that `href` gives for the name.
    pub fn linked(mut self, href: impl Fn(&str) -> String) -> Self {
        for (name, bot) in self.names.iter_mut().zip(self.bots.iter()) {
            *name = Text::new().link(&bot.name, href(&bot.name));
        }
        self
    }

    pub(crate) fn into_owned(self) -> Standings<'static> {
        Standings { bots: self.bots.into_owned().into(), names: self.names, columns: self.columns }
    }

    fn stages(&self) -> Vec<Stage<'_>> {
        let listed = || self.bots.iter().zip(&self.names);
        let finals = self.stage("Finals", listed().filter_map(|(bot, name)| Some((bot.finals.as_deref()?, name))));
        let field = self.stage("Standings", listed());
        if finals.rows.is_empty() { vec![field] } else { vec![finals, field] }
    }

    fn stage<'s>(&self, label: &'static str, bots: impl Iterator<Item = (&'s BotStanding, &'s Text)>) -> Stage<'s> {
        let (columns, bots) = (&self.columns, bots.collect::<Vec<_>>());
        let value = |bot| columns.value(columns.main, bot);
        let values = bots.iter().flat_map(|&(bot, _)| columns.interval(bot).into_iter().flatten().chain(value(bot)));
        // Ratings are read against 0, which is the field's own strength. Scores may all be far from it.
        let narrowest = if columns.main == Column::Elo { (-1.0, 1.0) } else { (f64::INFINITY, f64::NEG_INFINITY) };
        let (low, high) = values.fold(narrowest, |(low, high), value| (value.min(low), value.max(high)));
        let place = |value: f64| if low < high { 100.0 * (value - low) / (high - low) } else { 50.0 };
        let row = |(&(bot, name), rank): (&(&'s BotStanding, &'s Text), usize)| {
            let mut interval = Gauge::default();
            if low < 0.0 && high > 0.0 {
                interval = interval.rule("grid", place(0.0));
            }
            if let Some([from, to]) = columns.interval(bot) {
                interval = interval.bar("faint", place(from), place(to));
            }
            if let Some(value) = value(bot) {
                interval = interval.dot(place(value));
            }
            Row { rank, bot, name, interval }
        };
        let ranks = BotStanding::ranks(bots.iter().map(|&(bot, _)| bot));
        Stage { label, rows: bots.iter().zip(ranks).map(row).collect() }
    }

    /// The heads of the other columns. A narrow screen shows only the first part of each.
    fn heads(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.columns.others.iter().map(|&column| match (column, self.columns.head(column)) {
            (Column::Won | Column::Drawn | Column::Lost, head) => head.split_at(1),
            (_, head) => (head, ""),
        })
    }
}
