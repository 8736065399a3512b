//! A replay as the viewer takes it, and the page of a lone one.

use bout_core::text::counted;
use bout_core::{LogEntry, Replay};
use serde_json::{Value, json};

use crate::{Page, Text, Tone, Viewer};

/// What an entry takes besides its text.
const ENTRY_BYTES: usize = 16;

/// The page of one match. `number` is the match's in its league, and `doubt` a reason not to trust it.
pub fn replay_page(
    replay: &Replay,
    logs: Option<&[Vec<LogEntry>; 2]>,
    number: Option<u64>,
    doubt: Option<&str>,
) -> String {
    let (game, [first, second]) = (replay.referee.game(), &replay.bots);
    let mut page = Page::new(format!("{} against {}", first.name, second.name));
    page.lead(number.map_or(format!("One {game} match."), |number| format!("Match {number} of the {game} league.")));
    if let Some(doubt) = doubt {
        page.notice(Tone::Fail, doubt);
    }
    page.viewer(&Viewer::embedded(game, &replay_with_logs(replay, logs)));
    if logs.is_none() && number.is_none() {
        page.note(
            Text::from("This replay contains no logs. ").code("bout match --logs --out FILE").plain(" keeps them."),
        );
    }
    page.render()
}

/// A replay's JSON, with each seat's log if they are known.
pub fn replay_with_logs(replay: &Replay, logs: Option<&[Vec<LogEntry>; 2]>) -> Value {
    let mut json = replay.json();
    if let Some(logs) = logs {
        json["logs"] = json!(logs);
    }
    json
}

/// Cuts a log to about `room` bytes, and says so in it. What explains the first faults is kept before all else.
pub fn shorten_log(log: &mut Vec<LogEntry>, mut room: usize) {
    let size = |entry: &LogEntry| {
        let fault = entry.fault.iter().flat_map(|fault| fault.backtrace.iter().chain([&fault.message]));
        ENTRY_BYTES + entry.text.len() + fault.map(String::len).sum::<usize>()
    };
    let mut entries = std::mem::take(log);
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
