//! A match's starts and calls in few bytes. `docs/formats.md` gives the layout.
//!
//! Bots repeat themselves, and the same situation costs the same fuel. So most calls are a run of the one before, or
//! one byte that names a call seen lately; the rest give their fuel as a difference.

use bout_core::{Call, Fault, Fuel, Record, Seat};

/// Bytes below this name a slot among the calls seen lately.
const SLOTS: u8 = 160;
/// From here, a new call whose answer is the byte's distance from this.
const SHORT_ANSWER: u8 = SLOTS;
/// From here, the call before is repeated once more than the byte's distance from this.
const RUN: u8 = 192;
const LONG_ANSWER: u8 = 254;
const FAULT: u8 = 255;

/// More than any rules allow, so that damaged data can't ask for much memory.
const MOST_STEPS: u32 = 1 << 17;
/// `meter_hash` has seven bytes for a call's fuel.
const MOST_FUEL: Fuel = (1 << 56) - 1;

const NO_CALL: Call = Call { answer: Ok(0), fuel: 0 };

pub(crate) type Unpacked = ([Vec<Fuel>; 2], Vec<[Call; 2]>);

pub(crate) fn pack(record: &Record) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(16 + 4 * record.steps.len());
    for seat in Seat::BOTH {
        let starts = &record.starts[seat.index()];
        write_number(&mut bytes, starts.len() as u64);
        starts.iter().for_each(|&fuel| write_number(&mut bytes, fuel));

        let (mut seen, mut before) = ([NO_CALL; SLOTS as usize], NO_CALL);
        let mut calls = record.calls(seat).copied().peekable();
        while let Some(call) = calls.next() {
            let slot = slot_of(call);
            if call == before {
                let more = (RUN + 1..LONG_ANSWER).take_while(|_| calls.next_if_eq(&call).is_some()).count();
                bytes.push(RUN + more as u8);
            } else if seen[usize::from(slot)] == call {
                bytes.push(slot);
            } else {
                write_new(&mut bytes, call, before.fuel);
                seen[usize::from(slot)] = call;
            }
            before = call;
        }
    }
    bytes
}

/// None unless the bytes hold exactly that many steps.
pub(crate) fn unpack(mut bytes: &[u8], steps: u32) -> Option<Unpacked> {
    let bytes = &mut bytes;
    let mut steps = (steps <= MOST_STEPS).then(|| vec![[NO_CALL; 2]; steps as usize])?;
    let mut starts = [Vec::new(), Vec::new()];
    for seat in [0, 1] {
        starts[seat] = (0..read_number(bytes)?).map(|_| read_number(bytes)).collect::<Option<_>>()?;

        let (mut seen, mut call, mut repeats) = ([NO_CALL; SLOTS as usize], NO_CALL, 0);
        for step in &mut steps {
            if repeats > 0 {
                repeats -= 1;
            } else {
                match *bytes.split_off_first()? {
                    slot @ ..SLOTS => call = seen[usize::from(slot)],
                    run @ RUN..LONG_ANSWER => repeats = run - RUN,
                    tag => {
                        call = read_new(bytes, tag, call.fuel)?;
                        seen[usize::from(slot_of(call))] = call;
                    }
                }
            }
            step[seat] = call;
        }
        if repeats > 0 {
            return None;
        }
    }
    bytes.is_empty().then_some((starts, steps))
}

#[inline]
fn slot_of(call: Call) -> u8 {
    let mixed = (call.fuel << 16 | u64::from(call.answer.unwrap_or(0))).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (((mixed >> 32) * u64::from(SLOTS)) >> 32) as u8
}

fn write_new(bytes: &mut Vec<u8>, call: Call, fuel_before: Fuel) {
    match call.answer {
        Ok(answer) if answer < u16::from(RUN - SHORT_ANSWER) => bytes.push(SHORT_ANSWER + answer as u8),
        Ok(answer) => bytes.extend([LONG_ANSWER, answer as u8, (answer >> 8) as u8]),
        Err(fault) => bytes.extend([FAULT, fault.code()]),
    }
    let difference = call.fuel.wrapping_sub(fuel_before) as i64;
    write_number(bytes, (difference << 1 ^ difference >> 63) as u64);
}

#[inline]
fn read_new(bytes: &mut &[u8], tag: u8, fuel_before: Fuel) -> Option<Call> {
    let mut byte = || bytes.split_off_first().copied();
    let answer = match tag {
        LONG_ANSWER => Ok(u16::from_le_bytes([byte()?, byte()?])),
        FAULT => Err(*Fault::ALL.get(usize::from(byte()?.checked_sub(1)?))?),
        _ => Ok(u16::from(tag - SHORT_ANSWER)),
    };
    let zigzag = read_number(bytes)?;
    let fuel = fuel_before.wrapping_add(zigzag >> 1 ^ (zigzag & 1).wrapping_neg());
    (fuel <= MOST_FUEL).then_some(Call { answer, fuel })
}

/// Unsigned LEB128.
#[inline]
fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
fn read_number(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..63).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use bout_core::{Digest, Outcome};
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn call() -> impl Strategy<Value = Call> {
        let answer = prop_oneof![
            4 => (0..3u16).prop_map(Ok),
            1 => any::<u16>().prop_map(Ok),
            1 => (0..4usize).prop_map(|kind| Err(Fault::ALL[kind])),
        ];
        (answer, prop_oneof![0..3u64, 0..=MOST_FUEL]).prop_map(|(answer, fuel)| Call { answer, fuel })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn what_is_packed_comes_back(
            starts in [vec(0..=MOST_FUEL, 0..4), vec(0..=MOST_FUEL, 0..4)],
            runs in vec(([call(), call()], prop_oneof![9 => 1..3usize, 1 => 60..130usize]), 0..40),
        ) {
            let steps = runs.into_iter().flat_map(|(step, times)| vec![step; times]).collect();
            let (outcome, hash) = (Outcome::by([0, 0], "any"), Digest::default());
            let record = Record { starts, steps, violations: [0; 2], outcome, hash, meter_hash: hash };
            let (packed, count) = (pack(&record), record.steps.len() as u32);
            prop_assert_eq!(unpack(&packed[..packed.len() - 1], count), None);
            prop_assert_eq!(unpack(&packed, count), Some((record.starts, record.steps)));
        }

        #[test]
        fn any_bytes_give_that_many_steps_or_nothing(bytes in vec(any::<u8>(), 0..40), count in 0..20u32) {
            prop_assert!(unpack(&bytes, count).is_none_or(|(_, steps)| steps.len() == count as usize));
        }
    }
}
