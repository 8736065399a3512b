//! Times ratings and cycles for large round robins: `cargo run --release -p bout-league --example rating_speed`.

use std::{collections::BTreeMap, hint::black_box, time::Instant};

use bout_core::{Digest, seed::Draws};
use bout_league::{PairTally, cycles, ratings};

fn main() {
    let mut draws = Draws::new(Digest([0; 32]));
    for bots in [200, 1000] {
        let mut pairings = BTreeMap::<_, PairTally>::new();
        for [low, high] in (0..bots).flat_map(|low| (low + 1..bots).map(move |high| [low, high])) {
            // The further down the list a foe is, the more of 50 pairs it loses.
            let won = (22 + draws.below(7) + (30 * (high - low) / bots) as u64).min(50);
            let results = pairings.entry([low, high]).or_default();
            (results.won, results.lost, results.pairs) = (2 * won, 2 * (50 - won), [50 - won, 0, 0, 0, won]);
        }
        let start = Instant::now();
        black_box(ratings(bots, &pairings));
        let rated = start.elapsed();
        black_box(cycles(bots, &pairings));
        println!("{bots} bots: ratings {rated:.2?}, cycles {:.2?}", start.elapsed() - rated);
    }
}
