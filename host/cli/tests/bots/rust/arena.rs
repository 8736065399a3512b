//! Prints what it is told. The rules' `hp` picks a trick to do on tick 1, and `tick_limit` says how deep to recurse.

#[macro_use]
extern crate bout_sdk;

use std::hint::black_box;

use bout_sdk::arena::{Bot, Cell, Command, Direction, Observation, Rules, Setup};
use bout_sdk::host;

struct Probe(Rules);

impl Bot for Probe {
    fn start(Setup { seed, rules, grid }: Setup) -> Self {
        println!("{seed:016x} {rules:?}");
        for y in 0..grid.size() {
            (0..grid.size()).for_each(|x| print!("{}", if grid.is_open(Cell::new(x, y)) { '.' } else { '#' }));
            println!();
        }
        Self(rules)
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let depth = u32::from(self.0.tick_limit) * 10;
        match (seen.tick, self.0.hp) {
            (1, 10) => give_up(seen.tick),
            (1, 11) => println!("reached {}", small_frames(depth)),
            (1, 12) => println!("reached {}", large_frames(depth)),
            (1, 13) => println!("{}", "é".repeat(100_000)),
            (1, 14) => {
                println!("before the loop");
                while black_box(true) {}
            }
            // The host's `log` and the logarithm must stay apart.
            (1, 15) => {
                print!("{:?}, {}M left, ln {:.2}", host::budget(), host::fuel_left() / 1_000_000, black_box(10f64).ln())
            }
            (..3, _) => println!("{seen:?}"),
            _ => {}
        }
        Command::Strike(Direction::West)
    }
}

#[inline(never)]
fn give_up(tick: u16) {
    print!("so far, so good");
    assert!(black_box(tick) == 0, "no plan for tick {tick}");
}

/// Its frames are all in WebAssembly's own stack, whose depth the host counts.
#[inline(never)]
fn small_frames(depth: u32) -> u32 {
    if depth == 0 { 0 } else { (small_frames(depth - 1) + 1).min(depth) }
}

/// Each frame also takes 1 KiB of the stack in memory.
#[inline(never)]
fn large_frames(depth: u32) -> u32 {
    let mut buffer = [1u8; 1024];
    black_box(&mut buffer);
    if depth == 0 { 0 } else { large_frames(depth - 1) + u32::from(buffer[0]) }
}

arena_bot!(Probe);
