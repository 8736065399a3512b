//! A custom game's match in few bytes. `docs/formats.md` gives the layout.
//!
//! Whatever is read here is safe to show and to follow, whoever wrote the bytes.

use std::collections::BTreeMap;

use bout_core::{
    MAX_CUSTOM_STEPS, MAX_REASON_BYTES, MAX_SCORE, MAX_SEATS, MatchOutcome, MatchRecord, SeatRecord, SeatSet, Violation,
};
use bout_league::MatchBrief;

use crate::{
    calls,
    packing::{read_list, read_number, read_signed, read_texts, write_number, write_signed, write_texts},
};

/// A text is stored once however often it is used, so few bytes could otherwise ask for much memory.
const MAX_VIOLATION_BYTES: usize = 256 << 20;

/// The `results` column: what the standings need of each seat.
pub(crate) fn pack_results(brief: &MatchBrief) -> Vec<u8> {
    let MatchOutcome { scores, places, forfeited, .. } = &brief.outcome;
    let mut bytes = Vec::with_capacity(4 + 4 * places.len());
    bytes.extend(places);
    write_number(&mut bytes, forfeited.0.into());
    brief.violations.iter().for_each(|&count| write_number(&mut bytes, count.into()));
    scores.iter().flatten().for_each(|&score| write_signed(&mut bytes, score));
    bytes
}

/// The outcome, and each seat's number of violations.
pub(crate) fn unpack_results(
    mut bytes: &[u8],
    seats: usize,
    winner: Option<usize>,
    reason: String,
) -> Option<(MatchOutcome, Vec<u32>)> {
    let bytes = &mut bytes;
    let places = bytes.split_off(..seats)?.to_vec();
    let forfeited = SeatSet(read_number(bytes)?);
    let violations = (0..seats).map(|_| read_number(bytes)).collect::<Option<_>>()?;
    let score = |bytes: &mut &[u8]| read_signed(bytes).filter(|score| score.unsigned_abs() <= MAX_SCORE);
    let scores = if bytes.is_empty() { None } else { Some((0..seats).map(|_| score(bytes)).collect::<Option<_>>()?) };
    let outcome = MatchOutcome { winner, reason: reason.into(), scores, places, forfeited };
    (bytes.is_empty() && outcome.fits(seats) && outcome.reason.len() <= MAX_REASON_BYTES)
        .then_some((outcome, violations))
}

/// The `calls` column.
pub(crate) fn pack(record: &MatchRecord) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(64 + 4 * record.steps());
    write_asked(&mut bytes, &record.asked);
    for seat in &record.seats {
        calls::write(&mut bytes, seat);
        write_texts(&mut bytes, &seat.commands);
    }
    write_violations(&mut bytes, &record.violations);
    bytes
}

pub(crate) fn unpack(
    bytes: &mut &[u8],
    steps: u32,
    seats: usize,
) -> Option<(Vec<SeatSet>, Vec<SeatRecord>, Vec<Violation>)> {
    let asked = (steps <= MAX_CUSTOM_STEPS).then(|| read_asked(bytes, steps as usize, seats))??;
    let read_seat = |seat| {
        let count = asked.iter().filter(|asked| asked.contains(seat)).count();
        let called = calls::read(bytes, count)?;
        Some(SeatRecord { commands: read_texts(bytes, count)?, ..called }).filter(has_commands_in_order_of_use)
    };
    let records = (0..seats).map(read_seat).collect::<Option<_>>()?;
    let violations = read_violations(bytes, steps, seats)?;
    Some((asked, records, violations))
}

fn has_commands_in_order_of_use(seat: &SeatRecord) -> bool {
    let mut answers = seat.calls.iter().filter_map(|call| call.answer.ok()).map(usize::from);
    answers.try_fold(0, |used, answer| (answer <= used).then(|| used.max(answer + 1))) == Some(seat.commands.len())
}

/// Expects the turns to repeat: after a step, the seats that came next when its lowest seat was last the lowest.
#[derive(Default)]
struct Turns {
    next: [SeatSet; MAX_SEATS + 1],
    lowest: usize,
}

impl Turns {
    fn expected(&self) -> SeatSet {
        self.next[self.lowest]
    }

    fn advance(&mut self, asked: SeatSet) -> SeatSet {
        self.next[self.lowest] = asked;
        self.lowest = asked.0.trailing_zeros() as usize;
        asked
    }
}

/// The number of steps that go as expected, then the seats of one that doesn't, and so on.
fn write_asked(bytes: &mut Vec<u8>, asked: &[SeatSet]) {
    let (mut turns, mut as_expected) = (Turns::default(), 0);
    for &seats in asked {
        if seats == turns.expected() {
            as_expected += 1;
        } else {
            write_number(bytes, std::mem::take(&mut as_expected));
            write_number(bytes, seats.0.into());
        }
        turns.advance(seats);
    }
    write_number(bytes, as_expected);
}

fn read_asked(bytes: &mut &[u8], steps: usize, seats: usize) -> Option<Vec<SeatSet>> {
    let (mut turns, mut asked) = (Turns::default(), Vec::with_capacity(steps));
    loop {
        let as_expected = read_number::<usize>(bytes).filter(|&count| count <= steps - asked.len())?;
        asked.extend((0..as_expected).map(|_| turns.advance(turns.expected())));
        if asked.len() == steps {
            return Some(asked);
        }
        asked.push(turns.advance(SeatSet(read_number(bytes).filter(|&set| u32::from(set) >> seats == 0)?)));
    }
}

fn write_violations(bytes: &mut Vec<u8>, violations: &[Violation]) {
    let mut positions: BTreeMap<&str, u64> = violations.iter().map(|violation| (&*violation.why, 0)).collect();
    positions.values_mut().zip(0..).for_each(|(position, next)| *position = next);
    write_number(bytes, violations.len() as u64);
    let mut step_before = 0;
    for Violation { step, seat, why } in violations {
        write_number(bytes, (step - step_before).into());
        bytes.push(*seat);
        write_number(bytes, positions[&**why]);
        step_before = *step;
    }
    write_texts(bytes, &positions.into_keys().collect::<Vec<_>>());
}

fn read_violations(bytes: &mut &[u8], steps: u32, seats: usize) -> Option<Vec<Violation>> {
    let mut step = 0u32;
    let places = read_list(bytes, |bytes| {
        step = step.checked_add(read_number(bytes)?).filter(|&step| step < steps)?;
        let seat = *bytes.split_off_first().filter(|&&seat| usize::from(seat) < seats)?;
        Some((step, seat, read_number::<usize>(bytes)?))
    })?;
    let texts = read_texts(bytes, places.len())?;
    let size = |&(.., text): &(u32, u8, usize)| Some(size_of::<Violation>() + texts.get(text)?.len());
    places.iter().try_fold(MAX_VIOLATION_BYTES, |room, place| room.checked_sub(size(place)?))?;
    Some(places.into_iter().map(|(step, seat, text)| Violation { step, seat, why: texts[text].clone() }).collect())
}
