//! The house bots as levels: their order, and which of them a draft beats.

use std::cmp::Ordering;

use bout_core::{Fuel, MatchRecord, Program, WonDrawnLost};
use serde::Serialize;

use super::{OWN_NAME, Practice, board_seed};
use crate::{error::Result, field::Field};

/// Against each house bot, unless the fuel runs out first.
const MATCHES_PER_LEVEL: u64 = 10;
/// No match begins once the earlier ones were charged this much, which takes a few seconds.
const MAX_FUEL: Fuel = 5_000_000_000;

/// A bot's results against one house bot.
#[derive(Serialize)]
pub(super) struct Level {
    name: String,
    #[serde(flatten)]
    results: WonDrawnLost,
    /// It took more than half of the points.
    beaten: bool,
    /// The first match that it lost.
    loss: Option<Loss>,
}

#[derive(Clone, Copy, Serialize)]
struct Loss {
    board: u64,
    seat: usize,
}

impl Practice {
    /// The house bots' names, the weakest first.
    pub fn order_of_levels(&self) -> Result<Vec<String>> {
        let names: Vec<_> = self.house_bots.iter().map(|bot| bot.name.clone()).collect();
        let field = self.load(self.plan(), &names)?;
        let mut scored = Vec::new();
        for (name, &entry) in names.into_iter().zip(&field.given) {
            let foes: Vec<_> = field.given.iter().copied().filter(|&foe| foe != entry).collect();
            let mut total = WonDrawnLost::default();
            climb(&field, entry, &foes)?.iter().for_each(|level| total += level.results);
            scored.push((total.score(), name));
        }
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(scored.into_iter().map(|(_, name)| name).collect())
    }

    pub(super) fn levels(&self, draft: Program, foes: &[String]) -> Result<Vec<Level>> {
        let field = self.load(self.plan().program(OWN_NAME, draft), foes)?;
        climb(&field, field.given[0], &field.given[1..])
    }
}

/// Each foe fills every other seat, and the bot takes the seats in turn.
fn climb(field: &Field, own: usize, foes: &[usize]) -> Result<Vec<Level>> {
    let name = |foe: usize| field.league.entries()[foe].bot.name.clone();
    let new = |&foe| Level { name: name(foe), results: WonDrawnLost::default(), beaten: false, loss: None };
    let mut levels: Vec<_> = foes.iter().map(new).collect();
    let seats = field.layout().seats;
    let mut fuel: Fuel = 0;
    for number in 0..MATCHES_PER_LEVEL.next_multiple_of(seats as u64) {
        let (board, seat) = (number / seats as u64, number as usize % seats);
        for (level, &foe) in levels.iter_mut().zip(foes) {
            if fuel > MAX_FUEL {
                break;
            }
            let mut play = |bot: usize| -> Result<MatchRecord> {
                let seated: Vec<_> = (0..seats).map(|at| if at == seat { bot } else { foe }).collect();
                let record = field.play_seeded(board_seed(board), &seated)?;
                fuel = fuel.saturating_add(record.fuel_charged());
                Ok(record)
            };
            let outcome = play(own)?.outcome;
            // With one seat, each plays the board alone. Otherwise the next seat stands for the foe.
            let order = match seats {
                1 => outcome.scores.cmp(&play(foe)?.outcome.scores),
                _ => outcome.places[(seat + 1) % seats].cmp(&outcome.places[seat]),
            };
            match order {
                Ordering::Greater => level.results.won += 1,
                Ordering::Equal => level.results.drawn += 1,
                Ordering::Less => level.results.lost += 1,
            }
            level.beaten = level.results.won > level.results.lost;
            level.loss = level.loss.or(order.is_lt().then_some(Loss { board, seat }));
        }
    }
    Ok(levels)
}
