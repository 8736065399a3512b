//! Functions' names as a profile shows them. Functions of one name, such as a generic's instances, count as one.

use std::collections::BTreeMap;

use crate::faults;

pub(super) type FunctionId = u32;

/// What a profile shows as a function, though the bot has none of that name.
pub(super) const START: FunctionId = 0;
pub(super) const OBSERVE: FunctionId = 1;
pub(super) const HOST_CALL: FunctionId = 2;
pub(super) const MEMORY_GROWTH: FunctionId = 3;
pub(super) const FAULT: FunctionId = 4;
pub(super) const OTHER_CALLS: FunctionId = 5;
const RESERVED: [&str; 6] =
    ["[start]", "[observe]", "[host call]", "[memory growth]", "[charged for a fault]", "[other calls]"];

pub(super) struct Names {
    shown: Vec<String>,
    ids: BTreeMap<String, FunctionId>,
}

impl Names {
    pub fn new() -> Self {
        Self { shown: RESERVED.map(String::from).into(), ids: BTreeMap::new() }
    }

    /// `index` names a function that the name section does not.
    pub fn id(&mut self, name: Option<&str>, index: u32) -> FunctionId {
        let shown = faults::function_name(name, index);
        *self.ids.entry(shown).or_insert_with_key(|shown| {
            self.shown.push(shown.clone());
            self.shown.len() as FunctionId - 1
        })
    }

    pub fn count(&self) -> usize {
        self.shown.len()
    }

    pub fn of(&self, function: FunctionId) -> String {
        self.shown[function as usize].clone()
    }
}
