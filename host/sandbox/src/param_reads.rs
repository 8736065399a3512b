//! Notes the parameters that a bot asks for, over all its matches, so that a mistyped key can be pointed out.

use std::{
    collections::BTreeSet,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use bout_core::Params;

/// Of the keys that were asked for but not given, so many are kept.
const MAX_OTHER_KEYS: usize = 50;
const MAX_KEY_BYTES: usize = 100;

/// Is told the keys that a bot asked for.
pub type ReadsReport = Box<dyn Fn(&BTreeSet<String>) + Send + Sync>;

/// It reports when the last copy of its bot is dropped, if that bot has played. So no command has to say when play is over.
pub(crate) struct ParamReads {
    keys: Mutex<BTreeSet<String>>,
    has_played: AtomicBool,
    report: ReadsReport,
}

impl ParamReads {
    pub fn new(report: ReadsReport) -> Self {
        Self { keys: Mutex::default(), has_played: AtomicBool::new(false), report }
    }

    pub fn note_key(&self, key: &str, given: &Params) {
        let mut keys = self.keys.lock().unwrap_or_else(PoisonError::into_inner);
        let has_room = key.len() <= MAX_KEY_BYTES && keys.len() < MAX_OTHER_KEYS;
        if (has_room || given.get(key).is_some()) && !keys.contains(key) {
            keys.insert(key.into());
        }
    }

    pub fn note_play(&self) {
        self.has_played.store(true, Ordering::Relaxed);
    }
}

impl Drop for ParamReads {
    fn drop(&mut self) {
        if *self.has_played.get_mut() {
            (self.report)(self.keys.get_mut().unwrap_or_else(PoisonError::into_inner));
        }
    }
}
