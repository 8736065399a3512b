//! Practice on a ladder: who may, how much, and what it never gives away.

use serde_json::{Value, json};

use super::server::{Server, script, token};
use crate::support::{Scratch, checkout, items};

const MATCH: &str = "/api/practice/match";
const BY_HAND: &str = "/api/practice/by-hand";

fn draft(source: &str, foe: &str) -> Value {
    json!({ "draft": { "language": "js", "source": source }, "players": [foe, null], "board": 3 })
}

#[test]
fn practice_has_the_season_s_rules_and_limits_but_not_its_seed_or_its_bots() {
    let [scratch, other] = [Scratch::new(), Scratch::new()];
    scratch.write("secret.js", script(""));
    let server = Server::start(&scratch, "--bot secret.js --per-pair 2 --set hp=5 --fuel 3M");
    let ants = token(&scratch, "ants");
    server.upload("bot.js", &ants, script("")).is(201, "");
    let request = draft(&script("console.log('mine')"), "rusher");
    server.post(MATCH, "", &request).is(401, "token");
    let replay = server.post(MATCH, &ants, &request).is(200, "mine").json()["replay"].clone();
    assert_eq!((&replay["rules"]["hp"], &replay["bots"][1]["limits"]["fuel"]), (&json!(5), &json!(3_000_000)));
    let calls = items(&replay["calls"]);
    assert_eq!((calls.len(), &calls[0]["setup"]["rules"]["hp"]), (items(&replay["ticks"]).len(), &json!(5)));
    assert_eq!(calls[4]["observation"]["foe"]["x"], replay["ticks"][3]["fighters"][0]["x"]);
    for foe in ["ants@1", "secret", "secret.js", "data/ladder.db"] {
        server.post(MATCH, &ants, &draft(&script(""), foe)).is(400, "house bot");
    }

    // Another ladder has another seed, and gives the same match.
    let open = Server::start(&other, "--set hp=5 --fuel 3M --bot rusher --per-pair 2 --open-practice");
    assert_eq!(open.post(MATCH, "", &request).is(200, "").json()["replay"]["hash"], replay["hash"]);
    assert_eq!(items(&server.settled()["entries"]).len(), 2);
}

#[test]
fn the_levels_go_from_weak_to_strong_and_a_loss_can_be_played_again() {
    let scratch = Scratch::new();
    let server = Server::play(&scratch, "");
    let starter = std::fs::read_to_string(checkout("guest-sdk/js/starters/arena/bot.js")).unwrap();
    let mut request = draft(&starter, "");
    let levels = server.post("/api/practice/levels", "", &request).is(200, "").json()["levels"].clone();
    let (first, last) = (&levels[0], items(&levels).last().unwrap());
    assert_eq!((&first["name"], &first["beaten"], &last["beaten"]), (&json!("random"), &json!(true), &json!(false)));
    let seat = last["loss"]["seat"].as_u64().unwrap() as usize;
    request["players"] = json!([last["name"], last["name"]]);
    request["players"][seat] = Value::Null;
    request["board"] = last["loss"]["board"].clone();
    assert_eq!(server.post(MATCH, "", &request).is(200, "").json()["replay"]["outcome"]["winner"], 1 - seat);
}

#[test]
fn a_draft_past_a_quota_is_refused_and_other_teams_go_on() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots --fuel 1000G --practice-runs 6 --practice-seconds 1");
    let [ants, bees] = ["ants", "bees"].map(|team| token(&scratch, team));
    server.post(MATCH, &ants, &draft(&script("for (;;);"), "rusher")).is(422, "took over 1 s of processor time");
    server.post(MATCH, &ants, &draft(&" ".repeat(2 << 20), "rusher")).is(413, "larger than the 1MiB");
    server.post(MATCH, &ants, &draft("\nexport default (", "rusher")).is(422, "line 2");
    server
        .post(MATCH, &ants, &json!({ "draft": { "language": "c", "source": "" }, "players": [null, "rusher"] }))
        .is(400, "js or python");
    server.post(MATCH, &ants, &json!({ "players": [null, null] })).is(400, "one seat must be yours");
    server.post(MATCH, &ants, &json!("nonsense")).is(400, "not valid");
    let fine = draft(&script(""), "rusher");
    let refusal = server.post(MATCH, &ants, &fine).is(429, "the limit for ants is 6 runs a minute");
    assert!(refusal.retry_after.is_some());
    server.post(MATCH, &bees, &fine).is(200, "replay");

    drop(server);
    Server::start(&scratch, "--practice-runs 0").post(MATCH, &bees, &fine).is(403, "turned practice off");
}

/// Plays a match by hand. Gives every answer before its end, and its replay.
fn play_by_hand(server: &Server<'_>, foe: &str, choose: impl Fn(&Value) -> Value) -> (Vec<Value>, Value) {
    let mut turns = vec![server.post(BY_HAND, "", &json!({ "players": [null, foe] })).is(200, "").json()];
    let address = format!("{BY_HAND}/{}", turns[0]["id"].as_str().unwrap());
    while let Some(turn) = turns.last().filter(|turn| turn["over"] == false) {
        server.get(&format!("{address}/replay")).is(400, "still secret");
        server.post(&address, "", &json!({ "command": { "no": "such" } })).is(400, "command");
        turns.push(server.post(&address, "", &json!({ "command": choose(turn) })).is(200, "").json());
    }
    server.post(&address, "", &json!({ "command": 1 })).is(400, "is over");
    let replay = server.json(&format!("{address}/replay"));
    assert!(turns.iter().all(|turn| !turn.to_string().contains(replay["seed"].as_str().unwrap())));
    (turns, replay)
}

/// Every number and every text in it.
fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(parts) => parts.iter().flat_map(leaves).collect(),
        Value::Object(parts) => parts.values().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

#[test]
fn in_baseball_the_foe_s_secret_is_in_no_response_until_its_round_ends() {
    let scratch = Scratch::new();
    let server = Server::play(&scratch, "--game baseball --set digits=4 --set turn_limit=3");
    let (turns, replay) = play_by_hand(&server, "level1", |_| json!(9876));
    let mut checked = 0;
    for turn in turns.iter().filter(|turn| turn["observation"]["ask"] == "guess") {
        let round = &replay["rounds"][turn["observation"]["round"].as_u64().unwrap() as usize];
        let secret = round["secrets"][1].as_str().unwrap();
        let mut turn = turn.clone();
        // The foe may guess its own secret, and a person may share it.
        turn["observation"]["theirs"]["guess"].take();
        turn["observation"]["mine"]["guess"].take();
        let forms = [json!(secret), json!(secret.parse::<u64>().unwrap())];
        assert!(leaves(&turn).iter().all(|leaf| !forms.contains(leaf)), "{secret} in {turn}");
        checked += 1;
    }
    assert!(checked >= 3);
    let revealed = turns.iter().find_map(|turn| turn["observation"]["ended"]["foe_secret"].as_u64()).unwrap();
    assert_eq!(format!("{revealed:04}"), replay["rounds"][0]["secrets"][1]);
}

#[test]
fn in_a_custom_game_what_the_referee_hides_from_a_seat_is_in_no_response() {
    let scratch = Scratch::new();
    for file in ["game.toml", "game.wit"] {
        scratch.write(&format!("nim/{file}"), std::fs::read(checkout("host/cli/tests/games/nim").join(file)).unwrap());
    }
    let referee = std::fs::read_to_string(checkout("host/cli/tests/games/nim/referee.js")).unwrap();
    let referee = referee.replace("caption: `${this.left} left`", "caption: seat === 0 ? 'for you' : 'hush'");
    let referee = referee.replace("const seat = this.turn,", "console.log('hush'); const seat = this.turn,");
    scratch.write("nim/referee.js", referee.replace("r: 0.4 }", "r: 0.4, command: 1 }"));
    let server = Server::play(&scratch, "--game nim");
    let (turns, replay) = play_by_hand(&server, "random", |turn| turn["legal"][0].clone());
    assert_eq!(
        (&turns[0]["picture"]["caption"], &turns[0]["picture"]["shapes"][0]["command"]),
        (&json!("for you"), &json!(1))
    );
    assert!(turns.iter().all(|turn| !turn.to_string().contains("hush")));
    assert_eq!(replay["view"]["frames"][0]["caption"], "hush");
}

#[test]
fn a_match_by_hand_is_its_team_s_alone_and_the_oldest_makes_room() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--no-house-bots");
    let [ants, bees] = ["ants", "bees"].map(|team| token(&scratch, team));
    let start = |team: &str| {
        let turn = server.post(BY_HAND, team, &json!({ "players": [null, "turtle"] })).is(200, "").json();
        format!("{BY_HAND}/{}", turn["id"].as_str().unwrap())
    };
    let wait = json!({ "command": "wait" });
    let (theirs, ours) = (start(&bees), Vec::from_iter((0..7).map(|_| start(&ants))));
    server.post(&theirs, &ants, &wait).is(404, "start a new one");
    server.post(&ours[0], &ants, &wait).is(404, "start a new one");
    server.post(&ours[1], &ants, &wait).is(200, "\"step\":1");
    server.post(&theirs, &bees, &wait).is(200, "\"step\":1");
}
