//! Prints the JSON of a league between simulated bots, for tests/ratings to rate again:
//! `cargo run --release -p bout-league --example simulate -- BOTS SEATS PER_PAIR [PAIRINGS]`.

#[allow(dead_code, reason = "these are the tests' helpers, of which this uses a few")]
#[path = "../tests/league"]
mod simulation {
    pub mod fields;
    pub mod support;
    pub mod tables;
}

use bout_league::LeagueSummary;
use simulation::{fields, support, tables::Shared};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = std::env::args().skip(1).map(|number| number.parse()).collect::<Result<Vec<u32>, _>>()?;
    let [bots, seats, per_pair, ..] = numbers[..] else { return Err("give BOTS SEATS PER_PAIR [PAIRINGS]".into()) };
    let league = fields::field(bots as usize, per_pair, fields::layout(seats as usize, numbers.get(3).copied(), None));
    league.check()?;
    let mut luck = support::Luck::new("simulate");
    let strengths = luck.strengths(bots as usize, 200.0);
    let tally = luck.first_stage(&league, &strengths, Shared::Nothing);
    println!("{}", serde_json::to_string(&LeagueSummary::new(&league, &tally))?);
    Ok(())
}
