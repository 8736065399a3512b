//! Leagues of any number of seats, with sparse pairings and finals: played, merged, forged and verified.

mod cells;
mod forgery;
mod play;
mod toy;

use std::path::Path;

use bout_league::{Layout, Shard};
use bout_runner::{PlayAgain, RunError, Verdict, verify_with_totals};
use bout_store::Store;
use toy::{Toy, dice, rulebook};

/// The arena, and the custom game at several seats.
fn layouts() -> [Layout; 4] {
    let arena = Layout { pairings: Some(3), finals: Some(4), ..Layout::default() };
    [arena, dice(1, None, Some(3)), dice(2, Some(3), Some(4)), dice(4, Some(3), Some(5))]
}

/// With no `bots`, it checks only against the rules.
fn verify(folder: &Path, shard: Option<Shard>, toy: &Toy, bots: bool) -> Result<Verdict, RunError> {
    let store = Store::open(folder)?;
    let again = bots.then_some(PlayAgain { player: toy, same_meter: true, sample: None });
    Ok(verify_with_totals(&store, shard, &*rulebook(store.league()), &toy.threads, again.as_ref(), &())?.0)
}
