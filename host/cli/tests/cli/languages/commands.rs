//! `new`, `build` and `doctor`, and a folder as a bot.

use super::{languages, new_bot};
use crate::support::{Ran, Scratch, checkout, items};

#[test]
fn a_folder_is_built_when_it_is_stale_and_never_plays_an_old_build() {
    let scratch = Scratch::new();
    let main = new_bot(&scratch, "mybot", "c", "arena");
    let play = || {
        let ran = scratch.run("match mybot random --json").exits(0);
        (ran.stderr.contains("Building mybot"), ran.json()["bots"][0]["sha256"].take())
    };
    let (first, again) = (play(), play());
    assert_eq!((first.0, again.0, &again.1), (true, false, &first.1));

    let source = scratch.read(&main);
    scratch.write(&main, source.replace("% 3", "% 5"));
    let edited = play();
    assert!(edited.0 && edited.1 != first.1);

    scratch.write(&main, "no C");
    scratch.run("match mybot random").exits(2).says("bot.c:1:");
    assert!(!scratch.path("mybot/.bout/bot.wasm").exists());
}

#[test]
fn build_writes_a_bot_that_plays_and_spares_other_files() {
    let scratch = Scratch::new();
    let main = new_bot(&scratch, "mybot", "c", "baseball");
    let source = scratch.read(&main);
    let built = scratch.json("build mybot --out v1.wasm");
    assert_eq!(scratch.json("match v1.wasm random")["bots"][0]["sha256"], built["sha256"]);
    scratch.run("build mybot --out v1.wasm").exits(0);
    scratch.run("build mybot --out mybot/bot.c").exits(2).says("not WebAssembly");
    assert_eq!(scratch.read(&main), source);

    new_bot(&scratch, "script", "js", "arena");
    scratch.run("build script --out script.wasm").exits(2).says("end --out in .js");
    scratch.run("build .").exits(2).says("has no bout.toml");
}

#[test]
fn new_overwrites_nothing_and_says_how_to_play() {
    let scratch = Scratch::new();
    scratch.run("new trapper --lang js").exits(0).says("bout match ./trapper random");
    scratch.run_args(&["new", "my bot", "--lang", "JS"]).exits(0).says("bout match 'my bot' random");
    scratch.write("trapper/bot.js", "mine");
    scratch.run("new trapper --lang js").exits(2).says("already exists");
    assert_eq!(scratch.read("trapper/bot.js"), "mine");
    scratch.run("new other --lang cobol").exits(2).says("rust (Rust)");
}

#[test]
fn doctor_finds_what_setup_installed_and_the_help_names_every_language() {
    let scratch = Scratch::new();
    let doctor = Ran::of(scratch.command(&["doctor", "--json"]).env("PATH", "")).exits(0).json();
    let help = scratch.run("new --help").exits(0).stdout;
    assert_eq!(items(&doctor["languages"]).len(), languages().len());
    for checkup in items(&doctor["languages"]) {
        assert_eq!(checkup["ready"], true, "run scripts/setup: {checkup}");
        assert!(help.split([' ', ',', ';', '\n']).any(|word| checkup["language"] == word), "{checkup}");
    }
}

#[test]
fn a_language_is_a_folder() {
    let scratch = Scratch::new();
    scratch.write("sdks/mine/recipe.toml", "title = 'Mine'\nstart_at = 'a.js'\nscript = 'a.js'");
    scratch
        .write("sdks/mine/starters/arena/a.js", std::fs::read(checkout("guest-sdk/js/starters/arena/bot.js")).unwrap());
    for args in [["new", "mybot", "--lang=mine"], ["match", "mybot", "random"]] {
        Ran::of(scratch.command(&args).env("BOUT_SDK_DIR", "sdks")).exits(0);
    }
}
