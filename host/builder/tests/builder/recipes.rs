//! A recipe's hints, its game marker, and `extends`.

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
