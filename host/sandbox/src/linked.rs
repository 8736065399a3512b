//! A component that is compiled and linked, and how an instance of it is made.

use std::sync::{Arc, OnceLock};

use bout_core::{Fault, Fuel, HostFailure, short_bytes};
use wasmtime::{
    Result, StoreContextMut, Trap, bail,
    component::{
        ComponentExportIndex, Instance, InstancePre, Linker,
        types::{ComponentFunc, ComponentItem},
    },
    format_err,
};

use crate::{
    admission::{self, Facts, Refusal},
    cache::Compiled,
    direct::{self, Direct, Wiring},
    games::{self, Binding, WithBinding},
    guest::Guest,
    meter,
    reported::Reported,
};

pub(crate) struct Linked {
    pub pre: InstancePre<Guest>,
    pub facts: Facts,
    pub wiring: Option<Wiring>,
    /// Made from the wiring at the first start.
    direct: OnceLock<Option<Direct>>,
    starts: Vec<ComponentExportIndex>,
    entry_points: Vec<EntryPoints>,
    /// The same code outside the instance pool, once a match that can be paused has needed it.
    pub unpooled: OnceLock<Arc<Linked>>,
}

pub(crate) struct EntryPoints {
    game: &'static str,
    pub interface: String,
    pub start: ComponentExportIndex,
    pub observe: ComponentExportIndex,
}

/// An instance on either path.
pub(crate) enum Started<'a> {
    Component(Instance),
    Direct(direct::Instance<'a>),
}

impl Linked {
    pub fn new(linker: &Linker<Guest>, Compiled { component, facts, wiring }: Compiled) -> Result<Self, Refusal> {
        let mismatch = |what: &str, error: wasmtime::Error| {
            Refusal(format!(
                "its {what} do not match bout's WIT ({error:#}); build it against this release's wit folder"
            ))
        };
        let pre = linker.instantiate_pre(&component).map_err(|error| mismatch("imports", error))?;
        let starts = (0..facts.start_functions)
            .filter_map(|number| component.get_export_index(None, admission::start_export(number).as_str()));
        let mut linked = Self {
            pre,
            starts: starts.collect(),
            facts,
            wiring,
            direct: OnceLock::new(),
            entry_points: Vec::new(),
            unpooled: OnceLock::new(),
        };
        let entry_points = linked.facts.games.iter().filter_map(|game| games::with_binding(game, &linked));
        linked.entry_points = entry_points.collect::<Result<_>>().map_err(|error| mismatch("exports", error))?;
        Ok(linked)
    }

    pub fn entry_points(&self, game: &str) -> Result<&EntryPoints, HostFailure> {
        let found = self.entry_points.iter().find(|points| points.game == game);
        found.ok_or_else(|| HostFailure(format!("a bot that does not play {game} was given a seat in it")))
    }

    /// As [`Self::instantiate`], but on the direct path if there is one.
    pub fn start(&self, store: &mut StoreContextMut<'_, Guest>, allowance: Fuel) -> Result<Started<'_>> {
        self.check_memory(store)?;
        let Some(direct) = self.direct() else {
            return self.instantiate(store, allowance).map(Started::Component);
        };
        let instance = load_then_open_call(store, allowance, |store| direct.instantiate(store))?;
        for number in 0..self.facts.start_functions {
            instance.function(store, None, &admission::start_export(number))?.call(
                store,
                direct::flat([]),
                |_, _| Ok(()),
            )?;
        }
        Ok(Started::Direct(instance))
    }

    /// Loads the data for free, and then opens a call and runs the start functions in it.
    pub fn instantiate(&self, store: &mut StoreContextMut<'_, Guest>, allowance: Fuel) -> Result<Instance> {
        self.check_memory(store)?;
        let instance = load_then_open_call(store, allowance, |store| self.pre.instantiate(store))?;
        for start in &self.starts {
            instance.get_typed_func::<(), ()>(&mut *store, start)?.call(&mut *store, ())?;
        }
        Ok(instance)
    }

    pub fn has_direct_path(&self) -> bool {
        self.direct().is_some()
    }

    /// If no instance can be made, the component path says why.
    fn direct(&self) -> Option<&Direct> {
        self.direct.get_or_init(|| Direct::new(self.wiring.as_ref()?, &self.pre).ok()).as_ref()
    }

    fn check_memory(&self, store: &StoreContextMut<'_, Guest>) -> Result<()> {
        let (wanted, limit) = (self.facts.initial_memory, store.data().limits.memory);
        if wanted <= limit {
            return Ok(());
        }
        let message =
            format!("it needs {} of memory to start, and its limit is {}", short_bytes(wanted), short_bytes(limit));
        Err(Reported { kind: Fault::Crash, message }.into())
    }

    pub fn export(&self, interface: &str, function: &str) -> Result<ComponentExportIndex> {
        let component = self.pre.component();
        let found = component.get_export_index(None, interface);
        let found = found.and_then(|interface| component.get_export_index(Some(&interface), function));
        found.ok_or_else(|| format_err!("{interface} has no `{function}`"))
    }

    /// An exported function, with its type.
    pub fn function(&self, interface: &str, name: &str) -> Result<(ComponentExportIndex, ComponentFunc)> {
        let index = self.export(interface, name)?;
        match self.pre.component().get_export(None, index) {
            Some((ComponentItem::ComponentFunc(function), _)) => Ok((index, function)),
            _ => bail!("`{name}` is not a function"),
        }
    }
}

fn load_then_open_call<T>(
    store: &mut StoreContextMut<'_, Guest>,
    allowance: Fuel,
    load: impl FnOnce(&mut StoreContextMut<'_, Guest>) -> Result<T>,
) -> Result<T> {
    store.set_fuel(u64::MAX)?;
    let instance = load(store).map_err(|error| match error.is::<Trap>() {
        // A segment that lies outside its memory or table.
        true => error,
        false => HostFailure(format!("the system could not give a bot its memory ({error:#})")).into(),
    })?;
    meter::grant(store, allowance)?;
    Ok(instance)
}

/// Finds a game's two functions and checks their types.
impl WithBinding for &Linked {
    type Output = Result<EntryPoints>;

    fn run<G: Binding>(self) -> Result<EntryPoints> {
        let interface = admission::game_interface(G::NAME);
        let function = |name| self.function(&interface, name);
        let ((start, start_type), (observe, observe_type)) = (function("start")?, function("observe")?);
        let types = self.pre.instance_type();
        start_type.typecheck::<(G::WitSetup,), ()>(&types).map_err(|error| error.context("in `start`"))?;
        observe_type
            .typecheck::<(G::WitObservation,), (G::WitCommand,)>(&types)
            .map_err(|error| error.context("in `observe`"))?;
        Ok(EntryPoints { game: G::NAME, interface, start, observe })
    }
}
