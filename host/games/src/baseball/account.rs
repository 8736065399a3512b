//! A baseball match in words, for the terminal.

use bout_core::Call;

use super::{
    Scored, VOID,
    scoresheet::{Round, Scoresheet},
    spell,
};
use crate::calls;

pub(super) fn tell(sheet: &Scoresheet, names: &[String; 2], every_step: bool) -> Vec<String> {
    let mut lines = vec![format!("A is {}, B is {}", names[0], names[1]), String::new()];
    lines.push("round  A hides  B hides  turns  score".into());
    let mut won = [0; 2];
    for (number, round) in sheet.rounds.iter().enumerate() {
        if let Some(winner) = round.winner {
            won[winner.index()] += 1;
        }
        let [a, b] = round.secrets.map(|secret| secret.map_or("void".into(), |code| spell(code, sheet.digits)));
        let (turns, score) = (round.turns.len(), format!("{}:{}", won[0], won[1]));
        let remarks = [vec![verdict(round, names)], violations(names, &round.calls)].concat().join("; ");
        lines.push(format!("{number:>5}  {a:<7}  {b:<7}  {turns:>5}  {score:<7} {remarks}"));

        for (number, turn) in round.turns.iter().enumerate() {
            let remarks = violations(names, &turn.calls).join("; ");
            if every_step || !remarks.is_empty() {
                let [a, b] = turn.scores.map(|scored| guess(scored, sheet.digits));
                lines.push(format!("{:7}turn {number:<3} A {a:<11} B {b:<11} {remarks}", "").trim_end().to_owned());
            }
        }
    }
    let closing = sheet.closing.iter().flat_map(|calls| calls::fault_remarks(names, calls));
    lines.extend(closing.map(|remark| format!("On the closing call {remark}, which changes nothing.")));
    lines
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
