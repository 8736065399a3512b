//! `bout verify`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bout_core::{Digest, text};
use bout_league::Shard;
use bout_runner::Verdict;
use bout_server::{Audit, Claims, Receipt};
use clap::Args;

use crate::{
    exit::Answer,
    reporting,
    setup::{GlobalArgs, parse_sample},
    stored, telling, terminal,
    verification::{Findings, Naming, Verifier},
};

/// The rest are in `--json`.
const MOST_SHOWN: usize = 20;

#[derive(Args)]
#[command(
    about = "Play a league, a season or a replay again, and compare bit for bit",
    after_help = "\
Examples:
  bout verify demo
  bout verify demo --sample 100 --seed \"any text of my own\"
  bout verify replay.json --bot mine.wasm
  bout verify season-1.tar.gz --commitment HEX --receipt receipt.json

The status is 1 if anything differs, and 2 if something could not be checked."
)]
pub struct Verify {
    /// A league's folder, a season's download, or a replay's file
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,

    /// Run the bots in only this many matches; all are still checked against the rules
    #[arg(long, value_name = "N", value_parser = parse_sample, conflicts_with = "rules_only")]
    sample: Option<u64>,

    /// The text that the sample is drawn by. Choose your own, so that the organiser can't know the sample
    #[arg(long, value_name = "TEXT", default_value = "0", allow_hyphen_values = true)]
    seed: String,

    /// Check only the Ith of N even parts of a league; all N together check everything
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Run no bot: check the hashes, the schedule, and that the commands give the states and the standings
    #[arg(long)]
    rules_only: bool,

    /// A bot that the replay needs and that is no house bot; it is recognised by its digest
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,

    /// The commitment that the ladder showed while the season was open
    #[arg(long, value_name = "HEX", help_heading = "A ladder's season")]
    commitment: Option<Digest>,

    /// A receipt from `bout submit`; it vouches for its entry, all before it, and the commitment
    #[arg(long = "receipt", value_name = "FILE", help_heading = "A ladder's season")]
    receipts: Vec<PathBuf>,
}

impl Verify {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let read = |file: &PathBuf| Receipt::parse(&stored::read(file)?).with_context(|| file.display().to_string());
        let receipts = self.receipts.iter().map(read).collect::<Result<_>>()?;
        let verifier = Verifier {
            rules_only: self.rules_only,
            sample: self.sample.map(|size| (size, self.seed.as_str())),
            shard: self.shard,
            bots: &self.bots,
            claims: Claims { commitment: self.commitment, receipts },
            ..Verifier::new(global)
        };
        let findings = verifier.verify(&self.path)?;
        let passed = findings.verdict.passed();
        // One shard's pass says nothing of the whole league, but its failure does.
        if self.path.is_dir() && (self.shard.is_none() || !passed) {
            reporting::follow_verdict(&self.path, &findings);
        }
        if global.json { terminal::print_json(&findings) } else { terminal::print(&tell(&findings)) }?;
        Ok(if passed { Answer::Done } else { Answer::No })
    }
}

fn tell_season(audit: &Audit) -> Vec<String> {
    let entries = text::counted(audit.entries.into(), "entry", "entries");
    let mut lines = vec![format!("Season {} has {entries}, and the commitment {}", audit.number, audit.commitment)];
    lines.push(match audit.commitment_checked {
        true => "Its seed, rules and limits are those that were committed to.".into(),
        false => "That was compared with nothing. Give --commitment or --receipt, to rule out a swapped seed.".into(),
    });
    lines.extend(audit.receipts.iter().map(|receipt| {
        let fate = match (&receipt.removed, &receipt.replaced_by) {
            (Some(reason), _) => format!("the organiser REMOVED it ({})", text::printable(reason)),
            (None, Some(by)) => format!("was replaced by {by}"),
            (None, None) => "stayed to the end".into(),
        };
        format!("The receipt holds: {} is entry {}, and {fate}.", receipt.name, receipt.entry)
    }));
    lines
}

fn tell(Findings { verdict, season, removed, house_bots, unchecked, .. }: &Findings) -> String {
    let Verdict { checked, identical, matches, .. } = *verdict;
    let mut lines: Vec<String> = (verdict.differences.iter().take(MOST_SHOWN)).map(ToString::to_string).collect();
    let differences = verdict.differences.len() as u64 + verdict.unlisted;
    if differences > MOST_SHOWN as u64 {
        lines.push(format!("and {} more", text::grouped(differences - MOST_SHOWN as u64)));
    }

    let how = match (verdict.bots_run, verdict.meter_checked) {
        (true, true) => "played again: commands, states, fuel and both hashes",
        (true, false) => "played again: commands, states and hash, but not fuel",
        (false, _) => "by the rules alone: no bot was run",
    };
    lines.push(format!("{identical}/{checked} identical ({how})"));
    if checked < matches {
        lines.push(format!("The other {} were checked by the rules alone.", text::grouped(matches - checked)));
    }
    lines.extend(house_bots.iter().map(|Naming { name, house_bot }| match house_bot {
        Some(house_bot) => format!("The bot named {name:?} is the house bot {house_bot}."),
        None => format!("The bot named {name:?} is not the house bot of that name."),
    }));
    lines.extend(unchecked.iter().map(|key| format!("Its {key} were not checked, since no hash covers them.")));
    if verdict.passed() {
        lines.extend(season.iter().flat_map(tell_season));
        lines.extend(removed.iter().map(telling::removal));
    }
    lines.push(match (verdict.hash, verdict.shard) {
        (Some(hash), None) if verdict.passed() => format!("Verified, with hash {hash}"),
        (Some(hash), Some(shard)) if verdict.passed() => {
            format!("Verified shard {shard} only; the folder's hash is {hash}")
        }
        _ => format!("NOT verified: {}", text::counted(differences, "difference", "differences")),
    });
    lines.join("\n")
}
