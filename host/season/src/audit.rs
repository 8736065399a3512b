//! What `verify` checks of a season beyond its matches: the commitment, the entries, the signatures and any receipts.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, bail};
use bout_core::Digest;
use bout_league::League;
use bout_runner::Verdict;
use bout_store::Store;
use serde::Serialize;

use crate::{
    Closing, Link, Receipt, Removal, SeasonTerms, download, league_entry,
    receipt::{chain_removals, download_format, extend_chain},
};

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
    /// Worked out from the league's own seed, settings and layout.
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
    /// The organiser's reason, if the entry was removed.
    pub removed: Option<String>,
}

impl Claims {
    pub fn is_empty(&self) -> bool {
        self.commitment.is_none() && self.receipts.is_empty()
    }

    /// The closing in a league's folder. None for an ordinary league, of which nothing can be claimed.
    pub fn closing_in(&self, folder: &Path) -> Result<Option<Closing>> {
        match folder.join(Closing::FILE).exists() {
            true => download::season_file(folder).map(|file| Some(file.closing)),
            false if self.is_empty() => Ok(None),
            false => bail!("it is not a closed season, and --commitment and --receipt need a season's download"),
        }
    }

    /// Adds what it finds to `verdict`, which is that of the league in `folder`. None if that can't be read at all.
    pub fn audit(&self, folder: &Path, closing: &Closing, verdict: &mut Verdict) -> Result<Option<Audit>> {
        let store = match Store::open(folder) {
            Err(_) if !verdict.passed() => return Ok(None),
            store => store?,
        };
        self.audit_league(&store, closing, verdict).map(Some)
    }

    /// As [`Self::audit`], for a league that is open already.
    pub fn audit_league(&self, store: &Store, closing: &Closing, verdict: &mut Verdict) -> Result<Audit> {
        let league = store.league();
        let commitment = SeasonTerms::new(closing.season, closing.key, &league.settings, *league.layout()).commitment();
        if let Some(given) = self.commitment.filter(|&given| given != commitment) {
            let what =
                format!("the season's seed, game, rules, limits, schedule and key give {commitment}, not {given}");
            verdict.report_league("commitment", what);
        }
        if let Some(shard) = league.shard() {
            verdict.report_league("schedule", format!("it contains only shard {shard} of the season's matches"));
        }
        let entries = chained(league, commitment, verdict);
        check_closing(closing, league, commitment, &entries, verdict);

        check_removals(closing, &download::season_file(store.folder())?.removals, league, verdict);
        check_format(closing, league, verdict)?;

        let (mut receipts, arrivals) = (Vec::new(), league.arrivals());
        for receipt in &self.receipts {
            let Receipt { entry, name, .. } = receipt.clone();
            if let Some(what) = receipt_problem(receipt, closing, commitment, &entries) {
                verdict.report_league("receipt", format!("entry {entry}, {name}: {what}"));
            } else {
                let successor = arrivals.iter().find(|(_, arrival)| arrival.replaces.as_ref() == Some(&name));
                let replaced_by = successor.map(|&(name, _)| name.into());
                let removed = league.removed().iter().find(|it| it.entry == entry).map(|it| it.reason.clone());
                receipts.push(Honoured { entry, name, replaced_by, removed });
            }
        }
        let (number, key, commitment_checked) = (closing.season, closing.key, !self.is_empty());
        Ok(Audit { number, commitment, commitment_checked, key, entries: entries.len() as u32, receipts })
    }
}

/// The entries in their order. Each must be just what its name and digest make it.
fn chained<'a>(league: &'a League, mut chain: Digest, verdict: &mut Verdict) -> Vec<Link<'a>> {
    for entry in league.entries() {
        let due = league_entry(&league.settings, 0, &entry.bot.name, entry.bot.sha256);
        let problems = [
            (entry.arrival.is_none(), "it has no place in the order of entry"),
            (entry.salt != due.salt, "its salt is not its digest"),
            (entry.bot.limits != due.bot.limits, "its limits are not the season's"),
        ];
        if let Some((_, what)) = problems.iter().find(|(is_wrong, _)| *is_wrong) {
            verdict.report_league("entries", format!("{}: {what}", entry.bot.name));
        }
    }
    let playing = league.entries().iter().map(|entry| (entry.bot.name.as_str(), entry.bot.sha256));
    let removed = league.removed().iter().map(|removed| (removed.name.as_str(), removed.sha256));
    let digests: BTreeMap<_, _> = playing.chain(removed).collect();
    let links = (1..).zip(league.arrivals()).map(|(number, (name, _))| {
        chain = extend_chain(chain, name, digests[name]);
        Link { number, name, sha256: digests[name], chain }
    });
    links.collect()
}

fn check_closing(closing: &Closing, league: &League, commitment: Digest, entries: &[Link<'_>], verdict: &mut Verdict) {
    let chain = chain_removals(entries.last().map_or(commitment, |last| last.chain), league.removed());
    let problems = [
        (!closing.is_signed(), "its signature does not match its key"),
        (closing.seed != league.settings.seed, "its seed is not the league's"),
        (closing.commitment != commitment, "the league's seed and settings do not give its commitment"),
        (
            (closing.entries as usize, closing.chain) != (entries.len(), chain),
            "it was signed for other entries or removals",
        ),
        (verdict.hash != Some(closing.hash), "it was signed for other results"),
    ];
    if let Some((_, what)) = problems.iter().find(|(is_wrong, _)| *is_wrong) {
        verdict.report_league(Closing::FILE, *what);
    }
}

/// `season.json` must list the league's removals, each signed for this season.
fn check_removals(closing: &Closing, signed: &[Removal], league: &League, verdict: &mut Verdict) {
    let is_of_season =
        |it: &Removal| (it.season, it.commitment, it.key) == (closing.season, closing.commitment, closing.key);
    if !signed.iter().map(Removal::removed).eq(league.removed().iter().cloned()) {
        verdict.report_league("removals", format!("{} and the league list different removals", Closing::FILE));
    } else if let Some(forged) = signed.iter().find(|it| !it.is_signed() || !is_of_season(it)) {
        verdict.report_league("removals", format!("the removal of {} is not signed for this season", forged.name));
    }
}

fn check_format(closing: &Closing, league: &League, verdict: &mut Verdict) -> Result<()> {
    let due = download_format(league.removed(), league.layout());
    if closing.format < due {
        let (at, what) =
            if league.removed().is_empty() { ("layout", "this game or schedule") } else { ("removals", "removals") };
        verdict.report_league(at, format!("a season of format {} can't have {what}", closing.format));
    } else if closing.format > due && verdict.passed() {
        bail!(
            "{} has format {} for a reason that this release does not know; use a newer bout",
            Closing::FILE,
            closing.format
        );
    }
    Ok(())
}

/// Why a receipt does not hold for this season, if it does not.
fn receipt_problem(receipt: &Receipt, closing: &Closing, commitment: Digest, entries: &[Link<'_>]) -> Option<String> {
    let found = entries.iter().find(|entry| entry.name == receipt.name);
    Some(match found {
        _ if !receipt.is_signed() => "its signature is not valid, so it is not as the ladder gave it".into(),
        _ if receipt.key != closing.key => {
            format!("it is signed with the key {}, which is not this season's", receipt.key)
        }
        _ if receipt.season != closing.season => {
            format!("it is for season {}, but this is season {}", receipt.season, closing.season)
        }
        _ if receipt.commitment != commitment => {
            format!("the season's seed and terms give the commitment {commitment}, not {}", receipt.commitment)
        }
        None => "the season does not have this entry".into(),
        Some(entry) if entry.sha256 != receipt.sha256 => {
            format!("the season has another bot under this name, with sha256 {}", entry.sha256)
        }
        Some(entry) if entry.number != receipt.entry => format!("the season has it as entry {}", entry.number),
        Some(entry) if entry.chain != receipt.chain => "the entries before it were changed".into(),
        Some(_) => return None,
    })
}
