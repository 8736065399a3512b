//! Each game's types, converted to and from the WIT's at the edge.

mod arena;
mod baseball;

use bout_core::{Game, WitJson};
use bout_games::{arena::Arena, baseball::Baseball};
use wasmtime::component::{Lift, Lower};

pub(crate) trait Binding: WitJson + Game<Command: Send> + Send {
    type WitSetup: Lower + 'static;
    type WitObservation: Lower + Send + 'static;
    type WitCommand: Lift + Send + 'static;

    fn setup_to_wit(setup: &Self::Setup) -> Self::WitSetup;
    fn observation_to_wit(observation: &Self::Observation) -> Self::WitObservation;
    fn command_from_wit(command: Self::WitCommand) -> Self::Command;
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
