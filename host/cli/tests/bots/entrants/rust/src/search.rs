use std::collections::HashMap;

use bout_sdk::host::fuel_left;
use bout_sdk::time::{Duration, Instant};

pub fn run() {
    let weights: HashMap<usize, u8> = include_bytes!("weights.bin").iter().copied().enumerate().collect();
    eprintln!("weight {}", char::from(weights[&2]));

    let (started, fuel) = (Instant::now(), fuel_left());
    while started.elapsed() < Duration::from_millis(1) {}
    println!("1 ms is {}M fuel", (fuel - fuel_left() + 500_000) / 1_000_000);
}
