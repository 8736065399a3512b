//! The SDK's printing, and its stand-in for the host.

use bout_sdk::{host, testing};

#[test]
fn printed_text_is_logged_line_by_line() {
    let lines = testing::capture_log(|| {
        bout_sdk::print!("one ");
        bout_sdk::eprintln!("{}\n\ntwo", 1);
        bout_sdk::println!();
        bout_sdk::print!("unfinished");
    });
    assert_eq!(lines, ["one 1", "", "two", "", "unfinished"]);
}

#[test]
fn dbg_shows_and_returns_its_values() {
    let lines = testing::capture_log(|| assert_eq!(bout_sdk::dbg!(1 + 1, "a"), (2, "a")));
    let shown: Vec<_> = lines.iter().map(|line| line.split_once("] ").unwrap().1).collect();
    assert_eq!(shown, ["1 + 1 = 2", r#""a" = "a""#]);
}

#[test]
fn a_line_too_long_for_the_host_is_split_between_characters() {
    let line = "한".repeat(50_000);
    let lines = testing::capture_log(|| host::log(&line));
    assert_eq!(lines.iter().map(String::len).collect::<Vec<_>>(), [65_535, 65_535, 18_930]);
    assert_eq!(lines.concat(), line);
}

#[test]
fn fuel_runs_down_as_it_is_read() {
    let budget = host::Budget { fuel: 15_000, bank: 1 };
    testing::grant(budget);
    assert_eq!(host::budget(), budget);
    assert_eq!([(); 3].map(|()| host::fuel_left()), [15_001, 5_001, 0]);
}
