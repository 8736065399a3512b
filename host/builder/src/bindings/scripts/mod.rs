//! Editor types for the languages whose runtime knows no game. A type `T` is what a script receives, and `TLike` has
//! every form in which it may hand one to bout.

pub mod python;
pub mod typescript;

use std::collections::BTreeSet;

use wit_parser::{Type, TypeId};

use super::game_types::{GameTypes, parts};
use crate::Role;

/// Which forms of a value a type admits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Forms {
    Received,
    Accepted,
}

struct ScriptTypes {
    types: GameTypes,
    /// The types that have a `TLike`.
    loose: BTreeSet<TypeId>,
}

impl ScriptTypes {
    /// `has_more_forms` looks only at the type itself, and not at its parts.
    fn new(types: GameTypes, role: Role, has_more_forms: fn(&GameTypes, Type) -> bool) -> Self {
        let mut script = Self { types, loose: BTreeSet::new() };
        let GameTypes { setup, observation, command, .. } = script.types;
        let handed_over = if role == Role::Bot { vec![command] } else { vec![setup, observation, command] };
        for &id in &handed_over {
            script.mark(Type::Id(id), has_more_forms);
        }
        script.loose.extend(handed_over);
        script
    }

    fn mark(&mut self, ty: Type, has_more_forms: fn(&GameTypes, Type) -> bool) -> bool {
        let mut is_loose = has_more_forms(&self.types, ty);
        if let Type::Id(id) = ty {
            for part in parts(&self.types.resolve.types[id].kind) {
                is_loose |= self.mark(part, has_more_forms);
            }
            self.loose.extend(is_loose.then_some(id));
        }
        is_loose
    }

    /// None for a type that is written in place.
    fn name(&self, ty: Type, forms: Forms) -> Option<String> {
        let name = self.types.name(ty)?;
        let is_loose = matches!(ty, Type::Id(id) if self.loose.contains(&id));
        Some(if is_loose && forms == Forms::Accepted { self.types.companion(&name, "Like") } else { name })
    }
}
