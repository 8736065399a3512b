// Takes seat 0 of the arena, and plays the house bot rusher one step at a time.

use bout::{Host, Plan, Player};

fn main() -> bout::Result<()> {
    let field = Host::new().load(&Plan::new().bot("rusher"))?;
    let mut game = field.start_match(&[Player::Outside("me"), Player::Bot("rusher")], 0)?;

    // An observation is the WIT's `observation` as JSON. There is none once the match is over.
    while let Some(seen) = game.observation(0) {
        let offset = |axis: &str| seen["foe"][axis].as_i64().unwrap_or(0) - seen["me"][axis].as_i64().unwrap_or(0);
        match (offset("x"), offset("y")) {
            (1, 0) => game.submit(0, ["strike", "east"])?,
            (-1, 0) => game.submit(0, ["strike", "west"])?,
            (0, 1) => game.submit(0, ["strike", "south"])?,
            (0, -1) => game.submit(0, ["strike", "north"])?,
            _ => game.submit(0, "wait")?,
        }
    }

    let ticks = game.step();
    let played = game.finish()?;
    println!(
        "{} after {ticks} ticks; winner: {}",
        played.replay.record.outcome.reason,
        played.winner().unwrap_or("none")
    );
    Ok(())
}
