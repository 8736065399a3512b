//! A player that repeats what a record says, so that checking a replay is playing it.

use std::slice;

use crate::{Call, Fault, Fuel, Game, HostFailure, Player, Record, Reply, Seat, SeatRecord};

pub struct Recorded<'a> {
    starts: slice::Iter<'a, Fuel>,
    /// Every `stride`-th of them is this seat's.
    calls: &'a [Call],
    stride: usize,
    /// How many calls it has answered.
    pub position: usize,
}

impl<'a> Recorded<'a> {
    pub fn of_seat(seat: &'a SeatRecord) -> Self {
        Self { starts: seat.starts.iter(), calls: &seat.calls, stride: 1, position: 0 }
    }

    pub fn new(record: &'a Record, seat: Seat) -> Self {
        let calls = record.steps.as_flattened().get(seat.index()..).unwrap_or_default();
        Self { starts: record.starts[seat.index()].iter(), calls, stride: 2, position: 0 }
    }

    /// An error says that the record has no such start.
    pub fn next_start(&mut self, allowance: Fuel) -> Result<Reply<()>, &'static str> {
        let call = self.peek()?;
        let &fuel = self.starts.next().ok_or("a bot starts here, but `starts` has no value for that")?;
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

    /// An error says that the record has no such call.
    #[inline]
    pub fn next_call<C>(&mut self, unpack: impl FnOnce(u16) -> Option<C>) -> Result<Reply<C>, &'static str> {
        let call = self.peek()?;
        self.position += 1;
        Ok(call.answer.and_then(|packed| Ok((unpack(packed).ok_or(Fault::BadAnswer)?, call.fuel))))
    }

    #[inline]
    fn peek(&self) -> Result<Call, &'static str> {
        let call = self.calls.get(self.position * self.stride).copied();
        call.ok_or("the replay ends here, but according to its commands the match goes on")
    }
}

impl<G: Game> Player<G> for Recorded<'_> {
    fn start(&mut self, _: &G::Setup, _: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure> {
        self.next_start(allowance).map_err(|problem| HostFailure(problem.into()))
    }

    #[inline]
    fn observe(&mut self, _: &G::Observation, _: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        self.next_call(G::unpack).map_err(|problem| HostFailure(problem.into()))
    }
}
