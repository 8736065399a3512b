//! One game's playground, with what is worth making only once: its starters, its levels' order and its example.

use std::{
    collections::BTreeMap,
    process::Command,
    sync::{Arc, Mutex},
};

use anyhow::Result;
use bout::{
    BotSource,
    practice::{Exercise, Practice},
};
use bout_core::Program;
use flate2::{Compression, write::GzEncoder};

use crate::{SeasonGame, SeasonSetup, child::Children, locked};

/// The folder in a starter's archive.
pub(crate) const STARTER_FOLDER: &str = "mybot";

/// A game and its house bots, for visitors to practise with. It knows no season's seed, and no entry.
pub struct Playground {
    pub(crate) practice: Practice,
    pub(crate) setup: SeasonSetup,
    children: Children,
    levels: Mutex<Option<Vec<String>>>,
    example: Mutex<Option<Arc<[u8]>>>,
    languages: Mutex<Option<Vec<(String, String)>>>,
    /// By language.
    starters: Mutex<BTreeMap<String, Arc<Starter>>>,
}

pub(crate) struct Starter {
    /// The name and the text of the file to edit first.
    pub file: String,
    pub source: String,
    /// The whole folder, as a `.tar.gz`.
    pub archive: Vec<u8>,
}

impl Playground {
    pub(crate) fn new(practice: Practice, game_file: Option<Arc<[u8]>>, children: Children) -> Self {
        let setup = SeasonSetup { settings: practice.settings.clone(), layout: practice.layout, game_file };
        let (levels, example, languages, starters) = Default::default();
        Self { practice, setup, children, levels, example, languages, starters }
    }

    pub(crate) fn game(&self) -> Result<SeasonGame> {
        let Practice { game, settings, layout, .. } = &self.practice;
        let rulebook = self.children.host.rulebook(game, settings, layout)?;
        Ok(SeasonGame { title: game.title().into(), readme: game.rules_in_words(&*rulebook), rulebook, program: None })
    }

    /// The house bots, the weakest first.
    pub(crate) fn levels(&self) -> Result<Vec<String>> {
        made_once(&self.levels, || Ok(self.practice.order_of_levels()?))
    }

    /// A match of the strongest house bots, as JSON for the viewer.
    pub(crate) fn example(&self) -> Result<Arc<[u8]>> {
        made_once(&self.example, || Ok(serde_json::to_vec(&self.practice.example(&self.levels()?)?)?.into()))
    }

    /// Each language's name and title.
    pub(crate) fn languages(&self) -> Result<Vec<(String, String)>> {
        made_once(&self.languages, || Ok(self.practice.languages()?))
    }

    pub(crate) fn starter(&self, language: &str) -> Result<Arc<Starter>> {
        if let Some(starter) = locked(&self.starters).get(language) {
            return Ok(starter.clone());
        }
        let made = self.practice.starter(STARTER_FOLDER, language)?;
        let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
        for (path, content) in &made.contents {
            let mut header = tar::Header::new_gnu();
            header.set_size(content.len() as u64);
            header.set_mode(0o644);
            header.set_mtime(crate::unix_time());
            archive.append_data(&mut header, format!("{STARTER_FOLDER}/{path}"), &content[..])?;
        }
        let source = String::from_utf8_lossy(made.contents.get(&made.start_at).map_or(&[], Vec::as_slice)).into();
        let starter = Arc::new(Starter { file: made.start_at, source, archive: archive.into_inner()?.finish()? });
        locked(&self.starters).insert(language.into(), starter.clone());
        Ok(starter)
    }

    /// Reads a bot on this machine, and builds it first if that is needed.
    pub(crate) fn program_of(&self, bot: &BotSource) -> bout::Result<Program> {
        bot.program(&self.children.host, self.practice.game.name())
    }

    pub(crate) fn child_for(&self, draft: &Program, name: &str, exercise: Exercise) -> Result<Command> {
        self.children.trying(draft, name, &self.setup, Some(exercise))
    }

    pub(crate) fn warn(&self, message: &str) {
        self.children.host.observer().warning(message);
    }
}

/// Others wait while the value is made. A failure is not kept.
pub(crate) fn made_once<T: Clone>(place: &Mutex<Option<T>>, make: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut place = locked(place);
    let value = place.take().map_or_else(make, Ok)?;
    Ok(place.insert(value).clone())
}
