//! What `verify` checks of a season beyond its matches: the commitment, the entries, the signatures and any receipts.

use std::path::Path;

use anyhow::{Result, bail};
use bout_core::Digest;
use bout_league::{Entry, League};
use bout_runner::Verdict;
use bout_store::Store;
use serde::Serialize;

use crate::{Closing, Receipt, Terms, download, receipt::extend_chain, roster};

/// What the sceptic was told while the season was open. Only these tie a download to that season.
#[derive(Default)]
pub struct Claims {
    pub commitment: Option<Digest>,
    pub receipts: Vec<Receipt>,
}

/// A season as it was found. Its JSON is `season` in what `bout verify --json` prints.
#[derive(Debug, Serialize)]
pub struct Audit {
    pub number: u32,
    /// Worked out from the league's own seed and settings.
    pub commitment: Digest,
    /// Whether that was compared with one from outside: a given one, or a receipt's.
    pub commitment_checked: bool,
    pub key: Digest,
    pub entries: u32,
    /// The receipts that hold.
    pub receipts: Vec<Honoured>,
}

#[derive(Debug, Serialize)]
pub struct Honoured {
    pub entry: u32,
    pub name: String,
    /// A team that did not enter this version has been wronged, which only that team can know.
    pub replaced_by: Option<String>,
}

impl Claims {
    pub fn is_empty(&self) -> bool {
        self.commitment.is_none() && self.receipts.is_empty()
    }

    /// The closing in a league's folder. None for an ordinary league, of which nothing can be claimed.
    pub fn closing_in(&self, folder: &Path) -> Result<Option<Closing>> {
        match folder.join(Closing::FILE).exists() {
            true => download::closing(folder).map(Some),
            false if self.is_empty() => Ok(None),
            false => bail!("it is no closed season, and --commitment and --receipt need a season's download"),
        }
    }

    /// Adds what it finds to `verdict`, which is that of the league in `folder`. None if that can't be read at all.
    pub fn audit(&self, folder: &Path, closing: &Closing, verdict: &mut Verdict) -> Result<Option<Audit>> {
        let store = match Store::open(folder) {
            Err(_) if !verdict.passed() => return Ok(None),
            store => store?,
        };
        let league = store.league();
        let commitment = Terms::new(closing.season, closing.key, &league.settings).commitment();
        if let Some(given) = self.commitment.filter(|&given| given != commitment) {
            let what = format!("the season's seed, rules, limits and key give {commitment}, not {given}");
            verdict.report_league("commitment", what);
        }
        if let Some(shard) = league.shard() {
            verdict.report_league("schedule", format!("it holds only shard {shard} of the season's matches"));
        }
        let entries = chained(league, commitment, verdict);
        check_closing(closing, league, commitment, &entries, verdict);

        let (mut receipts, successors) = (Vec::new(), league.successors());
        for receipt in &self.receipts {
            let Receipt { entry, name, .. } = receipt.clone();
            if let Some(what) = dishonour(receipt, closing, commitment, &entries) {
                verdict.report_league("receipt", format!("entry {entry}, {name}: {what}"));
            } else {
                let successor = league.position(&name).and_then(|position| successors[position]);
                let replaced_by = successor.map(|successor| league.entries()[successor].bot.name.clone());
                receipts.push(Honoured { entry, name, replaced_by });
            }
        }
        let (number, key, commitment_checked) = (closing.season, closing.key, !self.is_empty());
        Ok(Some(Audit { number, commitment, commitment_checked, key, entries: entries.len() as u32, receipts }))
    }
}

/// The entries in their order, each with the chain up to it. Each must be just what its name and digest make it.
fn chained<'a>(league: &'a League, mut chain: Digest, verdict: &mut Verdict) -> Vec<(&'a Entry, Digest)> {
    let arrived = |entry: &Entry| entry.arrival.as_ref().map(|arrival| arrival.number);
    let mut entries: Vec<&Entry> = league.entries().iter().collect();
    entries.sort_by_key(|entry| arrived(entry));
    let mut chained = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let name = &entry.bot.name;
        let due = roster::entry(&league.settings, number, name, entry.bot.sha256);
        let earlier = due.arrival.as_ref().and_then(|arrival| arrival.replaces.as_deref());
        let came_before =
            |earlier| league.position(earlier).is_some_and(|at| arrived(&league.entries()[at]) < arrived(entry));
        let wrongs = [
            (
                arrived(entry) != Some(number),
                "it is out of its place in the order of entry, or one before it is missing",
            ),
            (entry.arrival != due.arrival, "it must replace its team's version before it, and no other entry"),
            (!earlier.is_none_or(came_before), "its team's version before it is missing, or came after it"),
            (entry.salt != due.salt, "its salt is not its digest"),
            (entry.bot.limits != due.bot.limits, "its limits are not the season's"),
        ];
        if let Some((_, what)) = wrongs.iter().find(|(is_wrong, _)| *is_wrong) {
            verdict.report_league("entries", format!("{name}: {what}"));
        }
        chain = extend_chain(chain, name, entry.bot.sha256);
        chained.push((entry, chain));
    }
    chained
}

fn check_closing(
    closing: &Closing,
    league: &League,
    commitment: Digest,
    entries: &[(&Entry, Digest)],
    verdict: &mut Verdict,
) {
    let chain = entries.last().map_or(commitment, |&(_, chain)| chain);
    let wrongs = [
        (!closing.is_signed(), "its signature is not that of its key"),
        (closing.seed != league.settings.seed, "its seed is not the league's"),
        (closing.commitment != commitment, "the league's seed and settings do not give its commitment"),
        ((closing.entries as usize, closing.chain) != (entries.len(), chain), "it was signed for other entries"),
        (verdict.hash != Some(closing.hash), "it was signed for other results"),
    ];
    if let Some((_, what)) = wrongs.iter().find(|(is_wrong, _)| *is_wrong) {
        verdict.report_league(Closing::FILE, *what);
    }
}

/// Why a receipt does not hold for this season, if it does not.
fn dishonour(receipt: &Receipt, closing: &Closing, commitment: Digest, entries: &[(&Entry, Digest)]) -> Option<String> {
    let found = (1..).zip(entries).find(|(_, (entry, _))| entry.bot.name == receipt.name);
    Some(match found {
        _ if !receipt.is_signed() => "its signature is not valid, so it is not as the ladder gave it".into(),
        _ if receipt.key != closing.key => {
            format!("it is signed with the key {}, which is not this season's", receipt.key)
        }
        _ if receipt.season != closing.season => {
            format!("it is of season {}, and this is {}", receipt.season, closing.season)
        }
        _ if receipt.commitment != commitment => {
            format!("the season's seed, rules and limits give the commitment {commitment}, not {}", receipt.commitment)
        }
        None => "the season lacks this entry".into(),
        Some((_, (entry, _))) if entry.bot.sha256 != receipt.sha256 => {
            format!("the season has another bot under this name, with sha256 {}", entry.bot.sha256)
        }
        Some((number, _)) if number != receipt.entry => format!("the season has it as entry {number}"),
        Some((_, &(_, chain))) if chain != receipt.chain => "the entries before it were changed".into(),
        Some(_) => return None,
    })
}
