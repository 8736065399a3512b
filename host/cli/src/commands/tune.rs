//! `bout tune`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, bail};
use bout::{Fuel, files, parse, tuning::TuneOptions};
use clap::Args;

use crate::{
    args::{GlobalArgs, LeagueArgs},
    exit::Answer,
    format, terminal,
};

#[derive(Args)]
#[command(
    about = "Show how much fuel each bot needs, how budgets would change the league, and which budget to choose",
    mut_arg("file", |file| file.value_name("FILE.toml|DIR").help("A league file, or a stored league's folder")),
    after_help = "\
Examples:
  bout tune league.toml --out tune.html
  bout tune --bot trapper-c --bot trapper-go --bot mine.js --budgets 10k,100k,1M
  bout tune spring --like 5ms"
)]
pub struct Tune {
    /// The fuel to try for each call, such as 20k,200k,2M [default: amounts that suit the league]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = parse::amount)]
    budgets: Vec<Fuel>,

    /// Also show how much fuel runs in this time on this machine: 5ms, 250us
    #[arg(long, value_name = "TIME", value_parser = parse::time)]
    like: Option<Duration>,

    /// Compare all languages, and not only those in the league
    #[arg(long)]
    fairness: bool,

    /// The language of a .wasm bot, so that its limits can be adjusted for it: mine=go
    #[arg(long, value_name = "NAME=LANGUAGE", value_parser = parse::assignment)]
    language: Vec<(String, String)>,

    /// Write a page with plots: to a file named .html, or else to tune.html in a folder
    #[arg(long, value_name = "FILE.html|DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    league: LeagueArgs,
}

impl Tune {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let page = self.out.as_deref().map(page_file).transpose()?;
        let file = self.league.read_file_or_folder()?;
        let mut options = TuneOptions::default();
        options.budgets = self.budgets;
        options.like = self.like;
        options.all_languages = self.fairness;
        options.languages = self.language;

        let tuning = global.or_from(&file).host().tune(&file.plan, &options)?;
        terminal::print_result(global.json, &tuning.json(), || format::tuning::tuning(&tuning))?;
        if let Some(page) = page {
            files::write(&page, tuning.page().as_bytes())?;
            terminal::note(&format!("\nThe page with plots is {}.", page.display()));
        }
        Ok(Answer::Done)
    }
}

fn page_file(out: &Path) -> Result<PathBuf> {
    let is_page =
        out.extension().is_some_and(|ending| ["html", "htm"].iter().any(|html| ending.eq_ignore_ascii_case(html)));
    if !is_page && out.is_file() {
        bail!("{} is a file, but not a page; give --out a name that ends in .html, or a folder", out.display());
    }
    Ok(if is_page { out.into() } else { out.join("tune.html") })
}
