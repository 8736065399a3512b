//! Baseball's types as the canonical ABI lays them out, and the macro that exports a bot.

use super::{Ask, Code, Observation, RoundResult, Rules, Score, Scored, Setup, Verdict};

/// Exports a type that implements [`baseball::Bot`](crate::baseball::Bot) as this crate's bot. Use it once.
#[macro_export]
macro_rules! baseball_bot {
    ($bot:ty) => {
        const _: fn($crate::baseball::Setup) -> $bot = <$bot as $crate::baseball::Bot>::start;

        #[cfg(target_arch = "wasm32")]
        const _: () = {
            static BOUT_SLOT: $crate::abi::Slot<$bot> = $crate::abi::Slot::empty();

            /// The host allocates only parameters.
            #[unsafe(export_name = "cabi_realloc")]
            extern "C" fn bout_realloc(_old: usize, _old_size: usize, _align: usize, size: usize) -> *mut u8 {
                $crate::abi::room_for_param(size).unwrap_or(::core::ptr::null_mut())
            }

            #[unsafe(export_name = "bout:games/baseball@1.0.0#start")]
            #[rustfmt::skip]
            unsafe extern "C" fn bout_start(
                seed: u64, digits: u32, rounds: u32, turn_limit: u32, won: u32, lost: u32, drawn: u32, s0: u32, s1: u32,
            ) {
                let setup = $crate::baseball::abi::setup(seed, [digits, rounds, turn_limit], [won, lost, drawn], [s0, s1]);
                // SAFETY: the host runs one call at a time.
                unsafe { BOUT_SLOT.start(seed, || <$bot as $crate::baseball::Bot>::start(setup)) }
            }

            #[unsafe(export_name = "bout:games/baseball@1.0.0#observe")]
            #[rustfmt::skip]
            unsafe extern "C" fn bout_observe(
                ask: u32, round: u32, turn: u32,
                m0: u32, m1: u32, m2: u32, m3: u32,
                t0: u32, t1: u32, t2: u32, t3: u32,
                e0: u32, e1: u32, e2: u32, e3: u32,
            ) -> u32 {
                let seen =
                    $crate::baseball::abi::observation([ask, round, turn], [m0, m1, m2, m3], [t0, t1, t2, t3], [e0, e1, e2, e3]);
                // SAFETY: the host runs one call at a time.
                unsafe { BOUT_SLOT.observe(|bot| <$bot as $crate::baseball::Bot>::observe(bot, &seen)) }.into()
            }
        };
    };
}

#[inline]
pub fn setup(seed: u64, rules: [u32; 3], tally: [u32; 3], secret: [u32; 2]) -> Setup {
    let [digits, rounds, turn_limit] = rules.map(|figure| figure as u8);
    let [won, lost, drawn] = tally.map(|count| count as u8);
    Setup { seed, rules: Rules { digits, rounds, turn_limit }, won, lost, drawn, secret: code(secret) }
}

#[inline]
pub fn observation([ask, round, turn]: [u32; 3], mine: [u32; 4], theirs: [u32; 4], ended: [u32; 4]) -> Observation {
    let ask = match ask {
        0 => Ask::Secret,
        1 => Ask::Guess,
        _ => Ask::Nothing,
    };
    let (round, turn) = (round as u8, turn as u8);
    Observation { ask, round, turn, mine: scored(mine), theirs: scored(theirs), ended: round_result(ended) }
}

#[inline]
fn code([present, code]: [u32; 2]) -> Option<Code> {
    (present != 0).then_some(code as Code)
}

#[inline]
fn scored([present, guess, strikes, balls]: [u32; 4]) -> Option<Scored> {
    let score = Score { strikes: strikes as u8, balls: balls as u8 };
    (present != 0).then_some(Scored { guess: guess as Code, score })
}

#[inline]
fn round_result([present, verdict, has_secret, secret]: [u32; 4]) -> Option<RoundResult> {
    let verdict = match verdict {
        0 => Verdict::Won,
        1 => Verdict::Lost,
        _ => Verdict::Drawn,
    };
    (present != 0).then_some(RoundResult { verdict, foe_secret: code([has_secret, secret]) })
}
