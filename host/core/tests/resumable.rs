//! The match, with games that the built-in ones can't stand for: turns, many seats, one seat, and failing rules.

use bout_core::{Answer, Fault, Finished, Limits, Match, Request, State};

const LIMITS: Limits = Limits { fuel: 10, bank: 25, start_fuel: 100, memory: 0, faults: 2 };

/// Asks the listed seats in each step, and keeps the answers. The command 13 breaks its rules.
struct Script {
    turns: Vec<Vec<usize>>,
    answers: Vec<Vec<Option<Answer<u8>>>>,
}

impl State for Script {
    type Setup = (usize, u64);
    type Observation = usize;
    type Command = u8;
    type Error = &'static str;

    fn is_to_act(&self, seat: usize) -> bool {
        self.turns[self.answers.len()].contains(&seat)
    }

    fn setup(&mut self, seat: usize, seed: u64) -> Result<(usize, u64), &'static str> {
        Ok((seat, seed))
    }

    fn observation(&mut self, _: usize) -> Result<usize, &'static str> {
        Ok(self.answers.len())
    }

    fn advance(&mut self, answers: &[Option<Answer<u8>>]) -> Result<(), &'static str> {
        self.answers.push(answers.into());
        if answers.iter().flatten().any(|answer| answer.command == Ok(13)) { Err("unlucky") } else { Ok(()) }
    }

    fn is_over(&self) -> bool {
        self.answers.len() == self.turns.len()
    }
}

fn begin(seats: u64, turns: &[&[usize]]) -> Match<Script> {
    let script = Script { turns: turns.iter().map(|&turn| turn.into()).collect(), answers: Vec::new() };
    Match::new(script, (0..seats).map(|seat| (1000 + seat, LIMITS))).unwrap()
}

/// Starts the seat if it needs that, answers, and gives the call's allowance.
fn answer(game: &mut Match<Script>, seat: usize, reply: Result<(u8, u64), Fault>) -> u64 {
    if let Request::Start { .. } = game.request(seat).unwrap() {
        game.submit_start(seat, Ok(((), 7))).unwrap();
    }
    let Request::Observe { observation, allowance } = game.request(seat).unwrap() else { panic!("it was started") };
    assert_eq!(observation, game.step() as usize);
    game.submit(seat, reply).unwrap();
    allowance
}

fn to_act(game: &Match<Script>) -> Vec<usize> {
    game.to_act().collect()
}

#[test]
fn only_a_seat_that_is_asked_starts_and_is_granted_fuel() {
    let mut game = begin(3, &[&[0], &[1], &[1], &[0]]);
    let mut allowances = Vec::new();
    for (seat, fuel) in [(0, 35), (1, 20), (1, 0), (0, 1)] {
        assert_eq!(to_act(&game), [seat]);
        allowances.push(answer(&mut game, seat, Ok((1, fuel))));
    }
    assert_eq!(allowances, [35, 35, 25, 10]);
    let Finished { state, starts, is_forfeit, .. } = game.finish();
    assert_eq!((starts, is_forfeit), (vec![vec![7], vec![7], vec![]], false));
    assert_eq!(state.answers[1], [None, Some(Answer { command: Ok(1), fuel: 20 }), None]);
}

#[test]
fn the_seats_of_one_step_may_answer_in_any_order() {
    let everybody: Vec<usize> = (0..40).collect();
    let play = |order: &[usize]| {
        let mut game = begin(40, &[&everybody]);
        for (answered, &seat) in order.iter().enumerate() {
            assert_eq!((to_act(&game).len(), game.step()), (40 - answered, 0));
            answer(&mut game, seat, Ok((100 + seat as u8, seat as u64)));
        }
        game.finish().state.answers
    };
    assert_eq!(play(&everybody), play(&everybody.iter().map(|seat| seat * 7 % 40).collect::<Vec<_>>()));
}

#[test]
fn a_seat_that_forfeits_is_not_asked_again_and_the_last_but_one_ends_the_match() {
    let mut game = begin(3, &[&[0, 1, 2], &[1], &[1], &[0, 1, 2], &[0, 1, 2], &[0, 1, 2]]);
    for (seat, reply) in [(0, Ok((1, 1))), (1, Err(Fault::Crash)), (2, Ok((1, 1))), (1, Ok((1, 11)))] {
        answer(&mut game, seat, reply);
    }
    // The third step asks only the seat that has forfeited, so it is played at once.
    assert_eq!((game.step(), to_act(&game)), (3, vec![0, 2]));
    for seat in [0, 2, 0, 2] {
        answer(&mut game, seat, if seat == 0 { Ok((1, 1)) } else { Err(Fault::BadAnswer) });
    }
    let Finished { state, forfeited_at, is_forfeit, .. } = game.finish();
    assert_eq!((forfeited_at, is_forfeit, state.answers.len()), (vec![None, Some(1), Some(4)], true, 5));
    assert_eq!(state.answers[1][1], Some(Answer { command: Err(Fault::OutOfFuel), fuel: 10 }));
    assert_eq!(state.answers[2], [None; 3]);
}

#[test]
fn a_lone_seat_restarts_with_a_new_seed_and_plays_until_it_forfeits() {
    let mut game = begin(1, &[&[0], &[0], &[0]]);
    let mut seeds = Vec::new();
    while !game.is_over() {
        let Request::Start { setup, seed, allowance } = game.request(0).unwrap() else { panic!("it never started") };
        assert_eq!((setup, allowance), ((0, seed), 100));
        seeds.push(seed);
        game.submit_start(0, Ok(((), 101))).unwrap();
    }
    assert_eq!(seeds, [1000, bout_core::seed::of_start(1000, 1)]);
    let Finished { state, starts, is_forfeit, .. } = game.finish();
    assert_eq!((starts, is_forfeit), (vec![vec![100, 100]], true));
    assert_eq!(state.answers, [[Some(Answer { command: Err(Fault::OutOfFuel), fuel: 0 })]; 2]);
}

#[test]
fn a_failure_of_the_rules_reaches_the_caller() {
    let mut game = begin(2, &[&[], &[1]]);
    game.submit_start(1, Ok(((), 0))).unwrap();
    assert_eq!(game.submit(1, Ok((13, 0))), Err("unlucky"));
}
