//! Whether some folders are all the shards of one league and nothing else, and which of them is to blame if not.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use bout_core::text;
use bout_league::{League, Shard};
use bout_store::{Seal, Store, StoreError};

use crate::MergeError;

/// The most runs of missing shards that an error lists.
const MAX_LISTED: usize = 20;

/// Every shard of a league, each finished. Their matches are not checked yet.
pub struct Shards {
    pub(crate) league: League,
    /// In the shards' order, with a repeat straight after its original.
    pub(crate) parts: Vec<Part>,
}

pub(crate) struct Part {
    pub folder: PathBuf,
    pub shard: Shard,
    pub is_repeat: bool,
    seal: Seal,
}

impl Shards {
    /// Opens one folder at a time, so there may be any number of them.
    pub fn gather(folders: &[PathBuf]) -> Result<Self, MergeError> {
        let mut groups: Vec<Self> = Vec::new();
        for folder in folders {
            let (league, part) = Part::read(folder).map_err(MergeError::in_folder(folder))?;
            match groups.iter_mut().find(|group| group.league == league && group.count() == part.shard.count()) {
                Some(group) => group.parts.push(part),
                None => groups.push(Self { league, parts: vec![part] }),
            }
        }
        // The stranger is the one that most others disagree with, wherever it stands among them.
        groups.sort_by_key(|group| std::cmp::Reverse(group.parts.len()));
        let mut groups = groups.into_iter();
        let mut shards = groups.next().ok_or_else(|| MergeError::Incomplete("no shard was given".into()))?;
        if let Some(foreign) = groups.next() {
            return Err(shards.refuse(&foreign));
        }
        shards.parts.sort_by_key(|part| part.shard);
        shards.mark_repeats()?;
        shards.check_none_is_missing()?;
        Ok(shards)
    }

    /// The whole league.
    pub fn league(&self) -> &League {
        &self.league
    }

    pub fn count(&self) -> u32 {
        self.parts[0].shard.count()
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().map(|part| part.folder.as_path())
    }

    /// Matches in all the folders, the repeats too.
    pub(crate) fn stored_matches(&self) -> u64 {
        self.parts.iter().map(|part| part.seal.matches).fold(0, u64::saturating_add)
    }

    fn refuse(&self, foreign: &Self) -> MergeError {
        let (part, ours) = (&foreign.parts[0], self.parts[0].folder.display());
        part.refusal(match self.league.difference_from(&foreign.league) {
            Some(difference) => format!("it belongs to a different league than {ours}: {difference}; leave it out"),
            None => format!("it is shard {}, but {ours} is one of {}; leave it out", part.shard, self.count()),
        })
    }

    fn mark_repeats(&mut self) -> Result<(), MergeError> {
        for twins in self.parts.chunk_by_mut(|a, b| a.shard == b.shard) {
            let [original, repeats @ ..] = twins else { continue };
            for repeat in repeats {
                if repeat.seal != original.seal {
                    return Err(repeat.refusal(format!(
                        "it is shard {} like {}, but with different results; `bout verify` on each shows which is wrong",
                        repeat.shard,
                        original.folder.display()
                    )));
                }
                repeat.is_repeat = true;
            }
        }
        Ok(())
    }

    fn check_none_is_missing(&self) -> Result<(), MergeError> {
        let count = self.count();
        let given: BTreeSet<u32> = self.parts.iter().map(|part| part.shard.number()).collect();
        let missing: Vec<u32> = (1..=count).filter(|number| !given.contains(number)).collect();
        let Some(first) = missing.first() else { return Ok(()) };
        let runs = missing.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, _, .., last] => format!("{first}/{count} to {last}/{count}"),
            _ => run.iter().map(|number| format!("{number}/{count}")).collect::<Vec<_>>().join(", "),
        });
        let mut listed: Vec<String> = runs.take(MAX_LISTED + 1).collect();
        listed.iter_mut().skip(MAX_LISTED).for_each(|run| *run = "and more".into());
        Err(MergeError::Incomplete(format!(
            "{} missing: {}. Give every shard's folder; `bout league --from {} --shard {first}/{count} --out DIR` \
             plays a lost one again",
            text::counted(missing.len() as u64, "shard is", "shards are"),
            listed.join(", "),
            self.parts[0].folder.display(),
        )))
    }
}

impl Part {
    fn read(folder: &Path) -> Result<(League, Self), StoreError> {
        let store = Store::open(folder)?;
        let shard = store.league().shard().ok_or_else(|| {
            StoreError::Refused(
                "it is a whole league, not a shard; give only folders that `bout league --shard` wrote".into(),
            )
        })?;
        let seal = store.seal()?.ok_or_else(|| {
            StoreError::Refused(format!(
                "shard {shard} is unfinished; `bout league --resume --out` on it plays the rest"
            ))
        })?;
        Ok((store.league().with_shard(None), Self { folder: folder.into(), shard, is_repeat: false, seal }))
    }

    /// Opens it again, as it was when it was gathered.
    pub fn open(&self, league: &League) -> Result<Store, StoreError> {
        let store = Store::open(&self.folder)?;
        if *store.league() != league.with_shard(Some(self.shard)) || store.seal()?.as_ref() != Some(&self.seal) {
            return Err(StoreError::Refused("it changed during the merge; merge again".into()));
        }
        store.cache_little()?;
        Ok(store)
    }

    fn refusal(&self, why: String) -> MergeError {
        MergeError::in_folder(&self.folder)(StoreError::Refused(why))
    }
}
