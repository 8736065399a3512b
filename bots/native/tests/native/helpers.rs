//! The SDK's helpers against the host's rules, plain searches and known figures.

use bout_games::baseball as rules;
use bout_sdk::{
    Rng,
    arena::{Cell, Direction, Grid},
    baseball::{all_codes, is_code, score},
};

#[test]
fn rng_is_splitmix64() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    assert_eq!(Rng::new(0).below(720), 635);
    assert_eq!((Rng::new(0).chance(635, 720), Rng::new(0).chance(636, 720)), (false, true));
    assert_eq!((Rng::new(0).pick(&[1, 2, 3]), Rng::new(0).pick::<u8>(&[])), (Some(&3), None));
    let mut items = [0, 1, 2, 3];
    Rng::new(0).shuffle(&mut items);
    assert_eq!(items, [2, 0, 1, 3]);
}

#[test]
fn codes_and_scores_are_the_referees() {
    for (digits, count) in [(3, 720), (4, 5040)] {
        let codes = all_codes(digits);
        assert_eq!(codes.len(), count);
        assert_eq!(codes, (0..=u16::MAX).filter(|&number| rules::is_code(number, digits)).collect::<Vec<_>>());
        assert_eq!((0..=u16::MAX).filter(|&number| is_code(number, digits)).count(), count);
        for (&guess, &secret) in codes.iter().step_by(37).flat_map(|guess| codes.iter().map(move |code| (guess, code)))
        {
            let (ours, theirs) = (score(guess, secret, digits), rules::score(guess, secret, digits));
            assert_eq!((ours.strikes, ours.balls), (theirs.strikes, theirs.balls), "{guess} at {secret}");
        }
    }
}

#[test]
fn edges_and_walls_stop_steps_and_dashes() {
    let grid = Grid::from_rows(&["..#.", "....", "....", "...."]);
    let corner = Cell::new(0, 0);
    let landings = |distance| Direction::ALL.map(|way| grid.dash_landing(corner, way, distance));
    assert_eq!(landings(1), [None, Some(Cell::new(0, 1)), Some(Cell::new(1, 0)), None]);
    assert_eq!(landings(3), [None, Some(Cell::new(0, 3)), None, None]);
    assert_eq!(landings(255), [None; 4]);
    let distances = grid.distances(corner);
    assert_eq!([2, 3, 4].map(|x| distances.to(Cell::new(x, 0))), [None, Some(5), None]);
}

#[test]
fn step_toward_is_the_first_step_that_shortens_the_way() {
    let mut rng = Rng::new(3);
    let (mut detours, mut cut_off) = (0, 0);
    for _ in 0..400 {
        let size = *rng.pick(&[1, 3, 7, 15, 15, 33, 63, 64u8]).unwrap();
        let density = rng.below(45);
        let walls: Vec<bool> = (0..u32::from(size).pow(2)).map(|_| rng.chance(density, 100)).collect();
        let grid = Grid::new(size, &walls);
        let mut any_cell = || Cell::new(rng.below(size.into()) as u8, rng.below(size.into()) as u8);
        let to = any_cell();
        let distances = grid.distances(to);
        for from in (0..60).map(|_| any_cell()) {
            let steps = distances.to(from);
            let closer = grid.neighbours(from).find(|&(_, next)| distances.to(next).map(|steps| steps + 1) == steps);
            assert_eq!(grid.step_toward(from, to), steps.and(closer).map(|(way, _)| way), "{from:?} to {to:?}");
            detours += u32::from(steps.is_some_and(|steps| u32::from(steps) > from.distance(to)));
            cut_off += u32::from(steps.is_none() && grid.is_open(from) && grid.is_open(to));
        }
    }
    assert!(detours > 1000 && cut_off > 100, "{detours} detours, {cut_off} cut off");
}
