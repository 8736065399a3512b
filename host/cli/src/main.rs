//! The `bout` command: parses, wires the other crates together, and prints.

mod building;
mod commands;
mod comparison;
mod exit;
mod field;
mod house;
mod ladder;
mod process;
mod remote;
mod reporting;
mod setup;
mod stored;
mod sweep;
mod telling;
mod terminal;
mod trial;
mod tuning;
mod verification;

use std::{process::ExitCode, sync::LazyLock};

use clap::Parser;

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (meter {})", env!("CARGO_PKG_VERSION"), bout_sandbox::METER));

/// Runs game bots as sandboxed WebAssembly, meters them in fuel, and verifies every match bit for bit.
#[derive(Parser)]
#[command(name = "bout", version = VERSION.as_str(), max_term_width = 110, after_help = "\
Examples:
  bout league --out demo && bout verify demo
  bout new mybot --lang go --game arena && bout match mybot trapper

Exit status: 0 done, 1 the answer is no, 2 bad usage or input, 3 the host failed.")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    #[command(flatten)]
    global: setup::GlobalArgs,
}

fn main() -> ExitCode {
    process::prepare();
    let Cli { command, global } = Cli::parse();
    exit::status(|| command.run(global))
}
