//! `bout game new`, `check` and `build`, and mistakes in a game's files.

use std::fs;

use serde_json::{Value, json};

use super::{edit, with_nim};
use crate::support::{Scratch, items};

fn digest(scratch: &Scratch, game: &str) -> Value {
    scratch.json(&format!("game build {game} --out built.game"))["sha256"].clone()
}

#[test]
fn a_new_game_passes_its_check_in_each_language_and_its_house_bot_wins() {
    let scratch = Scratch::new();
    for (language, folder, name) in
        [("js", "My_Game", "my-game"), ("python", "type", "game-type"), ("rust", "2", "game-2")]
    {
        assert_eq!(scratch.json(&format!("game new {folder} --lang {language}"))["game"], name);
        let check = scratch.json(&format!("game check {folder} --matches 20"));
        assert!(check["has_legal"] == true && check["has_draw"] == true && check["warnings"] == json!([]), "{check}");
        assert!(check["tables"][0]["mean_steps"].as_f64() > Some(4.0) && check["tables"][0]["max_referee_fuel"] != 0);
        assert_eq!(scratch.json(&format!("league --game {folder} --per-pair 20"))["standings"][0]["name"], "perfect");
    }
    scratch.run("game new type").exits(2).says("already exists, so nothing was written");
    scratch.run("game new other --lang go").exits(2).says("js, python, rust");
    scratch.run("game new other --from light-cicles").exits(2).says("did you mean light-cycles?");
    assert!(!scratch.path("other").exists());
}

#[test]
fn a_games_file_plays_as_its_folder_does_and_has_its_house_bots() {
    let scratch = Scratch::new();
    scratch.run("game new cycles --from light-cycles").exits(0);
    scratch.run("game build cycles").exits(0);
    let line = |game: &str| format!("league --game {game} --rules small --per-pair 4");
    let from_folder = scratch.json(&line("cycles"));
    fs::remove_dir_all(scratch.path("cycles")).unwrap();
    assert_eq!(scratch.json(&line("light-cycles.game")), from_folder);
    let bots = scratch.json("bots --game light-cycles.game");
    assert_eq!(
        items(&bots).iter().map(|bot| &bot["name"]).collect::<Vec<_>>(),
        ["dodger", "territory", "wanderer", "random"]
    );

    let file = fs::read(scratch.path("light-cycles.game")).unwrap();
    for length in [0, 100, 700, 5000] {
        scratch.write("cut.game", &file[..length]);
        scratch.run("league --game cut.game").exits(2).says("cut.game: it is");
    }
    scratch.write("notes.txt", "mine");
    scratch.run("game build light-cycles.game --out notes.txt").exits(2).says("not a game's file");
}

#[test]
fn the_digest_covers_what_decides_a_match_however_the_files_were_saved() {
    let scratch = with_nim();
    let original = digest(&scratch, "nim");
    for file in ["game.toml", "game.wit", "referee.js"].map(|file| format!("nim/{file}")) {
        scratch.write(&file, format!("\u{feff}{}", scratch.read(&file).replace('\n', "\r\n")));
    }
    edit(&scratch, "nim/game.toml", "stones = 21", "Stones = 21  # a comment");
    fs::rename(scratch.path("nim/game.toml"), scratch.path("nim/Game.TOML")).unwrap();
    scratch.write("nim/readme.md", "# Nim");
    scratch.write("nim/bots/left.js", scratch.read("perfect.js"));
    scratch.write("nim/left.js", "// The referee has this word, but does not import it.");
    fs::rename(scratch.path("nim/referee.js"), scratch.path("nim/Referee.JS")).unwrap();
    assert_eq!(digest(&scratch, "nim"), original);

    let mut digests = vec![original];
    let changes = [
        ("nim/Game.TOML", "stones = 9", "stones = 8"),
        ("nim/game.wit", "left: u8", "left: u16"),
        ("nim/Referee.JS", "export default", "import './parts/more.js';\nexport default"),
        ("nim/parts/more.js", "1", "2"),
    ];
    scratch.write("nim/parts/more.js", "export const more = 1;");
    for (file, from, to) in changes {
        edit(&scratch, file, from, to);
        let changed = digest(&scratch, "nim");
        assert!(!digests.contains(&changed), "{file}");
        digests.push(changed);
    }
    scratch.run("match left random --game built.game").exits(0);
}

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    let mistakes = [
        ("game.toml", "title", "titel", "game.toml, line 1: there is no key \"titel\"; did you mean title?"),
        ("game.toml", "referee.js", "judge.js", "game.toml, line 2: there is no referee at"),
        ("game.toml", "seats = 2", "seats = [2, 17]", "game.toml, line 3: seats must be"),
        ("game.toml", "\"wins\" ", "wins ", "game.toml, line 4: this is not TOML"),
        ("game.toml", "max_steps = 1000", "max_steps = 0", "game.toml, line 5: max_steps must be"),
        ("game.toml", "stones = 21", "stones = 300", "game.toml, line 8: the rule stones is 300"),
        ("game.toml", "stones = 21", "", "game.toml: rules.stones is missing"),
        ("game.toml", "stones = 9", "stone = 9", "game.toml, line 11: there is no nim rule \"stone\""),
        ("game.toml", "\"2M\"", "\"lots\"", "game.toml, line 14: fuel"),
        ("game.wit", "left: u8", "left u8", "game.wit:7"),
        ("game.wit", "left: u8", "left: result<u8>", "game.wit, line 7: the type `observation`"),
        ("game.wit", "-> command", "-> bool", "game.wit, line 11: this must be"),
        ("referee.js", "toAct() {", "toAct( {", "referee.js: line 9"),
        ("referee.js", "toAct()", "act()", "has no method `toAct`"),
        ("referee.js", "export default", "export", "default export is not a class"),
        ("referee.js", "{ left: this.left }", "{ left: this.lefts.length }", "referee.js:11"),
        ("referee.js", "allowed ? commands[seat] : 1", "commands[seat].valueOf()", "after the commands"),
        ("referee.js", "this.legal(seat).includes(commands[seat])", "commands[seat] === 1", "causes a violation"),
        ("referee.js", "r: 0.4", "radius: 0.4", "has the field \"radius\""),
        ("referee.js", "r: 0.4", "r: 0.4, fill: 'red'", "there is no colour \"red\""),
    ];
    for (file, from, to, message) in mistakes {
        let scratch = with_nim();
        edit(&scratch, &format!("nim/{file}"), from, to);
        scratch.run("game check nim --matches 5").exits(1).says(message);
    }
    let scratch = with_nim();
    scratch.run("game check nowhere").exits(2);
    scratch.run("league --game nowhere").exits(2).says("arena, baseball, or give a custom game's folder");
    scratch.run("league --game .").exits(2).says("it has no game.toml");
    edit(&scratch, "nim/referee.js", "this.legal(seat)", "[1, 2, 3]");
    edit(&scratch, "nim/referee.js", "legal(seat)", "other(seat)");
    assert_eq!(scratch.json("game check nim --matches 5")["has_legal"], false);
    scratch.run("match perfect.js random --game nim").exits(2).says("has no `legal`");
}

#[test]
fn rules_of_any_type_are_set_in_files_and_by_flags() {
    let scratch = with_nim();
    let types = "record size { w: u8, h: u8 } variant goal { survive, reach(u64) }
        record rules { stones: u8, map-name: string, size: size, goal: goal, gap: option<size>, walls: list<size>, tilt: f32 }";
    edit(&scratch, "nim/game.wit", "record rules { stones: u8 }", types);
    let defaults =
        "stones = 21\nmap-name = '7'\nsize = { w = 1, h = 2 }\ngoal = 'survive'\ntilt = -1\nwalls = [{ w = 3, h = 4 }]";
    edit(&scratch, "nim/game.toml", "stones = 21", defaults);
    let rules = |flags: &str| scratch.json(&format!("match random random --game nim {flags}"))["rules"].clone();
    let mut expected = json!({
        "stones": 21, "map_name": "7", "size": { "w": 1, "h": 2 }, "goal": { "tag": "survive", "val": null },
        "gap": null, "walls": [{ "w": 3, "h": 4 }], "tilt": -1.0,
    });
    assert_eq!(rules(""), expected);

    expected["stones"] = json!(9);
    expected["map_name"] = json!("8");
    expected["size"]["h"] = json!(5);
    expected["goal"] = json!({ "tag": "reach", "val": "2000" });
    expected["gap"] = json!({ "w": 6, "h": 7 });
    expected["walls"] = json!([]);
    let flags =
        "--set map_name=8 --set size.h=5 --set goal.tag=reach --set goal.val=2k --set gap={w=6,h=7} --set walls=[]";
    assert_eq!(rules(&format!("--rules short {flags}")), expected);
    let file =
        "preset = 'short'\nmap_name = '8'\nwalls = []\ngoal = ['reach', 2000]\n[size]\nh = 5\n[gap]\nw = 6\nh = 7";
    scratch.write("mine.toml", file);
    assert_eq!(rules("--rules mine.toml"), expected);
    scratch.run("match random random --game nim --set size.d=1").exits(2).says("size.w, size.h");
}
