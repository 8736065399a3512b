//! Each game's types, converted to and from the WIT's at the edge.

mod arena;
mod baseball;

use std::sync::OnceLock;

use bout_core::{Game, WitJson};
use bout_games::{arena::Arena, baseball::Baseball};
use bout_values::{GameWit, Interface};
use serde_json::Value;
use wasmtime::{
    Result, ValRaw,
    component::{Lift, Lower},
};

use crate::direct::{Context, Flat};

pub(crate) trait Binding: WitJson + Game<Setup: Clone, Command: Send> + Send {
    type WitSetup: Lower + 'static;
    type WitObservation: Lower + Send + 'static;
    type WitCommand: Lift + Send + 'static;

    fn setup_to_wit(setup: &Self::Setup) -> Self::WitSetup;
    fn observation_to_wit(observation: &Self::Observation) -> Self::WitObservation;
    fn command_from_wit(command: Self::WitCommand) -> Self::Command;

    /// The same three for the direct path, as the canonical ABI has them.
    fn lower_setup(setup: &Self::Setup, store: &mut Context<'_>) -> Result<Flat>;
    fn lower_observation(observation: &Self::Observation) -> Flat;
    fn lift_command(store: &Context<'_>, returned: ValRaw) -> Result<Self::Command>;

    /// The WIT's types, for values that cross as JSON.
    fn interface() -> &'static Interface;

    /// For a value that the type of the command has read.
    fn checked_command(command: &Value) -> Self::Command {
        Self::command_from_json(command).expect("a game has a command for every value of its WIT type")
    }
}

/// Parses a built-in game's WIT when it is first needed.
fn parsed(cell: &'static OnceLock<Interface>, wit: &str, game: &str) -> &'static Interface {
    cell.get_or_init(|| {
        let (_package, host) = include_str!("../../../../wit/host.wit").split_once(';').unwrap_or_default();
        Interface::parse(&format!("{wit}{host}"), game).expect("the built-in games' WIT is valid")
    })
}

/// Work that needs a game's types, when only its name is at hand.
pub(crate) trait WithBinding {
    type Output;

    fn run<G: Binding>(self) -> Self::Output;
}

pub(crate) fn with_binding<W: WithBinding>(game: &str, work: W) -> Option<W::Output> {
    match game {
        Arena::NAME => Some(work.run::<Arena>()),
        Baseball::NAME => Some(work.run::<Baseball>()),
        _ => None,
    }
}

/// Whether a game's WIT has the very types of the built-in game of its name.
pub fn has_built_in_types(wit: &GameWit) -> bool {
    built_in_types(&wit.name) == Some(&wit.types)
}

pub fn built_in_types(game: &str) -> Option<&'static Interface> {
    struct Types;

    impl WithBinding for Types {
        type Output = &'static Interface;

        fn run<G: Binding>(self) -> Self::Output {
            G::interface()
        }
    }
    with_binding(game, Types)
}
