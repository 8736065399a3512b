//! A recipe's hints, its game marker, `extends` and `shares`.

use super::*;

const HINTS: &str = r#"
[[hints]]
on = ["never printed", "no good"]
advice = "Write a better {game} bot."

[[hints]]
on = ["exports neither"]
advice = "Export the bot."
"#;

#[test]
fn a_failure_gets_only_the_hints_that_match_it() {
    let shop = Workshop::with_recipe(&format!("{RECIPE}{HINTS}"));
    shop.write("hook", "echo no good");
    assert_eq!(shop.build().unwrap().messages, "no good");

    shop.write("bot.toy", wat::parse_str("(module)").unwrap());
    assert!(message(shop.build()).ends_with("it exports neither `start` nor `observe`\n\nhint: Export the bot."));
    shop.write("broken", "");
    assert!(message(shop.build()).ends_with("bot.toy:3: no good\n\nhint: Write a better baseball bot."));
}

#[test]
fn source_with_only_another_games_marker_is_refused() {
    let shop = Workshop::with_recipe(&format!("game_marker = 'use {{game}}'{RECIPE}"));
    shop.write("bout-sdk/both", "use arena, use baseball");
    shop.build().unwrap();

    shop.write("sub/part", "use arena");
    let expected = "bout.toml has game = \"baseball\", but the bot is written for arena: sub/part uses use arena; \
                    set game = \"arena\"";
    assert!(message(shop.build()).ends_with(expected));
    shop.write("then/another", "use baseball");
    shop.build().unwrap();
}

#[test]
fn a_recipe_inherits_the_keys_that_it_lacks_and_a_change_to_those_makes_its_bots_stale() {
    let mut shop = Workshop::new();
    let sdks = shop.root.path().join("sdks");
    write(&sdks.join("dialect/recipe.toml"), "extends = 'toy'\ntitle = 'Dialect'");
    shop.write("bout.toml", "language = 'dialect'\ngame = 'baseball'");
    for ignored in ["junk", "rubbish"] {
        write(&sdks.join("toy/recipe.toml"), RECIPE.replace("junk", ignored));
        shop.builder.languages = Languages::read(&sdks).unwrap();
        assert!(shop.is_stale() && !shop.is_stale());
    }
    assert_eq!(shop.builder.languages.get("dialect").unwrap().title(), "Dialect");
}

#[test]
fn mistakes_in_a_recipe_are_named() {
    let shop = Workshop::new();
    let sdks = shop.root.path().join("sdks");
    for (recipe, expected) in [
        ("extends = 'tyo'", "`extends` is \"tyo\", but there is no such language"),
        ("extends = 'other'", "\"other\" has `extends` too"),
        ("extends = 'toy'\ngame_marker = 'arena'", "`game_marker` must contain {game}"),
        ("extends = 'toy'\nhints = [{ on = [], advice = 'Never shown.' }]", "a hint's `on` is empty"),
    ] {
        write(&sdks.join("other/recipe.toml"), recipe);
        let message = message(Languages::read(&sdks).map(drop));
        assert!(message.contains("other/recipe.toml") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_language_shares_files_of_another_and_its_own_come_first() {
    let mut shop = Workshop::new();
    let sdks = shop.root.path().join("sdks");
    write(&sdks.join("dialect/recipe.toml"), "extends = 'toy'\nshares = ['toy/library', 'toy/starters']");
    write(&sdks.join("dialect/starters/baseball/bot.toy"), module(34));
    shop.builder.languages = Languages::read(&sdks).unwrap();
    let bot = shop.root.path().join("new");
    shop.builder.create(&bot, "dialect", "baseball").unwrap();
    assert_eq!(fs::read(bot.join("bot.toy")).unwrap(), module(34));
    assert!(bot.join("bout-sdk/compile").is_file() && bot.join("notes.txt").is_file());

    write(&sdks.join("dialect/recipe.toml"), "extends = 'toy'\nshares = ['toy/lib']");
    assert!(message(Languages::read(&sdks).map(drop)).contains("`shares` names \"toy/lib\""));
}

#[test]
fn what_a_file_manager_writes_is_in_no_language_and_no_bot() {
    let mut shop = Workshop::new();
    let sdks = shop.root.path().join("sdks");
    shop.build().unwrap();
    for name in [".DS_Store", "._bot.toy", "__MACOSX/bot.toy", "Thumbs.db", "desktop.ini"] {
        write(&sdks.join("toy/starters/baseball").join(name), "");
        shop.write(name, "");
    }
    shop.builder.languages = Languages::read(&sdks).unwrap();
    assert!(!shop.is_stale());
    let bot = shop.root.path().join("new");
    shop.builder.create(&bot, "toy", "baseball").unwrap();
    assert!(!bot.join(".DS_Store").exists() && !bot.join("__MACOSX").exists());
}
