//! A match's steps, grouped into rounds and turns for telling.

use bout_core::{Call, Game, Seat};

use super::{Ask, Baseball, Code, Scored};

pub(super) struct Scoresheet {
    pub digits: u8,
    pub rounds: Vec<Round>,
    /// None after a forfeit.
    pub closing: Option<[Call; 2]>,
}

pub(super) struct Round {
    pub secrets: [Option<Code>; 2],
    pub calls: [Call; 2],
    pub turns: Vec<Turn>,
    pub winner: Option<Seat>,
    pub finished: bool,
}

pub(super) struct Turn {
    pub scores: [Option<Scored>; 2],
    pub calls: [Call; 2],
}

impl Scoresheet {
    pub fn new(mut game: Baseball, steps: &[[Call; 2]]) -> Self {
        let mut sheet = Self { digits: game.rules.digits, rounds: Vec::new(), closing: None };
        for &calls in steps {
            let ask = game.ask();
            game.advance(calls.map(|call| call.command::<Baseball>()));
            if ask == Ask::Nothing {
                sheet.closing = Some(calls);
                break;
            }
            if ask == Ask::Secret {
                let secrets = game.last.codes;
                sheet.rounds.push(Round { secrets, calls, turns: Vec::new(), winner: None, finished: false });
            }
            let round = sheet.rounds.last_mut().expect("a match begins with the secrets");
            if ask == Ask::Guess {
                round.turns.push(Turn { scores: game.last.scores, calls });
            }
            if let Some(end) = game.last.ended {
                (round.winner, round.finished) = (end.winner, true);
            }
        }
        sheet
    }
}
