//! A replay as the viewer takes it, and the page of a lone one.

use bout_core::text::counted;
use bout_core::{Digest, LogEntry, MatchReplay, View};
use serde_json::{Value, json};

use crate::{Packed, Page, Text, Tone, Viewer, assets};

/// What an entry takes besides its text.
const ENTRY_BYTES: usize = 16;
/// With more seats than this, a page's title counts the bots instead of naming them.
const MAX_NAMES_IN_TITLE: usize = 4;

/// One match with all that the viewer shows of it.
#[derive(Clone, Copy)]
pub struct ShownMatch<'a> {
    pub replay: &'a MatchReplay,
    /// Each seat's log, if they are known.
    pub logs: Option<&'a [Vec<LogEntry>]>,
    /// What [`Rulebook::view`](bout_core::Rulebook::view) gave. Without it, a custom game shows a table of commands.
    pub view: Option<&'a View>,
}

impl ShownMatch<'_> {
    /// The replay's JSON, with the keys `logs` and `view` where there are those.
    pub fn json(&self) -> Value {
        let mut json = self.replay.json();
        if let Some(logs) = self.logs {
            json["logs"] = json!(logs);
        }
        if let Some(view) = self.view {
            json["view"] = view.json.clone();
        }
        json
    }

    /// For the sample of a [`Report`](crate::Report).
    pub fn packed(&self) -> Packed {
        Packed::new(&self.json())
    }

    /// For a page of your own.
    pub fn viewer(&self) -> Viewer {
        let rulebook = &self.replay.rulebook;
        Viewer::embedded(stage_name(rulebook.game(), rulebook.game_sha256()), &self.json())
    }

    /// The page of this match alone. `number` is the match's in its league, and `doubt` a reason not to trust it.
    pub fn page(&self, number: Option<u64>, doubt: Option<&str>) -> String {
        let rulebook = &self.replay.rulebook;
        let game = self.view.and_then(|view| view.json["title"].as_str()).unwrap_or(rulebook.game());
        let names: Vec<_> = self.replay.bots.iter().map(|bot| bot.name.as_str()).collect();
        let mut page = Page::new(match names[..] {
            [first, second] => format!("{first} against {second}"),
            _ if names.len() > MAX_NAMES_IN_TITLE => format!("{} bots at one table", names.len()),
            _ => names.join(", "),
        });
        page.lead(match number {
            Some(number) => format!("Match {number} of the {game} league."),
            None => format!("One {game} match."),
        });
        if let Some(doubt) = doubt {
            page.notice(Tone::Fail, doubt);
        }
        page.viewer(&self.viewer());
        if self.view.is_none() && rulebook.game_sha256().is_some() && number.is_none() {
            let words = Text::from("This page was made without the game, so it shows only the commands. ");
            page.note(words.code("bout report FILE --game PATH").plain(" adds the game's pictures."));
        }
        if self.logs.is_none() && number.is_none() {
            page.note(
                Text::from("This replay contains no logs. ").code("bout match --logs --out FILE").plain(" keeps them."),
            );
        }
        page.render()
    }
}

/// The game's name as a [`Viewer`] takes it. A custom game's own name chooses nothing, even if it is "arena".
pub fn stage_name(game: &str, game_sha256: Option<Digest>) -> &str {
    if game_sha256.is_some() { assets::CUSTOM_GAME } else { game }
}

/// Cuts a log to about `room` bytes, and says so in it. Drawings go first, and what explains the first faults last.
pub fn shorten_log(log: &mut Vec<LogEntry>, mut room: usize) {
    let size = |entry: &LogEntry| {
        let fault = entry.fault.iter().flat_map(|fault| fault.backtrace.iter().chain([&fault.message]));
        ENTRY_BYTES + entry.text.len() + fault.map(String::len).sum::<usize>()
    };
    let mut entries = std::mem::take(log);
    if entries.iter().map(size).sum::<usize>() > room {
        entries = entries.iter().map(LogEntry::without_drawings).collect();
    }
    entries.sort_by_key(|entry| entry.fault.is_none());
    let mut cut = Vec::new();
    for entry in entries {
        let fits = size(&entry) <= room || (log.is_empty() && entry.fault.is_some());
        room = room.saturating_sub(size(&entry));
        if fits { log.push(entry) } else { cut.push(entry) }
    }
    let count = cut.len() as u64;
    if let Some(first) = cut.into_iter().min_by_key(|entry| entry.step) {
        let entries = counted(count, "entry", "entries");
        let text = format!("[{entries} left out from here on; `bout report --match N` shows all]");
        log.push(LogEntry { text, fault: None, ..first });
    }
    log.sort_by_key(|entry| entry.step);
}

#[cfg(test)]
mod tests {
    use bout_core::{Fault, FaultReport};

    use super::*;

    #[test]
    fn a_long_log_keeps_its_fault_and_its_beginning() {
        let entry = |step| LogEntry { step, text: "x".repeat(84), ..LogEntry::default() };
        let mut log: Vec<_> = (0..10).map(entry).collect();
        log[8].fault = Some(FaultReport { kind: Fault::Crash, message: String::new(), backtrace: Vec::new() });
        let shortened = |room| {
            let mut log = log.clone();
            shorten_log(&mut log, room);
            log.iter().map(|entry| format!("{}{}", entry.step, &entry.text[..2])).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(shortened(300), "0xx 1xx 2[7 8xx");
        assert_eq!(shortened(0), "0[9 8xx");
        assert!(!shortened(1000).contains('['));
    }
}
