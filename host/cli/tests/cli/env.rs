//! `bout env`: a client takes seats over lines of JSON.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use bout_values::Interface;
use serde_json::{Value, json};

use crate::support::{Ran, Scratch, checkout, items};

struct Client {
    child: Child,
    answers: BufReader<ChildStdout>,
    greeting: Value,
}

impl Client {
    fn start(scratch: &Scratch, flags: &str) -> Self {
        let mut command = scratch.command(&["env"]);
        command.args(flags.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut client = Self { child, answers, greeting: Value::Null };
        client.greeting = client.read();
        client
    }

    fn read(&mut self) -> Value {
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn send(&mut self, line: impl AsRef<[u8]>) -> Value {
        self.child.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
        self.read()
    }

    /// The status of the request's first match.
    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        let answer = self.send(request.to_string());
        assert!(answer["matches"].is_array(), "{answer}");
        answer["matches"][0].clone()
    }

    /// Waits for it to end by itself, with its input still open.
    fn end(mut self) -> Ran {
        let _open = self.child.stdin.take();
        let output = self.child.wait_with_output().unwrap();
        Ran { status: output.status.code(), stdout: String::new(), stderr: String::from_utf8(output.stderr).unwrap() }
    }
}

fn with_games() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_from(&checkout("host/cli/tests/games/nim"), "nim");
    scratch.copy_from(&checkout("host/cli/tests/games/guess"), "guess");
    scratch
}

#[test]
fn a_seat_that_is_fed_a_bots_commands_gives_that_matchs_hash() {
    let scratch = with_games();
    for (game, bots) in [("arena", "cadence trapper"), ("baseball", "level1 level3"), ("guess", "crash wild crash")] {
        let replay = scratch.json(&format!("match {bots} --game {game} --seed 5 --out match.json"));
        let bots: Vec<_> = bots.split(' ').collect();
        let rerun = scratch.json(&format!("rerun match.json --game {game} --seat 1 --bot {}", bots[1]));
        let mut client =
            Client::start(&scratch, &format!("--game {game} --seed 5 --seats {} --bot {}", bots.len(), bots[0]));
        let mut players = json!(bots);
        players[1] = json!({ "outside": bots[1] });
        let mut status = client.ask(json!({ "start": [{ "match": 7, "players": players }] }));
        assert_eq!(status["asked"][0]["setup"], rerun["steps"][0]["setup"]);
        for step in items(&rerun["steps"]) {
            assert_eq!((&status["step"], &status["asked"][0]["observation"]), (&step["step"], &step["observation"]));
            let command = step.get("answered").unwrap_or(&step["command"]);
            status = client.ask(json!({ "act": [{ "match": 7, "command": command }] }));
        }
        assert_eq!((&status["hash"], &status["asked"]), (&replay["hash"], &json!([])), "{game}");

        client.ask(json!({ "save": [{ "match": 7, "out": "saved.json" }] }));
        let saved = scratch.json("show saved.json");
        assert_eq!((&saved["format"], &saved["bots"][1]["outside"]), (&json!(2), &json!(true)));
        scratch.run("show saved.json").exits(0).says("was played from outside");
        scratch.run(&format!("report saved.json --game {game}")).exits(0);
        scratch.run(&format!("verify saved.json --game {game} --rules-only")).exits(0);
        scratch.run(&format!("verify saved.json --game {game}")).exits(2).says("from outside").says("--rules-only");
        scratch.write("forged.json", scratch.read("saved.json").replace(",\"outside\":true", ""));
        assert_ne!(scratch.run(&format!("verify forged.json --game {game} --rules-only")).status, Some(0));
    }
}

#[test]
fn the_packed_form_says_the_same_as_json_and_legal_commands_are_no_violations() {
    let scratch = with_games();
    let wit = |game: &str| {
        let read = |path: &str| std::fs::read_to_string(checkout(path)).unwrap();
        match game {
            "nim" => scratch.read("nim/game.wit"),
            _ => read(&format!("wit/{game}.wit")) + read("wit/host.wit").split_once(';').unwrap().1,
        }
    };
    for game in ["arena", "baseball", "nim"] {
        let types = Interface::parse(&wit(game), game).unwrap();
        let rules = if game == "baseball" { "--set rounds=1 --set turn_limit=5" } else { "" };
        let [mut plain, mut packed] =
            ["", "--packed"].map(|form| Client::start(&scratch, &format!("--game {game} {rules} --legal {form}")));
        let actions = items(&plain.greeting["actions"]).to_vec();
        let start = json!({ "start": [{ "match": 0, "players": [null, null], "round": 3 }] });
        let [mut told, mut told_packed] = [plain.ask(start.clone()), packed.ask(start)];
        let mut choice = 0;
        while let Some(asked) = told["asked"].get(0).cloned() {
            let bytes = |key: &str| hex::decode(told_packed["asked"][0][key].as_str().unwrap()).unwrap();
            assert_eq!(bytes("packed"), types.observation.packed(&asked["observation"]), "{asked}");
            let mask = bytes("mask");
            let legal: Vec<_> = (0..actions.len()).filter(|action| mask[action / 8] >> (action % 8) & 1 == 1).collect();
            assert_eq!(json!(legal.iter().map(|&action| &actions[action]).collect::<Vec<_>>()), asked["legal"]);
            choice += 5;
            let action = legal[choice % legal.len()];
            told = plain.ask(json!({ "act": [{ "match": 0, "seat": asked["seat"], "command": actions[action] }] }));
            told_packed = packed.ask(json!({ "act": [{ "match": 0, "seat": asked["seat"], "action": action }] }));
        }
        assert!(told["hash"].is_string() && told == told_packed, "{game}");
        plain.ask(json!({ "save": [{ "match": 0, "out": "saved.json" }] }));
        let shown = scratch.run("show saved.json").exits(0).stdout;
        let rows = shown.lines().filter(|line| line.starts_with("outside") && line.ends_with('M'));
        let column = if game == "nim" { 3 } else { 1 };
        assert_eq!(rows.map(|row| row.split_whitespace().nth(column).unwrap()).collect::<Vec<_>>(), ["0", "0"]);
    }
}

#[test]
fn many_matches_end_as_each_would_alone_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let hashes = |jobs: usize, ids: &[usize]| {
        let mut client = Client::start(&scratch, &format!("--bot cadence --set tick_limit=20 --jobs {jobs}"));
        let start = |id: &usize| json!({ "match": id, "players": ["cadence", null], "round": id });
        let mut answer = client.send(json!({ "start": ids.iter().map(start).collect::<Vec<_>>() }).to_string());
        let mut hashes = std::collections::BTreeMap::new();
        while hashes.len() < ids.len() {
            let (over, open): (Vec<_>, Vec<_>) =
                items(&answer["matches"]).iter().partition(|it| it["hash"].is_string());
            hashes.extend(over.iter().map(|it| (it["match"].as_u64().unwrap(), it["hash"].clone())));
            let act = |it: &&Value| json!({ "match": it["match"], "action": it["step"].as_u64().unwrap() % 14 });
            answer = client.send(json!({ "act": open.iter().rev().map(act).collect::<Vec<_>>() }).to_string());
        }
        hashes
    };
    let all = hashes(2, &Vec::from_iter(0..4096));
    assert!(hashes(1, &[4095, 17]).iter().all(|(id, hash)| all[id] == *hash));
}

#[test]
fn nonsense_gets_an_error_and_changes_nothing() {
    let scratch = with_games();
    let mut client = Client::start(&scratch, "--bot cadence");
    client.ask(json!({ "start": [{ "match": 0, "players": [null, null] }] }));
    let good = r#"{"match":0,"seat":0,"action":0}"#;
    for (line, says) in [
        ("hello".into(), "the request is not valid"),
        ("7".into(), "an object with any of the keys"),
        ("[".repeat(100_000), "the request is not valid"),
        (r#"{"atc":[]}"#.into(), "unknown field `atc`"),
        (r#"{"start":[{"match":4096,"players":[null,null]}]}"#.into(), "from 0 to 4095"),
        (r#"{"start":[{"match":1,"players":[null]}]}"#.into(), "has 2 seats"),
        (r#"{"start":[{"match":1,"players":[null,"rusher"]}]}"#.into(), "with --bot"),
        (r#"{"start":[{"match":1,"players":[null,3]}]}"#.into(), "a player must be"),
        (r#"{"act":[{"match":0,"action":0}]}"#.into(), "say which one"),
        (r#"{"save":[{"match":0,"out":"x.json"}]}"#.into(), "it is not over"),
        (format!(r#"{{"act":[{good},{good}]}}"#), "seat 0 is not asked"),
        (format!(r#"{{"act":[{good},{{"match":1,"action":0}}]}}"#), "match 1: it has not been started"),
        (format!(r#"{{"act":[{good},{{"match":0,"action":14}}]}}"#), "the last is 13"),
        (format!(r#"{{"act":[{good},{{"match":0,"command":"fly"}}]}}"#), "must be like \"wait\""),
        (format!(r#"{{"act":[{good}],"stop":[0]}}"#), "both stop and act"),
    ] as [(String, &str); 15]
    {
        let answer = client.send(&line);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(says)), "{line:.80}: {answer}");
    }
    assert!(client.send(b"\xff\xfe")["error"].is_string());
    let status = client.send(format!("\r\n\u{feff}{{\"act\":[{good}]}}\r"))["matches"][0].clone();
    assert_eq!(
        (&status["step"], items(&status["asked"]).len(), &status["asked"][0]["seat"]),
        (&json!(0), 1, &json!(1))
    );

    let _ = client.child.stdin.as_mut().unwrap().write_all(&vec![b'x'; (16 << 20) + 1]);
    assert!(client.read()["error"].as_str().unwrap().contains("over 16MiB"));
    client.end().exits(2);
}

#[test]
fn a_game_failure_ends_one_match() {
    let scratch = with_games();
    let referee = scratch
        .read("nim/referee.js")
        .replace("advance(commands) {", "advance(commands) { if (commands[0] === 2) throw new Error('two');");
    scratch.write("nim/referee.js", referee);
    let mut client = Client::start(&scratch, "--game nim --bot random");
    client.ask(json!({ "start": ([0, 1].map(|id| json!({ "match": id, "players": [null, "random"] }))) }));
    let answer =
        client.send(json!({ "act": ([0, 1].map(|id| json!({ "match": id, "command": 2 - id }))) }).to_string());
    assert!(
        answer["matches"][0]["error"].as_str().unwrap().contains("two") && answer["matches"][1]["step"] == 2,
        "{answer}"
    );
}

#[test]
fn it_ends_when_the_client_dies_or_stalls() {
    let scratch = Scratch::new();
    let start = json!({ "start": Vec::from_iter((0..500).map(|id| json!({ "match": id, "players": [null, null] }))) });

    let mut gone = Client::start(&scratch, "");
    gone.ask(start.clone());
    drop(gone.child.stdin.take());
    gone.end().exits(0);

    let Client { mut child, answers, .. } = Client::start(&scratch, "");
    drop(answers);
    writeln!(child.stdin.as_mut().unwrap(), "{start}").unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(0));

    Client::start(&scratch, "--timeout 1").end().exits(2).says("neither wrote a line nor read one for 1 second");
    // The answer is far larger than a pipe holds.
    let mut deaf = Client::start(&scratch, "--timeout 1");
    writeln!(deaf.child.stdin.as_mut().unwrap(), "{start}").unwrap();
    deaf.end().exits(2).says("--timeout");
}
