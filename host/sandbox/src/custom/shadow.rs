//! A second instance of a referee, which follows the match and is the only one that `legal` and `draw` are called on.
//!
//! Whatever those two do, the real instance never sees it. If they lead the copy astray, it is replaced.

use bout_core::Fuel;

use super::{
    datum::Datum,
    referee::{Beginning, Referee},
    turn::Turn,
};
use crate::stopped::Stopped;

/// For each replacement, since making an instance takes time and no fuel.
const REPLACEMENT_PRICE: Fuel = 20_000_000;

/// A call that the real instance was given.
pub(super) enum Event {
    Setup { seat: usize, seed: u64 },
    Advance(Vec<Option<Datum>>),
}

#[derive(Default)]
pub(super) struct Shadow {
    pub history: Vec<Event>,
    copy: Option<Copy>,
    /// By the copies that were replaced.
    spent: Fuel,
    /// Whether a copy has had to be replaced.
    pub has_strayed: bool,
}

struct Copy {
    referee: Box<dyn Referee>,
    turn: Turn,
    /// How much of the history it has been given.
    events: usize,
}

impl Shadow {
    /// A copy in the same position as the real instance, whose turn is `turn`.
    pub fn caught_up(&mut self, beginning: &Beginning, turn: &Turn) -> Result<&mut dyn Referee, Stopped> {
        let is_in_step = match &mut self.copy {
            Some(copy) => match copy.follow(&self.history) {
                Err(Stopped::Game(_)) => false,
                followed => followed.map(|()| copy.turn == *turn)?,
            },
            None => false,
        };
        if let Some(mut stray) = self.copy.take_if(|_| !is_in_step) {
            self.spent += stray.referee.running().fuel_used + REPLACEMENT_PRICE;
            if self.spent > beginning.contract.terms.fuel {
                return Err(Stopped::game(
                    "`legal` and `draw` have used up the referee's fuel, or keep changing its state or its random numbers",
                ));
            }
            self.has_strayed = true;
        }
        let mut copy = match self.copy.take() {
            Some(copy) => copy,
            None => beginning.begin_accepted().map(|(referee, turn)| Copy { referee, turn, events: 0 })?,
        };
        copy.follow(&self.history)?;
        Ok(&mut *self.copy.insert(copy).referee)
    }

    /// An instance that has trapped can't be called again, so the next call needs a new copy.
    pub fn discard_copy(&mut self) {
        self.copy = None;
    }

    pub fn fuel_used(&mut self) -> Fuel {
        self.spent + self.copy.as_mut().map_or(0, |copy| copy.referee.running().fuel_used)
    }
}

impl Copy {
    fn follow(&mut self, history: &[Event]) -> Result<(), Stopped> {
        for event in &history[self.events..] {
            match event {
                &Event::Setup { seat, seed } => drop(self.referee.setup(seat, seed)?),
                Event::Advance(commands) => {
                    self.turn = self.referee.advance(&commands.iter().map(Option::as_ref).collect::<Vec<_>>())?;
                }
            }
        }
        self.events = history.len();
        Ok(())
    }
}
