//! What a finished league says of itself, so that any later change to it shows.

use std::collections::BTreeMap;

use bout_core::{Difference, Digest, Limit, Limits, Preimage, WonDrawnLost};
use bout_league::{Layout, League, RankBy, Tally};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::MatchRow;

/// Holds counts only, so that a better way of rating in a later release leaves it true.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    pub matches: u64,
    pub hash: Digest,
    /// No match's hash covers the league's default limits.
    pub limits: Limits,
    /// By name: won, drawn, lost and violations.
    pub standings: BTreeMap<String, [u64; 4]>,
}

impl Seal {
    pub fn new(league: &League, tally: &Tally) -> Self {
        let counts = tally.totals(league).into_iter().map(|totals| {
            let WonDrawnLost { won, drawn, lost } = totals.results;
            [won, drawn, lost, totals.violations]
        });
        let standings = league.entries().iter().map(|entry| entry.bot.name.clone()).zip(counts).collect();
        Self { matches: tally.matches, hash: tally.hash(), limits: league.settings.limits, standings }
    }
}

/// The seal as it is stored. Release 1.0.0 neither writes nor reads `digests`.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSeal {
    #[serde(flatten)]
    pub seal: Seal,
    digests: Option<Digests>,
}

/// Between them and the league's hash, they cover every stored value. `docs/formats.md` gives the bytes.
#[derive(Serialize, Deserialize)]
struct Digests {
    league: Digest,
    rows: Digest,
}

/// All of a league's stored matches, added up in schedule order.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub tally: Tally,
    rows: Sha256,
}

impl Totals {
    pub fn add(&mut self, league: &League, row: &MatchRow) {
        self.tally.add_match(league, &row.slot, &row.brief);
        row.hash_row(&mut self.rows);
    }

    /// Changes with any stored value of the league, unlike its hash.
    pub fn fingerprint(&self, league: &League) -> Digest {
        let Digests { league, rows } = self.digests(league);
        Preimage::new("bout contents").digest(league).digest(rows).digest(self.tally.hash()).finish()
    }

    fn digests(&self, league: &League) -> Digests {
        Digests { league: league_digest(league), rows: Digest(self.rows.clone().finalize().into()) }
    }
}

impl StoredSeal {
    pub fn new(league: &League, totals: &Totals) -> Self {
        Self { seal: Seal::new(league, &totals.tally), digests: Some(totals.digests(league)) }
    }

    /// The first way in which the league is not what was sealed. `every_row` goes beyond the totals of the matches.
    pub fn difference(&self, league: &League, totals: &Totals, every_row: bool) -> Option<Difference> {
        let (stored, found) = (&self.seal, &Seal::new(league, &totals.tally));
        let digests = totals.digests(league);
        let differ = |digest: fn(&Digests) -> Digest| {
            // Only 1.0.0 wrote seals without digests, and it had no layouts.
            self.digests.as_ref().map_or(!league.layout().is_default(), |stored| digest(stored) != digest(&digests))
        };
        let mut names = stored.standings.keys().chain(found.standings.keys());
        let (at, what) = if let Some(name) = names.find(|&name| stored.standings.get(name) != found.standings.get(name))
        {
            let [was, is] = [stored, found].map(|seal| match seal.standings.get(name) {
                Some([won, drawn, lost, violations]) => format!("{won}-{drawn}-{lost} with {violations} violations"),
                None => "nothing".into(),
            });
            ("standings", format!("{name} was sealed with {was}, but the matches give {is}"))
        } else if stored.limits != found.limits {
            ("limits", format!("they were sealed as {}, but are {}", stored.limits, found.limits))
        } else if stored != found {
            let [was, is] = [stored, found].map(|seal| format!("{} over {} matches", seal.hash, seal.matches));
            ("hash", format!("it was sealed as {was}, but is {is}"))
        } else if differ(|digests| digests.league) {
            ("seal", "the league's settings or bots were changed after it was sealed".into())
        } else if every_row && differ(|digests| digests.rows) {
            ("seal", "a match was changed after the league was sealed".into())
        } else {
            return None;
        };
        Some(Difference { at: at.into(), what })
    }
}

fn league_digest(league: &League) -> Digest {
    let add_limits = |preimage: &mut Preimage, limits: Limits| {
        for limit in Limit::ALL {
            preimage.u64(limits.get(limit));
        }
    };
    let (settings, mut preimage) = (&league.settings, Preimage::new("bout league"));
    preimage.text(&settings.game).text(&settings.rules.to_string()).text(&settings.seed).u32(settings.per_pair);
    add_limits(&mut preimage, settings.limits);
    preimage.text(&settings.meter).text(&league.shard().map(String::from).unwrap_or_default());
    preimage.u32(league.entries().len() as u32);
    for entry in league.entries() {
        preimage.text(&entry.bot.name).digest(entry.bot.sha256).text(&entry.salt);
        add_limits(&mut preimage, entry.bot.limits);
        let arrival = entry.arrival.as_ref();
        preimage.u32(arrival.map_or(0, |arrival| arrival.number));
        preimage.text(arrival.and_then(|arrival| arrival.replaces.as_deref()).unwrap_or_default());
    }
    for removed in league.removed() {
        preimage.u32(removed.entry).text(&removed.name).digest(removed.sha256).text(&removed.reason);
    }
    for (position, entry) in league.entries().iter().enumerate() {
        if let Some(runtime) = league.runtime(position) {
            preimage.u32(0).text(&entry.bot.name).digest(runtime.digest);
        }
        if let Some(params) = league.params(position) {
            preimage.u32(u32::MAX - 1).text(&entry.bot.name).text(&serde_json::json!(params).to_string());
        }
    }
    if !league.layout().is_default() {
        add_layout(&mut preimage, league);
    }
    preimage.finish()
}

fn add_layout(preimage: &mut Preimage, league: &League) {
    let Layout { game_sha256, referee_runtime, seats, rank_by, pairings, finals } = *league.layout();
    // No removal has this entry number, nor those that begin a runtime and parameters.
    preimage.u32(u32::MAX).u8(seats as u8).u8((rank_by == RankBy::Score).into());
    for digest in [game_sha256, referee_runtime] {
        preimage.u8(digest.is_some().into()).digest(digest.unwrap_or_default());
    }
    for count in [pairings, finals, league.finalists().map(|finalists| finalists.len() as u32)] {
        preimage.u8(count.is_some().into()).u32(count.unwrap_or_default());
    }
    for &finalist in league.finalists().into_iter().flatten() {
        preimage.text(&league.entries()[finalist].bot.name);
    }
}
