//! The arena's types as the canonical ABI lays them out, and the macro that exports a bot.

use super::{Cell, Command, Costs, Direction, Fighter, Grid, Observation, Rules, Setup};

/// Exports a type that implements [`arena::Bot`](crate::arena::Bot) as this crate's bot. Use it once.
#[macro_export]
macro_rules! arena_bot {
    ($bot:ty) => {
        const _: fn($crate::arena::Setup) -> $bot = <$bot as $crate::arena::Bot>::start;

        #[cfg(target_arch = "wasm32")]
        const _: () = {
            static BOUT_SLOT: $crate::abi::Slot<$bot> = $crate::abi::Slot::empty();

            /// The host allocates only parameters and the walls. A fixed place spares a bot the allocator's first page.
            #[unsafe(export_name = "cabi_realloc")]
            extern "C" fn bout_realloc(_old: usize, _old_size: usize, _align: usize, size: usize) -> *mut u8 {
                const CELLS: usize = $crate::arena::Grid::MAX_SIZE.pow(2);
                static mut WALLS: [bool; CELLS] = [false; CELLS];
                if let Some(room) = $crate::abi::room_for_param(size) {
                    return room;
                }
                assert!(size <= CELLS);
                (&raw mut WALLS).cast()
            }

            #[unsafe(export_name = "bout:games/arena@1.0.0#start")]
            #[rustfmt::skip]
            unsafe extern "C" fn bout_start(
                seed: u64, size: u32, tick_limit: u32, hp: u32, damage: u32, energy_max: u32, energy_regen: u32,
                dash_distance: u32, r#move: u32, dash: u32, strike: u32, guard: u32, walls: *const bool, cells: usize,
            ) {
                let rules = [size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, r#move, dash, strike, guard];
                // SAFETY: the host wrote `cells` booleans there, and runs one call at a time.
                unsafe {
                    let walls = ::core::slice::from_raw_parts(walls, cells);
                    BOUT_SLOT.start(seed, || <$bot as $crate::arena::Bot>::start($crate::arena::abi::setup(seed, rules, walls)));
                }
            }

            #[unsafe(export_name = "bout:games/arena@1.0.0#observe")]
            #[rustfmt::skip]
            unsafe extern "C" fn bout_observe(
                tick: u32,
                m0: u32, m1: u32, m2: u32, m3: u32, m4: u32, m5: u32, m6: u32,
                f0: u32, f1: u32, f2: u32, f3: u32, f4: u32, f5: u32, f6: u32,
            ) -> *const [u8; 2] {
                static mut ANSWER: [u8; 2] = [0; 2];
                let seen = $crate::arena::abi::observation(tick, [m0, m1, m2, m3, m4, m5, m6], [f0, f1, f2, f3, f4, f5, f6]);
                // SAFETY: the host runs one call at a time.
                unsafe {
                    let command = BOUT_SLOT.observe(|bot| <$bot as $crate::arena::Bot>::observe(bot, &seen));
                    ANSWER = $crate::arena::abi::answer(command);
                }
                &raw const ANSWER
            }
        };
    };
}

#[inline]
pub fn setup(seed: u64, flat: [u32; 11], walls: &[bool]) -> Setup {
    let [size, _, hp, damage, energy_max, energy_regen, dash_distance, r#move, dash, strike, guard] =
        flat.map(|figure| figure as u8);
    let cost = Costs { r#move, dash, strike, guard };
    let rules = Rules { size, tick_limit: flat[1] as u16, hp, damage, energy_max, energy_regen, dash_distance, cost };
    Setup { seed, rules, grid: Grid::new(size, walls) }
}

#[inline]
pub fn observation(tick: u32, me: [u32; 7], foe: [u32; 7]) -> Observation {
    Observation { tick: tick as u16, me: fighter(me), foe: fighter(foe) }
}

#[inline]
fn fighter([x, y, hp, energy, has_last, case, direction]: [u32; 7]) -> Fighter {
    let direction = match direction & 3 {
        0 => Direction::North,
        1 => Direction::South,
        2 => Direction::East,
        _ => Direction::West,
    };
    let last = match case {
        0 => Command::Wait,
        1 => Command::Guard,
        2 => Command::Move(direction),
        3 => Command::Dash(direction),
        _ => Command::Strike(direction),
    };
    Fighter {
        cell: Cell::new(x as u8, y as u8),
        hp: hp as u8,
        energy: energy as u8,
        last: (has_last != 0).then_some(last),
    }
}

/// The variant's case, then its direction.
#[inline]
pub fn answer(command: Command) -> [u8; 2] {
    match command {
        Command::Wait => [0, 0],
        Command::Guard => [1, 0],
        Command::Move(direction) => [2, direction as u8],
        Command::Dash(direction) => [3, direction as u8],
        Command::Strike(direction) => [4, direction as u8],
    }
}
