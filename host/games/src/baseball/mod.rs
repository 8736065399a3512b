//! Number baseball (Bulls and Cows) as a race: find the foe's secret first.

mod account;
mod code;
mod json;
mod scoresheet;
mod wit_json;

use bout_core::{Digest, Figure, Game, Outcome, Preimage, Seat};
pub use code::{Code, Scored, VOID, is_code, score, spell};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Baseball {
    rules: Rules,
    /// Both secrets, while a round is being played.
    secrets: Option<[Code; 2]>,
    /// Turns finished in this round.
    turn: u8,
    won: [u8; 2],
    drawn: u8,
    violations: [u32; 2],
    last: LastStep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct LastStep {
    /// None before the first step.
    ask: Option<Ask>,
    /// The secrets or the guesses; none where one was void.
    codes: [Option<Code>; 2],
    faulted: [bool; 2],
    scores: [Option<Scored>; 2],
    ended: Option<RoundEnd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RoundEnd {
    winner: Option<Seat>,
    secrets: [Option<Code>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub digits: u8,
    pub rounds: u8,
    pub turn_limit: u8,
}

impl Rules {
    pub const STANDARD: Self = Self { digits: 3, rounds: 31, turn_limit: 30 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub seed: u64,
    pub rules: Rules,
    /// The rounds so far, less one that the next observation reports.
    pub won: u8,
    pub lost: u8,
    pub drawn: u8,
    /// After a restart in mid-round: the secret that this bot had picked.
    pub secret: Option<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observation {
    pub ask: Ask,
    pub round: u8,
    pub turn: u8,
    pub mine: Option<Scored>,
    pub theirs: Option<Scored>,
    pub ended: Option<RoundResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Secret,
    Guess,
    /// The closing call.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundResult {
    pub verdict: Verdict,
    pub foe_secret: Option<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
    Drawn,
}

impl Baseball {
    /// Rounds finished so far.
    #[inline]
    fn round(&self) -> u8 {
        self.won[0] + self.won[1] + self.drawn
    }

    #[inline]
    fn ask(&self) -> Ask {
        match self.secrets {
            Some(_) => Ask::Guess,
            None if self.round() < self.rules.rounds => Ask::Secret,
            None => Ask::Nothing,
        }
    }

    #[inline]
    fn round_result(&self, seat: Seat) -> Option<RoundResult> {
        let RoundEnd { winner, secrets } = self.last.ended?;
        let verdict = winner.map_or(Verdict::Drawn, |winner| if winner == seat { Verdict::Won } else { Verdict::Lost });
        Some(RoundResult { verdict, foe_secret: secrets[seat.other().index()] })
    }

    fn take_secrets(&mut self, secrets: [Option<Code>; 2]) {
        match secrets {
            [Some(first), Some(second)] => self.secrets = Some([first, second]),
            _ => self.end_round(Seat::with_more(secrets.map(|secret| secret.is_some())), secrets),
        }
    }

    #[inline]
    fn take_guesses(&mut self, guesses: [Option<Code>; 2], secrets: [Code; 2]) {
        self.last.scores = [0, 1].map(|seat| Some(score(guesses[seat]?, secrets[1 - seat], self.rules.digits)));
        self.turn += 1;
        let found = [0, 1].map(|seat| guesses[seat] == Some(secrets[1 - seat]));
        if found != [false, false] || self.turn == self.rules.turn_limit {
            self.end_round(Seat::with_more(found).or(Seat::with_more(secrets)), secrets.map(Some));
        }
    }

    fn end_round(&mut self, winner: Option<Seat>, secrets: [Option<Code>; 2]) {
        *winner.map_or(&mut self.drawn, |seat| &mut self.won[seat.index()]) += 1;
        self.last.ended = Some(RoundEnd { winner, secrets });
        self.secrets = None;
        self.turn = 0;
    }
}

impl Game for Baseball {
    const NAME: &'static str = "baseball";
    const FIGURES: &'static [Figure] = &[
        Figure { key: "digits", range: 3..=4 },
        Figure { key: "rounds", range: 1..=255 },
        Figure { key: "turn_limit", range: 1..=255 },
    ];

    type Rules = Rules;
    type Setup = Setup;
    type Observation = Observation;
    type Command = u16;

    fn presets() -> Vec<(&'static str, Rules)> {
        vec![("standard", Rules::STANDARD)]
    }

    fn check(_: &Rules) -> Result<(), String> {
        Ok(())
    }

    fn new(&rules: &Rules, _: Digest) -> Self {
        Self { rules, secrets: None, turn: 0, won: [0; 2], drawn: 0, violations: [0; 2], last: LastStep::default() }
    }

    fn setup(&self, seat: Seat, seed: u64) -> Setup {
        let unreported = |verdict| u8::from(self.round_result(seat).is_some_and(|result| result.verdict == verdict));
        Setup {
            seed,
            rules: self.rules,
            won: self.won[seat.index()] - unreported(Verdict::Won),
            lost: self.won[seat.other().index()] - unreported(Verdict::Lost),
            drawn: self.drawn - unreported(Verdict::Drawn),
            secret: self.secrets.map(|secrets| secrets[seat.index()]),
        }
    }

    #[inline]
    fn observation(&self, seat: Seat) -> Observation {
        Observation {
            ask: self.ask(),
            round: self.round(),
            turn: self.turn,
            mine: self.last.scores[seat.index()],
            theirs: self.last.scores[seat.other().index()],
            ended: self.round_result(seat),
        }
    }

    #[inline]
    fn pack(&self, answer: u16) -> u16 {
        if self.ask() != Ask::Nothing && is_code(answer, self.rules.digits) { answer } else { VOID }
    }

    #[inline]
    fn unpack(packed: u16) -> Option<u16> {
        Some(packed)
    }

    #[inline]
    fn advance(&mut self, answers: [Option<u16>; 2]) {
        let ask = self.ask();
        let codes = answers.map(|answer| answer.filter(|&answer| self.pack(answer) != VOID));
        let faulted = answers.map(|answer| answer.is_none());
        self.last = LastStep { ask: Some(ask), codes, faulted, ..LastStep::default() };
        if ask == Ask::Nothing {
            return;
        }
        for (violations, code) in self.violations.iter_mut().zip(codes) {
            *violations += u32::from(code.is_none());
        }
        match self.secrets {
            Some(secrets) => self.take_guesses(codes, secrets),
            None => self.take_secrets(codes),
        }
    }

    fn transcribe_board(&self, _: &mut Preimage) {}

    #[inline]
    fn transcribe_step(&self, transcript: &mut Preimage) {
        transcript.u8(self.last.ask.map_or(u8::MAX, |ask| ask as u8));
        for seat in [0, 1] {
            let score = self.last.scores[seat].map_or([u8::MAX; 2], |scored| [scored.strikes, scored.balls]);
            transcript.u16(self.last.codes[seat].unwrap_or(VOID)).bytes(&score);
            transcript.u8(self.last.faulted[seat].into()).u16(self.violations[seat] as u16);
        }
    }

    #[inline]
    fn faults_count(&self) -> bool {
        self.ask() != Ask::Nothing
    }

    fn violations(&self) -> [u32; 2] {
        self.violations
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        (self.last.ask == Some(Ask::Nothing)).then(|| Outcome::by(self.won, "rounds"))
    }

    fn place(&self) -> String {
        match self.ask() {
            Ask::Secret => format!("round {}", self.round()),
            Ask::Guess => format!("round {}, turn {}", self.round(), self.turn),
            Ask::Nothing => "closing".into(),
        }
    }
}
