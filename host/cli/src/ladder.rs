//! The games and the sandbox, as the ladder's server needs them.

use std::{env, path::Path, process::Command, sync::Arc};

use anyhow::Result;
use bout_core::{GameKind, HostFailure, Lineup, Program, ProgramKind, Record, Referee};
use bout_games::GAMES;
use bout_league::Settings;
use bout_sandbox::{Bot, METER, SCRIPT_RUNTIME, Sandbox, Watch};
use bout_server::{Engine, LoadedBot, Logs};
use clap::ValueEnum;
use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

use crate::{setup::GlobalArgs, terminal};

pub struct LadderEngine {
    pub global: GlobalArgs,
    pub sandbox: Arc<Sandbox>,
}

/// What `bout admit` is told of the bot that it reads.
#[derive(Serialize, Deserialize)]
pub struct Candidate {
    pub name: String,
    pub kind: ProgramKind,
    pub settings: Settings,
}

pub fn referee(settings: &Settings) -> Result<Arc<dyn Referee>> {
    Ok(GameKind::find(GAMES, &settings.game)?.referee(&settings.rules)?)
}

impl Engine for LadderEngine {
    fn meter(&self) -> &str {
        METER
    }

    fn script_runtime(&self) -> &[u8] {
        SCRIPT_RUNTIME
    }

    fn referee(&self, settings: &Settings) -> Result<Arc<dyn Referee>> {
        referee(settings)
    }

    fn threads(&self) -> &ThreadPool {
        self.sandbox.threads()
    }

    fn load(&self, program: &Program) -> Result<LoadedBot> {
        Ok(Arc::new(self.sandbox.load(program)?))
    }

    fn play(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&LoadedBot; 2],
        logs: bool,
    ) -> Result<(Record, Logs), HostFailure> {
        let bots = bots.map(|bot| bot.downcast_ref::<Bot>().expect("the ladder plays only what `load` gave it"));
        if !logs {
            return Ok((self.sandbox.play(referee, lineup, bots)?, Logs::default()));
        }
        let (record, insights) = self.sandbox.watch(referee, lineup, bots, Watch { logs })?;
        Ok((record, insights.map(|insight| insight.log)))
    }

    /// The child runs the engine as this process does, so what it compiles is found in the cache here.
    fn admission(&self, kind: ProgramKind, name: &str, settings: &Settings) -> Result<Command> {
        // This is still the running release after its file has been replaced.
        let own = Path::new("/proc/self/exe");
        let mut command = Command::new(if own.exists() { own.into() } else { env::current_exe()? });
        let candidate = Candidate { name: name.into(), kind, settings: settings.clone() };
        command.args(["admit", "--json", "--jobs=1"]).arg(serde_json::to_string(&candidate)?);
        let backend = self.global.backend.iter().map(|backend| ("backend", backend.to_possible_value()));
        for (flag, value) in backend.chain(self.global.engine.iter().map(|it| ("engine", it.to_possible_value()))) {
            command.args(value.map(|value| format!("--{flag}={}", value.get_name())));
        }
        Ok(command)
    }

    fn warn(&self, message: &str) {
        terminal::warn(message);
    }
}
