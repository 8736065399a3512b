//! A league whose bots are loaded and ready to play.

use std::sync::Arc;

use anyhow::{Context, Result};
use bout_core::{HostFailure, Program, ProgramKind, Record, Referee, Replay};
use bout_league::{League, Slot};
use bout_runner::Engine;
use bout_sandbox::{Bot, Insight, Sandbox, Watch};
use rayon::{ThreadPool, prelude::*};

/// Cheap to clone, so a variation of a league shares its compiled bots.
#[derive(Clone)]
pub struct Field {
    pub sandbox: Arc<Sandbox>,
    pub referee: Arc<dyn Referee>,
    pub league: League,
    /// Both in the order of the league's entries.
    pub programs: Vec<Program>,
    pub bots: Vec<Bot>,
}

impl Field {
    /// `programs` are in the order of the league's entries.
    pub fn load(
        sandbox: Arc<Sandbox>,
        referee: Arc<dyn Referee>,
        league: League,
        programs: Vec<Program>,
    ) -> Result<Self> {
        let labels = league.entries().iter().map(|entry| format!("the bot {:?}", entry.bot.name));
        let labelled: Vec<_> = labels.zip(programs.iter().cloned()).collect();
        let bots = load_all(&sandbox, &labelled)?;
        for ((label, _), bot) in labelled.iter().zip(&bots) {
            bot.check_game(referee.game()).with_context(|| label.clone())?;
        }
        Ok(Self { sandbox, referee, league, programs, bots })
    }

    pub fn watch(&self, slot: Slot, watch: Watch) -> Result<(Record, [Insight; 2]), HostFailure> {
        self.sandbox.watch(&*self.referee, self.league.lineup(slot), self.seated(slot), watch)
    }

    pub fn replay(&self, slot: Slot, record: Record) -> Replay {
        Replay::new(self.referee.clone(), self.league.lineup(slot), record)
    }

    fn seated(&self, slot: Slot) -> [&Bot; 2] {
        slot.seated().map(|entry| &self.bots[entry])
    }
}

impl Engine for Field {
    fn threads(&self) -> &ThreadPool {
        self.sandbox.threads()
    }

    fn play(&self, slot: Slot) -> Result<Record, HostFailure> {
        self.sandbox.play(&*self.referee, self.league.lineup(slot), self.seated(slot))
    }
}

/// Loads programs side by side, each distinct one once. An error begins with the label of the first that failed.
pub fn load_all(sandbox: &Sandbox, labelled: &[(String, Program)]) -> Result<Vec<Bot>> {
    if labelled.iter().any(|(_, program)| program.kind == ProgramKind::Script) {
        sandbox.prepare_scripts().context("the script runtime")?;
    }
    let identity = |program: &Program| (program.digest(), program.kind);
    let first_twin = |program| labelled.iter().position(|(_, other)| identity(other) == identity(program));
    let twins: Vec<usize> = labelled.iter().filter_map(|(_, program)| first_twin(program)).collect();
    let loaded: Vec<_> = sandbox.threads().install(|| {
        let each = labelled.par_iter().enumerate();
        each.map(|(position, (_, program))| (twins[position] == position).then(|| sandbox.load(program))).collect()
    });

    let mut bots: Vec<Bot> = Vec::new();
    for (((label, _), loaded), twin) in labelled.iter().zip(loaded).zip(twins) {
        bots.push(loaded.unwrap_or_else(|| Ok(bots[twin].clone())).with_context(|| label.clone())?);
    }
    Ok(bots)
}
