//! The findings as rows of text, which the terminal and the page both show.

use std::time::Duration;

use bout_core::{Fuel, short_amount, short_bytes, text};
use bout_league::tuning::{BankRule, Point};
use bout_report::figures::percent;

use super::{BotFigures, Tuning, advice, fairness::Fairness};

/// A table and how to read it. A heading that begins with `>` is of figures.
pub(super) struct Rows {
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub note: String,
}

impl Rows {
    fn new(title: &str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>, note: String) -> Self {
        let headings = headings.iter().map(|&heading| heading.into()).collect();
        Self { title: title.into(), headings, rows: rows.collect(), note }
    }
}

impl Tuning {
    pub(super) fn heading(&self) -> String {
        let bots = text::counted(self.bots.len() as u64, "bot", "bots");
        let matches = text::counted(self.league.schedule().matches(), "match", "matches");
        format!("{}: {bots}, {matches}, measured at {}", self.league.settings.game, self.league.settings.limits)
    }

    pub(super) fn appetites(&self) -> Rows {
        let headings = ["bot", ">median", ">99%", ">most", "at", ">to start", ">memory", ">needs", ">with no bank"];
        let rows = self.bots.iter().map(|bot| {
            let at = bot.max_at.as_ref().map_or("–".into(), |place| format!("match {}, {}", place.index, place.at));
            let mut row = vec![bot.name.clone()];
            row.extend([bot.p50, bot.p99, bot.max].map(short_amount));
            row.extend([at, short_amount(bot.start), short_bytes(bot.peak_memory)]);
            row.extend([needs(bot, bot.needs), bot.needs_with_no_bank.map_or("–".into(), text::grouped)]);
            row
        });
        let mut note = "A bot needs the least fuel at which it never runs out, with the bank in force.".to_owned();
        if self.bots.iter().any(|bot| bot.needs == Some(0)) {
            note += " 0 means that the bank alone pays for any of its matches.";
        }
        if self.bots.iter().any(|bot| bot.needs.is_none()) {
            note += " One run can't tell that of a bot that faults or paces itself; the sweep plays those again.";
        }
        Rows::new("Fuel for a call", &headings, rows, note)
    }

    pub(super) fn budgets(&self) -> Rows {
        let headings =
            [">fuel", ">bank", "note", ">results changed", ">played again", ">fuel in all", ">time here", "faults"];
        let rows = self.sweep.iter().map(|point| {
            let mut row =
                vec![short_amount(point.budget.fuel), short_amount(point.budget.bank), self.role(point).into()];
            row.extend([point.results_changed, point.replayed].map(text::grouped));
            row.extend([short_amount(point.total_fuel), short_time(point.time), faults(point)]);
            row
        });
        let bank = match self.bank {
            BankRule::Times(times) => format!("The bank is {times} times the fuel; --bank holds it at one amount."),
            BankRule::Fixed(_) => "The bank stays as the league has it.".into(),
        };
        let note = format!("{bank} Times are this machine's, added over its threads, and decide nothing.");
        Rows::new("The league at each budget", &headings, rows, note)
    }

    pub(super) fn scores(&self) -> Rows {
        let rows = self.ranked().map(|entry| {
            let scores = self.sweep.iter().map(|point| point.bot(entry));
            let scores = scores.map(|bot| format!("{} #{}", percent(bot.score), bot.rank));
            [self.bots[entry].name.clone()].into_iter().chain(scores).collect()
        });
        let mut table = Rows::new("Score and rank at each budget", &["bot"], rows, String::new());
        table.headings.extend(self.sweep.iter().map(|point| format!(">{}", short_amount(point.budget.fuel))));
        table
    }

    /// The entries, the best at the limits in force first.
    pub(super) fn ranked(&self) -> impl Iterator<Item = usize> {
        let in_force = self.sweep.iter().filter(|point| point.budget == self.in_force());
        in_force.flat_map(|point| &point.standings).map(|bot| bot.entry)
    }

    /// What stands in for, or follows, the comparison of languages.
    pub(super) fn language_hint(&self) -> Option<String> {
        let unknown: Vec<_> = self.bots.iter().filter(|bot| bot.language.is_none()).map(|bot| &*bot.name).collect();
        match (&self.fairness, &unknown[..]) {
            (Some(_), []) => None,
            (None, []) => Some("The bots are of one language. --fairness shows what the others would pay.".into()),
            _ => Some(format!("To even out {} too, say --language NAME=LANGUAGE for each.", listed(&unknown))),
        }
    }

    fn role(&self, point: &Point) -> &'static str {
        match (point.budget == self.advice.recommended, point.budget == self.in_force()) {
            (true, true) => "in force, recommended",
            (true, false) => "recommended",
            (false, true) => "in force",
            (false, false) => "",
        }
    }
}

impl Fairness {
    pub(super) fn factors(&self) -> Rows {
        let rows = self.languages.iter().map(|twin| {
            let amounts = [twin.fuel, twin.max, twin.start].map(short_amount);
            [twin.language.clone(), format!("{:.2}", twin.factor)].into_iter().chain(amounts).collect()
        });
        let strays: Vec<_> = self.languages.iter().filter(|twin| !twin.same_play).map(|twin| &*twin.language).collect();
        let play = match &strays[..] {
            [] => "played the same matches move for move".into(),
            _ => format!("played otherwise in {}, so that factor is rough", listed(&strays)),
        };
        let note = format!("The house bot {} in each language {play}. Other code has other factors.", self.strategy);
        Rows::new(
            "Fairness between languages",
            &["language", ">factor", ">mean call", ">most", ">to start"],
            rows,
            note,
        )
    }

    /// A sentence, and the lines for a league file that it leads to.
    pub(super) fn offer(&self) -> Option<(String, &str)> {
        let evened = self.evened.as_ref()?;
        let offer = "To even that out, if you choose to, add these lines at the end of the league file.";
        Some((format!("{offer} {}", advice::verdict(&evened.results)), &evened.toml))
    }
}

fn needs(bot: &BotFigures, needs: Option<Fuel>) -> String {
    needs.map_or_else(|| if bot.faults > 0 { "faulted" } else { "paces itself" }.into(), text::grouped)
}

fn faults(point: &Point) -> String {
    let mut faulting: Vec<_> = point.standings.iter().filter(|bot| bot.faults > 0).collect();
    faulting.sort_by_key(|bot| std::cmp::Reverse(bot.faults));
    let counts = faulting.iter().map(|bot| format!("{} ({})", bot.standing.name, text::grouped(bot.faults)));
    if faulting.is_empty() { "none".into() } else { listed(&counts.collect::<Vec<_>>()) }
}

/// "a, b and c", or the first few of many.
pub(super) fn listed<S: AsRef<str>>(items: &[S]) -> String {
    const MOST: usize = 3;
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        _ if items.len() > MOST => format!("{} and {} more", items[..MOST - 1].join(", "), items.len() - (MOST - 1)),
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
