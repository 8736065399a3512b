//! Times the timetables of large leagues: `cargo run --release -p bout-league --example schedule_speed`.

use std::time::Instant;

use bout_core::{Contestant, Digest, Limits};
use bout_league::{Arrival, Entry, Layout, League, Settings};

fn field(bots: u32, seats: usize, pairings: Option<u32>, is_ladder: bool) -> League {
    let (limits, sha256, any) = (Limits::default(), Digest::default(), || "any".to_owned());
    let entry = |number| Entry {
        bot: Contestant { name: format!("{number}@1"), sha256, limits },
        salt: String::new(),
        arrival: is_ladder.then_some(Arrival { number, replaces: None }),
    };
    let settings = Settings { game: any(), rules: ().into(), seed: any(), per_pair: 10, limits, meter: any() };
    let layout = Layout { game_sha256: Some(sha256), seats, pairings, ..Layout::default() };
    League::new(settings, (1..=bots).map(entry).collect()).with_layout(layout)
}

fn main() {
    let shard = "7/10000".parse().ok();
    for (label, league) in [
        ("3,000 bots, every pairing, shard 7/10000", field(3000, 2, None, false).with_shard(shard)),
        ("5,000 bots, --pairings 20", field(5000, 2, Some(20), false)),
        ("5,000 bots, --pairings 20, 16 seats", field(5000, 16, Some(20), false)),
        ("50,000 bots, --pairings 20", field(50_000, 2, Some(20), false)),
        ("1,000 bots, --pairings 998", field(1000, 2, Some(998), false)),
        ("a ladder of 5,000, --pairings 20, 4 seats", field(5000, 4, Some(20), true)),
    ] {
        let start = Instant::now();
        let matches = league.timetable().matches();
        println!("{label}: {matches} matches in {:.2?}", start.elapsed());
        if league.is_ladder() {
            let start = Instant::now();
            let added = league.pairings_added_by(league.position("5000@1").expect("it entered")).len();
            println!("  its last entry: {added} pairings in {:.2?}", start.elapsed());
        }
    }
}
