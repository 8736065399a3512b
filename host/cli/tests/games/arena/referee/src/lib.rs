//! The rules of the built-in arena, as a referee. It does not draw or list legal commands.

mod board;
mod draws;

use board::Board;
use bout_sdk::{
    game::{Command, Fighter, Observation, Rules, Setup},
    referee::{Outcome, Referee, Violation},
};

struct Arena {
    rules: Rules,
    board: Board,
    cells: [usize; 2],
    hp: [u8; 2],
    energy: [u8; 2],
    played: Option<[Command; 2]>,
    tick: u16,
}

impl Arena {
    fn cost(&self, command: Command) -> u8 {
        match command {
            Command::Wait => 0,
            Command::Guard => self.rules.cost.guard,
            Command::Move(_) => self.rules.cost.move_,
            Command::Dash(_) => self.rules.cost.dash,
            Command::Strike(_) => self.rules.cost.strike,
        }
    }

    fn destination(&self, from: usize, command: Command) -> Option<usize> {
        match command {
            Command::Move(way) => self.board.step(from, way),
            Command::Dash(way) => (0..self.rules.dash_distance).try_fold(from, |cell, _| self.board.step(cell, way)),
            _ => None,
        }
    }

    fn fighter(&self, seat: usize) -> Fighter {
        Fighter {
            x: (self.cells[seat] % self.board.size) as u8,
            y: (self.cells[seat] / self.board.size) as u8,
            hp: self.hp[seat],
            energy: self.energy[seat],
            last: self.played.map(|played| played[seat]),
        }
    }
}

impl Referee for Arena {
    fn new(rules: Rules, _seats: u8, seed: u64) -> Result<Self, String> {
        let Rules { size, tick_limit, hp, damage, energy_max, dash_distance, cost, .. } = rules;
        if !(3..=64).contains(&size) || tick_limit == 0 || [hp, damage, dash_distance].contains(&0) {
            return Err("size must be from 3 to 64, and tick_limit, hp, damage and dash_distance at least 1".into());
        }
        if [cost.move_, cost.dash, cost.strike, cost.guard].iter().any(|&cost| cost > energy_max) {
            return Err("no cost may be above energy_max".into());
        }
        let board = Board::new(size.into(), seed);
        Ok(Self { rules, cells: board.starts, board, hp: [hp; 2], energy: [energy_max; 2], played: None, tick: 0 })
    }

    fn setup(&self, _seat: u8, seed: u64) -> Setup {
        Setup { seed, rules: self.rules, walls: self.board.walls.clone() }
    }

    fn to_act(&self) -> Vec<u8> {
        vec![0, 1]
    }

    fn observation(&self, seat: u8) -> Observation {
        let seat = usize::from(seat);
        Observation { tick: self.tick, me: self.fighter(seat), foe: self.fighter(1 - seat) }
    }

    fn advance(&mut self, commands: &[Option<Command>]) -> Vec<Violation> {
        let mut violations = Vec::new();
        // The host counts a fault as a violation by itself.
        let mut played = [0, 1].map(|seat| commands[seat].unwrap_or(Command::Wait));
        for (seat, command) in played.iter_mut().enumerate() {
            if self.cost(*command) > self.energy[seat] {
                violations.push(Violation { seat: seat as u8, why: "not enough energy".into() });
                *command = Command::Wait;
            }
            let regained = self.energy[seat].saturating_add(self.rules.energy_regen);
            self.energy[seat] = regained.min(self.rules.energy_max) - self.cost(*command);
        }

        let [first, second] =
            [0, 1].map(|seat| self.destination(self.cells[seat], played[seat]).unwrap_or(self.cells[seat]));
        if first != second && [second, first] != self.cells {
            self.cells = [first, second];
        }

        for (seat, foe) in [(0, 1), (1, 0)] {
            let Command::Strike(way) = played[seat] else { continue };
            if played[foe] != Command::Guard && self.board.step(self.cells[seat], way) == Some(self.cells[foe]) {
                self.hp[foe] = self.hp[foe].saturating_sub(self.rules.damage);
            }
        }
        self.played = Some(played);
        self.tick += 1;
        violations
    }

    fn outcome(&self) -> Option<Outcome> {
        let [first, second] = self.hp;
        let reason = match (first, second) {
            (0, 0) => "double-ko",
            (0, _) | (_, 0) => "ko",
            _ if self.tick == self.rules.tick_limit => "tick-limit",
            _ => return None,
        };
        Some(Outcome { scores: vec![(first > second).into(), (second > first).into()], reason: reason.into() })
    }
}

bout_sdk::referee!(Arena);
