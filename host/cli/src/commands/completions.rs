//! `bout completions`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use serde_json::json;

use crate::{Cli, args::GlobalArgs, exit::Answer, terminal};

#[derive(Args)]
#[command(
    about = "Print a script that completes commands and flags in your shell",
    after_help = "\
Examples:
  echo 'source <(bout completions bash)' >> ~/.bashrc
  echo 'source <(bout completions zsh)' >> ~/.zshrc
  bout completions fish > ~/.config/fish/completions/bout.fish"
)]
pub struct Completions {
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        // Into memory first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "bout", &mut script);
        let script = String::from_utf8(script)?;
        if global.json {
            terminal::print_json(&json!({ "shell": self.shell.to_string(), "script": script }))?;
        } else {
            terminal::print(&script)?;
        }
        Ok(Answer::Done)
    }
}
