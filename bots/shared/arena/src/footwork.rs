//! How `trapper` and `cadence` walk and roll dice. They choose as the original game's scripts of those names do, so the
//! generator and the order of its draws are fixed.

use bout_sdk::arena::{Cell, Command, Direction};

use crate::{Directions, Situation};

pub struct Footwork {
    /// The state of a 32-bit SplitMix, since a script sees only the low half of its seed.
    dice: u32,
    /// Where the bot stood one and two ticks ago.
    trail: [Option<Cell>; 2],
}

impl Footwork {
    pub fn new(seed: u64) -> Self {
        Self { dice: seed as u32, trail: [None; 2] }
    }

    #[inline]
    fn roll(&mut self, sides: u32) -> u32 {
        self.dice = self.dice.wrapping_add(0x9e37_79b9);
        let mixed = [(16, 0x21f0_aaad), (15, 0x735a_2d97), (15, 1)]
            .into_iter()
            .fold(self.dice, |bits, (shift, factor)| (bits ^ bits >> shift).wrapping_mul(factor));
        mixed % sides
    }

    #[inline]
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.roll(out_of) < times
    }

    #[inline]
    pub fn pick(&mut self, choices: Directions) -> Option<Direction> {
        choices.pick(|count| self.roll(count))
    }

    /// Notes this tick's cell, and says whether walking has led nowhere: blocked, or back and forth. Call it every tick.
    #[inline]
    pub fn track(&mut self, now: &Situation) -> bool {
        let here = Some(now.me.cell);
        let [last, before] = self.trail;
        self.trail = [here, last];
        matches!(now.me.last, Some(Command::Move(_) | Command::Dash(_))) && (here == last || here == before)
    }

    /// A move toward the foe, or any move if `stuck`. The last step is drawn by lot, or two such bots would collide for ever.
    #[inline]
    pub fn advance(&mut self, now: &Situation, stuck: bool) -> Command {
        let way = if stuck {
            self.pick(Directions::such_that(|way| now.grid.step(now.me.cell, way).is_some()))
        } else {
            self.pick(now.gaps()).or_else(|| now.way_to_foe())
        };
        // The scripts take moves to be free, and are given a violation and this wait where they are not.
        now.or_wait(way.map(Command::Move))
    }
}
