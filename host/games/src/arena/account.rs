//! An arena match in words, for the terminal.

use bout_core::{Call, Game};

use super::{Arena, Cell, Command};
use crate::calls;

pub(super) fn tell(mut arena: Arena, names: &[String; 2], steps: &[[Call; 2]], every_step: bool) -> Vec<String> {
    let opening = picture(&arena);
    let mut ticks = vec![format!("{:>5}  {:<9} {:<9} {:<8} energy", "tick", "A", "B", "hp")];
    for calls in steps {
        let tick = arena.tick;
        if arena.outcome().is_some() {
            break;
        }
        arena.advance(calls.map(|call| call.command::<Arena>()));
        let remarks = remarks(&arena, names, calls);
        if every_step || !remarks.is_empty() {
            let [a, b] = arena.fighters;
            let [played_a, played_b] = [a, b].map(|fighter| fighter.last.unwrap_or(Command::Wait));
            let (hp, energy) = (format!("{}:{}", a.hp, b.hp), format!("{}:{}", a.energy, b.energy));
            let line = format!("{tick:>5}  {played_a:<9} {played_b:<9} {hp:<8} {energy:<8} {}", remarks.join("; "));
            ticks.push(line.trim_end().to_owned());
        }
    }
    if ticks.len() == 1 {
        ticks = vec!["No strike reached its foe.".into()];
    }

    let width = 2 * usize::from(arena.rules.size) + 4;
    let mut lines = vec![format!("A is {}, B is {}", names[0], names[1]), String::new()];
    lines.push(format!("{:<width$}after tick {}", "start", arena.tick.saturating_sub(1)));
    lines.extend(opening.iter().zip(picture(&arena)).map(|(before, after)| format!("{before:<width$}{after}")));
    lines.push(String::new());
    lines.extend(ticks);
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
