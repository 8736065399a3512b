//! `bout admit`: the child process in which a ladder tries an uploaded bot. It is no command for users.

use std::io::{self, Read};

use anyhow::Result;
use bout_core::{Contestant, Program};
use bout_league::{Entry, League};
use clap::Args;

use super::check::{is_refusal, refuse};
use crate::{
    exit::Answer,
    field::Field,
    ladder::{self, Candidate},
    setup::GlobalArgs,
    terminal,
    trial::Trial,
};

#[derive(Args)]
#[command(hide = true, about = "Try the bot on stdin for a ladder")]
pub struct Admit {
    /// JSON from the server
    candidate: String,
}

impl Admit {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let (Candidate { name, kind, settings }, mut bytes) = (serde_json::from_str(&self.candidate)?, Vec::new());
        io::stdin().read_to_end(&mut bytes)?;
        let (program, referee) = (Program::new(kind, bytes), ladder::referee(&settings)?);
        let bot = Contestant { name, sha256: program.digest(), limits: settings.limits };
        let alone = League::new(settings, vec![Entry { bot, salt: String::new(), arrival: None }]);
        match Field::load(global.sandbox()?, referee, alone, vec![program]) {
            Ok(alone) => terminal::print_json(&Trial::play(&alone)?).map(|()| Answer::Done),
            Err(error) if is_refusal(&error) => refuse(global, &error.root_cause().to_string()),
            Err(error) => Err(error),
        }
    }
}
