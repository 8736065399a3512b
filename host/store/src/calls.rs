//! One seat's starts and calls in few bytes. `docs/formats.md` gives the layout.
//!
//! Bots repeat themselves, and the same situation costs the same fuel. So most calls are a run of the one before, or
//! one byte that names a call seen lately; the rest give their fuel as a difference.

use bout_core::{Call, Fault, Fuel, SeatRecord};

use crate::packing::{read_list, read_number, read_signed, write_number, write_signed};

/// Bytes below this name a slot among the calls seen lately.
const SLOTS: u8 = 160;
/// From here, a new call whose answer is the byte's distance from this.
const SHORT_ANSWER: u8 = SLOTS;
/// From here, the call before is repeated once more than the byte's distance from this.
const RUN: u8 = 192;
const LONG_ANSWER: u8 = 254;
const FAULT: u8 = 255;

/// `meter_hash` has seven bytes for a call's fuel.
const MAX_FUEL: Fuel = (1 << 56) - 1;

const NO_CALL: Call = Call { answer: Ok(0), fuel: 0 };

pub(crate) fn write(bytes: &mut Vec<u8>, seat: &SeatRecord) {
    write_number(bytes, seat.starts.len() as u64);
    seat.starts.iter().for_each(|&fuel| write_number(bytes, fuel));

    let (mut seen, mut before) = ([NO_CALL; SLOTS as usize], NO_CALL);
    let mut calls = seat.calls.iter().copied().peekable();
    while let Some(call) = calls.next() {
        let slot = slot_of(call);
        if call == before {
            let more = (RUN + 1..LONG_ANSWER).take_while(|_| calls.next_if_eq(&call).is_some()).count();
            bytes.push(RUN + more as u8);
        } else if seen[usize::from(slot)] == call {
            bytes.push(slot);
        } else {
            write_new(bytes, call, before.fuel);
            seen[usize::from(slot)] = call;
        }
        before = call;
    }
}

/// A seat with its starts and exactly `count` calls, and nothing else yet.
pub(crate) fn read(bytes: &mut &[u8], count: usize) -> Option<SeatRecord> {
    let starts = read_list(bytes, read_number)?;
    let mut calls = vec![NO_CALL; count];
    let (mut seen, mut call, mut repeats) = ([NO_CALL; SLOTS as usize], NO_CALL, 0);
    for place in &mut calls {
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
        *place = call;
    }
    (repeats == 0).then_some(SeatRecord { starts, calls, ..SeatRecord::default() })
}

/// False if these bytes, which may have other data around the calls, certainly have no call that faulted.
pub(crate) fn may_have_fault(bytes: &[u8]) -> bool {
    bytes
        .array_windows()
        .fold(false, |found, &[tag, code]| found | (tag == FAULT && (1..=Fault::ALL.len() as u8).contains(&code)))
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
    write_signed(bytes, call.fuel.wrapping_sub(fuel_before) as i64);
}

#[inline]
fn read_new(bytes: &mut &[u8], tag: u8, fuel_before: Fuel) -> Option<Call> {
    let mut byte = || bytes.split_off_first().copied();
    let answer = match tag {
        LONG_ANSWER => Ok(u16::from_le_bytes([byte()?, byte()?])),
        FAULT => Err(*Fault::ALL.get(usize::from(byte()?.checked_sub(1)?))?),
        _ => Ok(u16::from(tag - SHORT_ANSWER)),
    };
    let fuel = fuel_before.wrapping_add_signed(read_signed(bytes)?);
    (fuel <= MAX_FUEL).then_some(Call { answer, fuel })
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn call() -> impl Strategy<Value = Call> {
        let answer = prop_oneof![
            4 => (0..3u16).prop_map(Ok),
            1 => any::<u16>().prop_map(Ok),
            1 => (0..4usize).prop_map(|kind| Err(Fault::ALL[kind])),
        ];
        (answer, prop_oneof![0..3u64, 0..=MAX_FUEL]).prop_map(|(answer, fuel)| Call { answer, fuel })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn what_is_packed_comes_back(
            starts in vec(0..=MAX_FUEL, 0..4),
            runs in vec((call(), prop_oneof![9 => 1..3usize, 1 => 60..130usize]), 0..40),
        ) {
            let calls = runs.into_iter().flat_map(|(call, times)| vec![call; times]).collect();
            let (seat, mut packed) = (SeatRecord { starts, calls, ..SeatRecord::default() }, Vec::new());
            write(&mut packed, &seat);
            prop_assert_eq!(read(&mut &packed[..packed.len() - 1], seat.calls.len()), None);
            prop_assert_eq!(read(&mut &packed[..], seat.calls.len()), Some(seat));
        }

        #[test]
        fn any_bytes_give_that_many_calls_or_nothing(bytes in vec(any::<u8>(), 0..40), count in 0..20usize) {
            prop_assert!(read(&mut &bytes[..], count).is_none_or(|seat| seat.calls.len() == count));
        }
    }
}
