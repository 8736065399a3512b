//! A player whose every answer a test decides, and a table to seat two at.

use std::sync::Arc;

use bout_core::{
    Contestant, Digest, Fuel, Game, HostFailure, Limits, Lineup, Narrate, Player, Refereed, Replay, Reply, play,
};
use proptest::test_runner::{Config, RngSeed};

type Answer<'a, G> = Box<dyn FnMut(usize, &<G as Game>::Observation) -> Reply<<G as Game>::Command> + 'a>;

/// Notes all that it is told.
pub struct Scripted<'a, G: Game> {
    answer: Answer<'a, G>,
    pub on_start: Box<dyn FnMut(usize) -> Reply<()> + 'a>,
    pub limits: Limits,
    pub setups: Vec<G::Setup>,
    pub observations: Vec<G::Observation>,
    pub allowances: Vec<Fuel>,
}

impl<'a, G: Game> Scripted<'a, G> {
    /// `answer` is given the number of the call, from 0.
    pub fn new(answer: impl FnMut(usize, &G::Observation) -> Reply<G::Command> + 'a) -> Self {
        let (setups, observations, allowances) = Default::default();
        let on_start = Box::new(|_| Ok(((), 7)));
        Self { answer: Box::new(answer), on_start, limits: Limits::default(), setups, observations, allowances }
    }

    /// Goes round these replies.
    pub fn cycling(replies: &'a [Reply<G::Command>]) -> Self {
        Self::new(|call, _| replies[call % replies.len()])
    }
}

impl<G: Game<Setup: Clone, Observation: Clone>> Player<G> for Scripted<'_, G> {
    fn start(&mut self, setup: &G::Setup, _: u64, _: Fuel) -> Result<Reply<()>, HostFailure> {
        self.setups.push(setup.clone());
        Ok((self.on_start)(self.setups.len() - 1))
    }

    fn observe(&mut self, observation: &G::Observation, allowance: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        self.observations.push(observation.clone());
        self.allowances.push(allowance);
        Ok((self.answer)(self.allowances.len() - 1, observation))
    }
}

/// Plays a match, and checks that its replay holds together in both of its forms.
pub fn played<'a, G>(rules: G::Rules, seed: u8, players: &mut [Scripted<'a, G>; 2]) -> Replay
where
    G: Narrate<Setup: Clone, Observation: Clone>,
{
    let bot = |name: &str, limits| Contestant { name: name.into(), sha256: Digest::of(name.as_bytes()), limits };
    let bots = [bot("ann", players[0].limits), bot("bob", players[1].limits)];
    let lineup = Lineup { seed: Digest::of(&[seed]), bots: bots.each_ref(), meter: "test" };
    let referee = Arc::new(Refereed::<G>::new(rules).unwrap());
    let record = play(&referee, lineup, players.each_mut()).unwrap();
    let replay = Replay::new(referee, lineup, record);

    assert_eq!(replay.referee.check(lineup, &replay.record), Ok(()));
    let json = replay.json();
    let read = Replay::from_json(&json, bout_games::GAMES).unwrap();
    assert_eq!(read.record, replay.record);
    assert_eq!(read.check(&json), Ok(()));
    replay
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
