//! The arena's part of a replay: `board` and `ticks`.

use bout_core::{Call, Game, Lineup, Narrate};
use serde_json::{Map, Value, json};

use super::{Arena, Command, account};
use crate::calls;

impl Narrate for Arena {
    const DRAWS: &'static [&'static str] = &["double-ko", "tick-limit"];
    const TIMELINE: &'static [(&'static str, &'static str)] = &[("ticks", "tick")];

    fn write_steps(mut self, steps: &[[Call; 2]]) -> Map<String, Value> {
        let board = json!({ "walls": self.board.picture(), "starts": self.board.starts.map(|cell| [cell.x, cell.y]) });
        let mut ticks = Vec::with_capacity(steps.len());
        for calls in steps {
            if self.outcome().is_some() {
                break;
            }
            self.advance(calls.map(|call| call.command::<Self>()));
            let fighters = [0, 1].map(|seat| {
                let (fighter, violations) = (self.fighters[seat], self.violations[seat]);
                let (x, y) = (fighter.cell.x, fighter.cell.y);
                json!({ "x": x, "y": y, "hp": fighter.hp, "energy": fighter.energy, "violations": violations })
            });
            let mut tick = json!({
                "asked": self.asked.map(|command| command.map(Command::name)),
                "played": self.fighters.map(|fighter| fighter.last.map(Command::name)),
            });
            tick["fighters"] = Value::Array(fighters.into());
            ticks.push(calls::with_cost(tick, calls));
        }
        Map::from_iter([("board".into(), board), ("ticks".into(), ticks.into())])
    }

    fn read_steps(replay: &Value) -> Vec<[Call; 2]> {
        let asked = |tick: &Value, seat: usize| Some(Command::named(tick["asked"][seat].as_str()?)?.code().into());
        calls::items(&replay["ticks"]).iter().map(|tick| calls::read(tick, |seat| asked(tick, seat))).collect()
    }

    fn account(self, lineup: Lineup<'_>, steps: &[[Call; 2]], every_step: bool) -> Vec<String> {
        account::tell(self, &calls::names(lineup), steps, every_step)
    }
}
