//! One instance of a custom game's referee, which is a script's class or a component.

use std::sync::Arc;

use bout_core::{Digest, seed};
use serde_json::Value;

use super::{
    component_referee::ComponentReferee, contract::Contract, datum::Datum, picture::Picture, running::Running,
    script_referee::ScriptReferee, turn::Turn,
};
use crate::{bot::Bot, stopped::Stopped};

/// All that decides a referee's first position.
pub(super) struct Beginning {
    pub referee: Bot,
    pub contract: Arc<Contract>,
    pub rules: Value,
    pub seats: usize,
    pub match_seed: Digest,
}

/// An error is the referee's message, if it refuses the rules.
pub(super) type Begun = Result<(Box<dyn Referee>, Turn), String>;

impl Beginning {
    pub fn begin(&self) -> Result<Begun, Stopped> {
        let seed = seed::of_board(self.match_seed).to_u64();
        let running = Running::new(&self.referee, &self.contract.terms, seed);
        match self.referee.module_language() {
            Some(_) => ScriptReferee::begin(self, running, seed),
            None => ComponentReferee::begin(self, running, seed),
        }
    }

    /// For rules that the referee has accepted before, with another seed.
    pub fn begin_accepted(&self) -> Result<(Box<dyn Referee>, Turn), Stopped> {
        self.begin()?.map_err(|message| Stopped::game(format!("the referee refused the rules: {message}")))
    }
}

pub(super) trait Referee: Send {
    fn setup(&mut self, seat: usize, seed: u64) -> Result<Datum, Stopped>;

    /// `commands` has an item for every seat.
    fn advance(&mut self, commands: &[Option<&Datum>]) -> Result<Turn, Stopped>;

    /// None if the game does not list its legal commands.
    fn legal(&mut self, seat: usize) -> Result<Option<Vec<Datum>>, Stopped>;

    /// A value for [`Picture::read`], or null if the game does not draw.
    fn draw_json(&mut self, seat: Option<usize>) -> Result<Value, Stopped>;

    fn running(&mut self) -> &mut Running;

    fn draw(&mut self, seat: Option<usize>) -> Result<Option<Picture>, Stopped> {
        let picture = Some(self.draw_json(seat)?).filter(|picture| !picture.is_null());
        picture.map(Picture::read).transpose().map_err(|problem| Stopped::game(format!("in `draw`: {problem}")))
    }
}
