//! Internal: what the playground does. It tries a draft against a game's house bots, and lets a person take a seat.

mod by_hand;
mod levels;

use std::path::Path;

use bout_builder::{Builder, Starter};
use bout_core::{Digest, MatchReplay, Program, seed, text};
use bout_league::{Layout, Settings};
use bout_report::ShownMatch;
use bout_sandbox::{FedStep, RecordedSeat, Watch};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::by_hand::MatchByHand;
use crate::{
    bot_source::BotSource,
    error::{Error, Result, bail, ensure},
    field::{Field, PlayedMatch},
    game::{Game, HouseBot},
    host::Host,
    plan::Plan,
};

/// All practice follows from this, and never from the seed of a season.
const SEED: &str = "practice";
/// The name of a draft, and of a person.
const OWN_NAME: &str = "you";
/// Of one match's observations as JSON, so that its page still opens.
const MAX_OBSERVED_BYTES: usize = 4 << 20;
/// An example is the first match that somebody wins, among so many.
const MAX_EXAMPLE_ROUNDS: u64 = 8;

/// A game under one set of rules and limits, with its house bots.
pub struct Practice {
    host: Host,
    pub game: Game,
    pub settings: Settings,
    pub layout: Layout,
    pub house_bots: Vec<HouseBot>,
}

/// For each seat, a house bot's name. The one seat with none is the draft's or the person's.
pub type Players = Vec<Option<String>>;

/// What a draft is to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exercise {
    /// Play one match, on the board of this number.
    Match { players: Players, board: u64 },
    /// Play several against each of these house bots.
    Levels(Vec<String>),
}

impl Host {
    /// The seed and the schedule are not used.
    pub fn practice(&self, game: Game, settings: &Settings, layout: &Layout) -> Result<Practice> {
        let mut house_bots = self.house_bots(&game)?;
        house_bots.retain(|bot| bot.is_default || bot.name == "random");
        Ok(Practice {
            host: self.clone(),
            settings: Settings { seed: SEED.into(), ..settings.clone() },
            layout: Layout { pairings: None, finals: None, ..*layout },
            game,
            house_bots,
        })
    }

    /// For a plan with no bots. If it names no game, `bot` chooses one, even while it does not build.
    pub fn practice_for(&self, plan: &Plan, bot: Option<&BotSource>) -> Result<Practice> {
        ensure!(
            !plan.has_seed_or_exceptions(),
            "the playground chooses its boards in the page; leave out --seed, --salt, --limit and --param"
        );
        let mut plan = Plan { has_no_default_bots: true, ..plan.clone() };
        if let Some(bot) = bot.filter(|_| plan.game.is_none()) {
            if bot.is_for_custom_game() {
                bail!("{} is a bot for a custom game; give that game's folder or file with --game", bot.label());
            }
            let loaded = || Some(self.load(&plan.clone().bot(bot.argument())).ok()?.game.name().to_owned());
            if let Some(game) = bot.manifest().map(|manifest| manifest.game).or_else(loaded) {
                plan = plan.game(game);
            }
        }
        let field = self.load(&plan)?;
        self.practice(field.game.clone(), field.settings(), field.layout())
    }
}

impl Practice {
    /// The answer has `replay` for a match, and `levels` for the levels.
    pub fn run(&self, draft: Program, exercise: &Exercise) -> Result<Value> {
        Ok(match exercise {
            Exercise::Match { players, board } => json!({ "replay": self.play(draft, players, *board)? }),
            Exercise::Levels(foes) => json!({ "levels": self.levels(draft, foes)? }),
        })
    }

    /// Refuses players who do not fit the game. Gives the seat that is left free.
    pub fn own_seat(&self, players: &Players) -> Result<usize> {
        let seats = self.layout.seats;
        ensure!(
            players.len() == seats,
            "the match has {}; give a player for each",
            text::counted(seats as u64, "seat", "seats")
        );
        players.iter().flatten().try_for_each(|name| self.house_bot(name).map(drop))?;
        let free = players.iter().filter(|player| player.is_none()).count();
        let plays_itself = self.house_bots.is_empty();
        ensure!(free == 1 || plays_itself, "one seat must be yours, but {free} are; write null for it alone");
        Ok(players.iter().position(Option::is_none).unwrap_or_default())
    }

    /// A match of the house bots at the end of `names`, for the viewer.
    pub fn example(&self, names: &[String]) -> Result<Value> {
        let chosen: Vec<_> = names.iter().rev().take(self.layout.seats).collect();
        ensure!(!chosen.is_empty(), "{} has no house bots, so it has no example", self.game.name());
        let field = self.load(self.plan(), chosen)?;
        let seated: Vec<_> = field.given.iter().copied().cycle().take(self.layout.seats).collect();
        let mut board = 0;
        loop {
            let seed = board_seed(board);
            let record = field.play_seeded(seed, &seated)?;
            board += 1;
            if record.outcome.winner.is_some() || board == MAX_EXAMPLE_ROUNDS {
                return shown(&MatchReplay::new(field.rulebook.clone(), field.seating(seed, &seated), record).into());
            }
        }
    }

    /// Each language's name and title.
    pub fn languages(&self) -> Result<Vec<(String, String)>> {
        Ok(Builder::from_env()?.languages.iter().map(|it| (it.name().into(), it.title().into())).collect())
    }

    /// What `bout new` would write into this folder.
    pub fn starter(&self, folder: &str, language: &str) -> Result<Starter> {
        self.host.starter(&Builder::from_env()?, Path::new(folder), language, &self.game)
    }

    /// The replay for the viewer, with the draft's log, and under `calls` what it saw and answered.
    fn play(&self, draft: Program, players: &Players, board: u64) -> Result<Value> {
        let seat = self.own_seat(players)?;
        let field = self.load(self.plan().program(OWN_NAME, draft), players.iter().flatten())?;
        let (own, mut foes) = (field.given[0], field.given[1..].iter().copied());
        let seated: Vec<_> =
            players.iter().map(|player| player.as_ref().and_then(|_| foes.next()).unwrap_or(own)).collect();
        let seating = field.seating(board_seed(board), &seated);
        let played = field.watch_seeded(seating.seed, &seated, Watch { logs: true }, || None)?;
        let mut played = PlayedMatch::new(field.rulebook.clone(), seating.clone(), played);
        played.logs.iter_mut().enumerate().filter(|(other, _)| *other != seat).for_each(|(_, log)| log.clear());

        let (rulebook, record) = (&*field.rulebook, &played.replay.record);
        let subject = RecordedSeat { rulebook, record, recorded: &seating, seating: &seating, seat };
        let calls = field.sandbox.feed(subject, &field.bots[own], None)?.steps.into_iter().map(call_json);
        let mut bytes = 0;
        let mut json = shown(&played)?;
        json["seat"] = seat.into();
        json["calls"] = calls
            .take_while(|call| {
                bytes += call.to_string().len();
                bytes <= MAX_OBSERVED_BYTES
            })
            .collect();
        Ok(json)
    }

    /// What a warning about a draft begins with.
    pub fn warning_prefix() -> String {
        format!("{OWN_NAME}: ")
    }

    fn plan(&self) -> Plan {
        let plan = Plan { has_no_default_bots: true, ..Plan::new() };
        plan.seed(SEED).with_defaults_from(&self.settings, &self.layout, self.game.clone())
    }

    /// The plan's bots, and after them these house bots. One that is named twice plays under two names.
    fn load<'a>(&self, plan: Plan, names: impl IntoIterator<Item = &'a String>) -> Result<Field> {
        let add = |plan: Plan, name: &String| Ok::<_, Error>(plan.bot(&self.house_bot(name)?.name));
        self.host.load(&names.into_iter().try_fold(plan, add)?)
    }

    fn house_bot(&self, name: &str) -> Result<&HouseBot> {
        let unknown = || Error::input(text::unknown("house bot", name, self.house_bots.iter().map(|bot| &bot.name)));
        self.house_bots.iter().find(|bot| bot.name == name).ok_or_else(unknown)
    }
}

/// A board is the same against every foe.
fn board_seed(board: u64) -> Digest {
    seed::of_round(SEED, &[("", "")], board)
}

fn shown(PlayedMatch { replay, logs, .. }: &PlayedMatch) -> Result<Value> {
    let view = replay.rulebook.view(&replay.seating(), &replay.record)?;
    Ok(ShownMatch { replay, logs: Some(logs), view: view.as_ref() }.json())
}

fn call_json(FedStep { step, start, observation, command, answered, .. }: FedStep) -> Value {
    let command = answered.or(command.ok());
    json!({ "step": step, "setup": start.map(|start| start.setup), "observation": observation, "command": command })
}
