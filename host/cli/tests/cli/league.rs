//! `league`, and what its folder promises.

use std::{fs, process::Stdio, thread, time::Duration};

use serde_json::{Value, json};

use crate::support::{Ran, Scratch, checkout, items, pair};

/// It moves with the house bots' bytes and with the meter.
const DEFAULT_LEAGUE_HASH: &str = "ad8a9841c221da5f5870e8e127338709a1ff5fbb7f860aad023f3a88f1aaf594";

const SMALL: &str = "league --bot rusher --bot turtle --per-pair 6";

fn replays(scratch: &Scratch, folder: &str) -> Vec<Value> {
    items(&scratch.json(&format!("export {folder}"))).to_vec()
}

#[test]
fn the_default_league_plays_and_verifies_in_another_place() {
    let scratch = Scratch::new();
    let played = scratch.run("league --out demo").exits(0).says("5 bots, 2,000 matches").says(DEFAULT_LEAGUE_HASH);
    played.says("Cycle: rusher beats sniper beats turtle beats rusher");
    fs::rename(scratch.path("demo"), scratch.path("moved ü")).unwrap();
    scratch.run_args(&["verify", "moved ü"]).exits(0).says("2000/2000");
}

#[test]
fn the_hash_is_the_same_on_any_threads_and_with_any_cache() {
    let scratch = Scratch::new();
    let hash = |jobs: &str, cache: &str| {
        let mut command = scratch.command(&["league", "--json", "--jobs", jobs]);
        Ran::of(command.env("BOUT_CACHE_DIR", scratch.path(cache))).exits(0).json()["hash"].clone()
    };
    assert_eq!(hash("2", "cache"), DEFAULT_LEAGUE_HASH, "cold");
    assert_eq!(hash("1", "cache"), DEFAULT_LEAGUE_HASH, "warm");

    let cached: Vec<_> = fs::read_dir(scratch.path("cache")).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(cached.len(), 5);
    for (number, path) in cached.iter().enumerate() {
        let mut bytes = fs::read(path).unwrap();
        bytes[5000..6000].fill(0xcc);
        fs::write(path, &bytes[..bytes.len() * number / 4]).unwrap();
    }
    assert_eq!(hash("8", "cache"), DEFAULT_LEAGUE_HASH, "damaged");
    scratch.write("file", "");
    assert_eq!(hash("2", "file/cache"), DEFAULT_LEAGUE_HASH, "unwritable");
}

#[test]
fn the_schedule_goes_by_names_then_pairs_then_legs() {
    let scratch = Scratch::new();
    let league = scratch.json("league --bot a=turtle --bot rusher --bot Z=sniper --bot rusher --per-pair 3 --out one");
    let matches = replays(&scratch, "one");
    let seated: Vec<_> =
        matches.iter().map(|replay| format!("{} {}", replay["bots"][0]["name"], replay["bots"][1]["name"])).collect();
    assert_eq!(seated[..4], [r#""Z" "a""#, r#""a" "Z""#, r#""Z" "a""#, r#""Z" "rusher""#]);
    assert_eq!(seated[17], r#""rusher" "rusher-2""#);
    assert!(matches[0]["board"] == matches[1]["board"] && matches[1]["seed"] != matches[2]["seed"]);
    assert_eq!(items(&league["pairs"]).len(), 12);

    assert_eq!(scratch.json("league --bot rusher --bot rusher --bot Z=sniper --bot a=turtle --per-pair 3"), league);
    assert_eq!(scratch.json("show one"), league);
    assert_eq!(scratch.json("match Z=sniper a=turtle"), matches[0]);
    assert_eq!(scratch.json("match a=turtle Z=sniper"), matches[1]);
    assert_eq!(scratch.json("show one --match 17"), matches[17]);
    scratch.run("show one --match 18").exits(2).says("the league has 18 matches");
}

#[test]
fn adding_a_bot_plays_only_its_pairings() {
    let scratch = Scratch::new();
    let before = scratch.json(&format!("{SMALL} --seed x --rules v2 --limit turtle.fuel=1M --out grown"));
    scratch
        .run(&format!("{SMALL} --seed x --rules v2 --limit turtle.fuel=1M --bot sniper --out grown"))
        .exits(0)
        .says("Played 12 matches, and kept 6");
    let after = scratch
        .run("league --resume --bot cadence --out grown --json")
        .exits(0)
        .says("Played 18 matches, and kept 18")
        .json();
    assert_eq!(pair(&after, "rusher", "turtle"), pair(&before, "rusher", "turtle"));
    assert_eq!(
        after,
        scratch.json(&format!("{SMALL} --seed x --rules v2 --limit turtle.fuel=1M --bot sniper --bot cadence"))
    );
    scratch.run("verify grown").exits(0).says("36/36");
}

#[test]
fn other_settings_are_refused_and_change_nothing() {
    let scratch = Scratch::new();
    scratch.json(&format!("{SMALL} --out kept"));
    let before = fs::read(scratch.path("kept/league.db")).unwrap();
    for (line, cause) in [
        (format!("{SMALL} --seed 1"), r#"its seed is "0", not "1""#),
        (format!("{SMALL} --set cost.strike=3"), "its rule cost.strike is 2, not 3"),
        (format!("{SMALL} --fuel 1M"), "its fuel is 20000000, not 1000000"),
        (format!("{SMALL} --limit turtle.bank=0"), "turtle's bank is 100000000, not 0"),
        (format!("{SMALL} --salt turtle=pepper"), "turtle's salt"),
        ("league --bot rusher --bot turtle --per-pair 8".into(), "its --per-pair is 6, not 8"),
        ("league --bot rusher --bot sniper --per-pair 6".into(), r#"it has the bot "turtle""#),
        ("league --bot rusher --bot turtle=sniper --per-pair 6".into(), "different bytes"),
        ("league --bot level1 --bot random --per-pair 6".into(), "its game"),
        ("league --resume --seed 1".into(), "its seed"),
        ("league --resume --bot turtle=sniper".into(), "different bytes"),
    ] {
        scratch.run(&format!("{line} --out kept")).exits(2).says("kept: ").says(cause);
        assert!(fs::read(scratch.path("kept/league.db")).unwrap() == before, "{line}");
        assert_eq!(fs::read_dir(scratch.path("kept/bots")).unwrap().count(), 2, "{line}");
    }
}

#[test]
fn a_report_is_written_only_when_wanted_and_never_over_somebody_elses() {
    let scratch = Scratch::new();
    scratch.json(&format!("{SMALL} --out bare --no-report"));
    assert!(!scratch.path("bare/report.html").exists());
    scratch.write("mine/report.html", "my own");
    scratch.run(&format!("{SMALL} --out mine")).exits(2).says("report.html");
    assert_eq!(scratch.read("mine/report.html"), "my own");
}

#[test]
fn a_killed_league_keeps_what_it_had_and_admits_no_second_writer() {
    const LINE: &str = "league --per-pair 3000 --jobs 1 --out long";
    let scratch = Scratch::new();
    let stored = || {
        let shown = scratch.run("show long --json");
        if shown.status == Some(0) { shown.json()["matches"].as_u64().unwrap() } else { 0 }
    };
    let signal =
        |name: &str, id: u32| Ran::of(scratch.program("sh").args(["-c", &format!("kill -{name} {id}")])).exits(0);
    let mut kept = 0;
    for _ in 0..3 {
        let mut writer = scratch.command(&LINE.split(' ').collect::<Vec<_>>()).stdout(Stdio::null()).spawn().unwrap();
        let seen = loop {
            match stored() {
                seen if seen > kept => break seen,
                _ => assert!(writer.try_wait().unwrap().is_none(), "it ended before it stored anything"),
            }
            thread::sleep(Duration::from_millis(5));
        };
        // Stopped, so that it still holds the folder however slowly the second one starts.
        signal("STOP", writer.id());
        let second = scratch.run(LINE);
        writer.kill().unwrap();
        writer.wait().unwrap();
        second.exits(2).says("another bout is writing");
        kept = stored();
        assert!(kept >= seen);
    }
    scratch.run("verify long --rules-only").exits(1).says("missing from here");
    assert_eq!(scratch.json(LINE), scratch.json("league --per-pair 3000"));
    scratch.run("verify long --sample 50").exits(0).says("50/50");
}

#[test]
fn the_documented_layout_gives_the_same_hashes() {
    let scratch = Scratch::new();
    for (folder, line) in [
        ("arena", "--bot 한=random --bot cadence --bot sniper --limit sniper.start_fuel=9 --set size=9"),
        ("baseball", "--bot random --bot level1 --bot filter-low --limit level1.fuel=200 --limit level1.bank=0"),
    ] {
        let league = scratch.json(&format!("league {line} --per-pair 4 --out {folder}"));
        assert!(league["endings"].get("forfeit").is_some() && league["endings"].as_object().unwrap().len() > 1);
        scratch.write("replays", scratch.run(&format!("export {folder} --format jsonl")).exits(0).stdout);
        let mut python = scratch.program("python3");
        python.arg(checkout("scripts/hash-replay.py")).stdin(fs::File::open(scratch.path("replays")).unwrap());
        Ran::of(&mut python).exits(0).says("12/12").says(league["hash"].as_str().unwrap());
    }
}

#[test]
fn names_stay_text_in_the_csv() {
    let scratch = Scratch::new();
    scratch
        .run_args(&["league", "--bot", "=1+1=rusher", "--bot", "a,\"b\" 한=sniper", "--per-pair", "2", "--out", "odd"])
        .exits(0);
    let csv = scratch.run("export odd --format csv").exits(0).stdout;
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][1], &rows[0][2], &rows[1][0]], ["'=1+1", "a,\"b\" 한", "1"]);
    assert_eq!(json!(rows[1][14]), replays(&scratch, "odd")[1]["hash"]);
    scratch
        .run_args(&["match", "\x1b[2J=rusher", "sniper"])
        .exits(2)
        .says("contains a control character")
        .says("\\u{1b}");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let scratch = Scratch::new();
    scratch.json(&format!("{SMALL} --out small"));
    for args in [&["export", "small"][..], &["show", "small"], &["bots", "--json"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Ran::of(scratch.command(args).stdout(writer)).exits(0).stderr, "");
    }
}
