//! The flags that every command takes. None of them changes a result.

use std::{env, num::NonZeroUsize, path::PathBuf, sync::Arc};

use anyhow::Result;
use bout_sandbox::{Backend, EngineOptions, Sandbox};
use clap::{Args, ValueEnum};

const MOST_JOBS: usize = 1024;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Everywhere", next_display_order = 900)]
pub struct GlobalArgs {
    /// Print one JSON value, and nothing else
    #[arg(long, global = true)]
    pub json: bool,

    /// Threads to play on [default: one for each processor]
    #[arg(long, short, global = true, value_name = "N", value_parser = parse_jobs)]
    pub jobs: Option<NonZeroUsize>,

    /// wasmtime's compiler or its interpreter; results are the same [default: native]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub backend: Option<BackendName>,

    /// Run the engine another way, to see that results do not depend on it
    #[arg(long, global = true, value_enum, value_delimiter = ',', value_name = "SWITCH", hide_short_help = true)]
    pub engine: Vec<Switch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BackendName {
    Native,
    Pulley,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    Optimised,
    NoCopyOnWrite,
    OnDemand,
    NoAvx,
    NoSignals,
    NoCache,
}

impl GlobalArgs {
    pub fn sandbox(&self) -> Result<Arc<Sandbox>> {
        Ok(Arc::new(Sandbox::new(&self.engine_options())?))
    }

    pub fn engine_options(&self) -> EngineOptions {
        let keeps = |switch| !self.engine.contains(&switch);
        EngineOptions {
            jobs: self.jobs.unwrap_or_else(|| EngineOptions::default().jobs),
            backend: if self.backend == Some(BackendName::Pulley) { Backend::Pulley } else { Backend::Native },
            cache: cache_folder().filter(|_| keeps(Switch::NoCache)),
            optimise: !keeps(Switch::Optimised),
            copy_on_write: keeps(Switch::NoCopyOnWrite),
            pool: keeps(Switch::OnDemand),
            avx: keeps(Switch::NoAvx),
            signals: keeps(Switch::NoSignals),
        }
    }
}

fn cache_folder() -> Option<PathBuf> {
    let chosen = env::var_os("BOUT_CACHE_DIR").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("bout")))
}

pub(super) fn parse_jobs(text: &str) -> Result<NonZeroUsize, String> {
    let jobs = text.trim().parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= MOST_JOBS);
    jobs.ok_or_else(|| format!("jobs must be a whole number from 1 to {MOST_JOBS}"))
}
