//! Checks that an SDK and the WIT agree, with test bots in `tests/bots/<language>/<game>` that log all that they are told.
//! The expected lines are worked out from the replay.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Ran, Scratch, checkout, items};

/// The folder of a test bot.
pub struct TestBot(String);

/// What the arena's test bot does in place of probing, chosen by the rule `damage`.
#[derive(Clone, Copy)]
pub struct Trick(pub u8);

impl Trick {
    pub const PRINT: Self = Self(2);
    pub const GIVE_UP: Self = Self(3);
    const DRAW: Self = Self(4);
    /// As many thousand calls deep as the rule `hp` says.
    pub const RECURSE: Self = Self(5);
    const LOG_90_000_BYTES: Self = Self(6);
    const LOG_FUEL_LEFT: Self = Self(7);
}

impl TestBot {
    pub fn new(language: &str, name: &str) -> Self {
        Self(format!("probe={}", checkout("host/cli/tests/bots").join(language).join(name).display()))
    }

    /// Runs `bout` with a line in which `BOT` stands for this bot, named `probe`.
    #[track_caller]
    pub fn run(&self, scratch: &Scratch, line: &str) -> Ran {
        let args: Vec<_> = line.split_whitespace().map(|word| if word == "BOT" { &self.0 } else { word }).collect();
        scratch.run_args(&args).exits(0)
    }

    #[track_caller]
    pub fn replay(&self, foe: &str, flags: &str) -> Value {
        self.run(&Scratch::new(), &format!("match BOT {foe} --logs --json {flags}")).json()
    }

    /// The log's entry for a match of one tick: its `text` and its `fault`.
    #[track_caller]
    pub fn perform(&self, trick: Trick, flags: &str) -> Value {
        self.replay("random", &format!("--set tick_limit=1 --set damage={} {flags}", trick.0))["logs"][0][0].take()
    }

    /// The lines that a trick logs, with no fault.
    #[track_caller]
    pub fn lines(&self, trick: Trick, flags: &str) -> Vec<String> {
        let entry = self.perform(trick, flags);
        assert!(entry["fault"].is_null(), "{entry:#}");
        text(&entry["text"]).lines().map(String::from).collect()
    }
}

/// Each figure differs from the rest, so that no two can be swapped unseen.
const ARENA_RULES: &str = "--set size=11 --set tick_limit=300 --set hp=250 --set damage=20 --set energy_max=90 \
    --set energy_regen=6 --set dash_distance=3 --set cost.move=1 --set cost.dash=4 --set cost.strike=7 --set cost.guard=5";

pub fn arena_agrees_with_the_wit(bot: &TestBot) {
    let mut commands = vec![("wait".to_owned(), 0), ("guard".to_owned(), 5)];
    for way in ["N", "S", "E", "W"] {
        commands.extend([("move", 1), ("dash", 4), ("strike", 7)].map(|(kind, cost)| (format!("{kind}:{way}"), cost)));
    }
    let (mut foe_played, mut hp_differed) = (BTreeSet::new(), false);
    for foe in ["random", "rusher"] {
        let replay = bot.replay(foe, &format!("{ARENA_RULES} --fuel 5000000001 --bank 6000000002"));
        let mut expected = vec![format!("seed {}", seed(&replay))];
        expected.extend(["rules 11 300 250 20 90 6 3", "cost 1 4 7 5", "budget 5000000001 6000000002"].map(Into::into));
        expected.extend(items(&replay["board"]["walls"]).iter().map(text));
        expected.extend(commands.iter().map(|(command, cost)| format!("{command} costs {cost}")));

        let starts = &replay["board"]["starts"];
        let mut shown = [0, 1].map(|seat| format!("{} {} 250 90 -", starts[seat][0], starts[seat][1]));
        for (number, tick) in items(&replay["ticks"]).iter().enumerate() {
            expected.push(format!("tick {number} me {} foe {}", shown[0], shown[1]));
            assert_eq!(tick["asked"][0], commands[number % commands.len()].0);
            shown = [0, 1].map(|seat| {
                let fields = ["x", "y", "hp", "energy"].map(|field| text(&tick["fighters"][seat][field]));
                format!("{} {}", fields.join(" "), text(&tick["played"][seat]))
            });
            foe_played.insert(text(&tick["played"][1]));
            hp_differed |= tick["fighters"][0]["hp"] != tick["fighters"][1]["hp"];
        }
        assert_eq!(logged(&replay), expected);
    }
    assert!(foe_played.len() == commands.len() && hp_differed, "the matches showed too little: {foe_played:?}");
}

pub fn baseball_agrees_with_the_wit(bot: &TestBot) {
    let replay =
        bot.replay("BOT", "--set rounds=90 --set turn_limit=12 --limit probe.faults=255 --limit probe-2.faults=255");
    let lines = logged(&replay);
    let starting_with = |word: &str| -> Vec<_> { lines.iter().filter_map(|line| line.strip_prefix(word)).collect() };
    let [asks, answers, setups] = baseball_calls(&replay);
    assert_eq!(starting_with("ask "), asks);
    // No replay holds the answer to the closing call.
    assert_eq!(starting_with("answer ").split_last().unwrap().1, answers);
    assert_eq!(starting_with("so far "), setups);
    assert_eq!(lines[..2], [format!("seed {}", seed(&replay)), "rules 3 90 12".into()]);

    for case in ["won/-", "lost/", "drawn/-", "nothing 90 0"] {
        assert!(asks.iter().any(|ask| ask.contains(case)), "the match never showed {case}");
    }
    let tells_all_apart =
        |setup: &String| setup.split(' ').collect::<BTreeSet<_>>().len() == 4 && !setup.ends_with('-');
    assert!(setups.iter().any(tells_all_apart), "no restart in mid-round: {setups:?}");
}

/// What seat 0 was asked, what it answered, and what it was started with.
fn baseball_calls(replay: &Value) -> [Vec<String>; 3] {
    let (mut asks, mut answers, mut setups) = (vec![], vec![], vec!["0 0 0 -".to_owned()]);
    let (mut played, mut ended, mut tally) = ("- -".to_owned(), "-".to_owned(), [0; 3]);
    let rounds = items(&replay["rounds"]);
    for (number, round) in rounds.iter().enumerate() {
        asks.push(format!("secret {number} 0 {played} {ended}"));
        answers.push(text(&round["secrets"][0]));
        played = "- -".into();
        let turns = items(&round["turns"]);
        for (count, turn) in turns.iter().enumerate() {
            asks.push(format!("guess {number} {count} {played} -"));
            if turn["faults"][0].is_null() {
                answers.push(text(&turn["guesses"][0]));
            } else {
                let secret = if count + 1 < turns.len() { text(&round["secrets"][0]) } else { "-".into() };
                setups.push(format!("{} {} {} {secret}", tally[0], tally[1], tally[2]));
            }
            let scored = [0, 1].map(|seat| match (&turn["guesses"][seat], &turn["scores"][seat]) {
                (Value::Null, _) => "-".into(),
                (guess, score) => format!("{}/{}/{}", text(guess), score[0], score[1]),
            });
            played = scored.join(" ");
        }
        let verdict = round["winner"].as_u64().unwrap_or(2) as usize;
        tally[verdict] += 1;
        ended = format!("{}/{}", ["won", "lost", "drawn"][verdict], text(&round["secrets"][1]));
    }
    asks.push(format!("nothing {} 0 {played} {ended}", rounds.len()));
    [asks, answers, setups]
}

/// The trick logs three draws from the language's own sources, the first made while the bot loads.
pub fn random_numbers_follow_the_seed(bot: &TestBot) {
    let [first, again, other] = ["a", "a", "b"].map(|seed| bot.lines(Trick::DRAW, &format!("--seed {seed}")));
    assert_eq!(first, again);
    assert_eq!(first.iter().chain(&other).collect::<BTreeSet<_>>().len(), 6, "{first:?} {other:?}");
}

pub fn host_functions_work(bot: &TestBot) {
    let left: u64 = bot.lines(Trick::LOG_FUEL_LEFT, "--fuel 7e9 --bank 0")[0].parse().unwrap();
    assert!((6_999_000_000..7_000_000_000).contains(&left), "{left}");

    // Too long for one call of `log`, and 64 KiB falls inside a character.
    let lines = bot.lines(Trick::LOG_90_000_BYTES, "");
    assert!(lines[0].starts_with("€€€") && lines[1].contains("bytes left out"), "{lines:?}");
}

/// The crash's log holds these words and the line of `source` that has the message; its backtrace holds these frames.
pub fn a_crash_says_where(bot: &TestBot, source: &str, words: &str, frames: &[&str]) {
    let code = std::fs::read_to_string(checkout("host/cli/tests/bots").join(source)).unwrap();
    let line = code.lines().position(|line| line.contains("out of ideas")).unwrap() + 1;
    let place = format!("{}:{line}", source.rsplit('/').next().unwrap());

    let entry = bot.perform(Trick::GIVE_UP, "");
    assert_eq!(entry["fault"]["kind"], "crash");
    assert!(text(&entry["text"]).contains(words) && text(&entry["text"]).contains(&place), "{entry:#}");
    let backtrace = items(&entry["fault"]["backtrace"]);
    assert!(backtrace.windows(frames.len()).any(|run| run == frames), "{backtrace:?}");
}

fn logged(replay: &Value) -> Vec<String> {
    items(&replay["logs"][0]).iter().flat_map(|entry| entry["text"].as_str().unwrap().lines()).map(Into::into).collect()
}

fn seed(replay: &Value) -> u64 {
    u64::from_str_radix(&text(&replay["bots"][0]["seed"]), 16).unwrap()
}

/// As the test bots spell a value.
fn text(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
