//! `tune`, against leagues that are really played.

use serde_json::{Value, json};

use crate::support::{Scratch, items};

const SPIN: &str = "export default (obs) => { while (obs.tick === 2); return { cmd: 'wait' }; }";
const CRASH: &str = "export default (obs) => { if (obs.tick === 4) throw 1; return { cmd: 'guard' }; }";

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("no number: {value}"))
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    items(list).iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

/// The limits of a sweep's point, or the recommended ones, as flags.
fn flags(budget: &Value) -> String {
    format!("--fuel {} --bank {} --start-fuel {}", budget["fuel"], budget["bank"], budget["start_fuel"])
}

/// An arena league that was really played.
struct Played {
    summary: Value,
    replays: Vec<Value>,
}

impl Played {
    fn new(scratch: &Scratch, league: &str) -> Self {
        let summary = scratch.json(&format!("league {league} --out played"));
        let lines = scratch.run("export played --format jsonl").exits(0).stdout;
        std::fs::remove_dir_all(scratch.path("played")).unwrap();
        Self { summary, replays: lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect() }
    }

    /// Each replay that a bot is in, with its seat.
    fn seats(&self, name: &str) -> impl Iterator<Item = (&Value, usize)> {
        let seats = self.replays.iter().flat_map(|replay| [(replay, 0), (replay, 1)]);
        seats.filter(move |&(replay, seat)| replay["bots"][seat]["name"] == name)
    }

    /// One field of each of a bot's calls.
    fn calls(&self, name: &str, field: &str) -> impl Iterator<Item = &Value> {
        self.seats(name)
            .flat_map(move |(replay, seat)| items(&replay["ticks"]).iter().map(move |tick| &tick[field][seat]))
    }

    fn starts(&self, name: &str) -> impl Iterator<Item = u64> {
        self.seats(name).flat_map(|(replay, seat)| items(&replay["bots"][seat]["starts"])).map(number)
    }

    fn ran_out(&self, name: &str) -> u64 {
        self.calls(name, "faults").filter(|fault| *fault == "out-of-fuel").count() as u64
    }

    #[track_caller]
    fn equals(&self, point: &Value) {
        let mut total = 0;
        assert_eq!(items(&point["standings"]).len(), items(&self.summary["standings"]).len());
        for (rank, standing) in items(&self.summary["standings"]).iter().enumerate() {
            let (name, swept) = (standing["name"].as_str().unwrap(), &point["standings"][rank]);
            for (key, figure) in standing.as_object().unwrap() {
                assert_eq!(&swept[key], figure, "{name}'s {key} at {}", flags(point));
            }
            assert_eq!(swept["rank"], rank + 1);
            assert_eq!(swept["faults"], self.calls(name, "faults").filter(|fault| !fault.is_null()).count());
            assert_eq!(number(&swept["out_of_fuel"]) + number(&swept["out_of_start_fuel"]), self.ran_out(name));
            total += self.calls(name, "fuel").map(number).chain(self.starts(name)).sum::<u64>();
        }
        assert_eq!(point["total_fuel"], total);
    }
}

#[test]
fn a_bot_never_runs_out_at_its_needs_and_does_just_below() {
    let scratch = Scratch::new();
    for bank in [0, 700, 3000] {
        let league = format!("--bot trapper-c --bot rusher --bot sniper --per-pair 4 --bank {bank}");
        for bot in items(&scratch.json(&format!("tune {league}"))["bots"]) {
            let (name, needs) = (bot["name"].as_str().unwrap(), number(&bot["needs"]));
            let ran_out = |fuel| Played::new(&scratch, &format!("{league} --limit {name}.fuel={fuel}")).ran_out(name);
            assert!(ran_out(needs) == 0 && ran_out(needs - 1) > 0, "{name} with a bank of {bank}");
            assert_eq!(bank == 0, bot["needs"] == bot["needs_with_no_bank"]);
        }
    }
}

#[test]
fn each_bots_figures_are_those_of_its_replays() {
    let (scratch, league) = (Scratch::new(), "--per-pair 3");
    let (tuned, played) = (scratch.json(&format!("tune {league}")), Played::new(&scratch, league));
    assert_eq!(items(&tuned["bots"]).len(), 5);
    for bot in items(&tuned["bots"]) {
        let name = bot["name"].as_str().unwrap();
        let mut calls: Vec<u64> = played.calls(name, "fuel").map(number).collect();
        calls.sort_unstable();
        let expected = [50, 99, 100].map(|percent| calls[(calls.len() * percent).div_ceil(100) - 1]);
        assert_eq!(["p50", "p99", "max"].map(|key| number(&bot[key])), expected);
        assert_eq!((number(&bot["start"]), &bot["needs"]), (played.starts(name).max().unwrap(), &json!(0)));
        let [index, tick] = ["match", "tick"].map(|key| number(&bot["max_at"][key]) as usize);
        assert!(items(&played.replays[index]["ticks"][tick]["fuel"]).contains(&bot["max"]));
    }
}

#[test]
fn the_sweep_equals_leagues_played_at_its_budgets() {
    let scratch = Scratch::new();
    scratch.write("crash.js", CRASH);
    // They have limits of their own (one the same as the league's), pace themselves, crash, and fail to start.
    let league = "--bot trapper --bot own=cadence --limit own.fuel=300k --bot saver=sniper --limit saver.bank=900 \
        --bot planner --bot crash.js --bot cold=rusher --limit cold.start_fuel=10 --per-pair 3 --set tick_limit=25";
    for (limits, budgets) in [("--fuel 300k", ""), ("--fuel 300k --bank 2k", "--budgets 0,300,1k,40k,1M")] {
        let tuned = scratch.json(&format!("tune {league} {limits} {budgets}"));
        let needs = ["trapper", "planner", "crash", "cold"].map(|name| named(&tuned["bots"], name)["needs"].is_null());
        assert_eq!(needs, [false, true, true, true]);
        let sweep = items(&tuned["sweep"]);
        assert!(sweep.len() >= 5 && sweep.iter().any(|point| point["results_changed"] != 0));
        sweep.iter().for_each(|point| Played::new(&scratch, &format!("{league} {}", flags(point))).equals(point));
    }
}

#[test]
fn only_matches_that_change_or_read_their_limits_are_played_again() {
    let (scratch, league) = (Scratch::new(), "--bot trapper --bot rusher --bot sniper --per-pair 10 --bank 0");
    let dearest = items(&scratch.json(&format!("tune {league}"))["bots"]).iter().map(|bot| number(&bot["max"])).max();
    let budget = dearest.unwrap() - 1;
    let played = Played::new(&scratch, &format!("{league} --fuel {budget}"));
    let changed = played.replays.iter().filter(|replay| replay.to_string().contains("out-of-fuel")).count();
    assert!((1..30).contains(&changed));
    let replayed = |flags: &str| -> Vec<u64> {
        let tuned = scratch.json(&format!("tune {league} {flags}"));
        items(&tuned["sweep"]).iter().map(|point| number(&point["replayed"])).collect()
    };
    assert_eq!(replayed(&format!("--budgets {budget}")), [changed as u64, 0, 0]);
    let with_planner = replayed("--bot planner --fuel 100k --set tick_limit=10 --budgets 200k");
    assert_eq!(with_planner[with_planner.len() - 2..], [0, 30]);
}

#[test]
fn the_lines_to_paste_make_a_league_file_in_which_nobody_runs_out() {
    let scratch = Scratch::new();
    scratch.write("mine.js", "export default () => ({ cmd: 'wait' })");
    let league = "per_pair = 2\n[bots]\ntrapper = 'trapper'\n'<i>\"한\\.x' = 'trapper-as'\nmine = 'mine.js'\n";
    scratch.write("league.toml", league);
    let told = scratch.run("tune league.toml --out page.html").exits(0).stdout;
    let tuned = scratch.json("tune league.toml");
    let recommended = told.split_once("for the top of the league file:").unwrap().1;
    let evened = &tuned["fairness"]["evened"];
    assert!(told.contains(evened["toml"].as_str().unwrap()));
    assert!(scratch.read("page.html").contains("&#60;i&#62;&#34;한") && !scratch.read("page.html").contains("<i>\""));

    scratch.write("plain.toml", format!("{recommended}{league}"));
    scratch.write("even.toml", format!("{recommended}{league}{}", evened["toml"].as_str().unwrap()));
    let (plain, even) = (Played::new(&scratch, "plain.toml"), Played::new(&scratch, "even.toml"));
    even.equals(&evened["results"]);
    assert_eq!(items(&evened["limits"]).len(), 3);
    for own in items(&evened["limits"]) {
        let name = own["name"].as_str().unwrap();
        let limits =
            |played: &Played| played.seats(name).map(|(replay, seat)| replay["bots"][seat]["limits"].clone()).next();
        assert_eq!(flags(&limits(&plain).unwrap()), flags(&tuned["recommended"]));
        assert_eq!(limits(&even).unwrap()["fuel"], own["fuel"]);
        assert_eq!([plain.ran_out(name), even.ran_out(name)], [0, 0]);
    }
    let factors = items(&tuned["fairness"]["languages"]);
    let [script, rust] = ["mine", "trapper"].map(|name| number(&named(&evened["limits"], name)["fuel"]) as f64);
    let factor =
        |language| factors.iter().find(|twin| twin["language"] == language).unwrap()["factor"].as_f64().unwrap();
    assert!((script / rust / (factor("js") / factor("rust")) - 1.0).abs() < 0.11);
}

#[test]
fn all_five_languages_play_each_strategy_alike() {
    for game in ["--bot rusher --bot turtle", "--bot level1 --bot level2 --set rounds=3"] {
        let fairness = Scratch::new().json(&format!("tune {game} --per-pair 1 --fairness"))["fairness"].take();
        let twins = items(&fairness["languages"]);
        assert_eq!((twins.len(), &twins[0]["factor"]), (7, &json!(1.0)));
        for script in ["js", "js_module", "python"] {
            assert!(
                twins.iter().any(|twin| twin["language"] == script && twin["factor"].as_f64() > Some(1.0)),
                "{fairness:#}"
            );
        }
        assert!(twins.iter().all(|twin| twin["same_play"] == true) && fairness["evened"].is_null(), "{fairness:#}");
    }
}

#[test]
fn the_recommendation_rescues_a_starved_bot_but_no_endless_loop() {
    let scratch = Scratch::new();
    scratch.write("spin.js", SPIN);
    scratch.write("slow.js", "export default () => { for (let i = 0; i < 2000; i++); return { cmd: 'wait' }; }");
    let league = "--bot rusher --bot spin.js --bot slow.js --per-pair 1 --set tick_limit=5";
    let tuned = scratch.json(&format!("tune {league} --fuel 10k --bank 0"));
    let played = Played::new(&scratch, &format!("{league} {}", flags(&tuned["recommended"])));
    assert!(played.ran_out("slow") == 0 && played.ran_out("spin") > 0);
    assert!(number(&tuned["recommended"]["fuel"]) <= 2_000_000);
    assert!(tuned["reasons"].to_string().contains("spin runs out even at 20M"), "{:#}", tuned["reasons"]);
}

#[test]
fn a_folder_any_threads_and_like_give_the_same_findings() {
    let (scratch, league) = (Scratch::new(), "--per-pair 4 --seed x --limit turtle.fuel=900 --limit turtle.bank=0");
    scratch.run(&format!("league {league} --out league")).exits(0);
    let mut expected = scratch.json(&format!("tune {league} --fuel 1M --jobs 1"));
    let mut found = scratch.json("tune league --fuel 1M --jobs 3 --like 2ms --out league");
    let [_, machine] = [&mut expected, &mut found].map(|tuned| tuned["this_machine"].take());
    assert_eq!(found, expected);
    let rate = number(&machine["like"]["fuel_per_millisecond"]);
    assert!(rate > 0 && number(&machine["like"]["fuel"]) / 2 == rate);
    assert!(scratch.read("league/tune.html").contains("On this machine"));
}

#[test]
fn mistakes_are_named() {
    let scratch = Scratch::new();
    scratch.write("league.toml", "per_pair = 1");
    scratch.run("tune --bot rusher").exits(2).says("nobody to play");
    scratch.run("tune --like 5").exits(2).says("with its unit");
    scratch.run("tune --budgets 1k,lots").exits(2).says("is not an amount");
    scratch.run("tune --language rusher=golang").exits(2).says("there is no language");
    scratch.run("tune --language nobody=go").exits(2).says("there is no bot");
    scratch.run("tune league.toml --out league.toml").exits(2).says("is a file, but not a page");
}

#[test]
fn a_language_that_could_not_start_on_the_recommended_fuel_is_named() {
    let ran = Scratch::new().run("tune --bot rusher --bot turtle --per-pair 1 --fairness").exits(0);
    let warning = ran.stderr.lines().find(|line| line.contains("too low to start")).unwrap();
    assert!(warning.contains("python") && !warning.contains("rust"), "{warning}");
}
