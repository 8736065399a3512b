//! What a game is to the engine: pure rules, and the telling of a match.

use std::{fmt::Debug, ops::RangeInclusive};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{Call, Digest, Lineup, Outcome, Preimage, Seat};

/// The state of one match. A step asks both seats at once and resolves their answers together.
pub trait Game: Sized + 'static {
    const NAME: &'static str;
    /// Every figure of the rules, in the order in which they are hashed.
    const FIGURES: &'static [Figure];

    type Rules: Clone + Debug + Send + Sync + Serialize + DeserializeOwned;
    type Setup;
    type Observation;
    type Command: Copy;

    /// Named rule sets, the default first.
    fn presets() -> Vec<(&'static str, Self::Rules)>;

    /// Refuses figures that are each in range but make no sense together.
    fn check(rules: &Self::Rules) -> Result<(), String>;

    fn new(rules: &Self::Rules, board_seed: Digest) -> Self;

    /// What a bot is told when it is started or restarted.
    fn setup(&self, seat: Seat, seed: u64) -> Self::Setup;

    fn observation(&self, seat: Seat) -> Self::Observation;

    /// The stored form of an answer to the current observation. Answers that play alike pack alike.
    fn pack(&self, command: Self::Command) -> u16;

    /// `None` for a number that `pack` never gives.
    fn unpack(packed: u16) -> Option<Self::Command>;

    /// Plays one step. `None` stands for a fault.
    fn advance(&mut self, commands: [Option<Self::Command>; 2]);

    /// Writes the opening position, for the match's hash.
    fn transcribe_board(&self, transcript: &mut Preimage);

    /// Writes the step that was just played, for the match's hash.
    fn transcribe_step(&self, transcript: &mut Preimage);

    /// False once nothing that a bot does can change the result.
    fn faults_count(&self) -> bool {
        true
    }

    fn violations(&self) -> [u32; 2];

    fn outcome(&self) -> Option<Outcome>;

    /// Where the coming step is, for people: "tick 17".
    fn place(&self) -> String;
}

/// One number in a game's rules.
#[derive(Debug)]
pub struct Figure {
    /// Its path in the rules' JSON, joined by dots.
    pub key: &'static str,
    pub range: RangeInclusive<u64>,
}

/// Picks steps by their numbers.
pub type StepFilter<'a> = &'a dyn Fn(usize) -> bool;

/// One line of a match's account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AccountLine {
    /// The step that it describes, if it is about one.
    pub step: Option<usize>,
    pub text: String,
}

impl AccountLine {
    pub fn of_step(step: usize, text: &str) -> Self {
        Self { step: Some(step), text: text.trim_end().into() }
    }

    pub fn texts(lines: Vec<Self>) -> Vec<String> {
        lines.into_iter().map(|line| line.text).collect()
    }
}

impl From<String> for AccountLine {
    fn from(text: String) -> Self {
        Self { step: None, text }
    }
}

/// A game's part of a replay's JSON, and its account for the terminal.
pub trait Narrate: Game {
    /// The reasons for which its rules can end a match in a draw.
    const DRAWS: &'static [&'static str];

    /// The arrays of the JSON that stand for time, each with the word for one of its items.
    const TIMELINE: &'static [(&'static str, &'static str)];

    /// The JSON of these steps, played from the opening position `self`.
    fn write_steps(self, steps: &[[Call; 2]]) -> Map<String, Value>;

    /// The calls in a replay's JSON. It need not judge them: they are played again and compared.
    fn read_steps(replay: &Value) -> Vec<[Call; 2]>;

    /// Lines of text. Unless `every_step` is set, quiet steps are left out.
    fn account(self, lineup: Lineup<'_>, steps: &[[Call; 2]], every_step: bool) -> Vec<String>;

    /// As [`Self::account`], with each line's step. A quiet step is left out unless `is_shown` picks it.
    fn account_lines(self, lineup: Lineup<'_>, steps: &[[Call; 2]], is_shown: StepFilter<'_>) -> Vec<AccountLine> {
        self.account(lineup, steps, (0..steps.len()).any(is_shown)).into_iter().map(AccountLine::from).collect()
    }

    /// The position after these steps, as lines of text.
    fn sketch(self, _lineup: Lineup<'_>, _steps: &[[Call; 2]]) -> Vec<String> {
        Vec::new()
    }
}

/// A game's WIT values as JSON, for module scripts and for seats outside the sandbox.
/// `docs/languages/script-values.md` gives the form.
pub trait WitJson: Game {
    fn setup_json(setup: &Self::Setup) -> Value;

    fn observation_json(observation: &Self::Observation) -> Value;

    /// The bytes that `docs/env.md` gives for an observation, if this game has a faster way to them than its JSON.
    fn packed_observation(_observation: &Self::Observation) -> Option<Vec<u8>> {
        None
    }

    /// Null for the stored form of an answer that the game ignores.
    fn command_json(command: Self::Command) -> Value;

    /// The commands that would be no violation now, as [`Game::unpack`] takes them.
    ///
    /// That must also be a command's position among the values of its WIT type.
    fn legal(&self, seat: Seat) -> Vec<u16>;

    /// Takes only the full form, in which a variant is `{ "tag": …, "val": … }`.
    fn command_from_json(command: &Value) -> Option<Self::Command>;
}
