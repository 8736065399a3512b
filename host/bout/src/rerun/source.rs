//! Finds the recorded match and the seat for a rerun, and the foes if it is played on.

use std::{cell::LazyCell, path::Path};

use bout_core::{Contestant, Digest, Equipment, MatchReplay, text};
use bout_games::GAMES;
use bout_league::Settings;
use bout_sandbox::{Bot, METER};

use super::RerunOptions;
use crate::{
    error::{Context, Error, Result, bail, ensure},
    field,
    game::Game,
    host::Host,
    house::BUILT_IN_BOTS,
    loading,
    plan::{Located, Plan},
    replay_file,
    stored::StoredLeague,
    verification,
};

pub(super) struct Source {
    /// It follows the rules, and a custom game's has its referee.
    pub replay: MatchReplay,
    pub match_index: Option<u64>,
    pub seat: usize,
    game: Game,
    league: Option<StoredLeague>,
    /// The name of the bot that is to be run.
    bot_name: String,
}

impl Source {
    pub fn open(host: &Host, path: &Path, plan: &Plan, options: &RerunOptions) -> Result<Self> {
        let league = path.is_dir().then(|| StoredLeague::open(path)).transpose()?;
        let (game, lone) = match &league {
            Some(league) => (league.game(host)?, None),
            None => read_lone(host, path, plan, options).map(|(game, replay)| (game, Some(replay)))?,
        };
        let bot = loading::sources(plan, &game)?.remove(0);
        let digest = LazyCell::new(|| bot.program(host, game.name()).ok().map(|program| program.digest()));
        let own = Own { name: bot.name(), digest: &|| *digest };

        let (match_index, replay) = match (&league, lone) {
            (Some(league), _) => {
                let index = options.match_index.map_or_else(|| first_loss(host, league, &own), Ok)?;
                let replay = MatchReplay { rulebook: league.refereed(host, &game)?, ..league.replay(index)? };
                if let Some(difference) = replay.rulebook.check(&replay.seating(), &replay.record)? {
                    bail!("match {index} was changed ({}: {}); get the folder again", difference.at, difference.what);
                }
                (Some(index), replay)
            }
            (None, lone) => (None, lone.expect("a file was read")),
        };
        let seats = replay.bots.len();
        let seat = options.seat.unwrap_or_else(|| default_seat(host, &replay, &game, &own));
        ensure!(seat < seats, "the match has no seat {seat}; choose one of {}", seats_in_words(&replay));
        Ok(Self { replay, match_index, seat, game, league, bot_name: bot.name().into() })
    }

    /// The plan's bot, under the match's rules and with the seat's limits and parameters.
    pub fn plan_for_seat(&self, plan: &Plan) -> Plan {
        let (replay, recorded) = (&self.replay, &self.replay.bots[self.seat]);
        let settings = Settings {
            game: self.game.name().into(),
            rules: replay.rulebook.rules().clone(),
            seed: String::new(),
            per_pair: 1,
            limits: recorded.limits,
            meter: METER.into(),
        };
        let layout = self.game.layout(replay.bots.len()).unwrap_or_default();
        let own = |key: &str, value: &str| (format!("{}.{key}", self.bot_name), value.to_owned());
        let kept = replay.params(self.seat);
        // The author may call the bot by either name.
        let given = plan.params.iter().map(|param| {
            let (written, value) = &param.value;
            let key = written.strip_prefix(&recorded.name).and_then(|rest| rest.strip_prefix('.'));
            key.map_or_else(|| param.clone(), |key| param.with(own(key, value)))
        });
        let params = kept.iter().map(|(key, value)| Located::direct(own(key, value))).chain(given).collect();
        let plan = Plan { bots: plan.bots.clone(), limits: plan.limits.clone(), params, ..Plan::new() };
        plan.with_defaults_from(&settings, &layout, self.game.clone())
    }

    /// The bots of the other seats, in seat order.
    pub fn foes(&self, host: &Host, given: &[String]) -> Result<Vec<Bot>> {
        let seats = (0..self.replay.bots.len()).filter(|&seat| seat != self.seat);
        let advice = ["--foe", "leave out --live"];
        let programs = match &self.league {
            None => verification::programs_of(host, &self.replay, seats, &self.game, given, advice)?,
            Some(league) => {
                let stored = |bot: &Contestant| {
                    let entry = league.store.league().position(&bot.name).expect("a league's match has its bots");
                    Ok((format!("the bot {:?}", bot.name), league.store.program(entry)?.program()?))
                };
                seats.map(|seat| stored(&self.replay.bots[seat])).collect::<Result<_>>()?
            }
        };
        let meter = Equipment::meter_name(&self.replay.meter);
        ensure!(meter == METER, "the match has meter {meter:?}, and this release has {METER}; leave out --live");
        let bots = field::load_all(host, &programs)?;
        for (bot, (label, _)) in bots.iter().zip(&programs) {
            bot.check_rulebook(&*self.replay.rulebook).context(label)?;
        }
        Ok(bots)
    }
}

/// The bot that is to be run, as far as it tells which recorded bot it is a version of.
struct Own<'a> {
    name: &'a str,
    digest: &'a dyn Fn() -> Option<Digest>,
}

impl Own<'_> {
    /// A ladder's entry has its team's name and a version: `otters@2`.
    fn position(&self, bots: &[&Contestant]) -> Option<usize> {
        let is_of_team = |bot: &&Contestant| bot.name.rsplit_once('@').is_some_and(|(team, _)| team == self.name);
        let by_digest = || (self.digest)().and_then(|digest| bots.iter().position(|bot| bot.sha256 == digest));
        bots.iter()
            .position(|bot| bot.name == self.name)
            .or_else(by_digest)
            .or_else(|| bots.iter().rposition(is_of_team))
    }
}

fn read_lone(host: &Host, file: &Path, plan: &Plan, options: &RerunOptions) -> Result<(Game, MatchReplay)> {
    let json = replay_file::read_json(file)?;
    ensure!(options.match_index.unwrap_or(0) == 0, "{} is one replay; --match needs a league's folder", file.display());
    let replay = MatchReplay::from_json(&json, GAMES).context(file.display())?;
    let game = replay_file::game_of(file, &replay, host.planned_game(plan)?)?;
    let replay = replay_file::with_referee(host, replay, &game).context(file.display())?;
    if let Some(difference) = replay.check(&json)? {
        bail!("{} was changed ({}: {}); get the replay again", file.display(), difference.at, difference.what);
    }
    Ok((game, replay))
}

fn first_loss(host: &Host, league: &StoredLeague, own: &Own<'_>) -> Result<u64> {
    let bots: Vec<_> = league.store.league().entries().iter().map(|entry| &entry.bot).collect();
    let advice = "choose a match with --match; `bout show DIR --losses NAME` lists them";
    let unknown = || Error::input(format!("the league has no bot named {:?}; {advice}", own.name));
    let name = &bots[own.position(&bots).ok_or_else(unknown)?].name;
    let Some(loss) = league.losses(name)?.next().transpose()? else {
        bail!("{name} lost no match; choose one with --match")
    };
    host.observer()
        .note(&format!("Match {} is the first that {name} lost; --match chooses another.", loss.match_index));
    Ok(loss.match_index)
}

fn default_seat(host: &Host, replay: &MatchReplay, game: &Game, own: &Own<'_>) -> usize {
    let is_house = |bot: &Contestant| match game.is_custom() {
        true => game.own_bot(&bot.name).is_some(),
        false => BUILT_IN_BOTS.iter().any(|house| house.program().digest() == bot.sha256),
    };
    let only_other = || match (0..replay.bots.len()).filter(|&seat| !is_house(&replay.bots[seat])).collect::<Vec<_>>()[..]
    {
        [seat] => Some(seat),
        _ => None,
    };
    own.position(&replay.bots.iter().collect::<Vec<_>>()).or_else(only_other).unwrap_or_else(|| {
        if replay.bots.len() > 1 {
            host.observer().note(&format!("Taking seat 0. --seat chooses one of {}.", seats_in_words(replay)));
        }
        0
    })
}

fn seats_in_words(replay: &MatchReplay) -> String {
    let seats = replay.bots.iter().enumerate().map(|(seat, bot)| format!("{seat} ({})", text::printable(&bot.name)));
    seats.collect::<Vec<_>>().join(", ")
}
