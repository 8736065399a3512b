//! A built-in game together with its rules.

use std::any::Any;

use serde_json::{Map, Value, json};

use crate::{
    AccountLine, Call, Difference, Digest, Equipment, Game, Lineup, Narrate, Preimage, Record, Seat, StepFilter,
    difference, play, recorded::Recorded, replay, rules, seed,
};

/// Any built-in game under one set of rules. Generics stop here.
pub trait Referee: Any + Send + Sync {
    fn game(&self) -> &'static str;

    fn rules(&self) -> &Value;

    /// Every figure of the rules, by its key.
    fn figures(&self) -> Vec<(&'static str, u64)>;

    /// Plays the recorded commands again with no bot, and checks the states, the outcome and both hashes.
    fn check(&self, lineup: Lineup<'_>, record: &Record) -> Result<(), Difference>;

    /// As [`check`](Self::check), but gives the record that the commands lead to.
    fn follow(&self, lineup: Lineup<'_>, record: &Record) -> Result<Record, Difference>;

    /// The replay's JSON.
    fn json(&self, lineup: Lineup<'_>, record: &Record) -> Value;

    fn read_steps(&self, replay: &Value) -> Vec<[Call; 2]>;

    /// The first place where two replays' JSON differ. `source` says where `found` is from: "the rules give".
    fn compare(&self, stored: &Value, found: &Value, source: &str) -> Option<Difference>;

    /// Where each step is, and the one after the last: "tick 17".
    fn places(&self, match_seed: Digest, steps: &[[Call; 2]]) -> Vec<String>;

    fn account(&self, lineup: Lineup<'_>, record: &Record, every_step: bool) -> Vec<String>;

    /// As [`Narrate::account_lines`].
    fn account_lines(&self, lineup: Lineup<'_>, record: &Record, is_shown: StepFilter<'_>) -> Vec<AccountLine> {
        self.account(lineup, record, (0..record.steps.len()).any(is_shown)).into_iter().map(Into::into).collect()
    }

    /// The position after these steps, as lines of text.
    fn sketch(&self, _lineup: Lineup<'_>, _steps: &[[Call; 2]]) -> Vec<String> {
        Vec::new()
    }
}

impl dyn Referee {
    /// The typed referee, if this one is of the game `G`.
    pub fn of<G: Game>(&self) -> Option<&Refereed<G>> {
        (self as &dyn Any).downcast_ref()
    }
}

/// The game `G` under rules that were checked.
pub struct Refereed<G: Game> {
    rules: G::Rules,
    json: Value,
    /// How every hash under these rules begins.
    header: Preimage,
}

impl<G: Game> Refereed<G> {
    pub fn new(rules: G::Rules) -> Result<Self, String> {
        let json = json!(rules);
        let mut header = Preimage::new("bout replay");
        header.text(G::NAME);
        for figure in G::FIGURES {
            header.u32(rules::read_figure(&json, figure)? as u32);
        }
        G::check(&rules)?;
        Ok(Self { rules, json, header })
    }

    pub fn opening(&self, match_seed: Digest) -> G {
        G::new(&self.rules, seed::of_board(match_seed))
    }

    pub(crate) fn transcript(&self) -> Preimage {
        self.header.with_room(4096)
    }
}

impl<G: Narrate> Referee for Refereed<G> {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn rules(&self) -> &Value {
        &self.json
    }

    fn figures(&self) -> Vec<(&'static str, u64)> {
        G::FIGURES.iter().map(|figure| (figure.key, rules::read_figure(&self.json, figure).unwrap_or(0))).collect()
    }

    fn check(&self, lineup: Lineup<'_>, record: &Record) -> Result<(), Difference> {
        let followed = self.follow(lineup, record)?;
        if followed == *record {
            return Ok(());
        }
        Err(difference::between_records(self, lineup, record, &followed, difference::RULES_GIVE))
    }

    fn follow(&self, lineup: Lineup<'_>, record: &Record) -> Result<Record, Difference> {
        let [mut first, mut second] = Seat::BOTH.map(|seat| Recorded::new(record, seat));
        play(self, lineup, [&mut first, &mut second]).map_err(|failure| {
            let played = &record.steps[..second.position];
            Difference { at: self.places(lineup.seed, played).pop().unwrap_or_default(), what: failure.0 }
        })
    }

    fn json(&self, lineup: Lineup<'_>, record: &Record) -> Value {
        let bots = replay::bots_json(&lineup.into(), record.starts.iter());
        let is_format_2 = bots.iter().any(replay::needs_format_2);
        let head = [
            ("format", json!(if is_format_2 { 2 } else { 1 })),
            ("game", json!(G::NAME)),
            ("seed", json!(lineup.seed)),
            ("hash", json!(record.hash)),
            ("meter_hash", json!(record.meter_hash)),
            ("meter", json!(if is_format_2 { Equipment::meter_name(lineup.meter) } else { lineup.meter })),
            ("rules", self.json.clone()),
            ("bots", json!(bots)),
        ];
        let mut replay: Map<_, _> = head.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        replay.extend(self.opening(lineup.seed).write_steps(&record.steps));
        replay.insert("outcome".into(), json!(record.outcome));
        Value::Object(replay)
    }

    fn read_steps(&self, replay: &Value) -> Vec<[Call; 2]> {
        G::read_steps(replay)
    }

    fn compare(&self, stored: &Value, found: &Value, source: &str) -> Option<Difference> {
        difference::between_replays(stored, found, G::TIMELINE, source)
    }

    fn places(&self, match_seed: Digest, steps: &[[Call; 2]]) -> Vec<String> {
        let mut game = self.opening(match_seed);
        let mut places = vec![game.place()];
        for calls in steps {
            if game.outcome().is_none() {
                game.advance(calls.map(|call| call.command::<G>()));
            }
            places.push(game.place());
        }
        places
    }

    fn account(&self, lineup: Lineup<'_>, record: &Record, every_step: bool) -> Vec<String> {
        self.opening(lineup.seed).account(lineup, &record.steps, every_step)
    }

    fn account_lines(&self, lineup: Lineup<'_>, record: &Record, is_shown: StepFilter<'_>) -> Vec<AccountLine> {
        self.opening(lineup.seed).account_lines(lineup, &record.steps, is_shown)
    }

    fn sketch(&self, lineup: Lineup<'_>, steps: &[[Call; 2]]) -> Vec<String> {
        self.opening(lineup.seed).sketch(lineup, steps)
    }
}
