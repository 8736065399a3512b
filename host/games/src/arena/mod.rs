//! The arena: a duel on a square grid, both bots choosing at once.

mod account;
mod board;
mod command;
mod json;
mod rules;
mod wit_json;

pub use board::{Board, Cell};
use bout_core::{Digest, Figure, Game, Outcome, Preimage, Seat};
pub use command::{Command, Direction};
pub use rules::{Costs, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    pub rules: Rules,
    pub board: Board,
    pub fighters: [Fighter; 2],
    pub violations: [u16; 2],
    /// Ticks played so far.
    pub tick: u16,
    /// What the bots asked for on the last tick; none for a fault.
    asked: [Option<Command>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub cell: Cell,
    pub hp: u8,
    pub energy: u8,
    /// What was played last tick; none on the first.
    pub last: Option<Command>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub seed: u64,
    pub rules: Rules,
    /// Row by row.
    pub walls: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observation {
    pub tick: u16,
    pub me: Fighter,
    pub foe: Fighter,
}

impl Arena {
    pub fn on(board: Board, rules: Rules) -> Self {
        let fighters = board.starts.map(|cell| Fighter { cell, hp: rules.hp, energy: rules.energy_max, last: None });
        Self { rules, board, fighters, violations: [0; 2], tick: 0, asked: [None; 2] }
    }

    /// Takes the energy for a command, and says what is played.
    #[inline]
    fn pay(&mut self, seat: usize, asked: Option<Command>) -> Command {
        let (rules, fighter) = (&self.rules, &mut self.fighters[seat]);
        let affordable = asked.filter(|&command| rules.cost.of(command) <= fighter.energy);
        self.violations[seat] += u16::from(affordable.is_none());
        let played = affordable.unwrap_or(Command::Wait);
        fighter.energy =
            fighter.energy.saturating_add(rules.energy_regen).min(rules.energy_max) - rules.cost.of(played);
        fighter.last = Some(played);
        played
    }

    #[inline]
    fn target(&self, from: Cell, command: Command) -> Cell {
        let (direction, steps) = match command {
            Command::Move(direction) => (direction, 1),
            Command::Dash(direction) => (direction, self.rules.dash_distance),
            _ => return from,
        };
        (0..steps).try_fold(from, |cell, _| self.board.open_neighbour(cell, direction)).unwrap_or(from)
    }

    /// Whether the seat's last command was a strike at the cell where its foe stands.
    #[inline]
    fn aimed_at_foe(&self, seat: usize) -> bool {
        let (striker, foe) = (&self.fighters[seat], &self.fighters[1 - seat]);
        matches!(striker.last, Some(Command::Strike(direction)) if striker.cell.next(direction) == foe.cell)
    }
}

impl Game for Arena {
    const NAME: &'static str = "arena";
    const FIGURES: &'static [Figure] = rules::FIGURES;

    type Rules = Rules;
    type Setup = Setup;
    type Observation = Observation;
    type Command = Command;

    fn presets() -> Vec<(&'static str, Rules)> {
        vec![("standard", Rules::STANDARD), ("v2", Rules::V2), ("v1", Rules::V1)]
    }

    fn check(rules: &Rules) -> Result<(), String> {
        rules.check()
    }

    fn new(rules: &Rules, board_seed: Digest) -> Self {
        Self::on(Board::draw(rules.size, board_seed), *rules)
    }

    fn setup(&self, _: Seat, seed: u64) -> Setup {
        Setup { seed, rules: self.rules, walls: self.board.walls() }
    }

    #[inline]
    fn observation(&self, seat: Seat) -> Observation {
        Observation { tick: self.tick, me: self.fighters[seat.index()], foe: self.fighters[seat.other().index()] }
    }

    #[inline]
    fn pack(&self, command: Command) -> u16 {
        command.code().into()
    }

    #[inline]
    fn unpack(packed: u16) -> Option<Command> {
        Command::ALL.get(usize::from(packed)).copied()
    }

    #[inline(always)]
    fn advance(&mut self, asked: [Option<Command>; 2]) {
        self.asked = asked;
        let played = [self.pay(0, asked[0]), self.pay(1, asked[1])];

        let from = [self.fighters[0].cell, self.fighters[1].cell];
        let to = [self.target(from[0], played[0]), self.target(from[1], played[1])];
        if to[0] != to[1] && to != [from[1], from[0]] {
            self.fighters[0].cell = to[0];
            self.fighters[1].cell = to[1];
        }

        for (striker, foe) in [(0, 1), (1, 0)] {
            if self.aimed_at_foe(striker) && played[foe] != Command::Guard {
                self.fighters[foe].hp = self.fighters[foe].hp.saturating_sub(self.rules.damage);
            }
        }
        self.tick += 1;
    }

    fn transcribe_board(&self, transcript: &mut Preimage) {
        for &row in self.board.rows() {
            transcript.u64(row);
        }
        for start in self.board.starts {
            transcript.bytes(&[start.x, start.y]);
        }
    }

    #[inline]
    fn transcribe_step(&self, transcript: &mut Preimage) {
        for seat in [0, 1] {
            let Fighter { cell, hp, energy, last } = self.fighters[seat];
            let code = |command: Option<Command>| command.map_or(u8::MAX, Command::code);
            let [low, high] = self.violations[seat].to_le_bytes();
            transcript.bytes(&[code(self.asked[seat]), code(last), cell.x, cell.y, hp, energy, low, high]);
        }
    }

    fn violations(&self) -> [u32; 2] {
        self.violations.map(u32::from)
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let hp = [self.fighters[0].hp, self.fighters[1].hp];
        let reason = match hp {
            [0, 0] => "double-ko",
            [0, _] | [_, 0] => "ko",
            _ if self.tick >= self.rules.tick_limit => "tick-limit",
            _ => return None,
        };
        Some(Outcome::by(hp, reason))
    }

    fn place(&self) -> String {
        format!("tick {}", self.tick)
    }
}
