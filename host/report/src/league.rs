//! A league's report: what each of its sections says. Those with a row for each bot are in `bot_tables`.

use std::collections::{BTreeMap, BTreeSet};

use bout_core::format::whole_elo;
use bout_core::text::{counted, grouped};
use bout_league::{BotStanding, League, LeagueSummary, MatchSlot};

use crate::bot_tables::{note_unlisted, tally};
use crate::columns::{Column, Columns};
use crate::figures::{percent, share};
use crate::gauge::Gauge;
use crate::matches::{Matches, SearchPlace};
use crate::{
    Cell, Packed, Page, Standings, Survey, Table, Text, Tone, Verification, WinTable, add_removals, stage_name,
};

/// With more bots than this, tables list only the best, and a search takes the place of the win table.
pub(crate) const MAX_LISTED_BOTS: usize = 100;
/// A shorter list needs no search.
const MIN_SEARCHED_BOTS: usize = 12;
/// The bytes that the replays of a default sample may add to the page. Pictures make their size hard to predict.
const ROOM_FOR_REPLAYS: usize = 2_500_000;

/// All that goes into the report of a league. The same values give the same bytes.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub league: &'a League,
    pub summary: &'a LeagueSummary,
    pub survey: &'a Survey,
    /// A custom game's title. Without one, the page uses the game's name.
    pub title: Option<&'a str>,
    /// What [`Rulebook::parameters`](bout_core::Rulebook::parameters) gives.
    pub parameters: &'a [(String, String)],
    /// The matches of [`Survey::sample_by_priority`], in that order. [`crate::ShownMatch::packed`] makes each.
    pub replays: &'a [(MatchSlot, Packed)],
    /// How many of them lack their logs.
    pub without_logs: usize,
    /// True if the user chose the sample's size. Otherwise the last replays are left out of a page that would be heavy.
    pub keep_all_replays: bool,
    /// Shown only if it is of this league's hash.
    pub verification: Option<&'a Verification>,
}

impl Report<'_> {
    pub fn render(&self) -> String {
        let title = self.title.map_or_else(|| capitalised(&self.summary.game), str::to_owned);
        let mut page = Page::new(format!("{title} league"));
        self.opening(&mut page);
        self.standings(&mut page);
        add_removals(&mut page, self.league.removed(), |_| None);
        if self.has_matches_section() {
            self.win_table(&mut page);
            self.matches(&mut page);
        }
        if self.summary.matches > 0 {
            self.endings(&mut page);
            self.faults(&mut page);
            self.fuel(&mut page);
        }
        self.settings(&mut page);
        self.check(&mut page);
        page.render()
    }

    pub(crate) fn has_win_table(&self) -> bool {
        self.seats() > 1 && self.summary.standings.len() <= MAX_LISTED_BOTS
    }

    /// The search is a part of that section's script.
    fn has_matches_section(&self) -> bool {
        self.summary.matches > 0 || !self.has_win_table()
    }

    fn seats(&self) -> usize {
        self.league.layout().seats
    }

    /// The replays that the page contains. The first is always one of them.
    pub(crate) fn kept_replays(&self) -> &[(MatchSlot, Packed)] {
        let mut size = 0;
        let fitting = self.replays.iter().enumerate().take_while(|(position, (_, replay))| {
            size += replay.size();
            self.keep_all_replays || *position == 0 || size <= ROOM_FOR_REPLAYS
        });
        &self.replays[..fitting.count()]
    }

    fn verification(&self) -> Option<&Verification> {
        self.verification.filter(|verification| verification.hash == self.summary.hash)
    }

    /// Who is first, and whether the intervals show that.
    fn lead(&self) -> Text {
        let columns = Columns::new(self.summary);
        let value = |bot| columns.text(columns.main, bot);
        let (first, second) = match &self.summary.standings[..] {
            _ if self.summary.matches == 0 => return "No match has been played.".into(),
            [first, second, ..] => (first, second),
            [only] if only.mean_score.is_some() => {
                let mean = columns.text(Column::MeanScore, only);
                return Text::new().name(&only.name).plain(format!(" has a mean score of {mean}."));
            }
            _ => return "There are too few bots to compare.".into(),
        };
        let finals = first.finals.as_deref().zip(second.finals.as_deref());
        let finals = finals.filter(|(first, _)| first.results().matches() > 0);
        let (first, second) = finals.unwrap_or((first, second));
        let opening = Text::from(if finals.is_some() { "In the finals, " } else { "" }).name(&first.name);
        let intervals = columns.interval(first).zip(columns.interval(second));
        let is_clear = intervals.is_some_and(|([low, _], [_, high])| low > high);
        match columns.main {
            Column::Elo if is_clear => {
                let gap = whole_elo(first.rating) - whole_elo(second.rating);
                let lead = format!(" leads with {}, {gap}\u{a0}Elo ahead of ", self.achievement(first));
                opening.plain(lead).name(&second.name).plain(".")
            }
            Column::MeanScore if is_clear => {
                let lead = opening.plain(format!(" leads with a mean score of {}, ahead of ", value(first)));
                lead.name(&second.name).plain(format!(" with {}.", value(second)))
            }
            main => {
                let (before, after) = match main {
                    Column::Elo => ("", " Elo"),
                    Column::MeanScore => ("mean score ", ""),
                    _ => ("", " of the points"),
                };
                let doubt = if intervals.is_some() { ", and their intervals overlap" } else { "" };
                let lead = opening.plain(format!(" ({before}{}{after}) and ", value(first)));
                lead.name(&second.name).plain(format!(" ({}) are on top{doubt}.", value(second)))
            }
        }
    }

    fn achievement(&self, bot: &BotStanding) -> String {
        match bot.mean_place {
            Some(place) if self.seats() > 2 => format!("a mean place of {place:.2}"),
            Some(_) => format!("{} of the points", percent(bot.score())),
            None => format!("a score of {}", percent(bot.score())),
        }
    }

    fn opening(&self, page: &mut Page) {
        let LeagueSummary { matches, scheduled, standings, cycles, .. } = self.summary;
        page.lead(self.lead()).fact("Bots", grouped(standings.len() as u64));
        if self.seats() != 2 {
            page.fact("Seats", self.seats().to_string());
        }
        page.fact("Matches", grouped(*matches));
        if *matches > 0 && self.seats() > 1 {
            page.fact("Decisive", percent(share(self.summary.wins_by_seat.iter().sum(), *matches)));
        }
        if *matches > 0 && self.summary.rated {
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

    /// By name, from 1.
    fn ranks(&self) -> BTreeMap<&str, usize> {
        self.summary.names().zip(1..).collect()
    }

    fn standings(&self, page: &mut Page) {
        let mut standings = Standings::of(self.summary).top(MAX_LISTED_BOTS);
        page.heading("Standings");
        if self.has_matches_section() {
            let ranks = self.ranks();
            standings = standings.linked(|name| format!("#bot-{}", ranks[name]));
            if !self.has_win_table() || self.summary.standings.len() >= MIN_SEARCHED_BOTS {
                page.add(&SearchPlace);
            }
        }
        page.add(&standings);
        note_unlisted(page, self.summary.standings.len());
        page.note(self.how_to_read().join(" "));
    }

    fn how_to_read(&self) -> Vec<String> {
        let (layout, mut notes) = (self.league.layout(), Vec::<String>::new());
        if Columns::new(self.summary).main == Column::MeanScore {
            notes.push("Bots are ranked by mean score. A forfeit counts as the league's lowest score.".into());
        }
        let ratings = match self.seats() {
            1 => None,
            _ if !self.summary.rated => Some("No ratings were computed. A draw counts as half a win."),
            2 => Some("Ratings are Bradley-Terry in Elo units. A draw counts as half a win."),
            _ => Some("Ratings are Bradley-Terry in Elo units, fitted to who placed above whom."),
        };
        notes.extend(ratings.map(String::from));
        if self.seats() > 2 {
            notes.push("Won is first place alone, drawn is a shared first place, and lost is any other.".into());
        }
        if let Some(pairings) = layout.pairings.filter(|_| self.seats() > 1) {
            let drawn = counted(pairings.into(), "pairing", "pairings");
            notes.push(format!("The schedule draws about {drawn} for each bot, so not all bots meet."));
        }
        if let Some(finals) = layout.finals.filter(|_| self.summary.finalists.is_empty()) {
            notes.push(format!("The best {finals} will play the finals."));
        }
        notes
    }

    fn win_table(&self, page: &mut Page) {
        let ranks = self.ranks();
        let table = WinTable::of(self.summary, |pair| format!("#pair-{}-{}", ranks[&*pair.bot], ranks[&*pair.foe]));
        if self.has_win_table() {
            let cells = match self.seats() {
                2 => "Each row's share of the points against each column.",
                _ => "How often each row placed above each column at the same table, with a shared place as half.",
            };
            page.heading("Who beats whom").note(format!("{cells} Choose a cell to watch its matches.")).add(&table);
        } else if !self.summary.cycles.is_empty() {
            page.heading("Cycles").add(&table.without_grid());
        }
    }

    fn matches(&self, page: &mut Page) {
        let stage = stage_name(&self.summary.game, self.league.layout().game_sha256);
        page.heading("Matches").showing(stage).add(&Matches::new(self));
        let mut note = self.sample_in_words();
        if self.without_logs > 0 && self.kept_replays().len() < self.replays.len() {
            note += " Logs may be left out.";
        } else if self.without_logs > 0 {
            note += &format!(" Logs are left out of {}.", counted(self.without_logs as u64, "replay", "replays"));
        }
        let command = Text::from(note).plain(" For any match with its logs, run ").code("bout report . --match N");
        page.note(command.plain(" in the league's folder."));
    }

    fn sample_in_words(&self) -> String {
        let replays = self.kept_replays();
        let pairings: BTreeSet<_> =
            replays.iter().map(|(slot, _)| (self.league.is_final(slot), slot.pairing)).collect();
        let from = match pairings.len() {
            0 => return "This page contains no replays.".into(),
            _ if replays.len() as u64 == self.summary.matches => return "This page contains every match.".into(),
            every if every == self.survey.runs().count() => "each pairing".into(),
            some => format!("{}, starting with the best bots' pairings,", counted(some as u64, "pairing", "pairings")),
        };
        let any_fault = self.survey.bots.iter().any(|bot| bot.first_fault.is_some());
        let faults = if any_fault { " The match with each bot's first fault is chosen before those." } else { "" };
        let is_large = self.survey.runs().count() > MAX_LISTED_BOTS;
        let each = if is_large { " One match of each listed bot comes before the others." } else { "" };
        format!(
            "This page contains a sample, {} of the {}. From {from} it takes the first match to end in each way, the \
             most common way first, and then the earliest others.{faults}{each}",
            grouped(replays.len() as u64),
            counted(self.summary.matches, "match", "matches"),
        )
    }

    fn endings(&self, page: &mut Page) {
        let LeagueSummary { matches, endings, wins_by_seat, steps, .. } = self.summary;
        let mut endings: Vec<_> = endings.iter().collect();
        endings.sort_by_key(|(_, [won, drawn])| std::cmp::Reverse(won + drawn));
        let table = Table::new("How matches ended").column("Reason");
        let mut table = match self.seats() {
            1 => table.figures(["Matches", "Share"]).gauges("Share of all matches"),
            _ => table.figures(["Won", "Drawn", "Share"]).gauges("Won, then drawn"),
        };
        for (reason, &[won, drawn]) in endings {
            let [decided, whole] = [won, won + drawn].map(|count| share(count, *matches));
            let bars = Gauge::default().bar("faint", 0.0, 100.0 * whole).bar("solid", 0.0, 100.0 * decided);
            let counts = if self.seats() == 1 { vec![won + drawn] } else { vec![won, drawn] };
            let cells = [Cell::from(reason.as_str())].into_iter().chain(counts.into_iter().map(tally));
            table.row(cells.chain([percent(whole).into(), bars.into()]));
        }
        let wins = match &wins_by_seat[..] {
            [first, middle @ .., last] => {
                let middle = (1..).zip(middle).map(|(seat, &wins)| format!(", seat {seat} won {}", grouped(wins)));
                let (first, middle) = (counted(*first, "match", "matches"), middle.collect::<String>());
                format!("Seat 0 won {first}{middle} and seat {} won {}. ", wins_by_seat.len() - 1, grouped(*last))
            }
            _ => String::new(),
        };
        let length = format!("On average, a match lasted {:.1} steps.", share(*steps, *matches));
        page.heading("Endings").add(&table).note(wins + &length);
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
        let layout = self.league.layout();
        let count = |count: u32| Text::from(grouped(count.into()));
        let terms = [
            ("League hash", Some(Text::new().code(self.summary.hash.to_string()))),
            ("Game's SHA-256", layout.game_sha256.map(|digest| Text::new().code(digest.to_string()))),
            ("Meter", Some(Text::new().code(&settings.meter))),
            ("Matches per pairing", Some(count(settings.per_pair))),
            ("Pairings per bot", layout.pairings.map(count)),
            ("Finalists", layout.finals.map(count)),
        ];
        page.code("bout verify .").terms(terms.into_iter().filter_map(|(name, value)| Some((name, value?))));
    }
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
