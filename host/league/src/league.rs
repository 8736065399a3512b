//! Everything that decides a league's matches: its settings and its entries.

use std::{borrow::Cow, collections::BTreeMap};

use bout_core::{Contestant, Digest, Equipment, Limits, Params, Runtime, Seating, seed, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Layout, MatchSlot, Removed, Shard, schedule::Memo};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct League {
    pub settings: Settings,
    #[serde(skip_serializing_if = "Layout::is_default")]
    layout: Layout,
    /// In the order of their names' bytes.
    entries: Vec<Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    /// In the order of entry.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed: Vec<Removed>,
    /// By name, for the entries that are module scripts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    runtimes: BTreeMap<String, &'static Runtime>,
    /// By name, for the entries that have any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    params: BTreeMap<String, Params>,
    /// The meter of a match, for each combination of runtimes in two seats. A lineup borrows it.
    #[serde(skip)]
    meters: BTreeMap<[Option<&'static Runtime>; 2], String>,
    /// Positions in `entries`.
    #[serde(skip_serializing_if = "Option::is_none")]
    finalists: Option<Vec<usize>>,
    #[serde(skip)]
    pub(crate) memo: Memo,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub game: String,
    pub rules: Value,
    pub seed: String,
    /// Matches for each pairing.
    pub per_pair: u32,
    /// What a bot gets unless it has limits of its own.
    pub limits: Limits,
    pub meter: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub bot: Contestant,
    /// Goes into the seed of each of its matches.
    pub salt: String,
    /// None but on a ladder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrival: Option<Arrival>,
}

/// When an entry joined a ladder. It meets those that were current then, and whoever joins until it is replaced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    /// In the order of entry, from 1.
    pub number: u32,
    /// The name of the entry whose place it takes.
    pub replaces: Option<String>,
}

impl League {
    /// The entries may come in any order, but no two may share a name.
    pub fn new(settings: Settings, mut entries: Vec<Entry>) -> Self {
        entries.sort_by(|a, b| a.bot.name.cmp(&b.bot.name));
        let (layout, shard, removed, runtimes, params, meters, finalists, memo) = Default::default();
        Self { settings, layout, entries, shard, removed, runtimes, params, meters, finalists, memo }
    }

    /// This league with another game, seats or schedule, and no finalists yet. See [`Self::check`].
    pub fn with_layout(&self, layout: Layout) -> Self {
        Self { layout, finalists: None, ..self.rescheduled() }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The same bots and layout under other settings, with no finalists yet. Each entry keeps the limits that it has.
    pub fn with_settings(&self, settings: Settings) -> Self {
        Self { settings, finalists: None, ..self.rescheduled() }.with_runtimes(|entry, _| self.runtime(entry))
    }

    /// This league with its finals, which are between the entries at these positions.
    pub fn with_finalists(&self, finalists: Vec<usize>) -> Self {
        Self { finalists: Some(finalists), ..self.rescheduled() }
    }

    /// This league as it was before its finalists were known.
    pub fn without_finalists(&self) -> Self {
        Self { finalists: None, ..self.rescheduled() }
    }

    /// In the order in which they were given. None until the first stage is over.
    pub fn finalists(&self) -> Option<&[usize]> {
        self.finalists.as_deref()
    }

    /// A copy that will make its own timetable.
    fn rescheduled(&self) -> Self {
        Self { memo: Memo::default(), ..self.clone() }
    }

    /// This league with its module scripts on these runtimes. `runtime` gets each entry's position and name.
    pub fn with_runtimes(self, runtime: impl Fn(usize, &str) -> Option<&'static Runtime>) -> Self {
        let names = self.entries.iter().map(|entry| &entry.bot.name).enumerate();
        let runtimes = names.filter_map(|(position, name)| Some((name.clone(), runtime(position, name)?))).collect();
        let choices = || Runtime::SHIPPED.iter().map(Some).chain([None]);
        let seatings = choices().flat_map(|first| choices().map(move |second| [first, second]));
        let seatings = seatings.filter(|seats| *seats != [None; 2] && !BTreeMap::is_empty(&runtimes));
        let equipped = |runtime| Equipment { runtime, params: Params::default() };
        let meter = |seats: [_; 2]| Equipment::match_meter(&self.settings.meter, &seats.map(equipped));
        let meters = seatings.map(|seats| (seats, meter(seats))).collect();
        Self { runtimes, meters, ..self }
    }

    /// The runtime of an entry that is a module script.
    pub fn runtime(&self, entry: usize) -> Option<&'static Runtime> {
        self.runtimes.get(&self.entries[entry].bot.name).copied()
    }

    /// This league with these parameters for its bots. `params` gets each entry's position and name.
    pub fn with_params(self, params: impl Fn(usize, &str) -> Option<Params>) -> Self {
        let names = self.entries.iter().map(|entry| &entry.bot.name).enumerate();
        let params = names.filter_map(|(position, name)| Some((name.clone(), params(position, name)?)));
        Self { params: params.filter(|(_, params)| !params.is_empty()).collect(), ..self }
    }

    /// None for an entry that has none.
    pub fn params(&self, entry: usize) -> Option<&Params> {
        self.params.get(&self.entries[entry].bot.name)
    }

    pub fn equipment(&self, entry: usize) -> Equipment {
        Equipment { runtime: self.runtime(entry), params: self.params(entry).cloned().unwrap_or_default() }
    }

    /// The meter of a match between two entries that have no parameters. They are in seat order.
    pub(crate) fn match_meter(&self, seated: [usize; 2]) -> &str {
        self.meters.get(&seated.map(|entry| self.runtime(entry))).unwrap_or(&self.settings.meter)
    }

    /// This league with these removals in place of its own. An entry that they name is left out.
    pub fn with_removed(self, mut removed: Vec<Removed>) -> Self {
        removed.sort_by_key(|removed| removed.entry);
        let mut league = Self { removed, ..self.rescheduled() };
        league.entries.retain(|entry| league.removed.iter().all(|removed| removed.name != entry.bot.name));
        let moved = |&entry: &usize| league.position(&self.entries.get(entry)?.bot.name);
        league.finalists = self.finalists().map(|finalists| finalists.iter().filter_map(moved).collect());
        let league = league.with_runtimes(|_, name| self.runtimes.get(name).copied());
        league.with_params(|_, name| self.params.get(name).cloned())
    }

    pub fn removed(&self) -> &[Removed] {
        &self.removed
    }

    /// One shard of this league, or with None the whole of it. A shard has no finals.
    pub fn with_shard(&self, shard: Option<Shard>) -> Self {
        Self { shard, finalists: self.finalists.clone().filter(|_| shard.is_none()), ..self.rescheduled() }
    }

    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.entries.binary_search_by(|entry| entry.bot.name.as_str().cmp(name)).ok()
    }

    /// The same matches under other limits. `limits` gets each entry's position, and the limits that it has now.
    pub fn with_limits(&self, limits: impl Fn(usize, Limits) -> Limits) -> Self {
        let mut league = self.clone();
        for (position, entry) in league.entries.iter_mut().enumerate() {
            entry.bot.limits = limits(position, entry.bot.limits);
        }
        league
    }

    /// For each entry, the position of the one that replaced it, unless that was removed. See [`Self::replacements`].
    pub fn successors(&self) -> Vec<Option<usize>> {
        self.replacements().into_iter().map(|replacement| self.position(replacement?.0)).collect()
    }

    /// The seed, the bots and the meter of one match.
    pub fn seating(&self, slot: &MatchSlot) -> Seating<'_> {
        let seated: Vec<usize> = slot.seated().collect();
        Seating {
            seed: self.match_seed(slot),
            bots: seated.iter().map(|&entry| &self.entries[entry].bot).collect(),
            meter: self.meter_of(&seated),
        }
    }

    /// The meter of a match between these entries, which are in seat order.
    pub fn meter_of(&self, seated: &[usize]) -> Cow<'_, str> {
        match *seated {
            _ if self.runtimes.is_empty() && self.params.is_empty() => Cow::Borrowed(&self.settings.meter),
            [first, second] if self.params.is_empty() => self.match_meter([first, second]).into(),
            _ => {
                let equipment: Vec<_> = seated.iter().map(|&entry| self.equipment(entry)).collect();
                Equipment::match_meter(&self.settings.meter, &equipment).into()
            }
        }
    }

    /// With one seat the name is left out, so that bots with the same salt meet the same seeds.
    ///
    /// A ladder's salts differ, or a team could learn its seeds from one version and build the answers into the next.
    /// Nobody can enter once the finals begin, so those leave out the salt too.
    pub fn match_seed(&self, slot: &MatchSlot) -> Digest {
        let entries = slot.pairing.iter().map(|&entry| &self.entries[entry]);
        let mut bots: Vec<_> = entries.map(|entry| (entry.bot.name.as_str(), entry.salt.as_str())).collect();
        if let [alone] = &mut bots[..] {
            *alone = ("", if self.is_final(slot) { "" } else { alone.1 });
        }
        seed::of_round(&self.settings.seed, &bots, slot.round().into())
    }
}

/// Any short line of text may name a bot.
pub fn check_name(name: &str) -> Result<(), String> {
    const LONGEST: usize = 100;
    if name.trim().is_empty() {
        Err("a bot's name is empty; give it one with NAME=BOT".into())
    } else if name.chars().count() > LONGEST {
        let beginning: String = name.chars().take(20).collect();
        Err(format!(
            "the name that begins {beginning:?} has over {LONGEST} characters; give a shorter one with NAME=BOT"
        ))
    } else if name.chars().any(text::is_control) {
        Err(format!("the name {name:?} contains a control character; give a plain one with NAME=BOT"))
    } else {
        Ok(())
    }
}

/// `name`, or the first of `name-2`, `name-3` and so on that is free.
pub fn unique_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let suffixed = (2u64..).map(|suffix| format!("{name}-{suffix}"));
    std::iter::once(name.to_owned()).chain(suffixed).find(|name| !is_taken(name)).expect("the suffixes never end")
}
