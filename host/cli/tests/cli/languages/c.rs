//! The C SDK and the preview 1 adapter, through the bots in tests/bots/c.

use std::fs;

use serde_json::Value;

use super::new_bot;
use crate::support::{Scratch, checkout, items};

/// A new C bot whose source is one of the test bots.
struct TestBot(Scratch);

/// A match of a test bot, in seat 0, against `random`.
struct Played(Value);

impl TestBot {
    fn new(source: &str, game: &str) -> Self {
        let scratch = Scratch::new();
        let starter = new_bot(&scratch, "bot", "c", game);
        fs::remove_file(scratch.path(&starter)).unwrap();
        fs::copy(checkout("host/cli/tests/bots/c").join(source), scratch.path("bot").join(source)).unwrap();
        Self(scratch)
    }

    fn play(&self, flags: &str) -> Played {
        Played(self.0.json(&format!("match bot random --logs {flags}")))
    }

    /// One tick of a trick in tricks.c.
    fn trick(&self, number: u8, flags: &str) -> Played {
        self.play(&format!("--set tick_limit=1 --set damage={number} {flags}"))
    }
}

impl Played {
    fn lines(&self) -> Vec<&str> {
        items(&self.0["logs"][0]).iter().flat_map(|entry| entry["text"].as_str().unwrap().lines()).collect()
    }

    /// The first, or null.
    fn fault(&self) -> &Value {
        let mut faults = items(&self.0["logs"][0]).iter().map(|entry| &entry["fault"]);
        faults.find(|fault| !fault.is_null()).unwrap_or(&Value::Null)
    }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[test]
fn the_arenas_types_agree_with_the_wit() {
    let rules = "size=9 tick_limit=25 hp=200 damage=6 energy_max=250 energy_regen=11 dash_distance=2 \
                 cost.move=1 cost.dash=3 cost.strike=4 cost.guard=5";
    let flags: String = rules.split(' ').map(|rule| format!(" --set {rule}")).collect();
    let played = TestBot::new("arena-probe.c", "arena").play(&format!("--fuel 5000000001 --bank 77{flags}"));
    let (replay, lines) = (&played.0, played.lines());

    let mut expected = vec![format!("seed {}", text(&replay["bots"][0]["seed"]))];
    expected.extend(["rules 9 25 200 6 250 11 2", "cost 1 3 4 5", "budget 5000000001 77"].map(String::from));
    expected.extend(items(&replay["board"]["walls"]).iter().map(text));
    let starts = &replay["board"]["starts"];
    let mut fighters = [0, 1].map(|seat| format!("{} {} 200 250 -", starts[seat][0], starts[seat][1]));
    for (number, tick) in items(&replay["ticks"]).iter().enumerate() {
        expected.push(format!("tick {number} {}", fighters.join(" ")));
        fighters = [0, 1].map(|seat| {
            let figures = ["x", "y", "hp", "energy"].map(|key| text(&tick["fighters"][seat][key]));
            format!("{} {}", figures.join(" "), text(&tick["played"][seat]))
        });
    }
    assert_eq!(lines, expected);

    let aimed = |action| ["N", "S", "E", "W"].map(|way| format!("{action}:{way}")).join(" ") + " wait ";
    let commands = ["move", "dash", "strike"].map(aimed).concat() + &"guard ".repeat(5) + &"wait ".repeat(5);
    assert_eq!(items(&replay["ticks"]).iter().map(|tick| text(&tick["asked"][0]) + " ").collect::<String>(), commands);
}

#[test]
fn baseballs_types_agree_with_the_wit_after_a_restart_too() {
    let played = TestBot::new("baseball-probe.c", "baseball").play("--set digits=4 --set rounds=5 --set turn_limit=3");
    let replay = &played.0;

    let mut expected = vec![format!("seed {}", text(&replay["bots"][0]["seed"]))];
    expected.push("rules 4 5 3 tally 0 0 0 secret -1".into());
    let mut news = "- -".to_owned();
    for (number, round) in items(&replay["rounds"]).iter().enumerate() {
        expected.push(format!("secret {number} 0 {news}"));
        news = "- -".into();
        for (turns, turn) in items(&round["turns"]).iter().enumerate() {
            if (number, turns) == (3, 2) {
                expected.push("rules 4 5 3 tally 2 1 0 secret 9876".into());
            }
            expected.push(format!("guess {number} {turns} {news}"));
            let scored = |seat: usize| match &turn["scores"][seat] {
                Value::Null => "-".into(),
                score => format!("{}/{}/{}", text(&turn["guesses"][seat]), score[0], score[1]),
            };
            news = format!("{} {}", scored(0), scored(1));
        }
        news += &format!(" {} {}", if round["winner"] == 0 { "won" } else { "lost" }, text(&round["secrets"][1]));
    }
    expected.push(format!("nothing 5 0 {news}"));
    assert_eq!(played.lines(), expected);
}

#[test]
fn the_helpers_give_the_known_results() {
    let arena = TestBot::new("arena-helpers.c", "arena").play("--set hp=200 --set tick_limit=100");
    assert_eq!(arena.lines(), ["checked"; 100]);
    assert_eq!(TestBot::new("baseball-helpers.c", "baseball").play("").lines(), ["checked"]);
}

#[test]
fn whatever_is_printed_reaches_the_log() {
    let bot = TestBot::new("tricks.c", "arena");
    assert_eq!(bot.trick(1, "").lines(), ["printf é😀 1.5", "stderr", "broken ? ??? € ??", "no line end"]);
    let too_much = bot.trick(2, "");
    assert!(too_much.fault().is_null() && too_much.lines()[0].starts_with("€€€"));
}

#[test]
fn random_numbers_differ_by_match_and_repeat_by_seed() {
    let bot = TestBot::new("tricks.c", "arena");
    let [first, again, other] = ["a", "a", "b"].map(|seed| bot.trick(3, &format!("--seed {seed}")));
    assert_eq!((first.lines().len(), first.lines()), (3, again.lines()));
    assert!(first.lines().iter().zip(other.lines()).all(|(one, other)| *one != other));
}

#[test]
fn sleep_moves_the_clocks_and_there_are_no_files() {
    let played = TestBot::new("tricks.c", "arena").trick(4, "");
    assert_eq!((played.lines(), played.fault()), (vec!["slept 15 15"], &Value::Null));
}

#[test]
fn a_failure_reaches_the_author_with_its_message_and_names() {
    let bot = TestBot::new("tricks.c", "arena");
    for (trick, printed) in
        [(5, "Assertion failed: seen->tick < 0 (tricks.c: bout_observe:"), (6, "giving up"), (7, "")]
    {
        let played = bot.trick(trick, "");
        assert_eq!(played.fault()["kind"], "crash");
        assert!(played.lines().concat().contains(printed), "{:?}", played.lines());
        assert!(items(&played.fault()["backtrace"]).contains(&"bout_observe".into()), "{}", played.fault());
    }
    assert_eq!(bot.trick(10, "").fault()["kind"], "bad-answer");
}

/// The figures in docs/languages/c.md.
#[test]
fn both_stacks_are_as_deep_as_the_guide_says_and_trap_beyond() {
    let bot = TestBot::new("tricks.c", "arena");
    for (trick, fits, too_deep, fault) in [(8, 80, 100, "stack-overflow"), (9, 100, 103, "crash")] {
        assert_eq!(bot.trick(trick, &format!("--set hp={fits}")).fault(), &Value::Null);
        assert_eq!(bot.trick(trick, &format!("--set hp={too_deep}")).fault()["kind"], fault);
    }
}

#[test]
fn a_bot_can_be_cpp() {
    let bot = TestBot::new("standard-library.cpp", "arena");
    let [played, other] = ["a", "b"].map(|seed| bot.play(&format!("--set tick_limit=2 --seed {seed}")));
    assert_ne!(played.lines()[0], other.lines()[0]);
    assert_eq!(played.lines()[1], "count 42");
    assert!(played.lines()[2].contains("out_of_range"), "{:?}", played.lines());
    assert_eq!(played.fault()["kind"], "crash");
}
