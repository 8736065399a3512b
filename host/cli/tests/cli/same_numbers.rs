//! The terminal, the JSON, the report and the ladder show the same numbers for one league.

use serde_json::Value;

use crate::{
    ladder::server::{Server, script, token},
    support::{Ran, Scratch, items, standing},
};

/// A season of two house bots, a bot that crashes on one tick, and a bot that never gets past its start.
#[test]
fn every_view_of_a_season_has_the_same_standings_results_and_fuel() {
    let scratch = Scratch::new();
    scratch.write("flaky.js", "export default (obs) => { if (obs.tick === 2) throw 1; return { cmd: 'guard' }; }");
    scratch.write("dead.js", format!("throw new Error('no config'); {}", script("")));
    let server = Server::start(&scratch, "--bot rusher --bot turtle --per-pair 30");
    for bot in ["flaky", "dead"] {
        server.submit(&format!("{bot}.js"), &token(&scratch, bot)).exits(0);
    }
    scratch.run("season close --data data --out season.tar.gz").exits(0);
    Ran::of(scratch.program("tar").args(["xzf", "season.tar.gz"])).exits(0);
    scratch.run("report season-1").exits(0);

    let json = scratch.json("show season-1");
    let api = server.json("/api/seasons/1");
    let terminal = scratch.run("show season-1").exits(0).stdout;
    let report = scratch.read("season-1/report.html");
    let home = server.get("/seasons/1").text();
    let wins = server.get("/seasons/1/wins").text();
    let replays = scratch.json("export season-1");
    let tuned = scratch.json("tune season-1");
    let csv = scratch.run("export season-1 --format csv").exits(0).stdout;
    assert_eq!((&api["standings"], &api["pairs"]), (&json["standings"], &json["pairs"]));
    assert_eq!(items(&api["entries"]).len(), 4);

    for entry in items(&api["entries"]) {
        let name = entry["name"].as_str().unwrap();
        let own = standing(&json, name);
        let [won, drawn, lost] = ["won", "drawn", "lost"].map(|key| own[key].to_string());
        let [rating, low, high] = [&own["rating"], &own["interval"][0], &own["interval"][1]].map(elo);
        let score = score(own);
        let faults = format!("{} {}", own["faults"], own["forfeits"]);

        let row = terminal_row(&terminal, name, 0);
        let violations = bout_core::text::grouped(own["violations"].as_u64().unwrap());
        assert_eq!(row, format!("{score} {won} {drawn} {lost} {violations} {faults} {rating} {low} to {high}"));
        let expected = format!("{rating} {low} to {high} {low} to {high} {score} {won} {drawn} {lost} {faults}");
        assert_eq!(page_row(&report, "Standings", name), expected);
        assert_eq!(page_row(&home, "Standings", name), expected);

        let in_report = page_row(&report, "The score of each", name);
        assert_eq!(in_report, page_row(&wins, "The score of each", name));
        let results: Vec<_> = in_report.split(' ').filter(|cell| !cell.ends_with('%')).collect();
        assert_eq!(terminal_row(&terminal, name, 1).replace('·', "").split_whitespace().collect::<Vec<_>>(), results);

        let used = Used::of(items(&replays), name);
        let fuel = &entry["fuel"];
        assert_eq!(
            [&fuel["mean"], &fuel["max"], &fuel["start"], &entry["faults"]],
            [used.mean(), used.max(), used.start, used.faults]
        );
        let measured = items(&tuned["bots"]).iter().find(|bot| bot["name"] == name).unwrap();
        assert_eq!([&measured["max"], &measured["start"], &measured["faults"]], [used.max(), used.start, used.faults]);
        assert_eq!(csv_fuel(&csv, name), used.calls.iter().sum::<u64>());

        let [mean, max, start] = [used.mean(), used.max(), used.start].map(amount);
        let in_report = page_row(&report, "Fuel by bot", name);
        assert!(in_report.starts_with(&format!("{mean} {max} 20M ")) && in_report.ends_with(&start), "{in_report}");
        let page = server.get(&format!("/seasons/1/entries/{}", entry["entry"])).text();
        let on_ladder = page_row(&page, "Versions", name);
        assert!(on_ladder.ends_with(&format!("{mean} {max} {start} {}", used.faults)), "{on_ladder}");
    }

    let [flaky, dead] = ["flaky@1", "dead@1"].map(|name| Used::of(items(&replays), name));
    assert!(flaky.faults > 0 && (1..1_000_000).contains(&flaky.max()));
    assert_eq!((dead.calls.len(), dead.start, dead.faults), (0, 0, 270));
}

#[test]
fn a_match_a_trial_and_a_profile_leave_out_the_charge_for_a_fault() {
    let scratch = Scratch::new();
    scratch.write("flaky.js", "export default (obs) => { if (obs.tick === 2) throw 1; return { cmd: 'guard' }; }");
    let replay = scratch.json("match flaky.js rusher");
    assert_eq!(replay["ticks"][2]["fuel"][0], 120_000_000);

    let used = Used::of(&[replay], "flaky");
    let [mean, max, start] = [used.mean(), used.max(), used.start].map(amount);
    let printed = scratch.run("match flaky.js rusher").exits(0).stdout;
    let row = printed.lines().find(|line| line.starts_with("flaky ") && line.ends_with("20M")).unwrap();
    assert!(words(row).ends_with(&format!(" 1 {start} {mean} {max} 20M")), "{row}");

    let trial = scratch.json("check flaky.js");
    assert!(trial["faults"] == 6 && (1..1_000_000).contains(&trial["fuel"]["max"].as_u64().unwrap()), "{trial}");
    let calls = scratch.run("profile flaky.js --against rusher --top 3").exits(0).stdout;
    assert!(calls.lines().any(|line| words(line) == "– 2 tick 2 crash"), "{calls}");
}

/// A bot's fuel, counted here from the arena replays' JSON.
#[derive(Default)]
struct Used {
    calls: Vec<u64>,
    start: u64,
    faults: u64,
}

impl Used {
    fn of(replays: &[Value], name: &str) -> Self {
        let mut used = Self::default();
        for replay in replays {
            let Some(seat) = items(&replay["bots"]).iter().position(|bot| bot["name"] == name) else { continue };
            let starts = items(&replay["bots"][seat]["starts"]).iter().map(|fuel| fuel.as_u64().unwrap());
            let limit = &replay["bots"][seat]["limits"]["start_fuel"];
            used.start = starts.filter(|fuel| limit != fuel).fold(used.start, u64::max);
            for tick in items(&replay["ticks"]) {
                match tick["faults"][seat] {
                    Value::Null => used.calls.push(tick["fuel"][seat].as_u64().unwrap()),
                    _ => used.faults += 1,
                }
            }
        }
        used
    }

    fn mean(&self) -> u64 {
        self.calls.iter().sum::<u64>() / self.calls.len().max(1) as u64
    }

    fn max(&self) -> u64 {
        self.calls.iter().copied().max().unwrap_or(0)
    }
}

fn elo(rating: &Value) -> String {
    match rating.as_f64().unwrap().round_ties_even() as i64 {
        0 => "0".into(),
        whole => format!("{whole:+}"),
    }
}

fn score(standing: &Value) -> String {
    let [won, drawn, lost] = ["won", "drawn", "lost"].map(|key| standing[key].as_f64().unwrap());
    match (won + drawn / 2.0) / (won + drawn + lost) {
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        share => format!("{:.1}%", 100.0 * share),
    }
}

fn amount(fuel: u64) -> String {
    if fuel == 0 { "–".into() } else { bout_core::short_amount(fuel) }
}

fn csv_fuel(csv: &str, name: &str) -> u64 {
    let rows = csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    rows.filter_map(|cells| Some(cells[11 + cells[1..3].iter().position(|bot| *bot == name)?].parse::<u64>().unwrap()))
        .sum()
}

/// What follows a bot's name in the terminal's table of this number.
fn terminal_row(text: &str, name: &str, table: usize) -> String {
    let mut rows =
        text.lines().filter(|line| line.split_whitespace().nth(1) == Some(name) && !line.starts_with(['#', 'C']));
    words(rows.nth(table).unwrap().split_once(name).unwrap().1)
}

/// What follows a bot's name in the table whose label begins with `label`, with the page's dashes as hyphens.
fn page_row(page: &str, label: &str, name: &str) -> String {
    let table = page.split_once(&format!("<table aria-label=\"{label}")).unwrap().1.split_once("<tbody>").unwrap().1;
    let row = table.split("<tr>").find_map(|row| row.split_once(&format!(">{name}<"))).unwrap().1;
    let text: Vec<_> =
        row.split_once("</tr>").unwrap().0.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    let cells = text.iter().flat_map(|cell| cell.split_whitespace());
    cells
        .map(|cell| if cell == "–" { cell.into() } else { cell.replace(['−', '–'], "-") })
        .collect::<Vec<String>>()
        .join(" ")
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
