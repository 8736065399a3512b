//! Does in step 2 what the rule `trick` names, as the two scripts beside this folder do.

use std::{cell::Cell, hint::black_box};

use bout_sdk::{
    game::{Command, Observation, Rules, Setup},
    referee::{Outcome, Picture, Referee, Violation},
};

struct Unruly {
    trick: String,
    step: usize,
    /// A cell, so that `legal` and `draw` can misbehave.
    scores: Cell<[i64; 2]>,
}

fn deeper(depth: u32) -> u32 {
    if black_box(depth) == u32::MAX { 0 } else { black_box(deeper(depth + 1)) + 1 }
}

impl Unruly {
    fn does(&self, trick: &str) -> bool {
        black_box(&self.trick) == trick && self.step >= 2
    }

    fn add(&self, seat: usize, points: i64) {
        let mut scores = self.scores.get();
        scores[seat] += points;
        self.scores.set(scores);
    }
}

impl Referee for Unruly {
    fn new(Rules { trick }: Rules, _seats: u8, _seed: u64) -> Result<Self, String> {
        if trick == "refuse" {
            Err("no such rules".into())
        } else {
            Ok(Self { trick, step: 0, scores: Cell::default() })
        }
    }

    fn setup(&self, _seat: u8, seed: u64) -> Setup {
        Setup { seed }
    }

    fn to_act(&self) -> Vec<u8> {
        match () {
            _ if self.does("nobody") => vec![],
            _ if self.does("twice") => vec![0, 0],
            _ if self.does("stranger") => vec![2],
            _ => vec![self.step as u8 % 2],
        }
    }

    fn observation(&self, _seat: u8) -> Observation {
        let text = match () {
            _ if self.does("huge-text") => "x".repeat(2_000_000),
            // SAFETY: there is none; only the host reads it.
            _ if self.does("not-unicode") => unsafe { String::from_utf8_unchecked(vec![0xff]) },
            _ => String::new(),
        };
        Observation {
            total: self.scores.get().iter().sum::<i64>() as u32,
            weight: if self.does("nan") { f32::NAN } else { 0.5 },
            text,
            cells: vec![0; if self.does("huge-list") { 30_000_000 } else { 0 }],
        }
    }

    fn advance(&mut self, commands: &[Option<Command>]) -> Vec<Violation> {
        if self.does("crash") {
            bout_sdk::println!("about to crash");
            panic!("out of luck");
        }
        while self.does("loop") {}
        if self.does("recurse") {
            black_box(deeper(0));
        }
        while self.does("hoard") {
            black_box(vec![1u8; 1 << 20].leak());
        }
        let blamed = self.does("blame-stranger").then(|| Violation { seat: 9, why: "absent".into() });
        self.add(self.step % 2, commands[self.step % 2].unwrap_or(0).into());
        self.step += 1;
        blamed.into_iter().collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        let scores = match () {
            _ if self.step < 6 || self.does("endless") || self.does("nobody") => return None,
            _ if self.does("few-scores") => vec![1],
            _ if self.does("huge-score") => vec![1 << 60, 0],
            _ => self.scores.get().into(),
        };
        let reason = match () {
            _ if self.does("forfeit") => "forfeit".into(),
            _ if self.does("long-reason") => "y".repeat(500),
            _ => "done".into(),
        };
        Some(Outcome { scores, reason })
    }

    fn legal(&self, _seat: u8) -> Option<Vec<Command>> {
        self.add(0, self.does("legal-changes").into());
        Some(if self.does("legal-empty") { vec![] } else { vec![1, 2, 3] })
    }

    fn draw(&self, _seat: Option<u8>) -> Option<Picture> {
        self.add(0, self.does("draw-changes").into());
        assert!(!self.does("draw-crashes"), "no ink");
        while self.does("draw-loops") {}
        Some(Picture { width: 1.0, height: 1.0, shapes: vec![], caption: Some(format!("{:?}", self.scores.get())) })
    }
}

bout_sdk::referee!(Unruly);
