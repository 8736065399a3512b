//! Other ways to ask two empty bots 200 times, with no rules, hashes or storage.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use wasmtime::{
    Config, Enabled, Engine, PoolingAllocationConfig, Store,
    component::{Component, Linker},
};
use wit::exports::bout::games::arena::{Command as Answer, Costs, Fighter, Observation, Rules, Setup};

mod wit {
    wasmtime::component::bindgen!({ path: "../../wit", world: "arena-bot" });
}

const TICKS: u16 = 200;

/// A bot that always waits.
pub fn empty_bot() -> Result<Vec<u8>> {
    let module = wat::parse_str(format!(
        r#"(module
            (memory (export "memory") 1)
            (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) i32.const 16)
            (func (export "bout:games/arena@1.0.0#start") (param i64 {}))
            (func (export "bout:games/arena@1.0.0#observe") (param {}) (result i32) i32.const 0))"#,
        "i32 ".repeat(13),
        "i32 ".repeat(15),
    ))?;
    bout_builder::wrap(&module, "arena-bot", &[concat!(env!("CARGO_MANIFEST_DIR"), "/../../wit").into()])
}

/// wasmtime at its fastest: a tuned pool, generated bindings, and no fuel.
pub fn bare_loop(component: &Path, matches: u32) -> Result<()> {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_memories(8).total_tables(8).total_stacks(0);
    pool.linear_memory_keep_resident(8 << 20).table_keep_resident(64 << 10).pagemap_scan(Enabled::Auto);
    let engine = Engine::new(Config::new().allocation_strategy(pool))?;
    let component = Component::from_binary(&engine, &fs::read(component)?)?;
    let pre = wit::ArenaBotPre::new(Linker::<()>::new(&engine).instantiate_pre(&component)?)?;

    let cost = Costs { move_: 0, dash: 1, strike: 2, guard: 2 };
    let rules =
        Rules { size: 15, tick_limit: TICKS, hp: 3, damage: 1, energy_max: 5, energy_regen: 1, dash_distance: 2, cost };
    let setup = Setup { seed: 0, rules, walls: vec![false; 225] };
    let fighter = Fighter { x: 1, y: 1, hp: 3, energy: 5, last: Some(Answer::Wait) };
    let start = || -> Result<_> {
        let mut store = Store::new(&engine, ());
        let bot = pre.instantiate(&mut store)?;
        bot.bout_games_arena().call_start(&mut store, &setup)?;
        Ok((store, bot))
    };
    for _ in 0..matches {
        let mut bots = [start()?, start()?];
        for tick in 0..TICKS {
            for (store, bot) in &mut bots {
                bot.bout_games_arena().call_observe(store, Observation { tick, me: fighter, foe: fighter })?;
            }
        }
    }
    Ok(())
}

/// Each bot is `cat`, than which no process answers sooner. Both are asked before either is waited for.
pub fn pipes(matches: u32) -> Result<()> {
    let start = || -> Result<_> {
        let mut child = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("the pipes are missing")?;
        Ok((child, input, BufReader::new(output)))
    };
    for _ in 0..matches {
        let mut bots = [start()?, start()?];
        for tick in 0..TICKS {
            let observation = format!("{tick} 1 1 3 5 wait 13 13 3 5 wait\n");
            bots.iter_mut().try_for_each(|(_, input, _)| input.write_all(observation.as_bytes()))?;
            for (_, _, output) in &mut bots {
                ensure!(output.read_line(&mut String::new())? > 0, "a bot ended early");
            }
        }
        for (mut child, input, _) in bots {
            drop(input);
            child.wait()?;
        }
    }
    Ok(())
}
