//! One of an environment's matches: playing it on, and saying how it stands.

use bout_core::SeatSet;
use bout_sandbox::{Observed, Table};
use bout_values::{Choice, Interface};

use super::messages::{Asked, Status};
use crate::{
    error::{ErrorKind, Result},
    field::{Field, PlayedMatch},
    stepping::Match,
};

#[derive(Default)]
pub(super) enum Slot {
    #[default]
    Empty,
    Running {
        game: Box<Match>,
        /// The seats that have been sent their setup.
        told: SeatSet,
    },
    /// It is kept until its number is used again, so that it can be saved.
    Over(Box<PlayedMatch>),
}

/// What a request asks of one match. It has been checked.
pub(super) enum Job {
    Start(Box<Table>),
    Act(Vec<(usize, Choice)>),
}

/// What a seat that is asked is sent.
pub(super) struct Form {
    pub types: Interface,
    pub legal: bool,
    pub packs: bool,
    /// The number of actions, if the legal ones are sent as a mask.
    pub mask_bits: Option<usize>,
}

impl Slot {
    /// Gives the match's status as JSON.
    pub fn run(&mut self, id: usize, job: Job, field: &Field, form: &Form) -> Result<String> {
        let status = match (self.play(job, field), self) {
            (Err(error), _) if error.kind() != ErrorKind::Game => return Err(error),
            (Err(error), _) => Status { id, error: Some(error.to_string()), ..Status::default() },
            (Ok(()), Self::Running { game, told }) => {
                let (to_act, earlier) = (game.to_act(), *told);
                *told = earlier.iter().chain(to_act.iter().copied()).collect();
                let asked = to_act.into_iter().map(|seat| form.asked(game, seat, !earlier.contains(seat)));
                Status { id, step: game.step() as usize, asked: asked.collect(), ..Status::default() }
            }
            (Ok(()), Self::Over(played)) => {
                let record = &played.replay.record;
                Status {
                    id,
                    step: record.steps(),
                    outcome: Some(&record.outcome),
                    hash: Some(record.hash),
                    ..Status::default()
                }
            }
            (Ok(()), Self::Empty) => unreachable!("a job starts a match, or acts in a running one"),
        };
        Ok(serde_json::to_string(&status).expect("a status has only text for keys"))
    }

    /// After an error the slot is empty.
    fn play(&mut self, job: Job, field: &Field) -> Result<()> {
        let (game, told) = match (job, std::mem::take(self)) {
            (Job::Start(table), _) => (Box::new(field.start_at(*table)?), SeatSet::default()),
            (Job::Act(commands), Self::Running { mut game, told }) => {
                commands.into_iter().try_for_each(|(seat, command)| game.submit_choice(seat, command))?;
                (game, told)
            }
            (Job::Act(_), _) => unreachable!("an act was checked against a running match"),
        };
        *self = if game.is_over() { Self::Over(Box::new(game.finish()?)) } else { Self::Running { game, told } };
        Ok(())
    }
}

impl Form {
    fn asked<'a>(&self, game: &'a Match, seat: usize, is_first: bool) -> Asked<'a> {
        let mut asked = Asked { seat, setup: game.setup(seat).filter(|_| is_first), ..Asked::default() };
        match game.observed(seat) {
            Some(Observed::Packed(bytes)) => asked.packed = Some(hex::encode(bytes)),
            _ => asked.observation = game.observation(seat),
        }
        match self.mask_bits {
            Some(bits) => {
                let mut mask = vec![0u8; bits.div_ceil(8)];
                for action in game.legal_choices(seat).iter().map(|choice| choice.number(&self.types.command)) {
                    mask[action as usize / 8] |= 1 << (action % 8);
                }
                asked.mask = Some(hex::encode(mask));
            }
            None => asked.legal = self.legal.then(|| game.legal(seat)),
        }
        asked
    }
}
