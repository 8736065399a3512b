//! Every Rust house bot by name, matches between players, and odd rules to play them by.

use bout_core::{Contestant, Digest, Fault, Fuel, Game, HostFailure, Limits, Lineup, Player, Record, Refereed, Reply};
use bout_games::{
    arena::{self, Arena},
    baseball::Baseball,
};
use bout_native::Native;
use bout_sdk::{Rng, host::Budget, testing};

pub fn arena_bot(name: &str) -> Box<dyn Player<Arena>> {
    match name {
        "random" => Native::<arena_random::Random>::boxed(),
        "planner" => refuelled(Native::<arena_planner::Planner>::boxed(), 100_000),
        _ => bout_native::arena_bot(name).expect("a house bot"),
    }
}

pub fn baseball_bot(name: &str) -> Box<dyn Player<Baseball>> {
    match name {
        "random" => Native::<baseball_random::Random>::boxed(),
        "filter-low" => Native::<baseball_filter_low::FilterLow>::boxed(),
        "filter-high" => Native::<baseball_filter_high::FilterHigh>::boxed(),
        "champion" => Native::<baseball_champion::Champion>::boxed(),
        "level1" => Native::<baseball_level1::Level1>::boxed(),
        "level2" => Native::<baseball_level2::Level2>::boxed(),
        "level3" => Native::<baseball_level3::Level3>::boxed(),
        _ => panic!("{name} is no house bot"),
    }
}

/// Plays one match in which no number of faults forfeits.
pub fn play<G: Game>(rules: G::Rules, seed: u64, players: [&mut (dyn Player<G> + '_); 2]) -> Record {
    let limits = Limits { faults: u64::MAX, ..Limits::default() };
    let bot = Contestant { name: String::new(), sha256: Digest::of(b""), limits };
    let lineup = Lineup { seed: Digest::of(&seed.to_le_bytes()), bots: [&bot, &bot], meter: "" };
    bout_core::play(&Refereed::new(rules).expect("legal rules"), lineup, players).expect("no host failure")
}

/// Legal rules, each figure at an end of its range now and then.
pub fn odd_rules(rng: &mut Rng) -> arena::Rules {
    let mut figure = |least: u8, usual: u8, most: u8| match rng.below(12) {
        0 => least,
        1 => most,
        _ => least + rng.below(u32::from(usual.min(most) - least) + 1) as u8,
    };
    let energy_max = figure(0, 8, 255);
    let [r#move, dash, strike, guard] = [1, 3, 3, 3].map(|usual| figure(0, usual, energy_max));
    arena::Rules {
        size: figure(3, 20, 64),
        tick_limit: figure(1, 250, 255).into(),
        hp: figure(1, 9, 255),
        damage: figure(1, 2, 255),
        energy_max,
        energy_regen: figure(0, 3, 255),
        dash_distance: figure(1, 5, 255),
        cost: arena::Costs { r#move, dash, strike, guard },
    }
}

/// A player that crashes on about one call in `period`, and so is restarted.
pub struct Flaky<G> {
    pub player: Box<dyn Player<G>>,
    pub period: u32,
    pub rng: Rng,
}

impl<G: Game> Player<G> for Flaky<G> {
    fn start(&mut self, setup: &G::Setup, seed: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure> {
        self.player.start(setup, seed, allowance)
    }

    fn observe(&mut self, seen: &G::Observation, allowance: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        if self.rng.chance(1, self.period) { Ok(Err(Fault::Crash)) } else { self.player.observe(seen, allowance) }
    }
}

/// A player that is granted `fuel` for each call, as the SDK counts it off the sandbox.
pub fn refuelled<G: Game>(player: Box<dyn Player<G>>, fuel: Fuel) -> Box<dyn Player<G>> {
    Box::new(Refuelled { player, budget: Budget { fuel, bank: 0 } })
}

struct Refuelled<G> {
    player: Box<dyn Player<G>>,
    budget: Budget,
}

impl<G: Game> Player<G> for Refuelled<G> {
    fn start(&mut self, setup: &G::Setup, seed: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure> {
        testing::grant(self.budget);
        self.player.start(setup, seed, allowance)
    }

    fn observe(&mut self, seen: &G::Observation, allowance: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        testing::grant(self.budget);
        self.player.observe(seen, allowance)
    }
}
