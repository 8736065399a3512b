//! `bout doctor`.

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

Tools are looked for where scripts/setup installs them (BOUT_TOOLCHAINS changes that folder), then on PATH."
)]
pub struct Doctor {
    /// Only this language; the status is then 1 unless it is ready
    #[arg(long, visible_alias = "language", value_name = "LANGUAGE")]
    lang: Option<String>,
}

impl Doctor {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let Toolchains { folder, languages, .. } = global.host().toolchains(self.lang.as_deref())?;
        let folder = folder.to_string_lossy();
        let all_ready = languages.iter().all(|language| language.ready);
        terminal::print_result(global.json, &json!({ "toolchains": folder, "languages": languages }), || {
            let mut lines: Vec<_> = languages.iter().map(describe).collect();
            if !all_ready {
                lines.push(format!("\nIn bout's source folder, scripts/setup installs them all, in {folder}"));
            }
            lines.join("\n")
        })?;
        Ok(if all_ready || self.lang.is_none() { Answer::Done } else { Answer::No })
    }
}

fn describe(LanguageStatus { language, title, ready, tools, .. }: &LanguageStatus) -> String {
    let mut lines = format!("{title} (--lang {language}): {}", if *ready { "ready" } else { "not ready" });
    if tools.is_empty() {
        lines += "\n  needs no tools";
    }
    for tool in tools {
        lines += &format!("\n{tool}").replace('\n', "\n  ");
    }
    lines
}
