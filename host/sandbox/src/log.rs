//! A bot's log for one match. It accepts everything and keeps little, so that its size never changes play.

use bout_core::{DRAWING_PREFIX, text};

/// The text that is kept over a match, unless a bot is given another limit.
pub const DEFAULT_LOG_BYTES: usize = 256 << 10;
/// One step may take this part of the match's room.
const STEPS_TO_FILL: usize = 32;
/// Shapes have their own room, so that they never push out text. It is this many times as large.
const DRAWING_ROOM: usize = 16;
/// The end of a step's writing, which is shown for a fault even when the log is full: a panic's message is there.
const TAIL_BYTES: usize = 2 << 10;

pub(crate) struct Log {
    text: Part,
    /// The end of what did not fit.
    tail: Vec<u8>,
    /// Its `dropped` counts lines.
    shapes: Part,
}

struct Part {
    match_bytes: usize,
    kept_before: usize,
    /// Of this step.
    kept: Vec<u8>,
    dropped: usize,
}

impl Log {
    pub fn new(match_bytes: usize) -> Self {
        let part = |match_bytes| Part { match_bytes, kept_before: 0, kept: Vec::new(), dropped: 0 };
        Self { text: part(match_bytes), tail: Vec::new(), shapes: part(match_bytes.saturating_mul(DRAWING_ROOM)) }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        let (kept, dropped) = bytes.split_at(self.text.room().min(bytes.len()));
        self.text.kept.extend_from_slice(kept);
        self.text.dropped += dropped.len();
        self.tail.extend_from_slice(&dropped[dropped.len().saturating_sub(TAIL_BYTES)..]);
        if self.tail.len() > 2 * TAIL_BYTES {
            self.tail.drain(..self.tail.len() - TAIL_BYTES);
        }
    }

    pub fn write_line(&mut self, line: &str) {
        if !line.starts_with(DRAWING_PREFIX) {
            self.write(line.as_bytes());
            self.write(b"\n");
        } else if line.len() < self.shapes.room() {
            self.shapes.kept.push(b'\n');
            self.shapes.kept.extend_from_slice(line.as_bytes());
        } else {
            self.shapes.dropped += 1;
        }
    }

    /// Ends a step, and gives what it wrote. Its shapes come last.
    pub fn take(&mut self, faulted: bool) -> String {
        const ADVICE: &str = "--log-limit keeps more";
        let ((head, dropped), (shapes, dropped_shapes)) = (self.text.take(), self.shapes.take());
        let tail = std::mem::take(&mut self.tail);
        let tail = if faulted { &tail[tail.len().saturating_sub(TAIL_BYTES)..] } else { &[] };
        let left_out = dropped - tail.len();
        let gap = match (left_out, head.is_empty()) {
            (0, _) => String::new(),
            (_, true) if !faulted => String::new(),
            _ if self.text.room() == 0 => format!("\n[{left_out} bytes left out; the log is full, and {ADVICE}]\n"),
            _ => format!("\n[{left_out} bytes left out]\n"),
        };
        let mut text = String::from_utf8_lossy(&[&head, gap.as_bytes(), tail].concat()).trim_matches('\n').to_owned();
        if dropped_shapes > 0 {
            text += &format!("\n[{} left out; {ADVICE}]", text::counted(dropped_shapes as u64, "shape", "shapes"));
        }
        if shapes.is_empty() && dropped_shapes == 0 {
            return text;
        }
        (text + &String::from_utf8_lossy(&shapes)).trim_start_matches('\n').to_owned()
    }
}

impl Default for Log {
    fn default() -> Self {
        Self::new(DEFAULT_LOG_BYTES)
    }
}

impl Part {
    fn room(&self) -> usize {
        (self.match_bytes / STEPS_TO_FILL).min(self.match_bytes - self.kept_before) - self.kept.len()
    }

    fn take(&mut self) -> (Vec<u8>, usize) {
        self.kept_before += self.kept.len();
        (std::mem::take(&mut self.kept), std::mem::take(&mut self.dropped))
    }
}
