//! Reading a stored league.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use bout_core::{BuiltIn, CustomRules, GameKind, MatchReplay, Rulebook, WonDrawnLost, text};
use bout_games::GAMES;
use bout_league::{Layout, League, LeagueSummary, MatchSlot, Removed, Settings, Tally, Timetable};
use bout_sandbox::METER;
use bout_store::{MatchRow, Store, StoreError, Totals, program_path};
use serde::Serialize;

use crate::{
    error::{Context, Error, Result, bail, ensure},
    field::{Field, PlayedMatch},
    game::Game,
    host::Host,
    loading,
};

/// A league's folder, open for reading. Opening it runs no bot.
pub struct StoredLeague {
    pub(crate) store: Store,
    /// Of a custom game, without its referee.
    pub(crate) rulebook: Arc<dyn Rulebook>,
    totals: OnceLock<Totals>,
}

/// A league's standings and hash. Its JSON is what `bout league --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LeagueResults {
    /// The standings, the results of each pairing, and the league's hash.
    #[serde(flatten)]
    pub summary: LeagueSummary,
    /// The entries that the organiser removed, if the league is a ladder's season.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Removed>,
}

/// A match in which a bot was not in first place. Its JSON is an item of what `bout show --losses --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The match's number in the league, from 0.
    #[serde(rename = "match")]
    pub match_index: u64,
    /// The bot's seat.
    pub seat: usize,
    /// The other bots, in seat order.
    pub foes: Vec<String>,
    /// The game's word for the ending.
    pub reason: String,
    /// The length of the match.
    pub steps: u32,
    /// The bot's commands that the rules did not allow, and its faults.
    pub violations: u32,
}

impl LeagueResults {
    pub(crate) fn new(league: &League, tally: &Tally) -> Self {
        Self { summary: LeagueSummary::new(league, tally), removed: league.removed().to_vec() }
    }
}

impl StoredLeague {
    /// Opens a league's folder. It fails if a finished league differs from its seal.
    ///
    /// That finds damage, but not a careful forgery. Only [`Host::verify`] does.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let league = Self::open_unchecked(folder.as_ref())?;
        league.totals().context(folder.as_ref().display())?;
        Ok(league)
    }

    /// The game, the rules, the seed and the default limits.
    pub fn settings(&self) -> &Settings {
        &self.store.league().settings
    }

    /// The seats and the schedule.
    pub fn layout(&self) -> &Layout {
        self.store.league().layout()
    }

    /// The league's game. A custom one comes without its README and its house bots, which a league does not store.
    pub fn game(&self, host: &Host) -> Result<Game> {
        let Some(found) = self.store.game()? else { return Game::built_in(&self.settings().game) };
        let stored = found.program()?;
        host.stored_game(&program_path(self.store.folder(), &stored), &stored)
    }

    /// The standings and the hash.
    pub fn results(&self) -> Result<LeagueResults> {
        Ok(LeagueResults::new(self.store.league(), &self.totals()?.tally))
    }

    /// The match of this number in the schedule, from 0.
    pub fn replay(&self, index: u64) -> Result<MatchReplay> {
        self.replay_at(&self.slot(index)?)
    }

    /// Every stored match with its number, in schedule order. They are read as they are needed.
    pub fn replays(&self) -> impl Iterator<Item = Result<(u64, MatchReplay)>> {
        let timetable = self.store.league().timetable();
        self.store.rows().map(move |stored| {
            let stored = stored?;
            Ok((timetable.index(&stored.slot).unwrap_or_default(), self.unpack(&stored)?))
        })
    }

    /// The matches that the bot of this name lost or forfeited, in schedule order. They are read as they are needed.
    pub fn losses(&self, name: &str) -> Result<impl Iterator<Item = Result<Loss>> + use<'_>> {
        let league = self.store.league();
        let names: Vec<_> = league.entries().iter().map(|entry| entry.bot.name.as_str()).collect();
        let entry = loading::position_named(&names, name)?;
        let loss = move |MatchRow { slot, brief, .. }| {
            let seat = slot.seated().position(|seated| seated == entry)?;
            (WonDrawnLost::of_seat(&brief.outcome, seat).lost > 0).then(|| Loss {
                match_index: league.timetable().index(&slot).unwrap_or_default(),
                seat,
                foes: slot.seated().filter(|&foe| foe != entry).map(|foe| names[foe].into()).collect(),
                reason: brief.outcome.reason.into(),
                steps: brief.steps,
                violations: brief.violations[seat],
            })
        };
        Ok(self.store.rows().filter_map(move |row| row.map(&loss).map_err(Error::from).transpose()))
    }

    /// A match with its logs. A league stores no logs, so the bots play the match again.
    pub fn replay_with_logs(&self, host: &Host, index: u64) -> Result<PlayedMatch> {
        let slot = self.slot(index)?;
        let Some(played) = self.field(host)?.with_logs(&slot, &self.replay_at(&slot)?)? else {
            bail!("match {index} does not play as it is stored, so it has no logs; `bout verify` says what differs");
        };
        Ok(played)
    }

    /// For a caller that makes its own comparison with the seal.
    pub(crate) fn open_unchecked(folder: &Path) -> Result<Self> {
        Store::open(folder).and_then(Self::new).context(folder.display())
    }

    fn new(store: Store) -> Result<Self, StoreError> {
        let (settings, layout) = (&store.league().settings, store.league().layout());
        if let Some(sha256) = layout.game_sha256 {
            let (game, rules) = (settings.game.clone(), settings.rules.clone());
            let rulebook = Arc::new(CustomRules { game, sha256, seats: layout.seats, rules, referee: None });
            return Ok(Self { store, rulebook, totals: OnceLock::new() });
        }
        let game = GameKind::find(GAMES, &settings.game).map_err(|error| StoreError::Refused(error.to_string()))?;
        if game.name != settings.game {
            return Err(StoreError::Damaged(format!("bout writes the game's name as {:?}", game.name)));
        }
        let referee = game.referee(&settings.rules).map_err(|error| StoreError::Damaged(error.to_string()))?;
        Ok(Self { store, rulebook: Arc::new(BuiltIn(referee)), totals: OnceLock::new() })
    }

    /// The totals of all matches, checked against the seal.
    pub(crate) fn totals(&self) -> Result<&Totals, StoreError> {
        if let Some(totals) = self.totals.get() {
            return Ok(totals);
        }
        let totals = self.store.checked_totals()?;
        Ok(self.totals.get_or_init(|| totals))
    }

    /// Saves [`Self::totals`] a pass over every match.
    pub(crate) fn keep_verified_totals(&self, totals: Totals) {
        self.totals.get_or_init(|| totals);
    }

    /// The place in the schedule of a match that this folder should have.
    pub(crate) fn slot(&self, index: u64) -> Result<MatchSlot> {
        let league = self.store.league();
        let slot = slot_in(league.with_shard(None).timetable(), index)?;
        if let Some(shard) = league.shard().filter(|_| !league.timetable().holds(&slot)) {
            bail!("match {index} is in another shard than {shard}; `bout export --format csv` lists this one's");
        }
        Ok(slot)
    }

    pub(crate) fn replay_at(&self, slot: &MatchSlot) -> Result<MatchReplay> {
        let unplayed = || Error::input("that match is not played yet; `bout league --resume` plays it");
        self.unpack(&self.store.row(slot)?.ok_or_else(unplayed)?)
    }

    /// Loads the league's own bots, to play its matches again.
    pub(crate) fn field(&self, host: &Host) -> Result<Field> {
        let league = self.store.league();
        let meter = &league.settings.meter;
        ensure!(
            meter == METER,
            "the league has meter {meter:?}, and this release has {METER}; use the release that played it"
        );
        let programs = (0..league.entries().len()).map(|entry| self.store.program(entry)?.program());
        let programs = programs.collect::<Result<_, _>>()?;
        let game = self.game(host)?;
        let rulebook = self.refereed(host, &game)?;
        Ok(Field::load(host, game, rulebook, league.clone(), programs)?.stored_in(self.store.folder()))
    }

    /// The league's rulebook, with the referee of its game.
    pub(crate) fn refereed(&self, host: &Host, game: &Game) -> Result<Arc<dyn Rulebook>> {
        host.rulebook(game, self.settings(), self.layout())
    }

    fn unpack(&self, stored: &MatchRow) -> Result<MatchReplay> {
        Ok(MatchReplay::new(self.rulebook.clone(), self.store.league().seating(&stored.slot), stored.record()?))
    }
}

pub(crate) fn slot_in(schedule: &Timetable, index: u64) -> Result<MatchSlot> {
    schedule.slot(index).ok_or_else(|| {
        let matches = text::counted(schedule.matches(), "match", "matches");
        Error::input(format!("there is no match {index}; the league has {matches}, counted from 0"))
    })
}
