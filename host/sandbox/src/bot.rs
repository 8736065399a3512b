//! A bot that is compiled and linked once, and instantiated for each match.

use std::sync::{Arc, OnceLock};

use bout_core::{Fault, Fuel, HostFailure, ScriptLanguage, short_bytes, text};
use wasmtime::{
    Result, StoreContextMut, Trap, bail,
    component::{
        Component, ComponentExportIndex, Instance, InstancePre, Linker,
        types::{ComponentFunc, ComponentItem},
    },
    format_err,
};

use crate::{
    admission::{self, Facts, Refusal},
    games::{self, Binding, WithBinding},
    guest::Guest,
    log::DEFAULT_LOG_BYTES,
    meter,
    param_reads::{ParamReads, ReadsReport},
    reported::Reported,
    script_files::Script,
};

/// Stands for the house bot that picks one of a custom game's legal commands. The host plays for it, on no fuel.
/// It is a component with nothing in it but a custom section.
pub const RANDOM_BOT: &[u8] = b"\0asm\x0d\0\x01\0\0\x0e\x0dbout:random@1";

/// Cheap to clone.
#[derive(Clone)]
pub struct Bot {
    pub(crate) linked: Arc<Linked>,
    pub(crate) script: Option<Arc<Script>>,
    pub(crate) games: Vec<String>,
    /// Whether it is [`RANDOM_BOT`].
    pub(crate) is_random: bool,
    /// The text that its log keeps over a match.
    pub(crate) log_bytes: usize,
    pub(crate) param_reads: Option<Arc<ParamReads>>,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Host(#[from] HostFailure),
}

impl Bot {
    /// The games that it can play: one, unless it is a module script. A custom game is named by its whole interface.
    pub fn games(&self) -> &[String] {
        &self.games
    }

    /// The same bot, for this game only.
    pub fn only_for(mut self, game: &str) -> Self {
        self.games.retain(|own| own == game);
        self
    }

    /// The same bot, whose log keeps so many bytes of text over a match.
    pub fn with_log_limit(self, log_bytes: usize) -> Self {
        Self { log_bytes, ..self }
    }

    /// The same bot, which tells `report` the parameters that it asked for, once it and all its copies are dropped.
    pub fn reporting_reads(self, report: ReadsReport) -> Self {
        Self { param_reads: Some(Arc::new(ParamReads::new(report))), ..self }
    }

    pub fn check_game(&self, game: &str) -> Result<(), Refusal> {
        if self.games.iter().any(|own| own == game) {
            return Ok(());
        }
        Err(self.of_another_game(game))
    }

    pub(crate) fn of_another_game(&self, game: &str) -> Refusal {
        let own = if self.is_random { "custom games".into() } else { text::printable(&self.games.join(" and ")) };
        Refusal(format!("it is a bot for {own}, but the game here is {game}; choose bots of one game"))
    }

    /// None unless it is a module script.
    pub(crate) fn module_language(&self) -> Option<ScriptLanguage> {
        Some(self.script.as_ref()?.runtime?.language)
    }
}

impl From<Arc<Linked>> for Bot {
    fn from(linked: Arc<Linked>) -> Self {
        let games = linked.facts.games.clone();
        Self { games, linked, script: None, is_random: false, log_bytes: DEFAULT_LOG_BYTES, param_reads: None }
    }
}

pub(crate) struct Linked {
    pub pre: InstancePre<Guest>,
    pub facts: Facts,
    starts: Vec<ComponentExportIndex>,
    entry_points: Vec<EntryPoints>,
    /// The same code outside the instance pool, once a match that can be paused has needed it.
    pub unpooled: OnceLock<Arc<Linked>>,
}

pub(crate) struct EntryPoints {
    game: &'static str,
    pub start: ComponentExportIndex,
    pub observe: ComponentExportIndex,
}

impl Linked {
    pub fn new(linker: &Linker<Guest>, component: &Component, facts: Facts) -> Result<Self, Refusal> {
        let mismatch = |what: &str, error: wasmtime::Error| {
            Refusal(format!(
                "its {what} do not match bout's WIT ({error:#}); build it against this release's wit folder"
            ))
        };
        let pre = linker.instantiate_pre(component).map_err(|error| mismatch("imports", error))?;
        let starts = (0..facts.start_functions)
            .filter_map(|number| component.get_export_index(None, admission::start_export(number).as_str()));
        let mut linked =
            Self { pre, starts: starts.collect(), facts, entry_points: Vec::new(), unpooled: OnceLock::new() };
        let entry_points = linked.facts.games.iter().filter_map(|game| games::with_binding(game, &linked));
        linked.entry_points = entry_points.collect::<Result<_>>().map_err(|error| mismatch("exports", error))?;
        Ok(linked)
    }

    pub fn entry_points(&self, game: &str) -> Result<&EntryPoints, HostFailure> {
        let found = self.entry_points.iter().find(|points| points.game == game);
        found.ok_or_else(|| HostFailure(format!("a bot that does not play {game} was given a seat in it")))
    }

    /// Loads the data for free, and then opens a call and runs the start functions in it.
    pub fn instantiate(&self, store: &mut StoreContextMut<'_, Guest>, allowance: Fuel) -> Result<Instance> {
        let (wanted, limit) = (self.facts.initial_memory, store.data().limits.memory);
        if wanted > limit {
            let message =
                format!("it needs {} of memory to start, and its limit is {}", short_bytes(wanted), short_bytes(limit));
            return Err(Reported { kind: Fault::Crash, message }.into());
        }
        store.set_fuel(u64::MAX)?;
        let instance = self.pre.instantiate(&mut *store).map_err(|error| match error.is::<Trap>() {
            // A segment that lies outside its memory or table.
            true => error,
            false => HostFailure(format!("the system could not give a bot its memory ({error:#})")).into(),
        })?;
        meter::grant(store, allowance)?;
        for start in &self.starts {
            instance.get_typed_func::<(), ()>(&mut *store, start)?.call(&mut *store, ())?;
        }
        Ok(instance)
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
        Ok(EntryPoints { game: G::NAME, start, observe })
    }
}
