//! Folders for custom games, as far as they need no toolchain.

use bout_builder::{Created, CustomGame, Role};
use bout_values::GameWit;
use serde_json::{Value, json};

use super::*;

const WIT: &str = "package club:nim;
interface nim {
  record setup { seed: u64 }
  /// The pile before this turn.
  record observation {
    /// How many stones it has.
    left: u8,
  }
  type command = u8;
  start: func(setup: setup);
  observe: func(observation: observation) -> command;
}";

fn with_real_languages() -> Workshop {
    let mut shop = Workshop::new();
    shop.builder.languages = Languages::embedded().unwrap();
    shop
}

fn create(shop: &Workshop, language: &str, role: Role, example: &Value) -> (PathBuf, Result<Created>) {
    let folder = shop.root.path().join(language);
    let game = CustomGame { wit: &GameWit::parse(WIT).unwrap(), role, example, wit_path: None };
    let created = shop.builder.create_custom(&folder, language, &game);
    (folder, created)
}

#[test]
fn every_language_has_a_starter_with_the_example_and_types_with_the_comments() {
    let shop = with_real_languages();
    for language in shop.builder.languages.iter().map(|language| language.name()) {
        let (folder, created) = create(&shop, language, Role::Bot, &json!(173));
        let created = created.unwrap();
        let starter = fs::read_to_string(&created.start_at).unwrap();
        assert!(starter.contains(" 173") && !starter.contains("{{"), "{starter}");
        let sdk = created.files.iter().filter(|file| file.starts_with("bout-sdk/"));
        let sdk: String = sdk.map(|file| fs::read_to_string(folder.join(file)).unwrap()).collect();
        assert!(sdk.contains("The pile before this turn.") && sdk.contains("How many stones it has."), "{language}");
    }
}

#[test]
fn a_changed_wit_renews_the_generated_files_and_no_others() {
    let shop = with_real_languages();
    let (folder, created) = create(&shop, "js", Role::Bot, &json!(1));
    created.unwrap();
    write(&folder.join("bout-sdk/globals.d.ts"), "mine");
    write(&folder.join("game.wit"), WIT.replace("left:", "stones-left:"));
    shop.builder.build(&folder, Rebuild::IfStale, &|_| {}).unwrap();
    assert!(fs::read_to_string(folder.join("bout-sdk/game.d.ts")).unwrap().contains("stonesLeft: number"));
    assert_eq!(fs::read_to_string(folder.join("bout-sdk/globals.d.ts")).unwrap(), "mine");
}

#[test]
fn a_wrong_example_or_a_missing_starter_writes_nothing() {
    let shop = with_real_languages();
    for (role, example, words) in
        [(Role::Bot, json!(256), "not a command of nim"), (Role::Referee, json!(1), "choose from rust")]
    {
        let (folder, created) = create(&shop, "go", role, &example);
        assert!(message(created).contains(words));
        assert!(!folder.exists());
    }
}
