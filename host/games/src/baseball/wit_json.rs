//! Number baseball's WIT values as JSON.

use bout_core::{Seat, WitJson};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Ask, Baseball, Code, Observation, RoundResult, Scored, Setup, VOID, Verdict, is_code};

impl WitJson for Baseball {
    fn setup_json(Setup { seed, rules, won, lost, drawn, secret }: &Setup) -> Value {
        json!({ "seed": seed.to_string(), "rules": rules, "won": won, "lost": lost, "drawn": drawn, "secret": secret })
    }

    fn observation_json(Observation { ask, round, turn, mine, theirs, ended }: &Observation) -> Value {
        let ask = match ask {
            Ask::Secret => "secret",
            Ask::Guess => "guess",
            Ask::Nothing => "nothing",
        };
        let [mine, theirs] = [mine, theirs].map(|scored| scored.map(scored_json));
        let ended = ended.map(round_result_json);
        json!({ "ask": ask, "round": round, "turn": turn, "mine": mine, "theirs": theirs, "ended": ended })
    }

    fn command_json(code: Code) -> Value {
        if code == VOID { Value::Null } else { code.into() }
    }

    fn legal(&self, _: Seat) -> Vec<Code> {
        let digits = self.rules.digits;
        (0..10u16.pow(digits.into())).filter(|&number| is_code(number, digits)).collect()
    }

    fn command_from_json(command: &Value) -> Option<Code> {
        Code::deserialize(command).ok()
    }
}

fn scored_json(Scored { guess, strikes, balls }: Scored) -> Value {
    json!({ "guess": guess, "strikes": strikes, "balls": balls })
}

fn round_result_json(RoundResult { verdict, foe_secret }: RoundResult) -> Value {
    let verdict = match verdict {
        Verdict::Won => "won",
        Verdict::Lost => "lost",
        Verdict::Drawn => "drawn",
    };
    json!({ "verdict": verdict, "foe_secret": foe_secret })
}
