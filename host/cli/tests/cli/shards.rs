//! A league played in shards and merged is the league played whole, and a bad shard is refused by name.

use std::{fs, path::Path};

use bout_core::Replay;
use bout_games::GAMES;
use bout_store::{Store, StoredMatch, Writer};
use rusqlite::Connection;
use serde_json::Value;

use crate::support::{BOUT, Ran, Scratch, files_in, items};

/// Fifteen matches, with a lone leg in each pairing.
const LEAGUE: &str = "league --bot rusher --bot sniper --bot turtle --per-pair 5";
const MERGE: &str = "merge s1 s2 s3 --out merged";

fn three_shards() -> Scratch {
    let scratch = Scratch::new();
    for number in 1..=3 {
        scratch.json(&format!("{LEAGUE} --shard {number}/3 --out s{number}"));
    }
    scratch
}

#[test]
fn a_folder_of_shards_stands_for_them() {
    let scratch = three_shards();
    for shard in ["s1", "s2", "s3"] {
        scratch.copy_from(&scratch.path(shard), &format!("all/{shard}"));
    }
    scratch.write("all/Thumbs.db", "");
    assert_eq!(scratch.json("merge all --out merged")["hash"], scratch.json(LEAGUE)["hash"]);
}

fn change(scratch: &Scratch, folder: &str, sql: &str) {
    Connection::open(scratch.path(folder).join("league.db")).unwrap().execute_batch(sql).unwrap();
}

#[track_caller]
fn refused(scratch: &Scratch, line: &str, status: i32, words: &[&str]) {
    words.iter().fold(scratch.run(line).exits(status), |ran, words| ran.says(words));
    assert!(!scratch.path("merged").exists());
}

#[test]
fn merged_shards_are_the_league_played_whole() {
    let script = "--bot fickle.js --bot rusher --bot turtle --per-pair 3 --limit rusher.fuel=1M --salt turtle=x";
    for (flags, count) in [(script, 4), ("--bot level1 --bot filter-low --set rounds=3 --per-pair 2", 3)] {
        let scratch = Scratch::new();
        scratch.write("fickle.js", "function onTick() { console.log('thinking'); throw new Error('no idea'); }");
        let whole = scratch.json(&format!("league {flags} --out whole"));
        let play = |number| scratch.json(&format!("league {flags} --shard {number}/{count} --out s{number}"));
        let played: u64 = (1..=count).map(|number| play(number)["matches"].as_u64().unwrap()).sum();
        assert_eq!(played, whole["matches"]);

        let folders: String = (1..=count).rev().map(|number| format!("s{number} ")).collect();
        assert_eq!(scratch.json(&format!("merge {folders} s1 --out merged --spot-check 1")), whole);
        let [mut whole, mut merged] = ["whole", "merged"].map(|folder| files_in(&scratch.path(folder)));
        // The pages of a database lie in the order in which they were written.
        assert!([&mut whole, &mut merged].iter_mut().all(|files| files.remove(Path::new("league.db")).is_some()));
        assert!(whole == merged && whole.contains_key(Path::new("report.html")), "{:?}", merged.keys());
        assert_eq!(scratch.run("export merged").exits(0).stdout, scratch.run("export whole").stdout);
        scratch.run("verify merged").exits(0);
    }
}

#[test]
fn a_shard_resumes_shows_and_verifies_by_itself() {
    let scratch = three_shards();
    let shard = scratch.json("show s2");
    assert!(shard["shard"] == "2/3" && shard["matches"] == 4 && shard["scheduled"] == 4, "{shard}");
    scratch.run("show s2").exits(0).says("Shard 2/3 of arena").says("Shard hash");
    scratch.run("show s2 --match 0").exits(2).says("another shard");
    scratch.run("show s2 --match 2").exits(0);
    scratch.run("verify s2").exits(0).says("4/4 identical").says("shard 2/3 only");
    scratch.run("report s2").exits(0);
    assert!(scratch.read("s2/report.html").contains("only shard 2/3"));

    change(&scratch, "s2", "DELETE FROM matches WHERE number = 3; UPDATE league SET seal = NULL");
    refused(&scratch, MERGE, 2, &["s2: shard 2/3 is unfinished"]);
    assert_eq!(scratch.run("league --resume --out s2 --json").exits(0).says("Played 2 matches").json(), shard);

    for (flags, conflict) in
        [("", "not the whole league"), ("--shard 1/3", "not shard 1/3"), ("--shard 2/3 --bot trapper", "merge first")]
    {
        scratch.run(&format!("{LEAGUE} {flags} --out s2")).exits(2).says(conflict);
    }
    scratch.run(MERGE).exits(0);
}

#[test]
fn a_shard_may_be_asked_for_in_a_file_or_from_a_folder() {
    let scratch = three_shards();
    let second = scratch.json("show s2");
    scratch.write("part.toml", "bots = ['rusher', 'sniper', 'turtle']\nper_pair = 5\nshard = '2/3'");
    assert_eq!(scratch.json("league part.toml"), second);
    assert_eq!(scratch.json("league part.toml --shard 1/3")["shard"], "1/3");
    assert_eq!(scratch.json("league --from s1 --shard 2/3 --out again"), second);
    scratch.run("league --shard 0/3").exits(2).says("count from 1");

    // A prepared folder has the bots, so the shards can come back without them.
    assert_eq!(scratch.json(&format!("{LEAGUE} --prepare --out prepared"))["matches"], 0);
    ["s1", "s2", "s3"].iter().for_each(|shard| fs::remove_dir_all(scratch.path(shard).join("bots")).unwrap());
    refused(&scratch, MERGE, 2, &["s1", "is missing"]);
    assert_eq!(scratch.json("merge s1 s2 s3 --out prepared"), scratch.json(LEAGUE));
}

#[test]
fn a_missing_or_foreign_shard_is_named() {
    let scratch = three_shards();
    refused(&scratch, "merge s3 s1 s1 --out merged", 2, &["1 shard is missing: 2/3"]);
    refused(&scratch, "merge s1 s2 s3 typo --out merged", 2, &["typo: there is no such folder"]);
    for (flags, cause) in [
        ("--shard 2/3 --seed 1", "its seed is \"1\""),
        ("--shard 2/3 --bot trapper", "it has the bot \"trapper\""),
        ("--shard 2/3 --limit sniper.fuel=1M", "sniper's fuel"),
        ("--shard 2/9", "it is shard 2/9"),
        ("", "a whole league"),
    ] {
        scratch.json(&format!("{LEAGUE} {flags} --out odd"));
        refused(&scratch, "merge odd s1 s3 --out merged", 2, &["error: odd: ", cause]);
        fs::remove_dir_all(scratch.path("odd")).unwrap();
    }
    scratch.json(&format!("{LEAGUE} --shard 2/9 --out ninth"));
    refused(&scratch, "merge ninth --out merged", 2, &["8 shards are missing: 1/9, 3/9 to 9/9"]);
}

#[test]
fn a_damaged_shard_is_named_even_as_a_repeat() {
    let scratch = three_shards();
    let whole = fs::read(scratch.path("s2/league.db")).unwrap();
    scratch.json("league --from s2 --shard 2/3 --out good");
    for sql in [
        "UPDATE matches SET winner = coalesce(1 - winner, 0) WHERE number = 3",
        "UPDATE matches SET calls = x'00' WHERE number = 3",
        "DELETE FROM matches WHERE number = 3",
        "ATTACH 'S1' AS other; INSERT INTO matches SELECT * FROM other.matches LIMIT 1",
    ] {
        change(&scratch, "s2", &sql.replace("S1", scratch.path("s1/league.db").to_str().unwrap()));
        refused(&scratch, MERGE, 1, &["s2: shard 2/3 is damaged"]);
        refused(&scratch, "merge s1 good s2 s3 --out merged", 1, &["s2: shard 2/3 is damaged"]);
        scratch.write("s2/league.db", &whole);
    }
    scratch.write("s2/league.db", &whole[..whole.len() / 2]);
    refused(&scratch, MERGE, 2, &["error: s2: "]);
    scratch.write("s2/league.db", &whole);
    let bot = fs::read_dir(scratch.path("s2/bots")).unwrap().next().unwrap().unwrap().path();
    fs::write(bot, "other bytes").unwrap();
    refused(&scratch, MERGE, 2, &["error: s2: ", "was changed"]);
}

/// A copy of a shard in which every match has a little less fuel, with all the right hashes and a seal.
fn forge(scratch: &Scratch, shard: &str, copy: &str) {
    let store = Store::open(&scratch.path(shard)).unwrap();
    let programs: Vec<_> = (0..3).map(|entry| store.program(entry).unwrap().program().unwrap()).collect();
    let writer = Writer::open(&scratch.path(copy), store.league(), &programs, &[]).unwrap();
    let lines = scratch.run(&format!("export {shard}")).stdout;
    for (slot, line) in store.league().schedule().slots().zip(lines.lines()) {
        let mut replay = Replay::from_json(&serde_json::from_str(line).unwrap(), GAMES).unwrap();
        replay.record.steps[0][0].fuel -= 1;
        let record = replay.referee.follow(replay.lineup(), &replay.record).unwrap();
        writer.insert(&[StoredMatch::new(slot, &record)]).unwrap();
    }
    let tally = writer.tally().unwrap();
    writer.finish(&tally).unwrap();
}

#[test]
fn a_forgery_is_caught_by_a_spot_check_or_an_honest_repeat() {
    let scratch = three_shards();
    forge(&scratch, "s2", "forged");
    refused(&scratch, "merge s1 forged s3 --out merged --spot-check 1", 1, &["forged: shard 2/3", "fuel[0]"]);
    refused(&scratch, "merge s1 s2 forged s3 --out merged", 2, &["forged: it is shard 2/3 like s2"]);
    scratch.run(&format!("{MERGE} --spot-check 2")).exits(0).says("the bots played 6 matches again");

    let before = files_in(&scratch.path("merged"));
    scratch.run("merge s1 forged s3 --out merged").exits(2).says("contains another league: its hash is");
    assert!(files_in(&scratch.path("merged")) == before);
    scratch.run(MERGE).exits(0);
}

#[test]
fn a_merge_never_writes_over_another_league() {
    let scratch = three_shards();
    scratch.json(&format!("{LEAGUE} --seed 1 --out other"));
    scratch.json("league --bot rusher --bot sniper --per-pair 5 --out smaller");
    scratch.write("site/report.html", "somebody's page");
    for (folder, conflict) in [
        ("other", "its seed"),
        ("smaller", "does not have the bot"),
        ("s1", "it is shard 1/3"),
        ("site", "would be lost"),
    ] {
        let before = files_in(&scratch.path(folder));
        scratch.run(&format!("merge s1 s2 s3 --out {folder}")).exits(2).says(conflict);
        assert!(files_in(&scratch.path(folder)) == before, "{folder}");
    }
}

#[test]
fn hundreds_of_shards_merge_under_a_low_limit_on_open_files() {
    const COUNT: u32 = 300;
    let scratch = Scratch::new();
    let whole = scratch.json("league --bot rusher --bot sniper --per-pair 500 --out whole");
    // Cut from the whole league, which is much quicker than starting a process for each.
    let store = Store::open(&scratch.path("whole")).unwrap();
    let programs: Vec<_> = (0..2).map(|entry| store.program(entry).unwrap().program().unwrap()).collect();
    for number in 1..=COUNT {
        let shard = store.league().with_shard(format!("{number}/{COUNT}").parse().ok());
        let writer = Writer::open(&scratch.path(&format!("s{number}")), &shard, &programs, &[]).unwrap();
        let matches: Vec<_> = shard.schedule().slots().map(|slot| store.get(slot).unwrap().unwrap()).collect();
        writer.insert(&matches).unwrap();
        let tally = writer.tally().unwrap();
        writer.finish(&tally).unwrap();
    }
    let merge = ["-c", "ulimit -n 256 && exec \"$0\" merge s* --out merged --json", BOUT];
    assert_eq!(Ran::of(scratch.program("sh").args(merge)).exits(0).json(), whole);
}

#[test]
fn the_shards_of_a_verification_check_each_match_once() {
    let scratch = three_shards();
    let whole = scratch.json(MERGE);
    let verify = |number| scratch.run(&format!("verify merged --shard {number}/4 --json"));
    let verdicts: Vec<Value> = (1..=4).map(|number| verify(number).exits(0).json()).collect();
    assert_eq!(verdicts.iter().map(|verdict| verdict["identical"].as_u64().unwrap()).sum::<u64>(), 15);
    assert!(verdicts.iter().all(|verdict| verdict["hash"] == whole["hash"]) && verdicts[3]["shard"] == "4/4");
    assert!(!scratch.path("merged/verification.json").exists());
    assert_eq!(scratch.json("verify merged --shard 1/2 --sample 3")["checked"], 3);
    scratch.run("verify s1 --shard 2/3").exits(2).says("is itself shard 1/3");

    change(&scratch, "merged", "UPDATE matches SET calls = x'00' WHERE low = 1 AND high = 3 AND number = 2");
    let found: Vec<Value> = (1..=4).flat_map(|number| items(&verify(number).json()["differences"]).to_vec()).collect();
    assert!(found.len() == 1 && found[0]["match"] == 7, "{found:?}");
    change(&scratch, "merged", "DELETE FROM matches WHERE number = 4");
    (1..=4).for_each(|number| _ = verify(number).exits(1).says("missing"));
}
