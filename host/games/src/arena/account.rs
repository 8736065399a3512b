//! An arena match in words, for the terminal.

use bout_core::{AccountLine, Call, Game, StepFilter};

use super::{Arena, Cell, Command, Fighter};
use crate::calls;

pub(super) fn lines(
    mut arena: Arena,
    names: &[String; 2],
    steps: &[[Call; 2]],
    is_shown: StepFilter<'_>,
) -> Vec<AccountLine> {
    let opening = picture(&arena);
    let mut ticks = vec![format!("{:>5}  {:<9} {:<9} {:<12} {:<8} energy", "tick", "A", "B", "x,y", "hp").into()];
    for calls in steps {
        let tick = arena.tick;
        if arena.outcome().is_some() {
            break;
        }
        arena.advance(calls.map(|call| call.command::<Arena>()));
        let remarks = remarks(&arena, names, calls);
        if is_shown(tick.into()) || !remarks.is_empty() {
            let [a, b] = arena.fighters;
            let [played_a, played_b] = [a, b].map(|fighter| fighter.last.unwrap_or(Command::Wait));
            let (hp, energy) = (format!("{}:{}", a.hp, b.hp), format!("{}:{}", a.energy, b.energy));
            let cells = format!("{},{} {},{}", a.cell.x, a.cell.y, b.cell.x, b.cell.y);
            let remarks = remarks.join("; ");
            let line = format!("{tick:>5}  {played_a:<9} {played_b:<9} {cells:<12} {hp:<8} {energy:<8} {remarks}");
            ticks.push(AccountLine::of_step(tick.into(), &line));
        }
    }
    if ticks.len() == 1 {
        ticks = vec![String::from("No strike reached its foe.").into()];
    }

    let width = 2 * usize::from(arena.rules.size) + 4;
    let mut lines = vec![format!("A is {}, B is {}", names[0], names[1]), String::new()];
    lines.push(format!("{:<width$}after tick {}", "start", arena.tick.saturating_sub(1)));
    lines.extend(opening.iter().zip(picture(&arena)).map(|(before, after)| format!("{before:<width$}{after}")));
    lines.push(String::new());
    lines.into_iter().map(Into::into).chain(ticks).collect()
}

pub(super) fn sketch(mut arena: Arena, names: &[String; 2], steps: &[[Call; 2]]) -> Vec<String> {
    for calls in steps {
        arena.advance(calls.map(|call| call.command::<Arena>()));
    }
    let mut lines = picture(&arena);
    lines.push(String::new());
    for ((letter, name), Fighter { cell, hp, energy, .. }) in ["A", "B"].iter().zip(names).zip(arena.fighters) {
        lines.push(format!("{letter} is {name}, at {},{} with {hp} hp and {energy} energy", cell.x, cell.y));
    }
    lines
}

fn remarks(arena: &Arena, names: &[String; 2], calls: &[Call; 2]) -> Vec<String> {
    let mut remarks = calls::fault_remarks(names, calls);
    for (seat, foe) in [(0, 1), (1, 0)] {
        if let Some(asked) = arena.asked[seat].filter(|&asked| Some(asked) != arena.fighters[seat].last) {
            remarks.push(format!("{} can't afford {asked}", names[seat]));
        }
        if arena.aimed_at_foe(seat) {
            remarks.push(match arena.fighters[foe].last {
                Some(Command::Guard) => format!("{} blocks", names[foe]),
                _ => format!("{} hits", names[seat]),
            });
        }
    }
    remarks
}

fn picture(arena: &Arena) -> Vec<String> {
    let mark = |cell: Cell| match arena.fighters.iter().position(|fighter| fighter.cell == cell) {
        Some(seat) => ["A", "B"][seat],
        None if arena.board.is_open(cell) => ".",
        None => "#",
    };
    let size = arena.rules.size;
    (0..size).map(|y| (0..size).map(|x| mark(Cell { x, y })).collect::<Vec<_>>().join(" ")).collect()
}
