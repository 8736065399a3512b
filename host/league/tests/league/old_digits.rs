//! Leagues and comparisons that 1.0.0 could judge keep every digit. The digests are what this file gives on that release.

use bout_core::Digest;
use bout_league::{Evidence, Sprt, Summary, Tally};

use crate::support::{ALL_LEGS, Luck, expected_score, league, result};

#[test]
fn summaries_keep_their_digits() {
    let (mut luck, mut json) = (Luck::new("old digits"), String::new());
    let sizes = [(2, 200), (3, 1), (5, 7), (8, 200), (20, 2), (40, 33), (150, 4)];
    let small = sizes.into_iter().flat_map(|size| [0.0, 400.0, 5000.0].map(|spread| (size, spread)));
    // The last is above the size from which a league of format 2 has sampled intervals.
    for (case, ((bots, per_pair), spread)) in small.chain([((450, 2), 800.0)]).enumerate() {
        let names: Vec<_> = (0..bots).map(|bot| format!("{bot:03}")).collect();
        let league = league(&Vec::from_iter(names.iter().map(String::as_str)), per_pair);
        let strengths: Vec<_> = (0..bots).map(|_| spread * luck.uniform()).collect();
        let (mut tally, mut legs) = (Tally::default(), [0; 2]);
        let schedule = league.schedule();
        // Some leagues are unfinished, and some pairings go against the strengths, which makes cycles.
        let played = schedule.matches() as usize * if case % 5 == 4 { 2 } else { 3 } / 3;
        for slot in schedule.slots().take(played) {
            let [low, high] = slot.pairing;
            if !slot.is_second_leg() {
                let lead = (strengths[low] - strengths[high]) * if (low + high) % 7 == 0 { -1.0 } else { 1.0 };
                legs = luck.pair(expected_score(lead), ALL_LEGS[case % 4]);
            }
            tally.add(slot, &result(slot, legs[usize::from(slot.is_second_leg())]));
        }
        json += &serde_json::to_string(&Summary::new(&league, &tally)).unwrap();
    }
    assert_eq!(
        Digest::of(json.as_bytes()).to_string(),
        "488319f248171a1850a561681f8a060eb4550b5cdc9a0b010d48dd6fed255ec2"
    );
}

#[test]
fn comparisons_keep_their_digits() {
    let (mut luck, mut text) = (Luck::new("old digits"), String::new());
    let test = Sprt { elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.05 };
    for legs in ALL_LEGS {
        for mut evidence in [Evidence::HeadToHead([0; 5]), Evidence::Field(Box::default())] {
            for _ in 0..300 {
                let [new, old] = [0.6, 0.55].map(|score| luck.pair(score, legs).iter().sum());
                evidence.add(new, old);
                text += &match evidence {
                    Evidence::HeadToHead(_) => format!("{:.3} {:?}\n", evidence.llr(&test), evidence.lead()),
                    // This test ends sooner than 1.0.0's did, and so has wider intervals.
                    Evidence::Field(_) => format!("{:?}\n", evidence.lead().elo),
                };
            }
        }
    }
    assert_eq!(
        Digest::of(text.as_bytes()).to_string(),
        "0e37a365f58e5b416250edd569f8b3d78b1a1758cf039d40fd9896030e5f9457"
    );
}
