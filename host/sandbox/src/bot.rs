//! A bot that is compiled and linked once, and instantiated for each match.

use std::sync::Arc;

use bout_core::{HostFailure, ScriptLanguage, text};

use crate::{
    admission::Refusal,
    linked::Linked,
    log::DEFAULT_LOG_BYTES,
    param_reads::{ParamReads, ReadsReport},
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

    /// Whether its calls bypass wasmtime's component layer.
    pub fn is_called_directly(&self) -> bool {
        self.linked.has_direct_path()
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
