//! Expectimax over simultaneous commands, deepened a tick at a time until the fuel is spent. Values are in hits.

use bout_sdk::Rng;
use bout_sdk::arena::{Command, Observation};

use crate::duel::{Action, Arena, Duel, NOWHERE};
use crate::habits::{Habits, Replies};
use crate::pace::Pace;

/// Sooner is better, or the bot would always put its attack off to the edge of its sight.
const DISCOUNT: f32 = 0.95;
/// Winning, over and above the last hit.
const VICTORY: f32 = 1.5;
/// What walking toward the foe is worth when nothing else is in sight.
const CURIOSITY: f32 = 0.02;
const DEEPEST: u16 = 12;
/// Within this distance a strike can land, unless the foe dashes into it.
pub const STRIKING_RANGE: u16 = 2;
/// Beyond this there is nothing to think about.
pub const THINKING_RANGE: u16 = 4;

pub struct Search<'a> {
    arena: &'a Arena,
    habits: &'a Habits,
    memo: &'a mut Memo,
    pace: Pace,
    ticks_left: u16,
    /// Whether the current depth ends with the match.
    sees_the_end: bool,
}

impl<'a> Search<'a> {
    pub fn new(arena: &'a Arena, habits: &'a Habits, memo: &'a mut Memo, pace: Pace, seen: &Observation) -> Self {
        let ticks_left = arena.rules.tick_limit.saturating_sub(seen.tick).max(1);
        memo.forget();
        Self { arena, habits, memo, pace, ticks_left, sees_the_end: false }
    }

    /// The best command of the deepest search that the fuel allows; `approach` if it allows none.
    pub fn best_command(mut self, duel: Duel, approach: Command, rng: &mut Rng) -> Command {
        let mut best = approach;
        let _ = self.deepen(duel, approach, rng, &mut best);
        best
    }

    fn deepen(&mut self, duel: Duel, approach: Command, rng: &mut Rng, best: &mut Command) -> Option<()> {
        self.pace.step()?;
        let replies = self.habits.replies(self.arena, duel);
        let mut choices = [Choice { action: Action::BLANK, bias: 0.0, value: 0.0 }; 14];
        let mut count = 0;
        self.arena.actions(duel.me, duel.foe, |action| {
            // A little noise settles ties, so that no two bots dance in step for ever.
            let bias = rng.below(100) as f32 * 1e-4 + if action.command == approach { CURIOSITY } else { 0.0 };
            choices[count] = Choice { action, bias, value: 0.0 };
            count += 1;
        });
        let choices = &mut choices[..count];
        let favourite = choices.iter().position(|choice| choice.action.command == approach);
        choices.swap(0, favourite.unwrap_or(0));

        for depth in 1..=self.ticks_left.min(DEEPEST) {
            if depth == self.ticks_left {
                self.sees_the_end = true;
                self.memo.forget();
            }
            // The last depth's best comes first, so whatever has beaten it when the fuel ends is better still.
            for next in 0..choices.len() {
                let Choice { action, bias, .. } = choices[next];
                choices[next].value = bias + self.expect(duel, action, &replies, depth as u8)?;
                let place = choices[..next].partition_point(|earlier| earlier.value >= choices[next].value);
                (place..next).rev().for_each(|at| choices.swap(at, at + 1));
                *best = choices[0].action.command;
            }
        }
        Some(())
    }

    /// The value of playing `mine` now and the best commands after it, for `depth` ticks in all.
    #[inline]
    fn expect(&mut self, duel: Duel, mine: Action, replies: &Replies, depth: u8) -> Option<f32> {
        self.pace.step()?;
        let mut expected = 0.0;
        for &(theirs, chance) in replies.as_slice() {
            let next = self.arena.resolve(duel, mine, theirs);
            let dealt = if next.foe.hp < duel.foe.hp { 1.0 } else { 0.0 };
            let taken = if next.me.hp < duel.me.hp { 1.0 } else { 0.0 };
            let future = if next.me.hp == 0 || next.foe.hp == 0 || depth == 1 && self.sees_the_end {
                self.verdict(next)
            } else if depth == 1 || self.is_quiet(next, depth - 1) && !self.sees_the_end {
                0.0
            } else {
                DISCOUNT * self.value(next, depth - 1)?
            };
            expected += chance * (dealt - taken + future);
        }
        Some(expected)
    }

    /// Whether the next `depth` ticks can be passed over. One tick with no strike of mine gains nothing, and a step
    /// aside nearly always keeps it from losing anything.
    #[inline]
    fn is_quiet(&self, duel: Duel, depth: u8) -> bool {
        if depth == 1 {
            duel.distance() > STRIKING_RANGE || duel.me.energy < self.arena.rules.cost.strike
        } else {
            duel.distance() > THINKING_RANGE
        }
    }

    fn verdict(&self, Duel { me, foe }: Duel) -> f32 {
        match me.hp.cmp(&foe.hp) {
            std::cmp::Ordering::Greater => VICTORY,
            std::cmp::Ordering::Equal => 0.0,
            std::cmp::Ordering::Less => -VICTORY,
        }
    }

    #[inline]
    fn value(&mut self, duel: Duel, depth: u8) -> Option<f32> {
        let key = duel.key() << 8 | u64::from(depth);
        self.memo.recall(key).or_else(|| {
            let value = self.explore(duel, depth)?;
            self.memo.keep(key, value);
            Some(value)
        })
    }

    #[inline(never)]
    fn explore(&mut self, duel: Duel, depth: u8) -> Option<f32> {
        self.pace.step()?;
        let replies = self.habits.replies(self.arena, duel);
        let (mut actions, mut count) = ([Action::BLANK; 14], 0);
        self.arena.actions(duel.me, duel.foe, |action| {
            actions[count] = action;
            count += 1;
        });
        // On the last tick only a strike can gain, so once nothing is lost the other commands need no look.
        let only_strikes_gain = depth == 1 && !self.sees_the_end;
        let mut best = f32::MIN;
        for &mine in &actions[..count] {
            if !(only_strikes_gain && best >= 0.0 && mine.struck == NOWHERE) {
                best = best.max(self.expect(duel, mine, &replies, depth)?);
            }
        }
        Some(best)
    }
}

#[derive(Clone, Copy)]
struct Choice {
    action: Action,
    bias: f32,
    value: f32,
}

/// Values already worked out, since many orders of commands lead to one position.
pub struct Memo {
    /// A key, the era that it was kept in, and its value.
    entries: Vec<(u64, u32, f32)>,
    era: u32,
}

impl Memo {
    /// With room for the positions that `fuel` pays for.
    pub fn for_fuel(fuel: u64) -> Self {
        Self { entries: vec![(0, 0, 0.0); (fuel / 1024).clamp(256, 1 << 17).next_power_of_two() as usize], era: 0 }
    }

    fn forget(&mut self) {
        self.era += 1;
    }

    #[inline]
    fn recall(&self, key: u64) -> Option<f32> {
        let (kept, era, value) = self.entries[self.slot(key)];
        (kept == key && era == self.era).then_some(value)
    }

    #[inline]
    fn keep(&mut self, key: u64, value: f32) {
        let slot = self.slot(key);
        self.entries[slot] = (key, self.era, value);
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.entries.len() - 1)
    }
}
