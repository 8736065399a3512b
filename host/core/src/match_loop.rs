//! The one loop that plays a match, whether its players are bots, tests or a recording.

use crate::{
    Bank, Call, Fault, Fuel, Game, HostFailure, Limits, Lineup, Outcome, Player, Record, Refereed, Reply, Seat, seed,
};

/// Plays a match to its end. Only the host's own failure stops it early.
pub fn play<G: Game, P: Player<G> + ?Sized>(
    referee: &Refereed<G>,
    lineup: Lineup<'_>,
    [first, second]: [&mut P; 2],
) -> Result<Record, HostFailure> {
    let mut game = referee.opening(lineup.seed);
    let mut transcript = referee.transcript();
    transcript.digest(lineup.seed).text(&lineup.bots[0].name).text(&lineup.bots[1].name);
    game.transcribe_board(&mut transcript);

    let mut chairs = Seat::BOTH.map(|seat| Chair::new(seat, lineup));
    let mut steps = Vec::with_capacity(256);
    let outcome = loop {
        let calls = [chairs[0].ask(&game, first)?, chairs[1].ask(&game, second)?];
        steps.push(calls);
        game.advance([calls[0].command::<G>(), calls[1].command::<G>()]);
        game.transcribe_step(transcript.u8(1));

        let standing = [chairs[0].is_standing(), chairs[1].is_standing()];
        if standing != [true, true] {
            break Outcome::by(standing, Outcome::FORFEIT);
        }
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
    };

    let hash = transcript.u8(0).u8(outcome.winner.map_or(u8::MAX, u8::from)).text(&outcome.reason).finish();
    let starts = chairs.map(|chair| chair.starts);
    let meter_hash = lineup.meter_hash(hash, &starts, &steps);
    Ok(Record { starts, steps, violations: game.violations(), outcome, hash, meter_hash })
}

/// One seat's accounts: its bank, its starts and its faults.
struct Chair {
    seat: Seat,
    seed: u64,
    limits: Limits,
    bank: Bank,
    starts: Vec<Fuel>,
    faults: u64,
    running: bool,
}

impl Chair {
    fn new(seat: Seat, lineup: Lineup<'_>) -> Self {
        let limits = lineup.bots[seat.index()].limits;
        let seed = seed::of_seat(lineup.seed, seat);
        Self { seat, seed, limits, bank: Bank::new(&limits), starts: Vec::new(), faults: 0, running: false }
    }

    fn is_standing(&self) -> bool {
        self.faults < self.limits.faults
    }

    #[inline(always)]
    fn ask<G: Game, P: Player<G> + ?Sized>(&mut self, game: &G, player: &mut P) -> Result<Call, HostFailure> {
        if !self.running
            && let Err(fault) = self.start(game, player)?
        {
            return Ok(self.fault(game, fault, 0));
        }
        let allowance = self.bank.allowance();
        Ok(match within(allowance, player.observe(&game.observation(self.seat), allowance)?) {
            Ok((command, fuel)) => {
                self.bank.spend(fuel);
                Call { answer: Ok(game.pack(command)), fuel }
            }
            Err(fault) => self.fault(game, fault, allowance),
        })
    }

    #[inline(never)]
    fn start<G: Game, P: Player<G> + ?Sized>(&mut self, game: &G, player: &mut P) -> Result<Reply<()>, HostFailure> {
        let seed = seed::of_start(self.seed, self.starts.len() as u32);
        let allowance = self.limits.start_fuel;
        let reply = within(allowance, player.start(&game.setup(self.seat, seed), seed, allowance)?);
        self.starts.push(reply.map_or(allowance, |((), fuel)| fuel));
        self.running = reply.is_ok();
        Ok(reply)
    }

    fn fault(&mut self, game: &impl Game, fault: Fault, fuel: Fuel) -> Call {
        self.bank.spend(Fuel::MAX);
        self.running = false;
        self.faults += u64::from(game.faults_count());
        Call { answer: Err(fault), fuel }
    }
}

/// An answer that took more than was allowed is no answer.
#[inline]
fn within<T>(allowance: Fuel, reply: Reply<T>) -> Reply<T> {
    reply.and_then(|(answer, fuel)| if fuel <= allowance { Ok((answer, fuel)) } else { Err(Fault::OutOfFuel) })
}
