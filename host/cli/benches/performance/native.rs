//! The default league with its bots compiled into the program: the same referee and store, but no sandbox or meter.

use std::path::Path;

use anyhow::Result;
use bout_core::{Contestant, HostFailure, Limits, Program, ProgramKind, Record, Referee, Refereed};
use bout_games::arena::{Arena, Rules};
use bout_league::{Entry, League, Settings, Slot, Summary};
use bout_native::{DEFAULT_FIVE, arena_bot};
use bout_runner::{Engine, play_missing};
use bout_store::Writer;
use rayon::{ThreadPool, ThreadPoolBuilder};

struct Native {
    threads: ThreadPool,
    referee: Refereed<Arena>,
    league: League,
}

pub fn league(folder: &Path, per_pair: u32) -> Result<()> {
    let referee = Refereed::<Arena>::new(Rules::STANDARD).map_err(anyhow::Error::msg)?;
    let programs = DEFAULT_FIVE.map(|name| Program::new(ProgramKind::Component, name.as_bytes()));
    let limits = Limits::default();
    let entries = DEFAULT_FIVE.iter().zip(&programs).map(|(name, program)| Entry {
        bot: Contestant { name: (*name).into(), sha256: program.digest(), limits },
        salt: String::new(),
        arrival: None,
    });
    let (game, rules) = (referee.game().into(), referee.rules().clone());
    let settings = Settings { game, rules, seed: "0".into(), per_pair, limits, meter: "none".into() };
    let league = League::new(settings, entries.collect());
    let native = Native { threads: ThreadPoolBuilder::new().build()?, referee, league };

    let writer = Writer::open(folder, &native.league, &programs, &[])?;
    play_missing(&writer, &native, &|_| true, &())?;
    let tally = writer.tally()?;
    writer.finish(&tally)?;
    println!("{}", serde_json::to_string(&Summary::new(&native.league, &tally))?);
    Ok(())
}

impl Engine for Native {
    fn threads(&self) -> &ThreadPool {
        &self.threads
    }

    fn play(&self, slot: Slot) -> Result<Record, HostFailure> {
        let lineup = self.league.lineup(slot);
        let [mut first, mut second] = lineup.bots.map(|bot| arena_bot(&bot.name).expect("it is one of the five"));
        bout_core::play(&self.referee, lineup, [&mut *first, &mut *second])
    }
}
