//! Playing a league, stored or not.

use std::path::{Path, PathBuf};

use bout_league::{League, Shard, Tally};
use bout_runner::{play_league, play_league_into};
use bout_sandbox::SCRIPT_RUNTIME;
use bout_store::Writer;

use crate::{
    doubts::FirstFault,
    error::{Context, ErrorKind, Result, bail, ensure},
    field::Field,
    host::Host,
    plan::Plan,
    report,
    stored::{LeagueResults, StoredLeague},
};

/// Where a league is stored, and which part of it is played. By default all is played and nothing is stored.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LeagueOptions {
    /// The folder to store the league in. If it has this league already, only the missing matches are played.
    pub out: Option<PathBuf>,
    /// Take the bots and the settings from the league in `out`, and add the plan's bots to it.
    pub resume: bool,
    /// Play only this part. [`Host::merge`] puts the parts together.
    pub shard: Option<Shard>,
    /// Store the bots and the settings in `out`, and play nothing. Other machines can then use [`Plan::based_on`].
    pub prepare: bool,
}

/// What [`Host::league`] gives.
#[non_exhaustive]
pub struct PlayedLeague {
    /// The standings and the hash.
    pub results: LeagueResults,
    /// How many matches this call played. The rest were in the folder before.
    pub played: u64,
    /// For a few of the bots that had faults, the first one. A merge plays nothing again, and has none.
    pub first_faults: Vec<FirstFault>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) field: Field,
}

impl LeagueOptions {
    /// Plays all of the league, and stores it in `folder`.
    pub fn stored_in(folder: impl Into<PathBuf>) -> Self {
        Self { out: Some(folder.into()), ..Self::default() }
    }
}

impl Host {
    /// Plays the plan's league: every pairing of its bots, or those of [`Plan::pairings`], and then any finals.
    ///
    /// A stored league survives cancellation, a kill or a full disk. The same call goes on where it stopped.
    pub fn league(&self, plan: &Plan, options: &LeagueOptions) -> Result<PlayedLeague> {
        let field = self.load_league(plan, options)?;
        field.check_schedule()?;
        let (bots, seats) = (field.league.entries().len(), field.layout().seats);
        if bots < seats {
            let problem = if bots == 1 {
                "one bot has nobody to play".into()
            } else {
                format!("{bots} bots can't fill {seats} seats")
            };
            self.observer().warning(&format!("{problem}; add others with --bot (`bout bots` lists the house bots)"));
        }
        if seats > 2 && !(field.settings().per_pair as usize).is_multiple_of(seats) {
            self.observer()
                .warning(&format!("--per-pair is not a multiple of {seats}, so some bots get a seat more often"));
        }
        let (league, tally, played) = match &options.out {
            Some(folder) => self.play_into(folder, &field, options.prepare).context(folder.display())?,
            None => {
                if field.league.shard().is_some() {
                    self.observer().warning("without --out this shard is not stored, so it can't be merged");
                }
                let (league, tally) = self.task("Playing", |progress| play_league(&field.league, &field, progress))?;
                let played = tally.matches;
                (league, tally, played)
            }
        };
        let (results, field) = (LeagueResults::new(&league, &tally), Field { league, ..field });
        field.warn_of_repeats_in_league(&results.summary)?;
        Ok(PlayedLeague {
            results,
            played,
            first_faults: field.first_faults(&tally)?,
            folder: options.out.clone(),
            field,
        })
    }

    fn load_league(&self, plan: &Plan, options: &LeagueOptions) -> Result<Field> {
        let base = match &options.out {
            Some(folder) if options.resume => {
                ensure!(plan.base.is_none(), "--resume and --from both name a league to start from; choose one");
                Some(reopen(folder)?.field(self)?)
            }
            None if options.resume => bail!("--resume needs the league's folder; give it with --out"),
            None if options.prepare => bail!("--prepare needs the league's folder; give it with --out"),
            _ => self.load_base(plan)?,
        };
        let field = self.load_on_top_of(plan, base.as_ref())?;
        let resumed_shard = base.filter(|_| options.resume).and_then(|base| base.league.shard());
        Ok(Field { league: field.league.with_shard(options.shard.or(resumed_shard)), ..field })
    }

    /// Gives the league with its finalists, the tally of the whole folder, and how many matches were played now.
    fn play_into(&self, folder: &Path, field: &Field, prepare: bool) -> Result<(League, Tally, u64)> {
        report::check_no_foreign_report(folder)?;
        let programs: Vec<_> = field.programs.iter().cloned().chain(field.game.program()).collect();
        let mut writer = Writer::open(folder, &field.league, &programs, SCRIPT_RUNTIME)?;
        if prepare {
            return Ok((writer.league().clone(), writer.finish_checked()?.tally, 0));
        }
        let (totals, played) = self
            .task("Playing", |progress| play_league_into(&mut writer, field, progress))
            .map_err(|error| match error.kind() {
                ErrorKind::Game => error,
                _ => error.about("the league stopped, and continues from here when it is run again"),
            })?;
        let league = writer.league().clone();
        writer.finish_with(&totals)?;
        Ok((league, totals.tally, played))
    }
}

impl PlayedLeague {
    /// Writes `report.html` into the league's folder, and gives its path. It fails for a league that was not stored.
    pub fn write_report(&self) -> Result<PathBuf> {
        let Some(folder) = &self.folder else { bail!("the league was not stored, so it has no report; give --out") };
        report::write_in(folder, &self.field, &self.results.summary)
    }
}

/// The folder may lack matches that its seal has, so it is compared with the seal only after those are played.
fn reopen(folder: &Path) -> Result<StoredLeague> {
    Writer::recover(folder).context(folder.display())?;
    let stored = StoredLeague::open_unchecked(folder)?;
    stored.store.check_structure().context(folder.display())?;
    Ok(stored)
}
