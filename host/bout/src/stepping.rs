//! One match, played at once or step by step.

use bout_core::{Contestant, Digest, Replay, Runtime, seed, text};
use bout_league::{Entry, Slot, check_name};
use bout_sandbox::{LiveMatch, Seating, SubmitError, Watch};
use serde::Serialize;
use serde_json::Value;

use crate::{
    error::{Context, Error, ErrorKind, Result, bail, ensure},
    field::{Field, PlayedMatch},
    host::Host,
    plan::Plan,
};

/// Who takes a seat in a [`Match`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Player<'a> {
    /// The field's bot of this name. It plays by itself, in the sandbox.
    Bot(&'a str),
    /// The caller, who submits this seat's commands, under this name.
    ///
    /// The seat uses no fuel, and its `sha256` in the replay is all zeros. Such a replay can be verified against the
    /// rules, but not played again.
    Outside(&'a str),
}

/// A match that waits for the caller's commands. [`Field::start_match`] begins one.
///
/// The bots answer by themselves, so the match is always either over or waiting for an [outside](Player::Outside) seat.
/// While it waits it holds its bots' memory, but no thread. Thousands can wait at once, on any threads, while other
/// matches are played.
///
/// Setups, observations and commands are the types of the game's WIT, as JSON:
///
/// | WIT | JSON |
/// |---|---|
/// | record | An object, with keys in snake_case |
/// | enum | The case's name, as a string |
/// | variant | `{ "tag": "move", "val": "east" }`, with no `val` for a case without a value |
/// | option | The value, or `null` |
/// | `u64` | A decimal string |
///
/// A command that is a variant may also be `["move", "east"]`, or `"wait"` for a case without a value.
pub struct Match {
    /// The host's failure, once there has been one.
    live: Result<LiveMatch, String>,
}

impl Host {
    /// Plays one match, with the plan's bots seated in the order in which they were added.
    ///
    /// It is a match of the first pair that a league of those bots would play.
    pub fn play(&self, plan: &Plan) -> Result<PlayedMatch> {
        let field = self.load(plan)?;
        let &[first, second] = &field.given[..] else { return Err(field.wrong_player_count(field.given.len())) };
        let slot = Slot { pairing: [first.min(second), first.max(second)], number: (first > second).into() };
        let (record, diagnostics) = field.watch(slot, Watch { logs: true })?;
        Ok(PlayedMatch::new(Replay::new(field.referee.clone(), field.league.lineup(slot), record), diagnostics))
    }
}

impl Field {
    /// Begins a match, and plays until an outside seat has to answer. `players` are in seat order.
    ///
    /// `pair` chooses the seed: it is the one that a league gives these names for its pair of that number, from 0.
    pub fn start_match(&self, players: &[Player<'_>], pair: u64) -> Result<Match> {
        let &[first, second] = players else { return Err(self.wrong_player_count(players.len())) };
        let (first, first_bot) = self.seat(first)?;
        let (second, second_bot) = self.seat(second)?;
        ensure!(
            first.bot.name != second.bot.name,
            "both players are named {:?}; give one another name",
            first.bot.name
        );

        let mut salted = [&first, &second].map(|entry| (entry.bot.name.as_str(), entry.salt.as_str()));
        salted.sort_unstable();
        let runtimes = [players[0], players[1]].map(|player| match player {
            Player::Bot(name) => self.league.position(name).and_then(|entry| self.league.runtime(entry)),
            Player::Outside(_) => None,
        });
        let seating = Seating {
            meter: Runtime::match_meter(&self.league.settings.meter, &runtimes),
            referee: self.referee.clone(),
            seed: seed::of_pair(&self.league.settings.seed, salted, pair),
            contestants: [first.bot, second.bot],
            bots: [first_bot, second_bot],
            watch: Watch { logs: true },
        };
        Ok(Match { live: Ok(LiveMatch::start(self.sandbox.clone(), seating)?) })
    }

    fn wrong_player_count(&self, count: usize) -> Error {
        let given = text::counted(count as u64, "player was", "players were");
        Error::input(format!("{} has 2 seats, but {given} given; give one for each seat", self.referee.game()))
    }

    fn seat(&self, player: Player<'_>) -> Result<(Entry, Option<bout_sandbox::Bot>)> {
        match player {
            Player::Bot(name) => {
                let entry = self.entry_named(name)?;
                Ok((self.league.entries()[entry].clone(), Some(self.bots[entry].clone())))
            }
            Player::Outside(name) => {
                check_name(name).map_err(Error::input).context("the outside player")?;
                let bot =
                    Contestant { name: name.into(), sha256: Digest::default(), limits: self.league.settings.limits };
                Ok((Entry { bot, salt: String::new(), arrival: None }, None))
            }
        }
    }
}

impl Match {
    /// The outside seats that have yet to answer in this step, from 0. They may answer in any order.
    pub fn to_act(&self) -> Vec<usize> {
        let views = self.live.iter().flat_map(|live| live.views()).enumerate();
        views.filter(|(_, view)| view.observation.is_some()).map(|(seat, _)| seat).collect()
    }

    /// Whether there is nothing more to submit.
    pub fn is_over(&self) -> bool {
        self.to_act().is_empty()
    }

    /// The number of steps that have been played.
    pub fn step(&self) -> u32 {
        self.live.as_ref().map_or(0, LiveMatch::step)
    }

    /// What an outside seat was told when it was first asked: the rules, its seed and, in the arena, the walls.
    pub fn setup(&self, seat: usize) -> Option<&Value> {
        self.live.as_ref().ok()?.views().get(seat)?.setup.as_ref()
    }

    /// What a seat sees now. `None` unless the match is waiting for that seat.
    pub fn observation(&self, seat: usize) -> Option<&Value> {
        self.live.as_ref().ok()?.views().get(seat)?.observation.as_ref()
    }

    /// Gives a seat's command. After the last command of a step, the match goes on until it has to wait again.
    ///
    /// A command that the rules do not allow is played, and counts as a violation, as a bot's would. A value that is not
    /// a command at all, or a seat that is not to act, gives an [`ErrorKind::Input`] and leaves the match unchanged.
    /// After an [`ErrorKind::Host`] the match can't go on.
    pub fn submit(&mut self, seat: usize, command: impl Serialize) -> Result<()> {
        let to_act = self.to_act();
        let live = self.live.as_mut().map_err(|failure| Error::new(ErrorKind::Host, failure))?;
        ensure!(!to_act.is_empty(), "the match is over, and takes no more commands; finish it to get its replay");
        ensure!(to_act.contains(&seat), "seat {seat} is not to act; the match is waiting for the seats {to_act:?}");
        let command = serde_json::to_value(command).map_err(Error::input).context("the command is not JSON")?;
        match live.submit(seat, command) {
            Ok(()) => Ok(()),
            Err(SubmitError::NotACommand(problem)) => bail!("{problem}"),
            Err(SubmitError::Host(failure)) => {
                self.live = Err(failure.to_string());
                Err(failure.into())
            }
        }
    }

    /// The replay and the logs of a match that is over.
    pub fn finish(self) -> Result<PlayedMatch> {
        let to_act = self.to_act();
        ensure!(to_act.is_empty(), "the match is not over; it is waiting for the seats {to_act:?}");
        let (replay, diagnostics) = self.live.map_err(|failure| Error::new(ErrorKind::Host, failure))?.finish();
        Ok(PlayedMatch::new(replay, diagnostics))
    }
}
