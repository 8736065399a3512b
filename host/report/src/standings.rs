//! The standings: each bot's rating with its interval, and its record.

use askama::Template;
use bout_core::text::grouped;
use bout_league::{Standing, Summary};

use crate::Text;
use crate::figures::{elo, percent};
use crate::gauge::Gauge;

/// The table of standings, for [`Page::add`](crate::Page::add).
#[derive(Clone, Debug, Template)]
#[template(path = "standings.html")]
pub struct Standings<'a> {
    rows: Vec<Row<'a>>,
}

#[derive(Clone, Debug)]
struct Row<'a> {
    standing: &'a Standing,
    name: Text,
    interval: Gauge,
}

impl<'a> Standings<'a> {
    pub fn new(summary: &'a Summary) -> Self {
        let ends = summary.standings.iter().flat_map(|standing| standing.interval);
        let (low, high) = ends.fold((-1.0, 1.0), |(low, high), end| (end.min(low), end.max(high)));
        let place = |rating: f64| 100.0 * (rating - low) / (high - low);
        let row = |standing: &'a Standing| {
            let [from, to] = standing.interval.map(place);
            let interval = Gauge::default().rule("grid", place(0.0)).bar("faint", from, to).dot(place(standing.rating));
            Row { standing, name: Text::new().name(&standing.name), interval }
        };
        Self { rows: summary.standings.iter().map(row).collect() }
    }

    /// Makes each bot's name a link, to the address that `href` gives for the name.
    pub fn linked(mut self, href: impl Fn(&str) -> String) -> Self {
        for row in &mut self.rows {
            row.name = Text::new().link(&row.standing.name, href(&row.standing.name));
        }
        self
    }
}

/// The rating, and the ends of its interval.
fn ratings(standing: &Standing) -> (String, String, String) {
    [standing.rating, standing.interval[0], standing.interval[1]].map(elo).into()
}
