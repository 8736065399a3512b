//! A bot's log for one match. It accepts everything and keeps little, so that its size never changes play.

/// Kept of one step's writing.
const STEP_BYTES: usize = 8 << 10;
/// Kept over a match.
const MATCH_BYTES: usize = 256 << 10;
/// The end of a step's writing, which is shown for a fault even when the log is full: a panic's message is there.
const TAIL_BYTES: usize = 2 << 10;

#[derive(Default)]
pub(crate) struct Log {
    kept_before: usize,
    head: Vec<u8>,
    tail: Vec<u8>,
    dropped: usize,
}

impl Log {
    pub fn write(&mut self, bytes: &[u8]) {
        let room = STEP_BYTES.min(MATCH_BYTES - self.kept_before) - self.head.len();
        let (kept, dropped) = bytes.split_at(room.min(bytes.len()));
        self.head.extend_from_slice(kept);
        self.dropped += dropped.len();
        self.tail.extend_from_slice(&dropped[dropped.len().saturating_sub(TAIL_BYTES)..]);
        if self.tail.len() > 2 * TAIL_BYTES {
            self.tail.drain(..self.tail.len() - TAIL_BYTES);
        }
    }

    /// Ends a step, and gives what it wrote.
    pub fn take(&mut self, faulted: bool) -> String {
        let Self { kept_before, head, tail, dropped } = std::mem::take(self);
        self.kept_before = kept_before + head.len();
        let tail = if faulted { &tail[tail.len().saturating_sub(TAIL_BYTES)..] } else { &[] };
        let left_out = dropped - tail.len();
        let gap = match (left_out, head.is_empty()) {
            (0, _) => String::new(),
            (_, true) if !faulted => String::new(),
            _ if self.kept_before == MATCH_BYTES => format!("\n[{left_out} bytes left out; the log is full]\n"),
            _ => format!("\n[{left_out} bytes left out]\n"),
        };
        String::from_utf8_lossy(&[&head, gap.as_bytes(), tail].concat()).trim_matches('\n').to_owned()
    }
}
