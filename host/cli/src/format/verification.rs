//! What a verification found, for the terminal.

use bout::{Audit, Findings, Naming, Verdict};
use bout_core::text;

/// The rest are in `--json`.
const MAX_DIFFERENCES: usize = 20;

fn audit(audit: &Audit) -> Vec<String> {
    let entries = text::counted(audit.entries.into(), "entry", "entries");
    let mut lines = vec![format!("Season {} has {entries}, and the commitment {}", audit.number, audit.commitment)];
    lines.push(match audit.commitment_checked {
        true => "Its seed, rules and limits match the commitment.".into(),
        false => {
            "The commitment was not checked. Give --commitment or --receipt to check that the seed was not changed."
                .into()
        }
    });
    lines.extend(audit.receipts.iter().map(|receipt| {
        let fate = match (&receipt.removed, &receipt.replaced_by) {
            (Some(reason), _) => format!("the organiser REMOVED it ({})", text::printable(reason)),
            (None, Some(by)) => format!("was replaced by {by}"),
            (None, None) => "stayed to the end".into(),
        };
        format!("The receipt is valid: {} is entry {}, and {fate}.", receipt.name, receipt.entry)
    }));
    lines
}

pub fn findings(Findings { verdict, season, removed, house_bots, unchecked, .. }: &Findings) -> String {
    let Verdict { checked, identical, matches, .. } = *verdict;
    let mut lines: Vec<String> = (verdict.differences.iter().take(MAX_DIFFERENCES)).map(ToString::to_string).collect();
    let differences = verdict.differences.len() as u64 + verdict.unlisted;
    if differences > MAX_DIFFERENCES as u64 {
        lines.push(format!("and {} more", text::grouped(differences - MAX_DIFFERENCES as u64)));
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
    lines.extend(house_bots.iter().map(|Naming { name, house_bot, .. }| match house_bot {
        Some(house_bot) => format!("The bot named {name:?} is the house bot {house_bot}."),
        None => format!("The bot named {name:?} is not the house bot of that name."),
    }));
    lines.extend(unchecked.iter().map(|key| format!("Its {key} were not checked, since no hash covers them.")));
    if verdict.passed() {
        lines.extend(season.iter().flat_map(audit));
        lines.extend(removed.iter().map(super::league::removal));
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
