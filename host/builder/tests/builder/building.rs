//! When a folder is built, and what a failure says and leaves.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::*;

#[test]
fn content_decides_what_is_stale() {
    let shop = Workshop::new();
    assert!(shop.is_stale());
    assert!(!shop.is_stale());

    shop.write("bot.toy", module(12));
    shop.write("junk/file", "new");
    shop.write("bout-league/league.db", "new");
    assert!(!shop.is_stale());

    for (file, content) in [("data/table", "1"), ("bout-sdk/more", "1"), (".bout/bot.wasm", "damaged")] {
        shop.write(file, content);
        assert!(shop.is_stale(), "{file}");
    }
    fs::remove_file(shop.bot.join("data/table")).unwrap();
    assert!(shop.is_stale());
}

#[test]
fn an_output_that_ends_in_js_is_kept_as_a_script() {
    let shop = Workshop::with_recipe(&RECIPE.replace(".wasm", ".js"));
    shop.write("bot.toy", "export function observe() {}");
    let built = shop.build().unwrap();
    assert_eq!((built.form, &built.path), (Form::Script, &shop.bot.join(".bout/bot.js")));
    assert_eq!(built.bytes, b"export function observe() {}");
    assert_eq!(fs::read(&built.path).unwrap(), built.bytes);
    assert!(!shop.is_stale());

    shop.write("broken", "");
    assert!(shop.build().is_err() && !built.path.exists());
}

#[test]
fn an_outside_sdk_and_watched_folders_count() {
    let shop = Workshop::new();
    shop.write("bout.toml", "language = 'toy'\ngame = 'baseball'\nsdk = '../sdks/toy/library'\nwatch = ['../shared']");
    assert!(message(shop.build()).contains("bout.toml names \"../shared\""));
    for file in ["../shared/one", "../shared/two", "../sdks/toy/library/more"] {
        shop.write(file, "new");
        assert!(shop.is_stale(), "{file}");
        assert!(!shop.is_stale(), "{file}");
    }
}

#[test]
fn a_file_restored_with_an_old_time_reaches_a_compiler_that_goes_by_times() {
    let shop = Workshop::new();
    shop.write(
        "hook",
        "[ -n \"$(find .bout/work/kept -newer bot.toy)\" ] || cp bot.toy .bout/work/kept\n\
                        touch -t 200101010000 .bout/work/kept; set -- .bout/work/kept",
    );
    let first = shop.build().unwrap();
    shop.write("bot.toy", module(345));
    File::open(shop.bot.join("bot.toy"))
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1))
        .unwrap();
    assert_ne!(shop.build().unwrap().bytes, first.bytes);
}

#[test]
fn a_file_saved_during_the_build_leaves_the_bot_stale() {
    let shop = Workshop::new();
    shop.write("hook", "echo edited >data");
    shop.write("data", "as it was");
    assert!(shop.is_stale());
    shop.write("data", "as it was");
    assert!(shop.is_stale());
}

#[test]
fn a_failed_build_shows_the_compilers_words_and_leaves_no_bot() {
    let shop = Workshop::new();
    let good = shop.build().unwrap();
    shop.write("broken", "");
    for _ in 0..2 {
        assert!(message(shop.build()).contains("bot.toy:3: no good"));
        assert!(!good.path.exists());
    }
    fs::remove_file(shop.bot.join("broken")).unwrap();
    assert_eq!(shop.build().unwrap().bytes, good.bytes);

    shop.write("hook", "exit 0");
    assert!(message(shop.build()).contains("but it made 0"), "the last build's output must not be taken");
}

#[test]
fn builds_of_one_folder_take_turns_and_share_the_result() {
    let shop = Workshop::new();
    shop.write("hook", "sleep 0.2");
    let ran = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..4).map(|_| scope.spawn(|| shop.is_stale())).collect();
        threads.into_iter().map(|thread| u32::from(thread.join().unwrap())).sum::<u32>()
    });
    assert_eq!(ran, 1);
}

#[test]
fn sources_leave_out_the_sdk_and_hidden_files_and_never_read_as_flags() {
    let shop = Workshop::new();
    for file in ["-o.toy", "._bot.toy", "bout-sdk/lib.toy", "sub/z.toy"] {
        shop.write(file, module(12));
    }
    std::os::unix::fs::symlink("..", shop.bot.join("sub/loop")).unwrap();
    std::os::unix::fs::symlink("nowhere", shop.bot.join("lock.toy")).unwrap();
    shop.write("hook", r#"echo "$@""#);
    assert_eq!(shop.build().unwrap().messages, "./-o.toy bot.toy sub/z.toy");
}

#[test]
fn conditions_pick_steps_and_words() {
    let step = r#"
        [[steps]]
        when = ["*.extra"]
        run = ["echo", "{game}", { args = ["plain"], unless = ["*.more"] }, { args = ["more"], when = ["*.more"] }]"#;
    let shop = Workshop::with_recipe(&format!("{RECIPE}{step}"));
    for (file, printed) in [("a.none", ""), ("a.extra", "baseball plain"), ("a.more", "baseball more")] {
        shop.write(file, "");
        assert_eq!(shop.build().unwrap().messages, printed);
    }
}

#[test]
fn a_file_of_flags_is_optional_and_reads_however_it_was_saved() {
    let shop = Workshop::with_recipe(&format!("{RECIPE}[[steps]]\nrun = ['printf', '<%s>', '{{lines:flags}}', 'end']"));
    assert_eq!(shop.build().unwrap().messages, "<end>");
    shop.write("flags", "\u{feff}-Imy folder \r\n\r\n-D{game}");
    assert_eq!(shop.build().unwrap().messages, "<-Imy folder><-D{game}><end>");
}

#[test]
fn only_the_variables_that_the_recipe_keeps_reach_the_tools() {
    let shop = Workshop::with_recipe(&format!("keep_env = ['CARGO_PKG_N*']{RECIPE}"));
    shop.write("hook", "echo \"$CARGO_PKG_NAME/$CARGO_PKG_VERSION\"");
    assert_eq!(shop.build().unwrap().messages, "bout-builder/");
}

#[test]
fn a_failure_is_put_down_to_a_tool_that_is_missing_old_or_unusable() {
    for (check, expected) in [
        (r#"["no-such-toy"]"#, "shell is not installed"),
        ("[\"sh\", \"-c\", \"echo toy 1.9\"]\nmin_version = \"1.10\"", "is too old; it must be 1.10 or later"),
        (r#"["sh", "-c", "echo no target; exit 1"]"#, "shell is not usable (no target)"),
    ] {
        let shop = Workshop::with_recipe(&RECIPE.replace(r#"["sh", "-c", "echo toy 1.9"]"#, check));
        shop.write("broken", "");
        let message = message(shop.build());
        assert!(message.contains(expected) && message.contains("get a shell"), "{message}");
    }
}

#[test]
fn a_manifest_reads_however_it_was_saved_and_its_mistakes_are_named() {
    let shop = Workshop::new();
    let text = "\u{feff}language = \"Toy\"\r\ngame = \"BASEBALL\"\r\n";
    for saved in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        shop.write("bout.toml", saved);
        assert_eq!(shop.build().unwrap().game, "baseball");
    }
    for (text, expected) in [
        ("language = 'toy'\ngmae = 'baseball'", "line 2"),
        ("language = 'toy'\ngame = 'chess'", "choose from arena, baseball"),
        ("language = 'toy'\ngame = 'arena'", "game = \"arena\", but the bot is written for baseball"),
        ("", "missing field `language`"),
    ] {
        shop.write("bout.toml", text);
        assert!(message(shop.build()).contains(expected), "{text}");
    }
}

#[test]
fn a_new_folder_asks_for_simd_and_an_older_one_is_built_as_before() {
    let shop = Workshop::with_recipe(&format!(
        "simd = '--wide --long'{}",
        RECIPE.replace(r#""{sources}""#, r#""{sources}", "{simd}""#)
    ));
    shop.write("hook", "printf '[%s]' \"$@\" >.bout/arguments");
    let arguments = || shop.build().map(|_| fs::read_to_string(shop.bot.join(".bout/arguments")).unwrap()).unwrap();
    assert_eq!(arguments(), "[bot.toy][--wide][--long]");
    shop.write("bout.toml", "language = 'toy'\ngame = 'baseball'");
    assert_eq!(arguments(), "[bot.toy]");
}
