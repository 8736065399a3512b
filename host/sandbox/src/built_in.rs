//! The [`Protocol`] of a built-in game, whose values cross to a component by their Rust types.

use std::marker::PhantomData;

use bout_core::{Duel, Fuel, Match, MatchRecord, Seat, SeatRecord, Seating};
use bout_values::{Choice, Dialect};
use serde_json::Value;
use wasmtime::{Result, StoreContextMut, component::TypedFunc};

use crate::{
    bot::Bot,
    direct,
    games::Binding,
    guest::Guest,
    linked::Started,
    module_script::Module,
    protocol::{Protocol, RefereeUse},
};

pub(crate) struct Typed<G>(pub PhantomData<G>);

impl<G> Clone for Typed<G> {
    fn clone(&self) -> Self {
        Self(PhantomData)
    }
}

pub(crate) enum Observe<G: Binding> {
    Direct(direct::Function),
    Export(TypedFunc<(G::WitObservation,), (G::WitCommand,)>),
    Module(Box<Module>),
}

impl<G: Binding> Protocol for Typed<G> {
    type State = Duel<G>;
    type Running = Observe<G>;

    fn boot(
        &self,
        bot: &Bot,
        store: &mut StoreContextMut<'_, Guest>,
        setup: &G::Setup,
        seed: u64,
        allowance: Fuel,
    ) -> Result<Observe<G>> {
        if bot.module_language().is_some() {
            let module = Module::start_bot(bot, store, G::interface(), &G::setup_json(setup), seed, allowance)?;
            return Ok(Observe::Module(Box::new(module)));
        }
        let entry_points = bot.linked.entry_points(G::NAME)?;
        match bot.linked.start(store, allowance)? {
            Started::Direct(instance) => {
                let (interface, setup) = (Some(&*entry_points.interface), G::lower_setup(setup, store)?);
                instance.function(store, interface, "start")?.call(store, setup, |_, _| Ok(()))?;
                Ok(Observe::Direct(instance.function(store, interface, "observe")?))
            }
            Started::Component(instance) => {
                let start = instance.get_typed_func::<(G::WitSetup,), ()>(&mut *store, entry_points.start)?;
                start.call(&mut *store, (G::setup_to_wit(setup),))?;
                Ok(Observe::Export(instance.get_typed_func(store, entry_points.observe)?))
            }
        }
    }

    #[inline]
    fn observe(
        &mut self,
        running: &mut Observe<G>,
        store: &mut StoreContextMut<'_, Guest>,
        observation: &G::Observation,
    ) -> Result<G::Command> {
        match running {
            Observe::Direct(observe) => observe.call(store, G::lower_observation(observation), G::lift_command),
            Observe::Export(observe) => ask_component::<G>(observe, store, observation),
            Observe::Module(module) => ask_module::<G>(module, store, observation),
        }
    }

    fn finish(game: Match<Duel<G>>, seating: &Seating<'_>) -> (MatchRecord, RefereeUse) {
        let lineup = seating.lineup().expect("the match began with two seats");
        ((&game.into_record(lineup)).into(), RefereeUse::default())
    }

    fn unpack(&self, _: &SeatRecord, packed: u16) -> Option<G::Command> {
        G::unpack(packed)
    }

    fn setup_json(&self, setup: &G::Setup) -> Value {
        G::setup_json(setup)
    }

    fn observation_json(&self, observation: &G::Observation) -> Value {
        G::observation_json(observation)
    }

    fn packed_observation(&self, observation: &G::Observation) -> Vec<u8> {
        G::packed_observation(observation)
            .unwrap_or_else(|| G::interface().observation.packed(&G::observation_json(observation)))
    }

    fn command_json(&self, &command: &G::Command) -> Value {
        G::command_json(command)
    }

    fn legal(&self, state: &Duel<G>, seat: usize, _: &G::Observation) -> Vec<Choice> {
        state.game().legal(Seat::BOTH[seat]).into_iter().map(Choice::Number).collect()
    }

    fn read_command(&self, command: &Choice) -> Result<G::Command, String> {
        let command = match command {
            &Choice::Number(number) => return G::unpack(number).ok_or_else(|| format!(" is not numbered {number}")),
            Choice::Value(command) => command,
        };
        let command = G::interface().command.read(command, Dialect::Json).map_err(|mismatch| mismatch.to_string())?;
        Ok(G::checked_command(&command))
    }
}

#[inline(never)]
fn ask_component<G: Binding>(
    observe: &TypedFunc<(G::WitObservation,), (G::WitCommand,)>,
    store: &mut StoreContextMut<'_, Guest>,
    seen: &G::Observation,
) -> Result<G::Command> {
    Ok(G::command_from_wit(observe.call(store, (G::observation_to_wit(seen),))?.0))
}

#[inline(never)]
fn ask_module<G: Binding>(
    module: &Module,
    store: &mut StoreContextMut<'_, Guest>,
    seen: &G::Observation,
) -> Result<G::Command> {
    Ok(G::checked_command(&module.observe(store, G::interface(), &G::observation_json(seen))?))
}
