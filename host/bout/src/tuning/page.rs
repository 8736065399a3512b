//! The findings as a page with plots. It begins with the lines to paste.

use bout_core::{short_amount, text};
use bout_league::RankBy;
use bout_report::{Axis, BarPlot, LinePlot, Page, Table, Text};

use super::{Point, Tuning, merit::Merit, tables::TextTable};

/// More lines than this can't be told apart. The tables have every bot.
const MAX_LINES: usize = 12;

impl Tuning {
    /// An HTML page with the recommendation, the tables and plots.
    pub fn page(&self) -> String {
        let recommended = self.advice.recommended;
        let mut page = Page::new("Choosing a fuel budget");
        page.lead(format!("This league can be played on {} fuel per call.", short_amount(recommended.fuel)));
        page.fact("Recommended fuel", short_amount(recommended.fuel)).fact("Bank", short_amount(recommended.bank));
        page.fact("Fuel to start", short_amount(recommended.start_fuel));
        page.fact("Budgets tried", text::grouped(self.points.len() as u64));

        page.heading("Recommended").list(self.advice.reasons.iter().cloned());
        page.paragraph("These lines go at the top of the league file.").code(&self.toml());

        page.heading("Bots").paragraph(self.heading() + ".");
        let peaks = BarPlot::new("Each bot's most expensive call", Axis::log("Fuel"));
        let peaks = self.bots.iter().fold(peaks, |plot, bot| plot.bar(Text::new().name(&bot.name), bot.max as f64));
        self.usage().add_to(&mut page);
        page.add(&peaks.rule((recommended.fuel + recommended.bank) as f64, "recommended fuel and a full bank"));

        page.heading("Budgets");
        let score = match self.league.layout().rank_by {
            RankBy::Wins => Axis::linear("Score").unit("%").covering(0.0, 100.0),
            RankBy::Score => Axis::linear("Mean score"),
        };
        let scores = self.most_moved().into_iter().fold(self.plot("Score by budget", score), |plot, entry| {
            plot.line(&self.bots[entry].name, self.line(|point| self.plotted(point, entry)))
        });
        page.add(&scores);
        if self.bots.len() > MAX_LINES {
            page.note(format!("The plot has the {MAX_LINES} bots whose scores change the most."));
        }
        self.scores().add_to(&mut page);
        self.budgets().add_to(&mut page);
        let cost = self.plot("What the league costs", Axis::linear("Total fuel charged").covering(0.0, 0.0));
        page.add(&cost.line("all bots", self.line(|point| Some(point.total_fuel as f64))));

        page.heading("Languages");
        if let Some(fairness) = &self.fairness {
            fairness.factors().add_to(&mut page);
            let factors = BarPlot::new("Fuel for one strategy, relative to the cheapest language", Axis::log("Factor"));
            page.add(&fairness.languages.iter().fold(factors, |plot, twin| plot.bar(&*twin.language, twin.factor)));
            if let Some((offer, lines)) = fairness.offer() {
                page.paragraph(offer).code(lines);
            }
        }
        if let Some(hint) = self.language_hint() {
            page.paragraph(hint);
        }
        if let Some(speed) = &self.speed {
            page.heading("This machine").paragraph(speed.describe());
        }
        page.render()
    }

    fn plot(&self, title: &str, y: Axis) -> LinePlot {
        LinePlot::new(title, Axis::log("Fuel per call"), y).rule(self.advice.recommended.fuel as f64, "recommended")
    }

    fn line(&self, y: impl Fn(&Point) -> Option<f64>) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().filter_map(move |point| Some((point.budget.fuel as f64, y(point)?)))
    }

    fn plotted(&self, point: &Point, entry: usize) -> Option<f64> {
        Merit::of(point.bot(entry), &self.league).plotted()
    }

    /// In the order of their ranks.
    fn most_moved(&self) -> Vec<usize> {
        let moved = |entry: usize| -> f64 {
            let heights: Vec<_> = self.points.iter().filter_map(|point| self.plotted(point, entry)).collect();
            heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum()
        };
        let mut by_movement: Vec<_> = self.ranked().map(|entry| (moved(entry), entry)).collect();
        by_movement.sort_by(|a, b| b.0.total_cmp(&a.0));
        by_movement.truncate(MAX_LINES);
        self.ranked().filter(|&entry| by_movement.iter().any(|moved| moved.1 == entry)).collect()
    }
}

impl TextTable {
    fn add_to(self, page: &mut Page) {
        let mut table = self.headings.iter().fold(Table::new(&self.title), |table, heading| {
            let words = heading.trim_start_matches('>');
            let words = words.get(..1).unwrap_or("").to_uppercase() + words.get(1..).unwrap_or("");
            if heading.starts_with('>') { table.figures([words]) } else { table.column(words) }
        });
        for row in self.rows {
            table.row(row);
        }
        page.subheading(self.title).add(&table);
        if !self.note.is_empty() {
            page.note(self.note);
        }
    }
}
