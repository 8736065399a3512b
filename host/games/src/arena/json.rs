//! The arena's part of a replay: `board` and `ticks`.

use bout_core::{AccountLine, Call, Game, Lineup, Narrate, StepFilter};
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
        AccountLine::texts(self.account_lines(lineup, steps, &|_| every_step))
    }

    fn account_lines(self, lineup: Lineup<'_>, steps: &[[Call; 2]], is_shown: StepFilter<'_>) -> Vec<AccountLine> {
        account::lines(self, &calls::names(lineup), steps, is_shown)
    }

    fn sketch(self, lineup: Lineup<'_>, steps: &[[Call; 2]]) -> Vec<String> {
        account::sketch(self, &calls::names(lineup), steps)
    }
}
