//! Shares the threads among the teams, by the time that their bots have taken.
//!
//! The clock decides the order of play here, and nothing else: a match's result does not depend on when it is played.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use crate::roster::{Entrant, Pairing};

/// A thread stays with one pairing this long, or for one match if that takes longer. A kill loses no more work.
pub(crate) const TURN: Duration = Duration::from_millis(25);
/// A match that has run this long is slow, and may have to give way.
const SLOW: Duration = Duration::from_millis(100);
/// Time that a team has used counts half as much after this long, so a team that fixes a slow bot is soon level again.
const HALF_LIFE: Duration = Duration::from_secs(60);
/// A match gives way only to matches that are this many times as quick, since it must begin again later.
const MUCH_QUICKER: u32 = 8;

/// The account for matches among house bots. Each team has its own.
const HOUSE: usize = 0;

pub(crate) struct Shares {
    threads: usize,
    teams: BTreeMap<String, usize>,
    /// By account.
    used: Vec<Duration>,
    aged: Instant,
    /// By entry number, from 1.
    entries: Vec<Entry>,
    /// The pairings that have a thread, and when their match began.
    playing: BTreeMap<Box<Pairing>, Instant>,
    /// One at a time, since the waiting work may need only one thread.
    giving_way: Option<Box<Pairing>>,
}

struct Entry {
    account: usize,
    /// Its own part of a match's time.
    expected: Duration,
}

impl Shares {
    pub fn new(threads: usize, now: Instant) -> Self {
        let (teams, entries, playing) = Default::default();
        Self { threads, teams, used: vec![Duration::ZERO], aged: now, entries, playing, giving_way: None }
    }

    /// Takes in those of a season's entrants that are new.
    pub fn add_entrants(&mut self, entrants: &[Entrant]) {
        for entrant in &entrants[self.entries.len()..] {
            self.add_entry(entrant.team());
        }
    }

    fn add_entry(&mut self, team: Option<&str>) {
        let next = self.teams.len() + 1;
        let account = team.map_or(HOUSE, |team| *self.teams.entry(team.into()).or_insert(next));
        self.used.resize(self.teams.len() + 1, Duration::ZERO);
        self.entries.push(Entry { account, expected: Duration::ZERO });
    }

    pub fn is_playing(&self, pairing: &Pairing) -> bool {
        self.playing.contains_key(pairing)
    }

    /// The pairing that is due. `waiting` gives each with its matches left, so that a team's pairings keep level.
    pub fn next<'a>(&self, waiting: impl Iterator<Item = (&'a Pairing, u32)>) -> Option<&'a Pairing> {
        let full = self.full_accounts(None);
        let free = waiting.filter(|&(pairing, _)| !self.is_playing(pairing) && self.fits(pairing, &full));
        free.min_by_key(|&(pairing, left)| (self.debt(pairing), std::cmp::Reverse(left))).map(|(pairing, _)| pairing)
    }

    /// A pairing takes a thread, or begins another match on it.
    pub fn begin(&mut self, pairing: &Pairing, now: Instant) {
        self.playing.insert(pairing.into(), now);
    }

    /// `spent` is each side's time since the last charge, and `in_match` its time in the current match.
    pub fn charge(&mut self, pairing: &Pairing, spent: &[Duration], in_match: &[Duration], now: Instant) {
        let kept = 0.5f64.powf(now.duration_since(self.aged).div_duration_f64(HALF_LIFE));
        if kept < 0.99 {
            self.used.iter_mut().for_each(|used| *used = used.mul_f64(kept));
            self.aged = now;
        }
        let teams: Vec<_> = self.teams_in(pairing).collect();
        for (side, &entry) in pairing.iter().enumerate() {
            let entry = &mut self.entries[entry as usize - 1];
            // A house bot's time is part of what the teams' match takes.
            let payers = if entry.account == HOUSE && !teams.is_empty() { &teams[..] } else { &[entry.account] };
            payers.iter().for_each(|&account| self.used[account] += spent[side] / payers.len() as u32);
            entry.expected = entry.expected.max(in_match[side]);
        }
    }

    /// A pairing gives its thread back. `longest` is each side's time in its longest whole match, if it had one.
    pub fn end(&mut self, pairing: &Pairing, longest: Option<&[Duration]>) {
        self.playing.remove(pairing);
        if self.giving_way.take_if(|giving_way| **giving_way == *pairing).is_some() {
            // All that is known of the match is that it takes longer than it ran.
            let slower = pairing.iter().copied().max_by_key(|&entry| self.entry(entry).expected).unwrap_or(pairing[0]);
            let entry = &mut self.entries[slower as usize - 1];
            entry.expected = (entry.expected * 4).min(HALF_LIFE * 60);
        } else if let Some(longest) = longest {
            for (&entry, &longest) in pairing.iter().zip(longest) {
                let entry = &mut self.entries[entry as usize - 1];
                entry.expected = longest.max(entry.expected / 2);
            }
        }
    }

    /// Whether a pairing must abandon its match now. The oldest match in play never does, so every match is finished.
    pub fn must_give_way<'a>(
        &mut self,
        pairing: &Pairing,
        mut waiting: impl Iterator<Item = &'a Pairing>,
        now: Instant,
    ) -> bool {
        let began = self.playing.get(pairing).copied().unwrap_or(now);
        let elapsed = now.duration_since(began);
        let is_oldest = self.playing.values().all(|&other| other >= began);
        if elapsed < SLOW || is_oldest || self.giving_way.is_some() {
            return false;
        }
        let full = self.full_accounts(Some(pairing));
        let has_better_claim = |other: &Pairing| {
            !self.is_playing(other)
                && self.expected(other) * MUCH_QUICKER < elapsed
                && self.debt(other) < self.debt(pairing)
                && self.fits(other, &full)
        };
        let must = !self.fits(pairing, &full) || (self.playing.len() >= self.threads && waiting.any(has_better_claim));
        self.giving_way = must.then(|| pairing.into());
        must
    }

    /// What the pairing's busiest team will have used after one more match. The least is played first.
    fn debt(&self, pairing: &Pairing) -> Duration {
        let used = self.teams_in(pairing).map(|account| self.used[account]).max().unwrap_or(self.used[HOUSE]);
        used + self.expected(pairing).max(TURN)
    }

    fn expected(&self, pairing: &Pairing) -> Duration {
        self.sides(pairing).map(|side| side.expected).sum()
    }

    /// The teams that a pairing's thread counts against. A team is not charged for waiting on a far slower one.
    fn holders(&self, pairing: &Pairing) -> impl Iterator<Item = usize> {
        let teams = || self.sides(pairing).filter(|side| side.account != HOUSE);
        let slowest = teams().map(|side| side.expected).max().unwrap_or_default();
        teams().filter(move |side| slowest <= side.expected * 4 + SLOW).map(|side| side.account)
    }

    /// The teams that hold all threads but one, not counting the thread of `except`.
    fn full_accounts(&self, except: Option<&Pairing>) -> Vec<usize> {
        let playing = self.playing.keys().filter(|&pairing| Some(&**pairing) != except);
        let mut holders: Vec<usize> = playing.flat_map(|pairing| self.holders(pairing)).collect();
        holders.sort_unstable();
        holders.chunk_by(|a, b| a == b).filter(|held| held.len() + 1 >= self.threads).map(|held| held[0]).collect()
    }

    fn fits(&self, pairing: &Pairing, full_accounts: &[usize]) -> bool {
        self.holders(pairing).all(|account| !full_accounts.contains(&account))
    }

    fn sides(&self, pairing: &Pairing) -> impl Iterator<Item = &Entry> {
        pairing.iter().map(|&entry| self.entry(entry))
    }

    fn teams_in(&self, pairing: &Pairing) -> impl Iterator<Item = usize> {
        self.sides(pairing).map(|side| side.account).filter(|&account| account != HOUSE)
    }

    fn entry(&self, number: u32) -> &Entry {
        &self.entries[number as usize - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const NONE: Duration = Duration::ZERO;

    /// Entries 1 and 2 are house bots, and 3, 4 and 5 are each of another team.
    fn shares(threads: usize, now: Instant) -> Shares {
        let mut shares = Shares::new(threads, now);
        for team in [None, None, Some("slugs"), Some("snails"), Some("hares")] {
            shares.add_entry(team);
        }
        shares
    }

    fn next<const N: usize>(shares: &Shares, waiting: &[[u32; N]]) -> Option<[u32; N]> {
        shares.next(waiting.iter().map(|pairing| (&pairing[..], 1)))?.try_into().ok()
    }

    /// The pairing's second entry has been thinking for a second.
    fn think(shares: &mut Shares, pairing: &Pairing, began: Instant) {
        shares.begin(pairing, began);
        shares.charge(pairing, &[NONE, SECOND], &[NONE, SECOND], began + SECOND);
    }

    #[test]
    fn a_team_holds_all_threads_but_one() {
        let now = Instant::now();
        for (threads, held) in [(1, 1), (2, 1), (3, 2), (4, 3)] {
            let mut shares = shares(threads, now);
            while shares.playing.len() < threads
                && let Some(pairing) = next(&shares, &[[1, 3], [2, 3], [3, 4], [3, 5]])
            {
                shares.begin(&pairing, now);
            }
            assert_eq!(shares.playing.len(), held);
        }
    }

    #[test]
    fn the_team_that_has_used_least_goes_first_and_old_time_is_forgotten() {
        let now = Instant::now();
        let mut shares = shares(2, now);
        shares.charge(&[1, 3], &[NONE, 9 * SECOND], &[NONE; 2], now);
        shares.charge(&[1, 4], &[NONE, SECOND], &[NONE; 2], now);
        assert_eq!(next(&shares, &[[1, 3], [3, 4], [1, 4]]), Some([1, 4]));
        shares.charge(&[1, 4], &[NONE, SECOND], &[NONE; 2], now + 5 * HALF_LIFE);
        assert_eq!(next(&shares, &[[1, 4], [1, 3]]), Some([1, 3]));
    }

    #[test]
    fn a_slow_foe_costs_a_team_neither_time_nor_its_thread() {
        let now = Instant::now();
        let mut shares = shares(2, now);
        shares.charge(&[1, 4], &[NONE, TURN], &[NONE; 2], now);
        think(&mut shares, &[5, 3], now);
        assert_eq!(next(&shares, &[[1, 3], [1, 4], [1, 5]]), Some([1, 5]));
    }

    #[test]
    fn the_younger_of_two_slow_matches_gives_way_to_quick_ones_only() {
        let now = Instant::now();
        let mut shares = shares(2, now);
        think(&mut shares, &[1, 3], now);
        think(&mut shares, &[1, 4], now + TURN);
        let later = now + 2 * SECOND;
        assert!(!shares.must_give_way(&[1, 4], [[2, 3], [2, 4], [3, 5]].iter().map(|it| &it[..]), later));
        assert!(!shares.must_give_way(&[1, 3], [[1, 5]].iter().map(|it| &it[..]), later));
        assert!(shares.must_give_way(&[1, 4], [[1, 5]].iter().map(|it| &it[..]), later));
        shares.end(&[1, 4], None);
        assert_eq!(next(&shares, &[[1, 4], [1, 5]]), Some([1, 5]));
    }

    #[test]
    fn the_teams_at_a_table_share_its_house_bots_time_and_only_the_slow_one_holds_the_thread() {
        let now = Instant::now();
        let mut shares = shares(2, now);
        let spent = [SECOND, SECOND, 9 * SECOND, NONE];
        shares.begin(&[1, 2, 3, 4], now);
        shares.charge(&[1, 2, 3, 4], &spent, &spent, now);
        assert_eq!(shares.used, [NONE, 10 * SECOND, SECOND, NONE]);
        assert_eq!(next(&shares, &[[1, 2, 3, 5]]), None);
        assert_eq!(next(&shares, &[[1, 2, 3, 5], [1, 2, 4, 5]]), Some([1, 2, 4, 5]));
    }
}
