//! `cadence` counts which kind of command follows which in its foe, and counters the one that it expects.

use bout_sdk::arena::{Bot, Command, Direction, Observation, Setup};
use house_arena::{Footwork, Situation};

pub struct Cadence {
    setup: Setup,
    feet: Footwork,
    rhythm: Rhythm,
}

impl Bot for Cadence {
    fn start(setup: Setup) -> Self {
        Self { feet: Footwork::new(setup.seed), setup, rhythm: Rhythm::default() }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let now = Situation::new(&self.setup, seen);
        let feet = &mut self.feet;
        let stuck = feet.track(&now);
        self.rhythm.hear(seen.foe.last.map(Kind::of));
        if now.distance() > 2 {
            feet.advance(&now, stuck)
        } else if let Some(at_foe) = now.contact() {
            fight(&now, at_foe, self.rhythm.expected(), feet)
        } else {
            stand_off(&now, self.rhythm.expected(), feet)
        }
    }
}

fn fight(now: &Situation, at_foe: Direction, expected: Option<Kind>, feet: &mut Footwork) -> Command {
    let guard_helps = now.can_guard() && now.foe_can_strike();
    match expected {
        _ if now.has_opening() => Command::Strike(at_foe),
        Some(Kind::Strike) if guard_helps => Command::Guard,
        Some(Kind::Move | Kind::Dash | Kind::Wait) if now.can_strike() => Command::Strike(at_foe),
        Some(Kind::Guard) => Command::Wait,
        _ if guard_helps && feet.chance(5, 10) => Command::Guard,
        _ if now.can_strike() && feet.chance(6, 10) => Command::Strike(at_foe),
        _ => Command::Wait,
    }
}

/// Two cells apart, where whoever steps in first may walk into a strike.
fn stand_off(now: &Situation, expected: Option<Kind>, feet: &mut Footwork) -> Command {
    let gaps = now.gaps();
    let swings = match expected {
        _ if gaps.count() == 0 => false,
        Some(Kind::Move | Kind::Dash) if now.can_strike() => true,
        _ if now.is_pressed() || now.is_rested() && !now.foe_can_strike() => return feet.advance(now, false),
        _ => now.is_rested() && now.can_strike() && feet.chance(4, 10),
    };
    swings.then(|| feet.pick(gaps)).flatten().map_or(Command::Wait, Command::Strike)
}

/// A command without its direction.
#[derive(Clone, Copy)]
enum Kind {
    Wait,
    Guard,
    Move,
    Dash,
    Strike,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Wait, Self::Guard, Self::Move, Self::Dash, Self::Strike];

    fn of(command: Command) -> Self {
        match command {
            Command::Wait => Self::Wait,
            Command::Guard => Self::Guard,
            Command::Move(_) => Self::Move,
            Command::Dash(_) => Self::Dash,
            Command::Strike(_) => Self::Strike,
        }
    }
}

/// How often each kind has followed each.
#[derive(Default)]
struct Rhythm {
    followers: [[u32; 5]; 5],
    latest: Option<Kind>,
}

impl Rhythm {
    /// Fewer cases than this prove nothing.
    const ENOUGH: u32 = 4;

    fn hear(&mut self, kind: Option<Kind>) {
        if let (Some(before), Some(after)) = (self.latest, kind) {
            self.followers[before as usize][after as usize] += 1;
        }
        self.latest = kind;
    }

    /// The kind that has followed the latest one more often than not.
    fn expected(&self) -> Option<Kind> {
        let counts = &self.followers[self.latest? as usize];
        let cases: u32 = counts.iter().sum();
        Kind::ALL.into_iter().find(|&kind| cases >= Self::ENOUGH && counts[kind as usize] * 2 > cases)
    }
}

bout_sdk::arena_bot!(Cadence);
