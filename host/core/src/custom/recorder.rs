//! Writes the record of a custom game's match as it is played. `docs/formats.md` gives the bytes of its hash.

use std::collections::BTreeMap;

use crate::{
    Call, CustomRules, Fault, Fuel, MatchOutcome, MatchRecord, Preimage, SeatRecord, SeatSet, Seating, Violation,
    seating,
};

/// More of one seat's violations in one step are dropped. A bot can cause any number of them.
const MAX_VIOLATIONS_PER_STEP: u32 = 8;
/// Characters that are kept of a violation's text, which may quote a bot.
const MAX_WHY: usize = 200;

#[derive(Default)]
pub struct Recorder {
    asked: Vec<SeatSet>,
    seats: Vec<SeatRecord>,
    /// By seat, the position of each of its commands.
    positions: Vec<BTreeMap<String, u16>>,
    violations: Vec<Violation>,
}

impl Recorder {
    pub fn new(seats: usize) -> Self {
        Self { seats: vec![SeatRecord::default(); seats], positions: vec![BTreeMap::new(); seats], ..Self::default() }
    }

    /// The number of steps so far.
    pub fn steps(&self) -> u32 {
        self.asked.len() as u32
    }

    /// Adds a step. `calls` has each seat that was asked, with its command as JSON or its fault, and its fuel.
    ///
    /// A fault counts as one violation, unless the referee has reported one for it.
    pub fn step<'a>(
        &mut self,
        calls: impl Iterator<Item = (usize, Result<&'a str, Fault>, Fuel)>,
        violations: impl Iterator<Item = (usize, &'a str)>,
    ) {
        let mut counts = [0; crate::MAX_SEATS];
        for (seat, why) in violations {
            if counts[seat] < MAX_VIOLATIONS_PER_STEP {
                counts[seat] += 1;
                self.seats[seat].violations += 1;
                let why = why.chars().take(MAX_WHY).collect();
                self.violations.push(Violation { step: self.steps(), seat: seat as u8, why });
            }
        }
        let asked = calls.map(|(seat, command, fuel)| {
            let answer = command.map(|command| self.position(seat, command));
            self.seats[seat].calls.push(Call { answer, fuel });
            self.seats[seat].violations += u32::from(answer.is_err() && counts[seat] == 0);
            seat
        });
        let asked = asked.collect();
        self.asked.push(asked);
    }

    /// The record, with its hashes. `starts` is in seat order.
    pub fn finish(
        self,
        rules: &CustomRules,
        seating: &Seating<'_>,
        starts: Vec<Vec<Fuel>>,
        outcome: MatchOutcome,
    ) -> MatchRecord {
        let seats = self.seats.into_iter().zip(starts).map(|(seat, starts)| SeatRecord { starts, ..seat }).collect();
        let (hash, meter_hash) = Default::default();
        let record = MatchRecord { asked: self.asked, seats, violations: self.violations, outcome, hash, meter_hash };
        with_hashes(rules, seating, record)
    }

    fn position(&mut self, seat: usize, command: &str) -> u16 {
        if let Some(&position) = self.positions[seat].get(command) {
            return position;
        }
        let commands = &mut self.seats[seat].commands;
        let position = commands.len() as u16;
        commands.push(command.into());
        self.positions[seat].insert(command.into(), position);
        position
    }
}

/// The same record, with the hashes that its contents give.
pub(crate) fn with_hashes(rules: &CustomRules, seating: &Seating<'_>, mut record: MatchRecord) -> MatchRecord {
    record.hash = transcript(rules, seating, &record).finish();
    let bots = seating.bots.iter().copied().zip(record.seats.iter().map(|seat| &seat.starts));
    let calls = record.all_calls().map(|(.., call)| call);
    record.meter_hash = seating::meter_hash(record.hash, &seating.meter, bots, record.steps(), calls);
    record
}

fn transcript(rules: &CustomRules, seating: &Seating<'_>, record: &MatchRecord) -> Preimage {
    let mut preimage = Preimage::new("bout custom replay").with_room(512 + 8 * record.steps());
    preimage.digest(rules.sha256).text(&rules.rules.to_string()).digest(seating.seed).u8(seating.bots.len() as u8);
    for bot in &seating.bots {
        preimage.text(&bot.name);
    }
    preimage.u32(record.steps() as u32);
    for asked in &record.asked {
        preimage.u16(asked.0);
    }
    for seat in &record.seats {
        preimage.u32(seat.commands.len() as u32);
        for command in &seat.commands {
            preimage.text(command);
        }
        for call in &seat.calls {
            preimage.u16(call.answer.unwrap_or(u16::MAX));
        }
    }
    preimage.u32(record.violations.len() as u32);
    for Violation { step, seat, why } in &record.violations {
        preimage.u32(*step).u8(*seat).text(why);
    }
    let MatchOutcome { reason, scores, places, forfeited, .. } = &record.outcome;
    preimage.text(reason).bytes(places).u16(forfeited.0).u8(scores.is_some().into());
    for &score in scores.iter().flatten() {
        preimage.u64(score as u64);
    }
    preimage
}
