//! A bot's trait, and the macro that exports it.

use crate::game::{Command, Observation, Setup};

/// A bot for this game. Name the type in [`game_bot!`](crate::game_bot) to export it.
pub trait Bot {
    /// Called before the bot is first asked, and again if it is restarted after a fault.
    fn start(setup: Setup) -> Self;

    /// Called in each step in which the bot's seat is asked.
    fn observe(&mut self, seen: &Observation) -> Command;
}

/// Exports a type that implements [`game::Bot`](crate::game::Bot) as this crate's bot. Use it once.
#[macro_export]
macro_rules! game_bot {
    ($bot:ty) => {
        const _: fn($crate::game::Setup) -> $bot = <$bot as $crate::game::Bot>::start;

        #[cfg(target_arch = "wasm32")]
        const _: () = {
            static BOUT_SLOT: $crate::abi::Slot<$bot> = $crate::abi::Slot::empty();
            struct BoutExport;

            impl $crate::bot_bindings::Guest for BoutExport {
                fn start(setup: $crate::game::Setup) {
                    // SAFETY: the host runs one call at a time.
                    unsafe { BOUT_SLOT.start($crate::game::seed(&setup), || <$bot as $crate::game::Bot>::start(setup)) }
                }

                fn observe(seen: $crate::game::Observation) -> $crate::game::Command {
                    // SAFETY: the host runs one call at a time.
                    unsafe { BOUT_SLOT.observe(|bot| <$bot as $crate::game::Bot>::observe(bot, &seen)) }
                }
            }

    $crate::bot_bindings::export!(BoutExport with_types_in $crate::bot_bindings);
        };
    };
}

/// For a game whose setup has no seed. The host's random bytes follow from the bot's own seed.
#[allow(dead_code)]
pub(crate) fn seed_from_host() -> u64 {
    #[cfg(target_arch = "wasm32")]
    {
        #[link(wasm_import_module = "wasi_snapshot_preview1")]
        unsafe extern "C" {
            fn random_get(bytes: *mut u8, length: usize) -> u32;
        }
        let mut bytes = [0; 8];
        // SAFETY: the host writes just these bytes.
        unsafe { random_get(bytes.as_mut_ptr(), bytes.len()) };
        u64::from_le_bytes(bytes)
    }
    #[cfg(not(target_arch = "wasm32"))]
    crate::testing::random_from_host()
}
