//! The sections of a league's report that have a row for each bot: faults, fuel, and digests with the settings.

use bout_core::format::used_fuel;
use bout_core::text::grouped;
use bout_core::{Fault, Limit, short_amount};

use crate::figures::percent;
use crate::gauge::Gauge;
use crate::league::MAX_LISTED_BOTS;
use crate::{Axis, Cell, Page, Report, Table, Text};

/// A bot of the standings.
#[derive(Clone, Copy)]
struct Ranked {
    /// From 1.
    rank: usize,
    /// Its position in the league's entries.
    entry: usize,
    violations: u64,
}

impl Report<'_> {
    /// The best first.
    fn ranked(&self) -> impl Iterator<Item = Ranked> {
        (1..).zip(&self.summary.standings).filter_map(|(rank, standing)| {
            Some(Ranked { rank, entry: self.league.position(&standing.name)?, violations: standing.violations })
        })
    }

    fn name(&self, Ranked { rank, entry, .. }: Ranked) -> Cell {
        let name = &self.league.entries()[entry].bot.name;
        if self.has_win_table() { Text::new().name(name) } else { Text::new().link(name, format!("#bot-{rank}")) }
            .into()
    }

    /// The number of the first match in which an entry faulted.
    pub(crate) fn first_fault(&self, entry: usize) -> Option<u64> {
        self.league.timetable().index(self.survey.bots[entry].first_fault.as_ref()?)
    }

    pub(crate) fn faults(&self, page: &mut Page) {
        let has_erred = |bot: &Ranked| bot.violations > 0 || self.survey.bots[bot.entry].first_fault.is_some();
        let bots: Vec<_> = self.ranked().filter(has_erred).collect();
        page.heading("Faults");
        if bots.is_empty() {
            page.paragraph("No bot had a fault or a violation.");
            return;
        }
        let mut table = Table::new("Violations and faults").column("Bot").figures(["Violations"]);
        table = table.figures(Fault::ALL.map(Fault::name)).figures(["First fault"]);
        let ranks = crate::survey::ranks(self.league, self.summary);
        for &bot in bots.iter().take(MAX_LISTED_BOTS) {
            let first = self.first_fault(bot.entry);
            let link = first.map(|number| {
                Text::new().link(format!("match {number}"), format!("#match-{number}-{}", ranks[bot.entry]))
            });
            let faults = self.survey.bots[bot.entry].usage.faults_by_kind.map(tally);
            let cells = [self.name(bot), tally(bot.violations)].into_iter().chain(faults);
            table.row(cells.chain([link.unwrap_or_default().into()]));
        }
        page.add(&table)
            .note("A violation is a command that the rules don't allow, or a fault. Bots with neither are left out.");
        note_unlisted(page, bots.len());
    }

    pub(crate) fn fuel(&self, page: &mut Page) {
        let bots = self.survey.bots.iter().zip(self.league.entries());
        let amounts = bots.flat_map(|(bot, entry)| [bot.usage.mean() / 2, bot.usage.max, entry.bot.limits.fuel]);
        let scale = Axis::log("Fuel").fit(amounts.map(|fuel| fuel as f64));
        let place = |fuel: u64| scale.place(fuel as f64);
        let mut table = Table::new("Fuel by bot").column("Bot").figures(["Mean per call", "Max"]);
        table = table.gauges("Log scale").figures(["Limit", "Max / limit", "Max to start"]);
        for bot @ Ranked { entry, .. } in self.ranked().take(MAX_LISTED_BOTS) {
            let usage = &self.survey.bots[entry].usage;
            let limit = self.league.entries()[entry].bot.limits.fuel;
            let gauge = Gauge::default().bar("faint", 0.0, place(usage.max)).bar("solid", 0.0, place(usage.mean()));
            let share_of_limit = if usage.calls == 0 { f64::NAN } else { usage.max as f64 / limit as f64 };
            table.row([
                self.name(bot),
                used_fuel(usage.mean()).into(),
                used_fuel(usage.max).into(),
                gauge.rule("limit", place(limit)).into(),
                short_amount(limit).into(),
                percent(share_of_limit).into(),
                used_fuel(usage.max_start).into(),
            ]);
        }
        let note = "Fuel per call, without the calls that faulted. The solid bar is the mean, the faint bar is the maximum, \
                    and the dashed line is the limit. A call can go over the limit by using the bank. ";
        page.heading("Fuel").add(&table).note(Text::from(note).code("bout tune").plain(" helps to choose a budget."));
        note_unlisted(page, self.summary.standings.len());
    }

    pub(crate) fn settings(&self, page: &mut Page) {
        page.heading("Rules");
        match self.parameters {
            [] => page.paragraph("This game's rules have no parameters."),
            parameters => page.terms(parameters.iter().cloned()),
        };
        let usual = self.usual_limits();
        page.subheading("Limits").terms(usual.iter().map(|&(limit, value)| (limit.name(), limit.show(value))));

        let bots = self.ranked().take(MAX_LISTED_BOTS);
        let bots: Vec<_> = bots.map(|bot| (bot, self.own_limits(bot.entry, &usual))).collect();
        let any_own = bots.iter().any(|(_, own)| !own.is_empty());
        let mut table = Table::new("The bots' digests").column("Bot").column("SHA-256");
        if any_own {
            table = table.column("Own settings");
        }
        for (bot, own) in bots {
            let digest = Text::new().code(self.league.entries()[bot.entry].bot.sha256.to_string());
            table.row([self.name(bot), digest.into()].into_iter().chain(any_own.then(|| own.into())));
        }
        page.subheading("Bots").add(&table);
        note_unlisted(page, self.summary.standings.len());
    }

    pub(crate) fn usual_limits(&self) -> Vec<(Limit, u64)> {
        Limit::ALL.into_iter().filter_map(|limit| Some((limit, self.usual_limit(limit)?))).collect()
    }

    /// The limits in which an entry differs from the usual ones, and its parameters, in words.
    pub(crate) fn own_limits(&self, entry: usize, usual: &[(Limit, u64)]) -> String {
        let limits = self.league.entries()[entry].bot.limits;
        let own = usual.iter().filter(|&&(limit, value)| limits.get(limit) != value);
        let own = own.map(|&(limit, _)| format!("{limit} {}", limit.show(limits.get(limit))));
        own.chain(self.league.params(entry).map(ToString::to_string)).collect::<Vec<_>>().join(", ")
    }

    /// The value that most bots have, or the highest of those. No match's hash covers the league's own defaults.
    fn usual_limit(&self, limit: Limit) -> Option<u64> {
        let mut values: Vec<u64> = self.league.entries().iter().map(|entry| entry.bot.limits.get(limit)).collect();
        values.sort_unstable();
        values.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0])
    }
}

/// A count, with a zero that steps back.
pub(crate) fn tally(count: u64) -> Cell {
    if count == 0 { Text::new().quiet("0").into() } else { grouped(count).into() }
}

/// Follows a table that would have a row for so many bots, if it has fewer.
pub(crate) fn note_unlisted(page: &mut Page, bots: usize) {
    if bots > MAX_LISTED_BOTS {
        let listed = format!("The table lists the best {MAX_LISTED_BOTS} of {} bots. ", grouped(bots as u64));
        page.note(Text::from(listed).link("Search", "#standings").plain(" for any other."));
    }
}
