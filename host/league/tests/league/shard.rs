//! Shards are a partition of the schedule, even in all and for every bot.

use bout_league::{League, Shard, Slot};

use crate::support::league;

fn slots_of_shards(league: &League, count: u32) -> Vec<Vec<Slot>> {
    let slots = |number| {
        let schedule = league.with_shard(Some(format!("{number}/{count}").parse().unwrap())).schedule();
        let slots: Vec<_> = schedule.slots().collect();
        assert_eq!(slots.len() as u64, schedule.matches());
        assert_eq!(slots, league.schedule().slots().filter(|&slot| schedule.holds(slot)).collect::<Vec<_>>());
        slots
    };
    (1..=count).map(slots).collect()
}

/// How far the shard that is furthest from an even share of these matches is from it.
fn unevenness(shards: &[Vec<Slot>], counts: impl Fn(Slot) -> bool) -> f64 {
    let sizes: Vec<_> = shards.iter().map(|slots| slots.iter().filter(|&&slot| counts(slot)).count() as f64).collect();
    let even = sizes.iter().sum::<f64>() / sizes.len() as f64;
    sizes.iter().map(|size| (size - even).abs()).fold(0.0, f64::max)
}

#[test]
fn every_match_falls_to_one_shard_and_every_bot_is_spread_evenly() {
    let names: Vec<String> = (0..21).map(|bot| format!("{bot:02}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    for bots in [1, 2, 3, 6, 21] {
        for (per_pair, count) in [1, 2, 3, 8, 25].into_iter().flat_map(|n| [1, 2, 3, 4, 7, 16, 40].map(|m| (n, m))) {
            let (league, case) = (league(&names[..bots], per_pair), format!("{bots} bots, {per_pair}, {count}"));
            let shards = slots_of_shards(&league, count);
            let mut together = shards.concat();
            together.sort();
            assert_eq!(together, league.schedule().slots().collect::<Vec<_>>(), "{case}");

            assert!(unevenness(&shards, |_| true) < 2.0, "{case}");
            for bot in 0..bots {
                assert!(unevenness(&shards, |slot| slot.pairing.contains(&bot)) <= 6.0, "{case}, bot {bot}");
            }
            for slots in &shards {
                let first_leg = |slot: &Slot| Slot { number: 2 * slot.pair(), ..*slot };
                assert!(slots.iter().all(|slot| slots.binary_search(&first_leg(slot)).is_ok()), "{case}");
            }
        }
    }
}

#[test]
fn the_deal_is_the_one_that_stored_shards_rely_on() {
    let league = league(&["a", "b", "c", "d"], 3);
    let index = |slot| league.schedule().index(slot).unwrap();
    let shards: Vec<Vec<_>> =
        slots_of_shards(&league, 4).into_iter().map(|s| s.into_iter().map(index).collect()).collect();
    assert_eq!(shards, [vec![0, 1, 12, 13, 15, 16], vec![3, 4, 6, 7], vec![2, 9, 10, 14], vec![5, 8, 11, 17]]);
}

#[test]
fn a_shard_is_written_i_of_n() {
    assert_eq!(" 03 / 8".parse::<Shard>().unwrap().to_string(), "3/8");
    for (text, advice) in [("3", "I/N"), ("-1/4", "I/N"), ("0/4", "1/4 to 4/4"), ("5/4", "from 1"), ("1/0", "1 to")] {
        assert!(text.parse::<Shard>().unwrap_err().contains(advice), "{text}");
    }
}

#[test]
fn a_shard_is_continued_only_by_itself() {
    let of = |names: &[&str], shard: &str| league(names, 4).with_shard(shard.parse().ok());
    let stored = of(&["a", "b"], "1/2");
    assert_eq!(stored.conflict_with(&stored), None);
    assert_eq!(stored.conflict_with(&of(&[], "1/2")), None);
    assert_eq!(of(&["a", "b"], "2/2").conflict_with(&stored).unwrap(), "it is shard 1/2, not shard 2/2");
    assert_eq!(of(&["a", "b"], "").conflict_with(&stored).unwrap(), "it is shard 1/2, not the whole league");
    assert!(of(&["a", "b", "c"], "1/2").conflict_with(&stored).unwrap().contains("merge"));
}
