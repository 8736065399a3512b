//! Functions' names as a profile shows them. Functions of one name, such as a generic's instances, count as one.

use std::collections::BTreeMap;

use crate::symbols;

pub(crate) type FunctionId = u32;

/// What a profile shows as a function, though the bot has none of that name.
pub(crate) const START: FunctionId = 0;
pub(crate) const OBSERVE: FunctionId = 1;
pub(crate) const HOST_CALL: FunctionId = 2;
pub(crate) const MEMORY_GROWTH: FunctionId = 3;
pub(crate) const FAULT: FunctionId = 4;
pub(crate) const OTHER_CALLS: FunctionId = 5;
const RESERVED: [&str; 6] =
    ["[start]", "[observe]", "[host call]", "[memory growth]", "[charged for a fault]", "[other calls]"];

#[derive(Clone)]
pub(crate) struct Names {
    shown: Vec<String>,
    ids: BTreeMap<String, FunctionId>,
}

impl Names {
    pub fn new() -> Self {
        Self { shown: RESERVED.map(String::from).into(), ids: BTreeMap::new() }
    }

    /// `index` names a function that the name section does not.
    pub fn id(&mut self, name: Option<&str>, index: u32) -> FunctionId {
        let shown = symbols::function_name(name, index);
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
