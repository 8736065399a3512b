//! A baseball match in words, for the terminal.

use bout_core::{AccountLine, Call, StepFilter};

use super::{
    Scored, VOID,
    scoresheet::{Round, Scoresheet, Turn},
    spell,
};
use crate::calls;

pub(super) fn lines(sheet: &Scoresheet, names: &[String; 2], is_shown: StepFilter<'_>) -> Vec<AccountLine> {
    let heading = [
        format!("A is {}, B is {}", names[0], names[1]),
        String::new(),
        "round  A hides  B hides  turns  score".into(),
    ];
    let mut lines = Vec::from(heading.map(AccountLine::from));
    let mut won = [0; 2];
    let mut step = 0;
    for (number, round) in sheet.rounds.iter().enumerate() {
        if let Some(winner) = round.winner {
            won[winner.index()] += 1;
        }
        let [a, b] = round.secrets.map(|secret| secret.map_or("void".into(), |code| spell(code, sheet.digits)));
        let (turns, score) = (round.turns.len(), format!("{}:{}", won[0], won[1]));
        let remarks = [vec![verdict(round, names)], violations(names, &round.calls)].concat().join("; ");
        lines.push(AccountLine::of_step(
            step,
            &format!("{number:>5}  {a:<7}  {b:<7}  {turns:>5}  {score:<7} {remarks}"),
        ));
        step += 1;

        for (number, turn) in round.turns.iter().enumerate() {
            let remarks = violations(names, &turn.calls).join("; ");
            if is_shown(step) || !remarks.is_empty() {
                lines.push(AccountLine::of_step(
                    step,
                    &format!("{:7}{} {remarks}", "", turn_line(number, turn, sheet.digits)),
                ));
            }
            step += 1;
        }
    }
    let closing = sheet.closing.iter().flat_map(|calls| calls::fault_remarks(names, calls));
    lines.extend(closing.map(|remark| format!("On the closing call {remark}, which changes nothing.").into()));
    lines
}

/// The round that is being played.
pub(super) fn sketch(sheet: &Scoresheet, names: &[String; 2]) -> Vec<String> {
    let Some(round) = sheet.rounds.last().filter(|round| !round.finished) else { return Vec::new() };
    let [a, b] = round.secrets.map(|secret| secret.map_or("void".into(), |code| spell(code, sheet.digits)));
    let turns = round.turns.iter().enumerate().map(|(number, turn)| turn_line(number, turn, sheet.digits));
    [format!("A is {} and hides {a}; B is {} and hides {b}", names[0], names[1])].into_iter().chain(turns).collect()
}

fn turn_line(number: usize, turn: &Turn, digits: u8) -> String {
    let [a, b] = turn.scores.map(|scored| guess(scored, digits));
    format!("turn {number:<3} A {a:<11} B {b:<11}")
}

fn verdict(round: &Round, names: &[String; 2]) -> String {
    let Some(winner) = round.winner else {
        return if round.finished { "drawn" } else { "unfinished" }.into();
    };
    let found = |seat: usize| {
        let last_guess = round.turns.last().and_then(|turn| turn.scores[seat]);
        last_guess.is_some_and(|scored| Some(scored.guess) == round.secrets[1 - seat])
    };
    let how = if found(0) == found(1) && !round.turns.is_empty() { ", by the larger secret" } else { "" };
    format!("{}{how}", names[winner.index()])
}

fn violations(names: &[String; 2], calls: &[Call; 2]) -> Vec<String> {
    let void = names.iter().zip(calls).filter(|(_, call)| call.answer == Ok(VOID));
    calls::fault_remarks(names, calls)
        .into_iter()
        .chain(void.map(|(name, _)| format!("{name} gives an invalid code")))
        .collect()
}

fn guess(scored: Option<Scored>, digits: u8) -> String {
    scored.map_or("void".into(), |Scored { guess, strikes, balls }| {
        format!("{} {strikes}S{balls}B", spell(guess, digits))
    })
}
