//! Follows which of a script's own functions are running.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    interpreters::{Address, Definition, Interpreter},
    names::{FunctionId, Names},
    visible_memory::Memories,
};
use crate::script_files::Script;

/// How far a stack is followed from its top to find a frame that was seen before. A damaged one may be a circle.
const MAX_NEW_FRAMES: usize = 1000;
/// Bounds what a damaged stack can pile up.
const MAX_DEPTH: usize = 100_000;
/// A script can make new functions without end. Further ones count as their callers.
const MAX_FUNCTIONS: usize = 20_000;

pub(crate) struct ScriptStack {
    script: Arc<Script>,
    interpreter: Interpreter,
    memories: Memories,
    state: Option<Address>,
    /// Each frame with its code, outermost first, and whether it is shown.
    frames: Vec<((Address, Option<Address>), bool)>,
    /// The position in `frames`, by the frame's address.
    positions: BTreeMap<Address, usize>,
    /// None for the runtime's own code.
    functions: BTreeMap<(Address, [Option<u32>; 3]), Option<FunctionId>>,
}

/// What has happened to the stack since it was last read.
#[derive(Default)]
pub(crate) struct Change {
    pub returned: usize,
    /// Outermost first.
    pub called: Vec<FunctionId>,
}

impl ScriptStack {
    pub fn new(script: Arc<Script>, memories: Memories) -> Self {
        let interpreter = Interpreter::of(script.runtime);
        let (frames, positions, functions) = Default::default();
        Self { script, interpreter, memories, state: None, frames, positions, functions }
    }

    pub fn clear(&mut self) {
        self.frames.clear();
        self.positions.clear();
    }

    pub fn read(&mut self, names: &mut Names) -> Option<Change> {
        let buffer = self.memories.latest()?;
        let memory = buffer.bytes();
        self.state = self.state.or_else(|| self.interpreter.find_state(memory));
        let state = self.state?;

        let mut new = Vec::new();
        let mut kept = None;
        for frame in self.interpreter.frames(memory, state).take(MAX_NEW_FRAMES) {
            match self.positions.get(&frame.0).filter(|&&position| self.frames[position].0 == frame) {
                Some(position) => {
                    kept = Some(position + 1);
                    break;
                }
                None => new.push(frame),
            }
        }
        // A generator that is about to yield is already unlinked from its caller.
        let is_unlinked = !new.is_empty() && self.frames.len() < MAX_DEPTH;
        let kept = kept.unwrap_or(if is_unlinked { self.frames.len() } else { 0 });
        let mut change = Change::default();
        for ((address, _), is_shown) in self.frames.drain(kept..) {
            self.positions.remove(&address);
            change.returned += usize::from(is_shown);
        }
        for frame in new.into_iter().rev() {
            let function = frame.1.and_then(|code| self.function(memory, state, frame.0, code, names));
            self.positions.insert(frame.0, self.frames.len());
            self.frames.push((frame, function.is_some()));
            change.called.extend(function);
        }
        Some(change)
    }

    fn function(
        &mut self,
        memory: &[u8],
        state: Address,
        frame: Address,
        code: Address,
        names: &mut Names,
    ) -> Option<FunctionId> {
        let key = (code, self.interpreter.identity(memory, code));
        if !self.functions.contains_key(&key) && self.functions.len() < MAX_FUNCTIONS {
            let label = self.interpreter.definition(memory, state, frame, code).and_then(|it| self.label(&it));
            self.functions.insert(key, label.map(|label| names.id(Some(&label), 0)));
        }
        *self.functions.get(&key)?
    }

    /// "search (bot.py:12)", or None for the code with which a runtime starts and calls a script.
    fn label(&self, Definition { name, file, line, column }: &Definition) -> Option<String> {
        let name = match name.as_str() {
            "" => "<anonymous>",
            "<eval>" => "<module>",
            name => name,
        };
        if let Some((file, line)) = self.script.original(file, *line, *column) {
            return Some(format!("{name} ({file}:{line})"));
        }
        let library = match self.interpreter {
            Interpreter::QuickJs => format!("bout/{}", file.strip_prefix("bout:/")?),
            // Each folder that the runtime was built from is mounted at the root.
            Interpreter::CPython => file.strip_prefix('/')?.split_once('/')?.1.to_owned(),
        };
        let is_runtimes_own = ["app.py", "bout_runtime/", "wit_world/"].iter().any(|own| library.starts_with(own));
        (!is_runtimes_own).then(|| format!("{name} ({library})"))
    }
}
