//! Bots that use and misuse the canonical ABI at random fare alike on the direct path and the component path.

use std::num::NonZeroUsize;

use bout_core::{BuiltIn, Equipment, Params, Program, ProgramKind, Replay, Seating, seed::Draws};
use bout_games::GAMES;
use bout_sandbox::{EngineOptions, METER, Sandbox, Speedups, Watch};

use super::{fuzz, pick};
use crate::sandbox::{
    against_idle,
    wat_bot::{SAY, WatBot, arena, baseball},
};

const PAGES: u32 = 20;
const END: u32 = PAGES << 16;
/// At 64 is a parameter's key, and after it bytes that are commands, no commands, or not UTF-8.
const DATA: &str = r#"(data (i32.const 64) "key\ff\02\03\04\04\05\00\01\09\03\01")"#;

fn address(draws: &mut Draws) -> String {
    let address = match draws.below(8) {
        0 => END - draws.below(18) as u32,
        1 => *pick(draws, &[END + 1, 1 << 31, u32::MAX - 7, u32::MAX]),
        2 | 3 => 64 + draws.below(16) as u32,
        _ => 256 + 8 * draws.below(4) as u32,
    };
    format!("(i32.const {address})")
}

fn text(draws: &mut Draws) -> String {
    let length = *pick(draws, &[0, 1, 3, 4, 16, 65_536, 65_537, (1 << 20) + 1, u32::MAX]);
    if draws.below(3) > 0 {
        "(i32.const 64) (i32.const 3)".into()
    } else {
        format!("{} (i32.const {length})", address(draws))
    }
}

fn statement(draws: &mut Draws) -> String {
    match draws.below(9) {
        0 => format!("(call $host.log {})", text(draws)),
        1 => format!("(call $host.budget {})", address(draws)),
        2 | 3 => format!("(call $host.param {} {})", text(draws), address(draws)),
        4 => "(call $say (call $host.fuel-left))".into(),
        5 => "(drop (memory.grow (i32.const 1)))".into(),
        6 => format!("(i64.store (i32.const 8) (i64.load {}))", address(draws)),
        _ => format!("(call $say (i64.load (i32.const {})))", pick(draws, &[8, 256, 264, 272, 280])),
    }
}

/// One time in `rarity` it is up to three statements, and otherwise nothing.
fn code(draws: &mut Draws, rarity: u64) -> String {
    let count = if draws.below(rarity) == 0 { 1 + draws.below(3) } else { 0 };
    (0..count).map(|_| statement(draws)).collect()
}

/// It logs every parameter that it is given. `counts` are those of `start` and `observe`.
fn generated(draws: &mut Draws, bot: WatBot, counts: [u32; 2]) -> WatBot {
    let say = |local| format!("(call $say (i64.extend_i32_u (local.get {local})))");
    let [setup, seen] = [1..counts[0], 0..counts[1]].map(|locals| locals.map(say).collect::<String>());
    let mut sometimes_returning = |rarity| match draws.below(rarity) {
        0 => format!("(return {})", address(draws)),
        _ => String::new(),
    };
    let (answer, allocated) = (sometimes_returning(2), sometimes_returning(6));
    let bot = bot.pages(PAGES).with(DATA).with(SAY).realloc(code(draws, 8) + &allocated);
    let bot = bot.start(format!("(call $say (local.get 0)) {setup} {}", code(draws, 4)));
    let bot = bot.observe(seen + &code(draws, 1) + &answer);
    let bot = if draws.below(3) == 0 { bot.post_return(code(draws, 2)) } else { bot };
    if draws.below(4) == 0 { bot.with(format!("(func $first {}) (start $first)", code(draws, 2))) } else { bot }
}

#[test]
fn generated_bots() {
    let games = [(arena(), [14, 15], "tick_limit=4"), (baseball(), [9, 15], "rounds=2 --set turn_limit=2")];
    let games = games.map(|(bot, counts, short)| {
        let setting = Replay::from_json(&against_idle(&bot, &format!("--set {short}")), GAMES).unwrap();
        (bot, counts, setting)
    });
    let sandboxes = [true, false].map(|direct_calls| {
        let mut speedups = Speedups::default();
        speedups.direct_calls = direct_calls;
        let options = EngineOptions { jobs: NonZeroUsize::MIN, ..EngineOptions::default() };
        (direct_calls, Sandbox::new(&options).unwrap().with_speedups(speedups))
    });
    let mut params = Params::default();
    params.set("key", "a value").unwrap();
    let meter = Equipment::match_meter(METER, &[Equipment { runtime: None, params }, Equipment::default()]);

    fuzz(200, 4, |draws| {
        let (bot, counts, setting) = pick(draws, &games);
        let program = Program::new(ProgramKind::Component, generated(draws, bot.clone(), *counts).component());
        let seating = Seating { meter: meter.as_str().into(), ..setting.lineup().into() };
        let [direct, component] = sandboxes.each_ref().map(|(is_direct, sandbox)| {
            let bot = sandbox.load(&program).unwrap();
            assert_eq!(bot.is_called_directly(), *is_direct);
            let rulebook = BuiltIn(&*setting.referee);
            sandbox.play_match(&rulebook, &seating, &[&bot, &bot], Watch { logs: true }, None).unwrap()
        });
        assert_eq!(format!("{direct:#?}"), format!("{component:#?}"));
        direct.seats[0].log.iter().any(|entry| entry.fault.is_none())
    });
}
