//! The findings as text and tables, which the terminal and the page both show.

use std::time::Duration;

use bout_core::{Fuel, format::used_fuel, short_amount, short_bytes, text};
use bout_league::tuning::BankRule;

use super::{BotNeeds, Point, Tuning, advice, fairness::Fairness, merit::Merit};

/// One part of the findings, ready to print.
#[derive(Debug)]
pub enum Section {
    /// Sentences, which may be wrapped.
    Paragraph(String),
    /// A table.
    Table(TextTable),
    /// Lines for a league file, which must not be wrapped.
    Toml(String),
}

/// A table whose cells are formatted already.
#[derive(Debug)]
#[non_exhaustive]
pub struct TextTable {
    /// What it shows.
    pub title: String,
    /// One for each column. A heading that begins with `>` is that of numbers, which should be aligned to the right.
    pub headings: Vec<String>,
    /// The cells, row by row.
    pub rows: Vec<Vec<String>>,
    /// How to read it. It may be empty.
    pub note: String,
}

impl TextTable {
    fn new(title: &str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>, note: String) -> Self {
        let headings = headings.iter().map(|&heading| heading.into()).collect();
        Self { title: title.into(), headings, rows: rows.collect(), note }
    }
}

impl Tuning {
    /// All findings except the recommendation, in reading order.
    pub fn sections(&self) -> Vec<Section> {
        let mut sections = Vec::from([self.usage(), self.budgets(), self.scores()].map(Section::Table));
        if let Some(fairness) = &self.fairness {
            sections.push(Section::Table(fairness.factors()));
            if let Some((offer, lines)) = fairness.offer() {
                sections.extend([Section::Paragraph(offer), Section::Toml(lines.into())]);
            }
        }
        sections.extend(self.language_hint().map(Section::Paragraph));
        sections.extend(self.speed.as_ref().map(|speed| Section::Paragraph(speed.describe())));
        sections
    }

    /// One line that says what was measured.
    pub fn heading(&self) -> String {
        let bots = text::counted(self.bots.len() as u64, "bot", "bots");
        let matches = text::counted(self.league.timetable().matches(), "match", "matches");
        format!("{}: {bots}, {matches}, measured at {}", self.league.settings.game, self.league.settings.limits)
    }

    pub(super) fn usage(&self) -> TextTable {
        let headings = ["bot", ">median", ">99%", ">max", "at", ">to start", ">memory", ">needs", ">with no bank"];
        let rows = self.bots.iter().map(|bot| {
            let at =
                bot.max_at.as_ref().map_or("–".into(), |place| format!("match {}, {}", place.match_index, place.at));
            let mut row = vec![bot.name.clone()];
            row.extend([bot.p50, bot.p99, bot.max].map(used_fuel));
            row.extend([at, used_fuel(bot.start), short_bytes(bot.peak_memory)]);
            row.extend([needs(bot, bot.needs), bot.needs_with_no_bank.map_or("–".into(), text::grouped)]);
            row
        });
        let mut note =
            "\"Needs\" is the least fuel per call at which a bot never runs out, with the current bank.".to_owned();
        if self.bots.iter().any(|bot| bot.needs == Some(0)) {
            note += " 0 means that the bank alone pays for any of its matches.";
        }
        if self.bots.iter().any(|bot| bot.needs.is_none()) {
            note += " One run can't show that for a bot that faults or adapts to its budget, so its matches are played again at each budget.";
        }
        TextTable::new("Fuel per call", &headings, rows, note)
    }

    pub(super) fn budgets(&self) -> TextTable {
        let headings =
            [">fuel", ">bank", "note", ">results changed", ">played again", ">fuel charged", ">time here", "faults"];
        let rows = self.points.iter().map(|point| {
            let mut row =
                vec![short_amount(point.budget.fuel), short_amount(point.budget.bank), self.role(point).into()];
            row.extend([point.results_changed, point.replayed].map(text::grouped));
            row.extend([short_amount(point.total_fuel), short_time(point.time), faults(point)]);
            row
        });
        let bank = match self.bank {
            BankRule::Times(times) => {
                format!("The bank is {times} times the fuel; --bank sets a fixed amount instead.")
            }
            BankRule::Fixed(_) => "The bank is the league's own.".into(),
        };
        let note = format!(
            "{bank} A fault is charged its whole allowance. Times are measured on this machine, summed over its threads, and decide nothing."
        );
        TextTable::new("The league at each budget", &headings, rows, note)
    }

    pub(super) fn scores(&self) -> TextTable {
        let rows = self.ranked().map(|entry| {
            let scores = self.points.iter().map(|point| point.bot(entry));
            let scores = scores.map(|bot| format!("{} #{}", Merit::of(bot, &self.league).text(), bot.rank));
            [self.bots[entry].name.clone()].into_iter().chain(scores).collect()
        });
        let mut table = TextTable::new("Score and rank at each budget", &["bot"], rows, String::new());
        table.headings.extend(self.points.iter().map(|point| format!(">{}", short_amount(point.budget.fuel))));
        table
    }

    /// The entries, the best at the current limits first.
    pub(super) fn ranked(&self) -> impl Iterator<Item = usize> {
        let current = self.points.iter().filter(|point| point.budget == self.current());
        current.flat_map(|point| &point.standings).map(|bot| bot.entry)
    }

    /// Advice that replaces or follows the comparison of languages.
    pub(super) fn language_hint(&self) -> Option<String> {
        let unknown: Vec<_> = self.bots.iter().filter(|bot| bot.language.is_none()).map(|bot| &*bot.name).collect();
        match (&self.fairness, &unknown[..]) {
            (Some(_), []) => None,
            (None, []) => Some(
                "The bots are all in one language. --fairness shows how much fuel other languages would use.".into(),
            ),
            _ => Some(format!(
                "To adjust the limits of {} too, add --language NAME=LANGUAGE for each.",
                listed(&unknown)
            )),
        }
    }

    fn role(&self, point: &Point) -> &'static str {
        match (point.budget == self.advice.recommended, point.budget == self.current()) {
            (true, true) => "current, recommended",
            (true, false) => "recommended",
            (false, true) => "current",
            (false, false) => "",
        }
    }
}

impl Fairness {
    pub(super) fn factors(&self) -> TextTable {
        let rows = self.languages.iter().map(|twin| {
            let amounts = [twin.fuel, twin.max, twin.start].map(short_amount);
            [twin.language.clone(), format!("{:.2}", twin.factor)].into_iter().chain(amounts).collect()
        });
        let strays: Vec<_> = self.languages.iter().filter(|twin| !twin.same_play).map(|twin| &*twin.language).collect();
        let play = match &strays[..] {
            [] => "played the same matches move for move".into(),
            _ => format!("played differently in {}, so that factor is approximate", listed(&strays)),
        };
        let mut note =
            format!("The house bot {} in each language {play}. Other code has other factors.", self.strategy);
        if let Some(game) = self.measured_in {
            note += &format!(" A custom game has no such bots, so these were measured in the {game}.");
        }
        TextTable::new(
            "Fairness between languages",
            &["language", ">factor", ">mean per call", ">max", ">to start"],
            rows,
            note,
        )
    }

    /// A sentence, and the lines for a league file that it leads to.
    pub(super) fn offer(&self) -> Option<(String, &str)> {
        let evened = self.evened.as_ref()?;
        let offer = "If you want to make up for that difference, add these lines at the end of the league file.";
        Some((format!("{offer} {}", advice::effect(&evened.results)), &evened.toml))
    }
}

fn needs(bot: &BotNeeds, needs: Option<Fuel>) -> String {
    needs.map_or_else(|| if bot.faults > 0 { "faulted" } else { "adapts" }.into(), text::grouped)
}

fn faults(point: &Point) -> String {
    let mut faulting: Vec<_> = point.standings.iter().filter(|bot| bot.faults > 0).collect();
    faulting.sort_by_key(|bot| std::cmp::Reverse(bot.faults));
    let counts = faulting.iter().map(|bot| format!("{} ({})", bot.standing.name, text::grouped(bot.faults)));
    if faulting.is_empty() { "none".into() } else { listed(&counts.collect::<Vec<_>>()) }
}

/// "a, b and c", or the first few of many.
pub(super) fn listed<S: AsRef<str>>(items: &[S]) -> String {
    const MAX_LISTED: usize = 3;
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        _ if items.len() > MAX_LISTED => {
            format!("{} and {} more", items[..MAX_LISTED - 1].join(", "), items.len() - (MAX_LISTED - 1))
        }
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

fn short_time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.1} s"),
        seconds => format!("{:.0} ms", (seconds * 1e3).ceil()),
    }
}
