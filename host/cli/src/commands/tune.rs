//! `bout tune`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, bail};
use bout_core::{Fuel, Limit, Limits, parse_amount};
use clap::Args;

use crate::{
    exit::Answer,
    setup::{GlobalArgs, LeagueArgs, parse_assignment},
    stored, terminal,
    tuning::{Languages, Questions, Tuning, parse_time},
};

#[derive(Args)]
#[command(
    about = "Say what each bot needs, what a budget would do to the league, and which to choose",
    mut_arg("file", |file| file.value_name("FILE.toml|DIR").help("A league file, or a stored league's folder")),
    after_help = "\
Examples:
  bout tune league.toml --out tune.html
  bout tune --bot trapper-c --bot trapper-go --bot mine.js --budgets 10k,100k,1M
  bout tune spring --like 5ms"
)]
pub struct Tune {
    /// The fuel to try for each call, such as 20k,200k,2M [default: amounts that suit the league]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = parse_fuel)]
    budgets: Vec<Fuel>,

    /// Also say how much fuel this time buys on this machine: 5ms, 250us
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    like: Option<Duration>,

    /// Compare all languages, and not only those in the league
    #[arg(long)]
    fairness: bool,

    /// The language of a .wasm bot, so that it can be evened out: mine=go
    #[arg(long, value_name = "NAME=LANGUAGE", value_parser = parse_assignment)]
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
        let rematch = self.league.rematch(global)?;
        if rematch.field.league.entries().len() < 2 {
            bail!("one bot has nobody to play; add others with --bot, or try it alone with `bout check`");
        }
        let languages = Languages::of(&rematch, &self.language, self.fairness)?;
        let tuning = Tuning::new(rematch, &Questions { budgets: self.budgets, like: self.like, languages })?;

        if global.json { terminal::print_json(&tuning.json()) } else { terminal::print(&tuning.tell()) }?;
        if let Some(page) = page {
            stored::write(&page, tuning.page().as_bytes())?;
            terminal::note(&format!("\nThe page with plots is {}.", page.display()));
        }
        Ok(Answer::Done)
    }
}

fn page_file(out: &Path) -> Result<PathBuf> {
    let is_page =
        out.extension().is_some_and(|ending| ["html", "htm"].iter().any(|html| ending.eq_ignore_ascii_case(html)));
    if !is_page && out.is_file() {
        bail!("{} is a file, but no page; let --out end in .html, or name a folder", out.display());
    }
    Ok(if is_page { out.into() } else { out.join("tune.html") })
}

fn parse_fuel(typed: &str) -> Result<Fuel, String> {
    let fuel = parse_amount(typed).map_err(|error| error.to_string())?;
    Limits::default().set(Limit::Fuel, fuel).map(|()| fuel)
}
