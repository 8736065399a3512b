//! A game's rules. One instance referees one match, and seats count from 0.

use crate::game::{Command, Observation, Rules, Setup};
pub use crate::picture::seat_colour;
use crate::referee_bindings::types::Turn;
pub use crate::referee_bindings::types::{Figure, Outcome, Picture, Shape, Violation};

/// Name the type in [`referee!`](crate::referee!) to export it.
pub trait Referee: Sized {
    /// Begins a match. All chance must follow from `seed`. An error refuses the rules, with that message.
    fn new(rules: Rules, seats: u8, seed: u64) -> Result<Self, String>;

    /// What a bot is told when it starts or restarts. `seed` is that bot's own.
    fn setup(&self, seat: u8, seed: u64) -> Setup;

    /// The seats that the coming step asks, all at once. Not called once there is an outcome.
    fn to_act(&self) -> Vec<u8>;

    /// What a seat that is asked sees.
    fn observation(&self, seat: u8) -> Observation;

    /// Plays a step. `commands` has an item for every seat: `None` if it was not asked, faulted or has forfeited.
    fn advance(&mut self, commands: &[Option<Command>]) -> Vec<Violation>;

    /// `None` while the match goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// The commands that cause no violation now. They give the game a `random` house bot, action masks and buttons.
    fn legal(&self, _seat: u8) -> Option<Vec<Command>> {
        None
    }

    /// The position as this seat may see it, or all of it for `None`.
    fn draw(&self, _seat: Option<u8>) -> Option<Picture> {
        None
    }
}

/// Answers all of a step's questions at once, so that a step is one call from the host.
#[doc(hidden)]
#[inline]
pub fn turn(referee: &impl Referee, violations: Vec<Violation>) -> Turn {
    let outcome = referee.outcome();
    let seats = if outcome.is_none() { referee.to_act() } else { Vec::new() };
    let asked = seats.into_iter().map(|seat| (seat, referee.observation(seat))).collect();
    Turn { violations, asked, outcome }
}

/// Exports a type that implements [`Referee`](crate::referee::Referee) as this crate's referee. Use it once.
///
/// It also sets the crate's global allocator.
#[macro_export]
macro_rules! referee {
    ($referee:ty) => {
        const _: fn(&$referee) -> ::std::vec::Vec<u8> = <$referee as $crate::referee::Referee>::to_act;

        #[cfg(target_arch = "wasm32")]
        const _: () = {
            static BOUT_SLOT: $crate::abi::Slot<::core::option::Option<$referee>> = $crate::abi::Slot::empty();
            #[global_allocator]
            static BOUT_ALLOCATOR: $crate::allocator::SmallFirst = $crate::allocator::SmallFirst::new();
            struct BoutExport;

            // SAFETY: only the host calls into it, and runs one call at a time.
            unsafe impl $crate::referee::exported::Exported for BoutExport {
                type Referee = $referee;

                #[inline]
                fn slot() -> &'static $crate::abi::Slot<::core::option::Option<$referee>> {
                    &BOUT_SLOT
                }
            }

    $crate::referee_bindings::export!(BoutExport with_types_in $crate::referee_bindings);
        };
    };
}

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod exported {
    use super::*;
    use crate::abi::Slot;
    use crate::referee_bindings::{types::Guest, with_rules};

    /// # Safety
    /// No two calls on the slot may run at once.
    pub unsafe trait Exported: 'static {
        type Referee: Referee;

        /// Holds `None` if the rules were refused.
        fn slot() -> &'static Slot<Option<Self::Referee>>;
    }

    #[inline]
    fn with<E: Exported, Answer>(call: impl FnOnce(&mut E::Referee) -> Answer) -> Answer {
        // SAFETY: the trait's promise.
        unsafe { E::slot().observe(|referee| call(referee.as_mut().expect("the match has begun"))) }
    }

    fn begin<E: Exported>(rules: Rules, seats: u8, seed: u64) -> Result<Turn, String> {
        let mut refusal = None;
        let new = || E::Referee::new(rules, seats, seed).map_err(|message| refusal = Some(message)).ok();
        // SAFETY: the trait's promise.
        unsafe { E::slot().start(seed, new) };
        refusal.map_or_else(|| Ok(with::<E, _>(|referee| turn(referee, Vec::new()))), Err)
    }

    impl<E: Exported> Guest for E {
        with_rules!(begin::<E>);

        fn setup_of(seat: u8, seed: u64) -> Setup {
            with::<E, _>(|referee| referee.setup(seat, seed))
        }

        #[inline]
        fn advance(commands: Vec<Option<Command>>) -> Turn {
            with::<E, _>(|referee| {
                let violations = referee.advance(&commands);
                turn(referee, violations)
            })
        }

        fn legal(seat: u8) -> Option<Vec<Command>> {
            with::<E, _>(|referee| referee.legal(seat))
        }

        fn draw(seat: Option<u8>) -> Option<Picture> {
            with::<E, _>(|referee| referee.draw(seat))
        }
    }
}
