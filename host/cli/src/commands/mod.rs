//! The commands, one file each.

mod admit;
mod bots;
mod build;
mod check;
mod compare;
mod completions;
mod doctor;
mod entry;
mod env;
mod export;
mod game;
mod league;
mod r#match;
mod merge;
mod new;
mod play;
mod profile;
mod report;
mod rerun;
mod season;
mod serve;
mod show;
mod submit;
mod sweep;
mod token;
mod tune;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use crate::{args::GlobalArgs, exit::Answer};

#[derive(Subcommand)]
pub enum Command {
    League(league::League),
    Match(r#match::Match),
    Verify(verify::Verify),
    Merge(merge::Merge),
    Show(show::Show),
    Export(export::Export),
    Report(report::Report),
    Bots(bots::Bots),
    New(new::New),
    Build(build::Build),
    Check(check::Check),
    Doctor(doctor::Doctor),
    Setup(doctor::Setup),
    Game(game::Game),
    Play(play::Play),
    Rerun(rerun::Rerun),
    Env(env::Env),
    Compare(compare::Compare),
    Sweep(sweep::Sweep),
    Tune(tune::Tune),
    Profile(profile::Profile),
    Serve(serve::Serve),
    Token(token::Token),
    Submit(submit::Submit),
    Entry(entry::Entry),
    Season(season::Season),
    Admit(admit::Admit),
    Compile(admit::Compile),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, global: GlobalArgs) -> Result<Answer> {
        match self {
            Self::League(command) => command.run(&global),
            Self::Match(command) => command.run(&global),
            Self::Verify(command) => command.run(&global),
            Self::Merge(command) => command.run(&global),
            Self::Show(command) => command.run(&global),
            Self::Export(command) => command.run(&global),
            Self::Report(command) => command.run(&global),
            Self::Bots(command) => command.run(&global),
            Self::New(command) => command.run(&global),
            Self::Build(command) => command.run(&global),
            Self::Doctor(command) => command.run(&global),
            Self::Setup(command) => command.run(&global),
            Self::Game(command) => command.run(&global),
            Self::Check(command) => command.run(&global),
            Self::Play(command) => command.run(&global),
            Self::Rerun(command) => command.run(&global),
            Self::Env(command) => command.run(&global),
            Self::Compare(command) => command.run(&global),
            Self::Sweep(command) => command.run(&global),
            Self::Tune(command) => command.run(&global),
            Self::Profile(command) => command.run(&global),
            Self::Serve(command) => command.run(&global),
            Self::Token(command) => command.run(&global),
            Self::Submit(command) => command.run(&global),
            Self::Entry(command) => command.run(&global),
            Self::Compile(command) => command.run(&global),
            Self::Season(command) => command.run(&global),
            Self::Admit(command) => command.run(&global),
            Self::Completions(command) => command.run(&global),
        }
    }
}
