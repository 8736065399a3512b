//! One match, played at once or step by step.

use bout_core::{Contestant, Digest, Equipment, seed, text};
use bout_league::{Entry, MatchSlot, check_name, unique_name};
use bout_sandbox::{LiveMatch, Observed, SubmitError, Table, Watch};
use bout_values::Choice;
use serde::Serialize;
use serde_json::Value;

use crate::{
    error::{Context, Error, ErrorKind, Result, bail, ensure},
    field::{Field, PlayedMatch},
    game::Game,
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
    /// The seat uses no fuel, and the replay marks it as `outside`. Such a replay can be verified against the rules, but
    /// not played again.
    Outside(&'a str),
}

/// The seed of a [`Match`], and what it notes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MatchOptions {
    /// The seed is the one that a league gives these names for its round of this number, from 0.
    pub round: u64,
    /// The match's own seed instead, as a replay's `seed` has it.
    pub match_seed: Option<Digest>,
    /// Work out [`Match::legal`] in each step. It needs [`Field::lists_legal`].
    pub legal: bool,
    /// Keep what the bots write.
    pub logs: bool,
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
    /// The failure of the host or of the game, once there has been one.
    live: Result<LiveMatch, (ErrorKind, String)>,
    game: Game,
}

impl Host {
    /// Plays one match, with the plan's bots seated in the order in which they were added.
    ///
    /// It has the seed of the first matches that a league of those bots would play.
    pub fn play(&self, plan: &Plan) -> Result<PlayedMatch> {
        self.play_on(plan, None)
    }

    /// As [`Self::play`], but with the match's own seed, as a replay's `seed` has it.
    pub fn play_seeded(&self, plan: &Plan, match_seed: Digest) -> Result<PlayedMatch> {
        self.play_on(plan, Some(match_seed))
    }

    fn play_on(&self, plan: &Plan, match_seed: Option<Digest>) -> Result<PlayedMatch> {
        let field = self.load(&Plan { preferred_seats: Some(plan.bots.len()), ..plan.clone() })?;
        if let (&[alone], false) = (&field.given[..], field.layout().seats == 1) {
            let foe = self.default_field(&field.game)?.pop().map(|foe| foe.name);
            let [own, game] = [&field.arguments[alone], field.game.label()].map(text::shell_word);
            let foes = vec![foe.map_or(own.clone(), |foe| text::shell_word(&foe)); field.layout().seats - 1].join(" ");
            let game = if field.game.is_custom() { format!(" --game {game}") } else { String::new() };
            let seats = field.game.seats_in_words();
            bail!(
                "{} has {seats}, but 1 player was given; give one for each seat, as in: bout match {own} {foes}{game}",
                field.game.name()
            );
        }
        field.check_player_count(field.given.len())?;
        let first = MatchSlot { pairing: field.given.iter().copied().collect(), number: 0 };
        let seed = match_seed.unwrap_or_else(|| field.league.match_seed(&first));
        let played = field.watch_seeded(seed, &field.given, Watch { logs: true }, || None)?;
        Ok(PlayedMatch::new(field.rulebook.clone(), field.seating(seed, &field.given), played))
    }
}

impl Field {
    /// Begins a match, and plays until an outside seat has to answer. `players` are in seat order.
    ///
    /// `round` is as in [`MatchOptions`]. A name that is repeated gets a suffix, as in a league.
    pub fn start_match(&self, players: &[Player<'_>], round: u64) -> Result<Match> {
        self.start_match_with(players, &MatchOptions { round, logs: true, ..MatchOptions::default() })
    }

    /// As [`Self::start_match`], with more choices.
    pub fn start_match_with(&self, players: &[Player<'_>], options: &MatchOptions) -> Result<Match> {
        ensure!(!options.legal || self.lists_legal()?, "the referee of {} has no `legal`", self.game.name());
        self.start_at(self.table(players, options)?)
    }

    pub(crate) fn start_at(&self, table: Table) -> Result<Match> {
        Ok(Match { live: Ok(LiveMatch::start(self.sandbox.clone(), table)?), game: self.game.clone() })
    }

    pub(crate) fn table(&self, players: &[Player<'_>], options: &MatchOptions) -> Result<Table> {
        self.check_player_count(players.len())?;
        let (mut entries, bots, equipment): (Vec<_>, Vec<_>, Vec<_>) =
            players.iter().map(|&player| self.seat(player)).collect::<Result<_>>()?;
        for seat in 1..entries.len() {
            let is_taken = |name: &str| entries[..seat].iter().any(|earlier| earlier.bot.name == name);
            entries[seat].bot.name = unique_name(&entries[seat].bot.name, is_taken);
        }
        let mut salted: Vec<_> = entries.iter().map(|entry| (entry.bot.name.as_str(), entry.salt.as_str())).collect();
        salted.sort_unstable();
        // A league's only seat has no name in its seed.
        if let [(name, _)] = &mut salted[..] {
            *name = "";
        }
        Ok(Table {
            meter: Equipment::match_meter(&self.league.settings.meter, &equipment),
            rulebook: self.rulebook.clone(),
            seed: options
                .match_seed
                .unwrap_or_else(|| seed::of_round(&self.league.settings.seed, &salted, options.round)),
            contestants: entries.into_iter().map(|entry| entry.bot).collect(),
            bots,
            watch: Watch { logs: options.logs },
            lists_legal: options.legal,
            packs: false,
            draws: false,
        })
    }

    fn check_player_count(&self, count: usize) -> Result<()> {
        let given = text::counted(count as u64, "player was", "players were");
        let has = match self.game.seats().contains(&count) {
            true => format!("the match has {}", text::counted(self.layout().seats as u64, "seat", "seats")),
            false => format!("{} has {}", self.game.name(), self.game.seats_in_words()),
        };
        ensure!(count == self.layout().seats, "{has}, but {given} given; give one for each seat");
        Ok(())
    }

    fn seat(&self, player: Player<'_>) -> Result<(Entry, Option<bout_sandbox::Bot>, Equipment)> {
        match player {
            Player::Bot(name) => {
                let entry = self.entry_named(name)?;
                Ok((self.league.entries()[entry].clone(), Some(self.bots[entry].clone()), self.league.equipment(entry)))
            }
            Player::Outside(name) => {
                check_name(name).map_err(Error::input).context("the outside player")?;
                let bot = Contestant::outside(name.into(), self.league.settings.limits);
                Ok((Entry { bot, salt: String::new(), arrival: None }, None, Equipment::default()))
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
        match self.observed(seat)? {
            Observed::Json(observation) => Some(observation),
            Observed::Packed(_) => None,
        }
    }

    pub(crate) fn picture(&self, seat: usize) -> Option<&Value> {
        self.live.as_ref().ok()?.views().get(seat)?.picture.as_ref()
    }

    pub(crate) fn observed(&self, seat: usize) -> Option<&Observed> {
        self.live.as_ref().ok()?.views().get(seat)?.observation.as_ref()
    }

    /// The commands that would be no violation now. Empty without [`MatchOptions::legal`], and unless the seat is to act.
    pub fn legal(&self, seat: usize) -> Vec<Value> {
        self.legal_choices(seat).iter().map(|choice| choice.value(&self.game.types().command)).collect()
    }

    pub(crate) fn legal_choices(&self, seat: usize) -> &[Choice] {
        let view = self.live.as_ref().ok().and_then(|live| live.views().get(seat));
        view.filter(|view| view.observation.is_some()).map_or(&[], |view| &view.legal)
    }

    /// Gives a seat's command. After the last command of a step, the match goes on until it has to wait again.
    ///
    /// A command that the rules do not allow is played, and counts as a violation, as a bot's would. A value that is not
    /// a command at all, or a seat that is not to act, gives an [`ErrorKind::Input`] and leaves the match unchanged.
    /// After an [`ErrorKind::Host`] or an [`ErrorKind::Game`] the match can't go on.
    pub fn submit(&mut self, seat: usize, command: impl Serialize) -> Result<()> {
        let command = serde_json::to_value(command).map_err(Error::input).context("the command is not JSON")?;
        self.submit_choice(seat, Choice::Value(command))
    }

    /// Refuses a value that is not one of the game's commands.
    pub(crate) fn check(&self, command: &Choice) -> Result<()> {
        self.live.iter().try_for_each(|live| live.check(command)).map_err(Error::input)
    }

    pub(crate) fn submit_choice(&mut self, seat: usize, command: Choice) -> Result<()> {
        let to_act = self.to_act();
        let live = self.live.as_mut().map_err(|(kind, failure)| Error::new(kind.to_owned(), failure))?;
        ensure!(!to_act.is_empty(), "the match is over, and takes no more commands; finish it to get its replay");
        ensure!(to_act.contains(&seat), "seat {seat} is not to act; the match is waiting for the seats {to_act:?}");
        match live.submit(seat, command) {
            Ok(()) => Ok(()),
            Err(SubmitError::NotACommand(problem)) => bail!("{problem}"),
            Err(SubmitError::Failed(failure)) => {
                let error = Error::from(failure);
                self.live = Err((error.kind(), error.to_string()));
                Err(error)
            }
        }
    }

    /// The replay and the logs of a match that is over.
    pub fn finish(self) -> Result<PlayedMatch> {
        let to_act = self.to_act();
        ensure!(to_act.is_empty(), "the match is not over; it is waiting for the seats {to_act:?}");
        let live = self.live.map_err(|(kind, failure)| Error::new(kind.to_owned(), failure))?;
        let table = live.table().clone();
        Ok(PlayedMatch::new(table.rulebook.clone(), table.seating(), live.finish()))
    }
}
