//! The arena's WIT values as JSON.

use bout_core::{Seat, WitJson};
use serde_json::{Value, json};

use super::{Arena, Command, Direction, Fighter, Observation, Setup};

impl WitJson for Arena {
    fn setup_json(Setup { seed, rules, walls }: &Setup) -> Value {
        json!({ "seed": seed.to_string(), "rules": rules, "walls": walls })
    }

    fn observation_json(Observation { tick, me, foe }: &Observation) -> Value {
        json!({ "tick": tick, "me": fighter_json(me), "foe": fighter_json(foe) })
    }

    fn packed_observation(Observation { tick, me, foe }: &Observation) -> Option<Vec<u8>> {
        Some([&tick.to_le_bytes()[..], &packed_fighter(me), &packed_fighter(foe)].concat())
    }

    fn command_json(command: Command) -> Value {
        let (tag, val) = case_of(command);
        json!({ "tag": tag, "val": val })
    }

    fn legal(&self, seat: Seat) -> Vec<u16> {
        let energy = self.fighters[seat.index()].energy;
        Command::ALL
            .into_iter()
            .filter(|&command| self.rules.cost.of(command) <= energy)
            .map(|command| command.code().into())
            .collect()
    }

    fn command_from_json(command: &Value) -> Option<Command> {
        let case = (command["tag"].as_str()?, command["val"].as_str());
        Command::ALL.into_iter().find(|&candidate| case_of(candidate) == case)
    }
}

fn fighter_json(Fighter { cell, hp, energy, last }: &Fighter) -> Value {
    json!({ "x": cell.x, "y": cell.y, "hp": hp, "energy": energy, "last": last.map(Arena::command_json) })
}

/// After the four numbers: whether there is a last command, its case, and a direction for each case that has one.
fn packed_fighter(&Fighter { cell, hp, energy, last }: &Fighter) -> [u8; 13] {
    let (case, [moved, dashed, struck]) = match last {
        None | Some(Command::Wait) => (0, [0; 3]),
        Some(Command::Guard) => (1, [0; 3]),
        Some(Command::Move(direction)) => (2, [direction as u8, 0, 0]),
        Some(Command::Dash(direction)) => (3, [0, direction as u8, 0]),
        Some(Command::Strike(direction)) => (4, [0, 0, direction as u8]),
    };
    [cell.x, cell.y, hp, energy, last.is_some().into(), case, 0, moved, 0, dashed, 0, struck, 0]
}

/// The WIT's names for a command's case and for its direction.
fn case_of(command: Command) -> (&'static str, Option<&'static str>) {
    let name = |direction| match direction {
        Direction::North => "north",
        Direction::South => "south",
        Direction::East => "east",
        Direction::West => "west",
    };
    match command {
        Command::Wait => ("wait", None),
        Command::Guard => ("guard", None),
        Command::Move(direction) => ("move", Some(name(direction))),
        Command::Dash(direction) => ("dash", Some(name(direction))),
        Command::Strike(direction) => ("strike", Some(name(direction))),
    }
}
