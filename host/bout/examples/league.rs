// Plays a league into a folder, prints the standings, and verifies the folder.

use bout::{Host, LeagueOptions, Limit, Plan, VerifyOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::temp_dir().join(format!("bout-example-{}", std::process::id()));
    let host = Host::new();

    // A bot is a house bot's name, a .wasm, .py or .js file, or a bot's folder.
    let plan = Plan::new().bots(["rusher", "sniper", "turtle"]).per_pair(50).limit(Limit::Fuel, 2_000_000);
    let league = host.league(&plan, &LeagueOptions::stored_in(&folder))?;
    for standing in &league.results.summary.standings {
        println!("{:8} {:+5.0} Elo  {}", standing.name, standing.rating, standing.results());
    }

    // This plays every match again, and compares it bit for bit.
    let verdict = host.verify(&folder, &VerifyOptions::default())?.verdict;
    println!("{} of {} matches are identical", verdict.identical, verdict.matches);
    assert!(verdict.passed());

    Ok(std::fs::remove_dir_all(folder)?)
}
