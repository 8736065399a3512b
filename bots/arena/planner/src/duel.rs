//! The rules of a tick, in a form that is cheap to search.

use bout_sdk::arena::{Cell, Command, Direction, Fighter, Grid, Observation, Rules};

/// A cell as `y * 64 + x`.
pub type Spot = u16;

/// What an action strikes if it is no strike.
pub const NOWHERE: Spot = Spot::MAX;

fn spot(cell: Cell) -> Spot {
    Spot::from(cell.y) << 6 | Spot::from(cell.x)
}

#[inline]
pub fn distance(one: Spot, other: Spot) -> u16 {
    (one & 63).abs_diff(other & 63) + (one >> 6).abs_diff(other >> 6)
}

#[derive(Clone, Copy)]
pub struct Side {
    pub spot: Spot,
    pub hp: u8,
    pub energy: u8,
}

/// A position.
#[derive(Clone, Copy)]
pub struct Duel {
    pub me: Side,
    pub foe: Side,
}

impl Duel {
    pub fn of(seen: &Observation) -> Self {
        let side = |fighter: Fighter| Side { spot: spot(fighter.cell), hp: fighter.hp, energy: fighter.energy };
        Self { me: side(seen.me), foe: side(seen.foe) }
    }

    #[inline]
    pub fn distance(self) -> u16 {
        distance(self.me.spot, self.foe.spot)
    }

    /// The position in 56 bits.
    #[inline]
    pub fn key(self) -> u64 {
        let bits = |side: Side| u64::from(side.spot) << 16 | u64::from(side.hp) << 8 | u64::from(side.energy);
        bits(self.me) << 28 | bits(self.foe)
    }
}

/// A command with all that follows from it whatever the other bot does.
#[derive(Clone, Copy)]
pub struct Action {
    pub command: Command,
    /// Where it leads if the two do not collide.
    pub target: Spot,
    pub struck: Spot,
    /// What is left afterwards.
    pub energy: u8,
}

impl Action {
    pub const BLANK: Self = Self { command: Command::Wait, target: 0, struck: NOWHERE, energy: 0 };
}

/// The rules, and for each spot where its four moves and four dashes end.
pub struct Arena {
    pub rules: Rules,
    exits: Vec<[[Spot; 4]; 2]>,
}

impl Arena {
    pub fn new(rules: Rules, grid: &Grid) -> Self {
        let mut exits = vec![[[0; 4]; 2]; usize::from(rules.size) << 6];
        for cell in (0..rules.size).flat_map(|y| (0..rules.size).map(move |x| Cell::new(x, y))) {
            let ends = |steps| Direction::ALL.map(|way| spot(grid.dash_landing(cell, way, steps).unwrap_or(cell)));
            exits[usize::from(spot(cell))] = [ends(1), ends(rules.dash_distance)];
        }
        Self { rules, exits }
    }

    /// Calls `each` with the actions that `side` can pay for, less those that are only a dearer wait.
    #[inline]
    pub fn actions(&self, side: Side, other: Side, mut each: impl FnMut(Action)) {
        let Rules { cost, dash_distance, .. } = self.rules;
        let rested = side.energy.saturating_add(self.rules.energy_regen).min(self.rules.energy_max);
        let mut offer = |command, cost: u8, target, struck| {
            if side.energy >= cost {
                each(Action { command, target, struck, energy: rested - cost });
            }
        };
        offer(Command::Wait, 0, side.spot, NOWHERE);
        let apart = distance(side.spot, other.spot);
        if apart == 1 && other.energy >= cost.strike {
            offer(Command::Guard, cost.guard, side.spot, NOWHERE);
        }
        let [moves, dashes] = &self.exits[usize::from(side.spot)];
        let their_dashes = &self.exits[usize::from(other.spot)][1];
        for way in Direction::ALL {
            let (next, landing) = (moves[way as usize], dashes[way as usize]);
            if next == side.spot {
                continue;
            }
            offer(Command::Move(way), cost.r#move, next, NOWHERE);
            if landing != side.spot && (dash_distance > 1 || cost.dash < cost.r#move) {
                offer(Command::Dash(way), cost.dash, landing, NOWHERE);
            }
            if distance(next, other.spot) <= 1 || apart > 2 && their_dashes.contains(&next) {
                offer(Command::Strike(way), cost.strike, side.spot, next);
            }
        }
    }

    /// The position after one tick.
    #[inline]
    pub fn resolve(&self, Duel { me, foe }: Duel, mine: Action, theirs: Action) -> Duel {
        let collide = mine.target == theirs.target || mine.target == foe.spot && theirs.target == me.spot;
        let after = |side: Side, own: Action, other: Action| {
            let spot = if collide { side.spot } else { own.target };
            let hit = other.struck == spot && !matches!(own.command, Command::Guard);
            Side { spot, hp: if hit { side.hp.saturating_sub(self.rules.damage) } else { side.hp }, energy: own.energy }
        };
        Duel { me: after(me, mine, theirs), foe: after(foe, theirs, mine) }
    }
}
