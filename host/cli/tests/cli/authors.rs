//! Results that must not mislead an author, and mistakes that must not be dead ends.

use serde_json::json;

use crate::support::{Ran, Scratch, items, standing};

#[test]
fn a_league_shows_faults_and_forfeits_and_the_first_message() {
    let scratch = Scratch::new();
    scratch.write("broken.js", "throw new Error(\"no config\"); function bot() {}");
    let ran = scratch.run("league --bot a=broken.js --bot b=broken.js --per-pair 4 --out broken").exits(0);
    for words in ["violations  faults  forfeits", "The first fault of b is in match 0", "crash: Error: no config"] {
        assert!(ran.stdout.contains(words), "{words}: {}", ran.stdout);
    }
    for line in ["league --bot a=broken.js --bot b=broken.js --per-pair 4", "show broken"] {
        let league = scratch.json(line);
        assert_eq!([&standing(&league, "a")["faults"], &standing(&league, "a")["forfeits"]], [12, 4], "{line}");
    }
    assert!(scratch.read("broken/report.html").contains("Forfeits"));
    assert_eq!(standing(&scratch.json("league --per-pair 2"), "rusher")["faults"], 0);
}

#[test]
fn a_fault_that_is_no_violation_is_still_counted() {
    let scratch = Scratch::new();
    scratch.write(
        "late.js",
        "import 'bout'; export const observe = ({ ask }) => { if (ask === 'nothing') throw 1; return 123; };",
    );
    scratch.run("league --bot late.js --bot level1 --per-pair 2 --set rounds=1 --out late").exits(0);
    let league = scratch.json("show late");
    assert_eq!([&standing(&league, "late")["faults"], &standing(&league, "late")["violations"]], [2, 0]);
}

#[test]
fn the_charge_for_a_fault_is_never_shown_as_fuel_used() {
    let scratch = Scratch::new();
    scratch.write("wrong.js", "export default o => ({cmd: \"move\", dir: \"north\"})");
    for line in ["match wrong.js rusher --out match.json", "check wrong.js", "rerun match.json --bot wrong.js"] {
        let ran = scratch.run(line).exits(0).says("bad-answer");
        assert!(!ran.stdout.contains("120M") && !ran.stdout.contains("120,000,000"), "{}", ran.stdout);
    }
}

#[test]
fn an_obvious_gain_against_a_weak_field_is_decided_within_300_matches() {
    let scratch = Scratch::new();
    let comparison =
        scratch.json("compare planner cadence --against sniper --limit planner.fuel=200k --max-matches 300");
    assert_eq!(comparison["verdict"], "stronger");
    let reversed = scratch.json("compare cadence planner --against sniper --limit planner.fuel=200k --max-matches 300");
    assert_eq!(reversed["verdict"], "not-stronger");
}

#[test]
fn a_printed_seed_plays_that_match_again() {
    let scratch = Scratch::new();
    let first = scratch.json("match rusher sniper --seed spring");
    let seed = first["seed"].as_str().unwrap();
    scratch.run("match rusher sniper --seed spring").exits(0).says(&format!("match seed  {seed}"));
    scratch.run(&format!("match rusher sniper --seed {seed}")).exits(0).says("--match-seed plays that very board");
    assert_eq!(scratch.json(&format!("match rusher sniper --match-seed {seed}")), first);
}

#[test]
fn a_profile_of_a_stored_bot_says_so() {
    let scratch = Scratch::new();
    scratch.run("league --bot rusher --bot sniper --per-pair 2 --out spring").exits(0);
    scratch.run("profile rusher --league spring").exits(0).says("as spring stores it").says("without any later edit");
}

#[test]
fn matches_that_repeat_one_game_get_a_warning() {
    let scratch = Scratch::new();
    scratch.write("fixed.js", "import { baseball, param } from 'bout'; export const observe = ({ turn }) => baseball.allCodes(3)[turn + param('from', 0)];");
    let pair = "a=fixed.js b=fixed.js --param b.from=1 --game baseball --set rounds=1";
    for line in [format!("league --bot {}", pair.replacen(" b=", " --bot b=", 1)), format!("compare {pair}")] {
        scratch.run(&line).exits(0).says("the matches of a and b are repeats");
    }
    for line in ["league", "league --game baseball --per-pair 10", "compare sniper turtle"] {
        assert_eq!(scratch.run(line).exits(0).stderr.find("repeats"), None, "{line}");
    }
}

#[test]
fn check_says_how_much_fuel_was_needed() {
    let scratch = Scratch::new();
    let busy = "for (let i = 0; i < 30000; i++);";
    scratch.write("slow.js", format!("import 'bout'; export const observe = () => {{ {busy} return 'wait'; }};"));
    scratch.write("slow-start.js", format!("import 'bout'; {busy} export const observe = () => 'wait';"));
    for (bot, flag) in [("slow.js", "--fuel"), ("slow-start.js", "--start-fuel")] {
        let check = format!("check {bot} --bank 0 --set tick_limit=5 --strict");
        let ran = scratch.run(&format!("{check} {flag} 1M")).exits(1).says("needed");
        let advised = ran.stdout.trim_end().trim_end_matches('.').rsplit_once("allow it with ").unwrap().1;
        assert!(advised.starts_with(flag));
        scratch.run(&format!("{check} {advised}")).exits(0);
    }
    scratch.write("endless.js", "import 'bout'; export const observe = () => { for (;;); };");
    let trial = scratch.json("check endless.js --fuel 1M --bank 0");
    assert_eq!(trial["fuel_needed"], json!({ "fuel": 5_001_000_000u64, "returned": false, "is_start": false }));
}

#[test]
fn mistakes_lead_somewhere() {
    let scratch = Scratch::new();
    scratch.run("new hawk --lang js").exits(0);
    scratch.run("match hwak cadence").exits(2).says("did you mean ./hawk?");
    scratch.run("match hawk/bto.js cadence").exits(2).says("did you mean hawk/bot.js?");
    scratch.run("match hawk").exits(2).says("as in: bout match ./hawk ");
    Ran::of(scratch.command(&["build"]).current_dir(scratch.path("hawk/bout-sdk/bout"))).exits(0).says("../../bot.js");
    scratch.write("league.toml", "fuel = '20MB'\nmemory = '64MB'\nper_pair = 2");
    for line in [
        "match hawk cadence --fuel 20MB --memory 64MB",
        "match hawk cadence --limit hawk.fuel=20MB",
        "league league.toml",
    ] {
        let ran = scratch.run(line).exits(0).says("20MB looks like bytes");
        assert!(!ran.stderr.contains("64MB"));
    }
}

#[test]
fn logs_are_printed_under_their_steps() {
    let scratch = Scratch::new();
    scratch.write("says.js", "import 'bout'; let n = 0; export const observe = (seen) => { if (n++ === 2) console.log('hello'); return seen.ask ? 123 : 'wait'; };");
    for (foe, step_begins) in [("turtle", "    2  wait"), ("level1", "       turn 1 ")] {
        let printed = scratch.run(&format!("match says.js {foe} --logs")).exits(0).stdout;
        let lines: Vec<_> = printed.lines().collect();
        let at = lines.iter().position(|line| line.ends_with("says: hello")).unwrap();
        assert!(lines[at - 1].starts_with(step_begins), "{printed}");
    }
    let replay = scratch.json("match says.js turtle");
    let [a, b] = [0, 1].map(|seat| &replay["ticks"][0]["fighters"][seat]).map(|it| format!("{},{}", it["x"], it["y"]));
    scratch.run("match says.js turtle --ticks").exits(0).says(&format!(" {a} {b} "));
}

#[test]
fn a_flag_raises_the_logs_limit_and_drawings_have_room_of_their_own() {
    let scratch = Scratch::new();
    let bot = |body: &str| {
        format!("import {{ draw }} from 'bout'; export const observe = () => {{ {body}; return 'wait'; }};")
    };
    scratch.write("quiet.js", bot(""));
    scratch.write("loud.js", bot("for (let i = 0; i < 100; i++) draw.circle(i, 1, 2); console.log('x'.repeat(5000))"));
    let kept = |flags: &str| {
        let replay = scratch.json(&format!("match mine=loud.js turtle --logs {flags}"));
        assert_eq!(replay["hash"], scratch.json("match mine=quiet.js turtle")["hash"]);
        let lines = || items(&replay["logs"][0]).iter().flat_map(|entry| entry["text"].as_str().unwrap().lines());
        [
            lines().filter(|line| line.len() == 5000).count(),
            lines().filter(|line| line.starts_with("bout:draw {")).count(),
        ]
    };
    assert_eq!(kept(""), [52, 20_000]);
    assert_eq!(kept("--log-limit 1MiB"), [200, 20_000]);
    assert!(kept("--log-limit 10k")[1] < 4000);
    scratch.run("match loud.js turtle --logs").exits(0).says("--log-limit keeps more").says("[drew 100 shapes]");
}

#[test]
fn a_folders_sdk_can_be_updated_and_the_old_one_is_kept() {
    let scratch = Scratch::new();
    scratch.run("new hawk --lang c").exits(0);
    let current = scratch.read("hawk/bout-sdk/bout.h");
    scratch.write("hawk/bout-sdk/bout.h", "#error old");
    scratch.run("build hawk").exits(2).says("`bout build --update-sdk` replaces it");
    scratch.run("build hawk --update-sdk").exits(0).says("old-sdk-1");
    assert_eq!(
        [scratch.read("hawk/bout-sdk/bout.h"), scratch.read("hawk/.bout/old-sdk-1/bout.h")],
        [current, "#error old".into()]
    );
    scratch.run("build hawk --update-sdk").exits(0).says("up to date");
}
