//! The arena's own rules.

use bout_core::{Digest, Game, Outcome, Seat};
use bout_games::{
    GAMES,
    arena::{Arena, Board, Cell, Command, Direction, Rules},
};
use proptest::{collection::vec, option, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::players::seeded;

/// The cases come from a separate implementation of the rules, written with the game's specification.
#[test]
fn single_ticks_resolve_as_published() {
    let data: Value = serde_json::from_str(include_str!("arena-ticks.json")).unwrap();
    let walls: Vec<_> = data["walls"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    let cases = data["cases"].as_array().unwrap();
    assert!(cases.len() > 20);
    for case in cases {
        let (_, rules) = Arena::presets().into_iter().find(|(name, _)| case["rules"] == *name).unwrap();
        let before = |seat: usize, key: &str| case["before"][seat][key].as_u64().unwrap() as u8;
        let starts = [0, 1].map(|seat| Cell { x: before(seat, "x"), y: before(seat, "y") });
        let mut arena = Arena::on(Board::from_picture(&walls, starts), Rules { size: 5, ..rules });
        for seat in [0, 1] {
            (arena.fighters[seat].hp, arena.fighters[seat].energy) = (before(seat, "hp"), before(seat, "energy"));
            arena.violations[seat] = before(seat, "violations").into();
        }

        arena.advance([0, 1].map(|seat| case["asked"][seat].as_str().map(|name| Command::named(name).unwrap())));
        let after = [0, 1].map(|seat| {
            let (fighter, violations) = (arena.fighters[seat], arena.violations[seat]);
            json!({"x": fighter.cell.x, "y": fighter.cell.y, "hp": fighter.hp, "energy": fighter.energy, "violations": violations})
        });
        assert_eq!(json!(after), case["after"], "{}", case["name"]);
        assert_eq!(
            json!(arena.fighters.map(|fighter| fighter.last.unwrap().name())),
            case["played"],
            "{}",
            case["name"]
        );
    }
}

#[test]
fn a_match_ends_by_knock_out_or_by_hp() {
    let ending = |hp: [u8; 2], tick| {
        let mut arena = Arena::new(&Rules::STANDARD, Digest::default());
        (arena.fighters[0].hp, arena.fighters[1].hp, arena.tick) = (hp[0], hp[1], tick);
        arena.outcome().map(|Outcome { winner, reason }| (winner, reason.into_owned()))
    };
    assert_eq!(ending([1, 3], 199), None);
    assert_eq!(ending([1, 0], 5), Some((Some(Seat::First), "ko".into())));
    assert_eq!(ending([0, 1], 200), Some((Some(Seat::Second), "ko".into())));
    assert_eq!(ending([0, 0], 200), Some((None, "double-ko".into())));
    assert_eq!(ending([1, 2], 200), Some((Some(Seat::Second), "tick-limit".into())));
    assert_eq!(ending([2, 2], 200), Some((None, "tick-limit".into())));
}

#[test]
fn a_cost_above_the_most_energy_is_refused_by_name() {
    let mut draft = GAMES[0].preset("v2").unwrap();
    draft.set("cost.guard", "4").unwrap();
    assert!(draft.finish().err().unwrap().to_string().starts_with("the rule cost.guard is 4, above energy_max (3)"));
}

fn turned(command: Command) -> Command {
    let opposite = |direction| match direction {
        Direction::North => Direction::South,
        Direction::South => Direction::North,
        Direction::East => Direction::West,
        Direction::West => Direction::East,
    };
    match command {
        Command::Move(direction) => Command::Move(opposite(direction)),
        Command::Dash(direction) => Command::Dash(opposite(direction)),
        Command::Strike(direction) => Command::Strike(opposite(direction)),
        still => still,
    }
}

fn any_answer() -> impl Strategy<Value = Option<Command>> {
    option::weighted(0.95, select(&Command::ALL[..]))
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Small boards, so that the bots meet.
    #[test]
    fn turning_the_board_and_swapping_the_seats_mirrors_the_match(
        size in 3..7u8, seed: [u8; 32], ticks in vec([any_answer(), any_answer()], 200),
    ) {
        let mut arena = Arena::new(&Rules { size, ..Rules::STANDARD }, Digest(seed));
        let mut mirror = arena.clone();
        for [first, second] in ticks {
            arena.advance([first, second]);
            mirror.advance([second.map(turned), first.map(turned)]);
            for (seat, other) in [(0, 1), (1, 0)] {
                let (fighter, image) = (arena.fighters[seat], mirror.fighters[other]);
                prop_assert_eq!((fighter.cell.image(size), fighter.hp, fighter.energy), (image.cell, image.hp, image.energy));
                prop_assert_eq!(arena.violations[seat], mirror.violations[other]);
                prop_assert!(arena.board.is_open(fighter.cell) && fighter.cell != arena.fighters[other].cell);
            }
            let swapped = arena.outcome().map(|outcome| Outcome { winner: outcome.winner.map(Seat::other), ..outcome });
            prop_assert_eq!(&swapped, &mirror.outcome());
            if swapped.is_some() {
                break;
            }
        }
    }

    #[test]
    fn boards_are_symmetric_connected_and_a_tenth_wall(size in prop_oneof![Just(15), 3..=64u8], seed: [u8; 32]) {
        let board = Board::draw(size, Digest(seed));
        let walls = board.walls();
        prop_assert!(walls.iter().eq(walls.iter().rev()));
        let wall_count = walls.iter().filter(|&&wall| wall).count();
        prop_assert!((10 * wall_count).abs_diff(walls.len()) <= 10);
        let [start, other] = board.starts;
        prop_assert!(other == start.image(size) && start.distance(other) >= size && board.is_open(start));

        let (mut unreached, mut frontier) = (walls.iter().map(|wall| !wall).collect::<Vec<_>>(), vec![start]);
        while let Some(cell) = frontier.pop() {
            if std::mem::take(&mut unreached[usize::from(cell.y) * usize::from(size) + usize::from(cell.x)]) {
                let directions = [Direction::North, Direction::South, Direction::East, Direction::West];
                frontier.extend(directions.into_iter().filter_map(|direction| board.open_neighbour(cell, direction)));
            }
        }
        prop_assert!(!unreached.contains(&true));
    }
}
