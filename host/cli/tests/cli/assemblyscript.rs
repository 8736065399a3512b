//! The AssemblyScript SDK, built with the real toolchain.

use crate::{
    probes::{self, TestBot, Trick},
    support::Scratch,
};

const DROP_32_MIB: Trick = Trick(8);
const KEEP_32_MIB: Trick = Trick(9);
const CHECK_HELPERS: Trick = Trick(10);
const READ_CLOCKS: Trick = Trick(11);
const RECURSE_IN_A_METHOD: Trick = Trick(12);
const RECURSE_WITH_OBJECTS: Trick = Trick(13);

fn arena_bot() -> TestBot {
    TestBot::new("assemblyscript", "arena")
}

#[test]
fn arena_agrees_with_the_wit() {
    probes::arena_agrees_with_the_wit(&arena_bot());
}

#[test]
fn baseball_agrees_with_the_wit() {
    probes::baseball_agrees_with_the_wit(&TestBot::new("assemblyscript", "baseball"));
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
fn the_helpers_hold() {
    assert_eq!(arena_bot().lines(CHECK_HELPERS, "--fuel 1e10"), ["the helpers hold"]);
}

#[test]
fn printing_reaches_the_log() {
    assert_eq!(
        arena_bot().lines(Trick::PRINT, "").join("|"),
        "log é😀|debug|info|warn|error|Assertion failed: seen|trace 1.5, 2.0|broken \u{fffd} text"
    );
}

#[test]
fn clocks_and_dates_work() {
    let lines = arena_bot().lines(READ_CLOCKS, "");
    assert!(lines[0].starts_with("work: 0.0") && lines[0].ends_with(" ms"), "{lines:?}");
    assert_eq!(lines[1..], ["2000-01-02T00:00:00.000Z", "946771200000"]);
}

#[test]
fn an_abort_says_where() {
    let frames = ["tricks/giveUp", "tricks/Trickster#observe"];
    probes::a_crash_says_where(&arena_bot(), "assemblyscript/arena/tricks.ts", "abort: out of ideas", &frames);
}

#[test]
fn memory_is_freed_within_a_call() {
    assert_eq!(arena_bot().lines(DROP_32_MIB, "--memory 4MiB"), ["allocated"]);
    let fault = &arena_bot().perform(KEEP_32_MIB, "--memory 4MiB")["fault"];
    assert!(fault["message"].as_str().unwrap().contains("refused memory"), "{fault}");
}

#[test]
fn the_stack_is_as_deep_as_the_guide_says() {
    for (trick, thousands) in [(Trick::RECURSE, 142), (RECURSE_IN_A_METHOD, 99)] {
        assert_eq!(arena_bot().lines(trick, &format!("--set hp={thousands}")), [format!("depth {thousands}000")]);
        let entry = arena_bot().perform(trick, &format!("--set hp={}", thousands + 1));
        assert_eq!(entry["fault"]["kind"], "stack-overflow");
    }
}

#[test]
fn a_full_stack_of_references_still_gives_its_message() {
    let entry = arena_bot().perform(RECURSE_WITH_OBJECTS, "");
    assert!(entry["text"].as_str().unwrap().starts_with("abort: stack overflow"), "{entry:#}");
}

#[test]
fn a_bot_that_never_registers_is_told_so() {
    let scratch = Scratch::new();
    scratch.run("new shy --lang assemblyscript --game baseball").exits(0);
    scratch.write("shy/bot.ts", "");
    scratch.run("match shy random").exits(0).says("call register at the top level of bot.ts");
}
