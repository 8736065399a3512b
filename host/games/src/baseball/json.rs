//! Baseball's part of a replay: `rounds` and `closing`.

use bout_core::{AccountLine, Call, Lineup, Narrate, Outcome, StepFilter};
use serde_json::{Map, Value, json};

use super::{Baseball, Code, VOID, account, scoresheet::Scoresheet, spell};
use crate::calls;

impl Narrate for Baseball {
    const DRAWS: &'static [&'static str] = &["rounds"];
    const TIMELINE: &'static [(&'static str, &'static str)] = &[("rounds", "round"), ("turns", "turn")];

    fn write_steps(self, steps: &[[Call; 2]]) -> Map<String, Value> {
        let sheet = Scoresheet::new(self, steps);
        let spelled = |code: Option<Code>| code.map(|code| spell(code, sheet.digits));
        let rounds = sheet.rounds.iter().map(|round| {
            let turns = round.turns.iter().map(|turn| {
                let guesses = turn.scores.map(|scored| spelled(scored.map(|scored| scored.guess)));
                let scores = turn.scores.map(|scored| scored.map(|scored| [scored.strikes, scored.balls]));
                calls::with_cost(json!({ "guesses": guesses, "scores": scores }), &turn.calls)
            });
            let mut json = calls::with_cost(json!({ "secrets": round.secrets.map(spelled) }), &round.calls);
            json["winner"] = json!(round.winner);
            json["turns"] = turns.collect();
            json
        });
        let not_called = [Call { answer: Ok(VOID), fuel: 0 }; 2];
        let closing = calls::with_cost(json!({}), &sheet.closing.unwrap_or(not_called));
        Map::from_iter([("rounds".into(), rounds.collect()), ("closing".into(), closing)])
    }

    fn read_steps(replay: &Value) -> Vec<[Call; 2]> {
        let read = |step: &Value, key: &str| {
            calls::read(step, |seat| Some(step[key][seat].as_str().and_then(|code| code.parse().ok()).unwrap_or(VOID)))
        };
        let mut steps = Vec::new();
        for round in calls::items(&replay["rounds"]) {
            steps.push(read(round, "secrets"));
            steps.extend(calls::items(&round["turns"]).iter().map(|turn| read(turn, "guesses")));
        }
        if replay["outcome"]["reason"] != Outcome::FORFEIT {
            steps.push(calls::read(&replay["closing"], |_| Some(VOID)));
        }
        steps
    }

    fn account(self, lineup: Lineup<'_>, steps: &[[Call; 2]], every_step: bool) -> Vec<String> {
        AccountLine::texts(self.account_lines(lineup, steps, &|_| every_step))
    }

    fn account_lines(self, lineup: Lineup<'_>, steps: &[[Call; 2]], is_shown: StepFilter<'_>) -> Vec<AccountLine> {
        account::lines(&Scoresheet::new(self, steps), &calls::names(lineup), is_shown)
    }

    fn sketch(self, lineup: Lineup<'_>, steps: &[[Call; 2]]) -> Vec<String> {
        account::sketch(&Scoresheet::new(self, steps), &calls::names(lineup))
    }
}
