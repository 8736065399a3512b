//! `bout report`, and the report that `bout league` leaves. What a browser makes of them is in tests/browser.

use std::fs;

use crate::support::Scratch;

const SMALL: &str = "league --bot rusher --bot turtle --per-pair 6 --out small";

#[test]
fn the_default_leagues_report_is_small_and_always_the_same() {
    let scratch = Scratch::new();
    scratch.run("league --out demo").exits(0).says("demo/report.html");
    let report = scratch.read("demo/report.html");
    assert!(report.len() < 2_000_000, "{} bytes", report.len());
    assert!(report.contains(scratch.json("show demo")["hash"].as_str().unwrap()));
    assert!(report.contains("40 of the 2,000 matches") && !report.contains("Logs are left out"));
    assert!(report.contains(" cycle\"><a href=\"#pair-"));

    fs::rename(scratch.path("demo"), scratch.path("moved")).unwrap();
    assert_eq!(scratch.json("report moved --jobs 1 --out again.html")["path"], "again.html");
    assert!(scratch.read("again.html") == report);
}

#[test]
fn a_verification_shows_only_for_the_league_that_it_was_run_on() {
    let scratch = Scratch::new();
    let report_after = |line: &str| {
        scratch.run(line).exits(0);
        scratch.run("report small").exits(0);
        scratch.read("small/report.html")
    };
    assert!(report_after(SMALL).contains("Not verified."));
    assert!(report_after("verify small --rules-only").contains("Checked against the rules only."));
    assert!(report_after("verify small --sample 2").contains("2 of the 6 matches again"));
    assert!(report_after("verify small").contains("Verified."));
    assert!(report_after("verify small --sample 2").contains("Verified."), "a lesser pass takes nothing away");
    assert!(report_after("league --resume --out small --bot sniper").contains("Not verified."));
    assert!(report_after("report small --verify").contains("the league&#39;s 18 matches again"));

    scratch.write("small/verification.json", "{");
    assert!(report_after("show small").contains("Not verified."));
}

#[test]
fn a_changed_bot_fails_the_verification_and_costs_only_the_logs() {
    let scratch = Scratch::new();
    scratch.run(SMALL).exits(0);
    scratch.run("verify small").exits(0);
    let bot = fs::read_dir(scratch.path("small/bots")).unwrap().next().unwrap().unwrap().path();
    fs::write(bot, "changed").unwrap();
    scratch.run("report small --verify").exits(1).says("does not verify").says("has no logs");
    let report = scratch.read("small/report.html");
    assert!(report.contains("Verification failed.") && report.contains("Logs are left out of 4 replays"));
}

#[test]
fn the_sample_has_the_size_asked_for() {
    let scratch = Scratch::new();
    scratch.run(SMALL).exits(0);
    for (size, held, words) in
        [(0, 0, "contains no replays"), (1, 1, "1 of the 6 matches"), (99, 6, "contains every match")]
    {
        scratch.run(&format!("report small --sample {size}")).exits(0);
        let report = scratch.read("small/report.html");
        assert_eq!(report.matches("<div id=\"replay-").count(), held);
        assert!(report.contains(words), "{words}");
    }
}

#[test]
fn one_match_has_a_page_that_tells_if_it_was_changed() {
    let scratch = Scratch::new();
    scratch.run(SMALL).exits(0);
    scratch.run("report small --match 5").exits(0).says("small/match-5.html");
    assert!(scratch.read("small/match-5.html").contains("<h1>turtle against rusher</h1>"));

    let mut replay = scratch.json("show small --match 5");
    scratch.write("one.json", format!("\u{feff}{replay}\r\n"));
    scratch.run("report one.json").exits(0);
    assert!(!scratch.read("one.html").contains("was changed"));

    replay["ticks"][0]["fighters"][0]["hp"] = 9.into();
    scratch.write("one.json", replay.to_string());
    scratch.run("report one.json").exits(0).says("was changed");
    assert!(scratch.read("one.html").contains("This replay was changed (tick 0"));
}

#[test]
fn bad_input_is_named_and_nothing_is_lost() {
    let scratch = Scratch::new();
    scratch.run(SMALL).exits(0);
    scratch.run("match rusher turtle --out replay.html").exits(0);
    scratch.write("empty/notes.txt", "hello");
    for (line, words) in [
        ("report nowhere", "nowhere"),
        ("report empty", "contains no league"),
        ("report empty/notes.txt", "not one JSON value"),
        ("report small --match 6", "there is no match 6"),
        ("report replay.html --verify", "need a league's folder"),
        ("report replay.html", "name another file"),
        ("report small --out small/league.db", "name another file"),
    ] {
        scratch.run(line).exits(2).says(words);
    }
    scratch.run("verify small").exits(0);
    scratch.run("verify replay.html").exits(0);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_not_written_through() {
    let scratch = Scratch::new();
    scratch.run(SMALL).exits(0);
    scratch.write("mine.txt", "mine");
    fs::remove_file(scratch.path("small/report.html")).unwrap();
    for name in ["small/report.html", "small/verification.json"] {
        std::os::unix::fs::symlink(scratch.path("mine.txt"), scratch.path(name)).unwrap();
    }
    scratch.run("report small --verify").exits(0);
    assert_eq!(scratch.read("mine.txt"), "mine");
}

#[test]
fn odd_names_stay_text_in_the_page_the_terminal_and_the_csv() {
    let scratch = Scratch::new();
    let names = ["<img src=x>", "\"한국어\", 'x'", "=1+1"];
    let bots = names.map(|name| format!("--bot={name}=rusher"));
    let league = scratch.run_args(&["league", "--per-pair=1", "--out=odd", &bots[0], &bots[1], &bots[2]]).exits(0);
    names.into_iter().fold(league, |league, name| league.says(name));

    let report = scratch.read("odd/report.html");
    assert!(!report.contains("<img") && report.contains("&#60;img src=x&#62;") && report.contains("&#34;한국어&#34;"));

    let csv = scratch.run("export odd --format csv").exits(0).stdout;
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
    let fields: Vec<String> = rows.flat_map(|row| row.iter().map(String::from).collect::<Vec<_>>()).collect();
    assert!(names.iter().all(|name| fields.iter().any(|field| field.ends_with(name))), "{csv}");
    assert!(!fields.iter().any(|field| field.starts_with('=')), "{csv}");
}
