//! What the bot of each game does besides playing. `probe_cases.py` says what it must log.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hasher};

use bout_sdk::draw::{self, Style};
use bout_sdk::{host, param, print, println};

pub struct Probe {
    pub calls: u32,
}

impl Probe {
    pub fn start() -> Self {
        log_params();
        Self { calls: 0 }
    }

    pub fn observe(&mut self) {
        self.calls += 1;
        if self.calls == 1 {
            log_params();
            draw_shapes();
            for _ in 0..param("readings", 0) {
                assert_eq!(param("long", ""), param("long", String::new()));
            }
        }
        // This runs out of fuel in a match, but it ends in a replay.
        while self.calls == param("stall", 0) && host::fuel_left() > 0 {}
    }
}

fn log_params() {
    let (byte, large): (u8, i64) = (param("byte", 7), param("large", -1));
    print!("{} {} {byte} {large} ", param("flag", false), param("count", 3));
    println!("{} {} [{}]", param("ratio", 0.5), param("single", 0.25f32), param("name", "plain"));
}

fn draw_shapes() {
    print!("half ");
    draw::circle(1u8, 2usize, 0.5, "bad");
    println!("a line");
    draw::rect(-1, 2, 3.5f32, 1e300, Style::new("good").stroke("text").stroke_width(0.25).opacity(1));
    draw::line([(0, 0), (1, 2)], "accent");
    draw::polygon([(0.0, 0.0), (1.5, 0.0), (0.0, 1.0)].iter(), "");
    draw::text(1, 2, "a \"b\" \\ \n\t\0\u{85}\u{2028} é🎲", Style::new("").size(0.5).align("end"));

    draw::circle(f64::NAN, 0, 1, "");
    draw::circle(0, 0, 1, Style::new("").opacity(f64::INFINITY));
    draw::line([(0.0, f32::NEG_INFINITY)], "");
    draw::polygon(std::iter::repeat((100_000, 100_000)), "");
    draw::text(0, 0, "é".repeat(33_000), "");
}

/// Stands for a value that is too long for the log.
#[allow(dead_code)]
pub fn digest(value: &impl Debug) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(format!("{value:?}").as_bytes());
    hasher.finish()
}

#[test]
fn a_test_sets_parameters_and_captures_shapes() {
    use bout_sdk::testing::{capture_log, capture_shapes, clear_params, set_param};

    set_param("count", 9);
    assert_eq!(param("count", 3), 9);
    clear_params();
    assert_eq!(param("count", 3), 3);
    assert_eq!(capture_log(draw_shapes), ["half a line"]);
    assert_eq!(capture_shapes(|| draw::circle(1, 2, 3, "")), [r#"{"shape":"circle","x":1,"y":2,"r":3}"#]);
}
