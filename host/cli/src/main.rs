//! The `bout` command. It parses arguments, calls the `bout` library or the ladder, and prints.

mod args;
mod browser;
mod commands;
mod exit;
mod format;
mod process;
mod terminal;

use std::{process::ExitCode, sync::LazyLock};

use clap::Parser;

static VERSION: LazyLock<String> = LazyLock::new(|| format!("{} (meter {})", env!("CARGO_PKG_VERSION"), bout::METER));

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
    global: args::GlobalArgs,
}

fn main() -> ExitCode {
    process::prepare();
    let Cli { command, global } = Cli::parse();
    exit::status(|| command.run(global))
}
