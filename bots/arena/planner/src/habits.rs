//! A model of the foe: how often it has done each kind of thing in each kind of position.

use bout_sdk::arena::Command;

use crate::duel::{Action, Arena, Duel, distance};

/// What an action is for, wherever on the board it is played.
#[derive(Clone, Copy)]
enum Intent {
    Rest,
    Guard,
    Strike,
    StepIn,
    StepOut,
    DashIn,
    DashOut,
}

const INTENTS: usize = 7;

/// Adjacent, two apart, three, more.
const RANGES: usize = 4;
/// What is expected of a stranger at each range. It errs on the side of being struck.
const PRIOR: [[f32; INTENTS]; RANGES] = [
    [0.15, 0.20, 0.50, 0.02, 0.10, 0.01, 0.02],
    [0.25, 0.00, 0.40, 0.28, 0.04, 0.02, 0.01],
    [0.20, 0.00, 0.15, 0.50, 0.04, 0.10, 0.01],
    [0.20, 0.00, 0.05, 0.60, 0.04, 0.10, 0.01],
];
/// A broad kind of position is a range and whether the foe can strike.
const BROAD: usize = RANGES * 2;
/// A narrow one adds whether the foe's energy is full, whether I can strike, and whether we share a row or column.
const NARROW_PER_BROAD: usize = 8;

/// An unlikely reply is not worth its fuel, unless it is a strike.
const NEGLIGIBLE: f32 = 0.03;

/// The foe's likely actions, with chances that add up to 1.
pub struct Replies {
    list: [(Action, f32); 14],
    count: usize,
}

impl Replies {
    #[inline]
    pub fn as_slice(&self) -> &[(Action, f32)] {
        &self.list[..self.count]
    }
}

pub struct Habits {
    broad: [Tally; BROAD],
    narrow: [Tally; BROAD * NARROW_PER_BROAD],
}

impl Habits {
    pub fn new() -> Self {
        Self { broad: [Tally::default(); BROAD], narrow: [Tally::default(); BROAD * NARROW_PER_BROAD] }
    }

    /// Notes what the foe played in `duel`.
    pub fn learn(&mut self, arena: &Arena, duel: Duel, command: Command) {
        // A command that could achieve nothing was a rest.
        let mut played = Intent::Rest;
        arena.actions(duel.foe, duel.me, |action| {
            if action.command == command {
                played = intent(duel, action);
            }
        });
        let kind = narrow_kind(arena, duel);
        self.narrow[kind].add(played);
        self.broad[kind / NARROW_PER_BROAD].add(played);
    }

    pub fn replies(&self, arena: &Arena, duel: Duel) -> Replies {
        let kind = narrow_kind(arena, duel);
        let broad = self.broad[kind / NARROW_PER_BROAD].blend(PRIOR[kind / NARROW_PER_BROAD / 2]);
        let chances = self.narrow[kind].blend(broad);

        let mut replies = Replies { list: [(Action::BLANK, 0.0); 14], count: 0 };
        let mut intents = [Intent::Rest; 14];
        let mut ways = [0.0; INTENTS];
        arena.actions(duel.foe, duel.me, |action| {
            let intent = intent(duel, action);
            if chances[intent as usize] >= NEGLIGIBLE || matches!(intent, Intent::Rest | Intent::Strike) {
                (replies.list[replies.count].0, intents[replies.count]) = (action, intent);
                ways[intent as usize] += 1.0;
                replies.count += 1;
            }
        });
        let possible: f32 = chances.iter().zip(ways).filter(|&(_, ways)| ways > 0.0).map(|(chance, _)| chance).sum();
        for ((_, chance), intent) in replies.list[..replies.count].iter_mut().zip(intents) {
            *chance = chances[intent as usize] / (ways[intent as usize] * possible);
        }
        replies
    }
}

#[inline]
fn intent(duel: Duel, action: Action) -> Intent {
    let closer = || distance(action.target, duel.me.spot) < duel.distance();
    match action.command {
        Command::Wait => Intent::Rest,
        Command::Guard => Intent::Guard,
        Command::Strike(_) => Intent::Strike,
        Command::Move(_) if closer() => Intent::StepIn,
        Command::Move(_) => Intent::StepOut,
        Command::Dash(_) if closer() => Intent::DashIn,
        Command::Dash(_) => Intent::DashOut,
    }
}

#[inline]
fn narrow_kind(arena: &Arena, duel @ Duel { me, foe }: Duel) -> usize {
    let (strike, apart) = (arena.rules.cost.strike, me.spot ^ foe.spot);
    let in_line = apart < 64 || apart & 63 == 0;
    let traits = [foe.energy >= strike, foe.energy == arena.rules.energy_max, me.energy >= strike, in_line];
    let range = usize::from(duel.distance()).clamp(1, RANGES) - 1;
    traits.into_iter().fold(range, |kind, holds| kind * 2 + usize::from(holds))
}

/// Counts of intents, in which old cases fade, since a foe may change its ways.
#[derive(Clone, Copy, Default)]
struct Tally {
    counts: [f32; INTENTS],
    total: f32,
}

impl Tally {
    const KEPT: f32 = 0.92;
    /// The expectation that a tally starts from weighs as much as this many cases.
    const PRIOR_CASES: f32 = 1.5;

    fn add(&mut self, intent: Intent) {
        self.counts = self.counts.map(|count| count * Self::KEPT);
        self.counts[intent as usize] += 1.0;
        self.total = self.total * Self::KEPT + 1.0;
    }

    #[inline]
    fn blend(&self, expected: [f32; INTENTS]) -> [f32; INTENTS] {
        let scale = 1.0 / (self.total + Self::PRIOR_CASES);
        std::array::from_fn(|intent| (self.counts[intent] + expected[intent] * Self::PRIOR_CASES) * scale)
    }
}
