//! Putting the shards of a league together.

use std::path::{Path, PathBuf};

use bout_runner::{MatchPlayer, Merged, PlayAgain, Programs, ShardMerge, Shards};
use bout_sandbox::METER;
use bout_store::{Store, Writer};

use crate::{
    error::{Context, Result, ensure},
    field::Field,
    game::Game,
    host::Host,
    league::PlayedLeague,
    report,
    stored::LeagueResults,
    verification::Sample,
};

/// How thoroughly shards are checked. Every match is always checked against the rules.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MergeOptions {
    /// The matches of each shard that the bots play again. By default there are none.
    pub spot_check: Option<Sample>,
}

/// What [`Host::merge`] gives.
#[non_exhaustive]
pub struct MergedLeague {
    /// The whole league. Its `played` counts the matches of the spot check.
    pub league: PlayedLeague,
    /// How many shards it had.
    pub shards: u32,
}

impl Host {
    /// Checks the shards in these folders, plays any finals, and writes the whole league to `out`. If it fails, `out` is unchanged.
    /// A folder that contains shards' folders stands for all of them.
    ///
    /// A shard whose matches are wrong gives an [`ErrorKind::Mismatch`](crate::ErrorKind::Mismatch).
    pub fn merge(&self, folders: &[PathBuf], out: &Path, options: &MergeOptions) -> Result<MergedLeague> {
        let sample = options.spot_check.as_ref().map(Sample::checked).transpose()?;
        report::check_no_foreign_report(out).context(out.display())?;
        Writer::recover(out).context(out.display())?;
        let folders: Vec<_> = folders.iter().flat_map(|folder| shard_folders(folder)).collect();
        let shards = Shards::gather(&folders)?;
        let programs = Programs::gather(&shards, out)?;

        let meter = &shards.league().settings.meter;
        ensure!(
            meter == METER,
            "the shards have meter {meter:?}, and this release has {METER}; merge with the release that played them"
        );
        // The finals and the report's logs need the bots even if nothing is spot-checked.
        let league = shards.league();
        let load = || {
            let game = match &programs.game {
                Some(stored) => self.game_from_file(stored.bytes())?,
                None => Game::built_in(&league.settings.game)?,
            };
            let rulebook = self.rulebook(&game, &league.settings, league.layout())?;
            Field::load(self, game, rulebook, league.clone(), programs.bots.clone())
        };
        let field = load().context(folders[0].display())?.stored_in(&folders[0]);

        let merge = ShardMerge {
            shards: &shards,
            programs: &programs,
            rulebook: &*field.rulebook,
            threads: field.threads(),
            player: &field,
            spot_check: sample.map(|_| PlayAgain { player: &field, same_meter: true, sample }),
        };
        let Merged { league, totals, spot_checked, .. } =
            self.task("Merging", |progress| merge.write(out, progress))?;
        let results = LeagueResults::new(&league, &totals.tally);
        Ok(MergedLeague {
            league: PlayedLeague {
                results,
                played: spot_checked,
                first_faults: Vec::new(),
                folder: Some(out.into()),
                field: Field { league, ..field },
            },
            shards: shards.count(),
        })
    }
}

/// The leagues directly in `folder`, or else `folder` itself. Windows' shells don't expand `shards/*`.
fn shard_folders(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut inside: Vec<_> = entries.map(|entry| entry.path()).filter(|path| Store::is_league(path)).collect();
    inside.sort();
    if inside.is_empty() || Store::is_league(folder) { vec![folder.into()] } else { inside }
}
