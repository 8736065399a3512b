//! `bout doctor` and `bout setup`.

use anyhow::Result;
use bout::{LanguageStatus, Toolchains};
use clap::Args;
use serde_json::json;

use crate::{args::GlobalArgs, exit::Answer, terminal};

#[derive(Args)]
#[command(
    about = "Show which languages' toolchains are installed, and how to get the rest",
    after_help = "\
Examples:
  bout doctor
  bout doctor --lang go

Tools are looked for where `bout setup` installs them (BOUT_TOOLCHAINS changes that folder), then on PATH."
)]
pub struct Doctor {
    /// Only this language; the status is then 1 unless it is ready
    #[arg(long, visible_alias = "language", value_name = "LANGUAGE")]
    lang: Option<String>,
}

#[derive(Args)]
#[command(
    about = "Install the tools that build bots in one language",
    after_help = "\
Examples:
  bout setup go

The tools come from conda-forge and npm, in the versions that this release was tested with. They go into bout's own
folder (BOUT_TOOLCHAINS changes it), and PATH is not changed. Python and JavaScript need no tools."
)]
pub struct Setup {
    /// As for `bout new --lang`
    language: String,
}

impl Doctor {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let answer = print(global, global.host().toolchains(self.lang.as_deref())?)?;
        Ok(if self.lang.is_some() { answer } else { Answer::Done })
    }
}

impl Setup {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        print(global, global.host().set_up(&self.language, bout_server::client::download)?)
    }
}

/// The answer is whether all are ready.
fn print(global: &GlobalArgs, Toolchains { folder, languages, .. }: Toolchains) -> Result<Answer> {
    let json = json!({ "toolchains": folder.to_string_lossy(), "languages": languages });
    terminal::print_result(global.json, &json, || languages.iter().map(describe).collect::<Vec<_>>().join("\n"))?;
    Ok(if languages.iter().all(|language| language.ready) { Answer::Done } else { Answer::No })
}

fn describe(LanguageStatus { language, title, ready, setup_advice, tools, .. }: &LanguageStatus) -> String {
    let mut lines = format!("{title} (--lang {language}): {}", if *ready { "ready" } else { "not ready" });
    if tools.is_empty() {
        lines += "\n  needs no tools";
    }
    for tool in tools {
        lines += &format!("\n{tool}").replace('\n', "\n  ");
    }
    if let (false, Some(advice)) = (ready, setup_advice) {
        lines += &format!("\n  {advice}");
    }
    lines
}
