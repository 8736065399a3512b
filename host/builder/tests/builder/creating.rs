//! Making a bot's folder.

use super::*;

#[test]
fn a_new_bot_has_the_starter_and_the_library_but_no_build_output() {
    let shop = Workshop::new();
    let folder = shop.root.path().join("deep/Second Bot");
    let created = shop.builder.create(&folder, "TOY", "Baseball").unwrap();
    assert_eq!(created.files, ["bot.toy", "bout-sdk/compile", "bout.toml", "notes.txt"]);
    assert_eq!(fs::read_to_string(folder.join("notes.txt")).unwrap(), "second-bot plays baseball");
}

#[test]
fn one_file_in_the_way_stops_everything() {
    let shop = Workshop::new();
    for taken in ["notes.txt", "bout-sdk"] {
        let folder = shop.root.path().join(format!("with-{taken}"));
        write(&folder.join(taken), "mine");
        assert!(message(shop.builder.create(&folder, "toy", "baseball")).contains(&format!("{taken} already exists")));
        assert_eq!(fs::read_to_string(folder.join(taken)).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }
}

#[test]
fn an_unknown_language_or_game_is_answered_with_the_known_ones() {
    let shop = Workshop::new();
    let folder = shop.root.path().join("other");
    assert!(message(shop.builder.create(&folder, "cobol", "baseball")).contains("choose from toy"));
    assert!(message(shop.builder.create(&folder, "toy", "chess")).contains("choose from baseball"));
    assert!(!folder.exists());
}

#[test]
fn every_embedded_language_has_a_starter_for_each_game() {
    let shop = Workshop::new();
    let builder = Builder { languages: Languages::embedded().unwrap(), ..shop.builder };
    assert!(builder.languages.iter().count() >= 5);
    for language in builder.languages.iter() {
        assert_eq!(language.games(), ["arena", "baseball"], "{}", language.name());
        for game in language.games() {
            let folder = shop.root.path().join(language.name()).join(game);
            assert!(builder.create(&folder, language.name(), game).unwrap().start_at.is_file());
        }
    }
}
