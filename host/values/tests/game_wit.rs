//! Reading a custom game's WIT.

use bout_values::GameWit;

const NIM: &str = "package club:nim@1.0.0;
interface nim {
  record rules { stones: u8 }
  record setup { seed: u64, seat: u8, rules: rules }
  record observation { left: u8 }
  type command = u8;
  start: func(setup: setup);
  observe: func(observation: observation) -> command;
}";

#[test]
fn a_game_gets_its_worlds() {
    let without_rules = NIM.replace("  record rules { stones: u8 }\n", "").replace(", rules: rules", "");
    let keywords = NIM.replace("club:nim@1.0.0", "%list:%type").replace("interface nim", "interface %flags");
    for (text, name, has_rules) in [
        (NIM, "club:nim/nim@1.0.0", true),
        (&without_rules, "club:nim/nim@1.0.0", false),
        (&keywords, "list:type/flags", true),
        (include_str!("../../../wit/arena.wit"), "bout:games/arena@1.0.0", true),
    ] {
        let wit = GameWit::parse(text).unwrap();
        assert_eq!((wit.qualified_name.as_str(), wit.rules.is_some()), (name, has_rules));
        assert_eq!(wit.resolve.worlds[wit.referee_world].exports.len(), 1);
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (from, to, expected) in [
        ("left: u8", "left: int", "game.wit:5:"),
        ("left: u8", "left u8", "game.wit:5:"),
        ("left: u8", "left: result<u8>", "game.wit, line 5: the type `observation` uses"),
        ("command = u8", "command = option<u8>", "game.wit, line 6: the type `command` is an option"),
        (" -> command", " -> u16", "game.wit, line 8: this must be `observe: func"),
        ("  start: func(setup: setup);", "", "game.wit, line 2: the interface needs `start"),
        ("  start:", "  stop: func(); start:", "game.wit, line 7: bout calls only"),
        ("u8 }", &format!("{}u8 }}", "list<".repeat(10_000)), "levels of brackets"),
    ] {
        let error = GameWit::parse(&NIM.replace(from, to)).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}
