//! A league's report: what each of its sections says.

use std::collections::BTreeMap;

use bout_core::format::{used_fuel, whole_elo};
use bout_core::text::{counted, grouped};
use bout_core::{Fault, Limit, Limits, short_amount};
use bout_league::{League, Slot, Summary};

use crate::figures::{elo, percent, share};
use crate::gauge::Gauge;
use crate::matches::Matches;
use crate::{Axis, Cell, Packed, Page, Standings, Survey, Table, Text, Tone, Verification, WinTable, add_removals};

/// All that goes into the report of a league. The same values give the same bytes.
#[derive(Clone, Copy)]
pub struct LeagueReport<'a> {
    pub league: &'a League,
    pub summary: &'a Summary,
    pub survey: &'a Survey,
    /// Every figure of the rules, by its key.
    pub rules: &'a [(&'a str, u64)],
    /// The replays of [`Survey::sample`].
    pub replays: &'a [(Slot, Packed)],
    /// How many of them lack their logs.
    pub without_logs: usize,
    /// Shown only if it is of this league's hash.
    pub verification: Option<&'a Verification>,
}

impl LeagueReport<'_> {
    pub fn render(&self) -> String {
        let mut page = Page::new(format!("{} league", capitalised(&self.summary.game)));
        self.opening(&mut page);
        self.standings(&mut page);
        add_removals(&mut page, self.league.removed(), |_| None);
        if self.summary.matches > 0 {
            self.win_table(&mut page);
            self.matches(&mut page);
            self.endings(&mut page);
            self.faults(&mut page);
            self.fuel(&mut page);
        }
        self.settings(&mut page);
        self.check(&mut page);
        page.render()
    }

    fn verification(&self) -> Option<&Verification> {
        self.verification.filter(|verification| verification.hash == self.summary.hash)
    }

    fn opening(&self, page: &mut Page) {
        let Summary { matches, scheduled, standings, cycles, .. } = self.summary;
        page.lead(match &standings[..] {
            [first, second, ..] if *matches > 0 && first.interval[0] > second.interval[1] => {
                let lead =
                    Text::new().name(&first.name).plain(format!(" leads with a score of {}", percent(first.score())));
                lead.plain(format!(", {}\u{a0}Elo ahead of ", whole_elo(first.rating) - whole_elo(second.rating)))
                    .name(&second.name)
                    .plain(".")
            }
            [first, second, ..] if *matches > 0 => {
                let lead = Text::new().name(&first.name).plain(format!(" ({} Elo) and ", elo(first.rating)));
                lead.name(&second.name)
                    .plain(format!(" ({}) are on top, and their intervals overlap.", elo(second.rating)))
            }
            _ => "No match has been played.".into(),
        });
        page.fact("Bots", grouped(standings.len() as u64)).fact("Matches", grouped(*matches));
        if *matches > 0 {
            page.fact("Decisive", percent(share(self.summary.wins_by_seat.iter().sum(), *matches)));
            page.fact("Cycles", grouped(cycles.len() as u64));
        }
        page.fact(
            "Verification",
            Text::new().link(self.verification().map_or("none run", Verification::verdict), "#check"),
        );
        if let Some(shard) = self.summary.shard {
            let whole = Text::new().strong(format!("This is only shard {shard} of a league. ")).code("bout merge");
            page.notice(Tone::Neutral, whole.plain(" puts the shards together."));
        }
        if matches < scheduled {
            let played =
                format!("{} of its {} are played.", grouped(*matches), counted(*scheduled, "match", "matches"));
            page.notice(Tone::Neutral, Text::new().strong("This league is unfinished: ").plain(played));
        }
    }

    fn standings(&self, page: &mut Page) {
        page.heading("Standings").add(&Standings::new(self.summary));
        page.note("Ratings are Bradley-Terry in Elo units. In ratings and scores, a draw counts as half a win.");
    }

    fn win_table(&self, page: &mut Page) {
        let ranks: BTreeMap<_, _> = self.summary.standings.iter().map(|standing| &standing.name).zip(1..).collect();
        page.heading("Who beats whom")
            .note("Each row's score against each column. Choose a cell to watch its matches.");
        page.add(&WinTable::new(self.summary, |pair| format!("#pair-{}-{}", ranks[&pair.bot], ranks[&pair.foe])));
    }

    fn matches(&self, page: &mut Page) {
        page.heading("Matches").showing(&self.summary.game).add(&Matches::new(self));
        let mut note = self.sample_in_words();
        if self.without_logs > 0 {
            note += &format!(" Logs are left out of {}.", counted(self.without_logs as u64, "replay", "replays"));
        }
        let command = Text::from(note).plain(" For any match with its logs, run ").code("bout report . --match N");
        page.note(command.plain(" in the league's folder."));
    }

    fn sample_in_words(&self) -> String {
        let from = match self.replays.chunk_by(|a, b| a.0.pairing == b.0.pairing).count() {
            _ if self.replays.len() as u64 == self.summary.matches => return "This page contains every match.".into(),
            0 => return "This page contains no replays.".into(),
            every if every == self.survey.pairings.len() => "each pairing".into(),
            some => format!("{}, starting with the best bots' pairings,", counted(some as u64, "pairing", "pairings")),
        };
        let any_fault = self.survey.bots.iter().any(|bot| bot.first_fault.is_some());
        let faults = if any_fault { " The match with each bot's first fault is chosen before those." } else { "" };
        format!(
            "This page contains a sample, {} of the {}. From {from} it takes the first match to end in each way, the \
             most common way first, and then the earliest others.{faults}",
            grouped(self.replays.len() as u64),
            counted(self.summary.matches, "match", "matches"),
        )
    }

    fn endings(&self, page: &mut Page) {
        let Summary { matches, endings, wins_by_seat, steps, .. } = self.summary;
        let mut endings: Vec<_> = endings.iter().collect();
        endings.sort_by_key(|(_, [won, drawn])| std::cmp::Reverse(won + drawn));
        let mut table = Table::new("How matches ended").column("Reason").figures(["Won", "Drawn", "Share"]);
        table = table.gauges("Won, then drawn");
        for (reason, &[won, drawn]) in endings {
            let [decided, whole] = [won, won + drawn].map(|count| share(count, *matches));
            let bars = Gauge::default().bar("faint", 0.0, 100.0 * whole).bar("solid", 0.0, 100.0 * decided);
            table.row([Cell::from(reason.as_str()), tally(won), tally(drawn), percent(whole).into(), bars.into()]);
        }
        page.heading("Endings").add(&table).note(format!(
            "Seat 0 won {} and seat 1 won {}. On average, each bot was called {:.1} times in a match.",
            counted(wins_by_seat[0], "match", "matches"),
            grouped(wins_by_seat[1]),
            share(*steps, *matches),
        ));
    }

    /// The entries' positions in the order of the standings, with their violations.
    fn ranked(&self) -> impl Iterator<Item = (usize, u64)> {
        let standings = self.summary.standings.iter();
        standings.filter_map(|standing| Some((self.league.position(&standing.name)?, standing.violations)))
    }

    fn name(&self, entry: usize) -> Cell {
        Text::new().name(&self.league.entries()[entry].bot.name).into()
    }

    fn faults(&self, page: &mut Page) {
        let schedule = self.league.schedule();
        let mut table = Table::new("Violations and faults").column("Bot").figures(["Violations"]);
        table = table.figures(Fault::ALL.map(Fault::name)).figures(["First fault"]);
        let mut blameless = true;
        for (entry, violations) in self.ranked() {
            let bot = &self.survey.bots[entry];
            if violations > 0 || bot.first_fault.is_some() {
                let first = bot.first_fault.and_then(|slot| schedule.index(slot));
                let link = first.map(|number| Text::new().link(format!("match {number}"), format!("#match-{number}")));
                let cells =
                    [self.name(entry), tally(violations)].into_iter().chain(bot.usage.faults_by_kind.map(tally));
                table.row(cells.chain([link.unwrap_or_default().into()]));
                blameless = false;
            }
        }
        page.heading("Faults");
        if blameless {
            page.paragraph("No bot had a fault or a violation.");
        } else {
            page.add(&table).note(
                "A violation is a command that the rules don't allow, or a fault. Bots with neither are left out.",
            );
        }
    }

    fn fuel(&self, page: &mut Page) {
        let bots = self.survey.bots.iter().zip(self.league.entries());
        let amounts = bots.flat_map(|(bot, entry)| [bot.usage.mean() / 2, bot.usage.max, entry.bot.limits.fuel]);
        let scale = Axis::log("Fuel").fit(amounts.map(|fuel| fuel as f64));
        let place = |fuel: u64| scale.place(fuel as f64);
        let mut table = Table::new("Fuel by bot").column("Bot").figures(["Mean per call", "Max"]);
        table = table.gauges("Log scale").figures(["Limit", "Max / limit", "Max to start"]);
        for (entry, _) in self.ranked() {
            let usage = &self.survey.bots[entry].usage;
            let limit = self.league.entries()[entry].bot.limits.fuel;
            let gauge = Gauge::default().bar("faint", 0.0, place(usage.max)).bar("solid", 0.0, place(usage.mean()));
            let share_of_limit = if usage.calls == 0 { f64::NAN } else { usage.max as f64 / limit as f64 };
            table.row([
                self.name(entry),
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
    }

    fn settings(&self, page: &mut Page) {
        page.heading("Rules").terms(self.rules.iter().map(|&(key, figure)| (key, grouped(figure))));
        let usual = Limit::ALL.into_iter().filter_map(|limit| Some((limit, self.usual_limit(limit)?)));
        let usual: Vec<_> = usual.collect();
        page.subheading("Limits").terms(usual.iter().map(|&(limit, value)| (limit.name(), limit.show(value))));

        let own =
            |limits: Limits| usual.iter().filter(move |&&(limit, value)| limits.get(limit) != value).map(|it| it.0);
        let any_own = self.league.entries().iter().any(|entry| own(entry.bot.limits).next().is_some());
        let mut table = Table::new("The bots' digests").column("Bot").column("SHA-256");
        if any_own {
            table = table.column("Own limits");
        }
        for (entry, _) in self.ranked() {
            let bot = &self.league.entries()[entry].bot;
            let own: Vec<_> =
                own(bot.limits).map(|limit| format!("{limit} {}", limit.show(bot.limits.get(limit)))).collect();
            let cells = [self.name(entry), Text::new().code(bot.sha256.to_string()).into()];
            table.row(cells.into_iter().chain(any_own.then(|| own.join(", ").into())));
        }
        page.subheading("Bots").add(&table);
    }

    /// The value that most bots have, or the highest of those. No match's hash covers the league's own defaults.
    fn usual_limit(&self, limit: Limit) -> Option<u64> {
        let mut values: Vec<u64> = self.league.entries().iter().map(|entry| entry.bot.limits.get(limit)).collect();
        values.sort_unstable();
        values.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0])
    }

    /// The league's seed is not shown: a contest keeps it secret, and may still publish its reports.
    fn check(&self, page: &mut Page) {
        let settings = &self.league.settings;
        page.heading("Check");
        match self.verification() {
            Some(verification) => verification.describe(page),
            None => Verification::describe_none(page),
        }
        page.paragraph(
            "With the league's folder, anybody can play every match again and compare. In that folder, run:",
        );
        page.code("bout verify .").terms([
            ("League hash", Text::new().code(self.summary.hash.to_string())),
            ("Meter", Text::new().code(&settings.meter)),
            ("Matches per pairing", grouped(settings.per_pair.into()).into()),
        ]);
    }
}

/// A count, with a zero that steps back.
fn tally(count: u64) -> Cell {
    if count == 0 { Text::new().quiet("0").into() } else { grouped(count).into() }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
