//! The arena's WIT values as JSON.

use bout_core::WitJson;
use serde_json::{Value, json};

use super::{Arena, Command, Direction, Fighter, Observation, Setup};

impl WitJson for Arena {
    fn setup_json(Setup { seed, rules, walls }: &Setup) -> Value {
        json!({ "seed": seed.to_string(), "rules": rules, "walls": walls })
    }

    fn observation_json(Observation { tick, me, foe }: &Observation) -> Value {
        json!({ "tick": tick, "me": fighter_json(me), "foe": fighter_json(foe) })
    }

    fn command_from_json(command: &Value) -> Result<Command, String> {
        let (tag, val) = match command {
            Value::Array(pair) if pair.len() == 2 => (&pair[0], &pair[1]),
            Value::Object(_) => (&command["tag"], &command["val"]),
            name => (name, &Value::Null),
        };
        let is_meant = |&candidate: &Command| {
            let (own_tag, direction) = case_of(candidate);
            tag == own_tag && direction.map_or(val.is_null(), |direction| val == direction)
        };
        Command::ALL.into_iter().find(is_meant).ok_or_else(|| {
            r#""wait", "guard", or {"tag": "move", "val": "north"}, where the tag is move, dash or strike, and the value is north, south, east or west"#.into()
        })
    }
}

fn fighter_json(Fighter { cell, hp, energy, last }: &Fighter) -> Value {
    let last = last.map(|command| match case_of(command) {
        (tag, Some(direction)) => json!({ "tag": tag, "val": direction }),
        (tag, None) => json!({ "tag": tag }),
    });
    json!({ "x": cell.x, "y": cell.y, "hp": hp, "energy": energy, "last": last })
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
