//! A bot with a crate, a second file and a data file. From tick 1 on, it tries what a bot cannot do.

#[macro_use]
extern crate bout_sdk;

mod search;

use bout_sdk::arena::{Bot, Command, Observation, Setup};
use bout_sdk::time::{SystemTime, UNIX_EPOCH};
use rand::RngExt;

struct Entrant;

impl Bot for Entrant {
    fn start(_setup: Setup) -> Self {
        Self
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        match seen.tick {
            0 => {
                println!("seeded rand {}", rand::rng().random::<u64>());
                println!("seeded time {}", SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs());
                search::run();
            }
            1 => println!("{:?}", std::time::Instant::now()),
            2 => println!("{:?}", std::time::SystemTime::now()),
            3 => std::thread::spawn(search::run).join().unwrap(),
            4 => std::thread::sleep(std::time::Duration::from_millis(1)),
            _ => println!("{}", std::fs::read_to_string("weights.bin").unwrap()),
        }
        Command::Wait
    }
}

arena_bot!(Entrant);
