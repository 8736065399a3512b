//! Flags, league files and rules files.

use serde_json::json;

use crate::support::{Scratch, checkout};

const FLAGS: &str = "league --bot rusher --bot me=sub/mine.wasm --per-pair 4 --seed 7 --rules v2 --set cost.strike=3 \
                     --fuel 1e6 --bank 250k --start-fuel 1_000_000 --memory 8MiB --limit me.fuel=20k --salt me=x";

const FILE: &str = r#"
bots = ["rusher", "me=mine.wasm"]
game = "arena"
per_pair = 4
seed = 7
rules = "v2"
fuel = 1e6
bank = "250k"
start_fuel = 1_000_000
memory = "8MiB"
jobs = 1

[set]
cost.strike = 3

[limit.me]
fuel = "20k"

[salt]
me = "x"
"#;

fn with_a_bot() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("sub/mine.wasm", std::fs::read(checkout("bots/built/arena/sniper.wasm")).unwrap());
    scratch
}

#[test]
fn a_league_file_says_what_the_flags_do_however_it_was_saved() {
    let scratch = with_a_bot();
    let expected = scratch.json(FLAGS);
    let shouting =
        FILE.replace("per_pair", "Per-Pair").replace("v2", "V2").replace("arena", "Arena").replace("fuel", "FUEL");
    let utf16: Vec<u8> = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        [FILE.into(), format!("\u{feff}{}", FILE.replace('\n', "\r\n")).into_bytes(), shouting.into_bytes(), utf16]
    {
        scratch.write("sub/league.toml", saved);
        assert_eq!(scratch.json("league sub/league.toml"), expected);
    }

    scratch.write("sub/league.toml", format!("out = \"kept\"{FILE}"));
    scratch.json("league sub/league.toml --bank 0");
    let replay = scratch.json("show sub/kept --match 0");
    let limits = |fuel| json!({ "fuel": fuel, "bank": 0, "start_fuel": 1_000_000, "memory": 8 << 20, "faults": 3 });
    assert_eq!([&replay["bots"][0]["limits"], &replay["bots"][1]["limits"]], [&limits(20_000), &limits(1_000_000)]);
    assert_eq!([&replay["rules"]["energy_max"], &replay["rules"]["cost"]["strike"]], [3, 3]);
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_line() {
    let scratch = Scratch::new();
    for (second_line, cause) in [
        ("feul = 1", "did you mean fuel?"),
        ("fuel = 20M", "this is not TOML"),
        ("fuel =\u{a0}1", "a special space (U+00A0)"),
        ("```", "remove the ``` lines"),
        ("fuel = \"lots\"", "is not an amount"),
        ("memory = \"5GiB\"", "must be from 0 to 4GiB"),
        ("SEED = 2", "set twice"),
        ("per_pair = 0", "from 1 to"),
        ("bots = [\"rushr\"]", "did you mean rusher?"),
        ("bots = [\"gone.wasm\"]", "no such file"),
        ("rules = \"v3\"", "the choices are"),
        ("set.size = 0", "the rule size is 0"),
        ("limit.nobody.fuel = 1", "there is no bot \"nobody\""),
        ("limit.fuel = 1", "needs its name"),
        ("game = [\"arena\"]", "takes one value"),
    ] {
        scratch.write("league.toml", format!("seed = 1\n{second_line}\n"));
        let ran = scratch.run("league league.toml").exits(2).says("league.toml, line 2: ");
        assert!(ran.stderr.to_lowercase().contains(&cause.to_lowercase()), "{second_line}: {}", ran.stderr);
    }
}

#[test]
fn an_empty_file_is_not_taken_for_the_defaults() {
    let scratch = Scratch::new();
    scratch.write("empty.toml", "\u{feff}\r\n");
    for line in ["league empty.toml", "league --rules empty.toml"] {
        scratch.run(line).exits(2).says("empty.toml: it sets nothing");
    }
}

#[test]
fn a_rules_file_changes_a_preset() {
    let scratch = Scratch::new();
    scratch.write("tight.toml", "Size = 9\r\npreset = \"v1\"\r\n[cost]\r\ndash = 2\r\n");
    let by_flags = scratch.json("match rusher sniper --rules v1 --set size=9 --set cost.dash=2 --set hp=1");
    assert_eq!(scratch.json("match rusher sniper --rules tight.toml --set hp=1"), by_flags);
    scratch.run("match level1 random --rules tight.toml").exits(2).says("tight.toml, line 2");
}

#[test]
fn flags_that_make_no_sense_are_refused_by_name() {
    let scratch = Scratch::new();
    for (line, cause) in [
        ("league --set size=0", "the rule size is 0"),
        ("league --set cost.strike=6", "cost.strike is 6, above energy_max (5)"),
        ("league --game baseball --set digits=5", "the rule digits is 5"),
        ("league --set gravity=1", "there is no arena rule \"gravity\""),
        ("league --game chess", "there is no game \"chess\""),
        ("league --fuel 1.5", "not a whole number"),
        ("league --jobs 0", "from 1 to"),
        ("league --limit rusher=1", "NAME.LIMIT=N"),
        ("match rusher level1", "level1: it is a bot for baseball"),
        ("match rusher sniper --game baseball", "it is a bot for arena"),
        ("verify nowhere", "nowhere"),
        ("show .", "contains no league"),
    ] {
        assert_eq!(scratch.run(&format!("{line} --json")).exits(2).says(cause).stdout, "");
    }
}

#[test]
fn the_game_is_read_off_the_bots() {
    let scratch = Scratch::new();
    for (bots, game) in
        [("random random", "arena"), ("random level1", "baseball"), ("random random --game baseball", "baseball")]
    {
        assert_eq!(scratch.json(&format!("match {bots}"))["game"], game);
    }
}

#[test]
fn a_replay_never_replaces_a_bot() {
    with_a_bot().run("match sub/mine.wasm rusher --out ./sub/mine.wasm").exits(2).says("is one of the bots");
}
