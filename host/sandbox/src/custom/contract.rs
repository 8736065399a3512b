//! The types and the limits that a custom game's bots and referee are held to.

use bout_core::Fuel;
use bout_values::{GameWit, Interface, Type};

use super::{fit::Signature, picture};

/// Of a setup, an observation or a command, as JSON.
pub(super) const MAX_VALUE_BYTES: usize = 1 << 20;
/// Of all that one call of a referee returns.
pub(super) const MAX_CALL_BYTES: usize = 4 << 20;
/// Of all of one seat's commands in a match, which are stored.
pub(super) const MAX_COMMANDS_BYTES: usize = 4 << 20;

pub(super) const SEAT: Type = Type::Integer { signed: false, bits: 8 };
pub(super) const SEED: Type = Type::Integer { signed: false, bits: 64 };

/// What a game's settings say about running its referee.
#[derive(Clone, Debug)]
pub struct GameTerms {
    pub title: String,
    pub max_steps: u32,
    /// For a whole match.
    pub fuel: Fuel,
    /// Bytes.
    pub memory: u64,
}

pub(crate) struct Contract {
    pub name: String,
    pub terms: GameTerms,
    pub types: Interface,
    pub rules: Option<Type>,
    /// What a component's `draw` returns.
    pub component_picture: Type,
    /// Those of a component's turn.
    pub component_violations: Type,
    /// The rest are what a script's methods take and return.
    pub seats: Type,
    pub viewer: Type,
    pub commands: Type,
    pub violations: Type,
    pub outcome: Type,
    pub legal: Type,
    pub picture: Type,
}

impl Contract {
    pub fn new(wit: &GameWit, terms: GameTerms) -> Result<Self, String> {
        let command = || wit.types.command.clone();
        let scores = list(Type::Integer { signed: true, bits: 64 });
        let violations = list(record([("seat", SEAT), ("why", Type::String)]));
        Ok(Self {
            name: wit.name.clone(),
            terms,
            types: wit.types.clone(),
            rules: wit.rules.clone(),
            component_picture: option(wit.referee_type("picture")?),
            component_violations: violations.clone(),
            seats: list(SEAT),
            viewer: option(SEAT),
            commands: list(option(command())),
            violations: option(violations),
            outcome: option(record([("scores", scores), ("reason", Type::String)])),
            legal: list(command()),
            picture: picture::script_type(command()),
        })
    }

    pub(super) fn bot_functions(&self) -> [Signature; 2] {
        let Interface { setup, observation, command } = self.types.clone();
        [
            signature("start", vec![("setup", setup)], None),
            signature("observe", vec![("observation", observation)], Some(("command", command))),
        ]
    }

    /// Those of the interface `referee` in `worlds.wit`.
    pub(super) fn referee_functions(&self, wit: &GameWit) -> Result<[Signature; 5], String> {
        let turn = Some(("turn", wit.referee_type("turn")?));
        let rules = self.rules.iter().map(|rules| ("rules", rules.clone()));
        let begin = signature("begin", rules.chain([("seats", SEAT), ("seed", SEED)]).collect(), turn.clone());
        let picture = Some(("picture", self.component_picture.clone()));
        Ok([
            Signature { can_refuse: true, ..begin },
            signature("setup-of", vec![("seat", SEAT), ("seed", SEED)], Some(("setup", self.types.setup.clone()))),
            signature("advance", vec![("commands", self.commands.clone())], turn),
            signature("legal", vec![("seat", SEAT)], Some(("legal", option(self.legal.clone())))),
            signature("draw", vec![("seat", self.viewer.clone())], picture),
        ])
    }
}

fn signature(
    name: &'static str,
    parameters: Vec<(&'static str, Type)>,
    result: Option<(&'static str, Type)>,
) -> Signature {
    Signature { name, parameters, result, can_refuse: false }
}

pub(super) fn list(item: Type) -> Type {
    Type::List(Box::new(item))
}

pub(super) fn option(inner: Type) -> Type {
    Type::Option(Box::new(inner))
}

pub(super) fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Type)>) -> Type {
    Type::Record(fields.into_iter().map(|(name, ty)| (name.into(), ty)).collect())
}
