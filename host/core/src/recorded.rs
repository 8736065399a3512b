//! A player that repeats what a record says, so that checking a replay is playing it.

use std::slice;

use crate::{Call, Fault, Fuel, Game, HostFailure, Player, Record, Reply, Seat};

pub struct Recorded<'a> {
    seat: Seat,
    starts: slice::Iter<'a, Fuel>,
    steps: &'a [[Call; 2]],
    /// How many calls it has answered.
    pub position: usize,
}

impl<'a> Recorded<'a> {
    pub fn new(record: &'a Record, seat: Seat) -> Self {
        Self { seat, starts: record.starts[seat.index()].iter(), steps: &record.steps, position: 0 }
    }

    #[inline]
    fn next_call(&self) -> Result<Call, HostFailure> {
        match self.steps.get(self.position) {
            Some(step) => Ok(step[self.seat.index()]),
            None => Err(HostFailure("the replay ends here, but according to its commands the match goes on".into())),
        }
    }
}

impl<G: Game> Player<G> for Recorded<'_> {
    fn start(&mut self, _: &G::Setup, _: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure> {
        let call = self.next_call()?;
        let &fuel = self
            .starts
            .next()
            .ok_or_else(|| HostFailure("a bot starts here, but `starts` has no value for that".into()))?;
        // A call that faults is charged its allowance, so one that was charged nothing stands for a failed start.
        // Where the allowance is 0 too, both readings give the same record.
        match call {
            Call { answer: Err(fault), fuel: 0 } if fuel == allowance => {
                self.position += 1;
                Ok(Err(fault))
            }
            _ => Ok(Ok(((), fuel))),
        }
    }

    #[inline]
    fn observe(&mut self, _: &G::Observation, _: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        let call = self.next_call()?;
        self.position += 1;
        Ok(call.answer.and_then(|packed| Ok((G::unpack(packed).ok_or(Fault::BadAnswer)?, call.fuel))))
    }
}
