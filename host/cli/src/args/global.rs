//! The flags that every command takes. None of them changes a result.

use std::num::NonZeroUsize;

use bout::{Backend, Host, LeagueFile, parse};
use clap::{Args, ValueEnum};

use crate::terminal;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Global options", next_display_order = 900)]
pub struct GlobalArgs {
    /// Print one JSON value, and nothing else
    #[arg(long, global = true)]
    pub json: bool,

    /// Threads to play on [default: one per processor]
    #[arg(long, short, global = true, value_name = "N", value_parser = parse::jobs)]
    pub jobs: Option<NonZeroUsize>,

    /// wasmtime's compiler or its interpreter; results are the same [default: native]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub backend: Option<BackendName>,

    /// Bytes of each bot's log to keep for a match; one step may take 1/32 of them [default: 256KiB]
    #[arg(long, global = true, value_name = "N", value_parser = log_limit, hide_short_help = true)]
    pub log_limit: Option<usize>,

    /// Run the engine in another way, to check that results do not depend on it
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
    Unoptimised,
    Component,
    NoCopyOnWrite,
    OnDemand,
    NoAvx,
    NoSignals,
    NoCache,
}

fn log_limit(text: &str) -> anyhow::Result<usize> {
    let bytes = parse::amount(text)?;
    anyhow::ensure!(bytes <= 256 << 20, "a log can keep at most 256MiB");
    Ok(bytes as usize)
}

impl GlobalArgs {
    pub fn host(&self) -> Host {
        let is_set = |switch| self.engine.contains(&switch);
        let mut host = Host::new().with_observer(terminal::Observer::default());
        if let Some(bytes) = self.log_limit {
            host = host.with_log_limit(bytes);
        }
        let host = host.with_speedups(|speedups| {
            speedups.direct_calls = !is_set(Switch::Component);
            speedups.optimise_trusted = !is_set(Switch::Unoptimised);
        });
        host.with_engine(|engine| {
            engine.jobs = self.jobs.unwrap_or(engine.jobs);
            engine.backend = if self.backend == Some(BackendName::Pulley) { Backend::Pulley } else { Backend::Native };
            engine.cache.take_if(|_| is_set(Switch::NoCache));
            engine.optimise = is_set(Switch::Optimised);
            engine.copy_on_write = !is_set(Switch::NoCopyOnWrite);
            engine.pool = !is_set(Switch::OnDemand);
            engine.avx = !is_set(Switch::NoAvx);
            engine.signals = !is_set(Switch::NoSignals);
        })
    }

    /// These flags, with the league file's values for those that were not given.
    pub fn or_from(&self, file: &LeagueFile) -> Self {
        let in_file = file.backend.map(|backend| match backend {
            Backend::Native => BackendName::Native,
            Backend::Pulley => BackendName::Pulley,
        });
        Self { jobs: self.jobs.or(file.jobs), backend: self.backend.or(in_file), ..self.clone() }
    }

    /// The flags that make another process of this program run the engine in the same way.
    pub fn engine_flags(&self) -> impl Iterator<Item = String> {
        let backend = self.backend.iter().map(|backend| ("backend", backend.to_possible_value()));
        let switches = self.engine.iter().map(|switch| ("engine", switch.to_possible_value()));
        backend.chain(switches).filter_map(|(flag, value)| Some(format!("--{flag}={}", value?.get_name())))
    }
}
