//! A person's match against house bots.

use bout_core::Digest;
use bout_sandbox::Table;
use serde_json::{Value, json};

use super::{OWN_NAME, Players, Practice, shown};
use crate::{
    error::{Result, bail, ensure},
    field::PlayedMatch,
    stepping::{Match, MatchOptions, Player},
};

/// A match that waits for one person. Until it is over, it tells only what their seat may see.
pub struct MatchByHand {
    seat: usize,
    names: Vec<String>,
    game: Option<Match>,
    played: Option<PlayedMatch>,
}

impl Practice {
    /// Whoever knows `seed` can work out what the house bots hide.
    pub fn start_by_hand(&self, players: &Players, seed: Digest) -> Result<MatchByHand> {
        let seat = self.own_seat(players)?;
        let is_alone = players.iter().flatten().count() + 1 == players.len();
        ensure!(is_alone, "{} has no house bots to play against", self.game.name());
        let mut plan = self.plan();
        if let Some((rule, most)) = bout_games::texts(self.game.name()).and_then(|texts| texts.shorter_by_hand)
            && !self.game.is_custom()
            && self.settings.rules[rule].as_u64() > Some(most)
        {
            plan = plan.rule(rule, most);
        }
        let field = self.load(plan, players.iter().flatten())?;
        let names = field.given.iter().map(|&entry| Player::Bot(&field.league.entries()[entry].bot.name));
        let mut seated: Vec<_> = names.collect();
        seated.insert(seat, Player::Outside(OWN_NAME));
        let legal = self.game.is_custom() && field.lists_legal()?;
        let options = MatchOptions { match_seed: Some(seed), legal, ..MatchOptions::default() };
        let table = Table { draws: true, ..field.table(&seated, &options)? };
        let names = table.contestants.iter().map(|contestant| contestant.name.clone()).collect();
        let mut started = MatchByHand { seat, names, game: Some(field.start_at(table)?), played: None };
        started.finish_if_over()?;
        Ok(started)
    }
}

impl MatchByHand {
    /// What the person may know now.
    pub fn view(&self) -> Value {
        let Self { seat, names, game, played } = self;
        let mut view = json!({ "seat": seat, "names": names, "over": played.is_some() });
        if let Some(game) = game {
            view["step"] = game.step().into();
            view["setup"] = json!(game.setup(*seat));
            view["observation"] = json!(game.observation(*seat));
            view["legal"] = game.legal(*seat).into();
            view["picture"] = json!(game.picture(*seat));
        }
        view
    }

    /// Plays the person's command, and the house bots' until the person is asked again.
    pub fn submit(&mut self, command: &Value) -> Result<()> {
        let Some(game) = &mut self.game else { bail!("the match is over; start another") };
        game.submit(self.seat, command)?;
        self.finish_if_over()
    }

    /// The whole match for the viewer.
    pub fn replay(&self) -> Result<Value> {
        let Some(played) = &self.played else { bail!("the match is not over, so its replay is still secret") };
        shown(played)
    }

    fn finish_if_over(&mut self) -> Result<()> {
        self.played = self.game.take_if(|game| game.is_over()).map(Match::finish).transpose()?;
        Ok(())
    }
}
