//! The rules of the game. After a change, run `bout game check` on the game's folder.

use bout_sdk::{
    Rng,
    game::{Command, Observation, Rules, Setup},
    referee::{Outcome, Picture, Referee, Shape, Violation, seat_colour},
};

const STONES_PER_ROW: u8 = 7;

/// One value referees one match. The types in `bout_sdk::game` are generated from game.wit.
struct Game {
    rules: Rules,
    seats: u8,
    stones: u8,
    /// For each stone that is gone, the seat that took it.
    taken_by: Vec<u8>,
    turn: u8,
}

impl Game {
    fn left(&self) -> u8 {
        self.stones - self.taken_by.len() as u8
    }

    fn max_take(&self) -> u8 {
        self.rules.max_take.min(self.left())
    }
}

impl Referee for Game {
    /// An error refuses the rules, with that message. Draw all random numbers from `seed`.
    fn new(rules: Rules, seats: u8, seed: u64) -> Result<Self, String> {
        if rules.stones < 1 || rules.max_take < 1 {
            return Err("stones and max_take must be at least 1".into());
        }
        let stones = rules.stones - Rng::new(seed).below(u32::from(rules.stones / 2) + 1) as u8;
        Ok(Self { rules, seats, stones, taken_by: Vec::new(), turn: 0 })
    }

    /// What a bot is told when it starts or restarts. `seed` is that bot's own.
    fn setup(&self, seat: u8, seed: u64) -> Setup {
        Setup { seed, seat, rules: self.rules }
    }

    /// The seats that are asked in this step, all at once.
    fn to_act(&self) -> Vec<u8> {
        vec![self.turn]
    }

    /// What an asked seat sees. Leave out whatever it must not know.
    fn observation(&self, _seat: u8) -> Observation {
        Observation { left: self.left() }
    }

    /// Plays one step, and returns its violations. `commands` has an item for every seat: `None` if that seat was not
    /// asked, faulted or has forfeited. The match must go on whatever a bot answers.
    fn advance(&mut self, commands: &[Option<Command>]) -> Vec<Violation> {
        let seat = self.turn;
        let mut take = commands[usize::from(seat)].unwrap_or(1);
        let mut violations = Vec::new();
        if !(1..=self.max_take()).contains(&take) {
            let why = format!("asked for {take} stones, but may take 1 to {}", self.max_take());
            violations.push(Violation { seat, why });
            take = 1;
        }
        self.taken_by.extend(vec![seat; take.into()]);
        self.turn = (seat + 1) % self.seats;
        violations
    }

    /// `None` while the match goes on. There is one score for each seat, and higher is better.
    fn outcome(&self) -> Option<Outcome> {
        if self.left() > 0 {
            return None;
        }
        let winner = *self.taken_by.last()?;
        let scores = (0..self.seats).map(|seat| i64::from(seat == winner)).collect();
        Some(Outcome { scores, reason: "last stone".into() })
    }

    /// Optional. The commands that cause no violation now. It gives the game its `random` house bot.
    fn legal(&self, _seat: u8) -> Option<Vec<Command>> {
        Some((1..=self.max_take()).collect())
    }

    /// Optional. The position as this seat may see it, or all of it for `None`.
    fn draw(&self, seat: Option<u8>) -> Option<Picture> {
        let width = f32::from(STONES_PER_ROW + 1);
        let height = f32::from(self.stones.div_ceil(STONES_PER_ROW) + 1);
        let mut shapes = vec![Shape::rounded_rect(0.0, 0.0, width, height, 0.3).fill("floor")];
        for stone in 0..self.stones {
            let x = f32::from(1 + stone % STONES_PER_ROW);
            let y = f32::from(1 + stone / STONES_PER_ROW);
            // A shape with an id changes smoothly between steps.
            let circle = |radius| Shape::circle(x, y, radius).id(format!("stone{stone}"));
            if let Some(&taker) = self.taken_by.get(usize::from(stone)) {
                shapes.push(circle(0.2).fill(seat_colour(taker)));
                continue;
            }
            let take = stone - self.taken_by.len() as u8 + 1;
            if seat == Some(self.turn) && take <= self.max_take() {
                // A human player answers by clicking a shape that has a command.
                shapes.push(circle(0.4).fill("paper").stroke(seat_colour(self.turn), 0.06).command(take));
                shapes.push(Shape::text(x, y, take.to_string(), 0.4).fill("ink").command(take));
            } else {
                shapes.push(circle(0.4).fill("wall"));
            }
        }
        let caption = format!("{} of {} stones left", self.left(), self.stones);
        Some(Picture::new(width, height, shapes).caption(caption))
    }
}

bout_sdk::referee!(Game);
