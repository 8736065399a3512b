//! `bout token`.

use std::path::PathBuf;

use anyhow::Result;
use bout_core::text;
use bout_server::{PUBLICITY, Records, Team};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::{
    args::{GlobalArgs, open_or_create_ladder},
    exit::Answer,
    terminal,
};

#[derive(Args)]
#[command(
    about = "Add, list or revoke the tokens with which teams enter a ladder",
    after_help = "\
Examples:
  bout token add otters --data club
  bout token revoke otters --data club

A running server applies a change immediately."
)]
pub struct Token {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Print a new token for a team. Only its hash is stored, so it can't be shown again
    Add(OfTeam),
    /// List the teams, and how many tokens each has
    List(OfLadder),
    /// Revoke all of a team's tokens. Its entries stay
    Revoke(OfTeam),
}

#[derive(Args)]
struct OfLadder {
    /// The ladder's folder
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
}

#[derive(Args)]
struct OfTeam {
    /// The team's name, of up to 40 characters
    team: String,

    #[command(flatten)]
    ladder: OfLadder,
}

impl Token {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let (json, message) = match self.action {
            Action::Add(OfTeam { team, ladder }) => {
                Team::check_name(&team)?;
                let (records, is_new) = open_or_create_ladder(&ladder.data)?;
                let (team, token) = records.add_token(&team)?;
                terminal::note(&format!("Give this to {team}, and tell them: {PUBLICITY}"));
                (json!({ "team": team, "token": token, "new_ladder": is_new }), token)
            }
            Action::List(ladder) => {
                let teams = Records::open(&ladder.data)?.teams()?;
                let row =
                    |it: &Team| vec![it.name.clone(), it.tokens.to_string(), it.revoked.to_string(), it.added.clone()];
                (
                    json!(teams),
                    terminal::table(&["team", ">tokens", ">revoked", "last added (UTC)"], teams.iter().map(row)),
                )
            }
            Action::Revoke(OfTeam { team, ladder }) => {
                let revoked = Records::open(&ladder.data)?.revoke_tokens(&team)?;
                let message = format!("Revoked {} of {team}.", text::counted(revoked, "token", "tokens"));
                (json!({ "team": team, "revoked": revoked }), message)
            }
        };
        terminal::print_result(global.json, &json, || message)?;
        Ok(Answer::Done)
    }
}
