//! Every public item of the `host/*` crates in 1.0.0, used with the type that it had. The check is that this compiles.
//!
//! It was generated from that release's rustdoc, one line for each item. A line may never be changed or removed. A
//! struct without `..` can't gain a field, and an enum can't gain a case, since either would break a 1.0.0 program.
#![allow(dead_code, deprecated, unused_must_use, clippy::all)]

use std::path::{Path, PathBuf};

use serde_json::Value;
use {bout_builder as builder, bout_core as engine, bout_games as games, bout_league as league, bout_report as report};
use {bout_runner as runner, bout_sandbox as sandbox, bout_server as server, bout_store as store};

struct Implementor;

// bout-core
fn f1(a: &str, b: [(&str, &str); 2], c: u64) { let _: engine::Digest = engine::seed::of_pair(a, b, c); }
fn f2(a: engine::Digest) { let _: engine::Digest = engine::seed::of_board(a); }
fn f3(a: engine::Digest, b: engine::Seat) { let _: u64 = engine::seed::of_seat(a, b); }
fn f4(a: u64, b: u32) { let _: u64 = engine::seed::of_start(a, b); }
fn f5(a: engine::Digest) { let _: engine::seed::Draws = engine::seed::Draws::new(a); }
fn f6(a: &mut engine::seed::Draws) { let _: u64 = engine::seed::Draws::next_u64(a); }
fn f7(a: &mut engine::seed::Draws, b: u64) { let _: u64 = engine::seed::Draws::below(a, b); }
fn f8(a: &mut engine::seed::Draws, b: &mut [u8]) { let _: () = engine::seed::Draws::fill(a, b); }
fn f9() where engine::seed::Draws: Send + Sync {}
fn f10(a: &[u8]) { let _: Result<String, String> = engine::text::decode(a); }
fn f11(a: &str) { let _: String = engine::text::key(a); }
fn f12(a: char) { let _: bool = engine::text::is_control(a); }
fn f13(a: &str) { let _: String = engine::text::printable(a); }
fn f14(a: &str) { let _: String = engine::text::printable_lines(a); }
fn f15<S: AsRef<str>>(a: &str, b: &str, c: impl IntoIterator<Item = S>) { let _: String = engine::text::unknown::<S>(a, b, c); }
fn f16(a: u64) { let _: String = engine::text::grouped(a); }
fn f17(a: u64, b: &str, c: &str) { let _: String = engine::text::counted(a, b, c); }
fn f18() where engine::AmountError: Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}
fn f19(a: &str) { let _: Result<u64, engine::AmountError> = engine::parse_amount(a); }
fn f20(a: u64) { let _: String = engine::short_amount(a); }
fn f21(a: u64) { let _: String = engine::short_bytes(a); }
fn f22() { let _: &&str = &engine::BOTS_GIVE; }
fn f23(it: &engine::Difference) { let engine::Difference { at, what } = it; let _: &String = at; let _: &String = what; }
fn f24() where engine::Difference: Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f25() { let _: &&str = &engine::RULES_GIVE; }
fn f26(a: &dyn engine::Referee, b: engine::Lineup<'_>, c: &engine::Record, d: &engine::Record, e: &str) { let _: engine::Difference = engine::between_records(a, b, c, d, e); }
fn f27(it: &engine::Digest) { let engine::Digest(x0) = it; let _: &[u8; 32] = x0; }
fn f28(a: &[u8]) { let _: engine::Digest = engine::Digest::of(a); }
fn f29(a: engine::Digest) { let _: u64 = engine::Digest::to_u64(a); }
fn f30(a: engine::Digest) { let _: String = engine::Digest::short(a); }
fn f31() where engine::Digest: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::str::FromStr {}
fn f32(a: &str) { let _: engine::Preimage = engine::Preimage::new(a); }
fn f33(a: &engine::Preimage, b: usize) { let _: engine::Preimage = engine::Preimage::with_room(a, b); }
fn f34(a: &mut engine::Preimage, b: &[u8]) { let _: &mut engine::Preimage = engine::Preimage::bytes(a, b); }
fn f35(a: &mut engine::Preimage, b: u8) { let _: &mut engine::Preimage = engine::Preimage::u8(a, b); }
fn f36(a: &mut engine::Preimage, b: u16) { let _: &mut engine::Preimage = engine::Preimage::u16(a, b); }
fn f37(a: &mut engine::Preimage, b: u32) { let _: &mut engine::Preimage = engine::Preimage::u32(a, b); }
fn f38(a: &mut engine::Preimage, b: u64) { let _: &mut engine::Preimage = engine::Preimage::u64(a, b); }
fn f39(a: &mut engine::Preimage, b: &str) { let _: &mut engine::Preimage = engine::Preimage::text(a, b); }
fn f40(a: &mut engine::Preimage, b: engine::Digest) { let _: &mut engine::Preimage = engine::Preimage::digest(a, b); }
fn f41(a: &engine::Preimage) { let _: engine::Digest = engine::Preimage::finish(a); }
fn f42() where engine::Preimage: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f43(it: &engine::Figure) { let engine::Figure { key, range } = it; let _: &&'static str = key; let _: &std::ops::RangeInclusive<u64> = range; }
fn f44() where engine::Figure: Send + Sync + std::fmt::Debug {}
impl engine::Game for Implementor {
    const NAME: &'static str = unimplemented!();
    const FIGURES: &'static [engine::Figure] = unimplemented!();
    type Rules = ();
    type Setup = ();
    type Observation = ();
    type Command = ();
    fn presets() -> Vec<(&'static str, Self::Rules)> { unimplemented!() }
    fn check(_: &Self::Rules) -> Result<(), String> { unimplemented!() }
    fn new(_: &Self::Rules, _: engine::Digest) -> Self { unimplemented!() }
    fn setup(self: &Self, _: engine::Seat, _: u64) -> Self::Setup { unimplemented!() }
    fn observation(self: &Self, _: engine::Seat) -> Self::Observation { unimplemented!() }
    fn pack(self: &Self, _: Self::Command) -> u16 { unimplemented!() }
    fn unpack(_: u16) -> Option<Self::Command> { unimplemented!() }
    fn advance(self: &mut Self, _: [Option<Self::Command>; 2]) { unimplemented!() }
    fn transcribe_board(self: &Self, _: &mut engine::Preimage) { unimplemented!() }
    fn transcribe_step(self: &Self, _: &mut engine::Preimage) { unimplemented!() }
    fn faults_count(self: &Self) -> bool { unimplemented!() }
    fn violations(self: &Self) -> [u32; 2] { unimplemented!() }
    fn outcome(self: &Self) -> Option<engine::Outcome> { unimplemented!() }
    fn place(self: &Self) -> String { unimplemented!() }
}
impl engine::Narrate for Implementor {
    const DRAWS: &'static [&'static str] = unimplemented!();
    const TIMELINE: &'static [(&'static str, &'static str)] = unimplemented!();
    fn write_steps(self: Self, _: &[[engine::Call; 2]]) -> serde_json::Map<String, Value> { unimplemented!() }
    fn read_steps(_: &Value) -> Vec<[engine::Call; 2]> { unimplemented!() }
    fn account(self: Self, _: engine::Lineup<'_>, _: &[[engine::Call; 2]], _: bool) -> Vec<String> { unimplemented!() }
}
fn f72(a: &engine::Limits) { let _: engine::Bank = engine::Bank::new(a); }
fn f73(a: &engine::Bank) { let _: engine::Fuel = engine::Bank::allowance(a); }
fn f74(a: &mut engine::Bank, b: engine::Fuel) { let _: () = engine::Bank::spend(a, b); }
fn f75() where engine::Bank: Clone + Copy + Send + Sync + std::fmt::Debug {}
fn f76(a: engine::Fuel) { let _: u64 = a; }
fn f77(it: &engine::Limit) { match it { engine::Limit::Fuel => {} engine::Limit::Bank => {} engine::Limit::StartFuel => {} engine::Limit::Memory => {} engine::Limit::Faults => {} } }
fn f78() { let _: [engine::Limit; 5] = engine::Limit::ALL; }
fn f79(a: engine::Limit) { let _: &'static str = engine::Limit::name(a); }
fn f80(a: &str) { let _: Result<engine::Limit, String> = engine::Limit::named(a); }
fn f81(a: engine::Limit, b: u64) { let _: String = engine::Limit::show(a, b); }
fn f82() where engine::Limit: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display {}
fn f83(it: &engine::Limits) { let engine::Limits { fuel, bank, start_fuel, memory, faults } = it; let _: &engine::Fuel = fuel; let _: &engine::Fuel = bank; let _: &engine::Fuel = start_fuel; let _: &u64 = memory; let _: &u64 = faults; }
fn f84(a: engine::Limits, b: engine::Limit) { let _: u64 = engine::Limits::get(a, b); }
fn f85(a: &mut engine::Limits, b: engine::Limit, c: u64) { let _: Result<(), String> = engine::Limits::set(a, b, c); }
fn f86(a: engine::Limits) { let _: Result<(), String> = engine::Limits::check(a); }
fn f87(a: engine::Limits, b: engine::Limits, c: &[engine::Limit]) { let _: engine::Limits = engine::Limits::keeping(a, b, c); }
fn f88() where engine::Limits: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::fmt::Display {}
fn f89() { let _: &engine::Fuel = &engine::MOST_FUEL; }
fn f90<G: engine::Game, P: engine::Player<G> + ?Sized>(a: &engine::Refereed<G>, b: engine::Lineup<'_>, c: [&mut P; 2]) { let _: Result<engine::Record, engine::HostFailure> = engine::play::<G, P>(a, b, c); }
fn f91(it: &engine::Fault) { match it { engine::Fault::OutOfFuel => {} engine::Fault::Crash => {} engine::Fault::StackOverflow => {} engine::Fault::BadAnswer => {} } }
fn f92() { let _: [engine::Fault; 4] = engine::Fault::ALL; }
fn f93(a: engine::Fault) { let _: &'static str = engine::Fault::name(a); }
fn f94(a: engine::Fault) { let _: u8 = engine::Fault::code(a); }
fn f95() where engine::Fault: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::fmt::Display {}
fn f96(it: &engine::FaultReport) { let engine::FaultReport { kind, message, backtrace } = it; let _: &engine::Fault = kind; let _: &String = message; let _: &Vec<String> = backtrace; }
fn f97() where engine::FaultReport: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f98(it: &engine::HostFailure) { let engine::HostFailure(x0) = it; let _: &String = x0; }
fn f99() where engine::HostFailure: Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}
fn f100(it: &engine::LogEntry) { let engine::LogEntry { step, at, text, fault } = it; let _: &u32 = step; let _: &String = at; let _: &String = text; let _: &Option<engine::FaultReport> = fault; }
fn f101() where engine::LogEntry: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
impl<G: engine::Game> engine::Player<G> for Implementor {
    fn start(self: &mut Self, _: &G::Setup, _: u64, _: engine::Fuel) -> Result<engine::Reply<()>, engine::HostFailure> { unimplemented!() }
    fn observe(self: &mut Self, _: &G::Observation, _: engine::Fuel) -> Result<engine::Reply<G::Command>, engine::HostFailure> { unimplemented!() }
}
fn f105<T>(a: engine::Reply<T>) { let _: Result<(T, engine::Fuel), engine::Fault> = a; }
fn f106(it: &engine::Program) { let engine::Program { kind, .. } = it; let _: &engine::ProgramKind = kind; }
fn f107(a: engine::ProgramKind, b: impl Into<std::sync::Arc<[u8]>>) { let _: engine::Program = engine::Program::new(a, b); }
fn f108(a: &engine::Program) { let _: &[u8] = engine::Program::bytes(a); }
fn f109(a: &engine::Program) { let _: engine::Digest = engine::Program::digest(a); }
fn f110() where engine::Program: Clone + Send + Sync + std::fmt::Debug {}
fn f111(it: &engine::ProgramKind) { match it { engine::ProgramKind::Component => {} engine::ProgramKind::Script => {} } }
fn f112() { let _: [engine::ProgramKind; 2] = engine::ProgramKind::ALL; }
fn f113(a: engine::ProgramKind) { let _: &'static str = engine::ProgramKind::extension(a); }
fn f114(a: &str) { let _: engine::ProgramKind = engine::ProgramKind::of_file(a); }
fn f115() where engine::ProgramKind: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f116(it: &engine::Call) { let engine::Call { answer, fuel } = it; let _: &Result<u16, engine::Fault> = answer; let _: &engine::Fuel = fuel; }
fn f117(a: &engine::Call) { let _: Option<engine::Fault> = engine::Call::fault(a); }
fn f118<G: engine::Game>(a: &engine::Call) { let _: Option<G::Command> = engine::Call::command::<G>(a); }
fn f119() where engine::Call: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f120(it: &engine::Contestant) { let engine::Contestant { name, sha256, limits } = it; let _: &String = name; let _: &engine::Digest = sha256; let _: &engine::Limits = limits; }
fn f121() where engine::Contestant: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f122<'a>(it: &engine::Lineup<'a>) { let engine::Lineup { seed, bots, meter } = it; let _: &engine::Digest = seed; let _: &[&'a engine::Contestant; 2] = bots; let _: &&'a str = meter; }
fn f123() where engine::Lineup<'static>: Clone + Copy + Send + Sync + std::fmt::Debug {}
fn f124(it: &engine::Outcome) { let engine::Outcome { winner, reason } = it; let _: &Option<engine::Seat> = winner; let _: &std::borrow::Cow<'static, str> = reason; }
fn f125() { let _: &'static str = engine::Outcome::FORFEIT; }
fn f126<T: Ord>(a: [T; 2], b: &'static str) { let _: engine::Outcome = engine::Outcome::by::<T>(a, b); }
fn f127() where engine::Outcome: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f128(it: &engine::Record) { let engine::Record { starts, steps, violations, outcome, hash, meter_hash } = it; let _: &[Vec<engine::Fuel>; 2] = starts; let _: &Vec<[engine::Call; 2]> = steps; let _: &[u32; 2] = violations; let _: &engine::Outcome = outcome; let _: &engine::Digest = hash; let _: &engine::Digest = meter_hash; }
fn f129(a: &engine::Record, b: engine::Seat) { let _: Option<&engine::Call> = engine::Record::calls(a, b).next(); }
fn f130() where engine::Record: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f131(it: &engine::Seat) { match it { engine::Seat::First => {} engine::Seat::Second => {} } }
fn f132() { let _: [engine::Seat; 2] = engine::Seat::BOTH; }
fn f133(a: engine::Seat) { let _: usize = engine::Seat::index(a); }
fn f134(a: engine::Seat) { let _: engine::Seat = engine::Seat::other(a); }
fn f135<T: Ord>(a: [T; 2]) { let _: Option<engine::Seat> = engine::Seat::with_more::<T>(a); }
fn f136() where engine::Seat: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<u8> + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f137<'a>(it: &engine::Recorded<'a>) { let engine::Recorded { position, .. } = it; let _: &usize = position; }
fn f138<'a>(a: &'a engine::Record, b: engine::Seat) { let _: engine::Recorded<'a> = <engine::Recorded<'a>>::new(a, b); }
fn f139() where engine::Recorded<'static>: Send + Sync {}
impl engine::Referee for Implementor {
    fn game(self: &Self) -> &'static str { unimplemented!() }
    fn rules(self: &Self) -> &Value { unimplemented!() }
    fn figures(self: &Self) -> Vec<(&'static str, u64)> { unimplemented!() }
    fn check(self: &Self, _: engine::Lineup<'_>, _: &engine::Record) -> Result<(), engine::Difference> { unimplemented!() }
    fn follow(self: &Self, _: engine::Lineup<'_>, _: &engine::Record) -> Result<engine::Record, engine::Difference> { unimplemented!() }
    fn json(self: &Self, _: engine::Lineup<'_>, _: &engine::Record) -> Value { unimplemented!() }
    fn read_steps(self: &Self, _: &Value) -> Vec<[engine::Call; 2]> { unimplemented!() }
    fn compare(self: &Self, _: &Value, _: &Value, _: &str) -> Option<engine::Difference> { unimplemented!() }
    fn places(self: &Self, _: engine::Digest, _: &[[engine::Call; 2]]) -> Vec<String> { unimplemented!() }
    fn account(self: &Self, _: engine::Lineup<'_>, _: &engine::Record, _: bool) -> Vec<String> { unimplemented!() }
}
fn f151<G: engine::Game>(a: G::Rules) { let _: Result<engine::Refereed<G>, String> = <engine::Refereed<G>>::new(a); }
fn f152<G: engine::Game>(a: &engine::Refereed<G>, b: engine::Digest) { let _: G = <engine::Refereed<G>>::opening(a, b); }
fn f153() { let _: &u64 = &engine::REPLAY_FORMAT; }
fn f154(it: &engine::Replay) { let engine::Replay { referee, seed, bots, meter, record } = it; let _: &std::sync::Arc<dyn engine::Referee> = referee; let _: &engine::Digest = seed; let _: &[engine::Contestant; 2] = bots; let _: &String = meter; let _: &engine::Record = record; }
fn f155(a: std::sync::Arc<dyn engine::Referee>, b: engine::Lineup<'_>, c: engine::Record) { let _: engine::Replay = engine::Replay::new(a, b, c); }
fn f156(a: &engine::Replay) { let _: engine::Lineup<'_> = engine::Replay::lineup(a); }
fn f157(a: &engine::Replay) { let _: Value = engine::Replay::json(a); }
fn f158(a: &[u8]) { let _: Result<Value, engine::ReplayError> = engine::Replay::parse(a); }
fn f159(a: &Value, b: &[engine::GameKind]) { let _: Result<engine::Replay, engine::ReplayError> = engine::Replay::from_json(a, b); }
fn f160(a: &engine::Replay, b: &Value) { let _: Result<(), engine::Difference> = engine::Replay::check(a, b); }
fn f161() where engine::Replay: Clone + Send + Sync {}
fn f162(it: &engine::ReplayError) { match it { engine::ReplayError::Unreadable(x0) => { let _: &String = x0; } engine::ReplayError::Altered(x0) => { let _: &engine::Difference = x0; } } }
fn f163() where engine::ReplayError: Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}
fn f164(it: &engine::GameKind) { let engine::GameKind { name, figures, draws, .. } = it; let _: &&'static str = name; let _: &&'static [engine::Figure] = figures; let _: &&'static [&'static str] = draws; }
fn f165<G: engine::Narrate>() { let _: engine::GameKind = engine::GameKind::of::<G>(); }
fn f166(a: &[engine::GameKind], b: &str) { let _: Result<engine::GameKind, engine::RulesError> = engine::GameKind::find(a, b); }
fn f167(a: &engine::GameKind) { let _: Vec<&'static str> = engine::GameKind::preset_names(a); }
fn f168(a: &engine::GameKind) { let _: engine::RulesDraft = engine::GameKind::default_rules(a); }
fn f169(a: &engine::GameKind, b: &str) { let _: Result<engine::RulesDraft, engine::RulesError> = engine::GameKind::preset(a, b); }
fn f170(a: &engine::GameKind, b: &Value) { let _: Result<std::sync::Arc<dyn engine::Referee>, engine::RulesError> = engine::GameKind::referee(a, b); }
fn f171() where engine::GameKind: Clone + Copy + Send + Sync {}
fn f172(a: &mut engine::RulesDraft, b: &str, c: &str) { let _: Result<(), engine::RulesError> = engine::RulesDraft::set(a, b, c); }
fn f173(a: &engine::RulesDraft) { let _: Result<std::sync::Arc<dyn engine::Referee>, engine::RulesError> = engine::RulesDraft::finish(a); }
fn f174() where engine::RulesDraft: Clone + Send + Sync {}
fn f175() where engine::RulesError: Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}

// bout-games
fn f176(it: &games::arena::Board) { let games::arena::Board { starts, .. } = it; let _: &[games::arena::Cell; 2] = starts; }
fn f177(a: u8, b: engine::Digest) { let _: games::arena::Board = games::arena::Board::draw(a, b); }
fn f178(a: &[&str], b: [games::arena::Cell; 2]) { let _: games::arena::Board = games::arena::Board::from_picture(a, b); }
fn f179(a: &games::arena::Board) { let _: Vec<String> = games::arena::Board::picture(a); }
fn f180(a: &games::arena::Board) { let _: &[u64] = games::arena::Board::rows(a); }
fn f181(a: &games::arena::Board) { let _: Vec<bool> = games::arena::Board::walls(a); }
fn f182(a: &games::arena::Board, b: games::arena::Cell) { let _: bool = games::arena::Board::is_open(a, b); }
fn f183(a: &games::arena::Board, b: games::arena::Cell, c: games::arena::Direction) { let _: Option<games::arena::Cell> = games::arena::Board::open_neighbour(a, b, c); }
fn f184() where games::arena::Board: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f185(it: &games::arena::Cell) { let games::arena::Cell { x, y } = it; let _: &u8 = x; let _: &u8 = y; }
fn f186(a: games::arena::Cell, b: games::arena::Direction) { let _: games::arena::Cell = games::arena::Cell::next(a, b); }
fn f187(a: games::arena::Cell, b: u8) { let _: games::arena::Cell = games::arena::Cell::image(a, b); }
fn f188(a: games::arena::Cell, b: games::arena::Cell) { let _: u8 = games::arena::Cell::distance(a, b); }
fn f189() where games::arena::Cell: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f190(it: &games::arena::Command) { match it { games::arena::Command::Wait => {} games::arena::Command::Guard => {} games::arena::Command::Move(x0) => { let _: &games::arena::Direction = x0; } games::arena::Command::Dash(x0) => { let _: &games::arena::Direction = x0; } games::arena::Command::Strike(x0) => { let _: &games::arena::Direction = x0; } } }
fn f191() { let _: [games::arena::Command; 14] = games::arena::Command::ALL; }
fn f192(a: games::arena::Command) { let _: u8 = games::arena::Command::code(a); }
fn f193(a: games::arena::Command) { let _: &'static str = games::arena::Command::name(a); }
fn f194(a: &str) { let _: Option<games::arena::Command> = games::arena::Command::named(a); }
fn f195() where games::arena::Command: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display {}
fn f196(it: &games::arena::Direction) { match it { games::arena::Direction::North => {} games::arena::Direction::South => {} games::arena::Direction::East => {} games::arena::Direction::West => {} } }
fn f197() where games::arena::Direction: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f198(it: &games::arena::Costs) { let games::arena::Costs { r#move, dash, strike, guard } = it; let _: &u8 = r#move; let _: &u8 = dash; let _: &u8 = strike; let _: &u8 = guard; }
fn f199(a: &games::arena::Costs, b: games::arena::Command) { let _: u8 = games::arena::Costs::of(a, b); }
fn f200() where games::arena::Costs: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f201(it: &games::arena::Rules) { let games::arena::Rules { size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost } = it; let _: &u8 = size; let _: &u16 = tick_limit; let _: &u8 = hp; let _: &u8 = damage; let _: &u8 = energy_max; let _: &u8 = energy_regen; let _: &u8 = dash_distance; let _: &games::arena::Costs = cost; }
fn f202() { let _: games::arena::Rules = games::arena::Rules::STANDARD; }
fn f203() { let _: games::arena::Rules = games::arena::Rules::V2; }
fn f204() { let _: games::arena::Rules = games::arena::Rules::V1; }
fn f205() where games::arena::Rules: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f206(it: &games::arena::Arena) { let games::arena::Arena { rules, board, fighters, violations, tick, .. } = it; let _: &games::arena::Rules = rules; let _: &games::arena::Board = board; let _: &[games::arena::Fighter; 2] = fighters; let _: &[u16; 2] = violations; let _: &u16 = tick; }
fn f207(a: games::arena::Board, b: games::arena::Rules) { let _: games::arena::Arena = games::arena::Arena::on(a, b); }
fn f208() where games::arena::Arena: Clone + Eq + PartialEq + Send + Sync + engine::Game + engine::Narrate + std::fmt::Debug {}
fn f209(it: &games::arena::Fighter) { let games::arena::Fighter { cell, hp, energy, last } = it; let _: &games::arena::Cell = cell; let _: &u8 = hp; let _: &u8 = energy; let _: &Option<games::arena::Command> = last; }
fn f210() where games::arena::Fighter: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f211(it: &games::arena::Setup) { let games::arena::Setup { seed, rules, walls } = it; let _: &u64 = seed; let _: &games::arena::Rules = rules; let _: &Vec<bool> = walls; }
fn f212() where games::arena::Setup: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f213(it: &games::arena::Observation) { let games::arena::Observation { tick, me, foe } = it; let _: &u16 = tick; let _: &games::arena::Fighter = me; let _: &games::arena::Fighter = foe; }
fn f214() where games::arena::Observation: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f215(a: games::baseball::Code) { let _: u16 = a; }
fn f216(it: &games::baseball::Scored) { let games::baseball::Scored { guess, strikes, balls } = it; let _: &games::baseball::Code = guess; let _: &u8 = strikes; let _: &u8 = balls; }
fn f217() where games::baseball::Scored: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f218() { let _: &u16 = &games::baseball::VOID; }
fn f219(a: u16, b: u8) { let _: bool = games::baseball::is_code(a, b); }
fn f220(a: games::baseball::Code, b: games::baseball::Code, c: u8) { let _: games::baseball::Scored = games::baseball::score(a, b, c); }
fn f221(a: games::baseball::Code, b: u8) { let _: String = games::baseball::spell(a, b); }
fn f222() where games::baseball::Baseball: Clone + Eq + PartialEq + Send + Sync + engine::Game + engine::Narrate + std::fmt::Debug {}
fn f223(it: &games::baseball::Rules) { let games::baseball::Rules { digits, rounds, turn_limit } = it; let _: &u8 = digits; let _: &u8 = rounds; let _: &u8 = turn_limit; }
fn f224() { let _: games::baseball::Rules = games::baseball::Rules::STANDARD; }
fn f225() where games::baseball::Rules: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f226(it: &games::baseball::Setup) { let games::baseball::Setup { seed, rules, won, lost, drawn, secret } = it; let _: &u64 = seed; let _: &games::baseball::Rules = rules; let _: &u8 = won; let _: &u8 = lost; let _: &u8 = drawn; let _: &Option<games::baseball::Code> = secret; }
fn f227() where games::baseball::Setup: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f228(it: &games::baseball::Observation) { let games::baseball::Observation { ask, round, turn, mine, theirs, ended } = it; let _: &games::baseball::Ask = ask; let _: &u8 = round; let _: &u8 = turn; let _: &Option<games::baseball::Scored> = mine; let _: &Option<games::baseball::Scored> = theirs; let _: &Option<games::baseball::RoundResult> = ended; }
fn f229() where games::baseball::Observation: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f230(it: &games::baseball::Ask) { match it { games::baseball::Ask::Secret => {} games::baseball::Ask::Guess => {} games::baseball::Ask::Nothing => {} } }
fn f231() where games::baseball::Ask: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f232(it: &games::baseball::RoundResult) { let games::baseball::RoundResult { verdict, foe_secret } = it; let _: &games::baseball::Verdict = verdict; let _: &Option<games::baseball::Code> = foe_secret; }
fn f233() where games::baseball::RoundResult: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f234(it: &games::baseball::Verdict) { match it { games::baseball::Verdict::Won => {} games::baseball::Verdict::Lost => {} games::baseball::Verdict::Drawn => {} } }
fn f235() where games::baseball::Verdict: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f236() { let _: &&[engine::GameKind] = &games::GAMES; }

// bout-league
fn f237(it: &league::tuning::BankRule) { match it { league::tuning::BankRule::Fixed(x0) => { let _: &engine::Fuel = x0; } league::tuning::BankRule::Times(x0) => { let _: &u64 = x0; } } }
fn f238() where league::tuning::BankRule: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f239(it: &league::tuning::Budget) { let league::tuning::Budget { fuel, bank, start_fuel } = it; let _: &engine::Fuel = fuel; let _: &engine::Fuel = bank; let _: &engine::Fuel = start_fuel; }
fn f240() where league::tuning::Budget: Clone + Copy + Eq + From<engine::Limits> + Ord + PartialEq + PartialOrd + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f241(it: &league::tuning::Scale) { let league::tuning::Scale { league, own_limits, bank } = it; let _: &league::League = league; let _: &Vec<Vec<engine::Limit>> = own_limits; let _: &league::tuning::BankRule = bank; }
fn f242(a: &league::tuning::Scale) { let _: league::tuning::Budget = league::tuning::Scale::in_force(a); }
fn f243(a: &league::tuning::Scale, b: engine::Fuel) { let _: league::tuning::Budget = league::tuning::Scale::budget(a, b); }
fn f244(a: &league::tuning::Scale, b: usize, c: league::tuning::Budget) { let _: engine::Limits = league::tuning::Scale::limits(a, b, c); }
fn f245(a: &league::tuning::Scale, b: impl Fn(usize) -> league::tuning::Budget) { let _: league::League = league::tuning::Scale::league_at(a, b); }
fn f246(a: &league::tuning::Scale, b: usize, c: engine::Limit) { let _: bool = league::tuning::Scale::is_own(a, b, c); }
fn f247() where league::tuning::Scale: Clone + Send + Sync + std::fmt::Debug {}
fn f248(a: engine::Fuel) { let _: engine::Fuel = league::tuning::rung_above(a); }
fn f249(a: engine::Fuel) { let _: engine::Fuel = league::tuning::rung_at_least(a); }
fn f250(a: engine::Fuel) { let _: Option<engine::Fuel> = league::tuning::rung_below(a); }
fn f251(a: &mut league::tuning::Distribution, b: &[engine::Fuel]) { let _: () = league::tuning::Distribution::add(a, b); }
fn f252(a: &mut league::tuning::Distribution, b: u8) { let _: engine::Fuel = league::tuning::Distribution::percentile(a, b); }
fn f253(a: &league::tuning::Distribution) { let _: usize = league::tuning::Distribution::bytes(a); }
fn f254() where league::tuning::Distribution: Clone + Default + Send + Sync + std::fmt::Debug {}
fn f255(it: &league::tuning::Appetite) { let league::tuning::Appetite { calls, dearest, most_to_start, peak_memory, read_limits, faults, least_on_scale, .. } = it; let _: &league::tuning::Distribution = calls; let _: &Option<league::tuning::Peak> = dearest; let _: &engine::Fuel = most_to_start; let _: &u64 = peak_memory; let _: &bool = read_limits; let _: &u64 = faults; let _: &Option<engine::Fuel> = least_on_scale; }
fn f256(a: &league::tuning::Appetite) { let _: Option<engine::Fuel> = league::tuning::Appetite::needs(a); }
fn f257(a: &league::tuning::Appetite) { let _: Option<engine::Fuel> = league::tuning::Appetite::needs_with_no_bank(a); }
fn f258() where league::tuning::Appetite: Clone + Default + Send + Sync + std::fmt::Debug {}
fn f259(it: &league::tuning::MatchCost) { let league::tuning::MatchCost { winner, violations, faults, out_of_fuel, out_of_start_fuel, fuel, nanoseconds } = it; let _: &Option<engine::Seat> = winner; let _: &[u32; 2] = violations; let _: &[u32; 2] = faults; let _: &[u32; 2] = out_of_fuel; let _: &[u32; 2] = out_of_start_fuel; let _: &engine::Fuel = fuel; let _: &u64 = nanoseconds; }
fn f260(a: &league::League, b: league::Slot, c: &engine::Record, d: std::time::Duration) { let _: league::tuning::MatchCost = league::tuning::MatchCost::new(a, b, c, d); }
fn f261() where league::tuning::MatchCost: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f262(a: &league::tuning::Scale, b: league::Slot, c: &engine::Record, d: [league::tuning::Seen; 2], e: std::time::Duration) { let _: league::tuning::Measured = league::tuning::Measured::new(a, b, c, d, e); }
fn f263() where league::tuning::Measured: Send + Sync {}
fn f264(it: &league::tuning::Measurement) { let league::tuning::Measurement { appetites, .. } = it; let _: &Vec<league::tuning::Appetite> = appetites; }
fn f265(a: &league::League) { let _: league::tuning::Measurement = league::tuning::Measurement::new(a); }
fn f266(a: &mut league::tuning::Measurement, b: league::tuning::Measured) { let _: () = league::tuning::Measurement::add(a, b); }
fn f267(a: &league::tuning::Measurement, b: usize) { let _: &league::tuning::MatchCost = league::tuning::Measurement::cost(a, b); }
fn f268(a: &league::tuning::Measurement, b: &league::tuning::Scale, c: &league::League, d: usize, e: league::Slot) { let _: bool = league::tuning::Measurement::may_change(a, b, c, d, e); }
fn f269() where league::tuning::Measurement: Send + Sync {}
fn f270(it: &league::tuning::Peak) { let league::tuning::Peak { fuel, slot, step } = it; let _: &engine::Fuel = fuel; let _: &league::Slot = slot; let _: &usize = step; }
fn f271() where league::tuning::Peak: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f272(it: &league::tuning::Seen) { let league::tuning::Seen { read_limits, peak_memory } = it; let _: &bool = read_limits; let _: &u64 = peak_memory; }
fn f273() where league::tuning::Seen: Clone + Copy + Default + Send + Sync + std::fmt::Debug {}
fn f274(a: &[engine::Fuel], b: &engine::Limits) { let _: bool = league::tuning::fits(a, b); }
fn f275(a: &[engine::Fuel], b: engine::Fuel) { let _: engine::Fuel = league::tuning::needs(a, b); }
fn f276(it: &league::tuning::Point) { let league::tuning::Point { budget, replayed, results_changed, total_fuel, time, standings } = it; let _: &league::tuning::Budget = budget; let _: &u64 = replayed; let _: &u64 = results_changed; let _: &engine::Fuel = total_fuel; let _: &std::time::Duration = time; let _: &Vec<league::tuning::PointBot> = standings; }
fn f277(a: &league::tuning::Point, b: usize) { let _: &league::tuning::PointBot = league::tuning::Point::bot(a, b); }
fn f278() where league::tuning::Point: Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f279(it: &league::tuning::PointBot) { let league::tuning::PointBot { standing, rank, score, faults, out_of_fuel, out_of_start_fuel, entry, first_out_of_fuel } = it; let _: &league::Standing = standing; let _: &usize = rank; let _: &f64 = score; let _: &u64 = faults; let _: &u64 = out_of_fuel; let _: &u64 = out_of_start_fuel; let _: &usize = entry; let _: &Option<league::Slot> = first_out_of_fuel; }
fn f280() where league::tuning::PointBot: Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f281(a: &league::League, b: league::tuning::Budget) { let _: league::tuning::PointTally = league::tuning::PointTally::new(a, b); }
fn f282(a: &mut league::tuning::PointTally, b: league::Slot, c: &league::tuning::MatchCost, d: Option<&league::tuning::MatchCost>) { let _: () = league::tuning::PointTally::add(a, b, c, d); }
fn f283(a: league::tuning::PointTally, b: &league::League) { let _: league::tuning::Point = league::tuning::PointTally::finish(a, b); }
fn f284() where league::tuning::PointTally: Send + Sync {}
fn f285(it: &league::Cycles) { let league::Cycles { listed, cut } = it; let _: &Vec<Vec<usize>> = listed; let _: &bool = cut; }
fn f286() where league::Cycles: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f287() { let _: &usize = &league::MOST_CYCLES; }
fn f288(a: usize, b: &std::collections::BTreeMap<[usize; 2], league::PairTally>) { let _: league::Cycles = league::cycles(a, b); }
fn f289(it: &league::Rating) { let league::Rating { elo, interval } = it; let _: &f64 = elo; let _: &[f64; 2] = interval; }
fn f290() where league::Rating: Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {}
fn f291(it: &league::Evidence) { match it { league::Evidence::HeadToHead(x0) => { let _: &[u64; 5] = x0; } league::Evidence::Field(x0) => { let _: &Box<[[u64; 5]; 5]> = x0; } } }
fn f292(a: &mut league::Evidence, b: usize, c: usize) { let _: () = league::Evidence::add(a, b, c); }
fn f293(a: &league::Evidence, b: &league::Sprt) { let _: f64 = league::Evidence::llr(a, b); }
fn f294(a: &league::Evidence) { let _: league::Rating = league::Evidence::lead(a); }
fn f295() where league::Evidence: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f296(it: &league::Arrival) { let league::Arrival { number, replaces } = it; let _: &u32 = number; let _: &Option<String> = replaces; }
fn f297() where league::Arrival: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f298(it: &league::Entry) { let league::Entry { bot, salt, arrival } = it; let _: &engine::Contestant = bot; let _: &String = salt; let _: &Option<league::Arrival> = arrival; }
fn f299() where league::Entry: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f300(it: &league::League) { let league::League { settings, .. } = it; let _: &league::Settings = settings; }
fn f301(a: &league::League, b: &league::League) { let _: Option<String> = league::League::conflict_with(a, b); }
fn f302(a: &league::League, b: &league::League) { let _: Option<String> = league::League::difference_from(a, b); }
fn f303(a: league::Settings, b: Vec<league::Entry>) { let _: league::League = league::League::new(a, b); }
fn f304(a: &league::League, b: Option<league::Shard>) { let _: league::League = league::League::with_shard(a, b); }
fn f305(a: &league::League) { let _: Option<league::Shard> = league::League::shard(a); }
fn f306(a: &league::League) { let _: &[league::Entry] = league::League::entries(a); }
fn f307(a: &league::League, b: &str) { let _: Option<usize> = league::League::position(a, b); }
fn f308(a: &league::League, b: impl Fn(usize, engine::Limits) -> engine::Limits) { let _: league::League = league::League::with_limits(a, b); }
fn f309(a: &league::League) { let _: league::Schedule = league::League::schedule(a); }
fn f310(a: &league::League) { let _: Vec<Option<usize>> = league::League::successors(a); }
fn f311(a: &league::League, b: league::Slot) { let _: engine::Lineup<'_> = league::League::lineup(a, b); }
fn f312() where league::League: Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f313(it: &league::Settings) { let league::Settings { game, rules, seed, per_pair, limits, meter } = it; let _: &String = game; let _: &Value = rules; let _: &String = seed; let _: &u32 = per_pair; let _: &engine::Limits = limits; let _: &String = meter; }
fn f314() where league::Settings: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f315(a: &str) { let _: Result<(), String> = league::check_name(a); }
fn f316(a: &str, b: impl Fn(&str) -> bool) { let _: String = league::unique_name(a, b); }
fn f317(it: &league::Bound) { match it { league::Bound::Min => {} league::Bound::Max => {} } }
fn f318() where league::Bound: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f319(it: &league::Measure) { match it { league::Measure::Decisive => {} league::Measure::Drawn(x0) => { let _: &&'static str = x0; } league::Measure::Forfeits => {} league::Measure::Length => {} league::Measure::SeatAdvantage => {} league::Measure::Unbeaten => {} league::Measure::Cycles => {} } }
fn f320(a: &[&'static str]) { let _: Vec<league::Measure> = league::Measure::all(a); }
fn f321(a: league::Measure) { let _: String = league::Measure::key(a); }
fn f322(a: league::Measure) { let _: bool = league::Measure::is_share(a); }
fn f323(a: league::Measure, b: &league::Summary) { let _: f64 = league::Measure::of(a, b); }
fn f324() where league::Measure: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f325(it: &league::Threshold) { let league::Threshold { measure, bound, limit } = it; let _: &league::Measure = measure; let _: &league::Bound = bound; let _: &f64 = limit; }
fn f326(a: &str, b: league::Bound, c: &[league::Measure]) { let _: Result<league::Threshold, String> = league::Threshold::parse(a, b, c); }
fn f327(a: &league::Threshold, b: &league::Summary) { let _: bool = league::Threshold::is_met(a, b); }
fn f328() where league::Threshold: Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {}
fn f329(a: usize, b: &std::collections::BTreeMap<[usize; 2], league::PairTally>) { let _: Vec<league::Rating> = league::ratings(a, b); }
fn f330(a: &league::Schedule) { let _: &[[usize; 2]] = league::Schedule::pairings(a); }
fn f331(a: &league::Schedule) { let _: u64 = league::Schedule::matches(a); }
fn f332(a: &league::Schedule, b: league::Slot) { let _: bool = league::Schedule::holds(a, b); }
fn f333(a: league::Schedule) { let _: Option<([usize; 2], std::ops::Range<u32>)> = league::Schedule::into_runs(a).next(); }
fn f334(a: &league::Schedule, b: u64) { let _: Option<league::Slot> = league::Schedule::slot(a, b); }
fn f335(a: &league::Schedule, b: league::Slot) { let _: Option<u64> = league::Schedule::index(a, b); }
fn f336(a: &league::Schedule) { let _: Option<league::Slot> = league::Schedule::slots(a).next(); }
fn f337() where league::Schedule: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f338(it: &league::Slot) { let league::Slot { pairing, number } = it; let _: &[usize; 2] = pairing; let _: &u32 = number; }
fn f339(a: league::Slot) { let _: u32 = league::Slot::pair(a); }
fn f340(a: league::Slot) { let _: bool = league::Slot::is_second_leg(a); }
fn f341(a: league::Slot) { let _: [usize; 2] = league::Slot::seated(a); }
fn f342() where league::Slot: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug {}
fn f343(a: league::Shard) { let _: u32 = league::Shard::number(a); }
fn f344(a: league::Shard) { let _: u32 = league::Shard::count(a); }
fn f345() where league::Shard: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<String> + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::str::FromStr {}
fn f346(it: &league::Sprt) { let league::Sprt { elo0, elo1, alpha, beta } = it; let _: &f64 = elo0; let _: &f64 = elo1; let _: &f64 = alpha; let _: &f64 = beta; }
fn f347(a: &league::Sprt) { let _: [f64; 2] = league::Sprt::bounds(a); }
fn f348(a: &league::Sprt, b: f64) { let _: league::Verdict = league::Sprt::verdict(a, b); }
fn f349() where league::Sprt: Clone + Copy + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f350(it: &league::Verdict) { match it { league::Verdict::Stronger => {} league::Verdict::NotStronger => {} league::Verdict::Undecided => {} } }
fn f351() where league::Verdict: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f352<const N: usize>(a: [u64; N], b: [f64; 2]) { let _: f64 = league::log_likelihood_ratio::<N>(a, b); }
fn f353(it: &league::Pair) { let league::Pair { bot, foe, won, drawn, lost } = it; let _: &String = bot; let _: &String = foe; let _: &u64 = won; let _: &u64 = drawn; let _: &u64 = lost; }
fn f354(a: &league::Pair) { let _: f64 = league::Pair::score(a); }
fn f355() where league::Pair: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f356(it: &league::Replaced) { let league::Replaced { name, by, won, drawn, lost } = it; let _: &String = name; let _: &String = by; let _: &u64 = won; let _: &u64 = drawn; let _: &u64 = lost; }
fn f357() where league::Replaced: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f358(it: &league::Standing) { let league::Standing { name, won, drawn, lost, violations, rating, interval } = it; let _: &String = name; let _: &u64 = won; let _: &u64 = drawn; let _: &u64 = lost; let _: &u64 = violations; let _: &f64 = rating; let _: &[f64; 2] = interval; }
fn f359(a: &league::Standing) { let _: f64 = league::Standing::score(a); }
fn f360() where league::Standing: Clone + Default + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f361(it: &league::Summary) { let league::Summary { game, shard, matches, scheduled, hash, standings, replaced, pairs, cycles, cycles_cut, endings, wins_by_seat, steps } = it; let _: &String = game; let _: &Option<league::Shard> = shard; let _: &u64 = matches; let _: &u64 = scheduled; let _: &engine::Digest = hash; let _: &Vec<league::Standing> = standings; let _: &Vec<league::Replaced> = replaced; let _: &Vec<league::Pair> = pairs; let _: &Vec<Vec<String>> = cycles; let _: &bool = cycles_cut; let _: &std::collections::BTreeMap<String, [u64; 2]> = endings; let _: &[u64; 2] = wins_by_seat; let _: &u64 = steps; }
fn f362(a: &league::League, b: &league::Tally) { let _: league::Summary = league::Summary::new(a, b); }
fn f363(a: &league::Summary) { let _: Option<&str> = league::Summary::names(a).next(); }
fn f364(a: &league::Summary) { let _: Option<&str> = league::Summary::unbeaten(a).next(); }
fn f365(a: &league::Summary, b: &str, c: &str) { let _: Option<&league::Pair> = league::Summary::pair(a, b, c); }
fn f366() where league::Summary: Clone + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f367(it: &league::MatchResult) { let league::MatchResult { outcome, violations, steps, hash, meter_hash } = it; let _: &engine::Outcome = outcome; let _: &[u32; 2] = violations; let _: &u32 = steps; let _: &engine::Digest = hash; let _: &engine::Digest = meter_hash; }
fn f368() where league::MatchResult: Clone + Eq + From<&'static engine::Record> + PartialEq + Send + Sync + std::fmt::Debug {}
fn f369(it: &league::PairTally) { let league::PairTally { won, drawn, lost, pairs, lone_legs, violations, .. } = it; let _: &u64 = won; let _: &u64 = drawn; let _: &u64 = lost; let _: &[u64; 5] = pairs; let _: &[u64; 3] = lone_legs; let _: &[u64; 2] = violations; }
fn f370(a: &mut league::PairTally, b: league::Slot, c: &league::MatchResult) { let _: () = league::PairTally::add(a, b, c); }
fn f371() where league::PairTally: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f372(it: &league::Tally) { let league::Tally { matches, pairings, endings, wins_by_seat, steps, .. } = it; let _: &u64 = matches; let _: &std::collections::BTreeMap<[usize; 2], league::PairTally> = pairings; let _: &std::collections::BTreeMap<String, [u64; 2]> = endings; let _: &[u64; 2] = wins_by_seat; let _: &u64 = steps; }
fn f373(a: &mut league::Tally, b: league::Slot, c: &league::MatchResult) { let _: () = league::Tally::add(a, b, c); }
fn f374(a: &league::Tally) { let _: engine::Digest = league::Tally::hash(a); }
fn f375() where league::Tally: Clone + Default + Send + Sync + std::fmt::Debug {}

// bout-store
fn f376(a: &Path, b: &league::League, c: &[engine::Program], d: Option<&engine::Program>) { let _: Result<store::Draft, store::StoreError> = store::Draft::begin(a, b, c, d); }
fn f377(a: &store::Draft, b: &[store::StoredMatch]) { let _: Result<(), store::StoreError> = store::Draft::insert(a, b); }
fn f378(a: store::Draft) { let _: Result<league::Tally, store::StoreError> = store::Draft::publish(a); }
fn f379() where store::Draft: Send + Sync {}
fn f380(it: &store::StoreError) { match it { store::StoreError::Refused(x0) => { let _: &String = x0; } store::StoreError::Damaged(x0) => { let _: &String = x0; } store::StoreError::Host(x0) => { let _: &String = x0; } } }
fn f381(a: &Path, b: &std::io::Error) { let _: store::StoreError = store::StoreError::io(a, b); }
fn f382() where store::StoreError: From<rusqlite::Error> + From<serde_json::Error> + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}
fn f383(it: &store::StoredMatch) { let store::StoredMatch { slot, result, .. } = it; let _: &league::Slot = slot; let _: &league::MatchResult = result; }
fn f384(a: league::Slot, b: &engine::Record) { let _: store::StoredMatch = store::StoredMatch::new(a, b); }
fn f385(a: &store::StoredMatch) { let _: Result<engine::Record, store::StoreError> = store::StoredMatch::record(a); }
fn f386() where store::StoredMatch: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f387(it: &store::Found) { match it { store::Found::Whole(x0) => { let _: &engine::Program = x0; } store::Found::Altered(x0) => { let _: &PathBuf = x0; } store::Found::Missing(x0) => { let _: &PathBuf = x0; } } }
fn f388(a: store::Found) { let _: Result<engine::Program, store::StoreError> = store::Found::program(a); }
fn f389() where store::Found: Send + Sync {}
fn f390(a: &Path, b: &[u8]) { let _: std::io::Result<()> = store::write_atomically(a, b); }
fn f391() { let _: &u32 = &store::LEAGUE_FORMAT; }
fn f392(it: &store::Seal) { let store::Seal { matches, hash, limits, standings } = it; let _: &u64 = matches; let _: &engine::Digest = hash; let _: &engine::Limits = limits; let _: &std::collections::BTreeMap<String, [u64; 4]> = standings; }
fn f393(a: &league::League, b: &league::Tally) { let _: store::Seal = store::Seal::new(a, b); }
fn f394() where store::Seal: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f395(a: store::Gap) { let _: ([usize; 2], std::ops::Range<u32>) = a; }
fn f396(a: &Path) { let _: Result<store::Store, store::StoreError> = store::Store::open(a); }
fn f397(a: &Path) { let _: bool = store::Store::is_league(a); }
fn f398(a: &store::Store) { let _: Result<(), store::StoreError> = store::Store::cache_little(a); }
fn f399(a: &store::Store) { let _: &Path = store::Store::folder(a); }
fn f400(a: &store::Store) { let _: &league::League = store::Store::league(a); }
fn f401(a: &store::Store, b: usize) { let _: Result<store::Found, store::StoreError> = store::Store::program(a, b); }
fn f402(a: &store::Store) { let _: Result<Option<store::Found>, store::StoreError> = store::Store::script_runtime(a); }
fn f403(a: &store::Store) { let _: Result<Option<store::Seal>, store::StoreError> = store::Store::seal(a); }
fn f404(a: &store::Store) { let _: Result<u64, store::StoreError> = store::Store::row_count(a); }
fn f405(a: &store::Store, b: league::Slot) { let _: Result<Option<store::StoredMatch>, store::StoreError> = store::Store::get(a, b); }
fn f406(a: &store::Store) { let _: Option<Result<store::StoredMatch, store::StoreError>> = store::Store::matches(a).next(); }
fn f407(a: &store::Store, b: [usize; 2]) { let _: Option<Result<store::StoredMatch, store::StoreError>> = store::Store::matches_of(a, b).next(); }
fn f408(a: &store::Store) { let _: Result<league::Tally, store::StoreError> = store::Store::tally(a); }
fn f409(a: &store::Store) { let _: Result<Vec<store::Gap>, store::StoreError> = store::Store::missing(a); }
fn f410() where store::Store: Send + Sync {}
fn f411(a: &Path, b: &league::League, c: &[engine::Program], d: &[u8]) { let _: Result<store::Writer, store::StoreError> = store::Writer::open(a, b, c, d); }
fn f412(a: &mut store::Writer, b: &league::League, c: &[engine::Program], d: &[u8]) { let _: Result<(), store::StoreError> = store::Writer::extend(a, b, c, d); }
fn f413(a: &store::Writer, b: &[store::StoredMatch]) { let _: Result<(), store::StoreError> = store::Writer::insert(a, b); }
fn f414(a: store::Writer, b: &league::Tally) { let _: Result<store::Store, store::StoreError> = store::Writer::finish(a, b); }
fn f415() where store::Writer: Send + Sync + std::ops::Deref {}

// bout-runner
fn f416<'a>(it: &runner::Merge<'a>) { let runner::Merge { shards, programs, referee, threads, spot_check } = it; let _: &&'a runner::Shards = shards; let _: &&'a runner::Programs = programs; let _: &&'a dyn engine::Referee = referee; let _: &&'a rayon::ThreadPool = threads; let _: &Option<runner::Rerun<'a>> = spot_check; }
fn f417(a: &runner::Merge<'_>, b: &Path, c: &dyn runner::Progress) { let _: Result<(league::Tally, u64), runner::MergeError> = <runner::Merge<'_>>::write(a, b, c); }
fn f418() where runner::Merge<'static>: Send + Sync {}
fn f419(it: &runner::MergeError) { match it { runner::MergeError::Incomplete(x0) => { let _: &String = x0; } runner::MergeError::Folder { folder, source } => { let _: &PathBuf = folder; let _: &runner::RunError = source; } runner::MergeError::Differs { folder, shard, finding } => { let _: &PathBuf = folder; let _: &league::Shard = shard; let _: &runner::Finding = finding; } } }
fn f420() where runner::MergeError: Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}
fn f421(it: &runner::Programs) { let runner::Programs { bots, .. } = it; let _: &Vec<engine::Program> = bots; }
fn f422(a: &runner::Shards, b: &Path) { let _: Result<runner::Programs, runner::MergeError> = runner::Programs::gather(a, b); }
fn f423() where runner::Programs: Send + Sync {}
fn f424<I: Send, T: Send, E: From<engine::HostFailure>>(a: &rayon::ThreadPool, b: impl Iterator<Item = I> + Send, c: impl Fn(I) -> Result<T, engine::HostFailure> + Sync, d: impl FnMut(Vec<T>) -> Result<(), E>) { let _: Result<(), E> = runner::play_each::<I, T, E>(a, b, c, d); }
fn f425<I: Send, T: Send, E: From<engine::HostFailure>>(a: &rayon::ThreadPool, b: impl Iterator<Item = I> + Send, c: impl Fn(I) -> Result<T, engine::HostFailure> + Sync, d: impl FnMut(T) -> Result<(), E>) { let _: Result<(), E> = runner::play_in_order::<I, T, E>(a, b, c, d); }
fn f426(a: &store::Writer, b: &dyn runner::Engine, c: &(dyn Fn(league::Slot) -> bool + Sync), d: &dyn runner::Progress) { let _: Result<u64, runner::RunError> = runner::play_missing(a, b, c, d); }
fn f427(a: &league::League, b: &dyn runner::Engine, c: &dyn runner::Progress) { let _: Result<league::Tally, engine::HostFailure> = runner::play_unstored(a, b, c); }
fn f428(a: &[PathBuf]) { let _: Result<runner::Shards, runner::MergeError> = runner::Shards::gather(a); }
fn f429(a: &runner::Shards) { let _: &league::League = runner::Shards::league(a); }
fn f430(a: &runner::Shards) { let _: u32 = runner::Shards::count(a); }
fn f431(a: &runner::Shards) { let _: Option<&Path> = runner::Shards::folders(a).next(); }
fn f432() where runner::Shards: Send + Sync {}
fn f433(it: &runner::Finding) { let runner::Finding { index, at, what } = it; let _: &Option<u64> = index; let _: &String = at; let _: &String = what; }
fn f434() where runner::Finding: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::fmt::Display {}
fn f435(it: &runner::Verdict) { let runner::Verdict { checked, identical, meter_checked, differences, unlisted, bots_run, matches, hash, shard } = it; let _: &u64 = checked; let _: &u64 = identical; let _: &bool = meter_checked; let _: &Vec<runner::Finding> = differences; let _: &u64 = unlisted; let _: &bool = bots_run; let _: &u64 = matches; let _: &Option<engine::Digest> = hash; let _: &Option<league::Shard> = shard; }
fn f436(a: &runner::Verdict) { let _: bool = runner::Verdict::passed(a); }
fn f437(a: &mut runner::Verdict, b: Option<u64>, c: engine::Difference) { let _: () = runner::Verdict::report(a, b, c); }
fn f438(a: &mut runner::Verdict, b: &str, c: impl Into<String>) { let _: () = runner::Verdict::report_league(a, b, c); }
fn f439() where runner::Verdict: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f440<'a>(it: &runner::Rerun<'a>) { let runner::Rerun { engine, same_meter, sample } = it; let _: &&'a dyn runner::Engine = engine; let _: &bool = same_meter; let _: &Option<(u64, &'a str)> = sample; }
fn f441() where runner::Rerun<'static>: Send + Sync {}
fn f442(a: &store::Store, b: &dyn engine::Referee, c: &rayon::ThreadPool, d: Option<&runner::Rerun<'_>>, e: &dyn runner::Progress) { let _: Result<runner::Verdict, runner::RunError> = runner::verify_league(a, b, c, d, e); }
fn f443(a: &store::Store, b: Option<league::Shard>, c: &dyn engine::Referee, d: &rayon::ThreadPool, e: Option<&runner::Rerun<'_>>, f: &dyn runner::Progress) { let _: Result<runner::Verdict, runner::RunError> = runner::verify_shard_of(a, b, c, d, e, f); }
fn f444(a: &Value, b: &engine::Replay, c: Option<engine::Record>, d: bool) { let _: runner::Verdict = runner::verify_replay(a, b, c, d); }
impl runner::Engine for Implementor {
    fn threads(self: &Self) -> &rayon::ThreadPool { unimplemented!() }
    fn play(self: &Self, _: league::Slot) -> Result<engine::Record, engine::HostFailure> { unimplemented!() }
}
impl runner::Progress for Implementor {
    fn begin(self: &Self, _: u64) { unimplemented!() }
    fn advance(self: &Self, _: u64) { unimplemented!() }
}
fn f451(it: &runner::RunError) { match it { runner::RunError::Host(x0) => { let _: &engine::HostFailure = x0; } runner::RunError::Store(x0) => { let _: &store::StoreError = x0; } } }
fn f452() where runner::RunError: From<engine::HostFailure> + From<store::StoreError> + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}

// bout-sandbox
fn f453(it: &sandbox::admission::caps::Cap) { let sandbox::admission::caps::Cap { most, what } = it; let _: &u64 = most; let _: &&'static str = what; }
fn f454(a: &sandbox::admission::caps::Cap, b: impl TryInto<u64>) { let _: Result<(), sandbox::admission::Refusal> = sandbox::admission::caps::Cap::check(a, b); }
fn f455() where sandbox::admission::caps::Cap: Send + Sync {}
fn f456() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::FILE_BYTES; }
fn f457() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::SCRIPT_BYTES; }
fn f458() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::CODE_BYTES; }
fn f459() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::ALL_STEPS; }
fn f460() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::FUNCTIONS; }
fn f461() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::ALL_LOCALS; }
fn f462() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::FUNCTION_TYPES; }
fn f463() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::MODULES; }
fn f464() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::COMPONENT_FUNCTIONS; }
fn f465() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::COMPONENT_INSTANCES; }
fn f466() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::INSTANCES; }
fn f467() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::MEMORIES; }
fn f468() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::TABLES; }
fn f469() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::TABLE_ELEMENTS; }
fn f470() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::DATA_BYTES; }
fn f471() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::SEGMENTS; }
fn f472() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::INSTANCE_ITEMS; }
fn f473() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::CONSTANT_BYTES; }
fn f474() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::FUNCTION_BYTES; }
fn f475() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::FUNCTION_STEPS; }
fn f476() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::PARAMETERS; }
fn f477() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::RESULTS; }
fn f478() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::LOCALS; }
fn f479() { let _: &sandbox::admission::caps::Cap = &sandbox::admission::caps::BLOCK_DEPTH; }
fn f480() { let _: &[sandbox::admission::caps::Cap; 24] = &sandbox::admission::caps::ALL; }
fn f481(it: &sandbox::admission::Admitted) { let sandbox::admission::Admitted { wasm, facts } = it; let _: &Vec<u8> = wasm; let _: &sandbox::admission::Facts = facts; }
fn f482() where sandbox::admission::Admitted: Send + Sync {}
fn f483(it: &sandbox::admission::Facts) { let sandbox::admission::Facts { games, initial_memory, start_functions } = it; let _: &Vec<String> = games; let _: &u64 = initial_memory; let _: &u32 = start_functions; }
fn f484() where sandbox::admission::Facts: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f485(it: &sandbox::admission::Refusal) { let sandbox::admission::Refusal(x0) = it; let _: &String = x0; }
fn f486() where sandbox::admission::Refusal: Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}
fn f487(it: &sandbox::admission::Origin) { match it { sandbox::admission::Origin::Author => {} sandbox::admission::Origin::ScriptRuntime => {} } }
fn f488() where sandbox::admission::Origin: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f489(a: &[u8], b: sandbox::admission::Origin) { let _: Result<sandbox::admission::Admitted, sandbox::admission::Refusal> = sandbox::admission::admit(a, b); }
fn f490() { let _: &&str = &sandbox::prices::METER; }
fn f491() { let _: &&[(&str, &str)] = &sandbox::prices::EARLIER_METERS; }
fn f492() { let _: &engine::Fuel = &sandbox::prices::HOST_CALL; }
fn f493() { let _: &engine::Fuel = &sandbox::prices::HOST_BYTE; }
fn f494() { let _: &engine::Fuel = &sandbox::prices::POLLED_HANDLE; }
fn f495() { let _: &engine::Fuel = &sandbox::prices::PAGE; }
fn f496() { let _: &usize = &sandbox::prices::LARGEST_TRANSFER; }
fn f497() { let _: &usize = &sandbox::prices::MOST_HANDLES; }
fn f498() { let _: &u32 = &sandbox::prices::STACK; }
fn f499() { let _: &u32 = &sandbox::prices::LIGHT_LEAF; }
fn f500(a: u32, b: u32, c: u32) { let _: u32 = sandbox::prices::frame_weight(a, b, c); }
fn f501() { let _: &u32 = &sandbox::prices::KEPT_BYTES_PER_UNIT; }
fn f502(a: u32, b: u32) { let _: u32 = sandbox::prices::large_frame(a, b); }
fn f503() { let _: &engine::Fuel = &sandbox::prices::FUEL_PER_NANOSECOND; }
fn f504() { let _: &u64 = &sandbox::prices::FIRST_NANOSECOND; }
fn f505() { let _: &u64 = &sandbox::prices::WALL_CLOCK_ORIGIN; }
fn f506(a: &sandbox::Bot) { let _: &[String] = sandbox::Bot::games(a); }
fn f507(a: &sandbox::Bot, b: &str) { let _: wasmtime::Result<(), sandbox::admission::Refusal> = sandbox::Bot::check_game(a, b); }
fn f508() where sandbox::Bot: Clone + Send + Sync {}
fn f509(it: &sandbox::LoadError) { match it { sandbox::LoadError::Refused(x0) => { let _: &sandbox::admission::Refusal = x0; } sandbox::LoadError::Host(x0) => { let _: &engine::HostFailure = x0; } } }
fn f510() where sandbox::LoadError: From<engine::HostFailure> + From<sandbox::admission::Refusal> + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {}
fn f511(it: &sandbox::Backend) { match it { sandbox::Backend::Native => {} sandbox::Backend::Pulley => {} } }
fn f512() where sandbox::Backend: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f513(it: &sandbox::EngineOptions) { let sandbox::EngineOptions { jobs, backend, cache, optimise, copy_on_write, pool, avx, signals } = it; let _: &std::num::NonZeroUsize = jobs; let _: &sandbox::Backend = backend; let _: &Option<PathBuf> = cache; let _: &bool = optimise; let _: &bool = copy_on_write; let _: &bool = pool; let _: &bool = avx; let _: &bool = signals; }
fn f514(a: &sandbox::EngineOptions) { let _: wasmtime::Result<wasmtime::Engine> = sandbox::EngineOptions::engine(a); }
fn f515() where sandbox::EngineOptions: Clone + Default + Send + Sync + std::fmt::Debug {}
fn f516(it: &sandbox::Insight) { let sandbox::Insight { log, peak_memory, read_limits } = it; let _: &Vec<engine::LogEntry> = log; let _: &u64 = peak_memory; let _: &bool = read_limits; }
fn f517() where sandbox::Insight: Clone + Default + Send + Sync + std::fmt::Debug {}
fn f518(it: &sandbox::Watch) { let sandbox::Watch { logs } = it; let _: &bool = logs; }
fn f519() where sandbox::Watch: Clone + Copy + Default + Send + Sync + std::fmt::Debug {}
fn f520() { let _: &&[(&str, &str)] = &sandbox::EARLIER_METERS; }
fn f521() { let _: &&str = &sandbox::METER; }
fn f522(it: &sandbox::FunctionFuel) { let sandbox::FunctionFuel { name, own, with_callees, calls } = it; let _: &String = name; let _: &engine::Fuel = own; let _: &engine::Fuel = with_callees; let _: &u64 = calls; }
fn f523() where sandbox::FunctionFuel: Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f524(it: &sandbox::Profile) { let sandbox::Profile { fuel, functions, stacks, cut_at } = it; let _: &engine::Fuel = fuel; let _: &Vec<sandbox::FunctionFuel> = functions; let _: &Vec<sandbox::Stack> = stacks; let _: &Option<usize> = cut_at; }
fn f525() where sandbox::Profile: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f526(it: &sandbox::Scope) { match it { sandbox::Scope::Match => {} sandbox::Scope::Start => {} sandbox::Scope::Step(x0) => { let _: &usize = x0; } } }
fn f527() where sandbox::Scope: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f528(it: &sandbox::Stack) { let sandbox::Stack { frames, fuel } = it; let _: &Vec<String> = frames; let _: &engine::Fuel = fuel; }
fn f529() where sandbox::Stack: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f530<'a>(it: &sandbox::Subject<'a>) { let sandbox::Subject { referee, lineup, record, seat, program, scope } = it; let _: &&'a dyn engine::Referee = referee; let _: &engine::Lineup<'a> = lineup; let _: &&'a engine::Record = record; let _: &engine::Seat = seat; let _: &&'a engine::Program = program; let _: &sandbox::Scope = scope; }
fn f531() where sandbox::Subject<'static>: Clone + Copy + Send + Sync {}
fn f532(a: &sandbox::Sandbox, b: &sandbox::EngineOptions, c: sandbox::Subject<'_>) { let _: Result<sandbox::Profile, sandbox::LoadError> = sandbox::Sandbox::profile(a, b, c); }
fn f533(a: &sandbox::EngineOptions) { let _: Result<sandbox::Sandbox, engine::HostFailure> = sandbox::Sandbox::new(a); }
fn f534(a: &sandbox::Sandbox) { let _: &rayon::ThreadPool = sandbox::Sandbox::threads(a); }
fn f535(a: &sandbox::Sandbox, b: &engine::Program) { let _: Result<sandbox::Bot, sandbox::LoadError> = sandbox::Sandbox::load(a, b); }
fn f536(a: &sandbox::Sandbox, b: &engine::Program) { let _: Result<sandbox::Bot, sandbox::LoadError> = sandbox::Sandbox::load_uncounted(a, b); }
fn f537(a: &sandbox::Sandbox) { let _: Result<(), sandbox::LoadError> = sandbox::Sandbox::prepare_scripts(a); }
fn f538(a: &sandbox::Sandbox, b: &dyn engine::Referee, c: engine::Lineup<'_>, d: [&sandbox::Bot; 2]) { let _: Result<engine::Record, engine::HostFailure> = sandbox::Sandbox::play(a, b, c, d); }
fn f539(a: &sandbox::Sandbox, b: &dyn engine::Referee, c: engine::Lineup<'_>, d: [&sandbox::Bot; 2], e: sandbox::Watch) { let _: Result<(engine::Record, [sandbox::Insight; 2]), engine::HostFailure> = sandbox::Sandbox::watch(a, b, c, d, e); }
fn f540() where sandbox::Sandbox: Send + Sync {}
fn f541() { let _: &&[u8] = &sandbox::SCRIPT_RUNTIME; }

// bout-builder
fn f542(it: &builder::Built) { let builder::Built { language, game, form, path, bytes, messages } = it; let _: &String = language; let _: &String = game; let _: &builder::Form = form; let _: &PathBuf = path; let _: &Vec<u8> = bytes; let _: &String = messages; }
fn f543() where builder::Built: Send + Sync + std::fmt::Debug {}
fn f544(it: &builder::Form) { match it { builder::Form::Component => {} builder::Form::Script => {} } }
fn f545() where builder::Form: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f546(it: &builder::Rebuild) { match it { builder::Rebuild::Always => {} builder::Rebuild::IfStale => {} } }
fn f547() where builder::Rebuild: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f548(a: &[u8], b: &str, c: &[PathBuf]) { let _: anyhow::Result<Vec<u8>> = builder::wrap(a, b, c); }
fn f549(it: &builder::Created) { let builder::Created { language, game, start_at, files, note } = it; let _: &String = language; let _: &String = game; let _: &PathBuf = start_at; let _: &Vec<String> = files; let _: &Option<String> = note; }
fn f550() where builder::Created: Send + Sync + std::fmt::Debug {}
fn f551(a: &builder::Language) { let _: &str = builder::Language::name(a); }
fn f552(a: &builder::Language) { let _: &str = builder::Language::title(a); }
fn f553(a: &builder::Language) { let _: Option<&str> = builder::Language::script(a); }
fn f554(a: &builder::Language) { let _: Vec<&str> = builder::Language::games(a); }
fn f555() where builder::Language: Send + Sync {}
fn f556() { let _: anyhow::Result<builder::Languages> = builder::Languages::embedded(); }
fn f557(a: &Path) { let _: anyhow::Result<builder::Languages> = builder::Languages::read(a); }
fn f558(a: &builder::Languages) { let _: Option<&builder::Language> = builder::Languages::iter(a).next(); }
fn f559(a: &builder::Languages, b: &str) { let _: anyhow::Result<&builder::Language> = builder::Languages::get(a, b); }
fn f560() where builder::Languages: Send + Sync {}
fn f561() { let _: &&str = &builder::MANIFEST; }
fn f562(it: &builder::Manifest) { let builder::Manifest { language, game, about, sdk, watch } = it; let _: &String = language; let _: &String = game; let _: &Option<String> = about; let _: &Option<String> = sdk; let _: &Vec<String> = watch; }
fn f563(a: &Path) { let _: anyhow::Result<builder::Manifest> = builder::Manifest::read(a); }
fn f564() where builder::Manifest: Send + Sync + serde::Deserialize<'static> + std::fmt::Debug {}
fn f565(it: &builder::Diagnosis) { let builder::Diagnosis { name, health, path, version, min_version, problem, install } = it; let _: &String = name; let _: &builder::Health = health; let _: &Option<String> = path; let _: &Option<String> = version; let _: &Option<String> = min_version; let _: &Option<String> = problem; let _: &String = install; }
fn f566() where builder::Diagnosis: Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {}
fn f567(it: &builder::Health) { match it { builder::Health::Ready => {} builder::Health::Missing => {} builder::Health::TooOld => {} builder::Health::Unusable => {} } }
fn f568() where builder::Health: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f569(a: PathBuf) { let _: builder::Toolchains = builder::Toolchains::new(a); }
fn f570(a: &builder::Toolchains) { let _: &Path = builder::Toolchains::folder(a); }
fn f571() where builder::Toolchains: Send + Sync {}
fn f572(it: &builder::Builder) { let builder::Builder { languages, toolchains, cache } = it; let _: &builder::Languages = languages; let _: &builder::Toolchains = toolchains; let _: &PathBuf = cache; }
fn f573(a: &builder::Builder, b: &Path, c: builder::Rebuild, d: &dyn Fn(&builder::Language)) { let _: anyhow::Result<builder::Built> = builder::Builder::build(a, b, c, d); }
fn f574(a: &builder::Builder, b: &Path, c: &str, d: &str) { let _: anyhow::Result<builder::Created> = builder::Builder::create(a, b, c, d); }
fn f575(a: &builder::Builder, b: &builder::Language) { let _: anyhow::Result<Vec<builder::Diagnosis>> = builder::Builder::diagnose(a, b); }
fn f576() { let _: anyhow::Result<builder::Builder> = builder::Builder::from_env(); }
fn f577() where builder::Builder: Send + Sync {}

// bout-report
fn f578(a: f64) { let _: String = report::figures::percent(a); }
fn f579(a: f64) { let _: String = report::figures::elo(a); }
fn f580(a: impl Into<String>) { let _: report::Axis = report::Axis::linear(a); }
fn f581(a: impl Into<String>) { let _: report::Axis = report::Axis::log(a); }
fn f582(a: report::Axis, b: impl Into<String>) { let _: report::Axis = report::Axis::unit(a, b); }
fn f583(a: report::Axis, b: f64, c: f64) { let _: report::Axis = report::Axis::covering(a, b, c); }
fn f584() where report::Axis: Clone + Send + Sync + std::fmt::Debug {}
fn f585(a: &str, b: &[String]) { let _: std::io::Result<Vec<u8>> = report::flame_graph(a, b); }
fn f586(a: &[String], b: engine::Fuel) { let _: String = report::folded_stack(a, b); }
fn f587<'a>(it: &report::LeagueReport<'a>) { let report::LeagueReport { league, summary, survey, rules, replays, without_logs, verification } = it; let _: &&'a league::League = league; let _: &&'a league::Summary = summary; let _: &&'a report::Survey = survey; let _: &&'a [(&'a str, u64)] = rules; let _: &&'a [(league::Slot, report::Packed)] = replays; let _: &usize = without_logs; let _: &Option<&'a report::Verification> = verification; }
fn f588(a: &report::LeagueReport<'_>) { let _: String = <report::LeagueReport<'_>>::render(a); }
fn f589() where report::LeagueReport<'static>: Clone + Copy + Send + Sync {}
fn f590(a: impl Into<String>) { let _: report::Page = report::Page::new(a); }
fn f591(a: &mut report::Page) { let _: &mut report::Page = report::Page::served(a); }
fn f592(a: &mut report::Page, b: impl Into<String>, c: impl Into<String>) { let _: &mut report::Page = report::Page::site_link(a, b, c); }
fn f593(a: &mut report::Page, b: impl Into<report::Text>) { let _: &mut report::Page = report::Page::lead(a, b); }
fn f594(a: &mut report::Page, b: impl Into<String>, c: impl Into<report::Text>) { let _: &mut report::Page = report::Page::fact(a, b, c); }
fn f595(a: &mut report::Page, b: &str) { let _: &mut report::Page = report::Page::heading(a, b); }
fn f596(a: &mut report::Page, b: impl Into<report::Text>) { let _: &mut report::Page = report::Page::subheading(a, b); }
fn f597(a: &mut report::Page, b: impl Into<report::Text>) { let _: &mut report::Page = report::Page::paragraph(a, b); }
fn f598(a: &mut report::Page, b: impl Into<report::Text>) { let _: &mut report::Page = report::Page::note(a, b); }
fn f599(a: &mut report::Page, b: report::Tone, c: impl Into<report::Text>) { let _: &mut report::Page = report::Page::notice(a, b, c); }
fn f600<T: Into<report::Text>>(a: &mut report::Page, b: impl IntoIterator<Item = T>) { let _: &mut report::Page = report::Page::list::<T>(a, b); }
fn f601<N: Into<String>, V: Into<report::Text>>(a: &mut report::Page, b: impl IntoIterator<Item = (N, V)>) { let _: &mut report::Page = report::Page::terms::<N, V>(a, b); }
fn f602(a: &mut report::Page, b: &str) { let _: &mut report::Page = report::Page::code(a, b); }
fn f603(a: &mut report::Page, b: &report::Table) { let _: &mut report::Page = report::Page::add(a, b); }
fn f604(a: &mut report::Page, b: &report::Viewer) { let _: &mut report::Page = report::Page::viewer(a, b); }
fn f605(a: &report::Page) { let _: String = report::Page::render(a); }
fn f606() where report::Page: Clone + Default + Send + Sync + std::fmt::Debug {}
fn f607(it: &report::Tone) { match it { report::Tone::Neutral => {} report::Tone::Pass => {} report::Tone::Fail => {} } }
fn f608() where report::Tone: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {}
fn f609(a: impl Into<String>, b: report::Axis) { let _: report::BarPlot = report::BarPlot::new(a, b); }
fn f610(a: report::BarPlot, b: impl Into<report::Text>, c: f64) { let _: report::BarPlot = report::BarPlot::bar(a, b, c); }
fn f611(a: report::BarPlot, b: f64, c: impl Into<String>) { let _: report::BarPlot = report::BarPlot::rule(a, b, c); }
fn f612() where report::BarPlot: Clone + Send + Sync + std::fmt::Debug + std::fmt::Display {}
fn f613(a: impl Into<String>, b: report::Axis, c: report::Axis) { let _: report::LinePlot = report::LinePlot::new(a, b, c); }
fn f614(a: report::LinePlot, b: impl Into<String>, c: impl IntoIterator<Item = (f64, f64)>) { let _: report::LinePlot = report::LinePlot::line(a, b, c); }
fn f615(a: report::LinePlot, b: f64, c: impl Into<String>) { let _: report::LinePlot = report::LinePlot::rule(a, b, c); }
fn f616() where report::LinePlot: Clone + Send + Sync + std::fmt::Debug + std::fmt::Display {}
fn f617(a: &engine::Replay, b: Option<&[Vec<engine::LogEntry>; 2]>, c: Option<u64>, d: Option<&str>) { let _: String = report::replay_page(a, b, c, d); }
fn f618(a: &engine::Replay, b: Option<&[Vec<engine::LogEntry>; 2]>) { let _: Value = report::replay_with_logs(a, b); }
fn f619(a: &mut Vec<engine::LogEntry>, b: usize) { let _: () = report::shorten_log(a, b); }
fn f620<'a>(a: &'a league::Summary) { let _: report::Standings<'a> = <report::Standings<'a>>::new(a); }
fn f621<'a>(a: report::Standings<'a>, b: impl Fn(&str) -> String) { let _: report::Standings<'a> = <report::Standings<'a>>::linked(a, b); }
fn f622() where report::Standings<'static>: Clone + Send + Sync + std::fmt::Debug + std::fmt::Display {}
fn f623(a: &league::League) { let _: report::Survey = report::Survey::new(a); }
fn f624(a: &mut report::Survey, b: league::Slot, c: &engine::Record) { let _: () = report::Survey::add(a, b, c); }
fn f625(a: &report::Survey) { let _: u128 = report::Survey::fuel(a); }
fn f626(a: &report::Survey, b: &league::League, c: &league::Summary, d: Option<usize>) { let _: Vec<league::Slot> = report::Survey::sample(a, b, c, d); }
fn f627() where report::Survey: Clone + Send + Sync + std::fmt::Debug {}
fn f628(a: report::Cell, b: bool) { let _: report::Cell = report::Cell::passed(a, b); }
fn f629() where report::Cell: Clone + Default + Send + Sync + std::fmt::Debug {}
fn f630(a: impl Into<String>) { let _: report::Table = report::Table::new(a); }
fn f631(a: report::Table, b: impl Into<String>) { let _: report::Table = report::Table::column(a, b); }
fn f632<S: Into<String>>(a: report::Table, b: impl IntoIterator<Item = S>) { let _: report::Table = report::Table::figures::<S>(a, b); }
fn f633<C: Into<report::Cell>>(a: &mut report::Table, b: impl IntoIterator<Item = C>) { let _: &mut report::Table = report::Table::row::<C>(a, b); }
fn f634() where report::Table: Clone + Send + Sync + std::fmt::Debug + std::fmt::Display {}
fn f635() { let _: report::Text = report::Text::new(); }
fn f636(a: report::Text, b: impl Into<String>) { let _: report::Text = report::Text::plain(a, b); }
fn f637(a: report::Text, b: impl Into<String>) { let _: report::Text = report::Text::quiet(a, b); }
fn f638(a: report::Text, b: impl Into<String>) { let _: report::Text = report::Text::strong(a, b); }
fn f639(a: report::Text, b: impl Into<String>) { let _: report::Text = report::Text::code(a, b); }
fn f640(a: report::Text, b: impl Into<String>) { let _: report::Text = report::Text::name(a, b); }
fn f641(a: report::Text, b: impl Into<String>, c: impl Into<String>) { let _: report::Text = report::Text::link(a, b, c); }
fn f642() where report::Text: Clone + Default + From<&'static str> + From<String> + Send + Sync + std::fmt::Debug + std::fmt::Display {}
fn f643(it: &report::Verification) { let report::Verification { hash, matches, replayed, meter_checked, differences } = it; let _: &engine::Digest = hash; let _: &u64 = matches; let _: &u64 = replayed; let _: &bool = meter_checked; let _: &Vec<String> = differences; }
fn f644() where report::Verification: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f645(a: &impl serde::Serialize) { let _: report::Packed = report::Packed::new(a); }
fn f646() where report::Packed: Clone + Send + Sync + std::fmt::Debug {}
fn f647(a: &str, b: &impl serde::Serialize) { let _: report::Viewer = report::Viewer::embedded(a, b); }
fn f648(a: &str, b: impl Into<String>) { let _: report::Viewer = report::Viewer::from_url(a, b); }
fn f649() where report::Viewer: Clone + Send + Sync + std::fmt::Debug + std::fmt::Display {}
fn f650<'a>(a: &'a league::Summary, b: impl Fn(&league::Pair) -> String + 'a) { let _: report::WinTable<'a> = <report::WinTable<'a>>::new(a, b); }
fn f651() where report::WinTable<'static>: std::fmt::Display {}

// bout-server
fn f652(it: &server::Audit) { let server::Audit { number, commitment, commitment_checked, key, entries, receipts } = it; let _: &u32 = number; let _: &engine::Digest = commitment; let _: &bool = commitment_checked; let _: &engine::Digest = key; let _: &u32 = entries; let _: &Vec<_> = receipts; }
fn f653() where server::Audit: Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f654(it: &server::Claims) { let server::Claims { commitment, receipts } = it; let _: &Option<engine::Digest> = commitment; let _: &Vec<server::Receipt> = receipts; }
fn f655(a: &server::Claims) { let _: bool = server::Claims::is_empty(a); }
fn f656(a: &server::Claims, b: &Path) { let _: anyhow::Result<Option<server::Closing>> = server::Claims::closing_in(a, b); }
fn f657(a: &server::Claims, b: &Path, c: &server::Closing, d: &mut runner::Verdict) { let _: anyhow::Result<Option<server::Audit>> = server::Claims::audit(a, b, c, d); }
fn f658() where server::Claims: Default + Send + Sync {}
fn f659(a: &Path) { let _: anyhow::Result<server::Unpacked> = server::Unpacked::new(a); }
fn f660(a: &server::Unpacked) { let _: &Path = server::Unpacked::folder(a); }
fn f661() where server::Unpacked: Send + Sync {}
fn f662(a: &Path) { let _: bool = server::is_download(a); }
impl server::Engine for Implementor {
    fn meter(self: &Self) -> &str { unimplemented!() }
    fn script_runtime(self: &Self) -> &[u8] { unimplemented!() }
    fn referee(self: &Self, _: &league::Settings) -> anyhow::Result<std::sync::Arc<dyn engine::Referee>> { unimplemented!() }
    fn threads(self: &Self) -> &rayon::ThreadPool { unimplemented!() }
    fn load(self: &Self, _: &engine::Program) -> anyhow::Result<server::LoadedBot> { unimplemented!() }
    fn play(self: &Self, _: &dyn engine::Referee, _: engine::Lineup<'_>, _: [&server::LoadedBot; 2], _: bool) -> anyhow::Result<(engine::Record, server::Logs), engine::HostFailure> { unimplemented!() }
    fn admission(self: &Self, _: engine::ProgramKind, _: &str, _: &league::Settings) -> anyhow::Result<std::process::Command> { unimplemented!() }
    fn warn(self: &Self, _: &str) { unimplemented!() }
}
fn f672(a: server::LoadedBot) { let _: std::sync::Arc<dyn std::any::Any + Send + Sync> = a; }
fn f673(a: server::Logs) { let _: [Vec<engine::LogEntry>; 2] = a; }
fn f674(it: &server::Accepted) { let server::Accepted { receipt, new, replaces, trial } = it; let _: &server::Receipt = receipt; let _: &bool = new; let _: &Option<String> = replaces; let _: &Value = trial; }
fn f675() where server::Accepted: Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f676(it: &server::Bounds) { let server::Bounds { upload_bytes, entries_per_hour, queue, admission_seconds, admission_memory, client_seconds, connections } = it; let _: &u64 = upload_bytes; let _: &u32 = entries_per_hour; let _: &u32 = queue; let _: &u32 = admission_seconds; let _: &u64 = admission_memory; let _: &u32 = client_seconds; let _: &u32 = connections; }
fn f677() where server::Bounds: Clone + Copy + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f678() { let _: &&str = &server::PUBLICITY; }
fn f679(a: server::Records, b: &server::Opening, c: std::sync::Arc<dyn server::Engine>) { let _: anyhow::Result<server::Ladder> = server::Ladder::open(a, b, c); }
fn f680(a: &server::Ladder) { let _: server::Terms = server::Ladder::terms(a); }
fn f681() where server::Ladder: Send + Sync {}
fn f682(it: &server::Opening) { let server::Opening { settings, house } = it; let _: &league::Settings = settings; let _: &Vec<(String, engine::Program)> = house; }
fn f683() where server::Opening: Send + Sync {}
fn f684(a: &Path, b: impl Fn() -> anyhow::Result<std::sync::Arc<dyn server::Engine>>) { let _: anyhow::Result<(server::Closing, PathBuf)> = server::close_season(a, b); }
fn f685(it: &server::Closing) { let server::Closing { format, season, commitment, key, seed, entries, chain, hash, signature } = it; let _: &u64 = format; let _: &u32 = season; let _: &engine::Digest = commitment; let _: &engine::Digest = key; let _: &String = seed; let _: &u32 = entries; let _: &engine::Digest = chain; let _: &engine::Digest = hash; let _: &String = signature; }
fn f686() where server::Closing: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f687(it: &server::Receipt) { let server::Receipt { format, season, commitment, key, entry, name, sha256, chain, signature } = it; let _: &u64 = format; let _: &u32 = season; let _: &engine::Digest = commitment; let _: &engine::Digest = key; let _: &u32 = entry; let _: &String = name; let _: &engine::Digest = sha256; let _: &engine::Digest = chain; let _: &String = signature; }
fn f688(a: &[u8]) { let _: anyhow::Result<server::Receipt> = server::Receipt::parse(a); }
fn f689(a: &server::Receipt) { let _: bool = server::Receipt::is_signed(a); }
fn f690() where server::Receipt: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug {}
fn f691() { let _: &u32 = &server::LADDER_FORMAT; }
fn f692(a: &Path) { let _: anyhow::Result<server::Records> = server::Records::create(a); }
fn f693(a: &Path) { let _: anyhow::Result<server::Records> = server::Records::open(a); }
fn f694(a: &server::Records) { let _: anyhow::Result<Option<league::Settings>> = server::Records::settings(a); }
fn f695(a: &server::Records) { let _: anyhow::Result<Vec<(String, engine::Program)>> = server::Records::house_bots(a); }
fn f696(a: &server::Records, b: &str) { let _: anyhow::Result<(String, String)> = server::Records::add_token(a, b); }
fn f697(a: &server::Records, b: &str) { let _: anyhow::Result<u64> = server::Records::revoke_tokens(a, b); }
fn f698(a: &server::Records) { let _: anyhow::Result<Vec<server::Team>> = server::Records::teams(a); }
fn f699() where server::Records: Send {}
fn f700(a: &(dyn std::error::Error + 'static)) { let _: bool = server::is_host_failure(a); }
fn f701(it: &server::Terms) { let server::Terms { season, key, game, rules, per_pair, limits, meter, seed_hash } = it; let _: &u32 = season; let _: &engine::Digest = key; let _: &String = game; let _: &Value = rules; let _: &u32 = per_pair; let _: &engine::Limits = limits; let _: &String = meter; let _: &engine::Digest = seed_hash; }
fn f702(a: u32, b: engine::Digest, c: &league::Settings) { let _: server::Terms = server::Terms::new(a, b, c); }
fn f703(a: &server::Terms) { let _: engine::Digest = server::Terms::commitment(a); }
fn f704() where server::Terms: Clone + Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f705(it: &server::Team) { let server::Team { name, tokens, revoked, added } = it; let _: &String = name; let _: &u32 = tokens; let _: &u32 = revoked; let _: &String = added; }
fn f706(a: &str) { let _: anyhow::Result<()> = server::Team::check_name(a); }
fn f707() where server::Team: Send + Sync + serde::Serialize + std::fmt::Debug {}
fn f708(a: server::Ladder, b: std::net::TcpListener, c: server::Bounds, d: impl FnOnce() -> anyhow::Result<()>) { let _: anyhow::Result<()> = server::serve(a, b, c, d); }

// Methods of trait objects
fn of(it: &dyn engine::Referee) { let _: Option<&engine::Refereed<games::arena::Arena>> = it.of(); }
