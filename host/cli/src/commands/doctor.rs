//! `bout doctor`.

use anyhow::Result;
use bout_builder::{Builder, Diagnosis, Health};
use clap::Args;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::{exit::Answer, setup::GlobalArgs, terminal};

#[derive(Args)]
#[command(
    about = "Say which languages' toolchains are there, and how to get the rest",
    after_help = "\
Examples:
  bout doctor
  bout doctor --lang go

Tools are looked for where scripts/setup installs them (BOUT_TOOLCHAINS moves that), then on PATH."
)]
pub struct Doctor {
    /// Only this language; the status is then 1 unless it is ready
    #[arg(long, visible_alias = "language", value_name = "LANGUAGE")]
    lang: Option<String>,
}

#[derive(Serialize)]
struct Checkup<'a> {
    language: &'a str,
    title: &'a str,
    ready: bool,
    tools: Vec<Diagnosis>,
}

impl Doctor {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let builder = Builder::from_env()?;
        let languages = match &self.lang {
            Some(name) => vec![builder.languages.get(name)?],
            None => builder.languages.iter().collect(),
        };
        let checkups = languages.par_iter().map(|language| {
            let tools = builder.diagnose(language)?;
            let ready = tools.iter().all(|tool| tool.health == Health::Ready);
            Ok(Checkup { language: language.name(), title: language.title(), ready, tools })
        });
        let checkups = checkups.collect::<Result<Vec<_>>>()?;
        let all_ready = checkups.iter().all(|checkup| checkup.ready);

        let folder = builder.toolchains.folder().to_string_lossy();
        if global.json {
            terminal::print_json(&json!({ "toolchains": folder, "languages": checkups }))?;
        } else {
            let mut told: Vec<_> = checkups.iter().map(tell).collect();
            if !all_ready {
                told.push(format!("\nIn bout's source folder, scripts/setup installs them all, in {folder}"));
            }
            terminal::print(&told.join("\n"))?;
        }
        Ok(if all_ready || self.lang.is_none() { Answer::Done } else { Answer::No })
    }
}

fn tell(checkup: &Checkup) -> String {
    let Checkup { language, title, ready, tools } = checkup;
    let mut told = format!("{title} (--lang {language}): {}", if *ready { "ready" } else { "not ready" });
    if tools.is_empty() {
        told += "\n  needs no tools";
    }
    for tool in tools {
        told += &format!("\n{tool}").replace('\n', "\n  ");
    }
    told
}
