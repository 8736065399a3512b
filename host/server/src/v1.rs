//! What 1.0.0 has for seasons of the default layout.

use std::sync::Arc;

use anyhow::Result;
use bout_core::Program;
use bout_league::{Layout, Settings};

use crate::{Engine, Ladder, Records, SeasonSetup, Terms};

/// What the organiser wants a season of a built-in game to be.
pub struct Opening {
    /// The seed is ignored, since the ladder draws its own.
    pub settings: Settings,
    /// By name.
    pub house: Vec<(String, Program)>,
}

impl Ladder {
    /// [`Self::open_with`] the default layout.
    pub fn open(records: Records, wanted: &Opening, engine: Arc<dyn Engine>) -> Result<Self> {
        Self::open_with(records, &wanted.settings.clone().into(), &wanted.house, engine)
    }

    /// [`Self::season_terms`] without the layout.
    pub fn terms(&self) -> Terms {
        self.season_terms().into()
    }
}

impl From<Settings> for SeasonSetup {
    fn from(settings: Settings) -> Self {
        Self { settings, layout: Layout::default(), game_file: None }
    }
}
