//! The Go SDK, built with the real toolchain.

use crate::{
    probes::{self, TestBot, Trick},
    support::{Scratch, items, standing},
};

fn arena_bot() -> TestBot {
    TestBot::new("go", "arena")
}

#[test]
fn arena_agrees_with_the_wit() {
    probes::arena_agrees_with_the_wit(&arena_bot());
}

#[test]
fn baseball_agrees_with_the_wit() {
    probes::baseball_agrees_with_the_wit(&TestBot::new("go", "baseball"));
}

#[test]
fn host_functions_work() {
    probes::host_functions_work(&arena_bot());
}

#[test]
fn random_numbers_follow_the_seed() {
    probes::random_numbers_follow_the_seed(&arena_bot());
}

#[test]
fn printing_reaches_the_log() {
    assert_eq!(arena_bot().lines(Trick::PRINT, ""), ["fmt é😀", "builtin 42", "stderr", "log", "broken \u{fffd} text"]);
}

#[test]
fn a_panic_says_where() {
    let frames = ["main.giveUp", "main.(*trickster).Observe", "bout/arena.observe"];
    probes::a_crash_says_where(&arena_bot(), "go/arena/tricks.go", "panic: out of ideas", &frames);
}

#[test]
fn the_stack_is_as_deep_as_the_guide_says() {
    let fault = |flags| arena_bot().perform(Trick::RECURSE, flags)["fault"]["kind"].take();
    assert_eq!(arena_bot().lines(Trick::RECURSE, "--set hp=43"), ["depth 43000"]);
    assert_eq!(fault("--set hp=44"), "out-of-fuel");
    assert_eq!(arena_bot().lines(Trick::RECURSE, "--fuel 1e10 --set energy_regen=10 --set hp=34"), ["depth 340000"]);
    assert_eq!(fault("--fuel 1e10 --set energy_regen=10 --set hp=35"), "stack-overflow");
}

/// A match burns some 650M fuel, so this plays a few. `BOUT_GO_MATCHES=1000` plays the full size.
#[test]
fn a_bot_that_leans_on_the_runtime_never_faults_and_verifies() {
    let matches: u64 = std::env::var("BOUT_GO_MATCHES").map_or(20, |count| count.parse().unwrap());
    let (bot, scratch, rules) = (TestBot::new("go", "garbage"), Scratch::new(), "--set tick_limit=80 --set hp=255");

    let replay = bot.replay("random", rules);
    let last_line = items(&replay["logs"][0]).last().unwrap()["text"].as_str().unwrap();
    assert!(last_line.strip_prefix("collections ").unwrap().parse::<u32>().unwrap() >= 100, "{last_line}");

    let league = format!("league --bot BOT --bot random --per-pair {matches} {rules} --out league --json");
    assert_eq!(standing(&bot.run(&scratch, &league).json(), "probe")["violations"], 0);
    assert_eq!(scratch.json("verify league")["identical"], matches);
}

#[test]
fn a_bot_that_registers_in_main_is_told_so() {
    let scratch = Scratch::new();
    scratch.run("new late --lang go --game arena").exits(0);
    let source = scratch.read("late/bot.go").replace("func main() {}", "").replace("func init()", "func main()");
    scratch.write("late/bot.go", source);
    scratch.run("match late random").exits(0).says("call arena.Register from func init");
}
