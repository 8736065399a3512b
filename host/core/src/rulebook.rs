//! Any game under one set of rules, built in or custom, as the rest of the engine sees it.

use std::ops::Deref;

use serde_json::Value;

use crate::{
    AccountLine, CustomRules, Difference, Digest, Fuel, HostFailure, Lineup, MatchRecord, RULES_GIVE, Referee, Seating,
    StepFilter,
};

pub trait Rulebook: Send + Sync {
    fn kind(&self) -> RulebookKind<'_>;

    fn game(&self) -> &str;

    fn rules(&self) -> &Value;

    fn seats(&self) -> usize;

    /// Every parameter of the rules, by its key, with its value for people.
    fn parameters(&self) -> Vec<(String, String)>;

    /// Plays the recorded commands again with no bot, and gives the record that they lead to, or where they lead nowhere.
    fn follow(
        &self,
        seating: &Seating<'_>,
        record: &MatchRecord,
    ) -> Result<Result<MatchRecord, Difference>, HostFailure>;

    /// The replay's JSON.
    fn json(&self, seating: &Seating<'_>, record: &MatchRecord) -> Value;

    /// The first place where two replays' JSON differ. `source` says where `found` is from: "the rules give".
    fn compare(&self, stored: &Value, found: &Value, source: &str) -> Option<Difference>;

    /// Where each step is, and the one after the last: "tick 17".
    fn places(&self, match_seed: Digest, record: &MatchRecord) -> Vec<String>;

    /// The match in words. A quiet step is left out unless `is_shown` picks it.
    fn account(&self, seating: &Seating<'_>, record: &MatchRecord, is_shown: StepFilter<'_>) -> Vec<AccountLine>;

    /// The position after so many steps, as lines of text. Empty if the game has no picture of it.
    fn sketch(&self, seating: &Seating<'_>, record: &MatchRecord, steps: usize) -> Result<Vec<String>, HostFailure>;

    /// What the viewer needs beyond the replay. A built-in game needs nothing.
    fn view(&self, _seating: &Seating<'_>, _record: &MatchRecord) -> Result<Option<View>, HostFailure> {
        Ok(None)
    }

    /// None for a built-in game.
    fn game_sha256(&self) -> Option<Digest> {
        match self.kind() {
            RulebookKind::BuiltIn(_) => None,
            RulebookKind::Custom(custom) => Some(custom.sha256),
        }
    }

    /// Checks, with no bot, that the outcome and both hashes follow from the recorded commands.
    fn check(&self, seating: &Seating<'_>, record: &MatchRecord) -> Result<Option<Difference>, HostFailure> {
        Ok(match self.follow(seating, record)? {
            Ok(followed) => (followed != *record).then(|| self.difference(seating, record, &followed, RULES_GIVE)),
            Err(difference) => Some(difference),
        })
    }

    /// Says where two records differ, given that they do.
    fn difference(&self, seating: &Seating<'_>, stored: &MatchRecord, found: &MatchRecord, source: &str) -> Difference {
        let in_json = self.compare(&self.json(seating, stored), &self.json(seating, found), source);
        in_json.unwrap_or_else(|| {
            let [was, is] = [stored, found].map(|it| it.seats.iter().map(|seat| seat.violations).collect::<Vec<_>>());
            if was != is {
                return Difference {
                    at: "outcome".into(),
                    what: format!("violations is {was:?}, but {source} {is:?}"),
                };
            }
            let first = stored.all_calls().zip(found.all_calls()).find(|(stored, found)| stored != found);
            let step = first.map_or(stored.steps().min(found.steps()), |(_, (step, ..))| step);
            let at = self.places(seating.seed, found).swap_remove(step);
            Difference { at, what: format!("the stored calls are not what {source}") }
        })
    }
}

pub enum RulebookKind<'a> {
    BuiltIn(&'a dyn Referee),
    Custom(&'a CustomRules),
}

/// A custom game's pictures of one match.
#[derive(Clone, Debug)]
pub struct View {
    /// `View` in `host/report/web/types.d.ts`.
    pub json: Value,
    /// What the referee used to make it.
    pub fuel: Fuel,
}

/// A built-in game as a [`Rulebook`]. `R` is an `Arc<dyn Referee>` or a reference.
pub struct BuiltIn<R>(pub R);

fn lineup<'a>(seating: &'a Seating<'_>) -> Lineup<'a> {
    seating.lineup().expect("a built-in game has two seats")
}

impl<R: Deref<Target = dyn Referee> + Send + Sync> Rulebook for BuiltIn<R> {
    fn kind(&self) -> RulebookKind<'_> {
        RulebookKind::BuiltIn(&*self.0)
    }

    fn game(&self) -> &str {
        self.0.game()
    }

    fn rules(&self) -> &Value {
        self.0.rules()
    }

    fn seats(&self) -> usize {
        2
    }

    fn parameters(&self) -> Vec<(String, String)> {
        self.0.figures().into_iter().map(|(key, value)| (key.into(), crate::text::grouped(value))).collect()
    }

    fn follow(
        &self,
        seating: &Seating<'_>,
        record: &MatchRecord,
    ) -> Result<Result<MatchRecord, Difference>, HostFailure> {
        Ok(self.0.follow(lineup(seating), &record.to_duel()).map(|followed| (&followed).into()))
    }

    fn json(&self, seating: &Seating<'_>, record: &MatchRecord) -> Value {
        self.0.json(lineup(seating), &record.to_duel())
    }

    fn compare(&self, stored: &Value, found: &Value, source: &str) -> Option<Difference> {
        self.0.compare(stored, found, source)
    }

    fn places(&self, match_seed: Digest, record: &MatchRecord) -> Vec<String> {
        self.0.places(match_seed, &record.to_duel().steps)
    }

    fn account(&self, seating: &Seating<'_>, record: &MatchRecord, is_shown: StepFilter<'_>) -> Vec<AccountLine> {
        self.0.account_lines(lineup(seating), &record.to_duel(), is_shown)
    }

    fn sketch(&self, seating: &Seating<'_>, record: &MatchRecord, steps: usize) -> Result<Vec<String>, HostFailure> {
        Ok(self.0.sketch(lineup(seating), &record.to_duel().steps[..steps]))
    }
}
