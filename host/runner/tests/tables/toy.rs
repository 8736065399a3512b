//! Leagues that need no sandbox: a custom game of dice for any number of seats, and the arena with random bots.

use std::{path::Path, sync::Arc};

use bout_core::{
    BuiltIn, Contestant, CustomReferee, CustomRules, Difference, Digest, Fault, Fuel, HostFailure, Limits,
    MatchFailure, MatchOutcome, MatchRecord, Player, Program, ProgramKind, Recorder, Referee, Refereed, Reply,
    Rulebook, Seating, View, play, seed::Draws,
};
use bout_games::arena::{Arena, Command, Observation, Rules, Setup};
use bout_league::{Entry, Layout, League, MatchSlot, Settings};
use bout_runner::{MatchPlayer, play_league_into};
use bout_store::{Totals, Writer};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::json;

pub struct Toy {
    pub league: League,
    pub threads: ThreadPool,
}

pub fn programs() -> [Program; 2] {
    [Program::new(ProgramKind::Component, *b"bot"), Program::of_game(*b"dice", None)]
}

pub fn dice(seats: usize, pairings: Option<u32>, finals: Option<u32>) -> Layout {
    Layout { game_sha256: Some(programs()[1].digest()), seats, pairings, finals, ..Layout::default() }
}

/// A bot's name is its position.
pub fn league(bots: usize, per_pair: u32, layout: Layout) -> League {
    let (limits, sha256) = (Limits::default(), programs()[0].digest());
    let entry = |bot| Entry {
        bot: Contestant { name: format!("{bot:05}"), sha256, limits },
        salt: String::new(),
        arrival: None,
    };
    let (game, rules) = match layout.game_sha256 {
        Some(_) => ("dice".into(), json!({ "sides": SIDES })),
        None => (arena().game().into(), arena().rules().clone()),
    };
    let settings = Settings { game, rules, seed: "0".into(), per_pair, limits, meter: "toy".into() };
    League::new(settings, (0..bots).map(entry).collect()).with_layout(layout)
}

impl Toy {
    pub fn new(league: League) -> Self {
        Self { league, threads: ThreadPoolBuilder::new().num_threads(2).build().unwrap() }
    }

    pub fn writer(&self, folder: &Path) -> Writer {
        let programs = &programs()[..1 + usize::from(self.league.layout().game_sha256.is_some())];
        Writer::open(folder, &self.league, programs, &[]).unwrap()
    }

    /// Plays and seals the league. Gives it with its finalists.
    pub fn store(&self, folder: &Path) -> (League, Totals) {
        let mut writer = self.writer(folder);
        let (totals, _) = play_league_into(&mut writer, self, &()).unwrap();
        let league = writer.league().clone();
        writer.finish_with(&totals).unwrap();
        (league, totals)
    }
}

pub fn rulebook(league: &League) -> Box<dyn Rulebook> {
    match league.layout().game_sha256 {
        Some(sha256) => Box::new(dice_rules(league, sha256)),
        None => Box::new(BuiltIn(Arc::new(arena()) as Arc<dyn Referee>)),
    }
}

impl MatchPlayer for Toy {
    fn threads(&self) -> &ThreadPool {
        &self.threads
    }

    fn play(&self, slot: &MatchSlot) -> Result<MatchRecord, MatchFailure> {
        let seating = self.league.seating(slot);
        let Some(sha256) = self.league.layout().game_sha256 else {
            let mut bots = [0, 1].map(|_| Random(Draws::new(Digest::default())));
            return Ok((&play(&arena(), seating.lineup().unwrap(), bots.each_mut())?).into());
        };
        // A bot with a later name rolls a little higher.
        let (mut draws, bots) = (Draws::new(seating.seed), self.league.entries().len() as u64);
        let roll = |entry| match draws.below(SIDES) {
            0 => (Err(Fault::ALL[1]), 1000),
            roll => (Ok((roll + SIDES * entry as u64 / bots / 2).to_string()), roll),
        };
        let (rolls, starts): (Vec<_>, _) = (slot.seated().map(roll).collect(), vec![vec![7]; seating.bots.len()]);
        Ok(judge(&dice_rules(&self.league, sha256), &seating, &rolls, starts))
    }
}

const SIDES: u64 = 40;

fn dice_rules(league: &League, sha256: Digest) -> CustomRules {
    let Settings { game, rules, .. } = league.settings.clone();
    CustomRules { game, sha256, seats: league.layout().seats, rules, referee: Some(Arc::new(Dice)) }
}

/// Each seat in turn names its score. A multiple of five is a violation, and a fault forfeits.
fn judge(
    rules: &CustomRules,
    seating: &Seating<'_>,
    rolls: &[(Result<String, Fault>, Fuel)],
    starts: Vec<Vec<Fuel>>,
) -> MatchRecord {
    let (mut recorder, mut scores, mut forfeited_at) = (Recorder::new(rolls.len()), Vec::new(), Vec::new());
    for (seat, (roll, fuel)) in rolls.iter().enumerate() {
        let roll = roll.as_deref().map_err(|&fault| fault);
        let score: i64 = roll.map_or(1, |roll| roll.parse().unwrap_or(0));
        recorder.step([(seat, roll, *fuel)].into_iter(), (score % 5 == 0).then_some((seat, "five")).into_iter());
        scores.push(score);
        forfeited_at.push(roll.is_err().then_some(seat as u32));
    }
    recorder.finish(rules, seating, starts, MatchOutcome::new("rolled".into(), Some(scores), &forfeited_at))
}

struct Dice;

impl CustomReferee for Dice {
    fn follow(
        &self,
        rules: &CustomRules,
        seating: &Seating<'_>,
        record: &MatchRecord,
    ) -> Result<Result<MatchRecord, Difference>, HostFailure> {
        let rolls = record.seats.iter().map(|seat| {
            let call = seat.calls.first()?;
            Some((call.answer.map(|command| seat.commands[usize::from(command)].clone()), call.fuel))
        });
        let starts = record.seats.iter().map(|seat| seat.starts.clone()).collect();
        let followed = rolls.collect::<Option<Vec<_>>>().map(|rolls| judge(rules, seating, &rolls, starts));
        Ok(followed.ok_or_else(|| Difference { at: "steps".into(), what: "a seat has no roll".into() }))
    }

    fn view(&self, _: &CustomRules, _: &Seating<'_>, _: &MatchRecord) -> Result<View, HostFailure> {
        Err(HostFailure("dice has no pictures".into()))
    }
}

fn arena() -> Refereed<Arena> {
    Refereed::new(Rules { tick_limit: 5, ..Rules::STANDARD }).unwrap()
}

/// It crashes so often that many matches have a winner.
struct Random(Draws);

impl Player<Arena> for Random {
    fn start(&mut self, _: &Setup, seed: u64, _: Fuel) -> Result<Reply<()>, HostFailure> {
        self.0 = Draws::new(Digest::of(&seed.to_le_bytes()));
        Ok(Ok(((), 7)))
    }

    fn observe(&mut self, _: &Observation, _: Fuel) -> Result<Reply<Command>, HostFailure> {
        let fuel = self.0.below(10);
        Ok(if fuel < 4 { Err(Fault::ALL[1]) } else { Ok((Command::Wait, fuel)) })
    }
}
