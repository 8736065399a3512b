//! `league`, and what its folder promises.

use crate::support::Scratch;

#[test]
fn the_default_league_plays_and_verifies() {
    let scratch = Scratch::new();
    scratch.run("league --out demo").exits(0).says("5 bots, 2,000 matches");
    scratch.run("verify demo").exits(0).says("2000/2000");
}
